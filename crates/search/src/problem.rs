//! What a search is asked, and the best answer so far.

use crate::abstraction::controls::Controls;
use crate::abstraction::{Cell, Content};
use crate::actions::step::{Step, moves_of};
use crate::effort::Effort;
use crate::stats::Stats;
use crate::{Attempt, Heuristic, Options};
use chipwright_level::{Keys, Level, Move, Pos, Replay, Ruleset, Start};
use chipwright_rules::{
    Game, Glitch, Objective, Outcome, Playback, Report, Status, Unplayable, can_prove, play,
};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Win,
    Reach(Pos),
    /// To be in this cell with at least this much collected.
    Match(Pos, Status),
}

impl Goal {
    /// What a route achieves.
    pub(crate) fn of_route(level: &Level, route: &Replay) -> Result<Self, Unplayable> {
        if play(level, route.ruleset, route)?.won() {
            return Ok(Self::Win);
        }
        let end = route
            .moves
            .last()
            .map_or(0, |last| last.tick + route.ruleset.ticks_per_move())
            .max(route.ticks);
        Self::of_point(level, route, end)
    }

    /// What a route has achieved by this tick.
    pub(crate) fn of_point(level: &Level, route: &Replay, tick: u32) -> Result<Self, Unplayable> {
        let game = play_until(level, route, tick)?;
        Ok(game
            .player()
            .filter(|_| game.verdict().is_none())
            .map_or(Self::Win, |player| Self::Match(player.at, game.status())))
    }

    #[inline]
    pub(crate) fn is_met(&self, game: &Game) -> bool {
        let is_at = |cell: Pos| {
            !matches!(game.verdict(), Some(Outcome::Lost(_) | Outcome::Crash(_)))
                && game
                    .player()
                    .is_some_and(|player| player.at == cell && player.behind == 0)
        };
        match *self {
            Self::Win => game.verdict() == Some(Outcome::Won),
            Self::Reach(cell) => is_at(cell),
            Self::Match(cell, then) => {
                is_at(cell) && {
                    let now = game.status();
                    let has_keys = now
                        .keys
                        .iter()
                        .zip(then.keys)
                        .all(|(&now, then)| now >= then);
                    now.chips <= then.chips
                        && now.players <= then.players
                        && has_keys
                        && then
                            .tools
                            .iter()
                            .all(|tool| tool.is_none() || now.tools.contains(tool))
                }
            }
        }
    }
}

/// The game when this tick is next, or over.
fn play_until(level: &Level, route: &Replay, tick: u32) -> Result<Game, Unplayable> {
    let mut game = Game::new(level, route.ruleset, route.start)?;
    while game.now() < tick && game.outcome().is_none() {
        game.tick(route.input_at(game.now()));
    }
    Ok(game)
}

pub(crate) struct Problem {
    /// The map and the time limit, and the number for its score.
    pub(crate) level: Level,
    /// The moves that lead to `root`, with the ruleset and the starting conditions.
    pub(crate) prefix: Replay,
    pub(crate) root: Game,
    pub(crate) goal: Goal,
    pub(crate) options: Options,
    pub(crate) effort: Effort,
    /// Whether routes are judged by the objective. Otherwise the fewest ticks are best.
    pub(crate) seeks_bonuses: bool,
    /// Whether the real game is known to begin the level as the engine does.
    pub(crate) can_prove: bool,
    controls: OnceLock<Arc<Controls>>,
    shared: Mutex<Shared>,
}

/// What a running job and its [`Search`](crate::Search) both use.
#[derive(Default)]
pub(crate) struct Shared {
    /// With its report, if it is a win.
    pub(crate) best: Option<(Replay, Option<Report>)>,
    pub(crate) stats: Stats,
    pub(crate) attempt: Option<Attempt>,
    /// The user's own, until the first portfolio takes it.
    pub(crate) heuristic: Option<Box<dyn Heuristic>>,
}

impl Problem {
    pub(crate) fn new(
        level: &Level,
        route: &Replay,
        tick: u32,
        goal: Goal,
        options: Options,
    ) -> Result<Self, Unplayable> {
        let mut bare = Level::new(level.board.clone());
        (bare.time_limit, bare.setting, bare.number) =
            (level.time_limit, level.setting, level.number);
        let mut root = play_until(&bare, route, tick)?;
        // The moves that were given are not the search's to answer for.
        root.forget_glitches();
        let mut prefix = Replay::new(route.ruleset);
        (prefix.start, prefix.machine_made) = (route.start, true);
        prefix.moves = (0..root.now())
            .map(|tick| Move {
                tick,
                input: route.input_at(tick),
            })
            .filter(|step| step.input != Default::default())
            .collect();
        Ok(Self {
            level: bare,
            prefix,
            root,
            goal,
            options,
            effort: Effort::default(),
            seeks_bonuses: false,
            can_prove: can_prove(level, route.ruleset),
            controls: OnceLock::new(),
            shared: Mutex::default(),
        })
    }

    /// Has routes judged by the objective, if anything in the level sets that apart from their length.
    pub(crate) fn seek_bonuses(&mut self) {
        let has_bonus = |pos: Pos| {
            matches!(
                Cell::of(&self.root, pos).content,
                Content::Bonus | Content::Other
            )
        };
        self.seeks_bonuses = self.goal == Goal::Win
            && self.options.objective != Objective::Ticks
            && (self.root.status().bonus != 0
                || self.root.status().clock_stopped
                || self.root.size().cells().any(has_bonus));
    }

    /// What the level's buttons do, found when it is first asked.
    pub(crate) async fn controls(&self) -> Arc<Controls> {
        if let Some(controls) = self.controls.get() {
            return controls.clone();
        }
        let found = Controls::find(&self.root, &self.effort).await;
        self.controls.get_or_init(|| found.into()).clone()
    }

    pub(crate) fn ruleset(&self) -> Ruleset {
        self.prefix.ruleset
    }

    /// Whether a game has used a glitch that it may not.
    #[inline]
    pub(crate) fn uses_forbidden(&self, game: &Game) -> bool {
        game.glitches().intersects(self.options.forbidden)
    }

    /// Whether nothing that follows from a game is worth looking at.
    #[inline]
    pub(crate) fn is_over(&self, game: &Game) -> bool {
        game.verdict().is_some() || self.uses_forbidden(game)
    }

    /// Whether a route that the search has made stays clear of the forbidden glitches.
    fn is_permitted(&self, replay: &Replay) -> bool {
        let mut game = self.root_under(replay.start);
        while !self.is_over(&game) && game.now() <= replay.ticks && !self.goal.is_met(&game) {
            game.tick(replay.input_at(game.now()));
        }
        !self.uses_forbidden(&game)
    }

    pub(crate) fn is_from_the_start(&self) -> bool {
        self.root.now() == self.ruleset().first_tick()
    }

    pub(crate) fn is_goal_off_the_map(&self) -> bool {
        matches!(self.goal, Goal::Reach(cell) if !self.root.size().contains(cell))
    }

    /// The root under other starting conditions, which only a search from the start may have.
    pub(crate) fn root_under(&self, start: Start) -> Game {
        if start == self.prefix.start {
            self.root.clone()
        } else {
            Game::new(&self.level, self.ruleset(), start)
                .expect("starting conditions cannot make a level unplayable")
        }
    }

    pub(crate) fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn best(&self) -> Option<Replay> {
        self.shared().best.as_ref().map(|best| best.0.clone())
    }

    pub(crate) fn best_ticks(&self) -> Option<u32> {
        self.shared().best.as_ref().map(|best| best.0.ticks)
    }

    /// Offers the route that takes these steps from the root.
    pub(crate) fn offer_steps(&self, start: Start, steps: &[Step]) -> bool {
        self.offer(start, moves_of(&mut self.root_under(start), steps))
    }

    /// Offers the route that makes these moves from the root. Returns whether it meets the goal.
    pub(crate) fn offer(&self, start: Start, moves: Vec<Move>) -> bool {
        let mut replay = self.prefix.clone();
        replay.start = start;
        replay.moves.extend(moves);
        self.keep(replay)
    }

    /// Takes the route that is to be improved as the first best, as it is.
    pub(crate) fn keep_given(&self, route: &Replay) {
        if let Some((ticks, report)) = self.time_of(route) {
            let mut route = route.clone();
            if route.held == Keys::NONE {
                route.ticks = ticks;
            } else {
                // Keys held past the end would be lost if the stored time were changed.
                route = chipwright_rules::tidy(&self.level, route.ruleset, &route).unwrap_or(route);
            }
            self.shared().best = Some((route, report));
        }
    }

    /// Takes a whole route as the best, if it is. Returns whether it meets the goal.
    pub(crate) fn keep(&self, mut replay: Replay) -> bool {
        // Long enough for any slide after the last move.
        replay.ticks = replay
            .moves
            .last()
            .map_or(self.root.now(), |last| last.tick)
            + 1000 * replay.ruleset.ticks_per_second();
        let Some((ticks, report)) = self.time_of(&replay) else {
            return false;
        };
        replay.ticks = ticks;
        if !self.is_permitted(&replay) {
            return false;
        }
        let best = &mut self.shared().best;
        let is_better = best
            .as_ref()
            .is_none_or(|(best, known)| match (&report, known) {
                (Some(report), Some(known)) if self.seeks_bonuses => {
                    self.options.objective.prefers(report, known)
                }
                _ => ticks < best.ticks,
            });
        if is_better {
            *best = Some((replay, report));
        }
        true
    }

    /// Plays a replay from tick zero, and gives the time at which it meets the goal, and the report of a win.
    fn time_of(&self, replay: &Replay) -> Option<(u32, Option<Report>)> {
        let mut playback = Playback::new(&self.level, replay.ruleset, replay).ok()?;
        if self.goal == Goal::Win {
            return Some(playback.finish())
                .filter(|report| report.won())
                .map(|report| (report.ticks, Some(report)));
        }
        let mut game = playback.game().clone();
        let end = replay
            .ticks
            .max(replay.moves.last().map_or(0, |last| last.tick))
            + replay.ruleset.ticks_per_move();
        while game.now() < self.root.now() || !self.goal.is_met(&game) {
            if game.outcome().is_some() || game.now() > end {
                return None;
            }
            game.tick(replay.input_at(game.now()));
        }
        Some((game.now(), None))
    }

    pub(crate) fn scope(&self) -> String {
        let start = self.best().map_or(self.prefix.start, |best| best.start);
        let (stepping, seed, slide) = (start.stepping, start.seed, start.first_slide.name());
        let mut scope = match self.ruleset() {
            Ruleset::Ms if self.root.is_1992() => format!(
                "1992 play, with any keys on any tick, without the mouse; stepping {stepping}, seed {seed}"
            ),
            Ruleset::Ms => {
                format!("any keys on any tick, without the mouse; stepping {stepping}, seed {seed}")
            }
            Ruleset::Lynx | Ruleset::LynxPedantic => format!(
                "any keys on any tick; stepping {stepping}, seed {seed}, first slide {slide}"
            ),
            Ruleset::Steam => format!(
                "any keys on any frame; blob modifier {}, first slide {slide}",
                start.blob_modifier
            ),
        };
        // The barred glitches are all Steam's.
        let applies = |glitch: &Glitch| !glitch.is_barred() || self.ruleset() == Ruleset::Steam;
        let forbidden: Vec<_> = self
            .options
            .forbidden
            .iter()
            .filter(applies)
            .map(Glitch::title)
            .collect();
        if !forbidden.is_empty() {
            scope += &format!("; without {}", forbidden.join(" or "));
        }
        if self.is_from_the_start() {
            scope
        } else {
            format!("{scope}; after the moves before tick {}", self.root.now())
        }
    }
}
