//! Our own text formats: the pack (`docs/text-pack.md`) and the route (`docs/routes.md`).

mod amend;
mod entries;
mod grid;
mod kept;
pub mod moves;
mod names;
pub mod pack;
mod pack_writer;
pub mod route;
mod setting;
mod solution;
mod story;

pub use amend::comments;
pub use kept::unused_parts;
pub use names::describe_cell;
