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
                // Number 7 needs a mouse trick of the 1992 program that the MS rules do not have.
                assert_eq!(
                    ran.json()["won"],
                    usize::from(name != "unitTest7.json"),
                    "{name}"
                );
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
