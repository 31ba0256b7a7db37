//! What all commands have in common, and `info`, `verify`, `explain` and `compare`.

use std::{io::Read, process::Stdio};

use serde_json::json;

use crate::run::{BINARY, Desk, column, data};

const PACK: &str = "chipwright pack 1
level: Won
time: 50
map: @.E
solution ms: 2R
level: Drowned
map: @~E
solution ms: 2R
level: Unsolved
map: @.E
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("p.cwpack", PACK);
    desk
}

#[test]
fn verify_reports_each_outcome_and_fails_only_for_a_failed_solution() {
    let desk = desk();
    let json = desk.run("verify p.cwpack --json").exits(1).json();
    assert_eq!(
        column(&json["levels"], "outcome"),
        ["won", "lost", "unsolved"]
    );
    assert_eq!(
        column(&json["levels"], "ticks"),
        [json!(4), json!(0), json!(null)]
    );
    assert_eq!(
        (&json["won"], &json["failed"], &json["score"]),
        (&json!(1), &json!(1), &json!(1000))
    );
    assert!(
        desk.run("verify p.cwpack")
            .out
            .contains("tick 0, at (1, 0): drowned")
    );
    desk.run("verify p.cwpack --level 1,3").exits(0);
}

#[test]
fn every_built_in_solution_wins() {
    for pack in chipwright_library::BUILT_IN {
        let json = Desk::new()
            .run(&format!("verify {pack} --all --json"))
            .exits(0)
            .json();
        assert!(json["won"].as_u64() >= Some(1), "{pack}");
    }
}

#[test]
fn levels_are_chosen_by_list_and_shard() {
    let levels = |options: &str| {
        column(
            &Desk::new()
                .run(&format!("info @lessons --json {options}"))
                .exits(0)
                .json()["levels"],
            "level",
        )
    };
    assert_eq!(levels("--level 7-,2,1-2"), [1, 2, 7, 8]);
    assert_eq!(levels("--level 2-8 --shard 2/3"), [3, 6]);
    Desk::new()
        .run("info --level 9")
        .refuses("there is no level 9");
    Desk::new().run("info --shard 3/2").refuses("I/N");
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let set = data("conformance/steam/move-order.zip");
    let run = |jobs: &str| Desk::new().run_on("verify {} --jobs {}", &[&set, jobs]).out;
    assert_eq!(run("1"), run("3"));
}

#[test]
fn a_file_of_the_wrong_kind_is_named_for_what_it_is() {
    let desk = Desk::with(&["odd-files/clean.dat", "odd-files/clean.tws"]);
    desk.run("verify nothing.dat")
        .refuses("nothing.dat: there is no such file");
    desk.run("verify clean.tws clean.dat")
        .refuses("give the level set first");
    desk.run("verify clean.dat clean.dat")
        .refuses("holds no solutions");
    desk.write("pasted.json", "```json\n{}\n```");
    desk.run("verify clean.dat pasted.json -l 1")
        .refuses("not valid JSON");
    desk.run("verfy").refuses("'verify'");
    desk.run("info @lesson")
        .refuses("@lessons, @lessons2, @mechanics");
}

#[test]
fn an_error_in_a_text_points_to_the_character() {
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        "chipwright pack 1\nlevel: A\nmap: @.E\nsolution ms: 2R Q\n",
    );
    desk.run("info p.cwpack")
        .refuses("line 4, column 17: 'Q' is not a move");
    desk.run("info p.cwpack")
        .refuses(" 4 | solution ms: 2R Q\n   |                 ^");
    desk.write("new.cwpack", "chipwright pack 99\n");
    desk.run("info new.cwpack").refuses("version 99");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::new();
    let text = r#""a\u001b[2Jb\u009bc\u0007\u202e""#;
    desk.write("p.cwpack", format!("chipwright pack 1\nname: {text}\nlevel: {text}\nauthor: {text}\nhint: {text}\nmap: @.\nsolution: R"));
    desk.write(
        "bad.cwpack",
        "chipwright pack 1\nlevel: A\nmap: @\u{1b}\u{9b}",
    );
    let commands = [
        "info",
        "info --json",
        "verify",
        "check",
        "explain -l 1",
        "compare -l 1 -a lynx",
        "convert -o x.dat",
    ];
    for ran in commands
        .iter()
        .flat_map(|words| ["p", "bad"].map(|file| desk.run(&format!("{words} {file}.cwpack"))))
    {
        let printed = ran.out + &ran.err;
        assert!(
            !printed.is_empty() && !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{printed:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    let mut command = desk.command(BINARY);
    command
        .args(["trace", &data("conformance/steam/14-everything.zip")])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 5])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &[][..])
    );
}

#[test]
fn every_help_has_examples_and_completions_know_every_command() {
    let desk = Desk::new();
    let (help, completions) = (
        desk.run("--help").exits(0).out,
        desk.run("completions bash").exits(0).out,
    );
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| !line.is_empty());
    for command in listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
    {
        assert!(
            desk.run(&format!("{command} --help"))
                .exits(0)
                .out
                .contains("Examples:"),
            "{command}"
        );
        assert!(completions.contains(command));
    }
}

#[test]
fn explain_and_check_name_the_extra_quarter_step_where_the_trace_shows_it() {
    let (set, tws) = (
        data("conformance/cc1/lynx-desync.dat"),
        data("conformance/cc1/lynx-desync.tws"),
    );
    // In level 9 a step onto ice shows the same distance.
    for level in [1, 2, 3, 4, 5, 6, 7, 8, 10] {
        let run = |words: &str| {
            Desk::new().run_on(&format!("{words} {{}} {{}} --level {level}"), &[&set, &tws])
        };
        let trace = run("trace").out;
        let has_extra_step = |line: &&str| {
            line.split(' ')
                .any(|field| field.contains('@') && field.ends_with('4'))
        };
        let shown: Vec<_> = trace
            .lines()
            .filter(has_extra_step)
            .map(|line| line.split(' ').next().unwrap())
            .collect();
        let named = |words, list: &str, field: &str| {
            let json = run(words).json();
            let rows = json[list].as_array().unwrap().iter();
            let mut ticks: Vec<_> = rows
                .filter(|row| row[field] == "release-desync")
                .map(|row| row["tick"].to_string())
                .collect();
            ticks.dedup();
            ticks
        };
        assert_eq!(shown.is_empty(), level == 4);
        assert_eq!(
            named("explain --json", "events", "kind"),
            shown,
            "level {level}"
        );
        assert_eq!(
            named("check --json", "problems", "code"),
            shown[..shown.len().min(1)],
            "level {level}"
        );
    }
}

#[test]
fn compare_finds_the_fire_that_only_ms_lets_a_ball_into() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: A\nmap:\n  #@###\n  #.a.*\n  #E###\nlegend: a = ball east\nsolution ms: 3_ D 3_ D\n");
    let json = desk
        .run("compare p.cwpack --level 1 --ruleset ms --against lynx --json")
        .exits(0)
        .json();
    assert_eq!(column(&json["runs"], "outcome"), ["won", "lost"]);
    assert!(
        json["difference"]["rule"]
            .as_str()
            .unwrap()
            .contains("Fire: it destroys"),
        "{json}"
    );
    assert!(
        desk.run("compare p.cwpack --level 1 --against ms")
            .exits(0)
            .out
            .contains("No difference")
    );
}
