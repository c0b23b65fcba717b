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
fn a_question_hides_comments_that_give_the_answer() {
    let program = parse(
        "// login first\nconsole.log(1); // 2nd\nf('// Output: x');\n\n// Output:\n// b\n// a",
    );
    assert_eq!(
        program.question_code(),
        "// login first\nconsole.log(1);\nf('// Output: x');"
    );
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
    fn text_reads_the_same_however_it_was_saved(lines in prop::collection::vec("[a-zé✓ ]*", 1..9)) {
        let clean = lines.join("\n");
        let windows = format!("\u{feff}{}", lines.join("\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        prop_assert_eq!(&text::read(windows.as_bytes(), 9999).unwrap(), &clean);
        prop_assert_eq!(&text::read(utf16.as_slice(), 9999).unwrap(), &clean);
    }
}
