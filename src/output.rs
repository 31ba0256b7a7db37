//! How commands speak: results on standard output, warnings and errors on standard error.

mod messages;

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
pub(crate) use chipwright_app_core::{counted, grouped};
use chipwright_library::Error;
pub(crate) use messages::*;
use serde::Serialize;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default();
pub(crate) const RED: Style = AnsiColor::Red.on_default().bold();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default();

/// How a command that ran to its end came out: exit status 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Yes,
    No,
}

impl Answer {
    pub(crate) fn yes_if(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }

    /// The answer stands even if nobody reads the report of it to the end.
    pub(crate) fn after(self, printed: Result<(), impl Into<Failure>>) -> Done {
        match printed.map_err(Into::into) {
            Ok(()) | Err(Failure::ClosedPipe) => Ok(self),
            Err(failure) => Err(failure),
        }
    }
}

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// A file could not be used.
    File(Box<Error>),
    /// Anything else that ends with exit status 2, in words.
    Message(String),
    /// Nobody reads the output any more, which is no error.
    ClosedPipe,
}

/// What every command returns.
pub(crate) type Done = Result<Answer, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::File(Box::new(error))
    }
}

impl From<chipwright_app_core::community::Error> for Failure {
    fn from(error: chipwright_app_core::community::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self::Message(message.into())
    }
}

/// For writes to standard output. Errors of files come as [`Error`], with the file's name.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(format!("cannot write the output: {error}")),
        }
    }
}

/// Buffered standard output, which drops styles unless it is a terminal that wants them. Flush it
/// at the end, and pass users' text through [`printable`](chipwright_library::printable).
pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, anstream::stdout().lock())
}

/// JSON lets the second range of control characters through, and a terminal may obey them.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        for piece in fragment.split_inclusive(char::is_control) {
            match piece.chars().next_back().filter(|c| c.is_control()) {
                Some(c) => write!(
                    out,
                    "{}\\u{:04x}",
                    &piece[..piece.len() - c.len_utf8()],
                    c as u32
                )?,
                None => out.write_all(piece.as_bytes())?,
            }
        }
        Ok(())
    }
}

/// Prints the one object of `--json`.
pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut serializer = serde_json::Serializer::with_formatter(&mut out, TerminalSafe);
    value.serialize(&mut serializer).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// `MS, Lynx and Steam`.
pub(crate) fn in_a_list<'a>(words: impl Iterator<Item = &'a str>) -> String {
    match &words.collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
