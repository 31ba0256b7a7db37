//! What blocks, monsters and buttons can be brought to do.

use super::{Claim, GIVEN, LUCK, Occupant, RelaxedGraph, SUSPECTED, cost};
use crate::abstraction::controls::Control;
use crate::abstraction::{AbstractMap, Content, Surface, Traits};
use chipwright_level::{Dir, Kind, Sides, Tool};
use chipwright_rules::Game;

impl RelaxedGraph {
    pub(super) fn note_actors(&mut self, game: &Game, map: &AbstractMap) {
        for cell in self.occupied.drain(..) {
            self.occupants[cell] = Occupant::None;
        }
        self.monsters_cross = [false; 2];
        self.monsters = 0;
        game.each_actor(|actor| {
            let (cell, kind) = (map.index(actor.at), actor.who.kind);
            match kind {
                Kind::LitTimeBomb => self.find_ammunition(Tool::TimeBomb, GIVEN),
                Kind::RollingBall => self.find_ammunition(Tool::BowlingBall, GIVEN),
                _ => {}
            }
            let is_stopped = || {
                map.step(cell, actor.facing)
                    .is_none_or(|ahead| self.bar_to_monsters(ahead, map) != Some(GIVEN))
            };
            let occupant = match kind {
                _ if actor.active
                    || kind.is_animation()
                    || map.cells[cell].surface == Surface::Wall =>
                {
                    return;
                }
                Kind::IceBlock => Occupant::LightBlock(Sides::ALL),
                Kind::FrameBlock => Occupant::LightBlock(actor.arrows),
                Kind::Tank
                    if !self.controls.circuits[self.controls.tanks[0]].runs_itself
                        && is_stopped() =>
                {
                    Occupant::Tank(actor.facing, 0)
                }
                Kind::YellowTank => Occupant::Tank(actor.facing, 1),
                _ if self.controls.is_held[cell] => Occupant::Other,
                _ => Occupant::None,
            };
            if occupant != Occupant::None {
                self.occupants[cell] = occupant;
                self.occupied.push(cell);
            }
            if !kind.is_block() && !kind.is_player() {
                self.note_monster(kind);
                self.monsters += 1;
                self.facts
                    .offer(self.fact(Claim::Monster(cell)), GIVEN, LUCK, 0);
            } else if kind.is_block() && actor.sliding {
                self.facts
                    .schedule(self.fact(Claim::Block(cell)), GIVEN, GIVEN, 0);
            }
        });
    }

    fn note_monster(&mut self, kind: Kind) {
        self.monsters_cross[0] |= matches!(kind, Kind::Glider | Kind::Ghost);
        self.monsters_cross[1] |= matches!(kind, Kind::Fireball | Kind::Ghost);
    }

    fn is_down(&self, button: usize, map: &AbstractMap) -> bool {
        map.cells[button].block || self.occupants[button] != Occupant::None
    }

    /// Whether a gate or trap will let the player by as things are.
    pub(super) fn is_open(&self, cell: usize, map: &AbstractMap) -> bool {
        let circuit = &self.controls.circuits[self.controls.circuit_of(cell)];
        let mut held = circuit
            .any
            .iter()
            .filter(|control| control.is_held)
            .map(|control| control.button);
        let is_beside = |button: usize| {
            Dir::ALL
                .into_iter()
                .any(|dir| map.beside(cell, dir) == button)
        };
        if circuit.runs_itself {
            true
        } else if !self.is_steam && map.cells[cell].surface == Surface::Trap {
            held.any(|button| self.is_down(button, map))
        } else if map.cells[cell].traits.has(Traits::SHUT) {
            // In Steam a step begins before its button is released.
            map.cells[cell].surface == Surface::Gate
                && held.any(|button| is_beside(button) && !self.is_down(button, map))
        } else {
            // What the player's own weight holds open will shut.
            !self.controls.is_held[self.start]
                || (is_beside(self.start) && map.cells[cell].surface == Surface::Gate)
                || !held
                    .chain(circuit.all.iter().copied())
                    .any(|button| button == self.start)
        }
    }

    /// Sets up the ways of working each circuit.
    pub(super) fn offer_circuits(&mut self, map: &AbstractMap) {
        let (controls, mut partials) = (self.controls.clone(), 0);
        for (number, circuit) in controls.circuits.iter().enumerate() {
            let fact = self.fact(Claim::Circuit(number));
            if circuit.runs_itself {
                self.facts.grant(fact);
                continue;
            }
            if circuit.is_green {
                self.facts
                    .offer(fact, GIVEN, self.fact(Claim::Circuit(controls.green)), 0);
            }
            for &Control { button, is_held } in &circuit.any {
                let is_down = map.cells[button].block;
                let is_enough = !is_held || is_down || self.status.players > 1;
                if is_enough {
                    self.facts.offer(fact, GIVEN, button, cost::PRESS);
                }
                if !is_down {
                    self.facts
                        .offer(fact, GIVEN, self.fact(Claim::Block(button)), self.fill_cost);
                    self.facts
                        .offer(fact, GIVEN, self.fact(Claim::Monster(button)), cost::LUCK);
                }
            }
            // A rule has two conditions at most, so each button gets a fact of its own.
            let mut so_far = GIVEN;
            for &button in circuit
                .all
                .iter()
                .filter(|&&button| !map.cells[button].block)
            {
                let partial = self.fact(Claim::Partial(partials));
                self.facts.offer_after(
                    partial,
                    so_far,
                    self.fact(Claim::Block(button)),
                    self.fill_cost,
                );
                (so_far, partials) = (partial, partials + 1);
            }
            if so_far != GIVEN {
                self.facts.offer(fact, GIVEN, so_far, 0);
            }
        }
    }

    pub(super) fn offer_clones(&mut self, map: &AbstractMap) {
        for cloner in &self.controls.clone().cloners {
            let circuit = self.fact(Claim::Circuit(self.controls.circuit_of(cloner.cell)));
            if cloner.kind.is_block() {
                if let Some(rest) = self.pushes.rest(cloner.cell, cloner.facing) {
                    self.facts
                        .offer(self.fact(Claim::Block(rest)), GIVEN, circuit, cost::SHOVE);
                }
            } else if let Some(exit) = map.step(cloner.cell, cloner.facing) {
                self.note_monster(cloner.kind);
                self.facts
                    .offer_after(self.fact(Claim::Monster(exit)), LUCK, circuit, 0);
            }
        }
    }

    /// Where the blocks come to rest that the clone machines can be made to give.
    pub(crate) fn cloned_blocks(&self) -> Vec<usize> {
        let fires = |cell: usize| self.holds(Claim::Circuit(self.controls.circuit_of(cell)));
        let cloners = self.controls.cloners.iter();
        cloners
            .filter(|cloner| cloner.kind.is_block() && fires(cloner.cell))
            .filter_map(|cloner| self.pushes.rest(cloner.cell, cloner.facing))
            .collect()
    }

    pub(super) fn follow_block(&mut self, at: usize, map: &AbstractMap) {
        let (from, toll) = (
            self.fact(Claim::Block(at)),
            if map.cells[at].is_sink() {
                self.fill_cost
            } else {
                cost::PUSH
            },
        );
        for dir in Dir::ALL {
            if self.tools.has_hook
                && let (Some(rest), Some(ahead)) =
                    (self.pushes.rest(at, dir), map.pulling_place(at, dir))
            {
                self.facts.offer(
                    self.fact(Claim::Block(rest)),
                    from,
                    ahead,
                    toll + cost::SHOVE,
                );
            }
            if let (Some(rest), Some(behind)) =
                (self.pushes.rest(at, dir), map.step(at, dir.back()))
            {
                let slides = matches!(map.cells[at].surface, Surface::Ice | Surface::Force(_))
                    && !map.cells[at].block;
                let needs = if slides { GIVEN } else { behind };
                self.facts
                    .offer(self.fact(Claim::Block(rest)), from, needs, toll);
                // The player never stands on a slide, but may push a block in coming off it.
                if !slides
                    && map.cells[behind].slides()
                    && let Some(start) = slide_start(map, behind, dir)
                {
                    self.facts.offer(
                        self.fact(Claim::Block(rest)),
                        from,
                        start,
                        toll + cost::SHOVE,
                    );
                }
            }
        }
    }

    /// What must hold for a monster to enter a cell, or `None` if it never can. The player clears whatever it enters.
    fn bar_to_monsters(&self, to: usize, map: &AbstractMap) -> Option<usize> {
        let cell = &map.cells[to];
        Some(match cell.surface {
            Surface::Thief | Surface::Fragile | Surface::Exit | Surface::Slime => return None,
            Surface::Floor if cell.traits.has(Traits::ROUGH) => return None,
            Surface::Fire if !self.monsters_cross[1] => return None,
            Surface::Water if !self.monsters_cross[0] => to,
            Surface::Dirt | Surface::Door(_) | Surface::Socket => to,
            _ if cell.block || matches!(cell.content, Content::Chip | Content::Tool(_)) => to,
            Surface::Gate if !self.is_open(to, map) => {
                self.fact(Claim::Circuit(self.controls.circuit_of(to)))
            }
            _ => GIVEN,
        })
    }

    /// A monster is taken to go wherever it could be steered.
    pub(super) fn follow_monster(&mut self, at: usize, map: &AbstractMap) {
        let from = self.fact(Claim::Monster(at));
        let surface = map.cells[at].surface;
        let circuit = self.controls.circuit_of(at);
        let is_trapped = surface == Surface::Trap && !self.is_open(at, map);
        if let (Surface::Teleport, Ok(place)) = (
            surface,
            self.teleports
                .binary_search_by_key(&at, |teleport| teleport.cell),
        ) {
            let next = self.teleports[self.teleports[place].next].cell;
            self.facts
                .schedule(self.fact(Claim::Monster(next)), from, GIVEN, 0);
        }
        for dir in Dir::ALL
            .into_iter()
            .filter(|&dir| !matches!(surface, Surface::Force(Some(arrow)) if arrow != dir))
        {
            let Some(to) = map.step(at, dir) else {
                continue;
            };
            let fact = self.fact(Claim::Monster(to));
            match self.bar_to_monsters(to, map) {
                Some(_) if is_trapped => {
                    self.facts
                        .offer(fact, from, self.fact(Claim::Circuit(circuit)), cost::PRESS);
                    // The player's own foot is enough to free somebody else.
                    for control in &self.controls.circuits[circuit].any {
                        self.facts.offer(fact, from, control.button, cost::PRESS);
                    }
                }
                Some(GIVEN) => self.facts.schedule(
                    fact,
                    from,
                    GIVEN,
                    1 + self.fill_cost * u32::from(map.cells[at].content == Content::Bomb),
                ),
                Some(needs) => self.facts.offer(fact, from, needs, cost::PRESS),
                None if self.is_steam => self.facts.offer(fact, from, SUSPECTED, cost::SUSPECTED),
                None => {}
            }
        }
    }
}

/// The cell from which a player could slide out of this one going `dir`, or [`GIVEN`] if it may be any of several.
fn slide_start(map: &AbstractMap, mut at: usize, mut dir: Dir) -> Option<usize> {
    // Ice may go round in a ring.
    for _ in 0..200 {
        match map.cells[at].surface {
            Surface::Teleport => return Some(GIVEN),
            Surface::Ice => dir = map.bend(at, dir.back()).back(),
            Surface::Force(Some(arrow)) if arrow == dir => return Some(GIVEN),
            _ => return Some(at),
        }
        at = map.step(at, dir.back())?;
    }
    None
}
