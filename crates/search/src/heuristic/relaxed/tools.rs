//! Where each tool can be had: a tool serves only the cells that it can be carried to, past no thief.

use super::{Fact, GIVEN, Wavefront};
use crate::abstraction::controls::Controls;
use crate::abstraction::{AbstractMap, Content, Surface, Traits};
use chipwright_level::{Dir, Ruleset, Tool};
use chipwright_rules::{Game, Status};
use hashbrown::HashMap;

/// Cells in all the ranges that are kept, beyond which they are forgotten.
const MOST_CELLS: usize = 16 << 20;

/// A step into `cell` that waits for a tool.
struct WaitingStep {
    cell: usize,
    from: Fact,
    cost: u32,
}

pub(crate) struct Tools {
    /// The map at first.
    map: AbstractMap,
    teleports: Vec<usize>,
    /// A bit for each tool that a thief or a no sign can take away.
    losable: u16,
    has_suction: bool,
    pub(crate) has_time_bombs: bool,
    pub(super) has_hook: bool,
    /// For a cell and a tool, the cells that the tool can be carried to from there.
    ranges: HashMap<(usize, Tool), Vec<bool>>,
    /// A bit for each tool that the player has wherever it goes.
    everywhere: u16,
    /// By tool: each cell where it has been found, with the fact that says so.
    sources: [Vec<(usize, Fact)>; Tool::ALL.len()],
    waiting: [Vec<WaitingStep>; Tool::ALL.len()],
    /// How many tools have been reached that the player lacks.
    pub(crate) found: u32,
}

impl Tools {
    pub(super) fn new(game: &Game, map: &AbstractMap, controls: &Controls) -> Self {
        let exists = |tool: Tool| {
            game.status().tools.contains(&Some(tool))
                || map
                    .cells
                    .iter()
                    .any(|cell| cell.content == Content::Tool(tool))
        };
        let (robs, has_suction, has_time_bombs) = (
            !exists(Tool::Bribe),
            exists(Tool::SuctionBoots),
            exists(Tool::TimeBomb),
        );
        let has_hook = exists(Tool::Hook);
        let has_blocks = map.cells.iter().any(|cell| cell.block)
            || controls.cloners.iter().any(|cloner| cloner.kind.is_block());
        let crosses_water = exists(Tool::Flippers) || has_blocks || has_time_bombs;
        // Steam has many ways to put out a fire.
        let crosses_fire = exists(Tool::FireBoots) || game.ruleset() == Ruleset::Steam;
        let mut map = map.clone();
        let mut losable = 0;
        for cell in &mut map.cells {
            match (cell.surface, cell.content) {
                (Surface::Thief, _) if !robs || cell.traits.has(Traits::SPARES_TOOLS) => {
                    cell.surface = Surface::Floor
                }
                (Surface::Water, _) if !crosses_water => cell.surface = Surface::Wall,
                (Surface::Fire, _) if !crosses_fire => cell.surface = Surface::Wall,
                (Surface::Thief, _) => losable = u16::MAX,
                (_, Content::ToolSign(tool)) => losable |= 1 << tool as u8,
                _ => {}
            }
        }
        Self {
            has_suction,
            has_time_bombs,
            has_hook,
            teleports: map.teleports(),
            map,
            losable,
            ranges: HashMap::new(),
            everywhere: 0,
            sources: Default::default(),
            waiting: Default::default(),
            found: 0,
        }
    }

    pub(super) fn begin(&mut self, status: &Status, player: usize, map: &AbstractMap) {
        self.sources.iter_mut().for_each(Vec::clear);
        self.waiting.iter_mut().for_each(Vec::clear);
        (self.everywhere, self.found) = (0, 0);
        let is_robbed = map.cells[player].surface == Surface::Thief
            && self.map.cells[player].surface == Surface::Thief;
        for tool in status.tools.into_iter().flatten().filter(|_| !is_robbed) {
            if self.losable >> tool as u8 & 1 == 0 {
                self.grant(tool);
            } else {
                self.sources[tool as usize].push((player, GIVEN));
            }
        }
    }

    /// Lets the player have a tool everywhere.
    pub(super) fn grant(&mut self, tool: Tool) {
        self.everywhere |= 1 << tool as u8;
    }

    #[inline]
    pub(super) fn is_everywhere(&self, tool: Tool) -> bool {
        self.everywhere >> tool as u8 & 1 != 0
    }

    /// The player has reached this tool in this cell.
    pub(super) fn find(&mut self, tool: Tool, cell: usize, facts: &mut Wavefront) {
        if self.is_everywhere(tool) {
            return;
        }
        self.found += 1;
        // Whatever an earlier source can be carried past, it can be carried on from.
        if self.source_for(tool, cell).is_some() {
            self.found -= 1;
            return;
        }
        self.sources[tool as usize].push((cell, cell));
        let mut waiting = std::mem::take(&mut self.waiting[tool as usize]);
        waiting.retain(|step| {
            let is_served = self.carries(tool, cell, step.cell);
            if is_served {
                facts.schedule(step.cell, step.from, cell, step.cost);
            }
            !is_served
        });
        self.waiting[tool as usize] = waiting;
    }

    /// The player can enter `cell` after `from`, with this tool.
    #[inline]
    pub(super) fn offer(
        &mut self,
        cell: usize,
        from: Fact,
        tool: Tool,
        cost: u32,
        facts: &mut Wavefront,
    ) {
        if self.is_everywhere(tool) {
            facts.schedule(cell, from, GIVEN, cost);
        } else if !facts.holds(cell) {
            match self.source_for(tool, cell) {
                Some(source) => facts.schedule(cell, from, source, cost),
                None => self.waiting[tool as usize].push(WaitingStep { cell, from, cost }),
            }
        }
    }

    fn source_for(&mut self, tool: Tool, cell: usize) -> Option<Fact> {
        (0..self.sources[tool as usize].len()).find_map(|place| {
            let (source, fact) = self.sources[tool as usize][place];
            self.carries(tool, source, cell).then_some(fact)
        })
    }

    #[inline]
    fn carries(&mut self, tool: Tool, source: usize, cell: usize) -> bool {
        if self.losable >> tool as u8 & 1 == 0 {
            return true;
        } else if let Some(range) = self.ranges.get(&(source, tool)) {
            return range[cell];
        } else if self.ranges.len() * self.map.cells.len() > MOST_CELLS {
            self.ranges.clear();
        }
        let range = self.range(tool, source);
        self.ranges.entry((source, tool)).or_insert(range)[cell]
    }

    /// A flood that only walls, force floors and the loss of the tool can stop.
    fn range(&self, tool: Tool, source: usize) -> Vec<bool> {
        let cells = &self.map.cells;
        let (mut range, mut open) = (vec![false; cells.len()], vec![source]);
        let mut teleports = &self.teleports[..];
        while let Some(at) = open.pop() {
            let loses =
                cells[at].surface == Surface::Thief || cells[at].content == Content::ToolSign(tool);
            if (loses && at != source) || std::mem::replace(&mut range[at], true) {
                continue;
            }
            if cells[at].surface == Surface::Teleport {
                open.extend(std::mem::take(&mut teleports));
            }
            let is_upstream = |dir: Dir| {
                cells[at].surface == Surface::Force(Some(dir.back())) && !self.has_suction
            };
            open.extend(
                Dir::ALL
                    .into_iter()
                    .filter(|&dir| !is_upstream(dir))
                    .filter_map(|dir| self.map.step(at, dir)),
            );
        }
        range
    }
}
