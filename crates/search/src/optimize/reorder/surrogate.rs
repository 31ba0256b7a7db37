//! A rough, fast stand-in for the engine that does subgoals in any order and times the walks between them.
//! It knows nothing of monsters, so what it finds is only ever a proposal.

use crate::abstraction::distances::{Distances, move_ticks};
use crate::abstraction::pushes::teleport_exit;
use crate::abstraction::{AbstractMap, Cell, Content, Surface, Traits, hash_of, mix};
use crate::optimize::reorder::subgoals::{Subgoal, Subgoals};
use crate::optimize::route::StopKind;
use chipwright_level::{Button, Color, Dir, Kind, Ruleset, Tool};
use chipwright_rules::Game;
use hashbrown::HashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Walks remembered before all are forgotten.
const MOST_WALKS: usize = 100_000;

/// All of a surrogate but its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PlayerState {
    pub(crate) at: usize,
    chips: i32,
    keys: [i32; 4],
    boots: [bool; 4],
    /// A hash of how the cells have changed, leaving out items.
    ways: u64,
}

pub(crate) struct Surrogate {
    ruleset: Ruleset,
    map: AbstractMap,
    pub(crate) now: PlayerState,
    /// Before each subgoal done: the state, and the length of `undo`.
    done: Vec<(PlayerState, usize)>,
    undo: Vec<(usize, Cell)>,
    has_free_toggles: bool,
    /// By cell: for a trap, the button that must have a block on it, or 0.
    buttons: Vec<usize>,
    walks: HashMap<u64, Option<u16>>,
    ticks: Vec<u16>,
    touched: Vec<usize>,
    open: BinaryHeap<(Reverse<u16>, u16, u32)>,
    /// Cells and subgoals looked at since this was last taken.
    pub(crate) work: u64,
}

impl Surrogate {
    pub(crate) fn new(root: &Game, subgoals: &Subgoals, entered: &[bool]) -> Self {
        let (mut map, status, player) = (subgoals.start.clone(), root.status(), root.player());
        let mut buttons = vec![0; map.cells.len()];
        subgoals
            .held_traps
            .iter()
            .for_each(|&(trap, button)| buttons[trap] = button);
        for pos in root
            .size()
            .cells()
            .filter(|&pos| !entered[root.size().index(pos)])
        {
            let cell = map.index(pos);
            if map.cells[cell].surface == Surface::Trap
                || (root.ruleset() == Ruleset::Steam
                    && (matches!(
                        map.cells[cell].surface,
                        Surface::Gate | Surface::Rail(_) | Surface::Swivel(_)
                    ) || matches!(
                        map.cells[cell].content,
                        Content::ToolSign(_) | Content::KeySign(_)
                    ) || map.cells[cell].traits.has(Traits::NO_CHIP)
                        || map.cells[cell].traits.has(Traits::NO_MELINDA)))
            {
                map.cells[cell].surface = Surface::Wall;
            }
        }
        let is_melinda = player.is_some_and(|player| player.who.kind == Kind::Melinda);
        let boots = Tool::BOOTS.map(|boots| {
            status.tools.contains(&Some(boots)) || (is_melinda && boots == Tool::Skates)
        });
        Self {
            ruleset: root.ruleset(),
            now: PlayerState {
                at: map.index(player.map(|player| player.at).unwrap_or_default()),
                chips: status.chips,
                keys: status.keys,
                boots,
                ways: 0,
            },
            done: Vec::new(),
            undo: Vec::new(),
            has_free_toggles: subgoals.has_free_toggles,
            buttons,
            walks: HashMap::new(),
            ticks: vec![u16::MAX; map.cells.len()],
            touched: Vec::new(),
            open: BinaryHeap::new(),
            work: 0,
            map,
        }
    }

    pub(crate) fn subgoals_done(&self) -> usize {
        self.done.len()
    }

    /// Takes back all but this many subgoals.
    pub(crate) fn rewind(&mut self, count: usize) {
        if let Some(&(state, length)) = self.done.get(count) {
            self.undo
                .drain(length..)
                .rev()
                .for_each(|(cell, old)| self.map.cells[cell] = old);
            self.done.truncate(count);
            self.now = state;
        }
    }

    pub(crate) fn allows(&self, subgoal: &Subgoal) -> bool {
        let is_paid = match subgoal.found.surface {
            Surface::Door(color) => self.now.keys[color as usize] > 0,
            Surface::Socket => self.now.chips <= 0,
            _ => true,
        };
        let here = &self.map.cells[subgoal.cell];
        is_paid
            && (here.block, here.surface) == (subgoal.found.block, subgoal.found.surface)
            && subgoal
                .changes
                .iter()
                .all(|change| self.map.cells[change.cell] == change.before)
    }

    pub(crate) fn apply(&mut self, subgoal: &Subgoal) {
        self.work += 1;
        self.done.push((self.now, self.undo.len()));
        let now = &mut self.now;
        now.at = subgoal.cell;
        match subgoal.found.content {
            Content::Chip => now.chips = (now.chips - 1).max(0),
            Content::Key(color) => now.keys[color as usize] += 1,
            Content::Tool(tool) if Tool::BOOTS.contains(&tool) => now.boots[tool as usize] = true,
            _ => {}
        }
        match subgoal.found.surface {
            Surface::Door(color) if color != Color::Green => now.keys[color as usize] -= 1,
            Surface::Thief => now.boots = [false; 4],
            _ => {}
        }
        let way = |cell: &Cell| {
            (
                cell.surface,
                cell.block,
                cell.setting,
                cell.content == Content::Bomb,
            )
        };
        for change in &subgoal.changes {
            let old = std::mem::replace(&mut self.map.cells[change.cell], change.after);
            self.undo.push((change.cell, old));
            if way(&old) != way(&change.after) {
                now.ways ^=
                    hash_of((change.cell, way(&old))) ^ hash_of((change.cell, way(&change.after)));
            }
        }
    }

    /// The ticks that it takes to get to a subgoal and do it, if there is a way.
    pub(crate) fn ticks_to(&mut self, subgoal: &Subgoal, distances: &mut Distances) -> Option<u16> {
        let push = if let StopKind::Push(dir) = subgoal.stop.kind {
            Some(dir)
        } else {
            None
        };
        let PlayerState {
            at,
            boots,
            keys,
            ways,
            ..
        } = self.now;
        let gear = u32::from_le_bytes(boots.map(u8::from)) << 4
            | u32::from(keys[Color::Green as usize] > 0) << 3
            | push.map_or(4, |dir| dir as u32);
        let name = mix(
            mix(ways, gear.into()),
            (at as u64) << 32 | subgoal.cell as u64,
        );
        self.work += 1;
        if let Some(&ticks) = self.walks.get(&name) {
            return ticks;
        } else if self.walks.len() == MOST_WALKS {
            self.walks.clear();
        }
        let ticks = self.find_way(subgoal.cell, push, distances);
        self.walks.insert(name, ticks);
        ticks
    }

    fn find_way(
        &mut self,
        target: usize,
        push: Option<Dir>,
        distances: &mut Distances,
    ) -> Option<u16> {
        self.touched
            .drain(..)
            .for_each(|cell| self.ticks[cell] = u16::MAX);
        self.open.clear();
        self.open.push((Reverse(0), 0, self.now.at as u32));
        while let Some((_, ticks, at)) = self.open.pop() {
            let at = at as usize;
            if at == target && ticks > 0 {
                return Some(ticks);
            }
            self.work += 4;
            for dir in Dir::ALL {
                if let Some((to, cost)) = self.travel(at, dir, (target, push), &distances.teleports)
                    && ticks.saturating_add(cost) < self.ticks[to]
                {
                    self.ticks[to] = ticks + cost;
                    self.touched.push(to);
                    self.open.push((
                        Reverse(self.ticks[to].saturating_add(distances.to(target)[to])),
                        self.ticks[to],
                        to as u32,
                    ));
                }
            }
        }
        None
    }

    fn slides_on(&self, cell: &Cell) -> bool {
        match cell.surface {
            Surface::Ice => !self.now.boots[Tool::Skates as usize],
            Surface::Force(_) => !self.now.boots[Tool::SuctionBoots as usize],
            surface => surface == Surface::Teleport,
        }
    }

    /// Whether a cell can be crossed on the way to somewhere else.
    fn is_open(&self, index: usize) -> bool {
        let cell = &self.map.cells[index];
        let is_open = match cell.surface {
            Surface::Floor
            | Surface::Dirt
            | Surface::NoBlocks
            | Surface::Ice
            | Surface::Force(_)
            | Surface::Teleport
            | Surface::Rail(_)
            | Surface::Swivel(_)
            | Surface::Button(Button::Brown) => true,
            Surface::Water => self.now.boots[Tool::Flippers as usize],
            Surface::Fire => self.now.boots[Tool::FireBoots as usize],
            Surface::Door(color) => color == Color::Green && self.now.keys[color as usize] > 0,
            Surface::Gate => self.has_free_toggles || cell.setting == 0,
            Surface::Trap => self.buttons[index] == 0 || self.map.cells[self.buttons[index]].block,
            Surface::Wall
            | Surface::Slime
            | Surface::Socket
            | Surface::Exit
            | Surface::Fragile
            | Surface::Thief
            | Surface::Button(_) => false,
        };
        is_open && !cell.block && cell.content != Content::Bomb
    }

    /// Where a move ends, after any slide, and the ticks that it takes.
    fn travel(
        &self,
        mut at: usize,
        mut dir: Dir,
        (target, push): (usize, Option<Dir>),
        teleports: &[usize],
    ) -> Option<(usize, u16)> {
        let mut is_sliding = self.slides_on(&self.map.cells[at]);
        // Only a player who is already sliding may override a force floor.
        let mut may_override = match self.map.cells[at].surface {
            Surface::Force(Some(arrow)) if is_sliding && arrow == dir.back() => return None,
            Surface::Force(arrow) => is_sliding && arrow.is_none_or(|arrow| arrow == dir),
            _ => false,
        };
        let mut ticks = 0;
        // Slides can go round for ever.
        for _ in 0..200 {
            let to = self.map.step(at, dir).filter(|&to| {
                if to == target {
                    push.is_none_or(|push| push == dir)
                } else {
                    self.is_open(to)
                }
            });
            let Some(to) = to else {
                return (ticks > 0 && matches!(self.map.cells[at].surface, Surface::Force(_)))
                    .then_some((at, ticks));
            };
            let slides = self.slides_on(&self.map.cells[to]);
            ticks += move_ticks(self.ruleset, is_sliding, slides);
            at = to;
            match self.map.cells[to].surface {
                _ if !slides || to == target => return Some((to, ticks)),
                Surface::Ice => dir = self.map.bend(to, dir),
                Surface::Teleport => at = teleport_exit(&self.map, teleports, to, dir),
                Surface::Force(Some(arrow)) if !may_override => dir = arrow,
                _ => return Some((to, ticks)),
            }
            (is_sliding, may_override) = (true, true);
        }
        None
    }
}
