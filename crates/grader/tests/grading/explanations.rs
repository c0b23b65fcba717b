use crate::key;

#[track_caller]
fn check(source: &str, answer: &str, phrases: &[&str]) {
    let explanation = key(source).grade(answer).unwrap().explanation;
    for phrase in phrases {
        assert!(
            explanation.contains(phrase),
            "no {phrase:?} in: {explanation}"
        );
    }
}

const CLASSIC: &str = "setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('then'));
console.log('script');";

#[test]
fn microtasks_go_before_tasks() {
    let whole = "`timer` cannot print second. It is printed by the timer callback from line 1, which was waiting in the callback queue. But the microtask queue still held the `then` callback from line 2, and that queue is emptied before the next task.";
    check(CLASSIC, "script timer then", &[whole]);
}

#[test]
fn running_code_is_not_interrupted() {
    check(
        CLASSIC,
        "then script timer",
        &["in the microtask queue", "the script was still running"],
    );
}

#[test]
fn too_few_too_many_and_unknown_lines_are_named() {
    check(
        CLASSIC,
        "script then",
        &["more to print", "timer callback from line 1 was waiting"],
    );
    check(
        CLASSIC,
        "script then timer then",
        &["only once", "nothing more to print"],
    );
    check(
        CLASSIC,
        "script, then, the timer",
        &["never prints `the timer`", "does print is `timer`"],
    );
    check(CLASSIC, "", &["empty"]);
}

#[test]
fn one_job_prints_in_the_order_of_its_calls() {
    let source = "function later() { console.log('b'); }\nconsole.log('a');\nlater();";
    check(
        source,
        "b a",
        &["comes from line 1", "reaches line 2 first"],
    );
}

#[test]
fn a_pending_promise_is_traced_to_what_settles_it() {
    let source = "async function main() {
        await new Promise((wake) => setTimeout(wake, 200));
        console.log('slept');
    }
    main();
    setTimeout(() => console.log('bell'), 100);";
    let phrases = [
        "`main` after the `await` on line 2",
        "settled by the timer callback from line 2",
        "not due until 200 ms",
    ];
    check(source, "slept bell", &phrases);
}

#[test]
fn hidden_ticks_are_pointed_out() {
    let source = "Promise.resolve().then(() => Promise.resolve()).then(() => console.log('a'));
    Promise.resolve().then(() => {}).then(() => console.log('b'));";
    check(source, "a b", &["two hidden microtasks"]);
}

#[test]
fn node_has_ticks_and_phases() {
    let ticks = "Promise.resolve().then(() => console.log('a'));\nprocess.nextTick(() => console.log('b'));";
    check(ticks, "a b", &["`nextTick` queue still held"]);
    check(&format!("{ticks} export {{}};"), "b a", &["ES module"]);
    let phases = "setTimeout(() => {
        setTimeout(() => console.log('a'));
        setImmediate(() => console.log('b'));
    }, 50);";
    check(
        phases,
        "a b",
        &["check phase, which runs the `setImmediate` callback from line 3"],
    );
}

#[test]
fn a_real_click_lets_microtasks_in_between_listeners() {
    let source = "/*---\npage: <button id=go></button>\nuser: [{at: 5, click: '#go'}]\n---*/
    const go = document.querySelector('#go');
    go.addEventListener('click', () => queueMicrotask(() => console.log('micro')));
    go.addEventListener('click', () => console.log('second'));";
    check(source, "second micro", &["call stack empties between"]);
}

#[test]
fn a_possible_order_names_what_raced() {
    let source = "setTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));";
    check(
        source,
        "b a",
        &[
            "`setImmediate` callback from line 2 races with the timer callback from line 1",
            "1 ms",
        ],
    );
}

#[test]
fn a_report_is_explained_as_a_report() {
    let rejects = "Promise.reject(new Error('x')); console.log('b')";
    for host in ["browser", "node"] {
        let source = format!("/*---\nhost: {host}\n---*/\n{rejects}");
        check(
            &source,
            "b",
            &["A rejection that nothing handles is reported"],
        );
        check(&source, "Error: x\nb", &["rejection"]);
    }
    check(rejects, "Error: x\nb", &["a task of its own"]);
    let throws = "console.log('b'); null.x";
    check(throws, "b", &["An error that nothing catches is reported"]);
    check(throws, "TypeError\nb", &["the report of an error"]);
}

#[test]
fn the_nearest_line_is_named_only_if_it_is_near() {
    for (printed, answer, is_near) in [
        ("'sum 12'", "foo", false),
        ("1", "3", false),
        ("'n 12345'", "n 7", true),
        ("['1', '2']", "[1,2]", true),
    ] {
        let grade = key(&format!("console.log({printed})"))
            .grade(answer)
            .unwrap();
        let text = grade.explanation;
        assert!(text.contains(&format!("never prints `{answer}`")), "{text}");
        assert_eq!(text.contains("nearest"), is_near, "{text}");
        assert!(!text.contains("nothing at all"), "{text}");
    }
}

#[test]
fn the_job_that_joined_at_the_back_is_named() {
    let source = "Promise.resolve().then(() => { console.log(0); return Promise.resolve(4) }).then(console.log);
    Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3));";
    check(source, "0 1 4 2 3", &["had to wait, a hidden microtask"]);
}
