//! What the benchmarks share: the corpus, and running chipwright and Tile World as whole processes.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use chipwright_referee::{Ruling, judge};
use nix::sys::{
    resource::{UsageWho, getrusage},
    time::TimeValLike,
};

/// A file in `../shared/corpus`, or in the folder that `CHIPWRIGHT_CORPUS` names.
pub(crate) fn corpus(file: &str) -> PathBuf {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let path = std::env::var_os("CHIPWRIGHT_CORPUS")
        .map_or(usual, PathBuf::from)
        .join(file);
    path.canonicalize()
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub(crate) fn chipwright(subcommand: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chipwright"));
    command.arg(subcommand);
    command
}

/// What came of running a process, and the seconds that it took.
pub(crate) struct Ran<T> {
    pub(crate) out: T,
    pub(crate) cpu: f64,
    pub(crate) wall: f64,
}

fn timed<T>(run: impl FnOnce() -> T) -> Ran<T> {
    let cpu = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the children's usage");
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
    };
    let (before, began) = (cpu(), Instant::now());
    Ran {
        out: run(),
        wall: began.elapsed().as_secs_f64(),
        cpu: cpu() - before,
    }
}

pub(crate) fn run(command: &mut Command) -> Ran<String> {
    timed(|| match command.output() {
        Ok(output) => String::from_utf8_lossy(&output.stdout).into(),
        Err(error) => panic!("{command:?}: {error}"),
    })
}

/// Runs `tworld -b` on a pack of the corpus.
pub(crate) fn tile_world(pack: &str, solutions: &Path) -> Ran<Ruling> {
    timed(|| judge(&corpus(&format!("cc1/{pack}.dat")), solutions).expect("Tile World's ruling"))
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
