//! Ice blocks, in a set that has their signature (20). In all else they are plain blocks.

use super::Ms;
use super::actor::Mover;
use super::blocks::Push;
use super::chip::Approach;
use super::terrain::ICE_BLOCK;
use crate::Cause;
use crate::grid::{Packed, Spot};
use crate::log::Log;
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Kind};

/// Twice the longest row. Only buttons that set each other off can nest pushes deeper.
const DEEPEST_PUSH: u8 = 64;

/// What an ice block leaves of a tile that destroys it, and how it is destroyed.
pub(super) fn melts_in(tile: Tile) -> Option<(Tile, Cause)> {
    match tile {
        Tile::Water => Some((Tile::Ice, Cause::Drowned)),
        Tile::Fire => Some((Tile::Water, Cause::Burned)),
        _ => None,
    }
}

impl Ms {
    /// What is left of a test that has failed: the entry cell, if the mover can go after all.
    #[cold]
    pub(super) fn test_with_ice_blocks(
        &mut self,
        mover: Mover,
        dir: Dir,
        holds_buttons: bool,
        log: &mut impl Log,
    ) -> Option<Spot> {
        let from = self[mover].at;
        let to = from
            .step(dir)
            .filter(|_| self.exits(&self[mover]).has(dir))?;
        self.push_ice_block(mover, to, dir, holds_buttons, log);
        // The push may have pressed a button that moved or destroyed the pusher.
        (self[mover].at == from
            && !self[mover].destroyed
            && self.admits_with_ice_blocks(mover, to, dir, Approach::Step))
        .then_some(to)
    }

    /// The same for a teleport's exit, where one ice block does not push another.
    #[cold]
    pub(super) fn try_exit_with_ice_blocks(
        &mut self,
        mover: Mover,
        exit: Spot,
        dir: Dir,
        log: &mut impl Log,
    ) -> bool {
        if !mover.is_block() {
            self.push_ice_block(mover, exit, dir, false, log);
        }
        self.admits_with_ice_blocks(mover, exit, dir, Approach::Teleport)
    }

    fn admits_with_ice_blocks(&self, mover: Mover, to: Spot, dir: Dir, approach: Approach) -> bool {
        let cell = self.map[to];
        self.admits(mover, to, dir, approach)
            || (self[mover].kind == Kind::IceBlock
                && cell.upper.is(Tile::Dirt)
                && !cell.is_on_machine())
    }

    fn push_ice_block(
        &mut self,
        mover: Mover,
        at: Spot,
        dir: Dir,
        holds_buttons: bool,
        log: &mut impl Log,
    ) {
        if matches!(self[mover].kind, Kind::IceBlock | Kind::Teeth | Kind::Tank)
            && self.map[at].upper == Packed::of(ICE_BLOCK)
            && self.game.push_depth < DEEPEST_PUSH
        {
            let push = Push {
                by: self[mover].who(),
                from: self[mover].at,
                approach: Approach::Step,
                holds_buttons,
            };
            self.game.push_depth += 1;
            self.push_block(at, dir, push, log);
            self.game.push_depth -= 1;
        }
    }
}
