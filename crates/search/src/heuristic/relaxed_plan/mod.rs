//! The relaxed-plan heuristic: how much is left to do, if nothing were ever used up.

mod pockets;
mod supplies;

use super::lure::Lure;
use super::relaxed::{Assumption, Claim, Fact, GIVEN, LUCK, RelaxedGraph, SUSPECTED};
use super::weights::Weights;
use super::{Heuristic, State};
use crate::abstraction::controls::Controls;
use crate::abstraction::pushes::{FAR, Pushes};
use crate::abstraction::{AbstractMap, Content, Surface, Traits};
use crate::problem::Goal;
use chipwright_rules::Game;
use pockets::Pockets;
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
    /// Bombs and buttons that need a monster.
    pub(crate) lures: u32,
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
    /// How many bombs it needs a monster for, and the first cell that it needs one in.
    bombs: u32,
    lure: Option<usize>,
    pockets: Pockets,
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
            bombs: 0,
            lure: None,
            pockets: Pockets::new(map),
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

    /// The first monster that the last plan needs somewhere, if that plan is for this game.
    pub(crate) fn lure(&self, game: &Game, map: &AbstractMap) -> Option<Lure> {
        let (graph, target) = (&self.graph, self.lure?);
        let mut source = target;
        while let Claim::Monster(cell) =
            graph.claim(graph.facts.support(graph.fact(Claim::Monster(source)))[0])
        {
            source = cell;
        }
        let mut kind = None;
        game.each_actor(|actor| {
            if map.index(actor.at) == source && !actor.active {
                kind = Some(actor.who.kind);
            }
        });
        Some(Lure {
            target: target as u16,
            kind,
        })
    }

    /// Appends the last plan's cells and sinks, with a 0 between them, which is no cell of the map.
    pub(crate) fn save(&self, store: &mut Vec<u32>) {
        let cells = self.cells().chain([0]).chain(self.sinks.iter().copied());
        store.extend(cells.map(|cell| cell as u32));
    }

    /// Takes saved cells and sinks as the last plan's.
    pub(crate) fn restore(&mut self, saved: &[u32]) {
        self.clear();
        let mut cells = saved.iter().map(|&cell| cell as usize);
        self.facts
            .extend(cells.by_ref().take_while(|&cell| cell != 0));
        self.facts
            .iter()
            .for_each(|&fact| self.is_in_plan[fact] = true);
        self.sinks.extend(cells);
    }

    fn clear(&mut self) {
        self.facts
            .drain(..)
            .for_each(|fact| self.is_in_plan[fact] = false);
        self.sinks.clear();
        self.tools.clear();
        (self.doors, self.shots, self.bombs, self.lure) = ([0; 4], [0; 2], 0, None);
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
        (self.assumption, self.counts) = (assumption, PlanCounts::default());
        self.clear();

        let (wanted, reached) = (status.chips.max(0) as usize, self.graph.chips.len());
        let has_goal = self.graph.holds(Claim::Goal);
        if has_goal {
            self.add(self.graph.fact(Claim::Goal), map);
        } else {
            self.counts.unreachable = 1 + wanted.saturating_sub(reached) as u32;
        }
        let needs_chips = !has_goal || self.is_in_plan[self.graph.fact(Claim::Chips)];
        // A way round the socket is more often a flaw in the model than in the level.
        let is_doubted =
            is_whole && (assumption != Assumption::Optimistic || self.counts.suspected > 0);
        if needs_chips || is_doubted {
            self.counts.subgoals += wanted as u32;
        }
        if needs_chips || (is_doubted && self.has_socket) {
            for place in 0..wanted.min(reached) {
                self.add(self.graph.chips[place], map);
            }
            if !needs_chips && reached < wanted {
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
        if is_whole && self.lacks_keys(status) {
            self.graph.resort_to_luck(map, margin);
        }
        self.supply_ammunition(map);
        self.fetch_keys(game, map, status);
        self.assign_blocks();
        self.count_lacking_monsters();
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
        // A dead end may hold the goal's cell, be left to another player, or be blasted open.
        let must_return =
            self.graph.goal.is_none() && status.players <= 1 && !self.graph.tools.has_time_bombs;
        if is_whole && has_goal && must_return {
            self.count_pockets(state, wanted);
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
            (_, Claim::Monster(cell)) => {
                counts.lures += 1;
                self.bombs += u32::from(map.cells[cell].content == Content::Bomb);
                self.lure.get_or_insert(cell);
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
}
