//! The terrain layer, and its C2M codes and modifiers.

use crate::{Button, Color, Corner, Dir, Sides};

/// The colour of a custom floor or wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Style {
    Green,
    Pink,
    Yellow,
    Blue,
}

impl Style {
    /// In the order of their modifiers.
    pub const ALL: [Self; 4] = [Self::Green, Self::Pink, Self::Yellow, Self::Blue];
}

/// A logic gate that can be turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the rule book's names")]
pub enum Gate {
    Not,
    And,
    Or,
    Xor,
    Latch,
    Nand,
    MirroredLatch,
}

impl Gate {
    /// In the order of their modifiers.
    pub const ALL: [Self; 7] = [
        Self::Not,
        Self::And,
        Self::Or,
        Self::Xor,
        Self::Latch,
        Self::Nand,
        Self::MirroredLatch,
    ];
}

/// A piece of railroad, named for the sides that it joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Track {
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
    EastWest,
    NorthSouth,
}

impl Track {
    /// In the order in which a switch goes through them.
    pub const ALL: [Self; 6] = [
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
        Self::EastWest,
        Self::NorthSouth,
    ];

    /// The two sides that it joins.
    pub const fn sides(self) -> Sides {
        Sides::from_bits([3, 6, 12, 9, 10, 5][self as usize])
    }
}

/// The tracks of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Railroad {
    /// Bit n is the nth of [`Track::ALL`]; bit 6 is the switch.
    pieces: u8,
    /// The selected track's place in [`Track::ALL`]. Files may hold 6 or 7, which select nothing.
    pub selected: u8,
    /// The way the last actor to arrive was facing.
    pub entered: Dir,
}

impl Railroad {
    /// No tracks and no switch.
    pub const EMPTY: Self = Self {
        pieces: 0,
        selected: 0,
        entered: Dir::North,
    };
    const SWITCH: u8 = 0x40;

    /// Whether the track is there.
    pub const fn has(self, track: Track) -> bool {
        self.pieces & 1 << track as u8 != 0
    }

    /// Whether only the selected track is usable.
    pub const fn has_switch(self) -> bool {
        self.pieces & Self::SWITCH != 0
    }

    /// Whether the track is there and, under a switch, selected.
    pub const fn is_usable(self, track: Track) -> bool {
        self.has(track) && (!self.has_switch() || self.selected == track as u8)
    }

    /// The railroad with the track laid, or lifted if it was there.
    pub const fn toggle(self, track: Track) -> Self {
        Self {
            pieces: self.pieces ^ 1 << track as u8,
            ..self
        }
    }

    /// The railroad with a switch added, or removed if it had one.
    pub const fn toggle_switch(self) -> Self {
        Self {
            pieces: self.pieces ^ Self::SWITCH,
            ..self
        }
    }
}

/// The bottom layer of a cell. Wires are in the [`Cell`](super::Cell).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the rule book's names")]
pub enum Terrain {
    #[default]
    Floor,
    Wall,
    SteelWall,
    Ice,
    IceCorner(Corner),
    Water,
    Fire,
    ForceFloor(Dir),
    RandomForceFloor,
    ToggleWall {
        open: bool,
    },
    SwitchDoor {
        open: bool,
    },
    Teleport(Color),
    Exit,
    Slime,
    Gravel,
    Dirt,
    Button(Button),
    Door(Color),
    Socket,
    RecessedWall,
    HiddenWall,
    InvisibleWall,
    RealBlueWall,
    FakeBlueWall,
    RealGreenWall,
    FakeGreenWall,
    ToolThief,
    KeyThief,
    Trap {
        open: bool,
    },
    /// With the arrows drawn on it, or `None` in the style of the first game. They do not affect play.
    CloneMachine(Option<Sides>),
    Hint,
    Swivel(Corner),
    Transmogrifier,
    Railroad(Railroad),
    NoMelindaSign,
    NoChipSign,
    /// With the direction of its output.
    Gate(Gate, Dir),
    /// With its digit.
    Counter(u8),
    FlameJet {
        on: bool,
    },
    Switch {
        on: bool,
    },
    CustomFloor(Style),
    CustomWall(Style),
    /// `1C` to `1F` are arrows north, east, south and west; `20` to `5F` are ASCII.
    Letter(u8),
    Turtle,
}

/// The order of the C2M codes of ice corners and swivels.
const CORNERS: [Corner; 4] = [
    Corner::SouthWest,
    Corner::NorthWest,
    Corner::NorthEast,
    Corner::SouthEast,
];

impl Terrain {
    /// The terrain with this C2M code and modifier. A gate's code with no gate's modifier gives floor.
    #[inline]
    pub fn from_code(code: u8, modifier: u32) -> Option<Self> {
        let low = modifier as u8;
        let nth = usize::from(code);
        Some(match code {
            0x00 | 0x01 => Self::Floor,
            0x02 => Self::Wall,
            0x03 => Self::Ice,
            0x04..=0x07 => Self::IceCorner(CORNERS[nth - 0x04]),
            0x08 => Self::Water,
            0x09 => Self::Fire,
            0x0a..=0x0d => Self::ForceFloor(Dir::from_clockwise(code - 0x0a)),
            0x0e | 0x0f => Self::ToggleWall { open: code == 0x0f },
            0x10 => Self::Teleport(Color::Red),
            0x11 => Self::Teleport(Color::Blue),
            0x12 => Self::Teleport(Color::Yellow),
            0x13 => Self::Teleport(Color::Green),
            0x14 => Self::Exit,
            0x15 => Self::Slime,
            0x1e => Self::Gravel,
            0x1f => Self::Button(Button::Green),
            0x20 => Self::Button(Button::Blue),
            0x22 => Self::Door(Color::Red),
            0x23 => Self::Door(Color::Blue),
            0x24 => Self::Door(Color::Yellow),
            0x25 => Self::Door(Color::Green),
            0x2c => Self::Socket,
            0x2d => Self::RecessedWall,
            0x2e => Self::HiddenWall,
            0x2f => Self::InvisibleWall,
            0x30 => Self::RealBlueWall,
            0x31 => Self::FakeBlueWall,
            0x32 => Self::Dirt,
            0x39 => Self::Button(Button::Red),
            0x3a => Self::Button(Button::Brown),
            0x3f => Self::ToolThief,
            0x41 | 0x42 => Self::Trap { open: code == 0x41 },
            0x43 => Self::CloneMachine(None),
            0x44 => Self::CloneMachine(Some(Sides::from_bits(low))),
            0x45 => Self::Hint,
            0x46 => Self::RandomForceFloor,
            0x47 => Self::Button(Button::Gray),
            0x48..=0x4b => Self::Swivel(CORNERS[nth - 0x48]),
            0x4e => Self::Transmogrifier,
            0x4f => Self::Railroad(Railroad {
                pieces: low & 0x7f,
                selected: (modifier >> 8) as u8 & 7,
                entered: Dir::from_clockwise((modifier >> 12) as u8),
            }),
            0x50 => Self::SteelWall,
            0x5a => Self::NoMelindaSign,
            0x5b => Self::NoChipSign,
            0x5c => match modifier {
                0x00..=0x17 => {
                    Self::Gate(Gate::ALL[usize::from(low / 4)], Dir::from_clockwise(low))
                }
                0x1e..=0x27 => Self::Counter(low - 0x1e),
                0x40..=0x43 => Self::Gate(Gate::MirroredLatch, Dir::from_clockwise(low)),
                _ => Self::Floor,
            },
            0x5e => Self::Button(Button::Pink),
            0x5f | 0x60 => Self::FlameJet { on: code == 0x60 },
            0x61 => Self::Button(Button::Orange),
            0x64 => Self::Button(Button::Yellow),
            0x6b => Self::CustomFloor(Style::ALL[usize::from(low % 4)]),
            0x70 => Self::CustomWall(Style::ALL[usize::from(low % 4)]),
            0x71 => Self::Letter(low),
            0x72 | 0x73 => Self::SwitchDoor { open: code == 0x72 },
            0x7d => Self::RealGreenWall,
            0x7e => Self::FakeGreenWall,
            0x87 => Self::Button(Button::Black),
            0x88 | 0x89 => Self::Switch { on: code == 0x89 },
            0x8a => Self::KeyThief,
            0x8d => Self::Turtle,
            _ => return None,
        })
    }

    /// The C2M code.
    pub const fn code(self) -> u8 {
        match self {
            Self::Floor => 0x01,
            Self::Wall => 0x02,
            Self::Ice => 0x03,
            Self::IceCorner(corner) => 0x04 + corner.turned(1) as u8,
            Self::Water => 0x08,
            Self::Fire => 0x09,
            Self::ForceFloor(dir) => 0x0a + dir.clockwise(),
            Self::ToggleWall { open } => 0x0e + open as u8,
            Self::Teleport(color) => [0x11, 0x10, 0x13, 0x12][color as usize],
            Self::Exit => 0x14,
            Self::Slime => 0x15,
            Self::Gravel => 0x1e,
            Self::Button(button) => {
                [0x1f, 0x39, 0x3a, 0x20, 0x64, 0x47, 0x61, 0x5e, 0x87][button as usize]
            }
            Self::Door(color) => [0x23, 0x22, 0x25, 0x24][color as usize],
            Self::Socket => 0x2c,
            Self::RecessedWall => 0x2d,
            Self::HiddenWall => 0x2e,
            Self::InvisibleWall => 0x2f,
            Self::RealBlueWall => 0x30,
            Self::FakeBlueWall => 0x31,
            Self::Dirt => 0x32,
            Self::ToolThief => 0x3f,
            Self::Trap { open } => 0x42 - open as u8,
            Self::CloneMachine(None) => 0x43,
            Self::CloneMachine(Some(_)) => 0x44,
            Self::Hint => 0x45,
            Self::RandomForceFloor => 0x46,
            Self::Swivel(corner) => 0x48 + corner.turned(1) as u8,
            Self::Transmogrifier => 0x4e,
            Self::Railroad(_) => 0x4f,
            Self::SteelWall => 0x50,
            Self::NoMelindaSign => 0x5a,
            Self::NoChipSign => 0x5b,
            Self::Gate(..) | Self::Counter(_) => 0x5c,
            Self::FlameJet { on } => 0x5f + on as u8,
            Self::CustomFloor(_) => 0x6b,
            Self::CustomWall(_) => 0x70,
            Self::Letter(_) => 0x71,
            Self::SwitchDoor { open } => 0x73 - open as u8,
            Self::RealGreenWall => 0x7d,
            Self::FakeGreenWall => 0x7e,
            Self::Switch { on } => 0x88 + on as u8,
            Self::KeyThief => 0x8a,
            Self::Turtle => 0x8d,
        }
    }

    /// The C2M modifier, leaving out wires and tunnels.
    pub const fn modifier(self) -> u32 {
        match self {
            Self::CloneMachine(Some(arrows)) => arrows.bits() as u32,
            Self::Railroad(rail) => {
                rail.pieces as u32
                    | (rail.selected as u32 & 7) << 8
                    | (rail.entered.clockwise() as u32) << 12
            }
            Self::Gate(Gate::MirroredLatch, dir) => 0x40 + dir.clockwise() as u32,
            Self::Gate(gate, dir) => 4 * gate as u32 + dir.clockwise() as u32,
            Self::Counter(digit) => 0x1e + digit as u32,
            Self::CustomFloor(style) | Self::CustomWall(style) => style as u32,
            Self::Letter(letter) => letter as u32,
            _ => 0,
        }
    }

    /// Whether a level can give this terrain wires of its own.
    #[inline]
    pub const fn takes_wires(self) -> bool {
        matches!(
            self,
            Self::Floor
                | Self::SteelWall
                | Self::Teleport(Color::Red | Color::Blue)
                | Self::Transmogrifier
                | Self::Button(Button::Pink | Button::Black)
                | Self::Switch { .. }
        )
    }

    /// The name used in prose, without any direction.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::SteelWall => "steel wall",
            Self::Ice => "ice",
            Self::IceCorner(_) => "ice corner",
            Self::Water => "water",
            Self::Fire => "fire",
            Self::ForceFloor(_) => "force floor",
            Self::RandomForceFloor => "random force floor",
            Self::ToggleWall { open: true } => "open toggle wall",
            Self::ToggleWall { open: false } => "shut toggle wall",
            Self::SwitchDoor { open: true } => "open switch door",
            Self::SwitchDoor { open: false } => "shut switch door",
            Self::Teleport(color) => [
                "blue teleport",
                "red teleport",
                "green teleport",
                "yellow teleport",
            ][color as usize],
            Self::Exit => "exit",
            Self::Slime => "slime",
            Self::Gravel => "gravel",
            Self::Dirt => "dirt",
            Self::Button(button) => button.name(),
            Self::Door(color) => crate::cc1::Tile::Door(color).name(),
            Self::Socket => "socket",
            Self::RecessedWall => "recessed wall",
            Self::HiddenWall => "hidden wall",
            Self::InvisibleWall => "invisible wall",
            Self::RealBlueWall => "real blue wall",
            Self::FakeBlueWall => "fake blue wall",
            Self::RealGreenWall => "real green wall",
            Self::FakeGreenWall => "fake green wall",
            Self::ToolThief => "tool thief",
            Self::KeyThief => "key thief",
            Self::Trap { open: true } => "open trap",
            Self::Trap { open: false } => "trap",
            Self::CloneMachine(_) => "clone machine",
            Self::Hint => "hint",
            Self::Swivel(_) => "swivel",
            Self::Transmogrifier => "transmogrifier",
            Self::Railroad(_) => "railroad",
            Self::NoMelindaSign => "no-Melinda sign",
            Self::NoChipSign => "no-Chip sign",
            Self::Gate(gate, _) => [
                "NOT gate",
                "AND gate",
                "OR gate",
                "XOR gate",
                "latch",
                "NAND gate",
                "mirrored latch",
            ][gate as usize],
            Self::Counter(_) => "counter",
            Self::FlameJet { on: true } => "burning flame jet",
            Self::FlameJet { on: false } => "flame jet",
            Self::Switch { .. } => "switch",
            Self::CustomFloor(_) => "custom floor",
            Self::CustomWall(_) => "custom wall",
            Self::Letter(_) => "letter tile",
            Self::Turtle => "turtle",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_terrain_comes_back_from_its_code() {
        for code in 1..=255 {
            for modifier in [0, 3, 0x13, 0x22, 0x41, 0x2345] {
                if let Some(terrain) = Terrain::from_code(code, modifier) {
                    assert_eq!(
                        Terrain::from_code(terrain.code(), terrain.modifier()),
                        Some(terrain)
                    );
                    assert!(terrain.code() == code || terrain == Terrain::Floor);
                }
            }
        }
    }
}
