use crate::{Sandbox, json};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

const CLASSIC: &str = "setTimeout(() => console.log('apple'));
Promise.resolve().then(() => console.log('berry'));
console.log('cherry');";

fn classic() -> Sandbox {
    Sandbox::new().with("p.js", CLASSIC)
}

fn is_solved(sandbox: &Sandbox, id: &str) -> bool {
    json(&sandbox.looplings(&["show", id, "--json"]).assert())["solved"] == true
}

#[test]
fn a_right_prediction_may_come_from_an_option_a_file_or_stdin() {
    let utf16: Vec<u8> = "\u{feff}cherry\r\nberry\r\napple"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let sandbox = classic().with("answer.txt", utf16);
    for source in [
        &["--answer", "- cherry\n- berry\n- apple"][..],
        &["answer.txt"],
        &["-"],
    ] {
        let mut command = sandbox.looplings(&["grade", "p.js"]);
        let assert = command
            .args(source)
            .write_stdin("cherry, berry, apple")
            .assert();
        assert
            .code(0)
            .stdout(contains("Correct.").and(contains("Assumed the browser host")));
    }
}

#[test]
fn a_wrong_prediction_is_marked_and_explained_without_the_order() {
    let arguments = ["grade", "p.js", "--answer", "cherry, apple"];
    let sandbox = classic();
    let marked = contains("✓ 1  cherry\n  ✗ 2  apple\n");
    let plain = contains("`berry`").or(contains("\x1b")).not();
    let assert = sandbox.looplings(&arguments).assert().code(1);
    assert.stdout(
        marked
            .and(contains("A line is missing before `apple`"))
            .and(plain),
    );
    let revealed = sandbox.looplings(&arguments).arg("--reveal").assert();
    revealed
        .code(1)
        .stdout(contains("  cherry\n  berry\n  apple\n"));
}

#[test]
fn json_has_the_fixed_fields() {
    let sandbox = classic();
    let grade = |answer| {
        json(
            &sandbox
                .looplings(&["grade", "p.js", "--json", "-a", answer])
                .assert(),
        )
    };
    let right = grade("cherry berry apple");
    assert_eq!(right["verdict"], "correct");
    assert_eq!(
        (&right["score"], &right["first_difference"]),
        (&json!(1.0), &json!(null))
    );
    assert_eq!(right["misconceptions"], json!([]));
    let wrong = grade("cherry apple berry");
    assert_eq!(wrong["verdict"], "wrong");
    assert_eq!(
        (&wrong["score"], &wrong["first_difference"]),
        (&json!(2.0 / 3.0), &json!(2))
    );
    assert!(
        wrong["explanation"]
            .as_str()
            .unwrap()
            .contains("microtask queue")
    );
}

#[test]
fn a_counterexample_shows_its_files_in_plain_comments() {
    let answer = "header, theme, footer, fonts";
    let arguments = ["grade", "import-halfway-down", "--answer", answer];
    let sandbox = Sandbox::new();
    let assert = sandbox.looplings(&arguments).assert().code(1);
    assert.stdout(contains("// file theme.mjs").and(contains("/*---").not()));
}

#[test]
fn a_false_belief_is_named_with_the_true_rule_and_its_lesson() {
    // Only a believer in one queue would run all four in the order in which they are written.
    let program = "queueMicrotask(() => console.log('a')); queueMicrotask(() => console.log('b'));
setTimeout(() => console.log('c')); queueMicrotask(() => console.log('d'));";
    let arguments = ["grade", "p.js", "--answer", "a, b, c, d"];
    let sandbox = Sandbox::new().with("p.js", program);
    let assert = sandbox.looplings(&arguments).assert().code(1);
    assert.stdout(contains("Your answer is what would print if").and(contains("looplings lesson")));
    let result = json(&sandbox.looplings(&arguments).arg("--json").assert());
    assert!(result["misconceptions"][0].is_string());
    assert_eq!(result["misconceptions"][0], result["beliefs"][0]["id"]);
}

#[test]
fn the_trace_command_that_is_offered_opens_at_the_mistake() {
    let sandbox = classic();
    let assert = sandbox
        .looplings(&["grade", "p.js", "-a", "cherry, apple"])
        .assert();
    let feedback = String::from_utf8_lossy(&assert.get_output().stdout);
    let (_, command) = feedback.split_once("looplings trace").unwrap();
    let mut trace = sandbox.looplings(&["trace"]);
    let shown = trace.args(command.split_whitespace()).assert().code(0);
    shown.stdout(contains("prints `berry`"));
}

#[test]
fn an_unusual_order_earns_full_marks() {
    let race = "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));";
    let sandbox = Sandbox::new().with("p.js", race);
    let assert = sandbox.looplings(&["grade", "p.js", "-a", "b, a"]).assert();
    assert
        .code(0)
        .stdout(contains("Possible.").and(contains("races with")));
}

#[test]
fn what_cannot_be_graded_is_exit_2_with_the_next_step() {
    let sandbox = classic()
        .with(
            "machine.js",
            "if (navigator.hardwareConcurrency > 4) console.log(1)",
        )
        .with("endless.js", "while (true) {}");
    for (arguments, cause, next_step) in [
        (&["p.js"][..], "no prediction was given", "--answer"),
        (&[], "no program was given", "looplings grade PROGRAM"),
        (&["p.js", "a, b"], "no answer file", "--answer"),
        (&["-", "-"], "stdin cannot hold both", "--answer"),
        (
            &["machine.js", "-a", "a"],
            "no fixed order",
            "looplings run",
        ),
        (
            &["endless.js", "-a", "a", "--max-steps", "1e5"],
            "endless",
            "--max-steps",
        ),
    ] {
        let assert = sandbox.looplings(&["grade"]).args(arguments).assert();
        assert
            .code(2)
            .stderr(contains(cause).and(contains(next_step)));
    }
}

#[test]
fn an_escape_code_in_a_prediction_stays_text() {
    let assert = classic()
        .looplings(&["grade", "p.js", "-a", "\x1b[2J"])
        .assert();
    assert
        .code(1)
        .stdout(contains("\\x1b[2J").and(contains("\x1b").not()));
}

#[test]
fn only_an_exercise_as_it_is_set_counts_towards_progress() {
    let sandbox = classic();
    let solve = |more: &[&str]| {
        let arguments = ["grade", "zero-delay", "-a", "Me first, Hello"];
        sandbox.looplings(&arguments).args(more).assert().code(0)
    };
    solve(&["--no-save"]);
    solve(&["--host", "node"]);
    sandbox
        .looplings(&["grade", "p.js", "-a", "apple"])
        .assert()
        .code(1);
    assert!(!sandbox.0.path().join("home").exists());

    sandbox
        .looplings(&["grade", "zero-delay", "-a", "Hello"])
        .assert()
        .code(1);
    assert!(!is_solved(&sandbox, "zero-delay"));
    let solved = json(&solve(&["--json"]));
    assert!(is_solved(&sandbox, "zero-delay"));
    assert_ne!(solved["explanation"], "");
}

#[test]
fn progress_that_cannot_be_saved_does_not_cost_the_verdict() {
    let sandbox = Sandbox::new().with("home", "a file where the folder should be");
    let assert = sandbox
        .looplings(&["grade", "zero-delay", "-a", "Me first, Hello"])
        .assert();
    assert
        .code(0)
        .stdout(contains("Correct."))
        .stderr(contains("not being saved"));
}
