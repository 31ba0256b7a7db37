//! One route under two rulesets: where it first goes differently, and why.

mod cells;
mod reasons;
mod record;
mod runs;
mod timing;
mod translate;

use chipwright_level::{Level, MouseTiming, Pos, Replay, Ruleset};
use chipwright_rules::{Outcome, Report, Unplayable};
use record::Record;
pub use translate::{translate, translate_with_timing};

use crate::{
    Line,
    explain::{is_1992, rules_title, time_unit},
};

/// How the route goes under one ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// The rules.
    pub ruleset: Ruleset,
    /// The route, on this ruleset's clock.
    pub replay: Replay,
    /// What came of it.
    pub report: Report,
}

impl Side {
    /// Whether it is MS as the 1992 program plays it.
    pub fn is_1992(&self) -> bool {
        is_1992(self.ruleset, &self.replay)
    }

    /// The name of its rules in prose.
    pub fn title(&self) -> &'static str {
        rules_title(self.ruleset, &self.replay)
    }

    /// How the run ends, in words.
    pub fn ending(&self) -> String {
        ending_in_words(&self.report, self.ruleset)
    }
}

/// The first point at which the player's path or fate is not the same. Arrays hold the first
/// ruleset's value, then the second's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// How many cells the player had entered alike.
    pub steps_alike: usize,
    /// The last of those cells, or the start.
    pub at: Pos,
    /// When the difference shows.
    pub ticks: [u32; 2],
    /// What happens to the player there.
    pub lines: [Vec<Line>; 2],
    /// What happened earlier to a monster or block whose going differently led to it.
    pub earlier: [Vec<Line>; 2],
    /// How it came about, in whole sentences. Each is a fact of the two runs, or a rule that they show at work.
    pub rule: String,
    /// Whether it was traced to a rule, or to who gets where when. If not, `rule` gives the facts and says so.
    pub is_explained: bool,
}

/// A route under two rulesets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// Under its own rules.
    pub first: Side,
    /// [Translated](translate) to the others.
    pub second: Side,
    /// `None` if the player takes the same path to the same end, however long that takes.
    pub difference: Option<Difference>,
}

pub(crate) fn ending_in_words(report: &Report, ruleset: Ruleset) -> String {
    let when = format!("{} {}", time_unit(ruleset), report.ticks);
    match (report.outcome, report.player) {
        (Some(Outcome::Won), _) => format!("won in {when}"),
        (Some(Outcome::Lost(loss)), _) => format!("lost in {when} at {}, {}", loss.at, loss.cause),
        (Some(Outcome::Crash(crash)), _) => format!("the game crashes in {when}: {crash}"),
        (None, Some(at)) => format!("the moves run out with the player at {at}"),
        (None, None) => "the moves run out".into(),
    }
}

/// Plays a route under `ruleset`, and the same moves under `against`.
pub fn compare(
    level: &Level,
    ruleset: Ruleset,
    replay: &Replay,
    against: Ruleset,
) -> Result<Comparison, Unplayable> {
    compare_with_timing(level, ruleset, replay, against, replay.start.mouse_timing)
}

/// As [`compare`], saying whether `against`, if it is MS, is played as Tile World or as the 1992 program does.
pub fn compare_with_timing(
    level: &Level,
    ruleset: Ruleset,
    replay: &Replay,
    against: Ruleset,
    timing: MouseTiming,
) -> Result<Comparison, Unplayable> {
    let translated = translate_with_timing(level, ruleset, replay, against, timing)?;
    let records = [
        Record::of(level, ruleset, replay)?,
        Record::of(level, against, &translated)?,
    ];
    let [first, second] = &records;
    let alike = (0..).take_while(|&nth| {
        let step = first.step(&first.player, nth);
        step.is_some() && step == second.step(&second.player, nth)
    });
    let alike = alike.count();
    let is_same = alike == first.player.len().max(second.player.len())
        && first.report.outcome_name() == second.report.outcome_name();
    let start = chipwright_rules::Game::new(level, ruleset, replay.start)?
        .player()
        .map_or(Pos::new(0, 0), |player| player.at);
    Ok(Comparison {
        difference: (!is_same).then(|| reasons::difference(level, &records, alike, start)),
        first: Side {
            ruleset,
            replay: replay.clone(),
            report: first.report,
        },
        second: Side {
            ruleset: against,
            replay: translated.clone(),
            report: second.report,
        },
    })
}
