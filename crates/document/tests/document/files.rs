use std::fs;
use std::path::{Path, PathBuf};

use chipwright_document::{Brush, Depth, Document, PackFile, Recovery, draw};
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Terrain;
use chipwright_level::{Pos, Ruleset};
use chipwright_library::{SetFormat, open_set};

fn open(path: impl AsRef<Path>) -> (Document, PackFile) {
    PackFile::open(path.as_ref()).unwrap().value
}

fn save(doc: &Document, home: &mut PackFile, path: &Path) {
    let saving = home.prepare(doc, path).unwrap();
    home.save(doc, &saving).unwrap();
}

fn scribble(doc: &mut Document) {
    for brush in [Brush::Tile(Tile::Gravel), Brush::Terrain(Terrain::Gravel)] {
        doc.edit("Draw", |level| {
            draw::paint(level, [Pos::new(0, 0)], brush, Depth::Upper)
        });
    }
    doc.edit("Title", |level| level.title = "Changed".into());
}

/// A built-in pack, saved in a new folder and opened from there.
fn copy_of(set: &str, name: &str) -> (tempfile::TempDir, PathBuf, Document, PackFile) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let (doc, mut home) = open(set);
    save(&doc, &mut home, &path);
    let (doc, home) = open(&path);
    (folder, path, doc, home)
}

#[test]
fn the_solutions_of_a_dat_are_kept_beside_it_and_follow_their_levels() {
    let (_folder, path, mut doc, mut home) = copy_of("@lessons", "mine.dat");
    assert_eq!(doc.level().solutions, open("@lessons").0.level().solutions);
    doc.move_level(0, 3);
    assert!(home.is_behind(&doc));
    save(&doc, &mut home, &path);
    assert!(!home.is_behind(&doc) && !home.has_changed_on_disk());
    assert_eq!(
        open(&path).0.pack().levels[3].solutions,
        doc.level().solutions
    );
}

#[test]
fn a_route_file_that_cannot_be_read_is_set_aside_and_not_overwritten() {
    let (_folder, path, doc, _) = copy_of("@lessons", "mine.dat");
    fs::write(path.with_extension("cwroute"), "precious").unwrap();
    let opened = PackFile::open(&path).unwrap();
    assert_eq!(opened.warnings.len(), 1);
    let (mut again, mut home) = opened.value;
    again.keep_solution(doc.level().solutions[0].clone());
    save(&again, &mut home, &path);
    assert_eq!(
        fs::read(path.with_extension("cwroute.old")).unwrap(),
        b"precious"
    );
}

#[test]
fn a_save_knows_when_the_file_has_changed_and_what_it_would_lose() {
    let (_folder, path, doc, home) = copy_of("@lessons2", "mine.zip");
    assert!(!home.prepare(&doc, &path).unwrap().changed_on_disk);
    fs::write(&path, "someone else's").unwrap();
    assert!(home.prepare(&doc, &path).unwrap().changed_on_disk);
    assert!(
        !home
            .prepare(&doc, &path.with_extension("dat"))
            .unwrap()
            .losses()
            .is_empty()
    );
}

#[test]
fn recovered_work_saves_to_the_same_bytes() {
    for (set, name) in [
        ("@lessons", "mine.dat"),
        ("@lessons2", "mine.zip"),
        ("@mechanics", "mine.cwpack"),
    ] {
        let (_folder, path, mut doc, home) = copy_of(set, name);
        scribble(&mut doc);
        doc.move_level(0, 2);
        doc.add_blank_level();
        let kept = serde_json::to_string(&Recovery::new(&doc, &home)).unwrap();
        let (again, its_home) = serde_json::from_str::<Recovery>(&kept)
            .unwrap()
            .restore()
            .unwrap()
            .value;
        assert!(its_home.is_behind(&again) && again.current() == 3);
        assert!(
            its_home.prepare(&again, &path).unwrap().files()
                == home.prepare(&doc, &path).unwrap().files(),
            "{name}"
        );
    }
}

#[test]
fn edited_levels_are_recovered_even_without_their_file() {
    let (_folder, path, mut doc, home) = copy_of("@lessons", "mine.dat");
    scribble(&mut doc);
    let recovery = Recovery::new(&doc, &home);
    fs::remove_file(path).unwrap();
    let restored = recovery.restore().unwrap();
    assert_eq!(
        (restored.warnings.len(), restored.value.1.path()),
        (1, None)
    );
    assert_eq!(restored.value.0.level().board, doc.level().board);
}

#[test]
fn a_recovered_new_pack_keeps_its_destination_and_notices_a_rival() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.dat");
    let (mut doc, home) = PackFile::create_at(&path);
    scribble(&mut doc);
    let (doc, home) = Recovery::new(&doc, &home).restore().unwrap().value;
    assert_eq!(home.path(), Some(path.as_path()));
    assert!(!home.prepare(&doc, &path).unwrap().changed_on_disk);
    fs::write(&path, "someone else's").unwrap();
    assert!(home.prepare(&doc, &path).unwrap().changed_on_disk);
}

#[test]
fn a_stored_recovery_copy_can_still_be_read() {
    let kept = r#"{"name":"untitled.dat","source":null,"fingerprint":0,"current":0,"levels":[{"number":1,"was":null,"edited":true}],
        "edited":"chipwright pack 1\nruleset: lynx\nlevel: Kept\nmap: @.E\n"}"#;
    let (doc, _) = serde_json::from_str::<Recovery>(kept)
        .unwrap()
        .restore()
        .unwrap()
        .value;
    assert_eq!(
        (doc.pack().ruleset, doc.level().title.as_str()),
        (Ruleset::Lynx, "Kept")
    );
}

#[test]
fn the_unsaved_edits_of_the_first_release_are_recovered() {
    let (data, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data"),
        tempfile::tempdir().unwrap(),
    );
    for name in ["clean.dat", "odd-nested.zip"] {
        fs::copy(data.join("odd-files").join(name), folder.path().join(name)).unwrap();
    }
    let text = fs::read_to_string(data.join("samples/unsaved-edits-1.json")).unwrap();
    let text = text.replace(
        "FOLDER",
        &folder.path().to_string_lossy().replace('\\', "/"),
    );
    let file: serde_json::Value = serde_json::from_str(&text).unwrap();
    let recovered = file["sessions"]
        .as_object()
        .unwrap()
        .values()
        .map(|session| {
            let loaded = serde_json::from_value::<Recovery>(session.clone())
                .unwrap()
                .restore()
                .unwrap();
            let (doc, home) = loaded.value;
            assert!(loaded.warnings.is_empty() && doc.level().title == "Changed");
            (
                home.name().to_owned(),
                doc.pack().levels.len(),
                doc.current(),
            )
        });
    let expected = [
        ("clean.dat", 3, 1),
        ("odd-nested.zip", 2, 1),
        ("untitled.zip", 1, 0),
    ];
    assert!(recovered.eq(expected.map(|(name, count, current)| (name.to_owned(), count, current))));
}

#[test]
fn a_recovered_zip_is_the_same_zip_even_with_no_file_to_read_again() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/faults/script-lost");
    let names = ["story.c2g", "a.c2m", "kt.c2m", "c.c2m"];
    let contents = names.map(|name| fs::read(data.join(name)).unwrap());
    let files = names.into_iter().zip(contents.iter().map(Vec::as_slice));
    let zip = chipwright_formats::archive::write(files.chain([("song.ogg", &b"La"[..])])).unwrap();
    let mut doc = Document::new(
        chipwright_library::read_set("mine.zip", &zip)
            .unwrap()
            .value,
    );
    let home = PackFile::nowhere("mine.zip", doc.pack());
    doc.go_to(1);
    scribble(&mut doc);
    let kept = serde_json::to_string(&Recovery::new(&doc, &home)).unwrap();
    let (again, its_home) = serde_json::from_str::<Recovery>(&kept)
        .unwrap()
        .restore()
        .unwrap()
        .value;
    let [saving, expected] = [(&its_home, &again), (&home, &doc)]
        .map(|(home, doc)| home.prepare(doc, Path::new("mine.zip")).unwrap());
    assert!(
        saving.files() == expected.files()
            && saving.losses().is_empty()
            && saving.notes().is_empty()
    );
}

#[test]
fn a_dat_downloads_as_one_zip_that_opens_as_the_same_dat() {
    let (doc, home) = open("@lessons");
    let (name, bytes) = home
        .prepare(&doc, Path::new("mine.dat"))
        .unwrap()
        .download()
        .unwrap();
    let again = chipwright_library::read_set(&name, &bytes).unwrap().value;
    assert_eq!(
        (name.as_str(), PackFile::nowhere(&name, &again).name()),
        ("mine.zip", "mine.dat")
    );
    assert_eq!(
        (&again.description, &again.levels[0].solutions),
        (&doc.pack().description, &doc.level().solutions)
    );
}

#[test]
fn saving_ones_own_work_again_leaves_no_backups_but_saving_over_anothers_does() {
    let (folder, path, mut doc, mut home) = copy_of("@lessons", "mine.dat");
    for _ in 0..2 {
        scribble(&mut doc);
        doc.move_level(0, 3);
        save(&doc, &mut home, &path);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    let (other, mut its_home) = PackFile::create(Ruleset::Ms);
    let saving = its_home.prepare(&other, &path).unwrap();
    its_home.write(&other, &saving).unwrap();
    assert_eq!(
        open_set(path.with_extension("dat.bak"))
            .unwrap()
            .value
            .levels
            .len(),
        8
    );
}

fn sets_under(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            sets_under(&path, found);
        } else if SetFormat::of(&path).is_ok() {
            found.push(path);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_packs_keep_their_bytes_and_an_edit_touches_one_level() {
    let (folder, mut sets) = (tempfile::tempdir().unwrap(), Vec::new());
    for part in ["cc1", "steam", "community"] {
        sets_under(
            &Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("../../../shared/corpus")
                .join(part),
            &mut sets,
        );
    }
    assert!(sets.len() > 10);
    for set in sets {
        let (mut doc, mut home) = open(&set);
        let copy = folder.path().join(set.file_name().unwrap());
        save(&doc, &mut home, &copy);
        assert!(
            fs::read(&copy).unwrap() == fs::read(&set).unwrap(),
            "{}",
            set.display()
        );
        scribble(&mut doc);
        save(&doc, &mut home, &copy);
        let [before, after] = [&set, &copy].map(|path| open_set(path).unwrap().value.levels);
        assert_eq!(after[0].title, "Changed");
        let kept = |levels: &[chipwright_level::Level]| {
            levels[1..]
                .iter()
                .map(|level| (level.origin.clone(), level.solutions.clone()))
                .collect::<Vec<_>>()
        };
        assert!(kept(&before) == kept(&after), "{}", set.display());
    }
}
