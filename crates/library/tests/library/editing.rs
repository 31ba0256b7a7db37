//! Saving after an edit changes only what was edited.

use std::{fs, path::Path};

use chipwright_formats::archive::{self, Archive};
use chipwright_level::{Board, Pack, Pos, Ruleset, cc2::Terrain};
use chipwright_library::{
    Picked, Purpose, SetFormat, choose_ruleset, encode_set, read_set, save_set, write_atomically,
};

fn odd(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../tests/data/odd-files")
            .join(name),
    )
    .unwrap()
}

fn saved(pack: &Pack, format: SetFormat) -> Vec<u8> {
    let encoded = encode_set(pack, format).unwrap();
    assert_eq!(encoded.losses, []);
    encoded.bytes
}

#[test]
fn an_edited_dat_level_keeps_its_odd_fields_and_the_others_their_bytes() {
    for name in [
        "odd-field-order.dat",
        "odd-fields-1-2.dat",
        "odd-no-runs.dat",
        "odd-trailing-bytes.dat",
        "odd-plain-password.dat",
    ] {
        let original = read_set(name, &odd(name)).unwrap().value;
        let mut pack = original.clone();
        (pack.levels[1].title, pack.levels[1].time_limit) = ("Edited".into(), 77);
        let mut again = read_set(name, &saved(&pack, SetFormat::Dat)).unwrap().value;
        assert_eq!(
            (again.levels[1].title.as_str(), again.levels[1].time_limit),
            ("Edited", 77),
            "{name}"
        );
        assert_eq!(
            (&again.levels[0], &again.levels[2]),
            (&original.levels[0], &original.levels[2]),
            "{name}"
        );
        (again.levels[1].title, again.levels[1].time_limit) = (
            original.levels[1].title.clone(),
            original.levels[1].time_limit,
        );
        assert_eq!(
            saved(&again, SetFormat::Dat).len(),
            odd(name).len(),
            "{name}"
        );
    }
}

#[test]
fn an_edited_zip_keeps_its_script_and_other_files() {
    let files = [
        ("set/main.c2g", odd("clean.c2g")),
        ("set/clean.c2m", odd("clean.c2m")),
        ("set/odd-unpacked.c2m", odd("odd-unpacked.c2m")),
        ("song.ogg", vec![1, 2]),
    ];
    let zip = archive::write(files.iter().map(|(path, bytes)| (*path, &bytes[..]))).unwrap();
    let mut pack = read_set("set.zip", &zip).unwrap().value;
    let Board::Cc2(board) = &mut pack.levels[0].board else {
        panic!()
    };
    board[Pos::new(0, 0)].terrain = Terrain::Slime;
    let bytes = saved(&pack, SetFormat::Zip);
    assert_eq!(
        read_set("set.zip", &bytes).unwrap().value.levels[0].board,
        pack.levels[0].board
    );
    let (mut again, members) = Archive::open(&bytes).unwrap();
    for (path, old) in &files {
        let member = members.iter().find(|member| member.path == *path).unwrap();
        assert_eq!(
            again.read(member.index).unwrap() == *old,
            *path != "set/clean.c2m",
            "{path}"
        );
    }
}

#[test]
fn reordered_text_levels_keep_their_comments() {
    let text =
        "chipwright pack 1\n\n// First.\nlevel: A\nmap: @E\n\n// Second.\nlevel: B\nmap: E@\n";
    let mut pack = read_set("p.cwpack", text.as_bytes()).unwrap().value;
    assert_eq!(saved(&pack, SetFormat::Text), text.as_bytes());
    pack.levels.reverse();
    pack.renumber();
    assert_eq!(
        saved(&pack, SetFormat::Text),
        b"chipwright pack 1\n\n// Second.\nlevel: B\nmap: E@\n\n// First.\nlevel: A\nmap: @E\n"
    );
}

#[test]
fn a_save_that_would_lose_something_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.dat");
    write_atomically(&path, b"old").unwrap();
    let error = save_set(
        &path,
        &read_set("clean.c2m", &odd("clean.c2m")).unwrap().value,
    )
    .unwrap_err();
    assert!(error.to_string().contains("would be lost"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn files_that_are_dropped_together_open_as_one_set() {
    let file = |name: &str, bytes: &[u8]| Picked::Bytes {
        name: name.into(),
        bytes: bytes.into(),
    };
    let files = [
        file("clean.dat", &odd("clean.dat")),
        file("CLEAN.CCX", b"<levelset author='Ann'/>"),
        file(
            "clean.cwroute",
            b"chipwright route 1\nlevel: Hallway\nsolution lynx: 5R",
        ),
    ];
    assert_eq!(
        files.each_ref().map(Picked::purpose),
        [Purpose::Levels, Purpose::Story, Purpose::Solutions]
    );
    let pack = files[0].open_set(&files).unwrap().value;
    let ruleset = |level| choose_ruleset(&pack, level, &level.solutions, None);
    assert_eq!(
        (
            pack.author.as_str(),
            ruleset(&pack.levels[0]),
            ruleset(&pack.levels[1])
        ),
        ("Ann", Ruleset::Lynx, Ruleset::Ms)
    );
}
