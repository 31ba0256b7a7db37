//! Buttons, traps and clone machines (E4).

use super::Steam;
use super::actor::{Id, Slide};
use super::tile::Mark;
use crate::log::Log;
use crate::{Motive, Phase, What};
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Button, Kind, Pos};

/// What sets a device off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trigger {
    Button,
    Wire,
}

impl Steam {
    /// An arrival on a button.
    pub(super) fn press(&mut self, id: Id, button: Button, log: &mut impl Log) {
        self.report(id, What::Pressed(button), log);
        let at = self[id].at;
        match button {
            Button::Green => self.game.green_pressed ^= true,
            Button::Blue => self.game.blue_pressed ^= true,
            Button::Yellow => self.game.yellow_pressed = Some(self[id].facing),
            Button::Gray => {
                let size = self.map.size;
                for pos in
                    (-2..=2).flat_map(|dy| (-2..=2).filter_map(move |dx| at.offset(dx, dy, size)))
                {
                    self.pulse(pos, Trigger::Button, log);
                }
            }
            Button::Red => {
                if let Some(machine) = self.fixed.target(at).filter(|&machine| {
                    matches!(self.map[machine].terrain, Terrain::CloneMachine(_))
                }) {
                    self.fire_cloner(machine, Trigger::Button, log);
                }
            }
            Button::Brown => self.press_trap(at, log),
            Button::Orange => self.flip_jet(at, log),
            Button::Black => self.set_black_button(at, true),
            // It works by being stood on.
            Button::Pink => {}
        }
    }

    /// A departure from a button. A black one ignores a bowling ball just rolled from it.
    pub(super) fn release(
        &mut self,
        button: Button,
        at: Pos,
        just_rolled: bool,
        log: &mut impl Log,
    ) {
        match button {
            Button::Brown => self.release_trap(at),
            Button::Orange => self.flip_jet(at, log),
            Button::Black if !just_rolled => self.set_black_button(at, false),
            _ => {}
        }
    }

    /// The last phase of a frame (E4.1).
    #[inline(always)]
    pub(super) fn run_deferred_buttons(&mut self, log: &mut impl Log) {
        if self.game.green_pressed || self.game.blue_pressed || self.game.yellow_pressed.is_some() {
            log.phase(Phase::Buttons);
            if std::mem::take(&mut self.game.green_pressed) {
                self.flip_green_things();
            }
            self.send_tank_memos(log);
        }
    }

    fn flip_green_things(&mut self) {
        for &pos in &self.fixed.green_things {
            let tile = self.map.edit(pos);
            if let Terrain::ToggleWall { open } = &mut tile.terrain {
                *open ^= true;
            }
            tile.item = match tile.item {
                Some(Item::GreenBomb) => Some(Item::GreenChip),
                Some(Item::GreenChip) => Some(Item::GreenBomb),
                other => other,
            };
        }
    }

    fn send_tank_memos(&mut self, log: &mut impl Log) {
        let (blue, yellow) = (
            std::mem::take(&mut self.game.blue_pressed),
            self.game.yellow_pressed.take(),
        );
        if !blue && yellow.is_none() {
            return;
        }
        for (place, tank) in self.actors.iter_mut().enumerate() {
            let dir = match (tank.kind, yellow) {
                (Kind::Tank, _) if blue => {
                    tank.memory.reverse ^= true;
                    if tank.memory.reverse {
                        tank.facing.back()
                    } else {
                        tank.facing
                    }
                }
                (Kind::YellowTank, Some(order)) => {
                    (tank.memory.order, tank.memory.reverse) = (yellow, false);
                    order
                }
                _ => continue,
            };
            if tank.stalled || tank.kind == Kind::YellowTank {
                self.schedule.wake(place);
            }
            log.say(|| (tank.who(), tank.at, What::Turned(dir)));
        }
    }

    fn set_black_button(&mut self, at: Pos, pressed: bool) {
        self.map.edit(at).mark(Mark::Pressed, pressed);
        self.power.stir_sources();
    }

    fn flip_jet(&mut self, button: Pos, log: &mut impl Log) {
        if let Some(jet) = self.fixed.target(button)
            && let Terrain::FlameJet { on } = self.map[jet].terrain
        {
            let tile = self.map.edit(jet);
            tile.terrain = Terrain::FlameJet {
                on: !on && !tile.has(Mark::Warm),
            };
            tile.mark(Mark::Warm, false);
            log.put(None, jet, What::Pulsed(tile.terrain));
        }
    }

    /// A brown button's trap, if it is still there, and the trap's count of presses.
    pub(super) fn linked_trap(&mut self, button: Pos) -> Option<(Pos, &mut u32)> {
        let trap = self
            .fixed
            .target(button)
            .filter(|&trap| matches!(self.map[trap].terrain, Terrain::Trap { .. }))?;
        Some((
            trap,
            &mut self.presses[self.fixed.traps.binary_search(&trap).ok()?],
        ))
    }

    /// A trap ejects only as a brown button opens it (E4.3).
    fn press_trap(&mut self, button: Pos, log: &mut impl Log) {
        let Some((trap, presses)) = self.linked_trap(button) else {
            return;
        };
        *presses += 1;
        if matches!(self.map[trap].terrain, Terrain::Trap { open: true }) {
            return;
        }
        self.map.set_terrain(trap, Terrain::Trap { open: true });
        if let Some(captive) = self.map.occupant(trap).filter(|&id| !self[id].is_ghost()) {
            self.set_held(captive, false);
            self.report(captive, What::Released, log);
            self.attempt(captive, self[captive].facing, Motive::Trap, log);
        }
    }

    pub(super) fn release_trap(&mut self, button: Pos) {
        if let Some((trap, presses @ 1..)) = self.linked_trap(button) {
            *presses -= 1;
            if *presses == 0 {
                self.set_trap(trap, false);
            }
        }
    }

    /// Opens or shuts a trap without ejecting anything. Its occupant is freed or held, even in mid-step.
    #[inline]
    pub(super) fn set_trap(&mut self, trap: Pos, open: bool) {
        if !matches!(self.map[trap].terrain, Terrain::Trap { open: is_open } if is_open == open) {
            self.map.set_terrain(trap, Terrain::Trap { open });
        }
        if let Some(captive) = self
            .map
            .occupant(trap)
            .filter(|&id| self[id].can_be_trapped())
        {
            self.set_held(captive, !open);
        }
    }

    /// E4.4. It is the template that leaves, and the clone that stays.
    pub(super) fn fire_cloner(&mut self, machine: Pos, trigger: Trigger, log: &mut impl Log) {
        let Some(template) = self.map.occupant(machine).filter(|&id| !self[id].in_step) else {
            return;
        };
        let facing = self[template].facing;
        (self[template].held, self[template].slide) = (false, Some(Slide::Firm));
        let mut ways = (0..if trigger == Trigger::Wire { 4 } else { 1 })
            .map(|right_turns| facing.turned(right_turns));
        if ways.any(|dir| {
            self.passes(template, dir, log) && self.attempt(template, dir, Motive::Clone, log)
        }) {
            let clone = self.spawn(self[template].kind, machine, self[template].facing);
            (self[clone].held, self[clone].memory) = (true, self[template].memory);
            self.report(clone, What::Cloned, log);
        } else {
            let template = &mut self[template];
            (template.held, template.facing, template.slide) = (true, facing, None);
        }
    }
}
