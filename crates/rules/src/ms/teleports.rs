//! Choosing the way out of a teleport (11).

use super::Ms;
use super::actor::{Chip, Fate, Mover};
use super::chip::Approach;
use crate::grid::{Packed, Spot};
use crate::log::Log;
use crate::{Mechanic, What, Who};
use chipwright_level::Dir;
use chipwright_level::cc1::Tile;

impl Ms {
    /// The first working teleport before `entry` in reading order whose exit passes the test, or else `entry`.
    fn find_exit<L: Log>(
        &mut self,
        who: Who,
        entry: Spot,
        log: &mut L,
        mut passes: impl FnMut(&mut Self, Spot, &mut L) -> bool,
    ) -> Spot {
        let count = self.fixed.teleports.len();
        let own = self
            .fixed
            .teleports
            .partition_point(|&teleport| teleport < entry);
        for place in (0..own).rev().chain((own + 1..count).rev()) {
            let candidate = self.fixed.teleports[place];
            if self.map[candidate].upper == Packed::of(Tile::Teleport)
                && passes(self, candidate, log)
            {
                log.say(|| (who, candidate.pos(), What::Teleported { from: entry.pos() }));
                return candidate;
            }
        }
        log.say(|| (who, entry.pos(), What::Mechanic(Mechanic::NoWayOut)));
        entry
    }

    /// A monster's or block's landing cell.
    pub(super) fn teleport(
        &mut self,
        mover: Mover,
        entry: Spot,
        dir: Dir,
        log: &mut impl Log,
    ) -> Spot {
        self.find_exit(self[mover].who(), entry, log, |ms, candidate, log| {
            candidate.step(dir).is_some_and(|exit| {
                ms.admits(mover, exit, dir, Approach::Teleport)
                    || (ms.game.has_ice_blocks
                        && ms.try_exit_with_ice_blocks(mover, exit, dir, log))
            })
        })
    }

    /// Chip's landing cell. Blocks that he pushes while searching stay pushed.
    pub(super) fn teleport_chip(&mut self, entry: Spot, dir: Dir, log: &mut impl Log) -> Spot {
        let origin = self.chip.at;
        let landing = self.find_exit(Chip::WHO, entry, log, |ms, candidate, log| {
            ms.chip.at = candidate;
            ms.test_chip(dir, Approach::Teleport, log).is_ok() || ms.chip.fate == Fate::Crashed
        });
        self.chip.at = origin;
        if self.map[landing].terrain().is_pushable() {
            self.chip.facing = self.chip.last_forced;
            self.note(Mechanic::Convergence, Chip::WHO, landing, log);
        }
        landing
    }
}
