//! The compression of `PACK` and `PRPL` sections (`docs/reference/format-c2m.md`, 2).

use crate::bytes::Bytes;

const LONGEST_BLOCK: usize = 127;

/// No map is larger: 255 by 255 cells with a tile of every class. It stops a small file from
/// unpacking to a huge one.
const MOST_BYTES: usize = 4 << 20;

pub(super) fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    const CUT: &str = "the packed data ends in the middle of a block";
    let mut rest = Bytes(packed);
    let length = rest.u16().ok_or(CUT)?;
    let mut out = Vec::with_capacity(length.into());
    while let Some(control) = rest.u8() {
        let count = usize::from(control & 0x7F);
        if control < 0x80 {
            out.extend_from_slice(rest.take(count).ok_or(CUT)?);
        } else {
            let distance = usize::from(rest.u8().ok_or(CUT)?);
            if distance == 0 || distance > out.len() {
                return Err(format!(
                    "a copy reaches {distance} bytes back, with {} unpacked",
                    out.len()
                ));
            }
            // A copy may be longer than its distance, and then repeats.
            let (from, end) = (out.len() - distance, out.len() + count);
            while out.len() < end {
                out.extend_from_within(from..from + (end - out.len()).min(out.len() - from));
            }
        }
        if out.len() > MOST_BYTES {
            return Err("it unpacks to more than any level can hold".into());
        }
    }
    if out.len() as u16 != length {
        return Err(format!(
            "it unpacks to {} bytes, not the {length} that it declares",
            out.len()
        ));
    }
    Ok(out)
}

/// Packs as the game does, or gives `None` for data too long to be packed.
pub(super) fn pack(data: &[u8]) -> Option<Vec<u8>> {
    let mut out = u16::try_from(data.len()).ok()?.to_le_bytes().to_vec();
    let flush = |out: &mut Vec<u8>, plain: &[u8]| {
        for block in plain.chunks(LONGEST_BLOCK) {
            out.push(block.len() as u8);
            out.extend(block);
        }
    };
    let (mut plain_from, mut at) = (0, 0);
    while at < data.len() {
        let ahead = &data[at..data.len().min(at + LONGEST_BLOCK)];
        let matching = |distance: usize| {
            let behind = &data[at - distance..];
            ahead.iter().zip(behind).take_while(|(a, b)| a == b).count()
        };
        match (1..=at.min(255))
            .map(|distance| (matching(distance), distance))
            .max()
        {
            Some((length @ 4.., distance)) => {
                flush(&mut out, &data[plain_from..at]);
                out.extend([0x80 | length as u8, distance as u8]);
                at += length;
                plain_from = at;
            }
            _ => at += 1,
        }
    }
    flush(&mut out, &data[plain_from..]);
    Some(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_may_overlap_itself() {
        let packed = [9, 0, 3, 0x0A, 0x0A, 2, 0x86, 1];
        let plain = [0x0A, 0x0A, 2, 2, 2, 2, 2, 2, 2];
        assert_eq!(unpack(&packed).unwrap(), plain);
        assert_eq!(pack(&plain).unwrap(), packed);
    }
}
