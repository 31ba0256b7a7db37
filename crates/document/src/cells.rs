//! Changing cells while keeping the lists and hint texts that refer to them true.

use std::collections::BTreeMap;

use chipwright_level::cc1::{self, Link, Stack, Tile};
use chipwright_level::cc2::{self, Cell, Terrain};
use chipwright_level::{Board, Button, Level, Pos};

use crate::{Brush, Symmetry};

/// Everything in one cell of either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A DAT cell.
    Cc1(Stack),
    /// A Steam cell.
    Cc2(Cell),
}

impl Content {
    /// What is in a cell, or `None` off the map.
    pub fn at(level: &Level, pos: Pos) -> Option<Self> {
        match &level.board {
            Board::Cc1(board) => board.stack(pos).map(Self::Cc1),
            Board::Cc2(board) => board.size().contains(pos).then(|| Self::Cc2(board[pos])),
        }
    }

    /// The brushes that would draw it, from the top down. There is at least one.
    pub fn layers(&self) -> Vec<Brush> {
        match self {
            Self::Cc1(Stack {
                upper,
                lower: Tile::Floor,
            }) => vec![Brush::Tile(*upper)],
            Self::Cc1(stack) => vec![Brush::Tile(stack.upper), Brush::Tile(stack.lower)],
            Self::Cc2(cell) => Brush::of_cell(cell),
        }
    }

    /// Bare floor of the same game.
    pub(crate) fn emptied(self) -> Self {
        match self {
            Self::Cc1(_) => Self::Cc1(Stack::default()),
            Self::Cc2(_) => Self::Cc2(Cell::default()),
        }
    }

    pub(crate) fn turned(self, by: Symmetry) -> Self {
        match self {
            Self::Cc1(stack) => Self::Cc1(Stack {
                upper: by.tile(stack.upper),
                lower: by.tile(stack.lower),
            }),
            Self::Cc2(cell) => Self::Cc2(by.cell(cell)),
        }
    }

    /// Writes the cell and nothing else.
    pub(crate) fn put(self, board: &mut Board, pos: Pos) {
        match (self, board) {
            (Self::Cc1(stack), Board::Cc1(board)) => {
                (board.upper[pos], board.lower[pos]) = (stack.upper, stack.lower)
            }
            (Self::Cc2(cell), Board::Cc2(board)) => board[pos] = cell,
            _ => {}
        }
    }
}

/// Replaces cells. Connections and list entries go with the tiles that they named, and new monsters
/// join the end of the list. Whatever was odd about the lists elsewhere is left alone.
pub fn set_cells(level: &mut Level, cells: impl IntoIterator<Item = (Pos, Content)>) {
    keeping_count_and_hints(level, |level, _| {
        for (pos, content) in cells {
            let Some(old) = Content::at(level, pos) else {
                continue;
            };
            content.put(&mut level.board, pos);
            if let (Board::Cc1(board), Content::Cc1(old), Content::Cc1(new)) =
                (&mut level.board, old, content)
            {
                mend_lists(board, pos, old, new);
            }
        }
    });
}

pub(crate) fn holds(stack: Stack, tile: Tile) -> bool {
    stack.upper == tile || stack.lower == tile
}

/// Whether the cell's monster would ordinarily be in the MS monster list.
pub(crate) fn is_listable(stack: Stack) -> bool {
    matches!(stack.upper, Tile::Monster(..)) && stack.lower != Tile::CloneMachine
}

fn mend_lists(board: &mut cc1::Board, pos: Pos, old: Stack, new: Stack) {
    let lost = |tile| holds(old, tile) && !holds(new, tile);
    let prune = |links: &mut Vec<Link>, button, target| {
        links.retain(|link| {
            !(link.button == pos && lost(Tile::Button(button))
                || link.target == pos && lost(target))
        });
    };
    prune(&mut board.traps, Button::Brown, Tile::Trap);
    prune(&mut board.cloners, Button::Red, Tile::CloneMachine);
    // Some editors list a monster on a clone machine too.
    let is_monster = |stack: Stack| matches!(stack.upper, Tile::Monster(..));
    if (is_listable(old) && !is_listable(new)) || (is_monster(old) && !is_monster(new)) {
        board.monsters.retain(|&listed| listed != pos);
    } else if !is_listable(old) && is_listable(new) && !board.monsters.contains(&pos) {
        board.monsters.push(pos);
    }
}

/// The chips in both layers of a DAT map.
pub fn chips_on_map(board: &cc1::Board) -> u16 {
    board
        .upper
        .tiles()
        .iter()
        .chain(board.lower.tiles())
        .filter(|&&tile| tile == Tile::ComputerChip)
        .count() as u16
}

/// The hint tiles of a Steam map, in the order of their texts.
pub fn hint_tiles(board: &cc2::Board) -> Vec<Pos> {
    let hints = board
        .cells()
        .iter()
        .enumerate()
        .filter(|(_, cell)| cell.terrain == Terrain::Hint);
    hints.map(|(index, _)| board.size().pos(index)).collect()
}

/// The text of each hint tile that has its own.
pub(crate) type HintTexts = BTreeMap<Pos, String>;

pub(crate) fn hint_texts(level: &Level) -> HintTexts {
    match &level.board {
        Board::Cc2(board) if !board.hints.is_empty() => hint_tiles(board)
            .into_iter()
            .zip(board.hints.iter().cloned())
            .filter(|(_, text)| *text != level.hint)
            .collect(),
        _ => HintTexts::new(),
    }
}

/// Gives one hint tile of a Steam map its own text.
pub fn set_hint_text(level: &mut Level, pos: Pos, text: String) {
    keeping_count_and_hints(level, |_, texts| drop(texts.insert(pos, text)));
}

/// Runs an edit, which may also move hint texts about.
///
/// A DAT level that needed all of its chips still does. In a Steam level the text of a hint tile
/// that is drawn over waits at the end of the list, and the next new hint tile takes it.
pub(crate) fn keeping_count_and_hints(
    level: &mut Level,
    edit: impl FnOnce(&mut Level, &mut HintTexts),
) {
    let original = hint_texts(level);
    let mut texts = original.clone();
    let (needs_all, before) = match &level.board {
        Board::Cc1(board) => (board.chips_needed == chips_on_map(board), Vec::new()),
        Board::Cc2(board) => (false, hint_tiles(board)),
    };
    edit(level, &mut texts);
    match &mut level.board {
        Board::Cc1(board) if needs_all => board.chips_needed = chips_on_map(board),
        Board::Cc1(_) => {}
        Board::Cc2(board) => {
            let after = hint_tiles(board);
            if after == before && texts == original {
                return;
            }
            let mut spare = board.hints.split_off(before.len().min(board.hints.len()));
            let mut fresh = after.len().saturating_sub(before.len());
            let mut text_of = |pos: &Pos| match texts.remove(pos) {
                Some(text) => text,
                None if fresh > 0 && before.binary_search(pos).is_err() && !spare.is_empty() => {
                    fresh -= 1;
                    spare.remove(0)
                }
                None => level.hint.clone(),
            };
            board.hints = after.iter().map(&mut text_of).collect();
            board.hints.extend(texts.into_values().chain(spare));
            while board.hints.last() == Some(&level.hint) {
                board.hints.pop();
            }
        }
    }
}
