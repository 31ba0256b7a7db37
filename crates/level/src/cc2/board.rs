//! A map of any size, with five layers to a cell.

use super::{Item, Terrain};
use crate::{Button, Dir, Kind, Pos, Sides, Size};
use std::ops::{Index, IndexMut};

/// An actor as a level places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Actor {
    /// What it is.
    pub kind: Kind,
    /// The way it faces.
    pub facing: Dir,
    /// A frame block's arrows.
    pub arrows: Sides,
}

impl Actor {
    /// An actor with no arrows.
    pub const fn new(kind: Kind, facing: Dir) -> Self {
        Self {
            kind,
            facing,
            arrows: Sides::NONE,
        }
    }
}

/// Everything in one cell. The default is bare floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The bottom layer.
    pub terrain: Terrain,
    /// The terrain's wires, if it [takes them](Terrain::takes_wires).
    pub wires: Sides,
    /// The tunnel mouths of plain floor.
    pub tunnels: Sides,
    /// The item.
    pub item: Option<Item>,
    /// Whether there is a no sign.
    pub no_sign: bool,
    /// The actor.
    pub actor: Option<Actor>,
    /// The sides with a thin wall.
    pub thin_walls: Sides,
    /// Whether there is a canopy.
    pub canopy: bool,
}

impl Cell {
    /// Sets the terrain, wires and tunnels from a C2M code and modifier, or returns false if the code is no terrain.
    #[inline]
    pub fn decode_terrain(&mut self, code: u8, modifier: u32) -> bool {
        let Some(terrain) = Terrain::from_code(code, modifier) else {
            return false;
        };
        let unknown_gate = terrain == Terrain::Floor && code > terrain.code();
        let bits = if terrain.takes_wires() && !unknown_gate {
            modifier as u8
        } else {
            0
        };
        self.terrain = terrain;
        self.wires = Sides::from_bits(bits);
        // A mouth on a pink button is no tunnel, but it does affect play (wire rules, W3.1).
        let keeps_mouths = matches!(terrain, Terrain::Floor | Terrain::Button(Button::Pink));
        self.tunnels = Sides::from_bits(if keeps_mouths { bits >> 4 } else { 0 });
        true
    }

    /// The terrain's C2M modifier, with wires and tunnels.
    pub const fn modifier(&self) -> u32 {
        if self.terrain.takes_wires() {
            (self.wires.bits() | self.tunnels.bits() << 4) as u32
        } else {
            self.terrain.modifier()
        }
    }
}

impl From<Terrain> for Cell {
    fn from(terrain: Terrain) -> Self {
        Self {
            terrain,
            ..Self::default()
        }
    }
}

/// What the player sees of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    /// 10 by 10 cells.
    #[default]
    Ten,
    /// 9 by 9 cells.
    Nine,
    /// Two players, each with 10 by 10 cells.
    Split,
}

/// How blobs choose (Steam rules, 13.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the rule book's names")]
pub enum BlobMode {
    Deterministic,
    #[default]
    FourPatterns,
    ExtraRandom,
}

/// A level's settings (Steam rules, 14).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The viewport.
    pub view: View,
    /// Whether wires and gates are left undrawn.
    pub hide_logic: bool,
    /// Whether only the four boots can be picked up, and nothing dropped.
    pub cc1_boots: bool,
    /// How blobs choose.
    pub blobs: BlobMode,
    /// The interval of jet life, or 0 for none (element rules, E3.6).
    pub jet_life: i32,
}

/// The map of a C2M level. Indexing it off the map panics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Board {
    size: Size,
    cells: Vec<Cell>,
    /// The settings.
    pub options: Options,
    /// The texts of the first hint tiles in reading order. Later tiles show the main hint.
    pub hints: Vec<String>,
    /// The author's comment.
    pub notes: String,
}

impl Board {
    /// A map of bare floor, at least one cell each way.
    pub fn new(size: Size) -> Self {
        let size = Size::new(size.width.max(1), size.height.max(1));
        Self {
            size,
            cells: vec![Cell::default(); size.area()],
            options: Options::default(),
            hints: Vec::new(),
            notes: String::new(),
        }
    }

    /// The extent of the map.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells in reading order.
    #[inline]
    pub fn cells_mut(&mut self) -> &mut [Cell] {
        &mut self.cells
    }

    /// The chips that open the socket: every one on the map but the extra chips.
    pub fn chips_needed(&self) -> u32 {
        self.cells
            .iter()
            .filter(|cell| {
                matches!(
                    cell.item,
                    Some(Item::Chip | Item::GreenChip | Item::GreenBomb)
                )
            })
            .count() as u32
    }
}

impl Index<Pos> for Board {
    type Output = Cell;
    #[inline]
    fn index(&self, pos: Pos) -> &Cell {
        &self.cells[self.size.index(pos)]
    }
}

impl IndexMut<Pos> for Board {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut Cell {
        &mut self.cells[self.size.index(pos)]
    }
}
