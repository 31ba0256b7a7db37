//! Every check of a set that needs no search.

use chipwright_check::{check_in_pack, desyncs, evidence, repeats_of, triage};
use chipwright_level::{Board, MouseTiming, Replay, Ruleset};
use chipwright_library::{Solutions, retime};

use super::report::Findings;
use crate::{args::Rules, jobs::map_costliest_first, opened::Opened};

pub(crate) struct Checker<'a> {
    pub(crate) opened: &'a Opened,
    /// Those that the user chose, if any.
    pub(crate) rules: &'a [Rules],
    pub(crate) mouse_timing: Option<MouseTiming>,
}

/// Marks the problems that need no action, given the solutions and what a search has `found`.
pub(crate) fn weigh(opened: &Opened, found: &Solutions, levels: &mut [Findings]) {
    for Findings {
        index,
        rulesets,
        problems,
    } in levels
    {
        let wins = [opened.solutions.for_level(*index), found.for_level(*index)].concat();
        triage(&opened.pack.levels[*index], rulesets, &wins, problems);
    }
}

impl Checker<'_> {
    pub(crate) fn check(&self, chosen: &[usize]) -> Vec<Findings> {
        let Opened {
            pack, solutions, ..
        } = self.opened;
        let cost = |&index: &usize| {
            solutions
                .for_level(index)
                .iter()
                .map(|replay| u64::from(replay.ticks))
                .sum()
        };
        let (mut levels, repeats) = rayon::join(
            || map_costliest_first(chosen, cost, |&index| self.check_level(index)),
            || repeats_of(pack, chosen),
        );
        for (level, repeats) in levels.iter_mut().zip(repeats) {
            for mut problem in repeats {
                problem.rulesets.clone_from(&level.rulesets);
                level.problems.push(problem);
            }
        }
        levels
    }

    /// The rulesets under which to check a level.
    pub(super) fn rulesets(&self, index: usize) -> Vec<Ruleset> {
        let opened = self.opened;
        let level = &opened.pack.levels[index];
        let mut rulesets = match (&level.board, opened.solutions.for_level(index)) {
            (Board::Cc2(_), _) => vec![Ruleset::Steam],
            _ if !self.rules.is_empty() => self
                .rules
                .iter()
                .filter_map(|rules| rules.ruleset)
                .collect(),
            (_, []) => vec![opened.usual_ruleset(index)],
            (_, replays) => replays.iter().map(|replay| replay.ruleset).collect(),
        };
        rulesets.sort_unstable();
        rulesets.dedup();
        rulesets
    }

    fn check_level(&self, index: usize) -> Findings {
        let opened = self.opened;
        let level = &opened.pack.levels[index];
        let rulesets = self.rulesets(index);
        let mut problems = check_in_pack(&opened.pack, index, &rulesets);
        if let Some(&lynx) = rulesets.iter().find(|ruleset| ruleset.is_lynx()) {
            problems.extend(desyncs(level, lynx, opened.solutions.best(index, lynx)));
        }
        for replay in opened.solutions.for_level(index) {
            let is_meant = |ruleset: &Ruleset| {
                *ruleset == replay.ruleset || (ruleset.is_lynx() && replay.ruleset.is_lynx())
            };
            let mut meant: Vec<_> = rulesets.iter().copied().filter(is_meant).collect();
            // A file that the user named has its say even if it is for other rules.
            meant.extend((meant.is_empty() && opened.named).then_some(replay.ruleset));
            for ruleset in meant {
                let mut replay: Replay = retime(replay, ruleset).into_owned();
                replay.start.mouse_timing = self.mouse_timing.unwrap_or(replay.start.mouse_timing);
                problems.extend(evidence(level, ruleset, &replay));
            }
        }
        Findings {
            index,
            rulesets,
            problems,
        }
    }
}
