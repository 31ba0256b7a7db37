//! Adding solutions to a TWS file, which has room for one to a level.

use chipwright_formats::tws::{self, Tws};

use super::Merge;
use crate::{
    Error, Loss,
    convert::{
        Losses,
        tws_file::{self, TwsFile, record_for},
    },
    matching::Passwords,
    save::tile_world::with_fitting_name,
    solutions::serves,
};

impl Merge<'_> {
    fn read_tws(&self, passwords: &Passwords) -> Result<Option<Tws>, Error> {
        if self.old.is_empty() {
            return Ok(None);
        }
        let read = tws::read(self.old).map_err(|fault| self.failed(fault))?;
        if let Some(fault) = read.warnings.first() {
            return Err(self.refuse(format!("it is damaged: {fault}")));
        }
        let records = &read.value.records;
        let has_solutions = records.iter().any(|record| record.replay.is_some());
        let is_ours = if has_solutions {
            records.iter().any(|record| passwords.vouches(record))
        } else {
            passwords.levels_of(&read.value).iter().any(Option::is_some)
        };
        if !is_ours && !records.is_empty() {
            let name = read
                .value
                .set_name()
                .map_or(String::new(), |name| format!(", {name}"));
            return Err(self.refuse(format!("its solutions are for another set{name}")));
        }
        Ok(Some(read.value))
    }

    pub(super) fn with_tws(&mut self) -> Result<Vec<u8>, Error> {
        let passwords = Passwords::of(self.pack);
        let origins = TwsFile::origins(self.offered, &passwords);
        let usual = tws_file::ruleset_for(self.pack, self.offered, &origins)
            .map_err(|fault| self.failed(fault))?;
        // A file with no records has no ruleset worth keeping.
        let is_usable = |old: &Tws| {
            !old.records.is_empty()
                || serves(old.ruleset(), usual)
                || self.offers().next().is_none()
        };
        let old = self.read_tws(&passwords)?.filter(is_usable);
        let mut file = TwsFile::new(old.unwrap_or_else(|| Tws::new(usual, None)), &passwords);
        let (ruleset, by_position) = (file.tws.ruleset(), file.goes_by_position(&passwords));
        if self.offers().next().is_some()
            && !self
                .offered
                .iter()
                .any(|(_, replay)| serves(replay.ruleset, ruleset))
        {
            return Err(self.refuse(format!(
                "it holds {} solutions, and these are for {}",
                ruleset.title(),
                usual.title()
            )));
        }
        for index in 0..self.pack.levels.len() {
            let held = file.record(index).and_then(|record| record.replay.clone());
            held.into_iter()
                .for_each(|replay| self.held.add(index, replay));
        }
        for (index, level, replays) in self.offers() {
            // The DAT that an older file goes with has the older passwords.
            let password = &passwords.of_level[index];
            let password = password
                .by_position
                .as_ref()
                .filter(|_| by_position && level.password.is_empty())
                .unwrap_or(&password.saved);
            let mut is_added = false;
            for replay in replays {
                if !serves(replay.ruleset, ruleset) {
                    self.result
                        .losses
                        .push(Loss::of_level(index, tws_file::left_out(ruleset, replay)));
                    continue;
                }
                let mut changes = Vec::new();
                let record = record_for(
                    level,
                    replay,
                    &origins,
                    &mut Losses {
                        all: &mut changes,
                        index,
                    },
                );
                let held = file.record(index).and_then(|record| record.replay.as_ref());
                if record
                    .replay
                    .as_ref()
                    .is_some_and(|written| self.takes_place(index, replay, (level, written), held))
                {
                    file.put(index, level, password, record)
                        .map_err(|fault| self.failed(fault))?;
                    self.result.losses.extend(changes);
                    is_added = true;
                }
            }
            self.result.added += usize::from(is_added);
        }
        let bytes = file.into_bytes().map_err(|fault| self.failed(fault))?;
        Ok(with_fitting_name(&self.to.name(), &bytes).into_owned())
    }
}
