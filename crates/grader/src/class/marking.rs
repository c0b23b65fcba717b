//! From submissions to marks. Each program gets one key, and each distinct answer one mark.

use super::problem::quoted;
use super::register::{self, Entrant};
use super::results::{Graded, Learner, Outcome, Results};
use super::submission::{Answer, Text};
use super::{Batch, Person, Problem, Roster, Syllabus, Variant, names};
use crate::Key;
use engine::Options;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The longest answer that is marked.
const MAX_ANSWER_BYTES: usize = 64 << 10;

/// How to mark a batch.
pub struct Marking<'a> {
    pub options: Options,
    /// Without one, the people to whom the manifest gave variants are the roster.
    pub roster: Option<Roster>,
    /// Whether a wrong answer earns its partial credit.
    pub partial: bool,
    /// Whether to work out why each wrong answer is wrong, which takes longer.
    pub explain: bool,
    /// Told how many distinct answers are marked, and out of how many.
    pub on_progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// What went wrong, and what to do about it.
type Trouble = (String, String);

/// The distinct answers to one program.
struct Pile<'a> {
    exercise: Arc<str>,
    texts: Vec<&'a Text>,
    places: HashMap<&'a Text, usize>,
}

/// A learner's answer to a question, before it is marked.
struct Slot<'a> {
    /// `None` if the learner's variant is not known.
    pile: Option<usize>,
    /// With its file, and its place in the pile.
    answer: Option<(&'a str, &'a Answer, usize)>,
}

impl Batch<'_> {
    pub fn mark(self, marking: &Marking) -> Results {
        let Self {
            syllabus,
            submissions,
            mut problems,
            is_one_learner,
            ..
        } = self;
        let assigned = syllabus.manifest.map_or(&[][..], |it| &it.learners);
        let assignees: Vec<_> = assigned
            .iter()
            .map(|it| Person {
                name: it.name.clone(),
                id: it.id.clone(),
                email: it.email.clone(),
            })
            .collect();
        let roster = marking.roster.as_ref().map_or(&assignees, |it| &it.people);
        problems.extend(marking.roster.iter().flat_map(|it| it.remarks.clone()));

        let answers = submissions.iter().flat_map(|it| &it.answers);
        let named: HashSet<_> = answers.map(|answer| answer.question).collect();
        let counts = |question: &usize| syllabus.is_fixed || named.contains(question);
        let questions: Vec<_> = (0..syllabus.questions.len()).filter(counts).collect();
        let entrants = register::entrants(submissions, roster, is_one_learner, &mut problems);

        let variants = Variants::new(syllabus, &assignees);
        let variants: Vec<_> = entrants
            .iter()
            .map(|it| variants.of(it, &mut problems))
            .collect();
        let mut piles = Piles::default();
        let sort = |(entrant, &variant)| piles.sort(entrant, variant, &questions, syllabus);
        let slots: Vec<_> = entrants.iter().zip(&variants).map(sort).collect();
        let marks = mark_piles(&piles.list, syllabus, marking);
        for (pile, marks) in piles.list.iter().zip(&marks) {
            if let Err((message, hint)) = marks {
                let message = format!(
                    "nobody's answer to `{}` was marked: {message}",
                    pile.exercise
                );
                problems.push(Problem::unread(
                    &syllabus.exercises.file(&pile.exercise),
                    message,
                    hint,
                ));
            }
        }

        let questions: Vec<_> = questions
            .iter()
            .map(|&it| syllabus.questions[it].clone())
            .collect();
        let mut learners = Vec::new();
        for ((entrant, slots), variant) in entrants.iter().zip(slots).zip(variants) {
            let is_unread = entrant.submissions.iter().any(|it| it.is_unread);
            let answer = |(slot, question): (&Slot, &String)| {
                let exercise = slot.pile.map(|pile| Arc::clone(&piles.list[pile].exercise));
                let marks = slot.pile.and_then(|pile| marks[pile].as_deref().ok());
                let outcome = outcome(slot, question, marks, is_unread, &mut problems);
                (
                    exercise.unwrap_or_else(|| question.as_str().into()),
                    outcome,
                )
            };
            let answers: Vec<_> = slots.iter().zip(&questions).map(answer).collect();
            problems.extend(unanswered(entrant, &questions, &answers));
            let mut downloads = entrant.submissions.iter().flat_map(|it| &it.download);
            learners.push(Learner {
                person: entrant.person.clone(),
                is_late: downloads.any(|download| download.is_late),
                variant: variant.map(|variant| variant.name.clone()),
                source: entrant.last().place(),
                score: answers
                    .iter()
                    .fold(0.0, |sum, it| sum + it.1.points(marking.partial)),
                answers,
            });
        }

        let seated: HashSet<_> = entrants.iter().filter_map(|it| it.seat).collect();
        let missing = roster
            .iter()
            .enumerate()
            .filter(|it| !seated.contains(&it.0));
        problems.sort_by_cached_key(|it| (!it.unread, names::sort_key(&it.file), it.line));
        Results {
            questions,
            learners,
            missing: missing.map(|it| it.1.clone()).collect(),
            problems,
            partial: marking.partial,
        }
    }
}

/// Decides which variant a learner's answers are marked against.
struct Variants<'a> {
    by_name: HashMap<String, &'a Variant>,
    assigned: &'a [super::Assignment],
    seats: register::Seats<'a>,
}

impl<'a> Variants<'a> {
    fn new(syllabus: &Syllabus<'a>, assignees: &'a [Person]) -> Self {
        let variants = syllabus.manifest.iter().flat_map(|it| &it.variants);
        Self {
            by_name: variants.map(|it| (Self::key(&it.name), it)).collect(),
            assigned: syllabus.manifest.map_or(&[], |it| &it.learners),
            seats: register::Seats::new(assignees),
        }
    }

    fn key(name: &str) -> String {
        names::words(name)
            .concat()
            .trim_start_matches("variant")
            .into()
    }

    /// The variant that they were given wins, since a copied sheet names its author's.
    fn of(&self, entrant: &Entrant, problems: &mut Vec<Problem>) -> Option<&'a Variant> {
        if self.by_name.is_empty() {
            return None;
        }
        let typed = entrant
            .submissions
            .iter()
            .rev()
            .find_map(|it| it.variant.as_deref());
        let seat = self.seats.find(&entrant.person, entrant.last());
        let given = seat.map(|seat| self.assigned[seat].variant.as_str());
        let name = quoted(&entrant.person.name);
        if let (Some(typed), Some(given)) = (typed, given)
            && Self::key(typed) != Self::key(given)
        {
            let message = format!(
                "{name} names variant {}, but was given `{given}` and is marked on that",
                quoted(typed)
            );
            problems.push(entrant.remark(
                message,
                "if they did sit the other one, change their entry in `handout.yaml`",
            ));
        }
        let variant = given
            .or(typed)
            .and_then(|it| self.by_name.get(&Self::key(it)));
        if variant.is_none() && entrant.submissions.iter().any(|it| !it.answers.is_empty()) {
            let message = match given.or(typed) {
                Some(unknown) => format!(
                    "{name} was not marked: the handout has no variant {}",
                    quoted(unknown)
                ),
                None => format!("{name} was not marked: no variant is named"),
            };
            let problem = entrant.remark(message, "give the variant that is printed on their worksheet, as `variant:` in a sheet or in a column headed `Variant`");
            problems.push(Problem {
                unread: true,
                ..problem
            });
        }
        variant.copied()
    }
}

#[derive(Default)]
struct Piles<'a> {
    list: Vec<Pile<'a>>,
    by_exercise: HashMap<&'a str, usize>,
}

impl<'a> Piles<'a> {
    /// Puts a learner's last answer to each question on the pile of its program.
    fn sort(
        &mut self,
        entrant: &'a Entrant,
        variant: Option<&'a Variant>,
        questions: &[usize],
        syllabus: &'a Syllabus,
    ) -> Vec<Slot<'a>> {
        let mut latest = vec![None; syllabus.questions.len()];
        for submission in &entrant.submissions {
            for answer in submission.answers.iter().filter(|it| !it.text.is_blank()) {
                latest[answer.question] = Some((submission.file.as_str(), answer));
            }
        }
        let exercises = match variant {
            None if syllabus.has_variants() => None,
            None => Some(&syllabus.questions),
            Some(variant) => Some(&variant.questions),
        };
        let slot = |&question: &usize| {
            let pile = exercises.map(|exercises| self.pile(&exercises[question]));
            let answer = latest[question].map(|(file, answer)| {
                (
                    file,
                    answer,
                    pile.map_or(0, |pile| self.list[pile].add(&answer.text)),
                )
            });
            Slot { pile, answer }
        };
        questions.iter().map(slot).collect()
    }

    fn pile(&mut self, exercise: &'a str) -> usize {
        *self.by_exercise.entry(exercise).or_insert_with(|| {
            self.list.push(Pile {
                exercise: exercise.into(),
                texts: Vec::new(),
                places: HashMap::new(),
            });
            self.list.len() - 1
        })
    }
}

impl<'a> Pile<'a> {
    fn add(&mut self, text: &'a Text) -> usize {
        *self.places.entry(text).or_insert_with(|| {
            self.texts.push(text);
            self.texts.len() - 1
        })
    }
}

type Marked = Result<Arc<Graded>, Trouble>;

fn mark_piles(
    piles: &[Pile],
    syllabus: &Syllabus,
    marking: &Marking,
) -> Vec<Result<Vec<Marked>, Trouble>> {
    let total = piles.iter().map(|pile| pile.texts.len()).sum();
    let done = AtomicUsize::new(0);
    // A key is dropped with its pile, so thousands of variants need no more memory than a few.
    let mark_pile = |pile: &Pile| {
        if pile.texts.is_empty() {
            return Ok(Vec::new());
        }
        let program = syllabus.exercises.program(&pile.exercise)?;
        let key = Key::new(program, &marking.options)
            .map_err(|error| (error.to_string(), error.hint()))?;
        let marks = pile.texts.par_iter().map(|text| {
            (marking.on_progress)(done.fetch_add(1, Ordering::Relaxed), total);
            mark(&key, text, marking.explain)
        });
        Ok(marks.collect())
    };
    let mark_all = || piles.par_iter().map(mark_pile).collect();
    let pool = rayon::ThreadPoolBuilder::new()
        .stack_size(engine::STACK_BYTES)
        .start_handler(|_| engine::adopt_thread());
    // Any thread will do, though each run must then start one of its own.
    pool.build()
        .map_or_else(|_| mark_all(), |pool| pool.install(mark_all))
}

fn mark(key: &Key, text: &Text, explain: bool) -> Marked {
    if text.typed.len() > MAX_ANSWER_BYTES {
        let message = format!(
            "it is longer than the limit of {} KB",
            MAX_ANSWER_BYTES >> 10
        );
        return Err((
            message,
            "check that it is what the learner meant to hand in".into(),
        ));
    }
    let trouble = |error: crate::GradeError| (error.to_string(), error.hint());
    let mut best = (&text.typed, key.mark(&text.typed));
    if let Some(as_yaml) = &text.as_yaml
        && !best.1.as_ref().is_ok_and(|mark| mark.verdict.is_right())
        && let Ok(other) = key.mark(as_yaml)
        && best
            .1
            .as_ref()
            .map_or(other.verdict.is_right(), |mark| other.score >= mark.score)
    {
        best = (as_yaml, Ok(other));
    }
    let (text, mark) = (best.0, best.1.map_err(trouble)?);
    let mut graded = Graded {
        mark,
        lines: Vec::new(),
        explanation: String::new(),
    };
    if explain && graded.mark.verdict != crate::Verdict::Correct {
        let grade = key.grade(text).map_err(trouble)?;
        graded.lines = grade
            .prediction
            .lines()
            .into_iter()
            .map(Box::from)
            .collect();
        graded.explanation = grade.explanation;
    }
    Ok(Arc::new(graded))
}

fn outcome(
    slot: &Slot,
    question: &str,
    marks: Option<&[Marked]>,
    is_unread: bool,
    problems: &mut Vec<Problem>,
) -> Outcome {
    let Some((file, answer, place)) = slot.answer else {
        return if is_unread {
            Outcome::Unmarked
        } else {
            Outcome::Unanswered
        };
    };
    match marks.map(|marks| &marks[place]) {
        None => Outcome::Unmarked,
        Some(Err((message, hint))) => {
            let message = format!("the answer to `{question}` was not marked: {message}");
            problems.push(Problem::unread(file, message, hint).at(answer.line));
            Outcome::Unmarked
        }
        Some(Ok(graded)) => {
            if answer.is_converted && !graded.mark.verdict.is_right() {
                let message = format!(
                    "the answer to `{question}` is marked wrong, but the spreadsheet holds it as a number or date, {}, which may not be what was typed",
                    quoted(&answer.text.typed)
                );
                let hint =
                    "export the form as CSV, and grade that without opening it in a spreadsheet";
                problems.push(Problem::remark(file, message, hint).at(answer.line));
            }
            Outcome::Graded(Arc::clone(graded))
        }
    }
}

fn unanswered(
    entrant: &Entrant,
    questions: &[String],
    answers: &[(Arc<str>, Outcome)],
) -> Option<Problem> {
    let blank = questions
        .iter()
        .zip(answers)
        .filter(|it| matches!(it.1.1, Outcome::Unanswered));
    let blank: Vec<_> = blank.map(|it| format!("`{}`", it.0)).collect();
    let message = || {
        format!(
            "{} did not answer {}",
            quoted(&entrant.person.name),
            blank.join(", ")
        )
    };
    (!blank.is_empty()).then(|| entrant.remark(message(), "an unanswered question scores 0"))
}
