//! Blocks: where they may go, and pushing (6.4, 8).

use super::Ms;
use super::chip::Approach;
use super::terrain::{Cell, traits};
use super::travel::Attempt;
use crate::grid::{Packed, Spot};
use crate::log::Log;
use crate::{Mechanic, Motive, What, Who};
use chipwright_level::Dir;

/// 6.4.
#[inline]
pub(super) fn admits_block(cell: Cell, dir: Dir) -> bool {
    let upper = traits(cell.upper);
    upper.is_chip || (upper.admits_block.has(dir) && !cell.is_on_machine())
}

/// The circumstances of a push.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub(super) by: Who,
    pub(super) from: Spot,
    pub(super) approach: Approach,
    pub(super) holds_buttons: bool,
}

impl Ms {
    /// 8.1, and 11.1 for a push from a teleport. Returns whether the block moved.
    pub(super) fn push_block(
        &mut self,
        at: Spot,
        dir: Dir,
        push: Push,
        log: &mut impl Log,
    ) -> bool {
        let block = self.block_at(at);
        if push.approach == Approach::Step {
            if self
                .slide_direction(block)
                .is_some_and(|slide| slide.is_vertical() == dir.is_vertical())
            {
                self.note(Mechanic::Headbanger, push.by, push.from, log);
                return false;
            }
            if self.map[at].lower.is_pushable() {
                self.map[at].lower = Packed::FLOOR;
            }
        }
        let attempt = Attempt {
            holds_buttons: push.holds_buttons,
            ..Attempt::new(Motive::Push)
        };
        let entry = self.test(block, dir, attempt, log);
        if entry.is_some() {
            log.say(|| {
                (
                    push.by,
                    at.pos(),
                    What::Pushed {
                        dir,
                        block: self[block].who(),
                    },
                )
            });
        }
        self.finish_attempt(block, entry, dir, attempt, log);
        if entry.is_none() && self[block].sliding {
            self.note(Mechanic::Ram, push.by, push.from, log);
            self.stop_sliding(block, log);
        }
        entry.is_some()
    }
}
