//! The player's decision turn: actions, steering and switching (6, 11.3).

use super::Steam;
use super::actor::{Actor, Id, Slide};
use crate::log::Log;
use crate::{Ignored, Mechanic, What};
use chipwright_level::cc2::{Terrain, View};
use chipwright_level::{Dir, Keys, Tool};

const ACTIONS: Keys = Keys::from_bits(Keys::DROP.bits() | Keys::CYCLE.bits() | Keys::SWITCH.bits());

impl Actor {
    /// Why a player at rest with the controls cannot steer, if it cannot.
    pub(super) fn hindrance(&self) -> Option<Ignored> {
        match self.slide {
            _ if self.held => Some(Ignored::Stuck),
            _ if self.in_step => Some(Ignored::Moving),
            Some(Slide::Firm) => Some(Ignored::Sliding),
            Some(Slide::Soft) if !self.memory.may_override => Some(Ignored::NoOverride),
            _ => None,
        }
    }
}

impl Steam {
    #[inline(always)]
    fn has_keys(&self, id: Id) -> bool {
        !self.game.keys.is_empty() && self.game.active[0] == Some(id) && self.is_decision_frame()
    }

    /// 6.2.
    pub(super) fn play(&mut self, id: Id, log: &mut impl Log) {
        let (has_keys, is_decision_frame) = (self.has_keys(id), self.is_decision_frame());
        let can_steer = has_keys && self[id].hindrance().is_none();
        if has_keys {
            self.report_ignored_keys(id, log);
            self.act(id, can_steer, log);
        }
        self[id].memory.straining &= !is_decision_frame;
        match self.game.keys.directions() {
            (Some(vertical), Some(horizontal)) if can_steer => {
                self.steer(id, vertical, Some(horizontal), log)
            }
            (Some(dir), None) | (None, Some(dir)) if can_steer => self.steer(id, dir, None, log),
            _ => {
                let player = &mut self[id];
                player.plan = player.slide.map(|_| player.facing);
                player.memory.may_override |=
                    is_decision_frame && player.slide == Some(Slide::Soft);
            }
        }
    }

    #[inline(always)]
    pub(super) fn report_ignored_keys<L: Log>(&self, id: Id, log: &mut L) {
        if L::ON
            && self.has_keys(id)
            && self.game.keys.directions() != (None, None)
            && let Some(why) = self[id].hindrance()
        {
            self.report(
                id,
                What::InputIgnored {
                    input: self.game.keys.without(ACTIONS).into(),
                    why,
                },
                log,
            );
        }
    }

    /// Cycle, drop and switch, in that order. What is available is settled before the first.
    fn act(&mut self, id: Id, can_steer: bool, log: &mut impl Log) {
        let tools = self[id].inventory.tools;
        let controllers = if self.fixed.options.view == View::Split {
            2
        } else {
            1
        };
        let can_cycle = tools[1..].iter().any(Option::is_some);
        let can_drop = can_steer && tools[0].is_some() && !self.fixed.options.cc1_boots;
        let can_switch = self.game.players_left > controllers || self.game.players_left < 0;
        if can_cycle && self.use_up(id, Keys::CYCLE, log) {
            self[id].inventory.cycle();
            self.report(id, What::Cycled, log);
        }
        if can_drop && self.use_up(id, Keys::DROP, log) {
            self.drop_oldest_tool(id, log);
        }
        if can_switch
            && self.use_up(id, Keys::SWITCH, log)
            && let Some(next) = self.next_player(id)
        {
            self.game.active[0] = Some(next);
            self.report(next, What::Switched, log);
            if can_steer && self.game.keys.directions() != (None, None) {
                self.note(id, Mechanic::SimultaneousMovement, log);
            }
        }
    }

    /// Whether an action key is down. If so, it counts for nobody else in this frame.
    fn use_up(&mut self, id: Id, key: Keys, log: &mut impl Log) -> bool {
        let is_down = self.game.keys.contains(key);
        if is_down {
            self.game.keys = self.game.keys.without(key);
            self.report(id, What::InputTaken(key.into()), log);
        }
        is_down
    }

    /// 6.3 and 6.4. With two keys, `first` is the vertical one, and both are always probed.
    fn steer(&mut self, id: Id, first: Dir, second: Option<Dir>, log: &mut impl Log) {
        self.report(
            id,
            What::InputTaken(self.game.keys.without(ACTIONS).into()),
            log,
        );
        let pushes = self.game.pushes;
        let first_passes = self.passes(id, first, log);
        let pushes_between = self.game.pushes;
        let second_passes = second.is_some_and(|second| self.passes(id, second, log));
        let (plan, slapped) = match second {
            Some(second) if !first_passes || (second_passes && self[id].facing != first) => {
                (second, pushes != pushes_between)
            }
            _ => (first, self.game.pushes != pushes_between),
        };
        let is_blocked = !first_passes && !second_passes;
        let player = &mut self.actors[id.index()];
        let is_forced = matches!(
            self.map[player.at].terrain,
            Terrain::ForceFloor(_) | Terrain::RandomForceFloor
        ) && !player.has(Tool::SuctionBoots);
        let is_soft = player.slide == Some(Slide::Soft);
        player.plan = Some(plan);
        player.memory.may_override = is_blocked && is_soft;
        player.memory.straining = self.game.pushes != pushes || (is_blocked && !is_forced);
        if slapped {
            self.note(id, Mechanic::BlockSlap, log);
        }
        if is_soft && !is_blocked && plan != self[id].facing {
            self.report(id, What::Mechanic(Mechanic::Override), log);
        }
        self.report(
            id,
            What::Chose {
                dir: plan,
                open: !is_blocked,
            },
            log,
        );
    }

    /// The first other player in acting order that no controller has (6.5).
    fn next_player(&self, id: Id) -> Option<Id> {
        let order = (0..id.index())
            .rev()
            .chain((id.index() + 1..self.actors.len()).rev());
        order.map(Id::new).find(|&other| {
            self[other].kind.is_player()
                && !self[other].vanished
                && !self.game.active.contains(&Some(other))
        })
    }

    /// Hands whichever controller has this player to another, or to nobody.
    pub(super) fn give_up_controls(&mut self, id: Id, next: Option<Id>) {
        if self.game.active[0] == Some(id) {
            self.game.last_seen = Some(self[id]);
        }
        self.game.active = self
            .game
            .active
            .map(|active| if active == Some(id) { next } else { active });
    }

    /// 11.3.
    pub(super) fn exit(&mut self, id: Id, log: &mut impl Log) {
        self.report(id, What::Exited, log);
        self.game.players_left -= 1;
        self.vanish(id);
        self.give_up_controls(id, self.next_player(id));
    }
}
