//! Code as people paste it, through the commands.

use crate::{Sandbox, json};
use predicates::str::contains;

#[test]
fn an_endless_interval_shows_how_it_starts() {
    let sandbox = Sandbox::new().with(
        "a.ts",
        "let i: number = 0; setInterval(() => console.log(i++), 9);",
    );
    let result = json(
        &sandbox
            .looplings(&["run", "a.ts", "--json"])
            .assert()
            .success(),
    );
    assert_eq!(result["endless"], true);
    assert_eq!(result["lines"][19]["text"], "19");
    let mut grade = sandbox.looplings(&["grade", "a.ts", "-a", "0, 1, 2, ..."]);
    grade.assert().success().stdout(contains("how it starts"));
}

#[test]
fn the_orders_of_random_delays_are_listed() {
    let code = "for (const id of 'ab') setTimeout(() => console.log(id), Math.random() * 1000);";
    let sandbox = Sandbox::new().with("a.js", code);
    let mut run = sandbox.looplings(&["run", "a.js", "--all", "--json"]);
    assert_eq!(
        json(&run.assert().success())["orders"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn with_nobody_to_ask_the_front_matter_to_add_is_shown() {
    let sandbox = Sandbox::new().with("a.js", "db.query('a').then(console.log);");
    let mut run = sandbox.looplings(&["run", "a.js"]);
    run.assert()
        .code(2)
        .stderr(contains("functions:\n  db.query: {after"));
}

#[test]
fn microtasks_that_starve_a_timer_are_graded_as_far_as_they_are_known() {
    let starving = |work: &str| {
        format!(
            "setTimeout(() => console.log('timer'));
             (function again() {{ {work}; queueMicrotask(again); }})();
             console.log('end');"
        )
    };
    let sandbox = (Sandbox::new().with("loud.js", starving("console.log('again')")))
        .with("silent.js", starving(""));
    for (file, answer, exit) in [
        ("loud.js", "again, end, again, again, ...", 0),
        ("loud.js", "again, end, timer, again", 1),
        ("loud.js", "again", 1),
        ("silent.js", "end", 0),
        ("silent.js", "end, timer", 2),
    ] {
        let arguments = ["grade", file, "-a", answer, "--max-steps", "1e5"];
        let graded = sandbox.looplings(&arguments).assert().code(exit);
        if exit == 1 && answer.contains("timer") {
            graded.stdout(contains("microtasks keep coming"));
        }
    }
}

#[test]
fn any_amount_of_memory_is_right() {
    let code = "console.log('heap', process.memoryUsage().heapUsed)";
    let sandbox = Sandbox::new().with("a.js", code);
    let mut grade = sandbox.looplings(&["grade", "a.js", "-a", "heap 5000000"]);
    grade.assert().success();
}
