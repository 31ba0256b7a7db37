//! What follows from the player being in a cell.

use super::{AMMUNITION, BLOCKS, Claim, Fact, GIVEN, Occupant, RelaxedGraph, SUSPECTED, cost};
use crate::abstraction::{AbstractMap, Content, Surface, Traits};
use chipwright_level::{Dir, Tool};

/// Slides can go round for ever.
const LONGEST_SLIDE: usize = 200;

impl RelaxedGraph {
    /// Begins the wavefront at a player's cell.
    pub(super) fn set_out(&mut self, cell: usize, map: &AbstractMap) {
        match map.cells[cell].surface {
            // It must be left and entered again.
            Surface::Exit if self.subgoal.or(self.goal) != Some(cell) => Dir::ALL
                .into_iter()
                .for_each(|dir| self.walk(GIVEN, cell, dir, map)),
            Surface::Trap => {
                self.pass_device(cell, GIVEN, 0, map);
                if self.is_lenient {
                    self.facts.offer(cell, GIVEN, SUSPECTED, 0);
                }
            }
            _ => self.facts.schedule(cell, GIVEN, GIVEN, 0),
        }
    }

    #[inline]
    pub(super) fn follow_player(&mut self, at: usize, map: &AbstractMap) {
        let cell = &map.cells[at];
        let is_exit = matches!(cell.surface, Surface::Exit);
        if self
            .subgoal
            .or(self.goal)
            .map_or(is_exit, |goal| goal == at)
        {
            return self.facts.schedule(self.fact(Claim::Goal), at, GIVEN, 0);
        } else if is_exit {
            return;
        }
        let [from, needs] = self.facts.support(at);
        self.spent[at] = self.spent[from];
        let currency = match cell.surface {
            Surface::Door(color) => Some(color as usize),
            _ => (cell.is_sink() && needs == self.fact(Claim::Block(at))).then_some(BLOCKS),
        };
        if let Some(currency) = currency {
            self.spent[at][currency] = self.spent[at][currency].saturating_add(1);
        }
        if cell.block {
            self.blocks.push(at);
        }
        match cell.content {
            Content::Chip => {
                self.chips.push(at);
                if self.chips.len() as i32 == self.status.chips {
                    self.facts.schedule(self.fact(Claim::Chips), at, GIVEN, 0);
                }
            }
            Content::Key(color) => {
                self.keys[color as usize].push(at);
                self.facts
                    .schedule(self.fact(Claim::Key(color)), at, GIVEN, 0);
            }
            Content::Tool(tool) => {
                self.tools.find(tool, at, &mut self.facts);
                self.find_ammunition(tool, at);
            }
            _ => {}
        }
        if cell.traits.has(Traits::MORPHS) {
            self.facts.schedule(self.fact(Claim::Morph), at, GIVEN, 0);
        }
        let is_level = !matches!(cell.surface, Surface::Force(_) | Surface::Rail(_));
        for dir in Dir::ALL {
            match map.step(at, dir) {
                // Most steps are from floor to floor.
                Some(to)
                    if is_level
                        && map.cells[to].is_bare_floor()
                        && !self.suspected[to]
                        && self.occupants[to] == Occupant::None =>
                {
                    self.facts.schedule(to, at, GIVEN, 1)
                }
                Some(_) => self.walk(at, at, dir, map),
                None if self.tools.has_time_bombs
                    && !map.cells[map.beside(at, dir)].is_indestructible() =>
                {
                    self.clear_with(Tool::TimeBomb, map.beside(at, dir), at, cost::LUCK)
                }
                None => {}
            }
        }
    }

    /// Notes a tool that is held, or has been reached, if it is one that clears a cell.
    pub(super) fn find_ammunition(&mut self, tool: Tool, at: Fact) {
        if let Some(kind) = AMMUNITION.iter().position(|&other| other == tool) {
            self.ammunition[kind].push(at);
            self.facts
                .schedule(self.fact(Claim::Ammunition(kind)), at, GIVEN, 0);
        }
    }

    /// Offers a cell that a time bomb or a bowling ball would clear.
    fn clear_with(&mut self, tool: Tool, cell: usize, from: Fact, cost: u32) {
        let kind = usize::from(tool == AMMUNITION[1]);
        self.facts
            .offer(cell, from, self.fact(Claim::Ammunition(kind)), cost);
    }

    fn offer_with(&mut self, cell: usize, from: Fact, tool: Tool, cost: u32) {
        self.tools.offer(cell, from, tool, cost, &mut self.facts);
    }

    /// Offers the cell in which a move from `at` ends.
    fn walk(&mut self, from: Fact, mut at: usize, mut dir: Dir, map: &AbstractMap) {
        let needed = match map.cells[at].surface {
            Surface::Force(Some(arrow)) if arrow == dir.back() => Some(Tool::SuctionBoots),
            Surface::Rail(closed) if closed.has(dir) => Some(Tool::RailroadSign),
            _ => None,
        };
        if let Some(tool) = needed.filter(|&tool| !self.tools.is_everywhere(tool)) {
            let is_free = |&to: &usize| {
                matches!(
                    map.cells[to].surface,
                    Surface::Floor
                        | Surface::Dirt
                        | Surface::Force(_)
                        | Surface::Rail(_)
                        | Surface::Exit
                )
            };
            if let Some(to) = map.step(at, dir).filter(is_free) {
                self.offer_with(to, from, tool, 1);
                if tool == Tool::SuctionBoots {
                    self.facts.offer(to, from, SUSPECTED, self.fill_cost);
                }
            }
            return;
        }
        // Only a player who is already sliding may override a force floor.
        let mut is_sliding = match map.cells[at].surface {
            Surface::Force(arrow) => arrow.is_none_or(|arrow| arrow == dir),
            surface => surface == Surface::Teleport,
        };
        for _ in 0..LONGEST_SLIDE {
            let Some(to) = map.step(at, dir) else { return };
            let cell = &map.cells[to];
            at = to;
            match cell.surface {
                _ if cell.block => return self.shove(from, to, dir, map),
                _ if self.suspected[to] && cell.surface != Surface::Socket => {
                    return self.facts.offer(to, from, SUSPECTED, 1);
                }
                _ if cell.content == Content::Bomb => return self.enter(from, to, 1, map),
                Surface::Ice => {
                    if cell.is_pickup() {
                        self.facts.schedule(to, from, GIVEN, 1);
                    }
                    self.offer_with(to, from, Tool::Skates, 1);
                    if self.is_lenient {
                        self.facts.offer(to, from, SUSPECTED, cost::LUCK);
                    }
                    if self.tools.is_everywhere(Tool::Skates) && !self.is_steam {
                        return;
                    }
                    dir = map.bend(to, dir);
                }
                Surface::Force(Some(arrow)) => {
                    let may_stop = |next: usize| match map.cells[next].surface {
                        _ if map.cells[next].block => true,
                        Surface::Door(color) => self.status.keys[color as usize] == 0,
                        Surface::Socket => self.status.chips > 0,
                        surface => surface == Surface::Gate,
                    };
                    if is_sliding || cell.is_pickup() || map.step(to, arrow).is_none_or(may_stop) {
                        return self.facts.schedule(to, from, GIVEN, 1);
                    }
                    self.offer_with(to, from, Tool::SuctionBoots, 1);
                    // A door ahead does stop the player once the key has been spent elsewhere.
                    if self.is_lenient
                        || matches!(map.cells[map.beside(to, arrow)].surface, Surface::Door(_))
                    {
                        self.facts.offer(to, from, SUSPECTED, cost::SUSPECTED);
                    }
                    dir = arrow;
                }
                Surface::Teleport => {
                    return match self
                        .teleports
                        .binary_search_by_key(&to, |teleport| teleport.cell)
                    {
                        Ok(place) => self.facts.schedule(
                            self.fact(Claim::Departure(self.teleports[place].next, dir)),
                            from,
                            GIVEN,
                            2,
                        ),
                        Err(_) => self.facts.schedule(to, from, GIVEN, 1),
                    };
                }
                Surface::Rail(closed) if closed.has(dir.back()) => {
                    return self.offer_with(to, from, Tool::RailroadSign, 1);
                }
                // Walking out of it, or a button, turns it.
                Surface::Swivel(closed) if closed.has(dir.back()) => {
                    return self.facts.offer(to, from, SUSPECTED, cost::PRESS);
                }
                _ => return self.enter(from, to, 1, map),
            }
            is_sliding = true;
        }
    }

    /// Leaves by a teleport, or passes on to the next if something is in the way or can be put there.
    pub(super) fn depart(&mut self, place: usize, dir: Dir, map: &AbstractMap) {
        let (teleport, from) = (
            self.teleports[place],
            self.fact(Claim::Departure(place, dir)),
        );
        self.spent[from] = self.spent[self.facts.support(from)[0]];
        for way in Dir::ALL
            .into_iter()
            .filter(|&way| way == dir || teleport.turns)
        {
            self.walk(from, teleport.cell, way, map);
        }
        let is_in_the_way = |exit: usize| {
            let cell = &map.cells[exit];
            cell.block
                || cell.traits.has(self.barred_by)
                || self.occupants[exit] != Occupant::None
                || matches!(
                    cell.surface,
                    Surface::Door(_)
                        | Surface::Socket
                        | Surface::Gate
                        | Surface::Fragile
                        | Surface::Rail(_)
                        | Surface::Swivel(_)
                )
        };
        let next = self.fact(Claim::Departure(teleport.next, dir));
        match map.step(teleport.cell, dir) {
            Some(exit) if !teleport.may_be_skipped && !is_in_the_way(exit) => {
                self.facts
                    .offer(next, from, self.fact(Claim::Block(exit)), self.fill_cost);
                self.facts.offer(next, from, SUSPECTED, cost::SUSPECTED);
            }
            _ => self.facts.schedule(next, from, GIVEN, 0),
        }
    }

    /// Offers a cell on whatever terms its terrain and its occupant set.
    fn enter(&mut self, from: Fact, to: usize, cost: u32, map: &AbstractMap) {
        let cell = &map.cells[to];
        if self.is_lenient && cell.surface != Surface::Socket {
            self.facts.offer(to, from, SUSPECTED, cost::LUCK);
        }
        if self.tools.has_time_bombs && cell.surface != Surface::Socket {
            self.clear_with(Tool::TimeBomb, to, from, cost::LUCK);
        }
        if cell.traits.has(self.barred_by) {
            self.facts
                .offer(to, from, self.fact(Claim::Morph), cost::PRESS);
            if !cell.traits.has(Traits::NO_MELINDA) && cell.traits.has(Traits::ROUGH) {
                self.offer_with(to, from, Tool::HikingBoots, cost);
            }
            return;
        } else if let Occupant::Tank(facing, color) = self.occupants[to] {
            if color == 1 || map.step(to, facing.back()).is_some() {
                self.facts.offer(
                    to,
                    from,
                    self.fact(Claim::Circuit(self.controls.tanks[usize::from(color)])),
                    cost,
                );
            }
            if let Some(ahead) = map
                .step(to, facing)
                .filter(|&ahead| !map.cells[ahead].traits.has(Traits::ROUGH))
            {
                self.facts.offer(to, from, ahead, cost::PRESS);
            }
            return self.facts.offer(to, from, SUSPECTED, cost::SUSPECTED);
        }
        let block = self.fact(Claim::Block(to));
        let (needs, toll) = match (cell.surface, cell.content) {
            (_, Content::Bomb) => {
                self.facts
                    .offer(to, from, self.fact(Claim::Monster(to)), cost::LUCK);
                self.clear_with(Tool::BowlingBall, to, from, self.fill_cost);
                (block, self.fill_cost)
            }
            (Surface::Water, _) => {
                self.offer_with(to, from, Tool::Flippers, cost);
                (block, self.fill_cost)
            }
            (Surface::Slime, _) => (block, self.fill_cost),
            (Surface::Fire, _) => return self.offer_with(to, from, Tool::FireBoots, cost),
            (Surface::Gate | Surface::Trap, _) => return self.pass_device(to, from, cost, map),
            (_, Content::Chip) if cell.traits.has(Traits::SHUT) => {
                return self.pass_device(to, from, cost, map);
            }
            (_, Content::KeySign(color)) if self.status.keys[color as usize] > 0 => {
                (SUSPECTED, cost::PRESS)
            }
            (Surface::Door(color), _) => (self.fact(Claim::Key(color)), self.door_cost),
            (Surface::Socket, _) => (self.fact(Claim::Chips), 0),
            (Surface::Fragile, _) => (GIVEN, cost::FRAGILE),
            (Surface::Thief, _) => (GIVEN, cost::THIEF),
            _ => (GIVEN, 0),
        };
        self.facts.offer(to, from, needs, cost + toll);
    }

    /// Offers a gate or a trap. A trap is passed only if it can be left.
    fn pass_device(&mut self, to: usize, from: Fact, cost: u32, map: &AbstractMap) {
        if self.is_open(to, map) {
            return self.facts.schedule(to, from, GIVEN, cost);
        }
        if map.cells[to].traits.has(Traits::BURNS) {
            self.offer_with(to, from, Tool::FireBoots, cost);
        }
        self.facts.offer(
            to,
            from,
            self.fact(Claim::Circuit(self.controls.circuit_of(to))),
            cost,
        );
        if self.is_steam {
            self.facts.offer(to, from, SUSPECTED, cost::SUSPECTED);
        }
    }

    /// A block lets the player in if it has somewhere to go.
    fn shove(&mut self, from: Fact, block: usize, dir: Dir, map: &AbstractMap) {
        if self.is_lenient {
            self.facts.offer(block, from, SUSPECTED, cost::LUCK);
        }
        if self.is_steam {
            self.offer_with(block, from, Tool::Hook, self.fill_cost);
            self.clear_with(Tool::BowlingBall, block, from, self.fill_cost);
            if self.tools.has_hook
                && map.pulling_place(block, dir.back()).is_some()
                && let Some(rest) = self.pushes.rest(block, dir.back())
            {
                self.facts
                    .schedule(self.fact(Claim::Block(rest)), from, GIVEN, self.fill_cost);
            }
        }
        let Some(next) = map.step(block, dir) else {
            return;
        };
        let beyond = &map.cells[next];
        let must_be_cleared = match (self.occupants[block], self.occupants[next]) {
            (Occupant::LightBlock(ways), _) if !ways.has(dir) => return,
            (Occupant::LightBlock(_), Occupant::LightBlock(ways)) => {
                !ways.has(dir) || map.step(next, dir).is_none()
            }
            (Occupant::LightBlock(_), _) => false,
            _ if beyond.refuses_blocks() => return,
            _ => {
                beyond.block
                    || beyond.content == Content::Chip
                    || matches!(
                        beyond.surface,
                        Surface::Dirt | Surface::Door(_) | Surface::Socket
                    )
                    || (beyond.surface == Surface::Gate
                        && beyond.traits.has(Traits::SHUT)
                        && !beyond.traits.has(Traits::BURNS))
            }
        };
        let needs = if must_be_cleared { next } else { GIVEN };
        if needs == GIVEN {
            self.enter(from, block, cost::SHOVE, map)
        } else {
            self.facts.offer(block, from, needs, cost::SHOVE)
        }
        if let Some(rest) = self.pushes.rest(block, dir).filter(|_| self.has_sinks) {
            self.facts
                .offer(self.fact(Claim::Block(rest)), from, needs, cost::SHOVE);
        }
    }
}
