//! The community's service, against the stand-in: every way in which it can fail, and the score report.

use std::path::Path;
use std::time::Duration;

use chipwright_app_core::community::{Cause, Download, ScoreReport, Service};
use chipwright_app_core::{Credit, KeptSet, MemoryStorage, OpenSet, Profile, Store, Win};
use chipwright_library::read_set;
use chipwright_stand_in::{Reply, StandIn};

const FIRST: &str = "/files/first.dat";

pub(crate) fn service(server: &StandIn) -> Service {
    Service::new(server.address(), Some(&server.mirror()))
}

pub(crate) fn get(server: &StandIn, store: &mut Store, name: &str) -> Result<Download, Cause> {
    let job = service(server).download(store, name);
    job.wait(store, drop).map_err(|error| error.cause)
}

/// Records a win of each level of the stand-in's CCLP1 under MS, with these credits.
pub(crate) fn win_levels(profile: &mut Profile, credits: &[Credit]) {
    let text = include_bytes!("../../../stand-in/levels/first.cwpack");
    let levels = read_set("first.cwpack", text).unwrap().value.levels;
    for (level, &credit) in levels.iter().zip(credits) {
        profile.record(
            level,
            &Win::verified(level, &level.solutions[0], credit).unwrap(),
        );
    }
}

pub(crate) fn open(profile: &mut Profile, kept: &KeptSet) -> OpenSet {
    let pack = kept.open(profile.store()).unwrap().value;
    let mut set = OpenSet::new(pack, Path::new(&kept.source), profile).unwrap();
    set.load_records(profile);
    set
}

#[test]
fn each_bad_reply_has_its_cause_and_leaves_the_edition_that_was_there() {
    let (server, mut store) = (StandIn::start(), Store::in_memory());
    let kept = get(&server, &mut store, "CCLP1").unwrap();
    let whole = server.file(FIRST).unwrap();
    for (reply, cause) in [
        (Reply::Status(403), Cause::Status(403)),
        (Reply::Status(410), Cause::Status(410)),
        (Reply::Body(Vec::new()), Cause::Empty),
        (Reply::Body(b"\n<html>Sign in".into()), Cause::Page),
        (Reply::Cut(whole.clone()), Cause::Cut),
        (Reply::Body(whole[..150].into()), Cause::Cut),
        (
            Reply::Body(b"words".into()),
            Cause::Unreadable("it is not a level set".into()),
        ),
        (Reply::Huge, Cause::TooLarge(64 << 20)),
    ] {
        server.set(FIRST, reply);
        assert_eq!(get(&server, &mut store, "CCLP1").unwrap_err(), cause);
        assert_eq!(kept.set.open(&store).unwrap().value, kept.pack.value);
    }
    server.set(FIRST, Reply::Redirect("/files/first-revised.dat"));
    assert!(get(&server, &mut store, "CCLP1").unwrap().is_kept);
}

#[test]
fn a_reply_that_stalls_is_given_up() {
    let (server, mut store) = (StandIn::start(), Store::in_memory());
    for list in ["/custom-packs/cc1", "/custom-packs/cc2"] {
        server.set(list, Reply::Stall(server.file(list).unwrap()));
    }
    let job = service(&server)
        .with_patience(Duration::from_millis(200))
        .catalog(&mut store);
    let cause = job.wait(&mut store, drop).unwrap_err().cause;
    // On a busy machine the connection's own, later, limit may be seen first.
    assert!(matches!(cause, Cause::Slow | Cause::Cut), "{cause}");
}

#[test]
fn a_list_without_end_or_with_odd_entries_spoils_nothing_else() {
    let (server, mut store) = (StandIn::start(), Store::in_memory());
    server.set("/custom-packs/cc2", Reply::Endless);
    let odd =
        r#"[null, 7, {"id": "x"}, {"id": "20", "pack_name": 5, "level_count": [], "more": 1},"#;
    server.edit("/custom-packs/cc1", "[", odd);
    let job = service(&server).catalog(&mut store);
    let catalog = job.wait(&mut store, drop).unwrap();
    assert_eq!(
        catalog.warnings(),
        [
            "cannot get the list of CC2 sets: the reply is larger than the limit of 16 MiB",
            "3 entries in the service's list cannot be read, and are left out"
        ]
    );
    assert_eq!(catalog.search("cc1-20")[0].title(), "5");
    assert_eq!(catalog.search("clockwork").len(), 1);
}

#[test]
fn the_mirror_serves_only_an_official_pack_that_the_list_lacks() {
    let (server, mut store) = (StandIn::start(), Store::in_memory());
    assert!(get(&server, &mut store, "CCLP4").unwrap().is_kept);
    server.edit("/custom-packs/cc1", r#""Private""#, r#""CCLP4""#);
    let asked = server.requests().len();
    assert_eq!(
        get(&server, &mut store, "CCLP4").unwrap_err(),
        Cause::NotAllowed
    );
    assert_eq!(server.requests().len(), asked + 1);
}

#[test]
fn a_request_says_nothing_of_the_user() {
    let (server, mut store) = (StandIn::start(), Store::in_memory());
    get(&server, &mut store, "Clockwork").unwrap();
    let host = format!("host: {}", server.address().trim_start_matches("http://"));
    let usual = [
        &host,
        "user-agent: chipwright",
        "accept: */*",
        "accept-encoding: gzip",
    ];
    for request in server.requests() {
        let request = request.to_lowercase();
        assert!(
            request.lines().skip(1).all(|line| usual.contains(&line)),
            "{request}"
        );
    }
}

#[test]
fn a_newer_edition_keeps_the_wins_of_unchanged_levels() {
    let (server, mut profile) = (StandIn::start(), Profile::new(Store::in_memory()));
    let first = get(&server, profile.store(), "CCLP1").unwrap().set;
    win_levels(&mut profile, &[Credit::Unaided; 3]);
    assert_eq!(open(&mut profile, &first).progress(&mut profile).solved, 3);
    server.set(FIRST, Reply::Redirect("/files/first-revised.dat"));
    let second = get(&server, profile.store(), "CCLP1").unwrap().set;
    assert_eq!(open(&mut profile, &second).progress(&mut profile).solved, 2);
    assert_eq!(KeptSet::all(profile.store()), [second]);
}

#[test]
fn a_score_report_has_the_unaided_wins_with_their_marks() {
    let (server, mut profile) = (StandIn::start(), Profile::new(Store::in_memory()));
    let download = get(&server, profile.store(), "CCLP1").unwrap();
    let job = service(&server).records(&download.pack.value);
    job.wait(profile.store(), drop).unwrap();
    let set = open(&mut profile, &download.set);
    win_levels(&mut profile, &[Credit::Aided, Credit::Imported]);
    assert_eq!(ScoreReport::of(&set, &mut profile).lines, [""; 0]);
    win_levels(&mut profile, &[Credit::Unaided; 3]);
    assert_eq!(
        ScoreReport::of(&set, &mut profile).lines,
        ["#1 (Corridor): 100s (b)", "#2 (The Long Way): 48s (p+1)"]
    );
}

#[test]
fn the_score_report_leaves_out_a_win_with_a_barred_glitch() {
    let text = "chipwright pack 1\nruleset: steam\nlevel: Two\ntime: 10\nmap:\n  @E\n  nE\n\
                legend: n = Melinda east\nsolution steam: s- - sR";
    let pack = read_set("two.cwpack", text.as_bytes()).unwrap().value;
    let (level, mut profile) = (
        pack.levels[0].clone(),
        Profile::new(Store::new(MemoryStorage::default())),
    );
    let win = Win::verified(&level, &level.solutions[0], Credit::Unaided).unwrap();
    profile.record(&level, &win);
    let set = OpenSet::new(pack, Path::new("two.cwpack"), &profile).unwrap();
    let report = ScoreReport::of(&set, &mut profile);
    assert_eq!((report.lines, report.barred), (vec![], vec![1]));
}
