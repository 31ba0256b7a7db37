//! The map of a C2M level (`docs/reference/format-c2m.md`, 3).

use chipwright_level::{
    Dir, Kind, Pos, Sides, Size,
    cc2::{Actor, Board, Cell, Item, Terrain},
};

use crate::bytes::Bytes;

const THIN_WALLS: u8 = 0x6D;
const NO_SIGN: u8 = 0x7F;
const CANOPY: u8 = 0x10;

enum Unreadable {
    Cut,
    Code(u8),
}

/// `unknown` is told of each tile that has a known layout but no rules.
#[inline]
fn read_cell(rest: &mut Bytes, mut unknown: impl FnMut(u8)) -> Result<Cell, Unreadable> {
    use Unreadable::{Code, Cut};
    let mut cell = Cell::default();
    let mut modifier = 0;
    loop {
        let code = rest.u8().ok_or(Cut)?;
        if cell.decode_terrain(code, modifier) {
            return Ok(cell);
        }
        match code {
            0x76 => modifier = rest.u8().ok_or(Cut)?.into(),
            0x77 => modifier = rest.u16().ok_or(Cut)?.into(),
            0x78 => modifier = rest.u32().ok_or(Cut)?,
            0x53 | 0x5D | 0x79 => {
                rest.u8().ok_or(Cut)?;
                unknown(code);
            }
            0x85 | 0x86 => unknown(code),
            0x54 | 0x55 | 0x67 | 0x6C | 0x6E | 0x74 | 0x75 | 0x91 => {
                unknown(code);
                cell.terrain = Terrain::SteelWall;
                return Ok(cell);
            }
            NO_SIGN => cell.no_sign = true,
            0x1B..=0x1D | THIN_WALLS => {
                let mask = match code {
                    0x1B => 4,
                    0x1C => 2,
                    0x1D => 6,
                    _ => rest.u8().ok_or(Cut)?,
                };
                cell.thin_walls = Sides::from_bits(mask);
                cell.canopy = mask & CANOPY != 0;
            }
            _ => {
                if let Some(item) = Item::from_code(code) {
                    cell.item = Some(item);
                    continue;
                }
                let kind = Kind::from_c2m_code(code).ok_or(Code(code))?;
                let mut actor = Actor::new(kind, Dir::from_clockwise(rest.u8().ok_or(Cut)?));
                if kind == Kind::FrameBlock {
                    actor.arrows = Sides::from_bits(rest.u8().ok_or(Cut)?);
                }
                cell.actor = Some(actor);
            }
        }
    }
}

/// A map, and its tiles that have no rules.
pub(super) fn read(bytes: &[u8]) -> Result<(Board, Vec<(Pos, u8)>), String> {
    let mut rest = Bytes(bytes);
    let Some([width @ 1..=255, height @ 1..=255]) = rest.array() else {
        return Err("the map has a width or height of 0".into());
    };
    let size = Size::new(width, height);
    let (mut board, mut unknown) = (Board::new(size), Vec::new());
    for (index, cell) in board.cells_mut().iter_mut().enumerate() {
        *cell = read_cell(&mut rest, |code| unknown.push((size.pos(index), code))).map_err(|problem| match problem {
            Unreadable::Cut => format!("the map ends after {index} of its {width} by {height} cells"),
            Unreadable::Code(code @ 0xD0..=0xF4) => format!(
                "tile {code:02X} at {} is an extra tile of Lexy's Labyrinth, which the Steam game lacks",
                size.pos(index)
            ),
            Unreadable::Code(code) => format!("unknown tile {code:02X} at {}", size.pos(index)),
        })?;
    }
    Ok((board, unknown))
}

fn write_cell(cell: &Cell, out: &mut Vec<u8>) -> Result<(), String> {
    if cell.canopy || !cell.thin_walls.is_empty() {
        out.extend([
            THIN_WALLS,
            cell.thin_walls.bits() | if cell.canopy { CANOPY } else { 0 },
        ]);
    }
    if let Some(actor) = cell.actor {
        let code = actor
            .kind
            .c2m_code()
            .ok_or_else(|| format!("a C2M has no {}", actor.kind.name()))?;
        out.extend([code, actor.facing.clockwise()]);
        if actor.kind == Kind::FrameBlock {
            out.push(actor.arrows.bits());
        }
    }
    if cell.no_sign {
        out.push(NO_SIGN);
    }
    if let Some(item) = cell.item {
        Item::from_code(item.code())
            .ok_or_else(|| format!("a C2M has no {} as an item", item.name()))?;
        out.push(item.code());
    }
    match cell.modifier().to_le_bytes() {
        [0, 0, 0, 0] => {}
        [a, 0, 0, 0] => out.extend([0x76, a]),
        [a, b, 0, 0] => out.extend([0x77, a, b]),
        [a, b, c, d] => out.extend([0x78, a, b, c, d]),
    }
    out.push(cell.terrain.code());
    Ok(())
}

/// Writes a map. Cells that are the same in `old` keep their bytes, unused modifiers included.
pub(super) fn write(board: &Board, old: &[u8]) -> Result<Vec<u8>, String> {
    let size = board.size();
    let mut out = vec![size.width, size.height];
    let mut old = Bytes(old.strip_prefix(&out[..]).unwrap_or_default());
    for (index, cell) in board.cells().iter().enumerate() {
        let from = old.0;
        if read_cell(&mut old, |_| {}).is_ok_and(|was| was == *cell) {
            out.extend(&from[..from.len() - old.0.len()]);
        } else {
            write_cell(cell, &mut out)
                .map_err(|cause| format!("{cause}, at {}", size.pos(index)))?;
        }
    }
    Ok(out)
}
