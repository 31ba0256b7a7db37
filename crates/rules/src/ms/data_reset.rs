//! Data resetting: a clone machine in the row below the map, in 1992 play (19.8).
//!
//! The program keeps the lower layer straight after the upper, and its variables after that. So
//! cell (x, 32) has the lower tile of (x, 0) on top, and a byte of those variables underneath.

use super::Ms;
use super::actor::Fate;
use super::blocks::admits_block;
use super::terrain::{Cell, is_machinery};
use super::travel::Attempt;
use crate::grid::{Packed, Spot};
use crate::log::Log;
use crate::{Cause, Mechanic, Motive, What};
use chipwright_level::Dir;
use chipwright_level::cc1::Tile;

/// One of the 1992 program's variables, which a clone connection to row 32 reads and resets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`name` says what each is")]
pub enum Variable {
    LevelNumber,
    LevelCount,
    TimeLimit,
    ChipsAtStart,
    Column,
    Row,
    Sliding,
    Queue,
    Fate,
}

impl Variable {
    /// The one whose low or high byte lies under this column, if that is known.
    pub const fn under(column: u8) -> Option<Self> {
        Some(match column / 2 {
            0 => Self::LevelNumber,
            1 => Self::LevelCount,
            2 => Self::TimeLimit,
            3 => Self::ChipsAtStart,
            4 => Self::Column,
            5 => Self::Row,
            6 => Self::Sliding,
            7 => Self::Queue,
            11 => Self::Fate,
            _ => return None,
        })
    }

    /// What it holds, as a noun phrase.
    pub const fn name(self) -> &'static str {
        match self {
            Self::LevelNumber => "the level's number",
            Self::LevelCount => "the number of levels",
            Self::TimeLimit => "the time limit at the start",
            Self::ChipsAtStart => "the chips needed at the start",
            Self::Column => "Chip's column",
            Self::Row => "Chip's row",
            Self::Sliding => "whether Chip is sliding",
            Self::Queue => "whether a key is queued",
            Self::Fate => "Chip's fate",
        }
    }
}

impl Ms {
    /// A red button whose target is (`column`, 32).
    #[cold]
    pub(super) fn clone_from_below(&mut self, column: u8, log: &mut impl Log) {
        let (top, origin) = (Spot::in_row(column, 0), Spot::in_row(column, 32));
        let entry = origin.beside(Dir::North);
        let template = self.map[top].lower;
        let Some(variable) =
            Variable::under(column).filter(|_| template.is(Tile::CloneBlock(Dir::North)))
        else {
            return;
        };
        let from = Cell {
            upper: template,
            lower: Packed::load(Tile::from_code(self.read_byte(variable, column))),
        };
        if !from.lets_out(Dir::North, false) || !admits_block(self.map[entry], Dir::North) {
            return;
        }
        let block = self.add_block(origin);
        log.say(|| (self[block].who(), entry.pos(), What::Cloned));
        self.enter_from_off_map(block, from, entry, Attempt::new(Motive::Clone), log);
        if !from.is_on_machine() {
            let mut left = Packed::load(Tile::from_code(self.read_byte(variable, column)));
            // Machinery that the level did not start with never works.
            left.mark(is_machinery(left.tile()));
            self.map[top].lower = left;
            self.clear_byte(variable, column);
            self.revise();
            self.note(Mechanic::DataReset(variable), self[block].who(), entry, log);
        }
    }

    fn read_byte(&self, variable: Variable, column: u8) -> u8 {
        let chip = self.chip.landing.unwrap_or(self.chip.at).pos();
        match variable {
            Variable::LevelNumber
            | Variable::LevelCount
            | Variable::TimeLimit
            | Variable::ChipsAtStart => self.game.header[usize::from(column)],
            _ if column % 2 == 1 => 0,
            Variable::Column => chip.x,
            Variable::Row => chip.y,
            Variable::Sliding => self.chip.slide.is_some().into(),
            Variable::Queue => self.chip.requests.queue.is_some().into(),
            Variable::Fate => match self.chip.fate {
                Fate::Alive | Fate::Crashed => 0,
                Fate::Dead(Cause::Burned) => 1,
                Fate::Dead(Cause::Drowned) => 2,
                Fate::Dead(Cause::Bombed) => 3,
                Fate::Dead(Cause::Hit(kind)) if !kind.is_block() => 5,
                Fate::Dead(_) | Fate::Pinned => 4,
            },
        }
    }

    fn clear_byte(&mut self, variable: Variable, column: u8) {
        let chip = &mut self.chip;
        let at = chip.landing.as_mut().unwrap_or(&mut chip.at);
        match variable {
            Variable::LevelNumber
            | Variable::LevelCount
            | Variable::TimeLimit
            | Variable::ChipsAtStart => self.game.header[usize::from(column)] = 0,
            _ if column % 2 == 1 => {}
            Variable::Column => *at = Spot::in_row(0, at.pos().y),
            Variable::Row => *at = Spot::in_row(at.pos().x, 0),
            Variable::Sliding => chip.slide = None,
            Variable::Queue => chip.requests.queue = None,
            Variable::Fate if chip.fate == Fate::Crashed => {}
            Variable::Fate => chip.fate = Fate::Alive,
        }
    }
}
