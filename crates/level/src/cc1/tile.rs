//! The tiles and their DAT codes.

use crate::{Button, Color, Corner, Dir, Kind, Sides, Tool};

/// A code with a picture but no use in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names in the DAT format's table")]
#[repr(u8)]
pub enum Reserved {
    Unused20 = 0x20,
    DrownedChip = 0x33,
    BurnedChip = 0x34,
    CharredChip = 0x35,
    Unused36 = 0x36,
    Unused37 = 0x37,
    /// An ice block to a fan patch and under Steam rules.
    IceBlock = 0x38,
    ExitedChip = 0x39,
    FakeExit1 = 0x3a,
    FakeExit2 = 0x3b,
}

/// One layer of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names in the DAT format's table")]
pub enum Tile {
    #[default]
    Floor,
    Wall,
    ComputerChip,
    Water,
    Fire,
    InvisibleWall,
    ThinWall(Dir),
    ThinWallSouthEast,
    Block,
    Dirt,
    Ice,
    IceCorner(Corner),
    ForceFloor(Dir),
    RandomForceFloor,
    CloneBlock(Dir),
    Exit,
    Door(Color),
    FakeBlueWall,
    RealBlueWall,
    Thief,
    Socket,
    /// Green, red, brown or blue.
    Button(Button),
    ToggleWallShut,
    ToggleWallOpen,
    Teleport,
    Bomb,
    Trap,
    HiddenWall,
    Gravel,
    RecessedWall,
    Hint,
    CloneMachine,
    Swimmer(Dir),
    /// One of [`Kind::CC1_MONSTERS`].
    Monster(Kind, Dir),
    Key(Color),
    /// One of [`Tool::BOOTS`].
    Boots(Tool),
    Chip(Dir),
    Reserved(Reserved),
    /// A code of `70` or more.
    Unknown(u8),
    /// What fills out a layer that is too short. It has no code.
    Void,
}

const BY_CODE: [Tile; 256] = {
    let mut tiles = [Tile::Floor; 256];
    let mut code = 0;
    while code < 256 {
        tiles[code] = Tile::decode(code as u8);
        code += 1;
    }
    tiles
};

impl Tile {
    /// The tile with this DAT code.
    #[inline]
    pub const fn from_code(code: u8) -> Self {
        BY_CODE[code as usize]
    }

    const fn decode(code: u8) -> Self {
        let facing = Dir::from_index(code);
        let nth = code as usize;
        match code {
            0x00 => Self::Floor,
            0x01 => Self::Wall,
            0x02 => Self::ComputerChip,
            0x03 => Self::Water,
            0x04 => Self::Fire,
            0x05 => Self::InvisibleWall,
            0x06..=0x09 => Self::ThinWall(Dir::from_index(code - 0x06)),
            0x0a => Self::Block,
            0x0b => Self::Dirt,
            0x0c => Self::Ice,
            0x0d => Self::ForceFloor(Dir::South),
            0x0e..=0x11 => Self::CloneBlock(Dir::from_index(code - 0x0e)),
            0x12 => Self::ForceFloor(Dir::North),
            0x13 => Self::ForceFloor(Dir::East),
            0x14 => Self::ForceFloor(Dir::West),
            0x15 => Self::Exit,
            0x16..=0x19 => Self::Door(Color::ALL[nth - 0x16]),
            0x1a..=0x1d => Self::IceCorner(Corner::ALL[nth - 0x1a]),
            0x1e => Self::FakeBlueWall,
            0x1f => Self::RealBlueWall,
            0x20 => Self::Reserved(Reserved::Unused20),
            0x21 => Self::Thief,
            0x22 => Self::Socket,
            0x23 => Self::Button(Button::Green),
            0x24 => Self::Button(Button::Red),
            0x25 => Self::ToggleWallShut,
            0x26 => Self::ToggleWallOpen,
            0x27 => Self::Button(Button::Brown),
            0x28 => Self::Button(Button::Blue),
            0x29 => Self::Teleport,
            0x2a => Self::Bomb,
            0x2b => Self::Trap,
            0x2c => Self::HiddenWall,
            0x2d => Self::Gravel,
            0x2e => Self::RecessedWall,
            0x2f => Self::Hint,
            0x30 => Self::ThinWallSouthEast,
            0x31 => Self::CloneMachine,
            0x32 => Self::RandomForceFloor,
            0x33 => Self::Reserved(Reserved::DrownedChip),
            0x34 => Self::Reserved(Reserved::BurnedChip),
            0x35 => Self::Reserved(Reserved::CharredChip),
            0x36 => Self::Reserved(Reserved::Unused36),
            0x37 => Self::Reserved(Reserved::Unused37),
            0x38 => Self::Reserved(Reserved::IceBlock),
            0x39 => Self::Reserved(Reserved::ExitedChip),
            0x3a => Self::Reserved(Reserved::FakeExit1),
            0x3b => Self::Reserved(Reserved::FakeExit2),
            0x3c..=0x3f => Self::Swimmer(facing),
            0x40..=0x63 => Self::Monster(Kind::CC1_MONSTERS[(nth - 0x40) / 4], facing),
            0x64..=0x67 => Self::Key(Color::ALL[nth - 0x64]),
            0x68..=0x6b => Self::Boots(Tool::BOOTS[nth - 0x68]),
            0x6c..=0x6f => Self::Chip(facing),
            0x70.. => Self::Unknown(code),
        }
    }

    /// The DAT code. `None` for void, and for a button, monster or tool of the second game.
    #[inline]
    pub const fn code(self) -> Option<u8> {
        Some(match self {
            Self::Floor => 0x00,
            Self::Wall => 0x01,
            Self::ComputerChip => 0x02,
            Self::Water => 0x03,
            Self::Fire => 0x04,
            Self::InvisibleWall => 0x05,
            Self::ThinWall(side) => 0x06 + side as u8,
            Self::Block => 0x0a,
            Self::Dirt => 0x0b,
            Self::Ice => 0x0c,
            Self::ForceFloor(dir) => [0x12, 0x14, 0x0d, 0x13][dir as usize],
            Self::CloneBlock(dir) => 0x0e + dir as u8,
            Self::Exit => 0x15,
            Self::Door(color) => 0x16 + color as u8,
            Self::IceCorner(corner) => 0x1a + corner as u8,
            Self::FakeBlueWall => 0x1e,
            Self::RealBlueWall => 0x1f,
            Self::Thief => 0x21,
            Self::Socket => 0x22,
            Self::Button(Button::Green) => 0x23,
            Self::Button(Button::Red) => 0x24,
            Self::ToggleWallShut => 0x25,
            Self::ToggleWallOpen => 0x26,
            Self::Button(Button::Brown) => 0x27,
            Self::Button(Button::Blue) => 0x28,
            Self::Teleport => 0x29,
            Self::Bomb => 0x2a,
            Self::Trap => 0x2b,
            Self::HiddenWall => 0x2c,
            Self::Gravel => 0x2d,
            Self::RecessedWall => 0x2e,
            Self::Hint => 0x2f,
            Self::ThinWallSouthEast => 0x30,
            Self::CloneMachine => 0x31,
            Self::RandomForceFloor => 0x32,
            Self::Reserved(reserved) => reserved as u8,
            Self::Swimmer(dir) => 0x3c + dir as u8,
            Self::Monster(kind, dir) if (kind as usize) < Kind::CC1_MONSTERS.len() => {
                0x40 + 4 * kind as u8 + dir as u8
            }
            Self::Key(color) => 0x64 + color as u8,
            Self::Boots(tool) if (tool as usize) < Tool::BOOTS.len() => 0x68 + tool as u8,
            Self::Chip(dir) => 0x6c + dir as u8,
            Self::Unknown(code) => code,
            Self::Void | Self::Button(_) | Self::Monster(..) | Self::Boots(_) => return None,
        })
    }

    /// The kind and facing, if the tile is an actor. A plain block faces north.
    #[inline]
    pub const fn actor(self) -> Option<(Kind, Dir)> {
        match self {
            Self::Block => Some((Kind::Block, Dir::North)),
            Self::CloneBlock(dir) => Some((Kind::Block, dir)),
            Self::Swimmer(dir) => Some((Kind::Swimmer, dir)),
            Self::Monster(kind, dir) => Some((kind, dir)),
            Self::Chip(dir) => Some((Kind::Chip, dir)),
            _ => None,
        }
    }

    /// The sides closed by a thin wall or an ice corner.
    #[inline]
    pub const fn walls(self) -> Sides {
        match self {
            Self::ThinWall(side) => Sides::of(side),
            Self::ThinWallSouthEast => Corner::SouthEast.walls(),
            Self::IceCorner(corner) => corner.walls(),
            _ => Sides::NONE,
        }
    }

    /// The name used in prose, without any direction.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::ComputerChip => "computer chip",
            Self::Water => "water",
            Self::Fire => "fire",
            Self::InvisibleWall => "invisible wall",
            Self::ThinWall(_) | Self::ThinWallSouthEast => "thin wall",
            Self::Block => "block",
            Self::Dirt => "dirt",
            Self::Ice => "ice",
            Self::IceCorner(_) => "ice corner",
            Self::ForceFloor(_) => "force floor",
            Self::RandomForceFloor => "random force floor",
            Self::CloneBlock(_) => "clone block",
            Self::Exit => "exit",
            Self::Door(color) => {
                ["blue door", "red door", "green door", "yellow door"][color as usize]
            }
            Self::FakeBlueWall => "fake blue wall",
            Self::RealBlueWall => "real blue wall",
            Self::Thief => "thief",
            Self::Socket => "socket",
            Self::Button(button) => button.name(),
            Self::ToggleWallShut => "shut toggle wall",
            Self::ToggleWallOpen => "open toggle wall",
            Self::Teleport => "teleport",
            Self::Bomb => "bomb",
            Self::Trap => "trap",
            Self::HiddenWall => "hidden wall",
            Self::Gravel => "gravel",
            Self::RecessedWall => "recessed wall",
            Self::Hint => "hint",
            Self::CloneMachine => "clone machine",
            Self::Swimmer(_) => "swimming Chip",
            Self::Monster(kind, _) => kind.name(),
            Self::Key(color) => ["blue key", "red key", "green key", "yellow key"][color as usize],
            Self::Boots(tool) => tool.name(),
            Self::Chip(_) => "Chip",
            Self::Reserved(Reserved::DrownedChip) => "drowned Chip",
            Self::Reserved(Reserved::BurnedChip) => "burned Chip",
            Self::Reserved(Reserved::CharredChip) => "charred Chip",
            Self::Reserved(Reserved::IceBlock) => "ice block",
            Self::Reserved(Reserved::ExitedChip) => "Chip in the exit",
            Self::Reserved(Reserved::FakeExit1 | Reserved::FakeExit2) => "fake exit",
            Self::Reserved(Reserved::Unused20 | Reserved::Unused36 | Reserved::Unused37) => {
                "unused tile"
            }
            Self::Unknown(_) => "unknown tile",
            Self::Void => "void",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_comes_back() {
        for code in 0..=255 {
            assert_eq!(Tile::from_code(code).code(), Some(code));
        }
    }
}
