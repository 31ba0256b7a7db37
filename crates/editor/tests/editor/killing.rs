//! A real process, killed while it edits and saves.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use chipwright_app_core::FolderStorage;
use chipwright_level::cc1::Tile;
use chipwright_library::{built_in, open_set, save_set};
use egui::{Key, Modifiers};

use crate::window::Window;

/// Set in the process that is to be killed, to the folder in which it works.
const FOLDER: &str = "CHIPWRIGHT_TEST_VICTIM";
const ROW: u8 = 20;

fn window_in(folder: &Path) -> Window {
    Window::with_file(
        &FolderStorage::new(folder.join("home")),
        &folder.join("mine.dat"),
    )
}

fn walls(window: &Window) -> usize {
    (2..30)
        .take_while(|&x| window.stack(x, ROW).upper == Tile::Wall)
        .count()
}

/// Adds a wall at a time, says so, and saves every other one.
fn edit_until_killed(folder: &Path) {
    let mut window = window_in(folder);
    for x in 2..30 {
        window.stroke(&[(x, ROW)]);
        window.wait(8);
        println!("\ndrawn");
        if x % 2 == 1 {
            window.press(Modifiers::COMMAND, Key::S);
        }
    }
}

#[test]
fn a_killed_editor_leaves_the_file_whole_and_the_edits_recoverable() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        return edit_until_killed(&PathBuf::from(folder));
    }
    // After an odd number of strokes it is editing, and after an even number it is saving.
    for (strokes, pause) in [(1, 0), (2, 0), (2, 10)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.dat");
        let mut pack = built_in("@lessons").unwrap();
        pack.levels
            .iter_mut()
            .for_each(|level| level.solutions.clear());
        pack.levels.insert(
            0,
            chipwright_document::PackFile::create(pack.ruleset)
                .0
                .level()
                .clone(),
        );
        save_set(&path, &pack).unwrap();
        let before = open_set(&path).unwrap().value;

        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["killing::", "--nocapture"])
            .env(FOLDER, folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut said = BufReader::new(victim.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap)
            .filter(|line| line == "drawn");
        assert_eq!(said.by_ref().take(strokes).count(), strokes);
        std::thread::sleep(Duration::from_millis(pause));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let after = open_set(&path).unwrap();
        assert!(after.warnings.is_empty() && after.value.levels[1..] == before.levels[1..]);
        let mut window = window_in(folder.path());
        if window.shows("Recover") {
            window.click("Recover");
        }
        assert!(
            walls(&window) >= strokes && window.editor().document().pack().levels.len() == 9,
            "{strokes} strokes, then {pause} ms"
        );
    }
}
