//! Opening things, and finding levels.

use chipwright_app::{Launch, Role};
use chipwright_app_core::link;
use chipwright_level::Ruleset::{Lynx, Ms};
use chipwright_library::{Solutions, built_in, save_set, save_solutions};
use egui::{Event, Key, Modifiers};

use tempfile::tempdir;

use crate::driver::{CORRIDOR, Driver, launch, pack};

pub(crate) fn open(app: &mut Driver, path: &std::path::Path) {
    app.chord(Modifiers::COMMAND, Key::O);
    app.answer(path.to_str().unwrap());
}

#[test]
fn a_file_is_opened_and_becomes_a_recent_one_and_a_bad_file_is_named() {
    let home = tempdir().unwrap();
    let (good, bad) = (home.path().join("good.cwpack"), home.path().join("bad.dat"));
    std::fs::write(&good, format!("chipwright pack 1\n{CORRIDOR}")).unwrap();
    std::fs::write(&bad, [0xac, 0xaa, 2]).unwrap();
    let mut app = Driver::start(home.path(), Launch::default());
    open(&mut app, &bad);
    app.expect("bad.dat: ");
    open(&mut app, &good);
    app.expect("Corridor");

    let mut app = Driver::start(home.path(), Launch::default());
    app.press(&[Key::Escape, Key::Escape]);
    app.click("good.cwpack");
    app.expect("Corridor");
}

#[test]
fn imported_solutions_count_and_the_list_filters() {
    let (home, lessons) = (tempdir().unwrap(), built_in("@lessons").unwrap());
    let mut solutions = Solutions::of_pack(&lessons);
    solutions.retain(|index, replay| index < 3 && replay.ruleset == Ms);
    solutions.for_level_mut(2)[0].moves.truncate(3);
    let tws = home.path().join("some.tws");
    save_solutions(&tws, &lessons, &solutions).unwrap();

    let mut app = Driver::start(home.path(), Launch::default());
    open(&mut app, &tws);
    app.expect("2 of 8 solved");
    app.expect("do not win: 3");
    app.click("Unsolved only");
    assert!(!app.shows("2. Bridge Builder") && app.shows("5. Bomb Disposal"));
    app.press(&[Key::Slash]);
    app.answer("bomb");
    app.expect("LEVEL 5 OF 8");
    Driver::start(home.path(), Launch::default()).expect("LEVEL 5 OF 8");
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// Drops solutions and then their set, of which they solve one level of two.
fn drop_solutions_and_set(home: &tempfile::TempDir, launch: Launch) -> Driver {
    let text = "level: One\nmap: @E\nsolution ms: R\nlevel: Two\nmap: E@";
    let (set, tws) = (home.path().join("two.dat"), home.path().join("one.tws"));
    let mut two = pack(text);
    save_solutions(&tws, &two, &Solutions::of_pack(&two)).unwrap();
    two.levels[0].solutions.clear();
    save_set(&set, &two).unwrap();

    let mut app = Driver::start(home.path(), launch);
    drop_files(&mut app, &[&tws, &set]);
    app
}

pub(crate) fn drop_files(app: &mut Driver, paths: &[&std::path::Path]) {
    let dropped = |path| std::sync::Arc::new(Dropped(std::path::PathBuf::from(path))) as _;
    app.harness.input_mut().dropped_files = paths.iter().map(dropped).collect();
    app.wait(6);
}

#[test]
fn a_set_is_opened_before_the_solutions_dropped_with_it() {
    drop_solutions_and_set(&tempdir().unwrap(), Launch::default()).expect("1 of 2 solved");
}

#[test]
fn the_editor_takes_every_file_that_is_dropped_on_it() {
    let home = tempdir().unwrap();
    let app = drop_solutions_and_set(&home, launch(Role::Edit, Some(CORRIDOR), Ms));
    app.expect("Solutions imported: 1");
    app.expect("2  Two");
}

#[test]
fn a_password_leads_to_a_level_whose_story_is_told_once() {
    let home = tempdir().unwrap();
    let levels = format!("level: First\nmap: @E\n{CORRIDOR}\nprologue: Once upon a time.");
    let mut app = Driver::start(home.path(), launch(Role::Play, Some(&levels), Lynx));
    app.press(&[Key::G]);
    app.answer("hall");
    app.expect("Once upon a time.");
    app.press(&[Key::Enter]);
    app.expect("Press an arrow key to start");
    app.press(&[Key::P, Key::N]);
    assert!(app.shows("Corridor") && !app.shows("Once upon a time."));
}

#[test]
fn a_level_that_the_rules_refuse_says_why_and_no_key_breaks_it() {
    let home = tempdir().unwrap();
    let mut app = Driver::start(
        home.path(),
        launch(Role::Play, Some("level: Twins\nmap: @@E"), Lynx),
    );
    app.press(&[Key::Tab, Key::H, Key::ArrowUp, Key::U]);
    app.expect("Lynx needs exactly one Chip");
    app.click_exact("MS");
    app.expect("Player at 1,0");
}

#[test]
fn a_link_carries_a_level_and_its_replay_and_a_cut_one_is_reported() {
    let (home, lessons) = (tempdir().unwrap(), built_in("@lessons2").unwrap());
    let level = &lessons.levels[1];
    let address = link::write(
        "https://example.org/#old",
        level,
        lessons.ruleset,
        level.solutions.first(),
    );
    let mut app = Driver::start(home.path(), Launch::from_address(&address));
    app.press(&[Key::End]);
    app.expect(&level.title);
    app.expect("Level complete!");
    Driver::start(
        home.path(),
        Launch::from_address(&address[..address.len() / 2]),
    )
    .expect("The link is damaged");
}

#[test]
fn a_damaged_store_is_reported_and_play_goes_on() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), "{oops").unwrap();
    let app = Driver::start(home.path(), Launch::default());
    app.expect("settings.json.damaged-1");
    app.expect("LEVEL 1 OF 8");
}

#[test]
fn every_screen_can_be_drawn_at_any_size() {
    let home = tempdir().unwrap();
    for size in [[360.0, 640.0], [640.0, 360.0], [40.0, 40.0]] {
        let mut app = Driver::start(home.path(), Launch::default());
        app.harness.set_size(size.into());
        for (key, text) in [
            (Key::Tab, "Timeline"),
            (Key::B, "Timeline"),
            (Key::S, "solved"),
            (Key::Escape, "chipwright"),
        ] {
            app.press(&[key]);
            app.expect(text);
        }
        app.send(Event::WindowFocused(false));
        app.chord(Modifiers::COMMAND, Key::Comma);
        app.expect("Captions");
    }
}

#[test]
fn a_ccx_that_is_dropped_with_or_after_its_dat_brings_the_story_and_credits() {
    let home = tempdir().unwrap();
    let (dat, ccx) = (
        home.path().join("one.dat"),
        home.path().join("elsewhere.ccx"),
    );
    save_set(&dat, &pack(CORRIDOR)).unwrap();
    let story = r#"<levelset><level number="1" author="Ann"><prologue><page>Long ago.</page></prologue></level></levelset>"#;
    std::fs::write(&ccx, story).unwrap();
    for drops in [&[&[&*ccx, &*dat][..]][..], &[&[&*dat], &[&*ccx]]] {
        let store = tempdir().unwrap();
        let mut app = Driver::start(store.path(), Launch::default());
        drops.iter().for_each(|files| drop_files(&mut app, files));
        app.expect("Long ago.");
        app.expect("by Ann");
        let mut app = Driver::start(store.path(), launch(Role::Edit, None, Ms));
        drops.iter().for_each(|files| drop_files(&mut app, files));
        app.expect("Added the story and credits");
        app.expect("Undo: import");
    }
}

#[test]
fn the_player_sees_the_routes_beside_a_dat() {
    let home = tempdir().unwrap();
    let mut one = pack(&format!("{CORRIDOR}\nsolution ms: 6R"));
    let solutions = Solutions::take_from(&mut one);
    save_set(&home.path().join("one.dat"), &one).unwrap();
    save_solutions(&home.path().join("one.cwroute"), &one, &solutions).unwrap();
    let mut app = Driver::start(home.path(), Launch::default());
    open(&mut app, &home.path().join("one.dat"));
    app.expect("The set's solution");
}
