//! DAC files, which name a DAT file and say how to play it (`docs/reference/format-dat.md`, 10).

use chipwright_level::Ruleset;

use crate::{Fault, Parsed, Place, bytes::Bytes, encoding::decode_text, fault::Warnings};

/// The settings of a DAC file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dac {
    /// The DAT file's name, with no folder part.
    pub file: String,
    /// The ruleset, if it overrides the DAT's signature.
    pub ruleset: Option<Ruleset>,
    /// Winning the level with this number ends the set.
    pub last_level: Option<u16>,
    /// Whether to turn the Microsoft levels back into the Atari Lynx ones.
    pub fix_lynx: bool,
}

/// Reads a DAC file.
pub fn read(bytes: &[u8]) -> Result<Parsed<Dac>, Fault> {
    let mut warnings = Warnings::default();
    let mut dac = Dac {
        file: String::new(),
        ruleset: None,
        last_level: None,
        fix_lynx: false,
    };
    for (index, line) in decode_text(bytes).lines().enumerate() {
        let (line, place) = (line.trim(), Place::Line(index + 1));
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let Some((key, value)) = line.split_once('=') else {
            warnings.add(place, "the line has no `=`, and is ignored");
            continue;
        };
        let (key, value) = (key.trim(), value.trim());
        match key.to_ascii_lowercase().as_str() {
            "file" if value.contains(['/', '\\', ':']) => {
                return Err(place.fault(format!(
                    "`{value}` has a folder part; give the file's name alone"
                )));
            }
            "file" => dac.file = value.to_owned(),
            "ruleset" if value.eq_ignore_ascii_case("ms") => dac.ruleset = Some(Ruleset::Ms),
            "ruleset" if value.eq_ignore_ascii_case("lynx") => dac.ruleset = Some(Ruleset::Lynx),
            "ruleset" => {
                return Err(place.fault(format!("unknown ruleset `{value}`; write `ms` or `lynx`")));
            }
            "lastlevel" => match value.parse() {
                Ok(number @ 1..) => dac.last_level = Some(number),
                _ => return Err(place.fault(format!("lastlevel `{value}` is not a level number"))),
            },
            "fixlynx" => dac.fix_lynx = !value.starts_with(['n', 'N']),
            "usepasswords" | "fileinsetsdir" => {}
            _ => warnings.add(place, format!("unknown key `{key}`, ignored")),
        }
    }
    if dac.file.is_empty() {
        return Err(Fault::new("no `file=` line names a DAT file"));
    }
    Ok(warnings.beside(dac))
}

/// By level, the bytes in which the Microsoft levels differ from the Atari Lynx ones.
#[rustfmt::skip]
const LYNX_FIXES: &[(usize, &[(usize, u8)])] = &[
    (6, &[(0x11D, 0xC9)]),
    (10, &[(0x32D, 0xCF), (0x32E, 0xCC)]),
    (28, &[(0x1E7, 0xDD)]),
    (88, &[(0x148, 0x09)]),
    (96, &[(0x35F, 0xCE), (0x360, 0xCF), (0x361, 0xD1), (0x362, 0xC0)]),
    (99, &[
        (0x340, 0x08), (0x342, 0x0E), (0x34A, 0x17), (0x34C, 0x0E), (0x354, 0x08), (0x356, 0x10),
        (0x35E, 0x17), (0x360, 0x10), (0x368, 0x10), (0x36A, 0x12), (0x372, 0x06), (0x374, 0x14),
        (0x37C, 0x10), (0x37E, 0x14), (0x386, 0x17), (0x388, 0x17), (0x390, 0x17), (0x392, 0x19),
    ]),
    (111, &[(0x2B6, 0x16), (0x2B8, 0x0B), (0x2C0, 0x0F), (0x2C2, 0x06)]),
    (121, &[(0x195, 0x00)]),
    (127, &[(0xB6, 0x00), (0xC2, 0x01), (0x1B6, 0x01), (0x1C2, 0x00)]),
];

/// Applies `fixlynx` to the bytes of a DAT file, or gives `None` if it is not the set that this is for.
pub fn fix_lynx(dat: &[u8]) -> Option<Vec<u8>> {
    let mut rest = Bytes(dat);
    let mut fixed = rest.take(4)?.to_vec();
    if rest.u16()? != 149 {
        return None;
    }
    let mut records = (0..149)
        .map(|_| rest.counted().map(<[u8]>::to_vec))
        .collect::<Option<Vec<_>>>()?;
    for &(level, fixes) in LYNX_FIXES {
        for &(offset, byte) in fixes {
            *records[level - 1].get_mut(offset)? = byte;
        }
    }
    records.remove(144);
    fixed.extend(148u16.to_le_bytes());
    for record in records {
        fixed.extend((record.len() as u16).to_le_bytes());
        fixed.extend(record);
    }
    Some(fixed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set_of(count: u16, record_length: u16) -> Vec<u8> {
        let mut dat = [[0xAC, 0xAA], [2, 0], count.to_le_bytes()].concat();
        for number in 1..=count {
            dat.extend(record_length.to_le_bytes());
            dat.extend(std::iter::repeat_n(number as u8, record_length.into()));
        }
        dat
    }

    #[test]
    fn fix_lynx_patches_bytes_and_drops_level_145() {
        let fixed = fix_lynx(&set_of(149, 1000)).unwrap();
        let record = |position: usize| &fixed[6 + (position - 1) * 1002 + 2..];
        assert_eq!(fixed[4], 148);
        assert_eq!(record(88)[0x148], 0x09);
        assert_eq!(record(145)[0], 146);
    }

    #[test]
    fn fix_lynx_leaves_other_sets_alone() {
        assert_eq!(fix_lynx(&set_of(148, 1000)), None);
        assert_eq!(fix_lynx(&set_of(149, 100)), None);
    }
}
