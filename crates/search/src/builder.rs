//! A search for a win, with more choices than [`Search::solve`] has.

use crate::problem::{Goal, Problem};
use crate::{Heuristic, Options, Search, tour};
use chipwright_level::{Level, Pos, Replay, Ruleset, Start};
use chipwright_rules::Unplayable;

/// The choices for a search for a win. Made by [`Search::builder`].
#[must_use]
pub struct Builder<'a> {
    level: &'a Level,
    route: Replay,
    tick: u32,
    options: Options,
    waypoints: Vec<Pos>,
    heuristic: Option<Box<dyn Heuristic>>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(level: &'a Level, ruleset: Ruleset) -> Self {
        Self {
            level,
            route: Replay::new(ruleset),
            tick: 0,
            options: Options::default(),
            waypoints: Vec::new(),
            heuristic: None,
        }
    }

    /// Sets the starting conditions, which are otherwise the standard ones.
    pub fn start(mut self, start: Start) -> Self {
        self.route.start = start;
        self
    }

    /// Begins with the moves of `route` before this tick, under its rules and starting conditions.
    pub fn after(mut self, route: &Replay, tick: u32) -> Self {
        (self.route, self.tick) = (route.clone(), tick);
        self
    }

    /// Sets the seed, the memory and the rest.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Passes these cells in order before the exit. Such a search proves nothing.
    pub fn via(mut self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.waypoints = cells.into_iter().collect();
        self
    }

    /// Ranks states with this in place of the relaxed plan, on the way to the first win.
    /// The legs to [waypoints](Self::via) do not use it, as they have other goals.
    pub fn heuristic(mut self, heuristic: impl Heuristic + 'static) -> Self {
        self.heuristic = Some(Box::new(heuristic));
        self
    }

    /// The search, which has not yet looked at any state.
    pub fn build(self) -> Result<Search, Unplayable> {
        let problem = Problem::new(self.level, &self.route, self.tick, Goal::Win, self.options)?;
        problem.shared().heuristic = self.heuristic;
        Ok(if self.waypoints.is_empty() {
            Search::of(problem)
        } else {
            Search::begin(problem, |problem| tour::win_via(problem, self.waypoints))
        })
    }
}
