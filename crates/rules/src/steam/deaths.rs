//! Being destroyed, animations and vanishing (11.1, 11.2).

use super::Steam;
use super::actor::{Actor, Id};
use super::setup::SPARE_ACTORS;
use crate::log::Log;
use crate::{Cause, Loss, What};
use chipwright_level::cc2::Terrain;
use chipwright_level::{Button, Kind};

impl Steam {
    /// The animation is the same actor under a new kind, and keeps all else.
    pub(super) fn destroy(&mut self, id: Id, cause: Cause, log: &mut impl Log) {
        if !self[id].kind.is_animation() {
            self.report(id, What::Destroyed(cause), log);
        }
        let Actor {
            kind, at, vanished, ..
        } = self[id];
        self.map.stir(at);
        self[id].kind = if matches!(cause, Cause::Drowned | Cause::Slimed) {
            Kind::Splash
        } else {
            Kind::Explosion
        };
        self[id].memory.countdown = Actor::ANIMATION_LIFE;
        if !vanished {
            self.schedule.wake(id);
        }
        if kind.is_player() {
            self.game.death.get_or_insert(Loss { cause, at });
            self.give_up_controls(id, None);
        } else if kind.is_block() {
            self.map.revise();
        }
        if matches!(self.map[at].terrain, Terrain::Button(Button::Brown)) {
            self.release_trap(at);
        }
    }

    /// An animation's decision turn. One with no life to count stays until something meets it.
    pub(super) fn fade(&mut self, id: Id) {
        match self[id].memory.countdown {
            0 => self.schedule.sleep(id),
            1 => self.vanish(id),
            _ => self[id].memory.countdown -= 1,
        }
    }

    /// Takes an actor off the list, and leaves its cell with no occupant, whoever that was.
    pub(super) fn vanish(&mut self, id: Id) {
        self.map.set_occupant(self[id].at, None);
        self.schedule.sleep(id);
        self.game.vanished += 1;
        // Should an old alarm wake it, it does nothing: a player leaves as its last alarm rings, and the rest are animations.
        (self[id].vanished, self[id].memory.countdown) = (true, 0);
    }

    /// Closes the gaps in the list, once there are enough to be worth renumbering for.
    #[inline(always)]
    pub(super) fn forget_the_vanished(&mut self) {
        if self.game.vanished >= SPARE_ACTORS / 16 {
            self.close_gaps();
        }
    }

    #[cold]
    fn close_gaps(&mut self) {
        let mut kept = 0;
        for old in (0..self.actors.len()).map(Id::new) {
            let (actor, new) = (self[old], Id::new(kept));
            if actor.vanished {
                continue;
            }
            if !self.is_despawned(old) {
                self.map.set_occupant(actor.at, Some(new));
            }
            self.game.active = self.game.active.map(|active| {
                if active == Some(old) {
                    Some(new)
                } else {
                    active
                }
            });
            self[new] = actor;
            kept += 1;
        }
        self.actors.truncate(kept);
        self.schedule.reset(kept);
        self.game.vanished = 0;
    }
}
