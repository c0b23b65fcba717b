//! The progress file on disk.

use super::record::{Record, Unknown};
use engine::text::{self, TextError};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const VERSION: u64 = 1;
const MAX_BYTES: usize = 64 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Contents {
    version: u64,
    #[serde(default)]
    pub courses: BTreeMap<String, Record>,
    #[serde(flatten)]
    unknown: Unknown,
}

impl Default for Contents {
    fn default() -> Self {
        Self {
            version: VERSION,
            courses: BTreeMap::new(),
            unknown: Unknown::new(),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum StoreError {
    #[error("{0}; set LOOPLINGS_HOME to a folder that you may write to")]
    Io(#[from] io::Error),
    #[error("it is from a newer Looplings, so it is left as it is; update Looplings to use it")]
    Newer,
    #[error("{0}")]
    Damaged(String),
}

/// The folder that holds the file.
#[derive(Debug)]
pub(super) struct Store(pub PathBuf);

impl Store {
    pub fn path(&self) -> PathBuf {
        self.0.join("progress.json")
    }

    /// Needs no lock, since the file is only ever replaced whole.
    pub fn read(&self) -> Result<Contents, StoreError> {
        let file = match File::open(self.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Contents::default()),
            file => file?,
        };
        let text = text::read(file, MAX_BYTES).map_err(|error| match error {
            TextError::Io(error) => StoreError::Io(error),
            other => StoreError::Damaged(other.to_string()),
        })?;
        // The version comes first, because a newer file may have any shape.
        let damaged = |error: serde_json::Error| StoreError::Damaged(error.to_string());
        let value: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        if value["version"].as_u64().is_some_and(|it| it > VERSION) {
            return Err(StoreError::Newer);
        }
        serde_json::from_value(value).map_err(damaged)
    }

    /// Keeps other terminals from writing until the result is dropped, or we are killed.
    pub fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let path = self.0.join("progress.lock");
        let mut options = OpenOptions::new();
        let file = options
            .create(true)
            .write(true)
            .truncate(false)
            .open(path)?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
            _ => Ok(file),
        }
    }

    pub fn write(&self, contents: &Contents) -> io::Result<()> {
        // The error of a temporary file would name a path that means nothing to anyone.
        let mut file = NamedTempFile::new_in(&self.0).map_err(|error| error.kind())?;
        file.write_all((serde_json::to_string_pretty(contents)? + "\n").as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(self.path())?;
        Ok(())
    }

    /// Moves the file to a name that nothing has, and returns that.
    pub fn set_aside(&self) -> io::Result<PathBuf> {
        let names = (1u64..).map(|n| self.0.join(format!("progress.damaged-{n}.json")));
        let free = names.into_iter().find(|path| !Path::exists(path));
        let aside = free.expect("the numbers do not run out");
        fs::rename(self.path(), &aside)?;
        Ok(aside)
    }
}
