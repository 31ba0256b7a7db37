//! A heuristic that follows a route made under other rules: how unlike some point of that route a
//! state is, and how much of the route is left from there.
//!
//! Most differences are harmless, so at first they count little. Those of the state at which the
//! search stalls come to count for more, until it goes back and does as the route did.

mod outline;
mod sighting;

use super::{Heuristic, State};
use crate::abstraction::Cell;
use crate::abstraction::distances::Distances;
use crate::optimize::route::Route;
use crate::problem::Problem;
use chipwright_rules::Status;
use outline::{MOVE, Outline, difference};
use sighting::Sighting;

/// What is counted for a point that walls cut the player off from.
const CUT_OFF: u32 = 400;
/// What is counted for each move that the player is ahead of the route, and so of the monsters that it waited for.
const EARLY: u32 = 3;
/// The estimates with no new low after which the search has stalled.
const STALL: u32 = 15_000;
const MOST_WEIGHT: u32 = 1 << 11;
const MOST_STRAY_WEIGHT: u32 = 16;

/// What a state is compared with the route in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspects {
    /// The cells and the inventory.
    Map,
    /// The monsters and the time as well. They guide where the route steers monsters, and mislead where it cannot be kept up with.
    Monsters,
}

/// How a state compares with the point of the route that suits it best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    estimate: u32,
    stretch: usize,
    /// How far the point's monster is from the nearest of its kind.
    stray: u32,
}

impl Match {
    const NONE: Self = Self {
        estimate: u32::MAX,
        stretch: 0,
        stray: 0,
    };
}

/// The state with the lowest estimate since the last stall.
struct Lowest {
    found: Match,
    /// The estimates made since.
    age: u32,
    cells: Vec<Cell>,
    sighting: Sighting,
}

pub(crate) struct Likeness {
    outline: Outline,
    aspects: Aspects,
    distances: Distances,
    /// What a key or tool counts that the route had and the player lacks.
    strictness: u32,
    /// By cell, what each quarter of a [`difference`] counts.
    cell_weights: Vec<u32>,
    /// By mark, what its absence counts.
    mark_weights: Vec<u32>,
    /// What each cell counts by which a monster is astray.
    stray_weight: u32,
    /// The hash of the last state's map, and by stretch what its cells count.
    layout: Option<u64>,
    cell_costs: Vec<u32>,
    /// The last state's monsters, and by stretch what its cells and marks count.
    sighting: Sighting,
    costs: Vec<u32>,
    lowest: Lowest,
}

impl Likeness {
    pub(crate) fn new(problem: &Problem, route: &Route, aspects: Aspects) -> Self {
        let outline = Outline::new(route, aspects);
        let (cells, strictness) = (
            outline.first.clone(),
            if aspects == Aspects::Map { 100 } else { 200 },
        );
        problem.effort.count(route.len() as u64);
        Self {
            outline,
            aspects,
            distances: Distances::new(&problem.root, problem.options.memory),
            strictness,
            cell_weights: vec![strictness / 4; cells.len()],
            mark_weights: vec![strictness / 8; cells.len()],
            stray_weight: MOST_STRAY_WEIGHT / 4,
            layout: None,
            cell_costs: Vec::new(),
            sighting: Sighting::default(),
            costs: Vec::new(),
            lowest: Lowest {
                found: Match::NONE,
                age: 0,
                cells,
                sighting: Sighting::default(),
            },
        }
    }

    fn compare_cells(&mut self, cells: &[Cell]) {
        let cost = |cell: usize, other: &Cell| {
            u64::from(self.cell_weights[cell] * difference(&cells[cell], other))
        };
        let changed = cells
            .iter()
            .zip(&self.outline.first)
            .enumerate()
            .filter(|(_, (now, first))| now != first);
        let mut sum: u64 = changed.map(|(cell, (_, first))| cost(cell, first)).sum();
        self.cell_costs.clear();
        for stretch in &self.outline.stretches {
            for (cell, old, new) in &stretch.changes {
                sum = sum + cost(*cell, new) - cost(*cell, old);
            }
            self.cell_costs
                .push(sum.min(u64::from(u32::MAX / 8)) as u32);
        }
    }

    fn compare_marks(&mut self) {
        let mut sum = 0;
        self.costs.clear();
        for (stretch, cells) in self.outline.stretches.iter().zip(&self.cell_costs) {
            for &(mark, is_steady) in stretch
                .marks
                .iter()
                .filter(|mark| !self.sighting.has(mark.0))
            {
                let weight = self.mark_weights[mark];
                sum = if is_steady {
                    sum + weight
                } else {
                    sum - weight
                };
            }
            self.costs.push(cells + sum);
        }
    }

    fn best_match(&mut self, state: &State<'_>, player: usize) -> Match {
        let (status, per_move) = (state.game.status(), state.game.ruleset().ticks_per_move());
        let (ticks, places) = (self.distances.to(player), 0..self.costs.len());
        let (mut best, now) = (Match::NONE, state.game.time() / per_move);
        // The most like comes first, so that most of the others can be passed over.
        let likest = places.clone().min_by_key(|&place| self.costs[place]);
        for place in likest.into_iter().chain(places) {
            let stretch = &self.outline.stretches[place];
            if self.costs[place] + self.outline.points[stretch.points.end - 1].left >= best.estimate
            {
                continue;
            }
            let cost = self.costs[place] + self.strictness * lacking(&status, &stretch.status);
            for point in &self.outline.points[stretch.points.clone()] {
                let away = match ticks[point.player] {
                    _ if point.player == player => 0,
                    0 => CUT_OFF,
                    ticks => MOVE + 3 * MOVE * u32::from(ticks) / per_move,
                };
                let estimate = cost + point.left + away + EARLY * point.time.saturating_sub(now);
                if estimate < best.estimate {
                    let stray = point
                        .monster
                        .map_or(0, |monster| self.sighting.distance(monster));
                    best = best.min(Match {
                        estimate: estimate + self.stray_weight * stray,
                        stretch: place,
                        stray,
                    });
                }
            }
        }
        best
    }

    /// Makes the lowest state's differences count for more.
    fn learn_from_stall(&mut self) {
        let (lowest, double) = (&mut self.lowest, |weight: &mut u32| {
            *weight = MOST_WEIGHT.min(*weight * 2)
        });
        let (cells, marks) = self.outline.at(lowest.found.stretch);
        for ((weight, wanted), cell) in self.cell_weights.iter_mut().zip(&cells).zip(&lowest.cells)
        {
            if difference(wanted, cell) > 0 {
                double(weight);
            }
        }
        for mark in marks.into_iter().filter(|&mark| !lowest.sighting.has(mark)) {
            double(&mut self.mark_weights[mark]);
        }
        if lowest.found.stray > 1 {
            self.stray_weight = MOST_STRAY_WEIGHT.min(self.stray_weight * 2);
        }
        (lowest.found, lowest.age, self.layout) = (Match::NONE, 0, None);
    }
}

/// How many of the keys and tools that the route had are lacking.
fn lacking(now: &Status, then: &Status) -> u32 {
    let keys = now
        .keys
        .iter()
        .zip(then.keys)
        .filter(|&(&now, then)| now < then);
    let tools = then
        .tools
        .iter()
        .filter(|tool| tool.is_some() && !now.tools.contains(tool));
    (keys.count() + tools.count()) as u32
}

impl Heuristic for Likeness {
    fn estimate(&mut self, state: &State<'_>) -> u32 {
        let State { game, map, effort } = *state;
        let Some(player) = game.player() else {
            return u32::MAX;
        };
        effort.count(1 + self.outline.stretches.len() as u64 / 200);
        if self.aspects == Aspects::Monsters {
            self.sighting.update(game, map, self.outline.gate);
        }
        if self.layout.replace(map.layout.whole()) != self.layout {
            self.compare_cells(&map.cells);
        }
        self.compare_marks();
        let (found, lowest) = (
            self.best_match(state, map.index(player.at)),
            &mut self.lowest,
        );
        lowest.age += 1;
        if found.estimate < lowest.found.estimate {
            (lowest.found, lowest.age) = (found, 0);
            lowest.cells.copy_from_slice(&map.cells);
            lowest.sighting.clone_from(&self.sighting);
        } else if lowest.age > STALL {
            self.learn_from_stall();
        }
        found.estimate
    }
}
