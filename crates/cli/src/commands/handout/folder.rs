//! The output folder. A handout is drafted out of sight and then moved into place, and
//! it replaces only files that an earlier handout wrote and nobody has changed since.

use super::carry_on;
use crate::failure::failure;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;
use walkdir::WalkDir;

pub const LEARNERS: &str = "learners";
pub const TEACHER: &str = "teacher";
const RECEIPT: &str = "teacher/.written.json";

/// What a handout wrote: a checksum for each path, with `/` between folders.
#[derive(Default, Serialize, Deserialize)]
struct Receipt {
    version: u32,
    files: BTreeMap<String, String>,
}

/// Dropping it removes all that was written.
pub struct Draft {
    out: PathBuf,
    scratch: TempDir,
    receipt: Mutex<Receipt>,
}

/// Fails at once if a handout may not go in `out`.
pub fn check(out: &Path, force: bool) -> Result<()> {
    let cannot = |error| unwritable(out, &error);
    if out.exists() && fs::read_dir(out).map_err(cannot)?.next().is_some() && !force {
        let hint =
            "name a new folder, or add --force, which replaces only what an earlier handout wrote";
        return Err(failure(format!("{} is not empty", out.display()), hint));
    }
    others_files(out).map(drop)
}

impl Draft {
    pub fn begin(out: &Path) -> Result<Self> {
        let cannot = |error| unwritable(out, &error);
        // A move is all or nothing only within one disk.
        let full = std::path::absolute(out).map_err(cannot)?;
        let near = full.ancestors().find(|it| it.exists()).unwrap_or(&full);
        let scratch = TempDir::with_prefix_in(".handout-", near).map_err(cannot)?;
        let receipt = Receipt {
            version: 1,
            ..Receipt::default()
        };
        Ok(Self {
            out: out.into(),
            scratch,
            receipt: Mutex::new(receipt),
        })
    }

    /// Where a file of the draft is for now.
    pub fn path(&self, inner: &str) -> PathBuf {
        self.scratch.path().join(inner)
    }

    pub fn write(&self, inner: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        carry_on()?;
        let written = self
            .make_room(inner)
            .and_then(|it| fs::write(it, &contents));
        written.map_err(|error| unwritable(&self.out.join(inner), &error))?;
        let sum = checksum(contents.as_ref());
        self.receipt().files.insert(inner.into(), sum);
        Ok(())
    }

    pub fn discard(&self, inner: &str) {
        if fs::remove_file(self.path(inner)).is_ok() {
            self.receipt().files.remove(inner);
        }
    }

    /// Moves the draft into place.
    pub fn finish(mut self) -> Result<()> {
        let receipt = serde_json::to_vec(&*self.receipt())?;
        self.write(RECEIPT, receipt)?;
        for inner in others_files(&self.out)? {
            self.keep(&inner)?;
        }
        fs::create_dir_all(&self.out).map_err(|error| unwritable(&self.out, &error))?;
        let mut moves = Vec::new();
        for name in [LEARNERS, TEACHER] {
            let place = self.out.join(name);
            if place.exists() {
                moves.push((place.clone(), self.path(&format!("old-{name}"))));
            }
            moves.push((self.path(name), place));
        }
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                let mut back = moves[..done].iter().rev();
                if back
                    .try_for_each(|(from, to)| fs::rename(to, from))
                    .is_err()
                {
                    self.scratch.disable_cleanup(true);
                    let hint = format!("the old files are in {}", self.scratch.path().display());
                    return Err(failure(unwritable(&self.out, &error), hint));
                }
                return Err(unwritable(&self.out, &error));
            }
        }
        Ok(())
    }

    /// Brings someone else's file, or empty folder, along into the draft.
    fn keep(&self, inner: &Path) -> Result<()> {
        let old = self.out.join(inner);
        if old.is_file() && self.scratch.path().join(inner).exists() {
            return Err(in_the_way(&old, "was not written by a handout"));
        }
        let kept = self.make_room(inner).and_then(|new| match old.is_dir() {
            true => fs::create_dir_all(new),
            // Some disks have no links.
            false => fs::hard_link(&old, &new).or_else(|_| fs::copy(&old, &new).map(drop)),
        });
        kept.map_err(|error| unwritable(&old, &error))
    }

    fn make_room(&self, inner: impl AsRef<Path>) -> io::Result<PathBuf> {
        let path = self.scratch.path().join(inner);
        if let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) {
            fs::create_dir_all(folder)?;
        }
        Ok(path)
    }

    fn receipt(&self) -> MutexGuard<'_, Receipt> {
        self.receipt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What no handout wrote in the two folders that we replace. Fails if work would be lost.
fn others_files(out: &Path) -> Result<Vec<PathBuf>> {
    let receipt = fs::read(out.join(RECEIPT)).ok();
    let receipt: Option<Receipt> = receipt.and_then(|it| serde_json::from_slice(&it).ok());
    let mut others = Vec::new();
    for folder in [LEARNERS, TEACHER].map(|name| out.join(name)) {
        if folder.symlink_metadata().is_err() {
            continue;
        }
        for entry in WalkDir::new(&folder).follow_root_links(false) {
            let entry = entry.map_err(|error| unwritable(&folder, &error.into()))?;
            let (path, cannot) = (entry.path(), |error| unwritable(entry.path(), &error));
            let inner = path.strip_prefix(out)?;
            if entry.file_type().is_dir() {
                let is_empty = fs::read_dir(path).map_err(cannot)?.next().is_none();
                others.extend(is_empty.then(|| inner.to_path_buf()));
                continue;
            }
            if !entry.file_type().is_file() {
                return Err(in_the_way(path, "is a link or a special file"));
            }
            let name = inner.to_string_lossy().replace(MAIN_SEPARATOR, "/");
            match receipt.as_ref().and_then(|it| it.files.get(&name)) {
                Some(sum) if *sum == checksum(&fs::read(path).map_err(cannot)?) => {}
                Some(_) => return Err(in_the_way(path, "has changed since a handout wrote it")),
                None if name == RECEIPT && receipt.is_some() => {}
                None => others.push(inner.into()),
            }
        }
    }
    Ok(others)
}

/// FNV-1a. The standard library's hash may change between releases, and receipts must last.
fn checksum(bytes: &[u8]) -> String {
    let mix = |sum: u64, byte: &u8| (sum ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn in_the_way(path: &Path, why: &str) -> anyhow::Error {
    let message = format!("{} {why}, so nothing was replaced", path.display());
    failure(message, "move it elsewhere, or give --out a new folder")
}

fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
    let hint = "give --out a folder that you can write to, on a disk with room";
    failure(format!("cannot write {}: {error}", path.display()), hint)
}
