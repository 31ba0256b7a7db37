//! The app without an interface, shared by the window, the terminal, the editor and the workbench.
//!
//! A [`Timeline`] is a game that can be wound to any tick. A [`Run`] is a person playing on one, and
//! a [`workbench::Workbench`] is a set of routes. A [`search_job::SearchJob`] searches for either. A [`Profile`] keeps
//! settings and wins in a [`Store`].

mod background;
pub mod backup;
mod clock;
pub mod community;
mod controls;
mod kept_set;
mod level_key;
pub mod link;
mod numbers;
mod open_set;
mod profile;
mod run;
pub mod search_job;
mod settings;
mod store;
pub mod tile_world;
mod timeline;
pub mod workbench;
pub mod worker;

pub use background::{Background, Sliced};
pub use clock::{Clock, seconds};
pub use kept_set::KeptSet;
pub use level_key::LevelKey;
pub use numbers::{counted, grouped};
pub use open_set::{Import, OpenSet, Progress};
pub use profile::{Credit, Profile, UnsavedWins, Win, Wins};
pub use run::{Pace, Run};
pub use settings::{KeyRepeat, Place, Settings, TouchStyle};
#[cfg(not(target_arch = "wasm32"))]
pub use store::FolderStorage;
pub use store::{MemoryStorage, Storage, Store, merge_stored};
pub use timeline::{Listed, Timeline};

/// The earlier name of [`Storage`].
pub use store::Storage as Shelf;
/// The earlier name of [`FolderStorage`].
#[cfg(not(target_arch = "wasm32"))]
#[deprecated(note = "renamed to `FolderStorage`")]
pub type FolderShelf = FolderStorage;
/// The earlier name of [`MemoryStorage`].
#[deprecated(note = "renamed to `MemoryStorage`")]
pub type MemoryShelf = MemoryStorage;

/// The earlier names of what is in [`workbench`].
pub mod bench {
    pub use crate::workbench::{BranchSummary as Survey, Workbench as Bench, *};
}

/// The earlier names of what is in [`search_job`].
pub mod quest {
    pub use crate::search_job::{Goal as Wish, JobProgress as Standing, SearchJob as Quest, *};
}
