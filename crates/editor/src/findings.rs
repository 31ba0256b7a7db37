//! The checks that need no play, which follow every stroke, and the Check switch.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use chipwright_check::{Problem, check_in_pack, invalid_tiles, triage};
use chipwright_document::{Content, Document, set_cells};
use chipwright_level::{Board, Level, Pos, Ruleset, Size};
use chipwright_ui::Host;

use crate::analysis::Facts;
use crate::evidence::Evidence;
use crate::preferences::Rulesets;

#[derive(Default)]
pub(crate) struct Findings {
    /// The document's state, the level and the rulesets that these are for.
    subject: Option<(u64, usize, Rulesets)>,
    problems: Vec<Problem>,
    /// Those and the problems found by playing, after triage, the gravest first.
    pub(crate) listed: Vec<Problem>,
    /// The facts that `listed` was made with, and whether they were stale.
    listed_with: Option<(Arc<Facts>, bool)>,
    /// Whether the list has the notes that need no action too.
    pub(crate) shows_all: bool,
    /// The reasons for each red corner.
    pub(crate) invalid: BTreeMap<Pos, String>,
}

/// A message with a capital and a full stop.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first
        .chain(letters)
        .chain((!message.ends_with('.')).then_some('.'))
        .collect()
}

/// Restores each cell that an edit has made invalid. Returns the first reason, if there was any.
pub(crate) fn take_back_invalid(before: &Level, after: &mut Level) -> Option<String> {
    let (Board::Cc1(old), Board::Cc1(new)) = (&before.board, &after.board) else {
        return None;
    };
    let refusal = |pos| {
        let (old, new) = (old.stack(pos)?, new.stack(pos)?);
        let problem = (old != new)
            .then(|| invalid_tiles(new, pos, &[Ruleset::Lynx]).into_iter().next())??;
        Some((pos, problem))
    };
    let refused: Vec<(Pos, Problem)> = Size::CC1.cells().filter_map(refusal).collect();
    let reason = sentence(&refused.first()?.1.message);
    // Starting from the old level keeps the list entries of the refused cells.
    let is_kept = |pos: &Pos| refused.binary_search_by_key(pos, |(pos, _)| *pos).is_err();
    let kept: Vec<_> = Size::CC1
        .cells()
        .filter(is_kept)
        .filter_map(|pos| Some((pos, Content::at(after, pos)?)))
        .collect();
    *after = before.clone();
    set_cells(after, kept);
    Some(reason)
}

impl Findings {
    pub(crate) fn refresh(&mut self, doc: &Document, rulesets: Rulesets) {
        let subject = Some((doc.state(), doc.current(), rulesets));
        if self.subject == subject {
            return;
        }
        let problems = check_in_pack(doc.pack(), doc.current(), rulesets);
        let mut invalid = BTreeMap::<Pos, String>::new();
        for problem in problems
            .iter()
            .filter(|problem| problem.code.is_invalid_tile())
        {
            if let Some(pos) = problem.at {
                let reasons = invalid.entry(pos).or_default();
                *reasons = format!("{reasons} {}", sentence(&problem.message))
                    .trim()
                    .into();
            }
        }
        (self.subject, self.problems, self.invalid) = (subject, problems, invalid);
        self.listed_with = None;
    }

    /// Brings the list up to date with the checks and the evidence.
    pub(crate) fn list(&mut self, level: &Level, rulesets: Rulesets, evidence: &Evidence) {
        let (facts, stale) = (&evidence.facts, evidence.stale);
        let is_same = |old: &(Arc<Facts>, bool)| Arc::ptr_eq(&old.0, facts) && old.1 == stale;
        if self.listed_with.as_ref().is_some_and(is_same) {
            return;
        }
        let mut listed = [&self.problems[..], &facts.problems].concat();
        // Nothing is played during a stroke. What was let be stays so until the evidence is in.
        let wins = if stale { Vec::new() } else { facts.wins() };
        triage(level, rulesets, &wins, &mut listed);
        if stale {
            let key = |problem: &Problem| (problem.code, problem.at, problem.severity.name());
            let let_be = self.listed.iter().filter(|old| !old.needs_action);
            let let_be: HashSet<_> = let_be.map(key).collect();
            for problem in &mut listed {
                problem.needs_action &= !let_be.contains(&key(problem));
            }
        }
        listed.sort_by_key(|problem| std::cmp::Reverse(problem.severity));
        (self.listed, self.listed_with) = (listed, Some((facts.clone(), stale)));
    }
}

/// Whether the Check switch forbids this change. If so, the user is told why.
pub(crate) fn refuses(before: &Level, after: &Level, host: &mut Host) -> bool {
    take_back_invalid(before, &mut after.clone())
        .map(|reason| host.say(format!("Check is on, so this was not placed. {reason}")))
        .is_some()
}
