//! `convert`.

use crate::run::{Desk, column, data, files_in};

fn ticks(desk: &Desk, words: &str) -> Vec<serde_json::Value> {
    column(
        &desk.run(&format!("verify {words} --json")).exits(0).json()["levels"],
        "ticks",
    )
}

/// Asserts that a set, with any solutions, has the same traces after going to text and back.
pub(crate) fn assert_survives_text(set: &str, solutions: Option<&str>, ruleset: &str) {
    let desk = Desk::new();
    let back = if ruleset == "steam" {
        "back.zip"
    } else {
        "back.dat"
    };
    desk.run_on("convert {} -o text.cwpack", &[set]).exits(0);
    desk.run_on("convert text.cwpack -o {}", &[back]).exits(0);
    let words = format!(
        "trace {{}} {} --ruleset {ruleset}",
        solutions.map_or("", |_| "{}")
    );
    let trace = |set: &str| {
        desk.run_on(&words, &[set, solutions.unwrap_or_default()])
            .exits(0)
            .out
    };
    assert!(trace(set) == trace(back), "{set}");
}

#[test]
fn the_oddest_levels_go_to_text_and_back_with_their_traces_unchanged() {
    for (name, ruleset) in [("ms-12-stacks", "ms"), ("lynx-12-odd", "lynx")] {
        let path = |extension| data(&format!("conformance/cc1/{name}.{extension}"));
        assert_survives_text(&path("dat"), Some(&path("tws")), ruleset);
    }
    assert_survives_text(&data("conformance/steam/edge-cases.zip"), None, "steam");
}

#[test]
fn every_generated_input_survives_route_text() {
    let desk = Desk::new();
    for tws in files_in(&data("conformance/cc1"), ".tws")
        .iter()
        .filter(|path| path.contains("-11-"))
    {
        let set = tws.replace(".tws", ".dat");
        desk.run_on("convert {} --set {} -o all.cwroute", &[tws, &set])
            .exits(0);
        assert!(
            desk.run_on("trace {} {}", &[&set, tws]).out
                == desk.run_on("trace {} all.cwroute", &[&set]).out,
            "{tws}"
        );
    }
}

#[test]
fn a_route_goes_through_every_format_and_wins_on_the_same_tick() {
    let desk = Desk::new();
    let formats = [
        ("ms", "tws"),
        ("lynx", "tws"),
        ("ms", "json"),
        ("lynx", "json"),
        ("steam", "route"),
        ("steam", "cwroute"),
        ("ms", "txt"),
        ("lynx", "txt"),
        ("steam", "txt"),
    ];
    desk.write("p.cwpack", "chipwright pack 1\nlevel: Slide\nmap:\n  @.__.#\n  ####.E\nsolution ms: _ 2R _ DR\nsolution lynx: _ 2R _ DR\nsolution steam: _ 2R _ DR");
    for (ruleset, extension) in formats {
        desk.run(&format!(
            "convert p.cwpack --ruleset {ruleset} -o route.{extension}"
        ))
        .exits(0);
        let (own, converted) = (
            format!("p.cwpack -r {ruleset}"),
            format!("p.cwpack route.{extension} -r {ruleset}"),
        );
        assert_eq!(
            ticks(&desk, &converted),
            ticks(&desk, &own),
            "{ruleset} {extension}"
        );
    }
    desk.run("convert p.cwpack --ruleset ms -o ms.txt").exits(0);
    assert_eq!(desk.read("ms.txt"), b"[1] 2R [1] DR\n");
}

#[test]
fn a_tws_needs_no_set_to_become_route_text_and_back() {
    let desk = Desk::with(&["odd-files/clean.dat", "odd-files/clean.tws"]);
    desk.run("convert clean.tws -o all.cwroute").exits(0);
    desk.run("convert all.cwroute -o again.tws").exits(0);
    assert_eq!(ticks(&desk, "clean.dat again.tws"), [16, 12, 32]);
    desk.run("convert clean.tws -o one.json").refuses("--set");
}

#[test]
fn merging_keeps_the_fastest_solution_that_wins() {
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        "chipwright pack 1\nlevel: A\nmap: @.E\nlevel: B\nmap: @..E",
    );
    desk.write(
        "slow.cwroute",
        "chipwright route 1\nlevel: A\nsolution ms: _ 2R\nlevel: B\nsolution ms: _ 3R",
    );
    desk.write(
        "fast.cwroute",
        "chipwright route 1\nlevel: A\nsolution ms: 2R\nlevel: B\nsolution ms ticks=0: R",
    );
    for inputs in ["slow.cwroute fast.cwroute", "fast.cwroute slow.cwroute"] {
        desk.run(&format!("convert {inputs} --set p.cwpack -o best.tws"))
            .exits(0);
        assert_eq!(ticks(&desk, "p.cwpack best.tws"), [4, 12]);
    }
    // The passwords that a DAT gains are the ones that the TWS file was given.
    desk.run("convert p.cwpack -o p.dat").exits(0);
    assert_eq!(ticks(&desk, "p.dat best.tws"), [4, 12]);
}

#[test]
fn sets_are_joined_and_their_solutions_follow_by_password() {
    let desk = Desk::with(&["odd-files/clean.dat", "odd-files/clean.tws"]);
    desk.write("first.cwpack", "chipwright pack 1\nlevel: First\nmap: @E");
    desk.run("convert first.cwpack clean.dat -o joined.dat")
        .exits(0);
    let ran = desk.run("verify joined.dat clean.tws --json").exits(0);
    assert_eq!(
        column(&ran.json()["levels"], "outcome"),
        ["unsolved", "won", "won", "won"]
    );
    assert!(ran.err.contains("1 is now 2"), "{}", ran.err);
}

#[test]
fn a_loss_is_listed_by_level_and_cell_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("p.cwpack", "chipwright pack 1\nruleset: steam\nlevel: A\nmap: @E\nlevel: B\nmap: @aE\nlegend: a = slime");
    desk.run("convert p.cwpack -o p.dat")
        .refuses("level 2, at (1, 0): a DAT has no slime");
    assert!(!desk.path("p.dat").exists());
    desk.run("convert p.cwpack -o p.dat --lossy").exits(0);
    assert_eq!(
        column(&desk.run("info p.dat --json").json()["levels"], "title"),
        ["A", "B"]
    );
}

#[test]
fn a_dat_goes_to_steam_and_back_unless_its_wiring_cannot() {
    let desk = Desk::new();
    let pack = "chipwright pack 1\nlevel: A\npassword: WORD\nchips: 1\nmap: @3UUccE\n";
    desk.write("p.cwpack", pack);
    desk.write("crossed.cwpack", format!("{pack}traps: 1,0->3,0"));
    for step in ["p.cwpack -o p.dat", "p.dat -o p.zip", "p.zip -o again.dat"] {
        desk.run(&format!("convert {step}")).exits(0);
    }
    assert_eq!(desk.read("again.dat"), desk.read("p.dat"));
    desk.run("convert crossed.cwpack -o p.c2m")
        .refuses("the button that worked (3, 0) becomes a pink button wired to it");
}

#[test]
fn a_story_goes_into_a_ccx_file_and_an_unchanged_one_is_left_alone() {
    let desk = Desk::with(&["odd-files/clean.dat"]);
    let ccx = std::fs::read(data("samples/sample.ccx")).unwrap();
    desk.write("CLEAN.CCX", &ccx);
    desk.run("convert clean.dat -o clean.dat").exits(0);
    assert_eq!(desk.read("CLEAN.CCX"), ccx);
    desk.run("convert clean.dat --level 2-3 -o part.dat")
        .exits(0);
    assert_eq!(
        column(&desk.run("info part.dat --json").json()["levels"], "author"),
        ["Second", "First"]
    );
}

#[test]
fn solutions_put_into_a_text_pack_leave_the_other_levels_as_typed() {
    let desk = Desk::new();
    let typed =
        "chipwright pack 1\nlegend: o = floor\n\n// As typed.\nlevel: A\nmap: @oE\nsolution: RR\n";
    desk.write("p.cwpack", format!("{typed}\nlevel: B\nmap: @E\n"));
    desk.write("b.txt", "R");
    desk.run("convert b.txt --set p.cwpack --level 2 -o p.cwpack")
        .exits(0);
    assert!(desk.read("p.cwpack").starts_with(typed.as_bytes()));
    assert_eq!(ticks(&desk, "p.cwpack"), [4, 0]);
}

#[test]
fn the_samples_of_each_version_still_read() {
    let desk = Desk::with(&[
        "samples/version-1.cwpack",
        "samples/version-1.cwroute",
        "samples/supercc-1.json",
        "samples/exacc.json",
    ]);
    let outcomes = |words: &str| {
        column(
            &desk
                .run(&format!("verify version-1.cwpack {words} --json"))
                .json()["levels"],
            "outcome",
        )
    };
    assert_eq!(outcomes("--all"), ["won"; 3]);
    assert_eq!(outcomes("version-1.cwroute --all"), ["won"; 3]);
    assert_eq!(outcomes("supercc-1.json"), ["won", "unsolved"]);
    assert_eq!(outcomes("exacc.json"), ["unsolved", "won"]);
}

#[test]
fn fields_and_sections_that_we_do_not_use_survive_text() {
    let desk = Desk::with(&["samples/version-1.cwpack"]);
    for (level, extension, kept) in [
        (1, "dat", "keep 12: 0A FF\n"),
        (2, "c2m", "keep LOCK: \"Mine\"\n"),
    ] {
        desk.run(&format!(
            "convert version-1.cwpack --level {level} --lossy -o one.{extension}"
        ))
        .exits(0);
        desk.run(&format!("convert one.{extension} -o again.cwpack"))
            .exits(0);
        assert!(
            String::from_utf8(desk.read("again.cwpack"))
                .unwrap()
                .contains(kept),
            "{extension}"
        );
    }
}
