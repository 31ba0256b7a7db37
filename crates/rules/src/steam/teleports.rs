//! The four colours of teleport, and logic gates as teleports (E8, W7).

use super::Steam;
use super::actor::{Id, Slide};
use super::circuits::Circuit;
use crate::log::Log;
use crate::{Cause, Crash, Mechanic, What};
use chipwright_level::cc2::Terrain;
use chipwright_level::{Color, Dir, Kind, Pos, Tool};

/// The places in a list of `count`, starting before `own` and going backwards round to just after it.
fn backwards_from(own: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..own).rev().chain((own + 1..count).rev())
}

impl Steam {
    /// A teleport searches only in the turn in which the actor arrives (E8.1).
    pub(super) fn stand_on_teleport(
        &mut self,
        id: Id,
        color: Color,
        just_arrived: bool,
        log: &mut impl Log,
    ) {
        let (start, is_player) = (self[id].at, self[id].kind.is_player());
        if color == Color::Red {
            self[id].memory.may_override |= is_player;
            if self.is_switched_off(start) {
                return;
            }
        }
        if just_arrived {
            self.search(id, color, log);
        } else if self[id].stopped_short {
            self[id].slide = None;
            if self[id].kind == Kind::RollingBall {
                self.destroy(id, Cause::Hit(Kind::RollingBall), log);
            }
        }
    }

    fn search(&mut self, id: Id, color: Color, log: &mut impl Log) {
        let start = self[id].at;
        let circuit = self
            .fixed
            .circuits
            .of_teleport(start)
            .filter(|_| color == Color::Blue);
        if color != Color::Yellow && circuit.is_none() && self.map.teleport_count(color) < 2 {
            return self.report(id, What::Mechanic(Mechanic::NoWayOut), log);
        }
        self.map.set_occupant(start, None);
        let found = match (color, circuit) {
            (_, Some(circuit)) => self.search_circuit(id, circuit, log),
            (Color::Blue, _) => self.search_blue(id, log),
            (Color::Red, _) => self.search_red(id, log),
            (Color::Green, _) => self.search_green(id, log),
            (Color::Yellow, _) => self.search_yellow(id, log),
        };
        if found {
            self.report(id, What::Teleported { from: start }, log);
            return self.watch_for_sneaking(id, start, log);
        }
        self.place(id, start, log);
        self.report(id, What::Mechanic(Mechanic::NoWayOut), log);
        if color == Color::Yellow
            && self.game.yellow_is_loose
            && self[id].takes_items()
            && !self.shields(start)
            && self.pick_up(id, Tool::YellowTeleport, log)
        {
            self[id].slide = None;
        }
    }

    pub(crate) fn loosen_yellow_teleports(&mut self) {
        self.game.yellow_is_loose = true;
    }

    fn is_teleport(&self, pos: Pos, color: Color) -> bool {
        matches!(self.map[pos].terrain, Terrain::Teleport(found) if found == color)
    }

    fn is_free_teleport(&self, pos: Pos, color: Color) -> bool {
        self.is_teleport(pos, color) && self.map.occupant(pos).is_none()
    }

    /// Those that no blast has taken, in reading order.
    fn teleports_left(&self, color: Color) -> impl Iterator<Item = Pos> {
        self.fixed.teleports[color as usize]
            .iter()
            .copied()
            .filter(move |&pos| self.is_teleport(pos, color))
    }

    /// The place of the actor's own teleport among its colour, and how many there were.
    fn rank(&self, id: Id, color: Color) -> (usize, usize) {
        let teleports = &self.fixed.teleports[color as usize];
        (
            teleports.partition_point(|&pos| pos < self[id].at),
            teleports.len(),
        )
    }

    /// Really puts the actor on a candidate and probes `turns` directions, turning right from `first`.
    fn try_exit(
        &mut self,
        id: Id,
        candidate: Pos,
        first: Dir,
        turns: u8,
        log: &mut impl Log,
    ) -> bool {
        self.place(id, candidate, log);
        let way = (0..turns)
            .map(|turn| first.turned(turn))
            .find(|&dir| self.passes(id, dir, log));
        match way {
            Some(dir) => self[id].facing = dir,
            None => self.map.set_occupant(candidate, None),
        }
        way.is_some()
    }

    /// W7.3.
    fn search_blue(&mut self, id: Id, log: &mut impl Log) -> bool {
        let (own, count) = self.rank(id, Color::Blue);
        let mut is_faulty = true;
        for place in backwards_from(own, count) {
            let candidate = self.fixed.teleports[Color::Blue as usize][place];
            if !self.is_free_teleport(candidate, Color::Blue) {
                continue;
            }
            let circuits = &self.fixed.circuits;
            if let Some(circuit) = circuits.of_teleport(candidate) {
                let first_unwired = || {
                    self.teleports_left(Color::Blue)
                        .find(|&pos| !circuits.is_wired(pos))
                };
                if place > own && is_faulty && Some(circuits.cells(circuit)[0]) > first_unwired() {
                    self.game.crash = Some(Crash::TeleportLoop(candidate));
                    return true;
                }
                continue;
            }
            is_faulty &= place < own;
            if self.try_exit(id, candidate, self[id].facing, 1, log) {
                return true;
            }
        }
        false
    }

    fn search_red(&mut self, id: Id, log: &mut impl Log) -> bool {
        let (own, count) = self.rank(id, Color::Red);
        (own + 1..count).chain(0..own).any(|place| {
            let candidate = self.fixed.teleports[Color::Red as usize][place];
            self.is_free_teleport(candidate, Color::Red)
                && !self.is_switched_off(candidate)
                && self.try_exit(id, candidate, self[id].facing, 4, log)
        })
    }

    fn search_yellow(&mut self, id: Id, log: &mut impl Log) -> bool {
        let actor = &mut self.actors[id.index()];
        actor.slide = Some(Slide::Soft);
        actor.memory.may_override |= actor.kind.is_player();
        let own = self
            .map
            .yellow_teleports
            .partition_point(|&pos| pos < actor.at);
        backwards_from(own, self.map.yellow_teleports.len()).any(|place| {
            let candidate = self.map.yellow_teleports[place];
            self.map.occupant(candidate).is_none()
                && self.try_exit(id, candidate, self[id].facing, 1, log)
        })
    }

    fn search_green(&mut self, id: Id, log: &mut impl Log) -> bool {
        let (own, count) = self.rank(id, Color::Green);
        let others = self.map.teleport_count(Color::Green) - 1;
        let mut to_pass_over = usize::from(self.game.random.draw()) % others;
        let first = Dir::from_clockwise(self.game.random.draw());
        let mut times_blocked = 0;
        for place in (own + 1..count).chain((0..count).cycle()) {
            let candidate = self.fixed.teleports[Color::Green as usize][place];
            if !self.is_free_teleport(candidate, Color::Green) {
                // The real game would go round for ever (16.2).
                times_blocked += u8::from(place == own);
                if times_blocked == 10 {
                    break;
                }
            } else if to_pass_over > 0 {
                to_pass_over -= 1;
            } else if place == own {
                break;
            } else if self.try_exit(id, candidate, first, 4, log) {
                return true;
            }
        }
        false
    }

    /// W7.1.
    fn search_circuit(&mut self, id: Id, circuit: Circuit, log: &mut impl Log) -> bool {
        let cells = self.fixed.circuits.cells(circuit);
        let own = cells.partition_point(|&pos| pos < self[id].at);
        backwards_from(own, cells.len()).any(|place| {
            let candidate = self.fixed.circuits.cells(circuit)[place];
            let is_open_gate = self.is_open_gate(candidate);
            if !is_open_gate && !self.is_free_teleport(candidate, Color::Blue) {
                return false;
            }
            let actor = &mut self[id];
            if actor.in_gate {
                (actor.held, actor.slide) = (false, Some(Slide::Firm));
            }
            if !is_open_gate {
                let found = self.try_exit(id, candidate, self[id].facing, 1, log);
                self[id].in_gate &= !found;
                return found;
            }
            (actor.at, actor.held, actor.in_gate) = (candidate, true, true);
            self.set_gate_occupied(candidate, true);
            true
        })
    }

    /// The standing effect of a gate on an actor inside it (W7.2).
    pub(super) fn search_from_gate(&mut self, id: Id, log: &mut impl Log) {
        let gate = self[id].at;
        let Some(front) = self
            .fixed
            .circuits
            .gate_at(gate)
            .map(|(_, gate)| gate.output)
        else {
            return;
        };
        if self.search_circuit(id, front, log) {
            self.set_gate_occupied(gate, false);
            self.report(id, What::Teleported { from: gate }, log);
        } else {
            (self[id].at, self[id].held) = (gate, true);
        }
    }
}
