//! The promises of history and of the store.

mod experiments;
mod history;
mod records;
