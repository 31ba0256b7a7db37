//! Other people's packs and solutions, which are not in the repository. They are looked for in
//! `../shared/corpus`, or in the folder that `CHIPWRIGHT_CORPUS` names.

use std::fs;

use crate::{
    check::assert_agrees,
    conformance::differing,
    convert::assert_survives_text,
    run::{Desk, column, files_in, in_repository, rows},
};

fn corpus(path: &str) -> String {
    let folder =
        std::env::var_os("CHIPWRIGHT_CORPUS").map_or(in_repository("../shared/corpus"), Into::into);
    folder.join(path).display().to_string()
}

const SOLVED: [(&str, &str, i64); 8] = [
    ("CCLP1", "ms", 6_005_680),
    ("CCLP1", "lynx", 5_998_670),
    ("CCLP2", "ms", 6_050_870),
    ("CCLXP2", "lynx", 6_034_380),
    ("CCLP3", "ms", 6_089_470),
    ("CCLP3", "lynx", 6_039_720),
    ("CCLP4", "ms", 6_103_260),
    ("CCLP4", "lynx", 6_080_930),
];

fn paths(pack: &str, ruleset: &str) -> (String, String) {
    (
        corpus(&format!("cc1/{pack}.dat")),
        corpus(&format!("cc1/{pack}-{ruleset}.tws")),
    )
}

#[test]
#[ignore = "needs the corpus"]
fn real_packs_match_the_reference_traces() {
    for folder in ["cc1", "steam"] {
        let path = |file: &String| corpus(&format!("{folder}/{file}"));
        for suite in rows(&corpus(&format!("{folder}/suites.tsv")))
            .iter()
            .filter(|suite| suite[2].starts_with("CC"))
        {
            let solutions = (suite[3] != "-").then(|| path(&suite[3]));
            assert_eq!(
                differing(
                    &path(&suite[2]),
                    solutions.as_deref(),
                    &suite[1],
                    &path(&suite[5])
                ),
                [""; 0]
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn public_solutions_give_the_known_scores_before_and_after_route_text() {
    let desk = Desk::new();
    for (pack, ruleset, score) in SOLVED {
        let (set, tws) = paths(pack, ruleset);
        let json = desk
            .run_on("verify {} {} --json", &[&set, &tws])
            .exits(0)
            .json();
        assert_eq!(
            (&json["won"], &json["score"]),
            (&149.into(), &score.into()),
            "{tws}"
        );
        desk.run_on("convert {} --set {} -o all.cwroute", &[&tws, &set])
            .exits(0);
        desk.run_on("convert all.cwroute --set {} -o again.tws", &[&set])
            .exits(0);
        assert_eq!(
            desk.run_on("verify {} again.tws --json", &[&set])
                .exits(0)
                .json(),
            json,
            "{tws}"
        );
    }
    assert_eq!(
        desk.run_on("verify {} --json", &[&corpus("steam/CC2LP1.zip")])
            .exits(0)
            .json()["won"],
        200
    );
}

#[test]
#[ignore = "needs the corpus"]
fn every_pack_goes_to_text_and_back() {
    for (pack, ruleset, _) in SOLVED {
        let (set, tws) = paths(pack, ruleset);
        assert_survives_text(&set, Some(&tws), ruleset);
    }
    assert_survives_text(&corpus("steam/CC2LP1.zip"), None, "steam");
    assert_survives_text(&corpus("community/steam/lexys-lessons.zip"), None, "steam");
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_converts_to_its_own_format_byte_for_byte() {
    let kinds = [
        ("cc1", "dat"),
        ("cc1", "tws"),
        ("steam", "zip"),
        ("steam", "c2m"),
        ("community/sets", "dat"),
        ("community/sets", "ccl"),
        ("community/solutions", "tws"),
        ("community/steam", "c2m"),
        ("community/steam", "zip"),
    ];
    for (folder, extension) in kinds {
        for path in files_in(&corpus(folder), extension) {
            let (desk, copy) = (Desk::new(), format!("copy.{extension}"));
            desk.run_on("convert {} -o {}", &[&path, &copy]).exits(0);
            assert!(desk.read(&copy) == fs::read(&path).unwrap(), "{path}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_community_file_loads_with_no_warning() {
    let desk = Desk::new();
    for row in rows(&corpus("community/index.tsv")) {
        let (path, name) = (
            corpus(&format!("community/{}", row[0])),
            row[0].rsplit('/').next().unwrap(),
        );
        let (ran, count) = match row[1].as_str() {
            "tws" => {
                let set = corpus(&format!(
                    "cc1/{}.dat",
                    name.split(['-', '.']).next().unwrap()
                ));
                let ran = desk.run_on("verify {} {} --json", &[&set, &path]).exits(0);
                let won = ran.json()["won"].to_string();
                (ran, won)
            }
            "supercc-route" => {
                let ran = desk.run_on(
                    "verify {} {} --json",
                    &[&corpus("community/sets/unitTest.DAT"), &path],
                );
                assert_eq!(ran.json()["won"], 1, "{name}: {}", ran.err);
                (ran, "1".into())
            }
            "ccx" => continue,
            _ => {
                let ran = desk.run_on("info {} --json", &[&path]).exits(0);
                let levels = column(&ran.json()["levels"], "level").len().to_string();
                (ran, levels)
            }
        };
        assert_eq!((ran.err.as_str(), &count), ("", &row[2]), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn only_cclp2_has_errors() {
    assert_agrees(&corpus("cc1/CCLP2.dat"), &corpus("invalid-tiles/CCLP2.tsv"));
    for pack in ["CCLP1", "CCLP3", "CCLP4", "CCLP5", "CCLXP2"] {
        let json = Desk::new()
            .run_on(
                "check {} --ruleset ms,lynx --json",
                &[&corpus(&format!("cc1/{pack}.dat"))],
            )
            .exits(0)
            .json();
        assert_eq!(json["errors"], 0);
    }
}

#[test]
#[ignore = "needs the corpus and Tile World"]
fn three_packs_are_joined_optimized_and_exported_for_tile_world() {
    for ruleset in ["ms", "lynx"] {
        let desk = Desk::new();
        let inputs = ["CCLP1", "CCLP3", "CCLP4"]
            .map(|pack| <[String; 2]>::from(paths(pack, ruleset)))
            .concat();
        let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
        desk.run_on("convert {} {} {} {} {} {} -o all.cwpack", &inputs)
            .exits(0);
        // The public solutions leave little to gain, so two are made slower first.
        let mut text = desk.text("all.cwpack");
        for title in ["Key Pyramid", "Molecule"] {
            let level = text.find(&format!("level: {title}\n")).unwrap();
            let moves = level + text[level..].find(" ticks=").unwrap();
            text.replace_range(moves..=moves + text[moves..].find(':').unwrap(), ": 8_");
        }
        desk.write("all.cwpack", text);
        let ran = desk
            .run("optimize all.cwpack all.cwpack -l 1,299 --state-limit 100000 -j 1 -o all.cwpack");
        assert!(ran.out.contains("2 of 2 solutions improved"), "{ran:?}");
        let solutions = format!("all.dat-{ruleset}.dac.tws");
        desk.run("convert all.cwpack --lossy -o all.dat").exits(0);
        desk.run(&format!("convert all.cwpack -o {solutions}"))
            .exits(0);
        let ruling =
            chipwright_referee::judge(&desk.path("all.dat"), &desk.path(&solutions)).unwrap();
        assert_eq!((ruling.valid, ruling.invalid), (447, 0), "{ruling:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn adding_to_a_public_solution_file_costs_it_no_win() {
    let (desk, (set, tws)) = (Desk::new(), paths("CCLP1", "lynx"));
    desk.write("all.tws", fs::read(&tws).unwrap());
    let score = || {
        desk.run_on("verify {} all.tws --json", &[&set])
            .exits(0)
            .json()["score"]
            .clone()
    };
    desk.run_on(
        "solve {} -r lynx-pedantic -l 8 --state-limit 1000000 -j 1 -o all.tws",
        &[&set],
    );
    assert_eq!(score(), 5_998_670);
    desk.run_on("convert {} --set {} -l 12 -o 12.json", &[&tws, &set])
        .exits(0);
    desk.run_on("convert {} all.tws 12.json -l 12 -o all.tws", &[&set])
        .exits(0);
    assert_eq!(score(), 5_998_670);
}

#[test]
#[ignore = "needs the corpus"]
fn a_real_ccx_file_keeps_its_flags_and_markup_through_text() {
    let desk = Desk::new();
    desk.run_on("convert {} -o x.dat", &[&corpus("cc1/CCLP2.dat")])
        .exits(0);
    assert!(desk.read("x.ccx") == fs::read(corpus("cc1/CCLP2.ccx")).unwrap());
    desk.run("convert x.dat -o x.cwpack").exits(0);
    desk.run("convert x.cwpack -o y.dat").exits(0);
    let ccx = desk.text("y.ccx");
    assert!(
        ccx.matches("lynx=\"no\"").count() == 25
            && ccx.contains("bgcolor=\"#008000\"")
            && ccx.contains("blockquote")
    );
}
