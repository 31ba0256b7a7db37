//! Searches, from the workbench and from the player.

use chipwright_app::Role;
use chipwright_level::Ruleset::{self, Lynx, Ms, Steam};
use chipwright_library::{Solutions, built_in, open_set, open_solutions};
use chipwright_rules::play;
use egui::Key::{self, ArrowDown, ArrowLeft, ArrowRight, Enter};
use egui::{Event, Modifiers};
use tempfile::{TempDir, tempdir};

use crate::driver::{CORRIDOR, Driver, launch};

fn open(role: Role, level: &str, ruleset: Ruleset) -> (Driver, TempDir) {
    let home = tempdir().unwrap();
    (
        Driver::start(home.path(), launch(role, Some(level), ruleset)),
        home,
    )
}

fn route(level: &str, ruleset: Ruleset, moves: &str) -> (Driver, TempDir) {
    let (mut app, home) = open(Role::Route, level, ruleset);
    app.send(Event::Paste(moves.into()));
    app.wait(2);
    (app, home)
}

#[test]
fn a_stored_solution_is_branched_finished_and_exported_as_a_win() {
    for (ruleset, set, export) in [
        (Ms, "@lessons", "as TWS"),
        (Lynx, "@lessons", "as TWS"),
        (Steam, "@lessons2", "a C2M"),
    ] {
        let (home, pack) = (tempdir().unwrap(), built_in(set).unwrap());
        let mut launch = launch(Role::Route, None, ruleset);
        launch.set = Some((pack.clone(), set.into()));
        let mut app = Driver::start(home.path(), launch);
        app.expect("Stored solution: Wins");
        app.press(&[Enter, Enter, Enter, Enter, Enter, Enter, Key::Escape]);
        app.expect("Branch 2: Stops");
        app.press(&[Key::F]);
        app.await_text("Best so far|Machine-made");
        app.chord(Modifiers::SHIFT, Key::Escape);
        app.await_text("Machine-made, with no mouse or glitch");
        app.click_exact("Route");
        app.click(export);
        let file = home.path().join("exported");
        app.answer(file.to_str().unwrap());
        let file = file.with_extension(if ruleset == Steam { "c2m" } else { "tws" });

        let solutions = match ruleset {
            Steam => Solutions::of_pack(&open_set(file).unwrap().value),
            _ => open_solutions(file, &pack, None).unwrap().value,
        };
        let (found, stored) = (&solutions.for_level(0)[0], Solutions::of_pack(&pack));
        assert!(play(&pack.levels[0], ruleset, found).unwrap().won());
        let ticks = |moves: &[chipwright_level::Move]| {
            moves.iter().map(|step| step.tick).collect::<Vec<_>>()
        };
        assert_ne!(
            ticks(&found.moves),
            ticks(&stored.best(0, ruleset).unwrap().moves)
        );
    }
}

#[test]
fn a_detour_is_taken_out_and_then_the_route_is_optimal() {
    let (mut app, _home) = route(CORRIDOR, Lynx, "R D R U 4R");
    app.press(&[Key::O]);
    app.await_text("0.40 s faster. That is proved for any keys on any tick");
    assert_eq!(app.route_text(), "6R");
    app.expect("Against Main");
    app.press(&[Key::O]);
    app.await_text("Nothing faster was found");
}

#[test]
fn a_stretch_is_improved_and_the_moves_before_it_are_kept() {
    let (mut app, _home) = route(CORRIDOR, Ms, "D U 2R D R U 3R");
    app.press(&[
        Key::Home,
        Enter,
        Enter,
        Enter,
        Key::OpenBracket,
        Key::End,
        Key::CloseBracket,
        Key::O,
    ]);
    app.await_text("0.40 s faster");
    assert_eq!(app.route_text(), "DU 6R");
}

#[test]
fn a_cell_is_reached_and_play_goes_on_from_there_without_a_wait() {
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, _home) = open(Role::Route, CORRIDOR, ruleset);
        app.cell_menu(4, 1);
        app.click("soonest");
        app.await_text("Optimal");
        app.press(&[Key::End, ArrowRight]);
        assert_eq!(app.route_text(), "4R");
    }
}

#[test]
fn marked_cells_are_collected_in_the_quickest_order_which_is_not_the_nearest_first() {
    let (mut app, _home) = open(
        Role::Route,
        "level: Row\nmap:\n  c..@.c.....cSE\n  ##############",
        Lynx,
    );
    for x in [0, 5, 11] {
        app.cell_menu(x, 0);
        app.click("Mark this cell");
    }
    app.press(&[Key::L]);
    app.await_text("Best found");
    assert_eq!(app.route_text(), "3L 11R");
}

#[test]
fn a_start_is_found_under_which_a_lost_route_wins() {
    let (mut app, _home) = route(crate::workbench::CHASE, Ms, "");
    app.press(&[Key::F1]);
    app.expect("Branch 2: Lost");
    app.chord(Modifiers::SHIFT, Key::F2);
    app.await_text("Best found");
    app.expect("Wins in 2");
}

#[test]
fn a_route_is_adapted_to_other_rules() {
    let level = "level: Rink\nmap:\n  @___.c.SE\n  #########";
    let (mut app, _home) = route(level, Ms, "r 3- 4R");
    app.expect("Main: Wins");
    app.click_exact("Search");
    app.click("Adapt to Lynx");
    app.await_text("Adapted from MS: Wins");
}

#[test]
fn a_change_of_level_ends_a_search_and_keeps_its_best() {
    let lessons = built_in("@lessons").unwrap();
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Route, None, Lynx));
    app.press(&[Key::Escape, Key::F]);
    app.await_text("Best so far|Machine-made");
    app.press(&[Key::N]);
    app.expect(&lessons.levels[1].title);
    assert!(!app.shows("Searching"));
    app.press(&[Key::P]);
    app.expect("Finished from 4: Wins");
}

#[test]
fn a_stuck_player_is_shown_the_way_and_the_win_is_aided() {
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, _home) = open(Role::Play, CORRIDOR, ruleset);
        app.press(&[Key::H]);
        app.await_text("You can still win. Next: right\u{a0}×6.");
        app.press(&[ArrowRight]);
        app.expect("You can still win");
        app.press(&[ArrowDown]);
        assert!(!app.shows("You can still win"));
        app.press(&[Key::ArrowUp]);
        app.press(&[ArrowRight; 5]);
        app.wait(20);
        app.expect("Your first aided win");
    }
}

#[test]
fn the_hint_moves_on_with_the_player() {
    let level = "level: Bend\nmap:\n  @........#\n  ########.#\n  ########E#";
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, _home) = open(Role::Play, level, ruleset);
        app.press(&[Key::H]);
        app.await_text("Next: right\u{a0}×6.");
        app.press(&[ArrowRight; 7]);
        app.wait(20);
        app.expect("You can still win. Next: right, down\u{a0}×2.");
    }
}

#[test]
fn a_hopeless_player_is_told_so() {
    let level = "level: Wasted\nmap:\n  #########\n  #r!@.R.E#\n  #########";
    let (mut app, _home) = open(Role::Play, level, Ms);
    app.press(&[ArrowLeft, Key::H]);
    app.await_text("cannot be won from here");
}

#[test]
fn improving_a_stretch_leaves_the_rest_as_it_was() {
    let (mut app, _home) = route(CORRIDOR, Ms, "D R U R D R U 3R");
    app.press(&[
        Key::Home,
        Key::OpenBracket,
        Enter,
        Enter,
        Enter,
        Enter,
        Key::CloseBracket,
        Key::O,
    ]);
    app.await_text("0.40 s faster");
    assert_eq!(app.route_text().replace(' ', ""), "2RDRU3R");
}

#[test]
fn a_win_that_goes_on_from_a_search_stays_machine_made() {
    let (mut app, _home) = open(Role::Route, CORRIDOR, Ms);
    app.cell_menu(4, 1);
    app.click("soonest");
    app.await_text("Optimal");
    app.press(&[Key::End, Key::B, ArrowRight, ArrowRight, ArrowRight]);
    app.expect("Machine-made in part");
    assert!(!app.shows("Your best"));
    app.press(&[Key::B]);
    app.expect("Played on: Wins in 1.");
    app.expect(", by search");
}

#[test]
fn a_win_is_found_by_way_of_marked_cells() {
    let (mut app, _home) = open(Role::Route, "level: Row\nmap:\n  ..@.E\n  #####", Lynx);
    app.cell_menu(0, 0);
    app.click("Mark this cell");
    app.chord(Modifiers::SHIFT, Key::L);
    app.await_text("Machine-made");
    assert_eq!(app.route_text(), "2L 4R");
}
