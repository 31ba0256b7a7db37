//! `check --solve`: a search of each level under each ruleset.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use anstyle::Style;
use chipwright_check::{Solvability, standing};
use chipwright_formats::text::moves;
use chipwright_level::{MouseTiming, Pack, Replay, Ruleset};
use chipwright_library::{Destination, Solutions};
use chipwright_search::Options;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::report::Findings;
use crate::{
    jobs::map_costliest_first,
    opened::Opened,
    output::{DIM, Failure, RED, counted, note, warn},
    table::Table,
};

/// One level's solvability under one ruleset.
#[derive(Serialize)]
pub(super) struct SolvabilityRow {
    level: usize,
    ruleset: &'static str,
    status: &'static str,
    /// The fastest win known.
    ticks: Option<u32>,
    moves: Option<String>,
    /// What a proof that there is none covers, or why the rules refuse the level.
    scope: Option<String>,
}

/// Searches every level under each of its rulesets, adds what follows to its problems, and
/// the wins that it makes to `found`.
pub(super) fn search(
    opened: &Opened,
    levels: &mut [Findings],
    timing: Option<MouseTiming>,
    (time, memory): (Duration, usize),
    found: &mut Solutions,
) -> Vec<SolvabilityRow> {
    let tasks = levels.iter().enumerate().flat_map(|(place, level)| {
        level
            .rulesets
            .iter()
            .map(move |&ruleset| (place, level.index, ruleset))
    });
    let tasks: Vec<_> = tasks.collect();
    let mut options = Options::default();
    options.memory = memory / rayon::current_num_threads().min(tasks.len()).max(1);
    // A bust is shown as bare moves, so it must start as the solution does.
    options.vary_start = false;
    let style = ProgressStyle::with_template("Searching {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(tasks.len() as u64).with_style(style);
    bar.tick();
    let search = |&(_, index, ruleset): &(usize, usize, Ruleset)| {
        let began = Instant::now();
        let used = || began.elapsed().div_duration_f32(time);
        // With no solution, an empty one says how the search is to start.
        let mut solution = opened.solutions.best(index, ruleset).cloned();
        if let Some(timing) = timing.filter(|_| ruleset == Ruleset::Ms) {
            solution
                .get_or_insert(Replay::new(ruleset))
                .start
                .mouse_timing = timing;
        }
        let found = standing(
            &opened.pack.levels[index],
            ruleset,
            solution.as_ref(),
            options,
            used,
        );
        bar.inc(1);
        found
    };
    let results = map_costliest_first(&tasks, |_| 0, search);
    bar.finish_and_clear();
    let mut rows = Vec::new();
    for ((place, index, ruleset), (solvability, problem)) in tasks.into_iter().zip(results) {
        levels[place].problems.extend(problem);
        let mut row = SolvabilityRow {
            level: index + 1,
            ruleset: ruleset.name(),
            status: solvability.name(),
            ticks: None,
            moves: None,
            scope: None,
        };
        match solvability {
            Solvability::Solved(replay) => {
                (row.ticks, row.moves) = (
                    Some(replay.ticks),
                    Some(moves::write(&replay.moves, 0, ruleset)),
                );
                if replay.machine_made {
                    found.add(index, replay);
                }
            }
            Solvability::Unsolvable(scope) | Solvability::Unplayable(scope) => {
                row.scope = Some(scope)
            }
            _ => {}
        }
        rows.push(row);
    }
    rows
}

/// Adds the wins to a solution file, and says what came of that.
pub(super) fn keep(
    destination: &Destination,
    pack: &Pack,
    wins: &Solutions,
) -> Result<(), Failure> {
    if wins.iter().next().is_none() {
        note("note", "the search made no new win, so nothing was written");
        return Ok(());
    }
    let saved = destination.add(pack, wins)?;
    saved.losses.iter().for_each(warn);
    saved.remarks().for_each(|remark| note("note", remark));
    note(
        "note",
        format!(
            "{} added to {}",
            counted(saved.added, "win"),
            destination.path.display()
        ),
    );
    Ok(())
}

/// A line to each level, with a column for each ruleset.
pub(super) fn print(out: &mut impl Write, pack: &Pack, rows: &[SolvabilityRow]) -> io::Result<()> {
    let mut table = Table::new(&[">Level", "Title", "MS", "Lynx", "Pedantic", "Steam"]);
    for rows in rows.chunk_by(|a, b| a.level == b.level) {
        let status = |ruleset: Ruleset| {
            rows.iter()
                .find(|row| row.ruleset == ruleset.name())
                .map_or("", |row| row.status)
        };
        let statuses = Ruleset::ALL.map(status);
        let style = match statuses {
            _ if statuses.contains(&"unsolvable") || statuses.contains(&"unplayable") => RED,
            _ if statuses.contains(&"unknown") => DIM,
            _ => Style::new(),
        };
        let about = [
            rows[0].level.to_string(),
            pack.levels[rows[0].level - 1].title.clone(),
        ];
        table.add(style, about.into_iter().chain(statuses.map(String::from)));
    }
    table.write(out)?;
    writeln!(out)
}
