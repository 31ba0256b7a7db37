//! The first game's tiles and maps, as a DAT file holds them.

mod board;
mod tile;

pub use board::{Board, Layer, Link, Stack};
pub use tile::{Reserved, Tile};
