//! Writing sets and solutions in any format, with a list of whatever that format cannot hold.

mod alone;
pub(crate) mod boards;
mod fit;
mod join;
pub(crate) mod read_back;
mod rewire;
pub(crate) mod routes;
mod sets;
pub(crate) mod tws_file;
pub(crate) mod zip;

use std::{fmt, path::Path};

pub use alone::convert_alone;
use chipwright_formats::{Fault, ccx::Ccx};
use chipwright_level::{Pack, Pos};
pub use join::{join_sets, pick_levels, renew_passwords};
pub use routes::encode_solutions;
pub use sets::encode_set;

use crate::{Destination, Error, Solutions, printable};

/// The formats in which a set can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetFormat {
    /// `.dat` or `.ccl`, with a CCX file for any story.
    Dat,
    /// `.c2m`: one Steam level.
    C2m,
    /// `.zip`: Steam levels and their script.
    Zip,
    /// `.cwpack`.
    Text,
}

/// The formats in which solutions can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolutionFormat {
    /// `.tws`: MS or Lynx.
    Tws,
    /// `.cwroute`.
    Route,
    /// `.json`: one route, for SuperCC under MS and Lynx and for ExaCC under Steam.
    Json,
    /// `.route`: one Steam route for ExaCC.
    ExaCc,
    /// `.txt` or `.guide`: one route in guide notation.
    Guide,
    /// A copy of the set with the solutions in it. A DAT cannot hold any.
    Set(SetFormat),
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

impl SetFormat {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match extension(path).as_deref() {
            Some("dat" | "ccl") => Ok(Self::Dat),
            Some("c2m") => Ok(Self::C2m),
            Some("zip") => Ok(Self::Zip),
            Some("cwpack") => Ok(Self::Text),
            _ => Err(Error::new(
                path.display(),
                "a set's file must end in .dat, .ccl, .c2m, .zip or .cwpack",
            )),
        }
    }
}

impl SolutionFormat {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match extension(path).as_deref() {
            Some("tws") => Ok(Self::Tws),
            Some("cwroute") => Ok(Self::Route),
            Some("json") => Ok(Self::Json),
            Some("route") => Ok(Self::ExaCc),
            Some("txt" | "guide") => Ok(Self::Guide),
            _ => SetFormat::of(path).map(Self::Set).map_err(|_| {
                let known = ".dat, .ccl, .c2m, .zip or .cwpack for a set; .tws, .cwroute, .json, .route or .txt for solutions";
                Error::new(path.display(), format!("the extension must name a format: {known}"))
            }),
        }
    }
}

/// Something that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The level's position in the set, from 1.
    pub level: Option<usize>,
    /// The cell.
    pub at: Option<Pos>,
    /// What is lost, in words.
    pub what: String,
}

impl Loss {
    pub(crate) fn of_set(what: impl Into<String>) -> Self {
        Self {
            level: None,
            at: None,
            what: what.into(),
        }
    }

    pub(crate) fn of_level(index: usize, what: impl Into<String>) -> Self {
        Self {
            level: Some(index + 1),
            ..Self::of_set(what)
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.level, self.at) {
            (Some(level), Some(at)) => write!(f, "level {level}, at {at}: ")?,
            (Some(level), None) => write!(f, "level {level}: ")?,
            (None, _) => {}
        }
        f.write_str(&printable(&self.what))
    }
}

/// Where the losses of one level are written down.
pub(crate) struct Losses<'a> {
    pub(crate) all: &'a mut Vec<Loss>,
    pub(crate) index: usize,
}

impl Losses<'_> {
    fn add(&mut self, at: impl Into<Option<Pos>>, what: impl Into<String>) {
        self.all.push(Loss {
            at: at.into(),
            ..Loss::of_level(self.index, what)
        });
    }
}

/// A file that is ready to be written, once the user accepts its losses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoded {
    /// The file.
    pub bytes: Vec<u8>,
    /// What it does not hold.
    pub losses: Vec<Loss>,
    /// What else was read and is not in it, but changes no level: music, markup, a zip's other files.
    pub notes: Vec<Loss>,
    /// For a DAT, the words of the CCX file that goes beside it.
    pub ccx: Option<Ccx>,
    /// For a DAT, that CCX file.
    pub story: Option<Vec<u8>>,
    /// For a DAT, a route file to go beside it. Encoding makes none.
    pub routes: Option<Vec<u8>>,
}

impl Encoded {
    /// Writes the files whatever their losses: see [`Destination::replace`].
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        Destination::new(path).replace(self).map(drop)
    }
}

fn save(path: &Path, encoded: Result<Encoded, Fault>) -> Result<(), Error> {
    let encoded = encoded.map_err(|fault| Error::at(path.display(), fault))?;
    match &encoded.losses[..] {
        [] => encoded.write(path),
        [only] => Err(Error::new(
            path.display(),
            format!("not written, since this would be lost: {only}"),
        )),
        [first, rest @ ..] => Err(Error::new(
            path.display(),
            format!(
                "not written, since this and {} more would be lost: {first}",
                rest.len()
            ),
        )),
    }
}

/// Saves a set in the format of the path's extension, unless that would lose anything.
pub fn save_set(path: &Path, pack: &Pack) -> Result<(), Error> {
    save(path, encode_set(pack, SetFormat::of(path)?))
}

/// Saves solutions in the format of the path's extension, unless that would lose anything.
pub fn save_solutions(path: &Path, pack: &Pack, solutions: &Solutions) -> Result<(), Error> {
    save(
        path,
        encode_solutions(pack, solutions, SolutionFormat::of(path)?),
    )
}
