//! A run of a level: its starting conditions and every input.

use serde::{Deserialize, Serialize};

use crate::{Dir, Input, Keys, Ruleset};

/// When a mouse step may come in MS (MS rules, 19.3).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MouseTiming {
    /// Always after the sliplist.
    #[default]
    TileWorld,
    /// Ahead of the sliplist when boosting, as in the 1992 program.
    Mscc,
}

/// What, besides the level and the input, fixes a run. Begin with [`Start::standard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Start {
    /// MS and Lynx: 0 (even step) to 7; 4 is odd step.
    pub stepping: u8,
    /// MS and Lynx: the random seed. Only the low 31 bits count.
    pub seed: u32,
    /// Lynx and Steam: where the first random force floor leads. A TWS stores the dial, a left turn from this.
    pub first_slide: Dir,
    /// Steam: the blob modifier.
    pub blob_modifier: u8,
    /// MS: the timing of mouse steps.
    pub mouse_timing: MouseTiming,
}

impl Start {
    /// The conditions that the rule book gives when nothing else is said.
    pub const fn standard(ruleset: Ruleset) -> Self {
        Self {
            stepping: 0,
            seed: 0,
            first_slide: if matches!(ruleset, Ruleset::Steam) {
                Dir::North
            } else {
                Dir::East
            },
            blob_modifier: 0x55,
            mouse_timing: MouseTiming::TileWorld,
        }
    }
}

/// One input and the tick on which the game is given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    /// From 0 in MS and Lynx. In Steam a decision frame (3, 6, 9 ...), so a held key is a move on each.
    pub tick: u32,
    /// What is given.
    pub input: Input,
}

/// A solution, or an attempt at one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    /// The rules it was made for.
    pub ruleset: Ruleset,
    /// The starting conditions.
    pub start: Start,
    /// The inputs, with strictly rising ticks. Other ticks get [`Input::None`].
    pub moves: Vec<Move>,
    /// The stored time: for a win, the game time. For a C2M replay, the sum of its delays.
    pub ticks: u32,
    /// Steam: the keys that stay down in every frame after `ticks`.
    pub held: Keys,
    /// Whether a search made it.
    pub machine_made: bool,
}

impl Replay {
    /// A replay with no moves, under the standard starting conditions.
    pub const fn new(ruleset: Ruleset) -> Self {
        Self {
            ruleset,
            start: Start::standard(ruleset),
            moves: Vec::new(),
            ticks: 0,
            held: Keys::NONE,
            machine_made: false,
        }
    }

    /// What the game is given on this tick.
    pub fn input_at(&self, tick: u32) -> Input {
        match self.moves.binary_search_by_key(&tick, |step| step.tick) {
            Ok(index) => self.moves[index].input,
            Err(_) if tick > self.ticks && !self.held.is_empty() => self.held.into(),
            Err(_) => Input::None,
        }
    }
}
