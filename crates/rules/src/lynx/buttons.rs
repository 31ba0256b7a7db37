//! Buttons, tanks, traps and clone machines (14).

use super::Lynx;
use super::actor::Slot;
use super::motion::MoveResult;
use super::setup::next_after;
use crate::What;
use crate::grid::Spot;
use crate::log::Log;
use chipwright_level::cc1::Tile;
use chipwright_level::{Button, Kind};

/// The other state of a toggle wall.
pub(super) fn toggled(tile: Tile) -> Tile {
    match tile {
        Tile::ToggleWallOpen => Tile::ToggleWallShut,
        Tile::ToggleWallShut => Tile::ToggleWallOpen,
        other => other,
    }
}

impl Lynx {
    /// An arrival on a button. A brown one works by being stood on instead.
    pub(super) fn press(&mut self, presser: Slot, button: Button, log: &mut impl Log) {
        self.report(presser, What::Pressed(button), log);
        match button {
            Button::Green => self.flip_toggle_walls(),
            Button::Blue => self.order_tanks(),
            Button::Red => self.fire_cloner(presser, log),
            _ => {}
        }
    }

    /// 14.1.
    fn flip_toggle_walls(&mut self) {
        self.game.toggle_pending ^= true;
        for place in 0..self.fixed.toggle_walls.len() {
            let spot = self.fixed.toggle_walls[place];
            let is_claimed = self.map[spot].is_marked();
            self.map[spot].mark(false);
            self.map[spot].toggle();
            self.map[spot].mark(is_claimed);
            self.stir(spot);
        }
    }

    /// 14.2.
    fn order_tanks(&mut self) {
        for tank in self
            .slots
            .iter_mut()
            .filter(|actor| actor.kind == Kind::Tank && !actor.hidden)
        {
            tank.turn_order ^= !matches!(
                self.map[tank.at].tile(),
                Tile::CloneMachine | Tile::Ice | Tile::IceCorner(_)
            );
            self.game.any_turn_order = true;
        }
    }

    /// A tank that is between cells misses its turn.
    pub(super) fn turn_tanks(&mut self, log: &mut impl Log) {
        for slot in 0..self.slots.len() {
            if std::mem::take(&mut self.slots[slot].turn_order) && self.distance(slot) == 0 {
                self.slots[slot].facing = self.slots[slot].facing.back();
                self.unbox(slot);
                self.report(slot, What::Turned(self.slots[slot].facing), log);
            }
        }
    }

    /// 14.4.
    #[inline(always)]
    pub(super) fn hold_brown_button(&mut self, presser: Slot, log: &mut impl Log) {
        if let Some(trap) = self.fixed.targets[self.slots[presser].at]
            && self.map[trap].is(Tile::Trap)
        {
            self.work_trap(trap, presser, log);
        }
    }

    #[inline(always)]
    pub(super) fn work_trap(&mut self, trap: Spot, presser: Slot, log: &mut impl Log) {
        if let Some(occupant) = self.occupant(trap) {
            self.release(occupant, presser, log);
        }
    }

    /// 14.5. It is the original that leaves, and the copy that stays.
    fn fire_cloner(&mut self, presser: Slot, log: &mut impl Log) {
        let button = self.slots[presser].at;
        let machine = if self.game.pedantic {
            next_after(&self.fixed.machines, button)
                .find(|&machine| self.map[machine].is(Tile::CloneMachine))
        } else {
            self.fixed.targets[button]
        };
        let Some(original) = machine.and_then(|machine| self.occupant(machine)) else {
            return;
        };
        let copy = self.copy_actor(original, log);
        match (self.release(original, presser, log), copy) {
            (MoveResult::Moved, Some(copy)) => self.report(copy, What::Cloned, log),
            (_, Some(copy)) => self.hide(copy, log),
            (_, None) => {}
        }
    }
}
