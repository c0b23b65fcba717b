//! What people get to look at.

mod board;
mod text;
