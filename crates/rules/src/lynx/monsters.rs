//! How monsters choose (10, 16).

use super::Lynx;
use super::actor::{Actor, CHIP, Slot};
use super::terrain::{Occasion, traits};
use crate::What;
use crate::compass::toward;
use crate::log::Log;
use chipwright_level::{Dir, Kind};

impl Lynx {
    /// The decision of a monster or block at rest.
    #[inline(always)]
    pub(super) fn decide_at_rest(&mut self, slot: Slot, log: &mut impl Log) {
        let Actor {
            kind,
            at,
            just_teleported,
            ..
        } = self.slots[slot];
        let terrain = traits(self.map[at]);
        self.slots[slot].slide = None;
        if (terrain.is_slippery || just_teleported) && self.take_slide(slot).is_some() {
            self.slots[slot].intent = None;
        } else if kind == Kind::Block {
            self.doze(slot);
        } else if terrain.confines {
            self.slots[slot].intent = None;
            self.doze(slot);
        } else {
            let choice = self.choose(slot, log);
            self.slots[slot].intent = choice.map(|(dir, _)| dir);
            if let Some((dir, open)) = choice {
                self.report(slot, What::Chose { dir, open }, log);
                if !open {
                    self.try_boxing_in(slot, dir, log);
                }
            }
        }
    }

    /// The monster's intent, and whether it is legal now.
    #[inline(always)]
    fn choose(&mut self, slot: Slot, log: &mut impl Log) -> Option<(Dir, bool)> {
        let Actor {
            kind,
            facing: ahead,
            ..
        } = self.slots[slot];
        let (left, right, back) = (ahead.left(), ahead.right(), ahead.back());
        Some(match kind {
            Kind::Tank => self.first_legal(slot, [ahead], log),
            Kind::Ball => self.first_legal(slot, [ahead, back], log),
            Kind::Glider => self.first_legal(slot, [ahead, left, right, back], log),
            Kind::Fireball => self.first_legal(slot, [ahead, right, left, back], log),
            Kind::Bug => self.first_legal(slot, [left, ahead, right, back], log),
            Kind::Paramecium => self.first_legal(slot, [right, ahead, left, back], log),
            Kind::Walker if self.is_open(slot, ahead, log) => (ahead, true),
            Kind::Walker | Kind::Blob => {
                let drawn = self.draw_direction(kind, ahead);
                self.first_legal(slot, [drawn], log)
            }
            Kind::Teeth if self.beat() % 8 < 4 => return self.chase_chip(slot, log),
            _ => return None,
        })
    }

    /// A walker's or blob's random choice.
    #[inline(always)]
    pub(super) fn draw_direction(&mut self, kind: Kind, ahead: Dir) -> Dir {
        if kind == Kind::Walker {
            ahead.turned(self.game.walkers.draw())
        } else {
            Dir::from_clockwise((self.game.blobs.draw() >> 29) as u8)
        }
    }

    /// If no direction is legal the monster will try the last anyway.
    #[inline(always)]
    fn first_legal<const N: usize>(
        &mut self,
        slot: Slot,
        dirs: [Dir; N],
        log: &mut impl Log,
    ) -> (Dir, bool) {
        for dir in dirs {
            if self.is_open(slot, dir, log) {
                return (dir, true);
            }
        }
        (dirs[N - 1], false)
    }

    #[inline(always)]
    fn is_open(&mut self, slot: Slot, dir: Dir, log: &mut impl Log) -> bool {
        self.test(slot, self.slots[slot].at, dir, Occasion::Choice, log)
            .is_some()
    }

    fn chase_chip(&mut self, slot: Slot, log: &mut impl Log) -> Option<(Dir, bool)> {
        let (here, chip) = (self.slots[slot].at.pos(), self.slots[CHIP].at.pos());
        let (first, second) = toward(
            i32::from(chip.x) - i32::from(here.x),
            i32::from(chip.y) - i32::from(here.y),
        );
        let open = [first, second]
            .into_iter()
            .flatten()
            .find(|&dir| self.is_open(slot, dir, log));
        Some((open.or(first)?, open.is_some()))
    }
}
