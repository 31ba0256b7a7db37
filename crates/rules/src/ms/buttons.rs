//! Buttons, tanks, traps and clone machines (12, 13).

use super::Ms;
use super::actor::{Chip, Mover, TankState};
use super::chip::Approach;
use super::monsters::admits_monster;
use super::setup::Connection;
use super::terrain::{BROWN_BUTTON, ICE_BLOCK, traits};
use super::travel::Attempt;
use crate::grid::{Packed, Spot};
use crate::log::Log;
use crate::{Mechanic, Motive, What, Who};
use chipwright_level::cc1::Tile;
use chipwright_level::{Button, Dir, Kind};

/// A button works only the first connection that names it.
pub(super) fn target_of(connections: &[Connection], button: Spot) -> Option<Spot> {
    connections
        .iter()
        .find(|connection| connection.button == Some(button))?
        .target
}

impl Ms {
    /// 12.1.
    pub(super) fn press(&mut self, button: Button, at: Spot, presser: Who, log: &mut impl Log) {
        log.say(|| (presser, at.pos(), What::Pressed(button)));
        match button {
            Button::Green => self.flip_toggle_walls(),
            Button::Blue => self.reverse_tanks(presser, log),
            Button::Red => self.fire_cloner(at, log),
            _ => self.open_trap(at, log),
        }
    }

    /// The last step of Chip's move (12.2).
    #[inline]
    pub(super) fn press_held_buttons(&mut self, log: &mut impl Log) {
        if self.game.any_held {
            self.release_held_buttons(|ms, button, at| {
                let block = ms
                    .blocks
                    .iter()
                    .find(|block| block.at == at)
                    .map_or(Chip::WHO, |block| block.who());
                ms.press(button, at, block, log);
            });
        }
    }

    /// After a failed attempt (7.1).
    #[inline]
    pub(super) fn erase_held_buttons(&mut self, log: &mut impl Log) {
        if self.game.any_held {
            self.release_held_buttons(|ms, _, at| {
                ms.note(Mechanic::ButtonSmash, Chip::WHO, at, log)
            });
        }
    }

    fn release_held_buttons(&mut self, mut effect: impl FnMut(&mut Self, Button, Spot)) {
        self.game.any_held = false;
        for spot in Spot::all() {
            let cell = &mut self.map[spot];
            let held = [&mut cell.upper, &mut cell.lower]
                .into_iter()
                .filter(|tile| tile.is_marked())
                .find_map(|tile| match tile.tile() {
                    Tile::Button(button) => Some((tile, button)),
                    _ => None,
                });
            if let Some((tile, button)) = held {
                tile.mark(false);
                effect(self, button, spot);
            }
        }
    }

    fn flip_toggle_walls(&mut self) {
        for &spot in &self.fixed.toggle_walls {
            self.map[spot].upper.toggle();
            self.map[spot].lower.toggle();
        }
        self.revise();
    }

    /// 12.3.
    fn reverse_tanks(&mut self, presser: Who, log: &mut impl Log) {
        if self.is_1992() {
            for entry in self.slips.iter_mut() {
                entry.noted = entry.noted.back();
            }
        }
        for tank in self
            .monsters
            .iter_mut()
            .filter(|monster| monster.kind == Kind::Tank && !monster.destroyed)
        {
            self.game.any_pivoting = true;
            (tank.facing, tank.state) = (tank.facing.back(), TankState::Pivoting);
            log.say(|| (tank.who(), tank.at.pos(), What::Turned(tank.facing)));
            let upper = &mut self.map[tank.at].upper;
            if tank.who() == presser {
                continue;
            }
            if matches!(upper.tile(), Tile::Monster(Kind::Tank, _)) {
                *upper = tank.picture();
            } else if tank.cloning {
                // Spontaneous generation: a lifeless tank is left at the origin.
                *upper = Packed::of(Tile::Monster(Kind::Tank, tank.facing));
                tank.facing = tank.facing.back();
            }
        }
    }

    /// 13.2. Being freed moves nobody.
    pub(super) fn open_trap(&mut self, button: Spot, log: &mut impl Log) {
        let Some(target) = target_of(&self.fixed.traps, button) else {
            return;
        };
        let cell = self.map[target];
        let freed =
            if cell.upper.is_pushable() || (cell.lower.is(Tile::Trap) && cell.lower.is_marked()) {
                self.block_at(target)
            } else if !traits(cell.upper).is_figure {
                return;
            } else if target == self.chip.at {
                self.chip.freed = true;
                return self.report_chip(What::Released, log);
            } else if let Some(place) = self
                .monsters
                .iter()
                .position(|monster| monster.at == target && !monster.destroyed)
            {
                Mover::Monster(place as u32)
            } else {
                return;
            };
        self[freed].freed = true;
        log.say(|| (self[freed].who(), target.pos(), What::Released));
    }

    /// Whether a trap connection's button is weighed down, and that counts (13.1, 19.3).
    pub(super) fn holds_open(&self, trap: &Connection) -> bool {
        trap.can_hold
            && trap
                .button
                .is_some_and(|button| !self.map[button].upper.is(BROWN_BUTTON))
    }

    /// Step 11 of a move (13.3).
    #[inline(always)]
    pub(super) fn is_freed_on_arrival(&self, met: Packed, origin: Spot, landing: Spot) -> bool {
        let mut connections = self
            .fixed
            .traps
            .iter()
            .filter(|trap| trap.target == Some(landing));
        if met.is(Tile::Trap) {
            connections.any(|trap| trap.button != Some(origin) && self.holds_open(trap))
        } else {
            self.map[landing].lower.is(Tile::Trap) && connections.next().is_some()
        }
    }

    /// A clone machine under this cell stops being busy.
    #[inline(always)]
    pub(super) fn rest_machine(&mut self, at: Spot) {
        if self.map[at].is_on_machine() {
            self.map[at].lower.mark(false);
        }
    }

    /// 13.4.
    fn fire_cloner(&mut self, button: Spot, log: &mut impl Log) {
        let Some(target) = target_of(&self.fixed.cloners, button) else {
            if let Some(&(_, column)) = self.fixed.resets.iter().find(|reset| reset.0 == button) {
                self.clone_from_below(column, log);
            }
            return;
        };
        let cell = self.map[target];
        let (kind, facing) = match cell.upper.tile() {
            Tile::CloneBlock(_) => return self.clone_block(target, log),
            ICE_BLOCK if cell.upper.is_marked() => return self.clone_block(target, log),
            Tile::Monster(kind, facing) => (kind, facing),
            Tile::Swimmer(facing) => (Kind::Swimmer, facing),
            _ => return,
        };
        let is_busy = cell.is_on_machine() && cell.lower.is_marked();
        if !is_busy && self.has_room_to_clone(target, kind, facing) {
            let clone = self.add_monster(kind, target, facing);
            log.say(|| (clone.who(), target.pos(), What::Cloned));
            if cell.is_on_machine() {
                self.map[target].lower.mark(true);
            }
        }
    }

    fn clone_block(&mut self, at: Spot, log: &mut impl Log) {
        let block = self.block_at(at);
        let facing = self[block].facing;
        if !self[block].aimless {
            let attempt = Attempt::new(Motive::Clone);
            let entry = self.test(block, facing, attempt, log);
            if entry.is_some() {
                log.say(|| (self[block].who(), at.pos(), What::Cloned));
            }
            self.finish_attempt(block, entry, facing, attempt, log);
        }
    }

    /// The usual test, except that a monster ahead is no obstacle if it is heading the same way.
    fn has_room_to_clone(&self, at: Spot, kind: Kind, facing: Dir) -> bool {
        let Some(to) = at
            .step(facing)
            .filter(|_| self.map[at].lets_out(facing, false))
        else {
            return false;
        };
        let ahead = self.map[to];
        if !traits(ahead.upper).is_figure || traits(ahead.upper).is_chip {
            return admits_monster(ahead, facing, kind, Approach::Step);
        }
        let is_same_tile = ahead.upper == self.map[at].upper;
        match self
            .monsters
            .iter()
            .find(|monster| monster.at == to && !monster.destroyed && !monster.is_dummy())
        {
            None => is_same_tile,
            // 19.6.
            Some(tank) if self.is_1992() && tank.state == TankState::Pivoting => self.map[at]
                .upper
                .is(Tile::Monster(Kind::Tank, tank.facing)),
            Some(_) if self.is_1992() => is_same_tile,
            Some(monster) => {
                monster.facing == facing || (is_same_tile && monster.state != TankState::Pivoting)
            }
        }
    }
}
