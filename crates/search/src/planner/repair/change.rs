//! The changes that repair tries: leaving out a deed, doing over one that spoils the level, and fitting in what is left undone.

use super::Work;
use crate::abstraction::Content;
use crate::actions::itinerary::{Deed, Leg};
use crate::actions::step::Step;
use crate::heuristic::relaxed::Assumption;
use crate::heuristic::weights::{Weights, pick};
use crate::planner::agenda::{Agenda, Subgoal};

/// Of every hundred changes, those that look for a deed to blame.
const BLAME_SHARE: u8 = 40;
/// About the least states for the search at a change.
const STATES: u64 = 4000;

impl Work<'_, '_> {
    /// The route without a deed in this cell, unless it then misses a chip, a key or several other legs.
    pub(super) async fn leave_out(&mut self, cell: usize) -> Option<Vec<Step>> {
        let route = self.repair.route.clone();
        let is_there = |&place: &usize| {
            route.legs[place].cell == cell && route.legs[place].deed != Deed::Fetch
        };
        let places: Vec<usize> = (0..route.legs.len()).filter(is_there).collect();
        let place = self.repair.random.choice(places)?;
        let (mut steps, walks, mut misses) = (self.cut(place), self.choose_walks(), 0);
        for leg in &route.legs[place + 1..] {
            if self.has_won() {
                break;
            }
            if leg.is_due(&self.context.map)
                && !self
                    .executor
                    .make_leg(self.context, &route, leg, walks, &mut steps)
            {
                misses += 1;
                if leg.deed == Deed::Fetch || misses > 2 {
                    return None;
                }
            }
            self.context.problem.effort.pause_if_due().await;
        }
        Some(steps)
    }

    /// The route with a stretch searched anew, unless that fails or loses too much of the rest. The context gets its game.
    pub(super) async fn change(&mut self) -> Option<Vec<Step>> {
        let legs = self.repair.route.legs.len();
        if legs > 0
            && self.repair.random.u8(..100) < BLAME_SHARE
            && let Some(culprit) = self.find_culprit()
        {
            self.do_over(culprit).await
        } else if legs > 0
            && let Some(target) = self.choose_target()
        {
            self.fit_in(target).await
        } else {
            Some(self.cut(legs))
        }
    }

    /// Searches from a little before a leg to the next items, without the deeds near it.
    async fn do_over(&mut self, culprit: usize) -> Option<Vec<Step>> {
        let (route, random) = (self.repair.route.clone(), &mut self.repair.random);
        let first = culprit.saturating_sub(pick(random, [0, 1, 3, 6]));
        let (radius, items) = (pick(random, [1, 1, 2, 4, 6]), pick(random, [0, 1, 1, 2]));
        let steps = self.cut(first);
        let subgoals = self.next_items(&route.legs[culprit..], items);
        self.replace(steps, subgoals, first, route.legs[culprit].cell, radius)
            .await
    }

    /// Searches to a target from where the route passes near it, early rather than late.
    async fn fit_in(&mut self, target: Subgoal) -> Option<Vec<Step>> {
        let (route, random, map) = (
            self.repair.route.clone(),
            &mut self.repair.random,
            &self.context.map,
        );
        let distance = |leg: &Leg| {
            let cells = route.cells[leg.walk.start..=leg.act.end].iter();
            cells
                .map(|&cell| map.pos(cell).distance(map.pos(target.cell)))
                .min()
                .unwrap_or(0)
        };
        let distances: Vec<u32> = route.legs.iter().map(distance).collect();
        let reach = distances.iter().min()? + pick(random, [0, 1, 2, 4, 8, 64]);
        let near: Vec<usize> = (0..distances.len())
            .filter(|&place| distances[place] <= reach)
            .collect();
        let first = *near.get((random.f32().powi(2) * near.len() as f32) as usize)?;
        let (radius, items) = (pick(random, [0, 0, 2, 4, 6]), pick(random, [0, 0, 1, 3]));
        let steps = self.cut(first);
        let subgoals = [vec![target], self.next_items(&route.legs[first..], items)].concat();
        self.replace(steps, subgoals, first, target.cell, radius)
            .await
    }

    /// Goes on from `steps` to the subgoals, and then by the legs from `first` on, but for the deeds within `radius` of a cell.
    async fn replace(
        &mut self,
        mut steps: Vec<Step>,
        subgoals: Vec<Subgoal>,
        first: usize,
        cell: usize,
        radius: u32,
    ) -> Option<Vec<Step>> {
        let (repair, map) = (&mut *self.repair, &self.context.map);
        let route = repair.route.clone();
        let is_spared = |leg: &&Leg| {
            leg.deed == Deed::Fetch || map.pos(leg.cell).distance(map.pos(cell)) >= radius
        };
        let legs: Vec<&Leg> = route.legs[first..].iter().filter(is_spared).collect();
        // The more changes have been about this cell, the longer the search.
        repair.tries[cell] += 1;
        let thirds = pick(&mut repair.random, [1, 2, 4]) * u64::from(2 + repair.tries[cell].min(8));
        (self.search(subgoals, STATES * thirds / 3, &mut steps).await
            && self.remake(&route, &legs, 3, &mut steps).await)
            .then_some(steps)
    }

    /// Something that the route leaves undone. An item that some run has had, and few changes have aimed at, is likeliest.
    fn choose_target(&mut self) -> Option<Subgoal> {
        let (repair, context) = (&mut *self.repair, &mut *self.context);
        context.load(&repair.end);
        let (random, wants_chips) = (&mut repair.random, repair.end.status().chips > 0);
        if random.u8(..4) == 0 || (!wants_chips && random.bool()) {
            let usual = Weights::usual(repair.end.ruleset());
            return Agenda::draw(context, &usual, random)
                .subgoals
                .first()
                .copied();
        }
        let cells = &context.map.cells;
        let is_wanted = |&cell: &usize| match cells[cell].content {
            Content::Chip => wants_chips,
            Content::Key(_) => true,
            Content::Tool(_) => !wants_chips,
            _ => false,
        };
        let odds_against = |&cell: &usize| {
            (1 + repair.tries[cell])
                * if context.coverage.is_unentered(cell) {
                    4
                } else {
                    1
                }
                * if cells[cell].content == Content::Chip {
                    1
                } else {
                    3
                }
        };
        let left: Vec<usize> = (0..cells.len()).filter(is_wanted).collect();
        let cell = (0..3)
            .filter_map(|_| random.choice(&left).copied())
            .min_by_key(odds_against)?;
        Some(Subgoal::at(&context.map, cell))
    }

    /// Bisects the route for a leg after which the plan lacks something that it had before.
    fn find_culprit(&mut self) -> Option<usize> {
        let (random, mut high) = (&mut self.repair.random, self.repair.route.legs.len());
        let mut low = if random.bool() {
            0
        } else {
            random.usize(..=high)
        };
        let (least, most) = (self.harm_before(low), self.harm_before(high));
        let bound = (least < most).then(|| self.repair.random.u32(least..most))?;
        while low + 1 < high {
            let middle = low.midpoint(high);
            if self.harm_before(middle) > bound {
                high = middle;
            } else {
                low = middle;
            }
        }
        Some(low)
    }

    fn harm_before(&mut self, place: usize) -> u32 {
        self.cut(place);
        let counts = self.context.counts(Assumption::Cautious);
        2 * counts.resort + counts.shortages + counts.unreachable
    }
}
