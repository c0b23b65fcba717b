//! Programs that lack something, never start, never end or leave their order to chance.

use engine::{Missing, Options, Program, Stop};
use looplings_grader::{KeyError, Paste, random_orders};

fn parse(source: &str) -> Program {
    Program::parse_for_prediction("pasted", source).unwrap()
}

#[track_caller]
fn is_right(program: &Program, answer: &str) -> bool {
    let program = Paste::as_meant(program.clone(), Some(answer)).unwrap();
    let paste = Paste::new(&program, &Options::default()).unwrap();
    let (key, answer) = paste.key_for(answer).unwrap();
    key.grade(answer).unwrap().mark.verdict.is_right()
}

#[track_caller]
fn check(source: &str, right: &[&str], wrong: &[&str]) {
    let program = parse(source);
    for answer in right {
        assert!(is_right(&program, answer), "{answer} was marked wrong");
    }
    for answer in wrong {
        assert!(!is_right(&program, answer), "{answer} was marked right");
    }
}

#[track_caller]
fn missing(program: &Program) -> Missing {
    match Paste::new(program, &Options::default()).err() {
        Some(KeyError::Stopped(run)) => match run.stop {
            Some(Stop::Missing(missing)) => missing,
            other => panic!("{other:?}"),
        },
        other => panic!("{other:?} for {}", program.code),
    }
}

#[test]
fn a_syntax_error_is_an_answer_where_real_runtimes_throw_it() {
    let twice = "console.log('a');\nvar seat = 1;\nlet seat = 2;";
    let v8 = "Uncaught SyntaxError: Identifier 'seat' has already been declared";
    check(
        twice,
        &["SyntaxError", "syntax error", v8],
        &["a", "a, SyntaxError", "TypeError"],
    );
    check("console.log(1 +);", &["SyntaxError"], &[]);
    assert!(Paste::as_meant(parse("console.log(1 +);"), Some("1")).is_err());
    for runs_somewhere in ["if (0) f() = 1;", "enum A {}", "f(<b>hi</b>);"] {
        assert!(Program::parse_for_prediction("pasted", runs_somewhere).is_err());
    }
}

#[test]
fn an_endless_program_is_graded_on_how_it_starts() {
    let ticks =
        "let i = 0; setInterval(() => console.log('tick', i++), 1000); console.log('start');";
    let right = [
        "start, tick 0",
        "start, tick 0, tick 1, tick 2, ...",
        "start\ntick 0\nand so on",
    ];
    check(
        ticks,
        &right,
        &["start", "tick 0, start", "start, tick 0, tick 2", "nothing"],
    );
    let silent =
        "setInterval(() => {}, 1); setTimeout(() => console.log('late'), 900); console.log('a');";
    check(silent, &["a, late"], &["late, a"]);
}

#[test]
fn an_interval_that_is_cleared_late_is_not_endless() {
    let source = "let n = 0; const id = setInterval(() => { if (++n === 500) { clearInterval(id); console.log(n); } }, 10); console.log('a');";
    check(source, &["a, 500"], &["a"]);
}

fn jobs(count: usize, line: &str) -> String {
    format!(
        "const job = (id) => new Promise((resolve) => {{ const ms = Math.floor(Math.random() * 1000);
           setTimeout(() => {{ console.log({line}); resolve(); }}, ms); }});
         Promise.all(Array.from({{ length: {count} }}, (_, i) => job(i + 1))).then(() => console.log('all'));"
    )
}

#[test]
fn every_order_of_random_delays_is_right() {
    let source = jobs(3, "'done', id");
    let right = ["done 1, done 2, done 3, all", "done 3, done 1, done 2, all"];
    check(
        &source,
        &right,
        &["all, done 1, done 2, done 3", "done 1, done 1, done 2, all"],
    );
    let (program, options) = (parse(&source), Options::default());
    let found = random_orders(&program, &options, &engine::run(&program, &options)).unwrap();
    assert_eq!((found.runs.len(), found.seem_complete), (6, true));
}

#[test]
fn one_order_among_thousands_is_found() {
    check(&jobs(7, "id"), &["4 7 1 3 6 2 5 all"], &["4 7 1 3 6 2 all"]);
}

#[test]
fn a_random_delay_that_is_printed_may_be_any() {
    let source = jobs(2, "`job ${id} took ${ms}`");
    check(
        &source,
        &["job 2 took 5\njob 1 took 700\nall"],
        &["job 2 took 5\nall\njob 1 took 700"],
    );
}

#[test]
fn what_the_output_does_not_depend_on_is_assumed() {
    let file = "require('fs').readFile('a.txt', () => console.log('read')); console.log('sync');";
    check(file, &["sync, read"], &["read, sync"]);
    let element = "const b = document.querySelector('#b'); b.onclick = () => console.log('click'); b.click();";
    check(element, &["click"], &["nothing"]);
    check(
        "db.query('a').then(() => console.log('rows')); console.log('sync');",
        &["sync, rows"],
        &[],
    );
}

#[test]
fn what_the_output_depends_on_is_never_assumed() {
    for source in [
        "console.log(require('fs').readFileSync('a.txt', 'utf8').length > 3);",
        "console.log(document.querySelector('#name').value);",
        "console.log(document.querySelector('#name').dataset.id);",
        "document.querySelectorAll('li').forEach(() => console.log('item'));",
        "const [a, b] = ['#a', '#b'].map((it) => document.querySelector(it)); a.onclick = () => console.log('a'); b.click();",
        "db.query('a').then(() => console.log('rows')); setTimeout(() => console.log('timer'), 500);",
        "db.query('a', (error, rows) => console.log(rows.length));",
        "require('./helper'); console.log('a');",
    ] {
        assert!(!missing(&parse(source)).questions().is_empty());
    }
}

#[test]
fn what_is_asked_for_can_be_given_one_thing_at_a_time() {
    let mut program = parse(
        "const user = await db.find(1); const next = await db.next(); const page = await fetch('/a');
         console.log(user.name, next, await page.text(), await (await fetch('/' + next)).text());",
    );
    for _ in 0..3 {
        let missing = missing(&program);
        let answers = match &missing {
            Missing::Function { name } if name == "db.find" => vec!["10", r#"{"name": "Ada"}"#],
            Missing::Function { .. } => vec!["5 ms", "b"],
            Missing::Responses { urls } if urls == &["/a", "/b"] => vec!["1", "x", "1", "y"],
            other => panic!("{other}"),
        };
        let answers = Vec::from_iter(answers.into_iter().map(String::from));
        program.give(&missing, &answers).unwrap();
    }
    assert!(is_right(&program, "Ada b x y"));
}

#[test]
fn a_name_that_is_meant_to_be_undefined_stays_so() {
    check("await load();", &["ReferenceError"], &[]);
    check(
        "await undefinedFunction();",
        &["ReferenceError"],
        &["nothing"],
    );
}

#[test]
fn a_misspelt_function_is_not_taken_for_an_outside_one() {
    for call in ["getUsr()", "getuser()", "getUesr()"] {
        let code = format!("async function getUser() {{}}\nawait {call}; console.log('loaded');");
        check(&code, &["ReferenceError"], &["loaded"]);
    }
    let both = "const getUser = () => getUsers().then(() => console.log('loaded')); getUser();";
    check(both, &["loaded"], &[]);
}

#[test]
fn objects_of_the_host_go_by_their_usual_names() {
    let right = [
        "sees window",
        "sees Window {...}",
        "sees the global object",
        "sees [object Window]",
    ];
    check("console.log('sees', this);", &right, &["sees undefined"]);
    let timer =
        "setImmediate(() => setTimeout(function () { console.log(this); console.log(global); }));";
    check(
        timer,
        &["Timeout, global", "Timeout object\nglobalThis"],
        &["global, Timeout"],
    );
}

#[test]
fn the_frames_of_a_stack_never_count() {
    let source = "console.log(new Error('boom').stack); console.log('b');";
    let right = [
        "Error: boom\nb",
        "Error: boom\n    at main (/app/a.js:1:13)\nb",
    ];
    check(source, &right, &["b"]);
    let counts = "if (new Error().stack.split('\\n').length > 3) console.log('deep');";
    assert!(Paste::new(&parse(counts), &Options::default()).is_err());
}
