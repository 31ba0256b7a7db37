//! The cells that the player can walk among without changing anything that matters.

use crate::abstraction::{AbstractMap, Cell, Surface};
use chipwright_level::{Button, Dir, Kind, Tool};
use chipwright_rules::Game;

pub(crate) const UNREACHED: u16 = u16::MAX;

/// What counts as plain ground in one game.
pub(crate) struct Passability {
    boots: [bool; 4],
    shuns_rough: bool,
    /// Cells to be entered only on purpose, whatever they look like.
    pub(crate) barred: Vec<bool>,
}

impl Passability {
    pub(crate) fn new(map: &AbstractMap) -> Self {
        Self {
            boots: [false; 4],
            shuns_rough: false,
            barred: vec![false; map.cells.len()],
        }
    }

    pub(crate) fn update(&mut self, game: &Game, map: &AbstractMap, suspected: &[bool]) {
        let tools = game.status().tools;
        self.boots = Tool::BOOTS.map(|boots| tools.contains(&Some(boots)));
        self.barred.copy_from_slice(suspected);
        self.shuns_rough = false;
        game.each_actor(|actor| match actor.who.kind {
            Kind::Melinda if actor.active => {
                (self.boots[Tool::Skates as usize], self.shuns_rough) =
                    (true, !tools.contains(&Some(Tool::HikingBoots)))
            }
            Kind::Tank | Kind::YellowTank if actor.behind == 0 => {
                self.barred[map.index(actor.at)] = true
            }
            _ => {}
        });
    }

    /// Whether the player could stand on this terrain, and leave it at will.
    #[inline]
    pub(crate) fn bears(&self, cell: &Cell) -> bool {
        let wears = |boots: Tool| self.boots[boots as usize];
        match cell.surface {
            _ if cell.is_rough && self.shuns_rough => false,
            Surface::Floor | Surface::Dirt | Surface::NoBlocks | Surface::Button(Button::Brown) => {
                true
            }
            Surface::Mechanism => cell.setting == 0,
            Surface::Water => wears(Tool::Flippers),
            Surface::Fire => wears(Tool::FireBoots),
            Surface::Ice => wears(Tool::Skates),
            Surface::Force(_) => wears(Tool::SuctionBoots),
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn is_plain(&self, map: &AbstractMap, index: usize) -> bool {
        let cell = &map.cells[index];
        !cell.block && cell.content.is_idle() && self.bears(cell) && !self.barred[index]
    }
}

pub(crate) struct Region {
    /// By cell, the moves from the first.
    pub(crate) distances: Vec<u16>,
    /// Nearest first.
    pub(crate) cells: Vec<usize>,
}

impl Region {
    pub(crate) fn new(map: &AbstractMap) -> Self {
        Self {
            distances: vec![UNREACHED; map.cells.len()],
            cells: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self, start: usize) {
        self.cells
            .drain(..)
            .for_each(|cell| self.distances[cell] = UNREACHED);
        self.cells.push(start);
        self.distances[start] = 0;
    }

    /// Spreads over plain ground. With a `limit`, it stops this many moves beyond that cell.
    pub(crate) fn flood(
        &mut self,
        map: &AbstractMap,
        passability: &Passability,
        start: usize,
        limit: Option<(usize, u16)>,
    ) {
        self.clear(start);
        let (target, margin) = limit.unwrap_or_default();
        let mut furthest = if target == start { margin } else { UNREACHED };
        let mut place = 0;
        while let Some(&at) = self
            .cells
            .get(place)
            .filter(|&&at| self.distances[at] < furthest)
        {
            place += 1;
            for to in Dir::ALL.into_iter().filter_map(|dir| map.step(at, dir)) {
                if to == target && furthest == UNREACHED {
                    furthest = self.distances[at].saturating_add(margin);
                }
                if self.distances[to] == UNREACHED && passability.is_plain(map, to) {
                    self.distances[to] = self.distances[at] + 1;
                    self.cells.push(to);
                }
            }
        }
    }
}
