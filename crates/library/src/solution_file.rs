//! Opening a solution file, whatever its format.

use std::path::Path;

use chipwright_formats::{
    FileKind, Parsed, Place, decode_text, json,
    text::route::{self, LevelName, Route, Routes},
    tws::{self, Tws},
};
use chipwright_level::{Pack, Ruleset, Start};
use chipwright_rules::Game;

use crate::{
    Error, Loaded, Solutions, disk,
    error::{Warnings, some_of},
    guide::read_guide,
    json::{import, level_in_name},
    matching::{Names, Passwords},
    open_set, read_set, settle,
    tree::has_extension,
};

/// Opens a TWS or route file, or takes the solutions inside another set, and matches them to `pack`.
/// Guide notation is read under the set's ruleset. `level` is the index of the level that the user has chosen, for a file that does not say.
pub fn open_solutions(
    path: impl AsRef<Path>,
    pack: &Pack,
    level: Option<usize>,
) -> Result<Loaded<Solutions>, Error> {
    SolutionFile::open(path)?.match_to(pack, level)
}

/// The first half of [`open_solutions`], which needs no set, and so can run while the set is being opened.
#[derive(Debug)]
pub struct SolutionFile {
    name: String,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Set(Loaded<Pack>),
    Tws(Parsed<Tws>, Vec<u8>),
    Unread(Vec<u8>),
}

impl SolutionFile {
    /// Reads as much as can be read without the set.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.to_string_lossy().into_owned();
        let is_built_in = crate::names_built_in(path);
        let content = if path.is_dir() || has_extension(&name, &["c2g"]) || is_built_in {
            Content::Set(open_set(path)?)
        } else {
            let bytes = disk::read_file(path)?;
            match tws::read(&bytes) {
                Ok(tws) => Content::Tws(tws, bytes),
                Err(_) => Content::Unread(bytes),
            }
        };
        Ok(Self { name, content })
    }

    /// Finds the level of `pack` that each solution is for.
    pub fn match_to(self, pack: &Pack, level: Option<usize>) -> Result<Loaded<Solutions>, Error> {
        match self.content {
            Content::Set(set) => from_set(&self.name, set, pack, level),
            Content::Tws(tws, bytes) => from_tws(&self.name, tws, bytes, pack),
            Content::Unread(bytes) => read_solutions(&self.name, &bytes, pack, level),
        }
    }
}

/// Like [`open_solutions`], from a file's name and bytes.
pub fn read_solutions(
    name: &str,
    bytes: &[u8],
    pack: &Pack,
    level: Option<usize>,
) -> Result<Loaded<Solutions>, Error> {
    let mut warnings = Warnings::default();
    let solutions = match FileKind::of(bytes).map_err(|fault| Error::at(name, fault))? {
        FileKind::Tws => {
            let tws = tws::read(bytes).map_err(|fault| Error::at(name, fault))?;
            return from_tws(name, tws, bytes.to_vec(), pack);
        }
        FileKind::C2m | FileKind::Zip | FileKind::TextPack => {
            return from_set(name, read_set(name, bytes)?, pack, level);
        }
        FileKind::JsonRoute => from_json(name, bytes, pack, level, &mut warnings)?,
        FileKind::OtherText if has_extension(name, &["json", "route"]) => {
            from_json(name, bytes, pack, level, &mut warnings)?
        }
        FileKind::OtherText if !has_extension(name, &["cwroute", "tws"]) => {
            from_guide(name, &decode_text(bytes), pack, level)?
        }
        FileKind::TextRoute | FileKind::OtherText => from_routes(
            name,
            read_routes(name, &decode_text(bytes))?.routes,
            pack,
            level,
            &mut warnings,
        )?,
        _ => {
            return Err(Error::new(
                name,
                "this file holds no solutions; give a TWS or route file",
            ));
        }
    };
    Ok(warnings.beside(solutions))
}

pub(crate) fn read_routes(name: &str, text: &str) -> Result<Routes, Error> {
    route::read(text).map_err(|fault| Error::in_text(name, fault, text))
}

/// A route file that the user did not name, and that so has to be for this set.
pub(crate) fn routes_of_set(
    name: &str,
    bytes: &[u8],
    pack: &Pack,
) -> Result<Loaded<Solutions>, Error> {
    let (file, mut warnings) = (read_routes(name, &decode_text(bytes))?, Warnings::default());
    Names::of(pack)
        .levels_of(&file, None)
        .map_err(|cause| Error::new(name, cause + ", and are not used"))?;
    let solutions = from_routes(name, file.routes, pack, None, &mut warnings)?;
    Ok(warnings.beside(solutions))
}

fn from_tws(
    name: &str,
    tws: Parsed<Tws>,
    bytes: Vec<u8>,
    pack: &Pack,
) -> Result<Loaded<Solutions>, Error> {
    let mut warnings = Warnings::default();
    let mut tws = warnings.take(name, Ok(tws))?;
    let passwords = Passwords::of(pack);
    let mut solutions = Solutions::new();
    let (mut unmatched, mut moved) = (Vec::new(), Vec::new());
    for (level, record) in passwords.levels_of(&tws).into_iter().zip(&mut tws.records) {
        match level {
            Some(index) => {
                if passwords.has_moved(record, index) {
                    moved.push(format!("{} is now {}", record.number, index + 1));
                }
                if let Some(replay) = record.replay.take() {
                    *solutions.for_level_mut(index) = vec![replay];
                }
            }
            None => unmatched.push(format!(
                "level {} ({})",
                record.number,
                record.password_text()
            )),
        }
    }
    if !unmatched.is_empty() && unmatched.len() == tws.records.len() {
        let made_for = tws
            .set_name()
            .map_or("another set".into(), |set| format!("the set {set}"));
        return Err(Error::new(
            name,
            format!("none of its passwords is in this set: it was made for {made_for}"),
        ));
    }
    if !unmatched.is_empty() {
        warnings.add(
            name,
            Place::File,
            format!(
                "no level of this set matches the records for {}",
                some_of(unmatched.iter())
            ),
        );
    }
    if !moved.is_empty() {
        warnings.add(
            name,
            Place::File,
            format!(
                "some levels have moved, and were found by password: level {}",
                some_of(moved.iter())
            ),
        );
    }
    solutions.origins.push(bytes);
    Ok(warnings.beside(solutions))
}

fn from_set(
    name: &str,
    set: Loaded<Pack>,
    pack: &Pack,
    chosen: Option<usize>,
) -> Result<Loaded<Solutions>, Error> {
    let is_alone = set.value.levels.len() == 1;
    let mut routes = Vec::new();
    for (index, level) in set.value.levels.into_iter().enumerate() {
        let position = (!is_alone).then_some(index + 1);
        let named = LevelName {
            position,
            title: level.title,
            password: level.password,
        };
        routes.extend(level.solutions.into_iter().map(|replay| Route {
            level: named.clone(),
            replay,
            timed: true,
        }));
    }
    let mut warnings = Warnings(set.warnings);
    let solutions = from_routes(name, routes, pack, chosen, &mut warnings)?;
    Ok(warnings.beside(solutions))
}

fn describe(name: &LevelName) -> String {
    let position = name
        .position
        .map_or(String::new(), |position| format!(" {position}"));
    let title = if name.title.is_empty() {
        String::new()
    } else {
        format!(" \"{}\"", name.title)
    };
    format!("level{position}{title}")
}

const WHICH_LEVEL: &str = "it does not say which level it is for; choose one with --level";

fn from_routes(
    name: &str,
    routes: Vec<Route>,
    pack: &Pack,
    chosen: Option<usize>,
    warnings: &mut Warnings,
) -> Result<Solutions, Error> {
    let names = Names::of(pack);
    // The user's choice stands in for a missing name only where there is no doubt which route is meant.
    let chosen = chosen.filter(|_| routes.iter().all(|route| route.level == routes[0].level));
    let (mut solutions, mut unmatched, mut renamed) = (Solutions::new(), Vec::new(), Vec::new());
    for mut route in routes {
        match names.find(&route.level, chosen) {
            Some((index, by_name)) => {
                if !by_name {
                    renamed.push(format!("{} on level {}", describe(&route.level), index + 1));
                }
                if !route.timed {
                    settle(&pack.levels[index], &mut route.replay);
                }
                solutions.add(index, route.replay);
            }
            None if route.level == LevelName::default() => {
                return Err(Error::new(name, WHICH_LEVEL));
            }
            None => unmatched.push(describe(&route.level)),
        }
    }
    if !unmatched.is_empty() {
        let cause = format!("this set has no {}", some_of(unmatched.iter()));
        if solutions.iter().next().is_none() {
            return Err(Error::new(name, cause));
        }
        warnings.add(name, Place::File, cause);
    }
    if !renamed.is_empty() {
        warnings.add(
            name,
            Place::File,
            format!(
                "some titles are not in this set; trying the route for {}",
                some_of(renamed.iter())
            ),
        );
    }
    Ok(solutions)
}

fn from_json(
    name: &str,
    bytes: &[u8],
    pack: &Pack,
    chosen: Option<usize>,
    warnings: &mut Warnings,
) -> Result<Solutions, Error> {
    let route = json::read(bytes).map_err(|fault| Error::at(name, fault))?;
    let is_exacc = route.ruleset == Ruleset::Steam;
    let named = if is_exacc {
        route.level.clone()
    } else {
        level_in_name(name)
    };
    let found = Names::of(pack).find(&named, chosen);
    // A file's name is weak evidence, so the user's choice overrides it without a word.
    let index = chosen
        .or(found.map(|found| found.0))
        .or((pack.levels.len() == 1).then_some(0));
    let index = index
        .filter(|&index| index < pack.levels.len())
        .ok_or_else(|| Error::new(name, WHICH_LEVEL))?;
    if is_exacc && named != LevelName::default() && found != Some((index, true)) {
        warnings.add(
            name,
            Place::File,
            format!(
                "it is for {}, and is tried on level {}",
                describe(&named),
                index + 1
            ),
        );
    }
    let (replay, caveat) = import(&route, &pack.levels[index]);
    caveat
        .into_iter()
        .for_each(|cause| warnings.add(name, Place::File, cause));
    let mut solutions = Solutions::new();
    solutions.add(index, replay);
    Ok(solutions)
}

fn from_guide(
    name: &str,
    text: &str,
    pack: &Pack,
    chosen: Option<usize>,
) -> Result<Solutions, Error> {
    let bad_text = |bad: chipwright_formats::text::moves::BadMove| {
        let mut fault = bad.in_text(text);
        fault.cause += " (with no `chipwright route 1` line, the file is read as guide notation)";
        Error::in_text(name, fault, text)
    };
    let Some(index) = chosen
        .or((pack.levels.len() == 1).then_some(0))
        .filter(|&index| index < pack.levels.len())
    else {
        chipwright_formats::guide::read(text, Ruleset::Lynx).map_err(bad_text)?;
        return Err(Error::new(name, WHICH_LEVEL));
    };
    let level = &pack.levels[index];
    let ruleset = pack.ruleset_for(level);
    let game = Game::new(level, ruleset, Start::standard(ruleset));
    let game = game.map_err(|reason| {
        Error::new(
            name,
            format!("level {} cannot be played: {reason}", index + 1),
        )
    })?;
    let mut solutions = Solutions::new();
    solutions.add(index, read_guide(text, level, game).map_err(bad_text)?);
    Ok(solutions)
}
