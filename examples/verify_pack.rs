//! Replays every solution of a set: `cargo run --example verify_pack -- [SET [SOLUTIONS]]`.

use chipwright::library::{Solutions, open_set, open_solutions, printable};
use chipwright::rules::play;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut files = std::env::args().skip(1);
    let pack = open_set(files.next().unwrap_or("@lessons".into()))?.value;
    let solutions = match files.next() {
        Some(path) => open_solutions(path, &pack, None)?.value,
        None => Solutions::of_pack(&pack),
    };
    let mut failures = 0;
    for (index, replay) in solutions.iter() {
        let level = &pack.levels[index];
        let report = play(level, replay.ruleset, replay)?;
        failures += usize::from(!report.won());
        let (title, rules) = (printable(&level.title), replay.ruleset.title());
        println!(
            "{title}, {rules}: {} after {} ticks",
            report.outcome_name(),
            report.ticks
        );
    }
    match failures {
        0 => Ok(()),
        count => Err(format!("{count} of the solutions do not win").into()),
    }
}
