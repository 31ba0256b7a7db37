//! Wins, branches and links outlive the program, its copies and its releases.

use std::path::Path;
use std::sync::Arc;

use chipwright_app_core::workbench::{Entry, Workbench};
use chipwright_app_core::{
    Credit, FolderStorage, LevelKey, MemoryStorage, OpenSet, Profile, Store, Win, link,
};
use chipwright_formats::text::pack::read_level;
use chipwright_level::{Dir, Level, Pack, Ruleset};

fn level() -> Level {
    read_level(
        Ruleset::Ms,
        "time: 10\nmap: .@.E\nsolution ms: 2R\nsolution ms: L 3R",
    )
    .unwrap()
}

fn win(solution: usize, credit: Credit) -> Win {
    Win::verified(&level(), &level().solutions[solution], credit).unwrap()
}

#[test]
fn two_copies_keep_each_others_wins_and_settings_and_aided_wins_stay_apart() {
    let storage = MemoryStorage::default();
    let [mut first, mut second] = [(); 2].map(|()| Profile::new(Store::new(storage.clone())));
    let key = LevelKey::of(&level());
    second.wins(key);
    first.record(&level(), &win(0, Credit::Aided));
    first.change_settings(|settings| settings.volume = 1);
    second.record(&level(), &win(1, Credit::Aided));
    second.record(&level(), &win(1, Credit::Unaided));
    second.change_settings(|settings| settings.captions = true);

    let mut third = Profile::new(Store::new(storage));
    assert_eq!(
        (third.settings().volume, third.settings().captions),
        (1, true)
    );
    let best =
        |profile: &mut Profile, credit| profile.wins(key).best(Ruleset::Ms, Some(credit)).cloned();
    assert_eq!(best(&mut third, Credit::Aided), Some(win(0, Credit::Aided)));
    assert_eq!(
        best(&mut third, Credit::Unaided),
        Some(win(1, Credit::Unaided))
    );
}

#[test]
fn two_copies_keep_each_others_branches() {
    let mut store = Store::in_memory();
    let open = |store: &mut Store| Workbench::open(store, Arc::new(level()), Ruleset::Ms).unwrap();
    for (mut workbench, dir) in [(open(&mut store), Dir::East), (open(&mut store), Dir::West)] {
        workbench.enter(Entry::Keys(dir.into()));
        workbench.save(&mut store);
    }
    let firsts: Vec<_> = open(&mut store)
        .branches()
        .iter()
        .map(|branch| branch.moves()[0].input)
        .collect();
    assert_eq!(firsts, [Dir::West.into(), Dir::East.into()]);
}

#[test]
fn a_key_follows_what_is_played_and_not_what_it_is_called() {
    let (mut renamed, mut hurried) = (level(), level());
    (renamed.title, renamed.number, renamed.hint) = ("Other".into(), 9, "Go east.".into());
    hurried.time_limit = 9;
    assert_eq!(LevelKey::of(&renamed), LevelKey::of(&level()));
    assert_ne!(LevelKey::of(&hurried), LevelKey::of(&level()));
    let steam = read_level(Ruleset::Steam, "map: .@cE").unwrap();
    assert_eq!(
        LevelKey::of(&steam).to_string(),
        "1fa919425f0d64ab4d49d6ffe5c81bf8"
    );
}

#[test]
fn a_store_of_version_1_is_read() {
    let mut profile = Profile::new(Store::new(FolderStorage::new(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/store-1"),
    )));
    let key = LevelKey::of(&level());
    assert_eq!(
        profile
            .wins(key)
            .best(Ruleset::Ms, None)
            .map(|win| win.ticks),
        Some(4)
    );
    assert_eq!(
        profile
            .attempt(key, Ruleset::Ms)
            .map(|attempt| attempt.moves.len()),
        Some(2)
    );
    assert_eq!(profile.settings().volume, 3);
    let workbench = Workbench::open(profile.store(), Arc::new(level()), Ruleset::Ms).unwrap();
    assert_eq!(
        (workbench.branches().len(), workbench.bookmarks().count()),
        (2, 1)
    );
    assert_eq!(profile.store().take_reports(), [""; 0]);
}

#[test]
fn a_link_of_version_1_is_read() {
    let text = link::read("#level1=AUQAu_9jaGlwd3JpZ2h0IHBhY2sgMQpydWxlc2V0OiBtcwoKbGV2ZWw6CnRpbWU6IDEwCm1hcDoKICAuQC5FIwogICMjIyMjCg").unwrap().unwrap();
    assert_eq!(
        chipwright_library::read_set("link", &text)
            .unwrap()
            .value
            .levels[0]
            .board,
        level().board
    );
}

#[test]
fn under_steam_the_best_time_and_the_best_score_are_both_kept_and_exported() {
    let text = "time: 10\nmap: f@E\nlegend: f = bonus flag 1000\nsolution steam: R\nsolution steam: L 5_ 2R";
    let mut pack = Pack::new(Ruleset::Steam);
    pack.levels.push(read_level(Ruleset::Steam, text).unwrap());
    let (level, mut profile) = (pack.levels[0].clone(), Profile::new(Store::in_memory()));
    for replay in level.solutions.iter().rev() {
        profile.record(
            &level,
            &Win::verified(&level, replay, Credit::Aided).unwrap(),
        );
    }
    let set = OpenSet::new(pack, Path::new("flag"), &profile).unwrap();
    assert_eq!(set.bests(&mut profile, None).for_level(0), level.solutions);
}

#[test]
fn wins_of_a_built_in_levels_first_edition_carry_over_if_they_win_and_stay_in_any_case() {
    let editions = [
        (include_str!("../edition-1/lessons.cwpack"), "@lessons"),
        (include_str!("../edition-1/mechanics.cwpack"), "@mechanics"),
    ];
    let mut carried = 0;
    for (text, name) in editions {
        let now = chipwright_library::built_in(name).unwrap().levels;
        for old in chipwright_library::read_set(name, text.as_bytes())
            .unwrap()
            .value
            .levels
        {
            let new = now.iter().find(|level| level.title == old.title).unwrap();
            let storage = MemoryStorage::default();
            let mut routes = new.solutions.iter().chain(&old.solutions);
            let win = routes
                .find_map(|route| Win::verified(&old, route, Credit::Unaided))
                .unwrap();
            Profile::new(Store::new(storage.clone())).record(&old, &win);
            let mut profile = Profile::new(Store::new(storage));
            let mut best = |level| {
                profile
                    .wins(LevelKey::of(level))
                    .best(win.replay.ruleset, None)
                    .cloned()
            };
            let expected = Win::verified(new, &win.replay, Credit::Unaided);
            carried += usize::from(expected.is_some());
            assert_eq!((best(&old), best(new)), (Some(win.clone()), expected));
        }
    }
    assert!(carried > 0);
}
