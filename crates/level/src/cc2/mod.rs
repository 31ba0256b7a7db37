//! The second game's tiles and maps, as a C2M file holds them.

mod board;
mod item;
mod terrain;

pub use board::{Actor, BlobMode, Board, Cell, Options, View};
pub use item::Item;
pub use terrain::{Gate, Railroad, Style, Terrain, Track};
