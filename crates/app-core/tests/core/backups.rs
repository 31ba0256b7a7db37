//! A backup holds all that a person has, and merging it loses nothing.

use chipwright_app_core::community::Catalog;
use chipwright_app_core::workbench::{Entry, Workbench};
use chipwright_app_core::{Credit, FolderStorage, KeptSet, OpenSet, Profile, Store, backup};
use chipwright_formats::archive;
use chipwright_level::{Dir, Ruleset::Ms};
use chipwright_stand_in::StandIn;

use crate::community::{get, open, win_levels};

fn fresh() -> Profile {
    Profile::new(Store::in_memory())
}

fn merge(from: &mut Profile, into: &mut Profile) -> String {
    let file = backup::write(from.store()).unwrap();
    let merged = backup::restore(into, "backup.zip", &file.value).unwrap();
    assert!(file.warnings.is_empty() && merged.warnings.is_empty());
    merged.value.to_string()
}

fn workbench(profile: &mut Profile, set: &OpenSet) -> Workbench {
    Workbench::open(
        profile.store(),
        std::sync::Arc::new(set.level().clone()),
        Ms,
    )
    .unwrap()
}

#[test]
fn two_profiles_end_with_the_wins_branches_and_packs_of_both() {
    let (server, mut here, mut there) = (StandIn::start(), fresh(), fresh());
    let kept = get(&server, there.store(), "CCLP1").unwrap().set;
    let set = open(&mut there, &kept);
    win_levels(&mut there, &[Credit::Aided, Credit::Unaided]);
    win_levels(&mut here, &[Credit::Unaided]);
    for (profile, dir, volume) in [(&mut here, Dir::East, 1), (&mut there, Dir::West, 2)] {
        let mut workbench = workbench(profile, &set);
        workbench.enter(Entry::Keys(dir.into()));
        workbench.save(profile.store());
        profile.change_settings(|settings| settings.volume = volume);
    }
    there.change_settings(|settings| settings.captions = true);
    there.store().keep_tile_sheet(Some(b"tiles"));

    assert_eq!(
        merge(&mut there, &mut here),
        "The backup added wins on 2 levels, branches on 1 level, 1 pack and 2 other items."
    );
    assert_eq!(open(&mut here, &kept).progress(&mut here).solved, 2);
    assert_eq!(here.wins(set.key(0)).under(Ms).count(), 2);
    assert_eq!(workbench(&mut here, &set).branches().len(), 2);
    assert_eq!(
        (here.settings().volume, here.settings().captions),
        (1, true)
    );
    assert_eq!(here.store().tile_sheet().unwrap(), b"tiles");
    assert_eq!(merge(&mut there, &mut here), "The backup added nothing.");
}

#[test]
fn a_file_on_a_desktop_goes_along_with_the_place_in_it() {
    let (folder, mut desktop, mut browser) = (tempfile::tempdir().unwrap(), fresh(), fresh());
    let path = folder.path().join("mine.cwpack");
    std::fs::write(
        &path,
        "chipwright pack 1\nlevel: One\nmap: @E\nlevel: Two\nmap: E@",
    )
    .unwrap();
    let pack = chipwright_library::open_set(&path).unwrap().value;
    let mut set = OpenSet::adopt(pack, &path, &mut desktop).unwrap();
    set.go_to(1);
    set.remember(&mut desktop);
    let file = backup::write(desktop.store()).unwrap().value;
    folder.close().unwrap();

    backup::restore(&mut browser, "backup.zip", &file).unwrap();
    let (set, warning) = OpenSet::last(&mut browser);
    assert_eq!((set.level().title.as_str(), warning), ("Two", None));
}

#[test]
fn what_cannot_be_merged_is_named() {
    let restore = |version: u32| {
        let manifest = format!(r#"{{"version": {version}}}"#);
        let files = [
            ("chipwright-backup.json", &*manifest),
            ("wins/a.json", "{"),
            ("notes.txt", ""),
        ];
        let zip = archive::write(files.map(|(name, text)| (name, text.as_bytes()))).unwrap();
        backup::restore(&mut fresh(), "b.zip", &zip)
    };
    assert!(
        restore(2)
            .unwrap_err()
            .to_string()
            .contains("needs a newer chipwright")
    );
    let warnings = Vec::from_iter(restore(1).unwrap().warnings.iter().map(ToString::to_string));
    assert_eq!(warnings.len(), 2);
    assert!(
        warnings
            .concat()
            .contains("b.zip/wins/a.json: left out: it is damaged")
    );
    assert!(warnings.concat().contains("b.zip/notes.txt: left out"));
}

#[test]
fn a_backup_and_a_list_of_sets_of_version_1_are_read() {
    let mut profile = fresh();
    let merged = backup::restore(&mut profile, "1.zip", include_bytes!("../backup-1.zip")).unwrap();
    assert!(merged.warnings.is_empty());
    let kept = KeptSet::all(profile.store());
    let titles = Vec::from_iter(kept.iter().map(|set| set.title.as_str()));
    assert_eq!(titles, ["CCLP1", "room.cwpack"]);
    let set = open(&mut profile, &kept[0]);
    assert_eq!(set.records().unwrap().time(1, Ms).unwrap().bold, Some(50));

    let mut store = Store::new(FolderStorage::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/store-1"
    )));
    assert_eq!(
        Catalog::load(&mut store).search("clockwork")[0].levels,
        Some(17)
    );
}
