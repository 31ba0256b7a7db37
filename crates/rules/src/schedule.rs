//! Which actors need a turn at which moment, so that those in mid-step or at rest cost nothing.

use crate::bit_set::{bit, highest};
use crate::list::List;

/// Actors are known by their places in the list. An alarm can be set less than `HORIZON` moments ahead.
#[derive(Debug)]
pub(crate) struct Schedule<const HORIZON: usize> {
    runs: List<Run<HORIZON>>,
    round: Round,
}

/// 64 places, a bit to each.
#[derive(Clone, Copy, Debug)]
struct Run<const HORIZON: usize> {
    awake: u64,
    /// Who is due at each of the coming moments.
    alarms: [u64; HORIZON],
}

/// How far a tick has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    BeforeMoving,
    Moving,
    AfterMoving,
}

/// A walk through those who are awake, from the highest place down.
#[derive(Clone, Copy, Debug)]
struct Round {
    stage: Stage,
    moment: u32,
    /// Whose turn it is.
    turn: usize,
    /// Those in the same run who are still to come.
    waiting: u64,
}

impl Round {
    const NONE: Self = Self {
        stage: Stage::BeforeMoving,
        moment: 0,
        turn: 0,
        waiting: 0,
    };
}

impl<const HORIZON: usize> Schedule<HORIZON> {
    pub(crate) fn with_capacity(actors: usize) -> Self {
        Self {
            runs: List::with_capacity(actors.div_ceil(64)),
            round: Round::NONE,
        }
    }

    /// Wakes an actor whose place may be new.
    pub(crate) fn enrol(&mut self, actor: impl Into<usize>) {
        let place: usize = actor.into();
        while self.runs.len() <= place / 64 {
            self.runs.push(Run {
                awake: 0,
                alarms: [0; HORIZON],
            });
        }
        self.wake(place);
    }

    /// The actor has a turn in the round under way, unless that has passed its place.
    #[inline(always)]
    pub(crate) fn wake(&mut self, actor: impl Into<usize>) {
        let place: usize = actor.into();
        self.runs[place / 64].awake |= bit(place);
        if place < self.round.turn && place / 64 == self.round.turn / 64 {
            self.round.waiting |= bit(place);
        }
    }

    #[inline(always)]
    pub(crate) fn sleep(&mut self, actor: impl Into<usize>) {
        let place: usize = actor.into();
        self.runs[place / 64].awake &= !bit(place);
        if place / 64 == self.round.turn / 64 {
            self.round.waiting &= !bit(place);
        }
    }

    /// For the actor whose turn it is.
    #[inline(always)]
    pub(crate) fn sleep_until(&mut self, actor: impl Into<usize>, moment: u32) {
        let place: usize = actor.into();
        let run = &mut self.runs[place / 64];
        run.awake &= !bit(place);
        run.alarms[moment as usize % HORIZON] |= bit(place);
    }

    pub(crate) fn cancel_alarm(&mut self, place: usize, moment: u32) {
        self.runs[place / 64].alarms[moment as usize % HORIZON] &= !bit(place);
    }

    /// Begins a round of those who are awake, or due at this moment.
    #[inline(always)]
    pub(crate) fn begin_round(&mut self, stage: Stage, moment: u32) {
        self.round = Round {
            stage,
            moment,
            turn: self.runs.len() * 64,
            waiting: 0,
        };
    }

    #[inline(always)]
    pub(crate) fn next_turn(&mut self) -> Option<usize> {
        let round = &mut self.round;
        let mut index = round.turn / 64;
        while round.waiting == 0 {
            index = index.wrapping_sub(1);
            let Some(run) = self.runs.get_mut(index) else {
                round.turn = 0;
                return None;
            };
            run.awake |= std::mem::take(&mut run.alarms[round.moment as usize % HORIZON]);
            round.waiting = run.awake;
        }
        round.turn = highest(index, round.waiting);
        round.waiting &= round.waiting - 1;
        Some(round.turn)
    }

    #[inline(always)]
    pub(crate) fn end_tick(&mut self) {
        self.round.stage = Stage::BeforeMoving;
    }

    /// Whether the actor's movement turn in this tick is still to come.
    #[inline(always)]
    pub(crate) fn has_turn_left(&self, actor: impl Into<usize>) -> bool {
        self.round.stage == Stage::BeforeMoving || self.is_waiting_to_move(actor)
    }

    /// Whether the movement phase has begun, and has yet to reach the actor.
    #[inline(always)]
    pub(crate) fn is_waiting_to_move(&self, actor: impl Into<usize>) -> bool {
        self.round.stage == Stage::Moving && actor.into() < self.round.turn
    }

    pub(crate) fn shrink(&mut self) -> usize {
        self.runs.shrink()
    }

    /// Forgets every alarm and wakes this many actors, for a list that is new or renumbered.
    pub(crate) fn reset(&mut self, actors: usize) {
        self.runs.clear();
        (0..actors).for_each(|place| self.enrol(place));
    }
}

/// A game is copied between ticks, when no round is under way.
impl<const HORIZON: usize> Clone for Schedule<HORIZON> {
    fn clone(&self) -> Self {
        Self {
            runs: self.runs.clone(),
            round: Round::NONE,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.runs.clone_from(&source.runs);
    }
}
