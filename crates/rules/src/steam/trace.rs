//! The Steam fields of a trace.

use super::Steam;
use super::actor::{Actor, Id};
use super::tile::Mark;
use crate::trace::{Globals, Hex, Traced, write_rows, xy};
use chipwright_level::cc2::Terrain;
use chipwright_level::{Color, Dir, Kind, Pos, Tool};
use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

/// All that a trace shows of an actor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TracedActor {
    at: Pos,
    name: &'static str,
    arrows: Option<u8>,
    facing: Option<Dir>,
    active: bool,
    keys: [u8; 4],
    /// In the order printed.
    tools: [Option<Tool>; 4],
}

impl Display for TracedActor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.arrows
            .iter()
            .try_for_each(|arrows| write!(f, "/{arrows:x}"))?;
        self.facing
            .iter()
            .try_for_each(|facing| write!(f, ":{}", facing.letter()))?;
        f.write_str(if self.active { "*" } else { "" })?;
        let keys = [
            ('R', Color::Red),
            ('B', Color::Blue),
            ('Y', Color::Yellow),
            ('G', Color::Green),
        ]
        .map(|(letter, color)| (letter, self.keys[color as usize]));
        let keys = keys
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(letter, count)| format!("{letter}{count}"));
        let held: Vec<String> = keys
            .chain(
                self.tools
                    .iter()
                    .flatten()
                    .map(|tool| format!("{:02x}", tool.code())),
            )
            .collect();
        if held.is_empty() {
            Ok(())
        } else {
            write!(f, "[{}]", held.join(","))
        }
    }
}

fn trace_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Chip => "chip",
        Kind::Melinda => "melinda",
        Kind::MirrorChip => "dchip",
        Kind::MirrorMelinda => "dmelinda",
        Kind::IceBlock => "iceblock",
        Kind::FrameBlock => "frame",
        Kind::Bug => "ant",
        Kind::Paramecium => "centipede",
        Kind::TimidTeeth => "timid",
        Kind::YellowTank => "ytank",
        Kind::FloorMimic => "mimic",
        Kind::RollingBall => "bowl",
        Kind::LitTimeBomb => "tnt",
        Kind::Splash | Kind::Explosion => "fx",
        _ => kind.name(),
    }
}

impl Steam {
    fn traced(&self, id: Id) -> TracedActor {
        let Actor {
            kind,
            at,
            facing,
            memory,
            inventory,
            ..
        } = self[id];
        let inventory = if kind.is_animation() {
            Default::default()
        } else {
            inventory
        };
        let [newest, second, third, oldest] = inventory.tools;
        let tools = if self.fixed.options.cc1_boots {
            [
                Tool::Skates,
                Tool::SuctionBoots,
                Tool::FireBoots,
                Tool::Flippers,
            ]
            .map(|boots| inventory.has(boots).then_some(boots))
        } else {
            [oldest, third, second, newest]
        };
        let is_faceless = kind.is_block()
            || kind.is_animation()
            || matches!(kind, Kind::YellowTank | Kind::LitTimeBomb);
        TracedActor {
            at,
            name: trace_name(kind),
            arrows: (kind == Kind::FrameBlock).then_some(memory.arrows.bits()),
            facing: (!is_faceless).then_some(facing),
            active: self.game.active[0] == Some(id),
            keys: inventory.keys,
            tools,
        }
    }

    fn tiles_text(&self, pos: Pos) -> impl Display {
        fmt::from_fn(move |f| {
            let tile = &self.map[pos];
            let overlay = tile.thin_walls.bits() | u8::from(tile.has(Mark::Canopy)) << 4;
            if overlay != 0 {
                write!(f, "6d/{overlay:02x}+")?;
            }
            f.write_str(if tile.has(Mark::NoSign) { "7f+" } else { "" })?;
            tile.item
                .iter()
                .try_for_each(|item| write!(f, "{:02x}+", item.code()))?;
            match tile.terrain {
                Terrain::CloneMachine(_) => f.write_str("44"),
                Terrain::Railroad(rail) if rail.has_switch() => write!(f, "4f/{}", rail.selected),
                Terrain::Counter(digit) => write!(f, "5c/c{digit}"),
                Terrain::Gate(..) => write!(f, "5c/{}", u8::from(self.is_gate_on(pos))),
                terrain => write!(f, "{:02x}", terrain.code()),
            }
        })
    }

    fn write_cells(&self, before: &Self, out: &mut String) -> fmt::Result {
        let gates = self.fixed.circuits.logic.iter().map(|logic| logic.at);
        let mut suspects: Vec<Pos> = gates
            .filter(|&pos| self.is_gate_on(pos) != before.is_gate_on(pos))
            .collect();
        if self.map.revision != before.map.revision {
            suspects.extend(
                self.map
                    .size
                    .cells()
                    .filter(|&pos| self.map[pos] != before.map[pos]),
            );
        }
        suspects.sort_unstable();
        suspects.dedup();
        for pos in suspects {
            let text = self.tiles_text(pos).to_string();
            if text != before.tiles_text(pos).to_string() {
                write!(out, " {}={text}", xy(pos))?;
            }
        }
        Ok(())
    }

    fn write_actors(&self, before: Option<&Self>, out: &mut String) -> fmt::Result {
        let sight = |steam: &Self| -> Vec<TracedActor> {
            steam.living().map(|id| steam.traced(id)).collect()
        };
        let games = [sight(self), before.map(sight).unwrap_or_default()];
        // Only a cell in which the two lists differ somewhere can have changed.
        let mut cells: BTreeMap<Pos, [Vec<String>; 2]> = BTreeMap::new();
        for place in 0..games[0].len().max(games[1].len()) {
            let pair = [games[0].get(place), games[1].get(place)];
            if pair[0] != pair[1] {
                cells.extend(
                    pair.into_iter()
                        .flatten()
                        .map(|traced| (traced.at, Default::default())),
                );
            }
        }
        for (game, actors) in games.iter().enumerate() {
            for traced in actors {
                if let Some(texts) = cells.get_mut(&traced.at) {
                    texts[game].push(traced.to_string());
                }
            }
        }
        for (pos, [mut now, mut then]) in cells {
            now.sort_unstable();
            then.sort_unstable();
            if now != then {
                write!(out, " {}@{}", xy(pos), now.join("+"))?;
            }
        }
        Ok(())
    }
}

impl Traced for Steam {
    fn write_map(&self, out: &mut String) -> fmt::Result {
        let size = self.map.size;
        writeln!(
            out,
            "{}x{} time={}",
            size.width, size.height, self.game.clock
        )?;
        write_rows(
            out,
            (0..size.height).map(|y| (0..size.width).map(move |x| self.tiles_text(Pos::new(x, y)))),
        )
    }

    fn write_changes(&self, before: Option<&Self>, out: &mut String) -> fmt::Result {
        let mut globals = Globals::of(self, before, out);
        globals.write("chips", |steam| steam.game.chips_needed)?;
        globals.write("bonus", |steam| steam.game.bonus)?;
        globals.write_as(
            "clock",
            |steam| steam.game.clock_stopped,
            |stopped| if stopped { "stop" } else { "run" },
        )?;
        globals.write("rng", |steam| Hex(steam.game.random.state()))?;
        globals.write("blob", |steam| Hex(steam.game.blob_modifier))?;
        globals.write_as("rff", |steam| steam.game.next_random_force, Dir::letter)?;
        if let Some(before) = before {
            self.write_cells(before, out)?;
        }
        self.write_actors(before, out)
    }
}
