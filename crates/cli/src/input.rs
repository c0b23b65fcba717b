//! Finds the program or text that an argument names.

use crate::args::{Global, HostOption};
use crate::failure::failure;
use anyhow::Result;
use engine::text::{self, TextError};
use engine::{MAX_PROGRAM_BYTES, Program};
use std::fs::File;
use std::io;
use std::path::Path;

/// Loads a `PROGRAM` argument: a path, or `-` for stdin.
pub fn program(argument: &str, host: &HostOption, _global: &Global) -> Result<Program> {
    let name = if argument == "-" { "stdin" } else { argument };
    let program = Program::parse(name, &read(argument, MAX_PROGRAM_BYTES)?)?;
    Ok(match host.host {
        Some(host) => program.with_host(host),
        None => program,
    })
}

/// The text of the file at `path`, or of stdin for `-`.
pub fn read(path: &str, limit: usize) -> Result<String> {
    if path == "-" {
        return text::read(io::stdin().lock(), limit).map_err(|error| unreadable("stdin", &error));
    }
    if Path::new(path).is_dir() {
        return Err(failure(
            format!("{path} is a directory"),
            "name one file in it",
        ));
    }
    let text = File::open(path)
        .map_err(TextError::from)
        .and_then(|file| text::read(file, limit));
    text.map_err(|error| unreadable(path, &error))
}

fn unreadable(name: &str, error: &TextError) -> anyhow::Error {
    let hint = match error {
        TextError::Io(_) => "check the path, and that you may read the file",
        TextError::TooLarge(_) | TextError::NotText => "check that this is the file that you meant",
    };
    failure(format!("cannot read {name}: {error}"), hint)
}
