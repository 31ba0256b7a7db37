//! The run-length coding of one layer (`docs/reference/format-dat.md`, 4).

use chipwright_level::cc1::{Layer, Tile};

use crate::bytes::Bytes;

/// What is odd about a layer that has been read.
pub(super) struct Oddities {
    /// What is wrong with its length, if anything.
    pub(super) length: Option<String>,
    pub(super) may_have_unknown_tiles: bool,
}

/// Reads into a layer that is all floor, as most of it will stay.
pub(super) fn read(bytes: &[u8], layer: &mut Layer) -> Oddities {
    let tiles = layer.tiles_mut();
    let (mut rest, mut cells, mut highest, mut is_cut) = (Bytes(bytes), 0, 0, false);
    while let Some(code) = rest.u8() {
        if code != 0xFF {
            if let Some(tile) = tiles.get_mut(cells) {
                *tile = Tile::from_code(code);
            }
            (cells, highest) = (cells + 1, highest.max(code));
            continue;
        }
        let Some([count, code]) = rest.array() else {
            is_cut = true;
            break;
        };
        let end = cells + usize::from(count);
        if code != 0 {
            tiles[cells.min(1024)..end.min(1024)].fill(Tile::from_code(code));
        }
        (cells, highest) = (end, highest.max(code));
    }
    tiles[cells.min(1024)..].fill(Tile::Void);
    Oddities {
        length: if is_cut {
            Some(format!("ends inside a run, after {cells} cells"))
        } else {
            (cells != 1024).then(|| format!("has {cells} cells, not 1024"))
        },
        may_have_unknown_tiles: matches!(Tile::from_code(highest), Tile::Unknown(_)),
    }
}

/// Writes a layer. Void at its end makes it short again; elsewhere it can only be floor.
pub(super) fn write(layer: &Layer) -> Result<Vec<u8>, String> {
    let tiles = layer.tiles();
    let length = tiles
        .iter()
        .rposition(|&tile| tile != Tile::Void)
        .map_or(0, |last| last + 1);
    let mut out = Vec::new();
    for run in tiles[..length]
        .chunk_by(|a, b| a == b)
        .flat_map(|run| run.chunks(255))
    {
        let code = match run[0] {
            Tile::Void => 0,
            tile => tile
                .code()
                .ok_or_else(|| format!("a DAT has no {}", tile.name()))?,
        };
        if run.len() >= 4 || code == 0xFF {
            out.extend([0xFF, run.len() as u8, code]);
        } else {
            out.extend(run.iter().map(|_| code));
        }
    }
    Ok(out)
}
