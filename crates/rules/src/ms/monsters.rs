//! Monsters: where they may go, and how they choose (6.5, 9, 12.4, 15).

use super::Ms;
use super::actor::{Actor, Mover, TankState};
use super::chip::Approach;
use super::choices::choices;
use super::terrain::{Cell, traits};
use super::travel::Attempt;
use crate::compass::toward;
use crate::log::Log;
use crate::{Cause, Motive, Outcome, Phase};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Kind};
use std::ops::ControlFlow;

/// 6.5, and 11.1 for a teleport's exit.
#[inline(always)]
pub(super) fn admits_monster(cell: Cell, dir: Dir, kind: Kind, approach: Approach) -> bool {
    if cell == Cell::BARE {
        return true;
    }
    let seen = cell.seen();
    let shuns_fire = || approach == Approach::Step && matches!(kind, Kind::Bug | Kind::Walker);
    traits(seen).is_chip
        || (traits(seen).admits_monster.has(dir)
            && !(seen.is(Tile::Fire) && shuns_fire())
            && !cell.is_on_machine())
}

impl Ms {
    /// Phase 2 (9.1). The whole list moves, even after one of them has killed Chip.
    #[inline(always)]
    pub(super) fn move_monsters<L: Log>(&mut self, log: &mut L) -> ControlFlow<Outcome> {
        log.phase(Phase::Monsters);
        self.game.controller = None;
        let slow_ones_move = (self.game.now + u32::from(self.game.stepping)) % 8 < 4;
        let mut place = 0;
        loop {
            if !L::ON {
                place = self.take_plain_turns(place, slow_ones_move);
            }
            let Some(monster) = self.monsters.get(place) else {
                break;
            };
            if !monster.is_dummy() {
                let waits = monster.waits(slow_ones_move) || place >= self.game.first_newborn;
                self.crush_pinned_chip(log);
                if !waits {
                    self.take_turn(Mover::Monster(place as u32), log);
                }
            }
            place += 1;
        }
        self.check_end()
    }

    #[inline(always)]
    fn take_turn(&mut self, monster: Mover, log: &mut impl Log) {
        match self[monster].state {
            TankState::Rolling => {}
            TankState::Pivoting => self.finish_pivot(monster),
            TankState::Parked => return self.stay_parked(monster, log),
        }
        // The table in 9.2.
        let actor @ Actor { kind, facing, .. } = self[monster];
        let confined = traits(self.map[actor.at].terrain()).confines;
        let choices = match (kind, confined) {
            (Kind::Bug | Kind::Paramecium | Kind::Teeth, true) => {
                return self.obey_controller(monster, log);
            }
            (Kind::Teeth, false) => return self.chase_chip(monster, log),
            (Kind::Swimmer, _) => return self.swim(monster, log),
            _ => choices(kind, confined, &mut self.game.random),
        };
        let exits = self.exits(&actor);
        for &turn in choices {
            let dir = Dir::from_index(facing as u8 + turn as u8);
            let entry = actor.at.beside(dir);
            self.game.controller = Some(dir);
            if exits.has(dir) && admits_monster(self.map[entry], dir, kind, Approach::Step) {
                return self.travel(monster, entry, dir, Attempt::new(Motive::Choice), log);
            }
        }
        if kind != Kind::Tank {
            self.fail_attempt(monster, facing, Motive::Choice, log)
        } else if !(self.game.has_ice_blocks && self.try_choice(monster, facing, log)) {
            self.park(monster, log)
        }
    }

    #[inline(always)]
    fn try_choice(&mut self, monster: Mover, dir: Dir, log: &mut impl Log) -> bool {
        self.game.controller = Some(dir);
        let entry = self.test(monster, dir, Attempt::new(Motive::Choice), log);
        if let Some(entry) = entry {
            self.travel(monster, entry, dir, Attempt::new(Motive::Choice), log);
        }
        entry.is_some()
    }

    #[inline(always)]
    fn chase_chip(&mut self, teeth: Mover, log: &mut impl Log) {
        let (here, chip) = (self[teeth].at.pos(), self.chip.at.pos());
        let (Some(first), second) = toward(
            i32::from(chip.x) - i32::from(here.x),
            i32::from(chip.y) - i32::from(here.y),
        ) else {
            return;
        };
        if !self.try_choice(teeth, first, log)
            && !second.is_some_and(|second| self.try_choice(teeth, second, log))
        {
            self.game.controller = Some(first);
            self.fail_attempt(teeth, first, Motive::Choice, log);
        }
    }

    /// 9.3.
    fn obey_controller(&mut self, monster: Mover, log: &mut impl Log) {
        if let Some(dir) = self.game.controller {
            self.attempt(monster, dir, Attempt::new(Motive::Controller), log);
        }
    }

    #[cold]
    fn swim(&mut self, swimmer: Mover, log: &mut impl Log) {
        self.attempt(
            swimmer,
            self[swimmer].facing,
            Attempt::new(Motive::Choice),
            log,
        );
    }

    fn park(&mut self, tank: Mover, log: &mut impl Log) {
        self.report_refusal(tank, self[tank].facing, Motive::Choice, log);
        if self[tank].freed || !self.map[self[tank].at].terrain().is(Tile::Trap) {
            self[tank].state = TankState::Parked;
        }
    }

    /// A parked tank that has lost its picture is destroyed (12.4).
    #[inline(always)]
    fn stay_parked(&mut self, tank: Mover, log: &mut impl Log) {
        self.game.controller = None;
        let at = self[tank].at;
        if traits(self.map[at].seen()).admits_monster.any() {
            self.destroy(tank, at, Cause::Vanished, log);
        }
    }

    fn finish_pivot(&mut self, tank: Mover) {
        self[tank].state = TankState::Rolling;
        self.stamp(tank);
    }

    pub(super) fn finish_pivots(&mut self) {
        self.game.any_pivoting = false;
        for tank in (0..self.monsters.len() as u32).map(Mover::Monster) {
            if self[tank].state == TankState::Pivoting {
                self.finish_pivot(tank);
            }
        }
    }
}
