//! A trace or a course as something to look at: board, player and handout.

mod terminal_text;

pub use terminal_text::harmless;
