//! Route text, `.cwroute`: any number of replays, each with the level that it is for.

use std::ops::Range;

use chipwright_level::Replay;

use super::{
    amend,
    entries::{Source, write_text},
    solution::{self, Conditions},
};
use crate::{Fault, limits::Budget};

const VERSION: u32 = 1;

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
    read_with(text, &mut Layout::default())
}

/// Where things are in a route file.
#[derive(Default)]
struct Layout {
    /// The lines of each route.
    routes: Vec<Range<usize>>,
    /// The position of each numbered level that follows another entry, and the end of the entry before it.
    levels: Vec<(usize, usize)>,
}

fn read_with(text: &str, layout: &mut Layout) -> Result<Routes, Fault> {
    let source = Source(text);
    let mut end = None;
    let (mut file, mut level, budget) =
        (Routes::default(), LevelName::default(), Budget::default());
    for entry in source.entries("route", VERSION)? {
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
                layout.levels.extend(level.position.zip(end));
            }
            "password" => level.password = source.text(entry.value)?,
            "solution" => {
                let (replay, timed) = solution::read(source, &entry, None)?;
                budget.spend(size_of::<Route>() + level.title.len() + level.password.len())?;
                budget.spend_on_replay(&replay)?;
                layout.routes.push(source.lines_of(&entry));
                file.routes.push(Route {
                    level: level.clone(),
                    replay,
                    timed,
                });
            }
            _ => return Err(source.unknown_key(&entry, &["set", "level", "password", "solution"])),
        }
        end = Some(source.lines_of(&entry).end);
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
        out += &heading(&routes[0].level);
        for route in routes {
            solution::write(&mut out, &route.replay, Conditions::All, route.timed);
        }
    }
    out
}

fn heading(level: &LevelName) -> String {
    let key = level
        .position
        .map_or("level".into(), |position| format!("level {position}"));
    let mut out = String::from("\n");
    write_text(&mut out, &key, &level.title);
    if !level.password.is_empty() {
        write_text(&mut out, "password", &level.password);
    }
    out
}

/// What is to become of one level's routes in a file.
#[derive(Clone, Debug)]
pub struct Amendment {
    /// What to call the level, if the file has no route for it yet.
    pub level: LevelName,
    /// The routes that the file has for it, in order, each with its index in [`Routes::routes`].
    pub old: Vec<(usize, Replay)>,
    /// The routes that it is to have. Those that are in `old` too stay as they were typed.
    pub new: Vec<Replay>,
}

/// A route file with some levels' routes changed, and all else as it was typed.
pub fn amend(text: &str, amendments: &[Amendment]) -> Result<String, Fault> {
    let mut layout = Layout::default();
    read_with(text, &mut layout)?;
    let opening = text
        .lines()
        .find(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"));
    let margin = amend::margin_at(opening.unwrap_or_default(), 0);
    let mut edits = Vec::new();
    for Amendment { level, old, new } in amendments {
        let lines = |(index, _): &(usize, Replay)| layout.routes.get(*index).cloned();
        let old: Vec<_> = old
            .iter()
            .filter_map(|route| Some((lines(route)?, &route.1)))
            .collect();
        if let Some((last, _)) = old.last() {
            edits.extend(amend::solutions(
                text,
                &old,
                new,
                (last.end, margin),
                Conditions::All,
            ));
        } else {
            let later = layout
                .levels
                .partition_point(|&(position, _)| Some(position) <= level.position);
            let (at, mut entries) = (
                layout.levels.get(later).map_or(text.len(), |later| later.1),
                heading(level),
            );
            new.iter()
                .for_each(|replay| solution::write(&mut entries, replay, Conditions::All, true));
            edits.push((at..at, amend::indented(&entries, margin)));
        }
    }
    // A level's own new routes go before a new level that starts at the same place.
    edits.sort_by_key(|(_, lines)| lines.starts_with('\n'));
    Ok(amend::apply(text, 0..text.len(), edits))
}
