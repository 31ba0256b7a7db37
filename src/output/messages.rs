//! Warnings and errors, on standard error or held for a window.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt::Display,
    io::Write,
    path::Path,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use anstyle::Style;
use chipwright_formats::Place;
use chipwright_library::{Error, Loaded, Loss, printable};

use super::{Failure, RED, YELLOW, counted};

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
