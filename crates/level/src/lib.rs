//! Positions, tiles, levels and replays as plain data.
//!
//! A [`Level`] holds whatever its file held, valid or not. Starting a game is the checked step.

pub mod cc1;
pub mod cc2;
mod geometry;
mod input;
mod level;
mod pack;
mod replay;
mod ruleset;
mod setting;
mod vocabulary;

pub use geometry::{Corner, Dir, Pos, Sides, Size};
pub use input::{Input, Keys};
pub use level::{Board, Level};
pub use pack::{Markup, Pack, Sources, Story, StyledPage};
pub use replay::{MouseTiming, Move, Replay, Start};
pub use ruleset::Ruleset;
pub use setting::Setting;
pub use vocabulary::{Button, Color, Kind, Tool};
