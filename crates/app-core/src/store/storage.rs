//! Where the store's documents lie: a folder, a browser's storage, or memory.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Named documents that outlive the program. A name is a relative path of our own making.
pub trait Storage {
    /// The document's bytes, or `None` if there is no such document.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces the document, wholly or not at all.
    fn write(&self, name: &str, text: &str) -> io::Result<()>;

    /// Gives the document a name that no other has.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// Runs `work` while other copies of the program wait to do the same.
    fn exclusively(&self, work: &mut dyn FnMut() -> io::Result<()>) -> io::Result<()> {
        work()
    }

    /// Where a person would find the document.
    fn locate(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// A storage that forgets when its last clone is dropped.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl MemoryStorage {
    fn documents(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.documents().get(name).cloned())
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.documents().insert(name.to_owned(), text.into());
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut documents = self.documents();
        let bytes = documents.remove(from).ok_or(io::ErrorKind::NotFound)?;
        documents.insert(to.to_owned(), bytes);
        Ok(())
    }
}
