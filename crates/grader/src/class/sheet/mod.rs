//! Answer sheets.

mod blank;

pub use blank::blank_sheet;

const VERSION: u32 = 1;
