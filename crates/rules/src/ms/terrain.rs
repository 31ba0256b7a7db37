//! The two layers, the classes of tile, and who may enter what (1, 6).

use crate::compass::Ways;
use crate::grid::{Packed, table};
use bytemuck::{Pod, Zeroable};
use chipwright_level::cc1::{Reserved, Tile};
use chipwright_level::{Button, Dir};

pub(super) const BROWN_BUTTON: Tile = Tile::Button(Button::Brown);
pub(super) const ICE_BLOCK: Tile = Tile::Reserved(Reserved::IceBlock);

/// What works only if the level starts with it in the open (3.2).
pub(super) fn is_machinery(tile: Tile) -> bool {
    matches!(
        tile,
        Tile::Teleport | Tile::ToggleWallOpen | Tile::ToggleWallShut
    )
}

impl Packed {
    /// A plain block, or an ice block that is not a clone machine's template.
    #[inline(always)]
    pub(super) fn is_pushable(self) -> bool {
        self == Self::of(Tile::Block) || self == Self::of(ICE_BLOCK)
    }

    /// An item or a monster tile, through which the 1992 program draws the tile below (19.7).
    pub(super) fn is_transparent(self) -> bool {
        matches!(
            self.tile(),
            Tile::Key(_) | Tile::Boots(_) | Tile::Monster(..)
        )
    }
}

/// A marked tile is *disabled* (teleport, toggle wall), *held* (button), *busy* (clone machine), *haunted* (trap)
/// or a *template* (ice block).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cell {
    pub(super) upper: Packed,
    pub(super) lower: Packed,
}

impl Cell {
    pub(super) const BARE: Self = Self {
        upper: Packed::FLOOR,
        lower: Packed::FLOOR,
    };

    #[inline(always)]
    pub(super) fn cover(&mut self, tile: Packed) {
        *self = Self {
            upper: tile,
            lower: self.upper,
        };
    }

    #[inline(always)]
    pub(super) fn uncover(&mut self) {
        *self = Self {
            upper: self.lower,
            lower: Packed::FLOOR,
        };
    }

    /// The first layer that is neither a figure nor an item (1.3).
    #[inline(always)]
    pub(super) fn terrain(self) -> Packed {
        if traits(self.upper).is_terrain {
            self.upper
        } else if traits(self.lower).is_terrain {
            self.lower
        } else {
            Packed::FLOOR
        }
    }

    /// The tile that a monster is judged by (6.5).
    #[inline(always)]
    pub(super) fn seen(self) -> Packed {
        if traits(self.upper).is_chip {
            self.lower
        } else {
            self.upper
        }
    }

    #[inline(always)]
    pub(super) fn is_on_machine(self) -> bool {
        self.lower.is(Tile::CloneMachine)
    }

    /// Whether the lower tile lets an actor out (6.1).
    #[inline(always)]
    pub(super) fn lets_out(self, dir: Dir, freed: bool) -> bool {
        self.exits(freed).has(dir)
    }

    #[inline(always)]
    pub(super) fn exits(self, freed: bool) -> Ways {
        if freed && self.lower.is(Tile::Trap) {
            Ways::ALL
        } else {
            traits(self.lower).exits
        }
    }
}

/// What the rules ask about a tile.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Traits {
    /// Doors and sockets admit Chip here; whether he can open them is asked separately.
    pub(super) admits_chip: Ways,
    pub(super) admits_block: Ways,
    pub(super) admits_monster: Ways,
    exits: Ways,
    /// A Chip tile or a swimmer tile.
    pub(super) is_chip: bool,
    pub(super) is_figure: bool,
    is_terrain: bool,
    /// A trap or a clone machine.
    pub(super) confines: bool,
}

#[inline(always)]
pub(super) fn traits(tile: Packed) -> &'static Traits {
    static TRAITS: [Traits; 256] = table!(|tile| describe(tile));
    &TRAITS[tile.index()]
}

const fn describe(tile: Tile) -> Traits {
    use Tile::*;
    // The entry table (6.2).
    let (chip, block, monster) = match tile {
        Floor | Water | Fire | Bomb | Trap | Hint | Teleport | ToggleWallOpen | Button(_) | Ice
        | ForceFloor(_) | Key(_) | ThinWall(_) | ThinWallSouthEast | IceCorner(_) => {
            (true, true, true)
        }
        Boots(_) | Gravel | Exit | RandomForceFloor => (true, true, false),
        ComputerChip | Dirt | Thief | FakeBlueWall | RecessedWall | Door(_) | Socket => {
            (true, false, false)
        }
        Block | RealBlueWall | HiddenWall | Wall | InvisibleWall | ToggleWallShut
        | CloneMachine | Reserved(_) | Unknown(_) | Void => (false, false, false),
        CloneBlock(_) | Swimmer(_) | Monster(..) | Chip(_) => (false, false, false),
    };
    let open = Ways::avoiding(tile.walls().turned(2));
    let is_figure = matches!(tile, CloneBlock(_) | Swimmer(_) | Monster(..) | Chip(_));
    Traits {
        admits_chip: if chip { open } else { Ways::NONE },
        admits_block: if block { open } else { Ways::NONE },
        admits_monster: if monster { open } else { Ways::NONE },
        exits: match tile {
            Trap => Ways::NONE,
            IceCorner(_) => Ways::ALL,
            _ => Ways::avoiding(tile.walls()),
        },
        is_chip: matches!(tile, Swimmer(_) | Chip(_)),
        is_figure,
        is_terrain: !is_figure && !matches!(tile, Key(_) | Boots(_)),
        confines: matches!(tile, Trap | CloneMachine),
    }
}
