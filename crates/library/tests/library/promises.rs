//! What each parser promises for any bytes at all. The fuzz targets call these, and so do the tests.

use chipwright_formats::{c2g, c2m, ccx, dac, dat, decode_text, guide, json, text, tws};
use chipwright_level::{Level, Pack, Ruleset};

/// A parser's name, and its promise.
pub(crate) type Target = (&'static str, fn(&[u8]));

pub(crate) const TARGETS: [Target; 11] = [
    ("dat", dat),
    ("tws", tws),
    ("c2m", c2m),
    ("c2g", c2g),
    ("zip", zip),
    ("dac", dac),
    ("ccx", ccx),
    ("json", json),
    ("guide", guide),
    ("cwpack", cwpack),
    ("cwroute", cwroute),
];

/// The levels without the bytes and paths that they came from.
pub(crate) fn content(pack: &Pack) -> Vec<Level> {
    let mut pack = pack.clone();
    pack.refresh_settings();
    let mut levels = pack.levels;
    for level in &mut levels {
        (level.origin, level.path) = (None, String::new());
    }
    levels
}

fn survives_text(pack: &Pack) {
    let mut fresh = pack.clone();
    fresh.origin = None;
    let text = text::pack::write(&fresh);
    let again = text::pack::read(&decode_text(text.as_bytes()))
        .unwrap_or_else(|fault| panic!("{fault} in:\n{text}"));
    assert_eq!(content(&again), content(pack));
}

fn dat(bytes: &[u8]) {
    let Ok(read) = dat::read(bytes) else { return };
    let written = dat::write(&read.value).expect("what was read can be written");
    if read.warnings.is_empty() {
        assert_eq!(written, bytes);
    }
    survives_text(&read.value);
}

fn tws(bytes: &[u8]) {
    let Ok(read) = tws::read(bytes) else { return };
    let written = tws::write(&read.value).expect("what was read can be written");
    if read.warnings.is_empty() {
        assert_eq!(written, bytes);
    }
    for replay in read
        .value
        .records
        .iter()
        .filter_map(|record| record.replay.as_ref())
    {
        let mut fresh = tws::Tws::new(replay.ruleset, None);
        fresh
            .records
            .push(tws::Record::new(1, *b"ABCD", Some(replay.clone())));
        let again = tws::read(&tws::write(&fresh).unwrap()).unwrap().value;
        assert_eq!(again.records[0].replay.as_ref(), Some(replay));
    }
}

fn c2m(bytes: &[u8]) {
    let Ok(read) = c2m::read(bytes, "level.c2m") else {
        return;
    };
    let mut pack = Pack::new(Ruleset::Steam);
    pack.levels.push(read.value);
    if let Ok(written) = c2m::write(&pack.levels[0], |_| false) {
        assert_eq!(written, bytes);
    }
    survives_text(&pack);
}

fn c2g(bytes: &[u8]) {
    if let Ok(read) = c2g::read(bytes) {
        c2g::read(&c2g::write(&read.value)).expect("what was written can be read");
    }
}

fn zip(bytes: &[u8]) {
    if let Ok(loaded) = chipwright_library::read_set("set.zip", bytes) {
        assert!(!loaded.value.levels.is_empty());
    }
}

fn dac(bytes: &[u8]) {
    if let Ok(read) = dac::read(bytes) {
        assert!(!read.value.file.contains(['/', '\\']));
    }
    dac::fix_lynx(bytes);
}

fn ccx(bytes: &[u8]) {
    if let Ok(read) = ccx::read(bytes) {
        assert_eq!(
            ccx::read(&ccx::write(&read))
                .expect("what was written can be read")
                .levels
                .len(),
            read.levels.len()
        );
    }
}

fn json(bytes: &[u8]) {
    if let Ok(read) = json::read(bytes) {
        assert_eq!(
            json::read(&json::write(&read))
                .expect("what was written can be read")
                .steps
                .len(),
            read.steps.len()
        );
    }
}

fn guide(bytes: &[u8]) {
    if let Ok(actions) = guide::read(&decode_text(bytes), Ruleset::Lynx) {
        assert_eq!(
            guide::read(&guide::write(&actions, Ruleset::Lynx), Ruleset::Lynx),
            Ok(actions)
        );
    }
}

fn cwpack(bytes: &[u8]) {
    if let Ok(pack) = text::pack::read(&decode_text(bytes)) {
        survives_text(&pack);
        assert_eq!(
            content(&text::pack::read(&text::pack::write(&pack)).unwrap()),
            content(&pack)
        );
    }
}

fn cwroute(bytes: &[u8]) {
    if let Ok(routes) = text::route::read(&decode_text(bytes)) {
        assert_eq!(text::route::read(&text::route::write(&routes)), Ok(routes));
    }
}
