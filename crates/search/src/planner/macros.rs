//! A run of best-first search over whole macro actions, such as fetching a chip or bridging a cell of water.
//!
//! States that differ only in where the player stands within a region are one, so it sees much
//! further into a puzzle than [single moves](super::moves) does. An action is done only when its turn comes.

use super::agenda::Position;
use super::novelty::{Facts, Novelty};
use super::{Expansion, Planner, RunPlan};
use crate::abstraction::{MonsterHash, hash_of, mix, player_hash};
use crate::actions::macros::{Executor, MacroAction, NEUTRAL, is_promising};
use crate::actions::step::Step;
use crate::context::{Context, Which};
use crate::heuristic::weights::Weights;
use crate::planner::open_lists::{Classes, OpenLists};
use chipwright_rules::Game;
use hashbrown::HashMap;
use std::ops::Range;

/// How often to come to the same map and region, or try the same action, with the monsters elsewhere.
const CHANCES: u8 = 3;
/// What each chance after the first counts.
const SECOND_CHANCE: u32 = 32;

/// How many nodes in a row may go by an earlier one's plan.
const MOST_HEIRS: u8 = 2;

/// What a node keeps of a relaxed plan.
#[derive(Clone)]
struct Plan {
    weight: u32,
    /// Its part of the run's saved plans.
    saved: Range<usize>,
    /// Hashes of the blocks, and of all else that it depends on but the player's place.
    blocks: u64,
    setting: u64,
    /// How often it has been handed on.
    heirs: u8,
}

struct Node {
    parent: Option<u32>,
    /// Its part of the run's steps.
    steps: Range<usize>,
    game: Game,
    plan: Plan,
    position: Position,
    classes: Classes,
    facts: Facts,
    penalties: [u32; 4],
}

#[derive(Clone, Copy)]
struct Choice {
    node: u32,
    action: MacroAction,
    rank: u32,
    attempt: u8,
    is_promising: bool,
}

pub(crate) struct MacroPlanner {
    weights: Weights,
    nodes: Vec<Node>,
    game_bytes: usize,
    steps: Vec<Step>,
    choices: Vec<Choice>,
    open: OpenLists,
    novelty: Novelty,
    /// For each map and region, how often it has been a node, and with what monsters last.
    seen: HashMap<u64, (u8, u32)>,
    actions: Vec<(MacroAction, u32)>,
    best: (u32, u32),
    rarest: u32,
    saved_plans: Vec<u32>,
}

impl Planner for MacroPlanner {
    fn expand(&mut self, context: &mut Context<'_>, executor: &mut Executor<'_>) -> Expansion {
        let Some(choice) = self.open.pop().map(|id| self.choices[id as usize]) else {
            return Expansion::Exhausted;
        };
        context.problem.effort.count(2);
        context.load(&self.nodes[choice.node as usize].game);
        context.position = self.nodes[choice.node as usize].position;
        let mut steps = Vec::new();
        let works = executor.perform(context, choice.action, choice.attempt.into(), &mut steps);
        if context.problem.goal.is_met(&context.game) {
            return Expansion::Reached([self.steps_to(choice.node), steps].concat());
        }
        if works {
            self.arrive(context, executor, Some(choice), &steps);
        } else if choice.attempt + 1 < CHANCES
            && matches!(
                choice.action,
                MacroAction::Enter(..) | MacroAction::Haul(..)
            )
            && context.has_monsters()
        {
            self.queue(Choice {
                rank: choice.rank + SECOND_CHANCE,
                attempt: choice.attempt + 1,
                ..choice
            });
        }
        Expansion::Going
    }

    fn best_estimate(&self) -> u32 {
        self.best.0
    }

    fn best_position(&self) -> Position {
        self.nodes
            .get(self.best.1 as usize)
            .map_or_else(Position::default, |node| node.position)
    }

    fn best_steps(&self) -> Vec<Step> {
        self.steps_to(self.best.1)
    }

    fn rarest_steps(&self) -> Vec<Step> {
        self.steps_to(self.rarest)
    }

    fn bytes(&self) -> usize {
        // Lists double as they grow, and for a moment hold both.
        let lists = self.nodes.capacity() * size_of::<Node>()
            + self.steps.capacity() * size_of::<Step>()
            + self.saved_plans.capacity() * size_of::<u32>()
            + self.choices.capacity() * size_of::<Choice>();
        self.game_bytes
            + lists * 3 / 2
            + self.open.bytes()
            + self.novelty.bytes()
            + 56 * self.seen.capacity()
    }
}

impl MacroPlanner {
    pub(super) fn begin(
        context: &mut Context<'_>,
        executor: &mut Executor<'_>,
        run: RunPlan,
    ) -> Box<dyn Planner> {
        let mut planner = Self {
            weights: run.weights,
            nodes: Vec::new(),
            game_bytes: 0,
            steps: Vec::new(),
            choices: Vec::new(),
            open: OpenLists::new(run.weights.novelty, run.states, run.memory),
            seen: HashMap::new(),
            novelty: Novelty::new(&context.map, run.states, run.memory),
            actions: Vec::new(),
            best: (u32::MAX, 0),
            rarest: 0,
            saved_plans: Vec::new(),
        };
        planner.arrive(context, executor, None, &[]);
        Box::new(planner)
    }

    /// Makes a node of the context's game, unless it is no news.
    fn arrive(
        &mut self,
        context: &mut Context<'_>,
        executor: &mut Executor<'_>,
        choice: Option<Choice>,
        steps: &[Step],
    ) {
        let Some(player) = context.game.player() else {
            return;
        };
        let cell = context.map.index(player.at);
        context.note_entered(cell);
        let has_advanced = context.advance(Which::Game, &self.weights, cell);
        let region = executor.find_region(context, &player);
        let (layout, status, monsters) = (
            context.map.layout,
            context.game.status(),
            MonsterHash::of(&context.game),
        );
        let inventory = player_hash(&player, &status) ^ u64::from(context.position.done);
        let (times, last_monsters) = self
            .seen
            .entry(mix(
                mix(
                    layout.terrain ^ layout.blocks ^ layout.settings ^ inventory,
                    monsters.slow,
                ),
                region,
            ))
            .or_default();
        if *times == CHANCES || (*times > 0 && *last_monsters == monsters.all as u32) {
            return;
        }
        let repeats = u32::from(*times);
        (*times, *last_monsters) = (*times + 1, monsters.all as u32);
        let parent = choice.map(|choice| choice.node);
        let setting = layout.terrain ^ layout.settings ^ inventory ^ monsters.slow;
        let plan = choice
            .filter(|_| !has_advanced)
            .and_then(|choice| self.inherit_plan(context, choice, setting, player.sliding))
            .unwrap_or_else(|| self.make_plan(context, setting));
        let estimate = plan.weight
            + self.weights.weigh_stock(&layout, &status)
            + context.clock_pressure(&status)
            + context.weigh_population(&self.weights, monsters.count)
            + self.weights.revisit * context.visit_stage(inventory, 30);
        let id = self.nodes.len() as u32;
        if self.weights.prefers(estimate, self.best.0) {
            self.best = (estimate, id);
        }
        if !player.sliding && context.coverage.note(cell, &status, estimate) {
            self.rarest = id;
        }
        let mut game = self
            .nodes
            .first()
            .map_or(&context.game, |root| &root.game)
            .clone();
        game.clone_from(&context.game);
        self.game_bytes += game.shrink() - size_of::<Game>();
        let rank = estimate + self.weights.weigh_time(&game) + SECOND_CHANCE * repeats;
        let (mut facts, mut penalties) = (Facts::default(), [0; 4]);
        if self.weights.pairs != [0; 3] {
            facts = self.novelty.facts(&context.map, [inventory, monsters.slow]);
            let before = parent.map_or(facts, |parent| self.nodes[parent as usize].facts);
            let mut rate = |class: u64| {
                self.weights.pairs[self.novelty.rate(class, region, &facts, &before) as usize]
            };
            penalties = [
                rate(mix(1, status.chips as u64)),
                rate(mix(2, inventory)),
                rate(mix(3, estimate.into())),
                0,
            ];
        }
        let first = self.steps.len();
        self.steps.extend(steps);
        self.nodes.push(Node {
            parent,
            steps: first..self.steps.len(),
            game,
            plan,
            position: context.position,
            facts,
            penalties,
            classes: Classes::new(
                context,
                &self.weights,
                &player,
                &status,
                monsters.slow,
                estimate,
            ),
        });
        let mut actions = std::mem::take(&mut self.actions);
        executor.list(context, &self.weights, &mut actions);
        context.problem.effort.count(3 + actions.len() as u64 / 4);
        for &(action, guess) in &actions {
            self.queue(Choice {
                node: id,
                action,
                rank: rank + guess * self.weights.trust / NEUTRAL,
                attempt: 0,
                is_promising: is_promising(guess),
            });
        }
        self.actions = actions;
    }

    fn make_plan(&mut self, context: &mut Context<'_>, setting: u64) -> Plan {
        let (weight, first) = (
            context.estimate(Which::Game, &self.weights),
            self.saved_plans.len(),
        );
        if self.weights.plans {
            context.relaxed_plan.save(&mut self.saved_plans);
        }
        Plan {
            weight,
            saved: first..self.saved_plans.len(),
            blocks: context.map.layout.blocks,
            setting,
            heirs: 0,
        }
    }

    /// The plan of a choice's node, if the action has changed too little to be worth a new one. Plans are most of the work.
    fn inherit_plan(
        &self,
        context: &mut Context<'_>,
        choice: Choice,
        setting: u64,
        is_sliding: bool,
    ) -> Option<Plan> {
        let (plan, blocks) = (
            &self.nodes[choice.node as usize].plan,
            context.map.layout.blocks,
        );
        if is_sliding {
            return Some(plan.clone());
        }
        let minds_blocks = self.weights.plans_pushes || choice.is_promising;
        if plan.setting != setting
            || (minds_blocks && plan.blocks != blocks)
            || plan.heirs == MOST_HEIRS
            || context.own_heuristic.is_some()
        {
            return None;
        }
        context
            .relaxed_plan
            .restore(&self.saved_plans[plan.saved.clone()]);
        Some(Plan {
            blocks,
            heirs: plan.heirs + 1,
            ..plan.clone()
        })
    }

    fn queue(&mut self, choice: Choice) {
        let node = &self.nodes[choice.node as usize];
        let place = match choice.action {
            MacroAction::Enter(cell, dir) => 4 * cell as usize + dir as usize,
            MacroAction::Haul(..)
            | MacroAction::Park(_)
            | MacroAction::Divert(_)
            | MacroAction::Drop(..) => hash_of(choice.action) as usize,
            MacroAction::Wait | MacroAction::Press(_) => {
                hash_of((choice.action, node.game.player().map(|player| player.at))) as usize
            }
        };
        self.open
            .push(choice.rank, node.classes, place, None, node.penalties);
        self.choices.push(choice);
    }

    fn steps_to(&self, id: u32) -> Vec<Step> {
        let lineage: Vec<&Node> = std::iter::successors(self.nodes.get(id as usize), |node| {
            self.nodes.get(node.parent? as usize)
        })
        .collect();
        lineage
            .iter()
            .rev()
            .flat_map(|node| &self.steps[node.steps.clone()])
            .copied()
            .collect()
    }
}
