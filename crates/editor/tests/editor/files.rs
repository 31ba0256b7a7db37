use std::fs;
use std::path::PathBuf;

use chipwright_app_core::{MemoryStorage, Storage};
use chipwright_level::cc1::Tile;
use chipwright_library::{built_in, save_set};
use egui::{Event, Key, Modifiers};

use crate::desk::Desk;

fn lessons() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.cwpack");
    save_set(&path, &built_in("@lessons").unwrap()).unwrap();
    (folder, path)
}

#[test]
fn edits_outlive_a_crash_and_the_file_is_untouched() {
    let ((_folder, path), storage) = (lessons(), MemoryStorage::default());
    let before = fs::read(&path).unwrap();
    let mut desk = Desk::with_file(&storage, &path);
    desk.stroke(&[(2, 7)]);
    desk.wait(25);
    drop(desk);
    assert_eq!(fs::read(&path).unwrap(), before);

    let mut desk = Desk::new(&storage, None);
    desk.click("Recover");
    assert_eq!(
        (
            desk.stack(2, 7).upper,
            desk.editor().document().pack().levels.len()
        ),
        (Tile::Wall, 8)
    );
    desk.press(Modifiers::COMMAND, Key::S);
    let desk = Desk::with_file(&storage, &path);
    assert!(!desk.shows("Recover") && desk.stack(2, 7).upper == Tile::Wall);
}

#[test]
fn leaving_asks_about_unsaved_work() {
    let ((_folder, path), storage) = (lessons(), MemoryStorage::default());
    let mut desk = Desk::with_file(&storage, &path);
    desk.stroke(&[(2, 7)]);
    desk.press(Modifiers::SHIFT, Key::Escape);
    desk.click("Keep editing");
    assert!(!desk.0.state().left);
    desk.click("Leave the editor");
    desk.key(Key::Enter);
    assert!(desk.0.state().left);
    assert_eq!(
        Desk::with_file(&storage, &path).stack(2, 7).upper,
        Tile::Wall
    );
}

#[test]
fn a_file_changed_on_disk_is_not_replaced_without_asking() {
    let (_folder, path) = lessons();
    let mut desk = Desk::with_file(&MemoryStorage::default(), &path);
    desk.stroke(&[(2, 7)]);
    fs::write(&path, "someone else's").unwrap();
    desk.0.event(Event::WindowFocused(true));
    desk.wait_for("changed by another program");
    desk.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read(&path).unwrap(), b"someone else's");
    desk.click("Save anyway");
    assert!(fs::read(&path).unwrap().starts_with(b"chipwright pack"));
}

#[test]
fn stored_choices_can_still_be_read() {
    let storage = MemoryStorage::default();
    storage
        .write("editor.json", include_str!("../store-1/editor.json"))
        .unwrap();
    let desk = Desk::new(&storage, None);
    assert!(desk.shows("Test Lynx") && !desk.shows("Test MS"));
}

#[test]
fn preferences_are_written_as_version_1_wrote_them() {
    let storage = MemoryStorage::default();
    let mut window = Desk::new(&storage, None);
    for label in ["Check", "Target", "Lynx", "Overlays", "Monster paths"] {
        window.click(label);
    }
    let written = storage.read("editor.json").unwrap().unwrap();
    let sample = include_str!("../store-1/editor.json");
    assert!(
        String::from_utf8(written)
            .unwrap()
            .lines()
            .eq(sample.lines())
    );
}
