//! Solving levels and shortening routes, with the real engines. See [`Search`].
//!
//! A relaxed model of the level ranks states, but only an engine says that a route wins, and only
//! an exhaustive search on exact keys says `optimal` or `unsolvable`. `docs/search.md` has the method.

mod chores;
mod conditions;
mod creep;
mod deed;
mod distances;
mod effort;
mod estimate;
mod follow;
mod frontier;
mod haul;
mod jobs;
mod model;
mod polish;
mod portfolio;
mod problem;
mod proof;
mod pushes;
mod region;
mod relaxed;
mod route;
mod search;
mod shortcut;
mod sketch;
mod steps;
mod stride;
mod survey;
mod tour;
mod tree;
mod walk;
mod weights;

pub use search::{Options, Progress, Search, Verdict};
