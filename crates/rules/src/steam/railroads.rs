//! Tracks and their switches (E3.9).

use super::Steam;
use super::actor::{Actor, Id};
use chipwright_level::cc2::{Railroad, Terrain, Track};
use chipwright_level::{Dir, Kind, Pos, Sides, Tool};

/// Whether a usable track touches both sides, which may be the same.
#[inline]
fn joins(rail: Railroad, one: Dir, other: Dir) -> bool {
    let sides = Sides::of(one).with(other).bits();
    let fits = |track: Track| rail.has(track) & (track.sides().bits() & sides == sides);
    if rail.has_switch() {
        Track::ALL
            .get(usize::from(rail.selected))
            .is_some_and(|&track| fits(track))
    } else {
        Track::ALL
            .into_iter()
            .fold(false, |any, track| any | fits(track))
    }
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

impl Actor {
    /// The railroad under it, if that limits where it may go.
    #[inline(always)]
    pub(super) fn follows_tracks(&self, under: Terrain) -> Option<Railroad> {
        match under {
            Terrain::Railroad(rail) if !self.is_ghost() && !self.has(Tool::RailroadSign) => {
                Some(rail)
            }
            _ => None,
        }
    }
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
