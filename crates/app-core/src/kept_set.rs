//! The sets of which the store has its own copy: those downloaded, and those opened in a browser.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chipwright_level::Pack;
use chipwright_library::{Error, Loaded, Picked, Purpose};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::Store;
use crate::community::Listing;
use crate::store::Merge;

pub(crate) const DOCUMENT: &str = "packs.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct File {
    /// The name that it came with, which is only ever text.
    name: String,
    /// Its name in the store.
    stored: String,
}

impl File {
    fn by_content(name: &str, bytes: &[u8]) -> Self {
        Self {
            name: name.into(),
            stored: format!("files/{:032x}", xxh3_128(bytes)),
        }
    }
}

/// A set in the store.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KeptSet {
    /// What to give [`OpenSet::new`](crate::OpenSet::new). It is the same on every machine.
    pub source: String,
    /// What to call it.
    pub title: String,
    /// How many levels it has.
    pub levels: usize,
    /// How the service listed it when it was downloaded. `None` for a file that the user opened.
    pub listing: Option<Listing>,
    /// The set, and then the files that go with it.
    files: Vec<File>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Document {
    pub(crate) sets: Vec<KeptSet>,
}

impl Merge for Document {
    fn merge(&mut self, theirs: Self) {
        for mut set in theirs.sets {
            let stored = set.stored().unwrap_or_default().to_owned();
            let is_same = |ours: &KeptSet| match &set.listing {
                Some(listing) => ours.is_download_of(listing),
                None => ours.stored() == Some(&stored),
            };
            if self.sets.iter().any(is_same) {
                continue;
            }
            // Two files of one name are both kept.
            if self.sets.iter().any(|ours| ours.source == set.source) {
                set.source = format!("@{stored}/{}", set.source);
            }
            self.sets.push(set);
        }
    }
}

impl KeptSet {
    /// Every set whose file is there, the latest first.
    pub fn all(store: &mut Store) -> Vec<Self> {
        let mut sets = store.load::<Document>(DOCUMENT).sets;
        if !sets.is_empty() {
            let names = store.names().unwrap_or_default();
            sets.retain(|set| names.iter().any(|name| set.stored() == Some(name)));
        }
        sets
    }

    /// The set with this source.
    pub fn of(store: &mut Store, source: &str) -> Option<Self> {
        let sets = store.load::<Document>(DOCUMENT).sets;
        sets.into_iter().find(|set| set.source == source)
    }

    /// Keeps files that were opened as `pack`, the set first, in place of any set of the same name.
    pub fn keep(store: &mut Store, files: &[Picked], pack: &Pack) -> Option<Self> {
        let (mut kept, mut contents) = (Vec::new(), BTreeMap::new());
        for file in files {
            let bytes = file.bytes().ok()?;
            let file = File::by_content(&file.name().to_string_lossy(), &bytes);
            contents.insert(file.stored.clone(), bytes);
            kept.push(file);
        }
        let source = kept.first()?.name.clone();
        let set = Self {
            title: if pack.name.is_empty() {
                &source
            } else {
                &pack.name
            }
            .clone(),
            source,
            levels: pack.levels.len(),
            listing: None,
            files: kept,
        };
        let is_written = contents
            .iter()
            .all(|(name, bytes)| store.write_file(name, bytes));
        (is_written && set.enter(store)).then_some(set)
    }

    /// A download, which is not in the store yet. Its file is named by us alone.
    pub(crate) fn of_download(listing: Listing, pack: &Pack) -> Self {
        let extension = if pack.sources.archive.is_some() {
            "zip"
        } else {
            "dat"
        };
        let name = format!("{}.{extension}", listing.key());
        Self {
            source: format!("@packs/{name}"),
            title: listing.title().into(),
            levels: pack.levels.len(),
            listing: Some(listing),
            files: vec![File {
                stored: format!("packs/{name}"),
                name,
            }],
        }
    }

    /// Returns whether the store took it. A story that was added to an earlier edition stays.
    pub(crate) fn keep_download(&mut self, store: &mut Store, bytes: &[u8]) -> bool {
        let earlier = Self::of(store, &self.source).map(|set| set.files);
        self.files.extend(earlier.into_iter().flatten().skip(1));
        store.write_file(&self.files[0].stored, bytes) && self.enter(store)
    }

    /// Keeps a CCX file with the set.
    pub fn keep_story(mut self, store: &mut Store, story: &Picked) {
        let Ok(bytes) = story.bytes() else { return };
        let file = File::by_content("story.ccx", &bytes);
        if self.files.iter().all(|kept| kept.stored != file.stored)
            && store.write_file(&file.stored, &bytes)
        {
            self.files.push(file);
            self.enter(store);
        }
    }

    /// Takes it out of the store. Wins and branches stay.
    pub fn remove(&self, store: &mut Store) {
        self.replace(store, None);
    }

    fn enter(&self, store: &mut Store) -> bool {
        self.replace(store, Some(self))
    }

    fn replace(&self, store: &mut Store, new: Option<&Self>) -> bool {
        let mut old = Vec::new();
        let is_replaced = |set: &mut Self| {
            set.source == self.source
                || self
                    .listing
                    .as_ref()
                    .is_some_and(|listing| set.is_download_of(listing))
        };
        let Some(Document { sets }) = store.update(DOCUMENT, |document: &mut Document| {
            old.extend(
                document
                    .sets
                    .extract_if(.., is_replaced)
                    .flat_map(|set| set.files),
            );
            document.sets.splice(..0, new.cloned());
        }) else {
            return false;
        };
        let is_used = |file: &File| {
            sets.iter()
                .flat_map(|set| &set.files)
                .any(|used| used.stored == file.stored)
        };
        let is_a_set = |file: &File| {
            ["files/", "packs/"]
                .iter()
                .any(|folder| file.stored.starts_with(folder))
        };
        for file in old.iter().filter(|file| !is_used(file) && is_a_set(file)) {
            store.remove_file(&file.stored);
        }
        true
    }

    /// Reads it.
    pub fn open(&self, store: &Store) -> Result<Loaded<Pack>, Error> {
        let gone = || Error::new(&self.title, "its file is no longer in the store");
        let read = |file: &File| match store.read_file(&file.stored) {
            Ok(bytes) => Ok(Picked::Bytes {
                name: file.name.clone(),
                bytes: bytes.ok_or_else(gone)?,
            }),
            Err(error) => Err(Error::new(&self.title, format!("cannot read it: {error}"))),
        };
        let set = read(self.files.first().ok_or_else(gone)?)?;
        let others = self.files[1..].iter().map(read);
        let (others, lost): (Vec<_>, Vec<_>) = others.partition(Result::is_ok);
        let others: Vec<Picked> = others.into_iter().flatten().collect();
        let mut loaded = set.open_set(&others)?;
        loaded
            .warnings
            .extend(lost.into_iter().filter_map(Result::err));
        for story in others
            .iter()
            .filter(|file| file.purpose() == Purpose::Story)
        {
            loaded
                .warnings
                .extend(story.add_story_to(&mut loaded.value).err());
        }
        loaded.value.name.clone_from(&self.title);
        Ok(loaded)
    }

    /// Where its file is, on a desktop.
    pub fn path(&self, store: &Store) -> Option<PathBuf> {
        store.path(self.stored()?)
    }

    /// Whether it is some edition of the listed set.
    pub fn is_download_of(&self, listed: &Listing) -> bool {
        self.listing
            .as_ref()
            .is_some_and(|own| own.key() == listed.key())
    }

    /// Whether the listed set is a later edition of it, which may be downloaded.
    pub fn is_older_than(&self, listed: &Listing) -> bool {
        // The mirror gives no date to go by.
        let is_later = |own: &Listing| own.id.is_some() && listed.edition() > own.edition();
        self.is_download_of(listed)
            && listed.is_downloadable()
            && self.listing.as_ref().is_some_and(is_later)
    }

    fn stored(&self) -> Option<&str> {
        self.files.first().map(|file| file.stored.as_str())
    }
}
