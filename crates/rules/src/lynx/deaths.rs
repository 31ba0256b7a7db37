//! Collisions, deaths and animations (12, 18.2).

use super::actor::{Actor, CHIP, Slot, WHOLE_CELL};
use super::{ENDING, Lynx};
use crate::grid::Spot;
use crate::log::Log;
use crate::{Cause, Loss, Mechanic, What};
use chipwright_level::Kind;

impl Lynx {
    /// Fixes the cell that the near-miss rule watches in this tick (12.2).
    #[inline(always)]
    pub(super) fn watch_chips_path(&mut self) {
        let chip = &self.slots[CHIP];
        self.game.watched = chip
            .intent
            .and_then(|dir| Spot::from_number(chip.at.number() + Spot::stride(dir)));
        self.game.remembered = None;
    }

    /// Returns whether Chip, setting off, meets a monster that has left the watched cell.
    pub(super) fn suffer_near_miss(&mut self, mover: Slot, log: &mut impl Log) -> bool {
        let Some(other) = self
            .game
            .remembered
            .filter(|&other| self.slots.get(other).is_some_and(|actor| !actor.hidden))
        else {
            return false;
        };
        self.report(mover, What::Mechanic(Mechanic::NearMiss), log);
        self.wake(other);
        self.slots[other].distance = WHOLE_CELL;
        self.collide(other, log);
        true
    }

    /// Destroys Chip, and then the actor that he met.
    #[cold]
    pub(super) fn collide(&mut self, other: Slot, log: &mut impl Log) {
        self.kill_chip(Cause::Hit(self.slots[other].kind), log);
        self.destroy(other, Cause::Hit(Kind::Chip), log);
    }

    /// Destroys the real Chip, even if he is dead already, and starts the ending afresh.
    #[cold]
    pub(super) fn kill_chip(&mut self, cause: Cause, log: &mut impl Log) {
        self.destroy(CHIP, cause, log);
        self.game.first_death.get_or_insert(Loss {
            cause,
            at: self.slots[CHIP].at.pos(),
        });
        (self.game.ending, self.game.time) = (Some(ENDING), self.game.now);
    }

    /// 12.3.
    pub(super) fn destroy(&mut self, slot: Slot, cause: Cause, log: &mut impl Log) {
        self.report(slot, What::Destroyed(cause), log);
        self.wake(slot);
        let Actor {
            kind,
            mut at,
            facing,
            mut distance,
            ..
        } = self.slots[slot];
        if kind != Kind::Chip {
            self.unclaim(at);
        }
        if distance == WHOLE_CELL {
            at = Spot::from_number(at.number() - Spot::stride(facing)).unwrap_or(at);
            distance = 0;
        }
        let animation = if cause == Cause::Drowned {
            Kind::Splash
        } else {
            Kind::Explosion
        };
        self.slots[slot] = Actor {
            distance,
            countdown: 10 + (self.beat() % 2) as i8,
            ..Actor::new(animation, at, facing)
        };
        self.splashes.set(at, true);
        self.game.any_on_teleport = !self.fixed.teleports.is_empty();
    }

    /// An animation's part in the decision phase.
    pub(super) fn count_down(&mut self, slot: Slot, log: &mut impl Log) {
        let animation = &mut self.slots[slot];
        animation.countdown = (animation.countdown - 1).max(-1);
        if animation.countdown < 0 {
            self.end_animation(slot, log);
        }
    }

    pub(super) fn animation_at(&self, at: Spot) -> Option<Slot> {
        self.slots
            .iter()
            .position(|actor| actor.at == at && actor.kind.is_animation() && !actor.hidden)
    }

    #[cold]
    pub(super) fn cut_animation_short(&mut self, at: Spot, log: &mut impl Log) {
        if let Some(slot) = self.animation_at(at) {
            self.end_animation(slot, log);
        }
    }

    fn end_animation(&mut self, slot: Slot, log: &mut impl Log) {
        self.splashes.set(self.slots[slot].at, false);
        self.hide(slot, log);
        if slot != CHIP && slot == self.slots.len() - 1 {
            self.slots.pop();
        }
    }
}
