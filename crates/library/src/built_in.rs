//! The packs that come inside the program.

use std::path::{Path, PathBuf};

use chipwright_level::Pack;

use crate::{Error, set::read_text_pack};

/// The names of the built-in packs.
pub const BUILT_IN: [&str; 3] = ["@lessons", "@lessons2", "@mechanics"];

const TEXTS: [&str; 3] = [
    include_str!("../packs/lessons.cwpack"),
    include_str!("../packs/lessons2.cwpack"),
    include_str!("../packs/mechanics.cwpack"),
];

fn place_of(name: &str) -> Option<usize> {
    let name = name.strip_prefix('@').unwrap_or(name);
    BUILT_IN
        .iter()
        .position(|known| known[1..].eq_ignore_ascii_case(name))
}

/// Whether a path asks for a built-in pack: by `@name`, or by its bare name, where no such file exists.
pub fn names_built_in(path: &Path) -> bool {
    let name = path.to_string_lossy();
    (name.starts_with('@') || place_of(&name).is_some()) && !path.exists()
}

/// The path, but with the `@` that a built-in pack's bare name lacks, so that the pack has one name.
pub fn full_name(path: PathBuf) -> PathBuf {
    match place_of(&path.to_string_lossy()) {
        Some(index) if !path.exists() => BUILT_IN[index].into(),
        _ => path,
    }
}

/// The built-in pack with this name, in any letter case and with or without its `@`.
pub fn built_in(name: &str) -> Result<Pack, Error> {
    match place_of(name) {
        Some(index) => read_text_pack(name, TEXTS[index].as_bytes()),
        None => Err(Error::new(
            name,
            format!(
                "there is no such file, and the built-in packs are {}",
                BUILT_IN.join(", ")
            ),
        )),
    }
}
