//! Tracks and their switches (E3.9).

use super::Steam;
use super::actor::Id;
use chipwright_level::cc2::{Railroad, Terrain, Track};
use chipwright_level::{Dir, Kind, Pos};

/// Whether a usable track touches both sides, which may be the same.
fn joins(rail: Railroad, one: Dir, other: Dir) -> bool {
    Track::ALL
        .into_iter()
        .any(|track| rail.is_usable(track) && track.sides().has(one) && track.sides().has(other))
}

pub(super) fn admits(rail: Railroad, dir: Dir) -> bool {
    joins(rail, dir.back(), dir.back())
}

/// With the next track that is present selected.
pub(super) fn advanced(mut rail: Railroad) -> Railroad {
    let mut later = (1..6).map(|ahead| (rail.selected + ahead) % 6);
    rail.selected = later
        .find(|&place| rail.has(Track::ALL[usize::from(place)]))
        .unwrap_or(rail.selected);
    rail
}

impl Steam {
    /// Bends `dir` to a way out, or returns false if there is none.
    pub(super) fn follow_tracks(&mut self, id: Id, rail: Railroad, dir: &mut Dir) -> bool {
        let actor = &mut self.actors[id.index()];
        let entry_side = rail.entered.back();
        for right_turns in [0, 1, 3, 2] {
            let side = dir.turned(right_turns);
            if (side == entry_side && !actor.kind.is_block()) || !joins(rail, entry_side, side) {
                continue;
            }
            // The arrows turn even if the probe goes on to fail.
            if actor.kind == Kind::FrameBlock {
                actor.memory.arrows = actor.memory.arrows.turned(right_turns);
            }
            if !self.map[actor.at].thin_walls.has(side) {
                *dir = side;
                return true;
            }
        }
        false
    }

    pub(super) fn leave_railroad(&mut self, at: Pos, rail: Railroad, side: Dir) {
        if rail.has_switch()
            && joins(rail, rail.entered.back(), side)
            && !self.fixed.circuits.is_wired(at)
        {
            self.map.set_terrain(at, Terrain::Railroad(advanced(rail)));
        }
    }
}
