//! The relaxed-plan heuristic: how much is left to do, if nothing were ever used up.

use super::weights::Weights;
use super::{Heuristic, State};
use crate::abstraction::pushes::{FAR, Pushes};
use crate::abstraction::{AbstractMap, Content, Surface};
use crate::heuristic::relaxed::{Ability, Assumption, Fact, GIVEN, LUCK, RelaxedGraph, SUSPECTED};
use crate::problem::Goal;
use chipwright_level::{Button, Color};
use chipwright_rules::{Game, Status};

/// What a plan still has to do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlanCounts {
    /// Chips, keys and boots to fetch, and doors to open.
    pub(crate) subgoals: u32,
    /// Water, bombs and trap buttons that need a block, or a monster.
    pub(crate) sinks: u32,
    /// Pushes to bring each sink a block of its own.
    pub(crate) pushes: u32,
    /// Blocks in the way.
    pub(crate) shoves: u32,
    /// Cells to walk over.
    pub(crate) cells: u32,
    /// Keys and blocks that the plan needs and the level no longer has.
    pub(crate) shortages: u32,
    /// Chips that are out of reach, plus one if the goal is.
    pub(crate) unreachable: u32,
}

pub(crate) struct RelaxedPlan {
    relaxed: RelaxedGraph,
    open: Vec<Fact>,
    sinks: Vec<usize>,
    doors: [i32; 4],
    counts: PlanCounts,
    assumption: Assumption,
    crosses_suspected: bool,
}

/// The plan's counts, summed with a run's weights.
pub(crate) struct Weighted<'a>(pub(crate) &'a mut RelaxedPlan, pub(crate) &'a Weights);

impl Heuristic for Weighted<'_> {
    fn estimate(&mut self, state: &State<'_>) -> u32 {
        self.1.weigh(&self.0.count(state, self.1.assumption))
    }
}

impl RelaxedPlan {
    pub(crate) fn new(game: &Game, map: &AbstractMap, goal: Goal) -> Self {
        Self {
            relaxed: RelaxedGraph::new(game, map, goal),
            open: Vec::new(),
            sinks: Vec::new(),
            doors: [0; 4],
            counts: PlanCounts::default(),
            assumption: Assumption::Optimistic,
            crosses_suspected: false,
        }
    }

    /// For each cell, whether plans avoid it although it looks open.
    pub(crate) fn suspected(&self) -> &[bool] {
        &self.relaxed.suspected
    }

    pub(crate) fn suspect(&mut self, cells: impl Iterator<Item = bool>) {
        self.relaxed.suspected.clear();
        self.relaxed.suspected.extend(cells);
    }

    pub(crate) fn pushes(&mut self) -> &mut Pushes {
        &mut self.relaxed.pushes
    }

    /// Whether the last plan enters this cell.
    pub(crate) fn is_in_plan(&self, cell: usize) -> bool {
        self.relaxed.facts[cell].in_plan
    }

    /// The two of the last plan's sinks that are the fewest pushes from a block, with those distances.
    pub(crate) fn nearest_sinks(&mut self, block: usize) -> [(u16, usize); 2] {
        let mut nearest = [(FAR, 0); 2];
        for &sink in &self.sinks {
            nearest[1] = nearest[1].min((self.relaxed.pushes.distances(sink)[block], sink));
            nearest.sort_unstable();
        }
        nearest
    }

    pub(crate) fn count(&mut self, state: &State<'_>, assumption: Assumption) -> PlanCounts {
        let State { game, map, effort } = *state;
        let status = &game.status();
        self.relaxed.spread(game, map, status, assumption);
        // A plan takes about as long as a state does for every twelve cells.
        effort.count(2 + u64::from(self.relaxed.area / 12));
        self.assumption = assumption;
        (self.counts, self.doors) = (PlanCounts::default(), [0; 4]);
        self.sinks.clear();
        self.crosses_suspected = false;
        let wanted = status.chips.max(0) as usize;
        match self.relaxed.exit {
            Some(exit) => self.plan(exit, map),
            None => {
                self.counts.unreachable = 1 + wanted.saturating_sub(self.relaxed.chips.len()) as u32
            }
        }
        if self.relaxed.exit.is_none()
            || self.relaxed.facts[self.relaxed.ability(Ability::Chips)].in_plan
        {
            for place in 0..wanted.min(self.relaxed.chips.len()) {
                self.plan(self.relaxed.chips[place], map);
            }
            self.counts.subgoals += wanted as u32;
        } else if assumption == Assumption::Cautious {
            // A way round the socket is more often a flaw in the model than in the level.
            self.counts.subgoals += wanted.min(self.relaxed.chips.len()) as u32;
        }
        self.fetch_keys(map, status);
        if self.relaxed.exit.is_none()
            || (self.crosses_suspected && assumption == Assumption::Cautious)
        {
            // With no plan to believe in, whatever can be picked up may help.
            self.counts.subgoals += self.relaxed.boots
                + self
                    .relaxed
                    .keys
                    .iter()
                    .map(|keys| keys.len() as u32)
                    .sum::<u32>();
        }
        self.assign_blocks(map);
        self.counts.subgoals += 10 * (status.players.max(1) as u32 - 1);
        self.counts
    }

    /// Adds a fact to the plan, with all that it rests on.
    fn plan(&mut self, fact: Fact, map: &AbstractMap) {
        self.open.push(fact);
        while let Some(fact) = self.open.pop() {
            let support = &mut self.relaxed.facts[fact];
            if matches!(fact, GIVEN | LUCK | SUSPECTED)
                || std::mem::replace(&mut support.in_plan, true)
            {
                continue;
            }
            let (from, needs) = (support.from as Fact, support.needs as Fact);
            self.open.extend([from, needs]);
            self.counts.sinks += u32::from(needs == LUCK);
            // Or losing the last block would look like progress.
            self.counts.shortages +=
                u32::from(needs == LUCK && self.assumption == Assumption::Cautious);
            self.crosses_suspected |= needs == SUSPECTED;
            // A block is used up where the player or another block needs it to have been.
            let crossed = self
                .relaxed
                .block_cell(from)
                .filter(|&cell| map.cells[cell].is_sink());
            for sink in crossed.into_iter().chain(self.relaxed.block_cell(needs)) {
                if !self.sinks.contains(&sink) {
                    self.sinks.push(sink);
                }
            }
            let Some(cell) = map.cells.get(fact) else {
                continue;
            };
            self.counts.cells += 1;
            self.counts.shoves += u32::from(cell.block);
            self.counts.subgoals +=
                u32::from(matches!(cell.surface, Surface::Door(_) | Surface::Socket))
                    + u32::from(matches!(cell.content, Content::Tool(_)) && self.is_source(fact));
            if let Surface::Door(color) = cell.surface {
                self.doors[color as usize] += 1;
            }
        }
    }

    /// Whether the plan needs the boots in this cell.
    fn is_source(&self, cell: Fact) -> bool {
        chipwright_level::Tool::BOOTS
            .into_iter()
            .map(|boots| self.relaxed.facts[self.relaxed.ability(Ability::Boots(boots))])
            .any(|support| support.in_plan && support.from as Fact == cell)
    }

    /// Plans a key for each door, which may bring in more doors.
    fn fetch_keys(&mut self, map: &AbstractMap, status: &Status) {
        let mut fetched = [0; 4];
        let lacking = |doors: &[i32; 4], fetched: &[i32; 4], color: Color| {
            let needed = if color == Color::Green {
                doors[color as usize].min(1)
            } else {
                doors[color as usize]
            };
            needed > status.keys[color as usize] + fetched[color as usize]
        };
        while let Some(color) = Color::ALL
            .into_iter()
            .find(|&color| lacking(&self.doors, &fetched, color))
        {
            match self.relaxed.keys[color as usize].get(fetched[color as usize] as usize) {
                Some(&key) => self.plan(key, map),
                None => self.counts.shortages += 1,
            }
            fetched[color as usize] += 1;
            self.counts.subgoals += 1;
        }
    }

    /// Gives each sink, nearest first, the nearest block that no other has.
    fn assign_blocks(&mut self, map: &AbstractMap) {
        const FROM_CLONER: u16 = 3;
        let RelaxedGraph {
            pushes,
            blocks,
            cloners,
            ..
        } = &mut self.relaxed;
        self.counts.sinks += self.sinks.len() as u32;
        let holds_trap = |cell: usize| map.cells[cell].surface == Surface::Button(Button::Brown);
        for &sink in self.sinks.iter().rev() {
            let distances = pushes.distances(sink);
            let cloned = cloners
                .iter()
                .map(|&(_, rest)| distances[rest].saturating_add(FROM_CLONER))
                .min()
                .unwrap_or(FAR);
            let distance = |block: usize| {
                distances[block].saturating_add(if holds_trap(block) { 20 } else { 0 })
            };
            match (0..blocks.len())
                .min_by_key(|&place| distance(blocks[place]))
                .filter(|&place| distance(blocks[place]) < cloned)
            {
                Some(place) => self.counts.pushes += u32::from(distance(blocks.swap_remove(place))),
                None if cloned < FAR => self.counts.pushes += u32::from(cloned),
                None => self.counts.shortages += 1,
            }
        }
    }
}
