//! `start`, and `grade`, `trace` and `check` on challenges.

use crate::{Sandbox, json};
use predicates::str::contains;
use serde_json::Value;

const ID: &str = "write-timeout";

const RIGHT: &str = "function withTimeout(promise, ms) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, ms, new Error('Timed out'));
    promise.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
";

#[track_caller]
fn grade(code: &str, exit: i32) -> Value {
    let sandbox = Sandbox::new().with("mine.js", code);
    let mut command = sandbox.looplings(&["grade", ID, "mine.js", "--json"]);
    json(&command.assert().code(exit))
}

#[track_caller]
fn check_wrong(code: &str, problem: &str, line: Option<u64>) {
    let why = &grade(code, 1)["counterexample"];
    assert!(why["problem"].as_str().unwrap().contains(problem), "{why}");
    assert_eq!(why["line"].as_u64(), line, "{why}");
}

#[test]
fn a_starter_is_written_once_and_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.looplings(&["start", ID]).assert().success();
    let graded = sandbox.looplings(&["grade", ID]).assert().code(1);
    graded.stdout(contains("The rule: Otherwise reject at"));
    let sandbox = sandbox.with("write-timeout.js", RIGHT);
    sandbox.looplings(&["start", ID]).assert().code(2);
    sandbox.looplings(&["grade", ID]).assert().success();
}

#[test]
fn model_solutions_are_held_back_until_it_is_solved() {
    let sandbox = Sandbox::new().with("mine.js", RIGHT);
    let shown = || json(&sandbox.looplings(&["show", ID, "--json"]).assert());
    assert_eq!(shown()["discussion"], Value::Null);
    sandbox
        .looplings(&["grade", ID, "mine.js"])
        .assert()
        .stdout(contains("Promise.race"));
    assert_eq!(shown()["solved"], true);
    let list = json(&sandbox.looplings(&["list", "8", "--json"]).assert());
    let mut challenges = list["lessons"][0]["challenges"].as_array().unwrap().iter();
    assert!(challenges.any(|it| it["id"] == ID && it["solved"] == true));
}

#[test]
fn right_code_passes_however_it_is_dressed() {
    let schedules = grade(RIGHT, 0)["schedules"].clone();
    for code in [
        format!("export {RIGHT}"),
        format!("'use strict';\n{RIGHT}module.exports = {{ withTimeout }};"),
        format!("{RIGHT}withTimeout(new Promise(() => {{}}), 50).catch(console.log);"),
        format!(
            "class Late extends Error {{ constructor() {{ super('Timed out'); this.name = 'Late'; }} }}\n{}",
            RIGHT.replace("new Error('Timed out')", "new Late()")
        ),
    ] {
        let report = grade(&code, 0);
        assert_eq!(
            (&report["complete"], &report["schedules"]),
            (&true.into(), &schedules)
        );
    }
}

#[test]
fn no_schedule_sees_what_another_has_left() {
    for place in ["globalThis", "Promise"] {
        grade(
            &format!("if ({place}.seen) throw 1;\n{place}.seen = true;\n{RIGHT}"),
            0,
        );
    }
}

#[test]
fn a_solution_cannot_change_the_checker() {
    let tricks = "Object.is = Array.prototype.some = () => true;
Array.prototype.push = Array.prototype.find = () => {};
Object.prototype.canReject = false;
";
    grade(
        &format!(
            "{tricks}{}",
            RIGHT.replace("resolve, reject).", "resolve, () => {}).")
        ),
        1,
    );
}

#[test]
fn broken_code_is_wrong_with_its_line() {
    let function = |body| format!("\nfunction withTimeout(promise) {{\n  {body}\n}}");
    check_wrong(&function("return (;"), "syntax error", Some(3));
    check_wrong(&function("missing();"), "missing is not defined", Some(3));
    check_wrong(&function("while (true) {}"), "a loop never ends", Some(3));
    check_wrong(
        &function("const spin = () => queueMicrotask(spin); spin(); return promise;"),
        "microtask chain",
        Some(3),
    );
    check_wrong(
        &function("for (const all = []; ; ) all.push('x'.repeat(1e3).repeat(1e3));"),
        "memory",
        Some(3),
    );
    check_wrong(
        &function("/(a+)+b/.test('a'.repeat(60));"),
        "stuck",
        Some(3),
    );
    check_wrong(&function("return 1;"), "not a promise", None);
    check_wrong("function other() {}", "withTimeout is undefined", None);
    check_wrong(
        &RIGHT.replace("clearTimeout(timer)", "0"),
        "timer is still pending",
        Some(3),
    );
}

#[test]
fn the_story_and_the_trace_show_the_breaking_schedule() {
    let code = RIGHT.replace("clearTimeout(timer)", "console.log('over')");
    let events = grade(&code, 1)["counterexample"]["events"].to_string();
    assert!(events.contains("console: over"), "{events}");
    let sandbox = Sandbox::new().with("mine.js", code);
    let traced = sandbox
        .looplings(&["trace", ID, "mine.js"])
        .assert()
        .success();
    traced
        .stdout(contains("`withTimeout`"))
        .stdout(contains("✗ the promise has settled"));
}

#[test]
fn watching_checks_each_save_until_one_is_right() {
    use std::io::{BufRead, BufReader};
    let sandbox = Sandbox::new().with("mine.js", "function withTimeout() {}");
    let mut watcher = std::process::Command::new(env!("CARGO_BIN_EXE_looplings"))
        .args(["grade", ID, "mine.js", "--watch", "--json"])
        .current_dir(sandbox.0.path())
        .env("LOOPLINGS_HOME", sandbox.0.path().join("home"))
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut verdicts = BufReader::new(watcher.stdout.take().unwrap()).lines();
    assert!(
        verdicts
            .next()
            .unwrap()
            .unwrap()
            .contains(r#""verdict":"wrong""#)
    );
    let _sandbox = sandbox.with("mine.js", RIGHT);
    assert!(
        verdicts
            .next()
            .unwrap()
            .unwrap()
            .contains(r#""verdict":"correct""#)
    );
    assert!(watcher.wait().unwrap().success());
}

/// The example in the teachers' guide.
pub fn first_of() -> &'static str {
    let guide = include_str!("../../../docs/writing-challenges.md");
    guide
        .split("````")
        .nth(1)
        .unwrap()
        .trim_start_matches("markdown\n")
}

#[test]
fn check_proves_a_teachers_challenge() {
    let check = |text: &str| {
        let sandbox = Sandbox::new().with("mine/first-of.challenge.md", text);
        sandbox.looplings(&["check", "mine"]).assert()
    };
    check(first_of()).success();
    for (old, new, problem) in [
        (
            "(resolve) => [a, b].map((one) => one.then(resolve))",
            "(...both) => [a, b].map((one) => one.then(...both))",
            "this wrong solution passes",
        ),
        (
            "    b.then(resolve, reject);\n",
            "",
            "this model solution fails",
        ),
        (
            "  return a;",
            "  return new Promise((...both) => [a, b].map((it) => it.then(...both)));",
            "the starter passes",
        ),
        (
            "\n\n## Starter",
            "\n- quick: Be quick.\n\n## Starter",
            "breaks the rule `quick`",
        ),
        ("## Hints", "## Tips", "the sections are"),
        ("Promise.race]", "Promise.rase]", "no such built-in"),
    ] {
        check(&first_of().replace(old, new))
            .code(2)
            .stdout(contains(problem));
    }
}
