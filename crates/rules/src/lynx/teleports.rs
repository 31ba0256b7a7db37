//! The teleport phase (13, 17.5).

use super::Lynx;
use super::actor::{Actor, CHIP, Slot};
use super::terrain::Occasion;
use crate::grid::Spot;
use crate::log::Log;
use crate::{Mechanic, What};
use chipwright_level::Kind;
use chipwright_level::cc1::Tile;

impl Lynx {
    #[inline(always)]
    pub(super) fn try_teleport(&mut self, slot: Slot, log: &mut impl Log) {
        let actor = &self.slots[slot];
        if actor.distance == 0 && self.map[actor.at].is(Tile::Teleport) {
            self.game.any_on_teleport = true;
            if !actor.hidden {
                self.teleport(slot, log);
            }
        }
    }

    fn teleport(&mut self, slot: Slot, log: &mut impl Log) {
        let Actor {
            kind, at: origin, ..
        } = self.slots[slot];
        let makes_claims = kind != Kind::Chip;
        if makes_claims {
            self.unclaim(origin);
        }
        let own = self
            .fixed
            .teleports
            .partition_point(|&teleport| teleport < origin);
        let exit = (0..own)
            .rev()
            .chain((own..self.fixed.teleports.len()).rev())
            .find_map(|place| {
                let candidate = self.fixed.teleports[place];
                self.try_candidate(slot, candidate, log)
                    .then_some(candidate)
            });
        if makes_claims {
            self.map[exit.unwrap_or(origin)].mark(true);
            self.game.revision = self
                .game
                .revision
                .wrapping_add((kind == Kind::Block).into());
        }
        if let Some(exit) = exit {
            (self.slots[slot].at, self.slots[slot].just_teleported) = (exit, true);
            self.report(slot, What::Teleported { from: origin.pos() }, log);
        } else {
            self.game.stuck |= !makes_claims;
            self.report(slot, What::Mechanic(Mechanic::NoWayOut), log);
        }
    }

    fn try_candidate(&mut self, slot: Slot, candidate: Spot, log: &mut impl Log) -> bool {
        let Actor { kind, facing, .. } = self.slots[slot];
        if !self.map[candidate].is(Tile::Teleport) {
            // It was walled over, and comes back.
            self.set_terrain(candidate, Tile::Teleport);
            self.slots[CHIP].hidden |= self.slots[CHIP].at == candidate;
            return false;
        }
        let is_free = !self.map[candidate].is_marked();
        if kind == Kind::Chip {
            return is_free
                && self
                    .test_chip(slot, candidate, facing, Occasion::Teleport, log)
                    .is_some();
        }
        // The claim goes even if it was somebody else's (13.2).
        self.unclaim(candidate);
        is_free
            && self
                .test(slot, candidate, facing, Occasion::Teleport, log)
                .is_some()
    }
}
