//! The MS engine (`rules-ms.md`): its state, and the order of a tick.
//!
//! Actors and tiles are separate things here. Tiles decide who may move and who dies, actors decide
//! who moves, and nothing keeps the two in step.
//!
//! A game is played as Tile World plays it, or as the 1992 program does (19). Each has its own
//! tick, below, and its own file of input rules.

mod actor;
mod blocks;
mod buttons;
mod chip;
mod choices;
mod data_reset;
mod fast_path;
mod ice_blocks;
mod input_1992;
mod input_tile_world;
mod inspect;
mod monsters;
mod reorder;
mod setup;
mod slips;
mod teleports;
mod terrain;
mod trace;
mod travel;

pub use data_reset::Variable;

use crate::engine::CC1_LAST_TICK;
use crate::grid::{Grid, Spot};
use crate::list::{List, reusing_clone};
use crate::log::Log;
use crate::rng::Congruential;
use crate::{Cause, Crash, Glitches, Loss, Mechanic, Outcome, Phase, What, Who};
use actor::{Actor, Chip, Fate};
use chipwright_level::{Dir, Input};
use setup::Fixed;
use slips::Entry;
use std::ops::ControlFlow;
use std::sync::Arc;
use terrain::Cell;

#[derive(Debug)]
pub(crate) struct Ms {
    fixed: Arc<Fixed>,
    map: Grid<Cell>,
    chip: Chip,
    game: Progress,
    monsters: List<Actor>,
    /// The block roll: only blocks that something has looked for.
    blocks: List<Actor>,
    slips: List<Entry>,
}

reusing_clone!(Ms {
    map,
    chip,
    game,
    monsters,
    blocks,
    slips
});

/// What belongs to no actor.
#[derive(Clone, Copy, Debug)]
struct Progress {
    now: u32,
    time: u32,
    time_limit: u16,
    stepping: u8,
    is_1992: bool,
    has_ice_blocks: bool,
    chips_needed: i16,
    pending: Input,
    random: Congruential,
    controller: Option<Dir>,
    /// The first bytes of the 1992 program's variables (19.8).
    header: [u8; 8],
    /// The tick of Chip's last forced step, by which a boost is known.
    last_slid: u32,
    /// How many pushes of ice blocks are under way, one inside another.
    push_depth: u8,
    /// The cell that the program crashed on, if Chip's fate says that it did.
    crashed_at: Spot,
    glitches: Glitches,
    outcome: Option<Outcome>,
    /// Monsters from this place in the list on are newborn.
    first_newborn: usize,
    /// The place on the sliplist that moved last, where a slider is most likely to be found.
    slip_turn: usize,
    monsters_made: u32,
    blocks_made: u32,
    revision: u32,
    // These three spare a search of the lists or the map on ticks that need none.
    any_pivoting: bool,
    any_held: bool,
    destroyed: u32,
}

impl Ms {
    /// The phases of one tick (4.2). Each `?` is a point where the game can end.
    #[inline(always)]
    fn run_phases(&mut self, input: Input, log: &mut impl Log) -> ControlFlow<Outcome> {
        let now = self.game.now;
        self.fill_slot(input);
        if now.is_multiple_of(4) {
            self.start_turn(log);
        }
        if now.is_multiple_of(2) && now > 0 {
            if now.is_multiple_of(4) {
                self.move_monsters(log)?;
            }
            if self.chip.slide.is_some() {
                self.force_chip(log)?;
            }
            if !self.slips.is_empty() {
                self.run_sliplist(log)?;
            }
            self.crush_pinned_chip(log);
            self.check_end()?;
        }
        self.run_clock(log)?;
        self.move_chip(log)
    }

    /// The phases of one tick in 1992 play (19.1).
    #[inline(never)]
    fn run_phases_1992(&mut self, input: Input, log: &mut impl Log) -> ControlFlow<Outcome> {
        let now = self.game.now;
        if now.is_multiple_of(4) {
            self.start_turn(log);
        }
        if now.is_multiple_of(2) && now > 0 {
            self.serve_requests(log)?;
            if now.is_multiple_of(4) {
                self.move_monsters(log)?;
            }
            if self.chip.slide.is_some() {
                self.force_chip_1992(log)?;
            }
            if !self.slips.is_empty() {
                self.run_sliplist(log)?;
            }
            self.crush_pinned_chip(log);
            self.check_end()?;
        }
        self.run_clock(log)?;
        self.take_input_1992(input, log)
    }

    #[inline(always)]
    fn play_tick(&mut self, input: Input, log: &mut impl Log) {
        let flow = if self.is_1992() {
            self.run_phases_1992(input, log)
        } else {
            self.run_phases(input, log)
        };
        if let ControlFlow::Break(outcome) = flow {
            self.game.outcome = Some(outcome);
            log.say(|| (Chip::WHO, self.chip.at.pos(), What::Ended(outcome)));
        }
        if self.game.destroyed > 0 {
            self.forget_the_destroyed();
        }
        self.game.first_newborn = self.monsters.len();
        self.game.now += 1;
    }

    /// Phase 1 (4.3).
    #[inline(always)]
    fn start_turn(&mut self, log: &mut impl Log) {
        log.phase(Phase::TurnStart);
        if self.game.any_pivoting {
            self.finish_pivots();
        }
        self.chip.idle = (self.chip.idle + 1).min(Chip::IDLE_TURNS);
        if self.chip.idle == Chip::IDLE_TURNS {
            self.face_chip(Dir::South);
        }
    }

    /// Phase 6 (4.4).
    #[inline]
    fn run_clock(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        let Progress {
            now, time_limit, ..
        } = self.game;
        self.game.time = now;
        if (time_limit > 0 && now >= 20 * u32::from(time_limit)) || now >= CC1_LAST_TICK {
            log.phase(Phase::Clock);
            self.kill_chip(Cause::OutOfTime, log);
            return self.check_end();
        }
        ControlFlow::Continue(())
    }

    /// 14.1.
    #[inline(always)]
    fn check_end(&self) -> ControlFlow<Outcome> {
        match self.chip.fate {
            Fate::Dead(cause) => ControlFlow::Break(Outcome::Lost(Loss {
                cause,
                at: self.chip.at.pos(),
            })),
            Fate::Crashed => ControlFlow::Break(Outcome::Crash(Crash::Transparency(
                self.game.crashed_at.pos(),
            ))),
            _ if self.chip.exited => ControlFlow::Break(Outcome::Won),
            _ => ControlFlow::Continue(()),
        }
    }

    #[inline(always)]
    pub(crate) fn is_1992(&self) -> bool {
        self.game.is_1992
    }

    #[inline(always)]
    fn report_chip(&self, what: What, log: &mut impl Log) {
        log.say(|| (Chip::WHO, self.chip.at.pos(), what));
    }

    #[inline(always)]
    fn note(&mut self, mechanic: Mechanic, who: Who, at: Spot, log: &mut impl Log) {
        self.game.glitches.note(mechanic);
        log.say(|| (who, at.pos(), What::Mechanic(mechanic)));
    }

    #[inline(always)]
    fn note_chip(&mut self, mechanic: Mechanic, log: &mut impl Log) {
        self.note(mechanic, Chip::WHO, self.chip.at, log);
    }

    /// Notes that terrain, an item or a block has changed.
    #[inline(always)]
    fn revise(&mut self) {
        self.game.revision = self.game.revision.wrapping_add(1);
    }
}
