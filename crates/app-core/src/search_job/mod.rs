//! A search on the user's behalf: what is wanted, the limits, and the result in words.

mod hint;
mod tour;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

use chipwright_level::{Input, Level, Pos, Replay, Ruleset};
use chipwright_rules::{Event, Mechanic, Playback, Unplayable, What};
use chipwright_search::{Options, Search, Verdict};
pub use hint::Hint;
use serde::{Deserialize, Serialize};
use tour::Tour;
use web_time::Instant;

use crate::{Sliced, seconds};

/// Few enough that a slice fits in a browser's frame on the largest maps.
const STATES_A_SLICE: u64 = 200;

/// What a search is to do with a route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Win, keeping the moves before this position.
    Finish(u32),
    /// From this position, reach a cell soonest.
    Reach(u32, Pos),
    /// From this position, visit these cells in the quickest order.
    Collect(u32, Vec<Pos>),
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
#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        }
    }
}

/// What came of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// How it ended.
    pub conclusion: Conclusion,
    /// A whole route that has been played from tick zero. `None` if there is nothing new.
    pub route: Option<Replay>,
    /// Sentences on the time, on what a proof covers, and on the mouse and glitches.
    pub details: String,
}

enum Method {
    Search(Search),
    Tour(Box<Tour>),
}

/// A search with a time limit, to be run as [`Background`](crate::Background) work.
pub struct SearchJob {
    level: Arc<Level>,
    method: Method,
    /// The time of the route that is being improved.
    to_beat: Option<u32>,
    /// Only time at work counts, since a browser rests a hidden page.
    spent: Duration,
    allowed: Duration,
}

impl SearchJob {
    /// A search for what is wished of `route`.
    pub fn new(
        level: Arc<Level>,
        route: &Replay,
        wish: Goal,
        limits: Limits,
    ) -> Result<Self, Unplayable> {
        let mut options = Options::default();
        options.memory = usize::try_from(u64::from(limits.mebibytes) << 20).unwrap_or(usize::MAX);
        options.vary_start = limits.vary_start;
        let method = match wish {
            Goal::Finish(from) => Method::Search(Search::finish(&level, route, from, options)?),
            Goal::Reach(from, cell) => {
                Method::Search(Search::reach(&level, route, from, cell, options)?)
            }
            Goal::Collect(from, cells) => Method::Tour(Box::new(Tour::new(
                level.clone(),
                route,
                from,
                cells,
                options,
            )?)),
            Goal::Improve(ticks) => {
                Method::Search(Search::improve_stretch(&level, route, ticks, options)?)
            }
            Goal::FindStart => Method::Search(Search::find_start(&level, route, options)?),
            Goal::Adapt(ruleset) => Method::Search(Search::adapt(&level, route, ruleset, options)?),
        };
        Ok(Self {
            to_beat: match &method {
                Method::Search(search) => search.progress().best_ticks,
                Method::Tour(_) => None,
            },
            level,
            method,
            spent: Duration::ZERO,
            allowed: Duration::from_secs(limits.seconds.into()),
        })
    }

    fn conclude(&self, finished: bool) -> Finding {
        let (best, verdict, scope) = match &self.method {
            Method::Search(search) => (search.best(), search.verdict(), search.scope()),
            Method::Tour(tour) => (tour.best().cloned(), Verdict::Found, String::new()),
        };
        let conclusion = match verdict {
            Verdict::Optimal => Conclusion::Optimal,
            _ if best.is_some() => Conclusion::BestFound,
            Verdict::Unsolvable => Conclusion::Impossible,
            Verdict::OutOfMemory => Conclusion::OutOfMemory,
            _ if finished => Conclusion::Exhausted,
            _ => Conclusion::OutOfTime,
        };
        let route = best.filter(|best| self.to_beat.is_none_or(|before| best.ticks < before));
        let mut sentences = vec![match (&route, self.to_beat) {
            (Some(route), Some(before)) => {
                format!("{} s faster.", seconds(route.ruleset, before - route.ticks))
            }
            (Some(route), None) => format!("It takes {} s.", seconds(route.ruleset, route.ticks)),
            (None, Some(_)) => "Nothing faster was found.".into(),
            (None, None) => "No route was found.".into(),
        }];
        if matches!(conclusion, Conclusion::Optimal | Conclusion::Impossible) {
            sentences.push(format!("That is proved for {scope}."));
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
        let began = Instant::now();
        let (states, best_ticks, finished) = match &mut self.method {
            Method::Search(search) => {
                let progress = search.advance(STATES_A_SLICE);
                (progress.states, progress.best_ticks, progress.finished)
            }
            Method::Tour(tour) => {
                let going = tour.advance(STATES_A_SLICE);
                (tour.states(), tour.best().map(|best| best.ticks), !going)
            }
        };
        self.spent += began.elapsed();
        if finished || self.spent >= self.allowed {
            return ControlFlow::Break(self.conclude(finished));
        }
        ControlFlow::Continue(JobProgress {
            states,
            best_ticks,
            spent: self.spent.div_duration_f32(self.allowed),
        })
    }

    fn stop(&mut self) -> Finding {
        self.conclude(false)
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
