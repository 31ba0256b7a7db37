//! How commands speak: results on standard output, warnings and errors on standard error.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt::Display,
    io::{self, BufWriter, Write},
    path::Path,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use anstyle::{AnsiColor, Style};
pub(crate) use chipwright_app_core::{counted, grouped};
use chipwright_formats::Place;
use chipwright_library::{Error, Loaded, Loss, printable};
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

impl Failure {
    pub(crate) fn report(&self) {
        match self {
            Self::File(error) => {
                say("error", RED, error);
                point_at(error);
            }
            Self::Message(message) => say("error", RED, message),
            Self::ClosedPipe => {}
        }
    }
}

/// Warnings and errors for a window to show, once it is known that nobody reads standard error.
static HELD: OnceLock<Mutex<Vec<String>>> = OnceLock::new();

pub(crate) fn hold_messages() {
    HELD.get_or_init(Mutex::default);
}

pub(crate) fn are_messages_held() -> bool {
    HELD.get().is_some()
}

fn held() -> Option<MutexGuard<'static, Vec<String>>> {
    Some(HELD.get()?.lock().unwrap_or_else(PoisonError::into_inner))
}

#[cfg(any(windows, feature = "window"))]
pub(crate) fn take_messages() -> Vec<String> {
    held().map_or_else(Vec::new, |mut held| std::mem::take(&mut held))
}

fn say(label: &str, style: Style, message: impl Display) {
    let message = message.to_string();
    let message = printable(&message);
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
    if let Some(mut held) = held() {
        held.push(message.to_string());
    }
}

/// Shows the line at fault, with a mark under the character.
fn point_at(error: &Error) {
    if let (Some(text), Place::Character { line, column }) = (&error.excerpt, &error.fault.place) {
        let skipped = column.saturating_sub(70);
        let text: String = text.chars().skip(skipped).take(100).collect();
        let (gutter, before) = (line.to_string().len(), column - 1 - skipped);
        let _ = writeln!(
            anstream::stderr(),
            " {line} | {}\n {:gutter$} | {:before$}{RED}^{RED:#}",
            printable(&text),
            "",
            ""
        );
    }
}

/// A line on standard error that is like a warning, under another label.
pub(crate) fn note(label: &str, message: impl Display) {
    say(label, YELLOW, message);
}

pub(crate) fn warn(message: impl Display) {
    say("warning", YELLOW, message);
}

/// For each cause of a [`warn_of_level`], the indexes of the levels that have it.
static LEVELS_WARNED_OF: Mutex<BTreeMap<String, BTreeSet<usize>>> = Mutex::new(BTreeMap::new());

/// Warns only of the first level that has this cause. [`count_repeated_warnings`] tells of the rest.
pub(crate) fn warn_of_level(index: usize, cause: String, message: impl Display) {
    let mut all = LEVELS_WARNED_OF
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    let levels = all.entry(cause).or_default();
    if levels.insert(index) && levels.len() == 1 {
        warn(message);
    }
}

/// For the end of a command.
pub(crate) fn count_repeated_warnings() {
    let all = LEVELS_WARNED_OF
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    for (cause, levels) in all.iter().filter(|(_, levels)| levels.len() > 1) {
        warn(format!(
            "in {} too: {cause}",
            counted(levels.len() - 1, "more level")
        ));
    }
}

/// A loss's words without its numbers and quoted text.
fn kind_of(loss: &Loss) -> String {
    let (before, rest) = loss.what.split_once('"').unwrap_or((&loss.what, ""));
    let after = rest.rsplit('"').next().unwrap_or_default();
    [before, after]
        .concat()
        .replace(|c: char| c.is_ascii_digit(), "")
}

/// Of a kind that repeats over several levels, only the first few are listed.
fn list_losses(losses: &[Loss]) {
    const SHOWN: usize = 3;
    let (mut kinds, mut places) = (Vec::<Vec<&Loss>>::new(), HashMap::new());
    for loss in losses {
        let place = *places.entry(kind_of(loss)).or_insert(kinds.len());
        kinds.resize_with(kinds.len().max(place + 1), Vec::new);
        kinds[place].push(loss);
    }
    let is_of_one_level = losses.windows(2).all(|pair| pair[0].level == pair[1].level);
    for kind in kinds {
        let is_short = is_of_one_level || kind.len() <= 2 * SHOWN;
        let (shown, rest) = kind.split_at(if is_short { kind.len() } else { SHOWN });
        shown.iter().for_each(|loss| note("loss", loss));
        let levels = BTreeSet::from_iter(rest.iter().filter_map(|loss| loss.level));
        let levels = Vec::from_iter(levels.iter().map(usize::to_string));
        if !rest.is_empty() {
            let noun = if levels.len() == 1 { "level" } else { "levels" };
            note(
                "loss",
                format!(
                    "{} more like these, in {noun} {}",
                    rest.len(),
                    levels.join(", ")
                ),
            );
        }
    }
}

/// Lists what a file cannot hold, and refuses it unless the user gave `--lossy`.
pub(crate) fn accept_losses(path: &Path, losses: &[Loss], lossy: bool) -> Result<(), Error> {
    list_losses(losses);
    if losses.is_empty() || lossy {
        return Ok(());
    }
    let things = counted(losses.len(), "thing");
    Err(Error::new(
        path.display(),
        format!("not written, since {things} would be lost; add --lossy to write it anyway"),
    ))
}

/// The value, once its warnings have been shown. One that repeats is said once, with a count.
pub(crate) fn warned<T>(loaded: Loaded<T>) -> T {
    const MOST: usize = 250;
    let (mut counts, mut firsts) = (HashMap::new(), Vec::new());
    for warning in &loaded.warnings {
        let count = counts.entry(&warning.fault.cause).or_insert(0);
        firsts.extend((*count == 0).then_some(warning));
        *count += 1;
    }
    for warning in firsts.iter().take(MOST) {
        match counts[&warning.fault.cause] - 1 {
            0 => warn(warning),
            more => warn(format!("{warning} (and {})", counted(more, "more time"))),
        }
    }
    if firsts.len() > MOST {
        warn(format!("and {} more", firsts.len() - MOST));
    }
    loaded.value
}

/// Buffered standard output, which drops styles unless it is a terminal that wants them. Flush it
/// at the end, and pass users' text through [`printable`].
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
