//! Routes as text: written out, typed and pasted, in the exact notation or a guide's.

use chipwright_formats::text::moves::{self, BadMove, step_of_tick, tick_of_step, ticks_per_step};
use chipwright_level::{Move, Replay};
use chipwright_library::play_guide;
use chipwright_rules::{Event, Game, Motive, Outcome, What};

use super::entry::{Draft, idle};
use super::{Branch, Workbench};
use crate::clock::at_decision;
use crate::timeline::first_difference;

/// A way of writing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Each symbol takes a fixed time, so slides need waits.
    Exact,
    /// Each move waits until the player can steer.
    Guide,
}

/// `head`, and then `text` in the exact notation.
fn read_exact(mut head: Branch, text: &str) -> Result<Branch, BadMove> {
    let ruleset = head.route.ruleset;
    let (read, first) = (moves::read(text, ruleset)?, tick_of_step(0, ruleset));
    let mut tail = Replay::new(ruleset);
    (tail.moves, tail.ticks) = (read.moves, read.end + first);
    head.route.ticks = head
        .end()
        .max(first)
        .next_multiple_of(ticks_per_step(ruleset));
    head.append(&Branch::new(String::new(), tail), first);
    Ok(head)
}

/// `head`, which leads to `game`, and then `text` in guide notation.
fn read_guide(mut head: Branch, mut game: Game, text: &str) -> Result<Branch, BadMove> {
    head.route.moves.extend(play_guide(text, &mut game)?);
    let mut position = game.now();
    idle(&mut game, &mut position, at_decision);
    head.route.ticks = position + u32::from(game.outcome().is_some());
    Ok(head)
}

/// Whether a route wins from `game`, and how many steps the player takes by choice.
fn progress(route: &Branch, mut game: Game) -> (bool, usize) {
    let mut steps = 0;
    let mut count = |event: Event| {
        let is_choice = matches!(
            event.what,
            What::Moved {
                motive: Motive::Choice,
                ..
            }
        );
        steps += usize::from(is_choice && event.actor.is_some_and(|who| who.kind.is_player()));
    };
    while game.now() < route.end() && game.verdict().is_none() {
        game.tick_observed(route.route.input_at(game.now()), &mut count);
    }
    (game.verdict() == Some(Outcome::Won), steps)
}

/// Text such as `3R 2U` is in both notations, and they part at the first slide. The one that gets
/// further is taken. It is named unless the text is exact and a guide would mean the same.
fn read_either(
    head: Branch,
    game: &Game,
    text: &str,
) -> Result<(Branch, Option<Notation>), BadMove> {
    match (
        read_exact(head.clone(), text),
        read_guide(head, game.clone(), text),
    ) {
        (Ok(exact), Ok(guide))
            if progress(&guide, game.clone()) <= progress(&exact, game.clone()) =>
        {
            let differs = !exact.moves().starts_with(guide.moves());
            Ok((exact, differs.then_some(Notation::Exact)))
        }
        (_, Ok(guide)) => Ok((guide, Some(Notation::Guide))),
        (Ok(exact), Err(_)) => Ok((exact, None)),
        (Err(exact), Err(guide)) => Err(if guide.offset > exact.offset {
            guide
        } else {
            exact
        }),
    }
}

impl Workbench {
    /// Plays moves in the exact notation from the current position.
    pub fn enter_text(&mut self, text: &str) -> Result<(), BadMove> {
        self.go_along(read_exact(self.head(), text)?);
        Ok(())
    }

    /// Plays moves in guide notation from the current position.
    pub fn enter_guide(&mut self, text: &str) -> Result<(), BadMove> {
        self.go_along(read_guide(self.head(), self.timeline.game().clone(), text)?);
        Ok(())
    }

    /// Plays moves in either notation from the current position. Returns which, if that matters.
    pub fn enter_either(&mut self, text: &str) -> Result<Option<Notation>, BadMove> {
        let (route, notation) = read_either(self.head(), self.timeline.game(), text)?;
        self.go_along(route);
        Ok(notation)
    }

    fn head(&self) -> Branch {
        self.branch().until(self.timeline.now())
    }

    /// Makes `text` the whole route. A run of edits makes one new branch between them.
    pub fn edit_text(&mut self, text: &str) -> Result<(), BadMove> {
        self.edit_either(text).map(drop)
    }

    /// As [`edit_text`](Self::edit_text), and returns the notation if that matters.
    pub fn edit_either(&mut self, text: &str) -> Result<Option<Notation>, BadMove> {
        let start = self.fresh_timeline(self.branch());
        let (mut branch, notation) = read_either(self.branch().until(0), start.game(), text)?;
        branch.route.machine_made = self.branch().is_machine_made() && !branch.moves().is_empty();
        branch.edits.clone_from(&self.branch().edits);
        branch.typed = if notation == Some(Notation::Guide) {
            String::new()
        } else {
            text.into()
        };
        if branch.route == self.branch().route {
            (self.branches[self.current].typed, self.unsaved) = (branch.typed, true);
        } else {
            self.redraft(branch, Draft::Text);
        }
        Ok(notation)
    }

    /// The whole open branch in the exact notation. As far as it was typed, it is as it was typed.
    pub fn text(&self) -> String {
        let (branch, first) = (self.branch(), tick_of_step(0, self.ruleset()));
        let Ok(typed) = moves::read(&branch.typed, self.ruleset()) else {
            return self.text_between(0, branch.end());
        };
        let parting = first_difference(&typed.moves, branch.moves(), |step| step.tick);
        let agreed = parting.unwrap_or(u32::MAX).min(branch.end());
        let kept = typed
            .marks
            .partition_point(|mark| mark.ticks.end + first <= agreed);
        let (bytes, played) = match typed.marks.get(kept) {
            Some(next) => (next.bytes.start, next.ticks.start),
            None => (branch.typed.len(), typed.end),
        };
        let (head, rest) = (
            &branch.typed[..bytes],
            self.text_between(played + first, branch.end()),
        );
        let gap = match head.rsplit('\n').next() {
            _ if rest.is_empty() => "",
            Some(line) if line.contains("//") => "\n",
            Some(line) if line.ends_with(|last: char| !last.is_whitespace()) => " ",
            _ => "",
        };
        format!("{head}{gap}{rest}")
    }

    /// The open branch between two positions, in the exact notation.
    pub fn text_between(&self, from: u32, to: u32) -> String {
        let ruleset = self.ruleset();
        let shift = step_of_tick(from, ruleset) * ticks_per_step(ruleset);
        let within = self
            .branch()
            .moves()
            .iter()
            .filter(|step| (from..to).contains(&step.tick));
        let shifted: Vec<Move> = within
            .map(|step| Move {
                tick: step.tick - shift,
                input: step.input,
            })
            .collect();
        let length = step_of_tick(to.next_multiple_of(ticks_per_step(ruleset)), ruleset)
            * ticks_per_step(ruleset);
        moves::write(&shifted, length.saturating_sub(shift), ruleset)
    }
}
