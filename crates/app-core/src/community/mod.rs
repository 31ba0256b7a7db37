//! The community's sets and records, from the Bit Busters Club service.
//!
//! Every front end goes through a [`Service`], whose methods each begin a [`Job`]. Nothing else
//! uses the network. What a job brings is kept in the store, so [`Catalog::load`],
//! [`KeptSet::all`](crate::KeptSet::all) and [`Records::cached`] work offline.

mod catalog;
mod download;
mod error;
#[cfg_attr(not(target_arch = "wasm32"), path = "http_desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "http_web.rs")]
mod http;
mod job;
mod records;
mod reply;
mod report;
mod service;
mod transfer;

pub(crate) use catalog::CATALOG;
pub use catalog::{Catalog, Game, Listing, OFFICIAL, Official};
pub use download::Download;
pub use error::{Cause, Error};
pub use job::Job;
pub use records::{Mark, Record, Records};
pub(crate) use records::{RECORDS, Scoreboards};
pub use report::ScoreReport;
pub use service::Service;
pub use transfer::Progress;

/// Reads bytes as each kind of reply that the service gives, and returns how many entries were
/// understood. It is the way in for a fuzzer.
#[doc(hidden)]
pub fn read_replies(bytes: &[u8]) -> usize {
    let sets = catalog::read_list(Game::Cc1, bytes).map_or(0, |list| list.entries.len());
    let packs = records::read_packs(bytes).map_or(0, |list| list.entries.len());
    let levels = records::read_levels(bytes).map_or(0, |list| list.entries.len());
    sets + packs + levels
}
