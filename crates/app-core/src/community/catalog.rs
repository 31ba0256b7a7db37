//! The community's sets: the official ones, the service's lists, and searching them.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::job::Client;
use super::reply::{self, List, is_same_name};
use super::{Cause, Error, Job, Service};
use crate::Store;

pub(crate) const CATALOG: &str = "community.json";

/// The game that a set is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    /// The first game, whose sets are DAT files.
    Cc1,
    /// The second, whose sets are zips.
    Cc2,
}

impl Game {
    pub(super) const ALL: [Self; 2] = [Self::Cc1, Self::Cc2];

    /// `CC1` or `CC2`.
    pub fn name(self) -> &'static str {
        ["CC1", "CC2"][self as usize]
    }
}

/// One of the packs that the community has voted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Official {
    /// The name that everyone knows it by.
    pub name: &'static str,
    /// Its game.
    pub game: Game,
    /// How many levels it has.
    pub levels: usize,
    /// How hard it is, from 1 to 5.
    pub difficulty: u8,
    /// A sentence about it.
    pub about: &'static str,
}

const fn official(name: &'static str, difficulty: u8, about: &'static str) -> Official {
    Official {
        name,
        game: Game::Cc1,
        levels: 149,
        difficulty,
        about,
    }
}

/// The official packs, easiest first.
pub const OFFICIAL: [Official; 7] = [
    official(
        "CCLP1",
        1,
        "Made for newcomers. It teaches each element, and then builds up gently.",
    ),
    official(
        "CCLP4",
        2,
        "The natural next step, with a little of everything.",
    ),
    official(
        "CCLP2",
        3,
        "The first pack that fans made. It uses tricks of the MS rules.",
    ),
    official(
        "CCLXP2",
        3,
        "CCLP2, reworked so that it can be played under the Lynx rules.",
    ),
    Official {
        game: Game::Cc2,
        levels: 200,
        ..official(
            "CC2LP1",
            4,
            "For the second game, with its wires, tools and two players.",
        )
    },
    official(
        "CCLP5",
        4,
        "Large and inventive levels, for practised players.",
    ),
    official(
        "CCLP3",
        5,
        "It starts kindly, and ends with long and very hard puzzles.",
    ),
];

/// A set as the service lists it. Its texts have no control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The service's number for it. `None` for an official pack that is not in the list.
    pub id: Option<u32>,
    /// Its game.
    pub game: Game,
    /// Its short name.
    pub name: String,
    title: Option<String>,
    /// What its designer says of it.
    pub description: String,
    /// How many levels it is said to have.
    pub levels: Option<usize>,
    pub(super) size: Option<usize>,
    updated: Option<String>,
    pub(super) address: Option<String>,
}

impl Listing {
    fn unlisted(official: &Official) -> Self {
        Self {
            id: None,
            game: official.game,
            name: official.name.into(),
            title: None,
            description: official.about.into(),
            levels: Some(official.levels),
            size: None,
            updated: None,
            address: None,
        }
    }

    /// What to call it.
    pub fn title(&self) -> &str {
        self.title.as_ref().unwrap_or(&self.name)
    }

    /// The official pack that it is.
    pub fn official(&self) -> Option<&'static Official> {
        let is_it =
            |pack: &&Official| pack.game == self.game && pack.name.eq_ignore_ascii_case(&self.name);
        OFFICIAL.iter().find(is_it)
    }

    /// A name of our own making that no other set has: `CCLP1`, or `cc1-123`.
    pub fn key(&self) -> String {
        self.official()
            .map_or_else(|| self.numbered(), |pack| pack.name.into())
    }

    fn numbered(&self) -> String {
        format!(
            "{}-{}",
            self.game.name().to_lowercase(),
            self.id.unwrap_or(0)
        )
    }

    /// Whether it may be downloaded, as far as is known.
    pub fn is_downloadable(&self) -> bool {
        self.address.is_some() || self.id.is_none()
    }

    /// The day of this edition, such as `2024-03-01`.
    pub fn date(&self) -> Option<&str> {
        self.updated.as_ref()?.get(..10)
    }

    /// The numbers of its date and time, which order editions however they are punctuated.
    pub(crate) fn edition(&self) -> [u32; 6] {
        let parts = self
            .updated
            .iter()
            .flat_map(|date| date.split(|c: char| !c.is_ascii_digit()));
        let mut numbers = parts.filter_map(|part| part.parse().ok());
        std::array::from_fn(|_| numbers.next().unwrap_or(0))
    }

    /// The one of `sets` that goes by `name`: as its key, else its name, else its title, else its id.
    pub fn choose<'a>(sets: &[&'a Self], name: &str) -> Result<&'a Self, Cause> {
        let ways: [&dyn Fn(&Self) -> String; 5] = [
            &Self::key,
            &Self::numbered,
            &|set| set.name.clone(),
            &|set| set.title().into(),
            &|set| set.id.map_or(set.key(), |id| id.to_string()),
        ];
        for way in ways {
            let named = sets
                .iter()
                .copied()
                .filter(|set| is_same_name(&way(set), name));
            match named.collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only),
                ref several => {
                    return Err(Cause::Ambiguous(
                        several.iter().map(|set| set.key()).collect(),
                    ));
                }
            }
        }
        Err(Cause::NotListed)
    }
}

pub(super) fn read_list(game: Game, bytes: &[u8]) -> Result<List<Listing>, Cause> {
    let mut list = reply::list(bytes, |set| {
        let title = reply::text(&set["display_name"]);
        let address = set["download_url"].as_str().map(str::trim);
        Some(Listing {
            id: Some(reply::number(&set["id"])?),
            game,
            name: reply::text(&set["pack_name"]).or(title.clone())?,
            title,
            description: reply::paragraph(&set["description"]),
            levels: reply::number(&set["level_count"]),
            size: reply::number(&set["file_size"]),
            updated: reply::text(&set["last_updated"]).or(reply::text(&set["release_date"])),
            address: address
                .filter(|address| !address.is_empty())
                .map(Into::into),
        })
    })?;
    let (mut keys, count) = (HashSet::new(), list.entries.len());
    list.entries.retain(|set| keys.insert(set.key()));
    list.skipped += count - list.entries.len();
    Ok(list)
}

type Lists = BTreeMap<Game, Vec<Listing>>;

#[derive(Default, Serialize, Deserialize)]
struct Document {
    lists: Lists,
}

/// Every set that is known of: the service's lists as they were last fetched, and the official packs.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    lists: Lists,
    /// The official packs in their order, and then the rest by title.
    sets: Vec<Listing>,
    fresh: Vec<Game>,
    pub(super) failures: Vec<(Game, Cause)>,
    skipped: usize,
}

impl Catalog {
    /// What the store knows. Nothing is contacted.
    pub fn load(store: &mut Store) -> Self {
        let mut catalog = Self {
            lists: store.load::<Document>(CATALOG).lists,
            ..Self::default()
        };
        catalog.arrange();
        catalog
    }

    fn arrange(&mut self) {
        self.sets = self.lists.values().flatten().cloned().collect();
        for pack in &OFFICIAL {
            // Only the first game has a mirror.
            let may_be_had = pack.game == Game::Cc1 || !self.lists.contains_key(&pack.game);
            if may_be_had && self.sets.iter().all(|set| set.official() != Some(pack)) {
                self.sets.push(Listing::unlisted(pack));
            }
        }
        let rank = |set: &Listing| {
            OFFICIAL
                .iter()
                .position(|pack| set.official() == Some(pack))
                .unwrap_or(usize::MAX)
        };
        self.sets.sort_by(|a, b| {
            rank(a)
                .cmp(&rank(b))
                .then_with(|| natord::compare_ignore_case(a.title(), b.title()))
        });
    }

    /// Fetches the lists of these games. One that does not come stays as it was.
    pub(super) async fn fetch(&mut self, client: &Client, games: &[Game]) {
        let ask = |game: &Game| {
            (
                *game,
                client.list(&format!("/custom-packs/{}", game.name().to_lowercase())),
            )
        };
        for (game, reply) in games.iter().map(ask).collect::<Vec<_>>() {
            match reply.await.and_then(|bytes| read_list(game, &bytes)) {
                Ok(list) => {
                    self.skipped += list.skipped;
                    self.lists.insert(game, list.entries);
                    self.fresh.push(game);
                }
                Err(cause) => self.failures.push((game, cause)),
            }
        }
        self.arrange();
    }

    pub(super) fn save(&self, store: &mut Store) {
        if !self.fresh.is_empty() {
            let fresh = || {
                self.fresh
                    .iter()
                    .map(|game| (*game, self.lists[game].clone()))
            };
            store.update(CATALOG, |stored: &mut Document| {
                stored.lists.extend(fresh())
            });
        }
    }

    /// Whether any of the service's lists has ever been fetched.
    pub fn has_lists(&self) -> bool {
        !self.lists.is_empty()
    }

    /// The sets that have every one of `words` in their name, title or description. The official packs
    /// come first, and those that match only by their description last.
    pub fn search(&self, words: &str) -> Vec<&Listing> {
        let words = words.to_lowercase();
        let has_all = |text: &str| words.split_whitespace().all(|word| text.contains(word));
        let (mut named, mut described) = (Vec::new(), Vec::new());
        for set in &self.sets {
            let names = format!("{} {} {}", set.name, set.title(), set.key()).to_lowercase();
            if has_all(&names) {
                named.push(set);
            } else if has_all(&format!("{names} {}", set.description.to_lowercase())) {
                described.push(set);
            }
        }
        [named, described].concat()
    }

    /// What the user should be told of the fetch that made it.
    pub fn warnings(&self) -> Vec<String> {
        let about = |wanted: &str, cause: &Cause, is_known: bool| {
            let instead = if is_known {
                " The list from last time is shown."
            } else {
                ""
            };
            let error = cause.clone().about(wanted).to_string();
            let stop = if is_known && !error.ends_with('?') {
                "."
            } else {
                ""
            };
            format!("{error}{stop}{instead}")
        };
        let mut warnings: Vec<String> = match &self.failures[..] {
            [(_, a), (_, b)] if a == b => vec![about(LIST, a, self.has_lists())],
            failures => failures
                .iter()
                .map(|(game, cause)| {
                    about(
                        &format!("the list of {} sets", game.name()),
                        cause,
                        self.lists.contains_key(game),
                    )
                })
                .collect(),
        };
        warnings.extend(match self.skipped {
            0 => None,
            1 => Some("1 entry in the service's list cannot be read, and is left out".into()),
            count => Some(format!(
                "{count} entries in the service's list cannot be read, and are left out"
            )),
        });
        warnings
    }
}

const LIST: &str = "the list of sets";

impl Service {
    /// Fetches the lists of sets. It fails only if none comes and none is known: see [`Catalog::warnings`].
    pub fn catalog(&self, store: &mut Store) -> Job<Catalog> {
        let mut catalog = Catalog::load(store);
        Job::new(self, async move |client| {
            catalog.fetch(&client, &Game::ALL).await;
            move |store: &mut Store| -> Result<Catalog, Error> {
                catalog.save(store);
                match catalog.failures.first() {
                    Some((_, cause)) if !catalog.has_lists() => Err(cause.clone().about(LIST)),
                    _ => Ok(catalog),
                }
            }
        })
    }
}
