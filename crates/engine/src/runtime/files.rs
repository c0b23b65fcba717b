//! The program's `files`, laid out as a folder with the program in it.
//! Its paths have forward slashes on every system.

use super::Runtime;
use super::modules::MAIN_PATH;
use boa_engine::Context;
use boa_engine::vm::SourcePath;
use std::path::Path;

/// The folder that holds the program, and Node's working directory.
pub const ROOT: &str = "/app";

/// The absolute path that `path` means when seen from `folder`.
pub fn join(folder: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "" } else { folder };
    let mut parts = Vec::new();
    for part in start.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("/{}", parts.join("/"))
}

pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').unwrap_or(0).max(1).min(path.len())]
}

/// A path as front matter would give it.
pub fn short_name(path: &str) -> &str {
    let inside = path
        .strip_prefix(ROOT)
        .and_then(|rest| rest.strip_prefix('/'));
    inside.unwrap_or(path)
}

impl Runtime {
    /// The path of the program itself.
    pub fn main_file(&self) -> String {
        let extension = if self.program.module { "mjs" } else { "cjs" };
        format!("{ROOT}/main.{extension}")
    }

    /// The path and text of every file, the program's own included.
    pub fn files(&self) -> impl Iterator<Item = (String, &str)> {
        let given = self.program.front.files.iter();
        given
            .map(|(name, text)| (join(ROOT, name), text.as_str()))
            .chain([(self.main_file(), self.program.code.as_str())])
    }

    pub fn file(&self, path: &str) -> Option<&str> {
        self.files().find(|file| file.0 == path).map(|file| file.1)
    }

    /// The file whose code is running.
    pub fn running_file(&self, context: &Context) -> String {
        let frame = context.stack_trace().next();
        self.file_known_as(frame.and_then(|frame| match frame.code_block().path() {
            SourcePath::Path(path) => Some(&**path),
            _ => None,
        }))
    }

    /// The file that Boa knows by this path.
    pub(super) fn file_known_as(&self, path: Option<&Path>) -> String {
        let path = path
            .and_then(Path::to_str)
            .filter(|&path| path != MAIN_PATH);
        path.map_or_else(|| self.main_file(), String::from)
    }
}
