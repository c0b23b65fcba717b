//! Finds the code in a snippet that was copied with its Markdown or HTML around it.

use crate::source;
use dom_query::Document;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

pub struct Snippet {
    pub code: String,
    pub first_line: usize,
    /// The markup that stood around a `<script>`.
    pub page: Option<String>,
    pub module: bool,
}

/// The error says what the text holds instead of one program.
pub fn unwrap(text: &str) -> Result<Snippet, &'static str> {
    let mut snippet = Snippet {
        code: text.to_string(),
        first_line: 1,
        page: None,
        module: false,
    };
    if is_markdown(text) {
        (snippet.code, snippet.first_line) = fenced_code(text)?;
    }
    let start = snippet.code.trim_start();
    if start.starts_with('<') && start.to_ascii_lowercase().contains("<script") {
        return script_element(&snippet.code, snippet.first_line);
    }
    snippet.code = without_captions(&snippet.code);
    Ok(snippet)
}

/// Blogs put the language's name above a program and `Output:` below it. Both happen to
/// parse, as a variable and a label, and would end in a `ReferenceError`.
fn without_captions(text: &str) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    if let Some(first) = lines.iter_mut().find(|line| !line.trim().is_empty())
        && ["javascript", "js"].contains(&first.trim().to_ascii_lowercase().as_str())
    {
        *first = "";
    }
    let is_caption = |line: &&str| {
        let heading = line.split(':').next().unwrap_or_default().trim_end();
        ["Output", "OUTPUT", "Expected output", "Expected Output"].contains(&heading)
    };
    let program = lines
        .iter()
        .position(is_caption)
        .map(|end| lines[..end].join("\n"));
    // Inside a comment, a string or an object, what comes before it does not parse alone.
    let whole = program.filter(|code| source::analyse(code, None).is_ok());
    whole.unwrap_or_else(|| lines.join("\n"))
}

fn is_markdown(text: &str) -> bool {
    let is_fence = |line: &str| {
        ["```", "~~~"]
            .iter()
            .any(|fence| line.trim_start().starts_with(fence))
    };
    // A fenced block is also a valid tagged template, so a fence at the top decides.
    is_fence(text) || (text.lines().any(is_fence) && source::analyse(text, None).is_err())
}

/// The one block that is labelled as code, or else the only block.
fn fenced_code(markdown: &str) -> Result<(String, usize), &'static str> {
    let mut blocks = Vec::new();
    let mut open = None;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                open = Some((names_code(&info), String::new(), range.start));
            }
            (Event::Text(text), Some((_, code, _))) => code.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    if blocks.iter().any(|&(is_code, ..)| is_code) {
        blocks.retain(|&(is_code, ..)| is_code);
    }
    match <[_; 1]>::try_from(blocks) {
        Ok([(_, code, fence)]) => Ok((code, markdown[..fence].matches('\n').count() + 2)),
        Err(blocks) if blocks.is_empty() => Err("a code fence that is not on a line of its own"),
        Err(_) => Err("several code blocks"),
    }
}

fn names_code(info: &str) -> bool {
    let language = info
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    ["js", "javascript", "mjs", "cjs", "jsx", "node", "html"].contains(&language.as_str())
}

fn script_element(html: &str, first_line: usize) -> Result<Snippet, &'static str> {
    let document = Document::from(html);
    let script = document.select("script");
    if script.filter("[src]").exists() {
        return Err("a `<script src>` whose code we cannot see");
    }
    // Microtasks run between two scripts, so joining them could change the order.
    if script.length() > 1 {
        return Err("several `<script>` elements");
    }
    let code = script.text().to_string();
    let module = script
        .attr("type")
        .is_some_and(|kind| kind.eq_ignore_ascii_case("module"));
    script.remove();
    let page = document.select("body").inner_html().trim().to_string();
    Ok(Snippet {
        first_line: first_line + html[..html.find(&code).unwrap_or(0)].matches('\n').count(),
        code,
        page: (!page.is_empty()).then_some(page),
        module,
    })
}
