//! Exactness: every generated level's trace has the hash that the reference engine's has.

use sha2::{Digest, Sha256};

use crate::run::{Desk, data, files_in, rows};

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
        let hash = format!("{:x}", Sha256::digest(&ran.out[bounds[0]..bounds[1]]));
        (hash[..16] != row[row.len() - 1]).then(|| format!("{set} level {}", row[0]))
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
        differing(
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
    let suite = |table: &String| differing(&table.replace(".tsv", ".zip"), None, "steam", table);
    assert_eq!(
        files_in(&data("conformance/steam"), ".tsv")
            .iter()
            .flat_map(suite)
            .collect::<Vec<_>>(),
        [""; 0]
    );
}
