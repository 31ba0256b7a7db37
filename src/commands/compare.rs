//! `chipwright compare`.

use std::io::{self, Write};

use chipwright_check::{Comparison, Line, Side, compare_with_timing};
use chipwright_formats::text::moves;
use chipwright_level::{Replay, Ruleset};
use chipwright_library::printable;
use clap::Args;
use serde::Serialize;

use super::explain::EventRow;
use crate::{
    args::{OneLevel, Rules, rules_parser},
    jobs::Jobs,
    output::{self, Answer, BOLD, Done, counted},
};

/// Play one route under two rulesets, and say where and why it first goes differently
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright compare mechanics --level 1 --ruleset ms --against lynx
  chipwright compare CCLP1.dat CCLP1-lynx.tws --level 12 --against steam
  chipwright compare CCLP1.dat CCLP1-ms.tws --level 12 --against ms-1992

Each move is made at its own moment, or as soon after as the other rules allow.
With no solution, the level runs for a minute with no input.")]
pub(crate) struct Compare {
    #[command(flatten)]
    chosen: OneLevel,
    /// The other rules
    #[arg(long, short, value_name = "R", value_parser = rules_parser(), ignore_case = true)]
    against: Rules,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    level: usize,
    runs: [RunRow; 2],
    difference: Option<DifferenceRow>,
}

#[derive(Serialize)]
struct RunRow {
    ruleset: &'static str,
    /// Whether it is MS as the 1992 program plays it.
    ms_1992: bool,
    outcome: &'static str,
    ticks: u32,
    seconds_left: Option<u32>,
    moves: String,
}

/// Pairs are in the order of `runs`.
#[derive(Serialize)]
struct DifferenceRow {
    steps_alike: usize,
    x: u8,
    y: u8,
    ticks: [u32; 2],
    events: [Vec<EventRow>; 2],
    earlier: [Vec<EventRow>; 2],
    rule: String,
    explained: bool,
}

fn run_row(side: &Side) -> RunRow {
    RunRow {
        ruleset: side.ruleset.name(),
        ms_1992: side.is_1992(),
        outcome: side.report.outcome_name(),
        ticks: side.report.ticks,
        seconds_left: side.report.seconds_left,
        moves: moves::write(&side.replay.moves, 0, side.ruleset),
    }
}

impl Compare {
    pub(crate) fn run(self) -> Done {
        self.jobs.start();
        let opened = self.chosen.open()?;
        let run = self.chosen.run(&opened)?;
        let mut idle = Replay::new(run.ruleset);
        idle.start.mouse_timing = self.chosen.rules.mouse_timing.unwrap_or_default();
        idle.ticks = 60 * run.ruleset.ticks_per_second();
        let comparison = compare_with_timing(
            run.level,
            run.ruleset,
            run.replay.as_deref().unwrap_or(&idle),
            self.against.ruleset.unwrap_or(run.ruleset),
            self.against.mouse_timing.unwrap_or_default(),
        )
        .map_err(|reason| self.chosen.failure(reason))?;
        if self.json {
            let rows = |lines: [Vec<Line>; 2]| {
                lines.map(|lines| lines.into_iter().map(EventRow::from).collect())
            };
            let difference = comparison.difference.map(|found| DifferenceRow {
                steps_alike: found.steps_alike,
                x: found.at.x,
                y: found.at.y,
                ticks: found.ticks,
                events: rows(found.lines),
                earlier: rows(found.earlier),
                rule: found.rule,
                explained: found.is_explained,
            });
            output::print_json(&Summary {
                level: self.chosen.level,
                runs: [&comparison.first, &comparison.second].map(run_row),
                difference,
            })?;
        } else {
            let mut out = output::stdout();
            let input = if run.replay.is_some() {
                ""
            } else {
                ", with no input"
            };
            writeln!(
                out,
                "{BOLD}Level {}: {}{BOLD:#}{input}",
                self.chosen.level,
                printable(&run.level.title)
            )?;
            write_comparison(&mut out, &comparison)?;
            out.flush()?;
        }
        Ok(Answer::Yes)
    }
}

fn write_comparison(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    let sides = [&comparison.first, &comparison.second];
    let width = sides
        .iter()
        .map(|side| side.title().len())
        .max()
        .unwrap_or(0);
    for side in sides {
        writeln!(out, "  {:width$}  {}", side.title(), side.ending())?;
    }
    let Some(difference) = &comparison.difference else {
        return writeln!(
            out,
            "\nNo difference that matters: the player takes the same path to the same end."
        );
    };
    let headings = [
        format!(
            "First difference, at {} after {} alike",
            difference.at,
            counted(difference.steps_alike, "step")
        ),
        "Earlier".into(),
    ];
    for (heading, lines) in headings
        .iter()
        .zip([&difference.lines, &difference.earlier])
    {
        if lines.iter().all(Vec::is_empty) {
            continue;
        }
        writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
        for (side, lines) in sides.iter().zip(lines) {
            let (mut title, unit) = (
                side.title(),
                if side.ruleset == Ruleset::Steam {
                    "frame"
                } else {
                    "tick"
                },
            );
            for line in lines {
                writeln!(
                    out,
                    "  {:width$}  {unit} {}: {}",
                    std::mem::take(&mut title),
                    line.tick,
                    line.message
                )?;
            }
            if lines.is_empty() {
                writeln!(out, "  {title:width$}  nothing more happens")?;
            }
        }
    }
    writeln!(out, "\n{BOLD}Why{BOLD:#}\n  {}", difference.rule)
}
