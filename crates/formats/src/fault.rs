//! What readers and writers say when something is wrong.

use std::fmt;

/// Where in a file a [`Fault`] lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The file as a whole.
    File,
    /// A level, counted from 1.
    Level(usize),
    /// A C2M section, or a JSON key.
    Section(String),
    /// A line of text, counted from 1.
    Line(usize),
    /// One character of a text.
    Character {
        /// Counted from 1.
        line: usize,
        /// Counted in characters, from 1.
        column: usize,
    },
}

impl Place {
    /// The character that starts at byte `offset` of `text`.
    pub fn in_text(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        Self::Character {
            line: before.matches('\n').count() + 1,
            column: before[start..].chars().count() + 1,
        }
    }

    /// A fault at this place.
    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault {
            place: self,
            cause: cause.into(),
        }
    }
}

/// Something wrong in a file: an error when it is returned as one, else a warning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    /// Where it is.
    pub place: Place,
    /// What is wrong, in plain words. It may quote the file, control characters included.
    pub cause: String,
}

impl Fault {
    /// A fault of the file as a whole.
    pub fn new(cause: impl Into<String>) -> Self {
        Place::File.fault(cause)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::File => {}
            Place::Level(level) => write!(f, "level {level}: ")?,
            Place::Section(name) => write!(f, "{}: ", name.trim_end())?,
            Place::Line(line) => write!(f, "line {line}: ")?,
            Place::Character { line, column } => write!(f, "line {line}, column {column}: ")?,
        }
        f.write_str(&self.cause)
    }
}

/// A value that was read, with the oddities that the reader went past.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed<T> {
    /// What the file holds.
    pub value: T,
    /// What was wrong with it.
    pub warnings: Vec<Fault>,
}

/// Collects warnings, but only so many: a damaged file can have one for every few bytes.
#[derive(Default)]
pub(crate) struct Warnings {
    kept: Vec<Fault>,
    dropped: usize,
}

impl Warnings {
    const MOST: usize = 200;

    pub(crate) fn add(&mut self, place: Place, cause: impl Into<String>) {
        self.push(place.fault(cause));
    }

    pub(crate) fn push(&mut self, fault: Fault) {
        if self.kept.len() < Self::MOST {
            self.kept.push(fault);
        } else {
            self.dropped += 1;
        }
    }

    pub(crate) fn beside<T>(mut self, value: T) -> Parsed<T> {
        if self.dropped > 0 {
            let more = format!("and {} more warnings", self.dropped);
            self.kept.push(Fault::new(more));
        }
        Parsed {
            value,
            warnings: self.kept,
        }
    }
}
