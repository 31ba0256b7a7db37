//! Ordinary files that are read as their makers meant.

use std::process::Stdio;

use crate::run::{BINARY, Desk, column, data};

#[test]
fn a_script_numbers_its_levels() {
    assert_eq!(
        Desk::of_case("script-numbers").verified("num.c2g", "score"),
        [500, 5_500, 100_000]
    );
}

#[test]
fn a_script_or_a_note_carries_tools_into_a_level_and_so_do_its_copies() {
    let desk = Desk::of_case("carried-tools");
    for set in ["kt.c2g", "com.c2m"] {
        let ran = desk.run(&format!("check {set} --solve --json")).exits(0);
        assert_eq!(column(&ran.json()["levels"], "status"), ["solved"]);
        desk.run(&format!("solve {set} --state-limit 20000 -o {set}.cwpack"))
            .exits(0);
        desk.run(&format!("convert {set}.cwpack -o {set}.zip"))
            .exits(0);
        assert_eq!(desk.verified(&format!("{set}.zip"), "outcome"), ["won"]);
    }
    desk.run("convert kt.c2g -o alone.c2m").refuses("tools");
}

#[test]
fn nothing_is_proved_of_a_level_that_starts_with_what_an_earlier_win_left() {
    let desk = Desk::of_case("carried-tools");
    desk.write("on.c2g", "map \"com.c2m\"\nmap \"kt.c2m\"");
    let ran = desk.run("check on.c2g -l 2 --solve --time-limit 0.5 --json");
    assert!(
        ran.err.contains("level 2: how it starts depends"),
        "{ran:?}"
    );
    assert_eq!(column(&ran.json()["levels"], "status"), ["unknown"]);
}

#[test]
fn an_accent_in_a_zip_matches_whichever_system_made_it() {
    assert_eq!(
        Desk::of_case("zip-names")
            .verified("macnfd.zip", "level")
            .len(),
        2
    );
}

#[test]
fn a_folders_levels_come_in_the_order_of_their_numbers() {
    let pack = chipwright_library::open_set(data("faults/folder-order/num"))
        .unwrap()
        .value;
    assert!(
        pack.levels
            .iter()
            .map(|level| &level.path)
            .eq(["map1.c2m", "map2.c2m", "map10.c2m"])
    );
}

#[test]
fn a_guide_may_have_punctuation() {
    assert_eq!(
        Desk::of_case("guide-punctuation").verified("level.cwpack route.txt -l 1", "outcome"),
        ["won"]
    );
}

#[test]
fn an_unknown_steam_tile_is_flagged_and_kept() {
    let desk = Desk::of_case("unknown-steam-tile");
    desk.run("info level.c2m")
        .remarks("unknown tile 54 at (4, 0)");
    desk.run("solve level.c2m --state-limit 20000 -o solved.c2m")
        .exits(0);
    desk.run("verify solved.c2m")
        .remarks("unknown tile 54 at (4, 0)");
    desk.run("convert level.c2m -o level.cwpack")
        .refuses("at (4, 0): the unknown tile 54");
}

#[test]
fn the_routes_beside_a_dat_are_found_unless_they_are_another_sets() {
    let desk = Desk::of_case("other-pack");
    desk.run("convert a.cwpack -o a.dat").exits(0);
    desk.run("solve a.dat --state-limit 20000 -o A.cwroute")
        .exits(0);
    assert_eq!(desk.verified("a.dat", "outcome"), ["won"]);
    desk.write("A.cwroute", desk.read("routes.cwroute"));
    desk.run("verify a.dat").remarks("another set");
    assert_eq!(desk.verified("a.dat", "outcome"), ["unsolved"]);
}

#[test]
fn a_bare_name_is_a_built_in_pack_unless_there_is_such_a_file() {
    let desk = Desk::new();
    assert_eq!(
        desk.verified("mechanics mechanics", "title"),
        desk.verified("@mechanics", "title")
    );
    desk.write("lessons", "chipwright pack 1\nlevel: Mine\nmap: @E");
    assert_eq!(desk.verified("lessons", "title"), ["Mine"]);
}

#[test]
fn a_failing_verify_keeps_its_status_when_its_pipe_closes() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        "chipwright pack 1\nlevel: Wet\nmap: @~E\nsolution: R",
    );
    for words in [
        "verify p.cwpack",
        "verify p.cwpack --json",
        "check p.cwpack",
    ] {
        let status = desk
            .command(BINARY)
            .args(words.split(' '))
            .stdout(writer.try_clone().unwrap())
            .stderr(Stdio::null())
            .status();
        assert_eq!(status.unwrap().code(), Some(1), "{words}");
    }
}

#[test]
fn two_supercc_clicks_that_the_1992_program_cannot_take_become_one_or_are_named() {
    let desk = Desk::new();
    // A click 2 cells east, and another 3 east just as Chip steps on to the second ice.
    let moves = r"\u0001\u000b\t-\u0001\u000c\t------------";
    desk.write(
        "r.json",
        format!(r#"{{"Moves":"{moves}","Seed":"0","Step":"EVEN","Rule":"MS"}}"#),
    );
    let import = |map: &str, output: &str| {
        desk.write(
            "a.cwpack",
            format!("chipwright pack 1\nlevel: A\nmap:\n{map}"),
        );
        desk.run(&format!("convert r.json --set a.cwpack -l 1 -o {output}"))
            .exits(0)
            .err
    };
    assert_eq!(import("  @_._..E", "ahead.cwroute"), "");
    assert!(desk.text("ahead.cwroute").contains("ticks=11: (6,0)"));
    let said = import("  @_._..#\n  #####E#", "aside.cwroute");
    assert!(
        said.contains("an input that the 1992 program cannot take: the click of step 2"),
        "{said}"
    );
}

#[test]
fn a_supercc_click_is_for_1992_play_and_goes_ahead_of_a_forced_step() {
    let desk = Desk::with(&[
        "samples/supercc-click-ahead.cwpack",
        "samples/supercc-click-ahead.json",
    ]);
    assert_eq!(
        desk.verified(
            "supercc-click-ahead.cwpack supercc-click-ahead.json",
            "ticks"
        ),
        [11]
    );
    desk.run("convert supercc-click-ahead.cwpack -o again.json")
        .exits(0);
    assert!(
        desk.text("again.json").contains("\"r-Þ---"),
        "{}",
        desk.text("again.json")
    );
}

#[test]
fn a_supercc_route_has_one_more_step_after_a_slide_into_the_exit() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nlevel: Slide\nmap: @_E\nsolution: R\nlevel: Walk\nmap: @.E\nsolution: RR");
    for (level, moves) in [(1, "\"r-\""), (2, "\"r-r\"")] {
        desk.run(&format!("convert p.cwpack -l {level} -o {level}.json"))
            .exits(0);
        assert!(
            desk.text(&format!("{level}.json")).contains(moves),
            "{}",
            desk.text(&format!("{level}.json"))
        );
    }
}

#[test]
fn ms_1992_is_ms_with_the_originals_timing() {
    let desk = Desk::new();
    let trace = |rules| {
        desk.run(&format!("trace mechanics -l 4 {rules}"))
            .exits(0)
            .out
    };
    assert_eq!(trace("-r ms-1992"), trace("-r ms --mouse-timing mscc"));
    assert_ne!(
        trace("-r ms-1992"),
        trace("-r ms --mouse-timing tile-world")
    );
    desk.run("verify mechanics -r ms-1992 --mouse-timing tile-world")
        .refuses("mscc");
    desk.run("solve lessons -l 1 -r ms-1992 --state-limit 100000 -o one.cwroute")
        .exits(0);
    assert!(desk.text("one.cwroute").contains("mouse-timing=mscc"));
}

#[test]
fn verify_names_a_barred_glitch_with_its_frame_and_cell() {
    let desk = Desk::with(&["samples/steam-simultaneous-movement.cwpack"]);
    let used = &desk.verified("steam-simultaneous-movement.cwpack", "glitches")[0][0];
    assert!(
        used["kind"] == "simultaneous-character-movement" && used["barred"] == true,
        "{used}"
    );
    let place = format!(
        "(barred) in frame {} at ({}, {})",
        used["tick"], used["x"], used["y"]
    );
    assert!(
        desk.run("verify steam-simultaneous-movement.cwpack")
            .out
            .contains(&place)
    );
}
