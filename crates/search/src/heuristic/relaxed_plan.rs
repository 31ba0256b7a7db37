//! The relaxed-plan heuristic: how much is left to do, if nothing were ever used up.

use super::relaxed::{Assumption, BLOCKS, Claim, Fact, GIVEN, LUCK, RelaxedGraph, SUSPECTED};
use super::weights::Weights;
use super::{Heuristic, State};
use crate::abstraction::controls::Controls;
use crate::abstraction::pushes::{FAR, Pushes};
use crate::abstraction::{AbstractMap, Content, Surface, Traits};
use crate::problem::Goal;
use chipwright_level::{Color, Kind};
use chipwright_rules::{Game, Status};
use std::sync::Arc;

/// How many steps beyond a subgoal its plan first looks for keys and blocks.
const NEARBY: u32 = 30;

/// What a plan still has to do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlanCounts {
    /// Chips, keys and tools to fetch, doors to open and buttons to press.
    pub(crate) subgoals: u32,
    /// Water, bombs and buttons that need a block, or a monster.
    pub(crate) sinks: u32,
    /// Pushes to bring each sink a block of its own.
    pub(crate) pushes: u32,
    /// Blocks in the way.
    pub(crate) shoves: u32,
    /// Cells to walk over.
    pub(crate) cells: u32,
    /// Keys and blocks that the plan needs and the level no longer has.
    pub(crate) shortages: u32,
    /// Steps that the model cannot explain, or that the search keeps failing to take.
    pub(crate) suspected: u32,
    /// Chips that are out of reach, plus one if the goal is.
    pub(crate) unreachable: u32,
    /// How far it had to go for a way to win: 1 to luck, 2 to suspected steps, 3 in vain.
    pub(crate) resort: u32,
}

pub(crate) struct RelaxedPlan {
    graph: RelaxedGraph,
    /// The plan's facts, each after those that it rests on.
    facts: Vec<Fact>,
    /// By fact.
    is_in_plan: Vec<bool>,
    open: Vec<(Fact, bool)>,
    sinks: Vec<usize>,
    /// The cells of the tools that it uses.
    tools: Vec<usize>,
    has_socket: bool,
    /// How often it needs a time bomb, and a bowling ball.
    shots: [usize; 2],
    /// The counts where the search began.
    pub(crate) first: PlanCounts,
    doors: [i32; 4],
    counts: PlanCounts,
    assumption: Assumption,
}

/// The counts of the plan for a subgoal's cell, or else for the goal, summed with a run's weights.
pub(crate) struct Weighted<'a>(
    pub(crate) &'a mut RelaxedPlan,
    pub(crate) &'a Weights,
    pub(crate) Option<usize>,
);

impl Heuristic for Weighted<'_> {
    fn estimate(&mut self, state: &State<'_>) -> u32 {
        let counts = self.0.count(state, self.1.assumption, self.2);
        self.1.weigh(&counts, &self.0.first)
    }
}

impl RelaxedPlan {
    pub(crate) fn new(game: &Game, map: &AbstractMap, controls: Arc<Controls>, goal: Goal) -> Self {
        let graph = RelaxedGraph::new(game, map, controls, goal);
        Self {
            is_in_plan: vec![false; graph.facts.len()],
            graph,
            facts: Vec::new(),
            open: Vec::new(),
            sinks: Vec::new(),
            tools: Vec::new(),
            shots: [0; 2],
            first: PlanCounts::default(),
            has_socket: map.cells.iter().any(|cell| cell.surface == Surface::Socket),

            doors: [0; 4],
            counts: PlanCounts::default(),
            assumption: Assumption::Optimistic,
        }
    }

    /// For each cell, whether plans avoid it although it looks open.
    pub(crate) fn suspected(&self) -> &[bool] {
        &self.graph.suspected
    }

    pub(crate) fn suspect(&mut self, cells: impl Iterator<Item = bool>) {
        self.graph.suspected.clear();
        self.graph.suspected.extend(cells);
    }

    /// From now on, plans may cross any obstacle as a last resort.
    pub(crate) fn be_lenient(&mut self) {
        self.graph.is_lenient = true;
    }

    pub(crate) fn pushes(&mut self) -> &mut Pushes {
        &mut self.graph.pushes
    }

    /// Whether the last plan for the goal found any way into this cell.
    pub(crate) fn reaches(&self, cell: usize) -> bool {
        self.graph.holds(Claim::Player(cell))
    }

    /// The cells on that way, from the last.
    pub(crate) fn way_to(&self, cell: usize) -> impl Iterator<Item = usize> {
        let facts = &self.graph.facts;
        std::iter::successors(Some(cell), |&fact| {
            Some(facts.support(fact)[0]).filter(|&from| from != GIVEN)
        })
        .take(facts.len())
        .filter(|&fact| matches!(self.graph.claim(fact), Claim::Player(_)))
    }

    /// After a plan, finds a way into every cell that has one by any resort.
    pub(crate) fn reach_everything(&mut self, map: &AbstractMap) {
        self.graph.take_every_resort(map);
    }

    /// Whether the last plan enters this cell.
    pub(crate) fn is_in_plan(&self, cell: usize) -> bool {
        self.is_in_plan[cell]
    }

    /// The cells that the last plan enters, each after those that lead to it.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.facts
            .iter()
            .copied()
            .filter(|&fact| matches!(self.graph.claim(fact), Claim::Player(_)))
    }

    /// The two of the last plan's sinks that are the fewest pushes from a block, with those distances.
    pub(crate) fn nearest_sinks(&mut self, block: usize) -> [(u16, usize); 2] {
        let mut nearest = [(FAR, 0); 2];
        for &sink in &self.sinks {
            nearest[1] = nearest[1].min((self.graph.pushes.distances(sink)[block], sink));
            nearest.sort_unstable();
        }
        nearest
    }

    /// Plans for a subgoal's cell, or else for the goal.
    pub(crate) fn count(
        &mut self,
        state: &State<'_>,
        assumption: Assumption,
        subgoal: Option<usize>,
    ) -> PlanCounts {
        self.graph.subgoal = subgoal;
        // Keys and blocks are seldom far from where they are needed, so a plan for a subgoal looks nearby first.
        if subgoal.is_some() && self.counts.shortages == 0 {
            self.plan(state, assumption, NEARBY);
            if self.counts.shortages == 0 {
                return self.counts;
            }
        }
        self.plan(state, assumption, u32::MAX);
        self.counts
    }

    /// Keys and blocks are looked for up to `margin` steps beyond the goal.
    fn plan(&mut self, state: &State<'_>, assumption: Assumption, margin: u32) {
        let State { game, map, effort } = *state;
        let (status, is_whole) = (&game.status(), self.graph.subgoal.is_none());
        self.graph.spread(game, map, assumption);
        if is_whole {
            self.graph.spread_further(map, margin);
        }
        (self.assumption, self.counts, self.doors) = (assumption, PlanCounts::default(), [0; 4]);
        self.facts
            .drain(..)
            .for_each(|fact| self.is_in_plan[fact] = false);
        self.sinks.clear();
        self.tools.clear();
        self.shots = [0; 2];

        let (wanted, reached) = (status.chips.max(0) as usize, self.graph.chips.len());
        let has_goal = self.graph.holds(Claim::Goal);
        if has_goal {
            self.add(self.graph.fact(Claim::Goal), map);
        } else {
            self.counts.unreachable = 1 + wanted.saturating_sub(reached) as u32;
        }
        if !has_goal || self.is_in_plan[self.graph.fact(Claim::Chips)] {
            for place in 0..wanted.min(reached) {
                self.add(self.graph.chips[place], map);
            }
            self.counts.subgoals += wanted as u32;
        } else if is_whole && assumption != Assumption::Optimistic {
            // A way round the socket is more often a flaw in the model than in the level.
            self.counts.subgoals += wanted as u32;
            if reached < wanted && self.has_socket {
                self.counts.suspected += 1 + (wanted - reached) as u32;
            }
        }
        self.counts.resort = match has_goal {
            false => 3,
            true if self.counts.suspected > 0 => 2,
            true => self.counts.resort,
        };
        if !self.sinks.is_empty() || self.doors != [0; 4] || self.shots != [0; 2] {
            self.graph.spread_further(map, margin);
        }
        // A plan takes about as long as a state does for every twenty facts.
        effort.count(2 + u64::from(self.graph.facts.count / 20));
        self.supply_ammunition(map);
        self.fetch_keys(game, map, status);
        self.assign_blocks();
        if !has_goal
            || (is_whole && self.counts.suspected > 0 && assumption != Assumption::Optimistic)
        {
            // With no plan to believe in, whatever can be picked up may help.
            self.counts.subgoals += self.graph.tools.found
                + self
                    .graph
                    .keys
                    .iter()
                    .map(|keys| keys.len() as u32)
                    .sum::<u32>();
        }
        self.count_released_buttons(map);
        self.counts.subgoals += self.tools.len() as u32 + 10 * (status.players.max(1) as u32 - 1);
    }

    /// Adds a fact to the plan, with all that it rests on.
    fn add(&mut self, fact: Fact, map: &AbstractMap) {
        self.open.push((fact, false));
        while let Some((fact, is_supported)) = self.open.pop() {
            let [from, needs] = self.graph.facts.support(fact);
            if is_supported {
                self.facts.push(fact);
                self.tally(fact, from, needs, map);
            } else if !matches!(fact, GIVEN | LUCK | SUSPECTED)
                && !std::mem::replace(&mut self.is_in_plan[fact], true)
            {
                self.open
                    .extend([(fact, true), (from, false), (needs, false)]);
            }
        }
    }

    /// Counts what it takes to get one fact from its supports.
    fn tally(&mut self, fact: Fact, from: Fact, needs: Fact, map: &AbstractMap) {
        let (claim, counts) = (self.graph.claim(fact), &mut self.counts);
        let add = |list: &mut Vec<usize>, cell: usize| {
            if !list.contains(&cell) {
                list.push(cell);
            }
        };
        // A block is used up where the player or another block needs it to have been.
        if let Claim::Block(cell) = self.graph.claim(from)
            && map.cells[cell].is_sink()
        {
            add(&mut self.sinks, cell);
        }
        match (claim, self.graph.claim(needs)) {
            _ if needs == SUSPECTED => counts.suspected += 1,
            _ if needs <= LUCK => {}
            (_, Claim::Block(cell)) => add(&mut self.sinks, cell),
            (_, Claim::Ammunition(kind)) => self.shots[kind] += 1,
            (_, Claim::Monster(_)) => {
                counts.resort = u32::from(self.assumption != Assumption::Optimistic);
                counts.sinks += 1;
                // Or losing the last block would look like progress.
                counts.shortages += u32::from(self.assumption != Assumption::Optimistic);
            }
            (Claim::Player(_), Claim::Player(cell))
                if matches!(map.cells[cell].content, Content::Tool(_)) =>
            {
                add(&mut self.tools, cell)
            }
            (Claim::Circuit(_) | Claim::Monster(_), Claim::Player(_)) => counts.subgoals += 1,
            _ => {}
        }
        counts.subgoals += u32::from(claim == Claim::Morph);
        if let Claim::Player(cell) = claim {
            let cell = &map.cells[cell];
            counts.cells += 1;
            counts.shoves += u32::from(cell.block);
            counts.subgoals +=
                u32::from(matches!(cell.surface, Surface::Door(_) | Surface::Socket));
            if let Surface::Door(color) = cell.surface {
                self.doors[color as usize] += 1;
            }
        }
    }

    /// A block that the plan pushes off a button must be replaced, if the plan also needs what the button holds open.
    fn count_released_buttons(&mut self, map: &AbstractMap) {
        let controls = &self.graph.controls;
        let is_released = |button: usize| map.cells[button].block && self.is_in_plan[button];
        let devices = self.cells().filter(|&cell| {
            matches!(map.cells[cell].surface, Surface::Trap | Surface::Gate)
                && !map.cells[cell].traits.has(Traits::SHUT)
        });
        let lost = devices.filter(|&cell| {
            controls.circuits[controls.circuit_of(cell)]
                .any
                .iter()
                .any(|control| control.is_held && is_released(control.button))
        });
        self.counts.sinks += lost.count() as u32;
    }

    /// Plans a bowling ball for each thing that is bowled down, and a time bomb for every two cells that are blasted.
    fn supply_ammunition(&mut self, map: &AbstractMap) {
        let [blasted, bowled] = self.shots;
        self.counts.sinks += (blasted + bowled) as u32;
        for (kind, needed) in [blasted.div_ceil(2), bowled].into_iter().enumerate() {
            for place in 0..needed {
                match self.graph.ammunition[kind].get(place) {
                    Some(&GIVEN) => {}
                    Some(&cell) => {
                        self.counts.subgoals += 1;
                        self.add(cell, map);
                    }
                    None => self.counts.shortages += 1,
                }
            }
        }
    }

    /// Plans a key for each door, which may bring in more doors.
    fn fetch_keys(&mut self, game: &Game, map: &AbstractMap, status: &Status) {
        let is_melinda = game
            .player()
            .is_some_and(|player| player.who.kind == Kind::Melinda);
        let may_be_either = self.graph.holds(Claim::Morph) || status.players > 1;
        let lasts = |color: Color| match color {
            Color::Green => !is_melinda || may_be_either,
            Color::Yellow => is_melinda || may_be_either,
            Color::Red | Color::Blue => false,
        };
        for color in Color::ALL.into_iter().filter(|&color| !lasts(color)) {
            let currency = color as usize;
            keep_affordable(
                &mut self.graph.keys[currency],
                &self.graph.spent,
                currency,
                status.keys[currency].max(0) as usize,
            );
        }
        let mut fetched = [0; 4];
        let is_lacking = |doors: &[i32; 4], fetched: &[i32; 4], color: Color| {
            let needed = doors[color as usize].min(if lasts(color) { 1 } else { i32::MAX });
            needed > status.keys[color as usize] + fetched[color as usize]
        };
        while let Some(color) = Color::ALL
            .into_iter()
            .find(|&color| is_lacking(&self.doors, &fetched, color))
        {
            match self.graph.keys[color as usize].get(fetched[color as usize] as usize) {
                Some(&key) => self.add(key, map),
                None => self.counts.shortages += 1,
            }
            fetched[color as usize] += 1;
            self.counts.subgoals += 1;
        }
    }

    /// Gives each sink a block, the nearest sink first.
    fn assign_blocks(&mut self) {
        if self.sinks.is_empty() {
            return;
        }
        let clones = self.graph.cloned_blocks();
        if clones.is_empty() {
            keep_affordable(&mut self.graph.blocks, &self.graph.spent, BLOCKS, 0);
        }
        for place in 0..self.sinks.len() {
            self.fill(self.sinks[place], &clones);
        }
    }

    /// Gives a sink the nearest block that no other has.
    fn fill(&mut self, sink: usize, clones: &[usize]) {
        const FROM_CLONER: u16 = 3;
        const OFF_BUTTON: u16 = 20;
        self.counts.sinks += 1;
        let RelaxedGraph {
            pushes,
            blocks,
            controls,
            ..
        } = &mut self.graph;
        let distances = pushes.distances(sink);
        let cloned = clones
            .iter()
            .map(|&rest| distances[rest].saturating_add(FROM_CLONER))
            .min()
            .unwrap_or(FAR);
        let distance = |block: usize| {
            distances[block].saturating_add(if controls.is_held[block] {
                OFF_BUTTON
            } else {
                0
            })
        };
        match (0..blocks.len())
            .min_by_key(|&place| distance(blocks[place]))
            .filter(|&place| distance(blocks[place]) < cloned)
        {
            Some(place) => {
                let block = blocks.swap_remove(place);
                self.counts.pushes += u32::from(distance(block));
            }
            None if cloned < FAR => self.counts.pushes += u32::from(cloned),
            None => self.counts.shortages += 1,
        }
    }
}

/// Leaves out the keys, or blocks, that lie beyond more doors, or water, than the nearer ones can pay for.
fn keep_affordable(cells: &mut Vec<usize>, spent: &[[u8; 8]], currency: usize, held: usize) {
    let price = |cell: usize| usize::from(spent[cell][currency]);
    let mut funds = held;
    loop {
        let earned = held + cells.iter().filter(|&&cell| price(cell) <= funds).count();
        if earned == funds || earned == held + cells.len() {
            return cells.retain(|&cell| price(cell) <= earned);
        }
        funds = earned;
    }
}
