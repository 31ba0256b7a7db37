//! Routing.

use chipwright_app::Role;
use chipwright_level::Ruleset::{self, Lynx, Ms, Steam};
use chipwright_library::{Solutions, built_in, open_solutions, save_solutions};
use egui::Key::{self, ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
use egui::{Event, Modifiers};
use egui_kittest::kittest::Queryable;
use tempfile::{TempDir, tempdir};

use crate::driver::{CORRIDOR, Driver, launch};

fn corridor(ruleset: Ruleset) -> (Driver, TempDir) {
    let home = tempdir().unwrap();
    (
        Driver::start(home.path(), launch(Role::Route, Some(CORRIDOR), ruleset)),
        home,
    )
}

/// A route that outruns the teeth on the even step only.
pub(crate) const CHASE: &str =
    "level: Chase\nmap: a.@....E\nlegend: a = teeth east\nsolution ms: 3_ 5R";

#[test]
fn another_move_in_the_past_makes_a_branch_and_a_kill_loses_none() {
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, home) = corridor(ruleset);
        app.press(&[
            ArrowRight,
            ArrowRight,
            ArrowRight,
            Key::Backspace,
            Key::Backspace,
        ]);
        app.wait(10);
        app.expect("Player at 2,1");
        app.press(&[ArrowRight]);
        assert_eq!(app.route_text(), "3R");
        app.press(&[ArrowDown, Key::Escape]);
        app.chord(Modifiers::SHIFT, Key::Num1);
        app.wait(10);
        // Nothing runs when a program is killed.
        std::mem::forget(app);

        let mut app = Driver::start(home.path(), launch(Role::Route, Some(CORRIDOR), ruleset));
        assert_eq!(app.route_text(), "2R D_");
        app.click("Main: ");
        assert_eq!(app.route_text(), "3R");
        app.press(&[Key::Num1]);
        app.expect("Player at 3,2");
    }
}

#[test]
fn typed_text_moves_the_board_and_a_bad_character_is_pointed_at() {
    let (mut app, _home) = corridor(Lynx);
    app.click_exact("Route text");
    app.send(Event::Text("2R D".into()));
    app.wait(2);
    app.expect("Player at 3,2");
    app.press(&[ArrowLeft]);
    app.expect("Player at 3,1");
    app.send(Event::Text("x".into()));
    app.wait(2);
    app.expect("column 4");
}

#[test]
fn two_arrows_make_a_diagonal_and_macros_and_pasted_guides_play() {
    let (mut app, _home) = corridor(Lynx);
    app.key(ArrowRight, Modifiers::NONE, true);
    app.tap(ArrowUp);
    app.key(ArrowRight, Modifiers::NONE, false);
    app.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Num2);
    app.press(&[ArrowRight]);
    app.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Num2);
    app.chord(Modifiers::COMMAND, Key::Num2);
    assert_eq!(app.route_text(), "⇗ 2R");
    app.send(Event::Paste("[1] 3R".into()));
    app.wait(3);
    app.expect("Wins in");
}

#[test]
fn a_ghost_shows_the_lag_and_a_splice_takes_the_quicker_start() {
    let (mut app, _home) = corridor(Ms);
    app.send(Event::Paste("D R U 5R".into()));
    app.wait(2);
    app.press(&[Key::Home, ArrowRight, ArrowRight, ArrowRight]);
    app.click("Show Main as a ghost");
    app.expect("0.40 s ahead");
    app.click("Splice them");
    assert_eq!(app.route_text(), "6R");
    app.expect("Branch 3: Wins in 1.00 s");
}

#[test]
fn two_stored_solutions_have_their_own_names_and_every_split() {
    let level = "level: Row\nmap: @ccccccccccccE\nsolution lynx: 13R\nsolution lynx: 6R 2_ 7R";
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Route, Some(level), Lynx));
    app.click("Show Stored solution (2) as a ghost");
    app.expect("Against Stored solution (2)");
    app.press(&[Key::Home]);
    app.expect("Splits: 0 of 13 passed");
    (1..=8).for_each(|x| app.expect(&format!("chip ({x}, 0)")));
    app.press(&[Key::End]);
    (9..=12).for_each(|x| app.expect(&format!("chip ({x}, 0)")));
    app.expect("exit (13, 0)");
    app.expect("s ahead");
}

#[test]
fn a_run_goes_to_the_workbench_at_its_tick_and_comes_back() {
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Play, Some(CORRIDOR), Lynx));
    app.press(&[Key::T, ArrowRight, ArrowRight, Key::B]);
    app.expect("next tick 8");
    assert_eq!(app.route_text(), "2R");
    app.press(&[ArrowRight, Key::B]);
    app.expect("Chips left: 0");
    app.expect("aided");
}

#[test]
fn a_change_of_stepping_marks_where_the_route_parts() {
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Route, Some(CHASE), Ms));
    app.expect("Stored solution: Wins");
    app.press(&[Key::F1]);
    app.expect("goes differently from tick");
    app.expect("Stored solution: Wins");
}

#[test]
fn an_experiment_cannot_be_exported() {
    let (mut app, _home) = corridor(Ms);
    app.click_exact("Experiment");
    app.wait(5);
    app.harness
        .get_by_role_and_label(egui::Role::SpinButton, "Chips")
        .decrement_accesskit();
    app.wait(2);
    app.send(Event::Paste("D 4R U 2R".into()));
    app.wait(2);
    app.chord(Modifiers::COMMAND, Key::S);
    app.expect("changed by hand");
}

#[test]
fn stepping_through_the_release_desync_shows_the_reused_slot_and_the_extra_step() {
    let (home, mechanics) = (tempdir().unwrap(), built_in("@mechanics").unwrap());
    let mut launch = launch(Role::Route, None, Lynx);
    // The pack is for MS, but this level's only solution is for Lynx.
    launch.ruleset = None;
    launch.level = mechanics
        .levels
        .iter()
        .position(|level| level.title == "Release Desync at a Cloner");
    launch.set = Some((mechanics, "@mechanics".into()));
    let mut app = Driver::start(home.path(), launch);
    app.press(&[Key::Enter; 11]);
    app.expect("fireball 1 takes the lowest vacant slot");
    app.expect("(1, 6), reused at 43");
    app.press(&[Key::Enter; 2]);
    app.expect("fireball 1 leaves (1, 6) with an extra quarter step");
    app.expect("(2, 6)  2/4 in, reused at 43");
}

#[test]
fn every_key_is_safe_with_nothing_open_and_after_a_change_of_level_or_rules() {
    let levels = format!("level: Twins\nmap: @@E\n{CORRIDOR}\nsolution lynx: 6R");
    let leaves = [Key::S, Key::B, Key::X, Key::N, Key::P, Key::F3, Key::F29];
    let keys = || Key::ALL.iter().copied().filter(|key| !leaves.contains(key));
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Route, Some(&levels), Lynx));
    app.expect("Lynx needs exactly one Chip");
    for change in [Key::N, Key::F3, Key::F3, Key::P, Key::N] {
        for key in keys() {
            app.tap(key);
            app.wait(1);
        }
        app.press(&[change]);
        app.expect("Route text");
    }
}

#[test]
fn the_esc_that_closes_a_menu_or_leaves_the_text_is_not_a_wait() {
    let (mut app, _home) = corridor(Ms);
    for widget in ["Search", "Route text"] {
        app.click_exact(widget);
        app.press(&[Key::Escape, ArrowRight]);
    }
    assert_eq!(app.route_text(), "2R");
}

#[test]
fn a_right_click_in_the_order_of_play_is_an_experiment() {
    let (home, level) = (
        tempdir().unwrap(),
        "level: Race\nmap: #a.b#@.E\nlegend: a = ball east; b = glider west",
    );
    let mut app = Driver::start(home.path(), launch(Role::Route, Some(level), Ms));
    app.harness
        .get_by_label_contains("2 glider")
        .click_secondary();
    app.wait(3);
    app.click("Move up the list");
    app.expect(", experiment");
}

/// Exact notation must wait for the slide, and a guide need not.
const RINK: &str = "level: Rink\nmap:\n  @___.#\n  ####.E";

fn open(level: &str, ruleset: Ruleset) -> (Driver, TempDir) {
    let home = tempdir().unwrap();
    (
        Driver::start(home.path(), launch(Role::Route, Some(level), ruleset)),
        home,
    )
}

#[test]
fn text_in_both_notations_is_read_in_the_one_that_gets_further_and_that_is_said() {
    for enter in [Driver::paste, Driver::type_route] {
        let (mut app, _home) = open(RINK, Lynx);
        enter(&mut app, "R D R");
        app.expect("Main: Wins");
        app.expect("Read as a guide");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_guide_without_brackets_wins_an_icy_level_of_cclp1() {
    let corpus =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/cc1");
    let pack = chipwright_library::open_set(corpus.join("CCLP1.dat"))
        .unwrap()
        .value;
    let solutions = chipwright_library::open_solutions(corpus.join("CCLP1-lynx.tws"), &pack, None)
        .unwrap()
        .value;
    let guide =
        chipwright_library::write_guide(&pack.levels[23], &solutions.for_level(23)[0]).unwrap();
    assert!(!guide.text.contains('['));
    let (home, mut launch) = (tempdir().unwrap(), launch(Role::Route, None, Lynx));
    (launch.set, launch.level) = (Some((pack, "CCLP1.dat".into())), Some(23));
    let mut app = Driver::start(home.path(), launch);
    app.paste(&guide.text);
    while app.shows("Main: Stops") && !app.shows("Unfinished") {
        app.wait(1);
    }
    app.expect("Main: Wins");
}

#[test]
fn the_route_text_takes_a_guide_with_waits() {
    let (mut app, _home) = open("level: Hall\nmap:\n  #....\n  E....\n  @....", Ms);
    app.type_route("3R 2U LD [2] L");
    app.expect("Player at 1,1");
    assert_eq!(app.route_text(), "3R 2U LD [2] L");
}

#[test]
fn a_typed_win_is_not_overwritten_by_more_typing_or_another_start() {
    let (mut app, _home) = corridor(Ms);
    app.type_route("6R");
    app.click_exact("Name and note");
    app.wait(5);
    app.click_exact("Name");
    app.answer("Mine");
    app.type_route("D U 6R");
    app.press(&[Key::F1]);
    for branch in [
        "Mine: Wins in 1.00 s",
        "Branch 2: Wins in 1.40 s",
        "Branch 3: Wins",
    ] {
        app.expect(branch);
    }
    app.type_route("_ 6R");
    app.type_route("_ 5R");
    app.expect("Branch 4: Wins in 1.20 s");
}

#[test]
fn comments_outlast_moves_and_a_restart_and_a_mistake_waits_to_be_mended() {
    let (mut app, home) = corridor(Lynx);
    app.type_route("R // out\nR // on");
    app.press(&[Key::Escape, ArrowRight]);
    assert_eq!(app.route_text(), "R // out\nR // on\nR");
    app.press(&[Key::Backspace, Key::Backspace, ArrowDown]);
    assert_eq!(app.route_text(), "R // out\nD");
    app.type_route("R x");
    app.press(&[Key::Escape, ArrowRight]);
    assert_eq!(app.route_text(), "R x");
    app.expect("Not applied");
    app.click("Discard my text");
    app.wait(10);
    let app = Driver::start(home.path(), launch(Role::Route, Some(CORRIDOR), Lynx));
    assert_eq!(app.route_text(), "R // out\nDR");
}

#[test]
fn a_mistaken_text_that_is_left_behind_is_kept_in_the_note() {
    let (mut app, home) = corridor(Lynx);
    app.type_route("2R x D");
    app.press(&[Key::Escape, Key::S]);
    Driver::start(home.path(), launch(Role::Route, Some(CORRIDOR), Lynx))
        .expect("Not applied: 2R x D");
}

#[test]
fn nothing_pasted_after_a_win_changes_the_stored_solution() {
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, _home) = open(&format!("{CORRIDOR}\nsolution {ruleset}: 6R"), ruleset);
        app.press(&[Key::End]);
        app.paste("2L");
        app.expect("The game is over here");
        app.press(&[Key::Home]);
        app.paste("6R 2L");
        assert!(app.route_text() == "6R" && !app.shows("Branch 2"));
    }
}

#[test]
fn a_mechanic_and_a_splice_are_in_view_at_1280_by_720() {
    let (home, mut launch) = (tempdir().unwrap(), launch(Role::Route, None, Lynx));
    (launch.level, launch.set) = (
        Some(8),
        Some((built_in("@mechanics").unwrap(), "@mechanics".into())),
    );
    let mut app = Driver::start(home.path(), launch);
    app.harness.set_size([1280.0, 720.0].into());
    app.press(&[Key::Enter; 13]);
    assert!(app.has_in_view("with an extra quarter step"));

    let (mut app, _home) = corridor(Ms);
    app.harness.set_size([1280.0, 720.0].into());
    for route in ["D R U 5R", "L", "_", "D D", "D _", "D U", "3R"] {
        app.press(&[Key::Home]);
        app.paste(route);
    }
    app.harness
        .get_by_label("Show Main as a ghost")
        .click_accesskit();
    app.wait(5);
    assert!(app.has_in_view("Splice them"));
}

#[test]
fn the_workbench_rests_while_time_stands_still() {
    let (mut app, _home) = corridor(Ms);
    app.press(&[ArrowLeft]);
    app.wait(40);
    let window = &app.harness.output().viewport_output[&egui::ViewportId::ROOT];
    assert_eq!(window.repaint_delay, std::time::Duration::MAX);
}

#[test]
fn a_route_can_be_replayed_as_in_1992_and_back() {
    let (mut app, _home) = open(&format!("{CORRIDOR}\nsolution ms: 6R"), Ms);
    for rules in ["1992", "MS", "1992"] {
        app.click_exact(rules);
    }
    assert!(app.shows("Branch 2: Wins in 1.00 s, 1992") && !app.shows("Branch 3"));
    app.press(&[Key::Home, Key::Enter, Key::B]);
    app.expect("MS 1992");
}

#[test]
fn the_workbench_and_the_player_name_a_glitch_with_its_tick_and_cell() {
    let level = "level: Slap\nmap:\n  ##.##\n  ##O##\n  #@..E\nsolution lynx: R ⇗ R";
    let (mut app, _home) = open(level, Lynx);
    app.expect("Uses block slapping at (2, ");
    app.expect("tick 4: allowed");
    app.press(&[Key::Enter, Key::Enter, Key::B]);
    app.expect("tick 4: allowed");
    app.press(&[Key::U]);
    assert!(!app.shows("block slapping"));
    app.press(&[Key::Tab]);
    app.expect("tick 4: allowed");
}

#[test]
fn an_export_is_named_as_tile_world_names_it_and_joins_what_the_file_holds() {
    let (home, lessons) = (tempdir().unwrap(), built_in("@lessons").unwrap());
    let (file, mut others) = (home.path().join("mine.tws"), Solutions::of_pack(&lessons));
    others.retain(|index, replay| index > 0 && replay.ruleset == Lynx);
    save_solutions(&file, &lessons, &others).unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Route, None, Lynx));
    app.click_exact("Route");
    app.click("as TWS");
    let proposed = app.harness.get_by_label("File name or path").value();
    assert_eq!(proposed.as_deref(), Some("lessons.dat-lynx.dac.tws"));
    app.answer(file.to_str().unwrap());
    let held = open_solutions(&file, &lessons, None).unwrap().value;
    assert_eq!(held.iter().count(), lessons.levels.len());
}

#[test]
fn a_c2m_is_exported_only_if_its_replay_wins_there() {
    let (home, mut launch) = (tempdir().unwrap(), launch(Role::Route, None, Steam));
    (launch.level, launch.set) = (
        Some(8),
        Some((built_in("@mechanics").unwrap(), "@mechanics".into())),
    );
    let mut app = Driver::start(home.path(), launch);
    app.chord(Modifiers::SHIFT, Key::F);
    app.await_text("Best so far|Machine-made");
    app.chord(Modifiers::SHIFT, Key::Escape);
    app.await_text("Machine-made");
    app.click_exact("Route");
    app.click("a C2M");
    let file = home.path().join("nine.c2m");
    app.answer(file.to_str().unwrap());
    assert_eq!(app.shows("Saved "), file.exists());
    if let Ok(set) = chipwright_library::open_set(&file) {
        let level = &set.value.levels[0];
        assert!(
            chipwright_rules::play(level, Steam, &level.solutions[0])
                .unwrap()
                .won()
        );
    } else {
        app.expect("Nothing was added|not written");
    }
}

#[test]
fn a_route_in_progress_can_be_saved_again_and_the_last_save_is_kept() {
    let (mut app, home) = corridor(Ms);
    let file = home.path().join("going.cwroute");
    for _ in 0..2 {
        app.press(&[ArrowRight]);
        app.chord(Modifiers::COMMAND, Key::S);
        app.answer(file.to_str().unwrap());
    }
    assert!(std::fs::read_to_string(&file).unwrap().contains("2R"));
    app.expect("going.cwroute.bak");
}
