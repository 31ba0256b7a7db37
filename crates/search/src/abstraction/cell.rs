//! One cell in the few terms that searching needs.

use chipwright_level::cc1::{Stack, Tile};
use chipwright_level::cc2::{self, Item, Terrain, Track};
use chipwright_level::{Button, Color, Dir, Kind, Pos, Sides, Tool};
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
    /// A toggle wall, switch door or flame jet.
    Gate,
    /// A railroad, with the sides that no track touches.
    Rail(Sides),
    /// With the sides that it cannot be entered by.
    Swivel(Sides),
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
    /// A no sign, which keeps out whoever has this.
    ToolSign(Tool),
    KeySign(Color),
    /// A flag or a time bonus.
    Bonus,
    Other,
}

/// The finer points of a cell, as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits(u8);

impl Traits {
    pub(crate) const NONE: Self = Self(0);
    /// Gravel or dirt, which Melinda needs hiking boots for.
    pub(crate) const ROUGH: Self = Self(1);
    pub(crate) const NO_CHIP: Self = Self(2);
    pub(crate) const NO_MELINDA: Self = Self(4);
    /// A gate or Steam trap that is shut, or a green bomb.
    pub(crate) const SHUT: Self = Self(8);
    /// A flame jet.
    pub(crate) const BURNS: Self = Self(16);
    /// A key thief.
    pub(crate) const SPARES_TOOLS: Self = Self(32);
    /// A transmogrifier.
    pub(crate) const MORPHS: Self = Self(64);

    /// A turtle, which a block can cross.
    pub(crate) const FLOATS: Self = Self(128);

    /// Those that keep this player out, with no tool.
    pub(crate) fn barring(player: Kind) -> Self {
        if player == Kind::Melinda {
            Self(Self::ROUGH.0 | Self::NO_MELINDA.0)
        } else {
            Self::NO_CHIP
        }
    }

    /// Whether it has any of these.
    #[inline]
    pub(crate) fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn with(self, other: Self, is_so: bool) -> Self {
        Self(self.0 | if is_so { other.0 } else { 0 })
    }
}

impl Content {
    /// Whether walking over it uses nothing up that a win could need.
    #[inline]
    pub(crate) fn is_idle(self) -> bool {
        matches!(
            self,
            Self::Nothing | Self::Bonus | Self::Other | Self::ToolSign(_) | Self::KeySign(_)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Cell {
    pub(crate) surface: Surface,
    pub(crate) content: Content,
    pub(crate) walls: Sides,
    pub(crate) block: bool,
    pub(crate) traits: Traits,
    /// The part of the cell that flips back and forth.
    pub(crate) setting: u8,
}

impl Cell {
    pub(super) const WALL: Self = Self {
        setting: 1,
        ..Self::bare(Surface::Wall)
    };

    const fn bare(surface: Surface) -> Self {
        Self {
            surface,
            content: Content::Nothing,
            walls: Sides::NONE,
            block: false,
            traits: Traits::NONE,
            setting: 0,
        }
    }

    #[inline]
    pub(crate) fn of(game: &Game, pos: Pos) -> Self {
        let block = game.has_resting_block(pos);
        match game.ground(pos) {
            // With the ice block patch, an unused tile is a block.
            Some(Ground::Cc1(Stack {
                upper: Tile::Reserved(_),
                lower,
            })) if block => Self {
                block,
                ..Self::of_stack(Stack {
                    upper: Tile::Block,
                    lower,
                })
            },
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
            // In MS nothing enters a cell with a clone machine in it, whatever lies on top.
            _ if matches!(upper, Tile::CloneBlock(_)) || lower == Tile::CloneMachine => {
                Surface::Wall
            }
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
            Tile::ToggleWallOpen | Tile::ToggleWallShut => Surface::Gate,
            Tile::Dirt | Tile::FakeBlueWall => Surface::Dirt,
            Tile::RecessedWall => Surface::Fragile,
            Tile::Thief => Surface::Thief,
            Tile::Button(button) => Surface::Button(button),
            _ => Surface::Floor,
        };
        Self {
            content,
            walls: terrain.walls(),
            traits: Traits::NONE
                .with(Traits::SHUT, terrain == Tile::ToggleWallShut)
                .with(Traits::ROUGH, terrain == Tile::Gravel),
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
            T::SteelWall => {
                setting = Self::WALL.setting;
                Surface::Wall
            }
            T::Wall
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
            T::ToggleWall { .. } | T::SwitchDoor { .. } | T::FlameJet { .. } => {
                mechanism(Surface::Gate)
            }
            T::Swivel(corner) => mechanism(Surface::Swivel(corner.walls())),
            T::Railroad(rail) => {
                setting = if rail.has_switch() { rail.selected } else { 0 };
                let tracks = Track::ALL.into_iter().filter(|&track| rail.has(track));
                Surface::Rail(Sides::from_bits(
                    !tracks.fold(0, |open, track| open | track.sides().bits()),
                ))
            }
            T::Counter(_) => mechanism(Surface::Floor),
            T::Switch { .. } => mechanism(Surface::Button(Button::Gray)),
            T::Transmogrifier => Surface::Button(Button::Gray),

            T::Dirt | T::FakeBlueWall => Surface::Dirt,
            T::RecessedWall | T::Turtle => Surface::Fragile,
            T::ToolThief | T::KeyThief => Surface::Thief,
            T::Hint | T::FakeGreenWall => Surface::NoBlocks,
            T::Button(button) => Surface::Button(button),
            T::Floor
            | T::NoChipSign
            | T::NoMelindaSign
            | T::Gravel
            | T::Gate(..)
            | T::CustomFloor(_)
            | T::Letter(_) => Surface::Floor,
        };
        setting ^= u8::from(cell.item == Some(Item::GreenBomb)) << 7;
        let content = match cell.item {
            None => Content::Nothing,
            Some(Item::Key(color)) if cell.no_sign => Content::KeySign(color),
            Some(Item::Tool(tool)) if cell.no_sign => Content::ToolSign(tool),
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
            traits: Self::traits_of(cell),
            setting,
        }
    }

    fn traits_of(cell: &cc2::Cell) -> Traits {
        use Terrain as T;
        let traits = match cell.terrain {
            T::Gravel | T::Dirt => Traits::ROUGH,
            T::NoChipSign => Traits::NO_CHIP,
            T::NoMelindaSign => Traits::NO_MELINDA,
            T::ToggleWall { open: false }
            | T::SwitchDoor { open: false }
            | T::Trap { open: false } => Traits::SHUT,
            T::FlameJet { on } => Traits::BURNS.with(Traits::SHUT, on),
            T::KeyThief => Traits::SPARES_TOOLS,
            T::Transmogrifier => Traits::MORPHS,
            T::Turtle => Traits::FLOATS,
            _ => Traits::NONE,
        };
        traits.with(Traits::SHUT, cell.item == Some(Item::GreenBomb))
    }

    /// Whether there is nothing to know about entering it.
    #[inline]
    pub(crate) fn is_bare_floor(&self) -> bool {
        matches!(self.surface, Surface::Floor)
            && matches!(self.content, Content::Nothing | Content::Chip)
            && !self.block
            && self.traits == Traits::NONE
    }

    /// Whether it carries on whoever has no boots for it.
    #[inline]
    pub(crate) fn slides(&self) -> bool {
        matches!(
            self.surface,
            Surface::Ice | Surface::Force(_) | Surface::Teleport
        )
    }

    /// Whether entering takes something that routes are after.
    pub(crate) fn is_pickup(&self) -> bool {
        matches!(
            self.content,
            Content::Chip | Content::Key(_) | Content::Tool(_)
        )
    }

    /// Whether no plain block can ever be pushed into it.
    #[inline]
    pub(crate) fn refuses_blocks(&self) -> bool {
        matches!(
            self.surface,
            Surface::Thief | Surface::NoBlocks | Surface::Fragile
        ) && !self.traits.has(Traits::FLOATS)
    }

    /// Steel, or the edge of the map.
    pub(crate) fn is_indestructible(&self) -> bool {
        (self.surface, self.setting) == (Surface::Wall, Self::WALL.setting)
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
