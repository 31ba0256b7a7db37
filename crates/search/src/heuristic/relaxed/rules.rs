//! What follows from the player or a block being in a cell.

use super::{Ability, Fact, GIVEN, LUCK, RelaxedGraph, SUSPECTED, cost};
use crate::abstraction::pushes::teleport_exit;
use crate::abstraction::{AbstractMap, Content, Surface};
use chipwright_level::{Dir, Tool};
use chipwright_rules::Status;

impl RelaxedGraph {
    pub(super) fn reach_cell(&mut self, at: usize, map: &AbstractMap, status: &Status) {
        let cell = map.cells[at];
        self.area += 1;
        if self
            .goal
            .map_or(matches!(cell.surface, Surface::Exit), |goal| goal == at)
        {
            self.exit.get_or_insert(at);
            return;
        }
        if cell.block {
            self.blocks.push(at);
        }
        match cell.content {
            Content::Chip => {
                self.chips.push(at);
                if self.chips.len() as i32 == status.chips {
                    self.offer(self.ability(Ability::Chips), at, GIVEN, 0);
                }
            }
            Content::Key(color) => {
                self.keys[color as usize].push(at);
                self.offer(self.ability(Ability::Key(color)), at, GIVEN, 0);
            }
            Content::Tool(tool) if Tool::BOOTS.contains(&tool) => {
                self.boots += u32::from(!status.tools.contains(&Some(tool)));
                self.offer(self.ability(Ability::Boots(tool)), at, GIVEN, 0);
            }
            _ => {}
        }
        for dir in Dir::ALL {
            self.walk(at, at, dir, map);
        }
    }

    /// Offers the cell in which a move from `at` ends.
    #[inline]
    pub(super) fn walk(&mut self, from: Fact, mut at: usize, mut dir: Dir, map: &AbstractMap) {
        let arrow = match map.cells[at].surface {
            Surface::Force(arrow) => arrow,
            _ => None,
        };
        let suction = self.ability(Ability::Boots(Tool::SuctionBoots));
        if arrow == Some(dir.back()) && !self.facts[suction].holds {
            let is_free = |&to: &usize| {
                matches!(
                    map.cells[to].surface,
                    Surface::Floor | Surface::Dirt | Surface::Force(_) | Surface::Exit
                )
            };
            if let Some(to) = map.step(at, dir).filter(is_free) {
                self.offer(to, from, suction, 1);
                self.offer(to, from, SUSPECTED, cost::FILL);
            }
            return;
        }
        // Only a player who is already sliding may override a force floor.
        let mut is_sliding = arrow == Some(dir)
            || matches!(
                map.cells[at].surface,
                Surface::Force(None) | Surface::Teleport
            );
        // Slides can go round for ever.
        for _ in 0..200 {
            let Some(to) = map.step(at, dir) else {
                return;
            };
            let cell = &map.cells[to];
            at = to;
            match cell.surface {
                _ if cell.block => return self.shove(from, to, dir, map),
                _ if self.suspected[to] => return self.offer(to, from, SUSPECTED, 1),
                Surface::Floor if !matches!(cell.content, Content::Bomb) => {
                    return self.offer(to, from, GIVEN, 1);
                }
                Surface::Ice => {
                    self.offer(
                        to,
                        from,
                        if cell.is_pickup() {
                            GIVEN
                        } else {
                            self.ability(Ability::Boots(Tool::Skates))
                        },
                        1,
                    );
                    if self.grips_ice {
                        return;
                    }
                    dir = map.bend(to, dir);
                }
                Surface::Force(Some(arrow)) => {
                    let may_stop = |next: usize| {
                        map.cells[next].block
                            || matches!(
                                map.cells[next].surface,
                                Surface::Door(_) | Surface::Socket | Surface::Mechanism
                            )
                    };
                    if is_sliding || cell.is_pickup() || map.step(to, arrow).is_none_or(may_stop) {
                        return self.offer(to, from, GIVEN, 1);
                    }
                    self.offer(to, from, suction, 1);
                    dir = arrow;
                }
                Surface::Teleport if self.is_steam => {
                    return Dir::ALL.into_iter().for_each(|dir| {
                        self.offer(self.ability(Ability::AnyTeleport(dir)), from, GIVEN, 2)
                    });
                }
                Surface::Teleport => {
                    self.offer(
                        self.ability(Ability::AnyTeleport(dir)),
                        from,
                        GIVEN,
                        cost::ODD_TELEPORT,
                    );
                    at = teleport_exit(map, &self.teleports, to, dir);
                }
                _ => return self.enter(from, to, 1, map),
            }
            is_sliding = true;
        }
    }

    /// Offers a cell on whatever terms its terrain sets.
    fn enter(&mut self, from: Fact, to: usize, cost: u32, map: &AbstractMap) {
        let cell = &map.cells[to];
        let boots = |boots: Tool| self.ability(Ability::Boots(boots));
        let (needs, toll, fallback) = match cell.surface {
            _ if matches!(cell.content, Content::Bomb) => {
                (self.block_fact(to), cost::FILL, Some((LUCK, cost::LUCK)))
            }
            Surface::Water => (
                self.block_fact(to),
                cost::FILL,
                Some((boots(Tool::Flippers), cost)),
            ),
            Surface::Slime => (self.block_fact(to), cost::FILL, None),
            Surface::Fire => (boots(Tool::FireBoots), 0, None),

            Surface::Door(color) => (self.ability(Ability::Key(color)), cost::DOOR, None),
            Surface::Socket => (self.ability(Ability::Chips), 0, None),
            Surface::Trap if self.is_steam && self.traps.iter().all(|link| link.1 != to) => {
                (GIVEN, cost::FILL, None)
            }
            Surface::Trap => (self.open_fact(to), 0, Some((LUCK, cost::LUCK))),
            Surface::Fragile => (GIVEN, cost::FRAGILE, None),
            Surface::Thief => (GIVEN, cost::THIEF, None),
            _ => (GIVEN, 0, None),
        };
        self.offer(to, from, needs, cost + toll);
        if let Some((needs, cost)) = fallback {
            self.offer(to, from, needs, cost);
        }
    }

    /// A block lets the player in if it has somewhere to go.
    fn shove(&mut self, from: Fact, block: usize, dir: Dir, map: &AbstractMap) {
        let Some(next) = map.step(block, dir) else {
            return;
        };
        let beyond = &map.cells[next];
        if matches!(beyond.surface, Surface::Thief | Surface::NoBlocks) && !self.is_steam {
            return;
        }
        let must_be_cleared = beyond.block
            || matches!(
                beyond.surface,
                Surface::Dirt | Surface::Door(_) | Surface::Socket | Surface::Fragile
            )
            || beyond.content == Content::Chip;
        let needs = if must_be_cleared && !self.is_steam {
            next
        } else {
            GIVEN
        };
        if needs == GIVEN {
            self.enter(from, block, cost::SHOVE, map)
        } else {
            self.offer(block, from, needs, cost::SHOVE)
        }
        if let Some(rest) = self.pushes.rest(block, dir).filter(|_| self.has_sinks) {
            self.offer(self.block_fact(rest), from, needs, cost::SHOVE);
        }
    }

    pub(super) fn reach_with_block(&mut self, at: usize, map: &AbstractMap) {
        for dir in Dir::ALL {
            if let (Some(rest), Some(behind)) =
                (self.pushes.rest(at, dir), map.step(at, dir.back()))
            {
                let is_sunk = map.cells[at].is_sink();
                self.offer(
                    self.block_fact(rest),
                    self.block_fact(at),
                    behind,
                    if is_sunk { cost::FILL } else { cost::PUSH },
                );
            }
        }
    }
}
