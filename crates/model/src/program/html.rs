//! A program's page, and the place of its script in that page.
//!
//! A `page` is the HTML in `<body>`, with the script after it. One that holds an empty
//! `<script></script>` is instead the whole document, and the script stands there.

use super::Program;
use super::snippet::Snippet;
use crate::syntax::tree;
use dom_query::{Document, NodeData, NodeRef};
use oxc_ast::AstKind;
use oxc_span::GetSpan;
use std::collections::HashSet;

const PLACE: &str = "<script></script>";

/// The kinds of `<script>` that a browser runs. Others hold data.
const RUNNABLE: &str = "script:is(:not([type]), [type=''], [type=module i], [type$=script i])";

impl Program {
    /// The HTML document that the program runs in. `head` goes at the top, and `script`
    /// where the program stands.
    pub fn document(&self, head: &str, script: &str) -> String {
        let page = self.front.page.as_deref().unwrap_or_default();
        let Some((before, after)) = page.split_once(PLACE) else {
            return format!("<!doctype html>{head}<body>{page}{script}");
        };
        let script = if script.is_empty() { PLACE } else { script };
        // The parser ignores a `<head>` tag that comes second, and keeps what is in it.
        format!("<!doctype html>{head}{before}{script}{after}")
    }

    /// Whether the program could notice its page loading.
    pub fn sees_page_load(&self) -> bool {
        let mut sources = self.front.files.values().chain([&self.code]);
        let page = self.front.page.as_deref();
        page.is_some_and(|page| page.contains(PLACE) || handles_loading(page))
            || sources.any(|code| mentions_loading(code))
    }
}

/// Whether `code` could notice the page loading. Other programs are spared its two tasks.
fn mentions_loading(code: &str) -> bool {
    // This only saves a parse. Each name below has one of these in it.
    if !["oad", "pageshow", "ready"]
        .iter()
        .any(|part| code.contains(part))
    {
        return false;
    }
    let mut words = HashSet::new();
    let mut printed = HashSet::new();
    tree::has_node(code, |node| {
        if let AstKind::CallExpression(call) = node
            && let Some(method) = call.callee.as_member_expression()
            && method.object().is_specific_id("console")
        {
            printed.extend(call.arguments.iter().map(GetSpan::span));
        }
        let string = tree::text_of(node).filter(|_| !printed.contains(&node.span()));
        // A variable or method called `load` is not the event.
        let word = string.or(tree::name_of(node).filter(|&name| name != "load"));
        words.extend(word.map(String::from));
        false
    });
    let has_any = |wanted: &[&str]| wanted.iter().any(|&word| words.contains(word));
    let is_about_requests = has_any(&["XMLHttpRequest"]) && !has_any(&["window", "document"]);
    has_any(&["DOMContentLoaded", "pageshow", "onpageshow"])
        || !is_about_requests
            && has_any(&[
                "load",
                "onload",
                "readyState",
                "readystatechange",
                "onreadystatechange",
            ])
}

/// Whether an attribute such as `onload` could notice the page loading.
fn handles_loading(page: &str) -> bool {
    let document = Document::from(page);
    let elements = document.select("*");
    let mut attributes = elements.nodes().iter().flat_map(|element| element.attrs());
    attributes.any(|attribute| {
        let name = &*attribute.name.local;
        name.starts_with("on") && (mentions_loading(name) || mentions_loading(&attribute.value))
    })
}

pub fn has_script(html: &str) -> bool {
    html.contains('<') && Document::from(html).select("script").exists()
}

/// The script of a pasted page, and the page around it.
pub fn script_element(html: &str, first_line: usize) -> Result<Snippet, &'static str> {
    let document = Document::from(html);
    let scripts = document.select(RUNNABLE);
    if scripts.filter("[src]").exists() {
        return Err("a `<script src>` whose code we cannot see");
    }
    let script = match scripts.nodes() {
        [] => return Err("HTML with no script"),
        [script] => script,
        // Microtasks run between two scripts, so joining them could change the order.
        _ => return Err("several `<script>` elements"),
    };
    let code = script.text().to_string();
    let kind = script.attr("type");
    let (before, after) = html.split_once(&code).unwrap_or_default();
    script.remove_children();
    script.remove_all_attrs();
    let has_body_tag = after.to_ascii_lowercase().contains("<body");
    Ok(Snippet {
        first_line: first_line + before.matches('\n').count(),
        page: page_around(script, &document, has_body_tag),
        module: kind.is_some_and(|kind| kind.eq_ignore_ascii_case("module")),
        code,
    })
}

/// The body alone where that says it all, and otherwise the whole document.
fn page_around(script: &NodeRef, document: &Document, precedes_body_tag: bool) -> Option<String> {
    let body = document.select("body");
    let is_content = |node: NodeRef| node.is_element() || node.is_nonempty_text();
    let is_followed = |node: NodeRef| {
        std::iter::successors(node.next_sibling(), NodeRef::next_sibling).any(is_content)
    };
    let is_last = match script.is("body > *") {
        true => !is_followed(*script),
        // A script that is pasted with nothing around it is meant for any page.
        false => !precedes_body_tag && body.inner_html().trim().is_empty(),
    };
    if is_last && body.attrs().is_empty() && !document.select("head > [id], title").exists() {
        script.remove_from_parent();
        let page = body.inner_html().trim().to_string();
        return (!page.is_empty()).then_some(page);
    }
    Some(document.select("html").html().to_string())
}

/// `page` as it was written, but for its comments.
pub fn without_comments(page: &str) -> String {
    if !page.contains("<!--") {
        return page.into();
    }
    let (mut shown, mut rest) = (String::new(), page);
    for node in Document::from(page).root().descendants_it() {
        let comment = node.query_or(None, |node| match &node.data {
            NodeData::Comment { contents } => Some(format!("<!--{contents}-->")),
            _ => None,
        });
        if let Some((before, after)) = comment.and_then(|comment| rest.split_once(&comment)) {
            shown.push_str(before);
            rest = after;
        }
    }
    shown + rest
}
