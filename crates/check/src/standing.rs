//! Whether a level can be won, and whether too easily, from its solution and a search.

use chipwright_formats::text::moves;
use chipwright_level::{Level, Replay, Ruleset, Start};
use chipwright_rules::play;
use chipwright_search::{Options, Search, Verdict};

use crate::{Code, Problem, Severity};

/// What is known about winning a level under one ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvability {
    /// This replay wins: the fastest known.
    Solved(Replay),
    /// It cannot be won, within the scope or for the reason given.
    Unsolvable(String),
    /// No win is known, and none is ruled out.
    Unknown,
}

impl Solvability {
    /// `solved`, `unsolvable` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::Unsolvable(_) => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

/// Whether a win in `found` ticks busts one in `designed`: it saves a third of the time, and two seconds or more.
pub fn is_bust(designed: u32, found: u32, ruleset: Ruleset) -> bool {
    let saved = designed.saturating_sub(found);
    saved >= designed.div_ceil(3) && saved >= 2 * ruleset.ticks_per_second()
}

/// Searches a level, and gives its standing with any problem that follows from it. `time_used` is asked
/// between slices for the share of the time that has gone, and the search stops at 1.
pub fn standing(
    level: &Level,
    ruleset: Ruleset,
    solution: Option<&Replay>,
    options: Options,
    time_used: impl Fn() -> f32,
) -> (Solvability, Option<Problem>) {
    let run_until = |share: f32, search: &mut Search| {
        while !search.advance(500).finished && time_used() < share {}
    };
    let problem =
        |code, severity, message| Some(Problem::new(code, severity, ruleset, None, message));
    let designed = solution.and_then(|replay| {
        let mut replay = replay.clone();
        (replay.ruleset, replay.ticks) = (
            ruleset,
            play(level, ruleset, &replay)
                .ok()
                .filter(|report| report.won())?
                .ticks,
        );
        Some(replay)
    });
    let start = solution.map_or(Start::standard(ruleset), |replay| replay.start);
    let mut search = match Search::solve(level, ruleset, start, options) {
        Ok(search) => search,
        // The static checks report why.
        Err(reason) => return (Solvability::Unsolvable(reason.to_string()), None),
    };
    // With a solution in hand, half the time is kept for shortening whichever route is faster.
    run_until(if designed.is_some() { 0.5 } else { 1.0 }, &mut search);
    let (found, verdict, scope) = (search.best(), search.verdict(), search.scope());
    drop(search);
    let title = ruleset.title();
    let Some(designed) = designed else {
        return match found {
            Some(replay) => (Solvability::Solved(replay), None),
            None if verdict == Verdict::Unsolvable => {
                let message =
                    format!("under {title} the level cannot be won. The proof covers {scope}");
                (
                    Solvability::Unsolvable(scope),
                    problem(Code::Unsolvable, Severity::Error, message),
                )
            }
            None => {
                let message = format!(
                    "under {title} no win is known, and a search found none within its limits"
                );
                (
                    Solvability::Unknown,
                    problem(Code::SolutionUnknown, Severity::Note, message),
                )
            }
        };
    };
    let mut best = found
        .filter(|found| found.ticks < designed.ticks)
        .unwrap_or_else(|| designed.clone());
    if verdict != Verdict::Optimal
        && let Ok(mut search) = Search::improve(level, &best, options)
    {
        run_until(1.0, &mut search);
        best = search.best().unwrap_or(best);
    }
    let seconds = |replay: &Replay| replay.ticks as f32 / ruleset.ticks_per_second() as f32;
    let bust = is_bust(designed.ticks, best.ticks, ruleset).then(|| {
        let route = moves::write(&best.moves, 0, ruleset);
        format!(
            "under {title} the solution takes {:.2} seconds, and this takes {:.2}: {route}",
            seconds(&designed),
            seconds(&best)
        )
    });
    (
        Solvability::Solved(best),
        bust.and_then(|message| problem(Code::Bust, Severity::Warning, message)),
    )
}
