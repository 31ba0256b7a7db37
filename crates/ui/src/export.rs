//! Writing or downloading what the user has asked to save, and saying what came of it.

use std::path::Path;

use chipwright_level::Pack;
use chipwright_library::{
    Destination, Error, Saved, SolutionFormat, Solutions, encode_solutions, merge_solutions,
    open_solutions,
};
use chipwright_rules::{Objective, play};

use crate::toasts::Toasts;
use crate::{platform, theme};

/// What is to be written, once the user has said where.
pub(crate) enum Contents {
    Bytes(Vec<u8>),
    /// These join whatever the file holds.
    Solutions(Box<Pack>, Solutions),
}

/// A route in progress is saved again and again, so a file with nothing else in it is replaced, with a backup.
fn add_to_file(path: &Path, pack: &Pack, solutions: &Solutions) -> Result<Saved, Error> {
    let (destination, format) = (Destination::new(path), SolutionFormat::of(path)?);
    let offered: Vec<_> = solutions.iter().collect();
    if let [(index, _)] = offered[..]
        && !matches!(format, SolutionFormat::Set(_))
        && let Ok(held) = open_solutions(path, pack, Some(index))
        && let ([old], 1) = (held.value.for_level(index), held.value.iter().count())
        && held.warnings.is_empty()
        && !play(&pack.levels[index], old.ruleset, old).is_ok_and(|report| report.won())
    {
        let file = encode_solutions(pack, solutions, format);
        let mut saved =
            destination.replace(&file.map_err(|fault| Error::at(path.display(), fault))?)?;
        saved.added = 1;
        return Ok(saved);
    }
    destination.add(pack, solutions)
}

impl Contents {
    /// Writes to a path, or in a browser downloads under that name, and says what came of it.
    pub(crate) fn deliver(&self, path: &Path, toasts: &mut Toasts) -> Result<(), String> {
        let (name, verb) = (
            path.display(),
            if crate::IS_WEB { "Downloaded" } else { "Saved" },
        );
        let words = |error: Error| error.to_string();
        let (added, losses, remarks): (_, _, Vec<String>) = match self {
            Self::Bytes(bytes) => {
                platform::save(path, bytes).map(|()| (1, Vec::new(), Vec::new()))?
            }
            Self::Solutions(pack, solutions) if crate::IS_WEB => {
                let file =
                    merge_solutions(&name.to_string(), &[], pack, solutions, Objective::Time)
                        .map_err(words)?;
                if file.added > 0 {
                    platform::save(path, &file.bytes)?;
                }
                (
                    file.added,
                    file.losses,
                    file.notes.iter().map(ToString::to_string).collect(),
                )
            }
            Self::Solutions(pack, solutions) => {
                let saved = add_to_file(path, pack, solutions).map_err(words)?;
                (saved.added, saved.losses.clone(), saved.remarks().collect())
            }
        };
        match added {
            0 => toasts.add(format!("Nothing was added to {name}"), theme::BAD),
            _ => toasts.add(format!("{verb} {name}"), theme::GOOD),
        }
        toasts.add_some(losses.iter().map(ToString::to_string).chain(remarks));
        Ok(())
    }
}
