//! Setting off and stepping (6).

use super::Lynx;
use super::actor::{Actor, CHIP, Slot, WHOLE_CELL};
use super::arrival::Contact;
use super::terrain::{Occasion, traits};
use crate::log::Log;
use crate::{Cause, Mechanic, Motive, What};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Kind, Tool};

/// What came of an actor's chance to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveResult {
    Moved,
    Stayed,
    /// Somebody was destroyed, which ends the turn.
    Destroyed,
}

/// Eighths of a cell to a tick, for a monster or block, and for Chip off ice and force floors.
#[inline(always)]
pub(super) fn monster_speed(kind: Kind, slips: bool) -> u8 {
    (2 << u8::from(slips)) >> u8::from(kind == Kind::Blob)
}

impl Lynx {
    /// Step 1 of a turn in the movement phase.
    #[inline(always)]
    pub(super) fn advance(&mut self, slot: Slot, log: &mut impl Log) -> MoveResult {
        let actor = &self.slots[slot];
        if actor.kind.is_animation() {
            MoveResult::Stayed
        } else if actor.distance > 0 {
            self.step(slot, log)
        } else if let Some(dir) = actor.intent.or(actor.slide) {
            self.set_off(slot, dir, Occasion::SettingOff, log)
        } else {
            self.stand(slot, log)
        }
    }

    /// Moves the occupant of a trap or clone machine out of turn (14.4, 14.5).
    pub(super) fn release(&mut self, slot: Slot, presser: Slot, log: &mut impl Log) -> MoveResult {
        self.schedule.wake(slot);
        let Actor {
            at,
            facing,
            intent,
            distance,
            ..
        } = self.slots[slot];
        if distance > 0 {
            return self.step(slot, log);
        }
        // An animation may hold the button, and lose its slot to this very move (18.1, 15.1).
        let on_button = self.who(presser);
        self.slots[slot].intent = Some(facing);
        let result = self.set_off(slot, facing, Occasion::Release, log);
        match result {
            MoveResult::Stayed => self.slots[slot].intent = intent,
            MoveResult::Moved if slot < presser => {
                let desync = Mechanic::ReleaseDesync {
                    presser: on_button,
                    from: at.pos(),
                };
                self.game.glitches.note(desync);
                self.report(slot, What::Mechanic(desync), log);
            }
            _ => {}
        }
        result
    }

    /// 6.1.
    #[inline(always)]
    pub(super) fn set_off(
        &mut self,
        slot: Slot,
        dir: Dir,
        occasion: Occasion,
        log: &mut impl Log,
    ) -> MoveResult {
        self.slots[slot].face(dir);
        let Actor { kind, at: from, .. } = self.slots[slot];
        let is_chip = kind == Kind::Chip;
        let to = if is_chip {
            self.update_override(slot, log);
            self.test_chip(slot, from, dir, occasion, log)
        } else {
            self.test(slot, from, dir, occasion, log)
        };
        let Some(to) = to else {
            log.say(|| {
                (
                    self.who(slot),
                    from.pos(),
                    What::Blocked {
                        dir,
                        motive: self.motive(slot, occasion),
                        by: self.obstacle(slot, dir, occasion),
                    },
                )
            });
            self.bounce(slot);
            return self.stand(slot, log);
        };
        if self.game.breached && self.suffer_breach(slot, log) {
            return MoveResult::Destroyed;
        }
        if !is_chip {
            self.unclaim(from);
            self.map[to].mark(true);
            if kind == Kind::Block {
                self.revise();
            } else if self.game.watched == Some(from) {
                self.game.remembered = Some(slot);
            }
        } else if self.suffer_near_miss(slot, log) {
            return MoveResult::Destroyed;
        }
        if occasion == Occasion::Release && self.map[from].is(Tile::Trap) {
            self.report(slot, What::Released, log);
        }
        log.say(|| {
            (
                self.who(slot),
                to.pos(),
                What::Moved {
                    from: from.pos(),
                    dir,
                    motive: self.motive(slot, occasion),
                },
            )
        });
        let actor = &mut self.slots[slot];
        (actor.at, actor.distance) = (to, WHOLE_CELL);

        // Collisions (12.1).
        let chip = &self.slots[CHIP];
        let other = if is_chip {
            self.other_occupant(to)
        } else {
            (chip.at == to && !chip.hidden).then_some(slot)
        };
        if let Some(other) = other {
            self.collide(other, log);
            return MoveResult::Destroyed;
        }
        let actor = &mut self.slots[slot];
        (actor.intent, actor.hidden) = (None, false);
        self.step(slot, log)
    }

    fn motive(&self, slot: Slot, occasion: Occasion) -> Motive {
        let actor = &self.slots[slot];
        match occasion {
            Occasion::Release if self.map[actor.at].is(Tile::Trap) => Motive::Trap,
            Occasion::Release => Motive::Clone,
            _ if actor.intent.is_none() => Motive::Slide,
            _ if actor.kind == Kind::Block => Motive::Push,
            _ => Motive::Choice,
        }
    }

    /// 17.6. Returns whether the move is abandoned.
    #[cold]
    fn suffer_breach(&mut self, slot: Slot, log: &mut impl Log) -> bool {
        if self.slots[slot].kind.is_animation() {
            // Chip, destroyed by the block that he has just pushed (18.4).
            let at = self.slots[slot].at;
            self.unclaim(at);
            return true;
        }
        let chip_lives = !self.slots[CHIP].kind.is_animation();
        if chip_lives {
            self.kill_chip(Cause::Breach, log);
            if slot != CHIP {
                self.destroy(slot, Cause::Breach, log);
            }
        }
        chip_lives
    }

    /// 6.2.
    #[inline(always)]
    fn step(&mut self, slot: Slot, log: &mut impl Log) -> MoveResult {
        let speed = self.speed(&self.slots[slot]);
        let actor = &mut self.slots[slot];
        (actor.distance, actor.arrival) = (actor.distance.saturating_sub(speed), None);
        if actor.distance > 0 {
            return MoveResult::Moved;
        }
        self.report(slot, What::Arrived, log);
        if self.meet_terrain(slot, Contact::Arrival, log) {
            MoveResult::Moved
        } else {
            MoveResult::Destroyed
        }
    }

    #[inline(always)]
    pub(super) fn speed(&self, actor: &Actor) -> u8 {
        let cell = self.map[actor.at];
        let slips = traits(cell).is_slippery;
        match actor.kind {
            Kind::Chip if self.game.stuck => 0,
            Kind::Chip if slips => {
                let boots = if matches!(cell.tile(), Tile::Ice | Tile::IceCorner(_)) {
                    Tool::Skates
                } else {
                    Tool::SuctionBoots
                };
                if self.wears(Kind::Chip, boots) { 2 } else { 4 }
            }
            kind => monster_speed(kind, slips),
        }
    }

    /// An actor stays put, which in pedantic Lynx has effects (17.2).
    #[inline(always)]
    fn stand(&mut self, slot: Slot, log: &mut impl Log) -> MoveResult {
        let is_affected = self.game.pedantic && !self.slots[slot].kind.is_animation();
        if is_affected && !self.meet_terrain(slot, Contact::Standing, log) {
            MoveResult::Destroyed
        } else {
            MoveResult::Stayed
        }
    }
}
