//! Telling what a file is from its content.

use crate::{Fault, encoding::decode_text};

/// The formats that can be recognised without a file name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A DAT or CCL level set.
    Dat,
    /// Tile World solutions.
    Tws,
    /// One Steam level.
    C2m,
    /// A zip archive.
    Zip,
    /// A SuperCC or ExaCC route.
    JsonRoute,
    /// Authors and story text for a DAT.
    Ccx,
    /// A Tile World set configuration.
    Dac,
    /// Our text pack.
    TextPack,
    /// Our route text.
    TextRoute,
    /// Any other text. Only its extension can tell a script from a guide's moves.
    OtherText,
}

impl FileKind {
    /// Recognises a file, or says what it looks like instead.
    pub fn of(bytes: &[u8]) -> Result<Self, Fault> {
        match bytes {
            [] => return Err(Fault::new("the file is empty")),
            [0xAC, 0xAA, ..] => return Ok(Self::Dat),
            [0x35, 0x33, 0x9B, 0x99, ..] => return Ok(Self::Tws),
            [b'C', b'C', b'2', b'M', ..] => return Ok(Self::C2m),
            [b'P', b'K', 0..=8, ..] => return Ok(Self::Zip),
            _ => {}
        }
        let text = decode_text(&bytes[..bytes.len().min(1 << 16)]);
        let text = text.trim_start().to_ascii_lowercase();
        let lines = || text.lines().map(str::trim);
        let first = lines().find(|line| !line.is_empty() && !line.starts_with("//"));
        let opens_with = |word| {
            let mut words = first.unwrap_or_default().split_whitespace();
            words.next() == Some("chipwright") && words.next() == Some(word)
        };
        let names_file = |line: &str| {
            line.split_once('=')
                .is_some_and(|(key, _)| key.trim() == "file")
        };
        if text.is_empty() {
            Err(Fault::new("the file is empty but for white space"))
        } else if opens_with("pack") {
            Ok(Self::TextPack)
        } else if opens_with("route") {
            Ok(Self::TextRoute)
        } else if text.starts_with('{') {
            Ok(Self::JsonRoute)
        } else if text.starts_with('<') && text.contains("<levelset") {
            Ok(Self::Ccx)
        } else if text.starts_with('<') {
            Err(Fault::new(
                "it looks like an HTML page; the download probably failed",
            ))
        } else if lines().any(names_file) {
            Ok(Self::Dac)
        } else if text.contains(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
            Err(unknown_signature(bytes))
        } else {
            Ok(Self::OtherText)
        }
    }
}

/// The refusal for a file that starts like nothing we know.
pub fn unknown_signature(bytes: &[u8]) -> Fault {
    let start: Vec<_> = bytes.iter().take(4).map(|b| format!("{b:02X}")).collect();
    Fault::new(format!(
        "unknown signature {}: this is no level set or solution file that chipwright reads",
        start.join(" ")
    ))
}
