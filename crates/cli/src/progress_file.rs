//! The file that progress is saved in.

use course::Course;
use directories::ProjectDirs;
use engine::text::{self, TextError};
use std::any::Any;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::NamedTempFile;
use tutor::{Day, Progress, Storage, StorageError};

const NAME: &str = "progress.json";
const MAX_BYTES: usize = 64 << 20;

/// The waits between tries at a file that another program has open: 635 ms in all.
const WAITS_MS: [u64; 7] = [5, 10, 20, 40, 80, 160, 320];

/// Reads it from `LOOPLINGS_HOME`, or from the system's folder for a user's data.
pub fn open(course: &Course) -> Progress<'_> {
    let chosen = std::env::var_os("LOOPLINGS_HOME").filter(|path| !path.is_empty());
    let usual = || Some(ProjectDirs::from("", "", "looplings")?.data_dir().into());
    let folder = chosen.map(PathBuf::from).or_else(usual);
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let today = Day(since_1970.as_secs() / (24 * 60 * 60));
    Progress::open(course, today, ProgressFile { folder })
}

struct ProgressFile {
    folder: Option<PathBuf>,
}

impl ProgressFile {
    fn folder(&self) -> Result<&Path, StorageError> {
        let homeless = "there is no home folder; set LOOPLINGS_HOME";
        (self.folder.as_deref()).ok_or_else(|| StorageError::Unavailable(homeless.into()))
    }
}

impl Storage for ProgressFile {
    fn name(&self) -> String {
        let folder = self.folder().unwrap_or(Path::new(""));
        folder.join(NAME).display().to_string()
    }

    fn read(&self) -> Result<Option<String>, StorageError> {
        let path = self.folder()?.join(NAME);
        let file = match retry_while(is_in_use, || File::open(&path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(unavailable)?,
        };
        match text::read(file, MAX_BYTES) {
            Ok(text) => Ok(Some(text)),
            Err(TextError::Io(error)) => Err(unavailable(error)),
            Err(other) => Err(StorageError::Damaged(other.to_string())),
        }
    }

    fn write(&self, text: &str) -> Result<(), StorageError> {
        let folder = self.folder()?;
        let replace = || {
            // The error of a temporary file would name a path that means nothing to anyone.
            let mut file = NamedTempFile::new_in(folder).map_err(|error| error.kind())?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(folder.join(NAME))?;
            Ok(())
        };
        retry_while(is_in_use, replace).map_err(unavailable)
    }

    /// The system also lets go of the lock if we are killed.
    fn lock(&self) -> Result<Box<dyn Any>, StorageError> {
        let folder = self.folder()?;
        fs::create_dir_all(folder).map_err(unavailable)?;
        let mut options = OpenOptions::new();
        options.create(true).write(true).truncate(false);
        let file = options.open(folder.join("progress.lock"));
        let file = file.map_err(unavailable)?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => Err(unavailable(error)),
            _ => Ok(Box::new(file)),
        }
    }

    fn set_aside(&self) -> Result<String, StorageError> {
        let folder = self.folder()?;
        let mut paths = (1u64..).map(|n| folder.join(format!("progress.damaged-{n}.json")));
        let aside = paths.find(|path| !path.exists());
        let aside = aside.expect("the numbers do not run out");
        retry_while(is_in_use, || fs::rename(folder.join(NAME), &aside)).map_err(unavailable)?;
        Ok(aside.display().to_string())
    }

    fn course_in(&self, folder: &str) -> Option<Course> {
        let course = Course::open(Path::new(folder)).ok();
        // A link that was left in a moved folder's place leads to the new one.
        course.filter(|course| course.full_path() == Some(Path::new(folder)))
    }
}

fn unavailable(error: io::Error) -> StorageError {
    // Windows denies access alike to a file that is in use and to one that is not ours.
    let first = match is_in_use(&error) {
        true => "close any program that has the file open, or ",
        false => "",
    };
    let advice = "set LOOPLINGS_HOME to a folder that you may write to";
    StorageError::Unavailable(format!("{error}; {first}{advice}"))
}

/// Windows will not replace a file that is open elsewhere, and virus scanners, search
/// indexers and sync clients all open a file for a moment after it changes.
fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    let code = error.raw_os_error();
    cfg!(windows)
        && matches!(
            code,
            Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

fn retry_while<T>(
    is_passing: impl Fn(&io::Error) -> bool,
    mut operation: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for wait in WAITS_MS {
        match operation() {
            Err(error) if is_passing(&error) => std::thread::sleep(Duration::from_millis(wait)),
            outcome => return outcome,
        }
    }
    operation()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_passing_failure_is_tried_again() {
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::ResourceBusy;
        for (first, succeeds) in [(ErrorKind::ResourceBusy, true), (ErrorKind::Other, false)] {
            let mut outcomes = [Err(first.into()), Ok(())].into_iter();
            let outcome = retry_while(is_busy, || outcomes.next().unwrap());
            assert_eq!(outcome.is_ok(), succeeds);
        }
    }
}
