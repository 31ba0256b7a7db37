//! The syntax that both text formats share: `key words: value`, continued on indented lines.

use std::{
    fmt::Write,
    ops::{Range, RangeInclusive},
};

use crate::{Fault, Place};

/// A whole text. Any slice of it knows its own line and column.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub(super) &'a str);

/// One key with its value. Every string is a slice of the [`Source`].
pub(super) struct Entry<'a> {
    /// The first word, as typed.
    pub(super) key: &'a str,
    /// The other words before the colon.
    pub(super) options: &'a str,
    /// Everything after the colon, to the end of the last indented line.
    pub(super) value: &'a str,
}

impl<'a> Source<'a> {
    pub(super) fn offset(self, part: &str) -> usize {
        (part.as_ptr() as usize).saturating_sub(self.0.as_ptr() as usize)
    }

    /// A fault at the start of `part`, which is a slice of this text.
    pub(super) fn fault(self, part: &str, cause: impl Into<String>) -> Fault {
        Place::in_text(self.0, self.offset(part)).fault(cause)
    }

    /// The whole lines that an entry takes up.
    pub(super) fn lines_of(self, entry: &Entry) -> Range<usize> {
        let start = self.0[..self.offset(entry.key)]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        start..(self.offset(entry.value) + entry.value.len() + 1).min(self.0.len())
    }

    /// Checks the opening line, `chipwright FORMAT VERSION`, and gives the entries after it.
    pub(super) fn entries(
        self,
        format: &str,
        newest: u32,
    ) -> Result<impl Iterator<Item = Result<Entry<'a>, Fault>>, Fault> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let mut lines = self
            .0
            .lines()
            .filter(|line| !line.trim().is_empty())
            .peekable();
        let opening = lines
            .find(|line| !line.trim_start().starts_with("//"))
            .unwrap_or(self.0);
        let words: Vec<_> = opening
            .split_whitespace()
            .take(4)
            .map(str::to_lowercase)
            .collect();
        match &words[..] {
            [ours, name, version] if ours == "chipwright" && name == format => {
                match version.parse() {
                    Ok(version) if (1..=newest).contains(&version) => {}
                    _ => {
                        let cause = format!(
                            "this is version {version} of the format, and this chipwright reads up to version {newest}"
                        );
                        return Err(self.fault(opening, cause));
                    }
                }
            }
            _ => {
                return Err(self.fault(
                    opening,
                    format!("the first line must be `chipwright {format} 1`"),
                ));
            }
        }
        // The whole text may be indented, as it is inside a test.
        let margin = indent(opening);
        let is_comment =
            move |line: &&str| indent(line) <= margin && line.trim_start().starts_with("//");
        Ok(std::iter::from_fn(move || {
            let line = lines.find(|line| !is_comment(line))?.trim_start();
            let Some((head, rest)) = line.split_once(':') else {
                return Some(Err(self.fault(
                    line,
                    "expected `key: value`; a line that continues the one above must be indented",
                )));
            };
            let mut last = line;
            while let Some(next) = lines.next_if(|next| indent(next) > margin) {
                last = next;
            }
            let (key, options) =
                head.split_at(head.find(char::is_whitespace).unwrap_or(head.len()));
            let value = &self.0[self.offset(rest)..self.offset(last) + last.len()];
            Some(Ok(Entry {
                key,
                options: options.trim(),
                value,
            }))
        }))
    }

    pub(super) fn number<T>(self, word: &str, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let word = word.trim();
        word.parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                self.fault(
                    word,
                    format!(
                        "`{}` is not a whole number from {} to {}",
                        clip(word),
                        range.start(),
                        range.end()
                    ),
                )
            })
    }

    pub(super) fn choice<T: Copy>(self, word: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
        let word = word.trim();
        let found = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            self.fault(
                word,
                format!("`{}` is not one of: {}", clip(word), names.join(", ")),
            )
        })
    }

    /// A title, hint or page. Plain lines are joined by spaces, a line that starts with `|` is kept
    /// as a line, and a value in double quotes is a JSON string.
    pub(super) fn text(self, value: &str) -> Result<String, Fault> {
        let value = value.trim();
        if value.starts_with('"')
            && let Ok(text) = serde_json::from_str(value)
        {
            return Ok(text);
        }
        let mut text = String::new();
        for (index, line) in lines(value).enumerate() {
            let (gap, words) = match line.strip_prefix('|') {
                Some(kept) => ('\n', kept.strip_prefix(' ').unwrap_or(kept)),
                None => (' ', line),
            };
            text.extend((index > 0).then_some(gap));
            text.push_str(words);
        }
        Ok(text)
    }

    pub(super) fn unknown_key(self, entry: &Entry, known: &[&str]) -> Fault {
        self.fault(
            entry.key,
            format!(
                "unknown key `{}`; expected one of: {}",
                clip(entry.key),
                known.join(", ")
            ),
        )
    }
}

/// The lines of a value that hold anything, without their indentation.
pub(super) fn lines(value: &str) -> impl Iterator<Item = &str> + Clone {
    value.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The start of a word that is quoted in a message.
pub(super) fn clip(word: &str) -> &str {
    &word[..word.floor_char_boundary(60)]
}

/// Appends `key: text` so that [`Source::text`] reads the same text back.
pub(super) fn write_text(out: &mut String, key: &str, text: &str) {
    let is_plain = |line: &str| line.trim_end() == line && !line.contains(char::is_control);
    let _ = if text.is_empty() {
        writeln!(out, "{key}:")
    } else if text.contains('\n') && text.split('\n').all(is_plain) {
        let kept = text
            .split('\n')
            .map(|line| format!("\n  | {line}").trim_end().to_owned());
        writeln!(out, "{key}:{}", kept.collect::<String>())
    } else if is_plain(text) && text.trim_start() == text && !text.starts_with(['"', '|']) {
        writeln!(out, "{key}: {text}")
    } else {
        // JSON leaves the second range of control characters bare.
        let escape = |c: char| {
            if c.is_control() {
                format!("\\u{:04x}", c as u32)
            } else {
                c.into()
            }
        };
        let quoted = serde_json::Value::from(text).to_string();
        writeln!(
            out,
            "{key}: {}",
            quoted.chars().map(escape).collect::<String>()
        )
    };
}

/// Appends `head: words`, on indented lines of their own if they are many.
pub(super) fn write_wrapped<'a>(
    out: &mut String,
    head: &str,
    words: impl Iterator<Item = &'a str> + Clone,
) {
    const WIDTH: usize = 100;
    let length = |word: &str| word.chars().count() + 1;
    let fits = head.len() + 1 + words.clone().map(length).sum::<usize>() <= WIDTH;
    let mut column = if fits { 0 } else { WIDTH };
    out.extend([head, ":"]);
    for word in words {
        if column + length(word) > WIDTH {
            out.push_str("\n ");
            column = 1;
        }
        out.extend([" ", word]);
        column += length(word);
    }
    out.push('\n');
}
