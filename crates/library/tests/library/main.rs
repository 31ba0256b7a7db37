//! Properties of the readers and writers, and of saving.

mod editing;
mod promises;
mod properties;
mod wiring;
