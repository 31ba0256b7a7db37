//! The rule books' quirks, each as a small picture, and what every engine promises on any level.
//!
//! Expected results come from the books in `docs/reference`, whose sections the comments cite.

mod dat_under_steam;
mod glitches;
mod ice_blocks;
mod lynx;
mod ms;
mod ms_1992;
mod properties;
mod random;
mod scene;
mod setting;
mod steam;
mod wires;
