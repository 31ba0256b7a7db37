//! What the store keeps as it came: packs, opened files and a tile sheet.

use std::io;
use std::path::PathBuf;

use super::Store;

const TILE_SHEET: &str = "files/tile-sheet";

/// Whether a name could be one of ours, and so cannot lead out of the store.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_plain = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-.".contains(c))
    };
    name.len() <= 100 && name.split('/').count() <= 2 && name.split('/').all(is_plain)
}

fn checked(name: &str) -> io::Result<&str> {
    Some(name)
        .filter(|name| is_plain_name(name))
        .ok_or_else(|| io::ErrorKind::InvalidFilename.into())
}

impl Store {
    /// The copy of the user's tile sheet.
    pub fn tile_sheet(&self) -> Option<Vec<u8>> {
        self.read_file(TILE_SHEET).ok().flatten()
    }

    /// Keeps a copy of the user's tile sheet, or with `None` drops it.
    pub fn keep_tile_sheet(&mut self, sheet: Option<&[u8]>) {
        match sheet {
            Some(sheet) => drop(self.write_file(TILE_SHEET, sheet)),
            None => self.remove_file(TILE_SHEET),
        }
    }

    pub(crate) fn names(&self) -> io::Result<Vec<String>> {
        let mut names = self.storage.names()?;
        names.retain(|name| is_plain_name(name));
        names.sort();
        Ok(names)
    }

    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        self.storage.path(checked(name).ok()?)
    }

    pub(crate) fn read_file(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.storage.read(checked(name)?)
    }

    /// Returns whether the storage took it.
    pub(crate) fn write_file(&mut self, name: &str, bytes: &[u8]) -> bool {
        if self
            .read_file(name)
            .is_ok_and(|held| held.as_deref() == Some(bytes))
        {
            return true;
        }
        checked(name)
            .and_then(|name| self.storage.write_bytes(name, bytes))
            .map_err(|error| self.report_unsaved(name, &error))
            .is_ok()
    }

    pub(crate) fn remove_file(&mut self, name: &str) {
        if let Err(error) = checked(name).and_then(|name| self.storage.remove(name)) {
            let place = self.storage.locate(name);
            self.report(format!("Cannot remove {place}: {error}."));
        }
    }
}
