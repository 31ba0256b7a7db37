//! A monster's or block's move, from the test to the landing (7).

use super::Ms;
use super::actor::{Actor, Fate, Mover};
use super::blocks::admits_block;
use super::chip::Approach;
use super::ice_blocks::melts_in;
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
pub(super) struct Attempt {
    pub(super) motive: Motive,
    /// A block pushed by Chip only marks a button as held (12.2).
    pub(super) holds_buttons: bool,
    /// In a slide step, the mover's facing before it (12.3), or in 1992 play its noted direction (19.5).
    pub(super) slid_from: Option<Dir>,
}

impl Attempt {
    pub(super) const fn new(motive: Motive) -> Self {
        Self {
            motive,
            holds_buttons: false,
            slid_from: None,
        }
    }
}

impl Ms {
    /// The entry cell, if the move is allowed (6). Asking has no effects, except on ice blocks.
    #[inline(always)]
    pub(super) fn test(
        &mut self,
        mover: Mover,
        dir: Dir,
        attempt: Attempt,
        log: &mut impl Log,
    ) -> Option<Spot> {
        let actor = &self[mover];
        let to = actor.at.beside(dir);
        if self.exits(actor).has(dir) && self.admits(mover, to, dir, Approach::Step) {
            Some(to)
        } else if self.game.has_ice_blocks {
            self.test_with_ice_blocks(mover, dir, attempt.holds_buttons, log)
        } else {
            None
        }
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
        attempt: Attempt,
        log: &mut impl Log,
    ) -> bool {
        let entry = self.test(mover, dir, attempt, log);
        self.finish_attempt(mover, entry, dir, attempt, log);
        entry.is_some()
    }

    #[inline(always)]
    pub(super) fn finish_attempt(
        &mut self,
        mover: Mover,
        entry: Option<Spot>,
        dir: Dir,
        attempt: Attempt,
        log: &mut impl Log,
    ) {
        match entry {
            Some(entry) => self.travel(mover, entry, dir, attempt, log),
            None => self.fail_attempt(mover, dir, attempt.motive, log),
        }
    }

    /// When the test fails (7.1).
    #[inline(always)]
    pub(super) fn fail_attempt(
        &mut self,
        mover: Mover,
        dir: Dir,
        motive: Motive,
        log: &mut impl Log,
    ) {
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
        attempt: Attempt,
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
                    motive: attempt.motive,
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
            self.travel_in_full(mover, entry, dir, attempt, log);
        }
    }

    fn travel_in_full(
        &mut self,
        mover: Mover,
        entry: Spot,
        dir: Dir,
        attempt: Attempt,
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
        let landing = self.landing_cell(mover, met, entry, dir, log);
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
        self.land(mover, met, entry, landing, attempt, log);
        self.rest_machine(origin);
        self.settle(mover, met, (origin, self.map[origin]), entry, log);
    }

    /// 7.2 for a block that goes north on to the map from a cell, `from`, that is not on it (19.8).
    pub(super) fn enter_from_off_map(
        &mut self,
        block: Mover,
        from: Cell,
        entry: Spot,
        attempt: Attempt,
        log: &mut impl Log,
    ) {
        let (origin, met) = (self[block].at, self.map[entry].upper);
        if let Some(cause) = self.block_meets(block, met, entry) {
            return self.destroy(block, entry, cause, log);
        }
        let landing = self.landing_cell(block, met, entry, Dir::North, log);
        self.land(block, met, entry, landing, attempt, log);
        self.settle(block, met, (origin, from), entry, log);
    }

    /// Step 3 of 7.2.
    #[inline(always)]
    fn landing_cell(
        &mut self,
        mover: Mover,
        met: Packed,
        entry: Spot,
        dir: Dir,
        log: &mut impl Log,
    ) -> Spot {
        if met == Packed::of(Tile::Teleport) {
            self.teleport(mover, entry, dir, log)
        } else {
            entry
        }
    }

    /// Steps 8 and 9.
    #[inline(always)]
    fn land(
        &mut self,
        mover: Mover,
        met: Packed,
        entry: Spot,
        landing: Spot,
        attempt: Attempt,
        log: &mut impl Log,
    ) {
        let picture = self[mover].picture();
        self.map[landing].cover(picture);
        if let Tile::Button(button) = met.tile() {
            self.land_on_button(mover, button, entry, attempt, log);
        }
        self[mover].at = landing;
    }

    /// Steps 11 to 13.
    #[inline(always)]
    fn settle(
        &mut self,
        mover: Mover,
        met: Packed,
        (origin, from): (Spot, Cell),
        entry: Spot,
        log: &mut impl Log,
    ) {
        if self.is_freed_on_arrival(met, origin, self[mover].at) {
            self[mover].freed = true;
        }
        if traits(self.map[entry].lower).is_chip {
            if mover.is_block() && from.is_on_machine() && !from.upper.is_pushable() {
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
            // Only an ice block is let into dirt.
            Tile::Floor | Tile::Dirt => {
                self.map[entry].uncover();
                return None;
            }
            tile @ (Tile::Water | Tile::Fire) if self[block].kind == Kind::IceBlock => {
                melts_in(tile)?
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
        attempt: Attempt,
        log: &mut impl Log,
    ) {
        if attempt.holds_buttons {
            self.map[at].lower.mark(true);
            self.game.any_held = true;
            return;
        }
        let was_cloning = std::mem::replace(&mut self[mover].cloning, button == Button::Red);
        self.press(button, at, self[mover].who(), log);
        let actor = &mut self[mover];
        actor.cloning = was_cloning;
        if (button, actor.kind) != (Button::Blue, Kind::Tank) {
            return;
        }
        let Actor {
            facing, under_way, ..
        } = *actor;
        match attempt.slid_from {
            Some(before) if !under_way && facing != before.back() => {
                actor.facing = before.back();
                self.note(Mechanic::TankTop, self[mover].who(), at, log);
            }
            // 19.4.
            None if self.is_1992() => self.game.controller = Some(facing),
            _ => {}
        }
    }

    pub(super) fn destroy(&mut self, mover: Mover, at: Spot, cause: Cause, log: &mut impl Log) {
        log.say(|| (self[mover].who(), at.pos(), What::Destroyed(cause)));
        self.leave_blank(mover, log);
        self[mover].destroyed = true;
        self.game.destroyed += 1;
    }
}
