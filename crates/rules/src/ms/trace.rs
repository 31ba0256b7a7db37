//! The MS fields of a trace.

use super::Ms;
use super::actor::{Actor, Slide, SlideMode};
use super::terrain::Cell;
use crate::grid::Spot;
use crate::trace::{Globals, Hex, Traced, or_dash, xy};
use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Pos};
use std::fmt::{self, Display, Write};

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lower.is(Tile::Floor) {
            self.upper.fmt(f)
        } else {
            write!(f, "{}/{}", self.upper, self.lower)
        }
    }
}

fn show_slide(slide: Slide) -> String {
    format!(
        "{}:{}",
        if slide.mode == SlideMode::Locked {
            "locked"
        } else {
            "steerable"
        },
        slide.dir.map_or('-', Dir::letter)
    )
}

fn show_sliplist(slips: Vec<(Pos, Dir)>) -> String {
    let entries: Vec<String> = slips
        .iter()
        .map(|&(at, dir)| format!("{}{}", xy(at), dir.letter()))
        .collect();
    or_dash((!slips.is_empty()).then(|| entries.join("+")))
}

impl Traced for Ms {
    fn write_map(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "time={}", self.game.time_limit)?;
        crate::trace::write_rows(out, self.map.0.chunks(32))
    }

    fn write_changes(&self, before: Option<&Self>, out: &mut String) -> fmt::Result {
        let mut globals = Globals::of(self, before, out);
        globals.write_cc1_inventory()?;
        globals.write("rng", |ms| Hex(ms.game.random.state()))?;
        globals.write_as("chip", |ms| ms.chip.at.pos(), xy)?;
        globals.write_as(
            "slide",
            |ms| ms.chip.slide,
            |slide| or_dash(slide.map(show_slide)),
        )?;
        globals.write_as("goal", Ms::goal, |goal| {
            or_dash(goal.map(|(x, y)| format!("{x},{y}")))
        })?;
        globals.write_as(
            "slip",
            |ms| ms.sliplist().map(|slip| (slip.at, slip.dir)).collect(),
            show_sliplist,
        )?;

        if let Some(before) = before
            .filter(|before| bytemuck::bytes_of(&before.map.0) != bytemuck::bytes_of(&self.map.0))
        {
            for spot in Spot::all() {
                let (new, old) = (self.map[spot], before.map[spot]);
                if new != old
                    && (new.upper.tile(), new.lower.tile()) != (old.upper.tile(), old.lower.tile())
                {
                    write!(out, " {}={new}", xy(spot.pos()))?;
                }
            }
        }

        // Both lists are in rising order of number, and new monsters have the highest.
        let show = |out: &mut String, new: &Actor| {
            write!(
                out,
                " {}:{}@{}{}",
                new.number,
                new.kind.name(),
                xy(new.at.pos()),
                new.facing.letter()
            )
        };
        let mut monsters = self.listed_monsters().peekable();
        for old in before.into_iter().flat_map(Ms::listed_monsters) {
            match monsters.next_if(|new| new.number == old.number) {
                None => write!(out, " {}:", old.number)?,
                Some(new) if (new.at, new.facing) != (old.at, old.facing) => show(out, new)?,
                Some(_) => {}
            }
        }
        monsters.try_for_each(|new| show(out, new))
    }
}
