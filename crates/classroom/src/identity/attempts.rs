//! Which of one person's submissions is the latest.

use super::{Entrant, Name};
use crate::problem::{listed, quoted};
use crate::submission::{Answer, Submission};
use crate::{Person, Problem, names};
use std::collections::HashSet;
use std::time::Duration;

/// Files that were saved closer together than this were copied or unpacked together.
const LEAST_GAP: Duration = Duration::from_secs(60);

const BY_NUMBER: &str = "its number";
const BY_TIME: &str = "its time";
const BY_SAVING: &str = "when its file was saved";

/// Puts the latest last, and says which counts if there was a choice.
pub(super) fn sort(person: &Person, submissions: &mut [Submission]) -> Option<Problem> {
    if submissions.len() < 2 {
        return None;
    }
    submissions.sort_by_cached_key(|it| (it.argument, names::sort_key(&series(it).0), it.line));
    let mut bases = Vec::new();
    for part in submissions.chunk_by_mut(|a, b| series(a).0 == series(b).0) {
        bases.push(by_number(part).or_else(|| by_time(part)));
    }
    let basis = match bases[..] {
        [basis] => basis,
        _ => by_time(submissions).or_else(|| by_saving(submissions)),
    };
    submissions.sort_by_key(|it| (!it.is_blank(), !it.when.is_unfinished));

    let (last, earlier) = submissions.split_last()?;
    let mut seen = answered(last);
    let (mut replaced, mut has_other_name) = (
        Vec::new(),
        !Name::new(&last.typed.name).fits(&Name::new(&person.name)),
    );
    for submission in earlier.iter().rev().filter(|it| !it.is_blank()) {
        let answered = answered(submission);
        let is_older_row = submission.line.is_some() && submission.file == last.file;
        if is_older_row || !answered.is_disjoint(&seen) {
            // Two in one family may share an address.
            let (place, name) = (submission.place(), &submission.typed.name);
            let is_other = !Name::new(name).fits(&Name::new(&person.name));
            has_other_name |= is_other;
            replaced.push(if is_other {
                format!("{place} as {}", quoted(name))
            } else {
                place
            });
        }
        seen.extend(answered);
    }
    if replaced.is_empty() {
        return None;
    }
    let opening = format!(
        "{} also handed in {}",
        person.quoted(),
        listed(replaced, ", ")
    );
    Some(match basis {
        Some(basis) => {
            let some_are_unfinished = earlier.iter().any(|it| it.when.is_unfinished);
            let which = match some_are_unfinished && !last.when.is_unfinished {
                true => "latest finished one",
                false => "latest",
            };
            let mut message = format!("{opening}; this one counts, as the {which} by {basis}");
            let newer = earlier.iter().find(|it| was_saved_after(it, last));
            let newer = newer.filter(|_| basis == BY_NUMBER && last.account.is_none());
            if let Some(newer) = newer {
                message += &format!(", though {} was saved later", newer.place());
            }
            let remark = last.remark(message, "remove it to have an earlier one count");
            if has_other_name || newer.is_some() {
                remark
            } else {
                remark.routine()
            }
        }
        None => {
            let message = format!(
                "{opening}; nothing says which is later, and this one counts as it comes last"
            );
            last.remark(
                message,
                "remove whichever should not count, or name it first",
            )
        }
    })
}

impl Entrant {
    /// For each question, the answer that counts. A new attempt replaces an earlier one even
    /// where it is blank. Anything else, such as a paper beside an upload, only adds answers.
    pub fn latest_answers(&self, questions: usize) -> Vec<Option<(&Submission, &Answer)>> {
        let mut latest: Vec<Option<(&Submission, _)>> = vec![None; questions];
        for submission in self.submissions.iter().filter(|it| !it.is_blank()) {
            let answers = submission.answers.iter();
            let answers = answers.filter(|it| !submission.outdated.contains(&it.question));
            let (blank, given): (Vec<_>, Vec<_>) = answers.partition(|it| it.text.is_blank());
            let is_second_sheet = given.iter().any(|it| latest[it.question].is_some());
            let is_attempt_at = |earlier: &Submission| match (earlier.line, submission.line) {
                (None, None) => is_second_sheet,
                _ => earlier.file == submission.file,
            };
            for answer in blank {
                latest[answer.question].take_if(|it| is_attempt_at(it.0));
            }
            for answer in given {
                latest[answer.question] = Some((submission, answer));
            }
        }
        latest
    }
}

fn was_saved_after(one: &Submission, other: &Submission) -> bool {
    let times = one.when.saved.zip(other.when.saved);
    times.is_some_and(|(one, other)| other + LEAST_GAP <= one)
}

fn answered(submission: &Submission) -> HashSet<usize> {
    let answers = submission.answers.iter().filter(|it| !it.text.is_blank());
    answers.map(|answer| answer.question).collect()
}

/// What numbers this submission among others, and its number there.
fn series(submission: &Submission) -> (String, Option<u64>) {
    let file = &submission.file;
    if submission.line.is_some() {
        return (file.clone(), submission.when.number);
    } else if let Some(upload) = submission.account.as_ref().and_then(|it| it.upload) {
        return ("Canvas".into(), Some(upload));
    }
    // A browser saves a second `answers.yaml` as `answers (1).yaml`.
    let stem = file.rsplit_once('.').map_or(file.as_str(), |it| it.0);
    let copy = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    match copy.and_then(|(stem, copy)| Some((stem, copy.parse().ok()?))) {
        Some((stem, copy)) => (stem.trim_end().into(), Some(copy)),
        None => (stem.into(), Some(0)),
    }
}

fn by_number(submissions: &mut [Submission]) -> Option<&'static str> {
    sort_by(submissions, |it| series(it).1).then_some(BY_NUMBER)
}

/// Where the order of two dates depends on which number is the month, they say nothing.
fn by_time(submissions: &mut [Submission]) -> Option<&'static str> {
    let mut times: Vec<_> = submissions
        .iter()
        .map(|it| it.when.time)
        .collect::<Option<_>>()?;
    times.sort_unstable();
    let is_clear = times.is_sorted_by_key(|time| time[1]);
    (is_clear && sort_by(submissions, |it| it.when.time)).then_some(BY_TIME)
}

fn by_saving(submissions: &mut [Submission]) -> Option<&'static str> {
    let mut times: Vec<_> = submissions
        .iter()
        .map(|it| it.when.saved)
        .collect::<Option<_>>()?;
    times.sort_unstable();
    let is_clear = times
        .windows(2)
        .last()
        .is_some_and(|it| it[0] + LEAST_GAP <= it[1]);
    (is_clear && sort_by(submissions, |it| it.when.saved)).then_some(BY_SAVING)
}

/// Sorts if all have the key, and tells whether that leaves one of them clearly last.
fn sort_by<K: Ord>(submissions: &mut [Submission], key: impl Fn(&Submission) -> Option<K>) -> bool {
    if !submissions.iter().all(|it| key(it).is_some()) {
        return false;
    }
    submissions.sort_by_cached_key(&key);
    !matches!(submissions, [.., one, other] if key(one) == key(other))
}
