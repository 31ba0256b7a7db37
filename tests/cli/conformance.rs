//! Exactness: every generated level's trace has the hash that the reference engine's has.
//!
//! Each engine is compiled twice, so each suite is played by the binary and then with a listener.

use std::collections::HashMap;

use chipwright_level::{MouseTiming, Ruleset};
use chipwright_library::{Solutions, open_set, open_solutions};
use chipwright_rules::{Event, trace, trace_observed};
use sha2::{Digest, Sha256};

use crate::run::{Desk, data, files_in, rows};

fn mismatch(text: &str, set: &str, row: &[String]) -> Option<String> {
    let hash = format!("{:x}", Sha256::digest(text));
    (hash[..16] != row[row.len() - 1]).then(|| format!("{set} level {}", row[0]))
}

/// As [`differing`], in this process and with a listener.
fn differing_when_watched(
    set: &str,
    solutions: Option<&str>,
    ruleset: &str,
    table: &str,
) -> Vec<String> {
    let (pack, ruleset) = (
        open_set(set).unwrap().value,
        Ruleset::from_name(ruleset).unwrap(),
    );
    let solutions = solutions.map_or_else(
        || Solutions::of_pack(&pack),
        |path| open_solutions(path, &pack, None).unwrap().value,
    );
    let differs = |(index, row): (usize, &Vec<String>)| {
        let (level, replay, mut text) = (
            &pack.levels[index],
            solutions.for_level(index).first(),
            String::new(),
        );
        trace_observed(level, ruleset, replay, &mut text, &mut |_: Event| {}).unwrap();
        mismatch(&text, &format!("with a listener, {set}"), row)
    };
    rows(table).iter().enumerate().filter_map(differs).collect()
}

fn differing_either_way(
    set: &str,
    solutions: Option<&str>,
    ruleset: &str,
    table: &str,
) -> Vec<String> {
    [differing, differing_when_watched]
        .map(|play| play(set, solutions, ruleset, table))
        .concat()
}

/// The levels whose traces differ from those of the table.
pub(crate) fn differing(
    set: &str,
    solutions: Option<&str>,
    ruleset: &str,
    table: &str,
) -> Vec<String> {
    let words = format!(
        "trace {{}} {} --ruleset {ruleset}",
        solutions.map_or("", |_| "{}")
    );
    let ran = Desk::new()
        .run_on(&words, &[set, solutions.unwrap_or_default()])
        .exits(0);
    let mut starts: Vec<_> = ran
        .out
        .match_indices("\nlevel ")
        .map(|(at, _)| at + 1)
        .collect();
    starts.insert(0, 0);
    starts.push(ran.out.len());
    let expected = rows(table);
    assert_eq!(starts.len() - 1, expected.len(), "levels in {set}");
    let differs = |(bounds, row): (&[usize], &Vec<String>)| {
        mismatch(&ran.out[bounds[0]..bounds[1]], set, row)
    };
    starts
        .windows(2)
        .zip(&expected)
        .filter_map(differs)
        .collect()
}

fn check_cc1(prefix: &str, ruleset: &str) {
    let mut tables = files_in(&data("conformance/cc1"), ".tsv");
    tables.retain(|table| {
        table
            .rsplit(['/', '\\'])
            .next()
            .unwrap()
            .starts_with(prefix)
    });
    assert!(tables.len() >= 16);
    let suite = |table: &String| {
        differing_either_way(
            &table.replace(".tsv", ".dat"),
            Some(&table.replace(".tsv", ".tws")),
            ruleset,
            table,
        )
    };
    assert_eq!(tables.iter().flat_map(suite).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn ms() {
    check_cc1("ms-", "ms");
}

#[test]
fn lynx() {
    check_cc1("lynx-", "lynx");
}

#[test]
fn lynx_pedantic() {
    check_cc1("pedantic-", "lynx-pedantic");
}

#[test]
fn steam() {
    let suite =
        |table: &String| differing_either_way(&table.replace(".tsv", ".zip"), None, "steam", table);
    assert_eq!(
        files_in(&data("conformance/steam"), ".tsv")
            .iter()
            .flat_map(suite)
            .collect::<Vec<_>>(),
        [""; 0]
    );
}

/// What was observed of the 1992 program: Chip's cell, the changed cells and the outcome.
///
/// Chip, swimming Chip and tanks count as facing north, and a game that ends is cut at its elapsed time.
fn as_observed(trace: &str) -> String {
    let facing_north = |cell: &str| {
        let tile = |code| match u8::from_str_radix(code, 16) {
            Ok(code @ (0x3C..=0x3F | 0x4C..=0x4F | 0x6C..=0x6F)) => format!("{:02x}", code & !3),
            _ => code.to_owned(),
        };
        cell.split('/').map(tile).collect::<Vec<_>>().join("/")
    };
    let end: Vec<_> = trace.lines().last().unwrap().split(' ').take(4).collect();
    let elapsed: u32 = end[3].strip_prefix("ticks=").unwrap().parse().unwrap();
    let mut known = HashMap::new();
    for (y, row) in trace
        .lines()
        .filter_map(|line| line.strip_prefix("row "))
        .enumerate()
    {
        known.extend(
            row.split(' ')
                .enumerate()
                .map(|(x, cell)| (format!("{x},{y}"), facing_north(cell))),
        );
    }
    let mut observed = String::new();
    for (tick, fields) in trace.lines().filter_map(|line| line.split_once(' ')) {
        let is_seen = |tick| tick < elapsed || end[1] == "unfinished";
        if tick != "start" && !tick.parse::<u32>().is_ok_and(is_seen) {
            continue;
        }
        let mut changes = String::new();
        for (name, value) in fields.split(' ').filter_map(|field| field.split_once('=')) {
            let value = facing_north(value);
            if (name == "chip" || name.contains(','))
                && known.insert(name.into(), value.clone()).as_ref() != Some(&value)
            {
                changes += &format!(" {name}={value}");
            }
        }
        if !changes.is_empty() {
            observed += &format!("{tick}{changes}\n");
        }
    }
    observed + &end.join(" ") + "\n"
}

#[test]
fn ms_1992() {
    let (mut cases, mut differing) = (0, Vec::new());
    for table in files_in(&data("conformance/ms-1992"), ".tsv") {
        let set = table.replace(".tsv", ".cwpack");
        for (mut level, row) in open_set(&set)
            .unwrap()
            .value
            .levels
            .into_iter()
            .zip(rows(&table))
        {
            let mut replay = level.solutions.remove(0);
            replay.start.mouse_timing = MouseTiming::Mscc;
            let (mut plain, mut watched) = (String::new(), String::new());
            trace(&level, Ruleset::Ms, Some(&replay), &mut plain).unwrap();
            trace_observed(
                &level,
                Ruleset::Ms,
                Some(&replay),
                &mut watched,
                &mut |_: Event| {},
            )
            .unwrap();
            assert!(plain == watched, "with a listener, {set} level {}", row[0]);
            differing.extend(mismatch(&as_observed(&plain), &set, &row));
            cases += 1;
        }
    }
    assert_eq!((cases, differing), (1200, vec![]));
}
