//! What a solution shows about its level: whether it wins, and what else it needs in order to.

use chipwright_level::{Board, Dir, Kind, Level, Replay, Ruleset, Start, cc1::Tile, cc2::Terrain};
use chipwright_rules::play;

use crate::{Code, Problem, Severity, compare, compare::ending_in_words};

/// Seeds to try, spread over the generator's range.
const SEEDS: [u32; 8] = [
    1,
    0x1357_9BDF,
    0x2468_ACE0,
    0x3C6E_F372,
    0x4F1B_BCDC,
    0x5A82_7999,
    0x6ED9_EBA1,
    0x7FFF_FFFE,
];

/// Whether the level has any of these actors, or might make one.
fn may_have(level: &Level, kinds: &[Kind]) -> bool {
    match &level.board {
        Board::Cc1(board) => {
            let tiles = board.upper.tiles().iter().chain(board.lower.tiles());
            tiles
                .filter_map(|tile| tile.actor())
                .any(|(kind, _)| kinds.contains(&kind))
        }
        Board::Cc2(board) => board.cells().iter().any(|cell| {
            cell.terrain == Terrain::Transmogrifier
                || cell.actor.is_some_and(|actor| kinds.contains(&actor.kind))
        }),
    }
}

fn has_random_floor(level: &Level) -> bool {
    match &level.board {
        Board::Cc1(board) => [&board.upper, &board.lower]
            .iter()
            .any(|layer| layer.tiles().contains(&Tile::RandomForceFloor)),
        Board::Cc2(board) => board
            .cells()
            .iter()
            .any(|cell| cell.terrain == Terrain::RandomForceFloor),
    }
}

/// The starts that differ from `start` in one condition, by what `set` makes of each value.
fn varied<T>(
    start: Start,
    matters: bool,
    values: impl IntoIterator<Item = T>,
    set: impl Fn(&mut Start, T),
) -> Vec<Start> {
    let vary = |value| {
        let mut other = start;
        set(&mut other, value);
        other
    };
    values
        .into_iter()
        .map(vary)
        .filter(|other| matters && *other != start)
        .collect()
}

/// Replays a solution under `ruleset`, and if it wins, under other steppings, other random numbers
/// and the other of MS and Lynx.
pub fn evidence(level: &Level, ruleset: Ruleset, replay: &Replay) -> Vec<Problem> {
    let failure = |at, tick, why: String| {
        let message = format!(
            "under {}, the solution does not win: {why}",
            ruleset.title()
        );
        vec![Problem {
            tick,
            ..Problem::new(Code::SolutionFails, Severity::Error, ruleset, at, message)
        }]
    };
    match play(level, ruleset, replay) {
        Ok(report) if report.won() => {}
        Ok(report) => {
            return failure(
                report.player,
                Some(report.ticks),
                ending_in_words(&report, ruleset),
            );
        }
        Err(reason) => return failure(None, None, reason.to_string()),
    }

    let (start, is_ms, is_steam) = (
        replay.start,
        ruleset == Ruleset::Ms,
        ruleset == Ruleset::Steam,
    );
    let steppings = (0..8).filter(|stepping| !is_ms || stepping % 4 == 0);
    let (slides, blobs) = (has_random_floor(level), may_have(level, &[Kind::Blob]));
    let uses_seed = !is_steam && (blobs || (is_ms && (slides || may_have(level, &[Kind::Walker]))));
    let trials = [
        (
            Code::DependsOnStepping,
            "stepping",
            varied(
                start,
                !is_steam && may_have(level, &[Kind::Teeth, Kind::Blob]),
                steppings,
                |start, value| start.stepping = value,
            ),
        ),
        (
            Code::DependsOnLuck,
            "seed",
            varied(start, uses_seed, SEEDS, |start, value| start.seed = value),
        ),
        (
            Code::DependsOnLuck,
            "first slide",
            varied(start, !is_ms && slides, Dir::ALL, |start, value| {
                start.first_slide = value
            }),
        ),
        (
            Code::DependsOnLuck,
            "blob modifier",
            varied(
                start,
                is_steam && blobs,
                [0, 1, 2, 3, 0x55, 0xAA],
                |start, value| start.blob_modifier = value,
            ),
        ),
    ];
    let mut problems = Vec::new();
    let mut trial = replay.clone();
    for (code, condition, starts) in trials {
        let mut fails = |other: &&Start| {
            trial.start = **other;
            !play(level, ruleset, &trial).is_ok_and(|report| report.won())
        };
        let failed = starts.iter().filter(&mut fails).count();
        if failed > 0 {
            let others = if starts.len() == 1 {
                "the other one".into()
            } else {
                format!("{failed} of {} others", starts.len())
            };
            let message = format!(
                "the {} solution depends on its {condition}: it fails with {others}",
                ruleset.title()
            );
            problems.push(Problem::new(code, Severity::Note, ruleset, None, message));
        }
    }
    if !is_steam {
        problems.extend(in_other_ruleset(level, ruleset, replay));
    }
    problems
}

fn in_other_ruleset(level: &Level, ruleset: Ruleset, replay: &Replay) -> Option<Problem> {
    let other = if ruleset == Ruleset::Ms {
        Ruleset::Lynx
    } else {
        Ruleset::Ms
    };
    let (at, tick, why) = match compare(level, ruleset, replay, other) {
        Ok(comparison) if comparison.second.report.won() => return None,
        Ok(comparison) => match comparison.difference {
            Some(difference) => (
                Some(difference.at),
                Some(difference.ticks[0]),
                format!(
                    "from tick {} they go differently. {}",
                    difference.ticks[0], difference.rule
                ),
            ),
            None => (
                None,
                None,
                ending_in_words(&comparison.second.report, other),
            ),
        },
        Err(reason) => (None, None, reason.to_string()),
    };
    let message = format!(
        "the {} solution's moves do not win under {}: {why}",
        ruleset.title(),
        other.title()
    );
    Some(Problem {
        tick,
        rulesets: vec![ruleset.min(other), ruleset.max(other)],
        ..Problem::new(
            Code::BreaksInOtherRuleset,
            Severity::Note,
            other,
            at,
            message,
        )
    })
}
