//! Writing the solutions of a set.

use std::collections::HashMap;

use chipwright_formats::{
    Fault, dat, json,
    text::route::{self, LevelName, Route, Routes},
    tws::{self, Record, Tws},
};
use chipwright_level::{Level, MouseTiming, Pack, Replay, Ruleset, Start};
use chipwright_rules::{Game, play, tidy};

use super::{Encoded, Loss, Losses, SetFormat, SolutionFormat, encode_set};
use crate::{
    Solutions,
    guide::{read_guide, same_result, write_guide},
    matching::Passwords,
    settle,
    solutions::win,
};

/// Solutions as a file. Into a set go its own solutions too, where these are no faster.
pub fn encode_solutions(
    pack: &Pack,
    solutions: &Solutions,
    format: SolutionFormat,
) -> Result<Encoded, Fault> {
    let mut losses = Vec::new();
    let bytes = match format {
        SolutionFormat::Set(SetFormat::Dat) => {
            return Err(Fault::new(
                "a DAT cannot hold solutions; write a .tws, .cwroute or .cwpack file",
            ));
        }
        SolutionFormat::Set(format) => {
            let mut copy = pack.clone();
            let mut all = Solutions::take_from(&mut copy);
            all.merge(pack, solutions.clone());
            all.put_into(&mut copy);
            return encode_set(&copy, format);
        }
        SolutionFormat::Tws => encode_tws(pack, solutions, &mut losses)?,
        SolutionFormat::Route => encode_routes(pack, solutions),
        SolutionFormat::Json | SolutionFormat::ExaCc | SolutionFormat::Guide => {
            let mut all = solutions
                .iter()
                .filter(|&(index, _)| index < pack.levels.len());
            let (Some((index, replay)), None) = (all.next(), all.next()) else {
                let count = solutions.iter().count();
                return Err(Fault::new(format!(
                    "this format holds one route, and there are {count}; choose one level and ruleset"
                )));
            };
            encode_one(
                pack,
                replay,
                format,
                &mut Losses {
                    all: &mut losses,
                    index,
                },
            )?
        }
    };
    Ok(Encoded {
        bytes,
        losses,
        ccx: None,
    })
}

fn encode_routes(pack: &Pack, solutions: &Solutions) -> Vec<u8> {
    let passwords = dat::passwords(pack);
    let route = |(index, replay): (usize, &Replay)| {
        let level = pack.levels.get(index)?;
        let password = if replay.ruleset == Ruleset::Steam {
            &level.password
        } else {
            &passwords[index]
        };
        let name = LevelName {
            position: Some(index + 1),
            title: level.title.clone(),
            password: password.clone(),
        };
        Some(Route {
            level: name,
            replay: replay.clone(),
            timed: true,
        })
    };
    route::write(&Routes {
        set: pack.name.clone(),
        routes: solutions.iter().filter_map(route).collect(),
    })
    .into_bytes()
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
fn compare(level: &Level, replay: &Replay, written: &Replay, why: &str, losses: &mut Losses) {
    if !same_result(level, replay, written, replay.ruleset) {
        let (was, is) = (
            result_in_words(level, replay),
            result_in_words(level, written),
        );
        losses.add(
            None,
            format!("{why}, so the route is approximate: it was {was}, and is {is}"),
        );
    }
}

fn encode_one(
    pack: &Pack,
    replay: &Replay,
    format: SolutionFormat,
    losses: &mut Losses,
) -> Result<Vec<u8>, Fault> {
    let level = &pack.levels[losses.index];
    if format == SolutionFormat::Guide {
        let unplayable = |reason: chipwright_rules::Unplayable| {
            Fault::new(format!("level {}: {reason}", losses.index + 1))
        };
        let text = write_guide(level, replay).map_err(unplayable)?.text;
        let game = Game::new(level, replay.ruleset, Start::standard(replay.ruleset))
            .map_err(unplayable)?;
        let written = read_guide(&text, level, game).map_err(|bad| bad.in_text(&text))?;
        compare(
            level,
            replay,
            &written,
            "guide notation has no starting conditions, diagonals or exact timing",
            losses,
        );
        return Ok((text + "\n").into_bytes());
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
    let mut written = crate::json::to_replay(&json::read(&bytes)?, Some(level));
    written.ruleset = replay.ruleset;
    settle(level, &mut written);
    compare(
        level,
        replay,
        &written,
        "the format rounds inputs to whole steps, and lacks some of them",
        losses,
    );
    Ok(bytes)
}

/// A replay as a TWS record can say it, with its true time.
fn for_tws(level: &Level, replay: &Replay, losses: &mut Losses) -> Replay {
    let mut written = replay.clone();
    if !replay.moves.iter().all(|step| tws::can_hold(step.input)) {
        written = tidy(level, replay.ruleset, replay).unwrap_or(written);
        written.moves.retain(|step| tws::can_hold(step.input));
    }
    written.start.mouse_timing = MouseTiming::TileWorld;
    if written != *replay {
        compare(
            level,
            replay,
            &written,
            "a TWS file has no mouse timing, and cannot let go of a key",
            losses,
        );
    }
    written.ticks = win(level, &written).map_or(written.ticks, |report| report.ticks);
    written
}

fn encode_tws(pack: &Pack, solutions: &Solutions, all: &mut Vec<Loss>) -> Result<Vec<u8>, Fault> {
    let rulesets = || {
        solutions
            .iter()
            .map(|(_, replay)| replay.ruleset)
            .filter(|&ruleset| ruleset != Ruleset::Steam)
    };
    let is_used = |ruleset: &Ruleset| rulesets().any(|used| used.is_lynx() == ruleset.is_lynx());
    let read = |bytes: &Vec<u8>| tws::read(bytes).map(|parsed| parsed.value);
    let origins: Vec<Tws> = solutions.origins.iter().flat_map(read).collect();
    let of_origin = origins.first().map(Tws::ruleset);
    let ruleset = of_origin
        .into_iter()
        .chain([pack.ruleset])
        .find(is_used)
        .or(rulesets().next());
    if ruleset.is_none() && solutions.iter().next().is_some() {
        return Err(Fault::new(
            "a TWS file cannot hold Steam solutions; write a .cwroute, .zip or .cwpack file",
        ));
    }
    let blank = Tws::new(ruleset.or(of_origin).unwrap_or(pack.ruleset), None);
    let origins: Vec<&Tws> = origins
        .iter()
        .filter(|origin| origin.ruleset() == blank.ruleset())
        .collect();
    let mut file = origins.first().map_or(blank, |&origin| origin.clone());

    // Of a level's records the last with a solution counts, or else the last.
    let matcher = Passwords::of(pack);
    let counting = |tws: &Tws| {
        let mut places: HashMap<usize, usize> = HashMap::new();
        for (place, record) in tws.records.iter().enumerate() {
            let Some(index) = matcher.level_of(record) else {
                continue;
            };
            if record.replay.is_some()
                || places
                    .get(&index)
                    .is_none_or(|&old| tws.records[old].replay.is_none())
            {
                places.insert(index, place);
            }
        }
        places
    };
    let places = counting(&file);
    let sources: Vec<_> = origins
        .iter()
        .map(|&origin| (origin, counting(origin)))
        .collect();
    let mut dropped = vec![false; pack.levels.len()];
    for ((index, level), password) in pack.levels.iter().enumerate().zip(dat::passwords(pack)) {
        let mut losses = Losses { all, index };
        let replay = solutions.best(index, file.ruleset());
        for other in solutions
            .for_level(index)
            .iter()
            .filter(|&other| !replay.is_some_and(|kept| std::ptr::eq(kept, other)))
        {
            let rules = (file.ruleset().title(), other.ruleset.title());
            losses.add(
                None,
                format!(
                    "this TWS file holds one {} solution to a level, so one for {} is left out",
                    rules.0, rules.1
                ),
            );
        }
        let place = places.get(&index).copied();
        let Some(replay) = replay else {
            dropped[index] = place.is_some_and(|place| file.records[place].replay.is_some());
            continue;
        };
        if place.is_some_and(|place| file.records[place].replay.as_ref() == Some(replay)) {
            continue;
        }
        // A record from another file keeps its bytes, from which players tell how it was made.
        let mut found = sources
            .iter()
            .filter_map(|(origin, places)| Some(&origin.records[*places.get(&index)?]));
        let mut record = match found.find(|record| record.replay.as_ref() == Some(replay)) {
            Some(record) => record.clone(),
            None => Record::new(0, [0; 4], Some(for_tws(level, replay, &mut losses))),
        };
        record.number = u16::try_from(level.number)
            .map_err(|_| Fault::new("a TWS file numbers levels up to 65,535"))?;
        record.password = tws::password_bytes(&password);
        match place {
            Some(place) => file.records[place] = record,
            None => file.records.push(record),
        }
    }
    file.records
        .retain(|record| matcher.level_of(record).is_none_or(|index| !dropped[index]));
    if origins
        .first()
        .is_none_or(|origin| file.records.len() > origin.records.len())
    {
        file.records
            .sort_by_cached_key(|record| matcher.level_of(record).unwrap_or(usize::MAX));
    }
    tws::write(&file)
}
