//! Which actors need a turn in which tick, so that those in mid-step or at rest cost nothing.

use crate::list::List;
use crate::roster::Roster;

/// Actors are known by their places in the list. An alarm can be set less than `HORIZON` ticks ahead.
#[derive(Debug)]
pub(crate) struct Schedule<const HORIZON: usize> {
    awake: Roster,
    /// For each run of 64 actors, who is due in each of the coming ticks.
    alarms: List<[u64; HORIZON]>,
    /// Actors below this place have yet to take this tick's movement turn.
    turn: usize,
}

impl<const HORIZON: usize> Schedule<HORIZON> {
    pub(crate) fn with_capacity(actors: usize) -> Self {
        Self {
            awake: Roster::with_capacity(actors),
            alarms: List::with_capacity(actors.div_ceil(64)),
            turn: usize::MAX,
        }
    }

    #[inline(always)]
    pub(crate) fn wake(&mut self, actor: impl Into<usize>) {
        self.awake.insert(actor.into());
    }

    #[inline(always)]
    pub(crate) fn sleep(&mut self, actor: impl Into<usize>) {
        self.awake.remove(actor.into());
    }

    #[inline(always)]
    pub(crate) fn sleep_until(&mut self, actor: impl Into<usize>, tick: u32) {
        let place: usize = actor.into();
        self.sleep(place);
        if self.alarms.len() <= place / 64 {
            self.alarms.resize(place / 64 + 1, [0; HORIZON]);
        }
        self.alarms[place / 64][tick as usize % HORIZON] |= 1 << (place % 64);
    }

    pub(crate) fn cancel_alarm(&mut self, place: usize, tick: u32) {
        if let Some(alarms) = self.alarms.get_mut(place / 64) {
            alarms[tick as usize % HORIZON] &= !(1 << (place % 64));
        }
    }

    /// Wakes those who are due.
    #[inline(always)]
    pub(crate) fn ring(&mut self, tick: u32) {
        self.awake.absorb(
            self.alarms
                .iter_mut()
                .map(|due| std::mem::take(&mut due[tick as usize % HORIZON])),
        );
    }

    #[inline(always)]
    pub(crate) fn begin_turn(&mut self, actor: impl Into<usize>) {
        self.turn = actor.into();
    }

    #[inline(always)]
    pub(crate) fn end_tick(&mut self) {
        self.turn = usize::MAX;
    }

    /// Whether the actor's movement turn in this tick is still to come.
    #[inline(always)]
    pub(crate) fn has_turn_left(&self, actor: impl Into<usize>) -> bool {
        actor.into() < self.turn
    }

    #[inline(always)]
    pub(crate) fn last_awake_below(&self, end: usize) -> Option<usize> {
        self.awake.last_below(end)
    }

    pub(crate) fn shrink(&mut self) -> usize {
        self.awake.shrink() + self.alarms.shrink()
    }

    /// Forgets every alarm and wakes this many actors, for a list that is new or renumbered.
    pub(crate) fn reset(&mut self, actors: usize) {
        self.alarms.clear();
        self.awake.clear();
        (0..actors).for_each(|place| self.awake.insert(place));
    }
}

impl<const HORIZON: usize> Clone for Schedule<HORIZON> {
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
