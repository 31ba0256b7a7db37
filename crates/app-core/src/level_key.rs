//! A name for a level that depends only on how it plays.

use std::fmt;

use chipwright_level::{Board, Level, Pos, cc1, cc2};
use xxhash_rust::xxh3::xxh3_128;

/// A hash of a level's map, links and limits. Its title, hint, number and set do not count.
///
/// Progress is filed under it, so it is made from file codes and must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelKey(u128);

impl LevelKey {
    /// The key of `level`.
    pub fn of(level: &Level) -> Self {
        let mut bytes = level.time_limit.to_le_bytes().to_vec();
        match &level.board {
            Board::Cc1(board) => write_cc1(board, &mut bytes),
            Board::Cc2(board) => write_cc2(board, &mut bytes),
        }
        Self(xxh3_128(&bytes))
    }
}

impl fmt::Display for LevelKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

fn write_cc1(board: &cc1::Board, bytes: &mut Vec<u8>) {
    bytes.push(1);
    bytes.extend(board.chips_needed.to_le_bytes());
    bytes.extend(
        board
            .upper
            .tiles()
            .iter()
            .chain(board.lower.tiles())
            .map(|tile| tile.code().unwrap_or(u8::MAX)),
    );
    let ends = |links: &[cc1::Link]| {
        links
            .iter()
            .flat_map(|link| [link.button, link.target])
            .collect()
    };
    let lists: [Vec<Pos>; 3] = [
        ends(&board.traps),
        ends(&board.cloners),
        board.monsters.clone(),
    ];
    for list in lists {
        bytes.extend((list.len() as u32).to_le_bytes());
        bytes.extend(list.iter().flat_map(|pos| [pos.x, pos.y]));
    }
}

fn write_cc2(board: &cc2::Board, bytes: &mut Vec<u8>) {
    let (size, options) = (board.size(), &board.options);
    bytes.extend([
        2,
        size.width,
        size.height,
        options.cc1_boots.into(),
        options.blobs as u8,
    ]);
    bytes.extend(options.jet_life.to_le_bytes());
    for cell in board.cells() {
        bytes.extend(cell.modifier().to_le_bytes());
        let item = cell.item.map_or(0, cc2::Item::code);
        bytes.extend([
            cell.terrain.code(),
            item,
            cell.no_sign.into(),
            cell.thin_walls.bits(),
            cell.canopy.into(),
        ]);
        bytes.extend(cell.actor.map_or([0; 3], |actor| {
            [
                actor.kind.c2m_code().unwrap_or(u8::MAX),
                actor.facing.clockwise(),
                actor.arrows.bits(),
            ]
        }));
    }
}
