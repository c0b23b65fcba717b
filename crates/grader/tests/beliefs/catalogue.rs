//! Each belief does what its words say.

use crate::{key, named, repository};
use engine::{Host, Options, host_name};
use looplings_grader::beliefs::{BELIEFS, Belief, replay, touched_beliefs};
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
        "/*---\nhost: {}\nnetwork: {{'http://site.test/': {{after: 50}}}}\nfiles: {{two.mjs: 'console.log(2); export default 3'}}\n---*/\nconst url = 'http://site.test/';{}\n{}",
        host_name(host),
        helpers.concat(),
        row.program
    )
}

/// What somebody who holds `belief` expects, if that is wrong.
fn expected(key: &Key, belief: &Belief) -> Option<String> {
    Some(key.believer(belief)?.lines.join(" "))
}

#[test]
fn each_belief_gives_the_answer_of_its_row_on_every_host() {
    let rows = rows();
    assert_eq!(rows.len(), BELIEFS.len());
    let mut faults = Vec::new();
    for belief in BELIEFS {
        let row = rows.iter().find(|row| row.belief == belief.id).unwrap();
        for &host in belief.hosts {
            let key = key(&source(row, host));
            let truth = Some(key.usual().texts().join(" "));
            let answer = expected(&key, belief).filter(|_| touched_beliefs(&key).contains(&belief));
            if truth != row.truth || answer.as_ref() != Some(&row.answer) {
                faults.push(format!("{} on {host:?}: {truth:?}, {answer:?}", belief.id));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_two_beliefs_are_the_same_rule() {
    let rows = rows();
    let own_keys = |belief: &Belief| {
        let row = rows.iter().find(|row| row.belief == belief.id).unwrap();
        let refutation = Key::new(&belief.refutation.program(), &Options::default());
        [
            key(&source(row, belief.refutation.host)),
            refutation.unwrap(),
        ]
    };
    let keys: Vec<_> = BELIEFS.iter().map(own_keys).collect();
    let mimics = |rival: &Belief, index: usize| {
        let agrees = |key: &Key| expected(key, rival) == expected(key, &BELIEFS[index]);
        keys[index].iter().all(agrees)
    };
    for (index, belief) in BELIEFS.iter().enumerate() {
        for (other, rival) in BELIEFS.iter().enumerate().skip(index + 1) {
            let are_same = mimics(rival, index) && mimics(belief, other);
            assert!(!are_same, "{} and {}", belief.id, rival.id);
        }
    }
}

#[test]
fn two_beliefs_apply_in_one_run() {
    let key = key(
        "new Promise((resolve) => { console.log(1); resolve(); console.log(2) }); console.log(3)",
    );
    let pair = ["executor-is-async", "resolve-is-a-return"].map(|id| Belief::find(id).unwrap());
    assert_eq!(replay(&key, &pair).unwrap(), ["3", "1"]);
}

#[test]
fn the_commonest_beliefs_come_first() {
    assert!(BELIEFS.is_sorted_by(|one, next| one.commonness >= next.commonness));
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
        assert!(key.believers().contains(&believer), "{}", belief.id);
        assert_eq!(belief.refutation.output(), key.usual().texts());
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
