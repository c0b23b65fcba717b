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
    /// The outermost folder that holds it, inside the folder of lessons or of exercises.
    pub(crate) folder: Option<String>,
    embedded: Option<&'static [u8]>,
    text: OnceLock<Result<String, CourseError>>,
}

impl CourseFile {
    pub(crate) fn embedded(folder: &Path, inner: &Path, bytes: &'static [u8]) -> Self {
        // Every start lists the whole course, and `join` would allocate twice for each file.
        let mut path =
            PathBuf::with_capacity(folder.as_os_str().len() + 1 + inner.as_os_str().len());
        path.extend([folder, inner]);
        Self {
            path,
            folder: outermost_folder(inner),
            embedded: Some(bytes),
            text: OnceLock::new(),
        }
    }

    /// The file at `path`, which lies under `folder`.
    pub fn on_disk(folder: &Path, path: PathBuf) -> Self {
        Self {
            folder: outermost_folder(path.strip_prefix(folder).unwrap_or(&path)),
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
        stem.to_string_lossy().into()
    }

    pub(crate) fn is_page(&self) -> bool {
        self.ends_with(".md") && !self.is_challenge()
    }

    pub(crate) fn is_challenge(&self) -> bool {
        self.ends_with(ENDING)
    }

    pub(crate) fn is_program(&self) -> bool {
        [".js", ".mjs", ".cjs"]
            .iter()
            .any(|ending| self.ends_with(ending))
    }

    fn ends_with(&self, ending: &str) -> bool {
        let path = self.path.as_os_str().as_encoded_bytes();
        path[path.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
    }
}

fn outermost_folder(file: &Path) -> Option<String> {
    let mut names = file.iter();
    let first = names.next()?;
    names.next().map(|_| first.to_string_lossy().into())
}
