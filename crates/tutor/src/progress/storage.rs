//! The saved form of progress, and the place that a front end provides for it.

use super::record::{Record, UnknownFields};
use course::Course;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::collections::BTreeMap;

const VERSION: u64 = 1;

/// Where one text is kept between visits, such as a file. Other tutors may share it.
pub trait Storage {
    /// What to call it in a message, such as its path.
    fn name(&self) -> String;

    /// `None` if nothing has been saved yet.
    fn read(&self) -> Result<Option<String>, StorageError>;

    /// Replaces the text in one step, so that a reader never gets half of it.
    fn write(&self, text: &str) -> Result<(), StorageError>;

    /// Keeps other tutors from writing until the result is dropped.
    fn lock(&self) -> Result<Box<dyn Any>, StorageError>;

    /// Moves a damaged text to where it will not be overwritten, and says where that is.
    fn set_aside(&self) -> Result<String, StorageError>;

    /// The course that is in this folder today. Finding none tells a move from a copy.
    fn course_in(&self, folder: &str) -> Option<Course>;
}

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    /// It cannot be read or written. This says why, and what to do.
    #[error("{0}")]
    Unavailable(String),
    #[error("it is from a newer Looplings, so it is left as it is; update Looplings to use it")]
    Newer,
    #[error("{0}")]
    Damaged(String),
}

/// The progress in every course.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Saved {
    version: u64,
    #[serde(default)]
    pub courses: BTreeMap<String, Record>,
    #[serde(flatten)]
    unknown: UnknownFields,
}

/// All that every version of the file has in common.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl Default for Saved {
    fn default() -> Self {
        Self {
            version: VERSION,
            courses: BTreeMap::new(),
            unknown: UnknownFields::new(),
        }
    }
}

impl Saved {
    pub fn read(storage: &dyn Storage) -> Result<Self, StorageError> {
        let Some(text) = storage.read()? else {
            return Ok(Self::default());
        };
        let saved = serde_json::from_str::<Self>(&text);
        // A newer file may have any shape, so it can fail to parse and yet be whole.
        let version = saved
            .as_ref()
            .map(|it| it.version)
            .or_else(|_| serde_json::from_str::<Versioned>(&text).map(|it| it.version));
        if version.is_ok_and(|it| it > VERSION) {
            return Err(StorageError::Newer);
        }
        saved.map_err(|error| StorageError::Damaged(error.to_string()))
    }

    pub fn write(&self, storage: &dyn Storage) -> Result<(), StorageError> {
        let text = serde_json::to_string_pretty(self).expect("every key is a string");
        storage.write(&(text + "\n"))
    }
}
