//! Dead ends behind a recessed wall. A relaxed plan walks into one and out again, which no player can.

use super::RelaxedPlan;
use crate::abstraction::cuts::Cuts;
use crate::abstraction::{AbstractMap, Surface, Traits};
use crate::heuristic::State;
use std::ops::RangeInclusive;

pub(super) struct Pockets {
    cuts: Cuts,
    /// The exits and teleports.
    ways_out: Vec<usize>,
}

impl Pockets {
    pub(super) fn new(map: &AbstractMap) -> Self {
        let is_way_out =
            |&cell: &usize| matches!(map.cells[cell].surface, Surface::Exit | Surface::Teleport);
        Self {
            cuts: Cuts::new(map),
            ways_out: (0..map.cells.len()).filter(is_way_out).collect(),
        }
    }
}

impl RelaxedPlan {
    /// Counts as shortages what the plan fetches from a dead end. It needs this many `chips`.
    pub(super) fn count_pockets(&mut self, state: &State<'_>, chips: usize) {
        let (map, graph) = (state.map, &self.graph);
        let is_recessed = |&cell: &usize| {
            map.cells[cell].surface == Surface::Fragile
                && !map.cells[cell].traits.has(Traits::FLOATS)
                && cell != graph.start
        };
        let walls: Vec<usize> = self.cells().filter(is_recessed).collect();
        if walls.is_empty() {
            return;
        }
        let is_floor = |place: usize| {
            let cell = &map.cells[place];
            graph.facts.holds(place) || cell.slides() || cell.block || cell.surface == Surface::Exit
        };
        self.pockets.cuts.find(map, is_floor, graph.start);
        state.effort.count(map.cells.len() as u64 / 150);
        let Pockets { cuts, ways_out } = &self.pockets;
        let dead_ends: Vec<RangeInclusive<u32>> = walls
            .iter()
            .flat_map(|&wall| cuts.pockets(map, wall))
            .filter(|pocket| {
                !ways_out
                    .iter()
                    .any(|&cell| pocket.contains(&cuts.order(cell)))
            })
            .collect();
        let is_lost = |&&cell: &&usize| {
            dead_ends
                .iter()
                .any(|pocket| pocket.contains(&cuts.order(cell)))
        };
        let spare_chips = graph.chips.len().saturating_sub(chips);
        let lost_chips = graph
            .chips
            .iter()
            .filter(is_lost)
            .count()
            .saturating_sub(spare_chips);
        let items = graph.keys.iter().flatten().chain(&self.tools);
        let lost_items = items
            .filter(|&&cell| self.is_in_plan[cell])
            .filter(is_lost)
            .count();
        // Only the first few count, since a whole room that looks lost is more often a flaw in the model.
        self.counts.shortages += (2 * lost_chips.min(3) + lost_items.min(2)) as u32;
    }
}
