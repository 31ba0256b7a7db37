//! A set of levels.

use crate::{Board, Level, Ruleset};
use std::sync::Arc;

/// Levels in playing order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// The set's name, or empty.
    pub name: String,
    /// Who made the set, or empty.
    pub author: String,
    /// About the set, or empty.
    pub description: String,
    /// The copyright line, or empty.
    pub copyright: String,
    /// The ruleset that the set asks for.
    pub ruleset: Ruleset,
    /// Winning the level with this number ends the set; later ones are extras.
    pub last_level: Option<u32>,
    /// Whether the DAT signature is that of the fan patch in which tile `38` is an ice block.
    pub ice_blocks: bool,
    /// The levels.
    pub levels: Vec<Level>,
    /// The DAT, zip or text pack that this was read from, so that saving keeps whatever was not edited.
    pub origin: Option<Arc<[u8]>>,
}

/// What a set says about one of its levels, outside the level's own file or record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// The author that a CCX file names. See [`Level::credit`].
    pub author: String,
    /// Pages of plain text to show before the level.
    pub prologue: Vec<String>,
    /// Pages to show after winning it.
    pub epilogue: Vec<String>,
}

impl Pack {
    /// A set with no name and no levels.
    pub fn new(ruleset: Ruleset) -> Self {
        Self {
            name: String::new(),
            author: String::new(),
            description: String::new(),
            copyright: String::new(),
            ruleset,
            last_level: None,
            ice_blocks: false,
            levels: Vec::new(),
            origin: None,
        }
    }

    /// The rules for a level when nothing else is said: the set's, but Steam for a C2M level.
    pub fn ruleset_for(&self, level: &Level) -> Ruleset {
        match level.board {
            Board::Cc1(_) => self.ruleset,
            Board::Cc2(_) => Ruleset::Steam,
        }
    }

    /// Numbers the levels by position, as is due after adding, removing or moving one.
    pub fn renumber(&mut self) {
        for (number, level) in (1..).zip(&mut self.levels) {
            level.number = number;
        }
    }
}
