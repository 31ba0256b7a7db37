//! Sliding: Chip's forced step and the sliplist (10).

use super::Ms;
use super::actor::{Grip, Mover, Slide};
use super::input::Footing;
use super::travel::Trip;
use crate::compass::bend;
use crate::grid::Packed;
use crate::log::Log;
use crate::{Mechanic, Motive, Outcome, Phase, What};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Kind, Tool};
use std::ops::ControlFlow;

/// A place on the sliplist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// `None` is the blank that a destroyed slider leaves.
    pub(super) mover: Option<Mover>,
    pub(super) dir: Dir,
}

impl Ms {
    /// Where a force floor leads; a random one makes a draw.
    #[inline]
    fn arrow(&mut self, tile: Tile) -> Option<Dir> {
        match tile {
            Tile::ForceFloor(dir) => Some(dir),
            Tile::RandomForceFloor => Some(Dir::from_index((self.game.random.draw() >> 29) as u8)),
            _ => None,
        }
    }

    /// Step 13 of Chip's move (10.1).
    #[inline]
    pub(super) fn start_chip_slide(&mut self, met: Tile) {
        let slides = match met {
            Tile::Ice | Tile::IceCorner(_) => !self.wears(Tool::Skates),
            Tile::ForceFloor(_) | Tile::RandomForceFloor => !self.wears(Tool::SuctionBoots),
            _ => met == Tile::Teleport,
        };
        if slides {
            self.slide_chip_on(met)
        } else {
            self.chip.slide = None
        }
    }

    fn slide_chip_on(&mut self, tile: Tile) {
        let facing = self.chip.facing;
        let (grip, dir) = match tile {
            Tile::Ice | Tile::IceCorner(_) => {
                (Grip::Locked, facing.map(|facing| bend(tile, facing)))
            }
            Tile::Teleport if facing.is_some() => (Grip::Locked, facing),
            _ => (Grip::Steerable, self.arrow(tile).or(facing)),
        };
        (self.chip.slide, self.chip.facing) = (Some(Slide { grip, dir }), dir);
        self.stamp_chip();
    }

    /// Phase 3 (10.2), and 3a.
    pub(super) fn force_chip(&mut self, log: &mut impl Log) -> ControlFlow<Outcome, Footing> {
        log.phase(Phase::ForcedStep);
        let Some(dir) = self.chip.slide.and_then(|slide| slide.dir) else {
            self.map[self.chip.at].upper = Packed::of(Tile::Chip(Dir::North));
            return ControlFlow::Continue(Footing::Plain);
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
        self.check_end()?;
        self.step_early(log)
    }

    fn forced_attempt(&mut self, dir: Dir, motive: Motive, log: &mut impl Log) -> bool {
        self.chip.last_forced = Some(dir);
        let moved = self.attempt_chip(dir, motive, log);
        self.chip.spent &= !moved;
        moved
    }

    /// Phase 4 (10.3). The list is walked by position, which is what causes slide delay.
    pub(super) fn run_sliplist(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        log.phase(Phase::SlipList);
        if self.game.any_destroyed {
            self.slips.retain(|entry| entry.mover.is_some());
        }
        // Only clones make the walk longer than this, and a cell holds one clone at a time. The
        // bound keeps a level that feeds its own clone machine for ever from hanging.
        let mut steps_left = 2 * self.slips.len() + 65_536;
        let mut place = 0;
        while let Some(&Entry { mover, dir }) = self.slips.get(place)
            && steps_left > 0
        {
            let length = self.slips.len();
            if let Some(mover) = mover {
                self.game.slip_turn = place;
                self.slide_step(mover, dir, log);
                self.check_end()?;
            }
            if self.slips.len() == length {
                if let Some(skipped) = self.slips[place].mover
                    && Some(skipped) != mover
                {
                    log.say(|| {
                        (
                            self[skipped].who(),
                            self[skipped].at.pos(),
                            What::Mechanic(Mechanic::SlideDelay),
                        )
                    });
                }
                place += 1;
            }
            steps_left -= 1;
        }
        ControlFlow::Continue(())
    }

    fn slide_step(&mut self, mover: Mover, dir: Dir, log: &mut impl Log) {
        let trip = Trip {
            slid_from: Some(self[mover].facing),
            ..Trip::new(Motive::Slide)
        };
        let mut moved = self.attempt(mover, dir, trip, log);
        if !moved {
            if let ice @ (Tile::Ice | Tile::IceCorner(_)) = self.map[self[mover].at].lower.tile() {
                moved = self.attempt(
                    mover,
                    bend(ice, dir.back()),
                    Trip {
                        motive: Motive::Bounce,
                        ..trip
                    },
                    log,
                );
            }
            if self[mover].sliding {
                self.requeue(mover, if moved { None } else { Some(dir) }, log);
            }
        }
        let actor = &mut self[mover];
        actor.under_way = moved && actor.sliding && actor.kind == Kind::Tank;
    }

    /// Step 3 of 10.3. `stuck` is the slide direction of a slider that did not move.
    fn requeue(&mut self, mover: Mover, stuck: Option<Dir>, log: &mut impl Log) {
        let facing = self[mover].facing;
        let dir = match self.map[self[mover].at].lower.tile() {
            under @ (Tile::Ice | Tile::IceCorner(_) | Tile::Teleport) => {
                stuck.or(Some(bend(under, facing)))
            }
            Tile::Trap if mover.is_block() => Some(facing),
            under => self.arrow(under),
        };
        let (Some(dir), Some(place)) = (dir, self.slip_place(mover)) else {
            return self.stop_sliding(mover, log);
        };
        self.slips.remove(place);
        self.slips.push(Entry {
            mover: Some(mover),
            dir,
        });
        log.say(|| {
            (
                self[mover].who(),
                self[mover].at.pos(),
                What::SlipRequeued {
                    from: place as u32,
                    to: self.slips.len() as u32 - 1,
                },
            )
        });
    }

    /// Step 13 of a monster's or block's move (10.1).
    #[inline(always)]
    pub(super) fn update_slide(&mut self, mover: Mover, met: Tile, log: &mut impl Log) {
        let actor = self[mover];
        let dir = match met {
            Tile::Ice | Tile::IceCorner(_) | Tile::Teleport => Some(bend(met, actor.facing)),
            Tile::Trap if mover.is_block() && actor.sliding => {
                if actor.is_impostor() && self.map[actor.at].lower.is(Tile::Trap) {
                    self.map[actor.at].lower.mark(true);
                }
                Some(actor.facing)
            }
            _ => self.arrow(met),
        };
        match (dir, self.slip_place(mover)) {
            (Some(dir), Some(place)) => self.slips[place].dir = dir,
            (Some(dir), None) => {
                log.say(|| {
                    (
                        actor.who(),
                        actor.at.pos(),
                        What::SlipJoined {
                            place: self.slips.len() as u32,
                            dir,
                        },
                    )
                });
                self.slips.push(Entry {
                    mover: Some(mover),
                    dir,
                });
                self[mover].sliding = true;
                self.game.controller = Some(dir);
            }
            (None, Some(_)) => self.stop_sliding(mover, log),
            (None, None) => {}
        }
    }

    #[inline(always)]
    fn slip_place(&self, mover: Mover) -> Option<usize> {
        let is_its = |entry: &Entry| entry.mover == Some(mover);
        if !self[mover].sliding {
            None
        } else if self.slips.get(self.game.slip_turn).is_some_and(is_its) {
            Some(self.game.slip_turn)
        } else {
            self.slips.iter().position(is_its)
        }
    }

    pub(super) fn slide_direction(&self, mover: Mover) -> Option<Dir> {
        self.slip_place(mover).map(|place| self.slips[place].dir)
    }

    pub(super) fn stop_sliding(&mut self, mover: Mover, log: &mut impl Log) {
        if let Some(place) = self.leave_blank(mover, log) {
            self.slips.remove(place);
        }
    }

    /// Takes a slider off the sliplist without closing the gap, and returns its place.
    pub(super) fn leave_blank(&mut self, mover: Mover, log: &mut impl Log) -> Option<usize> {
        let place = self.slip_place(mover)?;
        log.say(|| {
            (
                self[mover].who(),
                self[mover].at.pos(),
                What::SlipLeft {
                    place: place as u32,
                },
            )
        });
        self.slips[place].mover = None;
        (self[mover].sliding, self[mover].under_way) = (false, false);
        Some(place)
    }
}
