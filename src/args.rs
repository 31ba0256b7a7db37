//! Arguments that several commands share. Add one to a command with `#[command(flatten)]`.

use std::{fmt::Display, ops::RangeInclusive, path::PathBuf, str::FromStr, time::Duration};

use chipwright_level::{MouseTiming, Pack, Ruleset};
use chipwright_rules::Objective;
use clap::{
    Arg, ArgMatches, Args, Command, FromArgMatches,
    builder::{PossibleValuesParser, TypedValueParser},
};

use crate::{
    jobs::Jobs,
    opened::{Opened, Run},
    output::{Failure, counted},
};

/// The help for a SET argument.
pub(crate) const SET_HELP: &str = "A DAT, CCL, DAC, C2M, C2G, zip, folder or text pack, a downloaded pack's name, or the built-in lessons, lessons2 or mechanics";
/// The help for a SOLUTIONS argument.
pub(crate) const SOLUTIONS_HELP: &str = "A TWS or route file [default: the replays that SET holds]";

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

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a number of seconds, such as 10 or 0.5")
}

/// For `mut_args`, in a command that can do without a SET. `mut_arg` would move it behind SOLUTIONS.
pub(crate) fn or_the_lessons(arg: Arg) -> Arg {
    if arg.get_id() == "set" {
        arg.required(false).default_value("@lessons")
    } else {
        arg
    }
}

/// Reads a ruleset's name, or `ms-1992`, which names a mouse timing too.
pub(crate) fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    let rules = |name: String| match Ruleset::from_name(&name) {
        None => Rules {
            ruleset: Some(Ruleset::Ms),
            mouse_timing: Some(MouseTiming::Mscc),
        },
        ruleset => Rules {
            ruleset,
            mouse_timing: None,
        },
    };
    PossibleValuesParser::new(
        Ruleset::ALL
            .map(Ruleset::name)
            .into_iter()
            .chain(["ms-1992"]),
    )
    .map(rules)
}

/// `--ruleset` and `--mouse-timing`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rules {
    pub(crate) ruleset: Option<Ruleset>,
    pub(crate) mouse_timing: Option<MouseTiming>,
}

#[derive(Args)]
struct RulesAsTyped {
    /// The rules to play by; ms-1992 is ms with --mouse-timing mscc [default: what the solutions say, else what the set says]
    #[arg(long, short, value_name = "R", value_parser = rules_parser(), ignore_case = true)]
    ruleset: Option<Rules>,
    /// Whether MS is played as Tile World or as the 1992 program does [default: what the solution says, else tile-world]
    #[arg(long, value_name = "T", value_parser = mouse_timing_parser(), ignore_case = true)]
    mouse_timing: Option<MouseTiming>,
}

impl FromArgMatches for Rules {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = RulesAsTyped::from_arg_matches(matches)?;
        let named = typed.ruleset.unwrap_or_default();
        if named.mouse_timing.is_some() && typed.mouse_timing == Some(MouseTiming::TileWorld) {
            let cause = "--ruleset ms-1992 means --mouse-timing mscc; for Tile World's timing use --ruleset ms";
            return Err(clap::Error::raw(
                clap::error::ErrorKind::ArgumentConflict,
                cause,
            ));
        }
        Ok(Self {
            mouse_timing: typed.mouse_timing.or(named.mouse_timing),
            ..named
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|rules| *self = rules)
    }
}

impl Args for Rules {
    fn augment_args(command: Command) -> Command {
        RulesAsTyped::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        RulesAsTyped::augment_args_for_update(command)
    }
}

/// `--objective`.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct Aim {
    /// What makes a solution the best: most seconds left, the highest score, or the fewest ticks
    #[arg(long, value_name = "O", value_parser = objective_parser(), ignore_case = true, default_value = "time")]
    pub(crate) objective: Objective,
}

fn objective_parser() -> impl TypedValueParser<Value = Objective> {
    let named = |name: String| {
        Objective::ALL
            .iter()
            .copied()
            .find(|known| known.name().eq_ignore_ascii_case(&name))
    };
    PossibleValuesParser::new(Objective::ALL.iter().map(|known| known.name()))
        .try_map(move |name| named(name).ok_or("unknown objective"))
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

impl LevelList {
    /// The indexes of the levels, in the order of the list.
    pub(crate) fn in_order(&self, pack: &Pack) -> Result<Vec<usize>, Failure> {
        let mut indexes = Vec::new();
        for range in &self.0 {
            let last = Some(*range.end()).filter(|&end| end != usize::MAX);
            indexes.extend(
                level_index(pack, *range.start())?
                    ..=level_index(pack, last.unwrap_or(pack.levels.len()))?,
            );
        }
        Ok(indexes)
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

/// Some levels of a set, with their solutions.
#[derive(Args, Default)]
pub(crate) struct Selection {
    #[arg(help = SET_HELP)]
    pub(crate) set: PathBuf,
    #[arg(help = SOLUTIONS_HELP)]
    pub(crate) solutions: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) rules: Rules,
    #[command(flatten)]
    pub(crate) levels: Levels,
    #[command(flatten)]
    pub(crate) jobs: Jobs,
}

impl Selection {
    /// Starts the threads, opens the files, and gives the indexes of the chosen levels.
    pub(crate) fn open(&self) -> Result<(Opened, Vec<usize>), Failure> {
        self.jobs.start();
        let (solutions, level) = (self.solutions.as_deref(), self.levels.only());
        let opened = Opened::open(&self.set, solutions, level, self.rules.ruleset)?;
        let chosen = self.levels.choose(&opened.pack)?;
        Ok((opened, chosen))
    }
}

/// One level of a set, with its solution.
#[derive(Args)]
pub(crate) struct OneLevel {
    #[arg(help = SET_HELP)]
    set: PathBuf,
    #[arg(help = SOLUTIONS_HELP)]
    solutions: Option<PathBuf>,
    /// The level, by its position in the set
    #[arg(long, short, value_name = "N")]
    pub(crate) level: usize,
    #[command(flatten)]
    pub(crate) rules: Rules,
}

impl OneLevel {
    pub(crate) fn open(&self) -> Result<Opened, Failure> {
        let (solutions, level) = (self.solutions.as_deref(), Some(self.level));
        Opened::open(&self.set, solutions, level, self.rules.ruleset)
    }

    pub(crate) fn run<'a>(&self, opened: &'a Opened) -> Result<Run<'a>, Failure> {
        Ok(opened.run(level_index(&opened.pack, self.level)?, self.rules))
    }

    pub(crate) fn failure(&self, cause: impl Display) -> Failure {
        format!("{}: level {}: {cause}", self.set.display(), self.level).into()
    }
}
