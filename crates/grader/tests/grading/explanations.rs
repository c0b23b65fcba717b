use crate::key;
use looplings_grader::{Grade, Key};
use std::path::{Path, PathBuf};

#[track_caller]
fn check(source: &str, answer: &str, phrases: &[&str]) -> Grade {
    let grade = key(source).grade(answer).unwrap();
    for phrase in phrases {
        let text = &grade.explanation;
        assert!(text.contains(phrase), "no {phrase:?} in: {text}");
    }
    grade
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The id, lesson number and source of each exercise.
fn exercises() -> impl Iterator<Item = (String, u32, String)> {
    let files = walkdir::WalkDir::new(root().join("exercises")).into_iter();
    files.filter_map(|file| {
        let path = file.ok()?.into_path();
        let id = path.file_name()?.to_str()?.strip_suffix(".js")?.into();
        let lesson = path
            .parent()?
            .file_name()?
            .to_str()?
            .get(..2)?
            .parse()
            .ok()?;
        Some((id, lesson, std::fs::read_to_string(&path).ok()?))
    })
}

#[track_caller]
fn check_exercise(id: &str, answer: &str, phrases: &[&str]) -> Grade {
    let (.., source) = exercises().find(|exercise| exercise.0 == id).unwrap();
    check(&source, answer, phrases)
}

const CLASSIC: &str = "setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('then'));
console.log('script');";

#[test]
fn microtasks_go_before_tasks() {
    let whole = "`timer` comes later. It is printed by the `setTimeout` callback on line 1, which is waiting in the callback queue. But the microtask queue holds the `then` callback on line 2. That queue is emptied before the next task starts.";
    let grade = check(CLASSIC, "script timer then", &[whole]);
    assert_eq!(
        Vec::from_iter(grade.cited.iter().map(|line| line.number)),
        [1, 2]
    );
    let places = serde_json::json!([
        {"name": "Call stack", "cards": []},
        {"name": "Microtask queue", "cards": [{"label": "then callback, line 2", "prints": null}]},
        {"name": "Callback queue", "cards": [{"label": "setTimeout callback, line 1", "prints": "timer"}]},
    ]);
    assert_eq!(serde_json::json!(grade.picture.unwrap().places), places);
}

#[test]
fn a_long_queue_is_cut_down_to_its_front_and_the_expected_job() {
    let source = "for (let i = 0; i < 50; i++) queueMicrotask(() => console.log(i));";
    let mut answer = Vec::from_iter((0..50).map(|number| number.to_string()));
    answer.swap(0, 30);
    let picture = check(source, &answer.join("\n"), &[]).picture.unwrap();
    let cards = &picture.places[1].cards;
    assert_eq!([&cards[3].label, &cards[5].label], ["27 more", "19 more"]);
    assert_eq!(cards[4].prints.as_deref(), Some("30"));
}

#[test]
fn the_deciding_rule_is_given() {
    check(
        CLASSIC,
        "then script timer",
        &["the script is still running"],
    );
    let grade = check_exercise(
        "slow-callback",
        "flour, water, yeast, salt",
        &["runs to its end"],
    );
    assert!(!grade.explanation.contains("due"));
    check_exercise(
        "slow-callback",
        "flour, yeast, salt, water",
        &["counts from when its timer is set"],
    );
    for answer in ["hum, ring, buzz", "ring, buzz, hum", "hum, ring"] {
        check_exercise(
            "timer-with-parentheses",
            answer,
            &["The parentheses in `buzz()`"],
        );
    }
}

#[test]
fn a_job_is_named_for_its_call() {
    let answer = "Kim serves, Raj serves, Kim runs, Kim scores, Raj runs, Raj scores";
    check_exercise(
        "two-async-calls",
        answer,
        &["the rest of `play(\"Raj\")` is ahead"],
    );
}

#[test]
fn a_wrong_value_is_traced_to_its_read_and_its_write() {
    let phrases = [
        "`total` is not `17`",
        "`tip(5, 150)` read `total`",
        "`tip(2, 50)` changed it",
    ];
    let grade = check_exercise("two-tips-in-one-jar", "jar 12, jar 17", &phrases);
    assert!(!grade.explanation.contains("jar 15"));
    for (source, answer, cause) in [
        (
            "let n = 1;\nsetTimeout(() => { n = 2 });\nconsole.log(`n is ${n}`);",
            "n is 2",
            "only later, on line 2",
        ),
        (
            "for (var i = 0; i < 1; i++) setTimeout(() => console.log('i=' + i));",
            "i=0",
            "shares that one variable",
        ),
        (
            "for (let i = 0; i < 2; i++) setTimeout(() => console.log('i', i));",
            "i 2, i 2",
            "its own `i`",
        ),
        (
            "Promise.resolve(1)\n.then((n) => { n + 1 })\n.then((n) => console.log('n', n));",
            "n 2",
            "on line 2 returns, and that callback returns no value",
        ),
        (
            "async function f() { return 1 }\nconsole.log('a', typeof f());",
            "a number",
            "gives a promise",
        ),
    ] {
        check(source, answer, &[cause]);
    }
}

#[test]
fn a_line_that_never_runs_is_told_why() {
    let phrases = ["never runs", "thrown later", "the `try` block has finished"];
    check_exercise("try-around-a-timer", "pedal, patch, bell", &phrases);
    for (source, cause) in [
        ("function f() {\nX }", "never called"),
        ("function f() {\nreturn;\nX }\nf();", "returns on line 2"),
        (
            "const id = setTimeout(() => X);\nclearTimeout(id);",
            "cancelled on line 2",
        ),
        ("new Promise(() => {})\n.then(() => X);", "pending for ever"),
        (
            "Promise.reject(1)\n.then(() => X)\n.catch(() => {});",
            "skips `then` callbacks",
        ),
        ("Promise.resolve()\n.catch(() => X);", "is fulfilled"),
        (
            "try {\nthrow 1;\nX } catch {}",
            "thrown on line 2 skips the rest",
        ),
        (
            "let on = false;\nif (on) X;\nsetTimeout(() => { on = true });",
            "changes only afterwards, on line 3",
        ),
        (
            "function* g() {\nyield;\nX }\ng().next();",
            "`yield` on line 2",
        ),
    ] {
        check(&source.replace('X', "console.log('x')"), "x", &[cause]);
    }
}

#[test]
fn too_few_and_too_many_lines_are_named() {
    check(
        CLASSIC,
        "script then",
        &["more to print", "Line 1 prints next"],
    );
    check(
        CLASSIC,
        "script timer",
        &["missing before `timer`", "Line 2 prints next"],
    );
    check(
        CLASSIC,
        "script then timer then",
        &["only once", "nothing more to print"],
    );
    check(CLASSIC, "", &["empty"]);
    let source = "new Promise((resolve) => {\nresolve();\nconsole.log('a') });\nconsole.log('b');";
    check(source, "b", &["an ordinary call, not a `return`"]);
}

#[test]
fn one_job_prints_in_the_order_of_its_calls() {
    let source = "function later() { console.log('b'); }\nconsole.log('a');\nlater();";
    check(
        source,
        "b a",
        &["line 2 runs first", "called only later on line 3"],
    );
    for (call, cause) in [
        ("[1].forEach(F)", "`forEach` on line 1"),
        ("new Promise(F)", "executor"),
        ("(async F)()", "async"),
    ] {
        let source = call.replace('F', "() => console.log('a')") + ";\nconsole.log('b');";
        check(&source, "b a", &[cause]);
    }
}

#[test]
fn a_pending_promise_is_traced_to_what_settles_it() {
    let source = "async function main() {
        await new Promise((wake) => setTimeout(wake, 200));
        console.log('slept');
    }
    main();
    setTimeout(() => console.log('bell'), 100);";
    check(
        source,
        "slept bell",
        &[
            "the rest of `main`",
            "callback on line 2, which is not due until 200 ms",
        ],
    );
}

#[test]
fn hidden_microtasks_are_pointed_out() {
    let source = "Promise.resolve().then(() => Promise.resolve()).then(() => console.log('a'));
    Promise.resolve().then(() => {}).then(() => console.log('b'));";
    check(source, "a b", &["two extra microtasks"]);
}

#[test]
fn node_has_ticks_and_phases() {
    let ticks = "Promise.resolve().then(() => console.log('a'));\nprocess.nextTick(() => console.log('b'));";
    check(ticks, "a b", &["tick queue holds"]);
    check(&format!("{ticks} export {{}};"), "b a", &["ES module"]);
    let phases = "setTimeout(() => {
        setTimeout(() => console.log('a'));
        setImmediate(() => console.log('b'));
    }, 50);";
    check(
        phases,
        "a b",
        &["check phase, which runs the `setImmediate` callback on line 3"],
    );
}

#[test]
fn each_hosts_own_rules_for_timers_are_named() {
    let helpers = "const at = (ms, word) => setTimeout(() => console.log(word), ms);
    const block = (ms) => { const end = Date.now() + ms; while (Date.now() < end) {} };";
    let lists = format!(
        "/*---\nhost: node\n---*/\n{helpers} at(20, 'a'); at(50, 'b'); block(60); at(20, 'c'); block(60);"
    );
    check(&lists, "a b c", &["one list of timers for each delay"]);
    let beats = "const id = setInterval(() => console.log('beat'), 100);
    setTimeout(() => { console.log('stop'); clearInterval(id) }, 200);";
    check(
        beats,
        "beat, stop",
        &["Firefox sets an interval's next beat after the callback"],
    );
}

#[test]
fn a_real_click_lets_microtasks_in_between_listeners() {
    let source = "/*---\npage: <button id=go></button>\nuser: [{at: 5, click: '#go'}]\n---*/
    const go = document.querySelector('#go');
    go.addEventListener('click', () => queueMicrotask(() => console.log('micro')));
    go.addEventListener('click', () => console.log('second'));";
    check(
        source,
        "second micro",
        &["call stack is empty between the callbacks"],
    );
}

#[test]
fn a_possible_order_names_what_raced() {
    let source = "setTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));";
    check(
        source,
        "b a",
        &[
            "on line 2 races with the `setTimeout` callback on line 1",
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
            &["nothing handles that, so the host reports it"],
        );
        check(&source, "Error: x\nb", &["rejection"]);
    }
    check(rejects, "Error: x\nb", &["a task of its own"]);
    let throws = "console.log('b'); null.x";
    check(throws, "b", &["Nothing catches the error"]);
    check(throws, "TypeError\nb", &["reported only when it is thrown"]);
}

#[test]
fn the_nearest_line_is_named_only_if_it_gives_no_value_away() {
    for (printed, answer, is_named) in [
        ("'timer'", "thetimers", true),
        ("['1', '2']", "[1,2]", true),
        ("'sum 12'", "foo", false),
        ("'n', 6 * 7", "n 41", false),
    ] {
        let opening = format!("never prints `{answer}`");
        let text = check(&format!("console.log({printed})"), answer, &[&opening]).explanation;
        assert_eq!(text.contains("nearest"), is_named, "{text}");
    }
}

/// Checks rows of an exercise, an answer with `|` between its lines, and a phrase.
#[track_caller]
fn check_rows(rows: &[(&str, &str, &str)]) {
    let sources = Vec::from_iter(exercises());
    let faults = Vec::from_iter(rows.iter().filter_map(|(id, answer, phrase)| {
        let (.., source) = sources.iter().find(|it| it.0 == *id).unwrap();
        let grade = key(source).grade(&answer.replace('|', "\n")).unwrap();
        let text = grade.explanation;
        (!text.contains(phrase)).then(|| format!("{id}: no {phrase:?} in: {text}"))
    }));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[rustfmt::skip]
fn a_rule_is_worded_so_that_the_program_does_not_contradict_it() {
    check_rows(&[
        ("two-kinds-of-callback", "heron|newt|badger|otter|vole", "No queued callback"),
        ("four-callbacks", "gold|zinc|iron|lead|tin", "in a call from line 6"),
        ("two-pending-promises", "cake|tea|jam|milk", "when line 11 gave its promise a result"),
        ("delays-from-a-settings-file", "tea|toast|jam|eggs", "cannot be read as a number"),
        ("fade-slide-and-spin", "fade|measure|slide|spin", "during a frame waits for the next"),
        ("import-halfway-down", "header|theme|footer|fonts", "An imported file runs before"),
        ("hare-and-tortoise", "tortoise walks|hare runs|hare naps|winner tortoise", "earlier, at the `await` on line 2"),
        ("autosave-on-an-interval", "saving 1|saving 2|saved 2|saved 0", "In Chromium, the program never"),
    ]);
}

#[test]
fn a_paused_function_is_pictured_as_waiting_for_its_promise() {
    let answer = "start, timer, script, immediate";
    let grade = check_exercise("timer-and-immediate-awaited", answer, &[]);
    let places = grade.picture.unwrap().places;
    assert_eq!(places.last().unwrap().name, "Waiting for a promise");
}

#[test]
#[rustfmt::skip]
fn a_line_that_is_left_out_is_given_a_cause() {
    check_rows(&[
        ("checking-a-flag", "watching|flag set", "new arrivals included"),
        ("timer-opens-a-gate", "hen|goat|pig", "before the next task"),
        ("sleep-inside-a-link", "song|logout", "whether or not anything waits"),
        ("finally-in-a-chain", "tap|mop", "a `finally` does not stop it"),
        ("throw-in-an-executor", "match|stars|torch", "only rejects its promise"),
        ("empty-lists", "script|timer", "empty list is fulfilled at once"),
        ("all-against-the-clock", "canoe|raft", "not due until 400 ms"),
        ("switching-tabs-quickly", "show inbox|screen inbox", "does not arrive until 400 ms"),
        ("tabs-with-abort", "load inbox|AbortError inbox|show sent", "until the running code has finished"),
        ("puzzle-late-resolution", "ram|await key|then key|bell|echo", "due at 120 ms"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_a_line_waits_for_is_named_as_the_source_shows_it() {
    check_rows(&[
        ("inside-new-promise", "plum|peach|cherry|grape|melon", "Line 4 prints first. `new Promise` calls"),
        ("resolved-twice", "Ann sees heads|Bo sees heads|spin", "on line 11 has to run first"),
        ("call-after-await", "pot|leaves|water|tray", "first calls `fill()`"),
        ("catch-on-a-branch", "gate|Uncaught (in promise) Error: expired|rebook", "line 4 prints before"),
        ("then-with-two-callbacks", "net|climb", "printed by line 11"),
        ("link-after-finally", "rinse|tick 1|tick 3|tick 2|dry|tick 4", "on line 7, which prints first."),
        ("object-with-then", "knock|hall|tick 1|guest|tick 2", "line 3, in an object's own `then`"),
        ("three-things-to-await", "date|kiwi|lime|tick 1|tick 2", "`wait(…)` on line 8"),
        ("missing-page-and-dead-server", "/down TypeError|/old ok false", "called only later on line 10"),
        ("three-beeps-and-a-doorbell", "armed|beep 3|doorbell|beep 1|beep 2", "a later beat"),
        ("tidying-up-when-idle", "header|promise|tidy|footer", "on line 2, which waits until the browser"),
        ("requiring-a-file-twice", "app|db|routes|connected|listen", "the file that line 2 loads"),
        ("two-reads-gathered", "asked|snow|sand", "a later pass of the loop"),
        ("equal-delays", "sofa|tea|laundry|dishes|bins", "set first runs first"),
    ]);
}

#[test]
fn chromium_lets_a_task_in_after_three_timers() {
    let source = "setTimeout(() => setTimeout(() => console.log('z')), 10);
    for (const word of 'abcdef') setTimeout(() => console.log(word), 10);
    const end = Date.now() + 60;
    while (Date.now() < end) {}";
    let rule =
        "After three delayed timers in a row, Chromium lets a task that needed no wait go next.";
    check(source, "a b c e z d f", &[rule]);
}

#[test]
fn chromium_gives_a_tie_with_an_interval_to_the_timer_that_was_set_first() {
    let source = "setTimeout(() => console.log('bell'), 200);
    let beats = 0;
    const id = setInterval(() => { console.log('beat', ++beats); if (beats === 2) clearInterval(id) }, 100);";
    let rule = "Chromium counts every beat of an interval from the call of `setInterval`. So the timer that was set first wins.";
    check(source, "beat 1, beat 2, bell", &[rule]);
}

/// Each term of the glossary, with the number of the first lesson that teaches it.
fn glossary() -> Vec<(String, u32)> {
    let text = std::fs::read_to_string(root().join("lessons/glossary.md")).unwrap();
    let entry = |entry: &str| {
        let term = entry
            .strip_prefix("**")?
            .split_once(".**")?
            .0
            .to_lowercase();
        Some((
            term,
            entry
                .split_once("[lesson ")?
                .1
                .split_once(']')?
                .0
                .parse()
                .ok()?,
        ))
    };
    text.split("\n\n").filter_map(entry).collect()
}

/// The usual order with two neighbours swapped, and with a line left out.
fn near_misses(key: &Key) -> Vec<String> {
    let lines = key.usual().texts();
    let misses = (1..lines.len().min(7)).flat_map(|index| {
        let (mut swapped, mut short) = (lines.clone(), lines.clone());
        swapped.swap(index - 1, index);
        short.remove(index);
        [swapped.join("\n"), short.join("\n")]
    });
    misses.collect()
}

#[test]
fn explanations_are_short_and_use_no_term_before_its_lesson() {
    let glossary = glossary();
    assert!(glossary.len() > 50);
    let mut faults = Vec::new();
    for (id, lesson, source) in exercises() {
        let key = key(&source);
        for answer in near_misses(&key) {
            let grade = key.grade(&answer).unwrap();
            let places = grade.picture.iter().flat_map(|picture| &picture.places);
            let prose = grade
                .explanation
                .split('`')
                .step_by(2)
                .chain(places.map(|place| &*place.name));
            let prose = String::from_iter(prose)
                .to_lowercase()
                .replace(['.', ',', ':'], " ")
                + " ";
            let is_early = |(term, taught): &&(String, u32)| {
                *taught > lesson
                    && [" ", "s "]
                        .iter()
                        .any(|end| prose.contains(&format!(" {term}{end}")))
            };
            let fault = glossary
                .iter()
                .find(is_early)
                .map(|(term, _)| term.as_str());
            let fault = fault.or((grade.explanation.len() > 6 * 76).then_some("too long"));
            let fault = fault.filter(|_| !grade.mark.verdict.is_right());
            faults.extend(fault.map(|fault| format!("{id}, {fault}: {}", grade.explanation)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn node_takes_a_delay_of_zero_for_one() {
    let phrase = "Node turns a delay of 0 into 1 ms";
    check_exercise("tiny-delays-in-node", "plum, lime, pear, kiwi", &[phrase]);
}

#[test]
fn a_line_that_runs_is_not_said_never_to_run() {
    let source = "let paid = false;\nif (paid) console.log('thanks');\nconsole.log('bye');";
    let grade = check(source, "thanks, bye", &["on line 2, is never made"]);
    assert!(!grade.explanation.contains("Line 2 never runs"));
}

#[test]
#[rustfmt::skip]
fn the_part_of_the_program_that_was_misread_is_named() {
    check_rows(&[
        ("four-callbacks", "gold|iron|lead|tin|zinc", "`forEach` on line 6 calls its callback on the spot"),
        ("checking-a-flag", "watching|flag set|saw it", "line 11 keeps refilling the microtask queue, 1000 times"),
        ("sleep-inside-a-link", "photo|song|logout", "on line 9 returns no promise"),
        ("then-inside-then", "basil|mint|sage|thyme|dill", "on line 2 returns no promise"),
        ("two-ways-to-cook", "guests|rice|beans", "`boil` began on line 11"),
        ("catch-on-a-branch", "gate|rebook", "The `then` on line 3 makes a new promise"),
        ("finally-in-a-chain", "tap|mop|dry", "ignores what its callback returns"),
        ("returning-from-a-try", "tidy|spinner|cached", "written on line 9, in code that never runs"),
        ("then-with-two-callbacks", "climb|rope|summit", "the callback beside it"),
        ("throw-in-an-executor", "match|candle|stars", "`new Promise` takes it"),
        ("all-against-the-clock", "canoe|raft|ferry", "set only at 200 ms"),
        ("array-of-functions", "steam|soap|hanger|string string", "lists `wash` without calling it"),
        ("empty-lists", "script|race error|all value|timer", "an empty list"),
        ("no-mirror-works", "waiting|west east", "lists the errors in the order of the array"),
        ("race-and-any", "any value tortoise|race value tortoise", "even if it is a rejection"),
        ("three-things-to-await", "lime|tick 1|tick 2|kiwi|date", "as one of a plain value does"),
        ("await-in-for-each", "postcard|parcel 300|parcel 100|van empty", "`forEach` does not wait"),
        ("for-await-over-promises", "baked bun|served bun|baked pie|served pie", "even if a later one is ready"),
        ("leaving-a-loop-early", "oats|report|bell", "runs the generator's `finally`"),
        ("pages-on-demand", "lamp|load 1|read 1|load 2|read 2", "runs the generator on the spot"),
        ("reminder-for-next-month", "saved|blink|renew", "more than a timer can hold"),
        ("missing-page-and-dead-server", "/old TypeError|/down TypeError", "fulfilled by any response"),
        ("parcel-and-a-busy-thread", "packed|lunch|parcel", "while code is busy"),
        ("slices-with-sleep", "slice 1|started|timer|slice 2|slice 3", "cannot interrupt running code"),
        ("delete-button-in-a-row", "confirm|deleted", "on line 11 comes too late"),
        ("form-sent-by-a-test", "checking|checked|valid true|test over", "`send.click` on line 12"),
        ("progress-in-a-loop", "wrote 30|frame 30|wrote 60|wrote 90", "the microtask queue holds the rest of `work`"),
        ("hanging-up", "goodbye|closed|timer|immediate", "waiting for the close phase"),
        ("heartbeat-and-a-short-job", "job done|exit", "`unref` does not cancel"),
        ("emitting-from-a-factory", "listening|promise|open|data", "`job.emit` on line 6"),
        ("scrolling-with-a-throttle", "draw top|draw reviews|draw bottom", "last set on line 5, in `onScroll(\"reviews\")`"),
        ("spinner-and-a-cache", "show home|hide home|show about|hide about", "on the spot here, on line 4"),
        ("typing-with-a-pause", "find te|find tea|blink|find team", "`type(\"tea\")` cancels that"),
        ("two-reads-gathered", "asked|snow|sand", "the order of the array"),
        ("puzzle-late-resolution", "ram|then key|await key|card|bell|echo", "Both wait for the same promise"),
        ("puzzle-odd-arguments", "owl|bee|cow|elk|fox", "given a value and not a function"),
    ]);
}

#[test]
fn a_task_whose_priority_has_changed_is_pictured_once() {
    let grade = check_exercise("a-change-of-plan", "scrolled, photo, text, dropped", &[]);
    let places = grade.picture.unwrap().places;
    let cards = places.iter().flat_map(|place| &place.cards);
    assert_eq!(cards.filter(|card| card.prints.is_some()).count(), 1);
}

#[test]
#[rustfmt::skip]
fn a_less_usual_mistake_gets_its_own_cause() {
    check_rows(&[
        ("sleep-inside-a-link", "logout|song|photo", "on line 12 returns a promise"),
        ("missing-page-and-dead-server", "/old ok false|/down ok false", "no response at all"),
        ("hare-and-tortoise", "hare runs|tortoise walks|winner tortoise", "cancels nothing"),
        ("two-kinds-of-callback", "heron|newt|vole|otter|badger", "`withWord` calls its callback"),
        ("then-with-two-callbacks", "climb|medic", "has handled the error"),
        ("await-in-for-each", "van empty|postcard|parcel 300|parcel 100", "for every item at once"),
        ("three-errands", "note|fire|sweep|shop", "(user-visible) from line 4"),
        ("requiring-a-file-twice", "app|db|routes|db|listen|connected", "only the first time"),
        ("timer-and-immediate-after-start-up", "booted|flush|poll|retry", "already due"),
    ]);
    let wait = "const wait = (ms) => new Promise((go) => setTimeout(() => go(console.log(ms) ?? ms), ms));";
    for (source, answer, phrase) in [
        ("const all = [];\nfor (var i = 0; i < 2; i++) all.push(() => console.log('at', i));\nall[0]();", "at 0", "shares that one variable"),
        ("function* ask() {\nconst got = yield;\nconsole.log('got', got);\n}\nconst it = ask(); it.next('a'); it.next('b');", "got a", "The first `next` only starts"),
        ("function* rows() {\ntry { yield 1; yield 2 }\nfinally { console.log('shut') }\n}\nfor (const row of rows()) break;\nconsole.log('end');", "end", "however it ends"),
        ("const one = Promise.resolve(1);\none.then((n) => n + 1);\none.then((n) => console.log('has', n));", "has 2", "makes a new promise"),
        ("Promise.resolve()\n.then(() => new Error('no'))\n.then(() => console.log('on'))\n.catch(() => console.log('caught'));", "caught", "does not throw it"),
        ("new Promise((resolve) => {\nresolve(1);\nresolve(2);\n}).then((n) => console.log(n));", "1|2", "`resolve(2)` on line 3 comes too late"),
        ("async function go() {\nawait console.log('in');\n}\ngo();\nconsole.log('out');", "out|in", "is made first"),
        ("const jobs = [1].map((n) => () => {\nconsole.log('job', n);\n});\nPromise.all(jobs);\nconsole.log('end');", "job 1|end", "calls nothing in its list"),
        (&format!("{wait}\nasync function go() {{\nconst a = wait(20);\nconst b = wait(10);\nawait a;\nawait b;\n}}\ngo();"), "20|10", "`b` began on line 4"),
        ("const bus = new (require('events'))();\nconst b = () => console.log('b');\nbus.on('x', () => {\nbus.off('x', b);\n}).on('x', b);\nbus.emit('x');\nconsole.log('end');", "end", "a copy of its listeners"),
    ] {
        check(source, &answer.replace('|', "\n"), &[phrase]);
    }
}

#[test]
#[rustfmt::skip]
fn what_seems_to_stop_or_hold_up_a_line_is_answered() {
    check_rows(&[
        ("race-and-any", "race value tortoise|any value tortoise", "even if it is a rejection"),
        ("typing-with-a-pause", "blink|find team", "the next `clearTimeout` comes only at 550 ms"),
    ]);
    for (source, answer, phrase) in [
        ("const bus = new (require('events'))();\nbus.on('x', () => { throw 1 });\nbus.on('x', () => console.log('two'));\ntry { bus.emit('x') } catch { console.log('caught') }", "two|caught", "an earlier one throws"),
        ("function go(n) {\nif (n === 2) throw 1;\nconsole.log('did', n);\n}\ntry {\nfor (const n of [1, 2, 3]) go(n);\n} catch {}", "did 1|did 3", "and then the whole loop"),
        ("try {\nthrow 1;\n} catch {\nconsole.log('caught');\n}\nconsole.log('end');", "caught", "has dealt with the error"),
        ("function go(n) {\nlet id;\nclearTimeout(id);\nid = setTimeout(() => console.log('at', n), 9);\n}\ngo(1);\ngo(2);", "at 2", "not given the id of this timer"),
        ("const job = () => new Promise((go) => setTimeout(() => go(console.log('job')), 9));\nasync function use() {\ntry {\nreturn job();\n} finally {\nconsole.log('shut');\n}\n}\nuse();", "job|shut", "without `await`"),
        ("Promise.resolve(1).finally((n) => console.log('got', n));", "got 1", "given no argument"),
        ("let n = 0;\nconst text = `at ${n}`;\nn++;\nconsole.log('it is', text);", "it is at 1", "does not follow later changes to `n`"),
        ("const slow = new Promise((go) => setTimeout(() => go(console.log('slow')), 9));\nPromise.allSettled([slow, Promise.reject()]).then(() => console.log('all'));", "all|slow", "waits for every promise"),
        ("require('fs').readFile(__filename, () => {\nsetTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('check'));\n});", "timer|check", "set in the poll phase"),
    ] {
        check(source, &answer.replace('|', "\n"), &[phrase]);
    }
}

#[test]
fn a_line_with_the_wrong_label_is_read_as_one_line() {
    let source = "Promise.resolve()
      .then(() => new Error('no'))
      .then((it) => console.log('on: ' + it))
      .catch((it) => console.log('caught: ' + it));";
    check(
        source,
        "caught: Error: no",
        &["never prints `caught: Error: no`", "does not throw it"],
    );
}

#[test]
fn callbacks_that_share_a_line_are_counted() {
    let source = "const say = (text) => () => console.log(text);
      Promise.resolve().then(say('a1')).then(say('a2'));
      Promise.resolve().then(say('b1'));";
    let phrases = [
        "by the second `then` callback on line 2",
        "the first `then` callback on line 2 ended",
    ];
    check(source, "a1 a2 b1", &phrases);
}

#[test]
#[rustfmt::skip]
fn passes_of_a_loop_and_early_events_are_told_apart() {
    check_rows(&[("emitting-from-a-factory", "listening|open|data|promise", "`job.emit` on line 5 calls the listeners that there are")]);
    let own = "for (var i = 0; i < 2; i++) {\nconst n = i * 2;\nsetTimeout(() => console.log('n', n));\n}";
    check(own, "n 2\nn 2", &["each pass of the loop has its own `n`"]);
    let paused = "async function go() {\nfor (const ms of [30, 10]) {\nawait new Promise((on) => setTimeout(on, ms));\nconsole.log(ms);\n}\n}\ngo();\nsetTimeout(() => console.log('bell'), 20);";
    check(paused, "10\nbell\n30", &["pauses its whole loop"]);
}

#[test]
#[rustfmt::skip]
fn the_part_that_was_misread_is_named() {
    check_rows(&[
        ("catch-on-a-branch", "gate|rebook", "The `catch` on line 4 is attached to the promise before it"),
        ("for-await-over-promises", "baked pie|served pie|baked bun|served bun", "Line 11 makes both calls without waiting"),
        ("pulse-behind-slow-work", "free|pulse 1|pulse 2|knock", "are not made up afterwards"),
        ("delays-from-a-settings-file", "jam|eggs|tea|toast", "`delays.jam` on line 6, which is negative"),
        ("awaiting-set-timeout", "egg|toast|plate|juice", "`setTimeout` returns an id"),
        ("helper-that-awaits", "notes|lights|photos|door", "line 10 does not await the call"),
        ("three-dishes", "soup|fish|soup fish pie|pie", "When line 11 prints"),
        ("sum-of-squares", "square 4|square 3|sum 14|result 15", "In `square(3)`, `n` is `3`"),
        ("function-as-argument", "stretch|left|hop|right|left|hop|right|rest", "is called just once, on line 12"),
        ("promise-with-a-value", "menu|napkin|dish", "`dish` has no quotes around it"),
        ("awaiting-a-failure", "dial|doodle|Error: busy", "does not include its name"),
        ("map-and-all", "count 2|weighed 100|weighed 200|prices 200 100", "what an async function returns"),
        ("map-and-all", "count 2|weighed 100|weighed 200|prices 1 2", "in the order of the array"),
    ]);
    let beats = "let n = 0;\nconst id = setInterval(() => {\nconsole.log('beat', ++n);\nif (n > 1) clearInterval(id);\n}, 50);";
    check(beats, "beat 1", &["`clearInterval` on line 4 depends on `n > 1`"]);
    let skipped = "Promise.reject(1).then(() => {}).then(() => {})\n.catch(() => console.log('caught'));\nPromise.resolve().then(() => console.log('other'));";
    check(skipped, "caught\nother", &["A rejection skips each `then`"]);
    let frame = "requestAnimationFrame(() => console.log('frame'));\nqueueMicrotask(() => console.log('microtask'));";
    check(frame, "frame\nmicrotask", &["waits until the browser is ready to draw"]);
}

#[test]
#[rustfmt::skip]
fn what_sets_a_line_off_or_keeps_it_back_is_named() {
    check_rows(&[
        ("return-in-a-helper", "too young|stamp|welcome 12|stamp|welcome 30", "`check(12)` returns on line 4"),
        ("resolved-twice", "spin|Ann sees tails|Bo sees tails", "got its result on line 6"),
        ("timer-opens-a-gate", "hen|pig", "from the timer on line 7"),
        ("slices-with-await", "slice 1|slice 2|timer|slice 3", "pauses at the `await` on line 10"),
        ("all-against-the-clock", "ferry|raft|canoe", "as long as its slowest promise"),
        ("every-outcome", "rejected boot|fulfilled cod", "`Promise.allSettled` waits for every promise"),
        ("two-kinds-of-xhr", "promise|timer|rain|headlines", "The `false` on line 10"),
        ("heartbeat-and-a-short-job", "beat 0|beat 1|job done|exit", "gives its new value"),
        ("puzzle-one-loop-three-queues", "loop 0|loop 1|timer 0 0|then 0 0|timer 1 1|then 1 1", "other code is printed first"),
    ]);
    let tested = "async function isIn() { return false; }\nif (isIn()) console.log('in');\nelse console.log('out');";
    check(tested, "out", &["any promise counts as true"]);
    check("console.log(1 ? 'welcome' : 'access denied');", "access denied", &["never prints `access denied`"]);
    check("console.log('access', 1 ? 'granted' : 'denied');", "access denied", &["never prints `access denied`"]);
    let unbound = "const cat = { nick: 'Mo', hi() { console.log('I am', this.nick); } };\nsetTimeout(cat.hi);";
    check(unbound, "I am Mo", &["called without its object"]);
    check("console.log(['a', 'b', 'c'].join(', '));", "c, b, a", &["never prints `c, b, a`"]);
}
