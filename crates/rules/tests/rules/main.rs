//! The rule books' quirks, each as a small picture, and what every engine promises on any level.
//!
//! Expected results come from the books in `docs/reference`, whose sections the comments cite.

mod dat_under_steam;
mod lynx;
mod ms;
mod mscc;
mod properties;
mod random;
mod scene;
mod steam;
mod wires;
