//! A right and a wrong answer to every exercise, beside Node starting on an empty file.

use super::Bench;
use super::timing::{Timing, compare_briefly};
use crate::check::traps;
use anyhow::{Context, Result};
use course::Course;
use engine::Options;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// One exercise's time, and Node's in the same rounds.
struct Sample<'a> {
    id: &'a str,
    ours: Timing,
    node: Timing,
}

impl Bench<'_> {
    pub(super) fn every_exercise(&mut self) -> Result<()> {
        if !"every exercise".contains(self.only) {
            return Ok(());
        }
        let (course, traps) = (Course::open(xtask::root())?, traps::read()?);
        let node = self.job(&self.node, &[&self.file("empty.js", "")?]);
        let record = self.record_of_a_learner(&course, &traps)?;
        let (mut right, mut wrong, mut returning) = (Vec::new(), Vec::new(), Vec::new());
        for exercise in course.exercises() {
            let id = exercise.id.as_str();
            let usual = engine::run(exercise.program()?, &Options::default());
            let traps::Trap(_, trap) =
                traps.get(id).with_context(|| format!("{id} has no trap"))?;
            let grade = |name, answer: String| {
                anyhow::Ok(self.looplings(&["grade", id, &self.file(name, &answer)?]))
            };
            let right_job = grade("right.txt", usual.texts().join("\n"))?;
            let wrong_job = grade("wrong.txt", trap.join("\n"))?.exiting(1);
            // Each run starts with the same progress, since a learner's record changes the work.
            let [right_job, wrong_job] = [right_job, wrong_job].map(|job| job.afresh("home"));
            let returning_job = right_job.clone().seeded(&record);
            let [if_right, if_wrong, if_returning, node] =
                compare_briefly([&right_job, &wrong_job, &returning_job, &node])?;
            returning.push(Sample {
                id,
                ours: if_returning,
                node,
            });
            right.push(Sample {
                id,
                ours: if_right,
                node,
            });
            wrong.push(Sample {
                id,
                ours: if_wrong,
                node,
            });
        }
        self.median_and_worst("`grade`, right", right, ["12×", "4×"]);
        self.median_and_worst("`grade`, wrong, with diagnosis", wrong, ["6×", "2×"]);
        self.median_and_worst(
            "`grade`, right, with earlier mistakes to weigh",
            returning,
            ["", ""],
        );
        Ok(())
    }

    /// The progress of someone who has fallen into every tenth trap, and got all the rest right.
    fn record_of_a_learner(
        &self,
        course: &Course,
        traps: &BTreeMap<String, traps::Trap>,
    ) -> Result<PathBuf> {
        let home = self.scratch.path().join("home");
        let _ = std::fs::remove_dir_all(&home);
        for (index, exercise) in course.exercises().enumerate() {
            let usual = engine::run(exercise.program()?, &Options::default());
            let trap = traps.get(&exercise.id).filter(|_| index % 10 == 0);
            let answer = trap.map_or_else(|| usual.texts().join("\n"), |it| it.1.join("\n"));
            self.grade(&exercise.id, &answer)?.stdout()?;
        }
        let record = self.scratch.path().join("progress.json");
        std::fs::rename(home.join("progress.json"), &record)?;
        Ok(record)
    }

    fn median_and_worst(&mut self, work: &str, mut samples: Vec<Sample>, targets: [&str; 2]) {
        let ratio = |sample: &Sample| sample.node.median.div_duration_f64(sample.ours.median);
        samples.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        let slowest = samples.iter().take(12);
        let slowest: Vec<_> = slowest
            .map(|sample| format!("{} {:.1}×", sample.id, ratio(sample)))
            .collect();
        eprintln!("slowest: {}", slowest.join(", "));
        let (median, worst) = (&samples[samples.len() / 2], &samples[0]);
        let names = [
            format!("median of {} exercises", samples.len()),
            format!("worst (`{}`)", worst.id),
        ];
        for ((sample, name), target) in [median, worst].into_iter().zip(names).zip(targets) {
            let node = ("Node, an empty file", &sample.node);
            self.ratio_row(&format!("{work}: {name}"), &sample.ours, node, target);
        }
    }
}
