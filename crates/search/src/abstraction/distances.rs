//! The least time in which the player could get from one cell to another, if only walls were in the way.

use crate::abstraction::{AbstractMap, Surface};
use chipwright_level::{Dir, Ruleset};
use chipwright_rules::Game;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Memory for the tables.
const MOST_BYTES: usize = 16 << 20;

pub(crate) struct Distances {
    pub(crate) map: AbstractMap,
    pub(crate) teleports: Vec<usize>,
    ruleset: Ruleset,
    /// For each cell that has been asked about, the ticks to it from every other.
    tables: Vec<Vec<u16>>,
    bytes: usize,
    most_bytes: usize,
}

/// The ticks that a move takes, by whether the player is sliding in the cell left and in the cell entered.
pub(crate) fn move_ticks(ruleset: Ruleset, was_sliding: bool, slides: bool) -> u16 {
    let whole = ruleset.ticks_per_move() as u16;
    match (was_sliding, slides) {
        (_, true) => whole / 2,
        // A boost: Chip moves again in the tick in which the slide ends.
        (true, false) if ruleset == Ruleset::Ms => 0,
        _ => whole,
    }
}

impl Distances {
    pub(crate) fn new(game: &Game, memory: usize) -> Self {
        let map = AbstractMap::new(game);
        Self {
            teleports: map.teleports(),
            ruleset: game.ruleset(),
            tables: vec![Vec::new(); map.cells.len()],
            bytes: 0,
            most_bytes: MOST_BYTES.min(memory / 16),
            map,
        }
    }

    /// By cell, the ticks to `target`. Where walls forbid it the answer is 0, since a bomb may yet remove them.
    #[inline]
    pub(crate) fn to(&mut self, target: usize) -> &[u16] {
        if self.tables[target].is_empty() {
            if self.bytes > self.most_bytes {
                self.tables.fill(Vec::new());
                self.bytes = 0;
            }
            self.tables[target] = self.measure(target);
            self.bytes += 2 * self.tables.len();
        }
        &self.tables[target]
    }

    fn measure(&self, target: usize) -> Vec<u16> {
        let cells = &self.map.cells;
        let slides = |cell: usize| cells[cell].slides();
        let mut table = vec![u16::MAX; cells.len()];
        let mut open = BinaryHeap::from([(Reverse(0_u16), target)]);
        let mut teleports = &self.teleports[..];
        table[target] = 0;
        while let Some((Reverse(ticks), to)) = open.pop() {
            // In MS an override crosses a second force floor in the same tick.
            let share = 1 + u16::from(
                self.ruleset == Ruleset::Ms && matches!(cells[to].surface, Surface::Force(_)),
            );
            let walks = Dir::ALL
                .into_iter()
                .filter_map(|dir| self.map.step(to, dir))
                .map(|from| {
                    (
                        from,
                        move_ticks(self.ruleset, slides(from), slides(to)) / share,
                    )
                });
            let jumps = if cells[to].surface == Surface::Teleport {
                std::mem::take(&mut teleports)
            } else {
                &[]
            };
            for (from, cost) in walks.chain(jumps.iter().map(|&from| (from, 0))) {
                if ticks.saturating_add(cost) < table[from] {
                    table[from] = ticks + cost;
                    open.push((Reverse(table[from]), from));
                }
            }
        }
        table
            .into_iter()
            .map(|ticks| if ticks == u16::MAX { 0 } else { ticks })
            .collect()
    }
}
