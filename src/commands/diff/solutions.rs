//! `diff` of two solution files.

use std::{cmp::Ordering, io::Write, path::Path};

use anstyle::Style;
use chipwright_check::chip_splits;
use chipwright_rules::{Report, play};
use serde::Serialize;

use super::Diff;
use crate::{
    jobs::map_costliest_first,
    opened::{Opened, Run},
    output::{self, Answer, DIM, Done, Failure, counted, grouped, warn},
    table::{Table, or_blank},
};

#[derive(Serialize)]
struct Win {
    ruleset: &'static str,
    ticks: u32,
    seconds_left: Option<u32>,
    score: i64,
    #[serde(skip)]
    seconds: f64,
}

#[derive(Serialize)]
struct Row<'a> {
    level: usize,
    title: &'a str,
    a: Option<Win>,
    b: Option<Win>,
    ahead: Option<&'static str>,
}

#[derive(Default, Serialize)]
struct Total {
    won: usize,
    ahead: usize,
    ticks: u64,
    seconds_left: u64,
    score: i64,
}

/// The ticks at which each side had so many chips left, or with none given reached the exit.
#[derive(Serialize)]
struct Split {
    chips_left: Option<i32>,
    a: Option<u32>,
    b: Option<u32>,
}

#[derive(Serialize)]
struct Summary<'a> {
    levels: Vec<Row<'a>>,
    a: Total,
    b: Total,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    splits: Vec<Split>,
}

fn seconds(run: &Run, ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(run.ruleset.ticks_per_second())
}

fn played(run: &Run) -> Option<Report> {
    play(run.level, run.ruleset, run.replay.as_deref()?)
        .ok()
        .filter(Report::won)
}

fn compare<'a>(diff: &Diff, runs: &[Run<'a>; 2]) -> Row<'a> {
    let reports = runs.each_ref().map(played);
    let cost = |side: usize| {
        // In frames, so that Steam's clock compares with the others'.
        let frames = |report: Report| report.ticks * (60 / runs[side].ruleset.ticks_per_second());
        let cost = reports[side].map(|report| {
            diff.aim
                .objective
                .cost_of(report.seconds_left, report.score, frames(report))
        });
        (cost.is_none(), cost)
    };
    let [a, b] = [0, 1].map(|side| {
        reports[side].map(|report| Win {
            ruleset: runs[side].ruleset.name(),
            ticks: report.ticks,
            seconds_left: report.seconds_left,
            score: report.score,
            seconds: seconds(&runs[side], report.ticks),
        })
    });
    let ahead = match cost(0).cmp(&cost(1)) {
        Ordering::Less => Some("a"),
        Ordering::Equal => None,
        Ordering::Greater => Some("b"),
    };
    Row {
        level: runs[0].index + 1,
        title: &runs[0].level.title,
        a,
        b,
        ahead,
    }
}

fn splits(runs: &[Run; 2], row: &Row) -> Vec<Split> {
    let [a, b] = runs.each_ref().map(|run| {
        let splits = run
            .replay
            .as_deref()
            .and_then(|replay| chip_splits(run.level, run.ruleset, replay).ok());
        splits.unwrap_or_default()
    });
    let split = |nth: usize| Split {
        chips_left: a.get(nth).or(b.get(nth)).map(|split| split.0),
        a: a.get(nth).map(|split| split.1),
        b: b.get(nth).map(|split| split.1),
    };
    let exit = Split {
        chips_left: None,
        a: row.a.as_ref().map(|win| win.ticks),
        b: row.b.as_ref().map(|win| win.ticks),
    };
    (0..a.len().max(b.len())).map(split).chain([exit]).collect()
}

pub(super) fn run(diff: &Diff, set: &Path) -> Done {
    let open = |file: &Path| -> Result<Opened, Failure> {
        let mut opened = Opened::open(set, Some(file), diff.levels.only(), diff.rules.ruleset)?;
        opened.objective = diff.aim.objective;
        Ok(opened)
    };
    let files = [open(&diff.a)?, open(&diff.b)?];
    let chosen = diff.levels.choose(&files[0].pack)?;
    let runs = Vec::from_iter(
        chosen
            .iter()
            .map(|&index| files.each_ref().map(|file| file.run(index, diff.rules))),
    );
    let levels = map_costliest_first(&runs, |_| 0, |runs| compare(diff, runs));
    let mut totals = [Total::default(), Total::default()];
    for (side, (name, path)) in [("a", &diff.a), ("b", &diff.b)].into_iter().enumerate() {
        let (total, mut failed) = (&mut totals[side], 0);
        for (row, runs) in levels.iter().zip(&runs) {
            total.ahead += usize::from(row.ahead == Some(name));
            match [&row.a, &row.b][side] {
                Some(win) => {
                    total.won += 1;
                    total.ticks += u64::from(win.ticks);
                    total.seconds_left += u64::from(win.seconds_left.unwrap_or(0));
                    total.score += win.score;
                }
                None => failed += usize::from(runs[side].replay.is_some()),
            }
        }
        if failed > 0 {
            warn(format!(
                "{}: {} left out for not winning; `verify` says why",
                path.display(),
                counted(failed, "solution")
            ));
        }
    }
    let splits = match &runs[..] {
        [only] => splits(only, &levels[0]),
        _ => Vec::new(),
    };
    let [a, b] = totals;
    let summary = Summary {
        levels,
        a,
        b,
        splits,
    };
    Answer::Yes.after(if diff.json {
        output::print_json(&summary)
    } else {
        summary.print(&runs)
    })
}

/// Two times in seconds, and the second less the first.
fn times(a: Option<f64>, b: Option<f64>) -> [String; 3] {
    let shown = |time: Option<f64>| or_blank(time.map(|time| format!("{time:.2}")));
    [
        shown(a),
        shown(b),
        or_blank(a.zip(b).map(|(a, b)| format!("{:+.2}", b - a))),
    ]
}

impl Summary<'_> {
    fn print(&self, runs: &[[Run; 2]]) -> Result<(), Failure> {
        let mut table = Table::new(&[
            ">Level", "Title", ">A left", ">B left", ">A time", ">B time", ">B - A", "Ahead",
        ]);
        for row in self
            .levels
            .iter()
            .filter(|row| row.a.is_some() || row.b.is_some())
        {
            let wins = [&row.a, &row.b].map(Option::as_ref);
            let left = wins.map(|win| or_blank(win.and_then(|win| win.seconds_left)));
            let [a, b] = wins.map(|win| win.map(|win| win.seconds));
            let cells = [row.level.to_string(), row.title.into()]
                .into_iter()
                .chain(left)
                .chain(times(a, b));
            let style = if row.ahead.is_some() {
                Style::new()
            } else {
                DIM
            };
            table.add(style, cells.chain([or_blank(row.ahead).to_uppercase()]));
        }
        let mut out = output::stdout();
        table.write(&mut out)?;
        if let [[a, b]] = runs {
            let mut table = Table::new(&["Split", ">A time", ">B time", ">B - A"]);
            for split in &self.splits {
                let name = split.chips_left.map_or("exit".into(), |left| {
                    counted(left as usize, "chip") + " left"
                });
                let cells = times(
                    split.a.map(|tick| seconds(a, tick)),
                    split.b.map(|tick| seconds(b, tick)),
                );
                table.add(Style::new(), [name].into_iter().chain(cells));
            }
            writeln!(out)?;
            table.write(&mut out)?;
        }
        writeln!(out)?;
        for (name, total) in [("A", &self.a), ("B", &self.b)] {
            let (left, score) = (
                counted(total.seconds_left as usize, "second"),
                grouped(total.score),
            );
            writeln!(
                out,
                "{name}: {} won, ahead on {}, {left} left, score {score}",
                total.won, total.ahead
            )?;
        }
        Ok(out.flush()?)
    }
}
