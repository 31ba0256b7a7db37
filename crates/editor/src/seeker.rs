//! The solver, with the little patience that suits a level that is about to change again.

use std::time::Duration;

use chipwright_check::is_bust;
use chipwright_level::{Level, Replay, Ruleset, Start};
use chipwright_search::{Options, Search, Verdict};
use web_time::Instant;

const SLICE: Duration = Duration::from_millis(5);
/// The work after which a level is left as unknown, so that an idle editor goes quiet.
const PATIENCE: Duration = Duration::from_secs(6);
const MEMORY: usize = 128 << 20;

pub(crate) enum Answer {
    Win(Replay),
    /// With the scope of the proof.
    Unsolvable(String),
    Nothing,
}

pub(crate) struct Seeker {
    search: Search,
    /// The level, until the search has turned to shortening its win.
    shorten: Option<Level>,
    designed: Option<u32>,
    ruleset: Ruleset,
    worked: Duration,
}

fn options() -> Options {
    let mut options = Options::default();
    (options.memory, options.vary_start) = (MEMORY, false);
    options
}

impl Seeker {
    /// Looks for a win, and given the ticks that the designer takes, tries to make it a bust.
    pub(crate) fn new(
        level: &Level,
        ruleset: Ruleset,
        start: Start,
        designed: Option<u32>,
    ) -> Option<Self> {
        let search = Search::solve(level, ruleset, start, options()).ok()?;
        Some(Self {
            search,
            shorten: designed.map(|_| level.clone()),
            designed,
            ruleset,
            worked: Duration::ZERO,
        })
    }

    /// Works for one slice. Returns the answer once there is nothing more to do.
    pub(crate) fn advance(&mut self) -> Option<Answer> {
        let began = Instant::now();
        let mut progress = self.search.advance(100);
        while !progress.finished && began.elapsed() < SLICE {
            progress = self.search.advance(100);
        }
        self.worked += began.elapsed();
        let is_enough = progress.best_ticks.is_some_and(|ticks| {
            self.designed
                .is_none_or(|designed| is_bust(designed, ticks, self.ruleset))
        });
        if !(is_enough || progress.finished || self.worked > PATIENCE) {
            return None;
        }
        match (
            self.search.best(),
            self.search.verdict(),
            self.shorten.take(),
        ) {
            (Some(win), Verdict::Found, Some(level)) if !is_enough => {
                match Search::improve(&level, &win, options()) {
                    Ok(search) => {
                        self.search = search;
                        None
                    }
                    Err(_) => Some(Answer::Win(win)),
                }
            }
            (Some(win), ..) => Some(Answer::Win(win)),
            (None, Verdict::Unsolvable, _) => Some(Answer::Unsolvable(self.search.scope())),
            (None, ..) => Some(Answer::Nothing),
        }
    }
}
