//! A timed workshop: ours from `lessons/plans/`, or a teacher's own file.

use crate::failure::failure;
use crate::input;
use anyhow::Result;
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use std::path::Path;

static PLANS: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons/plans");

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    version: u32,
    pub title: String,
    #[serde(default)]
    pub notes: String,
    pub parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub title: String,
    pub minutes: u32,
    /// Lessons, exercise ids, or files beside the plan.
    #[serde(default)]
    pub questions: Vec<String>,
    #[serde(default)]
    pub notes: String,
}

/// The names of our plans.
pub fn names() -> impl Iterator<Item = &'static str> {
    let stems = PLANS.files().map(|file| file.path().file_stem());
    stems.filter_map(|stem| stem?.to_str())
}

/// The plan that `argument` names, if it names one.
pub fn find(argument: &str) -> Result<Option<Plan>> {
    let extension = Path::new(argument).extension().unwrap_or_default();
    let text = match PLANS.get_file(format!("{}.yaml", argument.to_lowercase())) {
        Some(file) => String::from_utf8_lossy(file.contents()).into_owned(),
        None if extension == "yaml" || extension == "yml" => {
            input::read(argument, engine::MAX_PROGRAM_BYTES)?
        }
        None => return Ok(None),
    };
    let plan: Plan = engine::yaml::parse(&text).map_err(|error| {
        let hint = "a plan has `version: 1`, a `title` and `parts`, each with a `title`, `minutes`, `questions` and `notes`";
        failure(format!("{argument} is not a plan: {error}"), hint)
    })?;
    if plan.version > VERSION {
        let message = format!("{argument} is for a later release of Looplings");
        return Err(failure(message, "update Looplings"));
    }
    Ok(Some(plan))
}
