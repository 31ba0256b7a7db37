//! Who needs a turn in which frame.
//!
//! The rules give every actor two turns a frame, but most do nothing: the actor is in mid-step,
//! waiting for a decision frame, a block at rest, or [stalled](super::stalls). Those sleep.
//! Whatever changes another actor wakes it, and waking one needlessly is always harmless.

use super::Steam;
use super::actor::{Actor, Id};
use super::terrain::affects_standing;
use crate::log::Log;
use chipwright_level::Kind;
use chipwright_level::cc2::Terrain;

/// It looks further ahead than the longest step.
pub(super) type Schedule = crate::schedule::Schedule<32>;

impl Steam {
    /// After its movement turn, lets an actor sleep through the frames in which its turns would do nothing.
    #[inline(always)]
    pub(super) fn plan_next_visit<L: Log>(&mut self, id: Id) {
        let frame = self.game.frame;
        let actor = &mut self.actors[id.index()];
        let is_settled = actor.plan.is_none() && !actor.stopped_short;
        if actor.kind.is_animation() || actor.snagged {
            return;
        }
        if actor.in_step {
            if is_settled && !(L::ON && actor.kind.is_player()) {
                self.schedule.sleep_until(id, actor.arrival);
            }
            return;
        }
        if actor.kind.is_player() || actor.shove.is_some() {
            return;
        }
        let site = self.map.site(actor.at);
        let is_idle =
            is_settled && (actor.held || (actor.slide.is_none() && actor.waits_to_be_moved()));
        if affects_standing(&site.tile, actor) {
            let is_safe = matches!(site.tile.terrain, Terrain::FlameJet { on: false })
                && site.tile.item.is_none();
            if is_idle && is_safe && site.occupant() == Some(id) {
                self.sleep_until_stirred(id);
            }
        } else if is_idle {
            self.schedule.sleep(id);
        } else if !(actor.held || actor.kind.is_block() || actor.kind == Kind::LitTimeBomb)
            && actor.slide.is_none()
            && (is_settled
                || !matches!(
                    site.tile.terrain,
                    Terrain::Trap { .. } | Terrain::CloneMachine(_)
                ))
        {
            // Its next decision turn would clear these, and nothing here can hold it before then.
            (actor.plan, actor.stopped_short) = (None, false);
            self.schedule.sleep_until(id, frame + 3 - frame % 3);
        }
    }
}

impl Actor {
    /// A block, or a yellow tank with no orders.
    #[inline(always)]
    fn waits_to_be_moved(&self) -> bool {
        self.kind.is_block() || (self.kind == Kind::YellowTank && !self.has_memos())
    }
}
