//! The promises of history and of the store.

mod history;
mod records;
