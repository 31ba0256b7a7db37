//! The sets and solution files that `convert` was given, as one set.

use std::path::{Path, PathBuf};

use chipwright_level::{Pack, Replay};
use chipwright_library::{Error, Loaded, Loss, Solutions, join_sets, open_solutions, pick_levels};
use chipwright_rules::play;

use crate::{
    args::LevelList,
    downloaded::{open_set, open_with_routes},
    output::{Failure, warned},
};

pub(super) struct Joined {
    pub(super) pack: Pack,
    /// What the joining left behind.
    pub(super) notes: Vec<Loss>,
    /// The sets as they were, unless there is only one and it is whole.
    parts: Vec<Part>,
}

struct Part {
    path: PathBuf,
    pack: Pack,
    /// The indexes that a `#LIST` picked.
    picks: Option<Vec<usize>>,
    /// The index that the first level has now.
    start: usize,
}

impl Part {
    /// Each level's index as it was and as it is.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = || (0..self.pack.levels.len()).collect();
        self.picks
            .clone()
            .unwrap_or_else(all)
            .into_iter()
            .zip(self.start..)
    }
}

/// Splits `SET#LIST`, unless a file has that very name.
fn split_list(input: &Path) -> Result<(PathBuf, Option<LevelList>), Failure> {
    let parts = input.to_str().and_then(|text| text.rsplit_once('#'));
    match parts.filter(|(_, list)| !input.exists() && !list.contains(['.', '/', '\\'])) {
        Some((set, list)) => {
            let list = list
                .parse()
                .map_err(|cause: String| Error::new(input.display(), cause))?;
            Ok((set.into(), Some(list)))
        }
        None => Ok((input.into(), None)),
    }
}

impl Joined {
    /// `with_routes` says whether a DAT brings the route file beside it.
    pub(super) fn open(inputs: &[&PathBuf], with_routes: bool) -> Result<Option<Self>, Failure> {
        let (mut joined, mut notes, mut parts) = (None::<Pack>, Vec::new(), Vec::new());
        for input in inputs {
            let (path, list) = split_list(input)?;
            let whole = warned(if with_routes {
                open_with_routes(&path)
            } else {
                open_set(&path)
            }?);
            let picks = list
                .map(|list| list.in_order(&whole))
                .transpose()
                .map_err(|failure| match failure {
                    Failure::Message(cause) => Error::new(path.display(), cause).into(),
                    other => other,
                })?;
            // Picked levels make a new set, without the old one's script and other files.
            if joined.is_none() && picks.is_some() {
                let mut new = Pack::new(whole.ruleset);
                (new.name, new.author) = (whole.name.clone(), whole.author.clone());
                joined = Some(new);
            }
            let start = joined.as_ref().map_or(0, |joined| joined.levels.len());
            let pack = if inputs.len() == 1 && picks.is_none() {
                whole
            } else {
                let pack = picks
                    .as_ref()
                    .map_or_else(|| whole.clone(), |picks| pick_levels(&whole, picks));
                parts.push(Part {
                    path,
                    pack: whole,
                    picks,
                    start,
                });
                pack
            };
            match &mut joined {
                None => joined = Some(pack),
                Some(joined) => notes.extend(
                    join_sets(joined, pack).map_err(|fault| Error::at(input.display(), fault))?,
                ),
            }
        }
        Ok(joined.map(|pack| Self { pack, notes, parts }))
    }

    /// Takes solutions to one of the sets to wherever its levels are now.
    fn place(&self, part: &Part, solutions: Solutions) -> Solutions {
        if self.parts.iter().all(|part| part.picks.is_none()) {
            return solutions.shifted(part.start);
        }
        let namesakes = self.parts.iter().filter(|other| other.path == part.path);
        solutions.moved(namesakes.flat_map(Part::places))
    }

    /// A file's solutions. Sets may share passwords and titles, so the file is taken to be for the
    /// set in which most of them win, and in doubt for the one that was named last before it.
    pub(super) fn solutions<'a>(
        &'a self,
        path: &PathBuf,
        sets_before: usize,
        level: Option<usize>,
    ) -> Result<Solutions, Failure> {
        let whole = open_solutions(path, &self.pack, level);
        let is_one_chosen = |whole: &Loaded<Solutions>| {
            level.is_some() && whole.value.iter().all(|(index, _)| Some(index) == level)
        };
        if self.parts.is_empty() || whole.as_ref().is_ok_and(is_one_chosen) {
            return Ok(warned(whole?));
        }
        let mut order: Vec<_> = self.parts.iter().collect();
        order[..sets_before].reverse();
        let in_part =
            |part: &'a Part| Some((Some(part), open_solutions(path, &part.pack, None).ok()?));
        let merit = |(part, read): &(Option<&Part>, Loaded<Solutions>)| {
            let pack = part.map_or(&self.pack, |part| &part.pack);
            let wins = |&(index, replay): &(usize, &Replay)| {
                play(&pack.levels[index], replay.ruleset, replay).is_ok_and(|report| report.won())
            };
            std::cmp::Reverse((
                read.value.iter().filter(wins).count(),
                read.value.iter().count(),
                read.warnings.is_empty(),
            ))
        };
        let readings = order
            .into_iter()
            .filter_map(in_part)
            .chain(whole.clone().map(|read| (None, read)));
        Ok(match readings.min_by_key(merit) {
            Some((Some(part), read)) => self.place(part, warned(read)),
            _ => warned(whole?),
        })
    }
}
