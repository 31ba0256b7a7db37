//! The packs that come inside the program.

use chipwright_level::Pack;

use crate::{Error, set::read_text_pack};

/// The names of the built-in packs.
pub const BUILT_IN: [&str; 3] = ["@lessons", "@lessons2", "@mechanics"];

const TEXTS: [&str; 3] = [
    include_str!("../../../packs/lessons.cwpack"),
    include_str!("../../../packs/lessons2.cwpack"),
    include_str!("../../../packs/mechanics.cwpack"),
];

/// The built-in pack with this name, in any letter case.
pub fn built_in(name: &str) -> Result<Pack, Error> {
    match BUILT_IN
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name))
    {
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
