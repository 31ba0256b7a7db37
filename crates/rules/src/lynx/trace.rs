//! The Lynx fields of a trace.

use super::Lynx;
use super::actor::Slot;
use crate::grid::{Packed, Spot};
use crate::trace::{Globals, Hex, Traced, write_rows, xy};
use chipwright_level::{Dir, Kind};
use std::fmt::{self, Write};

impl Lynx {
    /// A slot's kind, cell and facing. A change of distance alone prints nothing.
    fn traced(&self, slot: Slot) -> Option<(&'static str, Spot, char)> {
        let actor = self.slots.get(slot).filter(|actor| !actor.hidden)?;
        let kind = match actor.kind {
            Kind::Chip => "chip",
            Kind::Splash | Kind::Explosion => "fx",
            kind => kind.name(),
        };
        Some((
            kind,
            actor.at,
            if actor.aimless {
                '-'
            } else {
                actor.facing.letter()
            },
        ))
    }
}

impl Traced for Lynx {
    fn write_map(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "time={}", self.game.time_limit)?;
        write_rows(out, self.map.0.chunks(32))
    }

    fn write_changes(&self, before: Option<&Self>, out: &mut String) -> fmt::Result {
        let mut globals = Globals::of(self, before, out);
        globals.write_cc1_inventory()?;
        globals.write("rng", |lynx| Hex(lynx.game.blobs.state()))?;
        globals.write("walk", |lynx| Hex(lynx.game.walkers.state()))?;
        globals.write_as("dial", |lynx| lynx.game.dial, Dir::letter)?;
        if let Some(before) = before.filter(|before| before.game.revision != self.game.revision) {
            for spot in Spot::all().filter(|&spot| self.shown(spot) != before.shown(spot)) {
                write!(out, " {}={}", xy(spot.pos()), Packed::of(self.shown(spot)))?;
            }
        }
        for slot in 0..self
            .slots
            .len()
            .max(before.map_or(0, |before| before.slots.len()))
        {
            match self.traced(slot) {
                now if now == before.and_then(|before| before.traced(slot)) => {}
                Some((kind, at, facing)) => write!(
                    out,
                    " {slot}:{kind}@{}{facing}{}",
                    xy(at.pos()),
                    self.distance(slot)
                )?,
                None => write!(out, " {slot}:")?,
            }
        }
        Ok(())
    }
}
