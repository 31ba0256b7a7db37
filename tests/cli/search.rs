//! `solve` and `optimize`.

use std::{process::Stdio, thread::sleep, time::Duration};

use serde_json::json;

use crate::run::{BINARY, Desk, Ran, column};

/// Easy, impossible, easy, and one whose blocks have too many places for any proof.
pub(crate) const PACK: &str = "chipwright pack 1
level: One
password: AAAA
map: @.cSE
solution ms: R L 4R
level: Shut
password: BBBB
map: @.#E
level: Three
password: CCCC
map: @O~.E
level: Endless
password: DDDD
map:
  @...................#E
  ..O...O...O...O...O.##
  ....................##
  ..O...O...O...O...O.##
  ....................##
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("set.cwpack", PACK);
    desk
}

#[test]
fn each_answer_is_named_and_the_results_win() {
    let desk = desk();
    let json = desk
        .run("solve set.cwpack -o found.tws --state-limit 600000 --jobs 1 --json")
        .exits(1)
        .json();
    assert_eq!(
        column(&json["levels"], "status"),
        ["optimal", "unsolvable", "optimal", "out-of-time"].map(|status| json!(status))
    );
    assert!(
        json["solved"] == 2
            && json["levels"][1]["scope"]
                .as_str()
                .unwrap()
                .contains("stepping 0")
    );
    let verified = desk
        .run("verify set.cwpack found.tws --json")
        .exits(0)
        .json();
    assert_eq!(
        column(&verified["levels"], "ticks"),
        column(&json["levels"], "ticks")
    );
}

#[test]
fn one_job_with_a_limit_in_states_is_repeatable() {
    let desk = Desk::new();
    for name in ["one", "two"] {
        desk.run(&format!(
            "solve @lessons -l 4-5 -o {name}.cwroute --state-limit 60000 --seed 3 --jobs 1"
        ))
        .exits(0);
    }
    assert_eq!(desk.read("one.cwroute"), desk.read("two.cwroute"));
    assert!(
        String::from_utf8(desk.read("one.cwroute"))
            .unwrap()
            .contains("machine")
    );
}

fn wait_for_two_wins(desk: &Desk) -> bool {
    let won = || {
        desk.path("found.tws").exists()
            && desk
                .run("verify set.cwpack found.tws --json")
                .exits(0)
                .json()["won"]
                == 2
    };
    (0..1200).any(|_| {
        won() || {
            sleep(Duration::from_millis(50));
            false
        }
    })
}

#[test]
fn a_kill_loses_nothing_found_and_the_same_command_goes_on() {
    let desk = desk();
    let mut child = desk
        .command(BINARY)
        .args("solve set.cwpack -o found.tws -t 600 -j 1".split(' '))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let is_saved = wait_for_two_wins(&desk);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_saved && wait_for_two_wins(&desk));
    let json = desk
        .run("solve set.cwpack -o found.tws --state-limit 1000 --json")
        .exits(1)
        .json();
    assert!(
        json["solved"] == 2 && json["levels"][0]["states"] == 0 && json["levels"][3]["states"] != 0
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_the_levels_that_had_not_had_their_time() {
    use nix::{sys::signal, unistd::Pid};

    let desk = desk();
    let child = desk
        .command(BINARY)
        .args("solve set.cwpack -o found.tws -t 600 -j 1 --json".split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_for_two_wins(&desk);
    signal::kill(Pid::from_raw(child.id() as i32), signal::SIGINT).unwrap();
    let json: serde_json::Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    let marks = [0, 3].map(|index| &json["levels"][index]["interrupted"]);
    assert_eq!(marks, [false, true]);
}

#[test]
fn optimize_shortens_a_route_and_reports_both_times() {
    let desk = desk();
    let json = desk
        .run("optimize set.cwpack set.cwpack -o faster.cwroute --state-limit 20000 --json")
        .exits(0)
        .json();
    assert_eq!(
        (
            &json["levels"][0]["ticks_before"],
            &json["levels"][0]["ticks"]
        ),
        (&json!(20), &json!(12))
    );
    assert_eq!(
        desk.run("verify set.cwpack faster.cwroute --json")
            .exits(0)
            .json()["levels"][0]["ticks"],
        12
    );
}

#[test]
fn an_output_that_cannot_hold_the_results_is_refused_before_searching() {
    let desk = desk();
    desk.write("notes.tws", "not a solution file");
    desk.run("solve set.cwpack -o notes.tws")
        .refuses("notes.tws");
    assert_eq!(desk.read("notes.tws"), b"not a solution file");
    desk.run("solve set.cwpack --ruleset steam -o steam.tws")
        .refuses("steam.tws");
    desk.run("solve set.cwpack -o nowhere/found.tws")
        .refuses("nowhere");
    desk.run("solve set.cwpack -o found.tws --time-limit soon")
        .refuses("seconds");
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_by_gnu_parallel_merge_into_one_file() {
    let desk = Desk::new();
    let words =
        "solve @lessons --jobs 1 --state-limit 100000 --shard {}/3 --output part{}.tws ::: 1 2 3";
    Ran::of(
        desk.command("parallel")
            .env("PARALLEL_HOME", desk.path(""))
            .arg(BINARY)
            .args(words.split(' ')),
    )
    .exits(0);
    assert_eq!(
        desk.run("verify @lessons part3.tws --json").exits(0).json()["won"],
        2
    );
    desk.run("convert part1.tws part2.tws part3.tws --set @lessons --output all.tws")
        .exits(0);
    assert_eq!(
        desk.run("verify @lessons all.tws --json").exits(0).json()["won"],
        8
    );
}

#[test]
#[ignore = "needs Tile World"]
fn tile_world_accepts_the_results() {
    let desk = Desk::new();
    desk.run("convert @lessons --output lessons.dat --lossy")
        .exits(0);
    for ruleset in ["ms", "lynx"] {
        let name = format!("lessons-{ruleset}.dac");
        desk.write(&name, format!("file=lessons.dat\nruleset={ruleset}\n"));
        desk.run(&format!(
            "solve {name} --state-limit 100000 --output {name}.tws"
        ))
        .exits(0);
        let solutions = desk.path(&format!("{name}.tws"));
        let ruling = chipwright_referee::judge(&desk.path("lessons.dat"), &solutions).unwrap();
        assert_eq!((ruling.valid, ruling.invalid), (8, 0), "{ruling:?}");
    }
}

#[test]
#[ignore = "needs GNU time"]
fn the_memory_limit_is_kept_to_within_a_tenth() {
    let desk = desk();
    let peak_mib = |states: u32| {
        let words = format!(
            "solve set.cwpack --level 4 --output found.tws --memory-limit 64 --state-limit {states} --jobs 2"
        );
        let ran = Ran::of(
            desk.command("/usr/bin/time")
                .args(["--quiet", "--format=%M", BINARY])
                .args(words.split(' ')),
        )
        .exits(1);
        ran.err.trim().parse::<u32>().unwrap() / 1024
    };
    // The limit allows 16 MiB for the program itself, which an unoptimised build exceeds.
    let growth = peak_mib(5_000_000) - peak_mib(1);
    assert!((10..64 * 11 / 10 - 16).contains(&growth), "{growth} MiB");
}

#[test]
fn a_proof_about_one_start_is_no_error_about_the_level() {
    let desk = Desk::of_case("other-stepping");
    let json = desk
        .run("check a.cwpack -r lynx --solve --json")
        .exits(0)
        .json();
    assert_eq!(column(&json["levels"], "status"), ["solved"]);
}

#[test]
fn a_level_that_the_rules_refuse_is_unplayable_and_not_unsolvable() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: Twins\nmap: @.@E");
    let json = desk
        .run("check p.cwpack -r lynx --solve --json")
        .exits(1)
        .json();
    assert_eq!(column(&json["levels"], "status"), ["unplayable"]);
}

#[test]
fn a_level_of_one_step_takes_few_states() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: Step\nmap: @E");
    let json = desk
        .run("solve p.cwpack -o o.cwroute --json")
        .exits(0)
        .json();
    assert_eq!(json["levels"][0]["status"], "optimal");
    assert!(json["levels"][0]["states"].as_u64().unwrap() < 10_000);
}

#[test]
fn a_search_on_a_map_full_of_teleports_stops_at_its_limit() {
    let desk = Desk::new();
    let rows = format!("  {}\n", "tttttta".repeat(9)).repeat(60);
    let (wall, legend) = ("#".repeat(59), "legend: a = ball east; t = green teleport");
    desk.write(
        "p.cwpack",
        format!(
            "chipwright pack 1\nruleset: steam\nlevel: a\nmap:\n  @.SE{wall}\n  c.##{wall}\n{rows}{legend}"
        ),
    );
    let json = desk
        .run("solve p.cwpack --state-limit 1 -o o.cwroute --json")
        .exits(1)
        .json();
    assert_eq!(json["levels"][0]["status"], "out-of-time");
}

#[test]
fn a_search_goes_on_from_its_best_attempt_and_by_way_of_cells() {
    let desk = Desk::new();
    desk.write("p.cwpack", PACK);
    let words = "solve p.cwpack -l 4 --jobs 1 --state-limit 100000 -o o.cwroute --attempts a.cwroute --json";
    let json = desk.run(words).exits(1).json();
    assert_eq!(json["levels"][0]["best"]["chips_left"], 0);
    assert_eq!(
        desk.verified("p.cwpack a.cwroute -l 4", "outcome"),
        ["unfinished"]
    );

    desk.write(
        "q.cwpack",
        "chipwright pack 1\nruleset: lynx\nlevel: Hall\nmap: ..@.E",
    );
    desk.write("first.txt", "L");
    desk.run("solve q.cwpack -l 1 --from first.txt -o from.cwroute")
        .exits(0);
    assert_eq!(desk.verified("q.cwpack from.cwroute", "ticks"), [16]);
    desk.run("solve q.cwpack --via 0,0 -o via.cwroute").exits(0);
    assert_eq!(desk.verified("q.cwpack via.cwroute", "ticks"), [24]);
    desk.run("solve q.cwpack --via 40,0 -o via.cwroute")
        .refuses("outside level 1");
    desk.run("solve q.cwpack -o o.cwroute --attempts a.tws")
        .refuses(".cwroute");
}

#[test]
fn a_glitch_can_be_forbidden_and_a_planner_chosen() {
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        "chipwright pack 1\nlevel: Rink\nmap: @__..__..E",
    );
    let level = |words: &str| {
        desk.run(&format!("solve p.cwpack --json {words}"))
            .exits(0)
            .json()["levels"][0]
            .clone()
    };
    let (usual, fair) = (level("-o a.cwroute"), level("-o b.cwroute --forbid boost"));
    let forbids = |level: &serde_json::Value| {
        level["scope"]
            .as_str()
            .unwrap()
            .ends_with("without boosting")
    };
    assert_eq!((forbids(&usual), forbids(&fair)), (false, true));
    let alone = level("-o c.cwroute --planner moves --jobs 1");
    assert_eq!(column(&alone["planners"], "wins"), [0, 1, 0, 0]);
    desk.run("solve p.cwpack -o d.cwroute --forbid magic")
        .refuses("the glitches are");
}
