//! Converting a solution file without its set, as far as that goes with no engine.

use chipwright_formats::{
    FileKind, decode_text,
    json::{self, Press},
    text::route::{self, LevelName, Route, Routes},
    tws::{self, Record, Tws},
};
use chipwright_level::{MouseTiming, Ruleset};

use super::{Encoded, SolutionFormat};
use crate::{Error, Loaded, error::Warnings, solution_file::read_routes};

/// Converts one TWS, route or JSON file to TWS or route text, taking its word for levels and times.
pub fn convert_alone(
    name: &str,
    bytes: &[u8],
    format: SolutionFormat,
) -> Result<Loaded<Encoded>, Error> {
    let needs_set = || {
        Error::new(
            name,
            "this conversion needs the levels; name their set with --set",
        )
    };
    let failed = |fault| Error::at(name, fault);
    let mut warnings = Warnings::default();
    let done = |bytes, warnings: Warnings| {
        Ok(warnings.beside(Encoded {
            bytes,
            ..Encoded::default()
        }))
    };
    let file = match FileKind::of(bytes).map_err(failed)? {
        FileKind::Tws => {
            let tws = warnings.take(name, tws::read(bytes))?;
            if format == SolutionFormat::Tws {
                return done(tws::write(&tws).map_err(failed)?, warnings);
            }
            let route = |record: &Record| {
                let position = (record.number > 0).then_some(record.number.into());
                let level = LevelName {
                    position,
                    title: String::new(),
                    password: record.password_text(),
                };
                Some(Route {
                    level,
                    replay: record.replay.clone()?,
                    timed: true,
                })
            };
            Routes {
                set: tws.set_name().unwrap_or_default().into(),
                routes: tws.records.iter().filter_map(route).collect(),
            }
        }
        FileKind::TextRoute => {
            let text = decode_text(bytes);
            let file = read_routes(name, &text)?;
            if format == SolutionFormat::Route {
                return done(text.into_bytes(), warnings);
            }
            file
        }
        FileKind::JsonRoute => {
            let json = json::read(bytes).map_err(failed)?;
            if json
                .steps
                .iter()
                .any(|press| matches!(press, Press::ViewCell(_)))
            {
                return Err(needs_set());
            }
            let level = if json.ruleset == Ruleset::Steam {
                json.level.clone()
            } else {
                crate::json::level_in_name(name)
            };
            Routes {
                routes: vec![Route {
                    level,
                    replay: crate::json::to_replay(&json),
                    timed: false,
                }],
                set: json.set,
            }
        }
        _ => return Err(needs_set()),
    };
    match format {
        SolutionFormat::Route => done(route::write(&file).into_bytes(), warnings),
        SolutionFormat::Tws => {
            let mut tws = Tws::new(
                file.routes
                    .first()
                    .map_or(Ruleset::Ms, |route| route.replay.ruleset),
                None,
            );
            for Route {
                level,
                replay,
                timed,
            } in file.routes
            {
                let number = level
                    .position
                    .and_then(|position| u16::try_from(position).ok());
                let fits = replay.ruleset == tws.ruleset()
                    && replay.start.mouse_timing == MouseTiming::TileWorld;
                let number = number
                    .filter(|_| timed && fits && !level.password.is_empty())
                    .ok_or_else(needs_set)?;
                tws.records.push(Record::new(
                    number,
                    tws::password_bytes(&level.password),
                    Some(replay),
                ));
            }
            done(tws::write(&tws).map_err(|_| needs_set())?, warnings)
        }
        _ => Err(needs_set()),
    }
}
