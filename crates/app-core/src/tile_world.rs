//! Finding the sets and solutions of an installed Tile World (DAT format, 12). They are only read.

use std::path::{Path, PathBuf};

use chipwright_formats::dac;
use chipwright_level::Ruleset;
use chipwright_library::tile_world_name;

const UNIX_ROOTS: [&str; 3] = [
    "/usr/local/share/tworld",
    "/usr/share/tworld",
    "/usr/share/games/tworld",
];
/// The most entries of a folder that are looked at, in search of Tile World's own.
const MOST_ENTRIES: usize = 5000;

/// What decides where Tile World may be. A test can be any machine.
struct Machine<'a> {
    os: &'a str,
    home: Option<PathBuf>,
    variable: &'a dyn Fn(&str) -> Option<PathBuf>,
}

impl Machine<'_> {
    fn this() -> Self {
        Self {
            os: std::env::consts::OS,
            home: std::env::home_dir(),
            variable: &|name| {
                std::env::var_os(name)
                    .filter(|value| !value.is_empty())
                    .map(PathBuf::from)
            },
        }
    }

    fn in_home(&self, folder: &str) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(folder))
    }

    /// Where one fork keeps the user's sets and solutions.
    fn data_folder(&self) -> Option<PathBuf> {
        let data = match self.os {
            "windows" => (self.variable)("APPDATA"),
            "macos" => self.in_home("Library/Application Support"),
            _ => (self.variable)("XDG_DATA_HOME").or(self.in_home(".local/share")),
        };
        Some(data?.join("Tile World"))
    }

    /// The folders that may have `sets`, `data` and `save`: those of the `opened` sets, and then the usual ones.
    fn roots(&self, opened: &[&Path]) -> Vec<PathBuf> {
        let mut roots: Vec<PathBuf> = opened.iter().filter_map(|set| root_of(set)).collect();
        roots.extend((self.variable)("TWORLDDIR"));
        roots.extend(self.data_folder());
        if self.os == "windows" {
            // It has no installer, and is wherever it was unpacked.
            let under = |name, folder: &str| Some((self.variable)(name)?.join(folder));
            let system = [
                under("ProgramFiles", ""),
                under("ProgramFiles(x86)", ""),
                under("LOCALAPPDATA", ""),
                under("LOCALAPPDATA", "Programs"),
                under("OneDrive", "Desktop"),
                under("OneDrive", "Documents"),
                under("SystemDrive", "/"),
                under("SystemDrive", "/Games"),
            ];
            let own = ["", "Desktop", "Documents", "Downloads", "Games"]
                .map(|folder| self.in_home(folder));
            for found in system
                .into_iter()
                .chain(own)
                .flatten()
                .flat_map(|folder| named_for_it(&folder))
            {
                // Unpacking often makes a folder in a folder.
                roots.extend(named_for_it(&found).into_iter().chain([found]));
            }
        } else {
            roots.extend(UNIX_ROOTS.map(PathBuf::from));
        }
        if self.os == "macos" {
            roots.push("/opt/homebrew/share/tworld".into());
            let folders = self
                .in_home("Applications")
                .into_iter()
                .chain(["/Applications".into()]);
            for found in folders.flat_map(|folder| named_for_it(&folder)) {
                roots.extend([found.join("Contents/Resources"), found]);
            }
        }
        roots
    }

    fn sets(&self, opened: &[&Path]) -> Vec<PathBuf> {
        distinct(self.roots(opened).iter().flat_map(|root| sets_under(root)))
    }

    fn solution_files(&self, set: &Path, opened: &[&Path]) -> Vec<PathBuf> {
        let Some(name) = set.file_name().and_then(|name| name.to_str()) else {
            return Vec::new();
        };
        let roots = self.roots(&[&[set], opened].concat());
        let mut names = vec![
            solution_name(name),
            tile_world_name(name, Ruleset::Ms),
            tile_world_name(name, Ruleset::Lynx),
        ];
        // A DAT is played through the DACs that name it.
        for dac in roots
            .iter()
            .flat_map(|root| files_in(&root.join("sets"), &["dac"]))
        {
            if dat_of(&dac).is_some_and(|dat| dat.eq_ignore_ascii_case(name)) {
                names.push(solution_name(
                    &dac.file_name().unwrap_or_default().to_string_lossy(),
                ));
            }
        }
        let usual = [
            (self.variable)("TWORLDSAVEDIR"),
            self.in_home(".tworld"),
            (self.variable)("HOME").map(|home| home.join(".tworld")),
        ];
        let beside = roots
            .iter()
            .flat_map(|root| [root.join("save"), root.join("solutions")]);
        let files = usual
            .into_iter()
            .flatten()
            .chain(beside)
            .flat_map(|folder| files_in(&folder, &["tws"]));
        distinct(files.filter(|file| names.iter().any(|name| is_named(file, name))))
    }
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name()
        .is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// Without the second way to any one file.
fn distinct(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut seen = std::collections::HashSet::new();
    paths
        .filter(|path| seen.insert(std::fs::canonicalize(path).unwrap_or(path.clone())))
        .collect()
}

/// The Tile World that a set lies in: in its `sets` or `data`, or beside them.
fn root_of(set: &Path) -> Option<PathBuf> {
    let folder = set
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())?;
    let is_inside = is_named(folder, "sets") || is_named(folder, "data");
    let root = if is_inside { folder.parent()? } else { folder };
    let folders = ["sets", "data", "res", "save"].into_iter();
    (folders.filter(|name| root.join(name).is_dir()).count() >= 2).then(|| root.into())
}

/// The folders in this one with names such as `tworld-2.3.1` and `Tile World.app`.
fn named_for_it(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_ENTRIES);
    let is_it = |entry: &std::fs::DirEntry| {
        let name = entry
            .file_name()
            .to_string_lossy()
            .to_lowercase()
            .replace([' ', '-', '_'], "");
        name.starts_with("tworld") || name.starts_with("tileworld")
    };
    let mut found: Vec<PathBuf> = entries.filter(is_it).map(|entry| entry.path()).collect();
    found.sort();
    found
}

fn dat_of(dac: &Path) -> Option<String> {
    let read = dac::read(&chipwright_library::read_file(dac).ok()?);
    Some(read.ok()?.value.file)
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
    sets_near(&[])
}

/// The sets in Tile World's usual folders, and in any Tile World that one of the `opened` sets lies in.
pub fn sets_near(opened: &[String]) -> Vec<PathBuf> {
    Machine::this().sets(&Vec::from_iter(opened.iter().map(Path::new)))
}

/// Each DAC whose levels are there, and each DAT that no DAC stands for.
fn sets_under(root: &Path) -> Vec<PathBuf> {
    let (sets, data) = (root.join("sets"), root.join("data"));
    let mut levels = [&sets, &data]
        .map(|folder| files_in(folder, &["dat", "ccl"]))
        .concat();
    let named = |path: PathBuf| {
        let name = dat_of(&path)?;
        let found = levels.iter().find(|file| is_named(file, &name))?;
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
    solution_files_near(set, &[])
}

/// [`solution_files`], also from any Tile World that one of the `opened` sets lies in.
pub fn solution_files_near(set: &Path, opened: &[String]) -> Vec<PathBuf> {
    Machine::this().solution_files(set, &Vec::from_iter(opened.iter().map(Path::new)))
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

    /// The sets and the solutions of `A.dat` that are found on a machine whose home has Tile World in
    /// `root` and its solutions in `save`.
    fn found(os: &str, root: &str, save: &str, opened: Option<&str>) -> (usize, usize) {
        let home = tempfile::tempdir().unwrap();
        for (name, text) in [
            (format!("{root}/sets/A-Lynx.dac"), "file=a.dat"),
            (format!("{root}/data/A.dat"), ""),
            (format!("{save}/a-lynx.dac.tws"), ""),
            (format!("{save}/A.tws"), ""),
            (format!("{save}/B.tws"), ""),
        ] {
            let path = home.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let machine = Machine {
            os,
            home: Some(home.path().into()),
            variable: &|name| {
                ["APPDATA", "ProgramFiles(x86)"]
                    .contains(&name)
                    .then(|| home.path().join(name))
            },
        };
        let opened = opened.map(|set| home.path().join(set));
        let opened = Vec::from_iter(opened.as_deref());
        let own = |paths: Vec<PathBuf>| {
            paths
                .iter()
                .filter(|path| path.starts_with(home.path()))
                .count()
        };
        (
            own(machine.sets(&opened)),
            own(machine.solution_files(Path::new("A.dat"), &opened)),
        )
    }

    #[test]
    fn it_is_found_where_each_system_has_it() {
        for (os, root, save) in [
            (
                "windows",
                "Downloads/tworld-2.3.1/tworld-2.3.1",
                "Downloads/tworld-2.3.1/tworld-2.3.1/save",
            ),
            (
                "windows",
                "ProgramFiles(x86)/Tile World",
                "APPDATA/Tile World/solutions",
            ),
            ("windows", "Desktop/TileWorld2", ".tworld"),
            (
                "macos",
                "Applications/Tile World.app/Contents/Resources",
                "Library/Application Support/Tile World/solutions",
            ),
            ("macos", "Library/Application Support/Tile World", ".tworld"),
            (
                "linux",
                ".local/share/Tile World",
                ".local/share/Tile World/solutions",
            ),
        ] {
            assert_eq!(found(os, root, save, None), (1, 2), "{os}: {root}");
        }
    }

    #[test]
    fn it_is_found_from_a_set_that_lies_in_it() {
        for os in ["windows", "macos", "linux"] {
            assert_eq!(found(os, "odd/place", "odd/place/save", None), (0, 0));
            for set in [
                "odd/place/data/A.dat",
                "odd/place/sets/A-Lynx.dac",
                "odd/place/loose.dat",
            ] {
                assert_eq!(
                    found(os, "odd/place", "odd/place/save", Some(set)),
                    (1, 2),
                    "{set}"
                );
            }
        }
    }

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
