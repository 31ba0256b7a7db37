//! Looking for a better order for a route's subgoals by simulated annealing, as for a travelling salesman's tour.
//!
//! The [`surrogate`] model times each order. The engine then tries the best, and what it finds corrects the surrogate.

mod annealing;
mod subgoals;
mod surrogate;

use crate::abstraction::distances::Distances;
use crate::abstraction::hash_of;
use crate::optimize::reorder::subgoals::Subgoals;
use crate::optimize::reorder::surrogate::{PlayerState, Surrogate};
use crate::optimize::route::{Route, Stop};
use crate::problem::Problem;
use fastrand::Rng;
use hashbrown::HashMap;
use std::ops::Range;

/// By a walk's two ends, the ticks that the engine has taken beyond the surrogate's.
pub(crate) type Corrections = HashMap<(usize, usize), i32>;

/// How freely one annealing may change the order.
#[derive(Clone)]
pub(crate) struct Scope {
    /// The places of the subgoals that may be moved.
    pub(crate) window: Range<usize>,
    /// Whether subgoals may be left out, and others brought in.
    pub(crate) drops: bool,
    /// Whether obscure subgoals are treated like any other.
    pub(crate) moves_any: bool,
    /// In ticks, at first.
    pub(crate) heat: f32,
    pub(crate) rounds: u32,
}

/// Stops to make from a point of the route, of which the last is one of its own.
pub(crate) struct Proposal {
    pub(crate) from: usize,
    pub(crate) stops: Vec<Stop>,
    /// For each stop, the walk's two ends and the surrogate's ticks for it.
    pub(crate) walks: Vec<((usize, usize), i32)>,
    pub(crate) name: u64,
}

pub(crate) struct Tour {
    subgoals: Subgoals,
    surrogate: Surrogate,
    /// For each of the route's own subgoals, its ticks if the surrogate cannot see how the route does it.
    unexplained: Vec<Option<u16>>,
    neighbours: Vec<Vec<usize>>,
    order: Vec<usize>,
    /// By subgoal, its place in the order if it has one.
    places: Vec<Option<usize>>,
    /// Before each place and at the end: the state, and the ticks so far.
    log: Vec<(PlayerState, i32)>,
    /// What is being tried in place of part of the order.
    trial: Vec<usize>,
    /// The subgoals that the last trial did, from where it began.
    made: Vec<usize>,
}

/// What a tour borrows while it works.
pub(crate) struct Shared<'a> {
    pub(crate) distances: &'a mut Distances,
    pub(crate) corrections: &'a mut Corrections,
    pub(crate) random: &'a mut Rng,
}

impl Tour {
    pub(crate) fn new(problem: &Problem, route: &Route, shared: &mut Shared<'_>) -> Self {
        let subgoals = Subgoals::of(problem, route);
        let mut surrogate = Surrogate::new(&route.game_at(0), &subgoals, &route.entered);
        let (mut unexplained, mut tick) = (Vec::new(), route.points[0].tick);
        for subgoal in &subgoals.all[..subgoals.own] {
            let taken = (route.points[subgoal.stop.after].tick - tick).min(10_000) as u16;
            tick = route.points[subgoal.stop.after].tick;
            let guess = surrogate
                .ticks_to(subgoal, shared.distances)
                .filter(|_| surrogate.allows(subgoal));
            unexplained.push(guess.is_none().then_some(taken));
            if let Some(guess) = guess {
                correct(
                    shared.corrections,
                    (surrogate.now.at, subgoal.cell),
                    i32::from(taken) - i32::from(guess),
                    route,
                );
            }
            surrogate.apply(subgoal);
        }
        Self {
            surrogate,
            unexplained,
            neighbours: vec![Vec::new(); subgoals.all.len()],
            order: Vec::new(),
            places: vec![None; subgoals.all.len()],
            log: Vec::new(),
            trial: Vec::new(),
            made: Vec::new(),
            subgoals,
        }
    }

    /// The number of the route's own subgoals that are done by this point.
    pub(crate) fn subgoals_by(&self, point: usize) -> usize {
        self.subgoals.all[..self.subgoals.own]
            .partition_point(|subgoal| subgoal.stop.after <= point)
    }

    /// Does a subgoal in the surrogate, if it can be done after the one given, and returns its ticks.
    fn perform(&mut self, last: Option<usize>, id: usize, shared: &mut Shared<'_>) -> Option<i32> {
        let subgoal = &self.subgoals.all[id];
        let ticks = match self
            .unexplained
            .get(id)
            .copied()
            .flatten()
            .filter(|_| last == id.checked_sub(1))
        {
            Some(ticks) => ticks.into(),
            None if !self.surrogate.allows(subgoal) => return None,
            None => {
                i32::from(self.surrogate.ticks_to(subgoal, shared.distances)?)
                    + shared
                        .corrections
                        .get(&(self.surrogate.now.at, subgoal.cell))
                        .copied()
                        .unwrap_or(0)
            }
        };
        self.surrogate.apply(subgoal);
        Some(ticks)
    }

    /// Brings the log and the places up to date with the order, from a place on.
    fn record(&mut self, first: usize, shared: &mut Shared<'_>) {
        self.surrogate.rewind(first);
        self.log.truncate(first + 1);
        if first == 0 {
            self.log = vec![(self.surrogate.now, 0)];
        }
        for place in first..self.order.len() {
            let id = self.order[place];
            let ticks = self
                .perform(
                    place.checked_sub(1).map(|last| self.order[last]),
                    id,
                    shared,
                )
                .unwrap_or_else(|| {
                    self.surrogate.apply(&self.subgoals.all[id]);
                    1000
                });
            self.log
                .push((self.surrogate.now, self.log[place].1 + ticks));
        }
        self.places.fill(None);
        self.order
            .iter()
            .enumerate()
            .for_each(|(place, &id)| self.places[id] = Some(place));
    }

    fn total(&self) -> i32 {
        self.log[self.order.len()].1
    }

    /// Puts the trial in place of part of the order, if the tour then takes at most `limit`.
    /// With `skips`, the subgoals that can no longer be done are left out too.
    fn attempt(
        &mut self,
        replaced: Range<usize>,
        limit: i32,
        skips: bool,
        scope: &Scope,
        shared: &mut Shared<'_>,
    ) -> bool {
        let first = replaced.start;
        self.surrogate.rewind(first);
        self.order[self.surrogate.subgoals_done()..first]
            .iter()
            .for_each(|&id| self.surrogate.apply(&self.subgoals.all[id]));
        let (mut ticks, mut last) = (
            self.log[first].1,
            first.checked_sub(1).map(|last| self.order[last]),
        );
        let (mut rest, mut is_possible) = (self.order.len(), true);
        self.made.clear();
        for count in 0..self.trial.len() + self.order.len() - replaced.end {
            let place = count
                .checked_sub(self.trial.len())
                .map(|beyond| replaced.end + beyond);
            let id = place.map_or_else(|| self.trial[count], |place| self.order[place]);
            match self.perform(last, id, shared) {
                Some(cost) => (ticks, last) = (ticks + cost, Some(id)),
                None if skips
                    && id + 1 != self.subgoals.own
                    && (scope.moves_any || !self.subgoals.all[id].has_hidden_effect) =>
                {
                    continue;
                }
                None => is_possible = false,
            }
            self.made.push(id);
            if let Some(place) = place.filter(|&place| self.log[place + 1].0 == self.surrogate.now)
            {
                (ticks, rest) = (ticks + self.total() - self.log[place + 1].1, place + 1);
                break;
            } else if !is_possible || ticks > limit {
                break;
            }
        }
        self.surrogate.rewind(first);
        let is_kept = is_possible && ticks <= limit;
        if is_kept {
            self.order.splice(first..rest, self.made.iter().copied());
            self.record(first, shared);
        }
        is_kept
    }

    fn proposal(&self, corrections: &Corrections) -> Proposal {
        let (order, all, own) = (&self.order, &self.subgoals.all, self.subgoals.own);
        let first = order
            .iter()
            .zip(0..own - 1)
            .take_while(|(id, place)| *id == place)
            .count();
        let same = order[first..]
            .iter()
            .rev()
            .zip((first..own).rev())
            .take_while(|(id, place)| *id == place)
            .count();
        let part = first..order.len() + 1 - same;
        let walk = |place: usize| {
            let ends = (self.log[place].0.at, self.log[place + 1].0.at);
            (
                ends,
                self.log[place + 1].1
                    - self.log[place].1
                    - corrections.get(&ends).copied().unwrap_or(0),
            )
        };
        let stops: Vec<Stop> = order[part.clone()].iter().map(|&id| all[id].stop).collect();
        let from = first.checked_sub(1).map_or(0, |last| {
            all[last].stop.after.min(all[first].stop.after - 1)
        });
        Proposal {
            from,
            name: stops
                .iter()
                .fold(self.log[first].0.at as u64, |name, stop| {
                    hash_of((name, stop.at))
                }),
            stops,
            walks: part.map(walk).collect(),
        }
    }
}

/// Notes how much longer a walk really took. Among monsters, that is partly luck.
pub(crate) fn correct(
    corrections: &mut Corrections,
    ends: (usize, usize),
    excess: i32,
    route: &Route,
) {
    let known = corrections.entry(ends).or_default();
    *known = if route.has_monsters {
        (*known + excess) / 2
    } else {
        excess
    };
}
