//! Files in one folder, packed so that the same files always give the same bytes.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Result, read};

/// The start of 1980, which is the earliest time that a zip can hold.
const TIME: u64 = 315_532_800;

pub(super) struct Archive {
    folder: String,
    /// Each path, with its Unix mode and content.
    files: BTreeMap<String, (u32, Vec<u8>)>,
}

impl Archive {
    pub(super) fn new(folder: String) -> Self {
        Self {
            folder,
            files: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), (0o644, bytes.into()));
    }

    pub(super) fn add_program(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(path.into(), (0o755, bytes));
    }

    /// Adds all that is in a folder, with `prefix` before each path.
    pub(super) fn add_folder(&mut self, prefix: &str, folder: &Path) -> Result {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.add_folder(&format!("{path}/"), &entry.path())?;
            } else {
                self.add(path, read(entry.path())?);
            }
        }
        Ok(())
    }

    /// The file's name and content.
    pub(super) fn into_zip(self) -> Result<(String, Vec<u8>)> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, (mode, bytes)) in &self.files {
            let options = SimpleFileOptions::default().unix_permissions(*mode);
            zip.start_file(format!("{}/{path}", self.folder), options)?;
            zip.write_all(bytes)?;
        }
        Ok((self.folder + ".zip", zip.finish()?.into_inner()))
    }

    /// The file's name and content.
    pub(super) fn into_tar_gz(self) -> Result<(String, Vec<u8>)> {
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        for (path, (mode, bytes)) in &self.files {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(*mode);
            header.set_mtime(TIME);
            header.set_uid(0);
            header.set_gid(0);
            tar.append_data(&mut header, format!("{}/{path}", self.folder), &bytes[..])?;
        }
        Ok((self.folder + ".tar.gz", tar.into_inner()?.finish()?))
    }
}
