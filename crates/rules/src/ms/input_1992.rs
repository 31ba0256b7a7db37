//! Keys, clicks and Chip's forced step in 1992 play (19.1, 19.2).
//!
//! The program takes an input the moment that it comes. A key that comes while Chip is spent goes
//! into a queue of one, and the queue and the mouse goal are served on even ticks, ahead of others.

use super::Ms;
use super::actor::{Fate, Slide};
use crate::compass::{bend, toward};
use crate::grid::Packed;
use crate::log::Log;
use crate::{Ignored, Mechanic, Motive, Outcome, Phase, What};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Input};
use std::ops::ControlFlow;

/// What the player has asked for, and Chip has yet to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Requests {
    pub(super) queue: Option<Dir>,
    /// A column and a row, which may be off the map.
    pub(super) goal: Option<(i8, i8)>,
}

impl Ms {
    /// Phase 1a.
    pub(super) fn serve_requests(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        if self.chip.slide.is_some() {
            return ControlFlow::Continue(());
        }
        log.phase(Phase::QueuedMove);
        let turn_begins = self.game.now.is_multiple_of(4);
        if self.chip.spent {
            self.chip.spent = !turn_begins;
        } else if self.chip.requests.queue.is_some() {
            self.play_queued_key(log);
        } else if turn_begins && self.chip.requests.goal.is_some() {
            self.take_mouse_step(log);
        }
        self.game.first_newborn = self.monsters.len();
        self.check_end()
    }

    fn take_mouse_step(&mut self, log: &mut impl Log) {
        if let (Some(first), second) = self.ways_to_goal()
            && !self.offer(first, Motive::Mouse, log)
        {
            self.chip.spent = false;
            if !second.is_some_and(|second| self.offer(second, Motive::Mouse, log)) {
                self.give_up_goal(log);
            }
        }
        self.forget_goal_reached();
        self.chip.spent = false;
    }

    /// Phase 3, and the step that may follow it. A failed forced step is tried again at once.
    pub(super) fn force_chip_1992(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        log.phase(Phase::ForcedStep);
        if self.slide_dir().is_none() {
            self.map[self.chip.at].upper = Packed::of(Tile::Chip(Dir::North));
        }
        for motive in [Motive::Slide, Motive::Bounce] {
            if self
                .slide_dir()
                .is_none_or(|dir| self.slide_once(dir, motive, log))
            {
                break;
            }
            self.turn_the_slide();
        }
        self.check_end()?;

        self.game.last_slid = self.game.now;
        if self.chip.spent {
            self.chip.spent = false;
        } else if self.chip.requests != Requests::default() {
            log.phase(Phase::EarlyStep);
            let from = self.chip.at;
            if self.chip.requests.queue.is_some() {
                self.play_queued_key(log);
            } else {
                self.take_early_step(log);
            }
            if self.chip.at != from {
                self.note_chip(Mechanic::TwiceStep, log);
            }
        }
        self.check_end()
    }

    fn slide_once(&mut self, dir: Dir, motive: Motive, log: &mut impl Log) -> bool {
        let left = self.map[self.chip.at].lower.tile();
        self.chip.last_forced = Some(dir);
        if self.chip.fate == Fate::Crashed || !self.attempt_chip(dir, motive, log) {
            return false;
        }
        // A key against the slide is lost where the ground changes.
        let reached = self.map[self.chip.at].lower.tile();
        if let Some(against) = self.slide_dir().map(Dir::back)
            && self.chip.requests.queue == Some(against)
            && reached != left
            && reached != Tile::Teleport
        {
            self.waste_move(against, Ignored::Sliding, log);
        }
        true
    }

    fn turn_the_slide(&mut self) {
        if let Some(slide @ Slide { dir: Some(dir), .. }) = self.chip.slide {
            let under = self.map[self.chip.at].lower.tile();
            let dir = match under {
                Tile::IceCorner(_) => bend(under, dir.back()),
                _ => self.arrow(under).unwrap_or(dir.back()),
            };
            self.chip.slide = Some(Slide {
                dir: Some(dir),
                ..slide
            });
            self.face_chip(dir);
        }
    }

    fn take_early_step(&mut self, log: &mut impl Log) {
        if let (Some(first), second) = self.ways_to_goal()
            && self.slide_dir() != Some(first)
            && !self.offer(first, Motive::Mouse, log)
            && (second.is_none() || second != self.slide_dir())
        {
            if let Some(second) = second {
                self.offer(second, Motive::Mouse, log);
            }
            self.give_up_goal(log);
        }
        self.forget_goal_reached();
    }

    fn play_queued_key(&mut self, log: &mut impl Log) {
        if let Some(dir) = self.chip.requests.queue.take() {
            if self.slide_dir() != Some(dir) {
                self.offer(dir, Motive::Choice, log);
            }
            self.give_up_goal(log);
        }
    }

    /// Phase 7.
    pub(super) fn take_input_1992(
        &mut self,
        input: Input,
        log: &mut impl Log,
    ) -> ControlFlow<Outcome> {
        log.phase(Phase::OwnMove);
        let (vertical, horizontal) = input.keys().directions();
        if let Input::Click { dx, dy } = input {
            self.report_chip(What::InputTaken(input), log);
            let here = self.chip.at.pos();
            let goal = (
                dx.saturating_add_unsigned(here.x),
                dy.saturating_add_unsigned(here.y),
            );
            self.chip.requests = Requests {
                queue: None,
                goal: Some(goal),
            };
        } else if let Some(dir) = vertical.or(horizontal) {
            if self.chip.spent && self.chip.requests.queue.is_some() {
                let why = Ignored::QueueFull;
                self.report_chip(What::InputIgnored { input, why }, log);
            } else {
                self.report_chip(What::InputTaken(input), log);
                if !self.chip.spent && self.slide_forbids(dir).is_none() {
                    self.note_boost(log);
                }
                self.offer(dir, Motive::Choice, log);
            }
        }
        self.check_end()
    }

    /// Every step that the player asks for comes through here. Returns whether Chip moved.
    fn offer(&mut self, dir: Dir, motive: Motive, log: &mut impl Log) -> bool {
        if self.chip.spent {
            if self.chip.requests.queue.is_none() {
                self.chip.requests.queue = Some(dir);
                self.report_chip(What::Queued(dir), log);
            }
            false
        } else if let Some(why) = self.slide_forbids(dir) {
            self.waste_move(dir, why, log);
            false
        } else {
            (self.chip.requests.queue, self.chip.spent) = (None, true);
            self.chip.fate != Fate::Crashed && self.attempt_chip(dir, motive, log)
        }
    }

    fn waste_move(&mut self, dir: Dir, why: Ignored, log: &mut impl Log) {
        (self.chip.requests.queue, self.chip.spent) = (None, true);
        self.report_chip(What::MoveWasted { dir, why }, log);
    }

    fn slide_forbids(&self, dir: Dir) -> Option<Ignored> {
        let slide = self.chip.slide?;
        match self.map[self.chip.at].lower.tile() {
            Tile::Ice | Tile::IceCorner(_) | Tile::Teleport => Some(Ignored::Sliding),
            Tile::ForceFloor(_) | Tile::RandomForceFloor if slide.dir == Some(dir) => {
                Some(Ignored::SameDirection)
            }
            _ => None,
        }
    }

    /// Whether a key given to the next tick would be attempted in that tick.
    pub(super) fn can_steer_1992(&self) -> bool {
        let is_free = |ms: &Self| {
            !ms.chip.spent && Dir::ALL.iter().any(|&dir| ms.slide_forbids(dir).is_none())
        };
        if self.game.now % 2 == 1 {
            is_free(self)
        } else if self.chip.slide.is_none() && self.chip.requests == Requests::default() {
            !self.chip.spent || self.game.now.is_multiple_of(4)
        } else {
            !self.slides_on_to_ice() && is_free(&self.after_idle_tick())
        }
    }

    fn slide_dir(&self) -> Option<Dir> {
        self.chip.slide?.dir
    }

    /// The goal's first and second directions. On the goal there are none.
    fn ways_to_goal(&self) -> (Option<Dir>, Option<Dir>) {
        let here = self.chip.at.pos();
        self.chip.requests.goal.map_or((None, None), |(x, y)| {
            toward(
                i32::from(x) - i32::from(here.x),
                i32::from(y) - i32::from(here.y),
            )
        })
    }

    fn forget_goal_reached(&mut self) {
        if self.ways_to_goal().0.is_none() {
            self.chip.requests.goal = None;
        }
    }

    fn give_up_goal(&mut self, log: &mut impl Log) {
        if self.chip.requests.goal.take().is_some() {
            self.report_chip(What::GoalGivenUp, log);
        }
    }
}
