//! One level's record and its fields (`docs/reference/format-dat.md`, 3 and 6).

use chipwright_level::{
    Board, Level, Pos, Size,
    cc1::{self, Layer, Link, Reserved, Tile},
};

use super::layer;
use crate::{
    bytes::Bytes,
    encoding::{read_field, write_field},
};

const TIME: u8 = 1;
const CHIPS: u8 = 2;
const TITLE: u8 = 3;
const TRAPS: u8 = 4;
const CLONERS: u8 = 5;
const PASSWORD: u8 = 6;
const HINT: u8 = 7;
const PLAIN_PASSWORD: u8 = 8;
const AUTHOR: u8 = 9;
const MONSTERS: u8 = 10;

const CIPHER: u8 = 0x99;

/// A field's type, its name in messages, and its content.
type Field = (u8, &'static str, Vec<u8>);

/// A record cut into its parts, none of them decoded.
struct Parts<'a> {
    number: u16,
    time: u16,
    chips: u16,
    layout: u16,
    layers: [&'a [u8]; 2],
    fields: Vec<(u8, &'a [u8])>,
    last_field_is_cut: bool,
}

impl<'a> Parts<'a> {
    fn of(record: &'a [u8]) -> Result<Self, &'static str> {
        let mut rest = Bytes(record);
        let mut word = || rest.u16().ok_or("the record is too short for its header");
        let (number, time, chips, layout) = (word()?, word()?, word()?, word()?);
        let upper = rest
            .counted()
            .ok_or("the upper layer runs past the end of the record")?;
        let lower = rest
            .counted()
            .ok_or("the lower layer runs past the end of the record")?;
        // The length of the fields is often wrong, and they run to the end of the record anyway.
        rest.u16();
        let (mut fields, mut last_field_is_cut) = (Vec::new(), false);
        while let Some([kind, length]) = rest.array() {
            let body = rest.take(length.into());
            last_field_is_cut = body.is_none();
            fields.push((kind, body.unwrap_or_else(|| std::mem::take(&mut rest.0))));
        }
        Ok(Self {
            number,
            time,
            chips,
            layout,
            layers: [upper, lower],
            fields,
            last_field_is_cut,
        })
    }

    fn field(&self, kind: u8) -> Option<&'a [u8]> {
        self.fields
            .iter()
            .rfind(|field| field.0 == kind)
            .map(|field| field.1)
    }

    fn word(&self, kind: u8) -> Option<u16> {
        let fields = self.fields.iter().rev().filter(|field| field.0 == kind);
        fields.filter_map(|field| Bytes(field.1).u16()).next()
    }

    fn links(&self, kind: u8, size: usize) -> Vec<Link> {
        // Play reads only the low byte of each coordinate.
        let link = |entry: &[u8]| Link {
            button: Pos::new(entry[0], entry[2]),
            target: Pos::new(entry[4], entry[6]),
        };
        self.field(kind)
            .unwrap_or_default()
            .chunks_exact(size)
            .map(link)
            .collect()
    }

    fn text(&self, kind: u8) -> String {
        read_field(self.field(kind).unwrap_or_default())
    }

    fn password(&self) -> String {
        let Some(enciphered) = self.field(PASSWORD) else {
            return self.text(PLAIN_PASSWORD);
        };
        let letters = enciphered.iter().take_while(|&&byte| byte != 0);
        read_field(&letters.map(|byte| byte ^ CIPHER).collect::<Vec<_>>())
    }
}

pub(super) fn read(record: &[u8], warn: &mut dyn FnMut(String)) -> Result<Level, &'static str> {
    let parts = Parts::of(record)?;
    if parts.layout > 1 {
        warn(format!(
            "its layout word is {}, and is read as 1",
            parts.layout
        ));
    }
    if parts.last_field_is_cut {
        warn("its last field runs past the end of the record".into());
    }
    let mut board = cc1::Board::default();
    let layers = [("upper", &mut board.upper), ("lower", &mut board.lower)];
    for ((name, layer), bytes) in layers.into_iter().zip(parts.layers) {
        let oddities = layer::read(bytes, layer);
        if let Some(problem) = oddities.length {
            warn(format!("the {name} layer {problem}"));
        }
        if oddities.may_have_unknown_tiles
            && let Some(cause) = unknown_tiles(name, layer)
        {
            warn(cause);
        }
    }
    board.chips_needed = parts.word(CHIPS).unwrap_or(parts.chips);
    board.traps = parts.links(TRAPS, 10);
    board.cloners = parts.links(CLONERS, 8);
    let listed = parts.field(MONSTERS).unwrap_or_default().chunks_exact(2);
    board.monsters = listed.map(|entry| Pos::new(entry[0], entry[1])).collect();

    let mut level = Level::new(Board::Cc1(board));
    level.number = parts.number.into();
    level.time_limit = parts.word(TIME).unwrap_or(parts.time);
    level.title = parts.text(TITLE);
    level.hint = parts.text(HINT);
    level.author = parts.text(AUTHOR);
    level.password = parts.password();
    level.origin = Some(record.into());
    Ok(level)
}

fn unknown_tiles(name: &str, layer: &Layer) -> Option<String> {
    let mut unknown = layer
        .tiles()
        .iter()
        .enumerate()
        .filter_map(|(index, tile)| match tile {
            Tile::Unknown(code) => Some((Size::CC1.pos(index), code)),
            _ => None,
        });
    let (pos, code) = unknown.next()?;
    let more = match unknown.count() {
        0 => String::new(),
        count => format!(", and {count} more"),
    };
    Some(format!(
        "unknown tile {code:02X} at {pos} in the {name} layer{more}; it plays as a wall"
    ))
}

pub(super) fn has_ice_block(level: &Level) -> bool {
    let has = |layer: &Layer| layer.tiles().contains(&Tile::Reserved(Reserved::IceBlock));
    matches!(&level.board, Board::Cc1(board) if has(&board.upper) || has(&board.lower))
}

pub(crate) fn is_unused_field(kind: u8) -> bool {
    !(TIME..=MONSTERS).contains(&kind)
}

/// The fields of the level's origin that mean nothing to us.
pub(crate) fn unused_fields(level: &Level) -> Vec<(u8, Vec<u8>)> {
    let fields = origin_of(level)
        .and_then(|record| Parts::of(record).ok())
        .map_or(Vec::new(), |parts| parts.fields);
    fields
        .into_iter()
        .filter(|field| is_unused_field(field.0))
        .map(|(kind, body)| (kind, body.to_vec()))
        .collect()
}

/// A record with nothing in it but these fields, of at most 255 bytes each.
pub(crate) fn record_with(fields: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let fields = fields
        .iter()
        .flat_map(|(kind, body)| [&[*kind, body.len() as u8], &body[..]].concat());
    [0; 14].into_iter().chain(fields).collect()
}

/// Whether the record has this password, but only in the field that Tile World ignores.
pub(super) fn keeps_plain_password(record: &[u8], password: &str) -> bool {
    Parts::of(record)
        .is_ok_and(|parts| parts.field(PASSWORD).is_none() && parts.password() == password)
}

/// The record that a level was read from, unless it came from a C2M file.
pub(super) fn origin_of(level: &Level) -> Option<&[u8]> {
    level
        .origin
        .as_deref()
        .filter(|bytes| !crate::c2m::is_origin(bytes))
}

/// The fields that we understand, in the order in which a new record has them. Empty means absent.
fn known_fields(level: &Level, board: &cc1::Board, password: &str) -> Result<[Field; 7], String> {
    let text = |name, text: &str| {
        if text.is_empty() {
            Ok(Vec::new())
        } else {
            write_field(name, text)
        }
    };
    let links = |links: &[Link], size: usize| -> Vec<u8> {
        let entry = |&Link { button, target }: &Link| {
            [button.x, 0, button.y, 0, target.x, 0, target.y, 0, 0, 0]
                .into_iter()
                .take(size)
        };
        links.iter().flat_map(entry).collect()
    };
    let mut password = text("password", password)?;
    password
        .iter_mut()
        .rev()
        .skip(1)
        .for_each(|byte| *byte ^= CIPHER);
    Ok([
        (TITLE, "title", text("title", &level.title)?),
        (HINT, "hint", text("hint", &level.hint)?),
        (PASSWORD, "password", password),
        (TRAPS, "list of trap connections", links(&board.traps, 10)),
        (
            CLONERS,
            "list of clone connections",
            links(&board.cloners, 8),
        ),
        (
            MONSTERS,
            "monster list",
            board
                .monsters
                .iter()
                .flat_map(|pos| [pos.x, pos.y])
                .collect(),
        ),
        (AUTHOR, "author", text("author", &level.author)?),
    ])
}

/// Writes a record, changing only those parts of the level's origin that no longer say the same.
pub(super) fn write(level: &Level, password: &str) -> Result<Vec<u8>, String> {
    let Board::Cc1(board) = &level.board else {
        return Err("a DAT cannot hold a Steam map".into());
    };
    let number = u16::try_from(level.number).map_err(|_| "a level's number is at most 65,535")?;
    let wanted = known_fields(level, board, password)?;
    let (time, chips) = (
        level.time_limit.to_le_bytes(),
        board.chips_needed.to_le_bytes(),
    );
    let mut layers = [layer::write(&board.upper)?, layer::write(&board.lower)?];
    let mut fields = Vec::new();
    let mut had = None;

    if let Some(origin) = origin_of(level)
        && let (Ok(parts), Ok(old)) = (Parts::of(origin), read(origin, &mut |_| {}))
        && let Board::Cc1(old_board) = &old.board
    {
        let old_fields = known_fields(&old, old_board, &old.password)?;
        if old_fields == wanted && old_board == board && old.time_limit == level.time_limit {
            return Ok([&number.to_le_bytes(), &origin[2..]].concat());
        }
        if old_board.upper == board.upper {
            layers[0] = parts.layers[0].to_vec();
        }
        if old_board.lower == board.lower {
            layers[1] = parts.layers[1].to_vec();
        }
        let updated = |(kind, body): (u8, _)| match kind {
            TIME => (kind, &time[..]),
            CHIPS => (kind, &chips[..]),
            _ => (kind, body),
        };
        fields = parts.fields.into_iter().map(updated).collect();
        had = Some(old_fields);
    }
    for (index, (kind, name, body)) in wanted.iter().enumerate() {
        if had.as_ref().is_some_and(|had| had[index].2 == *body) {
            continue;
        }
        if body.len() > 255 {
            return Err(format!(
                "the {name} takes {} bytes, and a DAT field holds 255",
                body.len()
            ));
        }
        let replaced = |field: &(u8, &[u8])| {
            field.0 == *kind || (*kind, field.0) == (PASSWORD, PLAIN_PASSWORD)
        };
        let place = fields.iter().position(replaced).unwrap_or(fields.len());
        fields.retain(|field| !replaced(field));
        if !body.is_empty() {
            fields.insert(place, (*kind, body));
        }
    }

    let fields: Vec<u8> = fields
        .iter()
        .flat_map(|&(kind, body)| [&[kind, body.len() as u8], body].concat())
        .collect();
    let mut out = [number.to_le_bytes(), time, chips, [1, 0]].concat();
    for part in [&layers[0], &layers[1], &fields] {
        out.extend((part.len() as u16).to_le_bytes());
        out.extend(part);
    }
    Ok(out)
}
