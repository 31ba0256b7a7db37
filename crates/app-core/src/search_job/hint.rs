//! The first few steps of a way to win, for a player who is stuck.

use std::ops::ControlFlow;
use std::time::Duration;

use chipwright_formats::text::moves::ticks_per_step;
use chipwright_level::{Dir, Input, Keys, Pos, Replay, Ruleset};
use chipwright_rules::{Event, Game, Unplayable, What};
use web_time::Instant;

use super::{Conclusion, Finding, Goal, JobProgress, Limits, SearchJob};
use crate::clock::at_decision;
use crate::worker::Portable;
use crate::{Sliced, Timeline};

/// Enough to set the player going, and too few to spoil the level.
pub(super) const STEPS: usize = 6;

/// A search for someone who is waiting: any win will do, and its limit is on their clock, however
/// little of that time the search is given.
pub struct HintJob {
    job: SearchJob,
    asked: Instant,
    limit: Duration,
}

impl HintJob {
    /// A search for a win from the timeline's position.
    pub fn new(timeline: &Timeline, limit: Duration) -> Result<Self, Unplayable> {
        let (asked, now) = (Instant::now(), timeline.now());
        let limits = Limits {
            seconds: u32::MAX,
            ..Limits::default()
        };
        let (level, route) = (timeline.level().clone(), timeline.replay_until(now));
        let job = SearchJob::new(level, &route, Goal::Finish(now), limits)?;
        Ok(Self { job, asked, limit })
    }
}

impl Sliced for HintJob {
    type Progress = JobProgress;
    type Output = Finding;

    fn slice(&mut self) -> ControlFlow<Finding, JobProgress> {
        let spent = self.asked.elapsed().div_duration_f32(self.limit);
        if spent < 1.0 {
            let progress = self.job.slice()?;
            if progress.best_ticks.is_none() {
                return ControlFlow::Continue(JobProgress { spent, ..progress });
            }
        }
        ControlFlow::Break(self.stop())
    }

    fn stop(&mut self) -> Finding {
        self.job.stop()
    }
}

impl Portable for HintJob {
    const NAME: &'static str = "hint";
    type Terms = (<SearchJob as Portable>::Terms, Duration);

    fn terms(&self) -> Self::Terms {
        (self.job.terms(), self.limit)
    }

    fn from_terms((job, limit): Self::Terms) -> Option<Self> {
        let (asked, job) = (Instant::now(), SearchJob::from_terms(job)?);
        Some(Self { job, asked, limit })
    }

    fn after_failure(&mut self, progress: JobProgress) -> Finding {
        self.job.after_failure(progress)
    }
}

/// What a search has to say to a player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The advice.
    pub words: String,
    /// The cells to go through next.
    pub cells: Vec<Pos>,
}

impl Hint {
    /// The hint, from a search to finish `game`.
    pub fn new(game: &Game, finding: &Finding) -> Self {
        let words = match (&finding.route, finding.conclusion) {
            (Some(route), _) => return Self::along(game.clone(), route),
            (None, Conclusion::Impossible) => {
                "The level cannot be won from here. Undo some moves, and ask again."
            }
            (None, _) => "Unknown: the search found no way to win, nor proof that there is none.",
        };
        Self {
            words: words.into(),
            cells: Vec::new(),
        }
    }

    pub(super) fn along(mut game: Game, route: &Replay) -> Self {
        let (mut cells, mut actions) = (
            Vec::from_iter(game.player().map(|player| player.at)),
            Vec::new(),
        );
        let mut idle = 0;
        while game.verdict().is_none() && cells.len() <= STEPS && game.now() <= route.ticks {
            let input = route.input_at(game.now());
            if let Some(action) = action(input) {
                // A player cannot time less than a move by eye.
                if std::mem::take(&mut idle)
                    >= game.ruleset().ticks_per_move() / ticks_per_step(game.ruleset())
                {
                    actions.push("wait".to_owned());
                }
                actions.push(action);
            } else if at_decision(&game) && game.player().is_some_and(|player| !player.sliding) {
                idle += 1;
            }
            cells.extend(cells_entered(&mut game, input));
        }
        let runs = actions.chunk_by(|a, b| a == b).map(|run| match run.len() {
            1 => run[0].clone(),
            count => format!("{}\u{a0}×{count}", run[0]),
        });
        let next = if actions.is_empty() {
            "wait".into()
        } else {
            runs.collect::<Vec<_>>().join(", ")
        };
        Self {
            words: format!("You can still win. Next: {next}."),
            cells: cells.into_iter().skip(1).take(STEPS).collect(),
        }
    }
}

/// Plays a tick, and returns the cells that the player comes to. An MS boost makes them two.
pub(super) fn cells_entered(game: &mut Game, input: Input) -> Vec<Pos> {
    let cell = |game: &Game| game.player().map(|player| player.at);
    let (from, is_ms) = (cell(game), game.ruleset() == Ruleset::Ms);
    let mut cells = Vec::new();
    game.tick_observed(input, &mut |event: Event| {
        let is_player = event.actor.is_some_and(|who| who.kind.is_player());
        if is_ms && is_player && matches!(event.what, What::Moved { .. }) {
            cells.push(event.at);
        }
    });
    cells.extend(cell(game).filter(|&to| Some(to) != cells.last().copied().or(from)));
    cells
}

fn action(input: Input) -> Option<String> {
    let actions = [
        (Keys::DROP, "drop"),
        (Keys::CYCLE, "cycle"),
        (Keys::SWITCH, "swap"),
    ];
    let arrows = Dir::ALL
        .into_iter()
        .map(Keys::of)
        .zip(["up", "left", "down", "right"]);
    let words: Vec<_> = actions
        .into_iter()
        .chain(arrows)
        .filter(|&(key, _)| input.keys().contains(key))
        .map(|(_, word)| word)
        .collect();
    (!words.is_empty()).then(|| words.join(" and "))
}
