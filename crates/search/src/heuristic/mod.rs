//! Estimates of how far a state is from the goal.

pub(crate) mod likeness;
pub(crate) mod lure;
pub(crate) mod relaxed;
pub(crate) mod relaxed_plan;
pub(crate) mod weights;

use crate::Options;
use crate::abstraction::AbstractMap;
use crate::context::Context;
use crate::effort::Effort;
use crate::problem::{Goal, Problem};
use chipwright_level::{Level, Replay};
use chipwright_rules::{Game, Unplayable};
use relaxed::Assumption;
use weights::Weights;

/// Ranks the states of a search. Give one to [`Builder::heuristic`](crate::Builder::heuristic) to
/// replace the relaxed-plan heuristic. A closure from a [`State`] to a number is one.
pub trait Heuristic: Send {
    /// How much is left to do: less is tried sooner. It need not be admissible. The planners add
    /// terms for novelty on a scale where fetching one chip counts 16.
    fn estimate(&mut self, state: &State<'_>) -> u32;
}

impl<F: FnMut(&State<'_>) -> u32 + Send> Heuristic for F {
    fn estimate(&mut self, state: &State<'_>) -> u32 {
        self(state)
    }
}

/// A state that a [`Heuristic`] is asked about. The player is alive, and has not won.
pub struct State<'a> {
    pub(crate) game: &'a Game,
    pub(crate) map: &'a AbstractMap,
    pub(crate) effort: &'a Effort,
}

impl State<'_> {
    /// The game itself.
    pub fn game(&self) -> &Game {
        self.game
    }
}

/// The relaxed-plan heuristic along a route, with the tick, wherever the player is at rest and may
/// steer. `None` stands where it sees no way to win, which on a winning route is its mistake.
pub fn estimates_along(
    level: &Level,
    route: &Replay,
) -> Result<Vec<(u32, Option<u32>)>, Unplayable> {
    let problem = Problem::new(level, route, 0, Goal::Win, Options::default())?;
    let (mut context, mut game) = (
        problem.effort.finish(Context::new(&problem)),
        problem.root.clone(),
    );
    let (weights, mut estimates) = (
        Weights::usual(route.ruleset),
        Vec::<(u32, Option<u32>)>::new(),
    );
    while game.verdict().is_none() && game.now() <= route.ticks {
        let is_due = estimates
            .last()
            .is_none_or(|last| game.now() >= last.0 + route.ruleset.ticks_per_move());
        if is_due && game.can_steer() && game.player().is_some_and(|player| !player.sliding) {
            context.load(&game);
            let counts = context.counts(Assumption::Cautious);
            estimates.push((
                game.now(),
                (counts.unreachable == 0)
                    .then(|| weights.weigh(&counts, &context.relaxed_plan.first)),
            ));
        }
        game.tick(route.input_at(game.now()));
    }
    Ok(estimates)
}
