//! One level of either game.

use crate::{Replay, Setting, Size, Story, cc1, cc2};
use std::sync::Arc;

/// A level's map, and the settings that only its own game has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Board {
    /// A DAT level, which every ruleset can play.
    Cc1(cc1::Board),
    /// A C2M level, for Steam.
    Cc2(cc2::Board),
}

/// A level as its file gave it, valid or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The number for scores, traces and TWS records: a DAT's stored number, the one that a script gives, or else the position in the set.
    pub number: u32,
    /// The title, or empty.
    pub title: String,
    /// The author, or empty.
    pub author: String,
    /// The password, or empty.
    pub password: String,
    /// The main hint, or empty.
    pub hint: String,
    /// In seconds; 0 is untimed.
    pub time_limit: u16,
    /// The map.
    pub board: Board,
    /// The solutions that the set itself holds for this level.
    pub solutions: Vec<Replay>,
    /// What a CCX file or a script says about the level.
    pub story: Story,
    /// What the set or script tells the game.
    pub setting: Setting,
    /// A C2M level's path within its zip or folder, or empty.
    pub path: String,
    /// The DAT record or C2M file that this was read from, so that saving keeps whatever was not edited.
    pub origin: Option<Arc<[u8]>>,
}

impl Level {
    /// An untimed level 1 with no text.
    pub fn new(board: Board) -> Self {
        Self {
            number: 1,
            title: String::new(),
            author: String::new(),
            password: String::new(),
            hint: String::new(),
            time_limit: 0,
            board,
            solutions: Vec::new(),
            story: Story::default(),
            setting: Setting::default(),
            path: String::new(),
            origin: None,
        }
    }

    /// The author to show: the level's own, or else the one that its set names.
    pub fn credit(&self) -> &str {
        if self.author.is_empty() {
            &self.story.author
        } else {
            &self.author
        }
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        match &self.board {
            Board::Cc1(_) => Size::CC1,
            Board::Cc2(board) => board.size(),
        }
    }

    /// The text of the hint tile at this place among the level's hint tiles, in reading order from 0.
    pub fn hint_text(&self, place: usize) -> &str {
        match &self.board {
            Board::Cc1(_) => &self.hint,
            Board::Cc2(board) => board.hints.get(place).unwrap_or(&self.hint),
        }
    }

    /// The chips needed at the start.
    pub fn chips_needed(&self) -> u32 {
        match &self.board {
            Board::Cc1(board) => board.chips_needed.into(),
            Board::Cc2(board) => board.chips_needed(),
        }
    }
}
