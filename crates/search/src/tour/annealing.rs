//! Annealing an order, and the random changes that it tries.

use super::{Aids, Licence, Proposal, Tour};
use crate::distances::Distances;
use crate::effort::Effort;
use std::ops::Range;

/// How many chores count as near one.
const NEIGHBOURS: usize = 12;

impl Tour {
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
}
