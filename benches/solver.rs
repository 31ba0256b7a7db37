//! The solver as a whole process, by wall time, with Tile World as the referee. It takes over an hour, and keeps each finished part in
//! `target/tmp/solver`, so that it can be stopped and run again. Delete that folder to start afresh.
//! Arguments choose parts: `ms`, `lynx`, `cclp4`, `steam`, `optimize`, `public`, `untuned`.

#[expect(dead_code, reason = "the other benchmark uses the rest")]
mod common;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use common::{chipwright, corpus, median, run, tile_world};
use serde_json::Value;

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("solver")
        .join(name)
}

fn rows_of(json: &str) -> Vec<Value> {
    let json: Value = serde_json::from_str(json).expect("chipwright's JSON");
    json["levels"].as_array().expect("a list of levels").clone()
}

/// Runs a search with one core and 2 GB for each level, unless its report is already there.
fn search(command: &mut Command, output: &str, seconds: &str) -> Vec<Value> {
    let report = kept(output).with_extension("json");
    if !report.exists() {
        // What a stopped run found would give its levels a second try.
        let _ = fs::remove_file(kept(output));
        eprintln!("Searching for {output}");
        command.args([
            "--jobs",
            "1",
            "--memory-limit",
            "2048",
            "--json",
            "--time-limit",
            seconds,
        ]);
        let json = run(command.arg("--output").arg(kept(output))).out;
        assert!(!rows_of(&json).is_empty());
        fs::write(&report, json).expect("the report");
    }
    rows_of(&fs::read_to_string(report).expect("the report"))
}

fn levels_where(rows: &[Value], test: impl Fn(&Value) -> bool) -> Vec<u64> {
    rows.iter()
        .filter(|row| test(row))
        .filter_map(|row| row["level"].as_u64())
        .collect()
}

fn show_tile_world(pack: &str, output: &str) {
    let ruling = tile_world(pack, &kept(output)).out;
    println!("  tworld -b accepts {}", ruling.valid);
    ruling
        .said
        .lines()
        .filter(|line| line.starts_with("Solution"))
        .for_each(|line| println!("  {line}"));
}

fn solve(pack: &str, ruleset: &str) {
    let is_steam = ruleset == "steam";
    let (set, output) = if is_steam {
        (format!("steam/{pack}.zip"), format!("{pack}.cwroute"))
    } else {
        (format!("cc1/{pack}.dat"), format!("{pack}-{ruleset}.tws"))
    };
    let rows = search(
        chipwright("solve")
            .arg(corpus(&set))
            .args(["--ruleset", ruleset]),
        &output,
        "10",
    );
    let unsolved = levels_where(&rows, |row| row["ticks"].is_null());
    let solved = levels_where(&rows, |row| !row["ticks"].is_null());
    let odd = solved.iter().filter(|&level| level % 2 == 1).count();
    println!(
        "{pack}, {ruleset}: {} of {} solved, {odd} odd and {} even\n  not solved: {unsolved:?}",
        solved.len(),
        rows.len(),
        solved.len() - odd
    );
    if !is_steam {
        show_tile_world(pack, &output);
    }
}

fn optimize_ours() {
    let (set, public) = (corpus("cc1/CCLP1.dat"), corpus("cc1/CCLP1-ms.tws"));
    assert!(kept("CCLP1-ms.json").exists(), "run the part `ms` first");
    search(
        chipwright("optimize").arg(&set).arg(kept("CCLP1-ms.tws")),
        "optimized.tws",
        "10",
    );
    let verify = |solutions: &Path| {
        rows_of(&run(chipwright("verify").arg(&set).arg(solutions).arg("--json")).out)
    };
    let theirs = verify(&public);
    for name in ["CCLP1-ms.tws", "optimized.tws"] {
        let ours = verify(&kept(name));
        let ticks = ours
            .iter()
            .zip(&theirs)
            .filter_map(|(ours, theirs)| ours["ticks"].as_u64().zip(theirs["ticks"].as_u64()));
        // Whole seconds used, so that untimed levels are held to the same standard.
        let level = ticks
            .clone()
            .filter(|(ours, theirs)| ours / 20 <= theirs / 20)
            .count();
        let ratio = median(
            ticks
                .map(|(ours, theirs)| ours as f64 / theirs as f64)
                .collect(),
        );
        println!(
            "{name}: median {ratio:.3} times the public solution; {level} match or beat its seconds"
        );
    }
    show_tile_world("CCLP1", "optimized.tws");
}

fn optimize_public() {
    let rows = search(
        chipwright("optimize")
            .arg(corpus("cc1/CCLP1.dat"))
            .arg(corpus("cc1/CCLP1-ms.tws")),
        "public.tws",
        "2",
    );
    println!("Public CCLP1 solutions made shorter:");
    for row in rows
        .iter()
        .filter(|row| row["ticks"].as_u64() < row["ticks_before"].as_u64())
    {
        println!(
            "  level {}: {} to {} ticks",
            row["level"], row["ticks_before"], row["ticks"]
        );
    }
    show_tile_world("CCLP1", "public.tws");
}

fn main() {
    fs::create_dir_all(kept("")).expect("a folder for the results");
    let parts: [(&str, fn()); 7] = [
        ("ms", || solve("CCLP1", "ms")),
        ("lynx", || solve("CCLP1", "lynx")),
        ("cclp4", || solve("CCLP4", "ms")),
        ("steam", || solve("CC2LP1", "steam")),
        ("optimize", optimize_ours),
        ("public", optimize_public),
        ("untuned", || solve("CCLP5", "ms")),
    ];
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part();
        }
    }
}
