//! What a level's set or script tells it.

use crate::Tool;

/// What a game needs to know beyond the level's own map. The default is a level on its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setting {
    /// DAT: the set's [`ice_blocks`](crate::Pack::ice_blocks).
    pub ice_blocks: bool,
    /// DAT: how many levels the set has, or 0 if that is not known.
    pub levels_in_set: u16,
    /// Steam: the keys that the player starts with, by [`Color`](crate::Color).
    pub keys: [u8; 4],
    /// Steam: the tools that the player starts with, from the lowest byte of a script's `tools`.
    pub tools: [Option<Tool>; 4],
    /// Steam: the seconds on the clock, in place of the level's limit.
    pub seconds: Option<u16>,
    /// Steam: whether bonus flags give nothing.
    pub no_bonus: bool,
    /// Steam: the one player to keep, in reading order from 1.
    pub player: Option<u16>,
    /// Whether the real game may start the level in some other way, so that nothing can be proved
    /// about it: the start depends on an earlier win, on chance, on a jump, or on an unknown tile.
    pub unmodelled: bool,
}
