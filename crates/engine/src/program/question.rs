//! A program as it is set as a question: what is given, and nothing that is the answer.

use super::{Program, Route, host_name};
use crate::{on_engine_thread, source};

/// Words with which a comment starts to give the answer away.
const SPOILERS: [&str; 14] = [
    "output",
    "expected",
    "answer",
    "result",
    "print",
    "log",
    "console",
    "order",
    "solution",
    "the output",
    "the answer",
    "=>",
    "->",
    "→",
];

impl Program {
    /// What the front matter stipulates, a line each, for a "Given:" block.
    pub fn given(&self) -> Vec<String> {
        let assumed = if self.host_assumed { " (assumed)" } else { "" };
        let module = if self.module { ", as an ES module" } else { "" };
        let mut given = vec![format!("host: {}{assumed}{module}", host_name(self.host))];
        let routes = self.front.network.iter().flatten();
        given.extend(routes.map(|(url, route)| describe_route(url, route)));
        given.extend(self.front.page.iter().flat_map(|page| block("page", page)));
        for action in &self.front.user {
            given.push(format!(
                "the user clicks {} at {} ms",
                action.click, action.at
            ));
        }
        for (path, text) in &self.front.files {
            given.extend(block(&format!("file {path}"), text));
        }
        given
    }

    /// The code without comments that give its output away. Line numbers are unchanged.
    pub fn question_code(&self) -> String {
        let code = self.code.as_str();
        let mut shown = String::new();
        let (mut copied, mut hiding) = (0, false);
        for comment in on_engine_thread(|| source::comments(code, self.module)) {
            let before = &code[copied..comment.start];
            let line_so_far = code[..comment.start]
                .rsplit('\n')
                .next()
                .unwrap_or_default();
            let text = &code[comment.clone()];
            // An `// Output:` heading takes the comments under it along.
            hiding = (hiding && before.trim().is_empty() && line_so_far.trim().is_empty())
                || is_spoiler(text);
            if hiding || line_so_far.contains("console.") {
                shown.push_str(before.trim_end_matches([' ', '\t']));
                shown.extend(text.matches('\n'));
            } else {
                shown.extend([before, text]);
            }
            copied = comment.end;
        }
        shown.push_str(&code[copied..]);
        shown.trim_end().to_string()
    }
}

fn is_spoiler(comment: &str) -> bool {
    let words = comment
        .trim_start_matches(['/', '*', ' ', '\t', '\n'])
        .to_lowercase();
    words.contains("output:")
        || SPOILERS
            .iter()
            .filter_map(|spoiler| words.strip_prefix(spoiler))
            .any(|rest| {
                // "prints" and "logs" count, but "login" and "printer" do not.
                let is_arrow = !words.starts_with(char::is_alphabetic);
                is_arrow
                    || !rest
                        .trim_start_matches('s')
                        .starts_with(char::is_alphabetic)
            })
}

fn describe_route(url: &str, route: &Route) -> String {
    let Route {
        after,
        body,
        status,
        fail,
    } = route;
    if *fail {
        return format!("{url} fails after {after} ms");
    }
    let status = if *status == 200 {
        String::new()
    } else {
        format!(", status {status}")
    };
    let body = if body.is_empty() {
        String::new()
    } else {
        format!(": {}", body.trim_end())
    };
    format!("{url} answers after {after} ms{status}{body}")
}

/// `label: text`, with longer text indented below its label.
fn block(label: &str, text: &str) -> Vec<String> {
    let text = text.trim_end();
    if !text.contains('\n') {
        return vec![format!("{label}: {text}")];
    }
    let lines = text.lines().map(|line| format!("  {line}"));
    std::iter::once(format!("{label}:")).chain(lines).collect()
}
