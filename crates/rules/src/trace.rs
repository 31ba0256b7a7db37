//! The text that conformance is judged by (`trace-cc1.md`, `trace-steam.md`).

use crate::game::{Rules, with_engine};
use crate::{Game, Outcome, Playback};
use chipwright_level::{Level, Pos, Replay, Ruleset};
use std::fmt::{self, Display, Write};

/// An engine's part in its trace.
pub(crate) trait Traced {
    /// The header's tail and the rows.
    fn write_map(&self, out: &mut String) -> fmt::Result;

    /// Appends each field that differs from `before`. With no `before`, every global and actor.
    fn write_changes(&self, before: Option<&Self>, out: &mut String) -> fmt::Result;
}

/// Appends ` name=value` unless the value is as it was.
pub(crate) fn write_global<E, T: PartialEq, D: Display>(
    out: &mut String,
    name: &str,
    (now, before): (&E, Option<&E>),
    read: impl Fn(&E) -> T,
    show: impl Fn(T) -> D,
) -> fmt::Result {
    let value = read(now);
    if before.is_some_and(|before| read(before) == value) {
        Ok(())
    } else {
        write!(out, " {name}={}", show(value))
    }
}

/// A cell as a trace writes it.
pub(crate) fn xy(pos: Pos) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{},{}", pos.x, pos.y))
}

/// The inventory fields that MS and Lynx share.
pub(crate) fn write_cc1_inventory<E: crate::engine::Engine>(
    out: &mut String,
    games: (&E, Option<&E>),
) -> fmt::Result {
    write_global(
        out,
        "chips",
        games,
        |game| game.status().chips,
        |chips| chips,
    )?;
    write_global(
        out,
        "keys",
        games,
        |game| game.status().keys,
        |[b, r, g, y]| format!("{b},{r},{g},{y}"),
    )?;
    write_global(
        out,
        "boots",
        games,
        |game| game.status().tools,
        |tools| String::from_iter(tools.map(|tool| if tool.is_some() { '1' } else { '0' })),
    )
}

/// Writes the level's trace, a line at a time. With no replay the level is not played.
pub fn trace(
    level: &Level,
    ruleset: Ruleset,
    replay: Option<&Replay>,
    out: &mut dyn Write,
) -> fmt::Result {
    let unsolved = Replay::new(ruleset);
    let steam = ruleset == Ruleset::Steam;
    write!(out, "level {} {ruleset} ", level.number)?;
    let Ok(mut playback) = Playback::new(level, ruleset, replay.unwrap_or(&unsolved)) else {
        let limit = u32::from(level.time_limit);
        return writeln!(
            out,
            "time={limit}\nend unplayable cause=- ticks=0 left={}",
            or_dash(Some(limit).filter(|&limit| limit > 0))
        );
    };
    let mut line = String::new();
    with_engine!(&playback.game().0, engine => engine.write_map(&mut line))?;
    line.push_str(if steam { "0" } else { "start" });
    with_engine!(&playback.game().0, engine => engine.write_changes(None, &mut line))?;
    writeln!(out, "{line}")?;

    let mut before = playback.game().clone();
    while replay.is_some() && playback.step() {
        let game = playback.game();
        line.clear();
        if !steam || matches!(game.outcome(), None | Some(Outcome::Won)) {
            write_changes(game, &before, &mut line)?;
        }
        if !line.is_empty() {
            writeln!(out, "{}{line}", before.now())?;
        }
        before.clone_from(game);
    }

    let report = playback.report();
    if steam {
        let timer = playback.game().status().ticks_left.unwrap_or(0);
        return writeln!(
            out,
            "end {} frames={} time={timer} bonus={}",
            report.outcome_name(),
            report.ticks,
            report.bonus
        );
    }
    let cause = match report.outcome {
        Some(Outcome::Lost(loss)) => loss.cause.name(),
        _ => "-",
    };
    let outcome = if replay.is_some() {
        report.outcome_name()
    } else {
        "unsolved"
    };
    writeln!(
        out,
        "end {outcome} cause={cause} ticks={} left={}",
        report.ticks,
        or_dash(report.seconds_left)
    )
}

fn write_changes(game: &Game, before: &Game, out: &mut String) -> fmt::Result {
    match (&game.0, &before.0) {
        (Rules::Ms(now), Rules::Ms(before)) => now.write_changes(Some(before), out),
        (Rules::Lynx(now), Rules::Lynx(before)) => now.write_changes(Some(before), out),
        (Rules::Steam(now), Rules::Steam(before)) => now.write_changes(Some(before), out),
        _ => unreachable!("a game keeps its ruleset"),
    }
}

/// The value, or `-` for none.
pub(crate) fn or_dash(value: Option<impl Display>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

/// The `row` lines.
pub(crate) fn write_rows(
    out: &mut String,
    rows: impl Iterator<Item = impl IntoIterator<Item = impl Display>>,
) -> fmt::Result {
    for row in rows {
        out.push_str("row");
        row.into_iter()
            .try_for_each(|cell| write!(out, " {cell}"))?;
        out.push('\n');
    }
    Ok(())
}
