//! Finding the rule behind a difference, from what the two engines said around it.

use std::collections::BTreeMap;

use chipwright_level::{Kind, Pos, Ruleset, cc1::Tile};
use chipwright_rules::{Cause, Event, Mechanic, Motive, Obstacle, Outcome, What};

use super::{
    Difference,
    record::{Identity, Record},
};
use crate::{
    Line, describe,
    explain::{rule_of, time_unit},
};

/// What an actor did in each run between its last common move and its next.
type Fork = [Vec<Event>; 2];

const MOST_LINES: usize = 6;

const SPLASH_DELAY: &str = "Splash delay: a splash or explosion keeps the player out for 11 or 12 ticks in Lynx, and for 16 frames under Steam. MS has none.";
const TRAPS: &str = "Traps: an open trap throws its occupant straight on in Lynx. In MS it only frees it, and under Steam it is floor.";

fn is_player(event: &Event) -> bool {
    event.actor.is_some_and(|who| who.kind.is_player())
}

fn lines(records: &[Record; 2], fork: &Fork) -> [Vec<Line>; 2] {
    [0, 1].map(|side| {
        let mut lines: Vec<Line> = fork[side]
            .iter()
            .filter_map(|event| describe(event, records[side].ruleset))
            .collect();
        lines.dedup_by(|a, b| a.message == b.message);
        if lines.len() > MOST_LINES {
            lines.drain(MOST_LINES - 1..lines.len() - 1);
        }
        lines
    })
}

pub(super) fn difference(records: &[Record; 2], alike: usize, start: Pos) -> Difference {
    let fork: Fork = records.each_ref().map(|record| {
        let events = record
            .around(&record.player, alike)
            .iter()
            .skip(usize::from(alike > 0))
            .map(|(event, _)| *event);
        events
            .filter(|event| {
                is_player(event)
                    || matches!(
                        event.what,
                        What::Ended(_) | What::Mechanic(Mechanic::BlockSlap | Mechanic::NearMiss)
                    )
            })
            .collect()
    });
    let ticks = [0, 1].map(|side| {
        fork[side]
            .first()
            .map_or(records[side].report.ticks, |event| event.tick)
    });
    let at = alike
        .checked_sub(1)
        .and_then(|last| records[0].step(&records[0].player, last))
        .map_or(start, |step| step.0);
    let culprit = fork.iter().flatten().find_map(|event| match event.what {
        What::Destroyed(Cause::Hit(kind))
        | What::Blocked {
            by: Obstacle::Actor(kind),
            ..
        } => Some(kind),
        What::Ended(Outcome::Lost(loss)) => {
            if let Cause::Hit(kind) = loss.cause {
                Some(kind)
            } else {
                None
            }
        }
        _ => None,
    });
    let mut earlier = Fork::default();
    let splash = culprit
        .filter(|kind| kind.is_animation())
        .map(|_| SPLASH_DELAY.to_owned());
    let rule = own_rule(records, &fork, alike)
        .filter(|_| culprit.is_none())
        .or(splash)
        .unwrap_or_else(|| match first_stray(records, ticks, culprit, at) {
            Some((kind, origin, stray)) => {
                let rule = format!(
                    "The {} from {origin} is the first to go differently. {}",
                    kind.name(),
                    stray_rule(records, kind, &stray)
                );
                earlier = stray;
                rule
            }
            None => mechanic_rule(&fork).unwrap_or_else(|| {
                let gate =
                    terrain_rule(records, &fork, false).map_or(String::new(), |rule| rule + " ");
                gate + &timing_rule(records, alike)
            }),
        });
    Difference {
        steps_alike: alike,
        at,
        ticks,
        lines: lines(records, &fork),
        earlier: lines(records, &earlier),
        rule,
    }
}

/// A mechanic that changes a path, and not only its timing.
fn mechanic_rule(fork: &Fork) -> Option<String> {
    let rule = |event: &Event| match event.what {
        What::Mechanic(Mechanic::Boost | Mechanic::ReleaseDesync { .. }) => None,
        What::Mechanic(mechanic) => rule_of(mechanic),
        _ => None,
    };
    fork.iter().flatten().find_map(rule).map(str::to_owned)
}

/// A tile that refuses a move in one run, which is made in the other.
fn terrain_rule(records: &[Record; 2], fork: &Fork, only_fixed: bool) -> Option<String> {
    (0..2).find_map(|side| {
        let (stops, lets) = (records[side].ruleset.title(), records[1 - side].ruleset.title());
        let (mover, dir) = fork[1 - side].iter().find_map(|event| match event.what {
            What::Moved { dir, .. } => Some((event.actor?.kind, dir)),
            _ => None,
        })?;
        fork[side].iter().find_map(|event| match event.what {
            What::Blocked { dir: tried, by, .. } if tried == dir => {
                let name = by.name();
                let is_changeable = name.contains("door") || name.contains("toggle") || ["socket", "trap"].contains(&name);
                match by {
                    Obstacle::Actor(_) | Obstacle::Claim | Obstacle::Hook => None,
                    Obstacle::Tile(tile) if tile.actor().is_some() => None,
                    _ if is_changeable && only_fixed => None,
                    _ if is_changeable => Some(format!("The {name} is shut at that moment under {stops}, and open under {lets}.")),
                    Obstacle::Leaving(_) | Obstacle::LeavingTerrain(_) => {
                        Some(format!("Leaving a {name}: under {stops} the {} cannot go {} from it, and under {lets} it can.", mover.name(), dir.name()))
                    }
                    _ => Some(format!("Who may enter what: the {name} stops {} under {stops}, and not under {lets}.", with_article(mover))),
                }
            }
            _ => None,
        })
    })
}

fn with_article(kind: Kind) -> String {
    if kind.is_player() {
        kind.name().into()
    } else {
        format!("the {}", kind.name())
    }
}

/// How an actor's next move comes about in the two runs, where that is the difference.
fn motive_rule(fork: &Fork) -> Option<&'static str> {
    let motives = fork.each_ref().map(|events| {
        events.iter().find_map(|event| match event.what {
            What::Moved { motive, .. } | What::Blocked { motive, .. } => Some(motive),
            _ => None,
        })
    });
    let either = |motive| motives[0] != motives[1] && motives.contains(&Some(motive));
    if either(Motive::Trap) {
        Some(TRAPS)
    } else if either(Motive::Controller) {
        Some(
            "The controller glitch: in MS a bug, paramecium or teeth leaves a trap or cloner the way the last monster to move was facing.",
        )
    } else if either(Motive::Bounce) || either(Motive::Slide) {
        Some(
            "Sliding: the rulesets differ over when a slide starts, when it may be overridden and how it rebounds.",
        )
    } else {
        None
    }
}

/// A rule that applies to the player directly.
fn own_rule(records: &[Record; 2], fork: &Fork, alike: usize) -> Option<String> {
    let ran_out = |event: &Event| matches!(event.what, What::Ended(Outcome::Lost(loss)) if loss.cause == Cause::OutOfTime);
    if fork.iter().flatten().any(ran_out) {
        return Some(timing_rule(records, alike));
    }
    let slides = fork.each_ref().map(|events| {
        events.iter().find_map(|event| match event.what {
            What::Moved {
                from,
                motive: Motive::Slide,
                ..
            } => Some(from),
            _ => None,
        })
    });
    let slide_rule = match slides {
        [Some(a), Some(b)] if a == b => Some(
            "Random force floors: MS draws each direction from its seed; Lynx and Steam turn clockwise in a cycle.",
        ),
        [Some(_), Some(_)] => Some(
            "Teleports: the first one with a way out is taken, and the rulesets differ over what counts as one.",
        ),
        _ => None,
    };
    mechanic_rule(fork)
        .or_else(|| terrain_rule(records, fork, true))
        .or(slide_rule.or(motive_rule(fork)).map(str::to_owned))
        .or_else(|| free_step_rule(records, alike))
}

/// A step that a trap makes in one run and that takes a key in the other, which puts every later key a cell out.
fn free_step_rule(records: &[Record; 2], alike: usize) -> Option<String> {
    (0..alike).rev().find_map(|nth| {
        let thrown = records.each_ref().map(|record| match record.events[record.player[nth]].0.what {
            What::Moved { from, motive: Motive::Trap, .. } => Some(from),
            _ => None,
        });
        let (trap, keyed) = (thrown[0].xor(thrown[1])?, usize::from(thrown[0].is_some()));
        Some(format!("Under {} it takes a key to leave the trap at {trap}, so from there the keys are a cell out. {TRAPS}", records[keyed].ruleset.title()))
    })
}

fn stray_rule(records: &[Record; 2], kind: Kind, fork: &Fork) -> String {
    let is_fire = |event: &Event| {
        matches!(
            event.what,
            What::Destroyed(Cause::Burned)
                | What::Blocked {
                    by: Obstacle::Tile(Tile::Fire),
                    ..
                }
        )
    };
    let named = mechanic_rule(fork)
        .or_else(|| terrain_rule(records, fork, false))
        .or(motive_rule(fork).map(str::to_owned));
    named.unwrap_or_else(|| {
        match kind {
            _ if fork.iter().flatten().any(is_fire) => "Fire: it destroys most monsters in MS and Steam, and is a wall to them in Lynx.",
            _ if !kind.is_block() && (0..2).any(|side| fork[side].is_empty() && records[side].ruleset == Ruleset::Ms) => {
                "The monster list: in MS a monster moves only if the level lists it or it was cloned, and a blocked tank waits for a blue button."
            }
            Kind::Walker | Kind::Blob => "Luck: each ruleset has its own random numbers for walkers and blobs.",
            Kind::Teeth => "Teeth follow the player, whom MS sees jump from cell to cell, and the others see on the way.",
            _ if kind.is_block() => "Blocks: MS moves a pushed block at once; in Lynx and Steam it takes a move's time, and may be in the way.",
            _ => "Move order: MS monsters move one by one in the monster list's order, each freeing its cell at once. In Lynx and Steam all choose before any moves.",
        }
        .into()
    })
}

/// The monster or block whose path differs before the player's does: the earliest of the kind that
/// the player met, or with no such meeting the earliest of all.
fn first_stray(
    records: &[Record; 2],
    ticks: [u32; 2],
    culprit: Option<Kind>,
    near: Pos,
) -> Option<(Kind, Pos, Fork)> {
    let mut pairs: BTreeMap<Identity, [Option<usize>; 2]> = BTreeMap::new();
    for (side, record) in records.iter().enumerate() {
        for (index, track) in record.tracks.iter().enumerate() {
            pairs.entry(track.identity).or_default()[side] = Some(index);
        }
    }
    let moves = |tracks: [Option<usize>; 2], side: usize| {
        tracks[side].map_or(&[][..], |index| &records[side].tracks[index].moves)
    };
    let moment =
        |side: usize, event: usize| records[side].moment(records[side].events[event].0.tick);
    let deadline = records[0].moment(ticks[0]).min(records[1].moment(ticks[1]));
    let stray = |(&(kind, origin, _), &tracks): (&Identity, &[Option<usize>; 2])| {
        let steps = |nth| [0, 1].map(|side| records[side].step(moves(tracks, side), nth));
        let nth = (0..).find(|&nth| steps(nth)[0].is_none() || steps(nth)[0] != steps(nth)[1])?;
        let when = (0..2)
            .filter_map(|side| Some(moment(side, *moves(tracks, side).get(nth)?)))
            .min()?;
        // One that is only a step or two behind has not strayed.
        let slack = if steps(nth).contains(&None) && !kind.is_block() {
            36
        } else {
            0
        };
        let comes_near = |side: usize| {
            moves(tracks, side)
                .iter()
                .any(|&event| records[side].events[event].0.at.distance(near) <= 2)
        };
        let is_suspect = culprit.is_none_or(|met| met == kind && (comes_near(0) || comes_near(1)));
        (!kind.is_player() && is_suspect && when + slack < deadline)
            .then_some((when, kind, origin, tracks, nth))
    };
    let (when, kind, origin, tracks, nth) = pairs.iter().filter_map(stray).min()?;
    let mut fork = [0, 1].map(|side| {
        let events = records[side]
            .around(moves(tracks, side), nth)
            .iter()
            .skip(usize::from(nth > 0));
        let is_its =
            |(_, track): &&(Event, Option<usize>)| track.is_some() && *track == tracks[side];
        events
            .filter(is_its)
            .map(|(event, _)| *event)
            .collect::<Vec<_>>()
    });
    // A slap is told of the player, not of the block.
    for (events, record) in fork.iter_mut().zip(records).filter(|_| kind.is_block()) {
        let slap = record.events.iter().find(|(event, _)| {
            event.what == What::Mechanic(Mechanic::BlockSlap) && record.moment(event.tick) == when
        });
        events.extend(slap.map(|&(event, _)| event));
    }
    Some((kind, origin, fork))
}

/// With every path the same, what is left is who gets where when.
fn timing_rule(records: &[Record; 2], alike: usize) -> String {
    let last = records
        .each_ref()
        .map(|record| alike.checked_sub(1).map_or(0, |nth| record.player[nth]));
    let moments = [0, 1].map(|side| {
        records[side]
            .events
            .get(last[side])
            .map_or(0, |(event, _)| records[side].moment(event.tick))
    });
    let (early, lag) = (
        usize::from(moments[1] < moments[0]),
        (moments[0] - moments[1]).abs(),
    );
    let boosts = records[early].events[..last[early]]
        .iter()
        .filter(|(event, _)| event.what == What::Mechanic(Mechanic::Boost))
        .count();
    let (ahead, behind) = (records[early].ruleset, records[1 - early].ruleset);
    let lateness = format!(
        "Under {} the player gets here {} {}s later than under {}.",
        behind.title(),
        if behind == Ruleset::Steam {
            lag
        } else {
            lag / 3
        },
        time_unit(behind),
        ahead.title()
    );
    match rule_of(Mechanic::Boost) {
        Some(rule) if lag >= 6 && boosts > 0 => format!("{lateness} {rule}"),
        _ if lag >= 6 => format!("{lateness} Speed: slides, pushes and splashes do not take the same time in each ruleset."),
        _ if ahead == Ruleset::Ms || behind == Ruleset::Ms => {
            "Move order: in MS a move takes no time, and monsters sit out the first turn. In Lynx and Steam they start at once, and an actor is between two cells for a whole move.".into()
        }
        _ => "Move order: the two rulesets differ over who acts first within a tick, and over when a cell counts as occupied.".into(),
    }
}
