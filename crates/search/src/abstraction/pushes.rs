//! Where a pushed block comes to rest, and how many pushes it is from anywhere.

use crate::abstraction::{AbstractMap, Surface};
use chipwright_level::Dir;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) const FAR: u16 = u16::MAX;

/// The extra pushes counted for crossing water or a bomb, which takes another block first.
const CROSSING: u16 = 5;

/// The teleport that one entered in this direction leads to: the first before it with an open side.
pub(crate) fn teleport_exit(
    map: &AbstractMap,
    teleports: &[usize],
    entry: usize,
    dir: Dir,
) -> usize {
    let (before, after) =
        teleports.split_at(teleports.partition_point(|&teleport| teleport < entry));
    before
        .iter()
        .rev()
        .chain(after.iter().rev())
        .copied()
        .find(|&teleport| map.step(teleport, dir).is_some())
        .unwrap_or(entry)
}

/// For each cell and direction, where a block that sets off that way stops, or 0. The map is taken to have no other
/// blocks, and no doors or dirt. Each slide is followed once, however many others run into it.
fn rests(map: &AbstractMap, teleports: &[usize]) -> Vec<[u32; 4]> {
    const UNKNOWN: u32 = u32::MAX;
    let (mut rests, mut slide) = (vec![[UNKNOWN; 4]; map.cells.len()], Vec::new());
    let step = |at: usize, dir: Dir| {
        map.step(at, dir)
            .filter(|&to| !map.cells[to].refuses_blocks())
    };
    for from in map.size.cells().map(|pos| map.index(pos)) {
        for mut dir in Dir::ALL {
            let mut at = from;
            let rest = loop {
                let Some(to) = step(at, dir) else {
                    break if slide.is_empty() || map.cells[at].surface == Surface::Ice {
                        0
                    } else {
                        at as u32
                    };
                };
                if rests[at][dir as usize] != UNKNOWN {
                    break rests[at][dir as usize];
                }
                // A slide that comes back here never ends.
                rests[at][dir as usize] = 0;
                slide.push((at, dir));
                at = to;
                match map.cells[at].surface {
                    _ if map.cells[at].is_sink() => break at as u32,
                    Surface::Ice => dir = map.bend(at, dir),
                    Surface::Force(arrow) => dir = arrow.unwrap_or(dir),
                    Surface::Teleport => at = teleport_exit(map, teleports, at, dir),
                    _ => break at as u32,
                }
            };
            slide
                .drain(..)
                .for_each(|(at, dir): (usize, Dir)| rests[at][dir as usize] = rest);
        }
    }
    rests
        .into_iter()
        .map(|ways| ways.map(|rest| if rest == UNKNOWN { 0 } else { rest }))
        .collect()
}

pub(crate) struct Pushes {
    /// For each cell and direction, where a block ends up; 0 if it cannot go.
    rests: Vec<[u32; 4]>,
    /// For each cell, those from which one push leads to it, with its cost.
    origins: Vec<Vec<(u32, u16)>>,
    /// For each cell that has been asked about, the distance to it from every other.
    tables: Vec<Vec<u16>>,
    table_bytes: usize,
}

impl Pushes {
    /// With a hook, a block can be pulled as well as pushed.
    pub(crate) fn new(map: &AbstractMap, teleports: &[usize], has_hook: bool) -> Self {
        let count = map.cells.len();
        let mut pushes = Self {
            rests: rests(map, teleports),
            origins: vec![Vec::new(); count],
            tables: vec![Vec::new(); count],
            table_bytes: 0,
        };
        let toll = |index: usize| {
            if map.cells[index].is_sink() {
                CROSSING
            } else {
                0
            }
        };
        for from in map.size.cells().map(|pos| map.index(pos)) {
            for dir in Dir::ALL {
                let Some(to) = pushes.rest(from, dir) else {
                    continue;
                };

                let ahead = || map.pulling_place(from, dir).filter(|_| has_hook);
                if let Some(behind) = map.step(from, dir.back()).or_else(ahead) {
                    pushes.origins[to].push((from as u32, 1 + toll(from) + toll(behind)));
                }
            }
        }
        pushes
    }

    #[inline]
    pub(crate) fn rest(&self, from: usize, dir: Dir) -> Option<usize> {
        Some(self.rests[from][dir as usize] as usize).filter(|&to| to != 0)
    }

    /// The pushes from each cell to `target`, on the map as it was at first.
    pub(crate) fn distances(&mut self, target: usize) -> &[u16] {
        if self.tables[target].is_empty() {
            if self.table_bytes > 4 << 20 {
                self.tables.fill(Vec::new());
                self.table_bytes = 0;
            }
            let mut table = vec![FAR; self.rests.len()];
            let mut open = BinaryHeap::from([(Reverse(0_u16), target)]);
            while let Some((Reverse(distance), at)) = open.pop() {
                if table[at] == FAR {
                    table[at] = distance;
                    open.extend(self.origins[at].iter().map(|&(from, cost)| {
                        (
                            Reverse(distance.saturating_add(cost).min(FAR - 1)),
                            from as usize,
                        )
                    }));
                }
            }
            self.table_bytes += 2 * table.len();
            self.tables[target] = table;
        }
        &self.tables[target]
    }
}
