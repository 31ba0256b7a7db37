//! What the app remembers: small versioned JSON documents, each changed by reading it afresh,
//! so that two running copies keep each other's work.

mod files;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod merge;
pub(crate) mod route_text;
mod storage;

use std::collections::BTreeMap;
use std::io;

pub(crate) use files::is_plain_name;
#[cfg(not(target_arch = "wasm32"))]
pub use folder::FolderStorage;
pub use merge::merge_stored;
pub(crate) use merge::{Merge, fill_in};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use storage::{MemoryStorage, Storage};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Documents on a [`Storage`]. Trouble never stops play: it is kept for [`Store::take_reports`].
pub struct Store {
    storage: Box<dyn Storage>,
    reports: Vec<String>,
    /// Why each document whose last change was lost could not be saved.
    unsaved: BTreeMap<String, String>,
}

impl Store {
    /// A store on `storage`.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            reports: Vec::new(),
            unsaved: BTreeMap::new(),
        }
    }

    /// A store that keeps nothing for the next run.
    pub fn in_memory() -> Self {
        Self::new(MemoryStorage::default())
    }

    /// The user's own store.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn home() -> Self {
        FolderStorage::home().map(Self::new).unwrap_or_else(|| {
            let mut store = Self::in_memory();
            store.report(
                "There is no home folder, so nothing is saved. Set CHIPWRIGHT_HOME.".into(),
            );
            store
        })
    }

    /// What has gone wrong since the last call, in words for the user.
    pub fn take_reports(&mut self) -> Vec<String> {
        for (name, error) in self.storage.take_failures() {
            self.report_unsaved(&name, &error);
        }
        std::mem::take(&mut self.reports)
    }

    /// The document, or its default if it is missing or cannot be used.
    pub fn load<T: DeserializeOwned + Default>(&mut self, name: &str) -> T {
        // Nearly every read is of a sound or missing document, and needs no lock.
        match self.storage.read(name) {
            Ok(None) => return T::default(),
            Ok(Some(bytes)) => {
                if let Ok(content) = parse(&bytes) {
                    return content;
                }
            }
            Err(_) => {}
        }
        let mut found = T::default();
        let (storage, reports) = (&*self.storage, &mut self.reports);
        let read = storage.exclusively(&mut || {
            found = read_or_set_aside(storage, name, reports)?;
            Ok(())
        });
        if let Err(error) = read {
            self.report(format!(
                "Cannot read {}: {error}.",
                self.storage.locate(name)
            ));
        }
        found
    }

    /// Reads the document afresh, changes it and writes it back, as one step. Returns what was
    /// written, or `None` if it could not be saved.
    pub fn update<T>(&mut self, name: &str, mut change: impl FnMut(&mut T)) -> Option<T>
    where
        T: Serialize + DeserializeOwned + Default,
    {
        let mut written = None;
        let (storage, reports) = (&*self.storage, &mut self.reports);
        let saved = storage.exclusively(&mut || {
            let mut content = read_or_set_aside(storage, name, reports)?;
            change(&mut content);
            let envelope = Envelope {
                version: VERSION,
                content,
            };
            storage.write(name, &serde_json::to_string_pretty(&envelope)?)?;
            written = Some(envelope.content);
            Ok(())
        });
        match saved {
            Ok(()) => drop(self.unsaved.remove(name)),
            Err(error) => self.report_unsaved(name, &error),
        }
        written
    }

    pub(crate) fn unsaved(&self) -> &BTreeMap<String, String> {
        &self.unsaved
    }

    fn report_unsaved(&mut self, name: &str, error: &io::Error) {
        self.unsaved.insert(name.into(), error.to_string());
        let place = self.storage.locate(name);
        self.report(format!("Cannot save {place}: {error}."));
    }

    pub(crate) fn report(&mut self, report: String) {
        if !self.reports.contains(&report) {
            self.reports.push(report);
        }
    }
}

enum Unusable {
    Newer(u32),
    Damaged(serde_json::Error),
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unusable> {
    let Versioned { version } = serde_json::from_slice(bytes).map_err(Unusable::Damaged)?;
    if version > VERSION {
        return Err(Unusable::Newer(version));
    }
    serde_json::from_slice(bytes).map_err(Unusable::Damaged)
}

fn read_or_set_aside<T: DeserializeOwned + Default>(
    storage: &dyn Storage,
    name: &str,
    reports: &mut Vec<String>,
) -> io::Result<T> {
    let Some(bytes) = storage.read(name)? else {
        return Ok(T::default());
    };
    match parse(&bytes) {
        Ok(content) => Ok(content),
        Err(Unusable::Newer(version)) => Err(io::Error::other(format!(
            "it has version {version}, which needs a newer chipwright"
        ))),
        Err(Unusable::Damaged(error)) => {
            let mut number = 1;
            while storage.read(&format!("{name}.damaged-{number}"))?.is_some() {
                number += 1;
            }
            let aside = format!("{name}.damaged-{number}");
            storage.rename(name, &aside)?;
            reports.push(format!(
                "{} is damaged ({error}). It has been set aside as {}.",
                storage.locate(name),
                storage.locate(&aside)
            ));
            Ok(T::default())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct List {
        items: Vec<u32>,
    }

    #[test]
    fn copies_writing_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for copy in 0..2 {
                let storage = FolderStorage::new(folder.path());
                scope.spawn(move || {
                    let mut store = Store::new(storage);
                    for item in 0..10 {
                        store.update("list.json", |list: &mut List| {
                            list.items.push(copy * 10 + item)
                        });
                    }
                });
            }
        });
        let mut list: List = Store::new(FolderStorage::new(folder.path())).load("list.json");
        list.items.sort_unstable();
        assert_eq!(list.items, Vec::from_iter(0..20));
    }

    #[test]
    fn each_damaged_document_is_set_aside_and_reported() {
        let storage = MemoryStorage::default();
        let mut store = Store::new(storage.clone());
        for (number, damage) in [(1, "{\"version\": 1, \"items\": [1,"), (2, "")] {
            storage.write("list.json", damage).unwrap();
            store.update("list.json", |list: &mut List| list.items.push(7));
            let aside = format!("list.json.damaged-{number}");
            assert_eq!(storage.read(&aside).unwrap().unwrap(), damage.as_bytes());
            assert!(store.take_reports()[0].contains(&aside));
            assert_eq!(store.load::<List>("list.json").items, [7]);
        }
    }

    #[test]
    fn a_newer_document_is_left_alone() {
        let storage = MemoryStorage::default();
        storage.write("list.json", "{\"version\": 2}").unwrap();
        let mut store = Store::new(storage.clone());
        assert_eq!(store.update("list.json", |_: &mut List| {}), None);
        assert_eq!(
            storage.read("list.json").unwrap().unwrap(),
            b"{\"version\": 2}"
        );
        assert!(store.take_reports()[0].contains("newer chipwright"));
    }
}
