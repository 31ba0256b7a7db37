//! Sparing the monsters that have no way open from testing their ways again on every tick.
//!
//! This changes no outcome. Such a monster still turns and draws random numbers as the rules say,
//! and goes back to them as soon as a cell next to it changes.

use super::Lynx;
use super::actor::{Actor, Slot};
use super::terrain::traits;
use crate::compass::Ways;
use crate::grid::Spot;
use crate::log::Log;
use chipwright_level::{Dir, Kind};

fn moves_at_random(kind: Kind) -> bool {
    matches!(kind, Kind::Blob | Kind::Walker)
}

impl Lynx {
    /// Called when a monster's choice of `intent` was not among its open `ways`.
    #[inline(always)]
    pub(super) fn try_boxing_in<L: Log>(&mut self, slot: Slot, intent: Dir, ways: Ways, _: &L) {
        let Actor { kind, at, .. } = self.slots[slot];
        let may_find_a_way = kind == Kind::Teeth || (moves_at_random(kind) && ways.any());
        // A listener is told of every refusal.
        if !L::ON && !self.game.pedantic && !may_find_a_way && !traits(self.map[at]).is_restless {
            self.box_in(slot, intent);
        }
    }

    #[inline(never)]
    fn box_in(&mut self, slot: Slot, intent: Dir) {
        let Actor {
            kind, at, facing, ..
        } = self.slots[slot];
        for dir in Dir::ALL {
            let matters = match kind {
                Kind::Tank => dir == facing,
                Kind::Ball => dir.is_vertical() == facing.is_vertical(),
                _ => true,
            };
            if let Some(next) = at.step(dir).filter(|_| matters) {
                self.awaited.set(next, true);
            }
        }
        let actor = &mut self.slots[slot];
        (actor.boxed, actor.facing, actor.intent) = (Some(facing), intent, None);
        self.boxed.insert(slot);
        // Random numbers are drawn in slot order, so those who draw them stay in the decision phase.
        if !moves_at_random(kind) {
            self.schedule.sleep(slot);
            if kind != Kind::Tank {
                self.pacing.insert(slot);
            }
        }
    }

    /// Each of those whose last choice is always to turn back does so.
    #[inline(always)]
    pub(super) fn turn_the_boxed_in(&mut self) {
        let slots = &mut self.slots[..];
        self.pacing.each(|slot| {
            let actor = &mut slots[slot];
            (actor.boxed, actor.facing) = (Some(actor.facing), actor.facing.back());
        });
    }

    /// The whole tick of a boxed-in blob or walker.
    #[inline(always)]
    pub(super) fn turn_at_random(&mut self, slot: Slot) {
        let Actor { kind, facing, .. } = self.slots[slot];
        let drawn = self.draw_direction(kind, facing);
        let actor = &mut self.slots[slot];
        (actor.boxed, actor.facing) = (Some(facing), drawn);
    }

    /// Called when a cell loses its claim or changes its terrain.
    #[inline(always)]
    pub(super) fn stir(&mut self, at: Spot) {
        if self.awaited.has(at) {
            self.free_neighbours(at);
        }
    }

    #[inline(never)]
    fn free_neighbours(&mut self, at: Spot) {
        self.awaited.set(at, false);
        let mut end = self.slots.len();
        while let Some(slot) = self.boxed.last_below(end) {
            end = slot;
            if matches!((self.slots[slot].at.number() - at.number()).abs(), 1 | 32) {
                self.unbox(slot);
            }
        }
    }

    pub(super) fn free_the_boxed_in(&mut self) {
        while let Some(slot) = self.boxed.last_below(self.slots.len()) {
            self.unbox(slot);
        }
    }

    /// Leaves a monster as the rules would have it at this point of the tick.
    pub(super) fn unbox(&mut self, slot: Slot) {
        let actor = &mut self.slots[slot];
        if let Some(facing) = actor.boxed.take() {
            if self.schedule.is_waiting_to_move(slot) {
                (actor.intent, actor.facing) = (Some(actor.facing), facing);
            }
            self.boxed.remove(slot);
            self.pacing.remove(slot);
            self.schedule.wake(slot);
        }
    }
}
