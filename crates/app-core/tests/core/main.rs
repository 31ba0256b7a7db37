//! The promises of history and of the store.

mod backups;
mod community;
mod experiments;
mod hints;
mod history;
mod records;
mod workers;
