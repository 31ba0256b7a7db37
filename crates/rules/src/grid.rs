//! The first game's cells and tiles in the compact form that the MS and Lynx engines work in.

use crate::compass::Ways;
use bytemuck::{Pod, Zeroable};
use chipwright_level::cc1::{Reserved, Tile};
use chipwright_level::{Dir, Pos, Size};
use std::fmt;
use std::ops::{Index, IndexMut};

/// A cell of the 32 by 32 map, by its place in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot(u16);

impl Spot {
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..1024).map(Self)
    }

    pub(crate) fn from_number(number: i32) -> Option<Self> {
        (0..1024).contains(&number).then_some(Self(number as u16))
    }

    pub(crate) fn from_pos(pos: Pos) -> Option<Self> {
        Size::CC1
            .contains(pos)
            .then(|| Self(Size::CC1.index(pos) as u16))
    }

    /// Row 32 is below the map: its cells equal no other, and are not to be looked up.
    pub(crate) fn in_row(column: u8, row: u8) -> Self {
        Self(u16::from(column) + 32 * u16::from(row))
    }

    #[inline(always)]
    pub(crate) fn number(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 % 1024)
    }

    #[inline(always)]
    pub(crate) fn pos(self) -> Pos {
        Size::CC1.pos(self.index())
    }

    pub(crate) fn bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    /// What a step adds to a cell's number.
    #[inline(always)]
    pub(crate) const fn stride(dir: Dir) -> i32 {
        // A byte for each direction. An array would be built on the stack at every use.
        const STRIDES: u32 = u32::from_le_bytes([-32_i8 as u8, -1_i8 as u8, 32, 1]);
        (STRIDES >> (8 * dir as u32)) as i8 as i32
    }

    /// The directions that do not lead off the map.
    #[inline(always)]
    pub(crate) fn ways(self) -> Ways {
        static WAYS: [Ways; 1024] = {
            let (mut ways, mut along) = ([Ways::ALL; 1024], 0);
            while along < 32 {
                ways[along] = ways[along].without(Dir::North);
                ways[32 * along] = ways[32 * along].without(Dir::West);
                ways[992 + along] = ways[992 + along].without(Dir::South);
                ways[32 * along + 31] = ways[32 * along + 31].without(Dir::East);
                along += 1;
            }
            ways
        };
        WAYS[self.index()]
    }

    /// The neighbouring cell, or `None` at the edge of the map.
    #[inline(always)]
    pub(crate) fn step(self, dir: Dir) -> Option<Self> {
        self.ways().has(dir).then(|| self.beside(dir))
    }

    /// The neighbouring cell. At the edge of the map it is some other cell, fit only to be read and ignored.
    #[inline(always)]
    pub(crate) fn beside(self, dir: Dir) -> Self {
        Self(self.0.wrapping_add(Self::stride(dir) as u16))
    }
}

/// Something for each cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<T>(pub(crate) [T; 1024]);

impl<T: Pod> Grid<T> {
    /// Visits the cells that differ from those of another grid.
    #[inline]
    pub(crate) fn each_difference(&self, other: &Self, mut visit: impl FnMut(Spot)) {
        const RUN: usize = 16;
        let differ = |one: &[T], other: &[T]| {
            bytemuck::cast_slice::<T, u8>(one) != bytemuck::cast_slice::<T, u8>(other)
        };
        for (run, (new, old)) in self
            .0
            .as_chunks::<RUN>()
            .0
            .iter()
            .zip(other.0.as_chunks::<RUN>().0)
            .enumerate()
        {
            if differ(new, old) {
                (0..RUN)
                    .filter(|&place| differ(&new[place..=place], &old[place..=place]))
                    .for_each(|place| visit(Spot((run * RUN + place) as u16)));
            }
        }
    }
}

impl<T> Index<Spot> for Grid<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, spot: Spot) -> &T {
        &self.0[spot.index()]
    }
}

impl<T> IndexMut<Spot> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[spot.index()]
    }
}

/// A tile in one byte: its DAT code, with a bit to spare for a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Packed(u8);

impl Packed {
    const MARK: u8 = 0x80;
    const VOID: u8 = 0x70;
    pub(crate) const FLOOR: Self = Self::of(Tile::Floor);
    pub(crate) const WALL: Self = Self::of(Tile::Wall);

    #[inline(always)]
    pub(crate) const fn of(tile: Tile) -> Self {
        match tile.code() {
            Some(code) if code < Self::VOID => Self(code),
            _ => Self(Self::VOID),
        }
    }

    /// A level's tile as both rulesets play it (MS 3.1, Lynx 2.1).
    #[inline]
    pub(crate) const fn load(tile: Tile) -> Self {
        match tile {
            Tile::Floor => Self::FLOOR,
            Tile::Wall => Self::WALL,
            Tile::Reserved(Reserved::Unused36 | Reserved::Unused37 | Reserved::IceBlock) => {
                Self::of(Tile::InvisibleWall)
            }
            Tile::Unknown(_) => Self::WALL,
            _ => Self::of(tile),
        }
    }

    /// The tile that a byte stands for, marked or not. For building tables.
    pub(crate) const fn unpack(byte: usize) -> Tile {
        let code = byte as u8 & !Self::MARK;
        if code < Self::VOID {
            Tile::from_code(code)
        } else {
            Tile::Void
        }
    }

    #[inline(always)]
    pub(crate) fn tile(self) -> Tile {
        static TILES: [Tile; 256] = table!(|tile| tile);
        TILES[self.index()]
    }

    /// Whether it is this tile, marked or not.
    #[inline(always)]
    pub(crate) const fn is(self, tile: Tile) -> bool {
        self.0 & !Self::MARK == Self::of(tile).0
    }

    /// The same figure facing another way. `self` must be the one that faces north.
    #[inline(always)]
    pub(crate) const fn facing(self, dir: Dir) -> Self {
        Self(self.0 + dir as u8)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) const fn is_marked(self) -> bool {
        self.0 & Self::MARK != 0
    }

    /// Becomes another tile, and keeps its mark.
    #[inline(always)]
    pub(crate) fn set(&mut self, tile: Tile) {
        self.0 = self.0 & Self::MARK | Self::of(tile).0;
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, marked: bool) {
        self.0 = self.0 & !Self::MARK | if marked { Self::MARK } else { 0 };
    }

    /// Opens a shut toggle wall or shuts an open one, unless it is marked.
    #[inline]
    pub(crate) fn toggle(&mut self) {
        const SHUT: Packed = Packed::of(Tile::ToggleWallShut);
        const OPEN: Packed = Packed::of(Tile::ToggleWallOpen);
        if *self == SHUT || *self == OPEN {
            self.0 ^= SHUT.0 ^ OPEN.0;
        }
    }
}

/// As in a trace.
impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tile().code() {
            Some(code) => write!(f, "{code:02x}"),
            None => f.write_str("--"),
        }
    }
}

/// Works a rule out for every [`Packed`] byte at compile time, from its tile and perhaps its mark.
macro_rules! table {
    (|$tile:ident| $value:expr) => {
        table!(|$tile, _is_marked| $value)
    };
    (|$tile:ident, $is_marked:ident| $value:expr) => {{
        let ($tile, $is_marked) = (Packed::unpack(0), false);
        let mut table = [$value; 256];
        let mut byte = 1;
        while byte < 256 {
            let ($tile, $is_marked) = (Packed::unpack(byte), byte >= 128);
            table[byte] = $value;
            byte += 1;
        }
        table
    }};
}
pub(crate) use table;
