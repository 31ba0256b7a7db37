//! The set and solutions that a command was given, and how each level is to be played.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use chipwright_level::{Board, Level, Pack, Replay, Ruleset};
use chipwright_library::{SolutionFile, Solutions, choose_ruleset, retime};
use chipwright_rules::Objective;

use crate::{
    args::{Rules, level_index},
    downloaded::{open_set, open_with_routes},
    output::{Failure, warn_of_level, warned},
};

/// A set with its solutions, once their warnings have been shown.
pub(crate) struct Opened {
    pub(crate) pack: Pack,
    pub(crate) solutions: Solutions,
    /// Whether the solutions are from a file that the user named.
    pub(crate) named: bool,
    /// Which of a level's solutions is played.
    pub(crate) objective: Objective,
}

/// One level, and how to play it.
pub(crate) struct Run<'a> {
    /// The level's index in the set.
    pub(crate) index: usize,
    pub(crate) level: &'a Level,
    pub(crate) ruleset: Ruleset,
    pub(crate) replay: Option<Cow<'a, Replay>>,
}

impl Opened {
    /// `level` is the position of the one level that the user chose, for a route that does not name its own.
    /// Guide notation is read under `ruleset`, or else the set's.
    pub(crate) fn open(
        set: &Path,
        solutions: Option<&Path>,
        level: Option<usize>,
        ruleset: Option<Ruleset>,
    ) -> Result<Self, Failure> {
        let (pack, file) = match solutions {
            Some(path) => rayon::join(|| open_set(set), || Some(SolutionFile::open(path))),
            None => (open_with_routes(set), None),
        };
        let mut pack = warned(pack?);
        let own = pack.ruleset;
        pack.ruleset = ruleset.unwrap_or(own);
        let level = level
            .map(|position| level_index(&pack, position))
            .transpose()?;
        let named = solutions.is_some();
        let solutions = match file {
            Some(file) => warned(file?.match_to(&pack, level)?),
            None => Solutions::of_pack(&pack),
        };
        pack.ruleset = own;
        Ok(Self {
            pack,
            solutions,
            named,
            objective: Objective::default(),
        })
    }

    /// As [`open`](Self::open), with every solution of each of several files.
    pub(crate) fn with_all(
        set: &Path,
        files: &[PathBuf],
        level: Option<usize>,
        ruleset: Option<Ruleset>,
    ) -> Result<Self, Failure> {
        let mut opened = Self::open(set, files.first().map(PathBuf::as_path), level, ruleset)?;
        let own = opened.pack.ruleset;
        opened.pack.ruleset = ruleset.unwrap_or(own);
        for path in files.iter().skip(1) {
            let more = warned(
                SolutionFile::open(path)?
                    .match_to(&opened.pack, level.map(|position| position - 1))?,
            );
            more.iter()
                .for_each(|(index, replay)| opened.solutions.add(index, replay.clone()));
        }
        opened.pack.ruleset = own;
        Ok(opened)
    }

    /// The rules for a level with no solution: those of the solution file, or else the set's.
    pub(crate) fn usual_ruleset(&self, index: usize) -> Ruleset {
        let level = &self.pack.levels[index];
        let of_file = self
            .solutions
            .iter()
            .next()
            .filter(|_| self.named && matches!(level.board, Board::Cc1(_)));
        of_file.map_or(self.pack.ruleset_for(level), |(_, replay)| replay.ruleset)
    }

    /// How to play a level. Of several solutions, the one for the set's own ruleset comes first. A file
    /// that the user named is tried under `--ruleset` even if it was made for another.
    pub(crate) fn run(&self, index: usize, rules: Rules) -> Run<'_> {
        let level = &self.pack.levels[index];
        let all = self.solutions.for_level(index);
        let record = |ruleset| self.solutions.record(index, level, ruleset, self.objective);
        let usual = choose_ruleset(&self.pack, level, all, None);
        let any = || {
            record(usual)
                .or(all.first())
                .filter(|_| self.named || rules.ruleset.is_none())
        };
        let replay = rules.ruleset.and_then(record).or_else(any);
        let ruleset = match (rules.ruleset, replay) {
            (Some(ruleset), _) => ruleset,
            (None, Some(replay)) => replay.ruleset,
            (None, None) => self.usual_ruleset(index),
        };
        self.run_with(index, ruleset, replay, rules)
    }

    /// A run of a level with this replay, put on the ruleset's clock.
    pub(crate) fn run_with<'a>(
        &'a self,
        index: usize,
        ruleset: Ruleset,
        replay: Option<&'a Replay>,
        rules: Rules,
    ) -> Run<'a> {
        if ruleset == Ruleset::Steam {
            warn_of_conversion_losses(index, &self.pack.levels[index]);
        }
        let replay = replay.map(|replay| {
            let mut replay = retime(replay, ruleset);
            if let Some(timing) = rules
                .mouse_timing
                .filter(|&timing| timing != replay.start.mouse_timing)
            {
                replay.to_mut().start.mouse_timing = timing;
            }
            replay
        });
        Run {
            index,
            level: &self.pack.levels[index],
            ruleset,
            replay,
        }
    }
}

/// Says what of a DAT level does not carry over to the Steam rules.
fn warn_of_conversion_losses(index: usize, level: &Level) {
    if let Board::Cc1(board) = &level.board
        && let Ok(converted) = chipwright_rules::steam_board(board)
        && let [first, rest @ ..] = &converted.lapses[..]
    {
        let place = first.at.map_or(String::new(), |at| format!(", at {at}"));
        let more = match rest.len() {
            0 => String::new(),
            count => format!(" (and {count} more, which `check --ruleset steam` lists)"),
        };
        let cause = format!("under the Steam rules, {}", first.kind);
        let message = format!("level {}{place}: {cause}{more}", index + 1);
        warn_of_level(index, cause, message);
    }
}
