//! The probe: whether an actor may move, with all its side effects (7, E5).

use super::Steam;
use super::actor::{Actor, Id};
use super::terrain::{bumped, holds_back};
use super::tile::{Mark, Tile};
use crate::log::Log;
use crate::{Cause, Obstacle};
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Dir, Kind, Pos, Tool};

/// Stage 1.
#[inline(always)]
fn is_fenced_in(actor: &Actor, here: &Tile, dir: Dir) -> bool {
    here.thin_walls.has(dir) && !actor.is_ghost()
}

/// Stages 4 and 5.
fn pass_cover(actor: &Actor, here: &Tile, there: &Tile, dir: Dir) -> Result<(), Obstacle> {
    let shuns_canopy = matches!(actor.kind, Kind::Bug | Kind::Rover)
        || (actor.kind == Kind::Blob && here.has(Mark::Canopy));
    if !actor.is_ghost()
        && (there.thin_walls.has(dir.back()) || (there.has(Mark::Canopy) && shuns_canopy))
    {
        return Err(Obstacle::Overlay);
    }
    let is_barred = match there.item {
        Some(Item::Key(color)) => actor.inventory.keys[color as usize] > 0,
        Some(Item::Tool(tool)) => actor.has(tool),
        _ => false,
    };
    if is_barred && there.has(Mark::NoSign) {
        Err(Obstacle::NoSign)
    } else {
        Ok(())
    }
}

impl Steam {
    /// Whether a probe of `dir` passes.
    #[inline(always)]
    pub(super) fn passes(&mut self, id: Id, mut dir: Dir, log: &mut impl Log) -> bool {
        self.probe(id, &mut dir, log).is_ok()
    }

    /// A railroad may bend `dir`. Without a listener, the obstacle given may not be the true one.
    #[inline(always)]
    pub(super) fn probe<L: Log>(
        &mut self,
        id: Id,
        dir: &mut Dir,
        log: &mut L,
    ) -> Result<(), Obstacle> {
        match self.plain_answer(id, *dir) {
            Some(true) => Ok(()),
            Some(false) if !L::ON => Err(Obstacle::Edge),
            _ => self.probe_in_full(id, dir, log),
        }
    }

    /// Whether a probe passes, or `None` if it might have side effects. It asks what the stages ask.
    #[inline(always)]
    pub(super) fn plain_answer(&self, id: Id, dir: Dir) -> Option<bool> {
        let actor = &self[id];
        let here = &self.map[actor.at];
        if actor.kind == Kind::RollingBall || actor.follows_tracks(here.terrain).is_some() {
            return None;
        }
        let Some(to) = actor.at.step(dir, self.map.size) else {
            return Some(false);
        };
        if is_fenced_in(actor, here, dir) || holds_back(here.terrain, actor, dir) {
            return Some(false);
        }
        let site = self.map.site(to);
        let there = &site.tile;
        if there.is_covered() && pass_cover(actor, here, there, dir).is_err() {
            return Some(false);
        }
        if !matches!(there.terrain, Terrain::Floor) {
            if bumped(there.terrain, actor).is_some() {
                return None;
            } else if self.refuses(there.terrain, actor, dir) {
                return Some(false);
            }
        }
        match (site.occupant(), there.item) {
            (Some(other), _) => (!self.may_react(id, other, dir)).then_some(false),
            (None, Some(item)) if self.item_refuses(to, item, id) => Some(false),
            (None, _) => (!actor.has(Tool::Hook)).then_some(true),
        }
    }

    /// False only if [`meet`](Self::meet) would do nothing but refuse.
    #[inline(always)]
    fn may_react(&self, id: Id, other: Id, dir: Dir) -> bool {
        let (mover, met) = (self[id].kind, self[other].kind);
        met.is_player()
            || met.is_animation()
            || met == Kind::RollingBall
            || mover.is_player()
            || (met.is_block() && (mover == Kind::Fireball || self.can_push(id, other, dir)))
    }

    /// The stages of section 7.
    #[inline(never)]
    fn probe_in_full(&mut self, id: Id, dir: &mut Dir, log: &mut impl Log) -> Result<(), Obstacle> {
        let to = match self.reach(id, dir, log) {
            Ok(to) => to,
            Err(obstacle) => return Err(self.refuse(id, obstacle, log)),
        };
        if let Some(other) = self.map.occupant(to) {
            self.meet(id, other, to, *dir, log)?;
        } else if let Some(item) = self.map[to].item
            && self.item_refuses(to, item, id)
        {
            return Err(self.refuse(id, Obstacle::Item(item), log));
        }
        if self[id].has(Tool::Hook) {
            self.hook(id, *dir)
        } else {
            Ok(())
        }
    }

    /// Stages 1 to 6: the target cell, unless something other than its occupant or item is in the way.
    #[inline(always)]
    fn reach(&mut self, id: Id, dir: &mut Dir, log: &mut impl Log) -> Result<Pos, Obstacle> {
        let from = self[id].at;
        let here = self.map[from];
        if is_fenced_in(&self[id], &here, *dir) {
            return Err(Obstacle::Overlay);
        }
        if !self.may_leave(id, here.terrain, dir) {
            return Err(Obstacle::LeavingTerrain(here.terrain));
        }
        let to = from.step(*dir, self.map.size).ok_or(Obstacle::Edge)?;
        if self.map[to].is_covered() {
            pass_cover(&self[id], &here, &self.map[to], *dir)?;
        }
        if !matches!(self.map[to].terrain, Terrain::Floor) {
            self.bump(id, to, log);
            let terrain = self.map[to].terrain;
            if self.refuses(terrain, &self[id], *dir) {
                return Err(Obstacle::Terrain(terrain));
            }
        }
        Ok(to)
    }

    /// A rolling bowling ball that is not sliding explodes on whatever refuses it.
    #[inline(always)]
    fn refuse(&mut self, id: Id, obstacle: Obstacle, log: &mut impl Log) -> Obstacle {
        if self[id].kind == Kind::RollingBall && self[id].slide.is_none() {
            self.destroy(id, Cause::Hit(Kind::RollingBall), log);
        }
        obstacle
    }

    /// Stage 7 (7.1).
    fn meet(
        &mut self,
        id: Id,
        other: Id,
        at: Pos,
        dir: Dir,
        log: &mut impl Log,
    ) -> Result<(), Obstacle> {
        let obstacle = Obstacle::Actor(self[other].kind);
        // The occupant reacts.
        match (self[other].kind, self[id].kind) {
            (met, mover) if met.is_animation() && !mover.is_player() => {
                self.vanish(other);
                return Ok(());
            }
            (Kind::RollingBall, mover) if !mover.is_animation() => self.bowl_over(other, id, log),
            (Kind::IceBlock, Kind::Fireball)
                if matches!(self.map[at].terrain, Terrain::Floor | Terrain::Water) =>
            {
                self.map.set_terrain(at, Terrain::Water);
                self.destroy(other, Cause::Drowned, log);
            }
            _ => {}
        }
        // The prober strikes.
        let (mover, met) = (&self[id], &self[other]);
        if mover.kind == Kind::RollingBall && !met.kind.is_animation() {
            self.bowl_over(id, other, log);
        } else if mover.kind.is_player() && met.is_deadly() {
            self.strike_player(id, other, log);
        } else if met.kind.is_player() && (mover.is_deadly() || mover.kind.is_block()) {
            self.strike_player(other, id, log);
        }
        if self.can_push(id, other, dir) && self.push(id, other, dir, log) {
            Ok(())
        } else {
            Err(obstacle)
        }
    }

    fn bowl_over(&mut self, ball: Id, victim: Id, log: &mut impl Log) {
        self.destroy(ball, Cause::Hit(self[victim].kind), log);
        self.destroy(victim, Cause::Hit(Kind::RollingBall), log);
    }

    fn strike_player(&mut self, player: Id, other: Id, log: &mut impl Log) {
        let is_protected = self[player].has(Tool::Helmet)
            || self[other].has(Tool::Helmet)
            || (self[other].snagged && self[player].has_hooked);
        if !is_protected {
            self.destroy(player, Cause::Hit(self[other].kind), log);
        }
    }
}
