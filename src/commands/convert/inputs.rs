//! The sets and solution files that `convert` was given, as one set.

use std::{ops::Range, path::PathBuf};

use chipwright_level::Pack;
use chipwright_library::{
    Error, Loaded, Loss, Solutions, join_sets, open_set, open_solutions, open_with_routes,
};
use chipwright_rules::play;

use crate::output::{Failure, warned};

pub(super) struct Joined {
    pub(super) pack: Pack,
    /// What the joining left behind.
    pub(super) notes: Vec<Loss>,
    /// Where there are several sets, each as it was, with the indexes that its levels have now.
    parts: Vec<(Pack, Range<usize>)>,
}

impl Joined {
    /// `with_routes` says whether a DAT brings the route file beside it.
    pub(super) fn open(paths: &[&PathBuf], with_routes: bool) -> Result<Option<Self>, Failure> {
        let mut joined: Option<Self> = None;
        for path in paths {
            let pack = warned(if with_routes {
                open_with_routes(path)
            } else {
                open_set(path)
            }?);
            let start = joined.as_ref().map_or(0, |joined| joined.pack.levels.len());
            let part = (paths.len() > 1).then(|| (pack.clone(), start..start + pack.levels.len()));
            match &mut joined {
                None => {
                    joined = Some(Self {
                        pack,
                        notes: Vec::new(),
                        parts: Vec::from_iter(part),
                    })
                }
                Some(joined) => {
                    joined.notes.extend(
                        join_sets(&mut joined.pack, pack)
                            .map_err(|fault| Error::at(path.display(), fault))?,
                    );
                    joined.parts.extend(part);
                }
            }
        }
        Ok(joined)
    }

    /// A file's solutions. Sets may share passwords and titles, so the file is taken to be for the
    /// set in which most of them win, and in doubt for the one that was named last before it.
    pub(super) fn solutions(
        &self,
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
        let in_part = |(pack, levels): &(Pack, Range<usize>)| {
            let read = open_solutions(path, pack, None).ok()?;
            Some(Loaded {
                value: read.value.shifted(levels.start),
                ..read
            })
        };
        let merit = |read: &Loaded<Solutions>| {
            let wins = |&(index, replay): &(usize, &chipwright_level::Replay)| {
                play(&self.pack.levels[index], replay.ruleset, replay)
                    .is_ok_and(|report| report.won())
            };
            std::cmp::Reverse((
                read.value.iter().filter(wins).count(),
                read.value.iter().count(),
                read.warnings.is_empty(),
            ))
        };
        let readings = order.into_iter().filter_map(in_part).chain(whole.clone());
        Ok(warned(readings.min_by_key(merit).map_or(whole, Ok)?))
    }
}
