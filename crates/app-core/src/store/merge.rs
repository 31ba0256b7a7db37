//! Making one document of two, for a backup and for two tabs that wrote at once.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Envelope, Store, Unusable, VERSION, parse};
use crate::{Settings, Wins, community, kept_set, settings, workbench};

/// A document that can take in another of its name. Doing so twice changes nothing more.
pub(crate) trait Merge: Serialize + DeserializeOwned + Default {
    fn merge(&mut self, theirs: Self);
}

/// A document with no rule of its own gains the entries that it lacks.
#[derive(Default, Serialize, serde::Deserialize)]
struct Entries(serde_json::Map<String, Value>);

impl Merge for Entries {
    fn merge(&mut self, theirs: Self) {
        self.0.remove("version");
        for (name, theirs) in theirs.0.into_iter().filter(|entry| entry.0 != "version") {
            // No deeper than this: half of one editor's recovery copy is no use in another's.
            if let (Value::Object(ours), Value::Object(theirs)) =
                (self.0.entry(name).or_insert(theirs.clone()), theirs)
            {
                for (key, value) in theirs {
                    ours.entry(key).or_insert(value);
                }
            }
        }
    }
}

/// Gives each field of `ours` that still has its default the value in `theirs`.
pub(crate) fn fill_in<T: Serialize + DeserializeOwned + Default>(ours: &mut T, theirs: &T) {
    fn fill(ours: &mut Value, theirs: &Value, default: &Value) {
        match (ours, theirs) {
            (Value::Object(ours), Value::Object(theirs)) => {
                for (name, theirs) in theirs {
                    fill(
                        ours.entry(name).or_insert(Value::Null),
                        theirs,
                        &default[name],
                    );
                }
            }
            (ours, theirs) if ours == default => *ours = theirs.clone(),
            _ => {}
        }
    }
    let value = |of: &T| serde_json::to_value(of).unwrap_or_default();
    let mut filled = value(ours);
    fill(&mut filled, &value(theirs), &value(&T::default()));
    if let Ok(filled) = serde_json::from_value(filled) {
        *ours = filled;
    }
}

fn explain(why: Unusable) -> io::Error {
    io::Error::other(match why {
        Unusable::Newer(version) => {
            format!("it has version {version}, which needs a newer chipwright")
        }
        Unusable::Damaged(error) => format!("it is damaged ({error})"),
    })
}

fn merge_as<T: Merge>(ours: Option<&[u8]>, theirs: &[u8]) -> io::Result<Vec<u8>> {
    let other: T = parse(theirs).map_err(explain)?;
    let Some(ours) = ours else {
        return Ok(theirs.into());
    };
    let mut content: T = parse(ours).map_err(explain)?;
    content.merge(other);
    let merged = serde_json::to_vec_pretty(&Envelope {
        version: VERSION,
        content,
    })?;
    let value = |bytes| serde_json::from_slice::<Value>(bytes).ok();
    Ok(if value(&merged) == value(ours) {
        ours.into()
    } else {
        merged
    })
}

fn merge(name: &str, ours: Option<&[u8]>, theirs: &[u8]) -> io::Result<Vec<u8>> {
    match name {
        _ if !name.ends_with(".json") => Ok(ours.unwrap_or(theirs).into()),
        _ if name.starts_with("wins/") => merge_as::<Wins>(ours, theirs),
        _ if name.starts_with("branches/") => merge_as::<workbench::saving::Document>(ours, theirs),
        settings::DOCUMENT => merge_as::<Settings>(ours, theirs),
        kept_set::DOCUMENT => merge_as::<kept_set::Document>(ours, theirs),
        community::RECORDS => merge_as::<community::Scoreboards>(ours, theirs),
        _ => merge_as::<Entries>(ours, theirs),
    }
}

/// One document or file of the store, made of two of that name. It has the wins, branches and packs
/// of both. Where there is room for only one thing, and if either cannot be read, `ours` stays.
pub fn merge_stored(name: &str, ours: &[u8], theirs: &[u8]) -> Vec<u8> {
    merge(name, Some(ours), theirs).unwrap_or_else(|_| ours.into())
}

impl Store {
    /// Merges `theirs` into what has this name. Returns whether that changed anything.
    pub(crate) fn merge(&mut self, name: &str, theirs: &[u8]) -> io::Result<bool> {
        if name.ends_with(".json") {
            // This sets ours aside if it is damaged.
            self.load::<Entries>(name);
        }
        let mut changed = false;
        self.storage.exclusively(&mut || {
            let ours = self.read_file(name)?;
            let merged = merge(name, ours.as_deref(), theirs)?;
            changed = ours.as_ref() != Some(&merged);
            if changed {
                self.storage.write_bytes(name, &merged)?;
            }
            Ok(())
        })?;
        Ok(changed)
    }
}
