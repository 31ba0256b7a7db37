//! Chip's input, and his tests of a move (5.3, 9).

use super::Lynx;
use super::actor::{CHIP, Slot};
use super::terrain::{Occasion, traits};
use crate::grid::Spot;
use crate::log::Log;
use crate::{Ignored, Mechanic, What};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Keys, Kind};

impl Lynx {
    /// Chip at rest takes the held input, even if he then throws it away (9.1).
    pub(super) fn steer_chip(&mut self, slot: Slot, log: &mut impl Log) {
        if slot == CHIP && self.game.ending.is_some() {
            return;
        }
        let force = self.take_slide(slot);
        let keys = std::mem::take(&mut self.game.held);
        self.slots[slot].intent = None;
        if keys.directions() == (None, None) {
            return;
        }
        let input = keys.into();
        if let Some(why) = self
            .game
            .stuck
            .then_some(Ignored::Stuck)
            .or(force.and_then(|force| force.overrules(&self.slots[slot])))
        {
            return self.report(slot, What::InputIgnored { input, why }, log);
        }
        self.report(slot, What::InputTaken(input), log);
        self.slots[slot].intent = self.choose_by_keys(slot, keys, log);
    }

    /// The table in 9.2.
    fn choose_by_keys(&mut self, slot: Slot, keys: Keys, log: &mut impl Log) -> Option<Dir> {
        let facing = self.slots[slot].facing;
        let (dir, open) = match keys.directions() {
            (Some(vertical), Some(horizontal)) if facing == vertical || facing == horizontal => {
                let aside = if facing == vertical {
                    horizontal
                } else {
                    vertical
                };
                let ahead_is_open = self.probe(slot, facing, log);
                let aside_is_open = self.probe(slot, aside, log);
                if ahead_is_open {
                    self.note_slap(slot, aside, log);
                }
                if aside_is_open && !ahead_is_open {
                    (aside, true)
                } else {
                    (facing, ahead_is_open)
                }
            }
            // The vertical direction is taken on trust.
            (Some(vertical), Some(horizontal)) => (
                if self.probe(slot, horizontal, log) {
                    horizontal
                } else {
                    vertical
                },
                true,
            ),
            (vertical, horizontal) => {
                let dir = vertical.or(horizontal)?;
                (dir, self.probe(slot, dir, log))
            }
        };
        self.report(slot, What::Chose { dir, open }, log);
        Some(dir)
    }

    fn probe(&mut self, slot: Slot, dir: Dir, log: &mut impl Log) -> bool {
        self.test_chip(slot, self.slots[slot].at, dir, Occasion::Probe, log)
            .is_some()
    }

    fn note_slap(&mut self, slot: Slot, aside: Dir, log: &mut impl Log) {
        let is_slapped = |other: Slot| {
            self.slots[other].kind == Kind::Block && self.slots[other].intent == Some(aside)
        };
        if self.slots[slot]
            .at
            .step(aside)
            .and_then(|beside| self.other_occupant(beside))
            .is_some_and(is_slapped)
        {
            self.game.glitches.note(Mechanic::BlockSlap);
            self.report(slot, What::Mechanic(Mechanic::BlockSlap), log);
        }
    }

    #[inline(always)]
    pub(super) fn report_waiting_input(&self, log: &mut impl Log) {
        if !self.game.held.is_empty() {
            self.report(
                CHIP,
                What::InputIgnored {
                    input: self.game.held.into(),
                    why: Ignored::Moving,
                },
                log,
            );
        }
    }

    /// The target cell of Chip's move from `from`, if it is legal (5.3).
    pub(super) fn test_chip(
        &mut self,
        slot: Slot,
        from: Spot,
        dir: Dir,
        occasion: Occasion,
        log: &mut impl Log,
    ) -> Option<Spot> {
        let to = self.way_out(Kind::Chip, from, dir, occasion)?;
        if !self.admits_chip(to, dir) || self.splashes.has(to) {
            return None;
        }
        if let Some(other) = self.other_occupant(to)
            && self.slots[other].kind == Kind::Block
            && !self.push_block(slot, other, dir, occasion, log)
        {
            return None;
        }
        let bumps = matches!(self.map[to].tile(), Tile::HiddenWall | Tile::RealBlueWall);
        if bumps && occasion.is_setting_off() {
            self.set_terrain(to, Tile::Wall);
            log.say(|| (self.who(slot), to.pos(), What::Revealed));
        }
        (!bumps).then_some(to)
    }

    /// Row 4 of 5.3.
    pub(super) fn admits_chip(&self, to: Spot, dir: Dir) -> bool {
        match self.map[to].tile() {
            Tile::Door(color) => self.game.keys[color as usize] != 0,
            Tile::Socket => self.game.chips_needed <= 0,
            _ => traits(self.map[to]).admits_chip.has(dir),
        }
    }
}
