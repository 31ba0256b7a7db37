//! Changing the order of the creature list by hand, for experiments.

use super::Lynx;
use super::actor::{CHIP, Slot};

impl Lynx {
    /// Exchanges a slot with the one below it, either of which may be vacant. Chip keeps his.
    pub(crate) fn move_up(&mut self, slot: Slot) -> Option<()> {
        let below = slot
            .checked_sub(1)
            .filter(|&below| below != CHIP && slot < self.slots.len())?;
        self.wake(below);
        self.wake(slot);
        self.slots.swap(below, slot);
        for slot in [below, slot] {
            if self.slots[slot].hidden {
                self.schedule.sleep(slot);
            }
        }
        Some(())
    }
}
