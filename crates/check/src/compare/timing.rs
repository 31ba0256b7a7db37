//! Who gets where when, for actors that take the same path in both runs.

use chipwright_level::{Kind, Ruleset};
use chipwright_rules::{Mechanic, Motive, What};

use super::runs::{Mover, Runs, capital};
use crate::explain::{rule_of, time_unit};

/// The moments in a tick of the first game, and in a walking step.
const TICK: i64 = 3;
pub(super) const MOVE: i64 = 4 * TICK;

pub(super) const SPLASH_DELAY: &str = "Splash delay: a splash or explosion keeps the player out for 11 or 12 ticks in Lynx, and for 16 frames under Steam. MS has none.";
const INSTANT_MOVES: &str = "Move order: in MS a move is over at once. In Lynx and Steam all choose before any moves, and a step takes effect when it ends.";
const SPRING_STEP: &str = "The spring step: in MS a move takes no time, so one late in a turn can be followed at once by the next turn's.";

/// Why the player loses time on one step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Delay {
    Boost,
    Splash,
    SpringStep,
}

impl Runs<'_> {
    /// How much later a move comes in the second run than in the first.
    fn lag(&self, mover: &Mover, nth: usize) -> i64 {
        self.moment(1, mover.moves[1][nth]) - self.moment(0, mover.moves[0][nth])
    }

    /// How far behind the player is after this many steps alike, and where the time went.
    pub(super) fn lateness(&self, steps: usize) -> Option<String> {
        let player = self.player();
        let last = steps.min(self.steps_alike(&player)).checked_sub(1)?;
        let lag = self.lag(&player, last);
        if lag.abs() < 2 * TICK {
            return None;
        }
        let (late, behind) = (usize::from(lag > 0), |nth| {
            self.lag(&player, nth) * lag.signum()
        });
        let ruleset = self.records[late].ruleset;
        let mut text = format!(
            "Under {} the player reaches {} {} {}s later than under {}.",
            self.rules(late),
            self.step(&player, late, last)?.to,
            lag.abs() / if ruleset == Ruleset::Steam { 1 } else { TICK },
            time_unit(ruleset),
            self.rules(1 - late),
        );
        // Only what was lost since he was last level counts.
        let delays: Vec<_> = (1..=last)
            .rev()
            .take_while(|&nth| behind(nth) > 0)
            .filter(|&nth| behind(nth) > behind(nth - 1))
            .filter_map(|nth| self.delay(&player, late, nth))
            .collect();
        let kinds = [
            (Delay::Boost, "boost", "boosts", rule_of(Mechanic::Boost)?),
            (Delay::Splash, "splash", "splashes", SPLASH_DELAY),
            (
                Delay::SpringStep,
                "spring step",
                "spring steps",
                SPRING_STEP,
            ),
        ];
        for (delay, noun, plural, rule) in kinds {
            match delays.iter().filter(|&&other| other == delay).count() {
                0 => {}
                1 => text += &format!(" He falls behind at one {noun}. {rule}"),
                count => text += &format!(" He falls behind at {count} {plural}. {rule}"),
            }
        }
        Some(text)
    }

    fn delay(&self, player: &Mover, late: usize, nth: usize) -> Option<Delay> {
        let [before, step] = [
            self.step(player, 1 - late, nth - 1)?,
            self.step(player, 1 - late, nth)?,
        ];
        let (record, waited) = (&self.records[late], self.step(player, late, nth)?);
        let lately = record.event_at(self.moment(late, waited.event) - 5 * MOVE)..waited.event;
        let was_splash = record.events[lately]
            .iter()
            .any(|(event, _)| matches!(event.what, What::Destroyed(_)) && event.at == waited.to);
        let is_quick =
            self.ms() == Some(1 - late) && matches!(step.motive, Motive::Choice | Motive::Mouse);
        let gap = self.moment(1 - late, step.event) - self.moment(1 - late, before.event);
        if was_splash && record.ruleset != Ruleset::Ms {
            Some(Delay::Splash)
        } else if is_quick && gap == 0 && matches!(before.motive, Motive::Slide | Motive::Bounce) {
            Some(Delay::Boost)
        } else {
            (is_quick && gap < MOVE && before.motive == Motive::Choice).then_some(Delay::SpringStep)
        }
    }

    /// When an actor makes a move that it makes in both runs, or has yet to make when one ends.
    pub(super) fn timetable(&self, mover: &Mover, nth: usize) -> Option<String> {
        let steps = [0, 1].map(|side| self.step(mover, side, nth));
        let times = [0, 1].map(|side| match steps[side] {
            Some(step) => self.when(side, step.event),
            None => format!("not before the run ends under {}", self.rules(side)),
        });
        let (name, to) = (capital(&mover.name()), steps[0].or(steps[1])?.to);
        let link = if self.is_level(mover, nth) {
            "and"
        } else {
            "but"
        };
        Some(format!(
            "{name} keeps to the same path, and goes to {to} {}, {link} {}.",
            times[0], times[1]
        ))
    }

    fn is_level(&self, mover: &Mover, nth: usize) -> bool {
        mover.moves.iter().all(|moves| nth < moves.len()) && self.lag(mover, nth) == 0
    }

    /// The rule, if a move comes at the same moment in both runs and only one of them is MS.
    pub(super) fn instant_move(&self, mover: &Mover, nth: usize) -> Option<&'static str> {
        (self.is_level(mover, nth) && self.ms().is_some()).then_some(INSTANT_MOVES)
    }

    /// What a monster or block has gained on slides, if that is at least all of its lead by this move.
    pub(super) fn gain_on_slides(&self, mover: &Mover, nth: usize) -> Option<String> {
        let last = nth.min(self.steps_alike(mover).checked_sub(1)?);
        let slides = |nth: usize| {
            self.step(mover, 0, nth)
                .is_some_and(|step| matches!(step.motive, Motive::Slide | Motive::Bounce))
        };
        let gain: i64 = (1..=last)
            .filter(|&nth| slides(nth) || slides(nth - 1))
            .map(|nth| self.lag(mover, nth) - self.lag(mover, nth - 1))
            .sum();
        let lag = self.lag(mover, last);
        let early = usize::from(lag < 0);
        let ruleset = self.records[early].ruleset;
        (!mover.is_player() && lag.abs() >= 2 * TICK && gain * lag.signum() >= lag.abs()).then(
            || {
                format!(
                    "Its slides have gained it {} {}s under {}.",
                    gain.abs() / if ruleset == Ruleset::Steam { 1 } else { TICK },
                    time_unit(ruleset),
                    self.rules(early)
                )
            },
        )
    }

    /// The rule, if a monster's first move comes a turn later under MS, and it is still behind at this one.
    pub(super) fn head_start(&self, mover: &Mover, nth: usize) -> Option<&'static str> {
        let ms = self.ms()?;
        let first = |side: usize| Some(self.moment(side, *mover.moves[side].first()?));
        let moment = |side: usize| Some(self.moment(side, *mover.moves[side].get(nth)?));
        let other = moment(1 - ms)?;
        let is_behind = moment(ms).is_none_or(|ms| ms > other);
        (is_behind && mover.kind.is_monster() && first(1 - ms)? <= 0).then_some(())?;
        match first(ms)? {
            MOVE => Some("It starts a turn later under MS, where monsters sit out the first one."),
            moment if moment == 2 * MOVE && mover.kind == Kind::Teeth => Some(
                "It starts two turns later under MS, where monsters sit out the first one and teeth move on every other.",
            ),
            _ => None,
        }
    }
}
