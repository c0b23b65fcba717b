//! The full-screen course.
//!
//! Each scene takes [`Input`] and gives a [`Picture`], which is styled lines, so all of
//! it runs without a terminal. Only `terminal` knows that there is one.

mod contents;
pub mod layout;
pub mod question;
mod reader;
mod scroll;
mod session;
mod summary;
mod terminal;
#[cfg(test)]
mod tests;

pub use layout::{Body, Keys, Picture, Size};
pub use ratatui::crossterm::event::KeyCode;
pub use session::Session;
pub use terminal::run;

use engine::{Options, Program};

/// Something that the learner did.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Key(KeyCode),
    /// A letter with the control key held.
    Control(char),
    Paste(String),
}

/// What to do after an input.
pub enum Flow {
    Stay,
    Quit,
    Trace(Box<Replay>),
}

/// A run to step through.
pub struct Replay {
    pub program: Program,
    pub options: Options,
    /// The index of the printed line to start at.
    pub line: usize,
}

/// Anything that [`run`] can put on the screen.
pub trait App {
    fn picture(&mut self, size: Size) -> Picture;
    fn handle(&mut self, input: &Input) -> Flow;
}
