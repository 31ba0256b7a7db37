//! The key that names one picture, one tile in size.

use chipwright_level::cc2::{Item, Terrain};
use chipwright_level::{Dir, Kind, Sides};

/// What a player is doing. Other actors only ever walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pose {
    Walk,
    Push,
    Slide,
    Swim,
    Cheer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Picture {
    /// Opaque, and with any secret showing.
    Terrain(Terrain),
    /// A device without the floor under it, to go over wires.
    Fitting(Terrain),
    /// A wall that is joined to other walls, except on its open sides.
    Wall {
        open: Sides,
    },
    /// The shadow of a wall to the north.
    Shade,
    Wires {
        sides: Sides,
        live: bool,
    },
    /// Floor or steel with slots through which wires show. Only tile sheets have it.
    Slots {
        steel: bool,
        crossed: bool,
    },
    Tunnels(Sides),
    ThinWalls(Sides),
    Canopy {
        see_through: bool,
    },
    NoSign,
    /// Over an actor on a clone machine.
    Clamps,
    Item(Item),
    Actor {
        kind: Kind,
        facing: Dir,
        pose: Pose,
    },
    FrameBlock(Sides),
    Knockout,
    Drowned,
    Burned {
        in_fire: bool,
    },
    Exited,
    Unknown,
    Arrow(Dir),
    ActiveMarker,
    Invalid,
}

impl Picture {
    pub(crate) const fn actor(kind: Kind, facing: Dir) -> Self {
        Self::Actor {
            kind,
            facing,
            pose: Pose::Walk,
        }
    }

    /// The seconds that one loop takes, if the picture moves by itself.
    fn period(self) -> Option<f64> {
        match self {
            Self::Terrain(terrain) | Self::Fitting(terrain) => match terrain {
                Terrain::ForceFloor(_) => Some(0.4),
                Terrain::Fire | Terrain::FlameJet { on: true } | Terrain::RandomForceFloor => {
                    Some(0.6)
                }
                Terrain::Teleport(_) | Terrain::Exit | Terrain::Transmogrifier => Some(0.8),
                Terrain::Water | Terrain::Turtle | Terrain::Slime => Some(1.6),
                _ => None,
            },
            Self::Wires { live: true, .. } | Self::Item(Item::Bomb | Item::GreenBomb) => Some(0.4),
            Self::Actor {
                kind: Kind::Fireball | Kind::LitTimeBomb,
                ..
            } => Some(0.4),
            Self::Actor {
                kind: Kind::Teeth | Kind::TimidTeeth | Kind::Blob | Kind::Ghost,
                ..
            }
            | Self::Actor {
                pose: Pose::Swim | Pose::Cheer,
                ..
            }
            | Self::Exited => Some(0.8),
            _ => None,
        }
    }

    pub(crate) const fn still(self) -> Sprite {
        Sprite {
            picture: self,
            frame: 0,
        }
    }

    /// The frame at `phase`, which wraps at 1.
    pub(crate) fn at_phase(self, phase: f32) -> Sprite {
        let frame = (phase.rem_euclid(1.0) * f32::from(Sprite::FRAMES)) as u8 % Sprite::FRAMES;
        Sprite {
            picture: self,
            frame,
        }
    }

    /// The frame that shows after this many seconds.
    pub(crate) fn at_time(self, seconds: f64) -> Sprite {
        self.period().map_or(self.still(), |period| {
            self.at_phase((seconds / period).fract() as f32)
        })
    }
}

/// One frame of one picture: a cheap key for a cache of textures. A [`Tileset`](crate::Tileset) draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub(crate) picture: Picture,
    pub(crate) frame: u8,
}

impl Sprite {
    pub(crate) const FRAMES: u8 = 8;

    /// The red corner that marks an invalid tile.
    pub const INVALID: Self = Picture::Invalid.still();

    /// A chip, key or tool, on nothing.
    pub const fn item(item: Item) -> Self {
        Picture::Item(item).still()
    }

    /// An actor at rest, on nothing.
    pub const fn actor(kind: Kind, facing: Dir) -> Self {
        Picture::actor(kind, facing).still()
    }

    /// Terrain, with any secret showing.
    pub const fn terrain(terrain: Terrain) -> Self {
        Picture::Terrain(terrain).still()
    }

    /// An arrowhead at one side of the cell.
    pub const fn arrow(dir: Dir) -> Self {
        Picture::Arrow(dir).still()
    }

    pub(crate) fn phase(self) -> f32 {
        f32::from(self.frame) / f32::from(Self::FRAMES)
    }
}
