//! The two runs side by side, and one actor followed through both.

use chipwright_level::{Dir, Kind, Level, Pos, Ruleset};
use chipwright_rules::{Event, Motive, What};

use super::record::{Identity, Record};
use crate::explain::time_unit;

/// An event of each run, as an index of its record. What came before them is compared.
pub(super) type Instant = [usize; 2];

pub(super) struct Runs<'a> {
    pub(super) level: &'a Level,
    pub(super) records: &'a [Record<'a>; 2],
}

/// One actor in both runs. It has no track in one in which it never stirs.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub(super) kind: Kind,
    pub(super) origin: Pos,
    tracks: [Option<usize>; 2],
    pub(super) moves: [&'a [usize]; 2],
}

/// A move that was made.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) event: usize,
    pub(super) from: Pos,
    pub(super) to: Pos,
    pub(super) dir: Dir,
    pub(super) motive: Motive,
}

impl Mover<'_> {
    pub(super) fn is_player(&self) -> bool {
        self.kind.is_player()
    }

    /// Its name where it is first mentioned.
    pub(super) fn title(&self) -> String {
        if self.is_player() {
            self.name()
        } else {
            format!("{} from {}", self.name(), self.origin)
        }
    }

    pub(super) fn name(&self) -> String {
        if self.is_player() {
            "the player".into()
        } else {
            format!("the {}", self.kind.name())
        }
    }

    /// How many moves it has made in each run.
    pub(super) fn progress(&self, instant: Instant) -> [usize; 2] {
        [0, 1].map(|side| self.moves[side].partition_point(|&event| event < instant[side]))
    }
}

impl<'a> Runs<'a> {
    pub(super) fn player(&self) -> Mover<'a> {
        Mover {
            kind: Kind::Chip,
            origin: Pos::default(),
            tracks: [None; 2],
            moves: self.records.each_ref().map(|record| &record.player[..]),
        }
    }

    pub(super) fn mover(&self, identity: Identity) -> Mover<'a> {
        let find = |record: &Record| {
            record
                .tracks
                .iter()
                .position(|track| track.identity == identity)
        };
        self.paired(identity, self.records.each_ref().map(find))
    }

    pub(super) fn paired(
        &self,
        (kind, origin, _): Identity,
        tracks: [Option<usize>; 2],
    ) -> Mover<'a> {
        if kind.is_player() {
            return self.player();
        }
        let moves = [0, 1].map(|side| {
            tracks[side].map_or(&[][..], |track| &self.records[side].tracks[track].moves)
        });
        Mover {
            kind,
            origin,
            tracks,
            moves,
        }
    }

    /// Whoever an event is about.
    pub(super) fn actor_of(&self, side: usize, event: usize) -> Option<Mover<'a>> {
        let record = &self.records[side];
        Some(self.mover(record.tracks[record.events.get(event)?.1?].identity))
    }

    pub(super) fn step(&self, mover: &Mover, side: usize, nth: usize) -> Option<Step> {
        let event = *mover.moves[side].get(nth)?;
        let Event { at: to, what, .. } = self.records[side].events[event].0;
        let What::Moved { from, dir, motive } = what else {
            return None;
        };
        Some(Step {
            event,
            from,
            to,
            dir,
            motive,
        })
    }

    /// How many of its first moves are the same in both runs.
    pub(super) fn steps_alike(&self, mover: &Mover) -> usize {
        let step = |side: usize, nth| self.records[side].step(mover.moves[side], nth);
        (0..)
            .take_while(|&nth| step(0, nth).is_some() && step(0, nth) == step(1, nth))
            .count()
    }

    /// What befalls it after the move before its nth, through the nth.
    pub(super) fn events(&self, mover: &Mover, side: usize, nth: usize) -> Vec<(usize, Event)> {
        let record = &self.records[side];
        let is_its = |&index: &usize| {
            let (event, track) = record.events[index];
            let is_player = event.actor.is_some_and(|who| who.kind.is_player())
                || matches!(event.what, What::Ended(_));
            if mover.is_player() {
                is_player
            } else {
                track.is_some() && track == mover.tracks[side]
            }
        };
        let events = record.around(mover.moves[side], nth).filter(is_its);
        events
            .map(|index| (index, record.events[index].0))
            .collect()
    }

    pub(super) fn moment(&self, side: usize, event: usize) -> i64 {
        self.records[side].moment(self.records[side].tick(event))
    }

    pub(super) fn rules(&self, side: usize) -> &'static str {
        self.records[side].title
    }

    /// The side that is MS, if just one is.
    pub(super) fn ms(&self) -> Option<usize> {
        let is_ms = |side: usize| self.records[side].ruleset == Ruleset::Ms;
        (0..2).find(|&side| is_ms(side) && !is_ms(1 - side))
    }

    /// Such as `in tick 12 under MS`.
    pub(super) fn when(&self, side: usize, event: usize) -> String {
        let record = &self.records[side];
        format!(
            "in {} {} under {}",
            time_unit(record.ruleset),
            record.tick(event),
            self.rules(side)
        )
    }
}

/// One value for this side, and one for the other.
pub(super) fn pair<T>(side: usize, own: T, other: T) -> [T; 2] {
    if side == 0 {
        [own, other]
    } else {
        [other, own]
    }
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| {
        first.to_uppercase().chain(letters).collect()
    })
}
