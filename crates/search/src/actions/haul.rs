//! Everywhere that one block can be pushed while all else stays put.

use crate::abstraction::pushes::Pushes;
use crate::abstraction::region::Passability;
use crate::abstraction::{AbstractMap, Content, Surface};
use chipwright_level::{Button, Dir};

/// A push of the block in this cell.
pub(crate) type Push = (usize, Dir);

/// A cell's place in a depth-first walk of the floor, which tells whether a block there cuts the floor in two.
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

pub(crate) struct PushPlanner {
    visits: Vec<Visit>,
    stack: Vec<(usize, u8)>,
    /// Each push found, with the place of the one before it.
    found: Vec<(Push, Option<u32>)>,
    /// By cell, a bit for each direction in which the block has been pushed out of it.
    tried: Vec<u8>,
}

impl PushPlanner {
    pub(crate) fn new(map: &AbstractMap) -> Self {
        Self {
            visits: vec![Visit::default(); map.cells.len()],
            stack: Vec::new(),
            found: Vec::new(),
            tried: vec![0; map.cells.len()],
        }
    }

    /// The work that the last haul took, in states.
    pub(crate) fn effort(&self) -> u64 {
        (self.visits.len() / 100 + self.found.len() / 16) as u64
    }

    fn map_floor(&mut self, map: &AbstractMap, is_floor: impl Fn(usize) -> bool, player: usize) {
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

    /// Two cells are joined without passing through `block` if this is the same for both.
    fn side(&self, map: &AbstractMap, block: usize, cell: usize) -> Option<usize> {
        let (order, cut) = (self.visits[cell].order, self.visits[block].order);
        Dir::ALL
            .into_iter()
            .map(|dir| map.beside(block, dir))
            .find(|&child| {
                let child = self.visits[child];
                child.parent as usize == block
                    && child.low >= cut
                    && (child.order..=child.last).contains(&order)
            })
    }

    /// The fewest pushes to the resting place that `cost` likes best, if it likes any.
    /// `cost` is also told whether the place is one from which the haul could not simply go on.
    pub(crate) fn haul(
        &mut self,
        map: &AbstractMap,
        passability: &Passability,
        pushes: &Pushes,
        (player, block): (usize, usize),
        mut cost: impl FnMut(usize, bool) -> Option<u32>,
    ) -> Vec<Push> {
        let is_floor = |cell: usize| {
            if cell == block {
                passability.bears(&map.cells[cell])
            } else {
                passability.is_plain(map, cell)
            }
        };
        self.map_floor(map, is_floor, player);
        self.tried.fill(0);
        self.found.clear();
        self.push_from(map, block, player, None);
        let (mut best, mut place) = (None::<(u32, u32)>, 0);
        while let Some(&((from, dir), _)) = self
            .found
            .get(place)
            .filter(|_| best.is_none_or(|best| best.0 > 0))
        {
            let to = map.beside(from, dir);
            let cell = &map.cells[to];
            let goes_on = is_floor(to) && !cell.slides() && cell.surface != Surface::Water;
            let is_shut = (cell.block && to != block)
                || cell.content == Content::Chip
                || matches!(
                    cell.surface,
                    Surface::Door(_) | Surface::Socket | Surface::Exit
                )
                || (cell.surface == Surface::Gate && !goes_on);
            if let Some(rest) = pushes.rest(from, dir).filter(|_| !is_shut) {
                let is_special = !goes_on || cell.surface == Surface::Button(Button::Brown);
                if let Some(cost) =
                    cost(rest, is_special).filter(|&cost| best.is_none_or(|best| cost < best.0))
                {
                    best = Some((cost, place as u32));
                }
                if goes_on {
                    self.push_from(map, to, from, Some(place as u32));
                }
            }
            place += 1;
        }
        let places = std::iter::successors(best.map(|best| best.1), |&place| {
            self.found[place as usize].1
        });
        let mut haul: Vec<Push> = places.map(|place| self.found[place as usize].0).collect();
        haul.reverse();
        haul
    }

    fn push_from(&mut self, map: &AbstractMap, block: usize, player: usize, before: Option<u32>) {
        let side = self.side(map, block, player);
        for dir in Dir::ALL {
            let bit = 1 << dir as u8;
            if self.tried[block] & bit == 0
                && map.step(block, dir).is_some()
                && map.step(block, dir.back()).is_some_and(|behind| {
                    self.visits[behind].order > 0 && self.side(map, block, behind) == side
                })
            {
                self.tried[block] |= bit;
                self.found.push(((block, dir), before));
            }
        }
    }
}
