//! Why what lies about an actor is not the same in both runs: cells, presses, and where others are.

use std::collections::BTreeMap;

use chipwright_level::{Button, Pos};
use chipwright_rules::{Event, What};

use super::Account;
use crate::compare::{
    cells::Content,
    runs::{Instant, Mover},
    timing::SPLASH_DELAY,
};

/// How many actors a cause is followed through.
const MOST_LINKS: usize = 5;

impl<'a> Account<'a> {
    /// Why a cell does not hold the same in both runs, or holds an actor that is in the way in one.
    pub(super) fn explain_cell(
        &mut self,
        pos: Pos,
        contents: [Content; 2],
        instant: Instant,
    ) -> Option<()> {
        let runs = self.runs;
        if contents[0].name() == contents[1].name() && contents[0].actor.is_some() {
            self.say(format!(
                "There is a {} at {pos} in both runs.",
                contents[0].name()
            ));
            return None;
        }
        let Some((side, identity)) = (0..2).find_map(|side| Some((side, contents[side].actor?)))
        else {
            return self.explain_terrain(pos, contents, instant);
        };
        let (mover, when) = (runs.mover(identity), runs.when(side, instant[side]));
        let elsewhere = format!(
            "at {pos} {when}, and not {}.",
            runs.when(1 - side, instant[1 - side])
        );
        if mover.kind.is_animation() {
            self.say(format!("{} is {elsewhere}", mover.name()));
            return self.say(SPLASH_DELAY);
        }
        self.say(format!("{} is {elsewhere}", mover.title()));
        self.explain_whereabouts(mover, instant, None)
    }

    /// Terrain differs by the presses of green buttons, or by who has been there.
    pub(super) fn explain_terrain(
        &mut self,
        pos: Pos,
        contents: [Content; 2],
        instant: Instant,
    ) -> Option<()> {
        let runs = self.runs;
        let [one, other] = contents.map(|content| content.terrain);
        (one != other).then_some(())?;
        self.say(format!(
            "The cell {pos} is {one} {}, but {other} {}.",
            runs.when(0, instant[0]),
            runs.when(1, instant[1])
        ));
        if one.ends_with("toggle wall") {
            return self.explain_presses(Button::Green, instant, None);
        }
        let (visitor, nth) = self.first_unmatched(instant, |event| {
            event.at == pos && matches!(event.what, What::Moved { .. })
        })?;
        self.explain_whereabouts(visitor, instant, Some(nth))
    }

    /// The presses of one colour of button, or of those for one trap, differ by who has made them.
    pub(super) fn explain_presses(
        &mut self,
        button: Button,
        instant: Instant,
        trap: Option<Pos>,
    ) -> Option<()> {
        let links = self.runs.records[0].game_at(0).links();
        let counts = |event: &Event| {
            event.what == What::Pressed(button)
                && trap.is_none_or(|trap| {
                    links
                        .iter()
                        .any(|link| (link.button, link.target) == (event.at, trap))
                })
        };
        let (presser, nth) = self.first_unmatched(instant, counts)?;
        self.say(format!(
            "By then {} has not pressed the {} as often in both runs.",
            presser.title(),
            button.name()
        ));
        self.explain_whereabouts(presser, instant, Some(nth))
    }

    /// The first actor that has had more such events in one run than in the other, and the move that led to the odd one.
    fn first_unmatched(
        &self,
        instant: Instant,
        counts: impl Fn(&Event) -> bool,
    ) -> Option<(Mover<'a>, usize)> {
        let mut tallies = BTreeMap::<_, [Vec<usize>; 2]>::new();
        for (side, record) in self.runs.records.iter().enumerate() {
            for (index, (event, track)) in record.events.iter().enumerate().take(instant[side]) {
                if let Some(track) = track.filter(|_| counts(event)) {
                    tallies.entry(record.tracks[track].identity).or_default()[side].push(index);
                }
            }
        }
        let is_unmatched = |events: &[Vec<usize>; 2]| events[0].len() != events[1].len();
        let odd_ones = tallies.into_values().filter(is_unmatched).map(|events| {
            let side = usize::from(events[1].len() > events[0].len());
            let event = events[side][events[1 - side].len()];
            (self.runs.moment(side, event), side, event)
        });
        let (_, side, event) = odd_ones.min()?;
        let mover = self.runs.actor_of(side, event)?;
        Some((mover, mover.progress([event + 1; 2])[side].checked_sub(1)?))
    }

    /// Why an actor has not made the same moves by an instant: it went another way, or at another time.
    pub(super) fn explain_whereabouts(
        &mut self,
        mover: Mover<'a>,
        instant: Instant,
        telling_move: Option<usize>,
    ) -> Option<()> {
        let runs = self.runs;
        if let Some(nth) = self.parting(&mover, instant).filter(|_| !mover.is_player()) {
            let fork = self.fork(mover, nth);
            let moves = fork.steps.map(|step| step.map(|step| step.event));
            if self.visited.iter().rev().nth(1) == Some(&moves) {
                return self.say("Move order: each of the two gets in the other's way under one ruleset, by moving first.");
            }
            (self.visited.len() < MOST_LINKS).then_some(())?;
            self.visited.push(moves);
            self.earlier = self.lines(&fork);
            let from = fork.steps[0].or(fork.steps[1])?.from;
            let is_subject = self
                .sentences
                .last()
                .is_some_and(|last| last.contains(&mover.title()[1..]));
            self.say(format!(
                "{} goes differently from {from}.",
                if is_subject {
                    "It".into()
                } else {
                    mover.title()
                }
            ));
            return self.explain(&fork);
        }
        let [one, other] = mover.progress(instant);
        let nth = telling_move.or((one != other).then_some(one.min(other)))?;
        self.say(runs.timetable(&mover, nth)?);
        let made = runs.player().progress(instant);
        self.say_who_is_late(
            &mover,
            nth,
            if mover.is_player() {
                nth + 1
            } else {
                made[0].min(made[1])
            },
        )
    }

    /// What has put an actor's move, or the player after these steps, behind in one run.
    pub(super) fn say_who_is_late(
        &mut self,
        mover: &Mover,
        nth: usize,
        steps: usize,
    ) -> Option<()> {
        let runs = self.runs;
        let rules = [runs.instant_move(mover, nth), runs.head_start(mover, nth)];
        let facts = rules
            .into_iter()
            .flatten()
            .map(String::from)
            .chain(runs.gain_on_slides(mover, nth))
            .chain(runs.lateness(steps));
        facts.filter_map(|fact| self.say(fact)).last()
    }
}
