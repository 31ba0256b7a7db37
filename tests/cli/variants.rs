//! Text files as other editors and systems save them.

use std::fs;

use crate::run::{Desk, data};

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    // These samples have no character in which Windows-1252 and Latin-1 differ.
    let windows = text
        .replace('⇘', "{DR}")
        .chars()
        .map(|c| u8::try_from(c).unwrap())
        .collect();
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("byte order mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(text, u16::to_le_bytes)),
        ("Windows-1252", windows),
        (
            "blank lines",
            format!("\n{}\n", text.replace('\n', "\n \n")).into(),
        ),
        ("closing spaces", text.replace('\n', " \t\n").into()),
        ("no last line end", text.trim_end().into()),
    ]
}

/// Asserts that `words` writes the same `out.cwpack` or `out.cwroute` for every form of `file`.
fn assert_reads_alike(desk: &Desk, file: &str, text: &str, words: &str, keywords: &[&str]) {
    let result = |bytes: &[u8], form: &str| {
        desk.write(file, bytes);
        let ran = desk.run(words);
        assert_eq!(
            (ran.status, ran.err.as_str()),
            (Some(0), ""),
            "{file} with {form}"
        );
        String::from_utf8(desk.read(words.rsplit(' ').next().unwrap())).unwrap()
    };
    let expected = result(text.as_bytes(), "no change");
    let shouted = keywords.iter().fold(text.to_owned(), |text, word| {
        text.replace(word, &word.to_uppercase())
    });
    for (form, bytes) in variants(text)
        .into_iter()
        .chain([("capitals", shouted.into())])
    {
        assert_eq!(result(&bytes, form), expected, "{file} with {form}");
    }
}

fn sample(name: &str) -> String {
    fs::read_to_string(data(&format!("samples/{name}"))).unwrap()
}

#[test]
fn text_packs() {
    // Joining to another set makes the levels be written afresh.
    let desk = Desk::with(&["odd-files/clean.dat"]);
    let keywords = [
        "chipwright pack",
        "level:",
        "map",
        "solution",
        "lynx",
        "seed=",
        "ball east",
        " on ",
        "wires=ew",
        "yes",
    ];
    let text = sample("version-1.cwpack")
        .replace("// Version", "//")
        .replace("Press on.", "Press.");
    assert_reads_alike(
        &desk,
        "p.cwpack",
        &text,
        "convert clean.dat p.cwpack -o out.cwpack",
        &keywords,
    );
}

#[test]
fn routes() {
    let desk = Desk::with(&["samples/version-1.cwpack"]);
    let words = "convert r-1.txt --set version-1.cwpack --level 1 -o out.cwroute";
    assert_reads_alike(
        &desk,
        "r-1.txt",
        &sample("version-1.cwroute"),
        words,
        &["chipwright route", "level", "solution", "Café", "ticks="],
    );
    assert_reads_alike(
        &desk,
        "r-1.txt",
        &sample("supercc-1.json"),
        words,
        &["Moves", "Step"],
    );
    assert_reads_alike(&desk, "r-1.txt", "6R\n2D R (café)\n", words, &[]);
}

#[test]
fn dac_ccx_and_c2g_files() {
    let desk = Desk::with(&["odd-files/clean.dat", "odd-files/clean.c2m"]);
    desk.write("data/café.dat", desk.read("clean.dat"));
    desk.write("maps/café.c2m", desk.read("clean.c2m"));
    let dac = "file=café.dat\nruleset=lynx\nlastlevel=2\n";
    assert_reads_alike(
        &desk,
        "sets/s.dac",
        dac,
        "convert sets/s.dac -o out.cwpack",
        &["file=café.dat", "ruleset=lynx"],
    );
    let script = "game \"Café\"\nmap \"maps\\café.c2m\"\nmap \"clean.c2m\"\n";
    assert_reads_alike(
        &desk,
        "s.c2g",
        script,
        "convert s.c2g -o out.cwpack",
        &["game", "map", "café.c2m"],
    );
    assert_reads_alike(
        &desk,
        "clean.ccx",
        &sample("sample.ccx"),
        "convert clean.dat -o out.cwpack",
        &["levelset", "prologue", "author", "html"],
    );
}
