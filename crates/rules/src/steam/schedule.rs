//! Who needs a turn in which frame.
//!
//! The rules give every actor two turns a frame, but most do nothing: the actor is in mid-step,
//! waiting for a decision frame, a block at rest, or [stalled](super::stalls). Those sleep.
//! Whatever changes another actor wakes it, and waking one needlessly is always harmless.

use super::Steam;
use super::actor::{Actor, Id};
use super::terrain::affects_standing;
use crate::log::Log;
use crate::schedule::Stage;
use chipwright_level::Kind;
use chipwright_level::cc2::Terrain;

/// It looks further ahead than the longest step.
pub(super) type Schedule = crate::schedule::Schedule<32>;

impl Steam {
    #[inline(always)]
    pub(super) fn begin_frame<L: Log>(&mut self) {
        if L::ON {
            self.wake_for_listener();
        }
    }

    /// Goes through the actors that exist now, newest first.
    #[inline(always)]
    fn each_actor_awake<L: Log>(
        &mut self,
        stage: Stage,
        log: &mut L,
        visit: impl Fn(&mut Self, Id, &mut L),
    ) {
        self.wake_the_disturbed();
        self.schedule.begin_round(stage, self.game.frame);
        while let Some(place) = self.schedule.next_turn() {
            visit(self, Id::new(place), log);
            self.wake_the_disturbed();
        }
    }

    /// The decision phase's walk of the list.
    #[inline(always)]
    pub(super) fn each_decision<L: Log>(
        &mut self,
        log: &mut L,
        decide: impl Fn(&mut Self, Id, &mut L),
    ) {
        self.each_actor_awake(Stage::BeforeMoving, log, decide);
    }

    /// The movement phase's walk of the list. An animation has no turn in it.
    #[inline(always)]
    pub(super) fn each_turn<L: Log>(
        &mut self,
        log: &mut L,
        take_turn: impl Fn(&mut Self, Id, &mut L),
    ) {
        self.each_actor_awake(
            Stage::Moving,
            log,
            #[inline(always)]
            |steam, id, log| {
                if steam[id].kind.is_animation() {
                    return;
                }
                if steam[id].stalled {
                    steam.resume(id);
                }
                if L::ON || !steam.try_stalling(id) {
                    take_turn(steam, id, log);
                    steam.plan_next_visit::<L>(id);
                }
            },
        );
        self.schedule.end_tick();
    }

    /// After its movement turn, lets an actor sleep through the frames in which its turns would do nothing.
    #[inline(always)]
    fn plan_next_visit<L: Log>(&mut self, id: Id) {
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
