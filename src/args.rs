//! Arguments that several commands share. Add one to a command with `#[command(flatten)]`.

use std::{
    borrow::Cow,
    num::NonZeroUsize,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use chipwright_level::{Board, Level, MouseTiming, Pack, Replay, Ruleset};
use chipwright_library::{SolutionFile, Solutions, open_set, retime};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use rayon::prelude::*;

use crate::output::{Failure, counted, warn, warned};

/// The help for a SET argument.
pub(crate) const SET_HELP: &str =
    "A DAT, CCL, DAC, C2M, C2G, zip, folder or text pack, or @lessons, @lessons2 or @mechanics";
/// The help for a SOLUTIONS argument.
pub(crate) const SOLUTIONS_HELP: &str = "A TWS or route file [default: the replays that SET holds]";

/// Reads a ruleset's name, in any letter case if the argument has `ignore_case`.
pub(crate) fn ruleset_parser() -> impl TypedValueParser<Value = Ruleset> {
    PossibleValuesParser::new(Ruleset::ALL.map(Ruleset::name))
        .try_map(|name| Ruleset::from_name(&name).ok_or("unknown ruleset"))
}

pub(crate) fn mouse_timing_parser() -> impl TypedValueParser<Value = MouseTiming> {
    let timing = |name: String| {
        if name.eq_ignore_ascii_case("mscc") {
            MouseTiming::Mscc
        } else {
            MouseTiming::TileWorld
        }
    };
    PossibleValuesParser::new(["tile-world", "mscc"]).map(timing)
}

/// `--ruleset` and `--mouse-timing`.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct Rules {
    /// The rules to play by [default: what the solutions say, else what the set says]
    #[arg(long, short, value_name = "R", value_parser = ruleset_parser(), ignore_case = true)]
    pub(crate) ruleset: Option<Ruleset>,
    /// When a mouse step may come under MS [default: what the solution says, else tile-world]
    #[arg(long, value_name = "T", value_parser = mouse_timing_parser(), ignore_case = true)]
    pub(crate) mouse_timing: Option<MouseTiming>,
}

/// A list such as `1-10,15`. A range may leave out its end.
#[derive(Clone, Debug)]
pub(crate) struct LevelList(Vec<RangeInclusive<usize>>);

impl FromStr for LevelList {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let number = |word: &str| {
            word.trim()
                .parse()
                .ok()
                .filter(|&number| number > 0 && number < usize::MAX)
        };
        let range = |part: &str| match part.split_once('-') {
            Some((from, "")) => Some(number(from)?..=usize::MAX),
            Some((from, to)) => Some(number(from)?..=number(to)?).filter(|range| !range.is_empty()),
            None => number(part).map(|only| only..=only),
        };
        let ranges = list.split(',').map(range).collect::<Option<_>>();
        ranges
            .map(Self)
            .ok_or_else(|| "levels count from 1; give one, or a list such as 1-10,15".into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    first: usize,
    every: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .split_once('/')
            .and_then(|(first, every)| Some((first.parse().ok()?, every.parse().ok()?)));
        match parts {
            Some((first, every)) if (1..=every).contains(&first) => Ok(Self { first, every }),
            _ => Err("a shard is I/N, with I from 1 to N, such as 2/8".into()),
        }
    }
}

/// `--level` and `--shard`.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct Levels {
    /// One level, or a list such as 1-10,15, by position in the set [default: all]
    #[arg(long, short, value_name = "N")]
    level: Option<LevelList>,
    /// Every Nth of the chosen levels, starting with the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

/// The index of the level at this position, from 1.
pub(crate) fn level_index(pack: &Pack, position: usize) -> Result<usize, Failure> {
    let index = position
        .checked_sub(1)
        .filter(|&index| index < pack.levels.len());
    index.ok_or_else(|| {
        format!(
            "there is no level {position}: the set has {}",
            counted(pack.levels.len(), "level")
        )
        .into()
    })
}

impl Levels {
    /// The position of the level, if exactly one was named.
    pub(crate) fn only(&self) -> Option<usize> {
        match &self.level.as_ref()?.0[..] {
            [range] if range.start() == range.end() => Some(*range.start()),
            _ => None,
        }
    }

    /// Whether any level may have been left out.
    pub(crate) fn is_given(&self) -> bool {
        self.level.is_some() || self.shard.is_some()
    }

    /// The indexes of the chosen levels, in set order.
    pub(crate) fn choose(&self, pack: &Pack) -> Result<Vec<usize>, Failure> {
        let ranges = self.level.as_ref().map(|list| &list.0);
        for range in ranges.into_iter().flatten() {
            level_index(
                pack,
                if *range.end() == usize::MAX {
                    *range.start()
                } else {
                    *range.end()
                },
            )?;
        }
        let is_chosen = |index: &usize| {
            ranges.is_none_or(|ranges| ranges.iter().any(|range| range.contains(&(index + 1))))
        };
        let Shard { first, every } = self.shard.unwrap_or(Shard { first: 1, every: 1 });
        Ok((0..pack.levels.len())
            .filter(is_chosen)
            .skip(first - 1)
            .step_by(every)
            .collect())
    }
}

/// `--jobs`.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct Jobs {
    /// Threads to use [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    /// Sizes rayon's pool, of which this thread is one, and gives the size. Call it before opening a set.
    pub(crate) fn start(self) -> usize {
        let count = self
            .jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, usize::from)
            .min(1024);
        // It fails only if there is a pool already, and then that one will do.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .use_current_thread()
            .build_global();
        count
    }
}

/// Maps on all threads, taking the costliest items first so that no thread is left with a long one
/// at the end. The results are in the order of the items.
pub(crate) fn map_costliest_first<T: Sync, R: Send>(
    items: &[T],
    cost: impl Fn(&T) -> u64,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_cached_key(|&index| std::cmp::Reverse(cost(&items[index])));
    let mut results: Vec<_> = order
        .into_iter()
        .par_bridge()
        .map(|index| (index, work(&items[index])))
        .collect();
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

/// A set with its solutions, once their warnings have been shown.
pub(crate) struct Opened {
    pub(crate) pack: Pack,
    pub(crate) solutions: Solutions,
    /// Whether the solutions are from a file that the user named.
    pub(crate) named: bool,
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
    pub(crate) fn open(
        set: &Path,
        solutions: Option<&PathBuf>,
        level: Option<usize>,
    ) -> Result<Self, Failure> {
        Self::open_under(set, solutions, level, None)
    }

    /// Like [`open`](Self::open), with the ruleset under which to read guide notation if not the set's.
    pub(crate) fn open_under(
        set: &Path,
        solutions: Option<&PathBuf>,
        level: Option<usize>,
        ruleset: Option<Ruleset>,
    ) -> Result<Self, Failure> {
        let (pack, file) = match solutions {
            Some(path) => rayon::join(|| open_set(set), || Some(SolutionFile::open(path))),
            None => (open_set(set), None),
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
        })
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
        let usual = self.pack.ruleset_for(level);
        let fitting = self.solutions.best(index, rules.ruleset.unwrap_or(usual));
        let any = self
            .solutions
            .for_level(index)
            .first()
            .filter(|_| self.named || rules.ruleset.is_none());
        let replay = fitting.or(any);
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
            warn_of_lapses(index, &self.pack.levels[index]);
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
fn warn_of_lapses(index: usize, level: &Level) {
    if let Board::Cc1(board) = &level.board
        && let Ok(converted) = chipwright_rules::steam_board(board)
        && let [first, rest @ ..] = &converted.lapses[..]
    {
        let place = first.at.map_or(String::new(), |at| format!(", at {at}"));
        let more = match rest.len() {
            0 => String::new(),
            count => format!(" (and {count} more, which `check --ruleset steam` lists)"),
        };
        warn(format!(
            "level {}{place}: under the Steam rules, {}{more}",
            index + 1,
            first.kind
        ));
    }
}
