//! Adding solutions to a route file, or to a file that holds just one route.

use std::collections::BTreeMap;

use chipwright_formats::{
    dat, decode_text,
    text::route::{self, Amendment, Routes},
};
use chipwright_level::{Pack, Replay};

use super::Merge;
use crate::{
    Error, Loss, SolutionFormat,
    convert::{
        Losses,
        routes::{encode_one, name_of, only_route},
    },
    matching::Names,
    read_solutions, settle,
    solution_file::read_routes,
    solutions::{serves, win},
};

impl Merge<'_> {
    pub(super) fn with_routes(&mut self) -> Result<Vec<u8>, Error> {
        let text = match self.old {
            [] => route::write(&Routes {
                set: self.pack.name.clone(),
                routes: Vec::new(),
            }),
            old => decode_text(old),
        };
        let file = read_routes(&self.to.name(), &text)?;
        let only = self
            .offers()
            .next()
            .filter(|_| self.offers().count() == 1)
            .map(|offer| offer.0);
        let is_nameless = file
            .routes
            .iter()
            .all(|route| route.level == Default::default());
        let levels = Names::of(self.pack)
            .levels_of(&file, only.filter(|_| is_nameless))
            .map_err(|cause| self.refuse(cause))?;
        let mut held = BTreeMap::<usize, Vec<(usize, Replay)>>::new();
        for (place, (mut route, index)) in file.routes.into_iter().zip(levels).enumerate() {
            let Some(index) = index else { continue };
            if !route.timed {
                settle(&self.pack.levels[index], &mut route.replay);
            }
            self.held.add(index, route.replay.clone());
            held.entry(index).or_default().push((place, route.replay));
        }
        let (passwords, mut amendments) = (dat::passwords(self.pack), Vec::new());
        for (index, level, _) in self.offers() {
            let mut new = self.held.for_level(index).to_vec();
            self.offer_among(index, level, &mut new);
            let level = name_of(self.pack, index, &passwords[index], &new);
            amendments.push(Amendment {
                level,
                old: held.remove(&index).unwrap_or_default(),
                new,
            });
        }
        Ok(self.as_saved(route::amend(&text, &amendments).map_err(|fault| self.failed(fault))?))
    }

    pub(super) fn with_one_route(&mut self, format: SolutionFormat) -> Result<Vec<u8>, Error> {
        let (index, replay) =
            only_route(self.pack, self.offered).map_err(|fault| self.failed(fault))?;
        let (pack, mut changes) = (self.pack, Vec::new());
        let level = &pack.levels[index];
        let encode = |replay, all: &mut Vec<Loss>| {
            encode_one(pack, replay, format, &mut Losses { all, index })
        };
        let (bytes, written) = encode(replay, &mut changes).map_err(|fault| self.failed(fault))?;
        if !self.old.is_empty() {
            // Guide notation is read under its set's rules.
            let mut alone = Pack::new(replay.ruleset);
            alone.levels.push(level.clone());
            let read = read_solutions(&self.to.name(), self.old, &alone, Some(0))?.value;
            let mut all = read.for_level(0).iter();
            let held = all.next().filter(|held| {
                all.next().is_none()
                    && serves(held.ruleset, replay.ruleset)
                    && win(level, held).is_some()
            });
            let held = held.ok_or_else(|| {
                self.refuse(format!(
                    "it holds something other than a {} solution to level {}",
                    replay.ruleset.title(),
                    index + 1
                ))
            })?;
            self.held.add(index, held.clone());
            // Nothing in such a file says for sure which level it is for, and it may have remarks.
            self.result.needs_backup = !held.machine_made;
        }
        let held = self.held.for_level(index).first().cloned();
        if !self.takes_place(index, replay, (level, &written), held.as_ref()) {
            return Ok(self.old.to_vec());
        }
        (self.result.added, self.result.losses) = (1, changes);
        Ok(bytes)
    }
}
