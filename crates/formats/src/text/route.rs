//! Route text, `.cwroute`: any number of replays, each with the level that it is for.

use chipwright_level::Replay;

use super::{
    entries::{Source, VERSION, write_text},
    solution::{self, Conditions},
};
use crate::{Fault, limits::Budget};

/// What a solution file says about the level that a route is for. Any of it may be missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelName {
    /// The position in the set, from 1.
    pub position: Option<usize>,
    /// The title, or empty.
    pub title: String,
    /// The password, or empty.
    pub password: String,
}

/// A replay with the level that it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The level.
    pub level: LevelName,
    /// The moves and their starting conditions.
    pub replay: Replay,
    /// Whether the file gave the replay's time. If not, only playing it can tell.
    pub timed: bool,
}

/// A route file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    /// The name of the set, or empty.
    pub set: String,
    /// The routes, in file order.
    pub routes: Vec<Route>,
}

/// Reads a route file that has been through [`decode_text`](crate::decode_text).
pub fn read(text: &str) -> Result<Routes, Fault> {
    let source = Source(text);
    let (mut file, mut level, budget) =
        (Routes::default(), LevelName::default(), Budget::default());
    for entry in source.entries("route")? {
        let entry = entry?;
        match entry.key.to_ascii_lowercase().as_str() {
            "set" => file.set = source.text(entry.value)?,
            "level" => {
                let given = (!entry.options.is_empty())
                    .then(|| source.number(entry.options, 1..=u32::MAX as usize));
                level = LevelName {
                    position: given.transpose()?,
                    title: source.text(entry.value)?,
                    password: String::new(),
                };
            }
            "password" => level.password = source.text(entry.value)?,
            "solution" => {
                let (replay, timed) = solution::read(source, &entry, None)?;
                budget.spend(size_of::<Route>() + level.title.len() + level.password.len())?;
                budget.spend_on_replay(&replay)?;
                file.routes.push(Route {
                    level: level.clone(),
                    replay,
                    timed,
                });
            }
            _ => return Err(source.unknown_key(&entry, &["set", "level", "password", "solution"])),
        }
    }
    Ok(file)
}

/// Writes a route file, with every starting condition spelt out.
pub fn write(file: &Routes) -> String {
    let mut out = format!("chipwright route {VERSION}\n");
    if !file.set.is_empty() {
        write_text(&mut out, "set", &file.set);
    }
    for routes in file.routes.chunk_by(|a, b| a.level == b.level) {
        let level = &routes[0].level;
        let key = level
            .position
            .map_or("level".into(), |position| format!("level {position}"));
        out.push('\n');
        write_text(&mut out, &key, &level.title);
        if !level.password.is_empty() {
            write_text(&mut out, "password", &level.password);
        }
        for route in routes {
            solution::write(&mut out, &route.replay, Conditions::All, route.timed);
        }
    }
    out
}
