//! Closing saves, however it comes.

use chipwright_app::Role;
use chipwright_level::Ruleset::{Lynx, Ms};
use eframe::App as _;
use egui::{Key, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use tempfile::tempdir;

use crate::driver::{CORRIDOR, Driver, launch};

/// Asks a minimised window to close, as eframe does: with no frame. Returns the window's answer.
fn close_minimised(app: &mut Driver) -> Vec<ViewportCommand> {
    let mut input = RawInput::default();
    let window = input.viewports.entry(ViewportId::ROOT).or_default();
    (window.minimized, window.events) = (Some(true), vec![ViewportEvent::Close]);
    let (ctx, mut frame) = (app.harness.ctx.clone(), eframe::Frame::_new_kittest());
    let output = ctx.run_logic(&input, |ctx| app.harness.state_mut().logic(ctx, &mut frame));
    output.viewport_commands.into_values().flatten().collect()
}

fn quit(app: &mut Driver) {
    app.harness.state_mut().on_exit(None);
}

#[test]
fn a_search_keeps_its_best_when_a_minimised_window_closes_and_at_cmd_q() {
    for close in [|app: &mut Driver| drop(close_minimised(app)), quit] {
        let home = tempdir().unwrap();
        let mut app = Driver::start(home.path(), launch(Role::Route, None, Lynx));
        app.press(&[Key::Escape, Key::F]);
        app.await_text("Best so far|Machine-made");
        close(&mut app);
        Driver::start(home.path(), launch(Role::Route, None, Lynx)).expect("Finished from 4: Wins");
    }
}

#[test]
fn unsaved_edits_hold_a_minimised_window_open_and_outlast_cmd_q() {
    let edit = |home| {
        let mut app = Driver::start(home, launch(Role::Edit, Some(CORRIDOR), Ms));
        app.click_exact("Title");
        app.send(egui::Event::Text(" Two".into()));
        app.wait(1);
        app
    };
    let homes = [(); 2].map(|()| tempdir().unwrap());
    let mut app = edit(homes[0].path());
    let answer = close_minimised(&mut app);
    assert!(
        answer.contains(&ViewportCommand::CancelClose)
            && answer.contains(&ViewportCommand::Minimized(false))
    );
    app.wait(2);
    app.expect("Save your changes?");

    quit(&mut edit(homes[1].path()));
    let mut app = Driver::start(homes[1].path(), launch(Role::Edit, None, Ms));
    app.click_exact("Recover");
    app.expect("Corridor Two");
}
