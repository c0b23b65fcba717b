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

#[test]
fn what_could_be_the_mistake_itself_is_no_slip() {
    let order =
        "let order = ''; setTimeout(() => (order += 'A')); queueMicrotask(() => (order += 'B'));
        order += 'C'; setTimeout(() => console.log(order), 10); // CBA";
    check(&key(order), Correct, &["CBA", "cba"]);
    check(&key(order), Wrong, &["BCA", "CAB", "CB", "CBAA"]);
    for (printed, typed) in [
        ("sync", "async"),
        ("asynchronous code", "synchronous code"),
        ("microtask 1", "macrotask 1"),
        ("ping", "pong"),
        ("fast", "last"),
        ("abcd", "abdc"),
        ("微任务执行", "宏任务执行"),
        ("hare", "[ 'hare' ]"),
        ("[ 1, 2 ]", "[[1, 2]]"),
    ] {
        check(&printing(&[printed]), Wrong, &[typed]);
    }
    assert_eq!(printing(&["hare"]).mark("[ 'hare' ]").unwrap().score, 0.0);
    check(&key("let quiet;"), Wrong, &["[]"]);
    check(&key("console.log(void 0)"), Correct, &["undefind"]);
}

#[test]
fn case_and_stops_count_where_the_program_changes_them() {
    let shouted = key(
        "Promise.resolve('hello').then((s) => s.toUpperCase()).then((s) => console.log('Got', s))",
    );
    check(&shouted, Correct, &["got HELLO"]);
    check(&shouted, Wrong, &["Got hello"]);
    let excited =
        key("Promise.resolve('hi').then((s) => s + '!').then((s) => `${s}!`).then(console.log)");
    check(&excited, Correct, &["Hi!!"]);
    check(&key("console.log(`Hi ${'Ada'}!`)"), Correct, &["Hi Ada"]);
    check(&excited, Wrong, &["hi", "hi!"]);
}

#[test]
fn short_lines_may_be_run_together() {
    let key = printing(&["1", "3", "2"]);
    check(
        &key,
        Correct,
        &["132", "1-3-2", "1>3>2", "Output: 132", "`132`"],
    );
    check(
        &key,
        Wrong,
        &[
            "123", "1-2-3", "13", "1322", "-1-3-2", "1--3-2", "1 -3 -2", "1.32",
        ],
    );
    check(&printing(&["1", "32"]), Wrong, &["132"]);
    check(&printing(&["start", "end"]), Correct, &["start-end"]);
}

#[test]
fn a_line_may_be_typed_as_the_arguments_of_its_call() {
    let key = printing(&["got 0", "sum 1 [ 2, 3 ]"]);
    check(
        &key,
        Correct,
        &["\"got\", 0\n'sum', 1, [2, 3]", "'got', 0, 'sum', 1, [2, 3]"],
    );
    check(&key, Wrong, &["0, 'got'\n'sum', 1, [2, 3]"]);
    check(&printing(&["a b", "a", "b"]), Wrong, &["a, b\na\nb"]);
}

#[test]
fn lines_may_come_with_remarks_and_times() {
    let key = printing(&["start", "tick", "tick", "end"]);
    let right = [
        "start // sync\ntick // timer, 1st\ntick\nend /* last */",
        "// first the script\n1. start (sync)\n2. tick\n3. tick <- again\n4. end",
        "// start (sync)\n// tick\n// tick\n// end",
        "start (at once), tick, tick, end (after 1 second)",
        "   0 ms  start\n1001 ms  tick\n1002 ms  tick\n2 s: end",
        "start\ntick (2 times)\nend",
        "start\ntick x2\nend",
        "The output is:\nstart\ntick after 1 second\ntick\nend",
        "// Output: start, tick, tick, end",
        "start\ntick // twice\nend",
    ];
    check(&key, Correct, &right);
    let wrong = [
        "start // tick\ntick\nend",
        "start\ntick\ntick\nend (never)",
        "start\ntick\ntick // cancelled\nend",
        "start\ntick\ntick (gets canceled)\nend",
        "start\ntick\ntick // won't print\nend",
        "start (or end)\ntick\ntick\nend",
        "start\ntick\ntick (3 times)\nend",
        "start\ntick\ntick\nend // 3 times",
        "9 ms start\n1 ms tick\n2 ms tick\n3 ms end",
    ];
    check(&key, Wrong, &wrong);
    check(
        &printing(&["a", "a (late)"]),
        Wrong,
        &["a (early)\na (late)"],
    );
}

#[test]
fn an_error_may_be_called_what_it_is() {
    let rejected = key("Promise.reject(new Error('boom'))");
    check(
        &rejected,
        Correct,
        &["unhandled rejection", "Unhandled promise rejection: boom"],
    );
    check(
        &rejected,
        Wrong,
        &["stack overflow", "unhandled rejection: bang"],
    );
    check(&rejected, Correct, &["Error: boom\n    at main.js:1:16"]);
    let overflow = key("console.log('a'); (function f() { f() })()");
    check(
        &overflow,
        Correct,
        &["a, stack overflow", "a\nMaximum call stack size exceeded"],
    );
    check(&overflow, Wrong, &["a, unhandled rejection"]);
    let twice = key("Promise.reject(1); Promise.reject(2)");
    check(&twice, Wrong, &["unhandled rejection\nunhandled rejection"]);
}

#[test]
fn the_code_of_an_error_of_nodes_own_may_be_left_out() {
    let thrown = key("/*---\nhost: node\n---*/\nsetTimeout(undefined);");
    let message = "The \"callback\" argument must be of type function. Received undefined";
    let with_code = format!("Uncaught TypeError [ERR_INVALID_ARG_TYPE]: {message}");
    let without = format!("Uncaught TypeError: {message}");
    check(
        &thrown,
        Correct,
        &[&with_code, &without, &format!("TypeError: {message}")],
    );
    check(
        &thrown,
        Wrong,
        &[&format!("Uncaught RangeError: {message}")],
    );
}

#[test]
fn colour_is_no_part_of_a_line() {
    let lines = [
        "\x1b[1;32mok\x1b[0m",
        "\x1b[0m",
        "\x1b[31mok\x1b[0m",
        "1 \x1b[33m2",
    ];
    check(
        &printing(&lines),
        Correct,
        &["ok, ok, 1 2", &lines.join("\n")],
    );
    check(&printing(&lines), Wrong, &["ok, 1 2, ok"]);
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
        5 => each(&|number, line| format!("{line} // step {number}"), "\n"),
        6 => each(&|number, line| format!("{number:>4} ms  {line}"), "\n"),
        7 => each(&|_, line| format!("{line} (from a queue)"), ", "),
        8 => each(&|_, line| format!("\x1b[32m{line}\x1b[0m"), "\n"),
        9 => lines.join("-"),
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
    fn dressing_a_list_up_changes_no_mark(lines in plain_lines(), seed: u64, style in 0..11usize) {
        let key = printing(&lines);
        let mut shuffled = lines.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut shuffled);
        for typed in [lines, shuffled] {
            prop_assert_eq!(key.mark(&dressed(&typed, style))?, key.mark(&typed.join("\n"))?);
        }
    }

    #[test]
    fn no_dress_makes_a_wrong_order_right(
        lines in prop::collection::vec("a?sync|m[ia]crotask|[AB]{1,2}|[12]|got [12]|[dD]one", 2..6),
        seed: u64,
    ) {
        let key = printing(&lines);
        let mut shuffled = lines.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut shuffled);
        // Capitals would make `done` and `Done` the same answer.
        for style in (0..11).filter(|&style| style != 4) {
            let typed = dressed(&shuffled, style);
            prop_assert_eq!(key.mark(&typed)?.verdict == Correct, shuffled == lines, "{}", typed);
        }
    }

    #[test]
    fn another_digit_is_always_wrong(lines in plain_lines(), style in 0..11usize) {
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
