//! A copy of unsaved work, small enough to write after every edit.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use chipwright_formats::{c2g::steam_part, text};
use chipwright_level::{Level, Pack};
use chipwright_library::{Error, Loaded, Picked, read_set};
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
    /// Where there is no `source` to read again: the name and Base64 of each file that the pack was read from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    originals: Vec<(String, String)>,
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
    /// An edited C2M level's path in its zip.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    path: String,
}

fn is_same_but_for_its_place(a: &Level, b: &Level) -> bool {
    a == b || {
        let mut moved = a.clone();
        (moved.number, moved.setting) = (b.number, b.setting);
        moved == *b && steam_part(a.setting) == steam_part(b.setting)
    }
}

/// The files that a pack was read from, the set first.
fn originals(pack: &Pack) -> Vec<(String, String)> {
    let lone_level = || {
        pack.levels.iter().find_map(|level| {
            level
                .origin
                .as_ref()
                .filter(|bytes| bytes.starts_with(b"CC2M"))
        })
    };
    let set = pack
        .sources
        .archive
        .as_ref()
        .or(pack.origin.as_ref())
        .or_else(lone_level);
    let story = pack
        .sources
        .ccx
        .as_ref()
        .filter(|_| set.is_some() && pack.sources.archive.is_none());
    let file = |(extension, bytes): (&str, Option<_>)| {
        Some((
            format!("{}.{extension}", pack.name),
            BASE64_STANDARD.encode(bytes?),
        ))
    };
    [("set", set), ("ccx", story)]
        .into_iter()
        .filter_map(file)
        .collect()
}

fn read_originals(files: &[(String, String)]) -> Option<Pack> {
    let file = |(name, text): &(String, String)| {
        Some(Picked::Bytes {
            name: name.clone(),
            bytes: BASE64_STANDARD.decode(text).ok()?,
        })
    };
    let files: Vec<_> = files.iter().map(file).collect::<Option<_>>()?;
    Some(files.first()?.open_set(&files).ok()?.value)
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
        let originals = if home.source.is_some() {
            Vec::new()
        } else {
            originals(doc.pack())
        };
        let original = read_originals(&originals);
        let saved = home
            .source
            .as_ref()
            .map(|_| &home.saved)
            .or(original.as_ref());
        let saved = saved.map_or(&[][..], |pack| &pack.levels);
        let (mut levels, mut edited) = (Vec::new(), Vec::new());
        for (index, level) in doc.pack().levels.iter().enumerate() {
            let was = saved
                .iter()
                .position(|old| old.origin.is_some() && old.origin == level.origin)
                .or((index < saved.len() && level.origin.is_none()).then_some(index));
            // The current level is always written out, since a text pack needs one.
            let is_edited = index == doc.current()
                || !was.is_some_and(|was| is_same_but_for_its_place(level, &saved[was]));
            levels.push(Entry {
                number: level.number,
                was: was.filter(|_| !is_edited || level.origin.is_some()),
                edited: is_edited,
                path: if is_edited {
                    level.path.clone()
                } else {
                    String::new()
                },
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
            originals,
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
        let opened = opened.filter(|home| home.fingerprint == self.fingerprint);
        let original = read_originals(&self.originals);
        let mut warnings = Vec::new();
        match opened
            .as_ref()
            .map(|home| &home.saved)
            .or(original.as_ref())
        {
            Some(saved) => self.lay_over(saved, &mut pack),
            None if pack.levels.len() < self.levels.len() => {
                warnings.push(Error::new(&self.name, "the file has changed or gone, so only the levels that you edited are recovered"));
                pack.origin = None;
            }
            None => self.lay_over(&Pack::new(pack.ruleset), &mut pack),
        }
        let mut home = opened.unwrap_or_else(|| PackFile::nowhere(&self.name, &pack));
        if self.destination.is_some() {
            (home.path, home.fingerprint) = (self.destination.clone(), self.fingerprint);
        }
        home.fall_behind();
        let mut doc = Document::new(pack);
        doc.go_to(self.current);
        Ok(Loaded {
            value: (doc, home),
            warnings,
        })
    }

    /// Makes `pack`, which has only the edited levels, whole again.
    fn lay_over(&self, saved: &Pack, pack: &mut Pack) {
        let mut edited = std::mem::take(&mut pack.levels).into_iter();
        let rebuild = |entry: &Entry| {
            let old = entry.was.and_then(|was| saved.levels.get(was));
            let mut level = if entry.edited {
                edited.next()?
            } else {
                old?.clone()
            };
            level
                .path
                .clone_from(old.map_or(&entry.path, |old| &old.path));
            if let Some(old) = old {
                level.origin.clone_from(&old.origin);
                if self.lacks_script_settings() {
                    (level.setting, level.story.music) = (old.setting, old.story.music.clone());
                    (level.story.unfit_for, level.story.markup) =
                        (old.story.unfit_for.clone(), old.story.markup.clone());
                }
            }
            level.number = entry.number;
            Some(level)
        };
        pack.levels = self.levels.iter().filter_map(rebuild).collect();
        (pack.origin, pack.sources) = (saved.origin.clone(), saved.sources.clone());
        pack.refresh_settings();
    }

    /// Version 1 of the text pack, which is all that version 0.1 wrote, cannot say them. Nor can the editor remove them.
    fn lacks_script_settings(&self) -> bool {
        self.edited.starts_with("chipwright pack 1")
    }
}
