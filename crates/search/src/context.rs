//! What all the runs of one search share: a game, its abstract map, and the heuristics.

use crate::abstraction::{AbstractMap, Content, MonsterHash, Surface, Traits, mix};
use crate::actions::step::Step;
use crate::heuristic::lure::Lures;
use crate::heuristic::relaxed::Assumption;
use crate::heuristic::relaxed_plan::{PlanCounts, RelaxedPlan, Weighted};
use crate::heuristic::weights::Weights;
use crate::heuristic::{Heuristic, State};
use crate::planner::agenda::{Agenda, Position, REWARD, Subgoal};
use crate::planner::coverage::Coverage;
use crate::problem::Problem;
use chipwright_level::Pos;
use chipwright_level::cc2::Terrain;
use chipwright_rules::{Game, Ground, Status};

/// Failures to enter a cell, with no success, after which it is suspected.
const FAILED_ENTRIES: u32 = 10;
/// A stage is a hash of the inventory and of how much has been used up.
const STAGES: usize = 1 << 14;

/// The greatest estimate, which leaves room for what the planners add.
const MOST: u32 = u32::MAX / 4;

/// One of a context's two games.
#[derive(Clone, Copy)]
pub(crate) enum Which {
    Game,
    Child,
}

pub(crate) struct Context<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) relaxed_plan: RelaxedPlan,
    /// The user's, or a route's, which takes its place.
    pub(crate) own_heuristic: Option<Box<dyn Heuristic>>,
    pub(crate) game: Game,
    pub(crate) map: AbstractMap,
    /// Room for a game that is being tried.
    pub(crate) child: Game,
    /// The present run's, and how far along it the game is that the map is of.
    pub(crate) agenda: Agenda,
    pub(crate) position: Position,
    pub(crate) coverage: Coverage,
    pub(crate) lures: Lures,
    /// The cells of the logic gates, whose memory no map shows.
    logic_gates: Vec<Pos>,

    /// The time on the clock where the search began.
    ticks_left: Option<u32>,
    /// How many there were then.
    first_monsters: u32,
    first_blocks: i32,
    /// By stage: the states spent there, and their doublings as of the last run.
    visits: Vec<u32>,
    earlier_visits: Vec<u8>,
    /// For each cell, how often a step into it has failed; `None` once one has worked.
    failed_entries: Vec<Option<u32>>,
}

impl<'a> Context<'a> {
    pub(crate) async fn new(problem: &'a Problem) -> Self {
        let controls = problem.controls().await;
        let (root, map) = (&problem.root, AbstractMap::new(&problem.root));
        let is_gate = |pos| matches!(root.ground(pos), Some(Ground::Cc2(cell)) if matches!(cell.terrain, Terrain::Gate(..)));
        let mut context = Self {
            problem,
            own_heuristic: problem.shared().heuristic.take(),
            agenda: Agenda::default(),
            position: Position::default(),
            coverage: Coverage::new(map.cells.len()),
            failed_entries: vec![Some(0); map.cells.len()],
            relaxed_plan: RelaxedPlan::new(root, &map, controls, problem.goal),
            lures: Lures::new(&map),
            first_monsters: MonsterHash::of(root).count,
            first_blocks: map.layout.block_count,
            map,
            game: root.clone(),
            child: root.clone(),
            logic_gates: root.size().cells().filter(|&pos| is_gate(pos)).collect(),
            ticks_left: root.status().ticks_left,
            visits: vec![0; STAGES],
            earlier_visits: vec![0; STAGES],
        };
        if context.counts(Assumption::Cautious).unreachable > 0 {
            context.relaxed_plan.be_lenient();
        }
        context.relaxed_plan.first = context.counts(Assumption::Cautious);
        context
    }

    /// What it counts that over half of the time has gone, so that routes which have wandered give way to fresh ones.
    #[inline]
    pub(crate) fn clock_pressure(&self, status: &Status) -> u32 {
        let (Some(left), Some(all @ 1..)) = (status.ticks_left, self.ticks_left) else {
            return 0;
        };
        // In sixteenths of the whole, so that waiting a move seldom changes an estimate.
        8 * 8_u32.saturating_sub(left / all.div_ceil(16))
    }

    /// What it counts that there are more monsters and blocks than at first, or fewer monsters. The plan minds neither.
    #[inline]
    pub(crate) fn weigh_population(&self, weights: &Weights, monsters: u32) -> u32 {
        let clones = monsters.saturating_sub(self.first_monsters)
            + (self.map.layout.block_count - self.first_blocks).max(0) as u32;
        weights.clone * clones
            + weights.lost_monster * self.first_monsters.saturating_sub(monsters).min(4)
    }

    /// Counts a state at this stage, and gives the doublings of the states that earlier runs have spent there.
    #[inline]
    pub(crate) fn visit_stage(&mut self, inventory: u64, states: u32) -> u32 {
        let stage = mix(inventory, self.map.layout.stock_count as u64) as usize % STAGES;
        self.visits[stage] = self.visits[stage].saturating_add(states);
        self.earlier_visits[stage].into()
    }

    /// Takes `game` as its own, and leaves the old one in its place.
    pub(crate) fn adopt(&mut self, game: &mut Game) {
        self.map.update(&self.game, game);
        std::mem::swap(&mut self.game, game);
    }

    pub(crate) fn adopt_child(&mut self) {
        self.map.update(&self.game, &self.child);
        std::mem::swap(&mut self.game, &mut self.child);
    }

    pub(crate) fn load(&mut self, game: &Game) {
        self.map.update(&self.game, game);
        self.game.clone_from(game);
    }

    /// The player's cell in its game.
    #[inline]
    pub(crate) fn here(&self) -> usize {
        self.game
            .player()
            .map_or(0, |player| self.map.index(player.at))
    }

    pub(crate) fn has_monsters(&self) -> bool {
        MonsterHash::of(&self.game).all != 0
    }

    /// What is left to do in its game.
    pub(crate) fn counts(&mut self, assumption: Assumption) -> PlanCounts {
        let state = State {
            game: &self.game,
            map: &self.map,
            effort: &self.problem.effort,
        };
        self.relaxed_plan.count(&state, assumption, None)
    }

    /// Plans for its game, and finds a way into every cell that has one.
    pub(crate) fn map_everything(&mut self) {
        self.counts(Assumption::Cautious);
        self.relaxed_plan.reach_everything(&self.map);
    }

    pub(crate) fn set_agenda(&mut self, agenda: Agenda) {
        (self.agenda, self.position) = (agenda, Position::default());
    }

    /// The subgoal that is next at this position.
    #[inline]
    pub(crate) fn subgoal(&self) -> Option<Subgoal> {
        self.agenda
            .subgoals
            .get(self.position.done as usize)
            .copied()
    }

    /// Moves on to the next subgoal if the player, in this cell, has reached one. Returns whether it has.
    #[inline]
    pub(crate) fn advance(&mut self, which: Which, weights: &Weights, player: usize) -> bool {
        let done = self.position.done;
        while self
            .subgoal()
            .is_some_and(|next| next.is_done(&self.map, player))
        {
            self.position = Position {
                done: self.position.done + 1,
                debt: 0,
            };
        }
        if self.position.done > done && self.subgoal().is_some() {
            let whole = self.estimate_to(None, which, weights);
            self.position.debt = if whole > self.agenda.whole + REWARD {
                whole
            } else {
                0
            };
        }
        self.position.done > done
    }

    /// The estimate for the game that the map is of, at its position, or 0 if these weights use none.
    pub(crate) fn estimate(&mut self, which: Which, weights: &Weights) -> u32 {
        let left = self.agenda.subgoals.len() as u32 - self.position.done;
        left * (self.agenda.whole + REWARD)
            + self.position.debt
            + self.estimate_to(self.subgoal().map(|next| next.cell), which, weights)
    }

    /// The heuristic's estimate of the way to a cell, or else to the goal.
    pub(crate) fn estimate_to(
        &mut self,
        cell: Option<usize>,
        which: Which,
        weights: &Weights,
    ) -> u32 {
        let game = match which {
            Which::Game => &self.game,
            Which::Child => &self.child,
        };
        let state = State {
            game,
            map: &self.map,
            effort: &self.problem.effort,
        };
        match &mut self.own_heuristic {
            Some(heuristic) => heuristic.estimate(&state).min(MOST),
            None if weights.plans => {
                Weighted(&mut self.relaxed_plan, weights, cell).estimate(&state)
            }
            None => 0,
        }
    }

    /// A hash of the signals at the logic gates.
    #[inline]
    pub(crate) fn logic_hash(&self, game: &Game) -> u64 {
        self.logic_gates.iter().fold(0, |hash, &gate| {
            mix(hash, game.live_wires(gate).bits().into())
        })
    }

    /// The first cell of the last plan that the search has never entered.
    pub(crate) fn obstacle(&self) -> Option<usize> {
        // The player's place is not noted in the middle of a slide.
        let is_unentered =
            |&cell: &usize| self.failed_entries[cell].is_some() && !self.map.cells[cell].slides();
        self.relaxed_plan.cells().find(is_unentered)
    }

    /// Lets plans know of the cells that look open but
    /// have never been entered, for all the trying.
    pub(crate) fn review_suspected_walls(&mut self) {
        for (earlier, visits) in self.earlier_visits.iter_mut().zip(&self.visits) {
            *earlier = (1 + visits / 2000).ilog2() as u8;
        }
        self.relaxed_plan.suspect(
            self.failed_entries
                .iter()
                .map(|failures| failures.is_some_and(|count| count > FAILED_ENTRIES)),
        );
    }

    #[inline]
    pub(crate) fn note_entered(&mut self, cell: usize) {
        self.failed_entries[cell] = None;
    }

    /// Notes whether the step that made `child` got into the open-looking cell that it was aimed at.
    #[inline]
    pub(crate) fn note_entry(&mut self, step: Step) {
        let Some(dir) = step.direction() else {
            return;
        };
        let (Some(from), to) = (
            self.game.player(),
            self.child
                .player()
                .filter(|_| self.child.verdict().is_none()),
        ) else {
            return;
        };
        if let Some(to) = to {
            self.failed_entries[self.map.index(to.at)] = None;
        }
        let Some(aim) = self
            .map
            .step(self.map.index(from.at), dir)
            .filter(|_| !from.sliding)
        else {
            return;
        };
        let cell = &self.map.cells[aim];
        let looks_open = matches!(
            cell.surface,
            Surface::Floor | Surface::Dirt | Surface::NoBlocks | Surface::Button(_) | Surface::Exit
        );
        if let Some(count) = &mut self.failed_entries[aim]
            && looks_open
            && !cell.block
            && !cell.traits.has(Traits::barring(from.who.kind))
            && cell.content != Content::Bomb
        {
            *count += 1;
        }
    }
}
