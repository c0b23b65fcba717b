//! What `console` does where a recording cannot say: stacks, times and refusals.

use crate::{check, check_refused, run_source};
use proptest::prelude::*;

#[test]
fn an_error_prints_as_its_name_and_message_wherever_it_is() {
    check(
        "class Late extends Error { name = 'Late'; code = 1; }
         class ParseError extends Error {}
         const rejected = Promise.reject(new RangeError('far'));
         rejected.catch(() => {});
         console.log(new Late('very'), new ParseError('bad'), new Error());
         console.log({ reason: new TypeError('no') }, rejected);",
        &[
            "Late: very ParseError: bad Error",
            "{ reason: TypeError: no } Promise { <rejected> RangeError: far }",
        ],
    );
}

#[test]
fn an_uncaught_value_is_shown_as_a_console_shows_it() {
    check(
        "setTimeout(() => { throw { code: 1 }; }); setTimeout(() => { throw '100%'; });",
        &["Uncaught { code: 1 }", "Uncaught 100%"],
    );
}

#[test]
fn printing_runs_no_getter_trap_or_tick_and_moves_no_iterator() {
    check(
        "const loud = () => console.log('ran');
         const keys = new Set([1, 2]).keys();
         console.log({ get a() { loud(); } }, new Proxy({}, { get: loud, ownKeys: loud }), { then: loud });
         console.log(keys, [...keys], Promise.reject(1));",
        &[
            "{ a: [Getter] } {} { then: [Function: loud] }",
            "[Set Iterator] {  } [ 1, 2 ] Promise { <rejected> 1 }",
            "Uncaught (in promise) 1",
        ],
    );
}

#[test]
fn assert_and_trace_print_their_message_alone() {
    check(
        "console.assert(1, 'no'); console.assert(0); console.assert(0, '%d left', 2); console.trace('here');",
        &[
            "Assertion failed",
            "Assertion failed: 2 left",
            "Trace: here",
        ],
    );
}

#[test]
fn a_stopwatch_reads_the_virtual_clock() {
    let run = run_source(
        "console.time('t');
         setTimeout(() => console.timeLog('t', 'so far'), 250);
         setTimeout(() => console.timeEnd('t'), 1500);
         setTimeout(() => console.timeEnd('t'), 1600);",
    );
    assert!(run.varies_with().is_some());
    let lines = run.texts();
    assert!(lines[0].starts_with("t: 250.") && lines[0].ends_with("ms so far"));
    assert_eq!(lines[1..], ["t: 1.500s", "Timer 't' does not exist"]);
}

#[test]
fn what_looks_different_in_a_real_host_is_refused() {
    check_refused("console.log([console])", "`console`");
    check_refused(
        "console.log(performance.mark('a'))",
        "`PerformanceEntry` objects",
    );
    check_refused("console.log('%o', () => {})", "`%o`");
    check_refused(
        "console.timeEnd('a'); setImmediate(() => {})",
        "Timer 'a' does not exist",
    );
}

#[test]
fn what_people_print_to_see_which_it_is_has_a_short_form() {
    check(
        "console.log(this, [new Event('a')])",
        &["Window {…} [ Event {…} ]"],
    );
    check(
        "console.log(setImmediate(() => {}), global)",
        &["Immediate {…} Object [global] {…}"],
    );
    check(
        "const p = document.createElement('p'); p.innerHTML = '<b>a</b>'; console.log(p, new Error('a').stack)",
        &["<p>…</p> Error: a"],
    );
    check(
        "console.log(document.body.children, document.body.childNodes)",
        &["HTMLCollection {…} NodeList {…}"],
    );
}

#[test]
fn a_huge_or_endless_value_is_cut_short() {
    check(
        "console.log(new Array(2 ** 32 - 1))",
        &["[ <4294967295 empty items> ]"],
    );
    check_refused(
        "let list = null; for (let i = 0; i < 5000; i++) list = { list }; console.dir(list, { depth: null });",
        "nested this deep",
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_printed_list_reads_back_as_the_same_list(items in prop::collection::vec("(?s).{0,12}", 0..30)) {
        let json = serde_json::to_string(&items).unwrap();
        let printed = run_source(&format!("console.log({json})")).texts().join("\n");
        check(&format!("console.log(JSON.stringify({printed}) === JSON.stringify({json}))"), &["true"]);
    }
}
