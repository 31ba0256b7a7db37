//! The item layer.

use crate::{Color, Tool};

/// What can lie on the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the rule book's names")]
pub enum Item {
    Chip,
    ExtraChip,
    GreenChip,
    GreenBomb,
    Bomb,
    Key(Color),
    /// Any tool but the yellow teleport, which is terrain while it is on the map.
    Tool(Tool),
    Flag10,
    Flag100,
    Flag1000,
    FlagDouble,
    TimeBonus,
    TimePenalty,
    Stopwatch,
}

impl Item {
    /// The item with this C2M code.
    pub fn from_code(code: u8) -> Option<Self> {
        Some(match code {
            0x26 => Self::Key(Color::Red),
            0x27 => Self::Key(Color::Blue),
            0x28 => Self::Key(Color::Yellow),
            0x29 => Self::Key(Color::Green),
            0x2a => Self::Chip,
            0x2b => Self::ExtraChip,
            0x40 => Self::Bomb,
            0x4c => Self::TimeBonus,
            0x4d => Self::Stopwatch,
            0x6a => Self::TimePenalty,
            0x7a => Self::Flag10,
            0x7b => Self::Flag100,
            0x7c => Self::Flag1000,
            0x80 => Self::FlagDouble,
            0x83 => Self::GreenBomb,
            0x84 => Self::GreenChip,
            _ => Self::Tool(
                Tool::ALL
                    .into_iter()
                    .find(|&tool| tool != Tool::YellowTeleport && tool.code() == code)?,
            ),
        })
    }

    /// The C2M code.
    pub const fn code(self) -> u8 {
        match self {
            Self::Key(color) => [0x27, 0x26, 0x29, 0x28][color as usize],
            Self::Tool(tool) => tool.code(),
            Self::Chip => 0x2a,
            Self::ExtraChip => 0x2b,
            Self::Bomb => 0x40,
            Self::TimeBonus => 0x4c,
            Self::Stopwatch => 0x4d,
            Self::TimePenalty => 0x6a,
            Self::Flag10 => 0x7a,
            Self::Flag100 => 0x7b,
            Self::Flag1000 => 0x7c,
            Self::FlagDouble => 0x80,
            Self::GreenBomb => 0x83,
            Self::GreenChip => 0x84,
        }
    }

    /// The name used in prose.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Key(color) => crate::cc1::Tile::Key(color).name(),
            Self::Tool(tool) => tool.name(),
            Self::Chip => "computer chip",
            Self::ExtraChip => "extra chip",
            Self::Bomb => "bomb",
            Self::TimeBonus => "time bonus",
            Self::Stopwatch => "stopwatch",
            Self::TimePenalty => "time penalty",
            Self::Flag10 => "bonus flag 10",
            Self::Flag100 => "bonus flag 100",
            Self::Flag1000 => "bonus flag 1000",
            Self::FlagDouble => "double bonus flag",
            Self::GreenBomb => "green bomb",
            Self::GreenChip => "green chip",
        }
    }
}
