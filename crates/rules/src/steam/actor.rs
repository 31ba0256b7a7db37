//! What an actor remembers, and the traits of each kind (2.2, E1).

use super::Steam;
use super::inventory::Inventory;
use crate::log::Log;
use crate::{Mechanic, What, Who};
use chipwright_level::{Dir, Kind, Pos, Sides, Tool};
use std::ops::{Index, IndexMut};

/// A place in the actor list. Places hold until the end of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(u32);

impl From<Id> for usize {
    #[inline(always)]
    fn from(id: Id) -> Self {
        id.index()
    }
}

impl Id {
    #[inline(always)]
    pub(super) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slide {
    /// A player can override it.
    Soft,
    Firm,
}

/// What a clone inherits from its template (E4.4).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Memory {
    /// An animation's life, a fuse, or the choices left in a rover's spell.
    pub(super) countdown: u16,
    /// Which monster a rover is acting as.
    pub(super) spell: u8,
    pub(super) arrows: Sides,
    pub(super) reverse: bool,
    pub(super) order: Option<Dir>,
    pub(super) may_override: bool,
    pub(super) straining: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub(super) number: u32,
    /// The frame in which its step ends.
    pub(super) arrival: u32,
    pub(super) at: Pos,
    pub(super) kind: Kind,
    pub(super) facing: Dir,
    pub(super) in_step: bool,
    pub(super) duration: u8,
    pub(super) slide: Option<Slide>,
    pub(super) plan: Option<Dir>,
    pub(super) shove: Option<Dir>,
    pub(super) committed: bool,
    pub(super) held: bool,
    pub(super) stopped_short: bool,
    /// It has been [stalled](super::stalls) since its last decision turn.
    pub(super) stalled: bool,
    pub(super) snagged: bool,
    pub(super) has_hooked: bool,
    pub(super) being_pushed: bool,
    pub(super) in_gate: bool,
    pub(super) vanished: bool,
    pub(super) memory: Memory,
    pub(super) inventory: Inventory,
}

impl Actor {
    pub(super) const ANIMATION_LIFE: u16 = 16;
    pub(super) const ROVER_SPELL: u16 = 32;
    const FUSE: u16 = 256;

    fn new(kind: Kind, at: Pos, facing: Dir, number: u32) -> Self {
        let countdown = match kind {
            Kind::Splash | Kind::Explosion => Self::ANIMATION_LIFE,
            Kind::Rover => Self::ROVER_SPELL,
            Kind::LitTimeBomb => Self::FUSE,
            _ => 0,
        };
        Self {
            number,
            arrival: 0,
            at,
            kind,
            facing,
            in_step: false,
            duration: 12,
            slide: None,
            plan: None,
            shove: None,
            committed: false,
            held: false,
            stopped_short: false,
            stalled: false,
            snagged: false,
            has_hooked: false,
            being_pushed: false,
            in_gate: false,
            vanished: false,
            memory: Memory {
                countdown,
                ..Memory::default()
            },
            inventory: Inventory::default(),
        }
    }

    pub(super) fn who(&self) -> Who {
        Who {
            kind: self.kind,
            id: self.number,
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, tool: Tool) -> bool {
        self.inventory.has(tool)
    }

    #[inline(always)]
    pub(super) fn is_ghost(&self) -> bool {
        self.kind == Kind::Ghost
    }

    #[inline(always)]
    pub(super) fn is_a_chip(&self) -> bool {
        matches!(self.kind, Kind::Chip | Kind::MirrorChip)
    }

    #[inline(always)]
    pub(super) fn is_a_melinda(&self) -> bool {
        matches!(self.kind, Kind::Melinda | Kind::MirrorMelinda)
    }

    /// A monster that is walled-in too.
    #[inline(always)]
    pub(super) fn is_common_monster(&self) -> bool {
        self.kind.is_monster() && !matches!(self.kind, Kind::Rover | Kind::Ghost)
    }

    /// Whether dirt, doors, exits and most items are walls to it.
    #[inline(always)]
    pub(super) fn is_walled_in(&self) -> bool {
        self.is_common_monster() || matches!(self.kind, Kind::Block | Kind::LitTimeBomb)
    }

    #[inline(always)]
    pub(super) fn reveals_walls(&self) -> bool {
        self.is_a_chip()
            || self.is_a_melinda()
            || matches!(
                self.kind,
                Kind::IceBlock | Kind::FrameBlock | Kind::RollingBall
            )
    }

    #[inline(always)]
    pub(super) fn takes_items(&self) -> bool {
        !matches!(self.kind, Kind::IceBlock | Kind::FrameBlock)
    }

    /// Whether a player dies by walking into it.
    pub(super) fn is_deadly(&self) -> bool {
        self.kind.is_monster() || self.kind.is_doppelganger() || self.kind == Kind::LitTimeBomb
    }

    #[inline(always)]
    pub(super) fn is_resting_block(&self) -> bool {
        self.kind.is_block() && self.slide.is_none()
    }

    /// Whether a button has left it word to turn.
    #[inline(always)]
    pub(super) fn has_memos(&self) -> bool {
        self.memory.reverse || self.memory.order.is_some()
    }

    /// Whether a shut trap holds it.
    pub(super) fn can_be_trapped(&self) -> bool {
        !self.kind.is_player() && !self.is_ghost()
    }

    /// How far it is from its cell, in 24ths, before its movement turn in this frame (8.2).
    pub(super) fn behind(&self, frame: u32) -> u8 {
        let frames = if self.in_step && !self.kind.is_animation() {
            (self.arrival + 1).saturating_sub(frame)
        } else {
            0
        };
        (frames * 24 / u32::from(self.duration)) as u8
    }
}

impl Index<Id> for Steam {
    type Output = Actor;
    #[inline(always)]
    fn index(&self, id: Id) -> &Actor {
        &self.actors[id.index()]
    }
}

impl IndexMut<Id> for Steam {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Actor {
        &mut self.actors[id.index()]
    }
}

impl Steam {
    /// Adds an actor to the end of the list, as its cell's occupant.
    pub(super) fn spawn(&mut self, kind: Kind, at: Pos, facing: Dir) -> Id {
        let id = Id::new(self.actors.len());
        self.actors
            .push(Actor::new(kind, at, facing, self.game.actors_made));
        self.game.actors_made = self.game.actors_made.wrapping_add(1);
        self.map.set_occupant(at, Some(id));
        self.schedule.enrol(id);
        id
    }

    /// Gives the actor this position, and makes it the occupant there, whoever that was (12).
    #[inline(always)]
    pub(super) fn place(&mut self, id: Id, at: Pos, log: &mut impl Log) {
        if let Some(other) = self.map.occupant(at).filter(|&other| other != id) {
            self.note(other, Mechanic::Despawn, log);
        }
        let actor = &mut self.actors[id.index()];
        actor.at = at;
        self.map.set_occupant(at, (!actor.vanished).then_some(id));
        if actor.kind.is_block() {
            self.map.revise();
        }
    }

    pub(super) fn is_despawned(&self, id: Id) -> bool {
        self.map.occupant(self[id].at) != Some(id)
    }

    /// Holds or frees an actor, which may have been asleep.
    pub(super) fn set_held(&mut self, id: Id, held: bool) {
        if self[id].held != held {
            self[id].held = held;
            self.schedule.wake(id);
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, id: Id, mechanic: Mechanic, log: &mut impl Log) {
        self.game.glitches.note(mechanic);
        self.report(id, What::Mechanic(mechanic), log);
    }

    #[inline(always)]
    pub(super) fn report(&self, id: Id, what: What, log: &mut impl Log) {
        log.say(|| (self[id].who(), self[id].at, what));
    }
}
