//! Making and changing routes: moves, starting conditions and experiments.

use std::time::Duration;

use chipwright_formats::text::moves::{tick_of_step, ticks_per_step};
use chipwright_level::{Input, Keys, Move, Pos, Ruleset, Start};
use chipwright_library::retime;
use chipwright_rules::{Game, Outcome, Status};

use super::branch::HandEdit;
use super::{Branch, Workbench};
use crate::Listed;
use crate::clock::at_decision;
use crate::controls::click_on;

/// Seconds of game time that one key may take: some slides never end.
const LONGEST_ENTRY: u32 = 15;

/// One thing done at the current position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// Press keys, and go on to the next decision.
    Keys(Keys),
    /// MS: click on a cell, and go on until Chip stops.
    Click(Pos),
    /// Wait the smallest step.
    ShortWait,
    /// Wait a whole move.
    LongWait,
}

/// A kind of edit that comes in runs, such as the keystrokes of typing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Draft {
    Text,
    Start,
    Experiment,
}

impl Workbench {
    /// Plays on from the current position: along a branch that already does so, or else on a new one.
    pub fn enter(&mut self, entry: Entry) {
        let (ruleset, now) = (self.ruleset(), self.timeline.now());
        let mut game = self.timeline.game().clone();
        if game.verdict().is_some() {
            return;
        }
        let step = ticks_per_step(ruleset);
        let mut branch = self.branch().until(now);
        let mut position = now;
        idle(&mut game, &mut position, |game| {
            game.now().is_multiple_of(step)
        });
        let input = match entry {
            Entry::Keys(keys) if ruleset == Ruleset::Steam => Some(keys.into()),
            Entry::Keys(keys) => Some(keys.without(Keys::DROP | Keys::CYCLE | Keys::SWITCH).into()),
            Entry::Click(cell) if ruleset == Ruleset::Ms => {
                game.player().and_then(|player| click_on(cell, player.at))
            }
            Entry::Click(_) => None,
            Entry::ShortWait | Entry::LongWait => Some(Input::None),
        };
        match input {
            None | Some(Input::RELEASE) => return,
            Some(Input::None) => {
                position += if entry == Entry::ShortWait {
                    step
                } else {
                    ruleset.ticks_per_move()
                }
            }
            Some(input) => {
                if input.keys().directions() != (None, None) {
                    idle(&mut game, &mut position, |game| {
                        game.now().is_multiple_of(step) && game.can_steer()
                    });
                }
                branch.route.moves.push(Move {
                    tick: position,
                    input,
                });
                game.tick(input);
                position += 1;
                idle(&mut game, &mut position, at_decision);
            }
        }
        branch.route.ticks = position;
        if game.verdict().is_some() {
            branch.finish_last_move();
        }
        self.go_along(branch);
    }

    /// Replays the route under other starting conditions.
    pub fn set_start(&mut self, start: Start) {
        let mut branch = self.branch().until(self.branch().end());
        branch.route.start = start;
        let before = self
            .before_change
            .take()
            .unwrap_or_else(|| self.summary.clone());
        let is_same =
            |known: &Branch| (&known.route, &known.edits) == (&branch.route, &branch.edits);
        match self.branches.iter().position(is_same) {
            Some(known) => self.select(known),
            None => self.redraft(branch, Draft::Start),
        }
        self.before_change = Some(before);
    }

    /// Opens the route that is open in `other`, a workbench of the same level under other rules.
    pub fn carry_over(&mut self, other: &Self) {
        if other.branch().moves().is_empty() {
            return;
        }
        let mut route = retime(&other.branch().route, self.ruleset()).into_owned();
        // The last step lasts longer under some rules than others.
        route.ticks += self.ruleset().ticks_per_move();
        let name = format!("{} from {}", other.branch().name, other.ruleset().title());
        let index = self.add(&name, "", &route);
        self.select(index);
        self.before_change = Some(other.summary.clone());
    }

    /// Sets the counters by hand at the current position, on a branch that is then no solution.
    pub fn experiment(&mut self, status: &Status) {
        self.edit_by_hand(status, None);
    }

    /// Moves an entry one place up its list at the current position, as an experiment. Returns false if it cannot go.
    pub fn move_up(&mut self, entry: Listed) -> bool {
        let can = entry.move_up(&mut self.timeline.game().clone());
        if can {
            self.edit_by_hand(&self.timeline.game().status(), Some(entry));
        }
        can
    }

    fn edit_by_hand(&mut self, status: &Status, entry: Option<Listed>) {
        let now = self.timeline.now();
        let mut branch = self.branch().until(self.branch().end());
        let earlier = branch.edits.extract_if(.., |edit| edit.position == now);
        let moved_up = earlier
            .flat_map(|edit| edit.moved_up)
            .chain(entry)
            .collect();
        branch.edits.push(HandEdit::new(now, status, moved_up));
        branch.edits.sort_by_key(|edit| edit.position);
        self.redraft(branch, Draft::Experiment);
    }

    /// Goes back one move.
    pub fn back(&mut self) {
        let now = self.timeline.now();
        self.seek(self.stop_at_or_before(now.saturating_sub(1)));
    }

    /// Goes forward one move along the open branch.
    pub fn forward(&mut self) {
        let now = self.timeline.now();
        let next_move = self
            .branch()
            .moves()
            .iter()
            .map(|step| step.tick)
            .find(|&tick| tick > now);
        let whole_move = self.stop_at_or_before(now) + self.ruleset().ticks_per_move();
        self.seek(whole_move.min(next_move.unwrap_or(u32::MAX)));
    }

    /// Keeps the moves from `from` to the current position under a digit.
    pub fn record_macro(&mut self, digit: u8, from: u32) {
        self.macros.insert(
            digit,
            self.text_between(from, self.timeline.now().max(from)),
        );
        self.unsaved = true;
    }

    /// Plays a macro from the current position. Returns false if there is none.
    pub fn play_macro(&mut self, digit: u8) -> bool {
        self.macros
            .get(&digit)
            .cloned()
            .is_some_and(|text| self.enter_text(&text).is_ok())
    }

    /// Back and forward stop at each input, and at each whole move after it.
    fn stop_at_or_before(&self, position: u32) -> u32 {
        let last_move = self
            .branch()
            .moves()
            .iter()
            .rev()
            .map(|step| step.tick)
            .find(|&tick| tick <= position);
        let anchor = last_move.unwrap_or(tick_of_step(0, self.ruleset()));
        let whole = self.ruleset().ticks_per_move();
        anchor + position.saturating_sub(anchor) / whole * whole
    }

    /// Goes to the end of `route`, on whichever branch has room for it.
    pub(super) fn go_along(&mut self, route: Branch) {
        let end = route.end();
        self.before_change = None;
        self.draft = None;
        let mut places = [self.current]
            .into_iter()
            .chain((0..self.branches.len()).rev());
        if self.is_extended_by(&route) {
            if !self.reaches_verdict() {
                self.replace(route, end);
            }
            self.seek(end);
        } else if let Some(index) =
            places.find(|&index| self.branches[index].shared_with(&route) >= end)
        {
            if index != self.current {
                self.select(index);
            }
            self.seek(end);
        } else {
            self.fork(route, end);
        }
        if self.timeline.game().verdict().is_some() {
            self.seek(u32::MAX);
        }
    }

    fn is_extended_by(&self, route: &Branch) -> bool {
        let current = self.branch();
        route.end() > current.end() && route.shared_with(current) >= current.end()
    }

    /// Whether the open branch is won or lost, so that nothing can be added to it.
    fn reaches_verdict(&mut self) -> bool {
        self.work(Duration::MAX);
        self.summary.timeline().game().verdict().is_some()
    }

    /// Makes `route` the open branch, in place where that loses nothing but the last edit of its kind.
    pub(super) fn redraft(&mut self, route: Branch, kind: Draft) {
        let position = self.timeline.now();
        let spoils_win = kind == Draft::Text
            && self.reaches_verdict()
            && self.summary.timeline().game().verdict() == Some(Outcome::Won)
            && route.shared_with(self.branch()) < self.branch().end().min(self.end());
        if self.branch().moves().is_empty() || (self.draft == Some(kind) && !spoils_win) {
            self.replace(route, position);
        } else if self.is_extended_by(&route) && !self.reaches_verdict() {
            return self.replace(route, position);
        } else {
            self.fork(route, position);
        }
        self.draft = Some(kind);
    }

    fn replace(&mut self, route: Branch, position: u32) {
        let current = &mut self.branches[self.current];
        (current.route, current.edits, current.ending) = (route.route, route.edits, None);
        current.typed = route.typed;
        self.reload(position);
    }
}

/// Plays with no input until `done`, the end of the game, or a long time.
pub(super) fn idle(game: &mut Game, position: &mut u32, done: impl Fn(&Game) -> bool) {
    let limit = *position + LONGEST_ENTRY * game.ruleset().ticks_per_second();
    while game.verdict().is_none() && !done(game) && *position < limit {
        game.tick(Input::None);
        *position += 1;
    }
}
