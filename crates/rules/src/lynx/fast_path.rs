//! The fast path of the movement phase, for a monster whose move touches nothing else.
//!
//! This changes no outcome. The monster sets off, and sleeps until its next decision.

use super::Lynx;
use super::actor::{CHIP, Slot, WHOLE_CELL};
use super::motion::monster_speed;
use super::schedule::next_visit;
use super::terrain::{traits, ways_in};

impl Lynx {
    /// Plays a monster's movement turn if it concerns nobody else, and returns whether it did.
    #[inline(always)]
    pub(super) fn take_plain_turn(&mut self, slot: Slot) -> bool {
        let chip = self.slots[CHIP].at;
        let monster = &mut self.slots[slot];
        let (kind, from) = (monster.kind, monster.at);
        if !monster.is_monster() || monster.distance > 0 || self.game.pedantic {
            return false;
        }
        let here = traits(self.map[from]);
        let Some(dir) = monster.intent.or(monster.slide) else {
            return !here.is_restless;
        };
        let to = from.beside(dir);
        let ways = here.free_exits.and(from.ways());
        if !ways.and(ways_in(self.map[to], kind)).has(dir) {
            if !here.is_restless {
                (monster.facing, monster.intent, monster.slide) = (dir, None, None);
            }
            return !here.is_restless;
        }
        let there = traits(self.map[to]);
        if to == chip || there.confines || self.splashes.has(to) || self.awaited.has(from) {
            return false;
        }
        self.map[from].mark(false);
        self.map[to].mark(true);
        if self.game.watched == Some(from) {
            self.game.remembered = Some(slot);
        }
        let speed = monster_speed(kind, there.is_slippery);
        let arrival = self.game.now + u32::from(WHOLE_CELL >> speed.trailing_zeros()) - 1;
        (monster.at, monster.arrival) = (to, Some(arrival as u8));
        (monster.facing, monster.intent, monster.slide) = (dir, None, None);
        monster.distance = if there.has_effect { speed } else { 0 };
        self.schedule
            .sleep_until(slot, next_visit(monster, arrival));
        true
    }
}
