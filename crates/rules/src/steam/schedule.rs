//! Who needs a turn in which frame.
//!
//! The rules give every actor two turns a frame, but most do nothing: the actor is in mid-step,
//! waiting for a decision frame, or a block at rest. Those sleep. Whatever changes another actor
//! wakes it, and waking one needlessly is always harmless.

use super::Steam;
use super::actor::Id;
use crate::list::List;
use crate::roster::Roster;
use chipwright_level::Kind;
use chipwright_level::cc2::Terrain;

/// More frames than the longest step.
const HORIZON: usize = 32;

#[derive(Debug)]
pub(super) struct Schedule {
    awake: Roster,
    /// For each run of 64 actors, who is due in each of the coming frames.
    alarms: List<[u64; HORIZON]>,
    /// Actors below this place have yet to take this frame's movement turn.
    turn: usize,
}

impl Schedule {
    pub(super) fn with_capacity(actors: usize) -> Self {
        Self {
            awake: Roster::with_capacity(actors),
            alarms: List::with_capacity(actors.div_ceil(64)),
            turn: usize::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, id: Id) {
        self.awake.insert(id.index());
    }

    #[inline(always)]
    pub(super) fn sleep(&mut self, id: Id) {
        self.awake.remove(id.index());
    }

    #[inline(always)]
    fn sleep_until(&mut self, id: Id, frame: u32) {
        self.sleep(id);
        if self.alarms.len() <= id.index() / 64 {
            self.alarms.resize(id.index() / 64 + 1, [0; HORIZON]);
        }
        self.alarms[id.index() / 64][frame as usize % HORIZON] |= 1 << (id.index() % 64);
    }

    #[inline(always)]
    pub(super) fn begin_frame(&mut self, frame: u32) {
        self.awake.absorb(
            self.alarms
                .iter_mut()
                .map(|due| std::mem::take(&mut due[frame as usize % HORIZON])),
        );
    }

    #[inline(always)]
    pub(super) fn begin_turn(&mut self, id: Id) {
        self.turn = id.index();
    }

    #[inline(always)]
    pub(super) fn end_frame(&mut self) {
        self.turn = usize::MAX;
    }

    /// Whether the actor's movement turn in this frame is still to come.
    #[inline(always)]
    pub(super) fn has_turn_left(&self, id: Id) -> bool {
        id.index() < self.turn
    }

    #[inline(always)]
    pub(super) fn last_awake_below(&self, end: usize) -> Option<Id> {
        self.awake.last_below(end).map(Id::new)
    }

    pub(super) fn shrink(&mut self) -> usize {
        self.awake.shrink() + self.alarms.shrink()
    }

    /// Forgets every alarm and wakes this many actors, for when the list has been renumbered.
    pub(super) fn reset(&mut self, actors: usize) {
        self.alarms.clear();
        self.awake.clear();
        (0..actors).for_each(|place| self.awake.insert(place));
    }
}

impl Clone for Schedule {
    fn clone(&self) -> Self {
        Self {
            awake: self.awake.clone(),
            alarms: self.alarms.clone(),
            turn: self.turn,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.awake.clone_from(&source.awake);
        self.alarms.clone_from(&source.alarms);
    }
}

impl Steam {
    /// After its movement turn, lets an actor sleep through the frames in which its turns would do nothing.
    #[inline(always)]
    pub(super) fn plan_next_visit(&mut self, id: Id) {
        let frame = self.game.frame;
        let actor = &mut self.actors[id.index()];
        if actor.kind.is_player() || actor.kind.is_animation() || actor.snagged {
            return;
        }
        if actor.in_step {
            if actor.plan.is_none() && !actor.stopped_short {
                self.schedule.sleep_until(id, actor.arrival);
            }
            return;
        }
        let tile = &self.map[actor.at];
        if super::terrain::affects_standing(tile, actor) || actor.shove.is_some() {
            return;
        }
        let is_settled = actor.plan.is_none() && !actor.stopped_short;
        if actor.held || actor.kind.is_block() {
            if is_settled && (actor.held || actor.slide.is_none()) {
                self.schedule.sleep(id);
            }
        } else if actor.slide.is_none()
            && actor.kind != Kind::LitTimeBomb
            && (is_settled
                || !matches!(
                    tile.terrain,
                    Terrain::Trap { .. } | Terrain::CloneMachine(_)
                ))
        {
            // Its next decision turn would clear these, and nothing here can hold it before then.
            (actor.plan, actor.stopped_short) = (None, false);
            self.schedule.sleep_until(id, frame + 3 - frame % 3);
        }
    }
}
