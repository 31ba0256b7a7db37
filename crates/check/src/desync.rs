//! Release desynchronization, found by playing (`docs/reference/rules-lynx.md`, 15.2).

use chipwright_level::{Board, Level, Replay, Ruleset, cc1::Tile};
use chipwright_rules::{Event, Mechanic, Playback, What};

use crate::{
    Code, Problem, Severity,
    structure::{cells_with, has},
};

/// How long a level is left to run with no input.
const IDLE_TICKS: u32 = 60 * 20;

/// Each clone machine or trap whose creature gets the extra quarter step under a Lynx ruleset, with
/// the first time that it does. The level runs for a minute with no input, and then with `replay`.
pub fn desyncs(level: &Level, ruleset: Ruleset, replay: Option<&Replay>) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    let Board::Cc1(board) = &level.board else {
        return problems;
    };
    if !ruleset.is_lynx()
        || cells_with(board, Tile::Trap)
            .chain(cells_with(board, Tile::CloneMachine))
            .next()
            .is_none()
    {
        return problems;
    }
    let mut idle = Replay::new(ruleset);
    idle.ticks = IDLE_TICKS;
    for (replay, run) in [(Some(&idle), "with no input"), (replay, "in the solution")] {
        let Some(Ok(mut playback)) = replay.map(|replay| Playback::new(level, ruleset, replay))
        else {
            continue;
        };
        let mut notice = |event: Event| {
            let (What::Mechanic(Mechanic::ReleaseDesync { presser, from }), Some(released)) =
                (event.what, event.actor)
            else {
                return;
            };
            let known = problems.iter().position(|problem| problem.at == Some(from));
            if known.is_some_and(|index| problems[index].tick <= Some(event.tick)) {
                return;
            }
            let message = format!(
                "in tick {} {run}, {} leaves this {} with an extra quarter step: its slot, {}, is lower than that of the {} on the button, {}, so its own turn is still to come",
                event.tick,
                if released.kind.is_player() {
                    released.kind.name().into()
                } else {
                    format!("the {}", released.kind.name())
                },
                if has(board, from, Tile::Trap) {
                    "trap"
                } else {
                    "clone machine"
                },
                released.id,
                presser.kind.name(),
                presser.id,
            );
            problems.retain(|problem| problem.at != Some(from));
            problems.push(Problem {
                tick: Some(event.tick),
                ..Problem::new(
                    Code::ReleaseDesync,
                    Severity::Note,
                    ruleset,
                    Some(from),
                    message,
                )
            });
        };
        while playback.step_observed(&mut notice) {}
    }
    problems.sort_by_key(|problem| problem.tick);
    problems
}
