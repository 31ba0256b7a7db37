//! What the benchmarks share: the corpus, and running chipwright and Tile World as whole processes.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use nix::sys::{
    resource::{UsageWho, getrusage},
    time::TimeValLike,
};
use tempfile::TempDir;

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

/// What a process printed, and the seconds that it took.
pub(crate) struct Ran {
    pub(crate) out: String,
    pub(crate) cpu: f64,
    pub(crate) wall: f64,
}

pub(crate) fn run(command: &mut Command) -> Ran {
    let cpu = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the children's usage");
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
    };
    let (before, began) = (cpu(), Instant::now());
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    Ran {
        wall: began.elapsed().as_secs_f64(),
        cpu: cpu() - before,
        out: String::from_utf8_lossy(&output.stdout).into(),
    }
}

/// Runs `tworld -b` on a pack of the corpus, and gives the number of solutions that it accepts.
pub(crate) fn tile_world(pack: &str, ruleset: &str, solutions: &Path) -> (Ran, usize) {
    let bytes = fs::read(solutions).expect("the solutions");
    let tws = chipwright_formats::tws::read(&bytes)
        .expect("a TWS file")
        .value;
    let name = tws.set_name().unwrap_or("pack.dac");
    let folder = TempDir::new().expect("a folder");
    let (sets, save) = (folder.path().join("sets"), folder.path().join("save"));
    for (folder, file, bytes) in [
        (
            &sets,
            name.to_owned(),
            format!("file={pack}.dat\nruleset={ruleset}\n").into_bytes(),
        ),
        (&save, format!("{name}.tws"), bytes),
    ] {
        fs::create_dir(folder)
            .and_then(|()| fs::write(folder.join(file), bytes))
            .expect("a file");
    }
    let program = std::env::var_os("TWORLD").unwrap_or_else(|| "/usr/games/tworld".into());
    let ran = run(Command::new(program)
        .args(["-b", "-r", "-D"])
        .arg(corpus("cc1"))
        .arg("-L")
        .arg(sets)
        .arg("-S")
        .arg(save)
        .arg(name));
    let valid = ran.out.lines().find_map(|line| {
        line.trim()
            .strip_prefix("Valid solutions:")?
            .trim()
            .parse()
            .ok()
    });
    (ran, valid.unwrap_or(0))
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
