//! How far a monster is from the bomb or button that a plan needs it for.
//!
//! A plan is made only when the map changes, so it cannot tell that a monster is being led the right way.

use crate::abstraction::{AbstractMap, Cell, Surface, Traits};
use chipwright_level::{Dir, Kind};
use chipwright_rules::Game;
use std::collections::VecDeque;

/// The greatest distance. Steps beyond half of it count a quarter each.
pub(crate) const FURTHEST: u32 = 40;
const UNREACHED: u8 = u8::MAX;

/// A monster that is wanted in a cell.
#[derive(Clone, Copy)]
pub(crate) struct Lure {
    pub(crate) target: u16,
    /// `None` if any will do.
    pub(crate) kind: Option<Kind>,
}

pub(crate) struct Lures {
    /// For each target that has been asked about, the steps to it from every cell.
    tables: Vec<Vec<u8>>,
}

impl Lures {
    pub(crate) fn new(map: &AbstractMap) -> Self {
        Self {
            tables: vec![Vec::new(); map.cells.len()],
        }
    }

    /// Of the nearest monster that would do.
    pub(crate) fn distance(&mut self, lure: Lure, game: &Game, map: &AbstractMap) -> u32 {
        let table = &mut self.tables[usize::from(lure.target)];
        if table.is_empty() {
            *table = measure(map, lure.target.into());
        }
        let mut least = UNREACHED;
        game.each_actor(|actor| {
            let kind = actor.who.kind;
            if !kind.is_block()
                && !kind.is_player()
                && lure.kind.is_none_or(|wanted| wanted == kind)
            {
                least = least.min(table[map.index(actor.at)]);
            }
        });
        let (least, near) = (u32::from(least), FURTHEST / 2);
        (least.min(near) + least.saturating_sub(near) / 4).min(FURTHEST)
    }
}

/// Whether a cell keeps monsters out whatever the player does.
fn is_shut(cell: &Cell) -> bool {
    matches!(
        cell.surface,
        Surface::Thief | Surface::Fragile | Surface::Exit
    ) || (cell.surface == Surface::Floor && cell.traits.has(Traits::ROUGH))
}

fn measure(map: &AbstractMap, target: usize) -> Vec<u8> {
    let mut table = vec![UNREACHED; map.cells.len()];
    let (mut open, mut teleports) = (VecDeque::from([target]), map.teleports());
    table[target] = 0;
    while let Some(at) = open.pop_front().filter(|&at| table[at] + 1 < UNREACHED) {
        let jumps = match map.cells[at].surface {
            Surface::Teleport => std::mem::take(&mut teleports),
            _ => Vec::new(),
        };
        for to in Dir::ALL
            .into_iter()
            .filter_map(|dir| map.step(at, dir))
            .chain(jumps)
        {
            if table[to] == UNREACHED && !is_shut(&map.cells[to]) {
                table[to] = table[at] + 1;
                open.push_back(to);
            }
        }
    }
    table
}
