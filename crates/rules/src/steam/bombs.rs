//! Time bombs (E11).

use super::Steam;
use super::actor::Id;
use super::tile::Mark;
use crate::log::Log;
use crate::{Cause, What};
use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Dir, Kind, Pos, Sides, Tool};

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
        for pos in self
            .map
            .diamond(centre, distance)
            .filter(|pos| distance < 3 || (pos.x != centre.x && pos.y != centre.y))
        {
            self.blast(pos, log);
        }
        if distance == 3 {
            self.blast(centre, log);
        }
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
