//! Starting and stopping a slide, and the sliplist (10).

use super::Ms;
use super::actor::{Mover, Slide, SlideMode};
use super::travel::Attempt;
use crate::compass::bend;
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
    /// A tank's noted direction in 1992 play (19.5). Off the sliplist it is never read before it is set.
    pub(super) noted: Dir,
}

impl Ms {
    /// Where a force floor leads; a random one makes a draw.
    #[inline]
    pub(super) fn arrow(&mut self, tile: Tile) -> Option<Dir> {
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

    pub(super) fn slide_chip_on(&mut self, tile: Tile) {
        let facing = self.chip.facing;
        let (mode, dir) = match tile {
            Tile::Ice | Tile::IceCorner(_) => {
                (SlideMode::Locked, facing.map(|facing| bend(tile, facing)))
            }
            Tile::Teleport if facing.is_some() => (SlideMode::Locked, facing),
            _ => (SlideMode::Steerable, self.arrow(tile).or(facing)),
        };
        (self.chip.slide, self.chip.facing) = (Some(Slide { mode, dir }), dir);
        self.stamp_chip();
    }

    /// Names a move of the player's that a slide has made possible.
    #[inline(always)]
    pub(super) fn note_boost(&mut self, log: &mut impl Log) {
        if self.chip.slide.is_some() {
            self.note_chip(Mechanic::Override, log);
        } else if self.game.last_slid == self.game.now {
            self.note_chip(Mechanic::Boost, log);
        }
    }

    /// Phase 4 (10.3). The list is walked by position, which is what causes slide delay.
    #[inline(always)]
    pub(super) fn run_sliplist(&mut self, log: &mut impl Log) -> ControlFlow<Outcome> {
        log.phase(Phase::SlipList);
        if self.game.destroyed > 0 {
            self.slips.retain(|entry| entry.mover.is_some());
        }
        // Only clones make the walk longer than this, and a cell holds one clone at a time. The
        // bound keeps a level that feeds its own clone machine for ever from hanging.
        let mut steps_left = 2 * self.slips.len() + 65_536;
        let mut place = 0;
        while let Some(&Entry { mover, dir, noted }) = self.slips.get(place)
            && steps_left > 0
        {
            let length = self.slips.len();
            if let Some(mover) = mover {
                self.game.slip_turn = place;
                self.slide_step(mover, dir, noted, log);
                self.check_end()?;
            }
            if self.slips.len() == length {
                if let Some(skipped) = self.slips[place].mover
                    && Some(skipped) != mover
                {
                    self.game.glitches.note(Mechanic::SlideDelay);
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

    #[inline(always)]
    fn slide_step(&mut self, mover: Mover, dir: Dir, noted: Dir, log: &mut impl Log) {
        let attempt = Attempt {
            slid_from: Some(if self.is_1992() {
                noted
            } else {
                self[mover].facing
            }),
            ..Attempt::new(Motive::Slide)
        };
        let mut moved = self.attempt(mover, dir, attempt, log);
        if !moved {
            if let ice @ (Tile::Ice | Tile::IceCorner(_)) = self.map[self[mover].at].lower.tile() {
                moved = self.attempt(
                    mover,
                    bend(ice, dir.back()),
                    Attempt {
                        motive: Motive::Bounce,
                        ..attempt
                    },
                    log,
                );
            }
            if self[mover].sliding {
                self.requeue(mover, if moved { None } else { Some(dir) }, log);
            }
        }
        if self[mover].kind == Kind::Tank {
            self.note_tank_slide(mover, moved);
        }
    }

    /// Step 4 of 10.3, or 19.5.
    fn note_tank_slide(&mut self, tank: Mover, moved: bool) {
        if !self.is_1992() {
            self[tank].under_way = moved && self[tank].sliding;
        } else if let Some(place) = self.slip_place(tank).filter(|_| moved) {
            self.slips[place].noted = self.slips[place].dir;
        }
    }

    /// Step 3 of 10.3. `stuck` is the slide direction of a slider that did not move.
    #[inline(always)]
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
        let entry = self.slips.remove(place);
        self.slips.push(Entry { dir, ..entry });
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
                    noted: actor.facing,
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
