//! Faults with the name of their file, and text made safe for a terminal.

use std::{borrow::Cow, fmt};

use chipwright_formats::{Fault, Parsed, Place};

/// Something wrong with a file. It is a warning when it comes in [`Loaded::warnings`].
///
/// It displays as `file: place: cause`, with no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The file, as the user named it.
    pub file: String,
    /// The place in it, and the cause.
    pub fault: Fault,
    /// The line of text at fault, if the place is a character.
    pub excerpt: Option<String>,
}

impl Error {
    /// A fault of the file as a whole.
    pub fn new(file: impl fmt::Display, cause: impl Into<String>) -> Self {
        Self::at(file, Fault::new(cause))
    }

    /// A fault at some place in the file.
    pub fn at(file: impl fmt::Display, fault: Fault) -> Self {
        Self {
            file: file.to_string(),
            fault,
            excerpt: None,
        }
    }

    /// A fault in a text, keeping the line at fault.
    pub fn in_text(file: impl fmt::Display, fault: Fault, text: &str) -> Self {
        let excerpt = match fault.place {
            Place::Character { line, .. } => text.lines().nth(line - 1).map(str::to_owned),
            _ => None,
        };
        Self {
            excerpt,
            ..Self::at(file, fault)
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {}",
            printable(&self.file),
            printable(&self.fault.to_string())
        )
    }
}

impl std::error::Error for Error {}

/// What a file holds, with the oddities that the reader went past.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loaded<T> {
    /// What was read.
    pub value: T,
    /// What the user should be told.
    pub warnings: Vec<Error>,
}

/// The warnings of one load.
#[derive(Default)]
pub(crate) struct Warnings(pub(crate) Vec<Error>);

impl Warnings {
    /// The value of a reader's result, with its warnings kept here.
    pub(crate) fn take<T>(
        &mut self,
        file: &str,
        result: Result<Parsed<T>, Fault>,
    ) -> Result<T, Error> {
        let parsed = result.map_err(|fault| Error::at(file, fault))?;
        self.0.extend(
            parsed
                .warnings
                .into_iter()
                .map(|fault| Error::at(file, fault)),
        );
        Ok(parsed.value)
    }

    pub(crate) fn add(&mut self, file: &str, place: Place, cause: impl Into<String>) {
        self.0.push(Error::at(file, place.fault(cause)));
    }

    pub(crate) fn beside<T>(self, value: T) -> Loaded<T> {
        Loaded {
            value,
            warnings: self.0,
        }
    }
}

/// A user's text on one line, with nothing that a terminal would obey: line breaks and tabs become
/// spaces, and other control and direction characters become `�`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let replace = |c| match c {
        '\n' | '\r' | '\t' => ' ',
        _ if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// `1, 2, 3 and 40 more`, for a message.
pub(crate) fn some_of(names: impl ExactSizeIterator<Item = impl fmt::Display>) -> String {
    const SHOWN: usize = 12;
    let hidden = names.len().saturating_sub(SHOWN);
    let shown: Vec<_> = names.take(SHOWN).map(|name| name.to_string()).collect();
    shown.join(", ")
        + &if hidden > 0 {
            format!(" and {hidden} more")
        } else {
            String::new()
        }
}
