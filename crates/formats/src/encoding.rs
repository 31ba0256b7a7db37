//! Character encodings: Windows-1252 inside binary files, and whatever an editor saved in text files.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Windows-1252 text, up to the first zero byte.
pub(crate) fn from_1252(bytes: &[u8]) -> String {
    let end = bytes.iter().position(|&b| b == 0).unwrap_or(bytes.len());
    let (text, _) = WINDOWS_1252.decode_without_bom_handling(&bytes[..end]);
    text.into_owned()
}

/// Text as Windows-1252 with no closing zero, or the first character that cannot be written.
pub(crate) fn to_1252(text: &str) -> Result<Vec<u8>, char> {
    let (bytes, _, lossy) = WINDOWS_1252.encode(text);
    if lossy || text.contains('\0') {
        return Err(text.chars().find(|&c| !fits_1252(c)).unwrap_or('\0'));
    }
    Ok(bytes.into_owned())
}

/// A title or hint from a binary file, with `\n` between its lines.
pub(crate) fn read_field(bytes: &[u8]) -> String {
    let text = from_1252(bytes);
    if text.contains('\r') {
        text.replace("\r\n", "\n")
    } else {
        text
    }
}

/// A title or hint for a binary file, with its closing zero, or why it cannot be written.
pub(crate) fn write_field(name: &str, text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = to_1252(text)
        .map_err(|c| format!("the {name} has the character {c:?}, which Windows-1252 lacks"))?;
    bytes.push(0);
    Ok(bytes)
}

/// Whether a DAT or C2M text can hold this character.
pub fn fits_1252(c: char) -> bool {
    c != '\0' && (c.is_ascii() || !WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2)
}

/// A text file as editors save them: UTF-8 or UTF-16 with or without a byte order mark, or
/// Windows-1252. Every kind of line end becomes `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    // A byte order mark overrides this choice.
    let encoding = match bytes {
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, ..) = encoding.decode(bytes);
    // DOS editors close a file with Ctrl+Z, and some tools add a second mark.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    if text.contains('\r') {
        let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        text.replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_windows_1252() {
        let bytes: Vec<u8> = (1..=255).collect();
        assert_eq!(to_1252(&from_1252(&bytes)), Ok(bytes));
        assert_eq!(to_1252("a → b"), Err('→'));
    }

    #[test]
    fn a_text_reads_the_same_in_every_encoding() {
        let little: Vec<u8> = "café\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let big: Vec<u8> = "\u{feff}café\r"
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        for bytes in [&little, &big, "\u{feff}café\n".as_bytes(), b"caf\xe9\r\n"] {
            assert_eq!(decode_text(bytes), "café\n");
        }
    }
}
