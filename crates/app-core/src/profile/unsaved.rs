//! Wins that the store has refused. They stay in memory, to be tried again or exported.

use chipwright_library::Error;

use super::{Profile, wins_document};
use crate::{LevelKey, Store, backup};

/// What to tell a user whose wins could not be saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnsavedWins {
    /// The titles of their levels.
    pub titles: Vec<String>,
    /// Why the last of them could not be saved.
    pub cause: String,
    /// It changes with each new win, so that the user need be told only once of each.
    pub revision: usize,
}

impl Profile {
    pub(super) fn unsaved_levels(&self) -> Vec<LevelKey> {
        let unsaved = self.store.unsaved();
        let keys = self.wins.keys().copied();
        match unsaved.keys().any(|name| name.starts_with("wins/")) {
            true => keys
                .filter(|key| unsaved.contains_key(&wins_document(key)))
                .collect(),
            false => Vec::new(),
        }
    }

    /// The wins that are in memory only, as of the last [`Store::take_reports`].
    pub fn unsaved_wins(&self) -> Option<UnsavedWins> {
        let mut levels = self.unsaved_levels();
        levels.sort_by_key(|key| &self.wins[key].title);
        Some(UnsavedWins {
            cause: self.store.unsaved()[&wins_document(levels.last()?)].clone(),
            titles: Vec::from_iter(levels.iter().map(|key| self.wins[key].title.clone())),
            revision: self.recorded,
        })
    }

    /// A [backup] of those wins alone. Unlike a solution file, it keeps which were unaided.
    pub fn export_unsaved_wins(&self) -> Result<Vec<u8>, Error> {
        let mut alone = Store::in_memory();
        for key in self.unsaved_levels() {
            self.wins[&key].save(key, &mut alone);
        }
        Ok(backup::write(&mut alone)?.value)
    }
}
