//! What the game remembers of Chip, monsters and blocks, and their pictures (2).

use super::Ms;
use super::input_1992::Requests;
use super::terrain::ICE_BLOCK;
use crate::grid::{Packed, Spot};
use crate::{Cause, Who};
use chipwright_level::cc1::{Reserved, Tile};
use chipwright_level::{Dir, Kind};
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Alive,
    /// Under a cloned block, but not yet dead (14.2).
    Pinned,
    Dead(Cause),
    /// The 1992 program has crashed (19.7).
    Crashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SlideMode {
    Locked,
    Steerable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slide {
    pub(super) mode: SlideMode,
    pub(super) dir: Option<Dir>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Chip {
    pub(super) at: Spot,
    pub(super) facing: Option<Dir>,
    pub(super) freed: bool,
    pub(super) slide: Option<Slide>,
    pub(super) spent: bool,
    pub(super) idle: u8,
    /// Tile World's mouse goal: a cell number, which may lie below the map.
    pub(super) goal: Option<u16>,
    pub(super) requests: Requests,
    /// While he presses a button, the cell that he will be in afterwards (7.2 step 9, 19.8).
    pub(super) landing: Option<Spot>,
    pub(super) last_forced: Option<Dir>,
    pub(super) keys: [u16; 4],
    pub(super) boots: [bool; 4],
    pub(super) fate: Fate,
    pub(super) exited: bool,
}

impl Chip {
    pub(super) const WHO: Who = Who {
        kind: Kind::Chip,
        id: 0,
    };
    /// The idle count at which he turns south.
    pub(super) const IDLE_TURNS: u8 = 4;

    pub(super) fn new(at: Spot, facing: Dir) -> Self {
        Self {
            at,
            facing: Some(facing),
            freed: false,
            slide: None,
            spent: false,
            idle: 0,
            goal: None,
            requests: Requests::default(),
            landing: None,
            last_forced: None,
            keys: [0; 4],
            boots: [false; 4],
            fate: Fate::Alive,
            exited: false,
        }
    }

    /// His picture when `lower` is under him (2.2).
    #[inline]
    pub(super) fn picture(&self, lower: Packed) -> Packed {
        let facing = self.facing.unwrap_or(Dir::North);
        match self.fate {
            Fate::Dead(Cause::Drowned) => Packed::of(Tile::Reserved(Reserved::DrownedChip)),
            Fate::Dead(Cause::Burned) => Packed::of(Tile::Reserved(Reserved::BurnedChip)),
            Fate::Alive if lower.is(Tile::Water) => Packed::of(Tile::Swimmer(facing)),
            _ => Packed::of(Tile::Chip(facing)),
        }
    }
}

/// Only tanks are ever anything but rolling (12.3, 12.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TankState {
    Rolling,
    Pivoting,
    Parked,
}

/// A monster or a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub(super) number: u32,
    pub(super) at: Spot,
    /// [`Kind::Chip`] is a dummy (3.2).
    pub(super) kind: Kind,
    /// Its picture when facing north.
    figure: Packed,
    pub(super) facing: Dir,
    pub(super) state: TankState,
    pub(super) freed: bool,
    pub(super) sliding: bool,
    pub(super) destroyed: bool,
    /// A tank that moved in its last slide step.
    pub(super) under_way: bool,
    /// In the middle of pressing a red button.
    pub(super) cloning: bool,
    /// A block that has no facing yet.
    pub(super) aimless: bool,
}

impl Actor {
    const IMPOSTOR: Packed = Packed::of(Tile::Chip(Dir::North));

    pub(super) fn new(kind: Kind, at: Spot, facing: Dir, number: u32) -> Self {
        let figure = Packed::of(match kind {
            Kind::Block => Tile::Block,
            Kind::Swimmer => Tile::Swimmer(Dir::North),
            _ => Tile::Monster(kind, Dir::North),
        });
        Self {
            number,
            at,
            kind,
            figure,
            facing,
            state: TankState::Rolling,
            freed: false,
            sliding: false,
            destroyed: false,
            under_way: false,
            cloning: false,
            aimless: false,
        }
    }

    pub(super) fn who(&self) -> Who {
        Who {
            kind: self.kind,
            id: self.number,
        }
    }

    pub(super) fn is_dummy(&self) -> bool {
        self.kind == Kind::Chip
    }

    /// Whether it misses its turn in the monster phase (9.1).
    #[inline(always)]
    pub(super) fn waits(&self, slow_ones_move: bool) -> bool {
        self.sliding || (!slow_ones_move && matches!(self.kind, Kind::Teeth | Kind::Blob))
    }

    pub(super) fn is_impostor(&self) -> bool {
        self.figure == Self::IMPOSTOR
    }

    /// From now on this block looks like Chip (8.4).
    pub(super) fn become_impostor(&mut self) {
        self.figure = Self::IMPOSTOR;
    }

    #[inline(always)]
    pub(super) fn picture(&self) -> Packed {
        match (self.kind, self.state) {
            (Kind::Block | Kind::IceBlock, _) => self.figure,
            (_, TankState::Pivoting) => self.figure.facing(self.facing.right()),
            _ => self.rolling_picture(),
        }
    }

    /// The picture of a monster that is not pivoting.
    #[inline(always)]
    pub(super) fn rolling_picture(&self) -> Packed {
        self.figure.facing(self.facing)
    }
}

/// A place in the monster list or the block roll. Places hold until the end of the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mover {
    Monster(u32),
    Block(u32),
}

impl Mover {
    #[inline(always)]
    pub(super) fn is_block(self) -> bool {
        matches!(self, Self::Block(_))
    }
}

impl Index<Mover> for Ms {
    type Output = Actor;
    #[inline(always)]
    fn index(&self, mover: Mover) -> &Actor {
        match mover {
            Mover::Monster(place) => &self.monsters[place as usize],
            Mover::Block(place) => &self.blocks[place as usize],
        }
    }
}

impl IndexMut<Mover> for Ms {
    #[inline(always)]
    fn index_mut(&mut self, mover: Mover) -> &mut Actor {
        match mover {
            Mover::Monster(place) => &mut self.monsters[place as usize],
            Mover::Block(place) => &mut self.blocks[place as usize],
        }
    }
}

impl Ms {
    #[inline(always)]
    pub(super) fn stamp(&mut self, mover: Mover) {
        let actor = self[mover];
        self.map[actor.at].upper = actor.picture();
    }

    #[inline]
    pub(super) fn stamp_chip(&mut self) {
        let cell = &mut self.map[self.chip.at];
        cell.upper = self.chip.picture(cell.lower);
    }

    /// Turns and stamps Chip. A facing of none stays none.
    #[inline]
    pub(super) fn face_chip(&mut self, dir: Dir) {
        self.chip.facing = self.chip.facing.and(Some(dir));
        self.stamp_chip();
    }

    pub(super) fn add_monster(&mut self, kind: Kind, at: Spot, facing: Dir) -> Actor {
        // Dummies have a place in the list, but no number.
        self.game.monsters_made += u32::from(kind != Kind::Chip);
        let monster = Actor::new(kind, at, facing, self.game.monsters_made);
        self.monsters.push(monster);
        monster
    }

    /// The block at a cell, which is created if there is none (2.3).
    pub(super) fn block_at(&mut self, at: Spot) -> Mover {
        let is_there = |block: &Actor| block.at == at && !block.destroyed;
        let block = match self.blocks.iter().position(is_there) {
            Some(place) => Mover::Block(place as u32),
            None => {
                let block = self.add_block(at);
                if let Some(facing) = self.template_facing(at) {
                    (self[block].facing, self[block].aimless) = (facing, false);
                }
                block
            }
        };
        if self.game.has_ice_blocks && !self[block].is_impostor() {
            // The tile says which kind it is, as one on the roll may have lost its own.
            let cell = self.map[at];
            let is_ice =
                cell.terrain().is(ICE_BLOCK) && !matches!(cell.upper.tile(), Tile::CloneBlock(_));
            (self[block].kind, self[block].figure) = if is_ice {
                (Kind::IceBlock, Packed::of(ICE_BLOCK))
            } else {
                (Kind::Block, Packed::of(Tile::Block))
            };
        }
        block
    }

    /// Adds a plain block with no facing to the roll.
    pub(super) fn add_block(&mut self, at: Spot) -> Mover {
        self.game.blocks_made += 1;
        let block = Actor::new(Kind::Block, at, Dir::North, self.game.blocks_made);
        self.blocks.push(Actor {
            aimless: true,
            ..block
        });
        Mover::Block(self.blocks.len() as u32 - 1)
    }

    /// The way that the clone block on top of a cell faces, if there is one.
    pub(super) fn template_facing(&self, at: Spot) -> Option<Dir> {
        let upper = self.map[at].upper;
        match upper.tile() {
            Tile::CloneBlock(facing) => Some(facing),
            ICE_BLOCK if upper.is_marked() => {
                let (_, facing) = self
                    .fixed
                    .ice_cloners
                    .iter()
                    .find(|(spot, _)| *spot == at)?;
                Some(*facing)
            }
            _ => None,
        }
    }

    /// Closes the gaps in the monster list, the block roll and the sliplist.
    #[cold]
    pub(super) fn forget_the_destroyed(&mut self) {
        let mut left = std::mem::take(&mut self.game.destroyed);
        self.slips.retain(|entry| entry.mover.is_some());
        let mut close_gaps = |actors: &mut Vec<Actor>, mover: fn(u32) -> Mover| {
            let mut end = actors.len();
            while left > 0
                && let Some(gap) = actors[..end].iter().rposition(|actor| actor.destroyed)
            {
                actors.remove(gap);
                (end, left) = (gap, left - 1);
                for slider in self
                    .slips
                    .iter_mut()
                    .filter_map(|entry| entry.mover.as_mut())
                {
                    let (Mover::Monster(place) | Mover::Block(place)) = *slider;
                    if place as usize > gap && *slider == mover(place) {
                        *slider = mover(place - 1);
                    }
                }
            }
        };
        close_gaps(&mut self.monsters, Mover::Monster);
        close_gaps(&mut self.blocks, Mover::Block);
    }
}
