//! A route cut into legs that each end with something done, so that they can be made again in another game.

use super::macros::Executor;
use super::step::{Step, Trail};
use crate::abstraction::{AbstractMap, Cell, Content, Surface};
use crate::context::Context;
use chipwright_level::{Dir, Keys};
use chipwright_rules::Game;
use std::ops::Range;

/// What a leg does, from the least to the most notable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Deed {
    /// Clearing dirt.
    Dig,
    /// Stepping on a button or a thief. Steam: dropping, cycling or switching.
    Press,
    /// Using up a door, a recessed wall or a tool.
    Spend,
    Push,
    /// Taking a chip or a key.
    Fetch,
}

impl Deed {
    fn of_entering(cell: &Cell) -> Option<Self> {
        Some(match (cell.content, cell.surface) {
            (Content::Chip | Content::Key(_), _) => Self::Fetch,
            _ if cell.block => Self::Push,
            (Content::Tool(_), _) | (_, Surface::Door(_) | Surface::Socket | Surface::Fragile) => {
                Self::Spend
            }
            (_, Surface::Button(_) | Surface::Thief) => Self::Press,
            (_, Surface::Dirt) => Self::Dig,
            _ => return None,
        })
    }
}

/// A walk that changes nothing, and then a move that does, with the slide that follows.
pub(crate) struct Leg {
    /// The places of the steps of the walk, and of the rest.
    pub(crate) walk: Range<usize>,
    pub(crate) act: Range<usize>,
    pub(crate) deed: Deed,
    /// Where it is done, and what was there.
    pub(crate) cell: usize,
    was: Cell,
}

impl Leg {
    /// Whether it is still to be done, and would do as it did.
    pub(crate) fn is_due(&self, map: &AbstractMap) -> bool {
        let (now, was) = (&map.cells[self.cell], &self.was);
        (now.surface, now.content) == (was.surface, was.content)
            && (now.block == was.block || (was.block && now.is_pickup()))
    }
}

/// How the walks of legs are made again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Walks {
    /// Step for step where that works, since monsters may depend on the old way and its waits.
    Kept,
    Shortest,
}

#[derive(Default)]
pub(crate) struct Itinerary {
    pub(crate) steps: Vec<Step>,
    /// The player's cell before each step, and at the end.
    pub(crate) cells: Vec<usize>,
    pub(crate) legs: Vec<Leg>,
}

impl Itinerary {
    /// It leaves the context with the game at the route's end.
    pub(crate) fn new(context: &mut Context<'_>, root: &Game, steps: Vec<Step>) -> Self {
        context.load(root);
        context.problem.effort.count(steps.len() as u64);
        let (mut cells, mut legs, mut trail) =
            (vec![context.here()], Vec::<Leg>::new(), Trail::new());
        // The last two places at which the player was not sliding, and the most notable deed since.
        let (mut last_rests, mut done) = ([0; 2], None::<(Deed, usize, Cell)>);
        for (place, step) in steps.iter().enumerate() {
            context.child.clone_from(&context.game);
            step.play_with_trail(&mut context.child, &mut trail);
            let is_action = step.input.keys() != Keys::NONE && step.direction().is_none();
            if is_action {
                done = Some((Deed::Press, cells[place], context.map.cells[cells[place]]));
            }
            for &(at, _) in trail.iter().filter(|_| !is_action) {
                let index = context.map.index(at);
                let cell = context.map.cells[index];
                if let Some(deed) =
                    Deed::of_entering(&cell).filter(|&deed| done.is_none_or(|done| done.0 < deed))
                {
                    done = Some((deed, index, cell));
                }
            }
            context.adopt_child();
            cells.push(context.here());
            if context.game.player().is_some_and(|player| player.sliding) {
                continue;
            }
            if let Some((deed, cell, was)) = done.take() {
                let walk = legs.last().map_or(0, |leg| leg.act.end);
                // An action is made together with the move into its cell, which sets the facing.
                let act = last_rests[usize::from(is_action)].max(walk);
                legs.push(Leg {
                    walk: walk..act,
                    act: act..place + 1,
                    deed,
                    cell,
                    was,
                });
            }
            last_rests = [place + 1, last_rests[0]];
        }
        Self { steps, cells, legs }
    }
}

impl Executor<'_> {
    /// Makes a leg in the context's game, or else leaves the game and `steps` as they were.
    pub(crate) fn make_leg(
        &mut self,
        context: &mut Context<'_>,
        route: &Itinerary,
        leg: &Leg,
        walks: Walks,
        steps: &mut Vec<Step>,
    ) -> bool {
        let (count, here) = (steps.len(), context.here());
        let (from, dir) = (
            route.cells[leg.act.start],
            route.steps[leg.act.start].direction(),
        );
        if let Some(dir) = dir
            && leg.act.len() == 1
            && context.map.beside(from, dir) == leg.cell
        {
            self.update_passability(context);
            if self.is_sure_to_fail(context, from, dir) {
                return false;
            }
        }
        self.before.clone_from(&context.game);
        // The old steps, a plain walk, a walk over anything, and that again with more patience.
        let attempts = 3 + u32::from(leg.deed == Deed::Fetch && context.has_monsters());
        for attempt in 0..attempts {
            let works = match (attempt, dir) {
                (0, _) if walks == Walks::Kept && here == route.cells[leg.walk.start] => {
                    self.repeat_walk(context, route, leg.walk.clone(), steps)
                        && self.repeat(context, route, leg.act.clone(), steps)
                }
                (0, _) if here == from && (dir.is_none() || !context.has_monsters()) => {
                    self.repeat(context, route, leg.act.clone(), steps)
                }
                (1.., Some(dir)) => {
                    self.approach(context, from, dir, attempt - 1, steps)
                        && self.repeat(context, route, leg.act.start + 1..leg.act.end, steps)
                }
                _ => continue,
            };
            if works || context.problem.goal.is_met(&context.game) {
                return true;
            }
            steps.truncate(count);
            context.load(&self.before);
        }
        false
    }

    fn approach(
        &mut self,
        context: &mut Context<'_>,
        from: usize,
        dir: Dir,
        attempt: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        self.passability.roams = attempt > 0;
        let works = self.walk(context, from, dir, attempt.saturating_sub(1), steps);
        self.passability.roams = false;
        works
    }

    /// Plays some of a route's steps, while they lead to the same cells.
    fn repeat(
        &mut self,
        context: &mut Context<'_>,
        route: &Itinerary,
        mut places: Range<usize>,
        steps: &mut Vec<Step>,
    ) -> bool {
        places.all(|place| {
            self.play(context, route.steps[place], steps)
                && context.here() == route.cells[place + 1]
        })
    }

    /// As [`Self::repeat`], but it stops at a block or door that was not in the way before.
    fn repeat_walk(
        &mut self,
        context: &mut Context<'_>,
        route: &Itinerary,
        mut places: Range<usize>,
        steps: &mut Vec<Step>,
    ) -> bool {
        places.all(|place| {
            let deed = Deed::of_entering(&context.map.cells[route.cells[place + 1]]);
            !matches!(deed, Some(Deed::Push | Deed::Spend))
                && self.repeat(context, route, place..place + 1, steps)
        })
    }
}
