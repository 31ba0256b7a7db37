//! The files around a set, wherever they are: in a folder or in a zip.
//!
//! Paths here have `/` between folders, and match in any letter case and either Unicode form of an accent, an exact match first.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use chipwright_formats::{
    archive::{self, Archive},
    limits,
};

use unicode_normalization::UnicodeNormalization;

use crate::{Error, disk};

pub(crate) enum Tree<'a> {
    /// A folder, from which a path may climb with `..`.
    Disk {
        root: PathBuf,
        listings: Mutex<HashMap<PathBuf, Index>>,
    },
    Zip {
        name: &'a str,
        archive: Archive<'a>,
        index: Index,
    },
    /// Files that came as bytes.
    Loose {
        contents: Vec<&'a [u8]>,
        index: Index,
    },
}

/// Names, each with a number.
#[derive(Default)]
pub(crate) struct Index {
    exact: HashMap<String, usize>,
    by_folded: HashMap<String, String>,
}

/// macOS writes an accent apart from its letter, and Windows ignores case.
pub(crate) fn fold(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

impl Index {
    fn new(names: impl Iterator<Item = (String, usize)>) -> Self {
        let mut index = Self::default();
        for (name, number) in names {
            let first = index
                .by_folded
                .entry(fold(&name))
                .or_insert_with(|| name.clone());
            if name < *first {
                first.clone_from(&name);
            }
            index.exact.insert(name, number);
        }
        index
    }

    fn find(&self, name: &str) -> Option<String> {
        let exact = self.exact.get_key_value(name).map(|(name, _)| name);
        exact.or_else(|| self.by_folded.get(&fold(name))).cloned()
    }
}

/// The part of a path up to and including its last `/`.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

/// A file's name without its folders and its extension.
pub(crate) fn stem(path: &str) -> &str {
    let name = path
        .rsplit(['/', '\\'])
        .find(|name| !name.is_empty())
        .unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub(crate) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}

/// A path without `.`, and with `..` only at its start.
fn normalize(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

impl<'a> Tree<'a> {
    pub(crate) fn disk(root: &Path) -> Self {
        Self::Disk {
            root: root.to_owned(),
            listings: Mutex::default(),
        }
    }

    pub(crate) fn loose(files: &[(&str, &'a [u8])]) -> Self {
        Self::Loose {
            contents: files.iter().map(|file| file.1).collect(),
            index: Index::new(files.iter().map(|file| normalize(file.0)).zip(0..)),
        }
    }

    pub(crate) fn zip(name: &'a str, bytes: &'a [u8]) -> Result<Self, Error> {
        let (archive, members) = Archive::open(bytes).map_err(|fault| Error::at(name, fault))?;
        let index = Index::new(
            members
                .into_iter()
                .map(|member| (normalize(&member.path), member.index)),
        );
        Ok(Self::Zip {
            name,
            archive,
            index,
        })
    }

    /// How messages name a file.
    pub(crate) fn label(&self, path: &str) -> String {
        match self {
            Self::Disk { root, .. } => root.join(path).display().to_string(),
            Self::Zip { name, .. } => format!("{name}/{path}"),
            Self::Loose { .. } => path.to_owned(),
        }
    }

    /// The true path of an ordinary file. An absolute path, or one that leaves a zip, finds nothing.
    pub(crate) fn find(&self, path: &str) -> Option<String> {
        if path.starts_with('/') || path.contains(':') && cfg!(windows) {
            return None;
        }
        let path = normalize(path);
        let (root, listings) = match self {
            Self::Zip { index, .. } | Self::Loose { index, .. } => return index.find(&path),
            Self::Disk { root, .. } if root.join(&path).is_file() => return Some(path),
            Self::Disk { root, listings } => (root, listings),
        };
        let mut listings = listings.lock().ok()?;
        let mut found = String::new();
        for part in path.split('/') {
            let listing = listings
                .entry(root.join(".").join(&found))
                .or_insert_with_key(|folder| {
                    let entries = fs::read_dir(folder)
                        .into_iter()
                        .flatten()
                        .flatten()
                        .take(limits::ZIP_MEMBERS);
                    Index::new(
                        entries
                            .filter_map(|entry| Some((entry.file_name().into_string().ok()?, 0))),
                    )
                });
            found += &if part == ".." {
                part.to_owned()
            } else {
                listing.find(part)?
            };
            found.push('/');
        }
        found.pop();
        root.join(&found).is_file().then_some(found)
    }

    /// Reads a file by its true path.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>, Error> {
        let missing = || Error::new(self.label(path), "there is no such file");
        match self {
            Self::Disk { root, .. } => disk::read_file(&root.join(path)),
            Self::Zip { archive, index, .. } => archive
                .clone()
                .read(*index.exact.get(path).ok_or_else(missing)?)
                .map_err(|fault| Error::at(self.label(path), fault)),
            Self::Loose { contents, index } => {
                Ok(contents[*index.exact.get(path).ok_or_else(missing)?].to_vec())
            }
        }
    }

    /// Every file at any depth, in byte order.
    pub(crate) fn list(&self) -> Result<Vec<String>, Error> {
        let mut paths = match self {
            Self::Zip { index, .. } | Self::Loose { index, .. } => {
                index.exact.keys().cloned().collect()
            }
            Self::Disk { root, .. } => walk(root)?,
        };
        paths.sort_unstable();
        Ok(paths)
    }
}

/// Links to folders are not followed, since they can form a loop.
fn walk(root: &Path) -> Result<Vec<String>, Error> {
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![String::new()], 0);
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(root.join(&folder)) {
            Ok(entries) => entries,
            Err(error) if folder.is_empty() => return Err(disk::io_error(root, "read", &error)),
            Err(_) => continue,
        };
        for entry in entries.flatten() {
            seen += 1;
            if seen > limits::ZIP_MEMBERS {
                return Err(Error::new(
                    root.display(),
                    "the folder has more than the limit of 100,000 files",
                ));
            }
            let Some(name) = entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !archive::is_litter(name))
            else {
                continue;
            };
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(format!("{folder}{name}/"));
            } else if entry.path().is_file() {
                files.push(format!("{folder}{name}"));
            }
        }
    }
    Ok(files)
}
