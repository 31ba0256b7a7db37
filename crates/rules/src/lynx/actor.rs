//! The creature list and who occupies a cell (1, 15.1).

use super::Lynx;
use crate::grid::Spot;
use crate::log::Log;
use crate::{What, Who};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Kind};

/// A place in the creature list.
pub(super) type Slot = usize;

/// The real Chip's slot. A copy of him (18.3) has his kind but another slot.
pub(super) const CHIP: Slot = 0;

/// The distance of an actor that has just set off, in eighths of a cell.
pub(super) const WHOLE_CELL: u8 = 8;

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Actor {
    /// While it moves, the cell that it is moving into.
    pub(super) at: Spot,
    pub(super) kind: Kind,
    pub(super) facing: Dir,
    /// While it sleeps in mid-step this is only what is left for its next visit: see [`Lynx::distance`].
    pub(super) distance: u8,
    /// While it sleeps in mid-step, the low byte of the tick in which it arrives.
    pub(super) arrival: Option<u8>,
    /// While it is boxed in, the way that it faced before its latest turn.
    pub(super) boxed: Option<Dir>,
    pub(super) intent: Option<Dir>,
    pub(super) slide: Option<Dir>,
    /// For any slot but Chip's, this means vacant.
    pub(super) hidden: bool,
    pub(super) just_teleported: bool,
    pub(super) turn_order: bool,
    pub(super) may_override: bool,
    /// A pedantic block that starts on ice has no facing (17.3).
    pub(super) aimless: bool,
    pub(super) countdown: i8,
}

impl Actor {
    pub(super) fn new(kind: Kind, at: Spot, facing: Dir) -> Self {
        Self {
            at,
            kind,
            facing,
            distance: 0,
            arrival: None,
            boxed: None,
            intent: None,
            slide: None,
            hidden: false,
            just_teleported: false,
            turn_order: false,
            may_override: false,
            aimless: false,
            countdown: 0,
        }
    }

    /// Quicker than asking its kind, which also knows the second game's monsters.
    #[inline(always)]
    pub(super) fn is_monster(&self) -> bool {
        self.kind <= Kind::Swimmer
    }

    #[inline(always)]
    pub(super) fn face(&mut self, dir: Dir) {
        (self.facing, self.aimless) = (dir, false);
    }

    #[inline(always)]
    pub(super) fn occupies(&self, at: Spot) -> bool {
        self.at == at && !self.hidden && !self.kind.is_animation()
    }
}

impl Lynx {
    pub(super) fn who(&self, slot: Slot) -> Who {
        Who {
            kind: self.slots[slot].kind,
            id: slot as u32,
        }
    }

    #[inline(always)]
    pub(super) fn report(&self, slot: Slot, what: What, log: &mut impl Log) {
        log.say(|| (self.who(slot), self.slots[slot].at.pos(), what));
    }

    #[inline(always)]
    pub(super) fn occupant(&self, at: Spot) -> Option<Slot> {
        if self.slots[CHIP].occupies(at) {
            Some(CHIP)
        } else {
            self.other_occupant(at)
        }
    }

    /// The occupant, leaving out slot 0.
    #[inline(always)]
    pub(super) fn other_occupant(&self, at: Spot) -> Option<Slot> {
        // Claims part ways with positions only on teleports and clone machines, and in the oddities
        // of sections 17 and 18. Anywhere else an unclaimed cell is empty.
        let is_orderly =
            !self.game.pedantic && self.game.ending.is_none() && !self.fixed.chip_on_machine;
        let cell = self.map[at];
        if is_orderly
            && !cell.is_marked()
            && !cell.is(Tile::Teleport)
            && !cell.is(Tile::CloneMachine)
        {
            return None;
        }
        self.slots[1..]
            .iter()
            .position(|actor| actor.occupies(at))
            .map(|place| place + 1)
    }

    /// Puts a copy of an actor in the lowest vacant slot, or a new one, if there is one to be had.
    pub(super) fn copy_actor(&mut self, original: Slot, log: &mut impl Log) -> Option<Slot> {
        let copy = self.slots[original];
        let vacant = self.slots[1..]
            .iter()
            .position(|actor| actor.hidden)
            .map(|place| place + 1);
        let slot = vacant.unwrap_or(self.slots.len());
        match vacant {
            Some(slot) => self.slots[slot] = copy,
            None if slot < Self::most_slots(self.game.pedantic) => self.slots.push(copy),
            None => return None,
        }
        self.schedule.enrol(slot);
        self.report(
            slot,
            What::SlotTaken {
                reused: vacant.is_some(),
            },
            log,
        );
        Some(slot)
    }

    pub(super) const fn most_slots(pedantic: bool) -> usize {
        if pedantic { 128 } else { 2048 }
    }

    /// Hides slot 0, or makes any other slot vacant.
    pub(super) fn hide(&mut self, slot: Slot, log: &mut impl Log) {
        self.slots[slot].hidden = true;
        if slot != CHIP {
            self.schedule.sleep(slot);
            self.report(slot, What::SlotVacated, log);
        }
    }
}
