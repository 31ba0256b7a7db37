//! What all the runs of one search share: a game, its survey, and the relaxed model of the level.

use crate::estimate::{Estimator, Tasks};
use crate::problem::Problem;
use crate::relaxed::Outlook;
use crate::steps::Step;
use crate::survey::{Loot, Surface, Survey};
use crate::weights::Weights;
use chipwright_level::cc2::Terrain;
use chipwright_rules::{Game, Ground};

/// Failures to enter a cell, with no success, after which it is doubted.
const REBUFFS: u32 = 10;

/// How a run stopped.
pub(crate) enum Ending {
    Reached(Vec<Step>),
    /// The steps to the state that looked best.
    Stopped {
        best: Vec<Step>,
        is_exhausted: bool,
    },
}

pub(crate) struct Model<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) estimator: Estimator,
    pub(crate) game: Game,
    pub(crate) survey: Survey,
    /// Room for a game that is being tried.
    pub(crate) child: Game,
    /// Whether time alone can change what happens, unseen by the hashes.
    pub(crate) has_clockwork: bool,
    /// For each cell, how often a step into it has failed; `None` once one has worked.
    rebuffs: Vec<Option<u32>>,
}

impl<'a> Model<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let (root, survey) = (&problem.root, Survey::new(&problem.root));
        let is_gate = |pos| matches!(root.ground(pos), Some(Ground::Cc2(cell)) if matches!(cell.terrain, Terrain::Gate(..)));
        Self {
            problem,
            rebuffs: vec![Some(0); survey.cells.len()],
            estimator: Estimator::new(root, &survey, problem.goal),
            survey,
            game: root.clone(),
            child: root.clone(),
            has_clockwork: root.size().cells().any(is_gate),
        }
    }

    /// Takes `game` as its own, and leaves the old one in its place.
    pub(crate) fn adopt(&mut self, game: &mut Game) {
        self.survey.update(&self.game, game);
        std::mem::swap(&mut self.game, game);
    }

    pub(crate) fn adopt_child(&mut self) {
        self.survey.update(&self.game, &self.child);
        std::mem::swap(&mut self.game, &mut self.child);
    }

    pub(crate) fn load(&mut self, game: &Game) {
        self.survey.update(&self.game, game);
        self.game.clone_from(game);
    }

    /// What is left to do in its game.
    pub(crate) fn tasks(&mut self, outlook: Outlook) -> Tasks {
        self.estimator
            .estimate(&self.game, &self.survey, outlook, &self.problem.effort)
    }

    /// The weight of the relaxed plan for its game, if these weights use one.
    pub(crate) fn plan(&mut self, weights: &Weights) -> u32 {
        if weights.plans {
            weights.weigh(&self.tasks(weights.outlook))
        } else {
            0
        }
    }

    /// Lets plans know of the cells that look open but have never been entered, for all the trying.
    pub(crate) fn review_doubts(&mut self) {
        self.estimator.doubt(
            self.rebuffs
                .iter()
                .map(|rebuffs| rebuffs.is_some_and(|count| count > REBUFFS)),
        );
    }

    /// Notes whether the step that made `child` got into the open-looking cell that it was aimed at.
    #[inline]
    pub(crate) fn note_rebuff(&mut self, step: Step) {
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
            self.rebuffs[self.survey.index(to.at)] = None;
        }
        let Some(aim) = self
            .survey
            .step(self.survey.index(from.at), dir)
            .filter(|_| !from.sliding)
        else {
            return;
        };
        let cell = &self.survey.cells[aim];
        let looks_open = matches!(
            cell.surface,
            Surface::Floor
                | Surface::Mechanism
                | Surface::Dirt
                | Surface::Hallway
                | Surface::Button(_)
                | Surface::Exit
        );
        if let Some(count) = &mut self.rebuffs[aim]
            && looks_open
            && !cell.block
            && cell.loot != Loot::Bomb
        {
            *count += 1;
        }
    }
}
