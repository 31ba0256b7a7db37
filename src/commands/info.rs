//! `chipwright info`.

use std::io::Write;

use anstyle::Style;
use chipwright_level::{Level, Ruleset};
use chipwright_library::printable;
use clap::Args;
use serde::Serialize;

use crate::{
    args::{Selection, or_the_lessons},
    opened::Opened,
    output::{self, Answer, BOLD, Done, counted},
    table::{Table, or_blank},
};

/// List a set's levels
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright info CCLP1.dat CCLP1-ms.tws
  chipwright info lessons --level 3  # one level, with its hint
  chipwright info CC2LP1.zip --json")]
#[command(mut_args(or_the_lessons))]
pub(crate) struct Info {
    #[command(flatten)]
    selection: Selection,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    name: Option<&'a str>,
    ruleset: &'static str,
    levels: Vec<Row<'a>>,
    /// The chosen levels that have a solution.
    solutions: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    level: usize,
    title: &'a str,
    author: Option<&'a str>,
    password: Option<&'a str>,
    time_limit: Option<u16>,
    chips: u32,
    width: u8,
    height: u8,
    hint: Option<&'a str>,
    solved_in: Vec<&'static str>,
}

fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

impl<'a> Row<'a> {
    fn new(index: usize, level: &'a Level, solved_in: Vec<&'static str>) -> Self {
        Self {
            level: index + 1,
            title: &level.title,
            author: given(level.credit()),
            password: given(&level.password),
            time_limit: Some(level.time_limit).filter(|&limit| limit > 0),
            chips: level.chips_needed(),
            width: level.size().width,
            height: level.size().height,
            hint: given(&level.hint),
            solved_in,
        }
    }
}

impl Info {
    pub(crate) fn run(self) -> Done {
        let (
            Opened {
                pack, solutions, ..
            },
            chosen,
        ) = self.selection.open()?;
        let row = |index| {
            let is_solved = |ruleset: &Ruleset| {
                solutions
                    .for_level(index)
                    .iter()
                    .any(|replay| replay.ruleset == *ruleset)
            };
            Row::new(
                index,
                &pack.levels[index],
                Ruleset::ALL
                    .into_iter()
                    .filter(is_solved)
                    .map(Ruleset::name)
                    .collect(),
            )
        };
        let levels: Vec<_> = chosen.into_iter().map(row).collect();
        let ruleset = self.selection.rules.ruleset.unwrap_or(pack.ruleset);
        let solutions = levels
            .iter()
            .filter(|row| !row.solved_in.is_empty())
            .count();
        if self.json {
            output::print_json(&Summary {
                name: given(&pack.name),
                ruleset: ruleset.name(),
                levels,
                solutions,
            })?;
            return Ok(Answer::Yes);
        }

        let mut out = output::stdout();
        let name = given(&pack.name).map_or(self.selection.set.to_string_lossy(), Into::into);
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}: {} for the {} rules",
            printable(&name),
            counted(pack.levels.len(), "level"),
            ruleset.title()
        )?;
        for about in [&pack.description, &pack.author, &pack.copyright]
            .into_iter()
            .filter_map(|text| given(text))
        {
            writeln!(out, "{}", printable(about))?;
        }
        writeln!(out)?;
        let mut table = Table::new(&[
            ">Level",
            "Title",
            "Author",
            "Password",
            ">Time",
            ">Chips",
            ">Size",
            "Solved in",
        ]);
        for row in &levels {
            let time = row.time_limit.map_or("-".into(), |limit| limit.to_string());
            let size = format!("{}x{}", row.width, row.height);
            let about = [
                row.level.to_string(),
                row.title.into(),
                or_blank(row.author),
                or_blank(row.password),
            ];
            table.add(
                Style::new(),
                about.into_iter().chain([
                    time,
                    row.chips.to_string(),
                    size,
                    row.solved_in.join(", "),
                ]),
            );
        }
        table.write(&mut out)?;
        if let [
            Row {
                hint: Some(hint), ..
            },
        ] = levels[..]
        {
            writeln!(out, "\nHint: {}", printable(hint))?;
        }
        if self.selection.solutions.is_some() {
            writeln!(out, "\n{}", counted(solutions, "solution"))?;
        }
        out.flush()?;
        Ok(Answer::Yes)
    }
}
