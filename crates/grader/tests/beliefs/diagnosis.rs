//! What is named for an answer, and what is not.

use crate::{key, named};
use looplings_grader::Verdict;
use looplings_grader::beliefs::Belief;
use looplings_grader::evidence::{Diagnosis, Profile};

/// What a holder of `belief` expects, if that is wrong. `code` may use `log` and `sleep`.
#[track_caller]
fn check(host: &str, belief: &str, code: &str, expected: Option<&str>) {
    let key = key(&format!(
        "/*---\nhost: {host}\n---*/\nconst log = console.log, sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));\n{code}"
    ));
    let believer = key.believer(Belief::find(belief).unwrap());
    let lines = believer.map(|believer| believer.lines.join(" "));
    assert_eq!(lines.as_deref(), expected, "on {host}");
}

#[track_caller]
fn check_everywhere(belief: &str, code: &str, expected: Option<&str>) {
    for host in ["whiteboard", "browser", "node"] {
        check(host, belief, code, expected);
    }
}

#[track_caller]
fn told(code: &str, answer: &str) -> Diagnosis {
    key(code).mark(answer).unwrap().diagnosis
}

fn belief(id: &str) -> &'static Belief {
    Belief::find(id).unwrap()
}

const TWO_TRAPS: &str = "const log = console.log; log('a');
    setTimeout(() => log('b'));
    new Promise((resolve) => { log('c'); resolve(); log('d') }).then(() => log('e'));
    log('f'); log('g'); log('h');";

#[test]
fn a_belief_is_found_alone_beside_another_and_under_a_slip() {
    let (queue, early_return) = (belief("one-queue"), belief("resolve-is-a-return"));
    assert_eq!(
        told(TWO_TRAPS, "a c f g h e b"),
        Diagnosis::One(early_return)
    );
    assert_eq!(
        told(TWO_TRAPS, "a c f h g e b"),
        Diagnosis::WithSlip(early_return)
    );
    let both = told(TWO_TRAPS, "a c f g h b e");
    assert!(
        matches!(both, Diagnosis::Both(two) if two.contains(&queue) && two.contains(&early_return))
    );
    for slip in ["a c d f h g e b", "h g f e d c b a", "a", ""] {
        assert_eq!(told(TWO_TRAPS, slip), Diagnosis::Nothing, "{slip}");
    }
}

#[test]
fn of_two_beliefs_the_one_behind_the_earlier_mistake_is_first() {
    let timer = "setTimeout(() => console.log('timer'), 0);\nconsole.log('script');\n";
    let promise = "new Promise((go) => { console.log('executor'); go(); console.log('rest'); });\n";
    let both = |source: String, answer| key(&source).mark(answer).unwrap().misconceptions;
    let first = both(format!("{timer}{promise}"), "timer script executor");
    let second = both(format!("{promise}{timer}"), "executor timer script");
    assert_eq!(first, ["timer-zero-runs-now", "resolve-is-a-return"]);
    assert_eq!(second, ["resolve-is-a-return", "timer-zero-runs-now"]);
}

#[test]
fn a_right_answer_breaks_a_tie() {
    let zero = key("setTimeout(() => console.log(1), 0); console.log(2);");
    let mut mark = zero.mark("1 2").unwrap();
    assert_eq!(
        mark.misconceptions,
        ["timer-zero-runs-now", "timer-is-a-sleep"]
    );
    let later = key("setTimeout(() => console.log(1), 100); console.log(2);");
    let shifts = Profile::default().shifts(&later.evidence_of_right_answer());
    mark.diagnose_for(&Profile::from_iter(shifts));
    assert_eq!(mark.misconceptions, ["timer-zero-runs-now"]);
}

#[test]
fn a_believers_answer_is_forgiven_as_a_right_one_is() {
    let code = r#"let basket = [];
        new Promise(() => basket.push("apple", "pear"));
        console.log("In the basket:", basket);
        console.log("All done");"#;
    for answer in [
        "In the basket: []\nAll done",
        "1. \"in the basket: [ ]\"\r\n2. \"all done\"\r\n",
        "In the baskit: [] -> All done",
    ] {
        assert_eq!(named(code, answer)[0], "executor-is-async", "{answer}");
    }
    assert!(named(code, "In the basket: [1]\nAll done").is_empty());
}

#[test]
fn any_number_may_stand_for_a_time_that_varies() {
    let code = r#"let state = "busy";
        const start = Date.now();
        setTimeout(() => { state = "free"; console.log(`took ${Date.now() - start} ms`) }, 100);
        console.log("I am", state);"#;
    assert_eq!(named(code, "took 102 ms\nI am free"), ["timer-is-a-sleep"]);
}

#[test]
fn a_rule_that_hangs_is_no_match() {
    let polling = "let done; const poll = () => done ? log(2) : setTimeout(poll); poll(); done = true; log(1);";
    check_everywhere("timer-zero-runs-now", polling, None);
    let deadlock =
        "let open; (async () => { await new Promise((r) => open = r); log(2) })(); log(1); open();";
    check_everywhere("await-blocks-everything", deadlock, None);
    let unreferenced = "setTimeout(log, 900, 3).unref(); setTimeout(log, 9, 2); log(1);";
    check("node", "timers-in-creation-order", unreferenced, None);
}

#[test]
fn a_rule_that_throws_where_the_true_run_does_not_is_no_match() {
    let code = "let go; new Promise((r) => go = r).then(() => log(1)); log(2); go();";
    check_everywhere("executor-is-async", code, None);
}

#[test]
fn a_rule_that_prints_a_possible_order_is_no_match() {
    let code = "setImmediate(log, 1); setTimeout(log, 0, 2); Promise.resolve().then(() => {});";
    check("node", "one-queue", code, None);
    let mark = key(&format!("const log = console.log; {code}"))
        .mark("1 2")
        .unwrap();
    assert_eq!(
        (mark.verdict, mark.misconceptions),
        (Verdict::Possible, vec![])
    );
}

#[test]
fn a_rejection_is_not_reported_while_its_handler_is_held() {
    let code = "setTimeout(log, 0, 1); Promise.reject(2).then(() => {}).catch(log); (async () => { const failed = Promise.reject(3); await 0; failed.catch(log) })();";
    check_everywhere("tasks-before-microtasks", code, Some("1 2 3"));
}

#[test]
fn one_queue_puts_a_microtask_behind_a_timer_that_fell_due_meanwhile() {
    let code = "setTimeout(log, 10, 1); for (const end = Date.now() + 50; Date.now() < end; ); queueMicrotask(() => log(2)); setTimeout(log, 0, 3);";
    check_everywhere("one-queue", code, Some("1 2 3"));
}

#[test]
fn a_cleared_timer_holds_up_no_later_one() {
    let code = "const first = setTimeout(log, 90, 0); setTimeout(log, 60, 1); setTimeout(log, 30, 2); clearTimeout(first);";
    check_everywhere("timers-in-creation-order", code, Some("1 2"));
}

#[test]
fn only_busy_code_is_interrupted() {
    let belief = "timer-interrupts-running-code";
    check_everywhere(
        belief,
        "setTimeout(log, 0, 1); for (const n of [2, 3]) log(n, Date.now() > 0);",
        None,
    );
    let beats = "const beat = setInterval(log, 40, 1); for (const end = Date.now() + 100; Date.now() < end; ); clearInterval(beat); log(2);";
    check_everywhere(belief, beats, Some("1 1 2"));
}

#[test]
fn a_blocking_await_resumes_before_the_next_task() {
    let code = "Promise.resolve().then(async () => { const nap = sleep(20); setTimeout(log, 20, 3); setTimeout(log, 20, 4); await nap.then(() => {}); log(1) }); queueMicrotask(() => log(0)); (async () => { try { await Promise.reject(-1) } catch (n) { log(n) } })(); log(-2);";
    check_everywhere("await-blocks-everything", code, Some("-1 -2 0 1 3 4"));
}

#[test]
fn a_returned_promise_costs_nothing_even_if_it_settles_later() {
    let belief = "returned-promise-costs-nothing";
    let pending = "const P = Promise.resolve(); P.then(() => P.then(() => {})).then(() => log(1)); P.then(() => {}).then(() => {}).then(() => log(2));";
    check_everywhere(belief, pending, Some("1 2"));
    let from_async = "(async () => Promise.reject(1))().catch(log); Promise.resolve(2).then(log);";
    check_everywhere(belief, from_async, Some("1 2"));
}

#[test]
fn rewrites_keep_code_without_semicolons_apart() {
    let code = "(async () => {\n'use strict'\nlog(1)\nawait (await 0)\nlog(-await 2)\n})()\nlog(3)";
    check_everywhere("await-skips-if-ready", code, Some("1 -2 3"));
    check_everywhere("await-blocks-everything", code, Some("1 -2 3"));
    check_everywhere("async-function-starts-later", code, Some("3 1 -2"));
}

#[test]
fn the_body_of_an_instant_response_is_instant_too() {
    let code = "setTimeout(log, 0, 2); fetch('http://site.test/').then((response) => response.json()).then(() => log(1));";
    for host in ["browser", "node"] {
        check(host, "fetch-is-a-microtask", code, Some("1 2"));
    }
}
