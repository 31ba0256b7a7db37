//! The storage of the desktop: files in the platform's data folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::Storage;

const LOCK: &str = "lock";

/// Documents as files under one folder, which is made when it is first written to.
#[derive(Clone, Debug)]
pub struct FolderStorage {
    root: PathBuf,
}

impl FolderStorage {
    /// A storage in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// `CHIPWRIGHT_HOME` if it is set, else `chipwright` in the platform's data folder.
    pub fn home() -> Option<Self> {
        if let Some(home) = std::env::var_os("CHIPWRIGHT_HOME").filter(|home| !home.is_empty()) {
            return Some(Self::new(home));
        }
        let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Self::new(folders.data_dir().join("chipwright")))
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        &self.root
    }
}

impl Storage for FolderStorage {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.root.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.write_bytes(name, text.as_bytes())
    }

    fn write_bytes(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        chipwright_library::write_atomically(&path, bytes).map_err(io::Error::other)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        match fs::remove_file(self.root.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        let mut folders = Vec::from_iter(self.root.exists().then(String::new));
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.root.join(&folder))? {
                let entry = entry?;
                let name = format!("{folder}{}", entry.file_name().to_string_lossy());
                if entry.file_type()?.is_dir() {
                    folders.push(name + "/");
                } else if name != LOCK {
                    names.push(name);
                }
            }
        }
        Ok(names)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root.join(name))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.root.join(from), self.root.join(to))
    }

    fn exclusively(&self, work: &mut dyn FnMut() -> io::Result<()>) -> io::Result<()> {
        fs::create_dir_all(&self.root)?;
        let lock = File::create(self.root.join(LOCK))?;
        // Some network file systems cannot lock. Saving unlocked beats not saving.
        let _ = lock.lock();
        work()
    }

    fn locate(&self, name: &str) -> String {
        self.root.join(name).display().to_string()
    }
}
