//! What must hold over every exercise and every recorded program about ordering.

use crate::repository;
use engine::recording::Recording;
use engine::rules::Rules;
use engine::{Options, Program, Run};
use looplings_grader::Key;
use looplings_grader::beliefs::BELIEFS;
use rayon::prelude::*;
use std::fs;
use std::sync::LazyLock;
use walkdir::WalkDir;

/// Heavier programs are left out, to keep the tests quick.
const MAX_STEPS: u64 = 1_000_000;

const SHUFFLES: usize = 10;

static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(engine::STACK_BYTES);
    pool.start_handler(|_| engine::adopt_thread())
        .build()
        .unwrap()
});

static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let files = WalkDir::new(repository().join("exercises")).sort_by_file_name();
    let files = files.into_iter().map(Result::unwrap);
    let mut sources: Vec<_> = files
        .filter(|file| file.path().extension().is_some_and(|end| end == "js"))
        .map(|file| {
            (
                file.file_name().display().to_string(),
                fs::read_to_string(file.path()).unwrap(),
            )
        })
        .collect();
    for name in ["browser", "language", "node", "reported", "whiteboard"] {
        let path = repository().join(format!("crates/engine/tests/corpus/{name}.jsonl"));
        let recordings = Recording::parse_all(&fs::read_to_string(path).unwrap()).unwrap();
        sources.extend(
            recordings
                .into_iter()
                .map(|recording| (recording.name, recording.source)),
        );
    }
    let options = Options {
        max_steps: MAX_STEPS,
        ..Options::default()
    };
    let key = |(name, source): &(String, String)| {
        let program = Program::parse(name, source).unwrap();
        let is_light = engine::run(&program, &options).stop.is_none();
        is_light.then(|| Key::new(&program, &Options::default()).ok())?
    };
    let keys: Vec<_> = POOL.install(|| sources.par_iter().filter_map(key).collect());
    assert!(keys.len() > 400, "{}", keys.len());
    keys
});

fn each_key<T: Send>(work: impl Fn(&Key) -> Vec<T> + Sync) -> Vec<T> {
    let keys = &*KEYS;
    POOL.install(|| keys.par_iter().flat_map_iter(&work).collect())
}

fn run_under(rules: Rules, key: &Key) -> Run {
    let options = Options {
        rules: Some(rules),
        max_steps: 2 * key.usual().steps + 10_000,
        ..Options::default()
    };
    engine::run(key.program(), &options)
}

#[test]
fn fewer_than_one_shuffle_in_twenty_gets_a_diagnosis() {
    let diagnosed = each_key(|key| {
        let mut lines = key.usual().texts();
        let mut random = fastrand::Rng::with_seed(key.usual().steps);
        let shuffles = if lines.len() >= 6 { SHUFFLES } else { 0 };
        let marks = (0..shuffles).filter_map(|_| {
            random.shuffle(&mut lines);
            key.mark(&lines.join("\n")).ok()
        });
        marks.map(|mark| !mark.misconceptions.is_empty()).collect()
    });
    let count = diagnosed.iter().filter(|&&diagnosed| diagnosed).count();
    println!("{count} of {} shuffles got a diagnosis", diagnosed.len());
    assert!(diagnosed.len() > 1000 && count * 20 < diagnosed.len());
}

#[test]
fn every_believer_is_named_for_their_own_answer() {
    let unnamed = each_key(|key| {
        let unnamed = key.believers().into_iter().filter(|believer| {
            let mark = key.mark(&believer.lines.join("\n")).unwrap();
            !mark.misconceptions.contains(&believer.belief.id)
        });
        unnamed
            .map(|believer| (key.program().name.clone(), believer.belief.id))
            .collect()
    });
    assert!(unnamed.is_empty(), "{unnamed:?}");
}

#[test]
fn rules_that_change_nothing_print_the_true_output() {
    let changed = each_key(|key| {
        let differs = run_under(Rules::TRUE, key).lines != key.usual().lines;
        Vec::from_iter(differs.then(|| key.program().name.clone()))
    });
    assert!(changed.is_empty(), "{changed:?}");
}

#[test]
fn a_belief_that_is_skipped_for_an_exercise_would_have_changed_nothing() {
    let hidden = each_key(|key| {
        let program = key.program();
        let skipped = BELIEFS.iter().filter(|belief| {
            program.front.title.is_some()
                && belief.hosts.contains(&program.host)
                && !belief.may_apply_to(program)
        });
        let hidden = skipped.filter(|belief| {
            let run = run_under(belief.rules, key);
            run.stop.is_none() && run.texts() != key.usual().texts()
        });
        hidden
            .map(|belief| (program.name.clone(), belief.id))
            .collect()
    });
    assert!(hidden.is_empty(), "{hidden:?}");
}
