//! The pending input, Chip's own move and mouse goals (5, 19.3).

use super::Ms;
use super::actor::{Chip, Grip};
use super::chip::Approach;
use crate::compass::toward;
use crate::log::Log;
use crate::{Ignored, Mechanic, Motive, Outcome, Phase, What};
use chipwright_level::{Dir, Input, MouseTiming};
use std::ops::ControlFlow;

/// A click on Chip's own cell, which recordings use to drop a goal.
const CLICK_ON_CHIP: Input = Input::Click { dx: 0, dy: 0 };

/// What has happened to Chip earlier in this tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Footing {
    Plain,
    Slid,
    SteppedEarly,
}

impl Ms {
    pub(super) fn fill_slot(&mut self, input: Input) {
        let is_void = matches!(input, Input::Keys(keys) if keys.directions() == (None, None));
        self.game.pending = if is_void { Input::None } else { input };
    }

    /// Phase 7 (5.2).
    #[inline(always)]
    pub(super) fn move_chip(
        &mut self,
        footing: Footing,
        log: &mut impl Log,
    ) -> ControlFlow<Outcome> {
        log.phase(Phase::OwnMove);
        if self.game.now.is_multiple_of(4) && footing != Footing::SteppedEarly {
            self.chip.spent = false;
        }
        if self.game.pending == Input::None && self.chip.goal.is_none() {
            return ControlFlow::Continue(());
        }
        self.follow_input(footing, log)
    }

    fn follow_input(&mut self, footing: Footing, log: &mut impl Log) -> ControlFlow<Outcome> {
        self.click_ahead(log);
        if let Some((dir, motive)) = self.read_input(log) {
            if footing == Footing::Slid || self.chip.slide.is_some() {
                let mechanic = if self.chip.slide.is_some() {
                    Mechanic::Override
                } else {
                    Mechanic::Boost
                };
                self.report_chip(What::Mechanic(mechanic), log);
            }
            self.attempt_chip(dir, motive, log);
            self.chip.spent = true;
            return self.check_end();
        }
        ControlFlow::Continue(())
    }

    /// The table in 5.2.
    fn read_input(&mut self, log: &mut impl Log) -> Option<(Dir, Motive)> {
        let (input, now) = (self.game.pending, self.game.now);
        if self.chip.spent {
            if input != Input::None {
                self.report_chip(
                    What::InputIgnored {
                        input,
                        why: Ignored::Spent,
                    },
                    log,
                );
                if self.chip.goal.take().is_some() {
                    self.report_chip(
                        What::GoalDropped {
                            input: CLICK_ON_CHIP,
                        },
                        log,
                    );
                }
            }
            return None;
        }
        self.game.pending = Input::None;
        let why = match self.chip.slide.map(|slide| slide.grip) {
            Some(Grip::Locked) => Some(Ignored::Sliding),
            Some(Grip::Steerable) if input == self.chip.facing.map_or(Input::None, Input::from) => {
                Some(Ignored::SameDirection)
            }
            _ => None,
        };
        if let Some(why) = why {
            let dropped_goal = now.is_multiple_of(2) && now > 0 && self.chip.goal.take().is_some();
            if input != Input::None {
                self.report_chip(What::InputIgnored { input, why }, log);
                if dropped_goal && why == Ignored::SameDirection {
                    self.report_chip(What::GoalDropped { input }, log);
                }
            }
            return None;
        }
        match input {
            Input::Keys(keys) => {
                self.report_chip(What::InputTaken(input), log);
                let (vertical, horizontal) = keys.directions();
                return Some((vertical.or(horizontal)?, Motive::Choice));
            }
            Input::Click { dx, dy } => self.take_click(dx, dy, log),
            Input::None => {}
        }
        if now % 4 == 2 {
            Some((self.toward_goal(log)?, Motive::Mouse))
        } else {
            None
        }
    }

    fn take_click(&mut self, dx: i8, dy: i8, log: &mut impl Log) {
        self.report_chip(What::InputTaken(Input::Click { dx, dy }), log);
        self.chip.goal =
            u16::try_from(self.chip.at.number() + 32 * i32::from(dy) + i32::from(dx)).ok();
    }

    /// 5.3. Testing the main direction can push a block.
    fn toward_goal(&mut self, log: &mut impl Log) -> Option<Dir> {
        let (goal, here) = (i32::from(self.chip.goal?), self.chip.at.number());
        match toward(goal % 32 - here % 32, goal / 32 - here / 32) {
            (None, _) => {
                self.chip.goal = None;
                None
            }
            (Some(main), Some(other)) if self.test_chip(main, Approach::Step, log).is_err() => {
                Some(other)
            }
            (main, _) => main,
        }
    }

    /// Phase 3a, with `mscc` timing (19.3 A).
    pub(super) fn step_early(&mut self, log: &mut impl Log) -> ControlFlow<Outcome, Footing> {
        let locked = self
            .chip
            .slide
            .is_some_and(|slide| slide.grip == Grip::Locked);
        if self.game.mouse_timing != MouseTiming::Mscc
            || self.chip.goal.is_none()
            || locked
            || self.game.pending != Input::None
        {
            return ControlFlow::Continue(Footing::Slid);
        }
        log.phase(Phase::EarlyStep);
        let Some(dir) = self.toward_goal(log) else {
            return ControlFlow::Continue(Footing::Slid);
        };
        self.report_chip(What::Mechanic(Mechanic::TwiceStep), log);
        self.attempt_chip(dir, Motive::Mouse, log);
        self.chip.spent = true;
        self.check_end()?;
        ControlFlow::Continue(Footing::SteppedEarly)
    }

    /// With `mscc` timing, a click made during a slide is kept (19.3 C).
    fn click_ahead(&mut self, log: &mut impl Log) {
        if let Input::Click { dx, dy } = self.game.pending
            && self.game.pending != CLICK_ON_CHIP
            && self.game.mouse_timing == MouseTiming::Mscc
            && self.chip.slide.is_some()
        {
            self.game.pending = Input::None;
            self.take_click(dx, dy, log);
        }
    }

    #[inline(always)]
    pub(super) fn report_chip(&self, what: What, log: &mut impl Log) {
        log.say(|| (Chip::WHO, self.chip.at.pos(), what));
    }
}
