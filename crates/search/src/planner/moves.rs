//! A run of best-first search over single moves. It assumes nothing, so it finds what hangs on
//! timing, monsters or an odd rule, where [macro actions](super::macros) would not.

use super::agenda::Position;
use super::{Expansion, Planner, RunPlan};
use crate::abstraction::{AbstractMap, MonsterHash, Surface, hash_of, mix, player_hash};
use crate::actions::macros::Executor;
use crate::actions::step::Step;
use crate::context::{Context, Which};
use crate::heuristic::lure::Lure;
use crate::heuristic::weights::Weights;
use crate::planner::open_lists::{Classes, OpenLists};
use crate::planner::tree::{NodeId, Tree};
use chipwright_level::{Dir, Keys, Kind, Pos, Ruleset, Tool};
use chipwright_rules::Game;
use hashbrown::{HashMap, HashSet};

/// One state in this many also tries a long wait, which many short ones would seldom add up to.
const LONG_WAITS: u32 = 8;

/// What a state keeps of a relaxed plan.
#[derive(Clone, Copy, Default)]
struct Plan {
    weight: u32,
    lure: Option<Lure>,
}

impl Plan {
    fn new(context: &mut Context<'_>, which: Which, weights: &Weights) -> Self {
        let weight = context.estimate(which, weights);
        let game = match which {
            Which::Game => &context.game,
            Which::Child => &context.child,
        };
        let lure = (weights.plans && weights.lure > 0)
            .then(|| context.relaxed_plan.lure(game, &context.map));
        Self {
            weight,
            lure: lure.flatten(),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Notes {
    /// As it was when the map last changed.
    plan: Plan,
    /// The cell of the block last moved, or 0.
    block: u32,
    position: Position,
}

pub(crate) struct MovePlanner {
    weights: Weights,
    /// Its nodes are numbered as the open lists' choices are.
    tree: Tree<Notes>,
    open: OpenLists,
    seen: HashSet<u64>,
    plans: HashMap<u64, Plan>,
    best: (u32, NodeId),
    rarest: NodeId,
    /// Room for the steps of one expansion.
    steps: Vec<Step>,
}

impl Planner for MovePlanner {
    fn expand(&mut self, context: &mut Context<'_>, _: &mut Executor<'_>) -> Expansion {
        let Some(id) = self.open.pop() else {
            return Expansion::Exhausted;
        };
        self.tree.visit(id, &mut context.child);
        context.adopt_child();
        let mut steps = std::mem::take(&mut self.steps);
        self.list_steps(context, id, &mut steps);
        for &step in &steps {
            if self.try_step(context, id, step) {
                return Expansion::Reached([self.tree.steps_to(id), vec![step]].concat());
            }
        }
        self.steps = steps;
        Expansion::Going
    }

    fn best_estimate(&self) -> u32 {
        self.best.0
    }

    fn best_position(&self) -> Position {
        self.tree.notes(self.best.1).position
    }

    fn best_steps(&self) -> Vec<Step> {
        self.tree.steps_to(self.best.1)
    }

    fn rarest_steps(&self) -> Vec<Step> {
        self.tree.steps_to(self.rarest)
    }

    fn bytes(&self) -> usize {
        // Tables double as they grow, and for a moment hold both.
        self.tree.bytes()
            + self.open.bytes()
            + 30 * self.seen.capacity()
            + 84 * self.plans.capacity()
    }
}

impl MovePlanner {
    pub(super) fn begin(
        context: &mut Context<'_>,
        _: &mut Executor<'_>,
        run: RunPlan,
    ) -> Box<dyn Planner> {
        let mut open = OpenLists::new(run.weights.novelty, run.states, run.memory);
        open.push(0, Classes::default(), 0, None, [0; 4]);
        let notes = Notes {
            plan: Plan::new(context, Which::Game, &run.weights),
            block: 0,
            position: context.position,
        };
        Box::new(Self {
            weights: run.weights,
            tree: Tree::new(&context.game, notes, run.memory),
            open,
            seen: HashSet::new(),
            plans: HashMap::new(),
            best: (u32::MAX, Tree::<Notes>::ROOT),
            rarest: Tree::<Notes>::ROOT,
            steps: Vec::new(),
        })
    }

    /// The steps worth trying in the context's game.
    fn list_steps(&self, context: &Context<'_>, id: NodeId, steps: &mut Vec<Step>) {
        let (ruleset, map) = (context.problem.ruleset(), &context.map);
        steps.clear();
        let Some(player) = context.game.player() else {
            return;
        };
        let (status, here) = (context.game.status(), map.index(player.at));
        // An MS slider is about to be a cell further on; in a trap or with foil, a bump does something.
        let bumps_matter = player.sliding
            || map.cells[here].surface == Surface::Trap
            || status.tools.contains(&Some(Tool::SteelFoil));
        let is_worthwhile = |dir: Dir| {
            bumps_matter || map.step(here, dir).is_some() || map.cells[map.beside(here, dir)].block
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
        if id.is_multiple_of(LONG_WAITS) && !player.sliding && context.has_monsters() {
            let moves = 4 + id / LONG_WAITS % 16;
            context.problem.effort.count(u64::from(moves) / 2);
            steps.push(Step::wait((moves * ruleset.ticks_per_move()) as u8));
        }
        if ruleset == Ruleset::Steam {
            steps.extend(
                self.weights
                    .actions(&status)
                    .map(|keys| Step::press(keys, ruleset)),
            );
        }
    }

    /// Plays a step from the context's game and queues what comes of it. Returns whether it meets the goal.
    #[inline]
    fn try_step(&mut self, context: &mut Context<'_>, parent: NodeId, step: Step) -> bool {
        context.problem.effort.count(1);
        context.child.clone_from(&context.game);
        step.play(&mut context.child);
        if context.problem.uses_forbidden(&context.child) {
            return false;
        } else if context.problem.goal.is_met(&context.child) {
            return true;
        }
        context.note_entry(step);
        if context.child.verdict().is_some() {
            return false;
        }
        let (mut notes, before) = (self.tree.notes(parent), context.map.layout);
        let is_revised = context.child.revision() != context.game.revision();
        if is_revised {
            context.map.update(&context.game, &context.child);
            notes.block = context
                .map
                .new_block()
                .map_or(notes.block, |cell| cell as u32);
        }
        let layout = context.map.layout;
        self.queue_child(
            context,
            parent,
            step,
            notes,
            layout.terrain != before.terrain
                || (self.weights.plans_pushes && layout.blocks != before.blocks),
        );
        if is_revised {
            context.map.revert();
        }
        false
    }

    /// Queues the context's `child`, which the abstract map is of for now, unless it has been seen.
    #[inline]
    fn queue_child(
        &mut self,
        context: &mut Context<'_>,
        parent: NodeId,
        step: Step,
        mut notes: Notes,
        is_changed: bool,
    ) {
        let (child, map) = (&context.child, &context.map);
        let Some(player) = child.player() else { return };
        let (layout, status, monsters, cell) = (
            map.layout,
            child.status(),
            MonsterHash::of(child),
            map.index(player.at),
        );
        let facing_matters = player.sliding
            || map.cells[cell].surface == Surface::Trap
            || (child.ruleset() == Ruleset::Steam
                && (status.tools[0].is_some()
                    || matches!(map.cells[cell].surface, Surface::Rail(_))));
        let pose = if facing_matters {
            1 + player.facing as u64
        } else {
            0
        };
        let inventory = player_hash(&player, &status) ^ u64::from(notes.position.done);
        let clock = context.logic_hash(child);
        if !self.seen.insert(mix(
            mix(layout.whole() ^ inventory, monsters.all),
            ((cell as u64) << 40 | pose << 32) ^ clock,
        )) {
            return;
        }
        // Gates and tanks that change by themselves would call for a new plan at every step, so only the player's own doing does.
        let is_device = |at: Pos| {
            matches!(
                map.cells[map.index(at)].surface,
                Surface::Thief | Surface::Trap | Surface::Button(_)
            )
        };
        let last = context.game.player().unwrap_or(player);
        let has_slid = !player.sliding && (last.sliding || last.at.distance(player.at) > 1);
        let is_changed = is_changed
            || (last.at != player.at && (is_device(last.at) || is_device(player.at)))
            || step.input.keys().contains(Keys::SWITCH);
        let weights = &self.weights;
        context.position = notes.position;
        let has_advanced = context.advance(Which::Child, weights, cell);
        notes.position = context.position;
        if has_advanced || context.own_heuristic.is_some() {
            notes.plan = Plan::new(context, Which::Child, weights);
        } else if weights.plans && (is_changed || has_slid) {
            let plan = || Plan::new(context, Which::Child, weights);
            notes.plan = *self
                .plans
                .entry(mix(
                    layout.terrain ^ layout.blocks ^ layout.settings ^ monsters.slow ^ inventory,
                    cell as u64,
                ))
                .or_insert_with(plan);
        }
        let id = self.tree.add(parent, step, notes);
        let lure = notes.plan.lure.map_or(0, |lure| {
            context.lures.distance(lure, &context.child, &context.map)
        });
        let estimate = notes.plan.weight
            + weights.lure * lure
            + weights.weigh_stock(&layout, &status)
            + context.clock_pressure(&status)
            + context.weigh_population(weights, monsters.count)
            + weights.revisit * context.visit_stage(inventory, 1);
        if weights.prefers(estimate, self.best.0) {
            self.best = (estimate, id);
        }
        if !player.sliding && context.coverage.note(cell, &status, estimate) {
            self.rarest = id;
        }
        let classes = Classes::new(context, weights, &player, &status, monsters.slow, estimate);
        // Beside the block last moved, the pair of cells counts too, so the player can walk round it and push it anywhere.
        let detail = offset(&context.map, notes.block as usize, cell).or_else(|| {
            weights
                .tracks_monster
                .then(|| watched(&context.child, player.at))
                .flatten()
        });
        self.open.push(
            estimate + weights.weigh_time(&context.child),
            classes,
            cell,
            detail,
            [0; 4],
        );
    }
}

/// Where a cell is among the eight round a block, if it is.
#[inline]
fn offset(map: &AbstractMap, block: usize, cell: usize) -> Option<u64> {
    let row = usize::from(map.size.width) + 2;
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
