use chipwright_app_core::MemoryStorage;
use chipwright_level::cc1::Tile;
use chipwright_level::{Pack, Pos, Ruleset};
use chipwright_library::{open_set, open_solutions};
use chipwright_rules::play;
use egui::{Key, Modifiers};

use crate::desk::Desk;

/// Draws a level with a key, a door, a cloner and its button, wins it under MS and Lynx, and saves
/// `mine.dat` with `ms.tws` and `lynx.tws`.
fn build_playtest_and_save() -> tempfile::TempDir {
    let mut desk = Desk::blank();
    desk.key(Key::O);
    desk.stroke(&[(3, 3), (13, 5)]);
    desk.key(Key::B);
    for (name, x, y) in [
        ("red key", 5, 4),
        ("red button", 6, 4),
        ("red door", 7, 4),
        ("bomb", 10, 4),
        ("clone machine", 10, 3),
        ("fireball north", 10, 3),
    ] {
        desk.place(name, x, y);
    }
    desk.key(Key::Period);
    desk.key(Key::Period);
    desk.stroke(&[(10, 3)]);
    desk.key(Key::T);
    desk.stroke(&[(6, 4)]);
    desk.stroke(&[(10, 3)]);
    for test in [Key::F6, Key::F7] {
        desk.key(test);
        desk.0.key_down(Key::ArrowRight);
        desk.wait_for("Kept as the level's");
        desk.0.key_up(Key::ArrowRight);
        desk.key(Key::Escape);
    }
    desk.wait_for("Lynx: solved in");
    assert!(desk.shows("MS: solved in") && desk.stack(10, 4).upper == Tile::Bomb);

    let folder = tempfile::tempdir().unwrap();
    desk.press(Modifiers::COMMAND, Key::S);
    desk.click("DAT");
    desk.choose_file(&folder.path().join("mine.dat"));
    assert!(!desk.editor().is_dirty());
    for (command, file) in [("Export MS", "ms.tws"), ("Export Lynx", "lynx.tws")] {
        desk.click("File");
        desk.click_part(command);
        desk.choose_file(&folder.path().join(file));
    }
    folder
}

#[test]
fn a_level_is_built_playtested_saved_and_verified() {
    let folder = build_playtest_and_save();
    let pack = open_set(folder.path().join("mine.dat")).unwrap().value;
    for (file, ruleset) in [
        ("mine.cwroute", Ruleset::Ms),
        ("mine.cwroute", Ruleset::Lynx),
        ("ms.tws", Ruleset::Ms),
        ("lynx.tws", Ruleset::Lynx),
    ] {
        let solutions = open_solutions(folder.path().join(file), &pack, None)
            .unwrap()
            .value;
        assert!(
            play(
                &pack.levels[0],
                ruleset,
                solutions.best(0, ruleset).unwrap()
            )
            .unwrap()
            .won()
        );
    }
}

#[test]
#[ignore = "needs Tile World"]
fn tile_world_accepts_the_pack_and_its_solutions() {
    let folder = build_playtest_and_save();
    let at = folder.path();
    for solutions in ["ms.tws", "lynx.tws"] {
        let ruling = chipwright_referee::judge(&at.join("mine.dat"), &at.join(solutions)).unwrap();
        assert_eq!(ruling.valid, 1, "{ruling:?}");
    }
}

#[test]
fn a_steam_win_is_saved_inside_its_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.zip");
    let mut desk = Desk::new(
        &MemoryStorage::default(),
        Some((Pack::new(Ruleset::Ms), Some(&path))),
    );
    desk.key(Key::F8);
    desk.0.key_down(Key::ArrowRight);
    desk.wait_for("Kept as the level's");
    desk.0.key_up(Key::ArrowRight);
    desk.key(Key::Escape);
    desk.press(Modifiers::COMMAND, Key::S);
    let level = &open_set(&path).unwrap().value.levels[0];
    assert!(
        play(level, Ruleset::Steam, &level.solutions[0])
            .unwrap()
            .won()
    );
}

#[test]
fn a_playtest_from_the_cursor_changes_nothing() {
    let mut desk = Desk::blank();
    desk.key(Key::Equals);
    desk.key(Key::M);
    desk.stroke(&[(11, 6), (11, 4)]);
    let place = desk.editor().cell_rect(Pos::new(0, 0));
    desk.press(Modifiers::SHIFT, Key::F7);
    desk.key(Key::ArrowRight);
    desk.wait_for("began at the cursor");
    desk.key(Key::Escape);
    assert!(!desk.editor().is_dirty() && desk.shows("Drag to select"));
    assert_eq!(
        (
            desk.editor().cell_rect(Pos::new(0, 0)),
            desk.editor().document().selection().len()
        ),
        (place, 3)
    );
}

#[test]
fn evidence_follows_the_edits() {
    let mut desk = Desk::with_text("level: One\nmap at 4,4: @...E\nsolution ms: 4R\n");
    desk.wait_for("Lynx: solved in");
    desk.click("Keep");
    assert_eq!(desk.level().solutions.len(), 2);
    desk.place("water", 6, 4);
    desk.wait_for("drowned");
    desk.wait_for("MS: unsolvable");
    desk.place("floor", 5, 3);
    desk.stroke(&[(6, 3), (7, 3)]);
    desk.wait_for("Another wins");
    assert!(desk.shows("MS: solution fails"));
    for _ in 0..3 {
        desk.press(Modifiers::COMMAND, Key::Z);
    }
    desk.wait_for("MS: solved in");
}

#[test]
fn the_solver_finds_a_win_and_a_bust() {
    let map = "level: One\nmap at 4,4:\n  @........\n  .#######.\n  E........\n";
    Desk::with_text(map).wait_for("Lynx: solved in");
    Desk::with_text(&format!("{map}solution ms: 8R 2D 8L\n")).wait_for("much shorter");
    let mut desk = Desk::with_text(&format!("{map}solution ms: 2D\n"));
    desk.key(Key::M);
    desk.stroke(&[(4, 5)]);
    desk.click("Test");
    desk.click_part("Look for a win that skips");
    desk.wait_for("skips the selection");
}

#[test]
fn side_by_side_names_the_first_difference() {
    let mut desk = Desk::with_text(
        "level: One\nmap:\n  @.U.#\n  ##E#a\nlegend: a = block on brown button\nsolution ms: 2R D\n",
    );
    desk.key(Key::F9);
    desk.wait_for("goes differently from (2, 0)");
    desk.wait(40);
    desk.key(Key::Escape);
    assert!(desk.shows("Problems") || desk.shows("PROBLEMS"));
}

#[test]
fn a_problem_in_the_pack_report_leads_to_its_level() {
    let mut desk = Desk::with_text(
        "level: One\nmap: @E\nlevel: Two\nmap: @aE\nlegend: a = red key on gravel\n",
    );
    desk.press(Modifiers::COMMAND, Key::E);
    desk.wait_for("Levels checked: 2 of 2");
    desk.click_part("Level 2: (1, 0)");
    assert_eq!(desk.level().title, "Two");
}
