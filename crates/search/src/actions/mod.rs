//! What a planner can do in a state: single moves, and macro actions made of many.

mod execute;
mod haul;
pub(crate) mod itinerary;
pub(crate) mod macros;
pub(crate) mod step;
mod tools;
mod walk;
