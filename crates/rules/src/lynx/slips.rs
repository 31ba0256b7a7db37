//! Sliding, bouncing and overriding (8).

use super::Lynx;
use super::actor::{Actor, Slot};
use crate::compass::bend;
use crate::log::Log;
use crate::{Ignored, Mechanic, What};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Tool};

/// What makes an actor slide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Force {
    Ice,
    Arrow(Dir),
    Dial,
    Teleport,
}

impl Force {
    /// Why Chip's input would be thrown away, if it would.
    pub(super) fn overrules(self, chip: &Actor) -> Option<Ignored> {
        match self {
            Self::Ice | Self::Teleport => Some(Ignored::Sliding),
            Self::Arrow(_) | Self::Dial => (!chip.may_override).then_some(Ignored::NoOverride),
        }
    }
}

impl Lynx {
    /// The table in 8.1.
    #[inline(always)]
    pub(super) fn force_on(&self, actor: &Actor) -> Option<Force> {
        let is_stuck = actor.kind.is_player() && self.game.stuck;
        let (force, resisted) = match self.map[actor.at].tile() {
            Tile::Ice | Tile::IceCorner(_) => (
                Force::Ice,
                self.wears(actor.kind, Tool::Skates) || is_stuck || actor.aimless,
            ),
            Tile::ForceFloor(arrow) => (
                Force::Arrow(arrow),
                self.wears(actor.kind, Tool::SuctionBoots),
            ),
            Tile::RandomForceFloor => (Force::Dial, self.wears(actor.kind, Tool::SuctionBoots)),
            _ => (Force::Teleport, !actor.just_teleported),
        };
        (!resisted && self.game.now > 0).then_some(force)
    }

    /// Gives an actor at rest its slide for this tick.
    #[inline(always)]
    pub(super) fn take_slide(&mut self, slot: Slot) -> Option<Force> {
        let force = self.force_on(&self.slots[slot]);
        let actor = &mut self.slots[slot];
        actor.just_teleported = false;
        actor.slide = force.map(|force| match force {
            Force::Ice | Force::Teleport => actor.facing,
            Force::Arrow(arrow) => arrow,
            Force::Dial => {
                self.game.dial = self.game.dial.right();
                self.game.dial
            }
        });
        force
    }

    /// After a failed attempt (8.2).
    #[inline(always)]
    pub(super) fn bounce(&mut self, slot: Slot) {
        let Actor {
            kind, at, facing, ..
        } = self.slots[slot];
        if let ice @ (Tile::Ice | Tile::IceCorner(_)) = self.map[at].tile()
            && !self.wears(kind, Tool::Skates)
        {
            self.slots[slot].facing = bend(ice, facing.back());
        }
    }

    /// Whenever Chip tries to set off (8.3).
    pub(super) fn update_override(&mut self, slot: Slot, log: &mut impl Log) {
        let Actor {
            kind,
            at,
            intent,
            slide,
            may_override,
            ..
        } = self.slots[slot];
        if intent.is_some() && slide.is_some() && intent != slide {
            self.report(slot, What::Mechanic(Mechanic::Override), log);
        }
        self.slots[slot].may_override = match self.map[at].tile() {
            _ if self.wears(kind, Tool::SuctionBoots) => may_override,
            Tile::ForceFloor(_) | Tile::RandomForceFloor => intent.is_none(),
            Tile::Ice | Tile::IceCorner(_) if !self.wears(kind, Tool::Skates) => may_override,
            _ => false,
        };
    }
}
