//! Time bombs (E11).

use super::Steam;
use super::actor::{Actor, Id};
use super::tile::Mark;
use crate::log::Log;
use crate::{Cause, Mechanic, What};
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Dir, Kind, Pos, Sides, Tool};

/// Which ring of a blast a cell is in, if the blast reaches it.
fn ring(centre: Pos, pos: Pos) -> Option<u32> {
    (pos.x.abs_diff(centre.x) <= 2 && pos.y.abs_diff(centre.y) <= 2)
        .then(|| pos.distance(centre))
        .filter(|&distance| distance <= 3)
}

impl Steam {
    /// The item's departure effect. Returns whether a player has lit a bomb in the cell that it left.
    #[inline(always)]
    pub(super) fn light_time_bomb(&mut self, id: Id, from: Pos, log: &mut impl Log) -> bool {
        let lights = self[id].kind.is_player()
            && self.map[from].item == Some(Item::Tool(Tool::TimeBomb))
            && !self.shields(from);
        if lights {
            self.map.edit(from).item = None;
            let bomb = self.spawn(Kind::LitTimeBomb, from, self[id].facing);
            self[bomb].inventory = self[id].inventory;
            self.report(
                bomb,
                What::Changed {
                    from: Kind::LitTimeBomb,
                },
                log,
            );
        }
        lights
    }

    pub(super) fn burn_fuse(&mut self, id: Id, log: &mut impl Log) {
        let centre = self[id].at;
        self.place(id, centre, log);
        let fuse = &mut self[id].memory.countdown;
        *fuse = fuse.saturating_sub(1);
        let distance = 3 - i32::from(*fuse);
        if distance < 1 {
            return;
        }
        for pos in self.map.diamond(centre, distance) {
            if ring(centre, pos).is_some() {
                self.blast(pos, log);
            }
        }
        if distance == 3 {
            self.blast(centre, log);
        } else {
            self.game.last_blast = self.game.frame;
        }
    }

    /// Names the glitch if an actor that has just come from this cell is a player who slips through a blast.
    #[inline(always)]
    pub(super) fn watch_for_sneaking(&mut self, id: Id, from: Pos, log: &mut impl Log) {
        if self.game.last_blast == self.game.frame && self.is_sneaking(id, from) {
            self.note(id, Mechanic::ExplosionSneaking, log);
        }
    }

    #[cold]
    fn is_sneaking(&self, id: Id, from: Pos) -> bool {
        let is_slipped = |bomb: &Actor| {
            let is_burning = bomb.kind == Kind::LitTimeBomb
                && !bomb.in_step
                && !bomb.held
                && bomb.slide.is_none();
            let blasted = 3_u32.saturating_sub(bomb.memory.countdown.into());
            is_burning
                && blasted > 0
                && ring(bomb.at, self[id].at) == Some(blasted)
                && ring(bomb.at, from) == Some(blasted + 1)
        };
        self[id].kind.is_player() && self.actors.iter().any(is_slipped)
    }

    fn blast(&mut self, at: Pos, log: &mut impl Log) {
        let occupant = self.map.occupant(at);
        let tile = self.map.edit(at);
        tile.thin_walls = Sides::NONE;
        if tile.has(Mark::Canopy) {
            tile.mark(Mark::Canopy, false);
            if let Some(bomb) = occupant.filter(|&id| self[id].kind == Kind::LitTimeBomb) {
                self.destroy(bomb, Cause::Bombed, log);
            }
            return;
        }
        tile.item = None;
        tile.mark(Mark::NoSign, false);
        match (occupant, tile.terrain) {
            (Some(id), terrain) => {
                if matches!(terrain, Terrain::Floor) {
                    self.map.set_terrain(
                        at,
                        if self[id].kind == Kind::IceBlock {
                            Terrain::Water
                        } else {
                            Terrain::Fire
                        },
                    );
                }
                self.destroy(id, Cause::Bombed, log);
            }
            (
                None,
                Terrain::Floor
                | Terrain::SteelWall
                | Terrain::Socket
                | Terrain::Gate(..)
                | Terrain::Counter(_),
            ) => {}
            (None, _) => {
                tile.mark(Mark::Conducts, false);
                tile.mark(Mark::Warm, false);
                self.map.set_terrain(at, Terrain::Floor);
                self.power.stir_sources();
                self.spawn(Kind::Explosion, at, Dir::North);
            }
        }
    }
}
