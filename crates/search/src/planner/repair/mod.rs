//! Large-neighbourhood search on one route that does not win yet: a part is changed, and the rest is made again.
//!
//! A best-first run that goes back to mend an early mistake must find all the rest anew, and makes other mistakes there.

mod change;
mod remake;
mod score;

use crate::actions::itinerary::{Deed, Itinerary, Leg};
use crate::actions::macros::Executor;
use crate::actions::step::Step;
use crate::context::Context;
use crate::planner::agenda::Agenda;
use chipwright_rules::Game;
use fastrand::Rng;
use std::sync::Arc;

/// Its states for every hundred of the runs', and those that it earns with each record.
const SHARE: u64 = 18;
const EARNINGS: u64 = 40_000;
/// The states in one round for trying the route without one of its deeds.
const PRUNING_STATES: u64 = 4000;
/// What the route's score worsens by, against the runs' routes, with each round that does not better it.
const STALING: u32 = 4;
/// A change is kept even if it makes the score worse, by a random amount less than this.
const SLACK: u32 = 16;
/// The score before there is a route.
const NO_SCORE: u32 = u32::MAX / 2;

pub(super) enum Mended {
    /// These steps meet the goal.
    Reached(Vec<Step>),
    Better(Vec<Step>),
    Not,
}

pub(super) struct Repair {
    root: Game,
    random: Rng,
    route: Arc<Itinerary>,
    /// The game at the route's end.
    end: Game,
    /// The route's [`score`], and the lowest that there has been.
    score: u32,
    record: u32,
    /// Rounds since the score last fell by much.
    failures: u32,
    /// The cells of deeds that the route has not been tried without.
    untested: Vec<usize>,
    /// By cell, how many changes have been about it.
    tries: Vec<u32>,
    spent: u64,
    earned: u64,
}

/// A repair, with what it needs for a round.
pub(super) struct Work<'w, 'a> {
    repair: &'w mut Repair,
    context: &'w mut Context<'a>,
    executor: &'w mut Executor<'a>,
    memory: usize,
}

impl Repair {
    pub(super) fn new(context: &Context<'_>, root: &Game, seed: u64) -> Self {
        Self {
            root: root.clone(),
            random: Rng::with_seed(!seed),
            route: Arc::default(),
            end: root.clone(),
            score: NO_SCORE,
            record: NO_SCORE,
            failures: 0,
            untested: Vec::new(),
            tries: vec![0; context.map.cells.len()],
            spent: 0,
            earned: 0,
        }
    }

    /// The route, once there is one.
    pub(super) fn steps(&self) -> Option<&[Step]> {
        (!self.route.steps.is_empty()).then_some(&self.route.steps)
    }

    /// Whether it is behind its share, when the runs have had this many states.
    pub(super) fn is_due(&self, states: u64) -> bool {
        !self.route.legs.is_empty() && self.spent < self.earned + states * SHARE / 100
    }

    pub(super) fn work<'w, 'a>(
        &'w mut self,
        context: &'w mut Context<'a>,
        executor: &'w mut Executor<'a>,
        memory: usize,
    ) -> Work<'w, 'a> {
        Work {
            repair: self,
            context,
            executor,
            memory,
        }
    }

    /// Takes the route as new enough to be pruned again.
    fn refresh(&mut self) {
        let may_harm = |leg: &&Leg| matches!(leg.deed, Deed::Spend | Deed::Push | Deed::Press);
        self.untested = self
            .route
            .legs
            .iter()
            .filter(may_harm)
            .map(|leg| leg.cell)
            .collect();
        self.untested.sort_unstable();
        self.untested.dedup();
        self.random.shuffle(&mut self.untested);
        self.failures = 0;
    }
}

impl Work<'_, '_> {
    /// Takes a run's route if it is better. If it has something new, the old route's legs are also tried after it.
    pub(super) async fn cross(&mut self, mut steps: Vec<Step>) -> Mended {
        let old = self.repair.route.clone();
        self.context.load(&self.repair.end);
        let cells = &self.context.map.cells;
        let left: Vec<usize> = (0..cells.len())
            .filter(|&cell| cells[cell].is_pickup())
            .collect();
        self.go_to(&steps);
        let fetches_more = left
            .iter()
            .any(|&cell| !self.context.map.cells[cell].is_pickup());
        let is_taken = self.offer(&steps, self.repair.failures * STALING);
        if is_taken {
            self.repair.refresh();
        }
        self.repair.record = self.repair.record.min(self.repair.score);
        let legs: Vec<&Leg> = old.legs.iter().collect();
        if (is_taken || fetches_more) && self.remake(&old, &legs, 1, &mut steps).await {
            self.finish(steps).await
        } else {
            Mended::Not
        }
    }

    /// Prunes the route a little, and tries one change.
    pub(super) async fn improve(&mut self) -> Mended {
        let effort = &self.context.problem.effort;
        let (old, spent) = (self.repair.score, effort.spent());
        while effort.spent() < spent + PRUNING_STATES
            && let Some(cell) = self.repair.untested.pop()
        {
            match self.leave_out(cell).await {
                Some(steps) if self.has_won() => return Mended::Reached(steps),
                Some(steps) => _ = self.offer(&steps, 0),
                None => {}
            }
        }
        self.repair.failures += 1;
        let mended = match self.change().await {
            Some(steps) => self.finish(steps).await,
            None => Mended::Not,
        };
        // A round that ends early still counts for something, or it would be repeated without end.
        self.repair.spent += (effort.spent() - spent).max(2000);
        match mended {
            Mended::Not if self.repair.score + 8 < old => {
                Mended::Better(self.repair.route.steps.clone())
            }
            mended => mended,
        }
    }

    /// Goes on a little from a changed route, which ends in the context's game, and then takes it or leaves it.
    async fn finish(&mut self, mut steps: Vec<Step>) -> Mended {
        let old = self.repair.score;
        if !self.has_won() && score::of_game(self.context) < old + 60 {
            self.search(Vec::new(), 3000, &mut steps).await;
        }
        if self.has_won() {
            return Mended::Reached(steps);
        }
        let slack = self.repair.random.u32(..SLACK);
        if !self.offer(&steps, slack) || self.repair.score >= old {
            return Mended::Not;
        }
        let repair = &mut *self.repair;
        if repair.score + 12 < old {
            repair.refresh();
        }
        if repair.score + 30 < repair.record {
            repair.earned += EARNINGS;
        }
        repair.record = repair.record.min(repair.score);
        Mended::Better(steps)
    }

    /// Takes a route that ends in the context's game, unless it is worse by more than `slack`.
    fn offer(&mut self, steps: &[Step], slack: u32) -> bool {
        let (repair, score) = (&mut *self.repair, score::of_game(self.context));
        if score > repair.score + slack {
            return false;
        }
        let route = Itinerary::new(self.context, &repair.root, steps.to_vec());
        let score = score + score::of_deeds(&route);
        if score > repair.score + slack {
            return false;
        }
        repair.end.clone_from(&self.context.game);
        (repair.route, repair.score) = (Arc::new(route), score);
        true
    }

    fn has_won(&self) -> bool {
        self.context.problem.goal.is_met(&self.context.game)
    }

    /// Gives the context the game after these steps.
    fn go_to(&mut self, steps: &[Step]) {
        let context = &mut *self.context;
        context.child.clone_from(&self.repair.root);
        steps.iter().for_each(|step| step.play(&mut context.child));
        context.problem.effort.count(steps.len() as u64 / 2);
        context.adopt_child();
        context.set_agenda(Agenda::default());
    }

    /// The route's steps before the leg at this place, or all if there is none. The context gets their game.
    fn cut(&mut self, place: usize) -> Vec<Step> {
        let route = &self.repair.route;
        let end = route
            .legs
            .get(place)
            .map_or(route.steps.len(), |leg| leg.walk.start);
        let steps = route
            .steps
            .get(..end.max(1))
            .unwrap_or(&[Step::SETTLE])
            .to_vec();
        self.go_to(&steps);
        steps
    }
}
