//! Adding solutions to a file of any format, bytes in and bytes out. What wins a place is decided here, and each
//! kind of file has a module.

mod routes;
mod set;
mod tws;

use chipwright_formats::Fault;
use chipwright_level::{Level, Pack, Replay, Ruleset};
use chipwright_rules::Objective;

use super::Destination;
use crate::{
    Error, Loss, SolutionFormat, Solutions,
    convert::routes::describe_rival,
    solutions::{are_rivals, contest, win},
};

/// A file with some solutions added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The file. It is empty if there was no file, and nothing could be put into one.
    pub bytes: Vec<u8>,
    /// How many solutions went in. Each that won before has been seen to win in its new form.
    pub added: usize,
    /// What the format could not hold.
    pub losses: Vec<Loss>,
    /// The solutions that were not added, since the file had one as good.
    pub passed_over: Vec<Loss>,
    /// What else the user should know, such as which of two records a format had no room for.
    pub notes: Vec<Loss>,
    /// Whether the old file held something that this lacks, other than a solution that has been beaten.
    pub needs_backup: bool,
}

/// Adds solutions to the bytes of a file whose format `name` gives. With no bytes, the file is new.
/// This is [`Destination::add`] with no disk.
pub fn merge_solutions(
    name: &str,
    old: &[u8],
    pack: &Pack,
    solutions: &Solutions,
    objective: Objective,
) -> Result<Merged, Error> {
    merge(
        &Destination {
            objective,
            ..Destination::new(name)
        },
        old,
        pack,
        solutions,
    )
}

struct Merge<'a> {
    to: &'a Destination,
    old: &'a [u8],
    pack: &'a Pack,
    offered: &'a Solutions,
    /// What the file held for each of the set's levels.
    held: Solutions,
    /// The set's levels that a set in the file lacks.
    lacking: Vec<usize>,
    result: Merged,
}

fn run<'a>(
    to: &'a Destination,
    old: &'a [u8],
    pack: &'a Pack,
    offered: &'a Solutions,
) -> Result<Merge<'a>, Error> {
    let mut merge = Merge {
        to,
        old,
        pack,
        offered,
        held: Solutions::new(),
        lacking: Vec::new(),
        result: Merged::default(),
    };
    merge.result.bytes = match SolutionFormat::of(&to.path)? {
        SolutionFormat::Tws => merge.with_tws()?,
        SolutionFormat::Route => merge.with_routes()?,
        SolutionFormat::Set(format) => merge.with_set(format)?,
        format => merge.with_one_route(format)?,
    };
    Ok(merge)
}

pub(super) fn merge(
    to: &Destination,
    old: &[u8],
    pack: &Pack,
    solutions: &Solutions,
) -> Result<Merged, Error> {
    run(to, old, pack, solutions).map(|merge| merge.result)
}

/// Tries the file with stand-ins for two of the results.
pub(super) fn check_room(
    to: &Destination,
    old: &[u8],
    pack: &Pack,
    wanted: &[(usize, Ruleset)],
) -> Result<Solutions, Error> {
    let mut stand_ins = Solutions::new();
    wanted
        .iter()
        .take(2)
        .for_each(|&(index, ruleset)| stand_ins.add(index, Replay::new(ruleset)));
    let format = SolutionFormat::of(&to.path)?;
    if wanted.is_empty()
        && !matches!(
            format,
            SolutionFormat::Tws | SolutionFormat::Route | SolutionFormat::Set(_)
        )
    {
        return Ok(stand_ins);
    }
    let merge = run(to, old, pack, &stand_ins)?;
    if let Some(&(index, _)) = wanted
        .iter()
        .find(|(index, _)| merge.lacking.binary_search(index).is_ok())
    {
        return Err(merge.lacks(index));
    }
    match merge
        .result
        .losses
        .first()
        .filter(|_| matches!(format, SolutionFormat::Set(_)))
    {
        Some(loss) => Err(merge.refuse(format!("this would be lost: {loss}"))),
        None => Ok(merge.held),
    }
}

impl<'a> Merge<'a> {
    fn failed(&self, fault: Fault) -> Error {
        Error::at(self.to.name(), fault)
    }

    fn refuse(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(self.to.name(), format!("not written, since {cause}"))
    }

    fn lacks(&self, index: usize) -> Error {
        self.refuse(format!(
            "it holds another set, or another edition of this one: level {} is not in it",
            index + 1
        ))
    }

    /// Each level that is offered any solutions, with its index.
    fn offers(&self) -> impl Iterator<Item = (usize, &'a Level, &'a [Replay])> + use<'a> {
        let offered = self.offered;
        let levels = self.pack.levels.iter().enumerate();
        levels
            .map(move |(index, level)| (index, level, offered.for_level(index)))
            .filter(|offer| !offer.2.is_empty())
    }

    fn note(&mut self, index: usize, what: impl Into<String>) {
        self.result.notes.push(Loss::of_level(index, what));
    }

    fn note_not_added(&mut self, index: usize, level: &Level, replay: &Replay) {
        let why = if win(level, replay).is_some() {
            "the file has one as good"
        } else {
            "it does not win, and the file has one already"
        };
        self.result.passed_over.push(Loss::of_level(
            index,
            format!("the {} route is not added: {why}", replay.ruleset.title()),
        ));
    }

    /// Adds to a level's solutions, in a format that holds any number.
    fn offer_among(&mut self, index: usize, level: &Level, replays: &mut Vec<Replay>) {
        let had = replays.clone();
        for replay in self.offered.for_level(index) {
            let is_same = |old: &Replay| {
                (old.ruleset, old.start, &old.moves, old.held)
                    == (replay.ruleset, replay.start, &replay.moves, replay.held)
            };
            if had.iter().any(is_same) {
                continue;
            } else if !had.iter().any(|old| are_rivals(old, replay)) {
                replays.push(replay.clone());
            } else if !contest(level, replays, replay, self.to.objective) {
                self.note_not_added(index, level, replay);
                continue;
            }
            self.result.added += 1;
        }
    }

    /// Whether `given` takes the one place that a format has for it. `written` is how it reads back, on the file's own level.
    fn takes_place(
        &mut self,
        index: usize,
        given: &Replay,
        (level, written): (&Level, &Replay),
        held: Option<&Replay>,
    ) -> bool {
        // The file may not say that a route is for pedantic Lynx or for 1992 play, but a user can.
        let by_its_rules = |replay: &Replay| {
            let mut replay = replay.clone();
            (replay.ruleset, replay.start.mouse_timing) = (given.ruleset, given.start.mouse_timing);
            win(level, &replay)
        };
        if held.is_some_and(|held| (&held.moves, held.start) == (&written.moves, written.start)) {
            return false;
        }
        let mut new = win(level, written);
        if new.is_none()
            && by_its_rules(written).is_none()
            && win(&self.pack.levels[index], given).is_some()
        {
            self.result.losses.push(Loss::of_level(
                index,
                format!(
                    "the {} solution is left out, since it no longer wins in this format",
                    given.ruleset.title()
                ),
            ));
            return false;
        }
        let Some(held) = held else {
            return true;
        };
        let mut old = win(level, held);
        if old.is_none() {
            old = by_its_rules(held);
            new = new.or_else(|| by_its_rules(written));
        }
        let is_better =
            new.is_some_and(|new| old.is_none_or(|old| self.to.objective.prefers(&new, &old)));
        let (kept, gone) = if is_better {
            (written, held)
        } else {
            (held, written)
        };
        match describe_rival(level, gone, kept) {
            Some(record) => {
                self.result.needs_backup |= is_better;
                self.note(
                    index,
                    format!("this format holds one route to a level, so {record} is left out"),
                );
            }
            None if is_better => self.result.needs_backup |= old.is_none(),
            None if new.is_none() && given.ruleset != written.ruleset => {
                self.note(index, format!("the {} route is not added: it would take the place of one that wins under {}", given.ruleset.title(), written.ruleset.title()));
            }
            None => self.note_not_added(index, level, written),
        }
        is_better
    }

    /// A text file's bytes, with the line ends that it had.
    fn as_saved(&self, text: String) -> Vec<u8> {
        match self.old.windows(2).any(|pair| pair == b"\r\n") {
            _ if self.result.added == 0 && !self.old.is_empty() => self.old.to_vec(),
            true => text.replace('\n', "\r\n").into_bytes(),
            false => text.into_bytes(),
        }
    }
}
