//! Changing the order of the actors by hand, for experiments.

use super::Steam;

impl Steam {
    /// Exchanges the actor at this place among the living with the one before it.
    pub(crate) fn move_up(&mut self, place: usize) -> Option<()> {
        let (a, b) = (
            self.living().nth(place.checked_sub(1)?)?,
            self.living().nth(place)?,
        );
        for (old, new, occupies) in [(a, b, !self.is_despawned(a)), (b, a, !self.is_despawned(b))] {
            if occupies {
                self.map.set_occupant(self[old].at, Some(new));
            }
        }
        for active in self
            .game
            .active
            .iter_mut()
            .flatten()
            .filter(|id| [a, b].contains(id))
        {
            *active = if *active == a { b } else { a };
        }
        self.actors.swap(a.index(), b.index());
        self.schedule.reset(self.actors.len());
        Some(())
    }
}
