//! What a search command prints.

use std::io::Write;

use anstyle::Style;
use chipwright_level::{Pos, Replay};
use chipwright_rules::Report;
use chipwright_search::{Attempt, PlannerStats};
use serde::Serialize;

use crate::{
    output::{self, DIM, Failure, GREEN, counted, grouped},
    table::{Table, or_blank},
};

#[derive(Serialize)]
pub(super) struct Row {
    pub(super) level: usize,
    pub(super) title: String,
    pub(super) ruleset: &'static str,
    pub(super) status: &'static str,
    pub(super) ticks: Option<u32>,
    pub(super) seconds_left: Option<u32>,
    pub(super) score: Option<i64>,
    /// Only `optimize` has these fields.
    #[serde(flatten)]
    pub(super) before: Option<Before>,
    pub(super) states: u64,
    pub(super) seconds: f64,
    /// Whether Ctrl+C came before the level had had its time.
    pub(super) interrupted: bool,
    /// For `adapt`: whether the old moves won with no search.
    #[serde(skip)]
    pub(super) translated: bool,
    /// What a proof covers.
    pub(super) scope: Option<String>,
    /// How far the search of an unsolved level got.
    pub(super) best: Option<Best>,
    pub(super) planners: Vec<PlannerRow>,
}

#[derive(Serialize)]
pub(super) struct Best {
    #[serde(skip)]
    pub(super) route: Replay,
    chips_left: u32,
    ticks: u32,
    x: u8,
    y: u8,
    /// The cell that it could not pass.
    obstacle: Option<Cell>,
}

#[derive(Clone, Copy, Serialize)]
struct Cell {
    x: u8,
    y: u8,
}

impl From<Attempt> for Best {
    fn from(attempt: Attempt) -> Self {
        Self {
            chips_left: attempt.chips_left,
            ticks: attempt.route.ticks,
            x: attempt.at.x,
            y: attempt.at.y,
            obstacle: attempt.obstacle.map(|Pos { x, y }| Cell { x, y }),
            route: attempt.route,
        }
    }
}

impl Best {
    fn in_words(&self) -> String {
        let obstacle = self
            .obstacle
            .map(|Cell { x, y }| format!("; never entered {}", Pos::new(x, y)));
        format!(
            "got to {} with {} left{}",
            Pos::new(self.x, self.y),
            counted(self.chips_left as usize, "chip"),
            obstacle.unwrap_or_default()
        )
    }
}

#[derive(Clone, Serialize)]
pub(super) struct PlannerRow {
    name: &'static str,
    runs: u64,
    states: u64,
    wins: u64,
}

impl PlannerRow {
    /// Adds one thread's figures to the level's.
    pub(super) fn add(rows: &mut Vec<Self>, stats: &[PlannerStats]) {
        for (place, stats) in stats.iter().enumerate() {
            if rows.len() == place {
                rows.push(Self {
                    name: stats.planner.name(),
                    runs: 0,
                    states: 0,
                    wins: 0,
                });
            }
            let row = &mut rows[place];
            (row.runs, row.states, row.wins) = (
                row.runs + stats.runs,
                row.states + stats.states,
                row.wins + stats.wins,
            );
        }
    }
}

/// What came of the route that was given. All are null if it does not win.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Before {
    ticks_before: Option<u32>,
    seconds_left_before: Option<u32>,
    score_before: Option<i64>,
}

impl From<Option<Report>> for Before {
    fn from(report: Option<Report>) -> Self {
        Self {
            ticks_before: report.map(|report| report.ticks),
            seconds_left_before: report.and_then(|report| report.seconds_left),
            score_before: report.map(|report| report.score),
        }
    }
}

impl Row {
    fn ticks_before(&self) -> Option<u32> {
        self.before?.ticks_before
    }

    fn is_improved(&self) -> bool {
        let is_other = |was: Before| {
            (was.ticks_before, was.seconds_left_before, was.score_before)
                != (self.ticks, self.seconds_left, self.score)
        };
        self.ticks_before().is_some() && self.before.is_some_and(is_other)
    }

    fn ticks_saved(&self) -> Option<i64> {
        Some(i64::from(self.ticks_before()?) - i64::from(self.ticks?)).filter(|&saved| saved != 0)
    }

    /// The changes in seconds left and in score, such as `+2` and `-1,000`.
    fn changes(&self) -> [String; 2] {
        let signed = |was: Option<i64>, is: Option<i64>| {
            let change = Some(is? - was?).filter(|&change| change != 0)?;
            Some(format!(
                "{}{}",
                if change > 0 { "+" } else { "" },
                grouped(change)
            ))
        };
        let left = self.before.and_then(|was| was.seconds_left_before);
        let score = self.before.and_then(|was| was.score_before);
        [
            signed(left.map(Into::into), self.seconds_left.map(Into::into)),
            signed(score, self.score),
        ]
        .map(or_blank)
    }
}

#[derive(Serialize)]
struct Summary<'a> {
    levels: &'a [Row],
    solved: usize,
}

pub(super) fn print(rows: &[Row], as_json: bool) -> Result<(), Failure> {
    let solved = rows.iter().filter(|row| row.ticks.is_some()).count();
    if as_json {
        return output::print_json(&Summary {
            levels: rows,
            solved,
        });
    }
    let mut table = Table::new(&[
        ">Level", "Title", "Rules", "Status", ">Before", ">Ticks", ">Saved", ">Left", ">Score",
        ">States", ">Seconds", "Note",
    ]);
    for row in rows {
        let style = if row.is_improved() {
            GREEN
        } else if row.ticks.is_some() {
            Style::new()
        } else {
            DIM
        };
        let attempt = row.best.as_ref().map(Best::in_words);
        let note = match row.status {
            "unsolved" => Some("the solution given does not win"),
            _ if row.interrupted => Some("interrupted"),
            _ if row.translated => Some("translated"),
            "found" if row.states == 0 => Some("from an earlier run"),
            _ => row.scope.as_deref().or(attempt.as_deref()),
        };
        let numbers = [
            or_blank(row.ticks_before()),
            or_blank(row.ticks),
            or_blank(row.ticks_saved()),
        ];
        let about = [
            row.level.to_string(),
            row.title.clone(),
            row.ruleset.into(),
            row.status.into(),
        ];
        table.add(
            style,
            about
                .into_iter()
                .chain(numbers)
                .chain(row.changes())
                .chain([
                    grouped(row.states as i64),
                    format!("{:.1}", row.seconds),
                    or_blank(note),
                ]),
        );
    }
    let mut out = output::stdout();
    table.write(&mut out)?;
    if rows.iter().any(|row| row.before.is_some()) {
        writeln!(
            out,
            "\n{} of {} improved.",
            rows.iter().filter(|row| row.is_improved()).count(),
            counted(rows.len(), "solution")
        )?;
    } else {
        writeln!(
            out,
            "\n{solved} of {} solved.",
            counted(rows.len(), "level")
        )?;
    }
    Ok(out.flush()?)
}
