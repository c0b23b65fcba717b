//! Many learners at once: what they hand in, and their marks.

mod files;
mod manifest;
mod names;
mod problem;
mod roster;
mod sheet;
mod table;

pub use manifest::{Assignment, Manifest, Variant};
pub use names::file_stems;
pub use problem::Problem;
pub use roster::{Person, Roster};
pub use sheet::blank_sheet;
