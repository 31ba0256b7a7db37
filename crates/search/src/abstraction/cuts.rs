//! Which cells cut the floor in two, and what is on each side of them.

use crate::abstraction::AbstractMap;
use chipwright_level::Dir;
use std::ops::RangeInclusive;

/// A cell's place in a depth-first walk of the floor.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// From 1; 0 if the cell was not reached.
    order: u32,
    /// The last order among its descendants.
    last: u32,
    /// The earliest order that a descendant is next to.
    low: u32,
    parent: u32,
}

/// The articulation points of the floor.
pub(crate) struct Cuts {
    visits: Vec<Visit>,
    stack: Vec<(usize, u8)>,
}

impl Cuts {
    pub(crate) fn new(map: &AbstractMap) -> Self {
        Self {
            visits: vec![Visit::default(); map.cells.len()],
            stack: Vec::new(),
        }
    }

    /// Walks the floor from the player's cell.
    pub(crate) fn find(
        &mut self,
        map: &AbstractMap,
        is_floor: impl Fn(usize) -> bool,
        player: usize,
    ) {
        self.visits.fill(Visit::default());
        let mut count = 1;
        self.visits[player] = Visit {
            order: 1,
            last: 1,
            low: 1,
            parent: 0,
        };
        self.stack.push((player, 0));
        while let Some((at, next)) = self.stack.last_mut() {
            let at = *at;
            let Some(&dir) = Dir::ALL.get(usize::from(*next)) else {
                self.stack.pop();
                self.visits[at].last = count;
                let Visit { low, parent, .. } = self.visits[at];
                let parent = &mut self.visits[parent as usize];
                parent.low = parent.low.min(low);
                continue;
            };
            *next += 1;
            match map.step(at, dir).map(|to| (to, self.visits[to].order)) {
                Some((to, 0)) if is_floor(to) => {
                    count += 1;
                    self.visits[to] = Visit {
                        order: count,
                        last: count,
                        low: count,
                        parent: at as u32,
                    };
                    self.stack.push((to, 0));
                }
                Some((_, order @ 1..)) => self.visits[at].low = self.visits[at].low.min(order),
                _ => {}
            }
        }
    }

    /// A cell's place in the walk, or 0 if it was not reached.
    #[inline]
    pub(crate) fn order(&self, cell: usize) -> u32 {
        self.visits[cell].order
    }

    /// For each part of the floor that the player can reach only through `cut`, the [orders](Self::order) of its cells.
    #[inline]
    pub(crate) fn pockets(
        &self,
        map: &AbstractMap,
        cut: usize,
    ) -> impl Iterator<Item = RangeInclusive<u32>> {
        Dir::ALL
            .into_iter()
            .map(move |dir| self.visits[map.beside(cut, dir)])
            .filter(move |child| child.parent as usize == cut && child.low >= self.order(cut))
            .map(|child| child.order..=child.last)
    }

    /// Two cells are joined without passing through `cut` if this is the same for both.
    #[inline]
    pub(crate) fn side(&self, map: &AbstractMap, cut: usize, cell: usize) -> Option<usize> {
        self.pockets(map, cut)
            .position(|pocket| pocket.contains(&self.order(cell)))
    }
}
