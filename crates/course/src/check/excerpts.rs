//! Source code that a lesson quotes by named region.

use super::Problem;
use crate::{CourseFile, Fence, Page};
use std::path::Path;

pub fn check(path: &Path, fence: &Fence, root: &Path) -> Result<(), Problem> {
    let Some(source) = fence.excerpt_source() else {
        return Ok(());
    };
    let (message, hint) = match region(root, source) {
        Ok(text) if text == fence.text => return Ok(()),
        Ok(_) => (
            format!("this excerpt no longer matches {source}"),
            "copy it again; in the Looplings repository, `cargo xtask check --fix` does that",
        ),
        Err(message) => (
            message,
            "write `from=PATH#NAME`, and mark the lines with `// region: NAME` and `// endregion`",
        ),
    };
    Err(Problem::new(path, fence.line, message, hint))
}

/// The text of a page with each excerpt as its source has it today.
pub fn refresh_excerpts(text: &str, root: &Path) -> String {
    let mut fresh = text.to_string();
    for fence in Page::new(text).fences().iter().rev() {
        let source = fence.excerpt_source();
        if let Some(Ok(code)) = source.map(|source| region(root, source))
            && code != fence.text
        {
            let block = format!("```{}\n{code}```", fence.info);
            fresh.replace_range(fence.range.clone(), &block);
        }
    }
    fresh
}

/// The lines that `PATH#NAME` marks, dedented, without the markers of regions inside it.
fn region(root: &Path, source: &str) -> Result<String, String> {
    let (path, name) = source.split_once('#').unwrap_or((source, ""));
    let file = CourseFile::on_disk(root, root.join(path));
    let text = file.text().map_err(|error| error.to_string())?;
    let opening = format!("// region: {name}");
    let mut lines = text.lines();
    lines.find(|line| line.trim() == opening);
    let (mut code, mut depth) = (String::new(), 0);
    for line in lines {
        match line.trim() {
            "// endregion" if depth == 0 => return Ok(textwrap::dedent(&code)),
            "// endregion" => depth -= 1,
            marker if marker.starts_with("// region: ") => depth += 1,
            _ => code.extend([line, "\n"]),
        }
    }
    Err(format!("{path} has no region named `{name}`"))
}
