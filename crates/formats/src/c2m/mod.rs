//! C2M files, each one level of the Steam game (`docs/reference/format-c2m.md`).

mod map;
mod notes;
mod packing;
mod replay;

use std::borrow::Cow;

use chipwright_level::{
    Board, Level, Pos, Replay, Ruleset,
    cc2::{self, BlobMode, View},
};
use md5::{Digest, Md5};

use crate::{
    Fault, Parsed, Place,
    bytes::Bytes,
    encoding::{from_1252, read_field, write_field},
    fault::Warnings,
    unknown_signature,
};

type Tag = [u8; 4];
type Section<'a> = (Tag, Cow<'a, [u8]>);

/// The plain and the packed tag of each section that can be either.
const MAP: [Tag; 2] = [*b"MAP ", *b"PACK"];
const REPLAY: [Tag; 2] = [*b"REPL", *b"PRPL"];

/// The options of a file that gives none: all zero, but for four blob patterns.
const DEFAULT_OPTIONS: [u8; 25] = {
    let mut options = [0; 25];
    options[24] = 1;
    options
};
const KNOWN_TO_WIN: usize = 3;
const MOST_SECTIONS: usize = 10_000;

fn fault_in(tag: Tag, cause: impl Into<String>) -> Fault {
    Place::Section(format!("section {}", from_1252(&tag))).fault(cause)
}

/// A file cut into its sections.
struct Sections<'a> {
    list: Vec<Section<'a>>,
    /// The `END ` section and whatever follows it, if it is there.
    end: &'a [u8],
    /// The section inside which the file ends.
    cut: Option<Tag>,
}

impl<'a> Sections<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut sections = Self {
            list: Vec::new(),
            end: &[],
            cut: None,
        };
        let mut rest = Bytes(bytes);
        while !rest.0.starts_with(b"END ") {
            let Some(tag) = rest.array() else {
                return Ok(sections);
            };
            let Some(body) = rest.u32().and_then(|length| rest.take(length as usize)) else {
                sections.cut = Some(tag);
                return Ok(sections);
            };
            if sections.list.len() == MOST_SECTIONS {
                return Err(Fault::new(
                    "the file has more than the limit of 10,000 sections",
                ));
            }
            sections.list.push((tag, body.into()));
        }
        sections.end = rest.0;
        Ok(sections)
    }

    fn blank() -> Self {
        Self {
            list: vec![(*b"CC2M", b"7\0".into())],
            end: &[],
            cut: None,
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        for (tag, body) in &self.list {
            out.extend(tag);
            out.extend((body.len() as u32).to_le_bytes());
            out.extend(&body[..]);
        }
        out.extend(if self.end.is_empty() {
            b"END \0\0\0\0"
        } else {
            self.end
        });
        out
    }

    fn last(&self, tags: &[Tag]) -> Option<(Tag, &[u8])> {
        self.list
            .iter()
            .rfind(|(tag, _)| tags.contains(tag))
            .map(|(tag, body)| (*tag, &body[..]))
    }

    fn body(&self, tag: &Tag) -> &[u8] {
        self.last(&[*tag]).map_or(&[], |(_, body)| body)
    }

    fn unpacked(&self, tags: [Tag; 2]) -> Result<Option<Section<'_>>, Fault> {
        Ok(match self.last(&tags) {
            Some((tag, body)) if tag == tags[1] => Some((
                tag,
                packing::unpack(body)
                    .map_err(|cause| fault_in(tag, cause))?
                    .into(),
            )),
            other => other.map(|(tag, body)| (tag, body.into())),
        })
    }

    fn options(&self) -> Vec<u8> {
        let given = self.body(b"OPTN");
        // Half a time limit is no time limit.
        let given = if given.len() < 2 { &[] } else { given };
        [
            given,
            DEFAULT_OPTIONS.get(given.len()..).unwrap_or_default(),
        ]
        .concat()
    }

    /// Puts a section in the place of any with one of `tags`, or only removes those if it is empty.
    fn replace(&mut self, tags: &[Tag], tag: Tag, body: Vec<u8>) {
        let place = self.list.iter().position(|(tag, _)| tags.contains(tag));
        let place = place.unwrap_or(self.list.len());
        self.list.retain(|(tag, _)| !tags.contains(tag));
        if !body.is_empty() {
            self.list.insert(place, (tag, body.into()));
        }
    }

    fn replace_packed(&mut self, tags: [Tag; 2], data: Vec<u8>) {
        match packing::pack(&data) {
            Some(packed) if !data.is_empty() => self.replace(&tags, tags[1], packed),
            _ => self.replace(&tags, tags[0], data),
        }
    }
}

fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Reads a level. `path` is kept in it, and gives the title of a level that has none.
pub fn read(bytes: &[u8], path: &str) -> Result<Parsed<Level>, Fault> {
    if !bytes.starts_with(b"CC2M") {
        return Err(unknown_signature(bytes));
    }
    let sections = Sections::of(bytes)?;
    let mut warnings = Warnings::default();
    let cut = sections.cut.map(|tag| {
        fault_in(
            tag,
            "the file ends in the middle of it; it may be an incomplete copy",
        )
    });
    let Some((tag, cells)) = sections.unpacked(MAP)? else {
        return Err(cut.unwrap_or_else(|| Fault::new("there is no map: no MAP or PACK section")));
    };
    let (mut board, unknown) = map::read(&cells).map_err(|cause| fault_in(tag, cause))?;
    cut.into_iter().for_each(|fault| warnings.push(fault));
    for (pos, code) in unknown.iter().take(8) {
        let cause = format!(
            "unknown tile {code:02X} at {pos}; it is kept, and plays as a steel wall if it is terrain, or else as nothing"
        );
        warnings.push(fault_in(tag, cause));
    }

    let options = sections.options();
    board.options.view = [View::Ten, View::Nine, View::Split]
        .get(usize::from(options[2]))
        .copied()
        .unwrap_or_default();
    board.options.hide_logic = options[22] != 0;
    board.options.cc1_boots = options[23] != 0;
    board.options.blobs = match options[24] {
        0 => BlobMode::Deterministic,
        1 => BlobMode::FourPatterns,
        _ => BlobMode::ExtraRandom,
    };
    notes::read(&read_field(sections.body(b"NOTE")), &mut board);
    if sections.last(&[*b"LXCX"]).is_some() {
        warnings.push(fault_in(
            *b"LXCX",
            "connections made in Lexy's Labyrinth are not used",
        ));
    }

    let mut level = Level::new(Board::Cc2(board));
    level.setting = crate::c2g::setting_alone(&level);
    level.setting.unmodelled |= !unknown.is_empty();
    level.time_limit = u16::from_le_bytes([options[0], options[1]]);
    level.title = read_field(sections.body(b"TITL"));
    if level.title.is_empty() {
        level.title = file_stem(path).to_owned();
    }
    level.author = read_field(sections.body(b"AUTH"));
    level.hint = read_field(sections.body(b"CLUE"));
    match sections.unpacked(REPLAY) {
        Ok(Some((tag, data))) => level
            .solutions
            .extend(replay::read(&data).map_err(|cause| fault_in(tag, cause))?),
        Ok(None) => {}
        Err(fault) => warnings.add(
            fault.place,
            format!("{}, so the level has no replay", fault.cause),
        ),
    }
    level.path = path.to_owned();
    level.origin = Some(bytes.into());
    Ok(warnings.beside(level))
}

/// The tiles without rules that the level's file has, and that [`write`] keeps since their cells have not changed.
pub fn unknown_tiles(level: &Level) -> Vec<(Pos, u8)> {
    let read = |origin| {
        let sections = Sections::of(origin).ok()?;
        map::read(&sections.unpacked(MAP).ok()??.1).ok()
    };
    let origin = level.origin.as_deref().filter(|_| level.setting.unmodelled);
    match (&level.board, origin.and_then(read)) {
        (Board::Cc2(board), Some((old, mut unknown))) if old.size() == board.size() => {
            unknown.retain(|&(pos, _)| old[pos] == board[pos]);
            unknown
        }
        _ => Vec::new(),
    }
}

/// The script code in a level's notes.
pub(crate) fn code(level: &Level) -> &str {
    match &level.board {
        Board::Cc1(_) => "",
        Board::Cc2(board) => board
            .notes
            .split_once(notes::CODE)
            .map_or("", |(_, code)| code),
    }
}

/// Whether a level's origin is a C2M file. A DAT record's number and time can spell the signature too.
pub(crate) fn is_origin(bytes: &[u8]) -> bool {
    bytes.starts_with(b"CC2M")
        && Sections::of(bytes)
            .is_ok_and(|sections| sections.last(&MAP).is_some() || !sections.end.is_empty())
}

/// Whether a section means nothing to us, and has a tag that can be typed.
pub(crate) fn is_unused_section(tag: Tag) -> bool {
    let used = [
        b"CC2M", b"TITL", b"AUTH", b"CLUE", b"NOTE", b"OPTN", b"END ", &MAP[0], &MAP[1],
        &REPLAY[0], &REPLAY[1],
    ];
    let padding = tag.iter().rev().take_while(|&&byte| byte == b' ').count();
    let name = &tag[..tag.len() - padding];
    !used.contains(&&tag) && !name.is_empty() && name.iter().all(u8::is_ascii_alphanumeric)
}

/// The sections of the level's origin that mean nothing to us, but for a checksum that was never set.
pub(crate) fn unused_sections(level: &Level) -> Vec<(Tag, Vec<u8>)> {
    let origin = level.origin.as_deref().filter(|bytes| is_origin(bytes));
    let list = origin
        .and_then(|bytes| Sections::of(bytes).ok())
        .map_or(Vec::new(), |sections| sections.list);
    let is_kept = |(tag, body): &Section| {
        is_unused_section(*tag) && !(tag == b"KEY " && body.iter().all(|&byte| byte == 0))
    };
    list.into_iter()
        .filter(is_kept)
        .map(|(tag, body)| (tag, body.into_owned()))
        .collect()
}

/// A level of one cell, with these sections too.
pub(crate) fn file_with(kept: &[(Tag, Vec<u8>)]) -> Vec<u8> {
    let mut sections = Sections::blank();
    sections
        .list
        .extend(kept.iter().map(|(tag, body)| (*tag, body.into())));
    sections.list.push((MAP[0], vec![1, 1, 1].into()));
    sections.to_bytes()
}

fn steam_replay(level: &Level) -> Option<&Replay> {
    level
        .solutions
        .iter()
        .find(|replay| replay.ruleset == Ruleset::Steam)
}

/// The texts of a level, each with its tag and its name.
fn texts(level: &Level, board: &cc2::Board) -> Result<[(Tag, &'static str, String); 4], Fault> {
    Ok([
        (*b"TITL", "title", level.title.clone()),
        (*b"AUTH", "author", level.author.clone()),
        (*b"CLUE", "hint", level.hint.clone()),
        (
            *b"NOTE",
            "note or an extra hint",
            notes::write(board).map_err(Fault::new)?,
        ),
    ])
}

/// Writes a level with its first Steam solution, replacing only those sections of its origin that
/// have changed. If the map or the replay is new, `wins` is asked whether the replay wins.
pub fn write(level: &Level, wins: impl FnOnce(&Replay) -> bool) -> Result<Vec<u8>, Fault> {
    let Board::Cc2(board) = &level.board else {
        return Err(Fault::new(
            "a C2M cannot hold a DAT map until it is converted",
        ));
    };
    let origin = level.origin.as_deref().unwrap_or_default();
    let old = read(origin, &level.path).ok().map(|parsed| parsed.value);
    let old = match &old {
        Some(
            old @ Level {
                board: Board::Cc2(old_board),
                ..
            },
        ) => Some((old, old_board)),
        _ => None,
    };
    let mut sections = if old.is_some() {
        Sections::of(origin)?
    } else {
        Sections::blank()
    };
    let old_texts = old.and_then(|(old, old_board)| texts(old, old_board).ok());
    let new_texts = texts(level, board)?;
    let replay = steam_replay(level);
    let same_map =
        old.is_some_and(|(_, old)| old.size() == board.size() && old.cells() == board.cells());
    let same_options = old.is_some_and(|(old, was)| {
        old.time_limit == level.time_limit && was.options == board.options
    });
    let same_replay = old.is_some_and(|(old, _)| steam_replay(old) == replay);
    if same_map && same_options && same_replay && old_texts.as_ref() == Some(&new_texts) {
        return Ok(origin.to_vec());
    }

    for (index, (tag, name, text)) in new_texts.iter().enumerate() {
        if old_texts.as_ref().is_none_or(|old| old[index].2 != *text) {
            let body = write_field(name, &text.replace('\n', "\r\n")).map_err(Fault::new)?;
            sections.replace(
                &[*tag],
                *tag,
                if text.is_empty() { Vec::new() } else { body },
            );
        }
    }
    let replay_data = replay
        .filter(|_| !same_replay)
        .map(replay::write)
        .unwrap_or_default();
    if !(same_map && same_options && same_replay) {
        let mut options = sections.options();
        options[..2].copy_from_slice(&level.time_limit.to_le_bytes());
        options[2] = board.options.view as u8;
        options[KNOWN_TO_WIN] = replay.is_some_and(wins).into();
        if !same_replay {
            let digest: [u8; 16] = if replay.is_some() {
                Md5::digest(&replay_data).into()
            } else {
                [0; 16]
            };
            options[6..22].copy_from_slice(&digest);
        }
        options[22] = board.options.hide_logic.into();
        options[23] = board.options.cc1_boots.into();
        options[24] = board.options.blobs as u8;
        sections.replace(&[*b"OPTN"], *b"OPTN", options);
    }
    if !same_map {
        let old_cells = sections
            .unpacked(MAP)?
            .map(|(_, cells)| cells)
            .unwrap_or_default();
        let cells = map::write(board, &old_cells).map_err(Fault::new)?;
        sections.replace_packed(MAP, cells);
    }
    if !same_replay {
        sections.replace_packed(REPLAY, replay_data);
    }

    Ok(sections.to_bytes())
}
