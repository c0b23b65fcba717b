//! Printed lengths of time.

use crate::{check, key};
use looplings_grader::Key;
use looplings_grader::Verdict::{Correct, Possible, Wrong};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WAIT: &str = "const wait = (ms) => new Promise((r) => setTimeout(r, ms));";

fn two_seconds(before: &str, after: &str) -> Key {
    key(&format!(
        "{WAIT} {before}; await wait(1000); await wait(1000); {after}"
    ))
}

#[test]
fn a_time_must_be_one_that_a_real_run_could_print() {
    for now in ["Date.now()", "performance.now()", "new Date()"] {
        let print = format!("console.log('took ' + ({now} - start) + ' ms')");
        let key = two_seconds(&format!("const start = {now}"), &print);
        for time in [
            "2000 ms",
            "2003ms",
            "1999",
            "~2000 ms",
            "2s",
            "about 2 seconds",
            "2,010 ms",
        ] {
            check(&key, Correct, &[&format!("took {time}")]);
        }
        for time in [
            "1000 ms", "~1000ms", "2100 ms", "1950 ms", "2 ms", "2000 s", "some ms", "-2000",
        ] {
            check(&key, Wrong, &[&format!("took {time}")]);
        }
    }
}

#[test]
fn a_time_is_judged_in_whatever_unit_it_is_printed() {
    let date = "const start = Date.now()";
    let cases = [
        (
            "console.time('all')",
            "console.timeEnd('all')",
            ["all: 2.004s", "all: 2001.5 ms"],
            "all: 1.001s",
        ),
        (
            date,
            "console.log((Date.now() - start) / 1000)",
            ["2", "2.006"],
            "2.1",
        ),
        (
            date,
            "console.log(((Date.now() - start) / 1000).toFixed(2))",
            ["2", "2.01"],
            "1.00",
        ),
        (
            date,
            "console.log(((Date.now() - start) / 1000).toFixed(1) + 's')",
            ["2s", "~2000 ms"],
            "2.1s",
        ),
        (
            date,
            "console.log(Math.round((Date.now() - start) / 1000), 'seconds')",
            ["2 seconds", "2s"],
            "3 seconds",
        ),
        (
            date,
            "console.log([Date.now() - start, 100])",
            ["[2002, 100]", "[2s,100]"],
            "[2002, 101]",
        ),
        (
            "const start = process.hrtime.bigint()",
            "console.log(Number(process.hrtime.bigint() - start))",
            ["2001234567", "2s"],
            "1001234567",
        ),
        (
            date,
            "console.log(new Date().toISOString(), Math.random(), 'in', Date.now() - start)",
            ["now 0.5 in 2001", "in 2000"],
            "now 0.5 in 1000",
        ),
        (
            date,
            "console.log(3000 - (Date.now() - start), 'left')",
            ["1000 left", "990 left"],
            "1010 left",
        ),
        (
            date,
            "console.log(Date.now() - start - 2000, 'late')",
            ["4 late", "-1 late"],
            "100 late",
        ),
        (
            date,
            "console.log(Math.round((Date.now() - start) / 100) * 100)",
            ["2000", "~2000"],
            "2003",
        ),
        (
            "console.time('t'); await wait(59000)",
            "console.timeEnd('t')",
            ["t: 61002 ms", "t: 1:01.004 (m:ss.mmm)"],
            "t: 1s",
        ),
    ];
    for (before, after, right, wrong) in cases {
        let key = two_seconds(before, after);
        check(&key, Correct, &right);
        check(&key, Wrong, &[wrong]);
    }
}

#[test]
fn what_is_no_length_of_time_stays_free() {
    for value in [
        "Date.now()",
        "performance.now()",
        "new Date().getSeconds()",
        "Math.random()",
        "turns",
    ] {
        let spin = "let turns = 0; for (const end = Date.now() + 50; Date.now() < end; ) turns++";
        let key = two_seconds(spin, &format!("console.log('at', {value})"));
        check(&key, Correct, &["at 7", "at 123456789", "at something"]);
    }
}

#[test]
fn many_waits_and_heavy_work_widen_the_range() {
    let timed = |work| {
        key(&format!(
            "{WAIT} const start = Date.now(); {work}; console.log(Date.now() - start)"
        ))
    };
    let waits = timed("for (let i = 0; i < 100; i++) await wait(5)");
    check(&waits, Correct, &["500", "560"]);
    check(&waits, Wrong, &["5", "1000"]);
    let work = timed("for (let i = 0; i < 1e9; i++);");
    check(&work, Correct, &["350", "3000"]);
    check(&work, Wrong, &["0"]);
    let block = timed("while (Date.now() - start < 300);");
    check(&block, Correct, &["300", "301"]);
    check(&block, Wrong, &["0", "400"]);
}

#[test]
fn times_are_judged_in_an_unusual_order_too() {
    let key = key("const start = Date.now(); let delay = 100;
        setTimeout(() => { delay = 500; console.log('timer', Date.now() - start); });
        setImmediate(() => {
          console.log('immediate');
          setTimeout(() => console.log('done', Date.now() - start), delay);
        });");
    check(&key, Correct, &["timer 1, immediate, done 504"]);
    check(&key, Possible, &["immediate, timer 3, done 104"]);
    check(
        &key,
        Wrong,
        &[
            "immediate, timer 3, done 504",
            "timer 1, immediate, done 104",
            "immediate, timer 3, done 300",
        ],
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn waits_in_a_row_are_never_taken_for_waits_at_once(
        tenths in prop::collection::vec(1..30u32, 2..6),
        late in 0..15u32,
    ) {
        let waits: Vec<_> = tenths.iter().map(|tenths| tenths * 100).collect();
        let key = key(&format!("{WAIT} const start = Date.now();
            for (const ms of {waits:?}) {{ await wait(ms); console.log('at', Date.now() - start); }}"));
        let typed = |times: &[u32]| Vec::from_iter(times.iter().map(|ms| format!("at {}", ms + late))).join("\n");
        let mut sums: Vec<u32> = (1..=waits.len()).map(|count| waits[..count].iter().sum()).collect();
        prop_assert_eq!(key.mark(&typed(&sums))?.verdict, Correct);
        prop_assert_eq!(key.mark(&typed(&waits))?.verdict, Wrong);
        sums.swap(0, 1);
        prop_assert_eq!(key.mark(&typed(&sums))?.verdict, Wrong);
    }
}

#[test]
fn the_turns_of_a_waiting_loop_can_be_any_number() {
    for body in ["", "Date.now();"] {
        let key = key(&format!(
            "const end = Date.now() + 500; let turns = 0;
             while (Date.now() < end) {{ turns++; {body} }}
             console.log('turns', turns)"
        ));
        check(&key, Correct, &["turns 7", "turns 12000000"]);
    }
}

#[test]
fn any_count_of_a_long_sorts_comparisons_is_right() {
    let counted = |items: &str| {
        key(&format!(
            "let n = 0; const items = {items}; items.sort((a, b) => (n++, b - a));
        console.log('compared', n); console.log('first', items[0]);"
        ))
    };
    for items in [
        "Array.from({ length: 70 }, (_, i) => i)",
        "Int8Array.of(1, 69, 3)",
    ] {
        check(&counted(items), Correct, &["compared 12345\nfirst 69"]);
        check(&counted(items), Wrong, &["compared 12345\nfirst 1"]);
    }
    check(&counted("[1, 69, 3]"), Wrong, &["compared 12345\nfirst 69"]);
}

#[test]
fn a_printed_number_varies_only_if_it_comes_from_the_clock() {
    let printed = |value| {
        key(&format!(
            "const start = performance.now();
             setTimeout(() => console.log('got', {value}), 100);"
        ))
    };
    check(&printed("42"), Correct, &["got 42"]);
    check(&printed("42"), Wrong, &["got 43"]);
    check(&printed("performance.now() - start"), Correct, &["got 103"]);
    check(&printed("performance.now() - start"), Wrong, &["got 42"]);
    for reading in ["start", "performance.timeOrigin", "new Date().getDay()"] {
        check(&printed(reading), Correct, &["got 42", "got 5"]);
    }
}
