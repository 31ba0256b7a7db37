//! Getting the community's packs and records, from the stand-in.

use chipwright_app::Role;
use chipwright_level::Ruleset::Ms;
use chipwright_stand_in::{Reply, StandIn};
use egui::{Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable;
use tempfile::{TempDir, tempdir};

use crate::driver::{Driver, launch, online};

fn at_the_packs(server: &StandIn) -> (TempDir, Driver) {
    let home = tempdir().unwrap();
    let mut app = Driver::start(home.path(), online(server));
    app.click_exact("Get packs");
    (home, app)
}

/// Two clicks from the first screen, and then a win of the first level.
fn get_and_win(server: &StandIn) -> (TempDir, Driver) {
    let (home, mut app) = at_the_packs(server);
    assert_eq!(server.requests(), [""; 0]);
    app.click_exact("Get CCLP1");
    app.await_reply("Bold 100, public 98");
    app.expect("LEVEL 1 OF 3");
    app.press(&[Key::ArrowRight; 4]);
    app.wait(20);
    app.expect("Level complete!");
    (home, app)
}

#[test]
fn a_newcomer_gets_a_pack_wins_and_comes_back_offline_to_the_win_and_its_gap() {
    let server = StandIn::start();
    let (home, mut app) = get_and_win(&server);
    app.expect("Bold 100, public 98: tied with the bold");
    app.press(&[Key::Enter]);
    app.press(&[Key::ArrowRight; 11]);
    app.wait(20);
    app.expect("Bold 50, public 47: 2 short of the bold");
    drop(app);

    server.turn_off();
    let asked = server.requests().len();
    let mut app = Driver::start(home.path(), online(&server));
    app.expect("LEVEL 2 OF 3");
    app.expect("2 short of the bold");
    app.press(&[Key::B]);
    app.expect("Bold 50, public 47");
    app.press(&[Key::S]);
    app.expect("2 of 3 solved");
    app.expect("2. The Long Way. Bold 50, public 47: 2 short of the bold");
    assert_eq!(server.requests().len(), asked);

    app.key(Key::E, Modifiers::COMMAND, true);
    app.wait(1);
    let report = "#1 (Corridor): 100s (b)\n#2 (The Long Way): 48s (p+1)";
    let commands = &app.harness.output().platform_output.commands;
    assert_eq!(commands, &[OutputCommand::CopyText(report.into())]);
}

#[test]
fn a_download_shows_its_progress_and_can_be_cancelled_and_a_failure_says_why() {
    let server = StandIn::start();
    server.set("/files/first.dat", Reply::Stall(vec![0; 8192]));
    let (home, mut app) = at_the_packs(&server);
    app.click_exact("Get CCLP1");
    app.await_reply("4 of 8 KiB");
    app.click_exact("Cancel");
    assert!(!home.path().join("packs").exists());

    server.set("/files/first.dat", Reply::Body(Vec::new()));
    app.click_exact("Get CCLP1");
    app.await_reply("The server sent an empty reply.");
    app.click_exact("Get CCLP4");
    app.await_reply("LEVEL 1 OF");
}

#[test]
fn a_search_finds_the_rest_and_offers_a_newer_edition() {
    let server = StandIn::start();
    let (_home, mut app) = get_and_win(&server);
    server.edit("/custom-packs/cc1", "2021-06-07", "2022-01-01");
    server.set(
        "/files/first.dat",
        Reply::Redirect("/files/first-revised.dat"),
    );
    app.chord(Modifiers::COMMAND, Key::D);
    app.press(&[Key::Slash]);
    app.answer("private");
    app.await_reply("May not be downloaded");
    assert!(app.shows("Play CCLP1") && !app.shows("Clockwork Rooms"));
    app.harness.get_by_label("Update CCLP1").click_accesskit();
    app.await_reply("LEVEL 1 OF 3");
    app.press(&[Key::S]);
    app.expect("1 of 3 solved");
}

#[test]
fn a_pack_is_removed_and_its_wins_come_back_with_it() {
    let server = StandIn::start();
    let (home, mut app) = get_and_win(&server);
    app.press(&[Key::S, Key::Escape]);
    app.click_exact("Remove CCLP1");
    app.click_exact("Remove it");
    assert!(!home.path().join("packs/CCLP1.dat").exists());
    let mut app = Driver::start(home.path(), online(&server));
    app.expect("LEVEL 1 OF 8");
    app.click_exact("Get packs");
    app.click_exact("Get CCLP1");
    app.await_reply("Your best");
}

#[test]
fn the_last_lesson_leads_to_the_packs() {
    let (home, mut last) = (tempdir().unwrap(), launch(Role::Play, None, Ms));
    let lessons = chipwright_library::built_in("@lessons").unwrap().levels;
    last.level = Some(lessons.len() - 1);
    let mut app = Driver::start(home.path(), last);
    let mut routes = lessons.last().unwrap().solutions.iter();
    app.perform(routes.find(|route| route.ruleset == Ms).unwrap());
    app.expect("Level complete!");
    app.press(&[Key::Enter]);
    app.expect("Get CCLP1");
}
