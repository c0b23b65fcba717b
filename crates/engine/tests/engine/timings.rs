//! The search over ranges in `network`, against trying every delay.

use looplings_engine::timings::all_outcomes;
use looplings_engine::{Options, Program, run};
use std::collections::BTreeSet;

/// Two requests, each followed by timers, one of which may be called off.
fn random_program(random: &mut fastrand::Rng, host: &str) -> Program {
    let [a, b, c, d, e] = [(); 5].map(|()| random.u32(1..12));
    let code = format!(
        "/*---\nhost: {host}\nnetwork: {{/a: {{after: [1, 9]}}, /b: {{after: [1, 9]}}}}\n---*/
const log = (text, ms) => setTimeout(() => console.log(text), ms);
const late = log('late', {a});
const second = () => fetch('/b').then(() => {{ console.log('b'); log('after b', {b}); }});
fetch('/a').then(() => {{ clearTimeout(late); log('after a', {c}); {} }});
log('fixed', {d});
{}",
        if e % 2 == 0 { "second();" } else { "" },
        if e % 2 == 0 {
            String::new()
        } else {
            format!("setTimeout(second, {e});")
        },
    );
    Program::parse("ranges.js", &code).unwrap()
}

#[test]
fn every_output_of_any_delays_is_found_with_a_timing_that_gives_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for host in [
        "whiteboard",
        "browser",
        "browser",
        "browser",
        "node",
        "node",
    ] {
        let program = random_program(&mut random, host);
        let printed = |delays, plan| {
            run(
                &program,
                &Options {
                    delays,
                    plan,
                    ..Options::default()
                },
            )
            .texts()
            .join(", ")
        };
        let outcomes = all_outcomes(&program, &Options::default());
        assert!(outcomes.orders.complete);
        let mut found = BTreeSet::new();
        for (run, timing) in outcomes.orders.runs.iter().zip(&outcomes.timings) {
            let output = printed(timing.iter().map(|it| it.after).collect(), run.plan());
            assert_eq!(output, run.texts().join(", "));
            found.insert(output);
        }
        for delays in (1..=9).flat_map(|a| (1..=9).map(move |b| vec![a, b])) {
            let output = printed(delays.clone(), Vec::new());
            assert!(
                found.contains(&output),
                "{delays:?} gives {output} in {host}\n{}",
                program.code
            );
        }
    }
}

#[test]
fn an_output_that_only_the_clock_decides_is_found() {
    let outputs = |printed: &str| {
        let code = format!(
            "/*---\nnetwork: {{/a: {{after: [10, 300]}}}}\n---*/
const start = Date.now();
fetch('/a').then(() => {{ const took = Date.now() - start; console.log({printed}); }});"
        );
        let program = Program::parse("ranges.js", &code).unwrap();
        let runs = all_outcomes(&program, &Options::default()).orders.runs;
        Vec::from_iter(runs.iter().map(|run| run.texts().concat()))
    };
    assert_eq!(outputs("took > 200 ? 'slow' : 'fast'"), ["fast", "slow"]);
    assert_eq!(outputs("'took', took"), ["took 10"]);
}
