//! One replay as an entry: `solution RULESET conditions: moves`.

use chipwright_level::{Dir, Keys, MouseTiming, Replay, Ruleset, Start};

use super::{
    entries::{Entry, Source, clip, write_wrapped},
    moves,
};
use crate::{Fault, limits};

const MOUSE_TIMINGS: [(&str, MouseTiming); 2] = [
    ("tile-world", MouseTiming::TileWorld),
    ("mscc", MouseTiming::Mscc),
];

pub(super) fn ruleset(source: Source, word: &str) -> Result<Ruleset, Fault> {
    source.choice(word, &Ruleset::ALL.map(|rules| (rules.name(), rules)))
}

/// Reads a replay, and says whether it gives its own time. If not, that is the length of its moves.
pub(super) fn read(
    source: Source,
    entry: &Entry,
    default: Option<Ruleset>,
) -> Result<(Replay, bool), Fault> {
    let mut words = entry.options.split_whitespace().peekable();
    let rules = match (
        words.next_if(|word| !word.contains('=') && !word.eq_ignore_ascii_case("machine-made")),
        default,
    ) {
        (Some(word), _) => ruleset(source, word)?,
        (None, Some(rules)) => rules,
        (None, None) => {
            return Err(source.fault(entry.key, "name the ruleset, as in `solution ms: 3R 2U`"));
        }
    };
    let read_moves = |text: &str| {
        moves::read(text, rules).map_err(|bad| source.fault(&text[bad.offset..], bad.cause))
    };
    let mut replay = Replay::new(rules);
    let mut ticks = None;
    for word in words {
        let (key, value) = word.split_once('=').unwrap_or((word, &word[word.len()..]));
        let start = &mut replay.start;
        match key.to_ascii_lowercase().as_str() {
            "stepping" if value.eq_ignore_ascii_case("even") => start.stepping = 0,
            "stepping" if value.eq_ignore_ascii_case("odd") => start.stepping = 4,
            "stepping" => start.stepping = source.number(value, 0..=7)?,
            "seed" => start.seed = source.number(value, 0..=u32::MAX)?,
            "first-slide" => {
                start.first_slide = source.choice(value, &Dir::ALL.map(|dir| (dir.name(), dir)))?
            }
            "blob-modifier" => start.blob_modifier = source.number(value, 0..=255)?,
            "mouse-timing" => start.mouse_timing = source.choice(value, &MOUSE_TIMINGS)?,
            "ticks" => match source.number(value, 0..=u32::MAX)? {
                count if count > limits::replay_ticks(rules) => {
                    return Err(source.fault(value, limits::REPLAY_TOO_LONG));
                }
                count => ticks = Some(count),
            },
            "held" => {
                replay.held = read_moves(value)?
                    .moves
                    .first()
                    .map_or(Keys::NONE, |step| step.input.keys())
            }
            "machine-made" => replay.machine_made = true,
            _ => {
                let known = "stepping, seed, first-slide, blob-modifier, mouse-timing, ticks, held, machine-made";
                return Err(source.fault(
                    word,
                    format!(
                        "unknown condition `{}`; expected one of: {known}",
                        clip(key)
                    ),
                ));
            }
        }
    }
    let read = read_moves(entry.value)?;
    replay.moves = read.moves;
    replay.ticks = ticks.unwrap_or(read.end.min(limits::replay_ticks(rules)));
    Ok((replay, ticks.is_some()))
}

/// Which starting conditions to spell out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conditions {
    /// Those that are not the standard ones.
    Unusual,
    /// Every one that the ruleset has.
    All,
}

pub(super) fn write(out: &mut String, replay: &Replay, conditions: Conditions, timed: bool) {
    let (rules, start) = (replay.ruleset, replay.start);
    let usual = Start::standard(rules);
    let mut head = format!("solution {rules}");
    let mut add = |key: &str, value: &dyn std::fmt::Display, matters: bool, unusual: bool| {
        if unusual || (matters && conditions == Conditions::All) {
            head += &format!(" {key}={value}");
        }
    };
    let (ms, steam) = (rules == Ruleset::Ms, rules == Ruleset::Steam);
    add(
        "stepping",
        &start.stepping,
        !steam,
        start.stepping != usual.stepping,
    );
    add("seed", &start.seed, !steam, start.seed != usual.seed);
    add(
        "first-slide",
        &start.first_slide.name(),
        !ms,
        start.first_slide != usual.first_slide,
    );
    add(
        "blob-modifier",
        &start.blob_modifier,
        steam,
        start.blob_modifier != usual.blob_modifier,
    );
    add(
        "mouse-timing",
        &MOUSE_TIMINGS[start.mouse_timing as usize].0,
        ms,
        start.mouse_timing != usual.mouse_timing,
    );
    add(
        "held",
        &moves::symbol(replay.held.into()),
        false,
        !replay.held.is_empty(),
    );
    add("ticks", &replay.ticks, false, timed);
    if replay.machine_made {
        head += " machine-made";
    }
    // If the time is given, the last move can be written whole whatever follows it.
    let last = replay.moves.last().map_or(0, |last| {
        moves::step_of_tick(last.tick, rules) + moves::steps_per_move(rules)
    });
    let end = if timed {
        last * moves::ticks_per_step(rules)
    } else {
        replay.ticks
    };
    let text = moves::write(&replay.moves, end.min(limits::replay_ticks(rules)), rules);
    write_wrapped(out, &head, text.split_whitespace());
}
