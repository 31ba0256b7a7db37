//! How far a search has got on a level that it has not won.

use crate::actions::step::{Step, moves_of};
use crate::problem::Problem;
use chipwright_level::{Pos, Replay};

/// The most promising route that does not meet the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The route. The player is alive at its end, which is its `ticks`.
    pub route: Replay,
    /// Where the player then is.
    pub at: Pos,
    /// The chips still needed.
    pub chips_left: u32,
    /// The first cell on the planned way from there that no state of the search has entered, if there is one.
    pub obstacle: Option<Pos>,
}

impl Attempt {
    pub(crate) fn new(problem: &Problem, steps: &[Step]) -> Option<Self> {
        let (mut game, mut route) = (problem.root.clone(), problem.prefix.clone());
        route.moves.extend(moves_of(&mut game, steps));
        route.ticks = game.time();
        Some(Self {
            route,
            at: game.player()?.at,
            chips_left: game.status().chips.max(0) as u32,
            obstacle: None,
        })
    }
}
