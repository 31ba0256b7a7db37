//! Annealing an order, and the random changes that it tries.

use super::{Proposal, Scope, Shared, Tour};
use crate::abstraction::distances::Distances;
use crate::effort::Effort;
use std::ops::Range;

/// How many subgoals count as near one.
const NEIGHBOURS: usize = 12;

impl Tour {
    /// A subgoal near this one, more often one of the nearest.
    fn near(&mut self, id: usize, shared: &mut Shared<'_>) -> usize {
        if self.neighbours[id].is_empty() {
            let table = shared.distances.to(self.subgoals.all[id].cell);
            let mut others: Vec<usize> = (0..self.subgoals.all.len())
                .filter(|&other| other != id)
                .collect();
            // Spares must not crowd out the route's own.
            others.sort_by_key(|&other| {
                u32::from(table[self.subgoals.all[other].cell])
                    * if other < self.subgoals.own { 1 } else { 3 }
            });
            others.truncate(2 * NEIGHBOURS);
            self.surrogate.work += self.subgoals.all.len() as u64;
            self.neighbours[id] = others;
        }
        let near = &self.neighbours[id];
        let reach = if shared.random.u8(..4) == 0 {
            near.len()
        } else {
            near.len().min(NEIGHBOURS / 2)
        };
        near[shared.random.usize(..reach)]
    }

    /// The ticks that cutting the order before these places and joining these subgoals would add at the least.
    fn least_change(
        &self,
        cuts: &[usize],
        joins: &[(Option<usize>, usize)],
        distances: &mut Distances,
    ) -> i32 {
        let cell = |id: Option<usize>| id.map_or(self.log[0].0.at, |id| self.subgoals.all[id].cell);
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
    fn perturb(
        &mut self,
        window: Range<usize>,
        slack: i32,
        scope: &Scope,
        shared: &mut Shared<'_>,
    ) {
        let place = shared.random.usize(window.clone());
        let limit = self.total() + slack;
        let anchor = if shared.random.u8(..8) == 0 {
            self.order[shared.random.usize(window.start..=window.end)]
        } else {
            self.near(self.order[place], shared)
        };
        let most = if shared.random.u8(..3) == 0 { 40 } else { 3 };
        let length = 1 + shared.random.usize(..most) * shared.random.usize(..=most) / most;
        let segment = if shared.random.bool() {
            place..(place + length).min(window.end)
        } else {
            (place + 1).saturating_sub(length).max(window.start)..place + 1
        };
        let has_hidden_effect = |part: &[usize]| {
            !scope.moves_any
                && part
                    .iter()
                    .any(|&id| self.subgoals.all[id].has_hidden_effect)
        };
        self.trial.clear();
        let Some(other) =
            self.places[anchor].filter(|_| !scope.drops || shared.random.u8(..12) > 0)
        else {
            if scope.drops && !has_hidden_effect(&self.order[segment.clone()]) {
                self.exchange(window, segment, anchor, limit, scope, shared);
            }
            return;
        };
        let (order, to) = (
            &self.order,
            (other + usize::from(shared.random.bool())).clamp(window.start, window.end),
        );
        let before = |place: usize| place.checked_sub(1).map(|last| order[last]);
        let replaced = if shared.random.u8(..3) == 0 {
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
            let least = self.least_change(&[part.start, part.end], &joins, shared.distances);
            if least > slack || has_hidden_effect(&order[part.clone()]) {
                return;
            }
            self.trial.extend(order[part.clone()].iter().rev());
            part
        } else if to < segment.start || to > segment.end {
            // The subgoal that was picked ends up next to its neighbour.
            let is_reversed = (to > other) != (segment.start == place) && shared.random.u8(..4) > 0;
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
                self.least_change(&[segment.start, segment.end, to], &joins, shared.distances);
            // Boots or a bridge that come sooner can shorten every walk in between.
            let is_useful = to < segment.start
                && !self.subgoals.all[order[place]].is_plain_chip()
                && shared.random.u8(..4) == 0;
            let passed = if to < segment.start {
                to..segment.start
            } else {
                segment.end..to
            };
            if (least > slack && !is_useful)
                || (has_hidden_effect(&order[segment.clone()])
                    && has_hidden_effect(&order[passed.clone()]))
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
        self.attempt(replaced, limit, false, scope, shared);
    }

    /// Leaves a segment out, or brings a spare in, or both.
    fn exchange(
        &mut self,
        window: Range<usize>,
        segment: Range<usize>,
        anchor: usize,
        limit: i32,
        scope: &Scope,
        shared: &mut Shared<'_>,
    ) {
        if self.places[anchor].is_some() {
            self.attempt(segment, limit, true, scope, shared);
            return;
        }
        let to = segment.start + usize::from(shared.random.bool());
        let is_alike = |id: usize| self.subgoals.all[id].found == self.subgoals.all[anchor].found;
        let tries = std::iter::repeat_with(|| shared.random.usize(window.clone())).take(4);
        let rival = std::iter::once(segment.start)
            .chain(tries)
            .filter(|&place| is_alike(self.order[place]))
            .last();
        let replaced = match rival.filter(|_| shared.random.u8(..4) > 0) {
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
        self.attempt(replaced, limit, false, scope, shared);
    }

    /// The best order found that is not the route's own, if the surrogate finds it no more than `slack` ticks slower.
    pub(crate) async fn anneal(
        &mut self,
        scope: &Scope,
        slack: i32,
        effort: &Effort,
        shared: &mut Shared<'_>,
    ) -> Option<Proposal> {
        let own = self.subgoals.own;
        if scope.window.is_empty() {
            return None;
        }
        self.order = (0..own).collect();
        self.record(0, shared);
        let (mut best, mut least) = (None, self.total() + slack + 1);
        for round in 0..scope.rounds {
            let window =
                scope.window.start..(scope.window.end + self.order.len()).saturating_sub(own);
            if window.is_empty() {
                break;
            }
            let heat = scope.heat * (1.0 - round as f32 / scope.rounds as f32).powi(2);
            let allowance = -heat * shared.random.f32().max(1e-6).ln();
            self.perturb(window, allowance as i32, scope, shared);
            if self.total() < least && !self.order.iter().copied().eq(0..own) {
                (best, least) = (Some(self.order.clone()), self.total());
            }
            if round % 64 == 63 {
                effort.count(8 + std::mem::take(&mut self.surrogate.work) / 24);
                effort.pause_if_due().await;
            }
        }
        self.order = best?;
        self.record(0, shared);
        Some(self.proposal(shared.corrections))
    }
}
