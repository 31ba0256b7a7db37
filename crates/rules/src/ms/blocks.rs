//! Blocks: where they may go, and pushing (6.4, 8).

use super::Ms;
use super::actor::Chip;
use super::chip::Approach;
use super::terrain::{Cell, traits};
use super::travel::Trip;
use crate::grid::{Packed, Spot};
use crate::log::Log;
use crate::{Mechanic, Motive, What};
use chipwright_level::Dir;
use chipwright_level::cc1::Tile;

/// 6.4.
#[inline]
pub(super) fn admits_block(cell: Cell, dir: Dir) -> bool {
    let upper = traits(cell.upper);
    upper.is_chip || (upper.admits_block.has(dir) && !cell.is_on_machine())
}

impl Ms {
    /// 8.1, and 11.1 for a push from a teleport. Returns whether the block moved.
    pub(super) fn push_block(
        &mut self,
        at: Spot,
        dir: Dir,
        approach: Approach,
        log: &mut impl Log,
    ) -> bool {
        let block = self.block_at(at);
        if approach == Approach::Step {
            if self
                .slide_direction(block)
                .is_some_and(|slide| slide.is_vertical() == dir.is_vertical())
            {
                self.report_chip(What::Mechanic(Mechanic::Headbanger), log);
                return false;
            }
            if self.map[at].lower.is(Tile::Block) {
                self.map[at].lower = Packed::FLOOR;
            }
        }
        if self.test(block, dir).is_some() {
            log.say(|| {
                (
                    Chip::WHO,
                    at.pos(),
                    What::Pushed {
                        dir,
                        block: self[block].who(),
                    },
                )
            });
        }
        let trip = Trip {
            holds_buttons: approach == Approach::Step,
            ..Trip::new(Motive::Push)
        };
        let moved = self.attempt(block, dir, trip, log);
        if !moved && self[block].sliding {
            self.report_chip(What::Mechanic(Mechanic::Ram), log);
            self.stop_sliding(block, log);
        }
        moved
    }
}
