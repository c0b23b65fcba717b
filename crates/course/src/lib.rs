//! Lessons and exercises as data, progress, and the exercise generator.

pub mod check;
mod course;
mod error;
mod exercise;
mod file;
pub mod generator;
mod lesson;
mod names;
mod page;
mod progress;

pub use course::Course;
pub use error::CourseError;
pub use exercise::Exercise;
pub use file::CourseFile;
pub use lesson::Lesson;
pub use names::nearest;
pub use page::{Fence, LessonFront, Page, Part};
pub use progress::{
    BeliefRecord, ExerciseRecord, Outcome, Progress, RIGHT_ANSWERS_TO_RETIRE, Step, Tally,
};
