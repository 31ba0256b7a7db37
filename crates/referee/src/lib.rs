//! Asks Debian's `tworld -b` about a solution file, for tests and benchmarks. `TWORLD` may name the program.

use std::{env, fs, io, path::Path, process::Command};

use chipwright_formats::tws;

/// What Tile World made of a solution file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Ruling {
    /// The solutions that win.
    pub valid: usize,
    /// The solutions that do not.
    pub invalid: usize,
    /// Its standard output, which names those that do not.
    pub said: String,
    /// Its standard error. A solution that wins in another time than it states is valid, but draws a warning.
    pub warned: String,
}

/// Has Tile World replay a TWS file on a DAT, under the rules that the TWS file names.
pub fn judge(dat: &Path, solutions: &Path) -> io::Result<Ruling> {
    let bytes = fs::read(solutions)?;
    let file = tws::read(&bytes).map_err(io::Error::other)?.value;
    // Tile World ignores solutions unless the set has the name that they give.
    let name = file.set_name().unwrap_or("set.dac");
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(env::var_os("TWORLD").unwrap_or("/usr/games/tworld".into()));
    let configuration = format!("file=set.dat\nruleset={}\n", file.ruleset().name());
    for (flag, name, bytes) in [
        ("-D", "set.dat", fs::read(dat)?),
        ("-L", name, configuration.into_bytes()),
        ("-S", &format!("{name}.tws"), bytes),
    ] {
        let inside = folder.path().join(flag);
        fs::create_dir(&inside)?;
        fs::write(inside.join(name), bytes)?;
        command.arg(flag).arg(inside);
    }
    let output = command.args(["-b", "-r", name]).output()?;
    let [said, warned] =
        [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
    let count = |label: &str| {
        said.lines()
            .find_map(|line| line.trim().strip_prefix(label)?.trim().parse().ok())
            .ok_or_else(|| io::Error::other(format!("tworld gave no count: {said}{warned}")))
    };
    Ok(Ruling {
        valid: count("Valid solutions:")?,
        invalid: count("Invalid solutions:")?,
        said,
        warned,
    })
}
