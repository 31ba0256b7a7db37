//! Changing the order of the lists by hand, for experiments.

use super::Ms;
use super::actor::Mover;

impl Ms {
    /// Exchanges the monster at this place among the listed ones with the one before it.
    pub(crate) fn move_monster_up(&mut self, place: usize) -> Option<()> {
        let mut listed = (0..self.monsters.len()).filter(|&index| !self.monsters[index].is_dummy());
        let (a, b) = (listed.nth(place.checked_sub(1)?)?, listed.next()?);
        self.monsters.swap(a, b);
        let [a, b] = [a, b].map(|index| Some(Mover::Monster(index as u32)));
        for entry in self
            .slips
            .iter_mut()
            .filter(|entry| entry.mover == a || entry.mover == b)
        {
            entry.mover = if entry.mover == a { b } else { a };
        }
        Some(())
    }

    pub(crate) fn move_slip_up(&mut self, place: usize) -> Option<()> {
        let mut listed = (0..self.slips.len()).filter(|&index| self.slips[index].mover.is_some());
        let (a, b) = (listed.nth(place.checked_sub(1)?)?, listed.next()?);
        self.slips.swap(a, b);
        Some(())
    }
}
