//! Finding the sets and solutions of an installed Tile World (DAT format, 12). They are only read.

use std::env::var_os;
use std::path::{Path, PathBuf};

use chipwright_formats::dac;
use chipwright_level::Ruleset;
use chipwright_library::tile_world_name;

const ROOTS: [&str; 3] = [
    "/usr/local/share/tworld",
    "/usr/share/tworld",
    "/usr/share/games/tworld",
];
const MAC_ROOT: &str = "Library/Application Support/Tile World";

fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let wanted = |path: &PathBuf| {
        path.extension().is_some_and(|found| {
            extensions
                .iter()
                .any(|known| found.eq_ignore_ascii_case(known))
        })
    };
    let mut files: Vec<PathBuf> = paths.filter(wanted).collect();
    files.sort();
    files
}

/// The sets in Tile World's usual folders.
pub fn sets() -> Vec<PathBuf> {
    let chosen = var_os("TWORLDDIR").map(PathBuf::from);
    let roots = chosen
        .into_iter()
        .chain(ROOTS.map(PathBuf::from))
        .chain(home().map(|home| home.join(MAC_ROOT)));
    let mut sets = Vec::new();
    for set in roots.flat_map(|root| sets_under(&root)) {
        if !sets.contains(&set) {
            sets.push(set);
        }
    }
    sets
}

/// Each DAC whose levels are there, and each DAT that no DAC stands for.
fn sets_under(root: &Path) -> Vec<PathBuf> {
    let (sets, data) = (root.join("sets"), root.join("data"));
    let mut levels = [&sets, &data]
        .map(|folder| files_in(folder, &["dat", "ccl"]))
        .concat();
    let named = |path: PathBuf| {
        let name = dac::read(&chipwright_library::read_file(&path).ok()?)
            .ok()?
            .value
            .file;
        let found = levels.iter().find(|file| {
            file.file_name()
                .is_some_and(|file| file.eq_ignore_ascii_case(&name))
        })?;
        Some((path, found.clone()))
    };
    let (mut found, covered): (Vec<PathBuf>, Vec<PathBuf>) = files_in(&sets, &["dac"])
        .into_iter()
        .filter_map(named)
        .unzip();
    levels.retain(|file| !covered.contains(file));
    found.append(&mut levels);
    found
}

/// The solution files that Tile World keeps for a set.
pub fn solution_files(set: &Path) -> Vec<PathBuf> {
    let folder = var_os("TWORLDSAVEDIR")
        .map(PathBuf::from)
        .or_else(|| Some(home()?.join(".tworld")));
    let (Some(folder), Some(name)) = (folder, set.file_name().and_then(|name| name.to_str()))
    else {
        return Vec::new();
    };
    let names = [
        solution_name(name),
        tile_world_name(name, Ruleset::Ms),
        tile_world_name(name, Ruleset::Lynx),
    ];
    let mut files = Vec::from(names.map(|name| folder.join(name)));
    files.dedup();
    files.retain(|path| path.is_file());
    files
}

/// What Tile World 1 calls the solutions of a set file: only `.dat` is cut off. Version 2 goes by
/// [`tile_world_name`].
pub fn solution_name(set: &str) -> String {
    format!(
        "{}.tws",
        set.strip_suffix(".dat")
            .or(set.strip_suffix(".DAT"))
            .unwrap_or(set)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dac_stands_for_its_dat_and_is_left_out_without_one() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            ("sets/a-ms.dac", "file=a.dat"),
            ("sets/gone.dac", "file=gone.dat"),
            ("data/A.DAT", ""),
            ("data/b.dat", ""),
        ];
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        assert_eq!(
            sets_under(root.path()),
            ["sets/a-ms.dac", "data/b.dat"].map(|name| root.path().join(name))
        );
    }
}
