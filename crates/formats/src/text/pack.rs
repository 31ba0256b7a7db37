//! The text pack, `.cwpack`: levels of either game with their solutions (`docs/text-pack.md`).
//!
//! ```
//! let pack = chipwright_formats::text::pack::read("
//!     chipwright pack 1
//!     level: A short walk
//!     map: @.cSE
//!     solution ms: 4R
//! ").unwrap();
//! assert_eq!(pack.levels[0].chips_needed(), 1);
//! ```

use std::ops::Range;

use chipwright_level::{
    Board, Button, Level, Pack, Pos, Ruleset, Size,
    cc1::{self, Link, Stack, Tile},
    cc2::{self, BlobMode, Cell, View},
};

pub use super::pack_writer::{write, write_over};
use super::{
    entries::{Entry, Source, clip},
    grid::{self, Legend},
    kept,
    names::Named,
    setting, solution, story,
};
use crate::{
    Fault,
    limits::{self, Budget},
};

/// Version 2 added the keys `start`, `music`, `unfit-for` and `ccx`, and the attributes of pages.
const NEWEST_VERSION: u32 = 2;

pub(super) const VIEWS: [(&str, View); 3] =
    [("10", View::Ten), ("9", View::Nine), ("split", View::Split)];
pub(super) const BLOBS: [(&str, BlobMode); 3] = [
    ("deterministic", BlobMode::Deterministic),
    ("four-patterns", BlobMode::FourPatterns),
    ("extra-random", BlobMode::ExtraRandom),
];
const YES_NO: [(&str, bool); 2] = [("yes", true), ("no", false)];

const PACK_KEYS: &[&str] = &[
    "name",
    "author",
    "description",
    "copyright",
    "ruleset",
    "last-level",
    "ice-blocks",
    "legend",
    "level",
];
const LEVEL_KEYS: &[&str] = &[
    "level",
    "number",
    "author",
    "credit",
    "password",
    "time",
    "hint",
    "game",
    "map",
    "fill",
    "legend",
    "prologue",
    "epilogue",
    "solution",
    "keep",
    "start",
    "music",
    "unfit-for",
    "ccx",
];
const CC1_KEYS: &[&str] = &["chips", "traps", "cloners", "monsters"];
const CC2_KEYS: &[&str] = &[
    "size",
    "view",
    "blobs",
    "hide-logic",
    "cc1-boots",
    "jet-life",
    "extra-hint",
    "notes",
];
const REPEATABLE: &[&str] = &[
    "prologue",
    "epilogue",
    "solution",
    "extra-hint",
    "legend",
    "keep",
];

/// A pack with what else its text shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The pack.
    pub pack: Pack,
    /// The solutions that give no time, as indexes of the level and of the solution. Their time is
    /// the length of their moves, which a closing slide may outlast.
    pub untimed: Vec<(usize, usize)>,
    /// Each level's bytes in the text, with the comments above it.
    pub(super) spans: Vec<Range<usize>>,
    /// The lines of each level's solutions.
    pub(super) solution_lines: Vec<Vec<Range<usize>>>,
}

/// Reads a pack that has been through [`decode_text`](crate::decode_text).
pub fn read(text: &str) -> Result<Pack, Fault> {
    Ok(read_document(text)?.pack)
}

/// Reads one level from the entries that would follow its `level:` line, for tests of the rules.
/// It is a Steam map if `ruleset` is Steam, and its solutions are for `ruleset` unless they say.
///
/// ```
/// # use chipwright_level::Ruleset;
/// let level = chipwright_formats::text::pack::read_level(Ruleset::Lynx, "
///     map:
///       @.a
///       #E#
///     legend: a = bug west on gravel
///     solution: RD
/// ").unwrap();
/// assert_eq!(level.solutions[0].moves.len(), 2);
/// ```
pub fn read_level(ruleset: Ruleset, entries: &str) -> Result<Level, Fault> {
    let first = entries
        .lines()
        .find(|line| !line.trim().is_empty())
        .unwrap_or_default();
    let margin = &first[..first.len() - first.trim_start().len()];
    let text =
        format!("{margin}chipwright pack 1\n{margin}ruleset: {ruleset}\n{margin}level:\n{entries}");
    Ok(read(&text)?.levels.swap_remove(0))
}

/// Reads a pack, and notes which of its solutions give no time.
pub fn read_document(text: &str) -> Result<Document, Fault> {
    let source = Source(text);
    let mut document = Document {
        pack: Pack::new(Ruleset::Ms),
        untimed: Vec::new(),
        spans: Vec::new(),
        solution_lines: Vec::new(),
    };
    let (mut legend, budget) = (Legend::new(), Budget::default());
    let mut entries = source.entries("pack", NEWEST_VERSION)?.peekable();
    let starts_level = |entry: &Result<Entry, Fault>| {
        entry
            .as_ref()
            .is_ok_and(|entry| entry.key.eq_ignore_ascii_case("level"))
    };
    let end_of = |entry: &Entry| source.lines_of(entry).end;
    let opening = text.to_ascii_lowercase().find("chipwright").unwrap_or(0);
    let mut end = text[opening..]
        .find('\n')
        .map_or(text.len(), |at| opening + at + 1);
    while let Some(entry) = entries.next_if(|entry| !starts_level(entry)) {
        let entry = entry?;
        end = end_of(&entry);
        read_pack_entry(source, &entry, &mut document.pack, &mut legend)?;
    }
    while let Some(first) = entries.next() {
        let mut group = vec![first?];
        while let Some(entry) = entries.next_if(|entry| !starts_level(entry)) {
            budget.spend(size_of::<Entry>())?;
            group.push(entry?);
        }
        if document.pack.levels.len() == limits::LEVELS {
            return Err(source.fault(
                group[0].key,
                "the pack has more than the limit of 100,000 levels",
            ));
        }
        let start = std::mem::replace(&mut end, group.last().map_or(0, end_of));
        document.spans.push(start..end);
        let level = LevelText {
            source,
            entries: group,
        }
        .read(&mut document, &legend, &budget)?;
        document.pack.levels.push(level);
    }
    if document.pack.levels.is_empty() {
        return Err(Fault::new(
            "the pack has no levels; each starts with a line `level: TITLE`",
        ));
    }
    document.pack.refresh_settings();
    document.pack.origin = Some(text.as_bytes().into());
    Ok(document)
}

fn read_pack_entry<'a>(
    source: Source,
    entry: &Entry<'a>,
    pack: &mut Pack,
    legend: &mut Legend<'a>,
) -> Result<(), Fault> {
    let value = entry.value;
    match entry.key.to_ascii_lowercase().as_str() {
        "name" => pack.name = source.text(value)?,
        "author" => pack.author = source.text(value)?,
        "description" => pack.description = source.text(value)?,
        "copyright" => pack.copyright = source.text(value)?,
        "ruleset" => pack.ruleset = solution::ruleset(source, value)?,
        "last-level" => pack.last_level = Some(source.number(value, 1..=u32::MAX)?),
        "ice-blocks" => pack.ice_blocks = source.choice(value, &YES_NO)?,
        "legend" => grid::read_legend(source, value, legend)?,
        _ => return Err(source.unknown_key(entry, PACK_KEYS)),
    }
    Ok(())
}

/// The entries of one level, the first being `level:`. The others may come in any order.
struct LevelText<'a> {
    source: Source<'a>,
    entries: Vec<Entry<'a>>,
}

impl<'a> LevelText<'a> {
    fn all(&self, key: &str) -> impl Iterator<Item = &Entry<'a>> {
        self.entries
            .iter()
            .filter(move |entry| entry.key.eq_ignore_ascii_case(key))
    }

    fn get<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a str) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.all(key)
            .next()
            .map(|entry| read(entry.value))
            .transpose()
    }

    fn text(&self, key: &str) -> Result<String, Fault> {
        Ok(self
            .get(key, |value| self.source.text(value))?
            .unwrap_or_default())
    }

    fn texts(&self, key: &str) -> Result<Vec<String>, Fault> {
        self.all(key)
            .map(|entry| self.source.text(entry.value))
            .collect()
    }

    fn check_keys(&self, own: &[&str]) -> Result<(), Fault> {
        let mut seen = Vec::new();
        for entry in &self.entries {
            let key = entry.key.to_ascii_lowercase();
            let is_in = |keys: &[&str]| keys.contains(&key.as_str());
            let cause = if !is_in(LEVEL_KEYS) && !is_in(own) {
                match (is_in(CC1_KEYS), is_in(CC2_KEYS)) {
                    (true, _) => format!(
                        "only a DAT map has `{key}`; the Steam rules work it out from the map"
                    ),
                    (_, true) => format!("only a Steam map has `{key}`; add `game: cc2`"),
                    _ => return Err(self.source.unknown_key(entry, &[LEVEL_KEYS, own].concat())),
                }
            } else if !entry.options.is_empty()
                && !is_in(&["map", "solution", "level", "keep", "prologue", "epilogue"])
            {
                format!("expected a colon straight after `{key}`")
            } else if is_in(REPEATABLE) {
                continue;
            } else if seen.contains(&key) {
                format!("this level already has a `{key}`; is a `level:` line missing?")
            } else {
                seen.push(key);
                continue;
            };
            return Err(self.source.fault(entry.key, cause));
        }
        Ok(())
    }

    fn read(
        &self,
        document: &mut Document,
        shared: &Legend,
        budget: &Budget,
    ) -> Result<Level, Fault> {
        let (source, pack) = (self.source, &document.pack);
        let is_cc2 = self.get("game", |value| {
            source.choice(value, &[("cc1", false), ("cc2", true)])
        })?;
        let board = if is_cc2.unwrap_or(pack.ruleset == Ruleset::Steam) {
            self.check_keys(CC2_KEYS)?;
            Board::Cc2(self.cc2_board(shared)?)
        } else {
            self.check_keys(CC1_KEYS)?;
            Board::Cc1(self.cc1_board(shared)?)
        };
        let mut level = Level::new(board);
        level.number = self
            .get("number", |value| source.number(value, 0..=u32::MAX))?
            .unwrap_or(pack.levels.len() as u32 + 1);
        level.time_limit = self
            .get("time", |value| source.number(value, 0..=u16::MAX))?
            .unwrap_or(0);
        level.title = self.text("level")?;
        level.author = self.text("author")?;
        level.password = self.text("password")?;
        level.hint = self.text("hint")?;
        level.story = story::read(source, &self.entries)?;
        level.setting = self
            .get("start", |value| setting::read(source, value))?
            .unwrap_or_else(|| crate::c2g::setting_alone(&level));
        let lines = self.all("solution").map(|entry| source.lines_of(entry));
        document.solution_lines.push(lines.collect());
        kept::read(source, self.all("keep"), &mut level)?;
        budget.spend_on_level(&level)?;
        for entry in self.all("solution") {
            let (replay, timed) = solution::read(source, entry, Some(pack.ruleset_for(&level)))?;
            budget.spend_on_replay(&replay)?;
            if !timed {
                document
                    .untimed
                    .push((pack.levels.len(), level.solutions.len()));
            }
            level.solutions.push(replay);
        }
        Ok(level)
    }

    /// Every cell of the map, in reading order: the grid, with the fill around it.
    fn cells<T: Named>(
        &self,
        shared: &Legend,
        size: Option<Size>,
    ) -> Result<(Size, Vec<T>), Fault> {
        let source = self.source;
        let map = self
            .all("map")
            .next()
            .ok_or_else(|| source.fault(self.entries[0].key, "this level has no `map:`"))?;
        let mut legend = Legend::new();
        for entry in self.all("legend") {
            grid::read_legend(source, entry.value, &mut legend)?;
        }
        let rows = grid::read_rows::<T>(source, map.value, [&legend, shared])?;
        if rows.is_empty() {
            return Err(source.fault(
                map.key,
                "the map has no rows; they go on indented lines below this one",
            ));
        }
        let corner = match map.options.split_once(char::is_whitespace) {
            None if map.options.is_empty() => Pos::new(0, 0),
            Some((at, corner)) if at.eq_ignore_ascii_case("at") => self.pos(corner)?,
            _ => return Err(source.fault(map.options, "expected `map:` or `map at X,Y:`")),
        };
        let (width, height) = (
            usize::from(corner.x) + rows[0].len(),
            usize::from(corner.y) + rows.len(),
        );
        let size = size.unwrap_or(Size::new(width.min(255) as u8, height.min(255) as u8));
        if width > size.width.into() || height > size.height.into() {
            let cause = format!(
                "the grid reaches {width} by {height} cells, and the level has {} by {}",
                size.width, size.height
            );
            return Err(source.fault(map.key, cause));
        }
        let fill = self.all("fill").next().map_or("wall", |entry| entry.value);
        let mut cells = vec![grid::read_cell(source, fill)?; size.area()];
        for (y, row) in rows.iter().enumerate() {
            let start = size.index(Pos::new(corner.x, corner.y + y as u8));
            cells[start..start + row.len()].copy_from_slice(row);
        }
        Ok((size, cells))
    }

    fn pos(&self, word: &str) -> Result<Pos, Fault> {
        let (x, y) = word.split_once(',').ok_or_else(|| {
            self.source.fault(
                word,
                format!("`{}` is not a cell, such as 3,12", clip(word)),
            )
        })?;
        Ok(Pos::new(
            self.source.number(x, 0..=255)?,
            self.source.number(y, 0..=255)?,
        ))
    }

    fn positions(&self, value: &str) -> Result<Vec<Pos>, Fault> {
        let words = value
            .split(|c: char| c.is_whitespace() || c == ';')
            .flat_map(|word| word.split("->"));
        words
            .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none"))
            .map(|word| self.pos(word))
            .collect()
    }

    fn links(&self, value: &str) -> Result<Vec<Link>, Fault> {
        let ends = self.positions(value)?;
        if ends.len() != 2 * value.matches("->").count() {
            return Err(self.source.fault(
                value.trim_start(),
                "each connection is BUTTON->TARGET, such as 1,2->5,2",
            ));
        }
        Ok(ends
            .chunks_exact(2)
            .map(|pair| Link {
                button: pair[0],
                target: pair[1],
            })
            .collect())
    }

    fn cc1_board(&self, shared: &Legend) -> Result<cc1::Board, Fault> {
        let (_, cells) = self.cells::<Stack>(shared, Some(Size::CC1))?;
        let mut board = usual_board(&cells);
        board.chips_needed = self
            .get("chips", |value| self.source.number(value, 0..=u16::MAX))?
            .unwrap_or(board.chips_needed);
        board.traps = self
            .get("traps", |value| self.links(value))?
            .unwrap_or(board.traps);
        board.cloners = self
            .get("cloners", |value| self.links(value))?
            .unwrap_or(board.cloners);
        board.monsters = self
            .get("monsters", |value| self.positions(value))?
            .unwrap_or(board.monsters);
        Ok(board)
    }

    fn cc2_board(&self, shared: &Legend) -> Result<cc2::Board, Fault> {
        let source = self.source;
        let size = self.get("size", |value| {
            let (width, height) = value
                .split_once(['x', 'X'])
                .ok_or_else(|| source.fault(value, "a size is WIDTHxHEIGHT, such as 10x10"))?;
            Ok(Size::new(
                source.number(width, 1..=255)?,
                source.number(height, 1..=255)?,
            ))
        })?;
        let (size, cells) = self.cells::<Cell>(shared, size)?;
        let mut board = cc2::Board::new(size);
        board.cells_mut().copy_from_slice(&cells);
        let switch = |key| {
            self.get(key, |value| source.choice(value, &YES_NO))
                .map(Option::unwrap_or_default)
        };
        board.options.view = self
            .get("view", |value| source.choice(value, &VIEWS))?
            .unwrap_or_default();
        board.options.blobs = self
            .get("blobs", |value| source.choice(value, &BLOBS))?
            .unwrap_or_default();
        board.options.hide_logic = switch("hide-logic")?;
        board.options.cc1_boots = switch("cc1-boots")?;
        board.options.jet_life = self
            .get("jet-life", |value| {
                source.number(value, i32::MIN..=i32::MAX)
            })?
            .unwrap_or(0);
        board.hints = self.texts("extra-hint")?;
        board.notes = self.text("notes")?;
        Ok(board)
    }
}

/// The board that a map means when nothing more is said: every chip is needed, each button works
/// the next target in reading order, and the monsters move in reading order.
pub(super) fn usual_board(cells: &[Stack]) -> cc1::Board {
    let places = |tile: Tile| -> Vec<Pos> {
        Size::CC1
            .cells()
            .zip(cells)
            .filter(|(_, cell)| cell.upper == tile || cell.lower == tile)
            .map(|(pos, _)| pos)
            .collect()
    };
    let links = |button: Button, target: Tile| {
        let targets = places(target);
        let link = |button| {
            let next = targets.get(targets.partition_point(|&target| target <= button));
            Some(Link {
                button,
                target: *next.or(targets.first())?,
            })
        };
        places(Tile::Button(button))
            .into_iter()
            .filter_map(link)
            .collect()
    };
    let mut board = cc1::Board::default();
    for (pos, cell) in Size::CC1.cells().zip(cells) {
        (board.upper[pos], board.lower[pos]) = (cell.upper, cell.lower);
        board.chips_needed += u16::from(cell.upper == Tile::ComputerChip)
            + u16::from(cell.lower == Tile::ComputerChip);
        if matches!(cell.upper, Tile::Monster(..)) && cell.lower != Tile::CloneMachine {
            board.monsters.push(pos);
        }
    }
    board.traps = links(Button::Brown, Tile::Trap);
    board.cloners = links(Button::Red, Tile::CloneMachine);
    board
}
