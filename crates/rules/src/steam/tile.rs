//! What is in one cell, apart from its occupant (2.1).

use chipwright_level::Sides;
use chipwright_level::cc2::{Cell, Item, Terrain};

/// Every layer of a cell but the occupant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile {
    pub(super) terrain: Terrain,
    pub(super) item: Option<Item>,
    pub(super) thin_walls: Sides,
    marks: u8,
}

/// A yes-or-no fact about a cell.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Canopy = 1,
    NoSign = 2,
    /// A black button that is down.
    Pressed = 4,
    /// A flame jet that was on before the latest generation of jet life.
    Warm = 8,
    /// Wired floor that a lightning bolt can feed (W6).
    Conducts = 16,
}

impl Tile {
    pub(super) fn new(cell: &Cell) -> Self {
        let mut tile = Self {
            terrain: cell.terrain,
            item: cell.item,
            thin_walls: cell.thin_walls,
            marks: 0,
        };
        tile.mark(Mark::Canopy, cell.canopy);
        tile.mark(Mark::NoSign, cell.no_sign);
        tile.mark(
            Mark::Conducts,
            matches!(cell.terrain, Terrain::Floor) && !cell.wires.is_empty(),
        );
        tile
    }

    #[inline(always)]
    pub(super) fn has(&self, mark: Mark) -> bool {
        self.marks & mark as u8 != 0
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, mark: Mark, on: bool) {
        self.marks = self.marks & !(mark as u8) | if on { mark as u8 } else { 0 };
    }

    /// Whether there is a thin wall, canopy or sign to think about.
    #[inline(always)]
    pub(super) fn is_covered(&self) -> bool {
        self.thin_walls.bits() | self.marks & (Mark::Canopy as u8 | Mark::NoSign as u8) != 0
    }

    pub(super) fn bytes(&self) -> [u8; 6] {
        let [low, high, ..] = self.terrain.modifier().to_le_bytes();
        [
            self.terrain.code(),
            low,
            high,
            self.item.map_or(0, Item::code),
            self.thin_walls.bits(),
            self.marks,
        ]
    }
}
