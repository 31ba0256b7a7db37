//! The pending input, Chip's own move, mouse goals and his forced step, as in Tile World (5, 10.2).

use super::Ms;
use super::actor::SlideMode;
use super::chip::Approach;
use crate::compass::{bend, toward};
use crate::grid::Packed;
use crate::log::Log;
use crate::{Ignored, Motive, Outcome, Phase, What};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Input};
use std::ops::ControlFlow;

/// A click on Chip's own cell, which recordings use to drop a goal.
const CLICK_ON_CHIP: Input = Input::Click { dx: 0, dy: 0 };

impl Ms {
    #[inline(always)]
    pub(super) fn fill_slot(&mut self, input: Input) {
        if input != Input::None {
            let is_void = matches!(input, Input::Keys(keys) if keys.directions() == (None, None));
            self.game.pending = if is_void { Input::None } else { input };
        }
    }

    /// Phase 3 (10.2).
    pub(super) fn force_chip(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        log.phase(Phase::ForcedStep);
        let Some(dir) = self.chip.slide.and_then(|slide| slide.dir) else {
            self.map[self.chip.at].upper = Packed::of(Tile::Chip(Dir::North));
            return ControlFlow::Continue(());
        };
        if !self.forced_attempt(dir, Motive::Slide, log) {
            match self.map[self.chip.at].lower.tile() {
                Tile::ForceFloor(_) | Tile::RandomForceFloor => self.chip.spent = false,
                under @ (Tile::Ice | Tile::IceCorner(_) | Tile::Teleport | Tile::Block) => {
                    self.forced_attempt(bend(under, dir.back()), Motive::Bounce, log);
                }
                _ => {}
            }
            if self.chip.slide.is_some() {
                self.slide_chip_on(self.map[self.chip.at].lower.tile());
            }
        }
        self.game.last_slid = self.game.now;
        self.check_end()
    }

    fn forced_attempt(&mut self, dir: Dir, motive: Motive, log: &mut impl Log) -> bool {
        self.chip.last_forced = Some(dir);
        let moved = self.attempt_chip(dir, motive, log);
        self.chip.spent &= !moved;
        moved
    }

    /// Phase 7 (5.2).
    #[inline(always)]
    pub(super) fn move_chip(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        log.phase(Phase::OwnMove);
        if self.game.now.is_multiple_of(4) {
            self.chip.spent = false;
        }
        if self.game.pending == Input::None && self.chip.goal.is_none() {
            return ControlFlow::Continue(());
        }
        self.follow_input(log)
    }

    fn follow_input(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        if let Some((dir, motive)) = self.read_input(log) {
            self.note_boost(log);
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
        let why = match self.chip.slide.map(|slide| slide.mode) {
            Some(SlideMode::Locked) => Some(Ignored::Sliding),
            Some(SlideMode::Steerable)
                if input == self.chip.facing.map_or(Input::None, Input::from) =>
            {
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

    /// Whether a key given to the next tick would be attempted in that tick.
    pub(super) fn can_steer_tile_world(&self) -> bool {
        let is_free = |ms: &Self| {
            !ms.chip.spent
                && ms
                    .chip
                    .slide
                    .is_none_or(|slide| slide.mode == SlideMode::Steerable)
        };
        if self.chip.slide.is_none() || self.game.now % 2 == 1 {
            return is_free(self) || self.game.now.is_multiple_of(4);
        }
        !self.slides_on_to_ice() && is_free(&self.after_idle_tick())
    }
}
