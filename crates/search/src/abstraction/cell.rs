//! One cell in the few terms that searching needs.

use chipwright_level::cc1::{Stack, Tile};
use chipwright_level::cc2::{self, Item, Terrain};
use chipwright_level::{Button, Color, Dir, Pos, Sides, Tool};
use chipwright_rules::{Game, Ground};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    Floor,
    Wall,
    Water,
    Fire,
    Slime,
    Ice,
    Force(Option<Dir>),
    Door(Color),
    Socket,
    Exit,
    Teleport,
    Trap,
    /// Whatever a button or wire may open, taken to be passable.
    Mechanism,
    /// Dirt or a fake wall: only the player enters, and leaves floor.
    Dirt,
    /// A recessed wall or turtle: good for one crossing.
    Fragile,
    Thief,
    /// Floor that keeps blocks out.
    NoBlocks,
    Button(Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    Nothing,
    Chip,
    Key(Color),
    Tool(Tool),
    Bomb,
    /// A flag or a time bonus.
    Bonus,
    Other,
}

impl Content {
    /// Whether it has no bearing on where the player can go.
    #[inline]
    pub(crate) fn is_idle(self) -> bool {
        matches!(self, Self::Nothing | Self::Bonus | Self::Other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Cell {
    pub(crate) surface: Surface,
    pub(crate) content: Content,
    pub(crate) walls: Sides,
    pub(crate) block: bool,
    /// Steam: gravel or dirt, which Melinda needs hiking boots for.
    pub(crate) is_rough: bool,
    /// The part of the cell that flips back and forth.
    pub(crate) setting: u8,
}

impl Cell {
    pub(super) const WALL: Self = Self::bare(Surface::Wall);

    const fn bare(surface: Surface) -> Self {
        Self {
            surface,
            content: Content::Nothing,
            walls: Sides::NONE,
            block: false,
            is_rough: false,
            setting: 0,
        }
    }

    #[inline]
    pub(crate) fn of(game: &Game, pos: Pos) -> Self {
        let block = game.has_resting_block(pos);
        match game.ground(pos) {
            Some(Ground::Cc1(stack)) => Self {
                block,
                ..Self::of_stack(stack)
            },
            Some(Ground::Cc2(cell)) if block => Self::of_cell(&cell).receive_block(),
            Some(Ground::Cc2(cell)) => Self::of_cell(&cell),
            None => Self::WALL,
        }
    }

    /// In Steam the player can steer again just before the block that was pushed arrives.
    fn receive_block(self) -> Self {
        match self.surface {
            Surface::Water => Self {
                surface: Surface::Dirt,
                ..self
            },
            _ if self.content == Content::Bomb => Self {
                content: Content::Nothing,
                ..self
            },
            Surface::Slime => Self {
                surface: Surface::Floor,
                block: true,
                ..self
            },
            _ => Self {
                block: true,
                ..self
            },
        }
    }

    fn of_stack(Stack { upper, lower }: Stack) -> Self {
        let is_covering =
            |tile: Tile| tile.actor().is_some() || matches!(tile, Tile::Key(_) | Tile::Boots(_));
        let terrain = if is_covering(upper) { lower } else { upper };
        let content = match if upper.actor().is_some() {
            lower
        } else {
            upper
        } {
            Tile::ComputerChip => Content::Chip,
            Tile::Key(color) => Content::Key(color),
            Tile::Boots(boots) => Content::Tool(boots),
            Tile::Bomb => Content::Bomb,
            _ => Content::Nothing,
        };
        let surface = match terrain {
            _ if matches!(upper, Tile::CloneBlock(_)) => Surface::Wall,
            Tile::Wall
            | Tile::InvisibleWall
            | Tile::RealBlueWall
            | Tile::HiddenWall
            | Tile::CloneMachine
            | Tile::Reserved(_)
            | Tile::Unknown(_)
            | Tile::Void => Surface::Wall,
            Tile::Water => Surface::Water,
            Tile::Fire => Surface::Fire,
            Tile::Ice | Tile::IceCorner(_) => Surface::Ice,
            Tile::ForceFloor(dir) => Surface::Force(Some(dir)),
            Tile::RandomForceFloor => Surface::Force(None),
            Tile::Door(color) => Surface::Door(color),
            Tile::Socket => Surface::Socket,
            Tile::Exit => Surface::Exit,
            Tile::Teleport => Surface::Teleport,
            Tile::Trap => Surface::Trap,
            Tile::ToggleWallOpen | Tile::ToggleWallShut => Surface::Mechanism,
            Tile::Dirt | Tile::FakeBlueWall => Surface::Dirt,
            Tile::RecessedWall => Surface::Fragile,
            Tile::Thief => Surface::Thief,
            Tile::Button(button) => Surface::Button(button),
            _ => Surface::Floor,
        };
        Self {
            content,
            walls: terrain.walls(),
            setting: (terrain == Tile::ToggleWallShut).into(),
            ..Self::bare(surface)
        }
    }

    fn of_cell(cell: &cc2::Cell) -> Self {
        use Terrain as T;
        let (mut walls, mut setting) = (cell.thin_walls, 0);
        let mut mechanism = |surface: Surface| {
            setting = cell.terrain.code()
                ^ (cell.terrain.modifier() >> 8) as u8 & 7
                ^ cell.terrain.modifier() as u8;
            surface
        };
        let surface = match cell.terrain {
            T::Wall
            | T::SteelWall
            | T::CustomWall(_)
            | T::InvisibleWall
            | T::HiddenWall
            | T::RealBlueWall
            | T::RealGreenWall
            | T::CloneMachine(_) => Surface::Wall,
            T::Water => Surface::Water,
            T::Fire => Surface::Fire,
            T::Slime => Surface::Slime,
            T::Ice => Surface::Ice,
            T::IceCorner(corner) => {
                walls = walls.iter().chain(corner.walls().iter()).collect();
                Surface::Ice
            }
            // Wires and gray buttons reverse these.
            T::ForceFloor(_) | T::RandomForceFloor => mechanism(Surface::Force(None)),
            T::Door(color) => Surface::Door(color),
            T::Socket => Surface::Socket,
            T::Exit => Surface::Exit,
            T::Teleport(_) => Surface::Teleport,
            T::Trap { .. } => mechanism(Surface::Trap),
            T::ToggleWall { .. }
            | T::SwitchDoor { .. }
            | T::FlameJet { .. }
            | T::Swivel(_)
            | T::Railroad(_)
            | T::NoMelindaSign
            | T::NoChipSign
            | T::Counter(_) => mechanism(Surface::Mechanism),
            T::Switch { .. } => mechanism(Surface::Button(Button::Gray)),
            T::Transmogrifier => Surface::Button(Button::Gray),
            T::Floor if cell.no_sign && cell.item.is_some() => mechanism(Surface::Mechanism),
            T::Dirt | T::FakeBlueWall => Surface::Dirt,
            T::RecessedWall | T::Turtle => Surface::Fragile,
            T::ToolThief | T::KeyThief => Surface::Thief,
            T::Hint | T::FakeGreenWall => Surface::NoBlocks,
            T::Button(button) => Surface::Button(button),
            T::Floor | T::Gravel | T::Gate(..) | T::CustomFloor(_) | T::Letter(_) => Surface::Floor,
        };
        setting ^= u8::from(cell.item == Some(Item::GreenBomb)) << 7;
        let content = match cell.item {
            None => Content::Nothing,
            Some(Item::Key(_) | Item::Tool(_)) if cell.no_sign => Content::Other,
            Some(Item::Chip | Item::ExtraChip | Item::GreenChip | Item::GreenBomb) => Content::Chip,
            Some(Item::Key(color)) => Content::Key(color),
            Some(Item::Tool(tool)) => Content::Tool(tool),
            Some(Item::Bomb) => Content::Bomb,
            Some(Item::TimePenalty | Item::Stopwatch) => Content::Other,
            Some(
                Item::TimeBonus | Item::Flag10 | Item::Flag100 | Item::Flag1000 | Item::FlagDouble,
            ) => Content::Bonus,
        };
        Self {
            surface,
            content,
            walls,
            block: false,
            is_rough: matches!(cell.terrain, T::Gravel | T::Dirt),
            setting,
        }
    }

    /// Whether entering takes something that routes are after.
    pub(crate) fn is_pickup(&self) -> bool {
        matches!(
            self.content,
            Content::Chip | Content::Key(_) | Content::Tool(_)
        )
    }

    /// Whether it uses up a block and then lets others by.
    #[inline]
    pub(crate) fn is_sink(&self) -> bool {
        self.surface == Surface::Water || self.content == Content::Bomb
    }

    /// How much of it there is still to use up.
    pub(super) fn stock(&self) -> i32 {
        i32::from(!self.content.is_idle())
            + i32::from(matches!(
                self.surface,
                Surface::Door(_) | Surface::Socket | Surface::Water
            ))
    }
}
