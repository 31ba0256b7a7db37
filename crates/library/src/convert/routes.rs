//! Writing the solutions of a set.

use chipwright_formats::{
    Fault, dat, json,
    text::route::{self, LevelName, Route, Routes},
};
use chipwright_level::{Level, Pack, Replay, Ruleset, Start};
use chipwright_rules::{Game, Objective, Unplayable, play};

use super::{Encoded, Losses, SetFormat, SolutionFormat, encode_set, tws_file};
use crate::{
    Solutions,
    guide::{read_guide, same_result, write_guide},
    solutions::win,
};

pub(crate) const NOT_IN_A_DAT: &str =
    "a DAT cannot hold solutions; write a .tws, .cwroute or .cwpack file";

/// Solutions as a file. Into a set go its own solutions too, where these are no better.
pub fn encode_solutions(
    pack: &Pack,
    solutions: &Solutions,
    format: SolutionFormat,
) -> Result<Encoded, Fault> {
    let mut losses = Vec::new();
    let bytes = match format {
        SolutionFormat::Set(SetFormat::Dat) => return Err(Fault::new(NOT_IN_A_DAT)),
        SolutionFormat::Set(format) => {
            let mut copy = pack.clone();
            let mut all = Solutions::take_from(&mut copy);
            all.merge(pack, solutions.clone());
            all.put_into(&mut copy);
            return encode_set(&copy, format);
        }
        SolutionFormat::Tws => tws_file::encode(pack, solutions, &mut losses)?,
        SolutionFormat::Route => encode_routes(pack, solutions),
        SolutionFormat::Json | SolutionFormat::ExaCc | SolutionFormat::Guide => {
            let (index, replay) = only_route(pack, solutions)?;
            encode_one(
                pack,
                replay,
                format,
                &mut Losses {
                    all: &mut losses,
                    index,
                },
            )?
            .0
        }
    };
    Ok(Encoded {
        bytes,
        losses,
        ..Encoded::default()
    })
}

pub(crate) fn only_route<'a>(
    pack: &Pack,
    solutions: &'a Solutions,
) -> Result<(usize, &'a Replay), Fault> {
    let mut all = solutions
        .iter()
        .filter(|&(index, _)| index < pack.levels.len());
    all.next().filter(|_| all.next().is_none()).ok_or_else(|| {
        let count = solutions.iter().count();
        Fault::new(format!(
            "this format holds one route, and there are {count}; choose one level and ruleset"
        ))
    })
}

/// What a route file calls a level. `password` is the one that it has in a DAT.
pub(crate) fn name_of(pack: &Pack, index: usize, password: &str, replays: &[Replay]) -> LevelName {
    let level = &pack.levels[index];
    let is_steam = replays
        .iter()
        .all(|replay| replay.ruleset == Ruleset::Steam);
    LevelName {
        position: Some(index + 1),
        title: level.title.clone(),
        password: if is_steam { &level.password } else { password }.to_owned(),
    }
}

fn encode_routes(pack: &Pack, solutions: &Solutions) -> Vec<u8> {
    let passwords = dat::passwords(pack);
    let route = |(index, replay): (usize, &Replay)| {
        let level = name_of(
            pack,
            index,
            passwords.get(index)?,
            solutions.for_level(index),
        );
        Some(Route {
            level,
            replay: replay.clone(),
            timed: true,
        })
    };
    let routes = solutions.iter().filter_map(route).collect();
    route::write(&Routes {
        set: pack.name.clone(),
        routes,
    })
    .into_bytes()
}

/// Names the record that `other` holds against `kept`, if both win and it holds one.
pub(crate) fn describe_rival(level: &Level, other: &Replay, kept: &Replay) -> Option<String> {
    let (its, ours) = (
        win(level, other).filter(|_| other.ruleset == kept.ruleset)?,
        win(level, kept)?,
    );
    let record = [Objective::Time, Objective::Score]
        .into_iter()
        .find(|objective| objective.prefers(&its, &ours))?;
    let left = its
        .seconds_left
        .map_or(String::new(), |left| format!("{left} seconds left, "));
    Some(format!(
        "the route with the best {} ({left}score {})",
        record.name(),
        its.score
    ))
}

fn result_in_words(level: &Level, replay: &Replay) -> String {
    match play(level, replay.ruleset, replay) {
        Ok(report) if report.outcome.is_some() => {
            format!("{} on tick {}", report.outcome_name(), report.ticks)
        }
        Ok(report) => report
            .player
            .map_or("unfinished".into(), |at| format!("unfinished at {at}")),
        Err(_) => "unplayable".into(),
    }
}

/// Notes a loss if what was written does not play as the replay does.
pub(super) fn compare(
    given: (&Level, &Replay),
    written: (&Level, &Replay),
    why: &str,
    losses: &mut Losses,
) {
    if !same_result(given, written) {
        let (was, is) = (
            result_in_words(given.0, given.1),
            result_in_words(written.0, written.1),
        );
        losses.add(
            None,
            format!("{why}, so the route is approximate: it was {was}, and is {is}"),
        );
    }
}

/// A file of one route, and the route as it reads back.
pub(crate) fn encode_one(
    pack: &Pack,
    replay: &Replay,
    format: SolutionFormat,
    losses: &mut Losses,
) -> Result<(Vec<u8>, Replay), Fault> {
    let level = &pack.levels[losses.index];
    if format == SolutionFormat::Guide {
        let unplayable =
            |reason: Unplayable| Fault::new(format!("level {}: {reason}", losses.index + 1));
        let text = write_guide(level, replay).map_err(unplayable)?.text;
        let game = Game::new(level, replay.ruleset, Start::standard(replay.ruleset))
            .map_err(unplayable)?;
        let written = read_guide(&text, level, game).map_err(|bad| bad.in_text(&text))?;
        compare(
            (level, replay),
            (level, &written),
            "guide notation has no starting conditions, diagonals or exact timing",
            losses,
        );
        return Ok(((text + "\n").into_bytes(), written));
    }
    if format == SolutionFormat::ExaCc && replay.ruleset != Ruleset::Steam {
        return Err(Fault::new(
            "ExaCC routes are for the Steam rules; write a .json file for SuperCC",
        ));
    }
    let bytes = json::write(&crate::json::from_replay(
        replay,
        level,
        &pack.name,
        losses.index + 1,
    ));
    let (mut written, _) = crate::json::import(&json::read(&bytes)?, level);
    written.ruleset = replay.ruleset;
    compare(
        (level, replay),
        (level, &written),
        "the format rounds inputs to whole steps, and lacks some of them",
        losses,
    );
    Ok((bytes, written))
}
