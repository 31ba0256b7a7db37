//! A run of best-first search over single moves. It assumes nothing, so it finds what hangs on
//! timing, monsters or an odd rule, where [`stride`](crate::stride) would not.

use crate::frontier::{Classes, Frontier};
use crate::model::{Ending, Model};
use crate::steps::Step;
use crate::survey::{Company, Surface, Survey, hash_of, inventory_hash, mix};
use crate::tree::{NodeId, Tree};
use crate::weights::Weights;
use chipwright_level::{Dir, Keys, Kind, Pos, Ruleset, Tool};
use chipwright_rules::Game;
use hashbrown::{HashMap, HashSet};

#[derive(Clone, Copy, Default)]
struct Notes {
    /// The weight of the relaxed plan, as it was when the map last changed.
    plan: u32,
    /// The cell of the block last moved, or 0.
    block: u32,
}

pub(crate) struct Creep {
    weights: Weights,
    /// Its nodes are numbered as the frontier's choices are.
    tree: Tree<Notes>,
    frontier: Frontier,
    seen: HashSet<u64>,
    plans: HashMap<u64, u32>,
    best: (u32, NodeId),
}

impl Creep {
    pub(crate) fn new(
        model: &mut Model<'_>,
        start: &Game,
        weights: Weights,
        states: u64,
        memory: usize,
    ) -> Self {
        model.load(start);
        let mut frontier = Frontier::new(weights.novelty, states, memory);
        frontier.push(0, Classes::new(0, 0, &model.survey.layout, 0), 0, None);
        let notes = Notes {
            plan: model.plan(&weights),
            block: 0,
        };
        Self {
            weights,
            tree: Tree::new(start, notes, memory),
            frontier,
            seen: HashSet::new(),
            plans: HashMap::new(),
            best: (u32::MAX, Tree::<Notes>::ROOT),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        // Tables double as they grow, and for a moment hold both.
        self.tree.bytes()
            + self.frontier.bytes()
            + 30 * self.seen.capacity()
            + 56 * self.plans.capacity()
    }

    /// Goes on for about this many states, and longer while it is getting somewhere.
    pub(crate) async fn resume(
        &mut self,
        model: &mut Model<'_>,
        states: u64,
        memory: usize,
    ) -> Ending {
        let effort = &model.problem.effort;
        let mut end = effort.spent() + states;
        let mut steps = Vec::new();
        while effort.spent() <= end && self.bytes() <= memory {
            let Some(id) = self.frontier.pop() else {
                return Ending::Stopped {
                    best: self.tree.steps_to(self.best.1),
                    is_exhausted: true,
                };
            };
            self.tree.visit(id, &mut model.child);
            model.adopt_child();
            self.list_steps(model, &mut steps);
            let best = self.best.0;
            for &step in &steps {
                if self.try_step(model, id, step) {
                    return Ending::Reached([self.tree.steps_to(id), vec![step]].concat());
                }
            }
            if self.best.0 < best {
                end = end.max(effort.spent() + states / 2);
            }
            effort.breathe().await;
        }
        Ending::Stopped {
            best: self.tree.steps_to(self.best.1),
            is_exhausted: false,
        }
    }

    /// The steps worth trying in the model's game.
    fn list_steps(&self, model: &Model<'_>, steps: &mut Vec<Step>) {
        let (ruleset, survey) = (model.problem.ruleset(), &model.survey);
        steps.clear();
        let Some(player) = model.game.player() else {
            return;
        };
        let (status, here) = (model.game.status(), survey.index(player.at));
        // An MS slider is about to be a cell further on; in a trap or with foil, a bump does something.
        let bumps_matter = player.sliding
            || survey.cells[here].surface == Surface::Trap
            || status.tools.contains(&Some(Tool::SteelFoil));
        let is_worthwhile = |dir: Dir| {
            bumps_matter
                || survey.step(here, dir).is_some()
                || survey.cells[survey.beside(here, dir)].block
        };
        steps.extend(
            Dir::ALL
                .into_iter()
                .filter(|&dir| is_worthwhile(dir))
                .map(|dir| Step::press(dir, ruleset)),
        );
        steps.push(Step::wait(if player.sliding {
            Step::shortest(ruleset)
        } else {
            self.weights.wait
        }));
        if ruleset == Ruleset::Steam {
            steps.extend(
                self.weights
                    .actions(&status)
                    .map(|keys| Step::press(keys, ruleset)),
            );
        }
    }

    /// Plays a step from the model's game and queues what comes of it. Returns whether it meets the goal.
    #[inline]
    fn try_step(&mut self, model: &mut Model<'_>, parent: NodeId, step: Step) -> bool {
        model.problem.effort.count(1);
        model.child.clone_from(&model.game);
        step.play(&mut model.child);
        if model.problem.goal.is_met(&model.child) {
            return true;
        }
        model.note_rebuff(step);
        if model.child.verdict().is_some() {
            return false;
        }
        let (mut notes, before) = (*self.tree.notes(parent), model.survey.layout);
        let is_revised = model.child.revision() != model.game.revision();
        if is_revised {
            model.survey.update(&model.game, &model.child);
            notes.block = model
                .survey
                .new_block()
                .map_or(notes.block, |cell| cell as u32);
        }
        let layout = model.survey.layout;
        self.queue_child(
            model,
            parent,
            step,
            notes,
            (layout.terrain, layout.blocks) != (before.terrain, before.blocks),
        );
        if is_revised {
            model.survey.revert();
        }
        false
    }

    /// Queues the model's `child`, which the survey is of for now, unless it has been seen.
    #[inline]
    fn queue_child(
        &mut self,
        model: &mut Model<'_>,
        parent: NodeId,
        step: Step,
        mut notes: Notes,
        is_changed: bool,
    ) {
        let (child, survey) = (&model.child, &model.survey);
        let Some(player) = child.player() else { return };
        let (layout, status, company, cell) = (
            survey.layout,
            child.status(),
            Company::of(child),
            survey.index(player.at),
        );
        let facing_matters = player.sliding
            || survey.cells[cell].surface == Surface::Trap
            || (child.ruleset() == Ruleset::Steam
                && (status.tools[0].is_some() || survey.cells[cell].surface == Surface::Mechanism));
        let pose = if facing_matters {
            1 + player.facing as u64
        } else {
            0
        };
        let holdings = mix(inventory_hash(&status), player.who.kind as u64);
        let clock = if model.has_clockwork {
            child.now().into()
        } else {
            0
        };
        if !self.seen.insert(mix(
            mix(layout.whole() ^ holdings, company.all),
            (cell as u64) << 40 | pose << 32 | clock,
        )) {
            return;
        }
        let has_slid = !player.sliding
            && model
                .game
                .player()
                .is_some_and(|last| last.sliding || last.at.distance(player.at) > 1);
        let is_changed = is_changed
            || survey.cells[cell].surface == Surface::Thief
            || step.input.keys().contains(Keys::SWITCH);
        let weights = &self.weights;
        if weights.plans && (is_changed || has_slid) {
            let plan = || {
                weights.weigh(&model.estimator.estimate(
                    child,
                    survey,
                    weights.outlook,
                    &model.problem.effort,
                ))
            };
            notes.plan = *self
                .plans
                .entry(mix(layout.terrain ^ layout.blocks ^ holdings, cell as u64))
                .or_insert_with(plan);
        }
        let id = self.tree.add(parent, step, notes);
        let estimate = notes.plan + weights.weigh_stock(&layout, &status);
        if weights.prefers(estimate, self.best.0) {
            self.best = (estimate, id);
        }
        let classes = Classes::new(
            holdings ^ if player.sliding { pose } else { 0 },
            company.slow,
            &layout,
            estimate,
        );
        // Beside the block last moved, the pair of cells counts too, so the player can walk round it and push it anywhere.
        let detail = offset(survey, notes.block as usize, cell)
            .or_else(|| weights.watches.then(|| watched(child, player.at)).flatten());
        self.frontier
            .push(estimate + weights.weigh_time(child), classes, cell, detail);
    }
}

/// Where a cell is among the eight round a block, if it is.
#[inline]
fn offset(survey: &Survey, block: usize, cell: usize) -> Option<u64> {
    let row = usize::from(survey.size.width) + 2;
    let offset = cell.wrapping_sub(block).wrapping_add(row + 1);
    (block != 0 && offset < 3 * row && offset % row < 3).then_some(offset as u64)
}

/// The cell of the nearest teeth, which the player can lead anywhere, or else of a monster that is close.
fn watched(game: &Game, player: Pos) -> Option<u64> {
    let mut nearest = None;
    game.each_actor(|actor| {
        let reach = match actor.who.kind {
            Kind::Teeth | Kind::TimidTeeth => 8,
            kind if kind.is_player() || kind.is_block() => 0,
            _ => 2,
        };
        let distance = actor.at.distance(player);
        if reach > 0 && distance <= reach && nearest.is_none_or(|(least, _)| distance < least) {
            nearest = Some((distance, actor.at));
        }
    });
    nearest.map(|(_, at)| hash_of(at))
}
