//! The checker's report for people: every problem if there are few, and otherwise a line to each kind.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
};

use anstyle::Style;
use chipwright_check::{Code, Problem, Severity, check_level};
use chipwright_level::{Board, Pack, Ruleset};
use chipwright_library::printable;

use crate::{
    output::{BOLD, DIM, GREEN, RED, YELLOW, counted, grouped, in_a_list},
    table::Table,
};

/// What was found in one level.
#[derive(Clone)]
pub(crate) struct Findings {
    pub(super) index: usize,
    pub(super) rulesets: Vec<Ruleset>,
    pub(super) problems: Vec<Problem>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only what needs action: by level if that is short, and otherwise by kind.
    AsFits,
    /// By level, with the first few problems of each kind.
    ByLevel,
    Everything,
}

/// Problems of one kind that a level lists before it only counts them.
const SHOWN: usize = 5;
/// More problems than this are summed up by kind.
const FEW: usize = 30;

pub(crate) fn count(levels: &[Findings], severity: Severity) -> usize {
    levels
        .iter()
        .flat_map(|level| &level.problems)
        .filter(|problem| problem.severity == severity)
        .count()
}

fn style_of(severity: Severity) -> Style {
    match severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
        Severity::Note => Style::new(),
    }
}

fn place(problem: &Problem) -> String {
    problem.at.map_or(String::new(), |at| format!(" at {at}"))
}

fn print_level(out: &mut impl Write, pack: &Pack, level: &Findings, most: usize) -> io::Result<()> {
    let mut kinds: BTreeMap<_, Vec<&Problem>> = BTreeMap::new();
    for problem in &level.problems {
        kinds
            .entry((Reverse(problem.severity), problem.code))
            .or_default()
            .push(problem);
    }
    writeln!(
        out,
        "{BOLD}Level {}: {}{BOLD:#}",
        level.index + 1,
        printable(&pack.levels[level.index].title)
    )?;
    for ((Reverse(severity), code), problems) in kinds {
        let style = style_of(severity);
        for problem in problems.iter().take(most) {
            writeln!(
                out,
                "  {style}{}{style:#} {}{}: {}",
                severity.name(),
                code.name(),
                place(problem),
                printable(&problem.message)
            )?;
        }
        if problems.len() > most {
            writeln!(
                out,
                "  {DIM}and {} more {}; --all lists them{DIM:#}",
                problems.len() - most,
                code.name()
            )?;
        }
    }
    writeln!(out)
}

fn print_kinds(out: &mut impl Write, levels: &[Findings]) -> io::Result<()> {
    let mut kinds: BTreeMap<(Reverse<Severity>, Code), (usize, Vec<usize>)> = BTreeMap::new();
    for level in levels {
        for problem in &level.problems {
            let (count, positions) = kinds
                .entry((Reverse(problem.severity), problem.code))
                .or_default();
            *count += 1;
            positions
                .extend((positions.last() != Some(&(level.index + 1))).then_some(level.index + 1));
        }
    }
    let mut table = Table::new(&["Severity", "Code", ">Count", "Levels", "Meaning"]);
    for ((Reverse(severity), code), (count, positions)) in kinds {
        let mut listed = positions
            .iter()
            .take(4)
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(", ");
        if positions.len() > 4 {
            listed += &format!(" and {} more", positions.len() - 4);
        }
        table.add(
            style_of(severity),
            [
                severity.name().into(),
                code.name().into(),
                grouped(count as i64),
                listed,
                code.summary().into(),
            ],
        );
    }
    table.write(out)?;
    writeln!(
        out,
        "\n{DIM}--level N shows one level's problems, and --all every problem.{DIM:#}"
    )
}

/// For a set that was checked only under its own ruleset, a word on how the other of MS and Lynx takes it.
fn print_other_ruleset(
    out: &mut impl Write,
    pack: &Pack,
    levels: &[Findings],
    checked: &[Ruleset],
) -> io::Result<()> {
    let other = match checked {
        [Ruleset::Ms] => Ruleset::Lynx,
        [Ruleset::Lynx] => Ruleset::Ms,
        _ => return Ok(()),
    };
    let has_error = |level: &&Findings| {
        let level = &pack.levels[level.index];
        matches!(level.board, Board::Cc1(_))
            && !level.story.unfit_for.contains(&other)
            && check_level(level, &[other])
                .iter()
                .any(|problem| problem.severity == Severity::Error)
    };
    let failing = match levels.iter().filter(has_error).count() {
        0 => "no level".into(),
        count => counted(count, "level"),
    };
    writeln!(
        out,
        "Under {}, {failing} would have errors. --ruleset ms,lynx checks for both.",
        other.title()
    )
}

/// `is_default` says that the user chose no ruleset.
pub(crate) fn print(
    out: &mut impl Write,
    pack: &Pack,
    levels: &[Findings],
    detail: Detail,
    is_default: bool,
) -> io::Result<()> {
    let total = |levels: &[Findings]| {
        levels
            .iter()
            .map(|level| level.problems.len())
            .sum::<usize>()
    };
    let mut shown = levels.to_vec();
    for level in shown.iter_mut().filter(|_| detail == Detail::AsFits) {
        level.problems.retain(|problem| problem.needs_action);
    }
    if detail == Detail::AsFits && total(&shown) > FEW {
        print_kinds(out, &shown)?;
    } else {
        for level in shown.iter().filter(|level| !level.problems.is_empty()) {
            print_level(
                out,
                pack,
                level,
                if detail == Detail::Everything {
                    usize::MAX
                } else {
                    SHOWN
                },
            )?;
        }
    }
    let checked: Vec<_> = Ruleset::ALL
        .into_iter()
        .filter(|ruleset| levels.iter().any(|level| level.rulesets.contains(ruleset)))
        .collect();
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| counted(count(levels, severity), severity.name()));
    let style = if count(levels, Severity::Error) > 0 {
        RED
    } else {
        GREEN
    };
    let under = if checked.is_empty() {
        String::new()
    } else {
        format!(
            " under {}",
            in_a_list(checked.iter().map(|ruleset| ruleset.title()))
        )
    };
    writeln!(
        out,
        "Checked {}{under}: {style}{errors}{style:#}, {warnings}, {notes}.",
        counted(levels.len(), "level")
    )?;
    if let hidden @ 1.. = total(levels) - total(&shown) {
        let verb = if hidden == 1 { "needs" } else { "need" };
        writeln!(
            out,
            "{DIM}{} {verb} no action. --all lists every note.{DIM:#}",
            counted(hidden, "note")
        )?;
    }
    if is_default {
        print_other_ruleset(out, pack, levels, &checked)?;
    }
    Ok(())
}
