//! Solving levels and shortening routes, with the real engines. See [`Search`].
//!
//! A relaxed model of the level ranks states, but only an engine says that a route wins, and only
//! an exhaustive search on exact keys says `optimal` or `unsolvable`. `docs/search.md` has the method.

mod conditions;
mod effort;
mod estimate;
mod explore;
mod follow;
mod jobs;
mod polish;
mod portfolio;
mod problem;
mod proof;
mod pushes;
mod relaxed;
mod reorder;
mod route;
mod search;
mod shortcut;
mod steps;
mod survey;
mod tree;

pub use search::{Options, Progress, Search, Verdict};
