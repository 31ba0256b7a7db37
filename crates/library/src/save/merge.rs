//! Adding solutions to a file of any format, bytes in and bytes out.

use std::collections::BTreeMap;

use chipwright_formats::{
    Fault, FileKind, dat, decode_text,
    text::route::{self, Amendment, Routes},
    tws::{self, Tws},
};
use chipwright_level::{Level, Pack, Replay, Ruleset};
use chipwright_rules::Objective;

use super::{Destination, pairing::pair_levels, tile_world::with_fitting_name};
use crate::{
    Error, Loss, SetFormat, SolutionFormat, Solutions,
    convert::{
        Losses,
        boards::as_steam_level,
        read_back::lost_comment,
        routes::{NOT_IN_A_DAT, describe_rival, encode_one, name_of, only_route},
        tws_file::{self, TwsFile, record_for},
    },
    encode_set,
    matching::{Names, Passwords},
    read_set, read_solutions, settle,
    solution_file::read_routes,
    solutions::{are_rivals, contest, serves, win},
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

    fn read_tws(&self, passwords: &Passwords) -> Result<Option<Tws>, Error> {
        if self.old.is_empty() {
            return Ok(None);
        }
        let read = tws::read(self.old).map_err(|fault| self.failed(fault))?;
        if let Some(fault) = read.warnings.first() {
            return Err(self.refuse(format!("it is damaged: {fault}")));
        }
        let records = &read.value.records;
        let has_solutions = records.iter().any(|record| record.replay.is_some());
        let is_ours = if has_solutions {
            records.iter().any(|record| passwords.vouches(record))
        } else {
            passwords.levels_of(&read.value).iter().any(Option::is_some)
        };
        if !is_ours && !records.is_empty() {
            let name = read
                .value
                .set_name()
                .map_or(String::new(), |name| format!(", {name}"));
            return Err(self.refuse(format!("its solutions are for another set{name}")));
        }
        Ok(Some(read.value))
    }

    fn with_tws(&mut self) -> Result<Vec<u8>, Error> {
        let passwords = Passwords::of(self.pack);
        let origins = TwsFile::origins(self.offered, &passwords);
        let usual = tws_file::ruleset_for(self.pack, self.offered, &origins)
            .map_err(|fault| self.failed(fault))?;
        // A file with no records has no ruleset worth keeping.
        let is_usable = |old: &Tws| {
            !old.records.is_empty()
                || serves(old.ruleset(), usual)
                || self.offers().next().is_none()
        };
        let old = self.read_tws(&passwords)?.filter(is_usable);
        let mut file = TwsFile::new(old.unwrap_or_else(|| Tws::new(usual, None)), &passwords);
        let (ruleset, by_position) = (file.tws.ruleset(), file.goes_by_position(&passwords));
        if self.offers().next().is_some()
            && !self
                .offered
                .iter()
                .any(|(_, replay)| serves(replay.ruleset, ruleset))
        {
            return Err(self.refuse(format!(
                "it holds {} solutions, and these are for {}",
                ruleset.title(),
                usual.title()
            )));
        }
        for index in 0..self.pack.levels.len() {
            let held = file.record(index).and_then(|record| record.replay.clone());
            held.into_iter()
                .for_each(|replay| self.held.add(index, replay));
        }
        for (index, level, replays) in self.offers() {
            // The DAT that an older file goes with has the older passwords.
            let password = &passwords.of_level[index];
            let password = password
                .by_position
                .as_ref()
                .filter(|_| by_position && level.password.is_empty())
                .unwrap_or(&password.saved);
            let mut is_added = false;
            for replay in replays {
                if !serves(replay.ruleset, ruleset) {
                    self.result
                        .losses
                        .push(Loss::of_level(index, tws_file::left_out(ruleset, replay)));
                    continue;
                }
                let mut changes = Vec::new();
                let record = record_for(
                    level,
                    replay,
                    &origins,
                    &mut Losses {
                        all: &mut changes,
                        index,
                    },
                );
                let held = file.record(index).and_then(|record| record.replay.as_ref());
                if record
                    .replay
                    .as_ref()
                    .is_some_and(|written| self.takes_place(index, replay, (level, written), held))
                {
                    file.put(index, level, password, record)
                        .map_err(|fault| self.failed(fault))?;
                    self.result.losses.extend(changes);
                    is_added = true;
                }
            }
            self.result.added += usize::from(is_added);
        }
        let bytes = file.into_bytes().map_err(|fault| self.failed(fault))?;
        Ok(with_fitting_name(&self.to.name(), &bytes).into_owned())
    }

    /// A text file's bytes, with the line ends that it had.
    fn as_saved(&self, text: String) -> Vec<u8> {
        match self.old.windows(2).any(|pair| pair == b"\r\n") {
            _ if self.result.added == 0 && !self.old.is_empty() => self.old.to_vec(),
            true => text.replace('\n', "\r\n").into_bytes(),
            false => text.into_bytes(),
        }
    }

    fn with_routes(&mut self) -> Result<Vec<u8>, Error> {
        let text = match self.old {
            [] => route::write(&Routes {
                set: self.pack.name.clone(),
                routes: Vec::new(),
            }),
            old => decode_text(old),
        };
        let file = read_routes(&self.to.name(), &text)?;
        let only = self
            .offers()
            .next()
            .filter(|_| self.offers().count() == 1)
            .map(|offer| offer.0);
        let is_nameless = file
            .routes
            .iter()
            .all(|route| route.level == Default::default());
        let levels = Names::of(self.pack)
            .levels_of(&file, only.filter(|_| is_nameless))
            .map_err(|cause| self.refuse(cause))?;
        let mut held = BTreeMap::<usize, Vec<(usize, Replay)>>::new();
        for (place, (mut route, index)) in file.routes.into_iter().zip(levels).enumerate() {
            let Some(index) = index else { continue };
            if !route.timed {
                settle(&self.pack.levels[index], &mut route.replay);
            }
            self.held.add(index, route.replay.clone());
            held.entry(index).or_default().push((place, route.replay));
        }
        let (passwords, mut amendments) = (dat::passwords(self.pack), Vec::new());
        for (index, level, _) in self.offers() {
            let mut new = self.held.for_level(index).to_vec();
            self.offer_among(index, level, &mut new);
            let level = name_of(self.pack, index, &passwords[index], &new);
            amendments.push(Amendment {
                level,
                old: held.remove(&index).unwrap_or_default(),
                new,
            });
        }
        Ok(self.as_saved(route::amend(&text, &amendments).map_err(|fault| self.failed(fault))?))
    }

    /// The set in the file, or else a copy of ours, with the place in it of each of our levels.
    fn read_set(&mut self, format: SetFormat) -> Result<(Pack, Vec<Option<usize>>), Error> {
        let kind = match format {
            SetFormat::Dat => return Err(self.failed(Fault::new(NOT_IN_A_DAT))),
            SetFormat::C2m => FileKind::C2m,
            SetFormat::Zip => FileKind::Zip,
            SetFormat::Text => FileKind::TextPack,
        };
        if self.old.is_empty() {
            let (mut copy, count) = (self.pack.clone(), self.pack.levels.len());
            let mut places: Vec<_> = (0..count).map(Some).collect();
            if let (SetFormat::C2m, Some((only, ..)), 1) =
                (format, self.offers().next(), self.offers().count())
            {
                copy.levels = vec![copy.levels.swap_remove(only)];
                places = (0..count)
                    .map(|index| (index == only).then_some(0))
                    .collect();
            }
            return Ok((copy, places));
        }
        let set = read_set(&self.to.name(), self.old)?;
        if FileKind::of(self.old) != Ok(kind) {
            return Err(self.refuse("it is not in the format that its extension names"));
        }
        // Whatever could not be read may not be written back either.
        self.result.needs_backup |= !set.warnings.is_empty();
        let places = pair_levels(self.pack, &set.value);
        if places.iter().all(Option::is_none) {
            return Err(self.refuse("it holds another set"));
        }
        for (index, place) in places.iter().enumerate() {
            match place {
                Some(place) => {
                    *self.held.for_level_mut(index) = set.value.levels[*place].solutions.clone()
                }
                None => self.lacking.push(index),
            }
        }
        Ok((set.value, places))
    }

    fn with_set(&mut self, format: SetFormat) -> Result<Vec<u8>, Error> {
        let (mut set, places) = self.read_set(format)?;
        for (index, ours, offered) in self.offers() {
            let level = &mut set.levels[places[index].ok_or_else(|| self.lacks(index))?];
            let mut replays = std::mem::take(&mut level.solutions);
            if self.to.replaces_designers {
                let is_replaced =
                    |own: &Replay| offered.iter().any(|replay| replay.ruleset == own.ruleset);
                replays.retain(|old| {
                    !is_replaced(old) || !ours.solutions.iter().any(|own| own.moves == old.moves)
                });
            }
            if format == SetFormat::Text {
                self.offer_among(index, level, &mut replays);
            } else {
                let converted = as_steam_level(level).unwrap_or_else(|| level.clone());
                for replay in offered {
                    let place = replays.iter().position(|old| old.ruleset == Ruleset::Steam);
                    if replay.ruleset != Ruleset::Steam {
                        let what = format!(
                            "a C2M holds one Steam replay, so a solution for {} is left out",
                            replay.ruleset.title()
                        );
                        self.result.losses.push(Loss::of_level(index, what));
                    } else if self.takes_place(
                        index,
                        replay,
                        (&converted, replay),
                        place.map(|place| &replays[place]),
                    ) {
                        replays.splice(
                            place.map_or(0..0, |place| place..place + 1),
                            [replay.clone()],
                        );
                        self.result.added += 1;
                    }
                }
            }
            level.solutions = replays;
        }
        if self.old.is_empty() && self.result.added == 0 && !self.result.losses.is_empty() {
            return Ok(Vec::new());
        }
        let encoded = encode_set(&set, format).map_err(|fault| self.failed(fault))?;
        match encoded.losses.first() {
            Some(loss) if !self.old.is_empty() => {
                return Err(self.refuse(format!("this would be lost: {loss}")));
            }
            _ => self.result.losses.extend(encoded.losses),
        }
        self.result.notes.extend(encoded.notes);
        if format != SetFormat::Text {
            return Ok(if self.result.added == 0 && !self.old.is_empty() {
                self.old.to_vec()
            } else {
                encoded.bytes
            });
        }
        let text = decode_text(&encoded.bytes);
        self.result.needs_backup |= lost_comment(&decode_text(self.old), &text).is_some();
        Ok(self.as_saved(text))
    }

    fn with_one_route(&mut self, format: SolutionFormat) -> Result<Vec<u8>, Error> {
        let (index, replay) =
            only_route(self.pack, self.offered).map_err(|fault| self.failed(fault))?;
        let (pack, mut changes) = (self.pack, Vec::new());
        let level = &pack.levels[index];
        let encode = |replay, all: &mut Vec<Loss>| {
            encode_one(pack, replay, format, &mut Losses { all, index })
        };
        let (bytes, written) = encode(replay, &mut changes).map_err(|fault| self.failed(fault))?;
        if !self.old.is_empty() {
            // Guide notation is read under its set's rules.
            let mut alone = Pack::new(replay.ruleset);
            alone.levels.push(level.clone());
            let read = read_solutions(&self.to.name(), self.old, &alone, Some(0))?.value;
            let mut all = read.for_level(0).iter();
            let held = all.next().filter(|held| {
                all.next().is_none()
                    && serves(held.ruleset, replay.ruleset)
                    && win(level, held).is_some()
            });
            let held = held.ok_or_else(|| {
                self.refuse(format!(
                    "it holds something other than a {} solution to level {}",
                    replay.ruleset.title(),
                    index + 1
                ))
            })?;
            self.held.add(index, held.clone());
            // Nothing in such a file says for sure which level it is for, and it may have remarks.
            self.result.needs_backup = !held.machine_made;
        }
        let held = self.held.for_level(index).first().cloned();
        if !self.takes_place(index, replay, (level, &written), held.as_ref()) {
            return Ok(self.old.to_vec());
        }
        (self.result.added, self.result.losses) = (1, changes);
        Ok(bytes)
    }
}
