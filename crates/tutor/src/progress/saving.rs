//! Keeps the record in memory and the one in storage the same.

use super::record::Record;
use super::storage::Saved;
use super::{Progress, Storage, StorageError};
use std::cell::LazyCell;
use std::collections::HashSet;

impl Progress<'_> {
    /// Picks up what other tutors have saved, and saves what could not be saved before.
    pub fn sync(&mut self) {
        let Some(storage) = self.storage.take() else {
            return self.unsaved.clear();
        };
        let synced = self
            .load(&*storage)
            .and_then(|needs_saving| match needs_saving {
                true => self.save(&*storage),
                false => Ok(()),
            });
        match (&synced, self.is_failing) {
            (Err(error), false) => {
                let name = storage.name();
                (self.notices).push(format!("progress is not being saved to {name}: {error}"));
            }
            (Ok(()), true) => self.notices.push("progress is being saved again".into()),
            _ => {}
        }
        self.is_failing = synced.is_err();
        self.storage = Some(storage);
    }

    /// Whether every change has reached the storage.
    pub fn is_saved(&self) -> bool {
        self.storage.is_some() && !self.is_failing
    }

    /// What has gone wrong with saving since this was last called. Show each one.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub(super) fn update(&mut self, change: impl Fn(&mut Record) + 'static) {
        self.update_unsaved(change);
        self.sync();
    }

    pub(super) fn update_unsaved(&mut self, change: impl Fn(&mut Record) + 'static) {
        change(&mut self.record);
        self.unsaved.push(Box::new(change));
    }

    /// Reads without the lock, unless there is something to write. Returns whether there is.
    fn load(&mut self, storage: &dyn Storage) -> Result<bool, StorageError> {
        if !self.unsaved.is_empty() {
            return Ok(true);
        }
        let mut saved = match Saved::read(storage) {
            Err(StorageError::Damaged(_)) => return Ok(true),
            saved => saved?,
        };
        let has_changed = self.identity.claim(&mut saved.courses, storage);
        self.record = self.own_record(&mut saved).clone();
        Ok(has_changed)
    }

    /// Makes the unsaved changes again, on top of whatever another tutor has saved.
    fn save(&mut self, storage: &dyn Storage) -> Result<(), StorageError> {
        let _lock = storage.lock()?;
        let mut saved = match Saved::read(storage) {
            Err(StorageError::Damaged(cause)) => {
                let aside = storage.set_aside()?;
                self.notices.push(format!(
                    "the progress file is damaged ({cause}), so it is kept as {aside} and a new one is started"
                ));
                // What was read before the damage is still good.
                let known = self.record.clone();
                self.unsaved = vec![Box::new(move |record| record.clone_from(&known))];
                Saved::default()
            }
            saved => saved?,
        };
        self.identity.claim(&mut saved.courses, storage);
        let record = self.own_record(&mut saved);
        self.unsaved.iter().for_each(|change| change(record));
        record.checksums.clone_from(&self.identity.checksums);
        self.record = record.clone();
        saved.write(storage)?;
        self.unsaved.clear();
        Ok(())
    }

    /// This course's record, with renamed exercises under their ids of today.
    fn own_record<'s>(&self, saved: &'s mut Saved) -> &'s mut Record {
        let record = saved.courses.entry(self.identity.key.clone()).or_default();
        let exercises = || self.course.unordered_exercises();
        let ids = LazyCell::new(|| HashSet::<_>::from_iter(exercises().map(|it| &it.id)));
        let is_in_use = |id: &String| ids.contains(id);
        // Looking for former ids reads the whole course, which few records call for.
        if record.exercises.keys().all(is_in_use) {
            return record;
        }
        for exercise in exercises() {
            for former in (exercise.former_ids().iter()).filter(|id| !is_in_use(id)) {
                if let Some(old) = record.exercises.remove(former) {
                    let entry = record.exercises.entry(exercise.id.clone());
                    entry.or_default().absorb(old);
                }
            }
        }
        record
    }
}
