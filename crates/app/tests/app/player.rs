//! Playing.

use chipwright_app::Role;
use chipwright_level::Ruleset::{self, Lynx, Ms, Steam};
use chipwright_library::{SetFormat, Solutions, built_in, encode_set, open_solutions};
use chipwright_rules::play;
use egui::Key::{self, ArrowDown, ArrowLeft, ArrowRight};
use egui::{Event, Modifiers, PointerButton, TouchDeviceId, TouchId, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::{TempDir, tempdir};

use crate::driver::{CORRIDOR, Driver, launch, pack};

fn corridor(ruleset: Ruleset) -> (Driver, TempDir) {
    let home = tempdir().unwrap();
    (
        Driver::start(home.path(), launch(Role::Play, Some(CORRIDOR), ruleset)),
        home,
    )
}

fn a_lesson_is_won_by_keys_and_found_after_a_restart(ruleset: Ruleset) {
    let (home, lessons) = (tempdir().unwrap(), built_in("@lessons").unwrap());
    let solution = Solutions::of_pack(&lessons)
        .best(0, ruleset)
        .unwrap()
        .clone();
    let mut app = Driver::start(home.path(), launch(Role::Play, None, ruleset));
    app.perform(&solution);
    app.expect("Level complete!");
    app.expect("Your first unaided win");
    app.expect("Tied with the set's solution");
    drop(app);

    let mut app = Driver::start(home.path(), launch(Role::Play, None, ruleset));
    app.expect("Your best");
    app.press(&[Key::S]);
    app.expect("1 of 8 solved");
    let file = home.path().join(if ruleset == Steam {
        "exported.cwroute"
    } else {
        "exported.tws"
    });
    app.chord(Modifiers::COMMAND, Key::S);
    app.answer(file.to_str().unwrap());
    let exported = open_solutions(file, &lessons, None).unwrap().value;
    let level = &lessons.levels[0];
    assert_eq!(
        play(level, ruleset, exported.best(0, ruleset).unwrap()),
        play(level, ruleset, &solution)
    );
}

#[test]
fn an_ms_lesson() {
    a_lesson_is_won_by_keys_and_found_after_a_restart(Ms);
}

#[test]
fn a_lynx_lesson() {
    a_lesson_is_won_by_keys_and_found_after_a_restart(Lynx);
}

#[test]
fn a_steam_lesson() {
    a_lesson_is_won_by_keys_and_found_after_a_restart(Steam);
}

#[test]
#[ignore = "needs Debian's tworld"]
fn tile_world_gives_an_exported_win_the_same_time() {
    // The last of these slides into the exit, where the two programs are likeliest to differ.
    let levels = format!("{CORRIDOR}\nlevel: Chute\ntime: 100\npassword: SLIP\nmap: @..c>>__E");
    for ruleset in [Ms, Lynx] {
        let home = tempdir().unwrap();
        let folder = home.path();
        std::fs::write(
            folder.join("test.dat"),
            encode_set(&pack(&levels), SetFormat::Dat).unwrap().bytes,
        )
        .unwrap();
        let mut app = Driver::start(folder, launch(Role::Play, Some(&levels), ruleset));
        for _ in 0..2 {
            app.press(&[ArrowDown, Key::ArrowUp]);
            app.key(ArrowRight, Modifiers::NONE, true);
            app.wait(45);
            app.key(ArrowRight, Modifiers::NONE, false);
            app.expect("Your first unaided win");
            app.press(&[Key::Space]);
        }
        app.chord(Modifiers::COMMAND, Key::S);
        let file = folder.join("test.dac.tws");
        app.answer(file.to_str().unwrap());

        let ruling = chipwright_referee::judge(&folder.join("test.dat"), &file).unwrap();
        assert_eq!((ruling.valid, ruling.invalid, &*ruling.warned), (2, 0, ""));
    }
}

#[test]
fn undo_crosses_a_death_and_waits_and_the_win_is_aided() {
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, _home) = corridor(ruleset);
        app.press(&[ArrowRight, ArrowLeft, ArrowLeft]);
        app.wait(20);
        app.expect("Drowned");
        app.press(&[Key::U]);
        app.wait(25);
        app.expect("Player at 1,1");
        app.expect("Time left: 100");
        app.press(&[ArrowRight; 6]);
        app.wait(20);
        app.expect("Your first aided win");
    }
}

#[test]
fn losing_focus_pauses_and_lets_go_of_a_held_key() {
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, _home) = corridor(ruleset);
        app.key(ArrowRight, Modifiers::NONE, true);
        app.wait(2);
        app.send(Event::WindowFocused(false));
        app.wait(10);
        app.expect("Paused");
        app.send(Event::WindowFocused(true));
        app.press(&[Key::Backspace]);
        app.wait(20);
        app.expect("Player at 2,1");
        app.expect("Time left: 99");
    }
}

#[test]
fn rewind_crosses_a_restart_and_undo_a_restart_of_the_program() {
    let (mut app, home) = corridor(Lynx);
    app.press(&[ArrowRight, ArrowRight, ArrowRight]);
    app.chord(Modifiers::COMMAND, Key::R);
    app.expect("Chips left: 1");
    app.key(Key::Z, Modifiers::NONE, true);
    app.wait(1);
    app.expect("Chips left: 0");
    app.wait(20);
    app.key(Key::Z, Modifiers::NONE, false);
    app.wait(1);
    app.expect("Player at 1,1");

    app.press(&[ArrowDown, Key::Escape]);
    let mut app = Driver::start(home.path(), launch(Role::Play, Some(CORRIDOR), Lynx));
    app.press(&[Key::U]);
    app.expect("Player at 1,2");
}

#[test]
fn in_step_mode_time_passes_only_with_a_key() {
    for ruleset in [Ms, Lynx, Steam] {
        let (mut app, _home) = corridor(ruleset);
        app.press(&[Key::T, ArrowRight]);
        app.wait(25);
        app.expect("Time left: 100");
        app.press(&[Key::Space; 5]);
        app.expect("Time left: 99");
        app.expect("Player at 2,1");
    }
}

#[test]
fn an_ms_click_is_walked_to() {
    let (mut app, _home) = corridor(Ms);
    app.click_cell(4.0, 1.0);
    app.wait(20);
    app.expect("Player at 4,1");
}

#[test]
fn a_swipe_holds_a_direction_until_the_finger_lifts() {
    let (mut app, _home) = corridor(Ms);
    let pos = app.harness.get_by_label("Player at 1,1").rect().center();
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    app.send(Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(0),
        phase: TouchPhase::Start,
        pos,
        force: None,
    });
    app.send(Event::PointerMoved(pos));
    app.send(button(pos, true));
    app.wait(1);
    app.send(Event::PointerMoved(pos + vec2(40.0, 5.0)));
    app.wait(6);
    app.send(button(pos + vec2(40.0, 5.0), false));
    app.wait(10);
    app.expect("Player at 3,1");
}

#[test]
fn a_gamepad_plays_undoes_and_works_the_menus() {
    let (mut app, _home) = corridor(Lynx);
    let push = |app: &mut Driver, key, button| {
        for pressed in [true, false] {
            app.send(Event::Key {
                key,
                physical_key: Some(button),
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
        }
        app.wait(5);
    };
    push(&mut app, ArrowRight, Key::F27);
    app.expect("Player at 2,1");
    push(&mut app, Key::F30, Key::F30);
    app.expect("Player at 1,1");
    push(&mut app, Key::Escape, Key::F29);
    push(&mut app, Key::Enter, Key::F28);
    app.expect("Press an arrow key to start");
    push(&mut app, Key::Escape, Key::F29);
    push(&mut app, Key::Escape, Key::F29);
    push(&mut app, ArrowDown, Key::F25);
    push(&mut app, Key::Enter, Key::F28);
    app.expect("OFFICIAL PACKS");
}

#[test]
fn a_rebound_key_moves_and_is_remembered() {
    let (mut app, home) = corridor(Lynx);
    app.click_exact("Settings");
    app.click_exact("Keys");
    app.click("Add a key for Move right");
    app.press(&[Key::N]);
    app.expect("N is no longer the key for “Next level”");
    app.press(&[ArrowRight, Key::Escape]);
    app.expect("Player at 1,1");

    let mut app = Driver::start(home.path(), launch(Role::Play, Some(CORRIDOR), Lynx));
    app.press(&[Key::N]);
    app.expect("Player at 2,1");
}

#[test]
fn the_solution_can_be_watched_sought_and_verified() {
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Play, None, Lynx));
    app.press(&[Key::Tab, Key::End]);
    app.expect("Level complete!");
    app.press(&[Key::Home]);
    app.expect("Chips left: 6");
    app.press(&[Key::Escape]);
    app.chord(Modifiers::SHIFT, Key::Tab);
    app.expect("The solution wins");
    assert!(!app.shows("Your best"));
}

#[test]
fn the_first_screen_says_what_the_goal_is() {
    let home = tempdir().unwrap();
    let app = Driver::start(home.path(), Default::default());
    app.expect("Collect the chips, then reach the exit.");
}

#[test]
fn esc_cancels_the_binding_of_a_key() {
    let (mut app, _home) = corridor(Lynx);
    app.click_exact("Settings");
    app.click_exact("Keys");
    app.click("Add a key for Move right");
    app.press(&[Key::Escape]);
    assert!(app.shows("Restore the defaults") && !app.shows("Press a key|no longer the key"));
}

#[test]
fn a_mac_is_shown_cmd() {
    let (mut app, _home) = corridor(Lynx);
    app.harness.ctx.set_os(egui::os::OperatingSystem::Mac);
    app.click_exact("Settings");
    app.click_exact("Keys");
    assert!(app.shows("Cmd+R") && !app.shows("Ctrl"));
}

#[test]
#[ignore = "needs a system font with Chinese, such as Debian's fonts-wqy-microhei"]
fn a_title_in_another_script_has_its_letters() {
    let home = tempdir().unwrap();
    let app = Driver::start(
        home.path(),
        launch(Role::Play, Some("level: 迷宫\nmap: @E"), Ms),
    );
    let font = egui::FontId::proportional(15.0);
    assert!(
        app.harness
            .ctx
            .fonts_mut(|fonts| fonts.has_glyphs(&font, "迷宫"))
    );
}

#[test]
fn in_1992_play_the_first_of_two_early_keys_is_kept_and_the_choice_is_remembered() {
    for (rules, cell) in [("MS", "Player at 2,2"), ("1992", "Player at 3,1")] {
        let (mut app, home) = corridor(Ms);
        app.click(rules);
        for key in [ArrowRight, ArrowRight, ArrowDown] {
            app.tap(key);
            app.wait(1);
        }
        app.wait(10);
        app.expect(cell);
        let again = Driver::start(home.path(), launch(Role::Play, Some(CORRIDOR), Ms));
        assert_eq!(again.shows("MS 1992"), rules == "1992");
    }
}

#[test]
fn in_1992_play_a_held_key_walks_at_full_pace_and_undo_and_clicks_work() {
    let (mut app, _home) = corridor(Ms);
    app.chord(Modifiers::SHIFT, Key::F4);
    app.key(ArrowRight, Modifiers::NONE, true);
    app.wait(10);
    app.key(ArrowRight, Modifiers::NONE, false);
    app.wait(10);
    app.expect("Player at 4,1");
    app.press(&[Key::U]);
    app.expect("Player at 3,1");
    app.click_cell(7.0, 1.0);
    app.wait(25);
    app.expect("Your first aided win");
}
