//! How a game ends, or why it cannot begin.

use chipwright_level::{Kind, Pos};
use std::fmt;

/// What destroyed an actor, or lost a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// Water.
    Drowned,
    /// Fire or a flame jet.
    Burned,
    /// A bomb, or a time bomb's blast.
    Bombed,
    /// Slime.
    Slimed,
    /// A meeting with an actor of this kind.
    Hit(Kind),
    /// The clock.
    OutOfTime,
    /// Pedantic Lynx: moving after somebody tried to leave by the top or bottom edge.
    Breach,
    /// MS: a parked tank lost its picture.
    Vanished,
}

impl Cause {
    /// The word on a trace's end line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Drowned => "drowned",
            Self::Burned => "burned",
            Self::Bombed => "bombed",
            Self::Slimed => "slimed",
            Self::Hit(_) | Self::Breach => "hit",
            Self::OutOfTime => "time",
            Self::Vanished => "vanished",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Drowned | Self::Burned | Self::Slimed | Self::Vanished => {
                f.write_str(self.name())
            }
            Self::Bombed => f.write_str("blown up"),
            Self::OutOfTime => f.write_str("out of time"),
            Self::Breach => f.write_str("destroyed by a breach of the map's edge"),
            Self::Hit(kind) => {
                let article = match kind {
                    Kind::Teeth | Kind::TimidTeeth => "",
                    _ if kind.is_player() || kind.is_doppelganger() => "",
                    Kind::IceBlock | Kind::Explosion => "an ",
                    _ => "a ",
                };
                write!(f, "hit by {article}{}", kind.name())
            }
        }
    }
}

/// Why and where a level was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loss {
    /// What happened.
    pub cause: Cause,
    /// The player's cell.
    pub at: Pos,
}

/// Where the real game would crash or hang (Steam rules, 16.1; MS rules, 19.7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Crash {
    /// A despawned actor put down a tool in this cell.
    #[error("a despawned actor put down a tool at {0}")]
    DespawnedDrop(Pos),
    /// An unwired blue teleport's search wrapped round onto the wired one in this cell.
    #[error("a blue teleport's search wrapped round onto the wired one at {0}")]
    TeleportLoop(Pos),
    /// Pushes and releases set each other off without end in this cell.
    #[error("moves set each other off without end at {0}")]
    EndlessChain(Pos),
    /// 1992 play: Chip was tested against an item or monster that lies on an item, monster or block in this cell.
    #[error("Chip met an item or monster that lies on another, or on a block, at {0}")]
    Transparency(Pos),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Every player reached an exit.
    Won,
    /// A player died, or time ran out.
    Lost(Loss),
    /// The real game would have crashed.
    Crash(Crash),
}

impl Outcome {
    /// `won`, `lost` or `crash`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost(_) => "lost",
            Self::Crash(_) => "crash",
        }
    }
}

/// Why a ruleset refuses a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// A C2M level under MS or Lynx.
    #[error("a Chip's Challenge 2 level needs the Steam rules")]
    NeedsSteam,
    /// The top layer has this many Chips.
    #[error("Lynx needs exactly one Chip, and the level has {0}")]
    Players(usize),
    /// This cell has something under terrain, or an actor underneath.
    #[error("Lynx cannot hold the buried tile at {0}")]
    Buried(Pos),
    /// This cell has a tile that the ruleset lacks.
    #[error("these rules do not have the tile at {0}")]
    Tile(Pos),
}
