//! Whether a page tells the truth: its outputs, excerpts and links.

use super::{Problem, excerpts, programs};
use crate::{CourseFile, Fence, Page};
use engine::{Options, Run};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub fn check(file: &CourseFile, root: &Path, options: &Options) -> Vec<Problem> {
    let path = &file.path;
    let page = match file.text() {
        Ok(text) => Page::new(text),
        Err(error) => return vec![Problem::unusable(path, &error)],
    };
    let mut problems = Vec::from_iter(page.front().err().map(|error| {
        let message = format!("the front matter is not valid: {error}");
        let hint = "a lesson may say `minutes: 20` and `core: true`";
        Problem::new(path, error.line.unwrap_or(1), message, hint)
    }));
    let fences = page.fences();
    for group in fences.chunk_by(|_, next| !next.is_program()) {
        problems.extend(example(path, group, options).err());
    }
    let stale = |fence| excerpts::check(path, fence, root).err();
    problems.extend(fences.iter().filter_map(stale));
    problems.extend(broken_links(path, page));
    problems.sort();
    problems
}

/// Checks a program against the fences that follow it, up to the next program.
fn example(path: &Path, group: &[Fence], options: &Options) -> Result<(), Problem> {
    let code = &group[0];
    let outputs: Vec<_> = group.iter().filter(|fence| fence.is_output()).collect();
    if outputs.is_empty() && !code.is_question() {
        return Ok(());
    }
    if !code.is_program() {
        let message = "no program comes before this output";
        let hint = "put its program in a `js` fence, or take the word `output` off this one";
        return Err(Problem::new(path, outputs[0].line, message, hint));
    }
    let program = code
        .program("this program")
        .map_err(|error| programs::unparsed(path, code.line, &error))?;
    let usual = programs::answer_key(path, &program, options)?;
    for output in outputs {
        if let Some(index) = first_stale_line(output, &usual) {
            return Err(Problem::new(
                path,
                output.line + 1 + index,
                format!("this is not what the program on line {} prints", code.line),
                "`looplings run` shows what a program prints",
            ));
        }
    }
    Ok(())
}

fn first_stale_line(output: &Fence, usual: &Run) -> Option<usize> {
    let printed = usual.lines.iter().map(|line| match output.has_times() {
        true => format!("{} ms  {}", line.time.as_millis(), line.text),
        false => line.text.clone(),
    });
    let printed = printed.collect::<Vec<_>>().join("\n");
    let printed: Vec<_> = printed.trim_end().lines().map(str::trim_end).collect();
    // Times may be lined up on the right.
    let tidy = match output.has_times() {
        true => str::trim,
        false => str::trim_end,
    };
    let quoted: Vec<_> = output.text.trim_end().lines().map(tidy).collect();
    (0..printed.len().max(quoted.len())).find(|&index| printed.get(index) != quoted.get(index))
}

fn broken_links(path: &Path, page: Page<'_>) -> Vec<Problem> {
    let mut anchors_of: HashMap<PathBuf, Vec<String>> = HashMap::new();
    let fault = |(link, byte): (String, usize)| {
        // A scheme or a leading slash points outside the course.
        if link.contains(':') || link.starts_with('/') {
            return None;
        }
        let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy();
        let target = match file {
            "" => path.to_path_buf(),
            file => path.with_file_name(&*decode(file)),
        };
        let missing = if target.exists() {
            let target = CourseFile::on_disk(Path::new(""), target);
            if anchor.is_empty() || !target.is_page() {
                return None;
            }
            let known = anchors_of.entry(target.path.clone());
            let known = known.or_insert_with(|| anchors(&target));
            (!known.contains(&decode(anchor).to_lowercase())).then_some("heading")?
        } else {
            "file"
        };
        let message = format!("the link to {link} is broken: there is no such {missing}");
        let hint = "correct the link, which starts from this file's folder";
        Some(Problem::new(path, page.line_at(byte), message, hint))
    };
    page.links().filter_map(fault).collect()
}

/// The names that repository sites give to a page's headings.
fn anchors(file: &CourseFile) -> Vec<String> {
    let page = Page::new(file.text().unwrap_or_default());
    let mut uses: HashMap<String, usize> = HashMap::new();
    let anchor = |(_, heading, _): (_, String, _)| {
        let mut name = heading.to_lowercase().replace(' ', "-");
        name.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        match *uses
            .entry(name.clone())
            .and_modify(|n| *n += 1)
            .or_default()
        {
            0 => name,
            repeat => format!("{name}-{repeat}"),
        }
    };
    page.headings().map(anchor).collect()
}
