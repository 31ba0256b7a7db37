//! Routing.

use chipwright_app::Role;
use chipwright_level::Ruleset::{self, Lynx, Ms, Steam};
use chipwright_library::built_in;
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
