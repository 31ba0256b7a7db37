//! Pushing and pulling (9).

use super::Steam;
use super::actor::Id;
use crate::log::Log;
use crate::{Crash, Motive, Obstacle, What};
use chipwright_level::{Dir, Kind};

/// Longer than any straight row of blocks, and short enough for any stack.
const LONGEST_CHAIN: u16 = 400;

impl Steam {
    /// 9.1.
    #[inline]
    pub(super) fn can_push(&self, pusher: Id, block: Id, dir: Dir) -> bool {
        let (pusher, block) = (&self[pusher], &self[block]);
        let is_strong = pusher.is_a_chip()
            || pusher.is_a_melinda()
            || matches!(pusher.kind, Kind::Rover | Kind::YellowTank);
        let yields = is_strong
            || (matches!(pusher.kind, Kind::IceBlock | Kind::FrameBlock) && block.slide.is_none());
        match block.kind {
            Kind::Block => is_strong || pusher.kind == Kind::FrameBlock,
            Kind::IceBlock => yields,
            Kind::FrameBlock => yields && block.memory.arrows.has(dir),
            _ => false,
        }
    }

    /// 9.2. Returns whether the push succeeds.
    pub(super) fn push(&mut self, pusher: Id, id: Id, mut dir: Dir, log: &mut impl Log) -> bool {
        let block = &mut self.actors[id.index()];
        if block.held || block.committed || block.being_pushed {
            return false;
        }
        if block.slide.is_some() {
            (block.shove, block.plan) = (Some(dir), Some(dir));
            self.schedule.wake(id);
            return false;
        }
        if block.in_step {
            return false;
        }
        if self.game.push_depth == LONGEST_CHAIN {
            self.game.crash = Some(Crash::EndlessChain(block.at));
            return false;
        }
        block.being_pushed = true;
        self.game.push_depth += 1;
        let gives = self.probe(id, &mut dir, log).is_ok();
        if gives {
            log.say(|| {
                (
                    self[pusher].who(),
                    self[id].at,
                    What::Pushed {
                        dir,
                        block: self[id].who(),
                    },
                )
            });
            self.attempt(id, dir, Motive::Push, log);
            self.game.pushes = self.game.pushes.wrapping_add(1);
        }
        self.game.push_depth -= 1;
        self[id].being_pushed = false;
        gives
    }

    /// The last stage of a probe by an actor with a hook (9.3).
    pub(super) fn hook(&mut self, id: Id, dir: Dir) -> Result<(), Obstacle> {
        let behind = super::circuits::wrapping_step(self.map.size, self[id].at, dir.back());
        let Some(caught) = behind.and_then(|behind| self.map.occupant(behind)) else {
            return Ok(());
        };
        self[id].has_hooked = true;
        self.schedule.wake(caught);
        let caught = &mut self[caught];
        caught.snagged = true;
        if caught.in_step {
            return Err(Obstacle::Hook);
        }
        if matches!(caught.kind, Kind::Block | Kind::IceBlock)
            || (caught.kind == Kind::FrameBlock && caught.memory.arrows.has(dir))
        {
            caught.facing = dir;
            if !caught.held {
                (caught.shove, caught.plan) = (Some(dir), Some(dir));
            }
        }
        Ok(())
    }
}
