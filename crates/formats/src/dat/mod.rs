//! DAT and CCL level sets (`docs/reference/format-dat.md`).

mod layer;
mod passwords;
mod record;

use chipwright_level::{Level, Pack, Ruleset};

pub use self::passwords::{Password, passwords, passwords_in_full};
pub(crate) use self::record::{is_unused_field, record_with, unused_fields};
use crate::{Fault, Parsed, Place, bytes::Bytes, fault::Warnings, unknown_signature};

/// The most trap connections that a level can hold.
pub const MOST_TRAPS: usize = 25;
/// The most clone connections that a level can hold.
pub const MOST_CLONERS: usize = 31;
/// The most entries in a monster list.
pub const MOST_MONSTERS: usize = 127;
/// The most characters in a title, hint, author or password.
pub const LONGEST_TEXT: usize = 254;

/// Reads a set, keeping every level that can be read.
pub fn read(bytes: &[u8]) -> Result<Parsed<Pack>, Fault> {
    let mut rest = Bytes(bytes);
    let (Some(signature), Some(count)) = (rest.array::<4>(), rest.u16()) else {
        let cause = format!(
            "the header is incomplete: it needs 6 bytes, and the file has {}",
            bytes.len()
        );
        return Err(Fault::new(cause));
    };
    let [0xAC, 0xAA, variant @ (2 | 3), lynx @ (0 | 1)] = signature else {
        return Err(unknown_signature(bytes));
    };
    let mut pack = Pack::new(if lynx == 1 {
        Ruleset::Lynx
    } else {
        Ruleset::Ms
    });
    pack.ice_blocks = variant == 3;
    let mut warnings = Warnings::default();
    let mut first_failure = None;
    for position in 1..=usize::from(count) {
        let place = Place::Level(position);
        let ended = rest.is_empty();
        let record = rest.counted();
        let level = match record {
            Some(record) => record::read(record, &mut |cause| warnings.add(place.clone(), cause))
                .map_err(|cause| {
                    place
                        .clone()
                        .fault(format!("{cause}, so the level is left out"))
                }),
            None if ended => Err(Fault::new(format!(
                "the header counts {count} levels, but the file ends after {}",
                position - 1
            ))),
            None => Err(place
                .clone()
                .fault("the file ends in the middle of this level; it may be an incomplete copy")),
        };
        match level {
            Ok(level) => {
                if pack.ice_blocks && record::has_ice_block(&level) {
                    warnings.add(
                        place,
                        "it has ice blocks (tile 38), which play as invisible walls under Lynx",
                    );
                }
                pack.levels.push(level);
            }
            Err(fault) => {
                first_failure.get_or_insert_with(|| fault.clone());
                warnings.push(fault);
            }
        }
        if record.is_none() {
            break;
        }
    }
    if pack.levels.is_empty() {
        return Err(first_failure.unwrap_or_else(|| Fault::new("the set has no levels")));
    }
    pack.refresh_settings();
    pack.origin = Some(bytes.into());
    Ok(warnings.beside(pack))
}

/// The bytes after the last counted level of a whole DAT file.
fn trailer(dat: &[u8]) -> Option<&[u8]> {
    let mut rest = Bytes(dat.strip_prefix(&[0xAC, 0xAA])?.get(2..)?);
    for _ in 0..rest.u16()? {
        rest.counted()?;
    }
    Some(rest.0)
}

/// Writes a set of DAT levels. What a DAT has no place for, such as solutions, is left out.
pub fn write(pack: &Pack) -> Result<Vec<u8>, Fault> {
    let count = u16::try_from(pack.levels.len())
        .map_err(|_| Fault::new("a DAT holds at most 65,535 levels"))?;
    let mut out = vec![
        0xAC,
        0xAA,
        2 + u8::from(pack.ice_blocks),
        pack.ruleset.is_lynx().into(),
    ];
    out.extend(count.to_le_bytes());
    for (index, (level, password)) in pack.levels.iter().zip(passwords(pack)).enumerate() {
        let fault = |cause| Place::Level(index + 1).fault(cause);
        let record = record::write(level, &password).map_err(fault)?;
        let length = u16::try_from(record.len())
            .map_err(|_| fault("the level takes more than 65,535 bytes".into()))?;
        out.extend(length.to_le_bytes());
        out.extend(record);
    }
    out.extend(pack.origin.as_deref().and_then(trailer).unwrap_or_default());
    Ok(out)
}

/// Whether [`write`] gives the level the enciphered password of four characters that Tile World needs.
pub fn has_sound_password(level: &Level) -> bool {
    match record::origin_of(level) {
        Some(origin) => {
            level.password.chars().count() == 4
                && !record::keeps_plain_password(origin, &level.password)
        }
        None => matches!(level.password.chars().count(), 0 | 4),
    }
}
