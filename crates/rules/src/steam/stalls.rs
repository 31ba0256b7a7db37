//! Sparing the actors that press against something, frame after frame, to no effect.
//!
//! This changes no outcome. A stalled actor sleeps until its own cell or the one ahead changes.

use super::Steam;
use super::actor::{Actor, Id, Slide};
use chipwright_level::cc2::Terrain;
use chipwright_level::{Kind, Pos};

impl Actor {
    #[inline(always)]
    fn is_left_alone(&self) -> bool {
        self.shove.is_none() && !(self.in_step | self.committed | self.snagged | self.held)
    }
}

impl Steam {
    /// Stalls an actor whose movement turn would leave it as it is, and returns whether that turn can be skipped.
    #[inline(always)]
    pub(super) fn try_stalling(&mut self, id: Id) -> bool {
        let actor = &self[id];
        if actor.plan != Some(actor.facing) || !actor.is_left_alone() {
            return false;
        }
        let may_stall = match actor.slide {
            Some(slide) => slide == Slide::Soft && self.is_on_arrow(actor),
            None => actor.kind == Kind::Tank && self.is_idling_tank(actor),
        };
        let is_stalled = may_stall && self.plain_answer(id, actor.facing) == Some(false);
        if is_stalled {
            self.stall(id);
        }
        is_stalled
    }

    /// Whether a force floor does nothing but send the actor the way that it faces.
    #[inline(always)]
    fn is_on_arrow(&self, actor: &Actor) -> bool {
        let tile = &self.map[actor.at];
        matches!(tile.terrain, Terrain::ForceFloor(arrow) if arrow == actor.facing)
            && tile.item.is_none()
            && !actor.kind.is_player()
            && !actor.resists_force()
    }

    #[inline(always)]
    fn is_idling_tank(&self, tank: &Actor) -> bool {
        let tile = &self.map[tank.at];
        !tank.has_memos()
            && !super::terrain::affects_standing(tile, tank)
            && !matches!(
                tile.terrain,
                Terrain::Ice
                    | Terrain::Teleport(_)
                    | Terrain::Trap { .. }
                    | Terrain::CloneMachine(_)
            )
    }

    fn stall(&mut self, id: Id) {
        let Actor { at, facing, .. } = self[id];
        let ahead = at.step(facing, self.map.size);
        let actor = &mut self[id];
        // A tank plans afresh in each decision frame.
        actor.plan = actor.slide.map(|_| facing);
        if self.is_despawned(id) || ahead.is_some_and(|ahead| self.may_give_unseen(ahead)) {
            return;
        }
        self.sleep_until_stirred(id);
        if let Some(ahead) = ahead {
            self.map.wait_for(ahead);
        }
    }

    /// For the occupant of a cell, which has nothing to do until that changes.
    pub(super) fn sleep_until_stirred(&mut self, id: Id) {
        self[id].stalled = true;
        self.schedule.sleep(id);
        self.map.wait_for(self[id].at);
    }

    /// Whether a cell could stop refusing an actor with no change to the cell itself.
    fn may_give_unseen(&self, pos: Pos) -> bool {
        let terrain = self.map[pos].terrain;
        // A block can become pushable where it is: its slide ends, or tracks turn its arrows.
        let may_yield = |block: &Actor| match terrain {
            Terrain::Railroad(_) => true,
            Terrain::ForceFloor(_) => block.in_step,
            _ => block.slide.is_some(),
        };
        let occupant = self.map.occupant(pos).map(|id| &self[id]);
        terrain == Terrain::Socket
            || occupant
                .is_some_and(|other| other.at != pos || (other.kind.is_block() && may_yield(other)))
    }

    /// Wakes the stalled actors whose cells have changed.
    #[inline(always)]
    pub(super) fn wake_the_disturbed(&mut self) {
        if self.map.any_disturbed {
            self.wake_each_disturbed();
        }
    }

    #[inline(never)]
    fn wake_each_disturbed(&mut self) {
        self.map.any_disturbed = false;
        self.map.disturbed.drain(|place| {
            // The list may have been renumbered since, which wakes everybody.
            if self.actors.get(place).is_some_and(|actor| actor.stalled) {
                self.schedule.wake(place);
            }
        });
    }

    /// Makes up for the decision turn that an actor slept through.
    #[cold]
    pub(super) fn resume(&mut self, id: Id) {
        let is_decision_frame = self.is_decision_frame();
        let actor = &mut self[id];
        actor.stalled = false;
        if is_decision_frame && actor.kind == Kind::Tank && !actor.held {
            actor.plan = Some(actor.facing);
        }
    }

    /// A listener is told of every refusal, and of the keys that a player in mid-step ignores.
    pub(super) fn wake_for_listener(&mut self) {
        for (place, actor) in self.actors.iter().enumerate() {
            if actor.stalled || (actor.kind.is_player() && !actor.vanished) {
                self.schedule.wake(place);
            }
        }
    }
}
