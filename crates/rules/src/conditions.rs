//! Which starting conditions can matter in a level.

use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{BlobMode, Terrain};
use chipwright_level::{Board, Kind, Level, Ruleset, Start};

/// One part of a [`Start`] that the player does not choose, or chooses before the level begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// [`Start::stepping`].
    Stepping,
    /// [`Start::first_slide`].
    FirstSlide,
    /// [`Start::seed`].
    Seed,
    /// [`Start::blob_modifier`].
    BlobModifier,
}

impl Condition {
    /// Every condition.
    pub const ALL: &[Self] = &[
        Self::Stepping,
        Self::Seed,
        Self::FirstSlide,
        Self::BlobModifier,
    ];

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stepping => "stepping",
            Self::FirstSlide => "first slide",
            Self::Seed => "seed",
            Self::BlobModifier => "blob modifier",
        }
    }
}

/// How many values of each condition can give different games of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conditions {
    ruleset: Ruleset,
    steppings: u64,
    slides: u64,
    seeds: u64,
    blob_modifiers: u64,
}

impl Conditions {
    /// The conditions of this level under these rules.
    pub fn of(level: &Level, ruleset: Ruleset) -> Self {
        let (kinds, has_random_floor, patterns): (Vec<Kind>, bool, u64) = match &level.board {
            Board::Cc1(board) => {
                let tiles = || board.upper.tiles().iter().chain(board.lower.tiles());
                (
                    tiles().filter_map(|tile| Some(tile.actor()?.0)).collect(),
                    tiles().any(|&tile| tile == Tile::RandomForceFloor),
                    1,
                )
            }
            Board::Cc2(board) => {
                let cells = || board.cells().iter();
                (
                    cells().filter_map(|cell| Some(cell.actor?.kind)).collect(),
                    cells().any(|cell| cell.terrain == Terrain::RandomForceFloor),
                    match board.options.blobs {
                        BlobMode::Deterministic => 1,
                        BlobMode::FourPatterns => 4,
                        BlobMode::ExtraRandom => 256,
                    },
                )
            }
        };
        let has = |kind: Kind| kinds.contains(&kind);
        let count = |matters: bool, count: u64| if matters { count } else { 1 };
        let slides = count(has_random_floor, 4);
        let (steppings, slides, seeds, blob_modifiers) = match ruleset {
            Ruleset::Ms => {
                let is_random = has(Kind::Blob) || has(Kind::Walker) || has_random_floor;
                let steppings = count(has(Kind::Teeth) || has(Kind::Blob), 2);
                (steppings, 1, count(is_random, 1 << 31), 1)
            }
            Ruleset::Lynx | Ruleset::LynxPedantic => {
                // The parity of the stepping sets the length of a splash, which any other actor may make.
                let steppings = count(has(Kind::Teeth), 8).max(count(kinds.len() > 1, 2));
                (steppings, slides, count(has(Kind::Blob), 1 << 31), 1)
            }
            // A transmogrifier adds nothing: it never makes a blob, and only blobs read the modifier.
            Ruleset::Steam => (1, slides, 1, count(has(Kind::Blob), patterns)),
        };
        Self {
            ruleset,
            steppings,
            slides,
            seeds,
            blob_modifiers,
        }
    }

    /// How many values of this condition differ: 1 if it cannot matter.
    pub fn values(&self, condition: Condition) -> u64 {
        match condition {
            Condition::Stepping => self.steppings,
            Condition::FirstSlide => self.slides,
            Condition::Seed => self.seeds,
            Condition::BlobModifier => self.blob_modifiers,
        }
    }

    /// How many starts differ, over all the conditions.
    pub fn count(&self) -> u64 {
        self.steppings * self.slides * self.seeds * self.blob_modifiers
    }

    /// `start` with one condition moved on by `steps` of its [`values`](Self::values).
    pub fn varied(&self, mut start: Start, condition: Condition, steps: u64) -> Start {
        let steps = steps % self.values(condition);
        match condition {
            _ if steps == 0 => {}
            Condition::Stepping => {
                let size = if self.ruleset == Ruleset::Ms { 4 } else { 1 };
                start.stepping = (start.stepping % 8 + steps as u8 * size) % 8;
            }
            Condition::FirstSlide => start.first_slide = start.first_slide.turned(steps as u8),
            Condition::Seed => start.seed = start.seed.wrapping_add(steps as u32) & 0x7fff_ffff,
            Condition::BlobModifier => {
                start.blob_modifier = start.blob_modifier.wrapping_add(steps as u8);
            }
        }
        start
    }

    /// Each number below [`count`](Self::count) gives another start, and 0 gives `start` itself.
    pub fn nth(&self, mut start: Start, mut number: u64) -> Start {
        use Condition::{BlobModifier, FirstSlide, Seed, Stepping};
        for condition in [Stepping, FirstSlide, Seed, BlobModifier] {
            start = self.varied(start, condition, number);
            number /= self.values(condition);
        }
        start
    }
}
