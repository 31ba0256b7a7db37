//! Who may leave and enter each tile, and when a move is legal (5).

use super::Lynx;
use super::actor::{Actor, Slot};
use crate::Obstacle;
use crate::compass::Ways;
use crate::grid::{Packed, Spot, table};
use crate::log::Log;
use chipwright_level::cc1::Tile;
use chipwright_level::{Button, Color, Dir, Kind, Sides, Tool};

/// A set of cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellSet(pub(super) [u64; 16]);

impl CellSet {
    #[inline(always)]
    pub(super) fn has(&self, at: Spot) -> bool {
        self.0[at.index() / 64] >> (at.index() % 64) & 1 != 0
    }

    pub(super) fn set(&mut self, at: Spot, marked: bool) {
        let word = &mut self.0[at.index() / 64];
        *word = *word & !(1 << (at.index() % 64)) | u64::from(marked) << (at.index() % 64);
    }
}

/// What the rules ask about a tile.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Traits {
    /// Doors, sockets and walls that he bumps admit Chip here, and are asked about separately.
    pub(super) admits_chip: Ways,
    admits_block: Ways,
    admits_monster: Ways,
    /// Directions in which anybody may leave. A random force floor is asked about separately.
    pub(super) free_exits: Ways,
    pub(super) is_slippery: bool,
    /// Whether it does something to whoever rests on it.
    pub(super) is_restless: bool,
    /// Whether it can do something to a monster or block that arrives.
    pub(super) has_effect: bool,
    /// A trap or a clone machine.
    pub(super) confines: bool,
}

#[inline(always)]
pub(super) fn traits(tile: Packed) -> &'static Traits {
    static TRAITS: [Traits; 256] = table!(|tile| describe(tile));
    &TRAITS[tile.index()]
}

const fn describe(tile: Tile) -> Traits {
    use Tile::{
        Block, Bomb, Boots, Chip, CloneBlock, CloneMachine, ComputerChip, Dirt, Door, Exit,
        FakeBlueWall, Fire, Floor, ForceFloor, Gravel, HiddenWall, Hint, Ice, IceCorner,
        InvisibleWall, Key, Monster, RandomForceFloor, RealBlueWall, RecessedWall, Reserved,
        Socket, Swimmer, Teleport, Thief, ThinWall, ThinWallSouthEast, ToggleWallOpen,
        ToggleWallShut, Trap, Unknown, Void, Wall, Water,
    };
    // The table in 5.1. Fire also admits fireballs.
    let (chip, block, monster) = match tile {
        Floor
        | ToggleWallOpen
        | Key(Color::Blue | Color::Red)
        | Water
        | Bomb
        | Ice
        | IceCorner(_)
        | ForceFloor(_)
        | RandomForceFloor
        | Tile::Button(_)
        | Teleport
        | Trap
        | ThinWall(_)
        | ThinWallSouthEast => (true, true, true),
        Gravel | Fire => (true, true, false),
        HiddenWall | RealBlueWall | FakeBlueWall | RecessedWall | ComputerChip | Socket | Exit
        | Door(_) | Key(_) | Boots(_) | Dirt | Thief | Hint => (true, false, false),
        Wall | InvisibleWall | ToggleWallShut | CloneMachine | Reserved(_) | Unknown(_) | Void => {
            (false, false, false)
        }
        Block | CloneBlock(_) | Swimmer(_) | Monster(..) | Chip(_) => (false, false, false),
    };
    let open = Ways::avoiding(tile.walls().turned(2));
    let is_slippery = matches!(tile, Ice | IceCorner(_) | ForceFloor(_) | RandomForceFloor);
    Traits {
        admits_chip: if chip { open } else { Ways::NONE },
        admits_block: if block { open } else { Ways::NONE },
        admits_monster: if monster { open } else { Ways::NONE },
        free_exits: match tile {
            Trap | CloneMachine | RandomForceFloor => Ways::NONE,
            ForceFloor(arrow) => Ways::avoiding(Sides::of(arrow.back())),
            _ => Ways::avoiding(tile.walls()),
        },
        is_slippery,
        is_restless: is_slippery || matches!(tile, Teleport | Tile::Button(Button::Brown)),
        has_effect: matches!(
            tile,
            IceCorner(_)
                | Water
                | Bomb
                | Dirt
                | FakeBlueWall
                | Socket
                | Key(Color::Blue)
                | Tile::Button(_)
                | Teleport
        ),
        confines: matches!(tile, Trap | CloneMachine),
    }
}

/// Why a move is being tested, which decides the test's side effects (5.3).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Probe,
    SettingOff,
    Release,
    Teleport,
}

impl Occasion {
    #[inline(always)]
    pub(super) fn is_setting_off(self) -> bool {
        matches!(self, Self::SettingOff | Self::Release)
    }
}

impl Lynx {
    /// Rows 1 and 2 of 5.3: the target cell, if the actor can leave for it.
    #[inline(always)]
    pub(super) fn way_out(
        &mut self,
        kind: Kind,
        from: Spot,
        dir: Dir,
        occasion: Occasion,
    ) -> Option<Spot> {
        if !self.may_leave(kind, from, dir, occasion) {
            return None;
        }
        let to = from.step(dir);
        if to.is_none() && self.game.pedantic && occasion.is_setting_off() && dir.is_vertical() {
            self.game.breached = true;
        }
        to
    }

    /// The directions in which anybody may leave a cell.
    #[inline(always)]
    fn exits(&self, from: Spot) -> Ways {
        if self.map[from].is(Tile::RandomForceFloor) {
            std::hint::cold_path();
            Ways::ALL.without(self.game.dial.back())
        } else {
            traits(self.map[from]).free_exits
        }
    }

    /// 5.2.
    #[inline(always)]
    fn may_leave(&self, kind: Kind, from: Spot, dir: Dir, occasion: Occasion) -> bool {
        self.exits(from).has(dir)
            || match self.map[from].tile() {
                Tile::Trap | Tile::CloneMachine => occasion == Occasion::Release,
                Tile::ForceFloor(_) | Tile::RandomForceFloor => {
                    self.wears(kind, Tool::SuctionBoots)
                }
                _ => false,
            }
    }

    /// The target cell of a monster's or block's move from `from`, if it is legal.
    #[inline(always)]
    pub(super) fn test(
        &mut self,
        slot: Slot,
        from: Spot,
        dir: Dir,
        occasion: Occasion,
        log: &mut impl Log,
    ) -> Option<Spot> {
        let Actor { kind, distance, .. } = self.slots[slot];
        let to = self.way_out(kind, from, dir, occasion)?;
        if !ways_in(self.map[to], kind).has(dir) || (kind == Kind::Block && distance > 0) {
            return None;
        }
        if self.splashes.has(to) && !matches!(occasion, Occasion::Probe | Occasion::Teleport) {
            self.cut_animation_short(to, log);
        }
        Some(to)
    }

    /// Every way in which a monster's choice would be legal. Unlike a test, asking has no effects.
    #[inline(always)]
    pub(super) fn open_ways(&self, kind: Kind, from: Spot) -> Ways {
        Ways::gather(|dir| ways_in(self.map[from.beside(dir)], kind))
            .and(self.exits(from))
            .and(from.ways())
    }

    /// What has just refused a move, for the log.
    pub(super) fn obstacle(&self, slot: Slot, dir: Dir, occasion: Occasion) -> Obstacle {
        let Actor { kind, at, .. } = self.slots[slot];
        if !self.may_leave(kind, at, dir, occasion) {
            return Obstacle::Leaving(self.map[at].tile());
        }
        let Some(to) = at.step(dir) else {
            return Obstacle::Edge;
        };
        let is_chip = kind == Kind::Chip;
        if !(if is_chip {
            self.admits_chip(to, dir)
        } else {
            ways_in(Packed::of(self.map[to].tile()), kind).has(dir)
        }) {
            Obstacle::Tile(self.map[to].tile())
        } else if is_chip && self.splashes.has(to) {
            Obstacle::Actor(
                self.animation_at(to)
                    .map_or(Kind::Splash, |animation| self.slots[animation].kind),
            )
        } else {
            self.other_occupant(to).map_or(Obstacle::Claim, |other| {
                Obstacle::Actor(self.slots[other].kind)
            })
        }
    }

    /// Whether an actor of this kind has these boots, as only Chip can.
    #[inline(always)]
    pub(super) fn wears(&self, kind: Kind, boots: Tool) -> bool {
        kind == Kind::Chip && self.game.boots[boots as usize]
    }
}

/// Rows 4 and 5 of 5.3: the directions in which a monster or block may enter a cell, claimed or not.
#[inline(always)]
pub(super) fn ways_in(cell: Packed, kind: Kind) -> Ways {
    static WAYS: [[Ways; 16]; 256] = table!(|tile, is_claimed| {
        let Traits {
            admits_monster,
            admits_block,
            ..
        } = describe(tile);
        let mut ways = [admits_monster; 16];
        ways[Kind::Block as usize] = admits_block;
        if matches!(tile, Tile::Fire) {
            ways[Kind::Fireball as usize] = Ways::ALL;
        }
        if is_claimed { [Ways::NONE; 16] } else { ways }
    });
    // The first game's kinds come first.
    WAYS[cell.index()][kind as usize % 16]
}
