//! The ways between the editor and the other screens. The editor's own tests are in its crate.

use chipwright_app::Role;
use chipwright_level::Ruleset;
use egui::{Key, Modifiers, ViewportEvent, ViewportId};

use crate::driver::{CORRIDOR, Driver, launch};

#[test]
fn an_edit_outlasts_the_workbench_and_holds_the_window_open() {
    let home = tempfile::tempdir().unwrap();
    let mut app = Driver::start(home.path(), launch(Role::Play, Some(CORRIDOR), Ruleset::Ms));
    app.press(&[Key::X]);
    app.click_exact("Title");
    app.answer("Renamed");
    app.press(&[Key::F10]);
    assert!(app.shows("Player at") && !app.shows("Unsaved"));
    app.press(&[Key::X]);
    app.expect("1  Renamed");

    let window = app
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default();
    window.events.push(ViewportEvent::Close);
    app.wait(3);
    app.click("Keep editing");
    app.chord(Modifiers::SHIFT, Key::Escape);
    app.click("Discard them");
    app.click("Make levels");
    assert!(app.shows("1  Untitled") && !app.shows("Recover"));
}
