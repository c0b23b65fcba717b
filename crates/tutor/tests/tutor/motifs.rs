//! Practice picks an exercise by what its motifs claim to catch, so the claims must hold.

use course::generator::practice::{Generator, Survey, Topic};
use engine::Options;
use grader::Key;
use grader::beliefs::{BELIEFS, Belief};

#[test]
fn an_exercise_catches_nearly_all_the_beliefs_that_it_was_made_for() {
    let mut generator = Generator::new(1);
    let (mut claims, mut missed) = (0, Vec::new());
    for wanted in BELIEFS.chunks(2) {
        let survey = Survey {
            topics: &Topic::ALL,
            level: 3,
            target: None,
            worth: &|id| f64::from(wanted.iter().any(|belief| belief.id == id)),
        };
        let Some(exercise) = generator.next_for(&survey) else {
            continue;
        };
        let key = Key::new(&exercise.program, &Options::default()).unwrap();
        claims += exercise.catches.len();
        let is_missed = |id: &&&str| key.believer(Belief::find(id).unwrap()).is_none();
        missed.extend(exercise.catches.iter().filter(is_missed).copied());
    }
    // One motif can hide what another would show.
    assert!(
        claims > 150 && missed.len() * 20 < claims,
        "{claims}: {missed:?}"
    );
}
