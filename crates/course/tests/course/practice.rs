//! Rules that every generated exercise keeps.

use engine::search::all_orders;
use engine::{Host, Options, Program};
use looplings_course::generator::practice::{Generator, LEVELS, Request, Topic};
use std::collections::HashSet;

#[test]
fn every_topic_and_level_gives_distinct_exercises_with_one_order() {
    let mut generator = Generator::new(1);
    let mut seen = HashSet::new();
    for (topic, level) in Topic::ALL
        .into_iter()
        .flat_map(|topic| LEVELS.map(move |level| (topic, level)))
    {
        for _ in 0..4 {
            let request = Request {
                topic: Some(topic),
                level: Some(level),
                host: None,
            };
            let exercise = generator
                .next(request, |_| true)
                .unwrap_or_else(|| panic!("{request:?}"));
            let program = Program::parse("saved.js", &exercise.source).unwrap();
            assert!(
                (8..=25).contains(&program.code.lines().count()),
                "{}",
                program.code
            );
            assert_eq!(program.front.hints.len(), 2);

            let usual = engine::run(&program, &Options::default());
            let orders = all_orders(&program, &Options::default(), &usual, 2);
            assert!(
                orders.complete && orders.runs.len() == 1,
                "{}",
                program.code
            );
            assert_eq!(
                usual.texts().iter().collect::<HashSet<_>>().len(),
                usual.lines.len()
            );
            assert!(seen.insert(program.code));
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_exercises() {
    let first = |seed| {
        Generator::new(seed)
            .next(Request::default(), |_| true)
            .unwrap()
            .source
    };
    assert_eq!(first(7), first(7));
    assert_ne!(first(7), first(8));
}

#[test]
fn a_request_that_nothing_fits_gives_nothing() {
    let request = Request {
        topic: Some(Topic::Node),
        level: None,
        host: Some(Host::Browser),
    };
    assert_eq!(Generator::new(1).next(request, |_| true), None);
}
