use crate::{check, key, printing};
use looplings_grader::Verdict::{Correct, Wrong};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_list_may_be_typed_in_many_ways() {
    let answers = [
        "start\nend of script\ntimer 1",
        "\u{feff}start\r\n\r\n  end of script \r\ntimer 1\r\n",
        "start\rend of script\rtimer 1",
        "start, end of script, timer 1",
        "start,end of script,timer 1.",
        "start; end of script; timer 1;",
        "start -> end of script → timer 1",
        "start | end of script | timer 1",
        "start\tend of script\ttimer 1",
        "start end of script timer 1",
        "start, end of script, and timer 1",
        r"start\nend of script\ntimer 1",
        "start, end of script\ntimer 1",
        "start,\nend of script,\ntimer 1",
        "'start', \"end of script\", “timer 1”",
        "'start' 'end of script' 'timer 1'",
        "[\"start\", \"end of script\", \"timer 1\"]",
        "[\n  'start',\n  'end of script',\n  'timer 1'\n]",
        "- start\n- end of script\n- timer 1",
        "• start\n* end of script\n-timer 1",
        "1. start\n2) end of script\n(3) timer 1",
        "1 start\n2 end of script\n3 timer 1",
        "1. start\n1. end of script\n1. timer 1",
        "1. start 2. end of script 3. timer 1",
        "1) start, 2) end of script, 3) timer 1",
        "// Output:\n// start\n// end of script\n// timer 1",
        "Output: start, end of script, timer 1",
        "```text\nstart\nend of script\ntimer 1\n```",
        "START\nEnd  Of Script\nTimer1",
        "strat, end of scrpt, timmer 1",
    ];
    check(
        &printing(&["start", "end of script", "timer 1"]),
        Correct,
        &answers,
    );
}

#[test]
fn digits_are_never_forgiven() {
    let answers = [
        "12", "1 2 ", "5", "- 5", "15", "1. 5", "-1.5", "total 8", "total 70",
    ];
    for line in ["1.5", "-5", "total 7", "1 3", "123"] {
        check(&printing(&[line]), Wrong, &answers);
    }
    check(&printing(&["5"]), Wrong, &["-5", ".5", "2. 5", "1.5"]);
    check(&printing(&["a", "b"]), Wrong, &["2. a\n1. b"]);
}

#[test]
fn a_slip_has_to_be_a_slip() {
    check(&printing(&["a", "b"]), Wrong, &["a, c"]);
    check(&printing(&["task A"]), Wrong, &["task B"]);
    check(&printing(&["cart", "card"]), Wrong, &["carp, card"]);
    check(&printing(&["cat 1", "bat 2"]), Wrong, &["bat 1, bat 2"]);
    check(&key("console.log(1 ? 'sync' : 'async')"), Wrong, &["async"]);
}

#[test]
fn lines_that_differ_only_slightly_stay_different() {
    for pair in [
        ["done", "Done"],
        ["1", "'1'"],
        ["a b", "a  b"],
        ["a", "  a"],
        ["go", "go!"],
        ["a", "- a"],
    ] {
        let key = printing(&pair);
        check(&key, Correct, &[&pair.join("\n")]);
        let [one, other] = pair;
        for wrong in [[other, one], [one, one], [other, other]] {
            check(&key, Wrong, &[&wrong.join("\n"), &wrong.join(", ")]);
        }
    }
    let grade = printing(&["done", "Done"]).grade("DONE\nDone").unwrap();
    assert!(grade.explanation.contains("could mean `done` or `Done`"));
}

#[test]
fn printed_lines_may_look_like_separators_or_markers() {
    let key = printing(&["a, b", "a", "b -> c", "b"]);
    check(
        &key,
        Correct,
        &[
            "a, b, a, b -> c, b",
            "a, b; a; b -> c; b",
            "a, b -> a -> b -> c -> b",
        ],
    );
    check(&key, Wrong, &["a\nb\na\nb -> c\nb", "a; b; a; b -> c; b"]);
    let key = printing(&["2. second", "1. first", "- item", "---", "Output:"]);
    let numbered = "1. 2. second\n2. 1. first\n3. - item\n4. ---\n5. Output:";
    check(
        &key,
        Correct,
        &["2. second, 1. first, - item, ---, Output:", numbered],
    );
    check(&key, Wrong, &["1. second\n2. first\n- item\n---\nOutput:"]);
    check(
        &printing(&["1", "2", "3"]),
        Correct,
        &["1,2,3", "1 2 3", "1. 1\n2. 2\n3. 3", "[1, 2, 3]"],
    );
}

#[test]
fn values_may_be_typed_as_a_browser_shows_them() {
    let key = key(
        "console.log([1, 2]); console.log(new Promise(() => {})); console.log(Promise.resolve('a')); console.log({ id: 'x' })",
    );
    let answers = [
        "[1,2]\nPromise {<pending>}\nPromise {'a'}\n{id:\"x\"}",
        "▶ (2) [1, 2]\nPromise {<pending>}\nPromise {<fulfilled>: 'a'}\nObject { id: \"x\" }",
        "[1,2], Promise{<pending>}, Promise {<fulfilled>: 'a'}, {id: 'x'}",
    ];
    check(&key, Correct, &answers);
}

#[test]
fn a_long_value_may_be_typed_on_one_line() {
    let key = key("console.log(Array.from({ length: 30 }, (_, i) => i)); console.log('end')");
    assert!(key.usual().lines.len() > 2);
    check(
        &key,
        Correct,
        &[&format!("{:?}\nend", Vec::from_iter(0..30))],
    );
    check(&key, Wrong, &[&format!("{:?}\nend", Vec::from_iter(1..31))]);
}

#[test]
fn the_name_of_an_error_matches_its_line() {
    let thrown = key("console.log('a'); null.x");
    check(
        &thrown,
        Correct,
        &["a, TypeError", "a\nUncaught TypeError", "a typeerror"],
    );
    check(&thrown, Wrong, &["a, RangeError", "a", "a, Error"]);
    let rejected = key("Promise.reject(new Error('boom'))");
    check(
        &rejected,
        Correct,
        &["Error", "Error: boom", "Uncaught Error: boom"],
    );
    check(&rejected, Wrong, &["Error: bang"]);
}

#[test]
fn any_words_may_stand_for_those_that_only_our_engine_uses() {
    let key = key(
        "try { 'a'.repeat(-1) } catch (e) { console.log(e.message); console.log('Failed:', e) }",
    );
    let answers = [
        "Invalid count value: -1\nFailed: RangeError: Invalid count value: -1",
        "RangeError, Failed: RangeError",
    ];
    check(&key, Correct, &answers);
    check(&key, Wrong, &["a message\nFailed: TypeError: a message"]);
}

#[test]
fn blank_lines_count_for_nothing() {
    check(
        &printing(&["", "a", " ", "b", ""]),
        Correct,
        &["a, b", "\na\n\nb\n"],
    );
    check(
        &key("let quiet;"),
        Correct,
        &["", "\n", "nothing", "(no output)"],
    );
    check(&key("let quiet;"), Wrong, &["undefined"]);
    check(&printing(&["nothing"]), Correct, &["nothing"]);
    check(&printing(&["a"]), Wrong, &["", "nothing"]);
}

#[test]
fn another_short_word_is_no_slip() {
    let key = printing(&["not found", "end"]);
    check(&key, Wrong, &["now found\nend", "no found\nend"]);
    check(&key, Correct, &["nto found\nend", "not fuond\nenf"]);
}

#[test]
fn quotes_that_tell_a_string_from_another_value_count() {
    let strings = key("console.log(['1', '2'])");
    check(&strings, Wrong, &["[1,2]", "1, 2"]);
    check(&strings, Correct, &["(2) [\"1\",“2”]"]);
    check(&key("console.log([1, 2])"), Wrong, &["['1','2']"]);
    check(&key("console.log({ a: 'null' })"), Wrong, &["{a: null}"]);
    check(&key("console.log({ 1: 'x' })"), Correct, &["{1: x}"]);
    check(&printing(&["1", "2"]), Correct, &["['1', '2']"]);
}

#[test]
fn and_or_then_may_link_lines_that_do_not_hold_them() {
    let answers = ["3,3 and 0,1", "3 3 then 0 1", "3, then 3, 0 and then 1"];
    check(&printing(&["3", "3", "0", "1"]), Correct, &answers);
    check(&printing(&["a", "b"]), Wrong, &["b and a", "a, then, b"]);
    check(&printing(&["a", "then", "b"]), Correct, &["a then and b"]);
    let never =
        "console.log('a'); new Promise(() => {}).then(() => console.log('then')); console.log('b')";
    check(&key(never), Wrong, &["a then b"]);
}

#[test]
fn a_wrong_message_stays_with_its_error() {
    let answer = "TypeError: foo is undefined";
    let grade = key("foo(); var foo = () => 1").grade(answer).unwrap();
    assert_eq!(grade.prediction.lines(), [answer]);
}

/// Lines that are as easy to confuse as possible.
fn awkward_lines() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(
        "(- |1\\. |  )?(a|A|b|cat|cap|1|2|'a'|\\[1\\])((, | | -> |: )(a|b|1))?\\.?",
        1..7,
    )
}

fn plain_lines() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec("(red|green|blue sky|tick [0-9]|[0-9]{1,2})", 2..7)
}

fn dressed(lines: &[String], style: usize) -> String {
    let each = |dress: &dyn Fn(usize, &str) -> String, between: &str| {
        let lines = (1..).zip(lines).map(|(number, line)| dress(number, line));
        lines.collect::<Vec<_>>().join(between)
    };
    match style {
        0 => lines.join(", "),
        1 => lines.join(" -> "),
        2 => each(&|_, line| format!("“{line}”"), "; "),
        3 => each(&|number, line| format!("{number}. {line}"), "\r\n\r\n"),
        4 => each(&|_, line| format!("- {}", line.to_uppercase()), "\n"),
        _ => lines.join(" "),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printed_lines_are_right_only_in_their_own_order(lines in awkward_lines(), seed: u64) {
        let key = printing(&lines);
        let mut random = fastrand::Rng::with_seed(seed);
        prop_assert_eq!(key.mark(&lines.join("\n"))?.verdict, Correct);
        if !lines.iter().any(|line| line.starts_with(' ')) {
            prop_assert_eq!(key.mark(&lines.join("; "))?.verdict, Correct);
        }
        for _ in 0..10 {
            let typed: Vec<_> = lines.iter().map(|_| lines[random.usize(..lines.len())].clone()).collect();
            let mark = key.mark(&typed.join("\n"))?;
            prop_assert_eq!(mark.verdict == Correct, typed == lines, "{:?}", typed);
            prop_assert_eq!(mark.score < 1.0, typed != lines);
        }
    }

    #[test]
    fn dressing_a_list_up_changes_no_mark(lines in plain_lines(), seed: u64, style in 0..6usize) {
        let key = printing(&lines);
        let mut shuffled = lines.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut shuffled);
        for typed in [lines, shuffled] {
            prop_assert_eq!(key.mark(&dressed(&typed, style))?, key.mark(&typed.join("\n"))?);
        }
    }

    #[test]
    fn another_digit_is_always_wrong(lines in plain_lines(), style in 0..6usize) {
        let typed: Vec<_> = lines.iter().map(|line| line.replace('1', "7")).collect();
        let mark = printing(&lines).mark(&dressed(&typed, style))?;
        prop_assert_eq!(mark.verdict == Correct, typed == lines);
    }

    #[test]
    fn any_text_gets_a_grade(lines in awkward_lines(), typed in "(\\PC|[-1a.,;\\[\\] \n]){0,30}") {
        let mark = printing(&lines).grade(&typed)?.mark;
        prop_assert!((0.0..=1.0).contains(&mark.score));
        prop_assert_eq!(mark.first_difference.is_some(), mark.verdict == Wrong);
    }
}
