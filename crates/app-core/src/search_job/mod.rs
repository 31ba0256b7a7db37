//! A search on the user's behalf: what is wanted, the limits, and the result in words.

mod hint;
mod way;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

use chipwright_level::{Input, Level, Pos, Replay, Ruleset};
use chipwright_rules::{Event, Mechanic, Objective, Playback, Report, Unplayable, What};
use chipwright_search::{Budget, Options, Search, Verdict};
pub use hint::{Hint, HintJob};
use serde::{Deserialize, Serialize};
pub use way::Way;

use crate::worker::{Portable, SentLevel};
use crate::{Sliced, seconds};

/// What a search is to do with a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Win, keeping the moves before this position.
    Finish(u32),
    /// From this position, reach a cell soonest.
    Reach(u32, Pos),
    /// From this position, visit these cells in the quickest order.
    Collect(u32, Vec<Pos>),
    /// From this position, pass these cells in order, and then win.
    FinishVia(u32, Vec<Pos>),
    /// Gain time within these positions.
    Improve(Range<u32>),
    /// Find starting conditions under which it wins.
    FindStart,
    /// Do the same under other rules.
    Adapt(Ruleset),
}

/// What a search may spend, and change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Seconds of work.
    pub seconds: u32,
    /// Memory.
    pub mebibytes: u32,
    /// Whether improving a whole route may change its starting conditions.
    pub vary_start: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            seconds: 30,
            mebibytes: 512,
            vary_start: false,
        }
    }
}

/// How a search is going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JobProgress {
    /// Game states looked at.
    pub states: u64,
    /// The game time of the best route so far.
    pub best_ticks: Option<u32>,
    /// How much of the time limit is used, from 0 to 1.
    pub spent: f32,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Conclusion {
    /// It is proved that nothing in the search's scope is faster.
    Optimal,
    /// There is a route, and there may be a faster one.
    BestFound,
    /// It is proved that no route in the search's scope exists.
    Impossible,
    /// It tried all that it knows, and found nothing.
    Exhausted,
    /// It found nothing in its time, or before it was stopped.
    OutOfTime,
    /// It found nothing in its memory.
    OutOfMemory,
    /// The browser's worker broke off, with nothing found.
    Failed,
}

impl Conclusion {
    /// A few words for it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Optimal => "Optimal",
            Self::BestFound => "Best found",
            Self::Impossible | Self::Exhausted => "None within these limits",
            Self::OutOfTime => "Out of time",
            Self::OutOfMemory => "Out of memory",
            Self::Failed => "Broken off",
        }
    }
}

/// What came of a search.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// How it ended.
    pub conclusion: Conclusion,
    /// A whole route that has been played from tick zero. `None` if there is nothing new.
    pub route: Option<Replay>,
    /// Sentences on the time, on what a proof covers, and on the mouse and glitches.
    pub details: String,
}

/// A search with a time limit, to be run as [`Background`](crate::Background) work.
pub struct SearchJob {
    level: Arc<Level>,
    search: Search,
    budget: Budget,
    objective: Objective,
    asked: (Replay, Goal, Limits),
    /// The best route that a page has been told of.
    told: Option<Replay>,
    /// The time of the route that is being improved, with its report if it wins.
    to_beat: Option<(u32, Option<Report>)>,
}

impl SearchJob {
    /// A search for this goal, with the most seconds left as the best.
    pub fn new(
        level: Arc<Level>,
        route: &Replay,
        goal: Goal,
        limits: Limits,
    ) -> Result<Self, Unplayable> {
        Self::with_objective(level, route, goal, limits, Objective::Time)
    }

    /// As [`new`](Self::new), with another idea of what improves a route.
    pub fn with_objective(
        level: Arc<Level>,
        route: &Replay,
        goal: Goal,
        limits: Limits,
        objective: Objective,
    ) -> Result<Self, Unplayable> {
        let mut options = Options::default();
        options.memory = usize::try_from(u64::from(limits.mebibytes) << 20).unwrap_or(usize::MAX);
        (options.vary_start, options.objective) = (limits.vary_start, objective);
        let search = match goal.clone() {
            Goal::Finish(from) => Search::finish(&level, route, from, options),
            Goal::Reach(from, cell) => Search::reach(&level, route, from, cell, options),
            Goal::Collect(from, cells) => Search::visit(&level, route, from, cells, options),
            Goal::FinishVia(from, cells) => Search::builder(&level, route.ruleset)
                .after(route, from)
                .via(cells)
                .options(options)
                .build(),
            Goal::Improve(ticks) => Search::improve_stretch(&level, route, ticks, options),
            Goal::FindStart => Search::find_start(&level, route, options),
            Goal::Adapt(ruleset) => Search::adapt(&level, route, ruleset, options),
        }?;
        Ok(Self {
            to_beat: search
                .progress()
                .best_ticks
                .map(|ticks| (ticks, search.best_report())),
            level,
            search,
            objective,
            asked: (route.clone(), goal, limits),
            told: None,
            budget: Budget::of_time(Duration::from_secs(limits.seconds.into())),
        })
    }

    /// In words, what the best route gains on the one given. `None` if nothing.
    fn gain(&self, route: &Replay, (ticks, before): (u32, Option<Report>)) -> Option<String> {
        let reports = self.search.best_report().zip(before);
        if reports.is_some_and(|(after, before)| !self.objective.prefers(&after, &before)) {
            return None;
        }
        if route.ticks < ticks {
            return Some(format!(
                "{} s faster.",
                seconds(route.ruleset, ticks - route.ticks)
            ));
        }
        let (after, before) = reports?;
        let left = |report: Report| i64::from(report.seconds_left.unwrap_or(0));
        Some(format!(
            "{:+} seconds left and {:+} points.",
            left(after) - left(before),
            after.score - before.score
        ))
    }

    fn conclude(&self) -> Finding {
        let best = self.search.best();
        let conclusion = match self.search.verdict() {
            Verdict::Optimal => Conclusion::Optimal,
            Verdict::Found => Conclusion::BestFound,
            Verdict::Unsolvable => Conclusion::Impossible,
            Verdict::OutOfMemory => Conclusion::OutOfMemory,
            _ if self.search.progress().finished => Conclusion::Exhausted,
            _ => Conclusion::OutOfTime,
        };
        let news = best.as_ref().and_then(|route| match self.to_beat {
            Some(before) => self.gain(route, before),
            None => Some(format!(
                "It takes {} s.",
                seconds(route.ruleset, route.ticks)
            )),
        });
        let route = best.filter(|_| news.is_some());
        let nothing = match self.to_beat {
            Some(_) => "Nothing faster was found.",
            None => "No route was found.",
        };
        let mut sentences = vec![news.unwrap_or_else(|| nothing.into())];
        if matches!(conclusion, Conclusion::Optimal | Conclusion::Impossible) {
            sentences.push(format!("That is proved for {}.", self.search.scope()));
        }
        sentences.extend(route.as_ref().map(|route| disclosure(&self.level, route)));
        Finding {
            conclusion,
            route,
            details: sentences.join(" "),
        }
    }
}

impl Sliced for SearchJob {
    type Progress = JobProgress;
    type Output = Finding;

    fn slice(&mut self) -> ControlFlow<Finding, JobProgress> {
        if !self.budget.advance(&mut self.search) {
            return ControlFlow::Break(self.conclude());
        }
        let progress = self.search.progress();
        ControlFlow::Continue(JobProgress {
            states: progress.states,
            best_ticks: progress.best_ticks,
            spent: self.budget.used(),
        })
    }

    fn stop(&mut self) -> Finding {
        self.conclude()
    }
}

const OBJECTIVES: [Objective; 3] = [Objective::Time, Objective::Score, Objective::Ticks];

impl Portable for SearchJob {
    const NAME: &'static str = "search";
    type Terms = (SentLevel, (Replay, Goal, Limits), Option<usize>);

    fn terms(&self) -> Self::Terms {
        let objective = OBJECTIVES.iter().position(|&it| it == self.objective);
        (SentLevel::new(&self.level), self.asked.clone(), objective)
    }

    fn from_terms((level, (route, goal, limits), objective): Self::Terms) -> Option<Self> {
        let (level, objective) = (level.into_level()?, *OBJECTIVES.get(objective?)?);
        Self::with_objective(level.into(), &route, goal, limits, objective).ok()
    }

    fn best_so_far(&mut self) -> Option<Finding> {
        let best = self.search.best();
        let is_new = std::mem::replace(&mut self.told, best) != self.told;
        is_new.then(|| self.conclude())
    }

    fn after_failure(&mut self, _: JobProgress) -> Finding {
        Finding {
            conclusion: Conclusion::Failed,
            route: None,
            details: "The search ended with an error in the browser. It may help to allow it less memory.".into(),
        }
    }
}

/// What a scoreboard would want to know of a route. Which glitches are barred is for each to say.
fn disclosure(level: &Level, route: &Replay) -> String {
    use Mechanic::{ButtonSmash, Convergence, Despawn, TankTop, TwiceStep};
    let mut uses = Vec::new();
    if route
        .moves
        .iter()
        .any(|step| matches!(step.input, Input::Click { .. }))
    {
        uses.push("the mouse".to_owned());
    }
    let mut note = |event: Event| {
        if let What::Mechanic(
            glitch @ (ButtonSmash | Convergence | Despawn | TankTop | TwiceStep),
        ) = event.what
        {
            let name = format!("the {} glitch", glitch.name().replace('-', " "));
            if !uses.contains(&name) {
                uses.push(name);
            }
        }
    };
    if let Ok(mut playback) = Playback::new(level, route.ruleset, route) {
        while playback.game().now() <= route.ticks && playback.step_observed(&mut note) {}
    }
    if uses.is_empty() {
        "Machine-made, with no mouse or glitch.".into()
    } else {
        format!("Machine-made, with {}.", uses.join(" and "))
    }
}
