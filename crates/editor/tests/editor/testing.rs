use chipwright_app_core::MemoryStorage;
use chipwright_level::cc1::Tile;
use chipwright_level::{Pack, Pos, Ruleset};
use chipwright_library::{open_set, open_solutions};
use chipwright_rules::play;
use egui::{Key, Modifiers};

use crate::window::Window;

/// Draws a level with a key, a door, a cloner and its button, wins it under MS and Lynx, and saves
/// `mine.dat` with `ms.tws` and `lynx.tws`.
fn build_playtest_and_save() -> tempfile::TempDir {
    let mut window = Window::blank();
    window.key(Key::O);
    window.stroke(&[(3, 3), (13, 5)]);
    window.key(Key::B);
    for (name, x, y) in [
        ("red key", 5, 4),
        ("red button", 6, 4),
        ("red door", 7, 4),
        ("bomb", 10, 4),
        ("clone machine", 10, 3),
        ("fireball north", 10, 3),
    ] {
        window.place(name, x, y);
    }
    window.key(Key::Period);
    window.key(Key::Period);
    window.stroke(&[(10, 3)]);
    window.key(Key::T);
    window.stroke(&[(6, 4)]);
    window.stroke(&[(10, 3)]);
    for test in [Key::F6, Key::F7] {
        window.key(test);
        window.0.key_down(Key::ArrowRight);
        window.wait_for("Kept as the level's");
        window.0.key_up(Key::ArrowRight);
        window.key(Key::Escape);
    }
    window.wait_for("Lynx: solved in");
    assert!(window.shows("MS: solved in") && window.stack(10, 4).upper == Tile::Bomb);

    let folder = tempfile::tempdir().unwrap();
    window.press(Modifiers::COMMAND, Key::S);
    window.click("DAT");
    window.choose_file(&folder.path().join("mine.dat"));
    assert!(!window.editor().is_dirty());
    for (command, file) in [("Export MS", "ms.tws"), ("Export Lynx", "lynx.tws")] {
        window.click("File");
        window.click_part(command);
        window.choose_file(&folder.path().join(file));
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
    let mut window = Window::new(
        &MemoryStorage::default(),
        Some((Pack::new(Ruleset::Ms), Some(&path))),
    );
    window.key(Key::F8);
    window.0.key_down(Key::ArrowRight);
    window.wait_for("Kept as the level's");
    window.0.key_up(Key::ArrowRight);
    window.key(Key::Escape);
    window.press(Modifiers::COMMAND, Key::S);
    let level = &open_set(&path).unwrap().value.levels[0];
    assert!(
        play(level, Ruleset::Steam, &level.solutions[0])
            .unwrap()
            .won()
    );
}

#[test]
fn a_playtest_from_the_cursor_changes_nothing() {
    let mut window = Window::blank();
    window.key(Key::Equals);
    window.key(Key::M);
    window.stroke(&[(11, 6), (11, 4)]);
    let place = window.editor().cell_rect(Pos::new(0, 0));
    window.press(Modifiers::SHIFT, Key::F7);
    window.key(Key::ArrowRight);
    window.wait_for("began at the cursor");
    window.key(Key::Escape);
    assert!(!window.editor().is_dirty() && window.shows("Drag to select"));
    assert_eq!(
        (
            window.editor().cell_rect(Pos::new(0, 0)),
            window.editor().document().selection().len()
        ),
        (place, 3)
    );
}

#[test]
fn evidence_follows_the_edits() {
    let mut window = Window::with_text("level: One\nmap at 4,4: @...E\nsolution ms: 4R\n");
    window.wait_for("Lynx: solved in");
    window.click("Keep");
    assert_eq!(window.level().solutions.len(), 2);
    window.place("water", 6, 4);
    window.wait_for("drowned");
    window.wait_for("MS: unsolvable");
    window.place("floor", 5, 3);
    window.stroke(&[(6, 3), (7, 3)]);
    window.wait_for("Another wins");
    assert!(window.shows("MS: solution fails"));
    for _ in 0..3 {
        window.press(Modifiers::COMMAND, Key::Z);
    }
    window.wait_for("MS: solved in");
}

#[test]
fn the_solver_finds_a_win_and_a_bust() {
    let map = "level: One\nmap at 4,4:\n  @........\n  .#######.\n  E........\n";
    Window::with_text(map).wait_for("Lynx: solved in");
    Window::with_text(&format!("{map}solution ms: 8R 2D 8L\n")).wait_for("much shorter");
    let mut window = Window::with_text(&format!("{map}solution ms: 2D\n"));
    window.key(Key::M);
    window.stroke(&[(4, 5)]);
    window.click("Test");
    window.click_part("Look for a win that skips");
    window.wait_for("skips the selection");
}

#[test]
fn side_by_side_names_the_first_difference() {
    let mut window = Window::with_text(
        "level: One\nmap:\n  @.U.#\n  ##E#a\nlegend: a = block on brown button\nsolution ms: 2R D\n",
    );
    window.key(Key::F9);
    window.wait_for("goes differently from (2, 0)");
    window.wait(40);
    window.key(Key::Escape);
    assert!(window.shows("Problems") || window.shows("PROBLEMS"));
}

#[test]
fn a_problem_in_the_pack_report_leads_to_its_level() {
    let mut window = Window::with_text(
        "level: One\nmap: @E\nlevel: Two\nmap: @aE\nlegend: a = red key on gravel\n",
    );
    window.press(Modifiers::COMMAND, Key::E);
    window.wait_for("Levels checked: 2 of 2");
    window.click_part("Level 2: (1, 0)");
    assert_eq!(window.level().title, "Two");
}

#[test]
fn a_steam_level_with_no_player_is_not_called_solved() {
    let mut window = Window::with_text("ruleset: steam\nlevel: One\nmap: ..E\n");
    window.wait_for("Steam: unplayable");
    window.key(Key::F8);
    assert!(window.shows("has no player") && !window.editor().is_dirty());
}

#[test]
fn a_win_as_in_1992_is_kept_beside_the_one_for_tile_world() {
    let mut window = Window::with_text("level: One\nmap: @.E\nsolution ms: _ 2R\n");
    window.click("Test");
    window.click("Playtest MS as in 1992");
    window.key(Key::Escape);
    window.key(Key::F6);
    window.0.key_down(Key::ArrowRight);
    window.wait_for("Kept as the level's MS 1992 solution");
    assert_eq!(window.level().solutions.len(), 2);
}

#[test]
fn a_solver_that_gives_up_says_how_far_it_got() {
    let mut window = Window::with_text(
        "level: One\nmap:\n  @c....a#\n  .....:.#\n  ######U#\n  ###3#c.E\nlegend: a = walker west\nchips: 2\n",
    );
    window.wait_for("MS: unknown");
    window.wait_for("with 1 chip left");
    assert!(window.shows("It got to (") && window.shows("Watch"));
}

#[test]
fn notes_that_a_win_settles_are_kept_behind_a_button() {
    let mut window = Window::with_text(
        "level: One\npassword: ABCD\nmap: @.E#3\nsolution ms: 2R\nsolution lynx: 2R\n",
    );
    window.wait_for("Lynx: solved in");
    window.wait(2);
    assert!(!window.shows("(4, 0)"));
    window.click_part("List 1 minor");
    assert!(window.shows("(4, 0)"));
}
