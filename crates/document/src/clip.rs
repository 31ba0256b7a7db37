//! Copied cells, and cells that have been lifted off the map to be moved or turned.

use std::collections::BTreeMap;

use chipwright_check::insert_trap_link;
use chipwright_level::cc1::{self, Link, Tile};
use chipwright_level::{Board, Button, Level, Pos};

use crate::cells::{HintTexts, hint_texts, holds, keeping_count_and_hints};
use crate::draw::Cells;
use crate::{Content, Symmetry};

/// Cells with the connections, monster order and hint texts that belong to them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clip {
    cells: BTreeMap<Pos, Content>,
    /// These three have each entry after its place in its list. A connection may have one end outside.
    traps: Vec<(usize, Link)>,
    cloners: Vec<(usize, Link)>,
    monsters: Vec<(usize, Pos)>,
    hints: HintTexts,
    /// Whether the entries have left their lists, and so go back to their places and not to the end.
    pub(crate) is_cut: bool,
}

fn numbered<T: Copy>(list: &[T], wanted: impl Fn(T) -> bool) -> Vec<(usize, T)> {
    let entries = list.iter().copied().enumerate();
    entries.filter(|&(_, entry)| wanted(entry)).collect()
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
            let touches = |link: Link| cells.contains(&link.button) || cells.contains(&link.target);
            clip.traps = numbered(&board.traps, touches);
            clip.cloners = numbered(&board.cloners, touches);
            clip.monsters = numbered(&board.monsters, |pos| cells.contains(&pos));
        }
        clip
    }

    /// How many connections start or end in the cells.
    pub fn connections(&self) -> usize {
        self.traps.len() + self.cloners.len()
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
    pub(crate) beneath: Level,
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
                for links in [&mut board.traps, &mut board.cloners] {
                    *links = links
                        .iter()
                        .filter_map(|link| {
                            Some(Link {
                                button: follow(link.button)?,
                                target: follow(link.target)?,
                            })
                        })
                        .collect();
                }
                board.monsters = board
                    .monsters
                    .iter()
                    .filter_map(|&pos| follow(pos))
                    .collect();
                if !self.lifted {
                    self.paste_lists(board, &moves, &covered);
                }
            }
        });
        Some((landed, covered))
    }

    /// Adds the clip's list entries. A connection to a cell outside the clip is made if that cell
    /// still has its tile, and if a button there is free.
    fn paste_lists(&self, board: &mut cc1::Board, moves: &BTreeMap<Pos, Pos>, covered: &Cells) {
        let place = |old: usize| if self.clip.is_cut { old } else { usize::MAX };
        for (entries, button, target) in [
            (&self.clip.traps, Button::Brown, Tile::Trap),
            (&self.clip.cloners, Button::Red, Tile::CloneMachine),
        ] {
            for &(old, link) in entries {
                let end = |pos, tile| {
                    let stays = !covered.contains(&pos)
                        && board.stack(pos).is_some_and(|stack| holds(stack, tile));
                    moves.get(&pos).copied().or(stays.then_some(pos))
                };
                let ends = end(link.button, Tile::Button(button)).zip(end(link.target, target));
                let links = if target == Tile::Trap {
                    &mut board.traps
                } else {
                    &mut board.cloners
                };
                let is_taken = !moves.contains_key(&link.button)
                    && links.iter().any(|other| other.button == link.button);
                match ends
                    .filter(|_| !is_taken)
                    .map(|(button, target)| Link { button, target })
                {
                    Some(link) if target == Tile::Trap => insert_trap_link(links, link, place(old)),
                    Some(link) => links.insert(place(old).min(links.len()), link),
                    None => {}
                }
            }
        }
        for (old, pos) in &self.clip.monsters {
            board
                .monsters
                .insert(place(*old).min(board.monsters.len()), moves[pos]);
        }
    }
}
