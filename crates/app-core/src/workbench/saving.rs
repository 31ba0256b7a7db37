//! Keeping a workbench in the store.

use std::collections::BTreeMap;

use chipwright_formats::text::moves::tick_of_step;
use serde::{Deserialize, Serialize};

use super::{Branch, Workbench};
use crate::Store;
use crate::store::Merge;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bookmark {
    pub(super) branch: usize,
    pub(super) position: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Document {
    /// Only for a person who looks in the folder.
    title: String,
    branches: Vec<Branch>,
    open: Bookmark,
    /// Each digit with its bookmark.
    bookmarks: Vec<(u8, Bookmark)>,
    macros: Vec<(u8, String)>,
}

impl Merge for Document {
    fn merge(&mut self, theirs: Self) {
        let mut places = Vec::new();
        for branch in theirs.branches {
            let is_same = |ours: &Branch| ours.route == branch.route && ours.edits == branch.edits;
            let place = self.branches.iter().position(is_same);
            places.push(place.unwrap_or(self.branches.len()));
            let Some(ours) = place.map(|place| &mut self.branches[place]) else {
                self.branches.push(branch);
                continue;
            };
            if !ours.note.contains(&branch.note) {
                ours.note = format!("{}\n{}", ours.note, branch.note)
                    .trim_start()
                    .into();
            }
            if ours.typed.is_empty() {
                ours.typed = branch.typed;
            }
        }
        for (digit, mark) in theirs.bookmarks {
            if let Some(&branch) = places.get(mark.branch)
                && self.bookmarks.iter().all(|ours| ours.0 != digit)
            {
                self.bookmarks.push((digit, Bookmark { branch, ..mark }));
            }
        }
        for (digit, moves) in theirs.macros {
            if self.macros.iter().all(|ours| ours.0 != digit) {
                self.macros.push((digit, moves));
            }
        }
    }
}

impl Workbench {
    /// Whether anything has changed since it was saved.
    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    /// Saves every branch, and takes in any that another running copy has saved.
    pub fn save(&mut self, store: &mut Store) {
        self.unsaved = false;
        let saved = store.update(&self.document(), |stored: &mut Document| {
            let is_known = |branch: &Branch| {
                self.stored
                    .iter()
                    .chain(&self.branches)
                    .any(|known| known.route == branch.route && known.edits == branch.edits)
            };
            let foreign: Vec<Branch> = stored
                .branches
                .drain(..)
                .filter(|branch| !is_known(branch))
                .collect();
            self.branches.extend(foreign);
            *stored = Document {
                title: self.timeline.level().title.clone(),
                branches: self.branches.clone(),
                open: Bookmark {
                    branch: self.current,
                    position: self.timeline.now(),
                },
                bookmarks: self.bookmarks.clone().into_iter().collect(),
                macros: self.macros.clone().into_iter().collect(),
            };
        });
        if let Some(saved) = saved {
            self.stored = saved.branches;
        }
    }

    pub(super) fn load(&mut self, store: &mut Store) {
        let stored: Document = store.load(&self.document());
        self.stored.clone_from(&stored.branches);
        self.branches = stored.branches;
        if self.branches.is_empty() {
            self.branches.push(self.empty_branch());
        }
        self.bookmarks = BTreeMap::from_iter(stored.bookmarks);
        self.macros = BTreeMap::from_iter(stored.macros);
        self.current = stored.open.branch.min(self.branches.len() - 1);
        self.reload(stored.open.position.max(tick_of_step(0, self.ruleset())));
        self.unsaved = false;
    }

    fn document(&self) -> String {
        format!("branches/{}-{}.json", self.key, self.ruleset())
    }
}
