//! Reading a file within the size limit, and writing files so that none is ever left half done.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use chipwright_formats::limits;
use tempfile::NamedTempFile;

use crate::Error;

pub(crate) fn io_error(path: &Path, doing: &str, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound if doing == "read" => "there is no such file".into(),
        // Windows says this of a pattern that matched nothing.
        io::ErrorKind::InvalidFilename if doing == "read" => "there is no such file".into(),
        io::ErrorKind::NotFound => format!("cannot {doing} it: its folder does not exist"),
        _ => format!("cannot {doing} it: {error}"),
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

/// What a file that is about to be written holds now. One that does not exist holds nothing.
pub(crate) fn read_target(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() => read_file(path).map(Some),
        Ok(_) => Err(Error::new(
            path.display(),
            "cannot write it: it is not an ordinary file",
        )),
        Err(_) => Ok(None),
    }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn folder_around(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Tries for a second, since on Windows a virus scanner holds a new file for a moment.
fn patiently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 0..20 {
        match attempt() {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                sleep(Duration::from_millis(50))
            }
            result => return result,
        }
    }
    attempt()
}

/// The new content of a file, on the disk beside it.
struct Staged {
    file: tempfile::TempPath,
    target: PathBuf,
}

impl Staged {
    fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = followed(path);
        let old = fs::metadata(&target).ok();
        if let Some(old) = &old {
            if !old.is_file() {
                return Err(io::Error::other("it is not an ordinary file"));
            } else if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file: NamedTempFile = builder
            .prefix(".chipwright-")
            .tempfile_in(folder_around(&target))?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        Ok(Self {
            file: file.into_temp_path(),
            target,
        })
    }

    fn commit(self) -> io::Result<()> {
        let mut file = Some(self.file);
        patiently(|| {
            let moved = file
                .take()
                .map_or(Ok(()), |file| file.persist(&self.target));
            moved.map_err(|refusal| {
                file = Some(refusal.path);
                refusal.error
            })
        })
    }
}

/// Writes a file beside its place and then moves it there, so that a crash leaves the old one whole.
/// A symbolic link is followed, and an existing file's permissions are kept.
///
/// This pays no heed to what the file held. Levels and solutions go through a [`Destination`](crate::Destination).
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    Staged::new(path, bytes)
        .and_then(Staged::commit)
        .map_err(|error| io_error(path, "write", &error))
}

/// One file's content before and after a save. `None` is no file.
pub(crate) struct Change<'a> {
    pub(crate) path: PathBuf,
    pub(crate) old: Option<&'a [u8]>,
    pub(crate) new: Option<&'a [u8]>,
}

/// Makes all the changes or none. Everything is on the disk before the first file is replaced.
pub(crate) fn write_together(changes: &[Change]) -> Result<(), Error> {
    let failed = |change: &Change, error| io_error(&change.path, "write", &error);
    let mut staged = Vec::new();
    for change in changes {
        let file = change.new.map(|bytes| Staged::new(&change.path, bytes));
        staged.push(file.transpose().map_err(|error| failed(change, error))?);
    }
    for (index, (change, file)) in changes.iter().zip(staged).enumerate() {
        if let Err(error) = file.map_or_else(
            || patiently(|| fs::remove_file(&change.path)),
            Staged::commit,
        ) {
            // Backups come first, so they stay if a file cannot be put back.
            let _ = changes[..index]
                .iter()
                .rev()
                .try_for_each(|done| match done.old {
                    Some(old) => Staged::new(&done.path, old)?.commit(),
                    None => fs::remove_file(&done.path),
                });
            return Err(failed(change, error));
        }
    }
    Ok(())
}

#[cfg(not(windows))]
fn try_lock(folder: &Path) -> Result<Option<File>, fs::TryLockError> {
    let folder = File::open(folder).map_err(fs::TryLockError::Error)?;
    folder.try_lock().map(|()| Some(folder))
}

/// A folder cannot be locked on Windows, so a file that nobody may share stands in for it.
#[cfg(windows)]
fn try_lock(folder: &Path) -> Result<Option<File>, fs::TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options
        .write(true)
        .create(true)
        .truncate(true)
        .share_mode(0)
        .custom_flags(DELETE_ON_CLOSE);
    options
        .open(folder.join(".chipwright-lock"))
        .map(Some)
        .map_err(|error| match error.raw_os_error() {
            Some(SHARING_VIOLATION) => fs::TryLockError::WouldBlock,
            _ => fs::TryLockError::Error(error),
        })
}

/// Keeps other chipwrights from saving in a file's folder until the result is dropped. The lock is
/// the system's, so it ends with the process. On a disk that has no locks, saving goes on without.
pub(crate) fn lock_folder_of(path: &Path) -> Result<Option<File>, Error> {
    let target = followed(path);
    for attempt in 0..6000 {
        match try_lock(folder_around(&target)) {
            Err(fs::TryLockError::WouldBlock) => sleep(Duration::from_millis(10)),
            // Windows denies access to a lock file for the moment in which it is being deleted.
            Err(_) if cfg!(windows) && attempt < 10 => sleep(Duration::from_millis(10)),
            result => return Ok(result.unwrap_or_default()),
        }
    }
    Err(Error::new(
        path.display(),
        "cannot write it: another program has kept its folder locked for a minute",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_rename_is_tried_again() {
        let mut refusals = 0..2;
        assert!(
            patiently(|| refusals
                .next()
                .map_or(Ok(()), |_| Err(io::ErrorKind::PermissionDenied.into())))
            .is_ok()
        );
    }

    #[test]
    fn files_already_replaced_are_put_back_when_a_later_one_fails() {
        let folder = tempfile::tempdir().unwrap();
        let change = |name, old, new| Change {
            path: folder.path().join(name),
            old,
            new,
        };
        fs::write(folder.path().join("a"), "old").unwrap();
        let changes = [
            change("new", None, Some(b"1")),
            change("a", Some(b"old"), Some(b"2")),
            change("missing", None, None),
        ];
        assert!(write_together(&changes).is_err());
        assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
