//! Looking for a better order for a route's chores by simulated annealing, as for a travelling salesman's tour.
//!
//! The [sketch](crate::sketch) times each order. The engine then tries the best, and what it finds corrects the sketch.

mod annealing;

use crate::chores::Chores;
use crate::distances::Distances;
use crate::problem::Problem;
use crate::route::{Route, Stop};
use crate::sketch::{Sketch, Standing};
use crate::survey::hash_of;
use fastrand::Rng;
use hashbrown::HashMap;
use std::ops::Range;

/// By a walk's two ends, the ticks that the engine has taken beyond the sketch's.
pub(crate) type Corrections = HashMap<(usize, usize), i32>;

/// How freely one annealing may change the order.
#[derive(Clone)]
pub(crate) struct Licence {
    /// The places of the chores that may be moved.
    pub(crate) window: Range<usize>,
    /// Whether chores may be left out, and others brought in.
    pub(crate) drops: bool,
    /// Whether obscure chores are treated like any other.
    pub(crate) is_reckless: bool,
    /// In ticks, at first.
    pub(crate) heat: f32,
    pub(crate) rounds: u32,
}

/// Stops to make from a point of the route, of which the last is one of its own.
pub(crate) struct Proposal {
    pub(crate) from: usize,
    pub(crate) stops: Vec<Stop>,
    /// For each stop, the walk's two ends and the sketch's ticks for it.
    pub(crate) walks: Vec<((usize, usize), i32)>,
    pub(crate) name: u64,
}

pub(crate) struct Tour {
    chores: Chores,
    sketch: Sketch,
    /// For each of the route's own chores, its ticks if the sketch cannot see how the route does it.
    mysteries: Vec<Option<u16>>,
    neighbours: Vec<Vec<usize>>,
    order: Vec<usize>,
    /// By chore, its place in the order if it has one.
    places: Vec<Option<usize>>,
    /// Before each place and at the end: the standing, and the ticks so far.
    log: Vec<(Standing, i32)>,
    /// What is being tried in place of part of the order.
    trial: Vec<usize>,
    /// The chores that the last trial did, from where it began.
    made: Vec<usize>,
}

/// What a tour borrows while it works.
pub(crate) struct Aids<'a> {
    pub(crate) distances: &'a mut Distances,
    pub(crate) corrections: &'a mut Corrections,
    pub(crate) random: &'a mut Rng,
}

impl Tour {
    pub(crate) fn new(problem: &Problem, route: &Route, aids: &mut Aids<'_>) -> Self {
        let chores = Chores::of(problem, route);
        let mut sketch = Sketch::new(&route.game_at(0), &chores, &route.entered);
        let (mut mysteries, mut tick) = (Vec::new(), route.points[0].tick);
        for chore in &chores.all[..chores.own] {
            let taken = (route.points[chore.stop.after].tick - tick).min(10_000) as u16;
            tick = route.points[chore.stop.after].tick;
            let guess = sketch
                .ticks_to(chore, aids.distances)
                .filter(|_| sketch.allows(chore));
            mysteries.push(guess.is_none().then_some(taken));
            if let Some(guess) = guess {
                correct(
                    aids.corrections,
                    (sketch.now.at, chore.cell),
                    i32::from(taken) - i32::from(guess),
                    route,
                );
            }
            sketch.apply(chore);
        }
        Self {
            sketch,
            mysteries,
            neighbours: vec![Vec::new(); chores.all.len()],
            order: Vec::new(),
            places: vec![None; chores.all.len()],
            log: Vec::new(),
            trial: Vec::new(),
            made: Vec::new(),
            chores,
        }
    }

    /// The number of the route's own chores that are done by this point.
    pub(crate) fn chores_by(&self, point: usize) -> usize {
        self.chores.all[..self.chores.own].partition_point(|chore| chore.stop.after <= point)
    }

    /// Does a chore in the sketch, if it can be done after the one given, and returns its ticks.
    fn perform(&mut self, last: Option<usize>, id: usize, aids: &mut Aids<'_>) -> Option<i32> {
        let chore = &self.chores.all[id];
        let ticks = match self
            .mysteries
            .get(id)
            .copied()
            .flatten()
            .filter(|_| last == id.checked_sub(1))
        {
            Some(ticks) => ticks.into(),
            None if !self.sketch.allows(chore) => return None,
            None => {
                i32::from(self.sketch.ticks_to(chore, aids.distances)?)
                    + aids
                        .corrections
                        .get(&(self.sketch.now.at, chore.cell))
                        .copied()
                        .unwrap_or(0)
            }
        };
        self.sketch.apply(chore);
        Some(ticks)
    }

    /// Brings the log and the places up to date with the order, from a place on.
    fn record(&mut self, first: usize, aids: &mut Aids<'_>) {
        self.sketch.rewind(first);
        self.log.truncate(first + 1);
        if first == 0 {
            self.log = vec![(self.sketch.now, 0)];
        }
        for place in first..self.order.len() {
            let id = self.order[place];
            let ticks = self
                .perform(place.checked_sub(1).map(|last| self.order[last]), id, aids)
                .unwrap_or_else(|| {
                    self.sketch.apply(&self.chores.all[id]);
                    1000
                });
            self.log.push((self.sketch.now, self.log[place].1 + ticks));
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
    /// With `skips`, the chores that can no longer be done are left out too.
    fn attempt(
        &mut self,
        replaced: Range<usize>,
        limit: i32,
        skips: bool,
        licence: &Licence,
        aids: &mut Aids<'_>,
    ) -> bool {
        let first = replaced.start;
        self.sketch.rewind(first);
        self.order[self.sketch.chores_done()..first]
            .iter()
            .for_each(|&id| self.sketch.apply(&self.chores.all[id]));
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
            match self.perform(last, id, aids) {
                Some(cost) => (ticks, last) = (ticks + cost, Some(id)),
                None if skips
                    && id + 1 != self.chores.own
                    && (licence.is_reckless || !self.chores.all[id].is_obscure) =>
                {
                    continue;
                }
                None => is_possible = false,
            }
            self.made.push(id);
            if let Some(place) = place.filter(|&place| self.log[place + 1].0 == self.sketch.now) {
                (ticks, rest) = (ticks + self.total() - self.log[place + 1].1, place + 1);
                break;
            } else if !is_possible || ticks > limit {
                break;
            }
        }
        self.sketch.rewind(first);
        let is_kept = is_possible && ticks <= limit;
        if is_kept {
            self.order.splice(first..rest, self.made.iter().copied());
            self.record(first, aids);
        }
        is_kept
    }

    fn proposal(&self, corrections: &Corrections) -> Proposal {
        let (order, all, own) = (&self.order, &self.chores.all, self.chores.own);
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
    *known = if route.has_company {
        (*known + excess) / 2
    } else {
        excess
    };
}
