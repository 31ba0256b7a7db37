//! Directions, cells and map sizes.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A compass direction, in the order of a DAT file's facing tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Dir {
    North,
    West,
    South,
    East,
}

impl Dir {
    /// Anticlockwise from north, as DAT and TWS files number them.
    pub const ALL: [Self; 4] = [Self::North, Self::West, Self::South, Self::East];
    /// Clockwise from north, as C2M files number them.
    pub const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction that many left turns from north.
    #[inline]
    pub const fn from_index(index: u8) -> Self {
        match index % 4 {
            0 => Self::North,
            1 => Self::West,
            2 => Self::South,
            _ => Self::East,
        }
    }

    /// The direction that many right turns from north.
    #[inline]
    pub const fn from_clockwise(index: u8) -> Self {
        Self::from_index(index.wrapping_neg())
    }

    /// The number of right turns from north.
    #[inline]
    pub const fn clockwise(self) -> u8 {
        (self as u8).wrapping_neg() % 4
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub const fn left(self) -> Self {
        Self::from_index(self as u8 + 1)
    }

    /// A half turn.
    #[inline]
    pub const fn back(self) -> Self {
        Self::from_index(self as u8 + 2)
    }

    /// A quarter turn clockwise.
    #[inline]
    pub const fn right(self) -> Self {
        Self::from_index(self as u8 + 3)
    }

    /// That many quarter turns clockwise.
    #[inline]
    pub const fn turned(self, right_turns: u8) -> Self {
        Self::from_index((self as u8).wrapping_sub(right_turns))
    }

    /// The way on from a cell with these walls: straight ahead if that is open, and otherwise round the corner.
    #[inline]
    pub const fn bent_by(self, walls: Sides) -> Self {
        if !walls.has(self) {
            self
        } else if walls.has(self.left()) {
            self.right()
        } else {
            self.left()
        }
    }

    /// Whether this is north or south.
    #[inline]
    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// The change in x and y of one step.
    #[inline]
    pub const fn delta(self) -> (i8, i8) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    /// `N`, `W`, `S` or `E`.
    pub const fn letter(self) -> char {
        ['N', 'W', 'S', 'E'][self as usize]
    }

    /// `north`, `west`, `south` or `east`.
    pub const fn name(self) -> &'static str {
        ["north", "west", "south", "east"][self as usize]
    }
}

/// A set of a cell's sides, or of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sides(u8);

impl Sides {
    /// No side.
    pub const NONE: Self = Self(0);
    /// All four sides.
    pub const ALL: Self = Self(15);

    /// From a C2M mask: 1 north, 2 east, 4 south, 8 west. Other bits are dropped.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 15)
    }

    /// The C2M mask.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Just this side.
    #[inline]
    pub const fn of(dir: Dir) -> Self {
        Self(1 << dir.clockwise())
    }

    /// Whether the side is in the set.
    #[inline]
    pub const fn has(self, dir: Dir) -> bool {
        self.0 & Self::of(dir).0 != 0
    }

    /// The set with this side added.
    #[inline]
    pub const fn with(self, dir: Dir) -> Self {
        Self(self.0 | Self::of(dir).0)
    }

    /// The set with this side taken out.
    #[inline]
    pub const fn without(self, dir: Dir) -> Self {
        Self(self.0 & !Self::of(dir).0)
    }

    /// Whether no side is in the set.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set after that many quarter turns clockwise.
    #[inline]
    pub const fn turned(self, right_turns: u8) -> Self {
        let shifted = self.0 << (right_turns % 4);
        Self::from_bits(shifted | shifted >> 4)
    }

    /// The sides, clockwise from north.
    pub fn iter(self) -> impl Iterator<Item = Dir> {
        Dir::CLOCKWISE.into_iter().filter(move |&dir| self.has(dir))
    }
}

impl FromIterator<Dir> for Sides {
    fn from_iter<I: IntoIterator<Item = Dir>>(dirs: I) -> Self {
        dirs.into_iter().fold(Self::NONE, Self::with)
    }
}

/// Where the two **walls** of an ice corner or a swivel meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Corner {
    NorthWest,
    NorthEast,
    SouthEast,
    SouthWest,
}

impl Corner {
    /// Clockwise from the north-west.
    pub const ALL: [Self; 4] = [
        Self::NorthWest,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
    ];

    /// The two walled sides.
    #[inline]
    pub const fn walls(self) -> Sides {
        Sides::of(Dir::North).with(Dir::West).turned(self as u8)
    }

    /// That many quarter turns clockwise.
    #[inline]
    pub const fn turned(self, right_turns: u8) -> Self {
        Self::ALL[(self as usize + right_turns as usize) % 4]
    }
}

/// A cell, counted from zero at the top left. Sorts in reading order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Pos {
    /// The row.
    pub y: u8,
    /// The column.
    pub x: u8,
}

impl Pos {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: u8, y: u8) -> Self {
        Self { y, x }
    }

    /// The neighbouring cell, or `None` at the edge of the map.
    #[inline]
    pub fn step(self, dir: Dir, map: Size) -> Option<Self> {
        let (dx, dy) = dir.delta();
        self.offset(dx.into(), dy.into(), map)
    }

    /// The cell that far away, or `None` if it is off the map.
    #[inline]
    pub fn offset(self, dx: i32, dy: i32, map: Size) -> Option<Self> {
        let x = u8::try_from(i32::from(self.x) + dx).ok()?;
        let y = u8::try_from(i32::from(self.y) + dy).ok()?;
        Some(Self { y, x }).filter(|&pos| map.contains(pos))
    }

    /// The number of steps to another cell on an empty map.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The extent of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub width: u8,
    /// Rows.
    pub height: u8,
}

impl Size {
    /// The size of every DAT level.
    pub const CC1: Self = Self::new(32, 32);

    /// That many columns and rows.
    pub const fn new(width: u8, height: u8) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether the cell is on the map.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// The cell's place in reading order.
    #[inline]
    pub const fn index(self, pos: Pos) -> usize {
        pos.y as usize * self.width as usize + pos.x as usize
    }

    /// The cell at this place in reading order.
    #[inline]
    pub const fn pos(self, index: usize) -> Pos {
        Pos::new(
            (index % self.width as usize) as u8,
            (index / self.width as usize) as u8,
        )
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Pos> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_numberings_agree_with_their_lists() {
        for index in 0..4 {
            assert_eq!(Dir::from_clockwise(index), Dir::CLOCKWISE[index as usize]);
            assert_eq!(Dir::from_clockwise(index).clockwise(), index);
            assert_eq!(
                Dir::ALL[index as usize].turned(1),
                Dir::ALL[index as usize].right()
            );
        }
    }

    #[test]
    fn corners_name_their_walls() {
        assert_eq!(
            Corner::SouthEast.walls(),
            Sides::of(Dir::South).with(Dir::East)
        );
    }

    #[test]
    fn steps_stop_at_the_edge() {
        assert_eq!(Pos::new(0, 3).step(Dir::West, Size::CC1), None);
        assert_eq!(Pos::new(31, 3).step(Dir::East, Size::CC1), None);
        assert_eq!(
            Pos::new(31, 3).step(Dir::North, Size::CC1),
            Some(Pos::new(31, 2))
        );
    }
}
