//! Arithmetic on directions.

use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Sides};

/// A set of directions of travel.
#[derive(Clone, Copy)]
pub(crate) struct Ways(u8);

impl Ways {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(15);

    /// Every direction in which none of `sides` is ahead.
    pub(crate) const fn avoiding(sides: Sides) -> Self {
        let (mut ways, mut index) = (0, 0);
        while index < 4 {
            ways |= (!sides.has(Dir::ALL[index]) as u8) << index;
            index += 1;
        }
        Self(ways)
    }

    /// Each direction that is among the ways given for it.
    #[inline(always)]
    pub(crate) fn gather(ways_for: impl Fn(Dir) -> Self) -> Self {
        let bit = |dir: Dir| ways_for(dir).0 & 1 << dir as u8;
        Self(bit(Dir::North) | bit(Dir::West) | bit(Dir::South) | bit(Dir::East))
    }

    #[inline(always)]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    pub(crate) const fn without(self, dir: Dir) -> Self {
        Self(self.0 & !(1 << dir as u8))
    }

    #[inline(always)]
    pub(crate) const fn has(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 != 0
    }

    /// A bit for each [`Turn`] from this facing.
    #[inline(always)]
    pub(crate) const fn turns_from(self, facing: Dir) -> u32 {
        (self.0 as u32 * 0x11) >> facing as u32 & 15
    }

    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }
}

/// A direction relative to a monster's facing: forward, left, back or right.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    F,
    L,
    B,
    R,
}

/// The directions that close a gap: the longer axis first, and vertical on a tie.
#[inline]
pub(crate) fn toward(dx: i32, dy: i32) -> (Option<Dir>, Option<Dir>) {
    let horizontal = (dx != 0).then_some(if dx < 0 { Dir::West } else { Dir::East });
    let vertical = (dy != 0).then_some(if dy < 0 { Dir::North } else { Dir::South });
    if dx.abs() > dy.abs() {
        (horizontal, vertical)
    } else {
        (vertical, horizontal)
    }
}

/// The direction in which an ice tile sends somebody who came in going `dir`.
#[inline]
pub(crate) fn bend(ice: Tile, dir: Dir) -> Dir {
    dir.bent_by(ice.walls())
}
