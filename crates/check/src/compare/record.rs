//! A run as the path that each actor took, and the events that might explain one.

use std::{collections::HashMap, ops::Range};

use chipwright_level::{Dir, Kind, Level, Pos, Replay, Ruleset};
use chipwright_rules::{Cause, Event, Game, Playback, Report, Unplayable, What, Who};

/// No more events than this are kept, so that a day of a crowded level fits in memory.
const MOST_EVENTS: usize = 2_000_000;

/// The same actor under any ruleset: its kind, where it set off, and how many of the kind did so before it.
pub(super) type Identity = (Kind, Pos, usize);

pub(super) struct Record<'a> {
    pub(super) ruleset: Ruleset,
    pub(super) title: &'static str,
    start: Playback<'a>,
    pub(super) report: Report,
    /// Moves, refusals, presses, deaths and mechanics, each with the index of its actor's track.
    pub(super) events: Vec<(Event, Option<usize>)>,
    pub(super) tracks: Vec<Track>,
    /// The players' moves, as indexes of `events`.
    pub(super) player: Vec<usize>,
}

pub(super) struct Track {
    pub(super) identity: Identity,
    /// Its moves, as indexes of the record's events.
    pub(super) moves: Vec<usize>,
    /// Where each of its events left it, until it was destroyed.
    places: Vec<(usize, Option<Pos>)>,
}

impl Track {
    /// Where it was just before this event.
    pub(super) fn place(&self, event: usize) -> Option<Pos> {
        let count = self.places.partition_point(|place| place.0 < event);
        self.places[count.checked_sub(1)?].1
    }
}

impl<'a> Record<'a> {
    pub(super) fn of(
        level: &Level,
        ruleset: Ruleset,
        replay: &'a Replay,
    ) -> Result<Self, Unplayable> {
        let mut playback = Playback::new(level, ruleset, replay)?;
        let mut record = Self {
            ruleset,
            title: crate::rules_title(ruleset, replay),
            start: playback.clone(),
            report: playback.report(),
            events: Vec::new(),
            tracks: Vec::new(),
            player: Vec::new(),
        };
        let (mut current, mut started) = (HashMap::<Who, usize>::new(), HashMap::new());
        let mut is_over = false;
        let mut notice = |event: Event| {
            let from = match event.what {
                What::Moved { from, .. } | What::Teleported { from } => Some(from),
                What::Blocked { .. } | What::Destroyed(_) => Some(event.at),
                What::Mechanic(_)
                | What::InputIgnored { .. }
                | What::Ended(_)
                | What::Pressed(_) => None,
                _ => return,
            };
            // Nothing that follows the player's death can be its cause.
            if is_over
                && !matches!(
                    event.what,
                    What::Ended(_) | What::Destroyed(Cause::Hit(Kind::Chip))
                )
            {
                return;
            }
            let is_player = event.actor.is_some_and(|who| who.kind.is_player());
            is_over |= is_player && matches!(event.what, What::Destroyed(_));
            if record.events.len() >= MOST_EVENTS
                && !(is_player && matches!(event.what, What::Moved { .. }))
            {
                return;
            }
            let mut track = event.actor.and_then(|who| current.get(&who).copied());
            if let (Some(who), Some(from)) = (event.actor, from) {
                // A number may pass to a new actor, which shows in its not being where the old one was.
                let is_death = matches!(event.what, What::Destroyed(_));
                let index = track
                    .filter(|&index| {
                        is_death || record.tracks[index].place(usize::MAX) == Some(from)
                    })
                    .unwrap_or_else(|| {
                        let count: &mut usize = started.entry((who.kind, from)).or_default();
                        record.tracks.push(Track {
                            identity: (who.kind, from, *count),
                            moves: Vec::new(),
                            places: Vec::new(),
                        });
                        *count += 1;
                        record.tracks.len() - 1
                    });
                let place = (!is_death).then_some(event.at);
                if record.tracks[index].place(usize::MAX) != place {
                    record.tracks[index]
                        .places
                        .push((record.events.len(), place));
                }
                current.insert(who, index);
                track = Some(index);
                if is_death {
                    current.remove(&who);
                } else if let What::Moved { .. } = event.what {
                    record.tracks[index].moves.push(record.events.len());
                    record
                        .player
                        .extend(is_player.then_some(record.events.len()));
                }
            }
            record.events.push((event, track));
        };
        while playback.step_observed(&mut notice) {}
        record.report = playback.report();
        Ok(record)
    }

    /// Where the nth of these moves goes, and which way.
    pub(super) fn step(&self, moves: &[usize], nth: usize) -> Option<(Pos, Dir)> {
        let (event, _) = self.events[*moves.get(nth)?];
        let What::Moved { dir, .. } = event.what else {
            return None;
        };
        Some((event.at, dir))
    }

    /// The events after the move before the nth of these, through the nth and what it leads to in its tick.
    pub(super) fn around(&self, moves: &[usize], nth: usize) -> Range<usize> {
        let from = nth.checked_sub(1).map_or(0, |before| moves[before] + 1);
        let last_tick = moves
            .get(nth)
            .map_or(u32::MAX, |&index| self.events[index].0.tick);
        let end = self
            .events
            .partition_point(|(event, _)| event.tick <= last_tick);
        from..end.min(moves.get(nth + 1).map_or(end, |&next| next))
    }

    /// The tick of an event. Past the last, the end of the run.
    pub(super) fn tick(&self, event: usize) -> u32 {
        self.events
            .get(event)
            .map_or(self.report.ticks, |(event, _)| event.tick)
    }

    /// The first event at this [moment](Self::moment) or later.
    pub(super) fn event_at(&self, moment: i64) -> usize {
        self.events
            .partition_point(|(event, _)| self.moment(event.tick) < moment)
    }

    /// The game as an event's tick began.
    pub(super) fn game_before(&self, event: usize) -> Game {
        self.game_at(self.tick(event))
    }

    pub(super) fn game_at(&self, tick: u32) -> Game {
        let mut playback = self.start.clone();
        while playback.game().now() < tick && playback.step() {}
        playback.game().clone()
    }

    /// A tick in sixtieths of a second from the first on which anybody can move.
    pub(super) fn moment(&self, tick: u32) -> i64 {
        if self.ruleset == Ruleset::Steam {
            i64::from(tick) - 3
        } else {
            3 * i64::from(tick)
        }
    }
}
