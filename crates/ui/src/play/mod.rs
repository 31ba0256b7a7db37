//! A game on the screen with its counters beside it: live in [`PlayView`], recorded in [`ReplayView`].

mod banner;
mod hud;
mod layout;
mod live;
mod pointer;
mod replay;

pub use hud::Briefing;
pub use live::{Play, PlayEvent, PlayView};
pub use replay::{ReplayView, Replaying};
