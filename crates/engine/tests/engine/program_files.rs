//! Program files and pasted snippets.

use crate::{check, parse};
use looplings_engine::{Host, Program, ProgramError, text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[track_caller]
fn refusal(source: &str) -> String {
    Program::parse("test.js", source).unwrap_err().to_string()
}

#[test]
fn the_host_and_module_are_told_from_the_code() {
    let guess = |source| (parse(source).host, parse(source).module);
    assert_eq!(guess("setTimeout(f)"), (Host::Browser, false));
    assert_eq!(guess("process.nextTick(f)"), (Host::Node, false));
    assert_eq!(
        guess("function process() {} process() // require"),
        (Host::Browser, false)
    );
    assert_eq!(guess("import fs from 'fs'"), (Host::Node, true));
    assert_eq!(guess("setTimeout(f).unref()"), (Host::Node, false));
    assert_eq!(
        guess("if (t.unref) t.unref(); t.unref?.()"),
        (Host::Browser, false)
    );
    assert_eq!(guess("await (f())"), (Host::Browser, true));
    assert_eq!(guess("for await (const x of []);"), (Host::Browser, true));
    assert!(Program::parse("test.mjs", "f()").unwrap().module);
}

#[test]
fn a_snippet_may_come_with_its_markdown_or_html() {
    check("```js\nconsole.log(1)\n```", &["1"]);
    check(
        "What's printed?\n\n```javascript\nconsole.log(1)\n```\n\n```\n1\n```\n",
        &["1"],
    );
    check("<script>console.log(1 < 2)</script>", &["true"]);
    check(
        "```html\n<script type=module>await 0; console.log(1)</script>\n```",
        &["1"],
    );
    check("console.log(`\n\\`\\`\\`\n`.length)", &["5"]);
    let page = parse("<!doctype html><button id=go>Go</button>\n<script>f()</script>")
        .front
        .page;
    assert_eq!(page.as_deref(), Some("<button id=\"go\">Go</button>"));
}

#[test]
fn captions_around_a_snippet_are_not_code() {
    check("JavaScript\nconsole.log('a')\n\nOutput:\na\n", &["a"]);
    check("console.log(`\nOutput:\n`.trim())", &["Output:"]);
}

#[test]
fn two_programs_in_one_snippet_are_refused() {
    assert!(refusal("```js\nf()\n```\n```js\ng()\n```").contains("several code blocks"));
    assert!(refusal("<script>f()</script><script>g()</script>").contains("several `<script>`"));
}

#[test]
fn faults_are_placed_by_the_line_of_the_file() {
    assert!(refusal("\n```js\nlet a;\nlet a;\n```").starts_with("test.js:4:5"));
    assert!(refusal("import './a.js';\nlet b = ;").starts_with("test.js:2:9"));
    let misspelt = refusal("/*---\ntitle: A\nhots: node\n---*/\nf()");
    assert!(
        misspelt.contains("`hots`") && misspelt.contains("line 3"),
        "{misspelt}"
    );
}

#[test]
fn a_banner_comment_is_not_front_matter() {
    check("/*-------*/\nconsole.log(1)", &["1"]);
    check("/*---\n---*/\nconsole.log(1)", &["1"]);
}

#[test]
fn prose_around_a_fence_is_never_run() {
    let code = "console.log('a');\nsetTimeout(() => console.log('b'));";
    for (above, below) in [
        ("Example:\n\n```js", "```"),
        ("Question\n```", "```\nThanks"),
        ("Q1:\n~~~js", "~~~\nThanks"),
        ("```js", "```\nOutput:\n```js\na\nb\n```"),
        ("```", "```\nIt prints:\n```\nfirst a\n```"),
        ("```css\np {}\n```\n```js{1}", "```"),
    ] {
        check(&format!("{above}\n{code}\n{below}"), &["a", "b"]);
    }
    check("Try:\n\n    ```js\n    console.log(1)\n    ```", &["1"]);
    check("> ```js\n> console.log(1)\n> ```", &["1"]);
    check("/*\n```js\nf()\n```\n*/\nconsole.log(1)", &["1"]);
    check("console.log(`\n~~~\n`.trim())", &["~~~"]);
    check("js\nCopy code\nconsole.log(1)\nAnswer: B", &["1"]);
    check("let result\nresult\nconsole.log(1)", &["1"]);
    check(
        "```html\n<p id=a>Hi</p>\n```\n```js\nconsole.log(a.textContent)\n```",
        &["Hi"],
    );
}

#[test]
fn a_script_sees_only_the_page_above_it() {
    let look = "const look = () => console.log(['a', 'b'].filter((id) => document.getElementById(id)).join() || 'none');
        look(); queueMicrotask(look); document.addEventListener('DOMContentLoaded', look);";
    for (above, below, seen) in [
        ("", "<p id=a></p><p id=b></p>", "none"),
        ("<div id=a>", "</div><p id=b>", "a"),
        ("index.html\n<p id=a><p id=b>", "\nOutput: a,b", "a,b"),
    ] {
        let page = format!("{above}<script>{look}</script>{below}");
        check(&page, &[seen, seen, "a,b"]);
        assert!(!parse(&page).question_text().contains("Output"));
    }
    check(
        "<title>T</title><script>console.log(document.title)</script>",
        &["T"],
    );
    let body = "console.log(document.body === null)";
    check(
        &format!("<head><script>{body}</script></head><body></body>"),
        &["true"],
    );
    check(
        &format!("<script type=module>{body}</script><p>"),
        &["false"],
    );
}

#[test]
fn the_onload_of_the_body_is_that_of_the_window() {
    let body = "<body onload='console.log(2, this === window)'>";
    check(
        &format!("{body}<script>console.log(1)</script>"),
        &["1", "2 true"],
    );
    let script = "<script>onload = () => console.log(3)</script>";
    check(&format!("{body}{script}"), &["3"]);
    check(&format!("{script}{body}"), &["2 true"]);
    check("document.body.onload = () => console.log(4)", &["4"]);
}

#[test]
fn a_question_has_no_comments() {
    let program = parse(
        "/* a, b\n */\nf(() => { // runs 4th\n  /* 2 */ return/* 3 */1 /* 4 */ + 2; });\nf('// Output: x');\n// b\n// a",
    );
    assert_eq!(
        program.question_code(),
        "\n\nf(() => {\n  return 1 + 2; });\nf('// Output: x');"
    );
    for source in [
        "<p><!-- secret --></p><script>f()</script><!-- secret -->",
        "/*---\nfiles: {a.js: 'f() // secret'}\n---*/\nrequire('./a.js')",
    ] {
        assert!(!parse(source).question_text().contains("secret"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_parses_or_gives_a_printable_error(
        source in r#"(/\*---\n|---\*/|```|js|<script>|</script>|host: |//|/\*|\*/|[ \t\r\n]|[a-c(){};`'“é]){0,25}"#,
    ) {
        match Program::parse("test.js", &source) {
            Ok(program) => {
                prop_assert!(program.question_code().lines().count() <= program.code.lines().count());
            }
            Err(error) => {
                prop_assert!(error.to_string().contains("test.js") && !error.hint().is_empty());
                if let ProgramError::Syntax(error) = error {
                    prop_assert!(error.line <= text::unify_line_ends(&source).lines().count());
                }
            }
        }
    }

    #[test]
    fn a_question_is_the_same_program_on_the_same_lines(
        gaps in prop::collection::vec(r"( |/\*secret\*/|/\* secret\n \*/| // secret\n){1,3}", 8),
    ) {
        let words = ["let", "a", "=", "typeof", "b;", "console.log(a,", "'// kept')", ""];
        let code: String = words.iter().zip(&gaps).flat_map(|(word, gap)| [*word, gap]).collect();
        let question = parse(&code).question_code();
        prop_assert!(!question.contains("secret"));
        let line_of = |text: &str| text.lines().position(|line| line.contains("kept"));
        prop_assert_eq!(line_of(&question), line_of(&code));
        check(&question, &["undefined // kept"]);
    }

    #[test]
    fn text_reads_the_same_however_it_was_saved(lines in prop::collection::vec("[a-zé✓ ]*", 1..9)) {
        let clean = lines.join("\n");
        let windows = format!("\u{feff}{}", lines.join("\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        prop_assert_eq!(&text::read(windows.as_bytes(), 9999).unwrap(), &clean);
        prop_assert_eq!(&text::read(utf16.as_slice(), 9999).unwrap(), &clean);
    }
}
