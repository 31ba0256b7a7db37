//! Going on from the context's game: by an old route's legs, or by a short search.

use super::Work;
use crate::abstraction::Content;
use crate::actions::itinerary::{Deed, Itinerary, Leg, Walks};
use crate::actions::step::Step;
use crate::heuristic::weights::Weights;
use crate::planner::agenda::{Agenda, Subgoal};
use crate::planner::macros::MacroPlanner;
use crate::planner::moves::MovePlanner;
use crate::planner::{Expansion, RunPlan, resume};

/// Of every hundred searches, those over single moves.
const MOVES_SHARE: u8 = 35;
/// Legs missed in a row, after which the rest are not tried.
const MOST_MISSES: u32 = 12;

impl Work<'_, '_> {
    pub(super) fn choose_walks(&mut self) -> Walks {
        if self.repair.random.u8(..3) == 0 {
            Walks::Kept
        } else {
            Walks::Shortest
        }
    }

    /// The first few chips and keys that these legs fetch and the context's game still has.
    pub(super) fn next_items<'l>(
        &self,
        legs: impl IntoIterator<Item = &'l Leg>,
        count: usize,
    ) -> Vec<Subgoal> {
        let map = &self.context.map;
        legs.into_iter()
            .filter(|leg| leg.deed == Deed::Fetch && map.cells[leg.cell].is_pickup())
            .take(count)
            .map(|leg| Subgoal::at(map, leg.cell))
            .collect()
    }

    /// Makes those of the legs that are still due. It searches for an item that it misses, until that has failed `searches` times.
    /// Returns false once it has missed too many chips to come near the route under repair.
    pub(super) async fn remake(
        &mut self,
        route: &Itinerary,
        legs: &[&Leg],
        mut searches: u32,
        steps: &mut Vec<Step>,
    ) -> bool {
        let (walks, mut misses) = (self.choose_walks(), 0);
        let fetches_chip = |work: &Self, leg: &Leg| {
            leg.deed == Deed::Fetch && work.context.map.cells[leg.cell].content == Content::Chip
        };
        let chips = legs.iter().filter(|leg| fetches_chip(self, leg)).count() as i32;
        let mut spare_chips =
            self.repair.end.status().chips + 2 - (self.context.game.status().chips - chips);
        for (place, leg) in legs.iter().enumerate() {
            if self.has_won() {
                break;
            }
            let is_due = leg.is_due(&self.context.map);
            let mut is_made = is_due
                && self
                    .executor
                    .make_leg(self.context, route, leg, walks, steps);
            if !is_made && leg.deed == Deed::Fetch && self.context.map.cells[leg.cell].is_pickup() {
                let item = self.next_items(legs[place..].iter().copied(), 1);
                is_made = searches > 0 && self.search(item, 2000, steps).await;
                if !is_made {
                    searches = searches.saturating_sub(1);
                    spare_chips -= i32::from(fetches_chip(self, leg));
                }
            }
            misses = if is_made {
                0
            } else {
                misses + u32::from(is_due)
            };
            if spare_chips < 0 || misses > MOST_MISSES {
                break;
            }
            self.context.problem.effort.pause_if_due().await;
        }
        spare_chips >= 0 || self.has_won()
    }

    /// A short run, whose best route is played and added to `steps` unless it misses the first subgoal.
    pub(super) async fn search(
        &mut self,
        subgoals: Vec<Subgoal>,
        states: u64,
        steps: &mut Vec<Step>,
    ) -> bool {
        let (context, executor, random) = (
            &mut *self.context,
            &mut *self.executor,
            &mut self.repair.random,
        );
        let (mut game, has_subgoals) = (context.game.clone(), !subgoals.is_empty());
        let mut weights = Weights::random(game.ruleset(), random);
        if has_subgoals {
            weights = weights.focused(random);
            weights.free_resorts = weights.free_resorts.min(2);
        }
        // Whatever it disturbs may be in the way of the legs to come.
        (weights.plans, weights.prefers_latest) = (true, false);
        weights.disturbance = weights.disturbance.max(1);
        let agenda = Agenda::brief(context, &weights, subgoals);
        context.set_agenda(agenda);
        let plan = RunPlan {
            weights,
            states,
            memory: self.memory,
        };
        let mut run = if random.u8(..100) < MOVES_SHARE {
            MovePlanner::begin(context, executor, plan)
        } else {
            MacroPlanner::begin(context, executor, plan)
        };
        let found = match resume(run.as_mut(), context, executor, plan).await {
            Expansion::Reached(found) => Some(found),
            _ => (!has_subgoals || run.best_position().done > 0).then(|| run.best_steps()),
        };
        context.set_agenda(Agenda::default());
        for &step in found.iter().flatten() {
            step.play(&mut game);
            steps.push(step);
        }
        context.load(&game);
        found.is_some()
    }
}
