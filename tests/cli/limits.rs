//! Inputs past the limits are refused by name, within a cap on memory and processor time.

#![cfg(target_os = "linux")]

use std::fs::File;

use chipwright_formats::archive;

use crate::run::{BINARY, Desk, Ran};

fn capped(desk: &Desk, words: &str) -> Ran {
    let script = format!("ulimit -v 1500000; ulimit -t 60; exec \"$0\" {words} --jobs 1");
    Ran::of(desk.command("sh").args(["-c", &script, BINARY]))
}

/// A zip of small members, each of which claims this size when unpacked.
fn zip_claiming(members: usize, content: &[u8], size: u32) -> Vec<u8> {
    let names: Vec<_> = (0..members).map(|number| format!("{number}.c2m")).collect();
    let mut zip = archive::write(names.iter().map(|name| (name.as_str(), content))).unwrap();
    for at in 0..zip.len() - 28 {
        if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn a_huge_file() {
    let desk = Desk::new();
    File::create(desk.path("huge.dat"))
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    capped(&desk, "info huge.dat")
        .refuses("huge.dat: the file is larger than the limit of 256 MiB");
}

#[test]
fn zips_that_unpack_to_too_much() {
    let desk = Desk::new();
    desk.write("member.zip", zip_claiming(1, b"CC2M", 300 << 20));
    capped(&desk, "info member.zip").refuses("256 MiB");
    desk.write("total.zip", zip_claiming(5, b"CC2M", 250 << 20));
    capped(&desk, "info total.zip").refuses("1 GiB");
    desk.write("liar.zip", zip_claiming(1, &[0; 1 << 20], 100));
    capped(&desk, "info liar.zip").refuses("0.c2m");
}

#[test]
fn a_zip_of_too_many_members() {
    let desk = Desk::new();
    let names: Vec<_> = (0..100_001).map(|number| number.to_string()).collect();
    desk.write(
        "many.zip",
        archive::write(names.iter().map(|name| (name.as_str(), &[][..]))).unwrap(),
    );
    capped(&desk, "info many.zip").refuses("100,000");
}

#[test]
fn a_small_file_of_huge_levels() {
    let desk = Desk::new();
    desk.write(
        "p.cwpack",
        format!(
            "chipwright pack 1\nruleset: steam\n{}",
            "level: A\nsize: 255x255\nmap: @E\n".repeat(5000)
        ),
    );
    capped(&desk, "info p.cwpack").refuses("512 MiB");
}

#[test]
fn replays_longer_than_a_day() {
    let desk = Desk::with(&["odd-files/clean.dat", "odd-files/clean.tws"]);
    desk.write(
        "long.cwroute",
        "chipwright route 1\nlevel 1:\nsolution ms: 432001R R",
    );
    desk.write("long.txt", "999999R 2R");
    let mut tws = desk.read("clean.tws");
    let last_time = tws
        .windows(4)
        .rposition(|bytes| bytes == 32u32.to_le_bytes())
        .unwrap();
    tws[last_time + 3] = 0x7F;
    desk.write("long.tws", tws);
    capped(&desk, "verify clean.dat long.cwroute").refuses("24 hours");
    capped(&desk, "verify clean.dat long.tws").refuses("24 hours");
    capped(&desk, "verify clean.dat long.txt -l 1").refuses("a million moves");
}

#[test]
fn scripts_reach_only_ordinary_files_by_relative_paths() {
    let desk = Desk::with(&["odd-files/clean.c2m"]);
    let outside = desk.path("clean.c2m").display().to_string();
    desk.write(
        "loop.c2g",
        format!("map \"{outside}\"\nchain \"loop.c2g\"\nmap \".\"\n"),
    );
    capped(&desk, "info loop.c2g").refuses("no level loads");
    desk.write(
        "escape.zip",
        archive::write([("s.c2g", &b"map \"../clean.c2m\"\nmap \"clean.c2m\""[..])]).unwrap(),
    );
    capped(&desk, "info escape.zip").refuses("no level loads");
}

#[test]
fn chained_scripts_share_one_limit_on_statements() {
    let desk = Desk::with(&["odd-files/clean.c2m"]);
    let count = "#again\nreg1 1 + reg1 =\nreg1 300000 < do goto #again\n";
    desk.write("first.c2g", format!("{count}chain \"second.c2g\""));
    desk.write("second.c2g", format!("{count}map \"clean.c2m\""));
    capped(&desk, "info second.c2g").exits(0);
    capped(&desk, "info first.c2g").refuses("1,000,000 statements");
}
