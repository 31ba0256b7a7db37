//! Writing a set as a DAT, a C2M, a zip or a text pack.

use std::collections::{BTreeMap, HashSet};

use chipwright_formats::{
    Fault, Place, archive,
    c2g::{self, Reference, Script, Step},
    c2m, dat, fits_1252, text,
};
use chipwright_level::{Level, Pack, Ruleset};

use super::{Encoded, Loss, Losses, SetFormat, boards, fit::fit, story};
use crate::{
    read_set,
    set::{main_script, settle_document},
    solutions::win,
    tree::{Tree, folder_of, has_extension},
};

/// A set as a file. Whatever has not changed since it was read in this format keeps its bytes.
pub fn encode_set(pack: &Pack, format: SetFormat) -> Result<Encoded, Fault> {
    if pack.levels.is_empty() {
        return Err(Fault::new("a set needs at least one level"));
    }
    let mut encoded = Encoded::default();
    let losses = &mut encoded.losses;
    if let (Some(last), SetFormat::Dat | SetFormat::Zip) = (pack.last_level, format) {
        losses.push(Loss {
            level: None,
            at: None,
            what: format!("level {last} is no longer marked as the set's last"),
        });
    }
    encoded.bytes = match (format, &pack.levels[..]) {
        (SetFormat::Text, _) => text::pack::write_over(pack, settle_document).into_bytes(),
        (SetFormat::Dat, _) => {
            encoded.ccx = story::of(pack);
            encode_dat(pack, losses)?
        }
        (SetFormat::Zip, _) => encode_zip(pack, losses)?,
        (SetFormat::C2m, [level]) => encode_c2m(
            level.clone(),
            "",
            &mut Losses {
                all: losses,
                index: 0,
            },
        )?,
        (SetFormat::C2m, levels) => {
            return Err(Fault::new(format!(
                "a C2M holds one level, and the set has {}; choose one, or write a zip",
                levels.len()
            )));
        }
    };
    encoded.losses.sort_by_key(|loss| loss.level);
    Ok(encoded)
}

fn encode_dat(pack: &Pack, all: &mut Vec<Loss>) -> Result<Vec<u8>, Fault> {
    let mut pack = pack.clone();
    for (index, level) in pack.levels.iter_mut().enumerate() {
        let mut losses = Losses { all, index };
        boards::to_cc1(level, &mut losses);
        if !level.solutions.is_empty() {
            losses.add(
                None,
                "a DAT cannot hold the level's solutions; save them as a TWS or route file",
            );
        }
    }
    // A record that was read may be a little over what a new one can be, so cut only on need.
    dat::write(&pack).or_else(|_| {
        pack.levels
            .iter_mut()
            .enumerate()
            .for_each(|(index, level)| fit(level, &mut Losses { all, index }));
        dat::write(&pack)
    })
}

/// `path` is where the file will be, if the level may have to move.
fn encode_c2m(mut level: Level, path: &str, losses: &mut Losses) -> Result<Vec<u8>, Fault> {
    let index = losses.index;
    let at_level = |fault: Fault| Place::Level(index + 1).fault(fault.to_string());
    boards::to_cc2(&mut level, losses).map_err(at_level)?;
    let kept = level
        .solutions
        .iter()
        .position(|replay| replay.ruleset == Ruleset::Steam);
    for (_, replay) in level
        .solutions
        .iter()
        .enumerate()
        .filter(|&(nth, _)| Some(nth) != kept)
    {
        losses.add(
            None,
            format!(
                "a C2M holds one Steam replay, so a solution for {} is left out",
                replay.ruleset.title()
            ),
        );
    }
    if !path.is_empty() {
        level.path = path.to_owned();
    }
    let write = |level: &Level| c2m::write(level, |replay| win(level, replay).is_some());
    write(&level).or_else(|_| {
        fit(&mut level, losses);
        write(&level).map_err(at_level)
    })
}

/// Where each level goes: where it was if that is safe, and otherwise in a file named for it.
fn level_paths(pack: &Pack, folder: &str, others: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let is_safe = |path: &str| {
        let is_plain = |c: char| fits_1252(c) && !c.is_control() && !"\\\":*?<>|".contains(c);
        let parts_are_names = path.split('/').all(|part| !matches!(part, "" | "." | ".."));
        path.starts_with(folder)
            && has_extension(path, &["c2m"])
            && path.chars().all(is_plain)
            && parts_are_names
            && !archive::is_litter(path)
    };
    let mut taken: HashSet<String> = others.keys().map(|path| path.to_lowercase()).collect();
    let kept: Vec<bool> = pack
        .levels
        .iter()
        .map(|level| is_safe(&level.path) && taken.insert(level.path.to_lowercase()))
        .collect();
    let mut place = |(index, level): (usize, &Level)| {
        if kept[index] {
            return level.path.clone();
        }
        let title: String = level
            .title
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || c == ' ')
            .take(40)
            .collect();
        let mut name = format!("{folder}{:03} {title}", index + 1)
            .trim_end()
            .to_owned();
        while !taken.insert(format!("{name}.c2m").to_lowercase()) {
            name.push('_');
        }
        name + ".c2m"
    };
    pack.levels.iter().enumerate().map(&mut place).collect()
}

fn script_for(pack: &Pack, paths: &[String], folder: &str) -> Script {
    let mut script = Script::default();
    script.name = Some(pack.name.clone());
    script.author = pack.author.clone();
    script.description = [&pack.description, "\n", &pack.copyright]
        .concat()
        .trim()
        .to_owned();
    for (level, path) in pack.levels.iter().zip(paths) {
        script
            .steps
            .extend(level.story.prologue.iter().cloned().map(Step::Page));
        script.steps.push(Step::Map(Reference {
            path: path.strip_prefix(folder).unwrap_or(path).to_owned(),
            line: 0,
        }));
        script
            .steps
            .extend(level.story.epilogue.iter().cloned().map(Step::Page));
    }
    script
}

fn encode_zip(pack: &Pack, all: &mut Vec<Loss>) -> Result<Vec<u8>, Fault> {
    let origin = pack
        .origin
        .as_deref()
        .filter(|bytes| bytes.starts_with(b"PK"));
    let old = origin.and_then(|bytes| {
        Some((
            Tree::zip("", bytes).ok()?,
            read_set(&format!("{}.zip", pack.name), bytes).ok()?.value,
        ))
    });
    // The zip's other files, such as its music, stay as they are.
    let mut files = BTreeMap::new();
    let mut script_path = None;
    if let Some((tree, old)) = &old {
        if old == pack {
            return Ok(origin.unwrap_or_default().to_vec());
        }
        let levels: HashSet<&String> = old.levels.iter().map(|level| &level.path).collect();
        let paths = tree.list().map_err(|error| error.fault)?;
        script_path = main_script(tree, &paths).cloned();
        for path in paths.into_iter().filter(|path| !levels.contains(path)) {
            let bytes = tree
                .read(&path)
                .map_err(|error| Fault::new(format!("{path}: {}", error.fault)))?;
            files.insert(path, bytes);
        }
    }
    let folder = script_path.as_deref().map_or("", folder_of).to_owned();
    let paths = level_paths(pack, &folder, &files);
    let script = script_for(pack, &paths, &folder);
    let old_script = old.as_ref().map(|(_, old)| {
        let paths: Vec<_> = old.levels.iter().map(|level| level.path.clone()).collect();
        script_for(old, &paths, &folder)
    });
    if script_path.is_none() || old_script.as_ref() != Some(&script) {
        let name: String = pack
            .name
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .take(40)
            .collect();
        let path = script_path
            .unwrap_or_else(|| format!("{}.c2g", if name.is_empty() { "set" } else { &name }));
        if files
            .insert(path, c2g::write(&script))
            .is_some_and(|old| c2g::read(&old).is_ok_and(|old| old.value.has_more))
        {
            let what = "the script is written afresh, without its music and settings".into();
            all.push(Loss {
                level: None,
                at: None,
                what,
            });
        }
    }
    for (index, (level, path)) in pack.levels.iter().zip(paths).enumerate() {
        let bytes = encode_c2m(level.clone(), &path, &mut Losses { all, index })?;
        files.insert(path, bytes);
    }
    archive::write(
        files
            .iter()
            .map(|(path, bytes)| (path.as_str(), &bytes[..])),
    )
}
