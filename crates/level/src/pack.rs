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
    /// The other files that were read with it, kept for the same reason.
    pub sources: Sources,
}

/// The files around a set's levels, as they were read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sources {
    /// The zip that the set was in.
    pub archive: Option<Arc<[u8]>>,
    /// The CCX file beside a DAT.
    pub ccx: Option<Arc<[u8]>>,
    /// The main script and then those that it chains, each with its path.
    pub scripts: Vec<(String, Arc<[u8]>)>,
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
    /// The music that a script starts at this level, or empty.
    pub music: String,
    /// The rulesets under which a CCX file says that the level does not work.
    pub unfit_for: Vec<Ruleset>,
    /// How a CCX file put all this, if it said more than the words.
    pub markup: Option<Arc<Markup>>,
}

/// A level's entry in a CCX file, with whatever it inherits from the root written in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Markup {
    /// The attributes besides the number, the author and [`Story::unfit_for`].
    pub attributes: Vec<(String, String)>,
    /// The pages that have markup or attributes.
    pub pages: Vec<StyledPage>,
}

/// A page of a CCX file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StyledPage {
    /// Its plain text. A page of the story with this text is written back in this style.
    pub text: String,
    /// Its content as written, which may be HTML.
    pub content: String,
    /// Its format, alignment and colours.
    pub attributes: Vec<(String, String)>,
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
            sources: Sources::default(),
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
        self.refresh_settings();
    }

    /// Tells each DAT level's [`setting`](Level::setting) about the set, as is due after changing
    /// [`ice_blocks`](Self::ice_blocks). [`renumber`](Self::renumber) does this too.
    pub fn refresh_settings(&mut self) {
        let count = u16::try_from(self.levels.len()).unwrap_or(u16::MAX);
        for level in &mut self.levels {
            if let Board::Cc1(_) = level.board {
                (level.setting.ice_blocks, level.setting.levels_in_set) = (self.ice_blocks, count);
            }
        }
    }
}
