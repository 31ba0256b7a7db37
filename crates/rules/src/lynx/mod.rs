//! The Lynx engine (`rules-lynx.md`): its state, and the order of a tick.

mod actor;
mod arrival;
mod blocks;
mod boxed;
mod buttons;
mod chip;
mod deaths;
mod fast_path;
mod inspect;
mod monsters;
mod motion;
mod reorder;
mod schedule;
mod setup;
mod slips;
mod teleports;
mod terrain;
mod trace;

use crate::bit_set::BitSet;
use crate::engine::CC1_LAST_TICK;
use crate::grid::{Grid, Packed, Spot};
use crate::list::{List, reusing_clone};
use crate::log::Log;
use crate::rng::{Congruential, ShiftRegister};
use crate::{Cause, Glitches, Loss, Outcome, Phase, What};
use actor::{Actor, CHIP, Slot};
use chipwright_level::cc1::Tile;
use chipwright_level::{Button, Dir, Input, Keys, Kind};
use motion::MoveResult;
use schedule::Schedule;
use setup::Fixed;
use std::sync::Arc;
use terrain::CellSet;

/// Counts from the moment that a game is decided until it stops (4.2).
const ENDING: u8 = 13;

#[derive(Debug)]
pub(crate) struct Lynx {
    fixed: Arc<Fixed>,
    /// The terrain. A marked tile is a claimed cell. Toggle walls flip here at once, while
    /// `toggle_pending` says that the player does not see it yet (14.1).
    map: Grid<Packed>,
    /// The cells that have a splash mark.
    splashes: CellSet,
    game: Progress,
    slots: List<Actor>,
    /// The slots that a phase could change are awake. The rest are vacant, in mid-step, or idle until something moves them.
    schedule: Schedule,
    /// The monsters that are [boxed in](boxed), those of them that turn back on each tick, and the cells that keep them in.
    boxed: BitSet,
    pacing: BitSet,
    awaited: CellSet,
}

reusing_clone!(Lynx {
    map,
    splashes,
    game,
    slots,
    schedule,
    boxed,
    pacing,
    awaited
});

/// What belongs to no actor.
#[derive(Clone, Copy, Debug)]
struct Progress {
    now: u32,
    time: u32,
    time_limit: u16,
    stepping: u8,
    pedantic: bool,
    chips_needed: i16,
    keys: [i16; 4],
    boots: [bool; 4],
    held: Keys,
    stuck: bool,
    won: bool,
    first_death: Option<Loss>,
    /// The count left, once the ending has begun.
    ending: Option<u8>,
    outcome: Option<Outcome>,
    toggle_pending: bool,
    dial: Dir,
    walkers: ShiftRegister,
    blobs: Congruential,
    breached: bool,
    pending_wall: Option<Spot>,
    /// The cell that Chip means to enter in this tick, and the last monster to leave it (12.2).
    watched: Option<Spot>,
    remembered: Option<Slot>,
    revision: u32,
    glitches: Glitches,
    // These two spare a walk of the list on ticks that need none.
    any_turn_order: bool,
    any_on_teleport: bool,
}

impl Lynx {
    /// The phases of one tick (3).
    #[inline(always)]
    fn play_tick(&mut self, input: Input, log: &mut impl Log) {
        if input != Input::None {
            self.game.held = input.keys();
        }
        self.open(log);
        log.phase(Phase::Decision);
        self.each_decision(log, Self::decide);
        self.watch_chips_path();
        log.phase(Phase::Movement);
        self.each_turn(log, Self::take_turn);
        self.each_on_teleport(log, Self::try_teleport);
        self.close(log);
        self.end_tick();
    }

    #[inline(always)]
    fn open(&mut self, log: &mut impl Log) {
        log.phase(Phase::Opening);
        let Progress {
            now, time_limit, ..
        } = self.game;
        if self.game.ending.is_none() {
            self.game.time = now;
            if self.game.won {
                self.game.ending = Some(ENDING);
            } else if (time_limit > 0 && now >= 20 * u32::from(time_limit)) || now >= CC1_LAST_TICK
            {
                self.kill_chip(Cause::OutOfTime, log);
            }
        }
        if std::mem::take(&mut self.game.any_turn_order) {
            self.turn_tanks(log);
        }
        if std::mem::take(&mut self.game.toggle_pending) {
            self.revise();
        }
    }

    /// A slot's part in the decision phase. Nobody moves, so everybody decides on the same positions.
    #[inline(always)]
    fn decide(&mut self, slot: Slot, log: &mut impl Log) {
        let actor = &self.slots[slot];
        if actor.is_monster() {
            self.decide_for_monster(slot, log);
        } else if actor.kind.is_animation() {
            self.count_down(slot, log);
        } else if actor.distance > 0 {
            if slot == CHIP {
                self.report_waiting_input(log);
            }
        } else if actor.kind == Kind::Chip {
            self.steer_chip(slot, log);
        } else {
            self.yield_to_terrain(slot);
        }
    }

    /// A slot's turn in the movement phase.
    #[inline(always)]
    fn take_turn(&mut self, slot: Slot, log: &mut impl Log) -> MoveResult {
        if slot == CHIP && self.game.won {
            return MoveResult::Stayed;
        }
        let result = self.advance(slot, log);
        if result == MoveResult::Destroyed {
            return result;
        }
        let actor = &mut self.slots[slot];
        (actor.intent, actor.slide) = (None, None);
        let Actor { at, distance, .. } = *actor;
        if self.game.pedantic && slot != CHIP && self.map[at].is(Tile::RecessedWall) {
            self.game.pending_wall = Some(self.slots[CHIP].at);
        }
        if distance == 0 && self.map[at].is(Tile::Button(Button::Brown)) {
            self.hold_brown_button(slot, log);
        }
        result
    }

    #[inline(always)]
    fn close(&mut self, log: &mut impl Log) {
        if self.game.pending_wall.is_some() || self.game.ending.is_some() {
            log.phase(Phase::Closing);
            self.build_pending_wall(log);
            self.count_ending(log);
        }
    }

    /// 17.4.
    fn build_pending_wall(&mut self, log: &mut impl Log) {
        let Some(wall) = self.game.pending_wall else {
            return;
        };
        let Actor { at, hidden, .. } = self.slots[CHIP];
        if !hidden {
            if self.map[at].is(Tile::Trap) {
                self.work_trap(at, CHIP, log);
            }
            self.set_terrain(wall, Tile::Wall);
        }
        self.game.pending_wall = None;
    }

    fn count_ending(&mut self, log: &mut impl Log) {
        self.game.ending = self.game.ending.map(|count| count - 1);
        if self.game.ending == Some(0)
            && let Some(outcome) = self.result()
        {
            self.game.outcome = Some(outcome);
            self.report(CHIP, What::Ended(outcome), log);
        }
    }

    /// How the game would end if it stopped now.
    fn result(&self) -> Option<Outcome> {
        if self.game.won {
            Some(Outcome::Won)
        } else {
            self.game.first_death.map(Outcome::Lost)
        }
    }

    /// 4.1.
    #[inline(always)]
    fn beat(&self) -> u32 {
        self.game.now + u32::from(self.game.stepping)
    }

    #[inline(always)]
    fn set_terrain(&mut self, at: Spot, tile: Tile) {
        self.map[at].set(tile);
        self.stir(at);
        self.revise();
    }

    #[inline(always)]
    fn unclaim(&mut self, at: Spot) {
        self.map[at].mark(false);
        self.stir(at);
    }

    /// Notes that terrain or a block has changed.
    #[inline(always)]
    fn revise(&mut self) {
        self.game.revision = self.game.revision.wrapping_add(1);
    }
}
