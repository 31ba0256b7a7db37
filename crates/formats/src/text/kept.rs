//! DAT fields and C2M sections that chipwright does not use, as `keep NAME: data` entries.

use std::fmt::Write;

use chipwright_level::{Board, Level};

use super::entries::{Entry, Source, write_wrapped};
use crate::{Fault, c2m, dat};

/// Data is hex, or ASCII in double quotes for text with a closing zero.
fn read_data(source: Source, value: &str) -> Result<Vec<u8>, Fault> {
    if value.trim_start().starts_with('"') {
        return Ok([source.text(value)?.as_bytes(), &[0]].concat());
    }
    let byte = |word| {
        u8::from_str_radix(word, 16).map_err(|_| {
            source.fault(
                word,
                "expected bytes in hex, such as 0A FF, or text in double quotes",
            )
        })
    };
    value.split_whitespace().map(byte).collect()
}

/// Gives the level an origin that holds only these entries, which is how its writer comes to keep them.
pub(super) fn read<'a>(
    source: Source,
    entries: impl Iterator<Item = &'a Entry<'a>>,
    level: &mut Level,
) -> Result<(), Fault> {
    let (mut fields, mut sections) = (Vec::new(), Vec::new());
    for entry in entries {
        let (name, data) = (entry.options, read_data(source, entry.value)?);
        match (
            &level.board,
            name.parse(),
            <[u8; 4]>::try_from(format!("{name:4}").into_bytes()),
        ) {
            (Board::Cc1(_), Ok(kind), _) if dat::is_unused_field(kind) && data.len() < 256 => {
                fields.push((kind, data))
            }
            (Board::Cc1(_), ..) => {
                return Err(source.fault(
                    entry.key,
                    "name a field's type, 0 or 11 to 255, and give at most 255 bytes",
                ));
            }
            (Board::Cc2(_), _, Ok(tag)) if c2m::is_unused_section(tag) => {
                sections.push((tag, data))
            }
            (Board::Cc2(_), ..) => {
                return Err(source.fault(
                    entry.key,
                    "name a section that chipwright does not use, such as LOCK",
                ));
            }
        }
    }
    if !fields.is_empty() {
        level.origin = Some(dat::record_with(&fields).into());
    } else if !sections.is_empty() {
        level.origin = Some(c2m::file_with(&sections).into());
    }
    Ok(())
}

/// The name and content of each DAT field or C2M section that a level was read with, and that chipwright does not use.
pub fn unused_parts(level: &Level) -> Vec<(String, Vec<u8>)> {
    match level.board {
        Board::Cc1(_) => dat::unused_fields(level)
            .into_iter()
            .map(|(kind, data)| (kind.to_string(), data))
            .collect(),
        Board::Cc2(_) => {
            let named = |(tag, data): ([u8; 4], _)| {
                (String::from_utf8_lossy(&tag).trim_end().to_owned(), data)
            };
            c2m::unused_sections(level).into_iter().map(named).collect()
        }
    }
}

pub(super) fn write(out: &mut String, level: &Level) {
    for (name, data) in unused_parts(level) {
        match data.split_last() {
            Some((0, text)) if text.iter().all(|byte| (b' '..=b'~').contains(byte)) => {
                let _ = writeln!(
                    out,
                    "keep {name}: {}",
                    serde_json::Value::from(String::from_utf8_lossy(text))
                );
            }
            _ => {
                let bytes: Vec<_> = data.iter().map(|byte| format!("{byte:02X}")).collect();
                write_wrapped(
                    out,
                    &format!("keep {name}"),
                    bytes.iter().map(String::as_str),
                );
            }
        }
    }
}
