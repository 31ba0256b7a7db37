//! Where a document lives: opening it, saving it, and noticing that someone else has.

use std::path::{Path, PathBuf};

use chipwright_formats::{archive, ccx};
use chipwright_level::{Board, Pack, Ruleset};
use chipwright_library::{
    Destination, Encoded, Error, Loaded, Loss, Saved, SetFormat, SolutionFormat, Solutions,
    encode_set, encode_solutions, open_with_routes, read_file,
};
use xxhash_rust::xxh3::xxh3_64;

use crate::Document;

/// A pack's file, and what was in it when it was last read or written.
#[derive(Clone, Debug)]
pub struct PackFile {
    name: String,
    /// `None` until the pack has a file of a format that can be written.
    pub(crate) path: Option<PathBuf>,
    /// Where `saved` can be read again, though perhaps not written: a script, say, or `@lessons`.
    pub(crate) source: Option<PathBuf>,
    pub(crate) saved: Pack,
    pub(crate) fingerprint: u64,
    saved_state: Option<u64>,
    /// Whether the file was read with no warning.
    is_whole: bool,
}

/// The files that a save would write.
#[derive(Clone, Debug)]
pub struct Saving {
    path: PathBuf,
    set: Encoded,
    /// Whether the file is no longer what was opened or last saved.
    pub changed_on_disk: bool,
}

/// Where a DAT's solutions are kept.
fn routes_beside(path: &Path) -> PathBuf {
    path.with_extension("cwroute")
}

fn is_dat(path: &Path) -> bool {
    SetFormat::of(path) == Ok(SetFormat::Dat)
}

/// Whether a set is a DAT that came in a zip. Saved as a zip, it would become a Steam set.
fn is_zipped_dat(pack: &Pack) -> bool {
    pack.sources.archive.is_some()
        && pack
            .levels
            .iter()
            .all(|level| matches!(level.board, Board::Cc1(_)))
}

/// Stands for the contents of a pack's files, whether or not they are there.
fn fingerprint(path: &Path) -> u64 {
    let of = |path: &Path| read_file(path).map_or(0, |bytes| xxh3_64(&bytes));
    of(path)
        ^ if is_dat(path) {
            of(&routes_beside(path)).rotate_left(1)
        } else {
            0
        }
}

impl PackFile {
    /// The home of a pack that has no file, such as one chosen in a browser.
    pub fn nowhere(name: &str, pack: &Pack) -> Self {
        let is_zip = SetFormat::of(Path::new(name)) == Ok(SetFormat::Zip);
        Self {
            name: if is_zip && is_zipped_dat(pack) {
                format!("{}.dat", pack.name)
            } else {
                name.into()
            },
            path: None,
            source: None,
            saved: pack.clone(),
            fingerprint: 0,
            saved_state: Some(0),
            is_whole: true,
        }
    }

    /// A new pack of one empty level.
    pub fn create(ruleset: Ruleset) -> (Document, Self) {
        let doc = Document::new(Pack::new(ruleset));
        let home = Self::nowhere(
            if ruleset == Ruleset::Steam {
                "untitled.zip"
            } else {
                "untitled.dat"
            },
            doc.pack(),
        );
        (doc, home)
    }

    /// A new pack that a plain save will write to `path`, for the game that its extension suggests.
    pub fn create_at(path: &Path) -> (Document, Self) {
        let format = SetFormat::of(path);
        let is_steam = matches!(format, Ok(SetFormat::Zip | SetFormat::C2m));
        let (doc, mut home) = Self::create(if is_steam {
            Ruleset::Steam
        } else {
            Ruleset::Ms
        });
        home.name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        (home.path, home.fingerprint) = (format.is_ok().then(|| path.into()), fingerprint(path));
        (doc, home)
    }

    /// Opens any set. A DAT's solutions come from the route file of the same name.
    pub fn open(path: &Path) -> Result<Loaded<(Document, Self)>, Error> {
        let fingerprint = fingerprint(path);
        let Loaded {
            value: pack,
            warnings,
        } = open_with_routes(path)?;
        let doc = Document::new(pack);
        let mut home = Self::nowhere(
            &path
                .file_name()
                .unwrap_or(path.as_os_str())
                .to_string_lossy(),
            doc.pack(),
        );
        home.path = (path.is_file() && SetFormat::of(path).is_ok() && !is_zipped_dat(doc.pack()))
            .then(|| path.into());
        home.source = Some(if path.exists() {
            std::path::absolute(path).unwrap_or(path.into())
        } else {
            path.into()
        });
        (home.fingerprint, home.is_whole) = (fingerprint, warnings.is_empty());
        Ok(Loaded {
            value: (doc, home),
            warnings,
        })
    }

    /// The file's name, without its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where a plain save goes.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether the document differs from what is saved.
    pub fn is_behind(&self, doc: &Document) -> bool {
        self.saved_state != Some(doc.state())
    }

    pub(crate) fn fall_behind(&mut self) {
        self.saved_state = None;
    }

    /// Whether something else has written the file since it was opened or saved here.
    pub fn has_changed_on_disk(&self) -> bool {
        self.path
            .as_deref()
            .is_some_and(|path| fingerprint(path) != self.fingerprint)
    }

    /// Works out a save in the format of the path's extension, and writes nothing.
    pub fn prepare(&self, doc: &Document, path: &Path) -> Result<Saving, Error> {
        let at_file = |fault| Error::at(path.display(), fault);
        let (format, mut pack) = (SetFormat::of(path)?, doc.pack().clone());
        let is_ours = self.path.as_deref() == Some(path);
        let mut routes = None;
        if format == SetFormat::Dat {
            let (solutions, saved) = (
                Solutions::take_from(&mut pack),
                Solutions::of_pack(&self.saved),
            );
            let encode = |pack, solutions| {
                encode_solutions(pack, solutions, SolutionFormat::Route).map_err(at_file)
            };
            let fresh = encode(&pack, &solutions)?;
            let is_due = if is_ours {
                solutions.iter().chain(saved.iter()).next().is_some()
                    && fresh != encode(&self.saved, &saved)?
            } else {
                solutions.iter().next().is_some()
            };
            routes = is_due.then_some(fresh.bytes);
        }
        let mut set = encode_set(&pack, format).map_err(at_file)?;
        set.routes = routes;
        Ok(Saving {
            path: path.into(),
            set,
            changed_on_disk: is_ours && self.has_changed_on_disk(),
        })
    }

    /// [`write`](Self::write), for a caller that has nobody to tell.
    pub fn save(&mut self, doc: &Document, saving: &Saving) -> Result<(), Error> {
        self.write(doc, saving).map(drop)
    }

    /// Whether the files at `path` hold nothing but what was opened or last saved here.
    fn knows(&self, path: &Path) -> bool {
        let is_our_story = |bytes: Vec<u8>| {
            self.saved.sources.ccx.as_deref() == Some(&bytes)
                || ccx::write_for(&self.saved) == Some(bytes)
        };
        self.path.as_deref() == Some(path)
            && !self.has_changed_on_disk()
            && (!is_dat(path) || read_file(&path.with_extension("ccx")).map_or(true, is_our_story))
    }

    /// Writes all the files or none, whatever they lose, and makes them the document's own. A file
    /// that holds anything which was never in the editor is first copied to a backup.
    pub fn write(&mut self, doc: &Document, saving: &Saving) -> Result<Saved, Error> {
        let path = &saving.path;
        let mut destination = Destination::new(path);
        // What could not be read when the file was opened is not in the editor.
        destination.is_own = self.knows(path) && (self.is_whole || !path.exists());
        let saved = destination.replace(&saving.set)?;
        self.note_saved(doc, saving);
        (self.path, self.source) = (
            Some(path.clone()),
            Some(std::path::absolute(path).unwrap_or(path.clone())),
        );
        self.fingerprint = fingerprint(path);
        Ok(saved)
    }

    /// Takes it that the [files](Saving::files) have been put somewhere safe, as by a download.
    pub fn note_saved(&mut self, doc: &Document, saving: &Saving) {
        *self = Self::nowhere(
            &saving
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
            doc.pack(),
        );
        self.saved_state = Some(doc.state());
    }
}

impl Saving {
    /// What the format cannot hold.
    pub fn losses(&self) -> &[Loss] {
        &self.set.losses
    }

    /// What else the new file will not have, though no level changes by it.
    pub fn notes(&self) -> &[Loss] {
        &self.set.notes
    }

    /// The CCX file that holds a DAT's story, if it has one.
    pub fn story(&self) -> Option<(PathBuf, Vec<u8>)> {
        Some((self.path.with_extension("ccx"), self.set.story.clone()?))
    }

    /// The set, and then any route file that goes with it.
    pub fn files(&self) -> Vec<(PathBuf, &[u8])> {
        let routes = self
            .set
            .routes
            .as_deref()
            .map(|routes| (routes_beside(&self.path), routes));
        [(self.path.clone(), self.set.bytes.as_slice())]
            .into_iter()
            .chain(routes)
            .collect()
    }

    /// The name and bytes of one file that has everything: the set, or a zip of a DAT with its story and routes.
    pub fn download(&self) -> Result<(String, Vec<u8>), Error> {
        let name = |path: &Path| {
            path.file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        };
        let story = self.story();
        let story = story
            .iter()
            .map(|(path, bytes)| (path.clone(), bytes.as_slice()));
        let files: Vec<_> = self
            .files()
            .into_iter()
            .chain(story)
            .map(|(path, bytes)| (name(&path), bytes))
            .collect();
        if let [(name, bytes)] = &files[..] {
            return Ok((name.clone(), bytes.to_vec()));
        }
        let zip = archive::write(files.iter().map(|(name, bytes)| (name.as_str(), *bytes)));
        Ok((
            name(&self.path.with_extension("zip")),
            zip.map_err(|fault| Error::at(self.path.display(), fault))?,
        ))
    }
}
