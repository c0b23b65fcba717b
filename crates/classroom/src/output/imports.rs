//! The marks as files that Canvas and Moodle take back.
//!
//! Both file a row that they cannot place under somebody else: Canvas under the first
//! learner of that name, and Moodle's gradebook under the learner above. So a row is written
//! only with the system's own number for the person, and everyone left out is reported.

use super::gradebook::csv;
use super::points;
use crate::person::System;
use crate::problem::{listed, quoted};
use crate::roster::canvas::{self, Assignment, POINTS_POSSIBLE};
use crate::roster::moodle::Worksheet;
use crate::{Person, Problem, Roster, count};
use std::collections::BTreeSet;

pub(crate) const CANVAS: &str = "canvas.csv";
pub(crate) const MOODLE: &str = "moodle.csv";

/// A file for one system.
pub struct Import {
    pub file: &'static str,
    pub contents: Vec<u8>,
    /// What is in it, in a sentence.
    pub description: String,
}

/// Where the marks are to go.
pub struct Destination<'a> {
    /// If it is the system's own export, it says what the marks are out of.
    pub roster: Option<&'a Roster>,
    /// The assignment in Canvas, if the teacher has named it.
    pub assignment: Option<&'a str>,
    /// What the work is called here.
    pub title: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grade {
    /// From 0 to 1.
    Share(f64),
    Excused,
    /// Some of their work could not be marked, so any figure would be too low.
    Pending,
    /// They handed nothing in. Whatever the system has for them stays.
    Nothing,
}

pub(crate) struct Grades<'a> {
    pub people: Vec<(&'a Person, Grade)>,
    pub total: usize,
    /// Those that the work came from.
    pub systems: &'a BTreeSet<System>,
}

impl Grades<'_> {
    pub fn imports(&self, to: &Destination, problems: &mut Vec<Problem>) -> Vec<Import> {
        let mut imports = Vec::new();
        let gradebook = to.roster.and_then(|it| it.canvas.as_ref());
        if self.systems.contains(&System::Canvas) || gradebook.is_some() {
            let hint = "give Canvas's export of the gradebook as `--roster`, and settle any other problem with these learners";
            let has_rows = self.report_left_out(System::Canvas, CANVAS, hint, problems);
            imports.extend(has_rows.then(|| self.canvas(to, gradebook, problems)));
        }
        let worksheet = to.roster.and_then(|it| Some((it, it.moodle.as_ref()?)));
        if let Some((roster, _)) = worksheet.filter(|it| it.1.has_scale) {
            let message =
                format!("{MOODLE} was not written, as this assignment is not graded in points");
            let hint = "set its grade type to `Point`, and download the worksheet again";
            problems.push(Problem::remark(&roster.file, message, hint));
        } else if worksheet.is_none() && self.people.iter().any(|it| may_be_moodle_group(it.0)) {
            let message = "it was not written: the folders' names and the sheets' signatures do not tell people from groups, and Moodle would give a group's mark to whoever has its number";
            let hint = "give the assignment's grading worksheet as `--roster`";
            problems.push(Problem::remark(MOODLE, message, hint));
        } else if self.systems.contains(&System::Moodle) || worksheet.is_some() {
            let hint = "give the assignment's grading worksheet as `--roster`, and settle any other problem with these learners; for a quiz, import gradebook.csv by address";
            let has_rows = self.report_left_out(System::Moodle, MOODLE, hint, problems);
            imports.extend(has_rows.then(|| self.moodle(worksheet.map(|it| it.1), problems)));
        }
        imports
    }

    /// Tells whether anyone is left in.
    fn report_left_out(
        &self,
        system: System,
        file: &str,
        hint: &str,
        problems: &mut Vec<Problem>,
    ) -> bool {
        let (mut unknown, mut pending, mut has_rows) = (Vec::new(), Vec::new(), false);
        for (person, grade) in &self.people {
            match (grade, person.account(system)) {
                (Grade::Nothing, _) => {}
                (_, None) => unknown.push(person.quoted()),
                (Grade::Pending, _) => pending.push(person.quoted()),
                _ => has_rows = true,
            }
        }
        if !unknown.is_empty() {
            let fate = if has_rows {
                "it leaves some out"
            } else {
                "it was not written"
            };
            let message = format!(
                "{fate}: we lack {system:?}'s number for {}",
                listed(unknown, ", ")
            );
            problems.push(Problem::remark(file, message, hint));
        }
        if !pending.is_empty() {
            let message = format!(
                "it has no mark for {}, as some of their work is not marked",
                listed(pending, ", ")
            );
            let hint = "mend their files, or give them a `Score` in `--overrides`";
            problems.push(Problem::remark(file, message, hint));
        }
        has_rows
    }

    fn canvas(
        &self,
        to: &Destination,
        gradebook: Option<&canvas::Gradebook>,
        problems: &mut Vec<Problem>,
    ) -> Import {
        let assignments = gradebook.map_or(&[][..], |it| &it.assignments);
        let title = to.assignment.or(to.title).unwrap_or("Looplings");
        let is_titled = |it: &&Assignment| {
            let short = canvas::split_number(&it.heading).map_or("", |it| it.0);
            it.heading == title || short.to_lowercase() == title.to_lowercase()
        };
        let titled: Vec<_> = assignments.iter().filter(is_titled).collect();
        let assignment = match (&titled[..], assignments) {
            (&[titled], _) => Some(titled),
            // A column with marks in it may be last week's.
            (_, [only]) if to.assignment.is_none() && !only.has_marks => Some(only),
            _ => None,
        };
        let heading = match (assignment, canvas::split_number(title)) {
            (Some(assignment), _) => assignment.heading.clone(),
            // Canvas would take the number in `Week (3)` for that of an assignment.
            (None, Some((start, number))) if to.assignment.is_none() => format!("{start} {number}"),
            _ => title.into(),
        };
        if assignment.is_none() && !assignments.is_empty() {
            let message = format!(
                "{} is no assignment of the roster, so Canvas will ask which it is",
                quoted(&heading)
            );
            let headings = listed(assignments.iter().map(|it| quoted(&it.heading)), ", ");
            let hint = format!(
                "to have the marks scaled to its points, give `--assignment` one of {headings}"
            );
            problems.push(Problem::remark(CANVAS, message, hint));
        }
        let maximum = assignment.and_then(|it| it.points).filter(|&it| it > 0.0);
        let maximum = maximum.unwrap_or(self.total as f64);
        let row = |(person, grade): &(&Person, Grade)| {
            let number = person.account(System::Canvas)?;
            let section = gradebook.and_then(|it| it.sections.get(number)).cloned();
            // A blank cell would erase a mark that Canvas has.
            let mark = match grade {
                Grade::Share(share) => points(share * maximum).to_string(),
                Grade::Excused => "EX".into(),
                Grade::Pending | Grade::Nothing => return None,
            };
            Some(vec![
                person.name.clone(),
                number.into(),
                section.unwrap_or_default(),
                mark,
            ])
        };
        let rows: Vec<_> = self.people.iter().filter_map(row).collect();
        let description = format!(
            "{CANVAS} has {} for {}, out of {maximum}.",
            count(rows.len(), "mark"),
            quoted(&heading)
        );
        let top = [
            ["Student", "ID", "Section", &heading],
            [POINTS_POSSIBLE, "", "", &maximum.to_string()],
        ]
        .map(|row| row.map(String::from).to_vec());
        Import {
            file: CANVAS,
            contents: csv("", top.into_iter().chain(rows)),
            description,
        }
    }

    fn moodle(&self, given: Option<&Worksheet>, problems: &mut Vec<Problem>) -> Import {
        let english = Worksheet::default();
        let worksheet = given.unwrap_or(&english);
        let maximum = worksheet.maximum.unwrap_or(self.total as f64);
        let (mut rows, mut marks) = (Vec::new(), 0);
        let (mut excused, mut unlisted) = (Vec::new(), Vec::new());
        for (person, grade) in &self.people {
            let Some(number) = person.account(System::Moodle) else {
                continue;
            };
            // Moodle passes over a blank grade.
            let mut mark = String::new();
            if let Grade::Share(share) = grade {
                (mark, marks) = (points(share * maximum).to_string(), marks + 1);
            }
            // Moodle keeps any grade that is newer than this time, unless it is told otherwise.
            let changed = worksheet.changed.get(number);
            excused.extend((*grade == Grade::Excused).then(|| person.quoted()));
            unlisted.extend((given.is_some() && changed.is_none()).then(|| person.quoted()));
            let identifier = format!("{}{number}", worksheet.prefix);
            let changed = changed
                .filter(|it| !it.is_empty())
                .map_or("-", String::as_str);
            rows.push(vec![identifier, person.name.clone(), mark, changed.into()]);
        }
        if !excused.is_empty() {
            let message = format!(
                "it has no grade for {}, as Moodle cannot import `excused`",
                listed(excused, ", ")
            );
            problems.push(Problem::remark(
                MOODLE,
                message,
                "exclude this grade for them in Moodle's gradebook",
            ));
        }
        if !unlisted.is_empty() {
            let message = format!(
                "the worksheet lacks the number under which {} handed in",
                listed(unlisted, ", ")
            );
            let hint = "each assignment has its own numbers, so download the worksheet of this one";
            problems.push(Problem::remark(MOODLE, message, hint));
        }
        let mut description = format!("{MOODLE} has {}, out of {maximum}.", count(marks, "mark"));
        if given.is_none() {
            description += " For groups, or another maximum or language, give the assignment's grading worksheet as `--roster`.";
        }
        Import {
            file: MOODLE,
            contents: csv("", [worksheet.headings.to_vec()].into_iter().chain(rows)),
            description,
        }
    }
}

fn may_be_moodle_group(person: &Person) -> bool {
    person.may_be_group && person.account(System::Moodle).is_some()
}
