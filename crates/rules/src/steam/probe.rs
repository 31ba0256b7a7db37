//! The probe: whether an actor may move, with all its side effects (7, E5).

use super::Steam;
use super::actor::Id;
use super::map::Mark;
use crate::log::Log;
use crate::{Cause, Obstacle};
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Dir, Kind, Pos, Tool};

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

    /// Whether a probe passes, in the commonest cases in which it has no side effects.
    #[inline(always)]
    pub(super) fn plain_answer(&self, id: Id, dir: Dir) -> Option<bool> {
        let actor = &self[id];
        let here = &self.map[actor.at];
        if matches!(actor.kind, Kind::RollingBall | Kind::Ghost)
            || matches!(
                here.terrain,
                Terrain::Railroad(_) | Terrain::IceCorner(_) | Terrain::Trap { .. }
            )
        {
            return None;
        }
        let Some(to) = actor
            .at
            .step(dir, self.map.size)
            .filter(|_| !here.thin_walls.has(dir))
        else {
            return Some(false);
        };
        let there = &self.map[to];
        match there.terrain {
            Terrain::Floor => {}
            Terrain::Wall => return (!actor.has(Tool::SteelFoil)).then_some(false),
            Terrain::HiddenWall | Terrain::RealBlueWall | Terrain::FakeBlueWall => {
                return (!actor.reveals_walls()).then_some(false);
            }
            terrain if self.refuses(terrain, actor, dir) => return Some(false),
            _ => {}
        }
        let Some(other) = self.map.occupant(to) else {
            let is_bare = !there.is_covered() && there.item.is_none();
            return (is_bare && !actor.has(Tool::Hook)).then_some(true);
        };
        let met = self[other].kind;
        let reacts = met.is_player()
            || met.is_animation()
            || met == Kind::RollingBall
            || actor.kind.is_player()
            || (met.is_block() && (actor.kind == Kind::Fireball || self.can_push(id, other, dir)));
        (!reacts).then_some(false)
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
        if here.thin_walls.has(*dir) && !self[id].is_ghost() {
            return Err(Obstacle::Overlay);
        }
        if !self.may_leave(id, here.terrain, dir) {
            return Err(Obstacle::LeavingTerrain(here.terrain));
        }
        let to = from.step(*dir, self.map.size).ok_or(Obstacle::Edge)?;
        if self.map[to].is_covered() {
            self.pass_cover(id, to, *dir)?;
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

    /// Stages 4 and 5.
    fn pass_cover(&self, id: Id, to: Pos, dir: Dir) -> Result<(), Obstacle> {
        let (actor, tile) = (&self[id], &self.map[to]);
        let shuns_canopy = matches!(actor.kind, Kind::Bug | Kind::Rover)
            || (actor.kind == Kind::Blob && self.map[actor.at].has(Mark::Canopy));
        if !actor.is_ghost()
            && (tile.thin_walls.has(dir.back()) || (tile.has(Mark::Canopy) && shuns_canopy))
        {
            return Err(Obstacle::Overlay);
        }
        let is_barred = match tile.item {
            Some(Item::Key(color)) => actor.inventory.keys[color as usize] > 0,
            Some(Item::Tool(tool)) => actor.has(tool),
            _ => false,
        };
        if is_barred && tile.has(Mark::NoSign) {
            Err(Obstacle::NoSign)
        } else {
            Ok(())
        }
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
