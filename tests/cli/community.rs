//! `packs`, `verify --records` and `backup`, against the stand-in.

use chipwright_stand_in::{Reply, StandIn};
use serde_json::{Value, json};

use crate::run::{BINARY, Desk, Ran, column, in_repository};

struct Online {
    desk: Desk,
    server: StandIn,
}

impl Online {
    fn new() -> Self {
        let (desk, server) = (Desk::new(), StandIn::start());
        let levels = std::fs::read(in_repository("crates/stand-in/levels/first.cwpack"));
        desk.write("mine.cwpack", levels.unwrap());
        Self { desk, server }
    }

    fn run_words(&self, words: &[&str]) -> Ran {
        let mut command = self.desk.command(BINARY);
        command.env("CHIPWRIGHT_SERVICE", self.server.address());
        Ran::of(
            command
                .env("CHIPWRIGHT_MIRROR", self.server.mirror())
                .args(words),
        )
    }

    fn run(&self, words: &str) -> Ran {
        self.run_words(&Vec::from_iter(words.split_whitespace()))
    }

    fn field(&self, words: &str, list: &str, field: &str) -> Value {
        column(
            &self.run(&format!("{words} --json")).exits(0).json()[list],
            field,
        )
        .into()
    }
}

#[test]
fn the_official_packs_come_first_and_words_search_the_rest() {
    let online = Online::new();
    let names = [
        "CCLP1",
        "CCLP4",
        "CCLP2",
        "CCLXP2",
        "CC2LP1",
        "CCLP5",
        "CCLP3",
        "Clockwork",
        "Private",
        "Vanished",
    ];
    assert_eq!(online.field("packs", "packs", "name"), json!(names));
    let found = &online.run("packs MOVE effect --json").json()["packs"];
    for (field, value) in [
        ("id", json!(12)),
        ("title", json!("Clockwork Rooms")),
        ("game", json!("CC1")),
        ("levels", json!(17)),
        ("downloadable", json!(true)),
        ("installed", json!(false)),
    ] {
        assert_eq!(column(found, field), [value]);
    }
    online.run("packs private").remarks("may not be downloaded");
    online.run("packs zzz").remarks("No set matches.");
}

#[test]
fn a_downloaded_name_serves_as_a_set_in_every_command_with_no_network() {
    let online = Online::new();
    online.run("info Clockwork").refuses("Clockwork");
    let got = online.run("packs --get clockwork --json").exits(0).json();
    assert_eq!(
        std::fs::read(got["path"].as_str().unwrap()).ok(),
        online.server.file("/files/mechanics.dat")
    );
    online
        .run("packs --get CCLP1")
        .remarks("chipwright play CCLP1");
    online.run("packs --get CC2LP1").remarks("5 levels");
    assert_eq!(
        online.field("packs clock", "packs", "installed"),
        json!([true])
    );

    let asked = online.server.requests().len();
    online
        .run("info Clockwork")
        .remarks("Clockwork Rooms: 17 levels");
    online.run("verify cc2lp1").remarks("5 won");
    online.run("verify CCLP1 mine.cwpack").remarks("3 won");
    online.run("convert CCLP1#2 -o one.dat").remarks("1 level");
    online.run("solve CCLP1 -l 3 -o won.tws").exits(0);
    for words in [
        "diff CCLP1 cclp1",
        "check CCLP1",
        "render CCLP1 -l 1 -o one.png",
    ] {
        online.run(words).exits(0);
    }
    assert_eq!(online.server.requests().len(), asked);

    online.server.turn_off();
    online
        .run("packs clock")
        .remarks("The list from last time is shown");
    online
        .run("packs --remove Clockwork")
        .remarks("Removed Clockwork Rooms");
    online.run("info Clockwork").refuses("Clockwork");
    online
        .run("packs --remove Clockwork")
        .refuses("no downloaded set");
}

#[test]
fn a_failure_ends_with_status_2_and_keeps_nothing() {
    let online = Online::new();
    online
        .run("packs --get Private")
        .refuses("may not be downloaded");
    online
        .run("packs --get Vanished")
        .refuses("cannot get Vanished: the server does not have it (HTTP 404)");
    online
        .run("packs --get Nothing")
        .refuses("no set of that name");
    online.run("packs --get CHIPS").refuses("sold");
    assert!(!online.desk.path("home/packs").exists());
    let offline = Online::new();
    offline.server.turn_off();
    offline
        .run("packs --json")
        .refuses("cannot get the list of sets");
    offline.desk.run("packs").refuses("is not a web address");
}

#[test]
fn names_from_the_service_stay_text() {
    let online = Online::new();
    online.server.edit(
        "/custom-packs/cc1",
        r#""Clockwork""#,
        r#""../../\u001b[2Jup""#,
    );
    let listed = online.run("packs").exits(0);
    let got = online.run("packs --get 12").exits(0);
    assert!(got.out.contains("chipwright play cc1-12"), "{got:?}");
    assert!(!listed.out.contains('\x1b') && online.desk.path("home/packs/cc1-12.dat").is_file());
    online
        .run_words(&["info", "Clockwork Rooms"])
        .remarks("17 levels");
}

#[test]
fn a_newer_edition_is_offered_and_fetched_only_when_asked() {
    let online = Online::new();
    online.run("packs --get CCLP1").exits(0);
    online
        .server
        .edit("/custom-packs/cc1", "2021-06-07", "2022-01-01");
    let revised = online.server.file("/files/first-revised.dat").unwrap();
    online
        .server
        .set("/files/first.dat", Reply::Body(revised.clone()));
    online.run("packs cclp1").remarks("newer edition");
    assert_ne!(online.desk.read("home/packs/CCLP1.dat"), revised);
    online.run("packs --get CCLP1").exits(0);
    assert_eq!(online.desk.read("home/packs/CCLP1.dat"), revised);
    assert_eq!(
        online.field("packs cclp1", "packs", "newer_edition"),
        json!([false])
    );
}

#[test]
fn verify_adds_the_records_of_the_pack_that_has_its_levels_and_keeps_them() {
    let online = Online::new();
    assert!(
        online.run("verify mine.cwpack --json").json()["levels"][0]
            .get("bold")
            .is_none()
    );
    assert!(online.server.requests().is_empty());
    let words = "verify mine.cwpack --records";
    for _ in 0..2 {
        assert_eq!(
            online.field(words, "levels", "bold"),
            json!([100, 50, null])
        );
        assert_eq!(
            online.field(words, "levels", "public"),
            json!([98, 47, null])
        );
        assert_eq!(online.field(words, "levels", "gap"), json!([0, -2, null]));
        assert_eq!(
            online.field(words, "levels", "mark"),
            json!(["b", "p+1", null])
        );
        online.server.turn_off();
    }
    online.run(words).remarks("these records were fetched");
    assert_eq!(
        online.field(&format!("{words} -r lynx -l 1"), "levels", "mark"),
        json!(["bc"])
    );
}

#[test]
fn verify_goes_on_without_records() {
    let online = Online::new();
    online.desk.write(
        "CCLP1.cwpack",
        online
            .desk
            .text("mine.cwpack")
            .replace("time: 50", "time: 60"),
    );
    online
        .run("verify CCLP1.cwpack --records")
        .remarks("no pack with these levels");
    online.server.set("/packs", Reply::Status(500));
    let ran = online.run("verify mine.cwpack --records --json").exits(0);
    assert!(ran.err.contains("cannot get the records") && ran.json()["won"] == 3);
    assert_eq!(ran.json()["levels"][0].get("bold"), Some(&Value::Null));
}

#[test]
fn a_backup_takes_a_pack_to_another_desktop() {
    let (online, other) = (Online::new(), Desk::new());
    online.run("packs --get CCLP1").exits(0);
    online.run("backup -o all.zip").remarks("Wrote all.zip");
    online.run("backup -o all.zip").refuses("exists already");
    other.write("all.zip", online.desk.read("all.zip"));
    other.run("backup --merge all.zip").remarks("1 pack");
    other.run("backup --merge all.zip").remarks("added nothing");
    other.run("info CCLP1").remarks("Corridor");
    online
        .run("backup --merge mine.cwpack")
        .refuses("not a chipwright backup");
}
