//! The board: what is in each cell, and who occupies it (2.1).

use super::actor::Id;
use crate::list::List;
use chipwright_level::cc2::{Cell, Item, Terrain};
use chipwright_level::{Color, Pos, Sides, Size};
use std::num::NonZeroU32;
use std::ops::Index;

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

#[derive(Debug)]
pub(super) struct Map {
    pub(super) size: Size,
    tiles: List<Tile>,
    /// A bit for each cell that has been written to, so that comparing maps need not look at the rest.
    edited: List<u64>,
    /// An actor's place in the list, plus one.
    occupants: List<Option<NonZeroU32>>,
    /// In reading order. They are the only teleports that come as well as go.
    pub(super) yellow_teleports: List<Pos>,
    pub(super) revision: u32,
}

impl Map {
    pub(super) fn new(size: Size, cells: &[Cell]) -> Self {
        let (mut tiles, mut occupants) = (
            List::with_capacity(cells.len()),
            List::with_capacity(cells.len()),
        );
        tiles.extend(cells.iter().map(Tile::new));
        occupants.resize(cells.len(), None);
        let mut yellow_teleports = List::with_capacity(0);
        yellow_teleports.extend(
            size.cells()
                .zip(cells)
                .filter(|(_, cell)| matches!(cell.terrain, Terrain::Teleport(Color::Yellow)))
                .map(|(pos, _)| pos),
        );
        Self {
            size,
            tiles,
            edited: std::iter::repeat_n(0, cells.len().div_ceil(64)).collect(),
            occupants,
            yellow_teleports,
            revision: 0,
        }
    }

    pub(super) fn shrink(&mut self) -> usize {
        self.tiles.shrink()
            + self.edited.shrink()
            + self.occupants.shrink()
            + self.yellow_teleports.capacity() * size_of::<Pos>()
    }

    pub(super) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// A cell to change. Terrain that is or becomes a yellow teleport goes through [`set_terrain`](Self::set_terrain).
    #[inline(always)]
    pub(super) fn edit(&mut self, pos: Pos) -> &mut Tile {
        self.revise();
        let index = self.size.index(pos);
        self.edited[index / 64] |= 1 << (index % 64);
        &mut self.tiles[index]
    }

    /// Visits, in reading order, the index of each cell that has been written to here or in another map of the level.
    #[inline]
    pub(super) fn each_edited(&self, other: &Self, mut visit: impl FnMut(usize)) {
        for (run, (one, other)) in self.edited.iter().zip(other.edited.iter()).enumerate() {
            let mut word = one | other;
            while word != 0 {
                visit(run * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    pub(super) fn set_terrain(&mut self, pos: Pos, terrain: Terrain) {
        let old = std::mem::replace(&mut self.edit(pos).terrain, terrain);
        if matches!(old, Terrain::Teleport(Color::Yellow)) {
            self.yellow_teleports.retain(|&teleport| teleport != pos);
        }
        if matches!(terrain, Terrain::Teleport(Color::Yellow)) {
            let place = self
                .yellow_teleports
                .partition_point(|&teleport| teleport < pos);
            self.yellow_teleports.insert(place, pos);
        }
    }

    /// Notes that a cell or a block has changed.
    #[inline(always)]
    pub(super) fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn occupant(&self, pos: Pos) -> Option<Id> {
        self.occupants[self.size.index(pos)].map(|place| Id::new(place.get() as usize - 1))
    }

    #[inline(always)]
    pub(super) fn set_occupant(&mut self, pos: Pos, id: Option<Id>) {
        self.occupants[self.size.index(pos)] =
            id.and_then(|id| NonZeroU32::new(id.index() as u32 + 1));
    }

    /// The cells at one taxicab distance, anticlockwise from due east (1).
    pub(super) fn diamond(&self, centre: Pos, distance: i32) -> impl Iterator<Item = Pos> + use<> {
        let size = self.size;
        (0..4 * distance).filter_map(move |place| {
            let (far, near) = (distance - place % distance, place % distance);
            let (dx, dy) = [(far, -near), (-near, -far), (-far, near), (near, far)]
                [(place / distance) as usize];
            centre.offset(dx, dy, size)
        })
    }
}

impl Index<Pos> for Map {
    type Output = Tile;
    #[inline(always)]
    fn index(&self, pos: Pos) -> &Tile {
        &self.tiles[self.size.index(pos)]
    }
}

impl Clone for Map {
    fn clone(&self) -> Self {
        Self {
            tiles: self.tiles.clone(),
            edited: self.edited.clone(),
            occupants: self.occupants.clone(),
            yellow_teleports: self.yellow_teleports.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.size, self.revision) = (source.size, source.revision);
        self.tiles.clone_from(&source.tiles);
        self.edited.clone_from(&source.edited);
        self.occupants.clone_from(&source.occupants);
        self.yellow_teleports.clone_from(&source.yellow_teleports);
    }
}
