//! A monster's or block's move, from the test to the landing (7).

use super::Ms;
use super::actor::{Actor, Fate, Mover};
use super::blocks::admits_block;
use super::chip::Approach;
use super::monsters::admits_monster;
use super::terrain::{Cell, traits};
use crate::compass::Ways;
use crate::grid::{Packed, Spot};
use crate::log::Log;
use crate::{Cause, Mechanic, Motive, Obstacle, What};
use chipwright_level::cc1::Tile;
use chipwright_level::{Button, Dir, Kind};

/// The circumstances of a move.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub(super) motive: Motive,
    /// A block pushed by Chip only marks a button as held (12.2).
    pub(super) holds_buttons: bool,
    /// In a slide step, the mover's facing before it (12.3).
    pub(super) slid_from: Option<Dir>,
}

impl Trip {
    pub(super) const fn new(motive: Motive) -> Self {
        Self {
            motive,
            holds_buttons: false,
            slid_from: None,
        }
    }
}

impl Ms {
    /// The entry cell, if the move is allowed (6). Asking has no effects.
    #[inline(always)]
    pub(super) fn test(&self, mover: Mover, dir: Dir) -> Option<Spot> {
        let actor = &self[mover];
        let to = actor.at.beside(dir);
        (self.exits(actor).has(dir) && self.admits(mover, to, dir, Approach::Step)).then_some(to)
    }

    /// The directions in which an actor may leave its cell without leaving the map.
    #[inline(always)]
    pub(super) fn exits(&self, actor: &Actor) -> Ways {
        self.map[actor.at].exits(actor.freed).and(actor.at.ways())
    }

    #[inline(always)]
    pub(super) fn admits(&self, mover: Mover, to: Spot, dir: Dir, approach: Approach) -> bool {
        match mover {
            Mover::Block(_) => admits_block(self.map[to], dir),
            Mover::Monster(_) => admits_monster(self.map[to], dir, self[mover].kind, approach),
        }
    }

    pub(super) fn report_refusal(
        &self,
        mover: Mover,
        dir: Dir,
        motive: Motive,
        log: &mut impl Log,
    ) {
        log.say(|| {
            let actor = &self[mover];
            let here = self.map[actor.at];
            let by = match actor.at.step(dir).map(|to| self.map[to]) {
                None => Obstacle::Edge,
                Some(_) if !here.lets_out(dir, actor.freed) => Obstacle::Leaving(here.lower.tile()),
                Some(ahead) if ahead.is_on_machine() => Obstacle::Tile(Tile::CloneMachine),
                Some(ahead) => Obstacle::Tile(ahead.seen().tile()),
            };
            (
                actor.who(),
                actor.at.pos(),
                What::Blocked { dir, motive, by },
            )
        });
    }

    /// A test and its consequences. Returns whether the mover moved.
    #[inline(always)]
    pub(super) fn attempt(
        &mut self,
        mover: Mover,
        dir: Dir,
        trip: Trip,
        log: &mut impl Log,
    ) -> bool {
        let entry = self.test(mover, dir);
        match entry {
            Some(entry) => self.travel(mover, entry, dir, trip, log),
            None => self.balk(mover, dir, trip.motive, log),
        }
        entry.is_some()
    }

    /// When the test fails (7.1).
    #[inline(always)]
    pub(super) fn balk(&mut self, mover: Mover, dir: Dir, motive: Motive, log: &mut impl Log) {
        self.report_refusal(mover, dir, motive, log);
        if !self[mover].sliding && !traits(self.map[self[mover].at].lower).confines {
            (self[mover].facing, self[mover].aimless) = (dir, false);
            self.stamp(mover);
        }
    }

    /// When the test passes (7.2).
    #[inline(always)]
    pub(super) fn travel(
        &mut self,
        mover: Mover,
        entry: Spot,
        dir: Dir,
        trip: Trip,
        log: &mut impl Log,
    ) {
        let origin = self[mover].at;
        log.say(|| {
            (
                self[mover].who(),
                entry.pos(),
                What::Moved {
                    from: origin.pos(),
                    dir,
                    motive: trip.motive,
                },
            )
        });
        let actor = &mut self[mover];
        (actor.facing, actor.freed) = (dir, false);
        let picture = actor.picture();
        // Most moves are a monster's walk onto bare floor, for which only steps 5 and 8 do anything.
        if !mover.is_block()
            && !actor.sliding
            && self.map[entry] == Cell::BARE
            && !self.map[origin].is_on_machine()
        {
            self[mover].at = entry;
            self.map[origin].uncover();
            self.map[entry].upper = picture;
        } else {
            self.travel_in_full(mover, entry, dir, trip, log);
        }
    }

    fn travel_in_full(
        &mut self,
        mover: Mover,
        entry: Spot,
        dir: Dir,
        trip: Trip,
        log: &mut impl Log,
    ) {
        let origin = self[mover].at;
        let met = if mover.is_block() {
            self.map[entry].upper
        } else {
            self.map[entry].seen()
        };
        let destroyed_by = if mover.is_block() {
            self.block_meets(mover, met, entry)
        } else {
            self.monster_meets(met, origin, entry)
        };
        let landing = if met == Packed::of(Tile::Teleport) {
            self.teleport(mover, entry, dir, log)
        } else {
            entry
        };
        if mover.is_block() && matches!(self.map[origin].upper.tile(), Tile::Chip(_)) {
            self[mover].become_impostor();
        }
        if !self.map[origin].is_on_machine() {
            self.map[origin].uncover();
        }
        if let Some(cause) = destroyed_by {
            self.rest_machine(origin);
            return self.destroy(mover, entry, cause, log);
        }
        let picture = self[mover].picture();
        self.map[landing].cover(picture);
        if let Tile::Button(button) = met.tile() {
            self.land_on_button(mover, button, entry, trip, log);
        }
        self[mover].at = landing;
        self.rest_machine(origin);
        if self.is_freed_on_arrival(met, origin, landing) {
            self[mover].freed = true;
        }
        if traits(self.map[entry].lower).is_chip {
            let from = self.map[origin];
            if mover.is_block() && from.is_on_machine() && !from.upper.is(Tile::Block) {
                self.chip.fate = Fate::Pinned;
            } else {
                self.kill_chip(Cause::Hit(self[mover].kind), log);
            }
            return;
        }
        self.update_slide(mover, met.tile(), log);
    }

    /// Steps 1 and 2 of 7.2 for a block. Returns what destroyed it, if anything did.
    #[inline(always)]
    fn block_meets(&mut self, block: Mover, met: Packed, entry: Spot) -> Option<Cause> {
        self.revise();
        self[block].aimless = false;
        let origin = self[block].at;
        if self[block].is_impostor() && self.map[origin].lower.is(Tile::Trap) {
            self.map[origin].lower.mark(false);
        }
        let (remains, cause) = match met.tile() {
            Tile::Floor => {
                self.map[entry].uncover();
                return None;
            }
            Tile::Water => (Tile::Dirt, Cause::Drowned),
            Tile::Bomb => (Tile::Floor, Cause::Bombed),
            _ => return None,
        };
        self.map[entry].upper = Packed::of(remains);
        Some(cause)
    }

    /// 7.3. It is the picture at the origin that grants immunity, not the species.
    #[inline(always)]
    fn monster_meets(&mut self, met: Packed, origin: Spot, entry: Spot) -> Option<Cause> {
        match (met.tile(), self.map[origin].upper.tile()) {
            (Tile::Water, Tile::Monster(Kind::Glider, _))
            | (Tile::Fire, Tile::Monster(Kind::Fireball, _)) => None,
            (Tile::Water, _) => Some(Cause::Drowned),
            (Tile::Fire, _) => Some(Cause::Burned),
            (Tile::Bomb, _) => {
                self.map[entry].upper = Packed::FLOOR;
                self.revise();
                Some(Cause::Bombed)
            }
            _ => None,
        }
    }

    /// Step 9 of 7.2. The mover's own cell is still its origin.
    fn land_on_button(
        &mut self,
        mover: Mover,
        button: Button,
        at: Spot,
        trip: Trip,
        log: &mut impl Log,
    ) {
        if trip.holds_buttons {
            self.map[at].lower.mark(true);
            self.game.any_held = true;
            return;
        }
        let was_cloning = std::mem::replace(&mut self[mover].cloning, button == Button::Red);
        self.press(button, at, self[mover].who(), log);
        let actor = &mut self[mover];
        actor.cloning = was_cloning;
        if let (Button::Blue, Kind::Tank, Some(before), false) =
            (button, actor.kind, trip.slid_from, actor.under_way)
            && actor.facing != before.back()
        {
            actor.facing = before.back();
            log.say(|| (actor.who(), at.pos(), What::Mechanic(Mechanic::TankTop)));
        }
    }

    pub(super) fn destroy(&mut self, mover: Mover, at: Spot, cause: Cause, log: &mut impl Log) {
        log.say(|| (self[mover].who(), at.pos(), What::Destroyed(cause)));
        self.leave_blank(mover, log);
        self[mover].destroyed = true;
        self.game.any_destroyed = true;
    }
}
