//! The board: what is in each cell, and who occupies it (2.1).

use super::actor::Id;
use super::tile::Tile;
use crate::bit_set::BitSet;
use crate::list::List;
use chipwright_level::cc2::{Cell, Terrain};
use chipwright_level::{Color, Dir, Pos, Size};
use std::num::NonZeroU32;
use std::ops::Index;

/// A tile with its occupant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub(super) tile: Tile,
    /// Whether a [stalled](super::stalls) actor here or next door waits for this cell to change.
    awaited: bool,
    /// An actor's place in the list, plus one.
    occupant: Option<NonZeroU32>,
}

impl Site {
    #[inline(always)]
    pub(super) fn occupant(&self) -> Option<Id> {
        self.occupant.map(|place| Id::new(place.get() as usize - 1))
    }
}

#[derive(Debug)]
pub(super) struct Map {
    pub(super) size: Size,
    sites: List<Site>,
    /// A bit for each cell that has been written to, so that comparing maps need not look at the rest.
    edited: List<u64>,
    /// Those in or beside an awaited cell that has changed.
    pub(super) disturbed: BitSet,
    pub(super) any_disturbed: bool,
    /// In reading order. They are the only teleports that come as well as go.
    pub(super) yellow_teleports: List<Pos>,
    /// By colour.
    teleport_counts: [u16; 4],
    pub(super) revision: u32,
}

impl Map {
    pub(super) fn new(size: Size, cells: &[Cell], actors: usize) -> Self {
        let site = |cell: &Cell| Site {
            tile: Tile::new(cell),
            awaited: false,
            occupant: None,
        };
        let is_yellow =
            |&index: &usize| matches!(cells[index].terrain, Terrain::Teleport(Color::Yellow));
        let mut teleport_counts = [0; 4];
        for cell in cells {
            if let Terrain::Teleport(color) = cell.terrain {
                teleport_counts[color as usize] += 1;
            }
        }
        Self {
            size,
            teleport_counts,
            sites: cells.iter().map(site).collect(),
            edited: std::iter::repeat_n(0, cells.len().div_ceil(64)).collect(),
            disturbed: BitSet::with_capacity(actors),
            any_disturbed: false,
            yellow_teleports: (0..cells.len())
                .filter(is_yellow)
                .map(|index| size.pos(index))
                .collect(),
            revision: 0,
        }
    }

    pub(super) fn shrink(&mut self) -> usize {
        self.sites.shrink()
            + self.edited.shrink()
            + self.disturbed.shrink()
            + self.yellow_teleports.capacity() * size_of::<Pos>()
    }

    /// In reading order.
    pub(super) fn sites(&self) -> &[Site] {
        &self.sites
    }

    #[inline(always)]
    pub(super) fn site(&self, pos: Pos) -> &Site {
        &self.sites[self.size.index(pos)]
    }

    /// A cell to change. Terrain that is or becomes a teleport goes through [`set_terrain`](Self::set_terrain).
    #[inline(always)]
    pub(super) fn edit(&mut self, pos: Pos) -> &mut Tile {
        self.revise();
        let index = self.size.index(pos);
        self.edited[index / 64] |= 1 << (index % 64);
        &mut self.stir(pos).tile
    }

    /// Visits, in reading order, the index of each cell that has been written to here or in another map of the level.
    #[inline]
    pub(super) fn each_edited(&self, other: &Self, mut visit: impl FnMut(usize)) {
        for (run, (one, other)) in self.edited.iter().zip(other.edited.iter()).enumerate() {
            let mut word = one | other;
            while word != 0 {
                visit(run * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    pub(super) fn set_terrain(&mut self, pos: Pos, terrain: Terrain) {
        let old = std::mem::replace(&mut self.edit(pos).terrain, terrain);
        if let Terrain::Teleport(color) = old {
            self.teleport_counts[color as usize] -= 1;
        }
        if let Terrain::Teleport(color) = terrain {
            self.teleport_counts[color as usize] += 1;
        }
        if matches!(old, Terrain::Teleport(Color::Yellow)) {
            self.yellow_teleports.retain(|&teleport| teleport != pos);
        }
        if matches!(terrain, Terrain::Teleport(Color::Yellow)) {
            let place = self
                .yellow_teleports
                .partition_point(|&teleport| teleport < pos);
            self.yellow_teleports.insert(place, pos);
        }
    }

    pub(super) fn teleport_count(&self, color: Color) -> usize {
        self.teleport_counts[color as usize].into()
    }

    /// Notes that a cell or a block has changed.
    #[inline(always)]
    pub(super) fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn occupant(&self, pos: Pos) -> Option<Id> {
        self.site(pos).occupant()
    }

    #[inline(always)]
    pub(super) fn set_occupant(&mut self, pos: Pos, id: Option<Id>) {
        self.stir(pos).occupant = id.and_then(|id| NonZeroU32::new(id.index() as u32 + 1));
    }

    /// Asks for the occupants in and beside this cell to be disturbed when it next changes.
    pub(super) fn wait_for(&mut self, pos: Pos) {
        self.sites[self.size.index(pos)].awaited = true;
    }

    /// Notes that a cell or its occupant is about to change.
    #[inline(always)]
    pub(super) fn stir(&mut self, pos: Pos) -> &mut Site {
        let index = self.size.index(pos);
        if self.sites[index].awaited {
            self.disturb_around(pos)
        } else {
            &mut self.sites[index]
        }
    }

    #[cold]
    fn disturb_around(&mut self, pos: Pos) -> &mut Site {
        let beside = Dir::ALL.map(|dir| pos.step(dir, self.size));
        for near in beside.into_iter().flatten().chain([pos]) {
            if let Some(id) = self.occupant(near) {
                self.disturbed.insert(id.index());
            }
        }
        self.any_disturbed = true;
        let site = &mut self.sites[self.size.index(pos)];
        site.awaited = false;
        site
    }

    /// The cells at one taxicab distance, anticlockwise from due east (1).
    pub(super) fn diamond(&self, centre: Pos, distance: i32) -> impl Iterator<Item = Pos> + use<> {
        let size = self.size;
        (0..4 * distance).filter_map(move |place| {
            let (far, near) = (distance - place % distance, place % distance);
            let (dx, dy) = [(far, -near), (-near, -far), (-far, near), (near, far)]
                [(place / distance) as usize];
            centre.offset(dx, dy, size)
        })
    }
}

impl Index<Pos> for Map {
    type Output = Tile;
    #[inline(always)]
    fn index(&self, pos: Pos) -> &Tile {
        &self.site(pos).tile
    }
}

impl Clone for Map {
    fn clone(&self) -> Self {
        Self {
            sites: self.sites.clone(),
            edited: self.edited.clone(),
            disturbed: self.disturbed.clone(),
            yellow_teleports: self.yellow_teleports.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.size, self.revision) = (source.size, source.revision);
        self.teleport_counts = source.teleport_counts;
        self.sites.clone_from(&source.sites);
        self.edited.clone_from(&source.edited);
        self.disturbed.clone_from(&source.disturbed);
        self.any_disturbed = source.any_disturbed;
        self.yellow_teleports.clone_from(&source.yellow_teleports);
    }
}
