//! A copy of unsaved work, small enough to write after every edit.

use std::path::PathBuf;

use chipwright_formats::text;
use chipwright_level::{Level, Pack};
use chipwright_library::{Error, Loaded, read_set};
use serde::{Deserialize, Serialize};

use crate::{Document, PackFile};

/// Unsaved work: the edited levels as a text pack, and the places of the rest in the pack's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recovery {
    /// The name of the pack's file.
    pub name: String,
    source: Option<PathBuf>,
    /// Where a pack that has never been saved is to go.
    #[serde(default)]
    destination: Option<PathBuf>,
    fingerprint: u64,
    current: usize,
    levels: Vec<Entry>,
    edited: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    number: u32,
    /// The level of the file that this was read as.
    was: Option<usize>,
    /// Whether it is the next level of the text pack.
    edited: bool,
}

fn is_same_but_for_number(a: &Level, b: &Level) -> bool {
    if a.number == b.number {
        return a == b;
    }
    let mut renumbered = a.clone();
    renumbered.number = b.number;
    renumbered == *b
}

/// A pack with the same name and settings as `like`, and these levels.
fn repack(like: &Pack, levels: Vec<Level>) -> Pack {
    let mut pack = Pack::new(like.ruleset);
    (pack.name, pack.author) = (like.name.clone(), like.author.clone());
    (pack.description, pack.copyright) = (like.description.clone(), like.copyright.clone());
    (pack.last_level, pack.ice_blocks, pack.levels) = (like.last_level, like.ice_blocks, levels);
    pack
}

impl Document {
    /// The current level as a text pack, which any other pack can take in.
    pub fn level_as_text(&self) -> String {
        text::pack::write(&repack(self.pack(), vec![self.level().clone()]))
    }
}

impl Recovery {
    /// The document as it stands.
    pub fn new(doc: &Document, home: &PackFile) -> Self {
        let saved = if home.source.is_some() {
            home.saved.levels.as_slice()
        } else {
            &[]
        };
        let (mut levels, mut edited) = (Vec::new(), Vec::new());
        for (index, level) in doc.pack().levels.iter().enumerate() {
            let was = saved
                .iter()
                .position(|old| old.origin.is_some() && old.origin == level.origin)
                .or((index < saved.len() && level.origin.is_none()).then_some(index));
            // The current level is always written out, since a text pack needs one.
            let is_edited = index == doc.current()
                || !was.is_some_and(|was| is_same_but_for_number(level, &saved[was]));
            levels.push(Entry {
                number: level.number,
                was: was.filter(|_| !is_edited || level.origin.is_some()),
                edited: is_edited,
            });
            edited.extend(is_edited.then(|| level.clone()));
        }
        Self {
            name: home.name().into(),
            source: home.source.clone(),
            destination: home
                .path()
                .filter(|_| home.source.is_none())
                .and_then(|path| std::path::absolute(path).ok()),
            fingerprint: home.fingerprint,
            current: doc.current(),
            levels,
            edited: text::pack::write(&repack(doc.pack(), edited)),
        }
    }

    /// The work, still unsaved. If the pack's file has changed or gone, only the edited levels
    /// come back, with a warning and no file of their own.
    pub fn restore(&self) -> Result<Loaded<(Document, PackFile)>, Error> {
        let mut pack = read_set("the recovery copy", self.edited.as_bytes())?.value;
        let opened = self
            .source
            .as_deref()
            .and_then(|source| PackFile::open(source).ok())
            .map(|loaded| loaded.value.1);
        let mut warnings = Vec::new();
        let mut home = match opened.filter(|home| home.fingerprint == self.fingerprint) {
            Some(home) => {
                let mut edited = std::mem::take(&mut pack.levels).into_iter();
                let rebuild = |entry: &Entry| {
                    let old = entry.was.and_then(|was| home.saved.levels.get(was));
                    let mut level = if entry.edited {
                        edited.next()?
                    } else {
                        old?.clone()
                    };
                    if let Some(old) = old {
                        (level.origin, level.path) = (old.origin.clone(), old.path.clone());
                    }
                    level.number = entry.number;
                    Some(level)
                };
                pack.levels = self.levels.iter().filter_map(rebuild).collect();
                pack.origin = home.saved.origin.clone();
                home
            }
            None => {
                if pack.levels.len() < self.levels.len() {
                    warnings.push(Error::new(&self.name, "the file has changed or gone, so only the levels that you edited are recovered"));
                }
                pack.origin = None;
                let mut home = PackFile::nowhere(&self.name, &pack);
                if self.destination.is_some() {
                    (home.path, home.fingerprint) = (self.destination.clone(), self.fingerprint);
                }
                home
            }
        };
        home.fall_behind();
        let mut doc = Document::new(pack);
        doc.go_to(self.current);
        Ok(Loaded {
            value: (doc, home),
            warnings,
        })
    }
}
