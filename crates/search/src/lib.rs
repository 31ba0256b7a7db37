//! Solving levels and shortening routes, with the real engines. See [`Search`].
//!
//! A [`Heuristic`] ranks states, but only an engine says that a route wins, and only an exhaustive
//! search on exact keys says `optimal` or `unsolvable`. `docs/search.md` has the method.

mod abstraction;
mod actions;
mod adapt;
mod attempt;
mod budget;
mod builder;
mod context;
mod effort;
mod heuristic;
mod jobs;
mod optimize;
mod planner;
mod problem;
mod search;
mod starts;
mod stats;
mod tour;

pub use attempt::Attempt;
pub use budget::Budget;
pub use builder::Builder;
pub use heuristic::{Heuristic, State, estimates_along};
pub use planner::PlannerKind;
pub use search::{Options, Progress, Search, Verdict};
pub use stats::PlannerStats;
