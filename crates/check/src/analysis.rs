//! Whether a level can be won, and whether too easily, from its solution and a search.

use chipwright_formats::text::moves;
use chipwright_level::{Level, Replay, Ruleset, Start};
use chipwright_rules::{Conditions, Game, Objective, play};
use chipwright_search::{Attempt, Budget, Options, Search, Verdict};

use crate::{Code, Problem, Severity};

/// What is known about winning a level under one ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvability {
    /// This replay wins: the fastest known.
    Solved(Replay),
    /// It cannot be won from any start, with the inputs named here.
    Unsolvable(String),
    /// No win is known, and none is ruled out.
    Unknown,
    /// These rules refuse the level, for this reason.
    Unplayable(String),
}

impl Solvability {
    /// `solved`, `unsolvable`, `unknown` or `unplayable`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable(_) => "unsolvable",
            Self::Unknown => "unknown",
            Self::Unplayable(_) => "unplayable",
        }
    }
}

/// Whether a win in `found` ticks busts one in `designed`: it saves a third of the time, and two seconds or more.
pub fn is_bust(designed: u32, found: u32, ruleset: Ruleset) -> bool {
    let saved = designed.saturating_sub(found);
    saved >= designed.div_ceil(3) && saved >= 2 * ruleset.ticks_per_second()
}

/// The time that a win must beat to be a bust: that of the designer's moves at walking pace. Counting
/// moves rather than time forgives a designer who stopped to think.
fn designed_ticks(solution: &Replay) -> u32 {
    let pace = solution.ruleset.ticks_per_move();
    let mut turns: Vec<u32> = solution.moves.iter().map(|step| step.tick / pace).collect();
    turns.dedup();
    (turns.len() as u32 * pace).min(solution.ticks)
}

/// Solves a level, shortens the win, and judges whether it busts the designer's solution. The work is done in slices.
///
/// A proof covers one start, so after one it goes on to the next, and calls the level unsolvable only when none is left.
#[derive(Debug)]
pub struct Analysis {
    level: Level,
    ruleset: Ruleset,
    options: Options,
    budget: Budget,
    stops_early: bool,
    /// The designer's solution, if it wins.
    designed: Option<Replay>,
    first_start: Start,
    starts_ruled_out: u64,
    is_shortening: bool,
    search: Option<Search>,
    result: Solvability,
    attempt: Option<Attempt>,
}

impl Analysis {
    /// An analysis that has not yet searched. A `solution` that does not win only gives the first start to try.
    pub fn new(
        level: &Level,
        ruleset: Ruleset,
        solution: Option<&Replay>,
        mut options: Options,
        budget: Budget,
    ) -> Self {
        // A bust is a win in fewer moves, whatever bonuses it passes by.
        options.objective = Objective::Ticks;
        let designed = solution.and_then(|replay| {
            let report = play(level, ruleset, replay)
                .ok()
                .filter(|report| report.won())?;
            let mut replay = replay.clone();
            (replay.ruleset, replay.ticks) = (ruleset, report.ticks);
            Some(replay)
        });
        let first_start = solution.map_or(Start::standard(ruleset), |replay| replay.start);
        let has_player =
            Game::new(level, ruleset, first_start).is_ok_and(|game| game.player().is_some());
        let search = match Search::solve(level, ruleset, first_start, options) {
            Ok(_) if !has_player => Err("the level has no player".to_owned()),
            search => search.map_err(|reason| reason.to_string()),
        };
        let result = match (&search, &designed) {
            (Err(reason), _) => Solvability::Unplayable(reason.clone()),
            (Ok(_), Some(replay)) => Solvability::Solved(replay.clone()),
            (Ok(_), None) => Solvability::Unknown,
        };
        Self {
            level: level.clone(),
            ruleset,
            options,
            budget,
            stops_early: false,
            designed,
            first_start,
            starts_ruled_out: 0,
            is_shortening: false,
            search: search.ok(),
            result,
            attempt: None,
        }
    }

    /// Makes it stop at its first answer: any win if there is no solution, and otherwise any bust.
    #[must_use]
    pub fn stopping_early(mut self) -> Self {
        self.stops_early = true;
        let is_too_short = |solution: &Replay| !is_bust(designed_ticks(solution), 0, self.ruleset);
        if self.designed.as_ref().is_some_and(is_too_short) {
            self.search = None;
        }
        self
    }

    /// Works for a few milliseconds. Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        self.advance_with(|budget| budget.used())
    }

    fn advance_with(&mut self, used: impl Fn(&Budget) -> f32) -> bool {
        let Some(mut search) = self.search.take() else {
            return false;
        };
        let is_going = self.budget.advance(&mut search);
        let known = self.fastest().map(|replay| replay.ticks);
        if search
            .progress()
            .best_ticks
            .is_some_and(|ticks| known.is_none_or(|known| ticks < known))
            && let Some(win) = search.best()
        {
            self.result = Solvability::Solved(win);
        }
        let used = used(&self.budget);
        if !is_going || used >= 1.0 {
            self.attempt = search.attempt().or(self.attempt.take());
        }
        let is_answered = match self.designed {
            Some(_) => self.bust().is_some(),
            None => self.fastest().is_some(),
        };
        // With a solution in hand, half the time is kept for shortening whichever route is faster.
        let may_shorten = self.designed.is_some() && !self.is_shortening;
        self.search = match search.verdict() {
            Verdict::Unsolvable if self.designed.is_none() => {
                self.next_start(&search).filter(|_| used < 1.0)
            }
            Verdict::Optimal => None,
            _ if used >= 1.0 || (self.stops_early && is_answered) => None,
            _ if may_shorten && (!is_going || used >= 0.5) => {
                drop(search);
                self.is_shortening = true;
                self.fastest()
                    .and_then(|best| Search::improve(&self.level, best, self.options).ok())
            }
            _ => is_going.then_some(search),
        };
        self.search.is_some()
    }

    /// After a proof that there is no win, the search from the next start. If there is none, the level is unsolvable.
    fn next_start(&mut self, proof: &Search) -> Option<Search> {
        let conditions = Conditions::of(&self.level, self.ruleset);
        self.starts_ruled_out += 1;
        if self.starts_ruled_out < conditions.count() {
            let start = conditions.nth(self.first_start, self.starts_ruled_out);
            return Search::solve(&self.level, self.ruleset, start, self.options).ok();
        }
        self.result = Solvability::Unsolvable(match conditions.count() {
            1 => proof.scope(),
            count => format!(
                "{}; and the other {} starts that differ",
                proof.scope(),
                count - 1
            ),
        });
        None
    }

    fn fastest(&self) -> Option<&Replay> {
        match &self.result {
            Solvability::Solved(replay) => Some(replay),
            _ => None,
        }
    }

    /// What is known so far.
    pub fn solvability(&self) -> &Solvability {
        &self.result
    }

    /// How far the search got, once it has ended with no win and no proof.
    pub fn attempt(&self) -> Option<&Attempt> {
        let has_failed = self.search.is_none() && self.result == Solvability::Unknown;
        self.attempt.as_ref().filter(|_| has_failed)
    }

    /// The fastest win, if it is a bust of the designer's solution.
    pub fn bust(&self) -> Option<&Replay> {
        let designed = designed_ticks(self.designed.as_ref()?);
        self.fastest()
            .filter(|win| is_bust(designed, win.ticks, self.ruleset))
    }

    /// What the designer should be told. The static checks say why a level is unplayable.
    pub fn problem(&self) -> Option<Problem> {
        let (ruleset, title) = (self.ruleset, self.ruleset.title());
        let seconds = |replay: &Replay| replay.ticks as f32 / ruleset.ticks_per_second() as f32;
        let (code, severity, message) = match &self.result {
            Solvability::Unplayable(_) => return None,
            Solvability::Unsolvable(scope) => (
                Code::Unsolvable,
                Severity::Error,
                format!("under {title} the level cannot be won. The proof covers {scope}"),
            ),
            Solvability::Unknown => (
                Code::SolutionUnknown,
                Severity::Note,
                format!(
                    "under {title} no win is known, and a search found none within its limits{}",
                    self.attempt().map_or(String::new(), how_far)
                ),
            ),
            Solvability::Solved(_) => {
                let (designed, bust) = (self.designed.as_ref()?, self.bust()?);
                let route = moves::write(&bust.moves, 0, ruleset);
                (
                    Code::Bust,
                    Severity::Warning,
                    format!(
                        "under {title} the solution takes {:.2} seconds, and this takes {:.2}: {route}",
                        seconds(designed),
                        seconds(bust)
                    ),
                )
            }
        };
        let at = self
            .attempt()
            .map(|attempt| attempt.obstacle.unwrap_or(attempt.at));
        Some(Problem::new(code, severity, ruleset, at, message))
    }
}

/// A further sentence for the note on a search that failed.
fn how_far(attempt: &Attempt) -> String {
    let chips = match attempt.chips_left {
        1 => "1 chip".into(),
        count => format!("{count} chips"),
    };
    let obstacle = attempt
        .obstacle
        .map_or(String::new(), |cell| format!(", and never entered {cell}"));
    format!(". It got to {} with {chips} left{obstacle}", attempt.at)
}

/// A whole [`Analysis`], on the caller's clock. `time_used` is asked between slices for the share of
/// the time that has gone, and the search stops at 1.
pub fn standing(
    level: &Level,
    ruleset: Ruleset,
    solution: Option<&Replay>,
    options: Options,
    time_used: impl Fn() -> f32,
) -> (Solvability, Option<Problem>) {
    let mut analysis = Analysis::new(level, ruleset, solution, options, Budget::new(None, None));
    while analysis.advance_with(|_| time_used()) {}
    (analysis.result.clone(), analysis.problem())
}
