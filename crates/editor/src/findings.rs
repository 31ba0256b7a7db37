//! The checks that need no play, which follow every stroke, and the Check switch.

use std::collections::BTreeMap;

use chipwright_check::{Problem, check_in_pack, invalid_tiles};
use chipwright_document::{Content, Document, set_cells};
use chipwright_level::{Board, Level, Pos, Ruleset, Size};
use chipwright_ui::Host;

use crate::preferences::Rulesets;

#[derive(Default)]
pub(crate) struct Findings {
    /// The document's state, the level and the rulesets that these are for.
    subject: Option<(u64, usize, Rulesets)>,
    pub(crate) problems: Vec<Problem>,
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
        *self = Self {
            subject,
            problems,
            invalid,
        };
    }
}

/// Whether the Check switch forbids this change. If so, the user is told why.
pub(crate) fn refuses(before: &Level, after: &Level, host: &mut Host) -> bool {
    take_back_invalid(before, &mut after.clone())
        .map(|reason| host.say(format!("Check is on, so this was not placed. {reason}")))
        .is_some()
}
