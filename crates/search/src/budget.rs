//! Driving searches to a limit of time or states. This is the only part of the crate that reads a clock.

use crate::Search;
use std::time::Duration;
use web_time::Instant;

/// Short enough to fit in a frame, and to answer Ctrl+C at once.
const SLICE: Duration = Duration::from_millis(4);
/// The most states between two looks at the clock.
const MOST_STATES: u64 = 1024;

/// What one or more searches may spend. Only time inside [`advance`](Self::advance) counts, so a
/// search in a hidden page loses none.
#[derive(Clone, Debug)]
pub struct Budget {
    time: Option<Duration>,
    states: Option<u64>,
    time_spent: Duration,
    states_spent: u64,
    /// States between two looks at the clock. On some maps a state costs a thousand times what it does on others.
    batch: u64,
}

impl Budget {
    /// With neither limit, a search runs until it has finished.
    pub fn new(time: Option<Duration>, states: Option<u64>) -> Self {
        Self {
            time,
            states,
            time_spent: Duration::ZERO,
            states_spent: 0,
            batch: 1,
        }
    }

    /// A limit on time alone.
    pub fn of_time(time: Duration) -> Self {
        Self::new(Some(time), None)
    }

    /// A limit on states alone, under which a search is repeatable.
    pub fn of_states(states: u64) -> Self {
        Self::new(None, Some(states))
    }

    /// The share of the nearer limit that is used, from 0 to 1.
    pub fn used(&self) -> f32 {
        if self.is_spent() {
            return 1.0;
        }
        let time = self
            .time
            .map_or(0.0, |time| self.time_spent.div_duration_f32(time));
        let states = self
            .states
            .map_or(0.0, |states| self.states_spent as f32 / states as f32);
        time.max(states)
    }

    /// Whether a limit has been reached.
    fn is_spent(&self) -> bool {
        self.time.is_some_and(|time| self.time_spent >= time)
            || self
                .states
                .is_some_and(|states| self.states_spent >= states)
    }

    /// Works on the search for a few milliseconds. Returns whether it has more to do, and may.
    pub fn advance(&mut self, search: &mut Search) -> bool {
        let end = self.time_spent + SLICE;
        loop {
            let (began, before) = (Instant::now(), search.progress().states);
            let left = self
                .states
                .map_or(u64::MAX, |states| states.saturating_sub(self.states_spent));
            let progress = search.advance(self.batch.min(left));
            let taken = began.elapsed();
            self.time_spent += taken;
            self.states_spent += progress.states - before;
            self.batch = if taken < SLICE / 4 {
                2 * self.batch
            } else {
                self.batch / 2
            }
            .clamp(1, MOST_STATES);
            if progress.finished || self.is_spent() {
                return false;
            } else if self.time_spent >= end {
                return true;
            }
        }
    }

    /// Works on the search until it has finished or the budget is spent.
    pub fn run(&mut self, search: &mut Search) {
        while self.advance(search) {}
    }
}
