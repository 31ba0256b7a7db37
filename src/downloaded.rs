//! The packs that have been downloaded, whose names serve as SET.

use std::path::Path;

use chipwright_app_core::community::{Cause, Listing};
use chipwright_app_core::{KeptSet, Store};
use chipwright_level::Pack;
use chipwright_library::{Error, Loaded, names_built_in};

use crate::output::warn;

/// Does some work with the user's store, and warns of any trouble that it has had.
pub(crate) fn with_store<T>(work: impl FnOnce(&mut Store) -> T) -> T {
    let mut store = Store::home();
    let outcome = work(&mut store);
    store.take_reports().iter().for_each(warn);
    outcome
}

/// The downloaded pack that goes by `name`.
pub(crate) fn named(store: &mut Store, name: &str) -> Result<Option<KeptSet>, Error> {
    let kept = KeptSet::all(store);
    let listings: Vec<_> = kept.iter().filter_map(|set| set.listing.as_ref()).collect();
    match Listing::choose(&listings, name) {
        Ok(listing) => Ok(kept.iter().find(|set| set.is_download_of(listing)).cloned()),
        Err(Cause::NotListed) => Ok(None),
        Err(cause) => Err(Error::new(name, cause.to_string())),
    }
}

/// The downloaded pack that a SET names. A file or a built-in pack comes first.
pub(crate) fn find(set: &Path) -> Result<Option<KeptSet>, Error> {
    if set.exists() || names_built_in(set) {
        return Ok(None);
    }
    named(&mut Store::home(), &set.to_string_lossy())
}

fn open_or(
    set: &Path,
    open: impl FnOnce() -> Result<Loaded<Pack>, Error>,
) -> Result<Loaded<Pack>, Error> {
    find(set)?.map_or_else(open, |kept| kept.open(&Store::home()))
}

/// [`chipwright_library::open_set`], for a SET.
pub(crate) fn open_set(set: &Path) -> Result<Loaded<Pack>, Error> {
    open_or(set, || chipwright_library::open_set(set))
}

/// [`chipwright_library::open_with_routes`], for a SET.
pub(crate) fn open_with_routes(set: &Path) -> Result<Loaded<Pack>, Error> {
    open_or(set, || chipwright_library::open_with_routes(set))
}
