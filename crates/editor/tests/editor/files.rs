use std::fs;
use std::path::PathBuf;

use chipwright_app_core::{MemoryStorage, Storage};
use chipwright_level::cc1::Tile;
use chipwright_library::{built_in, save_set};
use egui::{Event, Key, Modifiers};

use crate::window::Window;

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
    let mut window = Window::with_file(&storage, &path);
    window.stroke(&[(2, 7)]);
    window.wait(25);
    drop(window);
    assert_eq!(fs::read(&path).unwrap(), before);

    let mut window = Window::new(&storage, None);
    window.click("Recover");
    assert_eq!(
        (
            window.stack(2, 7).upper,
            window.editor().document().pack().levels.len()
        ),
        (Tile::Wall, 8)
    );
    window.press(Modifiers::COMMAND, Key::S);
    let window = Window::with_file(&storage, &path);
    assert!(!window.shows("Recover") && window.stack(2, 7).upper == Tile::Wall);
}

#[test]
fn leaving_asks_about_unsaved_work() {
    let ((_folder, path), storage) = (lessons(), MemoryStorage::default());
    let mut window = Window::with_file(&storage, &path);
    window.stroke(&[(2, 7)]);
    window.press(Modifiers::SHIFT, Key::Escape);
    window.click("Keep editing");
    assert!(!window.0.state().left);
    window.click("Leave the editor");
    window.key(Key::Enter);
    assert!(window.0.state().left);
    assert_eq!(
        Window::with_file(&storage, &path).stack(2, 7).upper,
        Tile::Wall
    );
}

#[test]
fn a_file_changed_on_disk_is_not_replaced_without_asking() {
    let (_folder, path) = lessons();
    let mut window = Window::with_file(&MemoryStorage::default(), &path);
    window.stroke(&[(2, 7)]);
    fs::write(&path, "someone else's").unwrap();
    window.0.event(Event::WindowFocused(true));
    window.wait_for("changed by another program");
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read(&path).unwrap(), b"someone else's");
    window.click("Save anyway");
    assert!(fs::read(&path).unwrap().starts_with(b"chipwright pack"));
}

#[test]
fn stored_choices_can_still_be_read() {
    let storage = MemoryStorage::default();
    storage
        .write("editor.json", include_str!("../store-1/editor.json"))
        .unwrap();
    let window = Window::new(&storage, None);
    assert!(window.shows("Test Lynx") && !window.shows("Test MS"));
}

#[test]
fn preferences_are_written_as_version_1_wrote_them() {
    let storage = MemoryStorage::default();
    let mut window = Window::new(&storage, None);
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

#[test]
fn ctrl_s_saves_while_a_title_is_being_typed() {
    let (_folder, path) = lessons();
    let mut window = Window::with_file(&MemoryStorage::default(), &path);
    window.click("Title");
    window.retype("Typed");
    window.press(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(&path).unwrap().contains("level: Typed"));
}
