//! A 32 by 32 map of two layers, with its lists.

use serde::{Deserialize, Serialize};

use super::Tile;
use crate::{Pos, Size};
use std::ops::{Index, IndexMut};

/// One layer of the map. Indexing it off the map panics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layer(Box<[Tile; 1024]>);

impl Layer {
    /// A layer of one tile.
    pub fn filled(tile: Tile) -> Self {
        Self(Box::new([tile; 1024]))
    }

    /// The tiles in reading order.
    #[inline]
    pub fn tiles(&self) -> &[Tile; 1024] {
        &self.0
    }

    /// The tiles in reading order.
    #[inline]
    pub fn tiles_mut(&mut self) -> &mut [Tile; 1024] {
        &mut self.0
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self::filled(Tile::Floor)
    }
}

impl Index<Pos> for Layer {
    type Output = Tile;
    #[inline]
    fn index(&self, pos: Pos) -> &Tile {
        &self.0[Size::CC1.index(pos)]
    }
}

impl IndexMut<Pos> for Layer {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut Tile {
        &mut self.0[Size::CC1.index(pos)]
    }
}

/// Both layers of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    /// What is on top.
    pub upper: Tile,
    /// What is underneath; floor under a lone tile.
    pub lower: Tile,
}

/// A connection from a button to what it works. Either end may be off the map or on the wrong tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Link {
    /// The button's cell.
    pub button: Pos,
    /// The trap's or clone machine's cell.
    pub target: Pos,
}

/// The map of a DAT level. The order of every list affects play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Board {
    /// The upper layer.
    pub upper: Layer,
    /// The lower layer.
    pub lower: Layer,
    /// The chips that open the socket.
    pub chips_needed: u16,
    /// Brown buttons and their traps.
    pub traps: Vec<Link>,
    /// Red buttons and their clone machines.
    pub cloners: Vec<Link>,
    /// The monsters that move in MS, in the order in which they do.
    pub monsters: Vec<Pos>,
}

impl Board {
    /// Both layers of a cell, or `None` off the map.
    #[inline]
    pub fn stack(&self, pos: Pos) -> Option<Stack> {
        Size::CC1.contains(pos).then(|| Stack {
            upper: self.upper[pos],
            lower: self.lower[pos],
        })
    }
}
