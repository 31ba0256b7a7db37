//! Aligned columns for people to read.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use anstyle::Style;
use chipwright_library::printable;
use unicode_width::UnicodeWidthStr;

use crate::output::BOLD;

/// Cells are made [`printable`]. A column in which every cell is empty is left out.
pub(crate) struct Table {
    headings: &'static [&'static str],
    rows: Vec<(Style, Vec<String>)>,
}

impl Table {
    /// A heading that starts with `>` is that of a column of numbers, set to the right.
    pub(crate) fn new(headings: &'static [&'static str]) -> Self {
        Self {
            headings,
            rows: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, style: Style, cells: impl IntoIterator<Item = String>) {
        let mut cells: Vec<_> = cells
            .into_iter()
            .map(|cell| match printable(&cell) {
                Cow::Owned(safe) => safe,
                Cow::Borrowed(_) => cell,
            })
            .collect();
        cells.resize(self.headings.len(), String::new());
        self.rows.push((style, cells));
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        const WIDEST: usize = 48;
        let headings: Vec<String> = self
            .headings
            .iter()
            .map(|heading| heading.trim_start_matches('>').into())
            .collect();
        let width = |column: usize| {
            let widest = self
                .rows
                .iter()
                .map(|row| row.1[column].width())
                .max()
                .filter(|&width| width > 0)?;
            Some((column, widest.clamp(headings[column].len(), WIDEST)))
        };
        let columns: Vec<_> = (0..headings.len()).filter_map(width).collect();
        let rows = self.rows.iter().map(|(style, cells)| (*style, cells));
        let mut line = String::new();
        for (style, cells) in std::iter::once((BOLD, &headings)).chain(rows) {
            line.clear();
            for &(column, width) in &columns {
                let cell = &cells[column];
                let gap = " ".repeat(width.saturating_sub(cell.width()));
                if self.headings[column].starts_with('>') {
                    line.extend([&gap, cell, "  "]);
                } else {
                    line.extend([cell, &gap, "  "]);
                }
            }
            writeln!(out, "{style}{}{style:#}", line.trim_end())?;
        }
        Ok(())
    }
}

/// A cell that is empty where there is no value.
pub(crate) fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}
