//! Looking for a better order for a route's chores by simulated annealing, as for a travelling salesman's tour.
//!
//! The [sketch](crate::sketch) times each order. The engine then tries the best, and what it finds corrects the sketch.

use crate::chores::Chores;
use crate::distances::Distances;
use crate::effort::Effort;
use crate::problem::Problem;
use crate::route::{Route, Stop};
use crate::sketch::{Sketch, Standing};
use crate::survey::hash_of;
use fastrand::Rng;
use hashbrown::HashMap;
use std::ops::Range;

/// How many chores count as near one.
const NEIGHBOURS: usize = 12;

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

    /// A chore near this one, more often one of the nearest.
    fn near(&mut self, id: usize, aids: &mut Aids<'_>) -> usize {
        if self.neighbours[id].is_empty() {
            let table = aids.distances.to(self.chores.all[id].cell);
            let mut others: Vec<usize> = (0..self.chores.all.len())
                .filter(|&other| other != id)
                .collect();
            // Spares must not crowd out the route's own.
            others.sort_by_key(|&other| {
                u32::from(table[self.chores.all[other].cell])
                    * if other < self.chores.own { 1 } else { 3 }
            });
            others.truncate(2 * NEIGHBOURS);
            self.sketch.work += self.chores.all.len() as u64;
            self.neighbours[id] = others;
        }
        let near = &self.neighbours[id];
        let reach = if aids.random.u8(..4) == 0 {
            near.len()
        } else {
            near.len().min(NEIGHBOURS / 2)
        };
        near[aids.random.usize(..reach)]
    }

    /// The ticks that cutting the order before these places and joining these chores would add at the least.
    fn least_change(
        &self,
        cuts: &[usize],
        joins: &[(Option<usize>, usize)],
        distances: &mut Distances,
    ) -> i32 {
        let cell = |id: Option<usize>| id.map_or(self.log[0].0.at, |id| self.chores.all[id].cell);
        let joined: i32 = joins
            .iter()
            .map(|&(from, to)| i32::from(distances.to(cell(Some(to)))[cell(from)]))
            .sum();
        joined
            - cuts
                .iter()
                .map(|&place| self.log[place + 1].1 - self.log[place].1)
                .sum::<i32>()
    }

    /// Tries one random change, which may cost up to `slack`.
    fn stir(&mut self, window: Range<usize>, slack: i32, licence: &Licence, aids: &mut Aids<'_>) {
        let place = aids.random.usize(window.clone());
        let limit = self.total() + slack;
        let anchor = if aids.random.u8(..8) == 0 {
            self.order[aids.random.usize(window.start..=window.end)]
        } else {
            self.near(self.order[place], aids)
        };
        let most = if aids.random.u8(..3) == 0 { 40 } else { 3 };
        let length = 1 + aids.random.usize(..most) * aids.random.usize(..=most) / most;
        let segment = if aids.random.bool() {
            place..(place + length).min(window.end)
        } else {
            (place + 1).saturating_sub(length).max(window.start)..place + 1
        };
        let is_obscure = |part: &[usize]| {
            !licence.is_reckless && part.iter().any(|&id| self.chores.all[id].is_obscure)
        };
        self.trial.clear();
        let Some(other) =
            self.places[anchor].filter(|_| !licence.drops || aids.random.u8(..12) > 0)
        else {
            if licence.drops && !is_obscure(&self.order[segment.clone()]) {
                self.exchange(window, segment, anchor, limit, licence, aids);
            }
            return;
        };
        let (order, to) = (
            &self.order,
            (other + usize::from(aids.random.bool())).clamp(window.start, window.end),
        );
        let before = |place: usize| place.checked_sub(1).map(|last| order[last]);
        let replaced = if aids.random.u8(..3) == 0 {
            let part = if place < to {
                place + usize::from(to > other)..to
            } else {
                to..place + usize::from(to > other)
            };
            if part.len() < 2 {
                return;
            }
            let joins = [
                (before(part.start), order[part.end - 1]),
                (Some(order[part.start]), order[part.end]),
            ];
            let least = self.least_change(&[part.start, part.end], &joins, aids.distances);
            if least > slack || is_obscure(&order[part.clone()]) {
                return;
            }
            self.trial.extend(order[part.clone()].iter().rev());
            part
        } else if to < segment.start || to > segment.end {
            // The chore that was picked ends up next to its neighbour.
            let is_reversed = (to > other) != (segment.start == place) && aids.random.u8(..4) > 0;
            let (mut head, mut tail) = (order[segment.start], order[segment.end - 1]);
            if is_reversed {
                std::mem::swap(&mut head, &mut tail);
            }
            let joins = [
                (before(segment.start), order[segment.end]),
                (before(to), head),
                (Some(tail), order[to]),
            ];
            let least =
                self.least_change(&[segment.start, segment.end, to], &joins, aids.distances);
            // Boots or a bridge that come sooner can shorten every walk in between.
            let is_useful = to < segment.start
                && !self.chores.all[order[place]].is_plain_chip()
                && aids.random.u8(..4) == 0;
            let passed = if to < segment.start {
                to..segment.start
            } else {
                segment.end..to
            };
            if (least > slack && !is_useful)
                || (is_obscure(&order[segment.clone()]) && is_obscure(&order[passed.clone()]))
            {
                return;
            }
            self.trial.extend(&order[segment.clone()]);
            if is_reversed {
                self.trial.reverse();
            }
            self.trial.extend(&order[passed.clone()]);
            if to > segment.end {
                self.trial.rotate_left(segment.len());
            }
            segment.start.min(to)..segment.end.max(to)
        } else {
            return;
        };
        self.attempt(replaced, limit, false, licence, aids);
    }

    /// Leaves a segment out, or brings a spare in, or both.
    fn exchange(
        &mut self,
        window: Range<usize>,
        segment: Range<usize>,
        anchor: usize,
        limit: i32,
        licence: &Licence,
        aids: &mut Aids<'_>,
    ) {
        if self.places[anchor].is_some() {
            self.attempt(segment, limit, true, licence, aids);
            return;
        }
        let to = segment.start + usize::from(aids.random.bool());
        let is_alike = |id: usize| self.chores.all[id].found == self.chores.all[anchor].found;
        let tries = std::iter::repeat_with(|| aids.random.usize(window.clone())).take(4);
        let rival = std::iter::once(segment.start)
            .chain(tries)
            .filter(|&place| is_alike(self.order[place]))
            .last();
        let replaced = match rival.filter(|_| aids.random.u8(..4) > 0) {
            Some(rival) if rival < to => {
                self.trial
                    .extend(self.order[rival + 1..to].iter().chain([&anchor]));
                rival..to
            }
            Some(rival) => {
                self.trial
                    .extend([&anchor].into_iter().chain(&self.order[to..rival]));
                to..rival + 1
            }
            None => {
                self.trial.push(anchor);
                to..to
            }
        };
        self.attempt(replaced, limit, false, licence, aids);
    }

    /// The best order found that is not the route's own, if the sketch finds it no more than `slack` ticks slower.
    pub(crate) async fn anneal(
        &mut self,
        licence: &Licence,
        slack: i32,
        effort: &Effort,
        aids: &mut Aids<'_>,
    ) -> Option<Proposal> {
        let own = self.chores.own;
        if licence.window.is_empty() {
            return None;
        }
        self.order = (0..own).collect();
        self.record(0, aids);
        let (mut best, mut least) = (None, self.total() + slack + 1);
        for round in 0..licence.rounds {
            let window =
                licence.window.start..(licence.window.end + self.order.len()).saturating_sub(own);
            if window.is_empty() {
                break;
            }
            let heat = licence.heat * (1.0 - round as f32 / licence.rounds as f32).powi(2);
            let allowance = -heat * aids.random.f32().max(1e-6).ln();
            self.stir(window, allowance as i32, licence, aids);
            if self.total() < least && !self.order.iter().copied().eq(0..own) {
                (best, least) = (Some(self.order.clone()), self.total());
            }
            if round % 64 == 63 {
                effort.count(8 + std::mem::take(&mut self.sketch.work) / 24);
                effort.breathe().await;
            }
        }
        self.order = best?;
        self.record(0, aids);
        Some(self.proposal(aids.corrections))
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
