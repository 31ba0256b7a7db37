//! What all the runs of one search share: a game, its abstract map, and the heuristics.

use crate::abstraction::{AbstractMap, Content, Surface};
use crate::actions::step::Step;
use crate::heuristic::relaxed::Assumption;
use crate::heuristic::relaxed_plan::{PlanCounts, RelaxedPlan, Weighted};
use crate::heuristic::weights::Weights;
use crate::heuristic::{Heuristic, State};
use crate::problem::Problem;
use chipwright_level::cc2::Terrain;
use chipwright_rules::{Game, Ground};

/// Failures to enter a cell, with no success, after which it is suspected.
const FAILED_ENTRIES: u32 = 10;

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
    /// The user's, which takes its place.
    pub(crate) own_heuristic: Option<Box<dyn Heuristic>>,
    pub(crate) game: Game,
    pub(crate) map: AbstractMap,
    /// Room for a game that is being tried.
    pub(crate) child: Game,
    /// Whether time alone can change what happens, unseen by the hashes.
    pub(crate) is_clocked: bool,
    /// For each cell, how often a step into it has failed; `None` once one has worked.
    failed_entries: Vec<Option<u32>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let (root, map) = (&problem.root, AbstractMap::new(&problem.root));
        let is_gate = |pos| matches!(root.ground(pos), Some(Ground::Cc2(cell)) if matches!(cell.terrain, Terrain::Gate(..)));
        Self {
            problem,
            own_heuristic: problem.shared().heuristic.take(),
            failed_entries: vec![Some(0); map.cells.len()],
            relaxed_plan: RelaxedPlan::new(root, &map, problem.goal),
            map,
            game: root.clone(),
            child: root.clone(),
            is_clocked: root.size().cells().any(is_gate),
        }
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

    /// What is left to do in its game.
    pub(crate) fn counts(&mut self, assumption: Assumption) -> PlanCounts {
        let state = State {
            game: &self.game,
            map: &self.map,
            effort: &self.problem.effort,
        };
        self.relaxed_plan.count(&state, assumption)
    }

    /// The heuristic's estimate for the game that the map is of, or 0 if these weights use none.
    pub(crate) fn estimate(&mut self, which: Which, weights: &Weights) -> u32 {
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
            None if weights.plans => Weighted(&mut self.relaxed_plan, weights).estimate(&state),
            None => 0,
        }
    }

    /// Lets plans know of the cells that look open but have never been entered, for all the trying.
    pub(crate) fn review_suspected_walls(&mut self) {
        self.relaxed_plan.suspect(
            self.failed_entries
                .iter()
                .map(|failed_entries| failed_entries.is_some_and(|count| count > FAILED_ENTRIES)),
        );
    }

    /// Notes whether the step that made `child` got into the open-looking cell that it was aimed at.
    #[inline]
    pub(crate) fn note_entry(&mut self, step: Step) {
        let ((Some(dir), None) | (None, Some(dir))) = step.input.keys().directions() else {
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
            Surface::Floor
                | Surface::Mechanism
                | Surface::Dirt
                | Surface::NoBlocks
                | Surface::Button(_)
                | Surface::Exit
        );
        if let Some(count) = &mut self.failed_entries[aim]
            && looks_open
            && !cell.block
            && cell.content != Content::Bomb
        {
            *count += 1;
        }
    }
}
