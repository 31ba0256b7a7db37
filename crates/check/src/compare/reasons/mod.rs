//! Tracing a difference back to its cause.
//!
//! The player's fork is explained by what was in the cells about him, those by the actors that had
//! or had not been there, and so on back. Nothing is said that the two records do not show.

mod moves;
mod surroundings;

use std::collections::BTreeMap;

use chipwright_level::{Dir, Kind, Level, Pos};
use chipwright_rules::{Cause, Event, Mechanic, Motive, Obstacle, What};

use super::{
    Difference,
    record::Record,
    runs::{Instant, Mover, Runs, Step, capital},
    timing::MOVE,
};
use crate::{Line, describe};

const MOST_LINES: usize = 6;

/// What an actor does in each run between its last common move and its next.
struct Fork<'a> {
    mover: Mover<'a>,
    nth: usize,
    events: [Vec<(usize, Event)>; 2],
    steps: [Option<Step>; 2],
}

impl Fork<'_> {
    fn find<T>(&self, side: usize, pick: impl Fn(What) -> Option<T>) -> Option<(usize, T)> {
        let before_step = |index: usize| self.steps[side].is_none_or(|step| index < step.event);
        let mut events = self.events[side]
            .iter()
            .take_while(|event| before_step(event.0));
        events.find_map(|&(index, event)| Some((index, pick(event.what)?)))
    }

    fn refusal(&self, side: usize, way: Dir) -> Option<(usize, Obstacle)> {
        self.find(side, |what| match what {
            What::Blocked { dir, by, .. } if dir == way => Some(by),
            _ => None,
        })
    }

    fn has(&self, side: usize, mechanic: Mechanic) -> bool {
        self.events[side]
            .iter()
            .any(|event| event.1.what == What::Mechanic(mechanic))
    }
}

/// The account so far. Each method returns `Some` if it reached a cause, and `None` if it could not.
struct Account<'a> {
    runs: &'a Runs<'a>,
    sentences: Vec<String>,
    /// The last monster or block whose fork was looked into.
    earlier: [Vec<Line>; 2],
    /// The forks looked into, by the events of their moves.
    visited: Vec<[Option<usize>; 2]>,
}

pub(super) fn difference(
    level: &Level,
    records: &[Record; 2],
    alike: usize,
    start: Pos,
) -> Difference {
    let runs = &Runs { level, records };
    let mut account = Account {
        runs,
        sentences: Vec::new(),
        earlier: Default::default(),
        visited: Vec::new(),
    };
    let fork = account.fork(runs.player(), alike);
    let instant = [0, 1].map(|side| {
        fork.events[side]
            .first()
            .map_or(records[side].events.len(), |event| event.0)
    });
    let is_explained = account.explain(&fork).is_some();
    if !is_explained {
        account.give_up(alike, instant);
    }
    let last = alike
        .checked_sub(1)
        .and_then(|last| runs.step(&fork.mover, 0, last));
    Difference {
        steps_alike: alike,
        at: last.map_or(start, |step| step.to),
        ticks: [0, 1].map(|side| records[side].tick(instant[side])),
        lines: account.lines(&fork),
        earlier: account.earlier,
        rule: account.sentences.join(" "),
        is_explained,
    }
}

impl<'a> Account<'a> {
    fn say(&mut self, sentence: impl AsRef<str>) -> Option<()> {
        let sentence = capital(sentence.as_ref());
        if !self.sentences.contains(&sentence) {
            self.sentences.push(sentence);
        }
        Some(())
    }

    fn fork(&self, mover: Mover<'a>, nth: usize) -> Fork<'a> {
        Fork {
            mover,
            nth,
            events: [0, 1].map(|side| self.runs.events(&mover, side, nth)),
            steps: [0, 1].map(|side| self.runs.step(&mover, side, nth)),
        }
    }

    fn lines(&self, fork: &Fork) -> [Vec<Line>; 2] {
        [0, 1].map(|side| {
            let told =
                |(_, event): &(usize, Event)| describe(event, self.runs.records[side].ruleset);
            let mut lines: Vec<Line> = fork.events[side].iter().filter_map(told).collect();
            lines.dedup_by(|a, b| a.message == b.message);
            if lines.len() > MOST_LINES {
                lines.drain(MOST_LINES - 1..lines.len() - 1);
            }
            lines
        })
    }

    /// The facts that are left: the player's time, and the first difference on the whole map.
    fn give_up(&mut self, alike: usize, instant: Instant) {
        let runs = self.runs;
        self.say("No cause can be shown for this.");
        self.sentences.extend(runs.lateness(alike));
        let mut pairs = BTreeMap::<_, [Option<usize>; 2]>::new();
        for (side, record) in runs.records.iter().enumerate() {
            for (index, track) in record.tracks.iter().enumerate() {
                pairs.entry(track.identity).or_default()[side] = Some(index);
            }
        }
        let movers = pairs
            .into_iter()
            .map(|(identity, tracks)| runs.paired(identity, tracks));
        let strays = movers
            .filter(|mover| !mover.is_player())
            .filter_map(|mover| {
                let nth = self.parting(&mover, instant)?;
                let moment = |side: usize| Some(runs.moment(side, *mover.moves[side].get(nth)?));
                Some(((0..2).filter_map(moment).min()?, mover, nth))
            });
        if let Some((_, mover, nth)) = strays.min_by_key(|stray| stray.0) {
            if self.earlier.iter().all(Vec::is_empty) {
                self.earlier = self.lines(&self.fork(mover, nth));
            }
            self.say(format!(
                "The first on the map to go differently is {}, which may be unrelated.",
                mover.title()
            ));
        }
    }

    /// The move at which an actor's paths part, if it has got that far in either run.
    fn parting(&self, mover: &Mover, instant: Instant) -> Option<usize> {
        let (runs, nth) = (self.runs, self.runs.steps_alike(mover));
        // One that is still under way when its run ends has not gone differently.
        let is_cut_short = |side: usize| {
            let moment = |side: usize, nth: usize| {
                mover.moves[side]
                    .get(nth)
                    .map(|&event| runs.moment(side, event))
            };
            let before = |side| {
                nth.checked_sub(1)
                    .and_then(|nth| moment(side, nth))
                    .unwrap_or(0)
            };
            let due =
                moment(1 - side, nth).map_or(0, |moment| moment - before(1 - side)) + before(side);
            let is_dead = runs
                .events(mover, side, nth)
                .iter()
                .any(|event| matches!(event.1.what, What::Destroyed(cause) if cause != Cause::Hit(Kind::Chip)));
            // A push is not due until the player has come as far.
            let player = runs.player();
            let is_unreached = runs.step(mover, 1 - side, nth).is_some_and(|step| {
                step.motive == Motive::Push
                    && player.progress([step.event; 2])[1 - side] >= player.moves[side].len()
            });
            moment(side, nth).is_none()
                && !is_dead
                && (is_unreached || due + MOVE >= runs.moment(side, usize::MAX))
        };
        (mover.progress(instant).iter().any(|&made| made > nth) && !(0..2).any(is_cut_short))
            .then_some(nth)
    }
}
