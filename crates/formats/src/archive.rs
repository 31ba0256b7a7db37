//! Zip archives, read in memory and within the limits (`docs/reference/format-c2m.md`, 9).

use std::io::{Cursor, Read, Write};

use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{Fault, limits};

/// An open zip. Clones share its directory, so each thread can read through its own.
#[derive(Clone)]
pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// A file inside an [`Archive`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its path, with `/` between folders.
    pub path: String,
    /// What to pass to [`Archive::read`].
    pub index: usize,
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the zip cannot be read: {error}"))
}

impl<'a> Archive<'a> {
    /// Opens a zip and lists its files, leaving out folders and what macOS adds.
    pub fn open(bytes: &'a [u8]) -> Result<(Self, Vec<Member>), Fault> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if zip.len() > limits::ZIP_MEMBERS {
            return Err(Fault::new(format!(
                "the zip has {} members; the limit is 100,000",
                zip.len()
            )));
        }
        let (mut members, mut total) = (Vec::new(), 0u64);
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            let path = file.name().map_err(damaged)?.replace('\\', "/");
            if file.size() > limits::FILE_BYTES {
                return Err(Fault::new(format!(
                    "{path} unpacks to more than the limit of 256 MiB"
                )));
            }
            total += file.size();
            if total > limits::ZIP_BYTES {
                return Err(Fault::new(
                    "the zip unpacks to more than the limit of 1 GiB",
                ));
            }
            if !path.ends_with('/') && !is_litter(&path) {
                members.push(Member { path, index });
            }
        }
        Ok((Self(zip), members))
    }

    /// Unpacks one member. One that outgrows the size it declares is refused, which makes the limits
    /// checked on opening hold.
    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, Fault> {
        let unreadable =
            |error: &dyn std::fmt::Display| Fault::new(format!("it cannot be unpacked: {error}"));
        let file = self.0.by_index(index).map_err(|error| unreadable(&error))?;
        let declared = file.size();
        let mut bytes = Vec::with_capacity(declared.min(1 << 20) as usize + 1);
        file.take(declared + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(&error))?;
        if bytes.len() as u64 > declared {
            return Err(Fault::new(format!(
                "it inflates past the {declared} bytes that it declares, which is its limit"
            )));
        }
        Ok(bytes)
    }
}

/// Whether a path is one of the files that macOS leaves in zips and folders.
pub fn is_litter(path: &str) -> bool {
    path.split('/')
        .any(|part| part == "__MACOSX" || part.starts_with("._"))
}

/// A zip of these paths and contents. The same files always give the same bytes.
pub fn write<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, Fault> {
    let failed =
        |error: &dyn std::fmt::Display| Fault::new(format!("the zip cannot be written: {error}"));
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, options)
            .map_err(|error| failed(&error))?;
        zip.write_all(bytes).map_err(|error| failed(&error))?;
    }
    Ok(zip.finish().map_err(|error| failed(&error))?.into_inner())
}
