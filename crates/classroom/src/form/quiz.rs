//! Moodle's "Responses" report and Canvas's "Student Analysis", whose headings the teacher
//! cannot choose.
//!
//! They are written in Moodle's `mod/quiz/report/responses/` and in Canvas's
//! `app/models/quizzes/quiz_statistics/student_analysis.rb`.

use super::Form;
use super::headings::AnswerColumn;
use crate::person::System;
use crate::problem::quoted;
use crate::table::Table;
use crate::{Problem, names};

/// Moodle's `Response 1` and `Question 1`, in the languages of western Europe and Russian.
const RESPONSES: &str = "response antwort respuesta reponse risposta resposta antwoord ответ";
const QUESTIONS: &str = "question frage pregunta domanda questao pergunta vraag вопрос";

/// One question of a quiz.
pub(super) struct Item {
    column: usize,
    /// The column with its text. Canvas has that in the heading.
    wording: Option<usize>,
}

fn numbered(heading: &str, list: &str) -> Option<usize> {
    match &names::words(heading)[..] {
        [word, number] if names::is_among(word, list) => number.parse().ok(),
        _ => None,
    }
}

pub(super) fn is_response(heading: &str) -> bool {
    numbered(heading, RESPONSES).is_some()
}

pub(super) fn system(table: &Table) -> Option<System> {
    let has = |test: &dyn Fn(&str) -> bool| table.header.cells.iter().any(|it| test(it.trim()));
    if has(&|it| ["section_id", "SectionIDs"].contains(&it)) {
        return Some(System::Canvas);
    }
    has(&is_response).then_some(System::Moodle)
}

/// In the order of the quiz. There are none if this is not a quiz.
pub(super) fn items(table: &Table) -> Vec<Item> {
    let (headings, system) = (&table.header.cells, system(table));
    let item = |(column, heading): (usize, &String)| {
        let wording = match system? {
            System::Canvas => {
                // `300: What does it print?`, or in New Quizzes whatever follows `ItemType`.
                let is_item = heading
                    .split_once(':')
                    .is_some_and(|it| names::is_number(it.0))
                    || headings[..column].last().is_some_and(|it| it == "ItemType");
                is_item.then_some(None)?
            }
            System::Moodle => {
                let number = numbered(heading, RESPONSES)?;
                let is_its = |other: &String| numbered(other, QUESTIONS) == Some(number);
                headings.iter().position(is_its)
            }
        };
        Some(Item { column, wording })
    };
    headings.iter().enumerate().filter_map(item).collect()
}

impl Form<'_> {
    /// A question's text says which exercise it is. If no text does, its place in the quiz
    /// does, provided that the quiz is as long as the list of questions.
    pub(super) fn quiz_columns(
        &self,
        table: &Table,
        items: &[Item],
        problems: &mut Vec<Problem>,
    ) -> Result<Vec<AnswerColumn>, Problem> {
        let (syllabus, header) = (self.syllabus, &table.header);
        let is_canvas = system(table) == Some(System::Canvas);
        let named = |item: &Item| match item.wording {
            Some(column) => table.filled(column).find_map(|text| self.question(text)),
            None => self
                .question(header.cell(item.column))
                .filter(|_| is_canvas),
        };
        let named: Vec<_> = items.iter().map(named).collect();
        let is_in_place =
            |(place, named): (usize, &Option<usize>)| named.is_none_or(|it| it == place);
        let goes_by_place = syllabus.is_fixed
            && syllabus.questions.len() == items.len()
            && named.iter().enumerate().all(is_in_place);
        let none_is_named = named.iter().all(Option::is_none);
        if !goes_by_place && none_is_named {
            let message = format!(
                "it is not clear which exercises are behind its {}",
                crate::count(items.len(), "question")
            );
            let hint = "list as many exercises with `--exercises`, in the order of the quiz; or put each one's id in its question, and export the quiz with the question text";
            return Err(Problem::unread(self.file, message, hint).at(header.line));
        }
        if items.len() > 1 && none_is_named {
            let message = format!(
                "its questions name no exercise, so they were marked in this order: {}",
                syllabus.questions.join(", ")
            );
            let hint = "if the quiz has another order, or draws questions at random, put each one's id in its text and export it with the question text";
            problems.push(Problem::remark(self.file, message, hint).at(header.line));
        }
        let mut columns = Vec::new();
        for (place, (item, named)) in items.iter().zip(named).enumerate() {
            if named.is_none() && !goes_by_place {
                let heading = quoted(header.cell(item.column));
                let message =
                    format!("the question of {heading} names no exercise, and was not marked");
                let hint = "if it is one of ours, put its id in its text";
                problems.push(Problem::remark(self.file, message, hint).at(header.line));
            }
            // Moodle can draw each learner's question at random, so there each row's text counts.
            let by_heading = named.filter(|_| item.wording.is_none());
            columns.push(AnswerColumn {
                column: item.column,
                question: by_heading.or(goes_by_place.then_some(place)),
                wording: item.wording,
            });
        }
        Ok(columns)
    }
}
