//! The output file of a long search: read back at the start, and saved whole as results come.

use std::path::{Path, PathBuf};

use chipwright_level::{Pack, Replay, Ruleset};
use chipwright_library::{
    Encoded, Error, SolutionFormat, Solutions, encode_solutions, open_solutions,
};
use chipwright_rules::play;

use crate::output::{Failure, warn, warned};

pub(super) struct Ledger {
    path: PathBuf,
    format: SolutionFormat,
    /// The set, less those of its own solutions that a copy has results in place of.
    pack: Pack,
    /// Whether the output is the set itself, whose own solutions must then never be lost.
    is_in_place: bool,
    solutions: Solutions,
    /// The wins that an earlier run left in the file, with their true times.
    earlier: Solutions,
    is_saved: bool,
}

impl Ledger {
    /// Fails, having written nothing, if the file could not hold the results or holds something else.
    pub(super) fn open(
        path: &Path,
        set: &Path,
        pack: &Pack,
        given: Option<&Solutions>,
        chosen: &[(usize, Ruleset)],
    ) -> Result<Self, Failure> {
        let is_in_place = path
            .canonicalize()
            .is_ok_and(|path| set.canonicalize().is_ok_and(|set| set == path));
        let mut ledger = Self {
            path: path.into(),
            format: SolutionFormat::of(path)?,
            pack: pack.clone(),
            is_in_place,
            solutions: Solutions::new(),
            earlier: Solutions::new(),
            is_saved: false,
        };
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            let only = if let [(index, _)] = chosen {
                Some(*index)
            } else {
                None
            };
            ledger.read_back(warned(open_solutions(path, pack, only)?));
        }
        if let Some(given) = given {
            let mut given = given.clone();
            let is_whole_file = matches!(
                ledger.format,
                SolutionFormat::Tws | SolutionFormat::Route | SolutionFormat::Set(_)
            );
            given.retain(|index, replay| {
                chosen.iter().any(|&(chosen, ruleset)| {
                    (is_whole_file || chosen == index) && is_same_family(ruleset, replay.ruleset)
                })
            });
            ledger.solutions.merge(pack, given);
        }
        ledger.check_room(chosen)?;
        // Saving now finds out about a folder that is missing or read-only before any work is done.
        if ledger.encode(&ledger.solutions).is_ok() {
            ledger.save()?;
        }
        Ok(ledger)
    }

    fn read_back(&mut self, mut found: Solutions) {
        // A copy of the set has the designer's solutions too, and they are not results.
        let is_copy = matches!(self.format, SolutionFormat::Set(_));
        found.retain(|index, replay| {
            !is_copy
                || replay.machine_made
                || !self.pack.levels[index]
                    .solutions
                    .iter()
                    .any(|own| own.moves == replay.moves)
        });
        for (index, replay) in found.iter() {
            if let Ok(report) = play(&self.pack.levels[index], replay.ruleset, replay)
                && report.won()
            {
                let mut replay = replay.clone();
                replay.ticks = report.ticks;
                self.make_way(index, replay.ruleset);
                self.earlier.add(index, replay);
            }
        }
        self.solutions = found;
    }

    /// Tries the file with stand-ins for the results.
    fn check_room(&self, chosen: &[(usize, Ruleset)]) -> Result<(), Error> {
        let mut trial = self.solutions.clone();
        for &(index, ruleset) in chosen.iter().take(2) {
            if !trial
                .for_level(index)
                .iter()
                .any(|replay| is_same_family(replay.ruleset, ruleset))
            {
                trial.add(index, Replay::new(ruleset));
            }
        }
        let is_exact = matches!(self.format, SolutionFormat::Tws | SolutionFormat::Set(_));
        match self.encode(&trial)?.losses.first().filter(|_| is_exact) {
            Some(loss) => Err(Error::new(
                self.path.display(),
                format!("not written, since this would be lost: {loss}"),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn earlier(&self, index: usize, ruleset: Ruleset) -> Option<Replay> {
        let level = &self.pack.levels[index];
        // A TWS file does not say which of the two Lynx rulesets it was made under.
        let mut replay = self
            .earlier
            .for_level(index)
            .iter()
            .find(|replay| is_same_family(replay.ruleset, ruleset))?
            .clone();
        replay.ruleset = ruleset;
        play(level, ruleset, &replay)
            .is_ok_and(|report| report.won())
            .then_some(replay)
    }

    fn make_way(&mut self, index: usize, ruleset: Ruleset) {
        if !self.is_in_place {
            self.pack.levels[index]
                .solutions
                .retain(|own| own.ruleset != ruleset);
        }
    }

    /// Keeps a result, unless the file has a faster one.
    pub(super) fn record(&mut self, index: usize, replay: Replay) {
        self.make_way(index, replay.ruleset);
        if self.format == SolutionFormat::Tws {
            self.solutions
                .for_level_mut(index)
                .retain(|old| old.ruleset == replay.ruleset);
        }
        self.is_saved &= !self
            .solutions
            .offer(index, &self.pack.levels[index], replay);
    }

    fn encode(&self, solutions: &Solutions) -> Result<Encoded, Error> {
        encode_solutions(&self.pack, solutions, self.format)
            .map_err(|fault| Error::at(self.path.display(), fault))
    }

    pub(super) fn save(&mut self) -> Result<(), Error> {
        let is_one_route = !matches!(
            self.format,
            SolutionFormat::Tws | SolutionFormat::Route | SolutionFormat::Set(_)
        );
        if self.is_saved || (is_one_route && self.solutions.iter().next().is_none()) {
            return Ok(());
        }
        let encoded = self.encode(&self.solutions)?;
        encoded.write(&self.path)?;
        encoded.losses.iter().for_each(warn);
        self.is_saved = true;
        Ok(())
    }
}

fn is_same_family(one: Ruleset, other: Ruleset) -> bool {
    one == other || (one.is_lynx() && other.is_lynx())
}
