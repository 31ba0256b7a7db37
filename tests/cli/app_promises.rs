//! What the app's parsers promise for any bytes at all. The fuzz targets call these, and so do the tests.

use std::{fs, io, path::Path, sync::Arc, sync::LazyLock};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use chipwright_app_core::{
    Credit, KeptSet, LevelKey, Profile, Storage, Store, Win, backup, community, link, merge_stored,
    workbench::Workbench,
};
use chipwright_document::Recovery;
use chipwright_level::{Level, Pack, Ruleset};
use chipwright_library::{built_in, read_set, read_solutions};
use chipwright_render::{Painter, Tileset};
use serde_json::Value;

/// A parser's name, its promise, and sound inputs to start from.
pub(crate) type Target = (&'static str, fn(&[u8]), fn(&Path) -> Vec<Vec<u8>>);

pub(crate) const TARGETS: [Target; 8] = [
    ("link", link, |_| vec![deflated_lesson()]),
    ("sheet", sheet, |root| {
        files(&root.join("crates/render/tests/data"), "png")
    }),
    ("solutions", solutions, |root| {
        ["tws", "cwroute", "json", "guide"]
            .map(|ending| files(&root.join("tests/data/samples"), ending))
            .concat()
    }),
    ("store", store, |root| {
        files(&root.join("crates/app-core/tests"), "json")
    }),
    ("recovery", recovery, |root| {
        files(&root.join("tests/data/samples"), "edits-1.json")
    }),
    ("service", service, |root| {
        files(&root.join("crates/stand-in/site"), "json")
    }),
    ("backup", backup, |root| {
        let mut samples = files(&root.join("crates/app-core/tests"), "zip");
        samples.push(backup_of_a_win());
        samples
    }),
    ("typing", typing, |_| {
        vec![b"3R 2_ UL".into(), b"3R, then 2U".into()]
    }),
];

/// The files at any depth whose names end in this way, in order.
pub(crate) fn files(folder: &Path, ending: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut found = Vec::new();
    for path in paths {
        let name = path.to_string_lossy().to_lowercase();
        if path.is_dir() {
            found.extend(files(&path, ending));
        // Each mutant of the endless script would run a million statements.
        } else if name.ends_with(ending) && !name.ends_with("broken-endless.c2g") {
            found.push(fs::read(path).unwrap());
        }
    }
    found
}

static LESSONS: LazyLock<Pack> = LazyLock::new(|| built_in("lessons").unwrap());

fn lesson() -> &'static Level {
    &LESSONS.levels[0]
}

fn deflated_lesson() -> Vec<u8> {
    let address = link::write("", lesson(), Ruleset::Lynx, None);
    let payload = address.split_once('=').unwrap().1;
    BASE64_URL_SAFE_NO_PAD.decode(payload).unwrap()
}

fn backup_of_a_win() -> Vec<u8> {
    let mut profile = Profile::new(Store::in_memory());
    let win = Win::verified(lesson(), &lesson().solutions[0], Credit::Unaided);
    profile.record(lesson(), &win.unwrap());
    backup::write(profile.store()).unwrap().value
}

fn link(bytes: &[u8]) {
    link::read(&String::from_utf8_lossy(bytes));
    let address = format!("#level1={}", BASE64_URL_SAFE_NO_PAD.encode(bytes));
    if let Ok(text) = link::read(&address).expect("it has the marker") {
        let _ = read_set("link", &text);
    }
}

fn sheet(bytes: &[u8]) {
    if let Ok(tileset) = Tileset::from_sheet(bytes) {
        assert!(Painter::new(tileset).thumbnail(lesson(), 64).width() > 0);
    }
}

/// Any kind of solution file, told by its content and matched to a set.
fn solutions(bytes: &[u8]) {
    if let Ok(read) = read_solutions("solutions", bytes, &LESSONS, Some(0)) {
        let levels = LESSONS.levels.len();
        assert!(read.value.iter().all(|(index, _)| index < levels));
    }
}

/// A store in which every document has the same content.
struct Everywhere(Vec<u8>);

impl Storage for Everywhere {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(name.ends_with(".json").then(|| self.0.clone()))
    }

    fn write(&self, _: &str, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, _: &str, _: &str) -> io::Result<()> {
        Ok(())
    }
}

fn store(bytes: &[u8]) {
    let mut profile = Profile::new(Store::new(Everywhere(bytes.into())));
    let key = LevelKey::of(lesson());
    for ruleset in Ruleset::ALL {
        let wins = profile.wins(key).under(ruleset);
        wins.for_each(|win| assert!(!format!("{} {}", win.summary(), win.score(1)).is_empty()));
    }
    profile.attempt(key, Ruleset::Ms);
    KeptSet::all(profile.store());
    Workbench::open(profile.store(), Arc::new(lesson().clone()), Ruleset::Ms).unwrap();
    for name in ["wins/a", "branches/a", "settings", "packs", "records", "a"] {
        merge_stored(&format!("{name}.json"), bytes, bytes);
    }
}

fn recovery(bytes: &[u8]) {
    let document: Value = serde_json::from_slice(bytes).unwrap_or_default();
    for session in document["sessions"].as_object().into_iter().flatten() {
        let mut session = session.1.clone();
        // A made-up path is not to be opened.
        session.as_object_mut().map(|all| all.remove("source"));
        if let Ok(recovery) = serde_json::from_value::<Recovery>(session)
            && let Ok(restored) = recovery.restore()
        {
            assert!(!restored.value.0.level_as_text().is_empty());
        }
    }
}

fn service(bytes: &[u8]) {
    community::read_replies(bytes);
}

fn backup(bytes: &[u8]) {
    let mut profile = Profile::new(Store::in_memory());
    if backup::restore(&mut profile, "backup.zip", bytes).is_ok() {
        let again = backup::restore(&mut profile, "backup.zip", bytes).unwrap();
        assert_eq!((again.value.wins, again.value.packs), (0, 0));
    }
}

/// Text that is typed or pasted into the workbench, in either notation.
fn typing(bytes: &[u8]) {
    let level = Arc::new(lesson().clone());
    let mut bench = Workbench::open(&mut Store::in_memory(), level, Ruleset::Lynx).unwrap();
    if bench.enter_either(&String::from_utf8_lossy(bytes)).is_ok() {
        let shown = bench.text();
        bench.edit_text(&shown).expect("what is shown can be read");
    }
}
