//! What each ruleset provides. [`Game`](crate::Game) documents the methods.

use crate::log::Log;
use crate::{ActorView, Glitches, Ground, Outcome, Status};
use chipwright_level::cc1::Link;
use chipwright_level::{Input, Pos, Ruleset};

/// Tile World gives up a game instead of playing this tick.
pub(crate) const CC1_LAST_TICK: u32 = 8_388_607;

pub(crate) trait Engine: Clone {
    fn ruleset(&self) -> Ruleset;
    /// Plays one tick of a game that is not over.
    fn tick(&mut self, input: Input, log: &mut impl Log);
    fn now(&self) -> u32;
    fn time(&self) -> u32;
    fn outcome(&self) -> Option<Outcome>;
    fn verdict(&self) -> Option<Outcome> {
        self.outcome()
    }
    fn can_steer(&self) -> bool;
    fn write_key(&self, key: &mut Vec<u8>);
    fn revision(&self) -> u32;
    fn glitches(&self) -> Glitches;
    fn forget_glitches(&mut self);
    fn status(&self) -> Status;
    fn player(&self) -> Option<ActorView>;
    fn ground(&self, pos: Pos) -> Ground;
    fn each_actor(&self, visit: impl FnMut(ActorView));
    fn has_resting_block(&self, pos: Pos) -> bool;
    fn each_change(&self, before: &Self, visit: impl FnMut(Pos));
    /// Gives back spare capacity, and returns the bytes left on the heap.
    fn shrink(&mut self) -> usize;
    fn links(&self) -> Vec<Link>;
    fn tamper(&mut self, status: &Status);
}

/// Up to eight flags as a byte of a key.
#[inline(always)]
pub(crate) fn pack_flags<const N: usize>(flags: [bool; N]) -> u8 {
    flags
        .into_iter()
        .fold(0, |bits, flag| bits << 1 | u8::from(flag))
}
