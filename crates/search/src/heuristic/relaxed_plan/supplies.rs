//! What a plan uses up: keys, blocks, monsters and ammunition. Each is planned for, or else counted as a shortage.

use super::RelaxedPlan;
use crate::abstraction::AbstractMap;
use crate::abstraction::pushes::FAR;
use crate::heuristic::relaxed::{BLOCKS, Claim, GIVEN, RelaxedGraph};
use chipwright_level::{Color, Kind};
use chipwright_rules::{Game, Status};

impl RelaxedPlan {
    /// Whether the plan has more doors of some colour than the keys held and reached can open.
    pub(super) fn lacks_keys(&self, status: &Status) -> bool {
        Color::ALL.into_iter().any(|color| {
            let place = color as usize;
            let needed = self.doors[place].min(if color == Color::Green { 1 } else { i32::MAX });
            needed > status.keys[place] + self.graph.keys[place].len() as i32
        })
    }

    /// A bomb takes its monster with it, which matters unless more can be cloned.
    pub(super) fn count_lacking_monsters(&mut self) {
        let cloners = &self.graph.controls.cloners;
        if cloners.iter().all(|cloner| cloner.kind.is_block()) {
            self.counts.shortages += 2 * self.bombs.saturating_sub(self.graph.monsters);
        }
    }

    /// Plans a bowling ball for each thing that is bowled down, and a time bomb for every two cells that are blasted.
    pub(super) fn supply_ammunition(&mut self, map: &AbstractMap) {
        let [blasted, bowled] = self.shots;
        self.counts.sinks += (blasted + bowled) as u32;
        for (kind, needed) in [blasted.div_ceil(2), bowled].into_iter().enumerate() {
            for place in 0..needed {
                match self.graph.ammunition[kind].get(place) {
                    Some(&GIVEN) => {}
                    Some(&cell) => {
                        self.counts.subgoals += 1;
                        self.add(cell, map);
                    }
                    None => self.counts.shortages += 1,
                }
            }
        }
    }

    /// Plans a key for each door, which may bring in more doors.
    pub(super) fn fetch_keys(&mut self, game: &Game, map: &AbstractMap, status: &Status) {
        let is_melinda = game
            .player()
            .is_some_and(|player| player.who.kind == Kind::Melinda);
        let may_be_either = self.graph.holds(Claim::Morph) || status.players > 1;
        let lasts = |color: Color| match color {
            Color::Green => !is_melinda || may_be_either,
            Color::Yellow => is_melinda || may_be_either,
            Color::Red | Color::Blue => false,
        };
        for color in Color::ALL.into_iter().filter(|&color| !lasts(color)) {
            let currency = color as usize;
            keep_affordable(
                &mut self.graph.keys[currency],
                &self.graph.spent,
                currency,
                status.keys[currency].max(0) as usize,
            );
        }
        let mut fetched = [0; 4];
        let is_lacking = |doors: &[i32; 4], fetched: &[i32; 4], color: Color| {
            let needed = doors[color as usize].min(if lasts(color) { 1 } else { i32::MAX });
            needed > status.keys[color as usize] + fetched[color as usize]
        };
        while let Some(color) = Color::ALL
            .into_iter()
            .find(|&color| is_lacking(&self.doors, &fetched, color))
        {
            match self.graph.keys[color as usize].get(fetched[color as usize] as usize) {
                Some(&key) => self.add(key, map),
                // Twice, as monsters can stand in for a block but nothing can for a key.
                None => self.counts.shortages += 2,
            }
            fetched[color as usize] += 1;
            self.counts.subgoals += 1;
        }
    }

    /// Gives each sink a block, the nearest sink first.
    pub(super) fn assign_blocks(&mut self) {
        if self.sinks.is_empty() {
            return;
        }
        let clones = self.graph.cloned_blocks();
        if clones.is_empty() {
            keep_affordable(&mut self.graph.blocks, &self.graph.spent, BLOCKS, 0);
        }
        for place in 0..self.sinks.len() {
            self.fill(self.sinks[place], &clones);
        }
    }

    /// Gives a sink the nearest block that no other has.
    fn fill(&mut self, sink: usize, clones: &[usize]) {
        const FROM_CLONER: u16 = 3;
        const OFF_BUTTON: u16 = 20;
        self.counts.sinks += 1;
        let RelaxedGraph {
            pushes,
            blocks,
            controls,
            ..
        } = &mut self.graph;
        let distances = pushes.distances(sink);
        let cloned = clones
            .iter()
            .map(|&rest| distances[rest].saturating_add(FROM_CLONER))
            .min()
            .unwrap_or(FAR);
        let distance = |block: usize| {
            distances[block].saturating_add(if controls.is_held[block] {
                OFF_BUTTON
            } else {
                0
            })
        };
        match (0..blocks.len())
            .min_by_key(|&place| distance(blocks[place]))
            .filter(|&place| distance(blocks[place]) < cloned)
        {
            Some(place) => {
                let block = blocks.swap_remove(place);
                self.counts.pushes += u32::from(distance(block));
            }
            None if cloned < FAR => self.counts.pushes += u32::from(cloned),
            None => {
                self.counts.shortages += 1;
                // Or losing a block that is far from its sink would look like progress.
                self.counts.pushes += 3 * self.first.pushes / 2 / self.first.sinks.max(1);
            }
        }
    }
}

/// Leaves out the keys, or blocks, that lie beyond more doors, or water, than the nearer ones can pay for.
fn keep_affordable(cells: &mut Vec<usize>, spent: &[[u8; 8]], currency: usize, held: usize) {
    let price = |cell: usize| usize::from(spent[cell][currency]);
    let mut funds = held;
    loop {
        let earned = held + cells.iter().filter(|&&cell| price(cell) <= funds).count();
        if earned == funds || earned == held + cells.len() {
            return cells.retain(|&cell| price(cell) <= earned);
        }
        funds = earned;
    }
}
