//! Putting solutions into a TWS file, with every other record as it was.

use std::collections::HashMap;

use chipwright_formats::{
    Fault,
    tws::{self, Record, Tws},
};
use chipwright_level::{Level, MouseTiming, Pack, Replay, Ruleset};
use chipwright_rules::tidy;

use super::{Loss, Losses, routes::compare};
use crate::{
    Solutions,
    matching::Passwords,
    solutions::{serves, win},
};

pub(crate) const NOT_FOR_STEAM: &str =
    "a TWS file cannot hold Steam solutions; write a .cwroute, .zip or .cwpack file";

/// A TWS file with its records matched to a set's levels.
pub(crate) struct TwsFile {
    pub(crate) tws: Tws,
    /// The level of each record.
    levels: Vec<Option<usize>>,
    /// Of each level's records, the last with a solution, or else the last.
    places: HashMap<usize, usize>,
    has_grown: bool,
}

impl TwsFile {
    pub(crate) fn new(tws: Tws, passwords: &Passwords) -> Self {
        let (levels, mut places) = (passwords.levels_of(&tws), HashMap::<usize, usize>::new());
        for (place, (record, index)) in tws.records.iter().zip(&levels).enumerate() {
            if let Some(index) = *index
                && (record.replay.is_some()
                    || places
                        .get(&index)
                        .is_none_or(|&old| tws.records[old].replay.is_none()))
            {
                places.insert(index, place);
            }
        }
        Self {
            tws,
            levels,
            places,
            has_grown: false,
        }
    }

    /// The files that some solutions came from.
    pub(crate) fn origins(solutions: &Solutions, passwords: &Passwords) -> Vec<Self> {
        let read = solutions.origins.iter().flat_map(|bytes| tws::read(bytes));
        read.map(|parsed| Self::new(parsed.value, passwords))
            .collect()
    }

    pub(crate) fn record(&self, index: usize) -> Option<&Record> {
        Some(&self.tws.records[*self.places.get(&index)?])
    }

    /// Whether every record that is matched has the password that its position gave it in version 0.1.
    pub(crate) fn goes_by_position(&self, passwords: &Passwords) -> bool {
        let has_it = |(&index, &place): (&usize, &usize)| {
            let word = passwords.of_level[index].by_position.as_ref();
            word.is_none_or(|word| tws::password_bytes(word) == self.tws.records[place].password)
        };
        self.places
            .keys()
            .any(|&index| passwords.of_level[index].by_position.is_some())
            && self.places.iter().all(has_it)
    }

    pub(crate) fn put(
        &mut self,
        index: usize,
        level: &Level,
        password: &str,
        mut record: Record,
    ) -> Result<(), Fault> {
        record.number = u16::try_from(level.number)
            .map_err(|_| Fault::new("a TWS file numbers levels up to 65,535"))?;
        record.password = tws::password_bytes(password);
        match self.places.get(&index) {
            Some(&place) => self.tws.records[place].take_over(record),
            None => {
                self.places.insert(index, self.levels.len());
                self.levels.push(Some(index));
                self.tws.records.push(record);
                self.has_grown = true;
            }
        }
        Ok(())
    }

    pub(crate) fn into_bytes(mut self) -> Result<Vec<u8>, Fault> {
        if self.has_grown {
            let mut records: Vec<_> = self.levels.into_iter().zip(self.tws.records).collect();
            records.sort_by_key(|(index, _)| index.unwrap_or(usize::MAX));
            self.tws.records = records.into_iter().map(|(_, record)| record).collect();
        }
        tws::write(&self.tws)
    }
}

/// The record for a replay. One that came from a TWS file keeps its bytes, from which players tell how it was made.
pub(crate) fn record_for(
    level: &Level,
    replay: &Replay,
    origins: &[TwsFile],
    losses: &mut Losses,
) -> Record {
    let mut known = origins
        .iter()
        .filter_map(|origin| origin.record(losses.index));
    if let Some(record) = known.find(|record| record.replay.as_ref() == Some(replay)) {
        return record.clone();
    }
    let mut written = replay.clone();
    if !replay.moves.iter().all(|step| tws::can_hold(step.input)) {
        written = tidy(level, replay.ruleset, replay).unwrap_or(written);
        written.moves.retain(|step| tws::can_hold(step.input));
    }
    written.start.mouse_timing = MouseTiming::TileWorld;
    let why = if replay.ruleset == Ruleset::LynxPedantic {
        written.ruleset = Ruleset::Lynx;
        "a TWS file is played under plain Lynx unless pedantic Lynx is asked for"
    } else {
        "a TWS file has no mouse timing, and cannot let go of a key"
    };
    if written != *replay {
        compare((level, replay), (level, &written), why, losses);
    }
    written.ticks = win(level, &written).map_or(written.ticks, |report| report.ticks);
    Record::new(0, [0; 4], Some(written))
}

/// The rules of a new file: those of the file that the solutions came from, or the set's, if any solution is for them.
pub(crate) fn ruleset_for(
    pack: &Pack,
    solutions: &Solutions,
    origins: &[TwsFile],
) -> Result<Ruleset, Fault> {
    let used = || {
        solutions
            .iter()
            .map(|(_, replay)| replay.ruleset)
            .filter(|&ruleset| ruleset != Ruleset::Steam)
    };
    let mut likely = origins
        .iter()
        .map(|origin| origin.tws.ruleset())
        .take(1)
        .chain([pack.ruleset]);
    match likely
        .clone()
        .find(|&ruleset| used().any(|used| serves(used, ruleset)))
        .or(used().next())
    {
        None if solutions.iter().next().is_some() => Err(Fault::new(NOT_FOR_STEAM)),
        found => Ok(found.or(likely.next()).unwrap_or(pack.ruleset)),
    }
}

pub(crate) fn left_out(file: Ruleset, replay: &Replay) -> String {
    format!(
        "this TWS file holds one {} solution to a level, so one for {} is left out",
        file.title(),
        replay.ruleset.title()
    )
}

pub(super) fn encode(
    pack: &Pack,
    solutions: &Solutions,
    all: &mut Vec<Loss>,
) -> Result<Vec<u8>, Fault> {
    let passwords = Passwords::of(pack);
    let mut origins = TwsFile::origins(solutions, &passwords);
    let blank = Tws::new(ruleset_for(pack, solutions, &origins)?, None);
    origins.retain(|origin| origin.tws.ruleset() == blank.ruleset());
    // The first file is the base, so its header and its records without solutions stay.
    let mut file = TwsFile::new(
        origins.first().map_or(blank, |origin| origin.tws.clone()),
        &passwords,
    );
    if origins
        .iter()
        .any(|origin| origin.tws.set_name() != file.tws.set_name())
    {
        file.tws.forget_set_name();
    }
    let ruleset = file.tws.ruleset();
    let is_dropped = |index| {
        solutions.best(index, ruleset).is_none()
            && file
                .record(index)
                .is_some_and(|record| record.replay.is_some())
    };
    let kept = file
        .levels
        .iter()
        .map(|index| !index.is_some_and(is_dropped));
    let mut kept = kept.collect::<Vec<_>>().into_iter();
    file.tws.records.retain(|_| kept.next() == Some(true));
    let mut file = TwsFile::new(file.tws, &passwords);

    for (index, level) in pack.levels.iter().enumerate() {
        let mut losses = Losses { all, index };
        let replay = solutions.best(index, ruleset);
        for other in solutions
            .for_level(index)
            .iter()
            .filter(|&other| !replay.is_some_and(|kept| std::ptr::eq(kept, other)))
        {
            losses.add(None, left_out(ruleset, other));
        }
        if let Some(replay) = replay {
            let record = record_for(level, replay, &origins, &mut losses);
            file.put(index, level, &passwords.of_level[index].saved, record)?;
        }
    }
    file.into_bytes()
}
