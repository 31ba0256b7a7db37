//! A file that the user has picked or dropped: what it is for, opening it, and the rules to play it by.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use chipwright_formats::{FileKind, ccx};
use chipwright_level::{Board, Level, Pack, Replay, Ruleset};

use crate::{
    Error, Loaded, Solutions, open_set, open_solutions, read_file, read_solutions,
    set::{add_routes_beside, read_among},
    solutions::serves,
    tree::{Tree, has_extension},
};

/// A file from a dialog, a drop or the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picked {
    /// On a desktop.
    Path(PathBuf),
    /// In a browser.
    Bytes {
        /// The file's name.
        name: String,
        /// Its content.
        bytes: Vec<u8>,
    },
}

/// What a file is for. Files that come together are opened in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Purpose {
    /// A set, or something in doubt, whose reader will say what is wrong.
    Levels,
    /// A CCX file.
    Story,
    /// Solutions, and no levels.
    Solutions,
    /// A sheet of tiles.
    Tiles,
}

/// Like [`open_set`], but a DAT's levels have the solutions in the route file of the same name, even by way of a DAC.
pub fn open_with_routes(path: impl AsRef<Path>) -> Result<Loaded<Pack>, Error> {
    let path = path.as_ref();
    let mut set = open_set(path)?;
    let tree = Tree::disk(path.parent().unwrap_or(Path::new("")));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    add_routes_beside(&tree, &name, &mut set.value, &mut set.warnings);
    Ok(set)
}

impl Picked {
    /// Its path, or in a browser its name.
    pub fn name(&self) -> &Path {
        match self {
            Self::Path(path) => path,
            Self::Bytes { name, .. } => Path::new(name),
        }
    }

    /// Its content.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Self::Path(path) => read_file(path).map(Cow::Owned),
            Self::Bytes { bytes, .. } => Ok(bytes.into()),
        }
    }

    /// Tells by its content, and for plain text by its extension.
    pub fn purpose(&self) -> Purpose {
        // A pipe can be read only once.
        if matches!(self, Self::Path(path) if !path.is_file()) {
            return Purpose::Levels;
        }
        let bytes = self.bytes().unwrap_or_default();
        let is_route = has_extension(&self.name().to_string_lossy(), &["txt", "guide", "cwroute"]);
        match FileKind::of(&bytes) {
            _ if bytes.starts_with(b"BM") || bytes.starts_with(b"\x89PNG") => Purpose::Tiles,
            Ok(FileKind::Tws | FileKind::JsonRoute | FileKind::TextRoute) => Purpose::Solutions,
            Ok(FileKind::OtherText) if is_route => Purpose::Solutions,
            Ok(FileKind::Ccx) => Purpose::Story,
            _ => Purpose::Levels,
        }
    }

    /// Opens it as a set, with the files that go with it: a DAT's story and routes, a script's levels.
    /// On a disk they are looked for beside it, and otherwise among `others`.
    pub fn open_set(&self, others: &[Self]) -> Result<Loaded<Pack>, Error> {
        let Self::Bytes { name, bytes } = self else {
            return open_with_routes(self.name());
        };
        let mut files = Vec::new();
        for other in others.iter().chain([self]) {
            if let Self::Bytes { name, bytes } = other {
                files.push((name.as_str(), bytes.as_slice()));
            }
        }
        let tree = Tree::loose(&files);
        let mut set = read_among(name, bytes, &tree)?;
        add_routes_beside(&tree, name, &mut set.value, &mut set.warnings);
        Ok(set)
    }

    /// Opens it as solutions to `pack`: see [`open_solutions`].
    pub fn open_solutions(
        &self,
        pack: &Pack,
        level: Option<usize>,
    ) -> Result<Loaded<Solutions>, Error> {
        match self {
            Self::Path(path) => open_solutions(path, pack, level),
            Self::Bytes { name, bytes } => read_solutions(name, bytes, pack, level),
        }
    }

    /// Gives an open set the story and credits in this CCX file.
    pub fn add_story_to(&self, pack: &mut Pack) -> Result<(), Error> {
        ccx::apply(&self.bytes()?, pack).map_err(|fault| Error::at(self.name().display(), fault))
    }
}

/// The rules to play a level by: Steam for a C2M level, else those chosen, else the set's unless
/// `solutions` are all for others.
pub fn choose_ruleset(
    pack: &Pack,
    level: &Level,
    solutions: &[Replay],
    chosen: Option<Ruleset>,
) -> Ruleset {
    let solved = solutions.iter().map(|replay| replay.ruleset);
    let meant =
        solved.min_by_key(|&ruleset| (ruleset != pack.ruleset, !serves(ruleset, pack.ruleset)));
    match level.board {
        Board::Cc1(_) => chosen.or(meant).unwrap_or(pack.ruleset),
        Board::Cc2(_) => Ruleset::Steam,
    }
}
