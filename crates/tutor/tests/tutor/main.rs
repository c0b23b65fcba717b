//! The tutor, with no front end: intents in, views out.

mod challenges;
mod motifs;
mod progress;
mod rounds;
mod session;

use course::Course;
use looplings_tutor::{Day, Progress};
use std::path::Path;

const TODAY: Day = Day(20_000);

fn course_of(lessons: &[(&str, &'static str)], exercises: &[(&str, &'static str)]) -> Course {
    fn file<'a>(&(path, text): &(&'a str, &'static str)) -> (&'a Path, &'static [u8]) {
        (Path::new(path), text.as_bytes())
    }
    Course::built_in(lessons.iter().map(file), exercises.iter().map(file))
}

/// Only a believer in one queue would print all four lines in the order in which they are written.
const ONE_QUEUE_TRAP: &str = "queueMicrotask(() => console.log('a'));
queueMicrotask(() => console.log('b'));
setTimeout(() => console.log('c'));
queueMicrotask(() => console.log('d'));";
