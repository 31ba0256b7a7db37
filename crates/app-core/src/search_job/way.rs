//! A hinted route, kept in step with a player who follows it at their own pace.

use chipwright_formats::text::moves::ticks_per_step;
use chipwright_level::{Move, Pos, Replay};
use chipwright_rules::{Game, Outcome};

use super::hint::{Hint, STEPS, cells_entered};
use crate::Timeline;

/// The longest wait, in moves, that is tried to bring the route back into step with the monsters.
const LONGEST_WAIT: u32 = 4;
/// The most inputs, such as drops and bumps, that the player is thought to have made on one cell.
const MOST_MADE: usize = 4;

/// A winning route, and how far along it the player is.
#[derive(Clone, Debug)]
pub struct Way {
    route: Replay,
    /// Each cell of the route, with the first position at which the route is there.
    trail: Vec<(u32, Pos)>,
    /// The player's game, as last seen.
    game: Game,
    /// The player's place in `trail`, and the position at which they came to it.
    reached: (usize, u32),
    hint: Hint,
    hinted_at: u32,
}

/// Plays on by `route`, and gives each cell that the player comes to, with the position there.
fn cells_along(game: &mut Game, route: &Replay) -> impl Iterator<Item = (u32, Pos)> {
    let end = route.ticks + route.ruleset.ticks_per_second();
    let ticks = std::iter::from_fn(move || {
        let tick = game.now();
        (game.verdict().is_none() && tick <= end).then(|| {
            let cells = cells_entered(game, route.input_at(tick));
            // A cell passed within a tick is left by that tick's input.
            let last = cells.len().saturating_sub(1);
            let placed = move |(nth, at)| (tick + u32::from(nth == last), at);
            cells.into_iter().enumerate().map(placed)
        })
    });
    ticks.flatten()
}

impl Way {
    /// The way that `route`, a whole win, goes on from `game`.
    pub fn new(game: &Game, route: Replay) -> Self {
        let mut trail = Vec::from_iter(game.player().map(|player| (game.now(), player.at)));
        trail.extend(cells_along(&mut game.clone(), &route));
        Self {
            hint: Hint::along(game.clone(), &route),
            hinted_at: game.now(),
            route,
            trail,
            game: game.clone(),
            reached: (0, game.now()),
        }
    }

    /// The next few steps.
    pub fn hint(&self) -> &Hint {
        &self.hint
    }

    /// Moves the hint on to where the player now is. Returns false once they have left the way,
    /// gone back in time or ended the game.
    pub fn follow(&mut self, timeline: &Timeline) -> bool {
        let (now, before) = (timeline.now(), self.reached);
        if now < self.game.now() || timeline.game().verdict().is_some() {
            return false;
        }
        // A frame can hold several ticks, and a slide several cells.
        while self.game.now() < now {
            let input = timeline.input_at(self.game.now());
            for to in cells_entered(&mut self.game, input) {
                if self.cells_ahead().next() != Some(to) {
                    return false;
                }
                self.reached = (self.reached.0 + 1, self.game.now());
            }
        }
        if self.reached != before || now >= self.hinted_at + self.route.ruleset.ticks_per_move() {
            self.hinted_at = now;
            self.hint = match self.winning_rest() {
                Some(rest) => Hint::along(self.game.clone(), &rest),
                None => Hint {
                    words:
                        "Things have changed, and this way may no longer win. Ask again to be sure."
                            .into(),
                    cells: self.cells_ahead().take(STEPS).collect(),
                },
            };
        }
        true
    }

    fn cells_ahead(&self) -> impl Iterator<Item = Pos> {
        self.trail
            .iter()
            .skip(self.reached.0 + 1)
            .map(|&(_, at)| at)
    }

    /// The rest of the route, timed so that it still wins. The route's own rhythm is tried first.
    fn winning_rest(&self) -> Option<Replay> {
        let (index, arrived) = self.reached;
        let came = self.trail.get(index)?.0;
        let leaves = self.trail.get(index + 1).map_or(u32::MAX, |next| next.0);
        let moves = &self.route.moves;
        let rest = &moves[moves.partition_point(|step| step.tick < came)..];
        let ruleset = self.route.ruleset;
        let (now, step) = (i64::from(self.game.now()), ticks_per_step(ruleset));
        let waits = 0..i64::from(LONGEST_WAIT * ruleset.ticks_per_move() / step);
        let here = (0..rest.len()).take_while(|&made| made == 0 || rest[made].tick < leaves);
        let resumed = here.take(MOST_MADE + 1).flat_map(|made| {
            let step = i64::from(step);
            let soonest = (now - i64::from(rest[made].tick) + step - 1).div_euclid(step);
            let shifts = waits.clone().map(move |wait| (soonest + wait) * step);
            shifts.map(move |shift| (&rest[made..], shift))
        });
        std::iter::once((rest, i64::from(arrived) - i64::from(came)))
            .chain(resumed)
            .map(|(moves, shift)| self.shifted(moves, shift))
            .find(|route| self.wins_by_the_same_cells(route))
    }

    fn shifted(&self, moves: &[Move], shift: i64) -> Replay {
        let later = |tick: u32| (i64::from(tick) + shift).max(0) as u32;
        let mut route = Replay::new(self.route.ruleset);
        route.ticks = later(self.route.ticks);
        route.moves.extend(moves.iter().map(|step| Move {
            tick: later(step.tick),
            input: step.input,
        }));
        route
    }

    /// Stops at the first wrong cell, so that a timing that fails costs little.
    fn wins_by_the_same_cells(&self, route: &Replay) -> bool {
        let mut game = self.game.clone();
        let cells = cells_along(&mut game, route).map(|(_, at)| at);
        cells.eq(self.cells_ahead()) && game.verdict() == Some(Outcome::Won)
    }
}
