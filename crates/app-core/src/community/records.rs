//! The scoreboard: which scored pack a set is, its records, and how a win stands against them.

use std::collections::BTreeMap;
use std::fmt;

use chipwright_level::{Level, Pack, Ruleset};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::job::Client;
use super::reply::{self, List, is_same_name};
use super::{Cause, Job, Service};
use crate::Store;
use crate::store::Merge;

pub(crate) const RECORDS: &str = "records.json";

/// The most scored packs whose levels are fetched for one set.
const MOST_CANDIDATES: usize = 20;
const NOT_IN_A_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// The best times of a level under one ruleset, in seconds left, or its best scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The best that anyone has reported.
    pub bold: Option<i32>,
    /// The best that a second player has also reached.
    pub confirmed: Option<i32>,
    /// The best for which a route is published.
    pub public: Option<i32>,
}

/// How a time stands, in the community's notation, which is how it displays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `b+N`.
    AboveBold(i64),
    /// `bc`: the bold, where that is not yet confirmed.
    ConfirmsBold,
    /// `b`: the confirmed bold.
    Bold,
    /// `pc`: above the confirmed time, and below the bold.
    AboveConfirmed,
    /// `p+N`.
    AbovePublic(i64),
    /// `p`.
    Public,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AboveBold(by) => write!(f, "b+{by}"),
            Self::ConfirmsBold => f.write_str("bc"),
            Self::Bold => f.write_str("b"),
            Self::AboveConfirmed => f.write_str("pc"),
            Self::AbovePublic(by) => write!(f, "p+{by}"),
            Self::Public => f.write_str("p"),
        }
    }
}

impl Record {
    /// How far `value` is above the bold. It is negative for one that falls short.
    pub fn gap(&self, value: impl Into<i64>) -> Option<i64> {
        Some(value.into() - i64::from(self.bold?))
    }

    /// The mark that `value` earns, if any.
    pub fn mark(&self, value: impl Into<i64>) -> Option<Mark> {
        let value = value.into();
        let above = |record: Option<i32>| Some(value - i64::from(record?));
        match (above(self.bold), above(self.confirmed), above(self.public)) {
            (Some(by @ 1..), ..) => Some(Mark::AboveBold(by)),
            (Some(0), Some(..=0), _) => Some(Mark::Bold),
            (Some(0), ..) => Some(Mark::ConfirmsBold),
            (Some(_), Some(1..), _) => Some(Mark::AboveConfirmed),
            (.., Some(by @ 1..)) => Some(Mark::AbovePublic(by)),
            (.., Some(0)) => Some(Mark::Public),
            _ => None,
        }
    }

    /// The gap of `value` in words, such as `4 short of the bold`. With no bold, that to the public record.
    pub fn standing(&self, value: impl Into<i64>) -> Option<String> {
        let (record, name) = self
            .bold
            .zip(Some("bold"))
            .or(self.public.zip(Some("public record")))?;
        Some(match value.into() - i64::from(record) {
            0 => format!("Tied with the {name}"),
            gap @ 1.. => format!("{gap} above the {name}"),
            gap => format!("{} short of the {name}", -gap),
        })
    }
}

/// `Bold 345, public 340`.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.bold, self.public) {
            (Some(bold), Some(public)) => write!(f, "Bold {bold}, public {public}"),
            (Some(bold), None) => write!(f, "Bold {bold}"),
            (None, Some(public)) => write!(f, "Public {public}"),
            (None, None) => f.write_str("No record"),
        }
    }
}

/// What records are filed under, such as `ms time`.
fn category(ruleset: Ruleset, metric: &str) -> String {
    let rules = if ruleset.is_lynx() {
        Ruleset::Lynx
    } else {
        ruleset
    };
    format!("{} {metric}", rules.name())
}

fn read_category(entry: &Value) -> Option<String> {
    Some(
        format!(
            "{} {}",
            reply::text(&entry["rule_type"])?,
            reply::text(&entry["metric"])?
        )
        .to_lowercase(),
    )
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ScoredLevel {
    level: usize,
    name: Option<String>,
    time_limit: Option<u32>,
    chips: Option<u32>,
    records: BTreeMap<String, Record>,
}

impl ScoredLevel {
    /// What the scoreboard leaves unsaid is no difference.
    fn is(&self, level: &Level) -> bool {
        self.name
            .as_ref()
            .is_none_or(|name| is_same_name(name, &level.title))
            && self
                .time_limit
                .is_none_or(|limit| limit == u32::from(level.time_limit))
            && self.chips.is_none_or(|chips| chips == level.chips_needed())
    }
}

/// The records of one scored pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    pack: String,
    level_count: Option<usize>,
    /// The categories that the scoreboard ranks.
    ranked: Vec<String>,
    /// Seconds since 1970.
    fetched: u64,
    /// In order of their numbers.
    levels: Vec<ScoredLevel>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Scoreboards {
    packs: Vec<Records>,
}

impl Merge for Scoreboards {
    fn merge(&mut self, theirs: Self) {
        for records in theirs.packs {
            match self.packs.iter_mut().find(|ours| ours.pack == records.pack) {
                Some(ours) if ours.fetched < records.fetched => *ours = records,
                Some(_) => {}
                None => self.packs.push(records),
            }
        }
    }
}

fn now() -> u64 {
    let since = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH);
    since.unwrap_or_default().as_secs()
}

impl Records {
    /// The records of `pack` as they were last fetched. Nothing is contacted.
    pub fn cached(store: &mut Store, pack: &Pack) -> Option<Self> {
        let known = store.load::<Scoreboards>(RECORDS).packs;
        known.into_iter().find(|records| records.are_of(pack))
    }

    /// Whether the levels are those of `pack`. Most of them must be there by name to tell.
    pub(crate) fn are_of(&self, pack: &Pack) -> bool {
        let is_there = |scored: &ScoredLevel| {
            let level = scored
                .level
                .checked_sub(1)
                .and_then(|index| pack.levels.get(index));
            level.is_some_and(|level| scored.is(level))
        };
        let count = self
            .level_count
            .or(self.levels.last().map(|last| last.level));
        let named = self
            .levels
            .iter()
            .filter(|scored| scored.name.is_some())
            .count();
        count == Some(pack.levels.len())
            && 2 * named >= pack.levels.len().max(1)
            && self.levels.iter().all(is_there)
    }

    /// The scoreboard's name for the pack.
    pub fn pack(&self) -> &str {
        &self.pack
    }

    /// When they were fetched, such as `12 days ago`.
    pub fn age(&self) -> String {
        match now().saturating_sub(self.fetched) / (24 * 60 * 60) {
            0 => "within the last day".into(),
            1 => "a day ago".into(),
            days => format!("{days} days ago"),
        }
    }

    /// The best times of the level with this index.
    pub fn time(&self, index: usize, ruleset: Ruleset) -> Option<Record> {
        self.record(index, &category(ruleset, "time"))
    }

    /// The best scores of the level with this index.
    pub fn score(&self, index: usize, ruleset: Ruleset) -> Option<Record> {
        self.record(index, &category(ruleset, "score"))
    }

    /// Whether the scoreboard ranks scores under these rules, and not only times.
    pub(super) fn ranks_score(&self, ruleset: Ruleset) -> bool {
        let category = category(ruleset, "score");
        self.ranked.contains(&category)
            || (self.ranked.is_empty()
                && self
                    .levels
                    .iter()
                    .any(|level| level.records.contains_key(&category)))
    }

    fn record(&self, index: usize, category: &str) -> Option<Record> {
        let place = self
            .levels
            .binary_search_by_key(&(index + 1), |scored| scored.level)
            .ok()?;
        let record = self.levels[place].records.get(category).copied();
        record.filter(|record| record.bold.or(record.public).is_some())
    }
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The scored packs, without their levels.
pub(super) fn read_packs(bytes: &[u8]) -> Result<List<Records>, Cause> {
    reply::list(bytes, |pack| {
        Some(Records {
            pack: reply::text(&pack["pack"])?.to_lowercase(),
            level_count: reply::number(&pack["level_count"]),
            ranked: each(&pack["valid_configs"])
                .filter_map(read_category)
                .collect(),
            fetched: now(),
            levels: Vec::new(),
        })
    })
}

pub(super) fn read_levels(bytes: &[u8]) -> Result<List<ScoredLevel>, Cause> {
    let record = |entry: &Value| {
        let [bold, confirmed, public] = ["highest_reported", "highest_confirmed", "highest_public"]
            .map(|name| reply::number(&entry["attribs"][name]));
        Some((
            read_category(entry)?,
            Record {
                bold,
                confirmed,
                public,
            },
        ))
    };
    let mut list = reply::list(bytes, |level| {
        Some(ScoredLevel {
            level: reply::number(&level["level"]).filter(|&number| number > 0)?,
            name: reply::text(&level["name"]),
            time_limit: reply::number(&level["time_limit"]),
            chips: reply::number(&level["chips_required"]),
            records: each(&level["level_attribs"]).filter_map(record).collect(),
        })
    })?;
    list.entries.sort_by_key(|scored| scored.level);
    list.entries.dedup_by_key(|scored| scored.level);
    Ok(list)
}

async fn fetch(client: &Client, pack: &Pack) -> Result<Option<Records>, Cause> {
    let mut candidates = read_packs(&client.list("/packs").await?)?.entries;
    candidates.retain(|scored| {
        scored
            .level_count
            .is_none_or(|count| count == pack.levels.len())
    });
    // The name only says which to try first.
    candidates.sort_by_key(|scored| !is_same_name(&scored.pack, &pack.name));
    let mut failure = None;
    for mut records in candidates.into_iter().take(MOST_CANDIDATES) {
        let path = format!(
            "/packs/{}/levels",
            utf8_percent_encode(&records.pack, NOT_IN_A_NAME)
        );
        match client
            .list(&path)
            .await
            .and_then(|bytes| read_levels(&bytes))
        {
            Ok(list) => records.levels = list.entries,
            Err(cause @ (Cause::Slow | Cause::Unreachable { .. })) => return Err(cause),
            Err(cause) => failure = failure.or(Some(cause)),
        }
        if records.are_of(pack) {
            return Ok(Some(records));
        }
    }
    failure.map_or(Ok(None), Err)
}

impl Service {
    /// Fetches the records of `pack`. The outcome is `None` if no scored pack has its levels.
    pub fn records(&self, pack: &Pack) -> Job<Option<Records>> {
        let pack = pack.clone();
        Job::new(self, async move |client| {
            let fetched = fetch(&client, &pack).await;
            move |store: &mut Store| {
                let records = fetched.map_err(|cause| cause.about("the records"))?;
                if let Some(records) = &records {
                    store.update(RECORDS, |known: &mut Scoreboards| {
                        known.packs.retain(|old| old.pack != records.pack);
                        known.packs.insert(0, records.clone());
                    });
                }
                Ok(records)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_time_earns_the_mark_that_the_community_gives_it() {
        let marks = |bold, confirmed, public| {
            let record = Record {
                bold,
                confirmed,
                public,
            };
            let marks = (94..=101).map(|time| {
                record
                    .mark(time)
                    .map_or("-".into(), |mark| mark.to_string())
            });
            marks.collect::<Vec<_>>().join(" ")
        };
        assert_eq!(
            marks(Some(100), Some(97), Some(95)),
            "- p p+1 p+2 pc pc bc b+1"
        );
        assert_eq!(marks(Some(99), Some(99), Some(99)), "- - - - - b b+1 b+2");
        assert_eq!(marks(Some(100), None, Some(98)), "- - - - p p+1 bc b+1");
        assert_eq!(marks(None, None, None), "- - - - - - - -");
    }
}
