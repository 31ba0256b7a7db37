//! The next run begins where the last one ended.

use std::fs;
use std::path::Path;

use chipwright_app::{Launch, Role};
use chipwright_app_core::{FolderStorage, Settings, Store, link};
use chipwright_level::Ruleset::{Lynx, Ms};
use chipwright_library::{Solutions, built_in, save_solutions};
use eframe::App as _;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use crate::driver::{CORRIDOR, Driver, launch, pack};
use crate::library::{drop_files, open};

#[test]
fn a_built_in_pack_and_its_level_are_remembered() {
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), Launch::default());
    app.press(&[Key::Escape, Key::Escape]);
    app.click(&built_in("@mechanics").unwrap().name);
    app.click("3. ");
    Driver::start(home.path(), Launch::default()).expect("LEVEL 3 OF 17");
}

#[test]
fn a_file_comes_back_with_the_rules_of_an_import_and_the_moves_of_an_attempt() {
    let home = tempdir().unwrap();
    let (set, tws) = (home.path().join("one.cwpack"), home.path().join("one.tws"));
    fs::write(&set, format!("chipwright pack 1\nruleset: ms\n{CORRIDOR}")).unwrap();
    let solved = pack(&format!("{CORRIDOR}\nsolution lynx: 6R"));
    save_solutions(&tws, &solved, &Solutions::of_pack(&solved)).unwrap();
    drop_files(
        &mut Driver::start(home.path(), Launch::default()),
        &[&set, &tws],
    );

    let mut app = Driver::start(home.path(), Launch::default());
    app.expect("Imported");
    app.press(&[Key::ArrowRight, Key::ArrowDown]);
    // It ends with no notice, as in a crash.
    app.wait(30);
    let mut app = Driver::start(home.path(), Launch::default());
    app.press(&[Key::U]);
    app.expect("Player at 2,2|Player at 2,1");

    fs::remove_file(&set).unwrap();
    let app = Driver::start(home.path(), Launch::default());
    app.expect("The set that you had open cannot be opened now");
    app.expect("LEVEL 1 OF 8");
}

#[test]
fn a_tile_sheet_outlasts_its_file() {
    let home = tempdir().unwrap();
    let sheet = home.path().join("tiles.bmp");
    // A grey BMP of 7 by 16 tiles, as Tile World's small sheet is.
    let (width, height) = (7 * 16u32, 16 * 16u32);
    let head = [
        54 + 3 * width * height,
        0,
        54,
        40,
        width,
        height,
        24 << 16 | 1,
        0,
        0,
        0,
        0,
        0,
        0,
    ];
    let mut bmp = [&b"BM"[..], head.map(u32::to_le_bytes).as_flattened()].concat();
    bmp.resize(head[0] as usize, 128);
    fs::write(&sheet, bmp).unwrap();
    drop_files(
        &mut Driver::start(home.path(), Launch::default()),
        &[&sheet],
    );
    fs::remove_file(&sheet).unwrap();

    let mut app = Driver::start(home.path(), Launch::default());
    assert!(!app.shows("tiles.bmp"), "there is no warning");
    app.chord(Modifiers::COMMAND, Key::Comma);
    app.expect("tiles.bmp");
}

#[test]
fn the_level_of_a_link_is_kept_and_is_not_replayed_again() {
    let (home, solved) = (
        tempdir().unwrap(),
        pack(&format!("{CORRIDOR}\nsolution lynx: 6R")),
    );
    let level = &solved.levels[0];
    let address = link::write("https://example.org/", level, Lynx, level.solutions.first());
    Driver::start(home.path(), Launch::from_address(&address)).expect("Timeline");
    let app = Driver::start(home.path(), Launch::default());
    app.expect("Corridor");
    app.expect("Press an arrow key to start");
}

#[test]
fn every_pack_with_unsaved_edits_is_offered_at_the_start() {
    let home = tempdir().unwrap();
    let mut editors = ["first.cwpack", "second.cwpack"].map(|name| {
        let mut editing = launch(Role::Edit, None, Ms);
        editing.set = Some((pack(CORRIDOR), name.into()));
        (name, Driver::start(home.path(), editing))
    });
    for (name, app) in &mut editors {
        app.click_exact("Title");
        app.send(Event::Text(format!(" of {name}")));
        app.wait(1);
        app.harness.state_mut().on_exit(None);
    }
    let mut app = Driver::start(home.path(), Launch::default());
    app.wait(3);
    app.expect("Recover second.cwpack");
    app.click_exact("Recover first.cwpack");
    app.expect("Corridor of first.cwpack");
}

#[test]
fn a_backup_from_the_settings_merges_into_another_profile() {
    let (home, other) = (tempdir().unwrap(), tempdir().unwrap());
    let (set, file) = (home.path().join("one.cwpack"), other.path().join("all.zip"));
    fs::write(&set, format!("chipwright pack 1\n{CORRIDOR}")).unwrap();
    let mut app = Driver::start(home.path(), Launch::default());
    open(&mut app, &set);
    app.press(&[Key::ArrowRight; 6]);
    app.wait(20);
    app.chord(Modifiers::COMMAND, Key::Comma);
    app.click_exact("Backup");
    app.click_exact("Save…");
    app.answer(file.to_str().unwrap());
    home.close().unwrap();

    let mut app = Driver::start(other.path(), Launch::default());
    open(&mut app, &file);
    app.expect("The backup added wins on 1 level, 1 pack");
    let app = Driver::start(other.path(), Launch::default());
    app.expect("Corridor");
    app.expect("Your best");
}

/// Copies the sample, in which `ROOM_PATH` stands for the path of the set that was open.
fn copy_profile(from: &Path, to: &Path, room: &Path) {
    let room = room.to_str().unwrap().replace('\\', "\\\\");
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        match from.is_dir() {
            true => copy_profile(&from, &to, Path::new(&room)),
            false => fs::write(
                to,
                fs::read_to_string(from)
                    .unwrap()
                    .replace("ROOM_PATH", &room),
            )
            .unwrap(),
        }
    }
}

#[test]
fn a_profile_that_version_0_1_wrote_opens_whole() {
    let folder = tempdir().unwrap();
    let home = folder.path().canonicalize().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/profile-0.1");
    copy_profile(&sample, &home, &home.join("room.cwpack"));

    let mut app = Driver::start(&home, Launch::default());
    app.wait(3);
    assert!(!app.shows("damaged|Cannot"));
    app.click("Later");
    app.expect("LEVEL 2 OF 8");
    app.press(&[Key::U]);
    assert!(!app.shows("to start"), "undo brings back the attempt");
    app.press(&[Key::R, Key::B]);
    app.expect("From the player");
    app.press(&[Key::S, Key::Escape]);
    app.harness
        .query_all_by_label("room.cwpack")
        .last()
        .unwrap()
        .click_accesskit();
    app.wait(3);
    app.expect("1 of 2 solved");
    assert_eq!(
        Settings::load(&mut Store::new(FolderStorage::new(&home))).volume,
        5
    );

    let mut app = Driver::start(&home, Launch::default());
    app.wait(3);
    app.expect("LEVEL 2 OF 2");
    app.click_exact("Recover room.cwpack");
    app.expect("1  Step");
    app.expect("2  Room");
}
