//! Unusual and damaged files: see `tests/data/odd-files/README.md`.

use std::fs;

use serde_json::json;

use crate::run::{Desk, column, data, rows};

fn odd(file: &str) -> String {
    data(&format!("odd-files/{file}"))
}

#[test]
fn every_row_of_the_table_holds() {
    let desk = Desk::new();
    for row in rows(&odd("expected.tsv")) {
        let [file, companion, verdict, levels, words] = &row[..] else {
            panic!("{row:?}")
        };
        let ran = match companion.as_str() {
            "-" => desk.run_on("info {} --json", &[&odd(file)]),
            set => desk.run_on("info {} {} --json", &[&odd(set), &odd(file)]),
        };
        assert_eq!(
            ran.status,
            Some(if verdict == "refused" { 2 } else { 0 }),
            "{file}: {ran:?}"
        );
        assert_eq!(ran.err.is_empty(), verdict == "loads", "{file}: {ran:?}");
        if verdict != "refused" {
            let json = ran.json();
            let count = if companion == "-" {
                json["levels"].as_array().unwrap().len().into()
            } else {
                json["solutions"].clone()
            };
            assert_eq!(count.to_string(), *levels, "{file}");
        }
        if verdict != "loads" {
            let message = ran.err.replace(&odd(file), "").to_lowercase();
            assert!(ran.err.contains(file), "{ran:?}");
            assert!(
                words
                    .split(';')
                    .all(|word| message.contains(&word.to_lowercase())),
                "{file}: {message}"
            );
        }
    }
}

#[test]
fn sound_files_convert_to_their_own_format_byte_for_byte() {
    let desk = Desk::new();
    for row in rows(&odd("expected.tsv"))
        .iter()
        .filter(|row| row[2] == "loads")
    {
        let (path, extension) = (odd(&row[0]), row[0].rsplit('.').next().unwrap());
        if !["dac", "c2g"].contains(&extension) {
            desk.run_on(&format!("convert {{}} -o copy.{extension}"), &[&path])
                .exits(0);
            assert_eq!(
                desk.read(&format!("copy.{extension}")),
                fs::read(&path).unwrap(),
                "{path}"
            );
        }
        if extension == "tws" {
            desk.run_on(
                "convert {} --set {} -o with-set.tws",
                &[&path, &odd("clean.dat")],
            )
            .exits(0);
            assert_eq!(
                desk.read("with-set.tws"),
                fs::read(&path).unwrap(),
                "{path}"
            );
        }
    }
}

#[test]
fn the_clean_files_are_what_the_writers_emit() {
    let desk = Desk::new();
    for (file, extension) in [("clean.dat", "dat"), ("clean.c2m", "c2m")] {
        desk.run_on("convert {} -o text.cwpack", &[&odd(file)])
            .exits(0);
        desk.run(&format!("convert text.cwpack -o again.{extension}"))
            .exits(0);
        let (written, mut clean) = (
            desk.read(&format!("again.{extension}")),
            fs::read(odd(file)).unwrap(),
        );
        if extension == "c2m" {
            // The sample has its hint before its author, where the format's description has it after.
            let place = |tag: &[u8]| clean.windows(4).position(|bytes| bytes == tag).unwrap();
            let (hint, author, options) = (place(b"CLUE"), place(b"AUTH"), place(b"OPTN"));
            clean[hint..options].rotate_left(author - hint);
        }
        assert_eq!(written, clean, "{file}");
    }
}

#[test]
fn each_sound_solution_file_wins_in_the_same_ticks() {
    for file in ["clean.tws", "odd-unsorted.tws", "odd-wide-moves.tws"] {
        let json = Desk::new()
            .run_on("verify {} {} --json", &[&odd("clean.dat"), &odd(file)])
            .exits(0)
            .json();
        assert_eq!(
            column(&json["levels"], "ticks"),
            [json!(16), json!(12), json!(32)]
        );
        assert_eq!(json["won"], 3);
    }
}
