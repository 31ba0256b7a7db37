//! The rulesets and their clocks.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The rules under which a level is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Ruleset {
    /// Microsoft's 1992 program, as Tile World plays it.
    Ms,
    /// The Atari Lynx game, as Tile World plays it.
    Lynx,
    /// Lynx with the limits and faults of the cartridge.
    LynxPedantic,
    /// Chip's Challenge 2, and the Steam release of the first game.
    Steam,
}

impl Ruleset {
    /// Every ruleset.
    pub const ALL: [Self; 4] = [Self::Ms, Self::Lynx, Self::LynxPedantic, Self::Steam];

    /// The name used on the command line and in files.
    pub const fn name(self) -> &'static str {
        ["ms", "lynx", "lynx-pedantic", "steam"][self as usize]
    }

    /// The name used in prose.
    pub const fn title(self) -> &'static str {
        ["MS", "Lynx", "pedantic Lynx", "Steam"][self as usize]
    }

    /// The inverse of [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(name))
    }

    /// Whether this is either of the Lynx rulesets.
    pub const fn is_lynx(self) -> bool {
        matches!(self, Self::Lynx | Self::LynxPedantic)
    }

    /// Ticks in a second of the level's clock. A Steam tick is a frame.
    pub const fn ticks_per_second(self) -> u32 {
        if matches!(self, Self::Steam) { 60 } else { 20 }
    }

    /// Ticks that it takes to walk one cell.
    pub const fn ticks_per_move(self) -> u32 {
        self.ticks_per_second() / 5
    }

    /// The number of the first tick played.
    pub const fn first_tick(self) -> u32 {
        matches!(self, Self::Steam) as u32
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
