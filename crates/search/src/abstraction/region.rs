//! The cells that the player can walk among without changing anything that matters.

use crate::abstraction::{AbstractMap, Cell, Content, Surface, Traits};
use chipwright_level::{Button, Dir, Kind, Tool};
use chipwright_rules::Game;

pub(crate) const UNREACHED: u16 = u16::MAX;

/// What counts as plain ground in one game.
pub(crate) struct Passability {
    /// A bit for each tool held.
    tools: u16,
    keys: [i32; 4],
    barred_by: Traits,
    /// Cells to be entered only on purpose, whatever they look like.
    pub(crate) barred: Vec<bool>,
    /// Whether ice, teleports, gates and all else that may let the player by count as plain too.
    pub(crate) roams: bool,
    teleports: Vec<usize>,
}

impl Passability {
    pub(crate) fn new(map: &AbstractMap) -> Self {
        Self {
            tools: 0,
            keys: [0; 4],
            barred_by: Traits::NONE,
            barred: vec![false; map.cells.len()],
            roams: false,
            teleports: map.teleports(),
        }
    }

    pub(crate) fn update(&mut self, game: &Game, map: &AbstractMap, suspected: &[bool]) {
        let status = game.status();
        self.tools = status
            .tools
            .iter()
            .flatten()
            .fold(0, |tools, &tool| tools | 1 << tool as u8);
        self.keys = status.keys;
        self.barred.copy_from_slice(suspected);
        self.barred_by = Traits::NO_CHIP;
        game.each_actor(|actor| match actor.who.kind {
            Kind::Melinda if actor.active => {
                self.tools |= 1 << Tool::Skates as u8;
                self.barred_by = if self.has(Tool::HikingBoots) {
                    Traits::NO_MELINDA
                } else {
                    Traits::barring(Kind::Melinda)
                };
            }
            Kind::Tank | Kind::YellowTank if actor.behind == 0 => {
                self.barred[map.index(actor.at)] = true
            }
            _ => {}
        });
    }

    #[inline]
    fn has(&self, tool: Tool) -> bool {
        self.tools >> tool as u8 & 1 != 0
    }

    /// Whether who the player is, or what it carries, keeps it out.
    #[inline]
    pub(crate) fn is_barred_from(&self, cell: &Cell) -> bool {
        cell.traits.has(self.barred_by)
            || match cell.content {
                Content::ToolSign(tool) => self.has(tool),
                Content::KeySign(color) => self.keys[color as usize] > 0,
                _ => false,
            }
    }

    /// Whether the player could stand on this terrain, and leave it at will.
    #[inline]
    pub(crate) fn bears(&self, cell: &Cell) -> bool {
        let wears = |boots: Tool| self.has(boots);
        match cell.surface {
            _ if self.is_barred_from(cell) => false,
            Surface::Floor | Surface::Dirt | Surface::NoBlocks | Surface::Button(Button::Brown) => {
                true
            }
            Surface::Gate => {
                !cell.traits.has(Traits::SHUT)
                    || (cell.traits.has(Traits::BURNS) && wears(Tool::FireBoots))
            }
            Surface::Rail(_) => wears(Tool::RailroadSign),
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
        if self.roams {
            return self.may_cross(cell);
        }
        !cell.block && cell.content.is_idle() && self.bears(cell) && !self.barred[index]
    }

    fn may_cross(&self, cell: &Cell) -> bool {
        let is_device = matches!(
            cell.surface,
            Surface::Button(_)
                | Surface::Gate
                | Surface::Trap
                | Surface::Rail(_)
                | Surface::Swivel(_)
        );
        !cell.block
            && !matches!(cell.content, Content::Bomb | Content::Tool(_))
            && (is_device || cell.slides() || self.bears(cell))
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

    /// Each of these directions that leads into `cell` from the region, with the cell that it leads from.
    pub(crate) fn ways_into(
        &self,
        map: &AbstractMap,
        cell: usize,
        dirs: impl IntoIterator<Item = Dir>,
    ) -> impl Iterator<Item = (usize, Dir)> {
        dirs.into_iter()
            .filter_map(move |dir| Some((map.step(cell, dir.back())?, dir)))
            .filter(|way| self.distances[way.0] != UNREACHED)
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
            if passability.roams && map.cells[at].surface == Surface::Teleport {
                for &to in &passability.teleports {
                    if self.distances[to] == UNREACHED {
                        self.distances[to] = self.distances[at] + 1;
                        self.cells.push(to);
                    }
                }
            }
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
