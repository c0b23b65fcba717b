//! What must hold over the exercises and the recorded programs about ordering.

use crate::repository;
use engine::pool::share_out;
use engine::recording::Recording;
use engine::rules::Rules;
use engine::{Options, Program, Run, on_engine_thread};
use looplings_grader::Key;
use looplings_grader::beliefs::{BELIEFS, Belief, replay, touched_beliefs};
use std::fs;
use std::sync::{LazyLock, Mutex};
use walkdir::WalkDir;

/// Heavier programs are left out, to keep the tests quick.
const MAX_STEPS: u64 = 200_000;

const SHUFFLES: usize = 12;

/// Each program with its true run.
static RUNS: LazyLock<Vec<(Program, Run)>> = LazyLock::new(|| {
    let mut sources = exercises();
    for name in ["browser", "language", "node", "reported", "whiteboard"] {
        let path = repository().join(format!("crates/engine/tests/corpus/{name}.txt"));
        let recordings = Recording::parse_all(&fs::read_to_string(path).unwrap()).unwrap();
        sources.extend(recordings.into_iter().map(|one| (one.name, one.source)));
    }
    let with_run = |(name, source): &(String, String)| {
        let program = Program::parse(name, source).unwrap();
        let run = run_under(None, &program);
        run.stop.is_none().then_some((program, run))
    };
    let runs: Vec<_> = on_engine_thread(|| sources.iter().filter_map(with_run).collect());
    assert!(runs.len() > 400, "{}", runs.len());
    runs
});

/// The keys of the programs that print six lines or more.
static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let long = RUNS.iter().filter(|(_, run)| run.lines.len() >= 6);
    long.filter_map(|(program, _)| Key::new(program, &Options::default()).ok())
        .collect()
});

/// The file name and text of each exercise.
fn exercises() -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for file in WalkDir::new(repository().join("exercises")).sort_by_file_name() {
        let path = file.unwrap().into_path();
        if path.extension().is_some_and(|end| end == "js") {
            let name = path.file_name().unwrap().display().to_string();
            sources.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    sources
}

fn run_under(rules: Option<Rules>, program: &Program) -> Run {
    let options = Options {
        rules: rules.into_iter().collect(),
        max_steps: MAX_STEPS,
        ..Options::default()
    };
    engine::run(program, &options)
}

#[test]
fn fewer_than_one_shuffle_in_fifty_gets_a_diagnosis() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut diagnosed = 0;
    for key in KEYS.iter() {
        let mut lines = key.usual().texts();
        // Marking a shuffle of a program with races takes a search.
        let believers = key.believers();
        for _ in 0..SHUFFLES {
            random.shuffle(&mut lines);
            diagnosed += usize::from(if key.usual().choices.is_empty() {
                !key.mark(&lines.join("\n"))
                    .unwrap()
                    .misconceptions
                    .is_empty()
            } else {
                believers.iter().any(|believer| believer.lines == lines)
            });
        }
    }
    let shuffles = KEYS.len() * SHUFFLES;
    println!("{diagnosed} of {shuffles} shuffles got a diagnosis");
    assert!(shuffles > 1000 && diagnosed * 50 < shuffles);
}

#[test]
fn every_believer_fits_their_own_answer_and_is_told_of_a_belief() {
    for key in KEYS.iter() {
        for believer in key.believers() {
            let mark = key.mark(&believer.lines.join("\n")).unwrap();
            assert!(
                mark.evidence.exact_fits().any(|it| it == believer.belief)
                    && !mark.misconceptions.is_empty(),
                "{}: {}",
                key.program().name,
                believer.belief.id
            );
        }
    }
}

#[test]
fn rules_that_change_nothing_print_the_true_output() {
    on_engine_thread(|| {
        for (program, run) in RUNS.iter() {
            let lines = run_under(Some(Rules::TRUE), program).lines;
            assert_eq!(lines, run.lines, "{}", program.name);
        }
    });
}

/// The beliefs that are skipped for `program`, and yet would print something else.
fn wrongly_skipped(program: &Program) -> Vec<String> {
    let Ok(key) = Key::new(program, &Options::default()) else {
        return Vec::new();
    };
    let touched = touched_beliefs(&key);
    let possible = BELIEFS.iter().filter(|it| it.hosts.contains(&program.host));
    let skipped = possible.filter(|belief| !touched.contains(belief));
    let matters = |belief: &&Belief| {
        let run = run_under(Some(belief.rules), program);
        run.stop.is_none() && run.texts() != key.usual().texts()
    };
    let name = |belief: &Belief| format!("{}: {}", program.name, belief.id);
    skipped.filter(matters).map(name).collect()
}

#[test]
fn a_belief_that_is_skipped_would_have_changed_no_exercise() {
    let programs: Vec<_> = exercises()
        .iter()
        .map(|(name, source)| Program::parse(name, source).unwrap())
        .collect();
    let faults = Mutex::new(Vec::new());
    share_out(&programs, |program| {
        let found = wrongly_skipped(program);
        faults.lock().unwrap().extend(found);
    });
    assert_eq!(faults.into_inner().unwrap(), [""; 0]);
}

/// Each belief's output, from the replays of a diagnosis and from runs that share nothing.
fn shared_and_alone(program: &Program) -> Option<[Vec<Option<Vec<String>>>; 2]> {
    let key = || Key::new(program, &Options::default()).ok();
    let (shared, alone) = (key()?, key()?);
    // This starts the series that later replays of the key belong to.
    shared.believers();
    let beliefs = touched_beliefs(&shared);
    Some([shared, alone].map(|key| beliefs.iter().map(|it| replay(&key, &[it])).collect()))
}

#[test]
fn replays_that_share_their_built_ins_print_what_they_would_alone() {
    let scripts_that_could_tell = [
        "Array.prototype.seen = (Array.prototype.seen ?? 0) + 1; log([].seen)",
        "Math.max = () => (Math.max = () => 2, 1); log(Math.max())",
        "[].__proto__.seen = ([].seen ?? 0) + 1; log([].seen)",
        "delete JSON.parse; log(typeof JSON.parse)",
        "log(typeof later); later = 1",
        "var name; log(`<${name}>`); name = 'Ada'",
        "var kept = 1; log(delete kept)",
        "'use strict'; var own = 1; log(globalThis.own)",
        "let own = 1; log(new Function('return typeof own')())",
        "setTimeout(() => log(typeof own)); let own = 1",
        "Object.freeze(console); log(Object.isFrozen(Promise)); Object.freeze(Promise)",
        "log(typeof sum); setTimeout('var sum = 1')",
        "console.count(); log(Math.random() < 2, document.body.id); document.body.id = 'a'",
    ];
    let odd = scripts_that_could_tell.map(|code| {
        let rest = "setTimeout(() => log('timer')); Promise.resolve().then(() => log('then'))";
        Program::parse(
            code,
            &format!("{code};\n{rest}").replace("log(", "console.log("),
        )
        .unwrap()
    });
    let mut programs = Vec::from_iter(RUNS.iter().map(|(program, _)| program));
    programs.extend(&odd);
    let outputs = share_out(&programs, |program| shared_and_alone(program));
    assert!(outputs.iter().rev().take(odd.len()).all(Option::is_some));
    for (program, outputs) in programs.iter().zip(outputs) {
        if let Some([shared, alone]) = outputs {
            assert_eq!(shared, alone, "{}", program.name);
        }
    }
}
