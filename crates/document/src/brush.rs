//! What can be drawn, and how it lands on what is already in a cell.

use chipwright_level::cc1::{Stack, Tile};
use chipwright_level::cc2::{Actor, Cell, Item, Railroad, Terrain, Track};
use chipwright_level::{Dir, Sides};

use crate::Symmetry;

/// One thing to draw. A brush of one game does nothing to a level of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Brush {
    /// Any tile of the first game. The other brushes are for the second.
    Tile(Tile),
    /// Terrain.
    Terrain(Terrain),
    /// An item.
    Item(Item),
    /// An actor.
    Actor(Actor),
    /// A no sign.
    NoSign,
    /// A canopy.
    Canopy,
    /// One more thin wall.
    ThinWall(Dir),
    /// Wires, which follow the stroke.
    Wire,
    /// The mouth of a wire tunnel.
    Tunnel(Dir),
    /// One more piece of railroad.
    Track(Track),
}

/// Which layer a brush draws on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    /// Actors land on terrain, terrain slides under actors, and floor takes away what is on top.
    #[default]
    Natural,
    /// The upper layer of a DAT cell. In a Steam cell, the brush replaces everything.
    Upper,
    /// The lower layer of a DAT cell. In a Steam cell, nothing above the brush's layer is touched.
    Lower,
}

impl Brush {
    /// The brush turned or mirrored.
    pub fn turned(self, by: Symmetry) -> Self {
        match self {
            Self::Tile(tile) => Self::Tile(by.tile(tile)),
            Self::Terrain(terrain) => Self::Terrain(by.terrain(terrain)),
            Self::Actor(actor) => Self::Actor(by.actor(actor)),
            Self::ThinWall(side) => Self::ThinWall(by.dir(side)),
            Self::Tunnel(side) => Self::Tunnel(by.dir(side)),
            Self::Track(track) => Self::Track(by.track(track)),
            Self::Item(_) | Self::NoSign | Self::Canopy | Self::Wire => self,
        }
    }

    /// What it draws, without any direction.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tile(tile) => tile.name(),
            Self::Terrain(terrain) => terrain.name(),
            Self::Item(item) => item.name(),
            Self::Actor(actor) => actor.kind.name(),
            Self::NoSign => "no sign",
            Self::Canopy => "canopy",
            Self::ThinWall(_) => "thin wall",
            Self::Wire => "wire",
            Self::Tunnel(_) => "wire tunnel",
            Self::Track(_) => "railroad track",
        }
    }

    /// The way it points, if it does.
    pub const fn facing(self) -> Option<Dir> {
        match self {
            Self::Tile(
                Tile::ThinWall(dir)
                | Tile::ForceFloor(dir)
                | Tile::CloneBlock(dir)
                | Tile::Swimmer(dir)
                | Tile::Monster(_, dir)
                | Tile::Chip(dir),
            )
            | Self::Terrain(Terrain::ForceFloor(dir) | Terrain::Gate(_, dir))
            | Self::Actor(Actor { facing: dir, .. })
            | Self::ThinWall(dir)
            | Self::Tunnel(dir) => Some(dir),
            _ => None,
        }
    }

    /// The brushes that would draw a Steam cell, from the top down.
    pub(crate) fn of_cell(cell: &Cell) -> Vec<Self> {
        let mut layers = Vec::new();
        layers.extend(cell.canopy.then_some(Self::Canopy));
        layers.extend(cell.actor.map(Self::Actor));
        layers.extend(cell.thin_walls.iter().map(Self::ThinWall));
        layers.extend(cell.no_sign.then_some(Self::NoSign));
        layers.extend(cell.item.map(Self::Item));
        layers.extend(cell.tunnels.iter().map(Self::Tunnel));
        layers.extend((!cell.wires.is_empty()).then_some(Self::Wire));
        layers.push(Self::Terrain(cell.terrain));
        layers
    }

    /// What a Steam cell becomes.
    pub fn onto_cell(self, mut cell: Cell, depth: Depth) -> Cell {
        if depth == Depth::Upper {
            cell = Cell::default();
        }
        match self {
            Self::Tile(_) => {}
            Self::Terrain(Terrain::Floor) if depth == Depth::Natural => erase_top(&mut cell),
            Self::Terrain(Terrain::Wall) if depth == Depth::Natural => cell = Terrain::Wall.into(),
            Self::Terrain(terrain) => set_terrain(&mut cell, terrain),
            Self::Item(item) => cell.item = Some(item),
            Self::Actor(actor) => cell.actor = Some(actor),
            Self::NoSign => cell.no_sign = true,
            Self::Canopy => cell.canopy = true,
            Self::ThinWall(side) => cell.thin_walls = cell.thin_walls.with(side),
            Self::Wire if cell.terrain.takes_wires() => cell.wires = Sides::ALL,
            Self::Wire => {}
            Self::Tunnel(side) => {
                set_terrain(&mut cell, Terrain::Floor);
                (cell.wires, cell.tunnels) = (cell.wires.with(side), cell.tunnels.with(side));
            }
            Self::Track(track) => {
                let mut rail = if let Terrain::Railroad(rail) = cell.terrain {
                    rail
                } else {
                    Railroad::EMPTY
                };
                if !Track::ALL
                    .get(usize::from(rail.selected))
                    .is_some_and(|&selected| rail.has(selected))
                {
                    rail.selected = track as u8;
                }
                set_terrain(
                    &mut cell,
                    Terrain::Railroad(if rail.has(track) {
                        rail
                    } else {
                        rail.toggle(track)
                    }),
                );
            }
        }
        cell
    }
}

fn set_terrain(cell: &mut Cell, terrain: Terrain) {
    cell.terrain = terrain;
    if !terrain.takes_wires() {
        cell.wires = Sides::NONE;
    }
    if terrain != Terrain::Floor {
        cell.tunnels = Sides::NONE;
    }
}

fn erase_top(cell: &mut Cell) {
    match Brush::of_cell(cell)[0] {
        Brush::Canopy => cell.canopy = false,
        Brush::Actor(_) => cell.actor = None,
        Brush::ThinWall(_) => cell.thin_walls = Sides::NONE,
        Brush::NoSign => cell.no_sign = false,
        Brush::Item(_) => cell.item = None,
        _ => *cell = Cell::default(),
    }
}

/// What a DAT cell becomes when a tile is drawn on it.
pub(crate) fn onto_stack(tile: Tile, Stack { upper, lower }: Stack, depth: Depth) -> Stack {
    let occupied = upper.actor().is_some();
    let (upper, lower) = match depth {
        Depth::Upper => (tile, lower),
        Depth::Lower => (upper, tile),
        Depth::Natural if tile.actor().is_some() => (tile, if occupied { lower } else { upper }),
        Depth::Natural if occupied && tile == Tile::Floor => (lower, Tile::Floor),
        Depth::Natural if occupied && tile != Tile::Wall => (upper, tile),
        Depth::Natural => (tile, Tile::Floor),
    };
    // A plain block has no facing, so a clone machine could not send it anywhere.
    let upper = if depth == Depth::Natural && (upper, lower) == (Tile::Block, Tile::CloneMachine) {
        Tile::CloneBlock(Dir::North)
    } else {
        upper
    };
    Stack { upper, lower }
}
