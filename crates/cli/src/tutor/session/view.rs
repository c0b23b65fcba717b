//! How the scene in hand looks.

use super::{Scene, Session};
use crate::standing;
use crate::tutor::layout::Border;
use crate::tutor::{Body, Keys, Picture, Size, summary};
use course::Step;
use render::text;

impl Session<'_> {
    pub(super) fn view(&mut self, size: Size) -> Picture {
        let keys = self.keys();
        let picture = self.compose(size);
        // Only laying a lesson out shows whether its end is in sight, which changes its keys.
        match keys == self.keys() {
            true => picture,
            false => self.compose(size),
        }
    }

    fn title(&self) -> String {
        let lesson_name = |lesson| standing::lesson_name(self.course, lesson);
        match (self.scenes.last(), self.current) {
            (Some(Scene::Listing(_)), _) => "Lessons and exercises".into(),
            (Some(Scene::Summary(..)), _) | (_, None) => "Your progress".into(),
            (Some(Scene::Reading(reader)), _) => lesson_name(reader.lesson),
            (_, Some(Step::Read(lesson))) => lesson_name(lesson),
            (_, Some(Step::Solve(exercise))) => {
                let lesson = self.course.number(self.course.lesson_of(exercise));
                format!(
                    "Lesson {lesson} · {}",
                    standing::exercise_name(self.course, exercise)
                )
            }
        }
    }

    fn keys(&self) -> Keys {
        let enter = match self.scenes.last() {
            Some(Scene::Reading(reader)) => return reader.keys(self.is_over_another()),
            Some(Scene::Asking(question)) => return question.keys(),
            Some(Scene::Listing(contents)) => return contents.keys(),
            Some(Scene::Trouble(_)) => "skip it",
            _ if self.is_over_another() => "go back",
            _ => "go on",
        };
        vec![("Enter", enter), ("l", "list"), ("q", "quit")]
    }

    fn body(&mut self, size: Size) -> Body {
        match self.scenes.last_mut() {
            Some(Scene::Reading(reader)) => reader.body(size),
            Some(Scene::Asking(question)) => question.body(size),
            Some(Scene::Listing(contents)) => contents.body(size, &self.progress),
            Some(Scene::Summary(lesson, scroll)) => {
                let lines =
                    summary::lines(self.course, &self.progress, *lesson, size.prose_width());
                scroll.show(&lines, size.height)
            }
            Some(Scene::Trouble(lines)) => Body {
                lines: text::wrap(lines, size.width),
                ..Body::default()
            },
            None => Body::default(),
        }
    }

    fn compose(&mut self, size: Size) -> Picture {
        let mut notices = self.notices[self.seen..].to_vec();
        notices.extend(self.remark.clone());
        let border = Border {
            title: self.title(),
            notices: &notices,
            bar: standing::bar(self.progress.tally(self.course.unordered_exercises()), 20),
            keys: self.keys(),
        };
        border.around(size, |size| self.body(size))
    }
}
