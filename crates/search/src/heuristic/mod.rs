//! Estimates of how far a state is from the goal.

pub(crate) mod relaxed;
pub(crate) mod relaxed_plan;
pub(crate) mod weights;

use crate::abstraction::AbstractMap;
use crate::effort::Effort;
use chipwright_rules::Game;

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
