//! Ice and force floors (10).

use super::Steam;
use super::actor::{Actor, Id, Slide};
use crate::Motive;
use crate::log::Log;
use chipwright_level::{Corner, Dir, Tool};

impl Actor {
    /// A ghost slides on ice even with cleats.
    #[inline(always)]
    pub(super) fn grips_ice(&self) -> bool {
        (self.has(Tool::Skates) || self.is_a_melinda()) && !self.is_ghost()
    }

    #[inline(always)]
    pub(super) fn resists_force(&self) -> bool {
        self.has(Tool::SuctionBoots) || self.is_ghost()
    }
}

/// A corner swaps facings in pairs, whichever way the actor came in.
fn deflect(corner: Corner, facing: Dir) -> Dir {
    let leans_left = matches!(corner, Corner::NorthEast | Corner::SouthWest);
    if leans_left == facing.is_vertical() {
        facing.left()
    } else {
        facing.right()
    }
}

impl Steam {
    /// 10.2.
    #[inline]
    pub(super) fn stand_on_ice(&mut self, id: Id, corner: Option<Corner>, log: &mut impl Log) {
        let actor = &mut self[id];
        if actor.has(Tool::Skates) {
            return;
        }
        if actor.is_a_melinda() {
            if actor.stopped_short {
                self.meet_cell(id, log);
            }
            return;
        }
        if actor.stopped_short {
            (actor.slide, actor.facing) = (Some(Slide::Firm), actor.facing.back());
        }
        if let Some(corner) = corner
            && !actor.is_ghost()
        {
            actor.facing = deflect(corner, actor.facing);
        }
        if actor.stopped_short {
            self.attempt(id, self[id].facing, Motive::Bounce, log);
        }
    }

    /// 10.3. With no arrow, the floor is a random one.
    #[inline]
    pub(super) fn stand_on_force_floor(&mut self, id: Id, arrow: Option<Dir>, log: &mut impl Log) {
        if self[id].kind.is_animation() {
            return;
        }
        if self[id].stopped_short {
            self.meet_cell(id, log);
        }
        if self[id].resists_force() {
            return;
        }
        let dir = arrow.unwrap_or_else(|| {
            let next = self.game.next_random_force;
            std::mem::replace(&mut self.game.next_random_force, next.right())
        });
        (self[id].slide, self[id].facing) = (Some(Slide::Soft), dir);
        if self[id].stopped_short {
            self.attempt(id, dir, Motive::Slide, log);
        }
    }
}
