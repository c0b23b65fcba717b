//! Blocking, overflow and programs that never end.

use crate::{check, parse, run_source};
use looplings_engine::{Endless, Options, Stop, run};

#[track_caller]
fn check_endless(source: &str, expected: Endless) {
    let max_steps = 300_000;
    let run = run(
        &parse(source),
        &Options {
            max_steps,
            ..Options::default()
        },
    );
    assert_eq!(
        run.stop,
        Some(Stop::OutOfSteps {
            kind: expected,
            max_steps
        })
    );
}

#[test]
fn the_budget_names_what_never_ends() {
    check_endless("while (true) {}", Endless::Loop);
    check_endless(
        "(function again() { queueMicrotask(again) })()",
        Endless::Microtasks,
    );
    check_endless(
        "(async () => { while (true) await null })()",
        Endless::Microtasks,
    );
    check_endless(
        "const id = setInterval(() => id || clearInterval(id), 1000)",
        Endless::Interval,
    );
    let never_cleared = run_source("setInterval(() => console.log('tick'), 1000)");
    assert_eq!(never_cleared.stop, Some(Stop::NeverEnds));
    check_endless("(function again() { setTimeout(again) })()", Endless::Tasks);
}

#[test]
fn the_budget_holds_where_boa_drops_or_panics_on_it() {
    check_endless(
        "(async () => { await null; while (true) {} })()",
        Endless::Loop,
    );
    check_endless(
        "(async function* () { while (true) {} })().next()",
        Endless::Loop,
    );
    check_endless("while (true) {} await null", Endless::Loop);
    check_endless(
        "new Promise(() => { for (;;) try { for (;;); } catch {} })",
        Endless::Loop,
    );
}

#[test]
fn an_overflow_can_be_caught_after_an_await() {
    check(
        "const dive = () => dive();
         (async () => { await null; try { dive() } catch (e) { console.log(e.name, e.message) } })()",
        &["RangeError Maximum call stack size exceeded"],
    );
}

#[test]
fn an_overflow_through_built_ins_is_an_ordinary_error() {
    check(
        "function dive() { [1].forEach(dive) } dive()",
        &["Uncaught RangeError: Maximum call stack size exceeded"],
    );
}

#[test]
fn ten_thousand_nested_calls_fit() {
    check(
        "const sum = (n) => n && n + sum(n - 1); console.log(sum(10000))",
        &["50005000"],
    );
}

#[test]
fn a_counting_loop_is_skipped_and_charged() {
    let run = run_source(
        "for (var i = 0; i < 1e9; i++) {} console.log(i);
         let n = 2e9; while (n >= 1e9) n--; console.log(n);
         for (var j = 0.5; j <= 3; j += 1); console.log(j)",
    );
    assert_eq!(run.texts(), ["1000000000", "999999999", "3.5"]);
    assert_eq!(run.lines[1].time.as_millis(), 2000);
}

#[test]
fn so_is_a_loop_that_counts_in_its_test() {
    check(
        "let a = 0, b = 0, c = 1e9, d = 1e9, e = 1e9;
         while (a++ < 1e9); while (++b <= 1e9) {} while (c--); while (--d); while (e) e--;
         console.log(a, b, c, d, e)",
        &["1000000001 1000000001 -1 0 0"],
    );
}

#[test]
fn a_second_counter_keeps_up_with_the_first() {
    check(
        "let up = 5, down = 0, text = '', limit = 9;
         for (let i = 0; i < 2e10; i = i + 1) { up++ }
         for (let i = 1e9; i >= 0; i--) down -= 1;
         for (let i = 0; i < 3; i++) text += 1;
         for (let i = 0; i < limit; i++) limit--;
         console.log(up, down, text, limit)",
        &["20000000005 -1000000001 111 4"],
    );
}

#[test]
fn polling_the_clock_ends_on_time() {
    check(
        "const start = new Date(); while (new Date() - start < 5000); console.log(Date.now() - start)",
        &["5000"],
    );
}

#[test]
fn the_code_after_a_polling_loop_reads_the_time_at_which_it_ended() {
    check(
        "const now = () => Date.now(), start = now();
         const block = (ms) => { const end = now() + ms; while (now() < end); };
         let last;
         while (now() - start < 100) last = now();
         const first = now() - start;
         for (const ms of [50, 50]) block(ms);
         console.log(first, now() - start)",
        &["100 200"],
    );
}

#[test]
fn probes_do_not_show_in_a_function_source() {
    check(
        "console.log(String((a) => a / 2), `${function f() { 'use strict' }}`)",
        &["(a) => a / 2 function f() { 'use strict' }"],
    );
}

/// Boa alone would print `closed` one tick later. The order is Node's.
#[test]
fn returning_from_an_async_delegation_takes_no_extra_tick() {
    check(
        "async function* inner() { yield 1 }
         async function* outer() { yield* inner() }
         const numbers = outer();
         numbers.next().then(() => {
           numbers.return().then(() => console.log('closed'));
           let ruler = Promise.resolve();
           for (let n = 1; n <= 4; n++) ruler = ruler.then(() => console.log(n));
         })",
        &["1", "2", "3", "closed", "4"],
    );
}

#[test]
fn an_error_that_a_built_in_swallows_leaves_the_caller_intact() {
    check(
        "const boom = () => { throw 1 }, show = (label, p) => p.catch(() => console.log(label));
         const Alias = Promise;
         show('alias', new Alias(() => boom()));
         show('iterator', Promise.all({ [Symbol.iterator]() { boom() } }));
         show('getter', Promise.resolve({ get then() { boom() } }));",
        &["alias", "iterator", "getter"],
    );
}

#[test]
fn a_built_in_class_that_we_wrap_keeps_its_name_in_its_source_text() {
    check(
        "console.log(String(Date)); console.log(String(Proxy), 'prototype' in Proxy)",
        &[
            "function Date() { [native code] }",
            "function Proxy() { [native code] } false",
        ],
    );
}
