//! Words that both games share: colours, buttons, tools and kinds of actor.

use serde::{Deserialize, Serialize};

/// The colour of a key, door or teleport.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Color {
    Blue,
    Red,
    Green,
    Yellow,
}

impl Color {
    /// In the order of the DAT codes, which is also the order of key counts.
    pub const ALL: [Self; 4] = [Self::Blue, Self::Red, Self::Green, Self::Yellow];

    /// The colour in lower case.
    pub const fn name(self) -> &'static str {
        ["blue", "red", "green", "yellow"][self as usize]
    }
}

/// A button. The first game has the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Button {
    /// Flips toggle walls.
    Green,
    /// Fires a clone machine.
    Red,
    /// Opens a trap.
    Brown,
    /// Reverses blue tanks.
    Blue,
    /// Steers yellow tanks.
    Yellow,
    /// Pulses everything nearby.
    Gray,
    /// Flips a flame jet.
    Orange,
    /// Powers its wires while stood on.
    Pink,
    /// Powers its wires unless stood on.
    Black,
}

impl Button {
    /// The tile's name, such as `green button`.
    pub const fn name(self) -> &'static str {
        [
            "green button",
            "red button",
            "brown button",
            "blue button",
            "yellow button",
            "gray button",
            "orange button",
            "pink button",
            "black button",
        ][self as usize]
    }
}

/// Something carried in an inventory slot. The first game has the four [`BOOTS`](Self::BOOTS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the rule book's names")]
pub enum Tool {
    Flippers,
    FireBoots,
    Skates,
    SuctionBoots,
    HikingBoots,
    SpeedBoots,
    Helmet,
    Hook,
    SteelFoil,
    RailroadSign,
    Bribe,
    LightningBolt,
    SecretEye,
    TimeBomb,
    BowlingBall,
    YellowTeleport,
}

impl Tool {
    /// The tools of the first game, in the order of their DAT codes.
    pub const BOOTS: [Self; 4] = [
        Self::Flippers,
        Self::FireBoots,
        Self::Skates,
        Self::SuctionBoots,
    ];
    /// Every tool.
    pub const ALL: [Self; 16] = [
        Self::Flippers,
        Self::FireBoots,
        Self::Skates,
        Self::SuctionBoots,
        Self::HikingBoots,
        Self::SpeedBoots,
        Self::Helmet,
        Self::Hook,
        Self::SteelFoil,
        Self::RailroadSign,
        Self::Bribe,
        Self::LightningBolt,
        Self::SecretEye,
        Self::TimeBomb,
        Self::BowlingBall,
        Self::YellowTeleport,
    ];

    /// The tool's name in lower case.
    pub const fn name(self) -> &'static str {
        [
            "flippers",
            "fire boots",
            "skates",
            "suction boots",
            "hiking boots",
            "speed boots",
            "helmet",
            "hook",
            "steel foil",
            "railroad sign",
            "bribe",
            "lightning bolt",
            "secret eye",
            "time bomb",
            "bowling ball",
            "yellow teleport",
        ][self as usize]
    }

    /// The C2M code.
    pub const fn code(self) -> u8 {
        [
            0x3e, 0x3d, 0x3b, 0x3c, 0x59, 0x90, 0x52, 0x92, 0x8c, 0x6f, 0x8f, 0x62, 0x8e, 0x51,
            0x68, 0x12,
        ][self as usize]
    }
}

/// What an actor is, in any ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the rule books' names")]
pub enum Kind {
    Bug,
    Fireball,
    Ball,
    Tank,
    Glider,
    Teeth,
    Walker,
    Blob,
    Paramecium,
    /// The swimming Chip tile of the first game, which acts as a monster.
    Swimmer,
    Chip,
    /// The first game's block, which Steam calls a dirt block.
    Block,
    Melinda,
    MirrorChip,
    MirrorMelinda,
    IceBlock,
    FrameBlock,
    TimidTeeth,
    YellowTank,
    Rover,
    FloorMimic,
    Ghost,
    /// A bowling ball in motion.
    RollingBall,
    LitTimeBomb,
    Splash,
    Explosion,
}

impl Kind {
    /// The monsters of the first game, in the order of their DAT codes.
    pub const CC1_MONSTERS: [Self; 9] = [
        Self::Bug,
        Self::Fireball,
        Self::Ball,
        Self::Tank,
        Self::Glider,
        Self::Teeth,
        Self::Walker,
        Self::Blob,
        Self::Paramecium,
    ];
    /// Every kind.
    pub const ALL: [Self; 26] = [
        Self::Bug,
        Self::Fireball,
        Self::Ball,
        Self::Tank,
        Self::Glider,
        Self::Teeth,
        Self::Walker,
        Self::Blob,
        Self::Paramecium,
        Self::Swimmer,
        Self::Chip,
        Self::Block,
        Self::Melinda,
        Self::MirrorChip,
        Self::MirrorMelinda,
        Self::IceBlock,
        Self::FrameBlock,
        Self::TimidTeeth,
        Self::YellowTank,
        Self::Rover,
        Self::FloorMimic,
        Self::Ghost,
        Self::RollingBall,
        Self::LitTimeBomb,
        Self::Splash,
        Self::Explosion,
    ];

    /// The name used in prose.
    pub const fn name(self) -> &'static str {
        [
            "bug",
            "fireball",
            "ball",
            "tank",
            "glider",
            "teeth",
            "walker",
            "blob",
            "paramecium",
            "swimmer",
            "Chip",
            "block",
            "Melinda",
            "mirror Chip",
            "mirror Melinda",
            "ice block",
            "frame block",
            "timid teeth",
            "yellow tank",
            "rover",
            "floor mimic",
            "ghost",
            "rolling bowling ball",
            "lit time bomb",
            "splash",
            "explosion",
        ][self as usize]
    }

    /// Chip or Melinda.
    #[inline]
    pub const fn is_player(self) -> bool {
        matches!(self, Self::Chip | Self::Melinda)
    }

    /// Mirror Chip or mirror Melinda.
    #[inline]
    pub const fn is_doppelganger(self) -> bool {
        matches!(self, Self::MirrorChip | Self::MirrorMelinda)
    }

    /// A dirt, ice or frame block.
    #[inline]
    pub const fn is_block(self) -> bool {
        matches!(self, Self::Block | Self::IceBlock | Self::FrameBlock)
    }

    /// A splash or an explosion.
    #[inline]
    pub const fn is_animation(self) -> bool {
        matches!(self, Self::Splash | Self::Explosion)
    }

    /// A monster of either game.
    #[inline]
    pub const fn is_monster(self) -> bool {
        self as u8 <= Self::Swimmer as u8
            || matches!(
                self,
                Self::TimidTeeth | Self::YellowTank | Self::Rover | Self::FloorMimic | Self::Ghost
            )
    }

    /// The C2M code, for the kinds that a C2M level can hold.
    pub const fn c2m_code(self) -> Option<u8> {
        Some(match self {
            Self::Chip => 0x16,
            Self::Block => 0x17,
            Self::Walker => 0x18,
            Self::Glider => 0x19,
            Self::IceBlock => 0x1a,
            Self::Tank => 0x21,
            Self::Bug => 0x33,
            Self::Paramecium => 0x34,
            Self::Ball => 0x35,
            Self::Blob => 0x36,
            Self::Teeth => 0x37,
            Self::Fireball => 0x38,
            Self::Melinda => 0x56,
            Self::TimidTeeth => 0x57,
            Self::Explosion => 0x58,
            Self::YellowTank => 0x63,
            Self::MirrorChip => 0x65,
            Self::MirrorMelinda => 0x66,
            Self::Rover => 0x69,
            Self::FrameBlock => 0x81,
            Self::FloorMimic => 0x82,
            Self::Ghost => 0x8b,
            Self::Swimmer | Self::RollingBall | Self::LitTimeBomb | Self::Splash => return None,
        })
    }

    /// The inverse of [`c2m_code`](Self::c2m_code).
    pub fn from_c2m_code(code: u8) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.c2m_code() == Some(code))
    }
}
