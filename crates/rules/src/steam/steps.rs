//! Starting a step, arriving and standing (8).

use super::Steam;
use super::actor::{Actor, Id};
use crate::log::Log;
use crate::{Motive, Obstacle, What};
use chipwright_level::cc2::Terrain;
use chipwright_level::{Dir, Kind, Tool};

/// Frames that a step onto this terrain takes (8.2).
#[inline(always)]
fn duration(actor: &Actor, onto: Terrain) -> u8 {
    let is_fast = actor.has(Tool::SpeedBoots)
        || match onto {
            Terrain::Ice | Terrain::IceCorner(_) => !actor.grips_ice() && !actor.is_ghost(),
            Terrain::ForceFloor(_) | Terrain::RandomForceFloor => !actor.resists_force(),
            _ => false,
        };
    let frames = if is_fast { 6 } else { 12 };
    if matches!(actor.kind, Kind::Blob | Kind::Rover) {
        2 * frames
    } else {
        frames
    }
}

impl Steam {
    /// A probe and, if it passes, the start of a step (8.1). Returns whether one started.
    pub(super) fn attempt(
        &mut self,
        id: Id,
        mut dir: Dir,
        motive: Motive,
        log: &mut impl Log,
    ) -> bool {
        if self[id].kind.is_animation() || self[id].held || self[id].in_step {
            return false;
        }
        self.schedule.wake(id);
        // The probe may move the prober, so its cell is read afterwards.
        let way = self
            .probe(id, &mut dir, log)
            .and_then(|()| self[id].at.step(dir, self.map.size).ok_or(Obstacle::Edge));
        let actor = &mut self.actors[id.index()];
        (actor.facing, actor.stopped_short) = (dir, way.is_err());
        let to = match way {
            Ok(to) => to,
            Err(by) => {
                self.report(id, What::Blocked { dir, motive, by }, log);
                return false;
            }
        };
        let from = actor.at;
        (actor.plan, actor.shove, actor.slide, actor.in_step) = (None, None, None, true);
        actor.duration = duration(actor, self.map[to].terrain);
        // A step begun before the actor's own movement turn also advances in that turn.
        actor.arrival = self.game.frame + u32::from(actor.duration)
            - 1
            - u32::from(self.schedule.has_turn_left(id));
        self.map.set_occupant(from, None);
        self.place(id, to, log);
        self.report(id, What::Moved { from, dir, motive }, log);
        self.watch_for_sneaking(id, from, log);
        if !self.light_time_bomb(id, from, log) {
            self.depart(id, from, motive, log);
        }
        self.enter(id);
        true
    }

    /// 8.3. The actor still counts as in a step while the cell acts on it.
    #[inline(always)]
    pub(super) fn arrive(&mut self, id: Id, log: &mut impl Log) {
        self.report(id, What::Arrived, log);
        let actor = &mut self[id];
        actor.committed |= actor.shove.is_some();
        self.meet_cell(id, log);
        self[id].in_step = false;
    }

    /// The arrival effects (8.4), which are also those of a re-arrival.
    #[inline(always)]
    pub(super) fn meet_cell(&mut self, id: Id, log: &mut impl Log) {
        if let Some(item) = self.map[self[id].at].item {
            self.arrive_on_item(id, item, log);
        }
        if !matches!(self.map[self[id].at].terrain, Terrain::Floor) {
            self.arrive_on_terrain(id, log);
        }
    }

    /// The standing effects (8.5).
    #[inline(always)]
    pub(super) fn stand(&mut self, id: Id, just_arrived: bool, log: &mut impl Log) {
        if let Some(item) = self.map[self[id].at].item {
            self.stand_on_item(id, item, log);
        }
        self.stand_on_terrain(id, just_arrived, log);
    }
}
