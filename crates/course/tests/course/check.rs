use super::*;
use engine::Options;
use looplings_course::check::{self, Problem};

/// Each expected problem is its file's name, its line and a part of its message.
#[track_caller]
fn check(files: &[(&str, &str)], expected: &[(&str, usize, &str)]) -> Vec<Problem> {
    let options = Options {
        max_steps: 100_000,
        ..Options::default()
    };
    let problems = check::course(&open(&folder(files)), &options);
    let is_met = |(problem, (file, line, words)): (&Problem, &(&str, usize, &str))| {
        problem.file.ends_with(file) && problem.line == *line && problem.message.contains(words)
    };
    assert!(
        problems.len() == expected.len() && problems.iter().zip(expected).all(is_met),
        "{problems:#?}"
    );
    problems
}

const RACE: &str = "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));";

#[test]
fn programs_that_make_no_fair_question() {
    check(
        &[
            ("a.js", &with_front("title: A\nhots: node")),
            ("b.js", "/*---\ntitle: B\n---*/\n\nlet = = 1;"),
            ("c.js", "while (true) {}"),
            ("d.js", "console.log('t');\nconsole.log(Date.now());"),
            ("e.js", "console.log(Math.random() < 0.1);"),
            ("f.js", RACE),
            ("g.js", &with_front("races: true")),
            ("h.js", "let quiet;"),
        ],
        &[
            ("a.js", 3, "hots"),
            ("b.js", 5, "syntax error"),
            ("c.js", 1, "endless"),
            ("d.js", 2, "the clock"),
            ("e.js", 1, "chance"),
            ("f.js", 1, "race"),
            ("g.js", 4, "only one order"),
            ("h.js", 1, "prints nothing"),
        ],
    );
}

#[test]
fn a_declared_race_and_a_busy_wait_are_fair() {
    let wait = "const end = Date.now() + 5; while (Date.now() < end) {} console.log('a');";
    let race = format!("/*---\nraces: true\n---*/\n{RACE}");
    check(&[("a.js", &race), ("b.js", wait)], &[]);
}

#[test]
fn ids_and_places_are_not_shared() {
    check(
        &[
            ("one/a.js", &with_front("order: 1")),
            ("one/b.js", &with_front("formerly: [a]\norder: 1")),
            ("two/A.js", PRINTS),
        ],
        &[
            ("b.js", 2, "already belongs"),
            ("b.js", 3, "order: 1"),
            ("A.js", 1, "already belongs"),
        ],
    );
}

#[test]
fn stale_output_is_placed_and_the_answer_is_not_told() {
    let page = "```js predict\nconsole.log('a');\nconsole.log('sec' + 'ret');\n```\n\n```text output\na\nb\n```\n\n```js\nnot a program\n```\n\n```js predict\n\n)\n```\n";
    let expected = [("one.md", 8, "on line 1"), ("one.md", 17, "syntax error")];
    let problems = check(&[("one.md", page)], &expected);
    assert!(!format!("{problems:?}").contains("secret"));
}

#[test]
fn links_lead_to_files_and_headings() {
    let page = "# A `b`, c\n[1](#a-b-c) [2](my%20file.js) [3](https://example.com)\n[4](two.md)\n[5](one.md#d)";
    check(
        &[("one.md", page), ("my file.js", PRINTS)],
        &[
            ("one.md", 3, "no such file"),
            ("one.md", 4, "no such heading"),
        ],
    );
}

#[test]
fn a_stale_excerpt_is_found_and_refreshed() {
    let source = "  // region: a\n  fn a() {\n    // region: b\n    b();\n    // endregion\n  }\n  // endregion\n";
    let page = "```rust from=lib.rs#a\nold\n```\n\n```rust from=lib.rs#c\n```\n";
    let files = [("one.md", page), ("lib.rs", source)];
    check(
        &files,
        &[
            ("one.md", 1, "no longer matches"),
            ("one.md", 5, "no region"),
        ],
    );
    let fresh = check::refresh_excerpts(page, folder(&files).path());
    assert_eq!(fresh, page.replace("old", "fn a() {\n  b();\n}"));
}

#[test]
fn our_own_exercises_need_hints() {
    let fields = "title: A\nhost: node\norder: 1\nexplanation: So.";
    let page =
        "---\nminutes: 1\n---\n# A\n## The rule\nB\n## Exercises\n[a](../exercises/one/a.js)";
    let files = folder(&[
        ("lessons/one.md", page),
        ("exercises/one/a.js", &with_front(fields)),
    ]);
    let problems = check::house_style(&open(&files));
    assert!(
        matches!(&problems[..], [one] if one.message.contains("hints")),
        "{problems:?}"
    );
}

#[test]
fn curly_quotes_and_unknown_fields_are_called_what_they_are() {
    let problems = check(
        &[
            ("a.js", &with_front("hint: x")),
            ("b.js", "console.log(“a”)"),
        ],
        &[("a.js", 2, "`hint`"), ("b.js", 1, "curly quotes")],
    );
    assert!(problems[0].hint.contains("field's name"));
}
