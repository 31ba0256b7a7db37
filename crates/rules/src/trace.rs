//! The text that conformance is judged by (`trace-cc1.md`, `trace-steam.md`).

use crate::engine::Engine;
use crate::game::{Rules, with_engine};
use crate::{Game, Observer, Outcome, Playback};
use chipwright_level::{Level, Pos, Replay, Ruleset};
use std::fmt::{self, Display, LowerHex, Write};

/// An engine's part in its trace.
pub(crate) trait Traced {
    /// The header's tail and the rows.
    fn write_map(&self, out: &mut String) -> fmt::Result;

    /// Appends each field that differs from `before`. With no `before`, every global and actor.
    fn write_changes(&self, before: Option<&Self>, out: &mut String) -> fmt::Result;
}

/// Appends a ` name=value` field for each global that is not as it was.
pub(crate) struct Globals<'a, E> {
    out: &'a mut String,
    now: &'a E,
    before: Option<&'a E>,
}

impl<'a, E: Engine> Globals<'a, E> {
    pub(crate) fn of(now: &'a E, before: Option<&'a E>, out: &'a mut String) -> Self {
        Self { out, now, before }
    }

    pub(crate) fn write<T: PartialEq + Display>(
        &mut self,
        name: &str,
        read: impl Fn(&E) -> T,
    ) -> fmt::Result {
        self.write_as(name, read, |value| value)
    }

    pub(crate) fn write_as<T: PartialEq, D: Display>(
        &mut self,
        name: &str,
        read: impl Fn(&E) -> T,
        show: impl Fn(T) -> D,
    ) -> fmt::Result {
        let value = read(self.now);
        if self.before.is_some_and(|before| read(before) == value) {
            Ok(())
        } else {
            write!(self.out, " {name}={}", show(value))
        }
    }

    /// The inventory fields that MS and Lynx share.
    pub(crate) fn write_cc1_inventory(&mut self) -> fmt::Result {
        self.write("chips", |game| game.status().chips)?;
        self.write_as(
            "keys",
            |game| game.status().keys,
            |[b, r, g, y]| format!("{b},{r},{g},{y}"),
        )?;
        self.write_as(
            "boots",
            |game| game.status().tools,
            |tools| String::from_iter(tools.map(|tool| if tool.is_some() { '1' } else { '0' })),
        )
    }
}

/// A generator's state, in as many hexadecimal digits as its type holds.
#[derive(PartialEq)]
pub(crate) struct Hex<T>(pub(crate) T);

impl<T: LowerHex> Display for Hex<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0digits$x}", self.0, digits = 2 * size_of::<T>())
    }
}

/// A cell as a trace writes it.
pub(crate) fn xy(pos: Pos) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{},{}", pos.x, pos.y))
}

/// Writes the level's trace, a line at a time. With no replay the level is not played.
///
/// A trace is for comparing engines, so it follows the Steam reference engine in the one place
/// where play does not: a level's only yellow teleport can be picked up.
pub fn trace(
    level: &Level,
    ruleset: Ruleset,
    replay: Option<&Replay>,
    out: &mut dyn Write,
) -> fmt::Result {
    write_trace(level, ruleset, replay, out, |playback| playback.step())
}

/// As [`trace`], telling the observer what happens. The text is the same.
pub fn trace_observed(
    level: &Level,
    ruleset: Ruleset,
    replay: Option<&Replay>,
    out: &mut dyn Write,
    observer: &mut dyn Observer,
) -> fmt::Result {
    write_trace(level, ruleset, replay, out, |playback| {
        playback.step_observed(observer)
    })
}

fn write_trace(
    level: &Level,
    ruleset: Ruleset,
    replay: Option<&Replay>,
    out: &mut dyn Write,
    mut step: impl FnMut(&mut Playback) -> bool,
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
    playback.follow_reference();
    let mut line = String::new();
    with_engine!(&playback.game().0, engine => engine.write_map(&mut line))?;
    line.push_str(if steam { "0" } else { "start" });
    with_engine!(&playback.game().0, engine => engine.write_changes(None, &mut line))?;
    writeln!(out, "{line}")?;

    let mut before = playback.game().clone();
    while replay.is_some() && step(&mut playback) {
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
