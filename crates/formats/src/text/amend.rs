//! Changing the solutions in a text, and nothing else that was typed there.

use std::ops::Range;

use chipwright_level::Replay;

use super::solution::{self, Conditions};

/// Some bytes of a text, and what takes their place.
pub(super) type Edit = (Range<usize>, String);

/// Whatever may be a comment in a text pack or route file.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let at = line.find("//").filter(|&at| !line[..at].ends_with(':'))?;
        Some(line[at..].trim_end())
    })
}

/// The indentation of the line that starts at `at`.
pub(super) fn margin_at(text: &str, at: usize) -> &str {
    let line = text[at..].lines().next().unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}

pub(super) fn indented(lines: &str, margin: &str) -> String {
    let indent = |line: &str| {
        if line.is_empty() {
            "\n".into()
        } else {
            format!("{margin}{line}\n")
        }
    };
    lines.lines().map(indent).collect()
}

/// The edits that turn one level's solutions, each with its lines, into `new`. Any that come after
/// all the old ones go at `end`. An entry that has a comment in it becomes a comment, whole.
pub(super) fn solutions(
    text: &str,
    old: &[(Range<usize>, &Replay)],
    new: &[Replay],
    (end, margin): (usize, &str),
    conditions: Conditions,
) -> Vec<Edit> {
    let removal = |(lines, _): &(Range<usize>, &Replay)| {
        let entry = &text[lines.clone()];
        let kept = entry.lines().filter(|_| entry.contains("//"));
        (
            lines.clone(),
            kept.map(|line| format!("{margin}// {}\n", line.trim()))
                .collect(),
        )
    };
    let (mut edits, mut rest) = (Vec::new(), old);
    for replay in new {
        if let Some(same) = rest.iter().position(|(_, old)| *old == replay) {
            edits.extend(rest[..same].iter().map(removal));
            rest = &rest[same + 1..];
        } else {
            let (at, mut entry) = (
                rest.first().map_or(end, |(lines, _)| lines.start),
                String::new(),
            );
            solution::write(&mut entry, replay, conditions, true);
            edits.push((at..at, indented(&entry, margin)));
        }
    }
    edits.extend(rest.iter().map(removal));
    edits
}

/// Part of a text, with edits that do not overlap.
pub(super) fn apply(text: &str, part: Range<usize>, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut out, mut done) = (String::new(), part.start);
    for (bytes, lines) in edits {
        out += &text[done..bytes.start];
        if !out.is_empty() && !out.ends_with('\n') {
            out.push('\n');
        }
        out += &lines;
        done = bytes.end;
    }
    out + &text[done..part.end]
}
