//! The names that Tile World goes by (`docs/reference/format-dat.md`, 12).

use std::borrow::Cow;

use chipwright_formats::tws;
use chipwright_level::Ruleset;

use crate::tree::{has_extension, stem};

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The name of the file in which Tile World 2.3 keeps a set's solutions under these rules. A set in a
/// format that it cannot read is taken to become a DAT of the same name.
///
/// ```
/// # use chipwright_level::Ruleset;
/// # use chipwright_library::tile_world_name;
/// assert_eq!(tile_world_name("data/mine.dat", Ruleset::Lynx), "mine.dat-lynx.dac.tws");
/// assert_eq!(tile_world_name("sets/CCLP1-MS.dac", Ruleset::Ms), "CCLP1-MS.dac.tws");
/// ```
pub fn tile_world_name(set: &str, ruleset: Ruleset) -> String {
    let (name, rules) = (
        file_name(set),
        if ruleset.is_lynx() { "lynx" } else { "ms" },
    );
    if has_extension(name, &["dac"]) {
        format!("{name}.tws")
    } else if has_extension(name, &["dat", "ccl"]) {
        format!("{name}-{rules}.dac.tws")
    } else {
        format!("{}.dat-{rules}.dac.tws", stem(name).trim_start_matches('@'))
    }
}

/// A TWS file that has one of Tile World's own names must not name another set, or Tile World stops saving.
pub(super) fn with_fitting_name<'a>(path: &str, bytes: &'a [u8]) -> Cow<'a, [u8]> {
    let set = stem(path);
    let renamed = || {
        let mut file = tws::read(bytes).ok()?.value;
        file.set_name().filter(|&name| name != set)?;
        file.forget_set_name();
        tws::write(&file).ok()
    };
    has_extension(set, &["dac", "dat", "ccl"])
        .then(renamed)
        .flatten()
        .map_or(bytes.into(), Cow::Owned)
}
