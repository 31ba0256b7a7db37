//! How monsters choose (10, 16).

use super::Lynx;
use super::actor::{Actor, CHIP, Slot};
use super::terrain::traits;
use crate::What;
use crate::compass::Turn::{self, B, F, L, R};
use crate::compass::{Ways, toward};
use crate::log::Log;
use chipwright_level::{Dir, Kind};

/// The table in 10, for the monsters that go by their facing alone.
static PREFERENCES: [Option<Preference>; Kind::ALL.len()] = {
    let mut table = [None; Kind::ALL.len()];
    table[Kind::Tank as usize] = Some(Preference::new(&[F]));
    table[Kind::Ball as usize] = Some(Preference::new(&[F, B]));
    table[Kind::Glider as usize] = Some(Preference::new(&[F, L, R, B]));
    table[Kind::Fireball as usize] = Some(Preference::new(&[F, R, L, B]));
    table[Kind::Bug as usize] = Some(Preference::new(&[L, F, R, B]));
    table[Kind::Paramecium as usize] = Some(Preference::new(&[R, F, L, B]));
    table
};

/// The order in which a monster tries its ways, as the answer for each set of open ones.
///
/// Looking the answer up spares the processor a guess at every wall.
#[derive(Clone, Copy)]
struct Preference(u32);

impl Preference {
    const fn new(turns: &[Turn]) -> Self {
        let (mut answers, mut open) = (0, 0);
        while open < 16 {
            let mut place = 0;
            while place + 1 < turns.len() && open >> turns[place] as u32 & 1 == 0 {
                place += 1;
            }
            answers |= (turns[place] as u32) << (2 * open);
            open += 1;
        }
        Self(answers)
    }

    /// The first choice that is open, or else the last.
    #[inline(always)]
    const fn pick(self, facing: Dir, open: Ways) -> Dir {
        Dir::from_index(facing as u8 + (self.0 >> (2 * open.turns_from(facing)) & 3) as u8)
    }
}

impl Lynx {
    /// A monster's part in the decision phase.
    #[inline(always)]
    pub(super) fn decide_for_monster(&mut self, slot: Slot, log: &mut impl Log) {
        let monster = &mut self.slots[slot];
        if monster.boxed.is_some() {
            self.turn_at_random(slot);
        } else if monster.distance == 0 {
            (monster.arrival, monster.slide) = (None, None);
            let terrain = traits(self.map[monster.at]);
            let is_free = !(terrain.is_slippery | terrain.confines | monster.just_teleported);
            if is_free || !self.yield_to_terrain(slot) {
                self.choose(slot, log);
            }
        }
    }

    /// Lets a monster or block at rest slide or be confined. Returns false if a monster is left to choose.
    pub(super) fn yield_to_terrain(&mut self, slot: Slot) -> bool {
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
            self.sleep_if_idle(slot);
        } else if terrain.confines {
            self.slots[slot].intent = None;
            self.sleep_if_idle(slot);
        } else {
            return false;
        }
        true
    }

    /// Gives a monster its intent. If no way is legal it will try its last choice anyway.
    #[inline(always)]
    fn choose(&mut self, slot: Slot, log: &mut impl Log) {
        let Actor {
            kind, at, facing, ..
        } = self.slots[slot];
        let ways = self.open_ways(kind, at);
        let intent = match PREFERENCES[kind as usize] {
            Some(preference) => Some(preference.pick(facing, ways)),
            None if kind == Kind::Teeth => self.chase_chip(slot, ways),
            None if kind == Kind::Swimmer => None,
            None if kind == Kind::Walker && ways.has(facing) => Some(facing),
            None => Some(self.draw_direction(kind, facing)),
        };
        self.slots[slot].intent = intent;
        let Some(dir) = intent else { return };
        let open = ways.has(dir);
        if open && self.splashes.has(at.beside(dir)) {
            self.cut_animation_short(at.beside(dir), log);
        }
        self.report(slot, What::Chose { dir, open }, log);
        if !open {
            self.try_boxing_in(slot, dir, ways, log);
        }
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

    #[inline(always)]
    fn chase_chip(&self, slot: Slot, ways: Ways) -> Option<Dir> {
        if self.beat() % 8 >= 4 {
            return None;
        }
        let (here, chip) = (self.slots[slot].at.pos(), self.slots[CHIP].at.pos());
        let (first, second) = toward(
            i32::from(chip.x) - i32::from(here.x),
            i32::from(chip.y) - i32::from(here.y),
        );
        let is_open = |dir: &Dir| ways.has(*dir);
        first.filter(is_open).or(second.filter(is_open)).or(first)
    }
}
