//! The MS engine (`rules-ms.md`): its state, and the order of a tick.
//!
//! Actors and tiles are separate things here. Tiles decide who may move and who dies, actors decide
//! who moves, and nothing keeps the two in step.

mod actor;
mod blocks;
mod buttons;
mod chip;
mod choices;
mod input;
mod inspect;
mod monsters;
mod reorder;
mod roaming;
mod setup;
mod slips;
mod teleports;
mod terrain;
mod trace;
mod travel;

use crate::engine::CC1_LAST_TICK;
use crate::grid::{Grid, Spot};
use crate::list::{List, reusing_clone};
use crate::log::Log;
use crate::rng::Congruential;
use crate::{Cause, Loss, Outcome, Phase, What};
use actor::{Actor, Chip, Fate};
use chipwright_level::{Dir, Input, MouseTiming};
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
    mouse_timing: MouseTiming,
    chips_needed: i16,
    pending: Input,
    random: Congruential,
    controller: Option<Dir>,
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
    any_destroyed: bool,
}

impl Ms {
    /// The phases of one tick (4.2). Each `?` is a point where the game can end.
    #[inline(always)]
    fn run_phases(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        let now = self.game.now;
        let mut footing = input::Footing::Plain;
        if now.is_multiple_of(4) {
            self.start_turn(log);
        }
        if now.is_multiple_of(2) && now > 0 {
            if now.is_multiple_of(4) {
                self.move_monsters(log)?;
            }
            if self.chip.slide.is_some() {
                footing = self.force_chip(log)?;
            }
            if !self.slips.is_empty() {
                self.run_sliplist(log)?;
            }
            self.crush_pinned_chip(log);
            self.check_end()?;
        }
        self.run_clock(log)?;
        self.move_chip(footing, log)
    }

    #[inline(always)]
    fn play_tick(&mut self, input: Input, log: &mut impl Log) {
        if input != Input::None {
            self.fill_slot(input);
        }
        if let ControlFlow::Break(outcome) = self.run_phases(log) {
            self.game.outcome = Some(outcome);
            log.say(|| (Chip::WHO, self.chip.at.pos(), What::Ended(outcome)));
        }
        if self.game.any_destroyed {
            self.forget_the_destroyed();
        }
        self.game.first_newborn = self.monsters.len();
        self.game.now += 1;
    }

    /// Phase 1 (4.3).
    #[inline]
    fn start_turn(&mut self, log: &mut impl Log) {
        log.phase(Phase::TurnStart);
        if self.game.any_pivoting {
            self.finish_pivots();
        }
        self.chip.idle = (self.chip.idle + 1).min(Chip::BORED);
        if self.chip.idle == Chip::BORED {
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
            _ if self.chip.exited => ControlFlow::Break(Outcome::Won),
            _ => ControlFlow::Continue(()),
        }
    }

    /// Notes that terrain, an item or a block has changed.
    #[inline(always)]
    fn revise(&mut self) {
        self.game.revision = self.game.revision.wrapping_add(1);
    }

    /// Whether a connection's button counts as held down (13.1).
    fn is_weighed_down(&self, button: Option<Spot>) -> bool {
        button.is_some_and(|button| !self.map[button].upper.is(terrain::BROWN_BUTTON))
    }
}
