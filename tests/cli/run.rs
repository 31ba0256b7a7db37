//! Running the binary in a folder of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_chipwright");

/// A path from the root of the repository.
pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) fn data(path: &str) -> String {
    in_repository("tests/data").join(path).display().to_string()
}

/// The paths in a folder that end in this way, in order.
pub(crate) fn files_in(folder: &str, ending: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap_or_else(|error| panic!("{folder}: {error}"));
    let mut paths: Vec<_> = paths
        .map(|entry| entry.unwrap().path().display().to_string())
        .collect();
    paths.retain(|path| path.to_lowercase().ends_with(ending));
    paths.sort();
    assert!(!paths.is_empty(), "no {ending} in {folder}");
    paths
}

/// The rows of a table, without its headings.
pub(crate) fn rows(path: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect()
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.stdin(Stdio::null()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{:.2000}", self.err, self.out);
        self
    }

    /// Exit status 0, with this in what it printed.
    #[track_caller]
    pub(crate) fn remarks(self, words: &str) {
        let ran = self.exits(0);
        assert!(
            ran.err.contains(words) || ran.out.contains(words),
            "expected `{words}` in {ran:?}"
        );
    }

    /// Exit status 2, with this in the message and nothing on standard output.
    #[track_caller]
    pub(crate) fn refuses(self, words: &str) {
        let ran = self.exits(2);
        assert!(
            ran.err.contains(words) && ran.out.is_empty(),
            "expected `{words}` in {ran:?}"
        );
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// An empty folder to work in.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk with a copy of each of these files of `tests/data`.
    pub(crate) fn with(files: &[&str]) -> Self {
        let desk = Self::new();
        for file in files {
            desk.write(
                file.rsplit('/').next().unwrap(),
                fs::read(data(file)).unwrap(),
            );
        }
        desk
    }

    /// A desk with a copy of a folder of `tests/data/faults`.
    pub(crate) fn of_case(name: &str) -> Self {
        let desk = Self::new();
        for path in files_in(&data(&format!("faults/{name}")), "") {
            desk.write(
                &Path::new(&path).file_name().unwrap().to_string_lossy(),
                fs::read(&path).unwrap(),
            );
        }
        desk
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// One field of each level, as `verify` gives it for these arguments.
    #[track_caller]
    pub(crate) fn verified(&self, words: &str, field: &str) -> Vec<Value> {
        column(
            &self.run(&format!("verify {words} --json")).json()["levels"],
            field,
        )
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            // Not even a release build under test may ask the real service.
            .env("CHIPWRIGHT_SERVICE", "none")
            .env_remove("CHIPWRIGHT_MIRROR")
            .env("CHIPWRIGHT_HOME", self.path("home"));
        command
    }

    /// Runs these words, with each `{}` standing for the next of `paths`.
    pub(crate) fn run_on(&self, words: &str, paths: &[&str]) -> Ran {
        let mut paths = paths.iter();
        let words = words.split_whitespace().map(|word| {
            if word == "{}" {
                paths.next().unwrap()
            } else {
                word
            }
        });
        Ran::of(self.command(BINARY).args(words))
    }

    pub(crate) fn run(&self, words: &str) -> Ran {
        self.run_on(words, &[])
    }
}

/// One field of each object in a list.
pub(crate) fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|row| row[field].clone())
        .collect()
}
