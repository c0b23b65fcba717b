use crate::{check, key, printing, try_key};
use looplings_grader::Verdict::{Correct, Possible, Wrong};
use looplings_grader::{GradeError, Key, KeyError, MAX_ANSWER_BYTES, MAX_ANSWER_LINES};

#[test]
fn a_key_can_be_shared_between_threads() {
    let key: Key = printing(&["a", "b"]);
    std::thread::scope(|scope| {
        scope.spawn(|| check(&key, Correct, &["a b"]));
        scope.spawn(|| check(&key, Wrong, &["b a"]));
    });
}

#[test]
fn the_score_is_the_common_subsequence_over_the_longer_list() {
    let key = printing(&["a", "b", "c", "d"]);
    let marks = [
        ("a c b d", 0.75, 1),
        ("a b", 0.5, 2),
        ("a b c d d", 0.8, 4),
        ("d c b a", 0.25, 0),
        ("", 0.0, 0),
    ];
    for (answer, score, first_difference) in marks {
        let mark = key.mark(answer).unwrap();
        assert_eq!(
            (mark.score, mark.first_difference),
            (score, Some(first_difference))
        );
    }
}

#[test]
fn the_differing_line_counts_blank_lines_too() {
    let grade = printing(&["a", "", "b", "c"]).grade("a c b").unwrap();
    assert_eq!(
        (grade.mark.first_difference, grade.differing_line),
        (Some(1), Some(2))
    );
}

const RACE: &str = "console.log('start'); console.log('');
setTimeout(() => console.log('timer'), 0);
setImmediate(() => { console.log('immediate'); process.nextTick(() => console.log('tick')); });";

#[test]
fn an_unusual_order_is_possible() {
    let key = key(RACE);
    check(&key, Correct, &["start timer immediate tick"]);
    check(
        &key,
        Possible,
        &["start immediate tick timer", "Start, immedate, tick, timer"],
    );
    check(
        &key,
        Wrong,
        &["start immediate timer tick", "start immediate tick"],
    );
}

#[test]
fn a_wrong_answer_is_compared_with_the_order_that_it_follows_longest() {
    let grade = key(RACE).grade("start immediate timer tick").unwrap();
    assert_eq!(grade.mark.first_difference, Some(2));
    assert_eq!(
        grade.compared.texts(),
        ["start", "", "immediate", "tick", "timer"]
    );
}

#[test]
fn another_order_may_print_other_lines() {
    let key = key("let count = 0;
        setTimeout(() => console.log('timer is', ++count), 0);
        setImmediate(() => { if (!count) console.log(); console.log('immediate is', ++count); });");
    check(
        &key,
        Possible,
        &["immediate is 1 timer is 2", "Immediate is 1, timer is 2"],
    );
    check(
        &key,
        Wrong,
        &["immediate is 2, timer is 1", "timer is 2, immediate is 1"],
    );
}

#[test]
fn a_search_that_cannot_finish_gives_no_verdict() {
    let key = key("let late = false;
        setTimeout(() => { late = true; console.log('timer'); });
        setImmediate(() => { console.log('immediate'); if (!late) new WebSocket('ws://chat'); });");
    check(&key, Correct, &["timer immediate"]);
    assert_eq!(key.mark("immediate timer"), Err(GradeError::Undecided));
}

#[test]
fn only_the_part_that_the_clock_or_chance_decides_may_differ() {
    let timed = key("const start = Date.now();
        setTimeout(() => console.log(`b took ${Date.now() - start}ms`), 1000);
        setTimeout(() => console.log(`a took ${Date.now() - start}ms`), 500);");
    check(
        &timed,
        Correct,
        &[
            "a took 503ms\nb took 1001ms",
            "a took ~500 ms, b took about 1000 ms",
        ],
    );
    check(
        &timed,
        Wrong,
        &["b took 1000ms\na took 500ms", "a took 500ms"],
    );
    let random = key(
        "console.log('a'); console.log(Math.random()); console.log(new Date().toISOString(), 'b')",
    );
    check(
        &random,
        Correct,
        &["a, 0.5, now b", "a\nsome number\n2020-01-01 b"],
    );
    check(&random, Wrong, &["0.5, a, now b", "a, b"]);
}

#[test]
fn a_missing_value_does_not_stand_for_one_that_varies() {
    for value in [
        "Math.random()",
        "Date.now()",
        "new Date()",
        "navigator.hardwareConcurrency",
    ] {
        let key = key(&format!(
            "(async () => console.log('id', await {value}))(); console.log('a')"
        ));
        check(
            &key,
            Correct,
            &["a\nid 5", "a\nid <random>", "a\nid 5 // from the promise"],
        );
        for wrong in [
            "undefined",
            "null",
            "NaN",
            "Promise { <pending> }",
            "[object Promise]",
            "TypeError",
        ] {
            check(&key, Wrong, &[&format!("a\nid {wrong}")]);
        }
    }
    let sometimes = key("console.log('id', [1, undefined][Math.floor(Math.random() * 2)])");
    check(&sometimes, Correct, &["id 1", "id undefined"]);
}

#[test]
fn no_part_of_a_date_is_fixed() {
    let key = key("console.log(String(new Date()), 'end')");
    check(&key, Correct, &["Mon 5 May end"]);
    check(&key, Wrong, &["Mon 5 May"]);
}

#[test]
fn a_random_value_may_look_like_another_line() {
    let key = key("console.log(Math.floor(Math.random() * 6)); console.log(3)");
    check(&key, Correct, &["3\n3", "5, 3"]);
    check(&key, Wrong, &["3\n5"]);
}

#[test]
fn whiteboard_times_are_exact() {
    let key = key(
        "/*---\nhost: whiteboard\n---*/\nconst start = Date.now(); setTimeout(() => console.log(Date.now() - start), 50)",
    );
    check(&key, Correct, &["50"]);
    check(&key, Wrong, &["51"]);
}

#[test]
fn an_order_that_rests_on_chance_has_no_key() {
    for source in [
        "for (const n of [1, 2]) setTimeout(() => console.log(n), Math.random() * 100)",
        "setTimeout(() => console.log('a'), Math.random() * 100); setTimeout(() => console.log('b'), 92)",
        "if (Math.random() < 0.1) console.log('rare'); console.log('a')",
        "for (const n of [1, 2, 3].sort(() => Math.random() - 0.5)) console.log(n)",
    ] {
        assert!(
            matches!(try_key(source), Err(KeyError::NoFixedOrder { .. })),
            "{source}"
        );
    }
    let steady =
        key("setTimeout(() => console.log('b'), 10 + Math.random() * 100); console.log('a')");
    check(&steady, Correct, &["a b"]);
}

#[test]
fn a_long_answer_is_graded_and_a_huge_one_refused() {
    let key = key("for (let i = 0; i < 5000; i++) console.log('line', i)");
    let mut lines = key.usual().texts();
    check(&key, Correct, &[&lines.join(" ")]);
    lines.reverse();
    assert_eq!(key.mark(&lines.join(", ")).unwrap().score, 1.0 / 5000.0);
    for huge in [
        "a".repeat(MAX_ANSWER_BYTES + 1),
        "a\n".repeat(MAX_ANSWER_LINES + 1),
        "a,".repeat(MAX_ANSWER_LINES * 8),
    ] {
        assert_eq!(key.mark(&huge), Err(GradeError::TooLarge));
    }
}

#[test]
fn a_mark_does_not_depend_on_what_the_key_has_marked_before() {
    let code = "setTimeout(() => console.log('one')); setImmediate(() => console.log('two'));
        setTimeout(() => console.log('three'), 2); console.log('start');";
    let program = engine::Program::parse("race.js", code).unwrap();
    let new_key = || looplings_grader::Key::new(&program, &Default::default()).unwrap();
    let (used, mut random) = (new_key(), fastrand::Rng::with_seed(1));
    for _ in 0..30 {
        let mut lines = ["one", "two", "three", "never"];
        random.shuffle(&mut lines);
        let answer = format!("start\n{}", lines[..random.usize(1..=4)].join("\n"));
        assert_eq!(used.mark(&answer), new_key().mark(&answer), "{answer}");
    }
}
