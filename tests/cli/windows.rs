//! What the program does for itself on Windows.

#![cfg(windows)]

use std::{fs, os::windows::fs::OpenOptionsExt, thread, time::Duration};

use crate::run::{BINARY, Desk, column};

fn pack(title: &str) -> String {
    format!("chipwright pack 1\nruleset: lynx\nlevel: {title}\nmap: @.E\n")
}

fn joined(desk: &Desk, pattern: &str) -> Vec<serde_json::Value> {
    let _ = fs::remove_file(desk.path("all.cwpack"));
    desk.run_on("convert {} -o all.cwpack", &[pattern]).exits(0);
    column(
        &desk.run("info all.cwpack --json").json()["levels"],
        "title",
    )
}

#[test]
fn wildcards_expand_in_order_and_in_any_case() {
    let desk = Desk::new();
    for (name, title) in [
        ("part2.cwpack", "Two"),
        ("PART1.CWPACK", "One"),
        ("my sets [1]/a.cwpack", "Spaced"),
        ("my sets 1/a.cwpack", "Wrong"),
    ] {
        desk.write(name, pack(title));
    }
    assert_eq!(joined(&desk, "part*.cwpack"), ["One", "Two"]);
    assert_eq!(joined(&desk, r".\part?.cwpack"), ["One", "Two"]);
    assert_eq!(joined(&desk, r"my sets [1]\*.cwpack"), ["Spaced"]);
    let whole = desk.path("part*.cwpack").display().to_string();
    assert_eq!(joined(&desk, &whole), ["One", "Two"]);
    desk.run("info none*.dat")
        .refuses("none*.dat: there is no such file");
}

#[test]
fn the_text_of_an_option_is_no_pattern() {
    let desk = Desk::new();
    desk.write("Whys", "");
    desk.run("convert lessons --name Why? -o a.cwpack").exits(0);
    assert_eq!(desk.run("info a.cwpack --json").json()["name"], "Why?");
}

#[test]
fn a_save_waits_for_the_lock_and_leaves_none() {
    let desk = Desk::new();
    let lock = desk.path(".chipwright-lock");
    let mut options = fs::File::options();
    let held = options.write(true).create(true).share_mode(0).open(&lock);
    let held = held.unwrap();
    thread::scope(|scope| {
        let save = scope.spawn(|| desk.run("convert lessons -o a.cwpack"));
        thread::sleep(Duration::from_secs(1));
        assert!(!desk.path("a.cwpack").exists());
        drop(held);
        save.join().unwrap().exits(0);
    });
    assert!(desk.path("a.cwpack").exists() && !lock.exists());
}

#[test]
fn the_program_has_its_icon_and_version() {
    let program = fs::read(BINARY).unwrap();
    let has = |part: &[u8]| program.windows(part.len()).any(|found| found == part);
    let icon = include_bytes!("../../packaging/icons/chipwright.ico");
    assert!(has(&icon[icon.len() - 200..]));
    let version = format!("ProductVersion\0{}", env!("CARGO_PKG_VERSION"));
    assert!(has(&Vec::from_iter(
        version.encode_utf16().flat_map(u16::to_le_bytes)
    )));
}
