//! A run of best-first search over whole deeds, such as fetching a chip or bridging a cell of water.
//!
//! States that differ only in where the player stands within a region are one, so it sees much
//! further into a puzzle than [`creep`](crate::creep) does. A deed is done only when its turn comes.

use crate::deed::{Deed, Doer, NEUTRAL};
use crate::frontier::{Classes, Frontier};
use crate::model::{Ending, Model};
use crate::steps::Step;
use crate::survey::{Company, hash_of, inventory_hash, mix};
use crate::weights::Weights;
use chipwright_rules::Game;
use hashbrown::HashMap;
use std::ops::Range;

/// How often to come to the same map and region, or try the same deed, with the monsters elsewhere.
const CHANCES: u8 = 3;
/// What each chance after the first counts.
const SECOND_CHANCE: u32 = 32;

struct Node {
    parent: Option<u32>,
    /// Its part of the run's steps.
    steps: Range<usize>,
    game: Game,
    plan: u32,
    classes: Classes,
}

#[derive(Clone, Copy)]
struct Choice {
    node: u32,
    deed: Deed,
    rank: u32,
    attempt: u8,
}

pub(crate) struct Stride {
    weights: Weights,
    nodes: Vec<Node>,
    game_bytes: usize,
    steps: Vec<Step>,
    choices: Vec<Choice>,
    frontier: Frontier,
    /// For each map and region, how often it has been a node, and with what company last.
    seen: HashMap<u64, (u8, u32)>,
    deeds: Vec<(Deed, u32)>,
    best: (u32, u32),
}

impl Stride {
    pub(crate) fn new(
        model: &mut Model<'_>,
        doer: &mut Doer<'_>,
        start: &Game,
        weights: Weights,
        states: u64,
        memory: usize,
    ) -> Self {
        let mut run = Self {
            weights,
            nodes: Vec::new(),
            game_bytes: 0,
            steps: Vec::new(),
            choices: Vec::new(),
            frontier: Frontier::new(weights.novelty, states, memory),
            seen: HashMap::new(),
            deeds: Vec::new(),
            best: (u32::MAX, 0),
        };
        model.load(start);
        run.arrive(model, doer, None, &[]);
        run
    }

    pub(crate) fn bytes(&self) -> usize {
        // Lists double as they grow, and for a moment hold both.
        let lists = self.nodes.capacity() * size_of::<Node>()
            + self.steps.capacity() * size_of::<Step>()
            + self.choices.capacity() * size_of::<Choice>();
        self.game_bytes + lists * 3 / 2 + self.frontier.bytes() + 56 * self.seen.capacity()
    }

    /// Goes on for about this many states, and longer while it is getting somewhere.
    pub(crate) async fn resume(
        &mut self,
        model: &mut Model<'_>,
        doer: &mut Doer<'_>,
        states: u64,
        memory: usize,
    ) -> Ending {
        let problem = model.problem;
        let mut end = problem.effort.spent() + states;
        let mut steps = Vec::new();
        while problem.effort.spent() <= end && self.bytes() <= memory {
            let Some(choice) = self.frontier.pop().map(|id| self.choices[id as usize]) else {
                return Ending::Stopped {
                    best: self.steps_to(self.best.1),
                    is_exhausted: true,
                };
            };
            problem.effort.count(2);
            model.load(&self.nodes[choice.node as usize].game);
            steps.clear();
            let works = doer.perform(model, choice.deed, choice.attempt.into(), &mut steps);
            if problem.goal.is_met(&model.game) {
                return Ending::Reached([self.steps_to(choice.node), steps].concat());
            }
            let best = self.best.0;
            if works {
                self.arrive(model, doer, Some(choice.node), &steps);
            } else if choice.attempt + 1 < CHANCES
                && matches!(choice.deed, Deed::Enter(..) | Deed::Haul(..))
                && Company::of(&model.game).all != 0
            {
                self.queue(Choice {
                    rank: choice.rank + SECOND_CHANCE,
                    attempt: choice.attempt + 1,
                    ..choice
                });
            }
            if self.best.0 < best {
                end = end.max(problem.effort.spent() + states / 2);
            }
            problem.effort.breathe().await;
        }
        Ending::Stopped {
            best: self.steps_to(self.best.1),
            is_exhausted: false,
        }
    }

    /// Makes a node of the model's game, unless it is no news.
    fn arrive(
        &mut self,
        model: &mut Model<'_>,
        doer: &mut Doer<'_>,
        parent: Option<u32>,
        steps: &[Step],
    ) {
        let Some(player) = model.game.player() else {
            return;
        };
        let region = doer.look_around(model, &player);
        let (layout, status, company) = (
            model.survey.layout,
            model.game.status(),
            Company::of(&model.game),
        );
        let holdings = mix(inventory_hash(&status), player.who.kind as u64);
        let (times, last_company) = self
            .seen
            .entry(mix(
                mix(
                    layout.terrain ^ layout.blocks ^ layout.settings ^ holdings,
                    company.slow,
                ),
                region,
            ))
            .or_default();
        if *times == CHANCES || (*times > 0 && *last_company == company.all as u32) {
            return;
        }
        let repeats = u32::from(*times);
        (*times, *last_company) = (*times + 1, company.all as u32);
        let plan = match parent {
            Some(parent) if player.sliding => self.nodes[parent as usize].plan,
            _ => model.plan(&self.weights),
        };
        let estimate = plan + self.weights.weigh_stock(&layout, &status);
        let id = self.nodes.len() as u32;
        if self.weights.prefers(estimate, self.best.0) {
            self.best = (estimate, id);
        }
        let mut game = self
            .nodes
            .first()
            .map_or(&model.game, |root| &root.game)
            .clone();
        game.clone_from(&model.game);
        self.game_bytes += game.shrink() - size_of::<Game>();
        let rank = estimate + self.weights.weigh_time(&game) + SECOND_CHANCE * repeats;
        let first = self.steps.len();
        self.steps.extend(steps);
        self.nodes.push(Node {
            parent,
            steps: first..self.steps.len(),
            game,
            plan,
            classes: Classes::new(holdings, company.slow, &layout, estimate),
        });
        let mut deeds = std::mem::take(&mut self.deeds);
        doer.list(model, &self.weights, &mut deeds);
        model.problem.effort.count(3 + deeds.len() as u64 / 4);
        for &(deed, guess) in &deeds {
            self.queue(Choice {
                node: id,
                deed,
                rank: rank + guess * self.weights.trust / NEUTRAL,
                attempt: 0,
            });
        }
        self.deeds = deeds;
    }

    fn queue(&mut self, choice: Choice) {
        let node = &self.nodes[choice.node as usize];
        let place = match choice.deed {
            Deed::Enter(cell, dir) => 4 * cell as usize + dir as usize,
            Deed::Haul(..) | Deed::Stow(_) => hash_of(choice.deed) as usize,
            Deed::Wait | Deed::Press(_) => {
                hash_of((choice.deed, node.game.player().map(|player| player.at))) as usize
            }
        };
        self.frontier.push(choice.rank, node.classes, place, None);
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
