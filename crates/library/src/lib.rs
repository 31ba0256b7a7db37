//! Level sets and solutions as users have them: opened by content, matched, converted and saved.
//!
//! Every `open_` function takes a path and has a `read_` twin that takes bytes, for the browser.
//! Levels and solutions are written through a [`Destination`], which loses nothing that a file held.
//!
//! ```
//! let pack = chipwright_library::open_set("@lessons")?.value;
//! let solutions = chipwright_library::Solutions::of_pack(&pack);
//! assert!(solutions.best(0, pack.ruleset).is_some());
//! # Ok::<(), chipwright_library::Error>(())
//! ```

mod built_in;
mod convert;
mod disk;
mod error;
mod guide;
mod json;
mod matching;
mod picked;
mod save;
mod script;
mod set;
mod solution_file;
mod solutions;
mod tree;

pub use built_in::{BUILT_IN, built_in, full_name, names_built_in};
pub use convert::{
    Encoded, Loss, SetFormat, SolutionFormat, convert_alone, encode_set, encode_solutions,
    join_sets, pick_levels, renew_passwords, save_set, save_solutions,
};
pub use disk::{is_same_file, read_file, write_atomically};
pub use error::{Error, Loaded, printable};
pub use guide::{Guide, play_guide, write_guide};
pub use picked::{Picked, Purpose, choose_ruleset, open_with_routes};
pub use save::{Destination, Merged, Release, Saved, merge_solutions, tile_world_name};
pub use set::{open_set, read_set};
pub use solution_file::{SolutionFile, open_solutions, read_solutions};
pub use solutions::{Solutions, retime, settle};
