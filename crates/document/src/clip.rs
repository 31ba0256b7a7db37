//! Copied cells, and cells that have been lifted off the map to be moved or turned.

use std::collections::BTreeMap;

use chipwright_level::cc1::Link;
use chipwright_level::{Board, Level, Pos};

use crate::cells::{HintTexts, hint_texts, keeping_count_and_hints};
use crate::draw::Cells;
use crate::{Content, Symmetry};

/// Cells with the connections, monster order and hint texts that belong to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clip {
    cells: BTreeMap<Pos, Content>,
    traps: Vec<Link>,
    cloners: Vec<Link>,
    monsters: Vec<Pos>,
    hints: HintTexts,
}

impl Clip {
    /// Copies these cells of a level.
    pub fn new(level: &Level, cells: &Cells) -> Self {
        let mut clip = Self {
            cells: cells
                .iter()
                .filter_map(|&pos| Some((pos, Content::at(level, pos)?)))
                .collect(),
            hints: hint_texts(level),
            ..Self::default()
        };
        clip.hints.retain(|pos, _| cells.contains(pos));
        if let Board::Cc1(board) = &level.board {
            let inside = |links: &[Link]| {
                links
                    .iter()
                    .filter(|link| cells.contains(&link.button) && cells.contains(&link.target))
                    .copied()
                    .collect()
            };
            (clip.traps, clip.cloners) = (inside(&board.traps), inside(&board.cloners));
            clip.monsters = board
                .monsters
                .iter()
                .filter(|pos| cells.contains(pos))
                .copied()
                .collect();
        }
        clip
    }

    pub(crate) fn suits(&self, level: &Level) -> bool {
        matches!(
            (self.cells.values().next(), &level.board),
            (Some(Content::Cc1(_)), Board::Cc1(_)) | (Some(Content::Cc2(_)), Board::Cc2(_))
        )
    }

    /// The top left corner and the extent of the box around the cells.
    fn bounds(&self) -> ((i32, i32), (i32, i32)) {
        let span = |coordinate: fn(&Pos) -> u8| {
            let values = self.cells.keys().map(coordinate).map(i32::from);
            let first = values.clone().min().unwrap_or(0);
            (first, values.max().unwrap_or(0) + 1 - first)
        };
        let ((x, width), (y, height)) = (span(|pos| pos.x), span(|pos| pos.y));
        ((x, y), (width, height))
    }
}

/// A clip held over a level. Each move starts again from the level beneath, so passing over other
/// cells destroys nothing, and four turns change nothing.
#[derive(Clone, Debug)]
pub(crate) struct Float {
    beneath: Level,
    clip: Clip,
    /// Whether the clip was lifted from this level, rather than pasted into it.
    lifted: bool,
    pub(crate) symmetry: Symmetry,
    pub(crate) shift: (i32, i32),
}

impl Float {
    pub(crate) fn lift(level: &Level, cells: &Cells) -> Self {
        Self {
            beneath: level.clone(),
            clip: Clip::new(level, cells),
            lifted: true,
            symmetry: Symmetry::default(),
            shift: (0, 0),
        }
    }

    /// Holds the clip with its top left corner at `at`.
    pub(crate) fn paste(level: &Level, clip: &Clip, at: Pos) -> Self {
        let ((x, y), _) = clip.bounds();
        let shift = (i32::from(at.x) - x, i32::from(at.y) - y);
        Self {
            beneath: level.clone(),
            clip: clip.clone(),
            lifted: false,
            symmetry: Symmetry::default(),
            shift,
        }
    }

    /// Where each cell goes, pushed back from the map's edges. `None` if the map is too small.
    fn destinations(&self) -> Option<BTreeMap<Pos, Pos>> {
        let ((left, top), extent) = self.clip.bounds();
        let (_, turned) = self.symmetry.place((0, 0), extent);
        let size = self.beneath.size();
        let start = |at: i32, length: i32, limit: u8| {
            (length <= limit.into()).then(|| at.clamp(0, i32::from(limit) - length))
        };
        let x = start(
            left + self.shift.0 + (extent.0 - turned.0) / 2,
            turned.0,
            size.width,
        )?;
        let y = start(
            top + self.shift.1 + (extent.1 - turned.1) / 2,
            turned.1,
            size.height,
        )?;
        let destination = |pos: &Pos| {
            let ((dx, dy), _) = self
                .symmetry
                .place((i32::from(pos.x) - left, i32::from(pos.y) - top), extent);
            (*pos, Pos::new((x + dx) as u8, (y + dy) as u8))
        };
        Some(self.clip.cells.keys().map(destination).collect())
    }

    /// Forgets any part of the shift that the map's edges have refused.
    pub(crate) fn settle_shift(&mut self) {
        let ((left, top), extent) = self.clip.bounds();
        let (_, turned) = self.symmetry.place((0, 0), extent);
        let size = self.beneath.size();
        let settle = |shift: i32, at: i32, length: i32, limit: u8| {
            (at + shift).min(i32::from(limit) - length).max(0) - at
        };
        self.shift = (
            settle(
                self.shift.0,
                left + (extent.0 - turned.0) / 2,
                turned.0,
                size.width,
            ),
            settle(
                self.shift.1,
                top + (extent.1 - turned.1) / 2,
                turned.1,
                size.height,
            ),
        );
    }

    /// The level with the clip put down, and the cells that it covers.
    pub(crate) fn land(&self) -> Option<(Level, Cells)> {
        let moves = self.destinations()?;
        let covered: Cells = moves.values().copied().collect();
        // What becomes of something in the level beneath that names a cell.
        let follow = |pos: Pos| match moves.get(&pos) {
            Some(&moved) if self.lifted => Some(moved),
            _ => Some(pos).filter(|pos| !covered.contains(pos)),
        };
        let pasted = |pos: Pos| moves.get(&pos).copied().filter(|_| !self.lifted);
        let mut landed = self.beneath.clone();
        keeping_count_and_hints(&mut landed, |level, texts| {
            for (&pos, content) in self.clip.cells.iter().filter(|_| self.lifted) {
                content.emptied().put(&mut level.board, pos);
            }
            for (pos, content) in &self.clip.cells {
                content
                    .turned(self.symmetry)
                    .put(&mut level.board, moves[pos]);
            }
            texts.retain(|pos, _| !(self.lifted && moves.contains_key(pos)));
            texts.extend(
                self.clip
                    .hints
                    .iter()
                    .map(|(pos, text)| (moves[pos], text.clone())),
            );
            if let Board::Cc1(board) = &mut level.board {
                let relink = |link: &Link, to: &dyn Fn(Pos) -> Option<Pos>| {
                    Some(Link {
                        button: to(link.button)?,
                        target: to(link.target)?,
                    })
                };
                for (links, extra) in [
                    (&mut board.traps, &self.clip.traps),
                    (&mut board.cloners, &self.clip.cloners),
                ] {
                    *links = links
                        .iter()
                        .filter_map(|link| relink(link, &follow))
                        .chain(extra.iter().filter_map(|link| relink(link, &pasted)))
                        .collect();
                }
                let kept = board.monsters.iter().filter_map(|&pos| follow(pos));
                board.monsters = kept
                    .chain(self.clip.monsters.iter().filter_map(|&pos| pasted(pos)))
                    .collect();
            }
        });
        Some((landed, covered))
    }
}
