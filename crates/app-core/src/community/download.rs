//! Getting one set: finding it, fetching it, checking it and keeping it.

use chipwright_formats::FileKind;
use chipwright_level::Pack;
use chipwright_library::{Loaded, read_set};

use super::job::Client;
use super::reply::{self, is_same_name};
use super::{Catalog, Cause, Game, Job, Listing, OFFICIAL, Service};
use crate::{KeptSet, Store};

const COMMERCIAL: [&str; 6] = [
    "cc1",
    "cc2",
    "chips",
    "chips.dat",
    "chip's challenge",
    "chip's challenge 2",
];

/// A set that has come, and opens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Download {
    /// Its entry in the store.
    pub set: KeptSet,
    /// Its levels.
    pub pack: Loaded<Pack>,
    /// Whether the store took it. If not, the store has a report of why.
    pub is_kept: bool,
}

impl Service {
    /// Downloads the set that [goes by](Listing::choose) `name`, in place of any edition of it in the store.
    pub fn download(&self, store: &mut Store, name: &str) -> Job<Download> {
        let (mut catalog, name) = (Catalog::load(store), name.to_owned());
        Job::new(self, async move |client| {
            let official = OFFICIAL.iter().find(|pack| is_same_name(pack.name, &name));
            let games = official.map_or(Game::ALL.to_vec(), |pack| vec![pack.game]);
            catalog.fetch(&client, &games).await;
            let fetched = match find(&catalog, &name) {
                Ok(listing) => fetch(&client, &catalog, listing)
                    .await
                    .map_err(|cause| cause.about(listing.title())),
                Err(cause) => Err(cause.about(&name)),
            };
            move |store: &mut Store| {
                catalog.save(store);
                let (listing, bytes, mut pack) = fetched?;
                let mut set = KeptSet::of_download(listing, &pack.value);
                pack.value.name.clone_from(&set.title);
                let is_kept = set.keep_download(store, &bytes);
                Ok(Download { set, pack, is_kept })
            }
        })
    }
}

fn find<'a>(catalog: &'a Catalog, name: &str) -> Result<&'a Listing, Cause> {
    Listing::choose(&catalog.search(""), name).map_err(|cause| {
        match (cause, catalog.failures.first()) {
            (Cause::NotListed, _) if COMMERCIAL.iter().any(|game| is_same_name(game, name)) => {
                Cause::Commercial
            }
            (Cause::NotListed, Some((_, failure))) => failure.clone(),
            (cause, _) => cause,
        }
    })
}

async fn fetch(
    client: &Client,
    catalog: &Catalog,
    listing: &Listing,
) -> Result<(Listing, Vec<u8>, Loaded<Pack>), Cause> {
    let bytes = match (&listing.address, listing.id) {
        (Some(address), _) => client.set(address).await?,
        (None, Some(_)) => return Err(Cause::NotAllowed),
        // If the list did not come either, that is the first thing to mend.
        (None, None) => from_mirror(client, listing).await.map_err(|cause| {
            catalog
                .failures
                .first()
                .map_or(cause, |(_, failure)| failure.clone())
        })?,
    };
    let pack = open(listing, &bytes)?;
    Ok((listing.clone(), bytes, pack))
}

async fn from_mirror(client: &Client, listing: &Listing) -> Result<Vec<u8>, Cause> {
    let mut reply = Err(Cause::NotListed);
    for address in client
        .service
        .mirrored(&listing.key())
        .iter()
        .filter(|_| listing.game == Game::Cc1)
    {
        reply = client.set(address).await;
        if !matches!(reply, Err(Cause::Status(404))) {
            break;
        }
    }
    reply
}

fn open(listing: &Listing, bytes: &[u8]) -> Result<Loaded<Pack>, Cause> {
    let unreadable = |cause: &str| Cause::Unreadable(reply::line(cause));
    match FileKind::of(bytes) {
        // A designer's own damaged file is let through if all of it has come.
        Ok(FileKind::Dat) if is_cut_dat(bytes) && listing.size != Some(bytes.len()) => {
            return Err(Cause::Cut);
        }
        Ok(FileKind::Dat | FileKind::Zip | FileKind::C2m) => {}
        _ => return Err(unreadable("it is not a level set")),
    }
    let pack =
        read_set(listing.title(), bytes).map_err(|error| unreadable(&error.fault.to_string()))?;
    if pack.value.levels.is_empty() {
        return Err(unreadable("it has no levels"));
    }
    Ok(pack)
}

/// Whether a DAT ends before its last level does. The reader would make do with the levels before.
fn is_cut_dat(bytes: &[u8]) -> bool {
    let word = |at: usize| {
        Some(usize::from(u16::from_le_bytes(
            *bytes.get(at..)?.first_chunk()?,
        )))
    };
    let end = word(4).and_then(|levels| (0..levels).try_fold(6, |at, _| Some(at + 2 + word(at)?)));
    end.is_none_or(|end| end > bytes.len())
}
