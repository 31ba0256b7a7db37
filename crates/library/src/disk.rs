//! Reading a file within the size limit, and writing one so that it is never left half done.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use chipwright_formats::limits;

use crate::Error;

pub(crate) fn io_error(path: &Path, doing: &str, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound if doing == "read" => "there is no such file".into(),
        io::ErrorKind::NotFound => format!("cannot {doing} it: its folder does not exist"),
        io::ErrorKind::Other | io::ErrorKind::Unsupported => format!("cannot {doing} it: {error}"),
        kind => format!("cannot {doing} it: {kind}"),
    };
    Error::new(path.display(), cause)
}

/// A whole file, unless it is over the limit of 256 MiB.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let too_large = || {
        Error::new(
            path.display(),
            "the file is larger than the limit of 256 MiB",
        )
    };
    let failed = |error| io_error(path, "read", &error);
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limits::FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // A pipe has no size to check beforehand.
    let mut limited = file.take(limits::FILE_BYTES);
    limited.read_to_end(&mut bytes).map_err(failed)?;
    if limited.limit() == 0 && limited.into_inner().read(&mut [0]).map_err(failed)? > 0 {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Writes a file beside its place and then moves it there, so that a crash leaves the old one whole.
/// A symbolic link is followed, and an existing file's permissions are kept.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        if let Some(old) = &old {
            if !old.is_file() {
                return Err(io::Error::other("it is not an ordinary file"));
            } else if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder
            .prefix(".chipwright-")
            .tempfile_in(folder.unwrap_or(Path::new(".")))?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&target)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    write().map_err(|error| io_error(path, "write", &error))
}
