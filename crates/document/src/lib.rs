//! The editor without an interface: a pack being edited, its drawing tools, history and files.
//!
//! ```
//! use chipwright_document::{Brush, Depth, PackFile, draw};
//! use chipwright_level::{Pos, Ruleset, cc1::Tile};
//!
//! let (mut doc, home) = PackFile::create(Ruleset::Lynx);
//! let room = draw::outline(Pos::new(2, 2), Pos::new(14, 6));
//! doc.edit("Draw", |level| draw::paint(level, room, Brush::Tile(Tile::Wall), Depth::Natural));
//! assert!(home.is_behind(&doc));
//! doc.undo();
//! assert!(!home.is_behind(&doc));
//! ```

mod brush;
mod cells;
mod clip;
mod document;
pub mod draw;
mod history;
mod pack_file;
pub mod palette;
mod paths;
mod recovery;
mod symmetry;

pub use brush::{Brush, Depth};
pub use cells::{Content, chips_on_map, hint_tiles, set_cells, set_hint_text};
pub use clip::Clip;
pub use document::{Document, PlaceError, put_solution};
pub use pack_file::{PackFile, Saving};
pub use paths::Paths;
pub use recovery::Recovery;
pub use symmetry::Symmetry;

/// The earlier name of [`PackFile`].
#[deprecated(note = "renamed to `PackFile`")]
pub type Home = PackFile;
