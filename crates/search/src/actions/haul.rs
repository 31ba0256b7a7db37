//! Everywhere that one block can be pushed while all else stays put.

use crate::abstraction::cuts::Cuts;
use crate::abstraction::pushes::Pushes;
use crate::abstraction::region::Passability;
use crate::abstraction::{AbstractMap, Content, Surface};
use chipwright_level::{Button, Dir, Sides};

/// A push of the block in this cell.
pub(crate) type Push = (usize, Dir);

/// A block to be hauled.
#[derive(Clone, Copy)]
pub(crate) struct Load {
    /// The cells of the player and of the block.
    pub(crate) player: usize,
    pub(crate) block: usize,
    /// The directions in which it can be pushed at all.
    pub(crate) ways: Sides,
}

pub(crate) struct PushPlanner {
    cuts: Cuts,
    /// Each push found, with the place of the one before it.
    found: Vec<(Push, Option<u32>)>,
    /// By cell, a bit for each direction in which the block has been pushed out of it.
    tried: Vec<u8>,
}

impl PushPlanner {
    pub(crate) fn new(map: &AbstractMap) -> Self {
        Self {
            cuts: Cuts::new(map),
            found: Vec::new(),
            tried: vec![0; map.cells.len()],
        }
    }

    /// The work that the last haul took, in states.
    pub(crate) fn effort(&self) -> u64 {
        (self.tried.len() / 100 + self.found.len() / 16) as u64
    }

    /// The fewest pushes to the resting place that `cost` likes best, if it likes any.
    /// `cost` is also told whether the place is one from which the haul could not simply go on.
    pub(crate) fn haul(
        &mut self,
        map: &AbstractMap,
        passability: &Passability,
        pushes: &Pushes,
        load: Load,
        mut cost: impl FnMut(usize, bool) -> Option<u32>,
    ) -> Vec<Push> {
        let Load {
            player,
            block,
            ways,
        } = load;
        let is_floor = |cell: usize| {
            if cell == block {
                passability.bears(&map.cells[cell])
            } else {
                passability.is_plain(map, cell)
            }
        };
        self.cuts.find(map, is_floor, player);
        self.tried.fill(0);
        self.found.clear();
        self.push_from(map, load, None);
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
                    let load = Load {
                        player: from,
                        block: to,
                        ways,
                    };
                    self.push_from(map, load, Some(place as u32));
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

    fn push_from(&mut self, map: &AbstractMap, load: Load, before: Option<u32>) {
        let Load {
            player,
            block,
            ways,
        } = load;
        let side = self.cuts.side(map, block, player);
        for dir in Dir::ALL {
            let bit = 1 << dir as u8;
            if self.tried[block] & bit == 0
                && ways.has(dir)
                && map.step(block, dir).is_some()
                && map.step(block, dir.back()).is_some_and(|behind| {
                    self.cuts.order(behind) > 0 && self.cuts.side(map, block, behind) == side
                })
            {
                self.tried[block] |= bit;
                self.found.push(((block, dir), before));
            }
        }
    }
}
