//! Sparing monsters and blocks the ticks of a step in which nothing happens to them.
//!
//! This changes no outcome. One that coasts sleeps until its last step. A monster whose move
//! touches nothing else strolls: it sets off by a short cut, and sleeps until its next decision.

use super::Lynx;
use super::actor::{Actor, CHIP, Slot, WHOLE_CELL};
use super::motion::monster_speed;
use super::terrain::{traits, ways_in};
use crate::schedule::Stage;

/// It has two moments to a tick, and looks as far ahead as a blob's step.
pub(super) type Schedule = crate::schedule::Schedule<16>;

#[inline(always)]
pub(super) fn moment(tick: u32, stage: Stage) -> u32 {
    2 * tick + u32::from(stage != Stage::BeforeMoving)
}

impl Lynx {
    /// Plays a monster's movement turn if it concerns nobody else, and returns whether it did.
    #[inline(always)]
    pub(super) fn stroll(&mut self, slot: Slot) -> bool {
        let chip = self.slots[CHIP].at;
        let monster = &mut self.slots[slot];
        let (kind, from) = (monster.kind, monster.at);
        if !monster.is_monster() || monster.distance > 0 || self.game.pedantic {
            return false;
        }
        let here = traits(self.map[from]);
        let Some(dir) = monster.intent.or(monster.slide) else {
            return !here.is_restless;
        };
        let to = from.beside(dir);
        let ways = here.free_exits.and(from.ways());
        if !ways.and(ways_in(self.map[to], kind)).has(dir) {
            if !here.is_restless {
                (monster.facing, monster.intent, monster.slide) = (dir, None, None);
            }
            return !here.is_restless;
        }
        let there = traits(self.map[to]);
        if to == chip || there.confines || self.splashes.has(to) || self.eyed.has(from) {
            return false;
        }
        self.map[from].mark(false);
        self.map[to].mark(true);
        if self.game.watched == Some(from) {
            self.game.remembered = Some(slot);
        }
        let speed = monster_speed(kind, there.is_slippery);
        let arrival = self.game.now + u32::from(WHOLE_CELL >> speed.trailing_zeros()) - 1;
        (monster.at, monster.arrival) = (to, Some(arrival as u8));
        (monster.facing, monster.intent, monster.slide) = (dir, None, None);
        monster.distance = if there.has_effect { speed } else { 0 };
        self.schedule
            .sleep_until(slot, next_visit(monster, arrival));
        true
    }

    /// Lets a monster or block sleep until its last step. Nothing can hurry it, unless it is entering a trap.
    #[inline(always)]
    pub(super) fn coast(&mut self, slot: Slot) {
        let actor = &self.slots[slot];
        if actor.kind.is_animation() || traits(self.map[actor.at]).confines {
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

    /// Ends an actor's coasting, before something happens to it.
    pub(super) fn rouse(&mut self, slot: Slot) {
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

    /// A listener is told of every arrival.
    pub(super) fn rouse_strollers(&mut self) {
        for slot in 0..self.slots.len() {
            if self.slots[slot].arrival.is_some() && self.slots[slot].distance == 0 {
                self.rouse(slot);
            }
        }
    }
}

#[inline(always)]
fn next_visit(coaster: &Actor, arrival: u32) -> u32 {
    if coaster.distance > 0 {
        moment(arrival, Stage::Moving)
    } else {
        moment(arrival + 1, Stage::BeforeMoving)
    }
}
