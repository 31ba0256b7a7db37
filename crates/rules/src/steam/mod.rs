//! The Steam engine (`rules-steam*.md`): its state, and the order of a frame.
//!
//! Looking has consequences, effects are immediate, and nothing is abandoned half way: an actor
//! destroyed in the middle of a rule finishes it as an animation. So kinds are read afresh.
//!
//! To add an element: `terrain.rs` and `items.rs` say what each does at each moment of a step, and
//! `monsters.rs` how each monster chooses. Families with more to say have a file of their own.

mod actor;
mod blocks;
mod bombs;
mod buttons;
mod circuits;
mod convert;
mod deaths;
mod inspect;
mod inventory;
mod items;
mod map;
mod monsters;
mod players;
mod power;
mod probe;
mod railroads;
mod reorder;
mod schedule;
mod setup;
mod slips;
mod stalls;
mod steps;
mod teleports;
mod terrain;
mod tile;
mod trace;

pub use convert::{ConversionLoss, ConversionLossKind, Converted, steam_board};

use crate::list::{List, reusing_clone};
use crate::log::Log;
use crate::rng::ShiftRegister;
use crate::{Cause, Crash, Glitches, Loss, Motive, Outcome, Phase, What};
use actor::{Actor, Id};
use chipwright_level::{Dir, Input, Keys, Kind, Pos};
use map::Map;
use power::Power;
use schedule::Schedule;
use setup::Fixed;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Steam {
    fixed: Arc<Fixed>,
    map: Map,
    game: Progress,
    /// Oldest first. Actors act from the end.
    actors: List<Actor>,
    schedule: Schedule,
    power: Power,
    /// How many brown buttons are pressing each trap.
    presses: List<u32>,
}

reusing_clone!(Steam {
    map,
    game,
    actors,
    schedule,
    power,
    presses
});

/// What belongs to no actor and no cell.
#[derive(Clone, Copy, Debug)]
struct Progress {
    frame: u32,
    /// Frames left; 0 in an untimed level.
    clock: u32,
    timed: bool,
    clock_stopped: bool,
    chips_needed: u32,
    bonus: i32,
    players_left: i32,
    /// Each controller's player. Only split screen has a second.
    active: [Option<Id>; 2],
    /// The last player to have been active, for the view after it dies or leaves.
    last_seen: Option<Actor>,
    /// This frame's keys, less those used up.
    keys: Keys,
    random: ShiftRegister,
    blob_modifier: u8,
    next_random_force: Dir,
    green_pressed: bool,
    blue_pressed: bool,
    yellow_pressed: Option<Dir>,
    death: Option<Loss>,
    crash: Option<Crash>,
    outcome: Option<Outcome>,
    actors_made: u32,
    vanished: usize,
    /// How many pushes are under way, one inside another.
    push_depth: u16,
    /// A count of pushes that succeeded, to tell whether a probe made one.
    pushes: u32,
    /// The last frame in which a time bomb blasted a ring that is not its last.
    last_blast: u32,
    /// Whether yellow teleports can be picked up (E8.2).
    yellow_is_loose: bool,
    glitches: Glitches,
}

impl Steam {
    /// The phases of one frame (4). A frame always runs to its end.
    #[inline(always)]
    fn play_frame<L: Log>(&mut self, input: Input, log: &mut L) {
        self.begin_frame::<L>();
        self.game.keys = input.keys();
        self.run_clock();
        log.phase(Phase::Devices);
        self.run_jet_life();
        self.run_devices(log);
        log.phase(Phase::Decision);
        self.each_decision(log, Self::decide);
        log.phase(Phase::Movement);
        self.each_turn(log, Self::take_turn);
        log.phase(Phase::Power);
        self.spread_power();
        self.give_verdict(log);
        self.run_deferred_buttons(log);
        self.forget_the_vanished();
        self.game.frame += 1;
    }

    #[inline(always)]
    fn is_decision_frame(&self) -> bool {
        self.game.frame.is_multiple_of(3)
    }

    #[inline(always)]
    fn run_clock(&mut self) {
        if !self.game.clock_stopped {
            self.game.clock = self.game.clock.saturating_sub(1);
        }
    }

    /// The decision turn (5).
    #[inline(always)]
    fn decide(&mut self, id: Id, log: &mut impl Log) {
        let is_decision_frame = self.is_decision_frame();
        let actor = &mut self[id];
        (actor.stopped_short, actor.stalled) = (false, false);
        if actor.kind.is_animation() {
            self.fade(id);
        } else if actor.in_step || actor.held {
            self.report_ignored_keys(id, log);
        } else if actor.kind.is_player() {
            self.play(id, log);
        } else if let Some(shove) = actor.shove.take() {
            (actor.plan, actor.committed) = (Some(shove), true);
        } else if actor.slide.is_some() {
            actor.plan = Some(actor.facing);
        } else {
            actor.plan = None;
            if actor.kind == Kind::LitTimeBomb {
                self.burn_fuse(id, log);
            } else if is_decision_frame {
                self.choose(id, log);
            }
        }
    }

    /// The movement turn (4.1).
    #[inline(always)]
    fn take_turn(&mut self, id: Id, log: &mut impl Log) {
        let frame = self.game.frame;
        let actor = &mut self[id];
        let arrives = actor.in_step && frame >= actor.arrival;
        if actor.in_step {
            (actor.plan, actor.snagged) = (None, false);
            if arrives {
                self.arrive(id, log);
            }
        } else if let Some(plan) = actor.plan {
            let motive = match (actor.shove.take(), std::mem::take(&mut actor.committed)) {
                (None, false) if actor.slide.is_some() && plan == actor.facing => Motive::Slide,
                (None, false) => Motive::Choice,
                _ => Motive::Push,
            };
            self.attempt(id, plan, motive, log);
            self[id].snagged = false;
        } else {
            actor.snagged = false;
        }
        if !self[id].in_step && !self[id].vanished {
            self.stand(id, arrives, log);
        }
    }

    /// 11.4.
    #[inline(always)]
    fn give_verdict(&mut self, log: &mut impl Log) {
        let Progress {
            crash,
            death,
            players_left,
            clock,
            clock_stopped,
            ..
        } = self.game;
        let outcome = if let Some(crash) = crash {
            Outcome::Crash(crash)
        } else if players_left == 0 {
            if death.is_none() {
                self.run_clock();
            }
            Outcome::Won
        } else if clock == 1 && !clock_stopped {
            self.game.clock = 0;
            Outcome::Lost(Loss {
                cause: Cause::OutOfTime,
                at: self.focus(),
            })
        } else if let Some(loss) = death {
            Outcome::Lost(loss)
        } else {
            return;
        };
        self.game.outcome = Some(outcome);
        log.phase(Phase::Verdict);
        log.put(None, self.focus(), What::Ended(outcome));
    }

    /// Where the active player is, or last was.
    fn focus(&self) -> Pos {
        self.game.active[0]
            .map(|id| self[id])
            .or(self.game.last_seen)
            .map_or_else(Pos::default, |player| player.at)
    }
}
