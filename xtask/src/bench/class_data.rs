//! A synthetic class.

use anyhow::{Context, Result};
use course::Course;
use engine::Options;
use fastrand::Rng;
use grader::Key;
use std::fmt::Write;
use std::fs;
use std::path::Path;

/// Writes a sheet for each learner, on exercises from all over the course. A third of the
/// answers are meant to be wrong. The same arguments give the same files.
pub fn write(folder: &Path, learners: usize, exercises: usize) -> Result<()> {
    let course = Course::open(xtask::root())?;
    let all: Vec<_> = course.exercises().collect();
    let count = exercises.min(all.len());
    let mut questions = Vec::new();
    for exercise in (0..count).map(|index| all[index * all.len() / count]) {
        let key = Key::new(exercise.program()?, &Options::default());
        let key = key.with_context(|| format!("{} has no key", exercise.id))?;
        let right: Vec<_> = key.usual().texts().into_iter().map(String::from).collect();
        let believed: Vec<_> = key.believers().iter().map(|it| it.lines.clone()).collect();
        questions.push((&exercise.id, right, believed));
    }
    fs::create_dir_all(folder)?;
    let mut random = Rng::with_seed(1);
    for learner in 1..=learners {
        let mut sheet = format!("learner: Learner {learner}\nanswers:\n");
        let error_rate = random.f64() * 2.0 / 3.0;
        for (id, right, believed) in &questions {
            let lines = match random.f64() < error_rate {
                true => wrong(right, believed, &mut random),
                false => right.clone(),
            };
            writeln!(sheet, "  {id}: |")?;
            for line in lines {
                writeln!(sheet, "    {line}")?;
            }
        }
        fs::write(folder.join(format!("learner-{learner}.yaml")), sheet)?;
    }
    Ok(())
}

/// What a false rule leads to, or a swap, a shuffle, a missing line or an invented one.
fn wrong(right: &[String], believed: &[Vec<String>], random: &mut Rng) -> Vec<String> {
    let mut lines = right.to_vec();
    let count = lines.len();
    match random.usize(..6) {
        0 | 1 if !believed.is_empty() => {
            lines.clone_from(&believed[random.usize(..believed.len())])
        }
        0..=2 if count > 1 => lines.swap(random.usize(..count), random.usize(..count)),
        3 => random.shuffle(&mut lines),
        4 if count > 1 => drop(lines.remove(random.usize(..count))),
        _ => {}
    }
    if lines == right {
        lines.insert(random.usize(..=count), format!("guess {}", random.u16(..)));
    }
    lines
}
