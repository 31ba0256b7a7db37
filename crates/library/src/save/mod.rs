//! The one way to write a user's levels and solutions.
//!
//! Whatever the file held is afterwards still there, or in a named backup, or the save was refused.
//! The one exception is a solution that a better one has replaced.

mod containment;
mod merge;
mod pairing;
mod release;
mod tile_world;

use std::path::{Path, PathBuf};

use chipwright_formats::{FileKind, ccx};
use chipwright_level::{Pack, Ruleset};
use chipwright_rules::Objective;
pub use merge::{Merged, merge_solutions};
pub use release::Release;
pub use tile_world::tile_world_name;

use crate::{
    Encoded, Error, Loss, Solutions,
    disk::{self, Change},
    printable,
    set::beside,
    tree::{Tree, fold, has_extension, stem},
};

/// A file to be written, and how.
///
/// ```
/// # use chipwright_library::{Destination, Solutions, open_set};
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("lessons.cwroute");
/// let pack = open_set("@lessons")?.value;
/// let solutions = Solutions::of_pack(&pack);
/// assert!(Destination::new(&path).add(&pack, &solutions)?.added > 0);
/// assert_eq!(Destination::new(&path).add(&pack, &solutions)?.added, 0);
/// # Ok::<(), chipwright_library::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Destination {
    /// The file. Its extension names its format.
    pub path: PathBuf,
    /// Which of two solutions is the better.
    pub objective: Objective,
    /// Whether what the file holds is the caller's own to drop, and needs no backup: it has written
    /// the file itself, or the user has been editing it.
    pub is_own: bool,
    /// In a copy of the set, whether a solution that is added takes the place of the set's own, even if it is worse.
    pub replaces_designers: bool,
}

/// What came of a save.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The files that now hold what was saved.
    pub written: Vec<PathBuf>,
    /// Each file that held something which is now gone from it, with the copy that was kept.
    pub backups: Vec<(PathBuf, PathBuf)>,
    /// How many solutions went into the file.
    pub added: usize,
    /// What the file could not hold.
    pub losses: Vec<Loss>,
    /// The solutions that were not added, since the file had one as good.
    pub passed_over: Vec<Loss>,
    /// What else the user should know, such as which of two records a format had no room for.
    pub notes: Vec<Loss>,
}

impl Saved {
    /// The backups, what was passed over and the notes, as lines for the user.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let backup = |(file, copy): &(PathBuf, PathBuf)| {
            printable(&format!(
                "the old {} is kept as {}, since not all of it is in the new one",
                file.display(),
                copy.display()
            ))
            .into_owned()
        };
        self.backups.iter().map(backup).chain(
            self.passed_over
                .iter()
                .chain(&self.notes)
                .map(Loss::to_string),
        )
    }
}

/// One file of a save.
struct Planned<'a> {
    path: PathBuf,
    old: Option<Vec<u8>>,
    new: Option<&'a [u8]>,
    /// The ending of its backup, if it needs one.
    backup: Option<&'static str>,
}

/// The first name for a backup that is free, or that has these bytes already.
fn backup_path(path: &Path, ending: &str, bytes: &[u8]) -> (PathBuf, bool) {
    let named = |nth: usize| {
        path.with_added_extension(if nth == 1 {
            ending.into()
        } else {
            format!("{nth}.{ending}")
        })
    };
    let usable = |path: PathBuf| {
        let is_free = path.symlink_metadata().is_err();
        (is_free || disk::read_target(&path).is_ok_and(|old| old.as_deref() == Some(bytes)))
            .then_some((path, is_free))
    };
    (1..)
        .map(named)
        .find_map(usable)
        .expect("the names do not run out")
}

fn commit(files: &[Planned]) -> Result<Saved, Error> {
    let (mut saved, mut backups, mut changes) = (Saved::default(), Vec::new(), Vec::new());
    for Planned {
        path,
        old,
        new,
        backup,
    } in files
    {
        let (old, new) = (old.as_deref(), *new);
        saved.written.extend(new.map(|_| path.clone()));
        if old == new {
            continue;
        }
        if let (Some(ending), Some(bytes @ [_, ..])) = (backup, old) {
            let (copy, is_free) = backup_path(path, ending, bytes);
            backups.extend(is_free.then(|| Change {
                path: copy.clone(),
                old: None,
                new: old,
            }));
            saved.backups.push((path.clone(), copy));
        }
        changes.push(Change {
            path: path.clone(),
            old,
            new,
        });
    }
    backups.extend(changes);
    disk::write_together(&backups)?;
    Ok(saved)
}

impl Destination {
    /// A file that may hold anything, with the best time as the objective.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            objective: Objective::default(),
            is_own: false,
            replaces_designers: false,
        }
    }

    fn name(&self) -> std::borrow::Cow<'_, str> {
        self.path.to_string_lossy()
    }

    /// The solutions to `pack` that the file holds now. Fails if results for these levels and rules could not be added.
    pub fn check_room(&self, pack: &Pack, wanted: &[(usize, Ruleset)]) -> Result<Solutions, Error> {
        merge::check_room(
            self,
            &disk::read_target(&self.path)?.unwrap_or_default(),
            pack,
            wanted,
        )
    }

    /// What [`add`](Self::add) would write. Nothing is written.
    pub fn try_adding(&self, pack: &Pack, solutions: &Solutions) -> Result<Merged, Error> {
        merge::merge(
            self,
            &disk::read_target(&self.path)?.unwrap_or_default(),
            pack,
            solutions,
        )
    }

    /// Adds solutions to whatever the file holds at this moment, so that two programs keep each
    /// other's results. A file that is damaged, or is for another set, is refused.
    pub fn add(&self, pack: &Pack, solutions: &Solutions) -> Result<Saved, Error> {
        let _lock = disk::lock_folder_of(&self.path)?;
        let old = disk::read_target(&self.path)?;
        let Merged {
            bytes,
            added,
            losses,
            passed_over,
            notes,
            needs_backup,
        } = merge::merge(self, old.as_deref().unwrap_or_default(), pack, solutions)?;
        let backup = (needs_backup && !self.is_own).then_some("bak");
        let file = Planned {
            path: self.path.clone(),
            old,
            new: Some(&bytes),
            backup,
        };
        let saved = if bytes.is_empty() {
            Saved::default()
        } else {
            commit(&[file])?
        };
        Ok(Saved {
            added,
            losses,
            passed_over,
            notes,
            ..saved
        })
    }

    /// Replaces the file, and a DAT's CCX and route files, all or none. One that held anything which
    /// its successor lacks is first copied to a backup.
    pub fn replace(&self, encoded: &Encoded) -> Result<Saved, Error> {
        let _lock = disk::lock_folder_of(&self.path)?;
        let (bytes, old) = (
            tile_world::with_fitting_name(&self.name(), &encoded.bytes),
            disk::read_target(&self.path)?,
        );
        let drops = |old: &Vec<u8>| !self.is_own && !containment::holds_all(&bytes, old);
        let mut files = vec![Planned {
            path: self.path.clone(),
            backup: old.as_ref().is_some_and(drops).then_some("bak"),
            old,
            new: Some(&bytes),
        }];
        if FileKind::of(&bytes) == Ok(FileKind::Dat) {
            files.extend(self.story_file(encoded.story.as_deref())?);
        }
        if let Some(routes) = &encoded.routes {
            let (path, old) = self.companion("cwroute")?;
            let drops = |old: &Vec<u8>| {
                let is_own = self.is_own && containment::is_only_routes_to(old, &self.path);
                !(is_own || containment::holds_all(routes, old))
            };
            files.push(Planned {
                path,
                backup: old.as_ref().is_some_and(drops).then_some("old"),
                old,
                new: Some(routes),
            });
        }
        Ok(Saved {
            losses: encoded.losses.clone(),
            notes: encoded.notes.clone(),
            ..commit(&files)?
        })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn file_name(&self) -> std::borrow::Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    /// The path and content of the file that has this one's name, in any letter case, and another extension.
    fn companion(&self, extension: &str) -> Result<(PathBuf, Option<Vec<u8>>), Error> {
        let found = Tree::disk(self.folder()).find(&beside(&self.file_name(), extension));
        let path = found.map_or_else(
            || self.path.with_extension(extension),
            |name| self.folder().join(name),
        );
        let old = disk::read_target(&path)?;
        Ok((path, old))
    }

    /// The change to the CCX file. One that is there must go even if the set has no story, or the set would take it for its own.
    fn story_file<'a>(&self, new: Option<&'a [u8]>) -> Result<Option<Planned<'a>>, Error> {
        let (path, old) = self.companion("ccx")?;
        // A file that cannot be read attaches to nothing.
        if new.is_none() && old.as_deref().is_some_and(|old| ccx::read(old).is_err()) {
            return Ok(None);
        }
        if old.as_deref() != new {
            // An old file that has the same words may have markup besides.
            if old
                .as_deref()
                .zip(new)
                .is_some_and(|(old, new)| containment::story_holds_all(old, new))
            {
                return Ok(None);
            }
            let shares = |entry: &std::fs::DirEntry| {
                let name = entry.file_name().to_string_lossy().into_owned();
                has_extension(&name, &["dat", "ccl"])
                    && fold(stem(&name)) == fold(stem(&self.file_name()))
                    && !disk::is_same_file(&entry.path(), &self.path)
            };
            if let Some(other) = std::fs::read_dir(self.folder().join("."))
                .into_iter()
                .flatten()
                .flatten()
                .find(shares)
                .filter(|_| !self.is_own)
            {
                let cause = format!(
                    "not written, since {} would change, and {} goes by it too; choose another name",
                    path.display(),
                    other.file_name().display()
                );
                return Err(Error::new(self.name(), cause));
            }
        }
        let backup =
            (!self.is_own || old.as_deref().is_some_and(ccx::has_remarks)).then_some("bak");
        Ok(Some(Planned {
            path,
            old,
            new,
            backup,
        }))
    }
}
