//! `chipwright verify`.

use std::{io::Write, mem::ManuallyDrop, path::PathBuf};

use anstyle::Style;
use chipwright_app_core::community::{Records, Service};
use chipwright_level::{Pack, Ruleset, Start};
use chipwright_rules::{Game, Glitch, GlitchUse, Outcome, Playback, Report};
use clap::Args;
use serde::Serialize;

use crate::{
    args::{Aim, Selection, or_the_lessons},
    downloaded::with_store,
    jobs::map_costliest_first,
    opened::{Opened, Run},
    output::{self, Answer, DIM, Done, GREEN, RED, grouped},
    table::{Table, or_blank},
};

/// Replay solutions, and report each level's outcome, time and score
#[derive(Args, Default)]
#[command(after_help = "\
Examples:
  chipwright verify CCLP1.dat CCLP1-ms.tws
  chipwright verify CCLP1.dat CCLP1-lynx.tws --ruleset lynx-pedantic --level 1-10
  chipwright verify CC2LP1.zip --json  # the replays inside the levels
  chipwright verify CCLP1 mine.tws --records
  chipwright verify lessons --all      # in every ruleset that has a solution

The exit status is 1 if a solution fails. A level with no solution is not a failure.")]
#[command(mut_args(or_the_lessons))]
pub(crate) struct Verify {
    #[command(flatten)]
    selection: Selection,
    /// Replay every solution of a level, not only the best
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    aim: Aim,
    /// Add the bold and public times, from the community's scoreboard or as they were last fetched
    #[arg(long)]
    records: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

const FOR_OTHER_RULES: &str = "these solutions were made for other rules, and `verify` gives each input at its recorded moment. \
    `compare` and `check` let a move wait until the new rules allow it, so they may see a win; `adapt` writes such routes";

#[derive(Serialize)]
struct Summary<'a> {
    levels: &'a [Row<'a>],
    won: usize,
    failed: usize,
    score: i64,
}

#[derive(Serialize)]
struct Row<'a> {
    level: usize,
    title: &'a str,
    ruleset: &'static str,
    outcome: &'static str,
    ticks: Option<u32>,
    seconds_left: Option<u32>,
    score: i64,
    /// For a failure: why, and where the player was.
    cause: Option<String>,
    x: Option<u8>,
    y: Option<u8>,
    glitches: Vec<GlitchRow>,
    #[serde(flatten)]
    standing: Option<Standing>,
    #[serde(skip)]
    failed: bool,
    #[serde(skip)]
    rules: Ruleset,
}

/// How a time compares with the scoreboard's.
#[derive(Default, Serialize)]
struct Standing {
    bold: Option<i32>,
    public: Option<i32>,
    gap: Option<i64>,
    mark: Option<String>,
}

impl Standing {
    fn of(row: &Row, records: &Records) -> Option<Self> {
        let record = records.time(row.level - 1, row.rules)?;
        let left = row.seconds_left.filter(|_| row.outcome == "won");
        Some(Self {
            bold: record.bold,
            public: record.public,
            gap: left.and_then(|left| record.gap(left)),
            mark: left.and_then(|left| Some(record.mark(left)?.to_string())),
        })
    }

    fn cells(&self) -> [String; 4] {
        let gap = self.gap.map(|gap| match gap {
            0 => "0".into(),
            _ => format!("{gap:+}"),
        });
        [
            or_blank(self.bold),
            or_blank(self.public),
            or_blank(gap),
            or_blank(self.mark.as_ref()),
        ]
    }
}

/// Today's records, or else those last fetched. It says why if there are none.
fn fetch_records(pack: &Pack) -> Option<Records> {
    with_store(
        |store| match Service::from_environment().records(pack).wait(store, drop) {
            Ok(None) => {
                output::note("note", "the scoreboard has no pack with these levels");
                None
            }
            Ok(records) => records,
            Err(error) => {
                output::warn(&error);
                let records = Records::cached(store, pack)?;
                output::note(
                    "note",
                    format!("these records were fetched {}", records.age()),
                );
                Some(records)
            }
        },
    )
}

#[derive(Serialize)]
struct GlitchRow {
    kind: &'static str,
    tick: u32,
    x: u8,
    y: u8,
    barred: bool,
    #[serde(skip)]
    used: GlitchUse,
}

impl From<GlitchUse> for GlitchRow {
    fn from(used: GlitchUse) -> Self {
        Self {
            kind: used.glitch.name(),
            tick: used.tick,
            x: used.at.x,
            y: used.at.y,
            barred: used.glitch.is_barred(),
            used,
        }
    }
}

impl<'a> Row<'a> {
    fn of(run: &Run<'a>) -> Self {
        let mut used = Vec::new();
        let played = match &run.replay {
            Some(replay) => Playback::new(run.level, run.ruleset, replay).map(|playback| {
                let report;
                (report, used) = playback.finish_with_glitches();
                Some(report)
            }),
            None => Game::new(run.level, run.ruleset, Start::standard(run.ruleset)).map(|_| None),
        };
        let report = played.ok().flatten();
        let (outcome, cause, at) = match played {
            Ok(Some(report)) => {
                let (cause, at) = failure(&report);
                (report.outcome_name(), cause, at)
            }
            Ok(None) => ("unsolved", None, None),
            Err(reason) => ("unplayable", Some(reason.to_string()), None),
        };
        Self {
            level: run.index + 1,
            title: &run.level.title,
            ruleset: run.ruleset.name(),
            outcome,
            ticks: report.map(|report| report.ticks),
            seconds_left: report.and_then(|report| report.seconds_left),
            score: report.map_or(0, |report| report.score),
            failed: run.replay.is_some() && cause.is_some(),
            cause,
            x: at.map(|at| at.x),
            y: at.map(|at| at.y),
            glitches: used.into_iter().map(GlitchRow::from).collect(),
            standing: None,
            rules: run.ruleset,
        }
    }

    fn unit(&self) -> &'static str {
        if self.rules == Ruleset::Steam {
            "frame"
        } else {
            "tick"
        }
    }

    /// The first use of each glitch that is not part of ordinary play.
    fn glitches_in_words(&self) -> String {
        let uses = || self.glitches.iter().map(|row| row.used);
        let describe = |&glitch: &Glitch| {
            let mut all = uses().filter(|used| used.glitch == glitch && !glitch.is_routine());
            let first = all.next()?;
            let barred = if glitch.is_barred() { " (barred)" } else { "" };
            let more = match all.count() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            Some(format!(
                "{}{barred} in {} {} at {}{more}",
                glitch.title(),
                self.unit(),
                first.tick,
                first.at
            ))
        };
        Glitch::ALL
            .iter()
            .filter_map(describe)
            .collect::<Vec<_>>()
            .join("; ")
    }

    fn why(&self) -> String {
        let unit = self.unit();
        let when = self
            .ticks
            .filter(|_| self.failed)
            .map(|tick| format!("{unit} {tick}"));
        let at = self
            .x
            .zip(self.y)
            .map(|(x, y)| chipwright_level::Pos::new(x, y));
        match (when, at, &self.cause) {
            (Some(when), Some(at), Some(cause)) => format!("{when}, at {at}: {cause}"),
            (Some(when), None, Some(cause)) => format!("{when}: {cause}"),
            (_, _, cause) => or_blank(cause.as_ref()),
        }
    }
}

fn failure(report: &Report) -> (Option<String>, Option<chipwright_level::Pos>) {
    match report.outcome {
        Some(Outcome::Won) => (None, None),
        Some(Outcome::Lost(loss)) => (Some(loss.cause.to_string()), Some(loss.at)),
        Some(Outcome::Crash(crash)) => (Some(crash.to_string()), report.player),
        None => (Some("the moves ran out".into()), report.player),
    }
}

impl Verify {
    /// The command with no options.
    pub(crate) fn of(set: PathBuf) -> Self {
        Self {
            selection: Selection {
                set,
                ..Selection::default()
            },
            ..Self::default()
        }
    }

    fn runs<'a>(&self, opened: &'a Opened, index: usize) -> Vec<Run<'a>> {
        let every = opened.solutions.for_level(index).iter();
        let every = every.filter(|replay| {
            self.all
                && self
                    .selection
                    .rules
                    .ruleset
                    .is_none_or(|ruleset| ruleset == replay.ruleset)
        });
        let runs: Vec<_> = every
            .map(|replay| {
                opened.run_with(index, replay.ruleset, Some(replay), self.selection.rules)
            })
            .collect();
        if runs.is_empty() {
            vec![opened.run(index, self.selection.rules)]
        } else {
            runs
        }
    }

    pub(crate) fn run(self) -> Done {
        let (mut opened, chosen) = self.selection.open()?;
        opened.objective = self.aim.objective;
        // The process ends next, and freeing each level would be work for one thread alone.
        let opened = ManuallyDrop::new(opened);
        let runs: Vec<_> = chosen
            .into_iter()
            .flat_map(|index| self.runs(&opened, index))
            .collect();
        let cost = |run: &Run| {
            run.replay.as_ref().map_or(0, |replay| {
                u64::from(replay.ticks) * run.level.size().area() as u64
            })
        };
        let mut rows = map_costliest_first(&runs, cost, Row::of);
        if self.records {
            let records = fetch_records(&opened.pack);
            for row in &mut rows {
                let standing = records
                    .as_ref()
                    .and_then(|records| Standing::of(row, records));
                row.standing = Some(standing.unwrap_or_default());
            }
        }
        let is_foreign = |run: &Run| opened.solutions.best(run.index, run.ruleset).is_none();
        if runs
            .iter()
            .zip(&rows)
            .any(|(run, row)| row.failed && is_foreign(run))
        {
            output::note("note", FOR_OTHER_RULES);
        }
        let best_score = |rows: &[Row]| rows.iter().map(|row| row.score).max().unwrap_or(0);
        let summary = Summary {
            levels: &rows,
            won: rows.iter().filter(|row| row.outcome == "won").count(),
            failed: rows.iter().filter(|row| row.failed).count(),
            score: rows
                .chunk_by(|a, b| a.level == b.level)
                .map(best_score)
                .sum(),
        };
        let printed = if self.json {
            output::print_json(&summary)
        } else {
            summary.print().map_err(Into::into)
        };
        Answer::yes_if(summary.failed == 0).after(printed)
    }
}

impl Summary<'_> {
    fn print(&self) -> std::io::Result<()> {
        let mut table = Table::new(&[
            ">Level", "Title", "Rules", "Outcome", ">Time", ">Left", ">Score", ">Bold", ">Public",
            ">Gap", "Mark", "Why", "Glitches",
        ]);
        for row in self.levels {
            let style = match row.outcome {
                _ if row.failed => RED,
                "won" => Style::new(),
                _ => DIM,
            };
            let time = row.ticks.map(|ticks| {
                format!(
                    "{:.2}",
                    f64::from(ticks) / f64::from(row.rules.ticks_per_second())
                )
            });
            let score = (row.outcome == "won").then(|| grouped(row.score));
            let about = [
                row.level.to_string(),
                row.title.into(),
                row.ruleset.into(),
                row.outcome.into(),
            ];
            table.add(
                style,
                about
                    .into_iter()
                    .chain([or_blank(time), or_blank(row.seconds_left), or_blank(score)])
                    .chain(
                        row.standing
                            .as_ref()
                            .map(Standing::cells)
                            .unwrap_or_default(),
                    )
                    .chain([row.why(), row.glitches_in_words()]),
            );
        }
        let mut out = output::stdout();
        table.write(&mut out)?;
        let style = if self.failed > 0 { RED } else { GREEN };
        write!(
            out,
            "\n{style}{} won, {} failed{style:#}",
            self.won, self.failed
        )?;
        match self.levels.len() - self.won - self.failed {
            0 => {}
            count => write!(out, ", {count} with no solution")?,
        }
        writeln!(out, ". Score: {}", grouped(self.score))?;
        out.flush()
    }
}
