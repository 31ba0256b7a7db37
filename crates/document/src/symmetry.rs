//! Turning and mirroring whatever has a direction.

use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{Actor, Cell, Gate, Railroad, Terrain, Track};
use chipwright_level::{Corner, Dir, Sides};

/// One of the eight ways to lay a square on itself: a mirroring or none, and then turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    mirrored: bool,
    right_turns: u8,
}

impl Symmetry {
    /// A quarter turn clockwise.
    pub const RIGHT: Self = Self {
        mirrored: false,
        right_turns: 1,
    };
    /// A quarter turn anticlockwise.
    pub const LEFT: Self = Self {
        mirrored: false,
        right_turns: 3,
    };
    /// Swaps west and east.
    pub const MIRROR: Self = Self {
        mirrored: true,
        right_turns: 0,
    };
    /// Swaps north and south.
    pub const FLIP: Self = Self {
        mirrored: true,
        right_turns: 2,
    };

    /// This, followed by `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        let carried = if next.mirrored {
            4 - self.right_turns
        } else {
            self.right_turns
        };
        Self {
            mirrored: self.mirrored != next.mirrored,
            right_turns: (carried + next.right_turns) % 4,
        }
    }

    /// Where a cell of a box of this width and height goes, and the box's new extent.
    pub(crate) fn place(
        self,
        (x, y): (i32, i32),
        (width, height): (i32, i32),
    ) -> ((i32, i32), (i32, i32)) {
        let start = (
            (if self.mirrored { width - 1 - x } else { x }, y),
            (width, height),
        );
        (0..self.right_turns).fold(start, |((x, y), (width, height)), _| {
            ((height - 1 - y, x), (height, width))
        })
    }

    pub(crate) fn dir(self, dir: Dir) -> Dir {
        if self.mirrored && !dir.is_vertical() {
            dir.back()
        } else {
            dir
        }
        .turned(self.right_turns)
    }

    pub(crate) fn sides(self, sides: Sides) -> Sides {
        sides.iter().map(|dir| self.dir(dir)).collect()
    }

    fn corner(self, corner: Corner) -> Corner {
        corner_with(self.sides(corner.walls())).unwrap_or(corner)
    }

    pub(crate) fn track(self, track: Track) -> Track {
        track_with(self.sides(track.sides())).unwrap_or(track)
    }

    /// The south-east thin wall stays as it is, since the first game has no other corner.
    pub(crate) fn tile(self, tile: Tile) -> Tile {
        match tile {
            Tile::ThinWall(dir) => Tile::ThinWall(self.dir(dir)),
            Tile::IceCorner(corner) => Tile::IceCorner(self.corner(corner)),
            Tile::ForceFloor(dir) => Tile::ForceFloor(self.dir(dir)),
            Tile::CloneBlock(dir) => Tile::CloneBlock(self.dir(dir)),
            Tile::Swimmer(dir) => Tile::Swimmer(self.dir(dir)),
            Tile::Monster(kind, dir) => Tile::Monster(kind, self.dir(dir)),
            Tile::Chip(dir) => Tile::Chip(self.dir(dir)),
            other => other,
        }
    }

    pub(crate) fn terrain(self, terrain: Terrain) -> Terrain {
        match terrain {
            Terrain::IceCorner(corner) => Terrain::IceCorner(self.corner(corner)),
            Terrain::Swivel(corner) => Terrain::Swivel(self.corner(corner)),
            Terrain::ForceFloor(dir) => Terrain::ForceFloor(self.dir(dir)),
            Terrain::CloneMachine(arrows) => {
                Terrain::CloneMachine(arrows.map(|arrows| self.sides(arrows)))
            }
            Terrain::Railroad(rail) => Terrain::Railroad(self.railroad(rail)),
            Terrain::Gate(Gate::Latch, dir) if self.mirrored => {
                Terrain::Gate(Gate::MirroredLatch, self.dir(dir))
            }
            Terrain::Gate(Gate::MirroredLatch, dir) if self.mirrored => {
                Terrain::Gate(Gate::Latch, self.dir(dir))
            }
            Terrain::Gate(gate, dir) => Terrain::Gate(gate, self.dir(dir)),
            Terrain::Letter(arrow @ 0x1c..=0x1f) => {
                Terrain::Letter(0x1c + self.dir(Dir::from_clockwise(arrow)).clockwise())
            }
            other => other,
        }
    }

    fn railroad(self, rail: Railroad) -> Railroad {
        let tracks = Track::ALL.into_iter().filter(|&track| rail.has(track));
        let mut turned = tracks.fold(Railroad::EMPTY, |laid, track| {
            laid.toggle(self.track(track))
        });
        turned.selected = Track::ALL
            .get(usize::from(rail.selected))
            .map_or(rail.selected, |&track| self.track(track) as u8);
        turned.entered = self.dir(rail.entered);
        if rail.has_switch() {
            turned.toggle_switch()
        } else {
            turned
        }
    }

    pub(crate) fn actor(self, actor: Actor) -> Actor {
        Actor {
            facing: self.dir(actor.facing),
            arrows: self.sides(actor.arrows),
            ..actor
        }
    }

    pub(crate) fn cell(self, cell: Cell) -> Cell {
        Cell {
            terrain: self.terrain(cell.terrain),
            wires: self.sides(cell.wires),
            tunnels: self.sides(cell.tunnels),
            actor: cell.actor.map(|actor| self.actor(actor)),
            thin_walls: self.sides(cell.thin_walls),
            ..cell
        }
    }
}

pub(crate) fn corner_with(walls: Sides) -> Option<Corner> {
    Corner::ALL
        .into_iter()
        .find(|corner| corner.walls() == walls)
}

pub(crate) fn track_with(ends: Sides) -> Option<Track> {
    Track::ALL.into_iter().find(|track| track.sides() == ends)
}
