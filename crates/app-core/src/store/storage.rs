//! Where the store's documents lie: a folder, a browser's storage, or memory.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Named documents that outlive the program. A name is a relative path of our own making,
/// with `/` between its parts.
///
/// A storage whose writes end later, as a browser's do, answers reads from what it has been given.
/// It tells how the writes went through [`is_writing`](Self::is_writing) and
/// [`take_failures`](Self::take_failures).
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

    /// Replaces a file that need not be text, such as a pack, wholly or not at all.
    fn write_bytes(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let text = str::from_utf8(bytes).map_err(|_| io::ErrorKind::Unsupported)?;
        self.write(name, text)
    }

    /// Removes a document or a file. It is no error if there is none.
    fn remove(&self, _name: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The name of every document and file, in any order.
    fn names(&self) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Where the file is on this disk, if that is where the storage keeps it.
    fn path(&self, _name: &str) -> Option<PathBuf> {
        None
    }

    /// Whether a change has been accepted that may yet fail.
    fn is_writing(&self) -> bool {
        false
    }

    /// The changes that were accepted and have failed since the last call, each after its name.
    /// The kind of a full storage's error is [`io::ErrorKind::StorageFull`].
    fn take_failures(&self) -> Vec<(String, io::Error)> {
        Vec::new()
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
        self.write_bytes(name, text.as_bytes())
    }

    fn write_bytes(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.documents().insert(name.to_owned(), bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.documents().remove(name);
        Ok(())
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.documents().keys().cloned().collect())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let mut documents = self.documents();
        let bytes = documents.remove(from).ok_or(io::ErrorKind::NotFound)?;
        documents.insert(to.to_owned(), bytes);
        Ok(())
    }
}
