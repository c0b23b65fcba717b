mod catalogue;
mod diagnosis;
mod sweep;

use engine::{Options, Program};
use looplings_grader::Key;
use std::path::{Path, PathBuf};

#[track_caller]
fn key(source: &str) -> Key {
    let program = Program::parse("test.js", source).unwrap();
    Key::new(&program, &Options::default()).unwrap()
}

/// The ids of the beliefs that are named for this answer.
#[track_caller]
fn named(source: &str, answer: &str) -> Vec<&'static str> {
    key(source).mark(answer).unwrap().misconceptions
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
