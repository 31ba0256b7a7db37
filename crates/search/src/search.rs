//! A search that advances in slices.

use crate::effort::Effort;
use crate::problem::{Goal, Problem};
use crate::{Attempt, Builder, PlannerKind, PlannerStats, jobs};
use chipwright_level::{Level, Pos, Replay, Ruleset, Start};
use chipwright_rules::{Glitches, Objective, Report, Unplayable};
use std::ops::Range;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

/// Limits and choices for a search. With the same options and no time limit, a search is repeatable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Searches with different seeds try different things, so give each thread its own.
    pub seed: u64,
    /// Bytes that the search may hold.
    pub memory: usize,
    /// Whether improving a whole route may change its stepping, first slide direction and seed.
    pub vary_start: bool,
    /// What improving a win aims at.
    pub objective: Objective,
    /// The one planner to run, in place of them all.
    pub planner: Option<PlannerKind>,
    /// The glitches that no new route may use: at first, those that the scoreboards bar.
    pub forbidden: Glitches,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            memory: 512 << 20,
            vary_start: true,
            objective: Objective::Time,
            planner: None,
            forbidden: Glitches::BARRED,
        }
    }
}

/// How a search ended, or how it stands if it is stopped now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing within the search's [scope](Search::scope) is faster than its best.
    Optimal,
    /// There is a best route, and there may be a faster one.
    Found,
    /// No route within the search's [scope](Search::scope) exists.
    Unsolvable,
    /// Nothing was found before the search was stopped or had tried all that it knows.
    OutOfTime,
    /// Nothing was found, and the memory allowed is too little to go on.
    OutOfMemory,
}

impl Verdict {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Found => "found",
            Self::Unsolvable => "unsolvable",
            Self::OutOfTime => "out-of-time",
            Self::OutOfMemory => "out-of-memory",
        }
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Game states looked at.
    pub states: u64,
    /// The game time of the best route.
    pub best_ticks: Option<u32>,
    /// Whether the search has nothing more to do.
    pub finished: bool,
}

/// A search in progress. It has no clock and no threads: call [`advance`](Self::advance) for as long
/// as there is time, from any thread or a frame loop, and drop it to stop. A [`Budget`](crate::Budget) does that to a limit.
///
/// It sees a level's map and time limit, and nothing that identifies it. Every result is a whole
/// replay, marked as machine-made, that has been played from tick zero.
///
/// ```
/// use chipwright_level::cc1::{self, Tile};
/// use chipwright_level::{Board, Dir, Level, Pos, Ruleset, Start};
/// use chipwright_search::{Options, Search, Verdict};
///
/// let mut board = cc1::Board::default();
/// board.upper[Pos::new(0, 0)] = Tile::Chip(Dir::South);
/// board.upper[Pos::new(2, 1)] = Tile::Exit;
/// let level = Level::new(Board::Cc1(board));
/// let mut search = Search::solve(&level, Ruleset::Lynx, Start::standard(Ruleset::Lynx), Options::default())?;
/// while !search.advance(1000).finished {}
/// assert_eq!(search.verdict(), Verdict::Optimal);
/// assert_eq!(search.best().map(|replay| replay.ticks), Some(12));
/// # Ok::<(), chipwright_rules::Unplayable>(())
/// ```
pub struct Search {
    problem: Arc<Problem>,
    /// The search is straight-line async code that pauses whenever its slice is used up.
    job: Option<Pin<Box<dyn Future<Output = Option<Verdict>> + Send>>>,
    conclusion: Option<Verdict>,
}

impl Search {
    pub(crate) fn begin<F: Future<Output = Option<Verdict>> + Send + 'static>(
        problem: Problem,
        job: impl FnOnce(Arc<Problem>) -> F,
    ) -> Self {
        let problem = Arc::new(problem);
        Self {
            job: Some(Box::pin(job(problem.clone()))),
            problem,
            conclusion: None,
        }
    }

    /// A search for the problem's goal.
    pub(crate) fn of(problem: Problem) -> Self {
        Self::begin(problem, jobs::solve)
    }

    /// Sets up a search for a win that has waypoints or a heuristic of its own.
    pub fn builder(level: &Level, ruleset: Ruleset) -> Builder<'_> {
        Builder::new(level, ruleset)
    }

    /// Looks for a win. It finishes soon after finding one; [`improve`](Self::improve) can take it further.
    pub fn solve(
        level: &Level,
        ruleset: Ruleset,
        start: Start,
        options: Options,
    ) -> Result<Self, Unplayable> {
        Self::builder(level, ruleset)
            .start(start)
            .options(options)
            .build()
    }

    /// Looks for a win that begins with the moves of `route` before this tick.
    pub fn finish(
        level: &Level,
        route: &Replay,
        tick: u32,
        options: Options,
    ) -> Result<Self, Unplayable> {
        Self::builder(level, route.ruleset)
            .after(route, tick)
            .options(options)
            .build()
    }

    /// Looks for the soonest way to this cell, after the moves of `route` before this tick.
    pub fn reach(
        level: &Level,
        route: &Replay,
        tick: u32,
        cell: Pos,
        options: Options,
    ) -> Result<Self, Unplayable> {
        Ok(Self::of(Problem::new(
            level,
            route,
            tick,
            Goal::Reach(cell),
            options,
        )?))
    }

    /// From the first of these ticks of `route`, looks for a way to where it is at the last, with as much collected.
    pub fn bridge(
        level: &Level,
        route: &Replay,
        ticks: Range<u32>,
        options: Options,
    ) -> Result<Self, Unplayable> {
        let goal = Goal::of_point(level, route, ticks.end)?;
        Ok(Self::of(Problem::new(
            level,
            route,
            ticks.start,
            goal,
            options,
        )?))
    }

    /// Looks for the quickest way to visit all these cells in any order, after the moves of `route` before this tick.
    pub fn visit(
        level: &Level,
        route: &Replay,
        tick: u32,
        cells: Vec<Pos>,
        options: Options,
    ) -> Result<Self, Unplayable> {
        Ok(Self::begin(
            Problem::new(level, route, tick, Goal::Win, options)?,
            |problem| crate::tour::visit_all(problem, cells),
        ))
    }

    /// Makes a route better by the [objective](Options::objective), and never worse.
    /// It is its own first best. A route that does not win
    /// is taken to aim at where it ends, with all that it has collected.
    pub fn improve(level: &Level, route: &Replay, options: Options) -> Result<Self, Unplayable> {
        Self::improve_stretch(level, route, 0..u32::MAX, options)
    }

    /// As [`improve`](Self::improve), looking for gains only in these ticks. Earlier moves are kept, and later ones mended to fit.
    pub fn improve_stretch(
        level: &Level,
        route: &Replay,
        ticks: Range<u32>,
        options: Options,
    ) -> Result<Self, Unplayable> {
        let mut problem = Problem::new(
            level,
            route,
            ticks.start,
            Goal::of_route(level, route)?,
            options,
        )?;
        let route = route.clone();
        problem.seek_bonuses();
        problem.keep_given(&route);
        Ok(Self::begin(problem, move |problem| {
            jobs::improve(problem, route, ticks.end)
        }))
    }

    /// Looks for a stepping, first slide direction and seed under which these moves win.
    pub fn find_start(level: &Level, route: &Replay, options: Options) -> Result<Self, Unplayable> {
        let route = route.clone();
        Ok(Self::begin(
            Problem::new(level, &route, 0, Goal::Win, options)?,
            move |problem| crate::starts::find_start(problem, route),
        ))
    }

    /// Looks for a win under other rules that does what `route` does, and failing that for any win.
    pub fn adapt(
        level: &Level,
        route: &Replay,
        ruleset: Ruleset,
        options: Options,
    ) -> Result<Self, Unplayable> {
        let source = Problem::new(level, route, 0, Goal::Win, options)?;
        let route = route.clone();
        Ok(Self::begin(
            Problem::new(level, &Replay::new(ruleset), 0, Goal::Win, options)?,
            move |problem| jobs::adapt(problem, source, route),
        ))
    }

    /// Looks at about this many more states. A thousand take from one to a few milliseconds, and up to 50 on the largest maps.
    pub fn advance(&mut self, states: u64) -> Progress {
        self.effort().allow(states);
        if let Some(job) = &mut self.job
            && let Poll::Ready(conclusion) =
                job.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            (self.job, self.conclusion) = (None, conclusion);
        }
        self.progress()
    }

    fn effort(&self) -> &Effort {
        &self.problem.effort
    }

    /// How far it has got.
    pub fn progress(&self) -> Progress {
        Progress {
            states: self.effort().spent(),
            best_ticks: self.problem.best_ticks(),
            finished: self.job.is_none(),
        }
    }

    /// The best route so far.
    pub fn best(&self) -> Option<Replay> {
        self.problem.best()
    }

    /// The time and score of the best route, if it is a win.
    pub fn best_report(&self) -> Option<Report> {
        self.problem.shared().best.as_ref()?.1
    }

    /// While there is no route: how far the search has got, once its first run has ended.
    pub fn attempt(&self) -> Option<Attempt> {
        let shared = self.problem.shared();
        shared.attempt.clone().filter(|_| shared.best.is_none())
    }

    /// What each planner has spent and found. The rest of the states went on shortening routes.
    pub fn stats(&self) -> Vec<PlannerStats> {
        self.problem.shared().stats.0.clone()
    }

    /// What can be said now.
    pub fn verdict(&self) -> Verdict {
        let is_sound =
            |&conclusion: &Verdict| self.problem.can_prove || conclusion == Verdict::OutOfMemory;
        match (self.conclusion.filter(is_sound), self.problem.best_ticks()) {
            (Some(Verdict::Optimal), Some(_)) => Verdict::Optimal,
            (_, Some(_)) => Verdict::Found,
            (Some(proof @ (Verdict::Unsolvable | Verdict::OutOfMemory)), None) => proof,
            (_, None) => Verdict::OutOfTime,
        }
    }

    /// In words, the inputs and starting conditions that `optimal` and `unsolvable` cover.
    pub fn scope(&self) -> String {
        self.problem.scope()
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Search").field(&self.progress()).finish()
    }
}
