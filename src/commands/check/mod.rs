//! `chipwright check`.

mod checker;
mod page;
mod report;
mod solve;

use std::{io::Write, path::PathBuf, time::Duration};

use chipwright_check::{Problem, Severity};
use chipwright_level::{Board, MouseTiming};
use chipwright_library::{Destination, Solutions, write_atomically};
use clap::Args;
use serde::Serialize;

pub(super) use self::{
    checker::{Checker, weigh},
    page::page,
    report::{Detail, count, print as print_problems},
};
use crate::{
    args::{Levels, Rules, SET_HELP, mouse_timing_parser, parse_seconds, rules_parser},
    jobs::Jobs,
    opened::Opened,
    output::{self, Answer, Done, Failure},
};

/// Find invalid tiles, faulty wiring, differences between rulesets and fragile solutions
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright check mine.dat --ruleset ms,lynx    # for a pack that must work in both
  chipwright check CCLP2.dat -r lynx --level 14  # one level's problems, cell by cell
  chipwright check CCLP1.dat CCLP1-ms.tws --all  # which solutions need luck, or only work in MS
  chipwright check mine.dat -r ms,lynx --solve   # can each level be won, or won too easily?
  chipwright check mine.dat --report mine.html   # a page to post

The exit status is 1 if there is an error. docs/checks.md explains every code.")]
pub(crate) struct Check {
    #[arg(help = SET_HELP)]
    set: PathBuf,
    /// TWS or route files, such as one for each ruleset [default: the replays that SET holds]
    solutions: Vec<PathBuf>,
    /// The rules to check for, or several such as ms,lynx [default: what the solutions say, else what the set says]
    #[arg(long, short, value_name = "R", value_parser = rules_parser(), ignore_case = true, value_delimiter = ',')]
    ruleset: Vec<Rules>,
    /// Whether MS is played as Tile World or as the 1992 program does [default: what the solution says, else tile-world]
    #[arg(long, value_name = "T", value_parser = mouse_timing_parser(), ignore_case = true)]
    mouse_timing: Option<MouseTiming>,
    #[command(flatten)]
    levels: Levels,
    /// Search each level too: is it solved, unsolvable or unknown, and is there a much faster win?
    #[arg(long)]
    solve: bool,
    /// With --solve, the time for each level and ruleset
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = some_seconds, requires = "solve")]
    time_limit: Duration,
    /// With --solve, the memory for all searches together
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..), requires = "solve")]
    memory_limit: u32,
    /// With --solve, add the wins that it finds to this solution file
    #[arg(long, short, value_name = "FILE", requires = "solve")]
    output: Option<PathBuf>,
    /// Write the report as one web page too, with each level's map and times
    #[arg(long, value_name = "FILE.html", value_parser = page_path)]
    report: Option<PathBuf>,
    /// List every problem, however many there are, with the notes that need no action
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The page replaces the file, so a slip must not name a set or its solutions.
fn page_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_page = [".html", ".htm"]
        .iter()
        .any(|ending| text.to_lowercase().ends_with(ending));
    is_page
        .then(|| text.into())
        .ok_or("the name must end in .html")
}

fn some_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = parse_seconds(text).ok();
    time.filter(|time| !time.is_zero())
        .ok_or("give a number of seconds above 0")
}

#[derive(Serialize)]
struct Summary<'a> {
    problems: Vec<Row<'a>>,
    errors: usize,
    warnings: usize,
    notes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<solve::SolvabilityRow>>,
}

#[derive(Serialize)]
struct Row<'a> {
    level: usize,
    x: Option<u8>,
    y: Option<u8>,
    code: &'static str,
    severity: &'static str,
    rulesets: Vec<&'static str>,
    message: &'a str,
    needs_action: bool,
    tick: Option<u32>,
    /// The two layers of a DAT cell, as codes in hex.
    top: Option<String>,
    bottom: Option<String>,
}

impl<'a> Row<'a> {
    fn new(index: usize, board: &Board, problem: &'a Problem) -> Self {
        let stack = match board {
            Board::Cc1(board) => problem.at.and_then(|at| board.stack(at)),
            Board::Cc2(_) => None,
        };
        let hex = |code: u8| format!("{code:02X}");
        Self {
            level: index + 1,
            x: problem.at.map(|at| at.x),
            y: problem.at.map(|at| at.y),
            code: problem.code.name(),
            severity: problem.severity.name(),
            rulesets: problem
                .rulesets
                .iter()
                .map(|ruleset| ruleset.name())
                .collect(),
            message: &problem.message,
            needs_action: problem.needs_action,
            tick: problem.tick,
            top: stack.and_then(|stack| stack.upper.code()).map(hex),
            bottom: stack.and_then(|stack| stack.lower.code()).map(hex),
        }
    }
}

impl Check {
    pub(crate) fn run(mut self) -> Done {
        self.mouse_timing = self
            .mouse_timing
            .or(self.ruleset.iter().find_map(|rules| rules.mouse_timing));
        self.jobs.start();
        let opened = Opened::with_all(
            &self.set,
            &self.solutions,
            self.levels.only(),
            self.ruleset.first().and_then(|rules| rules.ruleset),
        )?;
        let chosen = self.levels.choose(&opened.pack)?;
        let checker = Checker {
            opened: &opened,
            rules: &self.ruleset,
            mouse_timing: self.mouse_timing,
        };
        let destination = self.output.as_ref().map(Destination::new);
        if let Some(destination) = &destination {
            let rulesets = |&index: &usize| {
                checker
                    .rulesets(index)
                    .into_iter()
                    .map(move |ruleset| (index, ruleset))
            };
            destination.check_room(
                &opened.pack,
                &Vec::from_iter(chosen.iter().flat_map(rulesets)),
            )?;
        }
        let mut levels = checker.check(&chosen);
        let memory = (self.memory_limit as usize).saturating_mul(1 << 20);
        let mut found = Solutions::new();
        let rows = self.solve.then(|| {
            solve::search(
                &opened,
                &mut levels,
                self.mouse_timing,
                (self.time_limit, memory),
                &mut found,
            )
        });
        // The report is printed even if the wins cannot be kept.
        let kept = destination.map(|destination| solve::keep(&destination, &opened.pack, &found));
        weigh(&opened, &found, &mut levels);
        let posted = self
            .report
            .as_ref()
            .map(|path| write_atomically(path, page(&opened, &found, &levels).as_bytes()));
        let count = |severity| report::count(&levels, severity);
        let print = || -> Result<(), Failure> {
            if self.json {
                let problems = levels.iter().flat_map(|level| {
                    level.problems.iter().map(|problem| {
                        Row::new(level.index, &opened.pack.levels[level.index].board, problem)
                    })
                });
                let (errors, warnings, notes) = (
                    count(Severity::Error),
                    count(Severity::Warning),
                    count(Severity::Note),
                );
                output::print_json(&Summary {
                    problems: problems.collect(),
                    errors,
                    warnings,
                    notes,
                    levels: rows,
                })?;
            } else {
                let detail = match (self.all, chosen.len()) {
                    (true, _) => Detail::Everything,
                    (false, 1) => Detail::ByLevel,
                    (false, _) => Detail::AsFits,
                };
                let mut out = output::stdout();
                if let Some(rows) = &rows {
                    solve::print(&mut out, &opened.pack, rows)?;
                }
                report::print(
                    &mut out,
                    &opened.pack,
                    &levels,
                    detail,
                    self.ruleset.is_empty(),
                )?;
                out.flush()?;
            }
            Ok(())
        };
        let answer = Answer::yes_if(count(Severity::Error) == 0).after(print());
        posted.transpose()?;
        kept.transpose().and(answer)
    }
}
