//! What a search command prints.

use std::io::Write;

use anstyle::Style;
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
    /// Only `optimize` has the field. It is null if the route given does not win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ticks_before: Option<Option<u32>>,
    pub(super) states: u64,
    pub(super) seconds: f64,
    /// Whether Ctrl+C came before the level had had its time.
    pub(super) interrupted: bool,
    /// What a proof covers.
    pub(super) scope: Option<String>,
}

impl Row {
    fn gain(&self) -> Option<u32> {
        self.ticks_before??
            .checked_sub(self.ticks?)
            .filter(|&gain| gain > 0)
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
        ">Level", "Title", "Rules", "Status", ">Before", ">Ticks", ">Saved", ">States", ">Seconds",
        "Note",
    ]);
    for row in rows {
        let style = if row.gain().is_some() {
            GREEN
        } else if row.ticks.is_some() {
            Style::new()
        } else {
            DIM
        };
        let note = match row.status {
            "unsolved" => Some("the solution given does not win"),
            _ if row.interrupted => Some("interrupted"),
            "found" if row.states == 0 => Some("from an earlier run"),
            _ => row.scope.as_deref(),
        };
        let numbers = [row.ticks_before.flatten(), row.ticks, row.gain()].map(or_blank);
        let about = [
            row.level.to_string(),
            row.title.clone(),
            row.ruleset.into(),
            row.status.into(),
        ];
        table.add(
            style,
            about.into_iter().chain(numbers).chain([
                grouped(row.states as i64),
                format!("{:.1}", row.seconds),
                or_blank(note),
            ]),
        );
    }
    let mut out = output::stdout();
    table.write(&mut out)?;
    if rows.iter().any(|row| row.ticks_before.is_some()) {
        writeln!(
            out,
            "\n{} of {} made faster.",
            rows.iter().filter_map(Row::gain).count(),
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
