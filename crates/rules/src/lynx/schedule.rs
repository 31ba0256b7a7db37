//! Who needs a turn in which tick.
//!
//! The rules visit every slot in each phase, but most visits do nothing: the actor is in mid-step,
//! at rest, or [boxed in](super::boxed). Those sleep, which changes no outcome.

use super::Lynx;
use super::actor::{Actor, Slot};
use super::motion::{MoveResult, monster_speed};
use super::terrain::traits;
use crate::Phase;
use crate::log::Log;
use crate::schedule::Stage;
use chipwright_level::Kind;

/// It has two moments to a tick, and looks as far ahead as a blob's step.
pub(super) type Schedule = crate::schedule::Schedule<16>;

#[inline(always)]
fn moment(tick: u32, stage: Stage) -> u32 {
    2 * tick + u32::from(stage != Stage::BeforeMoving)
}

impl Lynx {
    /// Goes through the slots that are awake, from the highest to Chip's.
    #[inline(always)]
    fn each_slot<L: Log>(
        &mut self,
        stage: Stage,
        log: &mut L,
        visit: impl Fn(&mut Self, Slot, &mut L),
    ) {
        self.schedule
            .begin_round(stage, moment(self.game.now, stage));
        while let Some(slot) = self.schedule.next_turn() {
            visit(self, slot, log);
        }
    }

    /// The decision phase's walk of the list.
    #[inline(always)]
    pub(super) fn each_decision<L: Log>(
        &mut self,
        log: &mut L,
        decide: impl Fn(&mut Self, Slot, &mut L),
    ) {
        if L::ON {
            self.wake_for_listener();
        }
        self.turn_the_boxed_in();
        self.each_slot(Stage::BeforeMoving, log, decide);
    }

    /// The movement phase's walk of the list.
    #[inline(always)]
    pub(super) fn each_turn<L: Log>(
        &mut self,
        log: &mut L,
        take_turn: impl Fn(&mut Self, Slot, &mut L) -> MoveResult,
    ) {
        self.each_slot(
            Stage::Moving,
            log,
            #[inline(always)]
            |lynx, slot, log| {
                let is_done = !L::ON && lynx.take_plain_turn(slot);
                if !is_done && take_turn(lynx, slot, log) != MoveResult::Destroyed {
                    lynx.sleep_through_step(slot);
                }
            },
        );
    }

    /// The teleport phase, on the ticks that have anybody on a teleport.
    #[inline(always)]
    pub(super) fn each_on_teleport<L: Log>(
        &mut self,
        log: &mut L,
        teleport: impl Fn(&mut Self, Slot, &mut L),
    ) {
        if std::mem::take(&mut self.game.any_on_teleport) {
            log.phase(Phase::Teleport);
            self.each_slot(Stage::AfterMoving, log, teleport);
        }
    }

    #[inline(always)]
    pub(super) fn end_tick(&mut self) {
        self.schedule.end_tick();
        self.game.now += 1;
    }

    /// Stops visiting an actor at rest that neither chooses nor is affected by its terrain.
    #[inline(always)]
    pub(super) fn sleep_if_idle(&mut self, slot: Slot) {
        let actor = &self.slots[slot];
        if actor.intent.is_none() && !traits(self.map[actor.at]).is_restless && !self.game.pedantic
        {
            self.schedule.sleep(slot);
        }
    }

    /// Lets a monster or block sleep until its last step. Nothing can hurry it, unless it is entering a trap.
    #[inline(always)]
    fn sleep_through_step(&mut self, slot: Slot) {
        let Some(actor) = self.slots.get(slot) else {
            return;
        };
        if actor.distance == 0
            || self.game.pedantic
            || actor.kind == Kind::Chip
            || actor.kind.is_animation()
            || traits(self.map[actor.at]).confines
        {
            return;
        }
        let speed = self.speed(actor);
        let arrival = self.game.now + u32::from(actor.distance >> speed.trailing_zeros());
        let actor = &mut self.slots[slot];
        (actor.distance, actor.arrival) = (speed, Some(arrival as u8));
        self.schedule
            .sleep_until(slot, moment(arrival, Stage::Moving));
    }

    /// The eighths of a cell that an actor has still to go.
    #[inline(always)]
    pub(super) fn distance(&self, slot: Slot) -> u8 {
        let actor = &self.slots[slot];
        actor.arrival.map_or(actor.distance, |arrival| {
            let steps = arrival
                .wrapping_sub(self.game.now as u8)
                .wrapping_add(self.schedule.has_turn_left(slot).into());
            steps * monster_speed(actor.kind, traits(self.map[actor.at]).is_slippery)
        })
    }

    /// Wakes an actor, which may be asleep in mid-step, before something happens to it.
    pub(super) fn wake(&mut self, slot: Slot) {
        self.unbox(slot);
        let distance = self.distance(slot);
        let actor = &mut self.slots[slot];
        if let Some(arrival) = actor.arrival.take() {
            self.schedule
                .cancel_alarm(slot, next_visit(actor, arrival.into()));
        }
        actor.distance = distance;
        self.schedule.wake(slot);
    }

    /// A listener is told of every refusal and every arrival.
    fn wake_for_listener(&mut self) {
        self.free_the_boxed_in();
        for slot in 0..self.slots.len() {
            if self.slots[slot].arrival.is_some() && self.slots[slot].distance == 0 {
                self.wake(slot);
            }
        }
    }
}

#[inline(always)]
pub(super) fn next_visit(sleeper: &Actor, arrival: u32) -> u32 {
    if sleeper.distance > 0 {
        moment(arrival, Stage::Moving)
    } else {
        moment(arrival + 1, Stage::BeforeMoving)
    }
}
