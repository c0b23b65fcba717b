//! One file of a course, read when it is first needed.

use crate::CourseError;
use crate::challenge::ENDING;
use model::MAX_PROGRAM_BYTES;
use model::text::{self, TextError};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// A lesson, program or other page, in the binary or on disk.
#[derive(Debug)]
pub struct CourseFile {
    /// Where it is, as messages should name it.
    pub path: PathBuf,
    /// Its path inside the folder of lessons or of exercises.
    inner: PathBuf,
    embedded: Option<&'static [u8]>,
    text: OnceLock<Result<String, CourseError>>,
}

impl CourseFile {
    pub(crate) fn embedded(folder: &Path, inner: &Path, bytes: &'static [u8]) -> Self {
        Self {
            path: folder.join(inner),
            inner: inner.into(),
            embedded: Some(bytes),
            text: OnceLock::new(),
        }
    }

    /// The file at `path`, which lies under `folder`.
    pub fn on_disk(folder: &Path, path: PathBuf) -> Self {
        Self {
            inner: path.strip_prefix(folder).unwrap_or(&path).into(),
            path: path.strip_prefix(".").unwrap_or(&path).into(),
            embedded: None,
            text: OnceLock::new(),
        }
    }

    pub fn text(&self) -> Result<&str, CourseError> {
        let text = self.text.get_or_init(|| {
            self.read().map_err(|error| CourseError::Unreadable {
                path: self.path.clone(),
                cause: error.to_string(),
            })
        });
        text.as_deref().map_err(Clone::clone)
    }

    fn read(&self) -> Result<String, TextError> {
        // A site's course is decoded already, and the decoders' tables would be a large download.
        if cfg!(target_family = "wasm") {
            return Ok(String::from_utf8_lossy(self.embedded.unwrap_or_default()).into());
        }
        match self.embedded {
            Some(bytes) => text::read(bytes, MAX_PROGRAM_BYTES),
            None => text::read(File::open(&self.path)?, MAX_PROGRAM_BYTES),
        }
    }

    /// Its name without the extension.
    pub fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }

    pub(crate) fn is_page(&self) -> bool {
        self.has_extension(&["md"]) && !self.is_challenge()
    }

    pub(crate) fn is_challenge(&self) -> bool {
        let (path, ending) = (self.path.as_os_str().as_encoded_bytes(), ENDING.as_bytes());
        path[path.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending)
    }

    pub(crate) fn is_program(&self) -> bool {
        self.has_extension(&["js", "mjs", "cjs"])
    }

    fn has_extension(&self, wanted: &[&str]) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        wanted.iter().any(|one| extension.eq_ignore_ascii_case(one))
    }

    /// The outermost folder that holds it, inside the folder of exercises.
    pub(crate) fn folder(&self) -> Option<String> {
        let name = self.inner.parent()?.iter().next()?;
        Some(name.to_string_lossy().into_owned())
    }
}
