//! The promises of history and of the store.

mod experiments;
mod hints;
mod history;
mod records;
mod workers;
