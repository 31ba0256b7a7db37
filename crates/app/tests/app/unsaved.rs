//! A store that refuses a win.

use std::fs;

use chipwright_app::Role;
use chipwright_app_core::{Credit, LevelKey, Profile, Store, backup};
use chipwright_level::Ruleset::Ms;
use egui::Key;
use tempfile::{TempDir, tempdir};

use crate::driver::{CORRIDOR, Driver, launch, pack};

/// Wins with a file where the folder of wins should be.
fn win_unsaved() -> (TempDir, Driver) {
    let home = tempdir().unwrap();
    fs::write(home.path().join("wins"), "").unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Play, Some(CORRIDOR), Ms));
    app.press(&[Key::T]);
    app.press(&[Key::ArrowRight; 6]);
    app.await_text("This win is not saved");
    app.expect("Your win of “Corridor” could not be saved");
    (home, app)
}

#[test]
fn a_win_that_is_not_saved_can_be_exported_with_its_credit() {
    let (home, mut app) = win_unsaved();
    app.click("Export it");
    let file = home.path().join("wins.zip");
    app.answer(file.to_str().unwrap());
    app.wait(2);
    assert!(!app.shows("This win is not saved"));

    let mut other = Profile::new(Store::in_memory());
    backup::restore(&mut other, "wins.zip", &fs::read(file).unwrap()).unwrap();
    let wins = other.wins(LevelKey::of(&pack(CORRIDOR).levels[0]));
    assert!(wins.best(Ms, Some(Credit::Aided)).is_some());
}

#[test]
fn it_is_saved_once_the_store_will_take_it() {
    let (home, mut app) = win_unsaved();
    app.click("Not now");
    fs::remove_file(home.path().join("wins")).unwrap();
    app.press(&[Key::S]);
    assert_eq!(fs::read_dir(home.path().join("wins")).unwrap().count(), 1);
}
