//! Each belief does what its words say.

use crate::{key, named, repository};
use engine::{Host, Options, host_name};
use looplings_grader::beliefs::BELIEFS;
use looplings_grader::{Key, Verdict};
use serde::Deserialize;

/// A row gets those that it names, so that they cannot widen the beliefs that are tried.
const HELPERS: [(&str, &str); 5] = [
    ("log", "console.log"),
    ("say", "(n) => () => console.log(n)"),
    ("P", "Promise.resolve()"),
    (
        "sleep",
        "(ms) => new Promise((wake) => setTimeout(wake, ms))",
    ),
    (
        "spin",
        "(ms) => { for (const end = Date.now() + ms; Date.now() < end; ); }",
    ),
];

#[derive(Deserialize)]
struct Case {
    belief: String,
    program: String,
    truth: Option<String>,
    answer: String,
}

fn rows() -> Vec<Case> {
    engine::yaml::parse(include_str!("catalogue.yaml")).unwrap()
}

fn source(row: &Case, host: Host) -> String {
    let used = HELPERS
        .iter()
        .filter(|(name, _)| row.program.contains(name));
    let helpers: Vec<_> = used
        .map(|(name, value)| format!("const {name} = {value};"))
        .collect();
    format!(
        "/*---\nhost: {}\nnetwork: {{'http://site.test/': {{after: 50}}}}\n---*/\nconst url = 'http://site.test/';{}\n{}",
        host_name(host),
        helpers.concat(),
        row.program
    )
}

#[test]
fn each_row_is_diagnosed_as_its_belief_and_no_other_on_every_host() {
    let rows = rows();
    assert_eq!(rows.len(), BELIEFS.len());
    let mut faults = Vec::new();
    for belief in BELIEFS {
        let row = rows.iter().find(|row| row.belief == belief.id).unwrap();
        for &host in belief.hosts {
            let key = key(&source(row, host));
            assert_eq!(
                Some(key.usual().texts().join(" ")),
                row.truth,
                "{}",
                belief.id
            );
            let named = key.mark(&row.answer).unwrap().misconceptions;
            if named != [belief.id] {
                let expects = key.believer(belief).map(|believer| &believer.lines);
                faults.push(format!("{} on {host:?}: {named:?}, {expects:?}", belief.id));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_refutation_proves_a_believer_wrong_in_its_only_order() {
    for belief in BELIEFS {
        let key = Key::new(&belief.refutation.program(), &Options::default()).unwrap();
        let believer = key
            .believer(belief)
            .unwrap_or_else(|| panic!("{}", belief.id));
        let mark = key.mark(&believer.lines.join("\n")).unwrap();
        assert_eq!(mark.verdict, Verdict::Wrong, "{}", belief.id);
        assert!(mark.misconceptions.contains(&belief.id), "{}", belief.id);
        assert_eq!(belief.refutation.output(), key.usual().texts());
        assert!(key.usual().uncaught.is_empty(), "{}", belief.id);
        let orders = engine::search::all_orders(key.program(), key.options(), key.usual(), 2);
        assert_eq!(orders.runs.len(), 1, "{}", belief.id);
    }
}

#[test]
fn each_belief_points_at_a_lesson_and_fits_a_terminal() {
    for belief in BELIEFS {
        let lesson = repository()
            .join("lessons")
            .join(format!("{}.md", belief.lesson));
        assert!(lesson.exists(), "{}", belief.id);
        let mut code = belief.refutation.code.lines();
        assert!(code.all(|line| line.len() <= 72), "{}", belief.id);
    }
}

#[test]
fn nine_in_ten_answers_worked_out_from_the_words_alone_are_named() {
    let cases: Vec<Case> = engine::yaml::parse(include_str!("../believers.yaml")).unwrap();
    let is_missed =
        |case: &&Case| !named(&case.program, &case.answer).contains(&case.belief.as_str());
    let misses: Vec<_> = cases
        .iter()
        .filter(is_missed)
        .map(|case| format!("{}\n{}\n{}", case.belief, case.program, case.answer))
        .collect();
    println!(
        "{} of {} named\n{}",
        cases.len() - misses.len(),
        cases.len(),
        misses.join("\n")
    );
    assert!(cases.len() >= 40 && misses.len() * 10 <= cases.len());
}
