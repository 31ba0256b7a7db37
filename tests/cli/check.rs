//! `check`, against the tables of invalid tiles.

use serde_json::{Value, json};

use crate::run::{Desk, column, data, rows};

const RULES: [&str; 5] = [
    "reserved-tile",
    "unknown-tile",
    "pedantic-thin-wall",
    "buried-actor",
    "buried-tile",
];

/// Asserts that `check` reports exactly the rows of the table, under each ruleset.
pub(crate) fn assert_agrees(set: &str, table: &str) {
    for ruleset in ["ms", "lynx", "lynx-pedantic"] {
        let json = Desk::new()
            .run_on("check {} --ruleset {} --json", &[set, ruleset])
            .json();
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        let row = |problem: &Value| {
            ["level", "x", "y", "top", "bottom", "code"]
                .map(|field| text(&problem[field]))
                .to_vec()
        };
        let mut found: Vec<_> = json["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(row)
            .collect();
        found.retain(|row| RULES.contains(&row[5].as_str()));
        let mut expected = rows(table);
        expected.retain(|row| ruleset == "lynx-pedantic" || row[5] != "pedantic-thin-wall");
        assert!(
            found == expected,
            "{set} under {ruleset}: {} rows, not {}",
            found.len(),
            expected.len()
        );
    }
}

#[test]
fn every_pair_of_codes_agrees_with_the_tables() {
    for name in ["pairs", "high-codes"] {
        assert_agrees(
            &data(&format!("invalid-tiles/{name}.dat")),
            &data(&format!("invalid-tiles/{name}.tsv")),
        );
    }
}

#[test]
fn severity_and_exit_status_follow_the_ruleset() {
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        "chipwright pack 1\nlevel: A\nmap: @kE\nlegend: k = red key on gravel\n",
    );
    assert_eq!(
        column(
            &desk.run("check p.cwpack --json").exits(0).json()["problems"],
            "severity"
        ),
        ["note"]
    );
    let both = desk
        .run("check p.cwpack --ruleset ms,lynx --json")
        .exits(1)
        .json();
    assert_eq!(column(&both["problems"], "severity"), ["error"]);
    assert_eq!(both["problems"][0]["rulesets"], json!(["ms", "lynx"]));
    assert!(
        desk.run("check p.cwpack")
            .out
            .contains("Under Lynx, 1 level would have errors")
    );
}

#[test]
fn thousands_of_problems_make_a_short_summary() {
    let ran = Desk::new()
        .run_on(
            "check {} --ruleset lynx",
            &[&data("invalid-tiles/pairs.dat")],
        )
        .exits(1);
    assert!(
        ran.out.lines().count() < 25 && ran.out.contains("5,488"),
        "{}",
        ran.out
    );
}

#[test]
fn a_desync_is_reported_once_with_its_first_tick() {
    let json = Desk::new()
        .run_on(
            "check {} --level 1-2 --json",
            &[&data("conformance/cc1/lynx-desync.dat")],
        )
        .exits(0)
        .json();
    assert_eq!(column(&json["problems"], "code"), ["release-desync"; 2]);
    assert_eq!(column(&json["problems"], "tick"), [87, 7]);
}

#[test]
fn render_marks_only_levels_with_problems() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: A\nmap: @kE\nlegend: k = red key on gravel\nlevel: B\nmap: @rE\n");
    let picture = |options: &str| {
        desk.run(&format!("render p.cwpack --view used -o p.png {options}"))
            .exits(0);
        desk.read("p.png")
    };
    assert_ne!(picture("-l 1"), picture("-l 1 --problems"));
    assert_eq!(picture("-l 2"), picture("-l 2 --problems"));
}

#[test]
fn solve_tells_solved_from_unsolvable_and_finds_a_bust() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: Open\nmap: @.E\nlevel: Shut\nmap: @RE\nlevel: Long way\nmap: @.E\nsolution: R L R L R L R L R L R L 2R\nlevel: Slow thinker\nmap: @.E\nsolution: 20_ 2R");
    let json = desk
        .run("check p.cwpack --ruleset ms,lynx --solve --json")
        .exits(1)
        .json();
    assert_eq!(
        column(&json["levels"], "status"),
        [
            "solved",
            "solved",
            "unsolvable",
            "unsolvable",
            "solved",
            "solved",
            "solved",
            "solved"
        ]
    );
    assert_eq!(
        column(&json["problems"], "code"),
        [
            "unsolvable",
            "unsolvable",
            "repeated-level",
            "bust",
            "repeated-level"
        ]
    );
    assert_eq!(json["levels"][4]["ticks"], 4);
}

#[test]
fn notes_that_wins_from_several_files_refute_are_kept_behind_all() {
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        "chipwright pack 1\nlevel: A\nmap: @E#a.b\nlegend: a = glider\nlevel: B\nmap: @E\n",
    );
    for ruleset in ["ms", "lynx"] {
        desk.run(&format!(
            "check p.cwpack -r {ruleset} --solve --output {ruleset}.cwroute"
        ))
        .exits(0);
    }
    let is_shown = |words: &str| {
        desk.run(&format!("check p.cwpack {words} -r ms,lynx"))
            .exits(0)
            .out
            .contains("erasable-key")
    };
    assert!(is_shown("ms.cwroute"));
    assert!(!is_shown("ms.cwroute lynx.cwroute"));
    assert!(is_shown("ms.cwroute lynx.cwroute --all"));
    let json = desk
        .run("check p.cwpack ms.cwroute lynx.cwroute --json")
        .json();
    assert_eq!(column(&json["problems"], "needs_action"), [false]);
}

#[test]
fn solve_plays_as_the_1992_program_when_asked() {
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        "chipwright pack 1\nlevel: A\nmap: @aE\nlegend: a = red key on flippers\n",
    );
    for (rules, status) in [("ms", "solved"), ("ms-1992", "unsolvable")] {
        let json = desk
            .run(&format!("check p.cwpack -r {rules} --solve --json"))
            .json();
        assert_eq!(column(&json["levels"], "status"), [status]);
    }
}
