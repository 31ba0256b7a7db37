//! Who needs a turn in which frame.
//!
//! The rules give every actor two turns a frame, but most do nothing: the actor is in mid-step,
//! waiting for a decision frame, or a block at rest. Those sleep. Whatever changes another actor
//! wakes it, and waking one needlessly is always harmless.

use super::Steam;
use super::actor::Id;
use chipwright_level::Kind;
use chipwright_level::cc2::Terrain;

/// It looks further ahead than the longest step.
pub(super) type Schedule = crate::schedule::Schedule<32>;

impl Steam {
    /// After its movement turn, lets an actor sleep through the frames in which its turns would do nothing.
    #[inline(always)]
    pub(super) fn plan_next_visit(&mut self, id: Id) {
        let frame = self.game.frame;
        let actor = &mut self.actors[id.index()];
        if actor.kind.is_player() || actor.kind.is_animation() || actor.snagged {
            return;
        }
        if actor.in_step {
            if actor.plan.is_none() && !actor.stopped_short {
                self.schedule.sleep_until(id, actor.arrival);
            }
            return;
        }
        let tile = &self.map[actor.at];
        if super::terrain::affects_standing(tile, actor) || actor.shove.is_some() {
            return;
        }
        let is_settled = actor.plan.is_none() && !actor.stopped_short;
        if actor.held || actor.kind.is_block() {
            if is_settled && (actor.held || actor.slide.is_none()) {
                self.schedule.sleep(id);
            }
        } else if actor.slide.is_none()
            && actor.kind != Kind::LitTimeBomb
            && (is_settled
                || !matches!(
                    tile.terrain,
                    Terrain::Trap { .. } | Terrain::CloneMachine(_)
                ))
        {
            // Its next decision turn would clear these, and nothing here can hold it before then.
            (actor.plan, actor.stopped_short) = (None, false);
            self.schedule.sleep_until(id, frame + 3 - frame % 3);
        }
    }
}
