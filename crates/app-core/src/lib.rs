//! The app without an interface, shared by the window, the terminal, the editor and the workbench.
//!
//! A [`Timeline`] is a game that can be wound to any tick. A [`Run`] is a person playing on one, and
//! a [`bench::Bench`] is a set of routes. A [`quest::Quest`] searches for either. A [`Profile`] keeps
//! settings and wins in a [`Store`].

mod background;
pub mod bench;
mod clock;
mod controls;
mod level_key;
pub mod link;
mod open_set;
mod profile;
pub mod quest;
mod run;
mod settings;
mod store;
pub mod tile_world;
mod timeline;

pub use background::{Background, Sliced};
pub use clock::{Clock, seconds};
pub use level_key::LevelKey;
pub use open_set::{Import, OpenSet, Progress};
pub use profile::{Credit, Profile, Win, Wins};
pub use run::{Pace, Run};
pub use settings::{KeyRepeat, Place, Settings, TouchStyle};
#[cfg(not(target_arch = "wasm32"))]
pub use store::FolderShelf;
pub use store::{MemoryShelf, Shelf, Store};
pub use timeline::{Listed, Timeline};
