//! Writing a Steam set as a zip, with the script and the other files that it came with.

use std::collections::{BTreeMap, HashSet};

use chipwright_formats::{Fault, archive, c2g, fits_1252};
use chipwright_level::{Level, Pack};

use super::{Encoded, read_back, sets::encode_c2m};
use crate::{
    read_set,
    tree::{Tree, fold, folder_of, has_extension},
};

type Files = BTreeMap<String, Vec<u8>>;

fn read(pack: &Pack, bytes: &[u8]) -> Option<Pack> {
    Some(read_set(&format!("{}.zip", pack.name), bytes).ok()?.value)
}

/// The zip that a set was read from, if the set is still as it was.
pub(super) fn unchanged(pack: &Pack) -> Option<Vec<u8>> {
    let bytes = pack.sources.archive.as_deref()?;
    (read(pack, bytes)? == *pack).then(|| bytes.to_vec())
}

/// The files in a set's zip besides its C2M levels.
pub(crate) fn other_members(pack: &Pack) -> Result<Files, Fault> {
    let Some(bytes) = pack.sources.archive.as_deref() else {
        return Ok(Files::new());
    };
    let tree = Tree::zip("", bytes).map_err(|error| error.fault)?;
    // A level that has been removed goes from the zip. Only one that the script in use names is ours to remove.
    let old = read(pack, bytes).filter(|old| old.sources.scripts == pack.sources.scripts);
    let levels: HashSet<&String> = old
        .iter()
        .chain([pack])
        .flat_map(|pack| &pack.levels)
        .map(|level| &level.path)
        .collect();
    let member = |path: String| match tree.read(&path) {
        Ok(bytes) => Ok((path, bytes)),
        Err(error) => Err(Fault::new(format!("{path}: {}", error.fault))),
    };
    let paths = tree.list().map_err(|error| error.fault)?;
    paths
        .into_iter()
        .filter(|path| !levels.contains(path))
        .map(member)
        .collect()
}

/// Where each level goes: where it was if that is safe, and otherwise in a file named for it.
fn level_paths(pack: &Pack, folder: &str, others: &Files) -> Vec<String> {
    let is_kept_as_read = pack.sources.archive.is_some();
    let is_safe = |path: &str| {
        let is_plain = |c: char| {
            (fits_1252(c) || is_kept_as_read) && !c.is_control() && !"\\\":*?<>|".contains(c)
        };
        let parts_are_names = path.split('/').all(|part| !matches!(part, "" | "." | ".."));
        path.starts_with(folder)
            && has_extension(path, &["c2m"])
            && path.chars().all(is_plain)
            && parts_are_names
            && !archive::is_litter(path)
    };
    let mut taken: HashSet<String> = others.keys().map(|path| fold(path)).collect();
    let kept: Vec<bool> = pack
        .levels
        .iter()
        .map(|level| is_safe(&level.path) && taken.insert(fold(&level.path)))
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

fn zipped(files: &Files) -> Result<Vec<u8>, Fault> {
    archive::write(
        files
            .iter()
            .map(|(path, bytes)| (path.as_str(), &bytes[..])),
    )
}

pub(super) fn encode(pack: &mut Pack, encoded: &mut Encoded) -> Result<Vec<u8>, Fault> {
    let mut files = other_members(pack)?;
    let script_path = pack.sources.scripts.first().map(|(path, _)| path.clone());
    let folder = script_path.as_deref().map_or("", folder_of);
    for (index, (path, level)) in level_paths(pack, folder, &files)
        .into_iter()
        .zip(&mut pack.levels)
        .enumerate()
    {
        level.path.clone_from(&path);
        files.insert(path, encode_c2m(level, index, encoded)?);
    }
    // The scripts stay as they were typed, for as long as they say what the set now is.
    let scripts = &pack.sources.scripts;
    if !scripts.is_empty() && scripts.iter().all(|(path, _)| !path.starts_with("..")) {
        let mut with_scripts = files.clone();
        with_scripts.extend(
            scripts
                .iter()
                .map(|(path, bytes)| (path.clone(), bytes.to_vec())),
        );
        let bytes = zipped(&with_scripts)?;
        if read(pack, &bytes).is_some_and(|again| read_back::same_script(pack, &again)) {
            return Ok(bytes);
        }
    }
    let name: String = pack
        .name
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(40)
        .collect();
    let path = script_path
        .clone()
        .unwrap_or_else(|| format!("{}.c2g", if name.is_empty() { "set" } else { &name }));
    let paths = pack
        .levels
        .iter()
        .map(|level| level.path.strip_prefix(folder).unwrap_or(&level.path));
    files.insert(path, c2g::write_for(pack, paths));
    zipped(&files)
}
