//! One run of best-first search, in which several queues take turns.
//!
//! Each queue ranks a state by its estimate, and by how often the run has already had the player
//! in that cell in a like state. The queues differ in what they call alike, so one presses on
//! while another goes back to try what is new.

use crate::estimate::{Estimator, Tasks};
use crate::problem::Problem;
use crate::relaxed::Outlook;
use crate::steps::Step;
use crate::survey::{Company, Loot, Surface, Survey, inventory_hash, mix};
use crate::tree::{NodeId, Tree};
use chipwright_level::{Dir, Keys, Ruleset, Tool};
use chipwright_rules::{ActorView, Game, Status};
use hashbrown::{HashMap, HashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What a queue calls alike.
#[derive(Clone, Copy)]
enum Likeness {
    /// The inventory, and how much has been used up.
    Coarse,
    /// The inventory, and exactly what has been used up.
    Fine,
    /// The estimate.
    Level,
    /// The whole map, with its blocks.
    Exact,
}

const QUEUES: [Likeness; 4] = [
    Likeness::Coarse,
    Likeness::Fine,
    Likeness::Level,
    Likeness::Exact,
];

/// The character of a run. An errand counts 16.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    /// Whether to make relaxed plans at all. Without them a run is faster, and cannot be misled.
    pub(crate) plans: bool,
    pub(crate) outlook: Outlook,
    pub(crate) sink: u32,
    pub(crate) push: u32,
    pub(crate) shove: u32,
    /// In sixteenths, for each cell of the plan.
    pub(crate) walk: u32,
    pub(crate) shortage: u32,
    pub(crate) dead_end: u32,
    /// For each item, door, water cell and bomb left.
    pub(crate) stock: u32,
    /// In sixteenths, for each move made.
    pub(crate) time: u32,
    /// For each queue, what a doubling of the visits counts.
    pub(crate) novelty: [u32; 4],
    /// The length of a wait, in ticks.
    pub(crate) wait: u8,
    /// Steam: whether to drop and cycle tools.
    pub(crate) juggles: bool,
}

impl Weights {
    pub(crate) fn weigh(&self, tasks: &Tasks) -> u32 {
        let dead_end = if tasks.unreachable > 0 {
            self.dead_end + 16 * tasks.unreachable
        } else {
            0
        };
        16 * tasks.errands
            + self.sink * tasks.sinks
            + self.push * tasks.pushes
            + self.shove * tasks.shoves
            + self.walk * tasks.cells / 16
            + self.shortage * tasks.shortages
            + dead_end
    }
}

#[derive(Clone, Copy, Default)]
struct Notes {
    /// The weight of the relaxed plan, as it was when the map last changed.
    plan: u32,
    /// The cell of the block last moved, or 0.
    block: u32,
    expanded: bool,
}

pub(crate) enum Ending {
    Reached(Vec<Step>),
    /// The steps to the state that looked best.
    Stopped {
        best: Vec<Step>,
        is_exhausted: bool,
    },
}

/// What runs share: the level's model, and a survey that follows whichever game is current.
pub(crate) struct Explorer<'a> {
    problem: &'a Problem,
    pub(crate) estimator: Estimator,
    survey: Survey,
    current: Game,
    child: Game,
    /// Whether time alone can change what happens, unseen by the hashes.
    has_clockwork: bool,
    /// For each cell, how often a step into it has failed; `None` once one has worked.
    rebuffs: Vec<Option<u32>>,
}

/// One run's memory.
pub(crate) struct Run {
    weights: Weights,
    tree: Tree<Notes>,
    queues: [BinaryHeap<Reverse<(u32, NodeId)>>; 4],
    /// Counts by class and cell. Classes may overlap, which only blurs the ranking.
    visits: Vec<u16>,
    seen: HashSet<u64>,
    plans: HashMap<u64, u32>,
    best: (u32, NodeId),
}

impl Run {
    pub(crate) fn bytes(&self) -> usize {
        let queued: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
        // Tables double as they grow, and for a moment hold both.
        self.tree.bytes()
            + 2 * self.visits.len()
            + 12 * queued
            + 30 * self.seen.capacity()
            + 56 * self.plans.capacity()
    }

    /// Counts a visit, and gives sixteen times the logarithm of the visits so far.
    #[inline]
    fn rarity(&mut self, class: u64, cell: usize) -> u32 {
        let place = (class as usize).wrapping_add(cell) & (self.visits.len() - 1);
        let count = &mut self.visits[place];
        *count = count.saturating_add(1);
        let whole = count.ilog2();
        16 * whole + ((u32::from(*count) << 4 >> whole) - 16)
    }
}

impl<'a> Explorer<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let (root, survey) = (&problem.root, Survey::new(&problem.root));
        let is_gate = |pos| matches!(root.ground(pos), Some(chipwright_rules::Ground::Cc2(cell)) if matches!(cell.terrain, chipwright_level::cc2::Terrain::Gate(..)));
        Self {
            problem,
            rebuffs: vec![Some(0); survey.cells.len()],
            estimator: Estimator::new(root, &survey, problem.goal),
            survey,
            current: root.clone(),
            child: root.clone(),
            has_clockwork: root.size().cells().any(is_gate),
        }
    }

    /// Makes `child` the current game.
    fn adopt_child(&mut self) {
        self.survey.update(&self.current, &self.child);
        std::mem::swap(&mut self.current, &mut self.child);
    }

    /// What is left to do in a game, and how much there is in it to use up.
    pub(crate) fn tasks(&mut self, game: &Game, outlook: Outlook) -> (Tasks, u32) {
        self.child.clone_from(game);
        self.adopt_child();
        (
            self.estimator
                .estimate(game, &self.survey, &game.status(), outlook),
            self.survey.layout.stock_count as u32,
        )
    }

    /// Lets plans know of the cells that look open but have never been entered, for all the trying.
    pub(crate) fn review_doubts(&mut self) {
        for (doubted, rebuffs) in self.estimator.doubted().iter_mut().zip(&self.rebuffs) {
            *doubted = rebuffs.is_some_and(|count| count > 10);
        }
    }

    /// A run from `start`, with tables sized for about this many states.
    pub(crate) fn begin(
        &mut self,
        start: &Game,
        weights: Weights,
        states: u64,
        memory: usize,
    ) -> Run {
        let plan = if weights.plans {
            weights.weigh(&self.tasks(start, weights.outlook).0)
        } else {
            0
        };
        let visits = (8 * states as usize)
            .clamp(1 << 16, 1 << 23)
            .min(memory / 32)
            .next_power_of_two();
        let mut run = Run {
            weights,
            tree: Tree::new(
                start,
                Notes {
                    plan,
                    ..Notes::default()
                },
                memory,
            ),
            queues: Default::default(),
            visits: vec![0; visits],
            seen: HashSet::new(),
            plans: HashMap::new(),
            best: (u32::MAX, 0),
        };
        run.queues
            .iter_mut()
            .for_each(|queue| queue.push(Reverse((0, Tree::<Notes>::ROOT))));
        run
    }

    /// Takes a run on for about this many states, and longer while it is getting somewhere.
    pub(crate) async fn resume(&mut self, run: &mut Run, states: u64, memory: usize) -> Ending {
        let effort = &self.problem.effort;
        let mut end = effort.spent() + states;
        let mut steps = Vec::new();
        for turn in (0..QUEUES.len()).cycle() {
            // Every queue has every node, so one that runs dry speaks for all.
            let queue = &mut run.queues[turn];
            let next = std::iter::from_fn(|| queue.pop())
                .map(|entry| entry.0.1)
                .find(|&id| !std::mem::replace(&mut run.tree.notes(id).expanded, true));
            let Some(id) = next else {
                return Ending::Stopped {
                    best: run.tree.steps_to(run.best.1),
                    is_exhausted: true,
                };
            };
            run.tree.visit(id, &mut self.child);
            self.adopt_child();
            self.list_steps(&run.weights, &mut steps);
            let best = run.best.0;
            for &step in &steps {
                if self.try_step(run, id, step) {
                    let mut route = run.tree.steps_to(id);
                    route.push(step);
                    return Ending::Reached(route);
                }
            }
            if run.best.0 < best {
                end = end.max(effort.spent() + states / 2);
            }
            if effort.spent() > end || run.bytes() > memory {
                break;
            }
            effort.breathe().await;
        }
        Ending::Stopped {
            best: run.tree.steps_to(run.best.1),
            is_exhausted: false,
        }
    }

    /// Notes whether a step got into the open-looking cell that it was aimed at.
    #[inline]
    fn note_rebuff(&mut self, step: Step) {
        let ((Some(dir), None) | (None, Some(dir))) = step.input.keys().directions() else {
            return;
        };
        let (Some(from), to) = (
            self.current.player(),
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

    /// The steps worth trying in the current game.
    fn list_steps(&self, weights: &Weights, steps: &mut Vec<Step>) {
        let ruleset = self.problem.ruleset();
        steps.clear();
        let Some(player) = self.current.player() else {
            return;
        };
        let status = self.current.status();
        let here = self.survey.index(player.at);
        // An MS slider is about to be a cell further on; in a trap or with foil, a bump does something.
        let bumps_matter = player.sliding
            || self.survey.cells[here].surface == Surface::Trap
            || status.tools.contains(&Some(Tool::SteelFoil));
        let is_worthwhile = |dir: Dir| {
            bumps_matter
                || self.survey.step(here, dir).is_some()
                || self.survey.cells[self.survey.beside(here, dir)].block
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
            weights.wait
        }));
        if ruleset == Ruleset::Steam {
            let actions = [
                (Keys::SWITCH, status.players > 1),
                (Keys::DROP, weights.juggles && status.tools[0].is_some()),
                (Keys::CYCLE, weights.juggles && status.tools[1].is_some()),
            ];
            steps.extend(
                actions
                    .into_iter()
                    .filter(|action| action.1)
                    .map(|action| Step::press(action.0, ruleset)),
            );
        }
    }

    /// Plays a step from the current game and queues what comes of it. Returns whether it meets the goal.
    #[inline]
    fn try_step(&mut self, run: &mut Run, parent: NodeId, step: Step) -> bool {
        self.problem.effort.count(1);
        self.child.clone_from(&self.current);
        step.play(&mut self.child);
        if self.problem.goal.is_met(&self.child) {
            return true;
        }
        self.note_rebuff(step);
        let Some(player) = self
            .child
            .player()
            .filter(|_| self.child.verdict().is_none())
        else {
            return false;
        };
        let is_revised = self.child.revision() != self.current.revision();
        let before = self.survey.layout;
        let mut notes = Notes {
            expanded: false,
            ..*run.tree.notes(parent)
        };
        if is_revised {
            self.survey.update(&self.current, &self.child);
            notes.block = self
                .survey
                .new_block()
                .map_or(notes.block, |cell| cell as u32);
        }
        let (layout, status, company) = (
            self.survey.layout,
            self.child.status(),
            Company::of(&self.child),
        );
        let cell = self.survey.index(player.at);
        let pose = if player.sliding
            || self.survey.cells[cell].surface == Surface::Trap
            || self.problem.ruleset() == Ruleset::Steam && status.tools[0].is_some()
        {
            1 + player.facing as u64
        } else {
            0
        };
        let holdings = mix(inventory_hash(&status), player.who.kind as u64);
        let clock = if self.has_clockwork {
            self.child.now().into()
        } else {
            0
        };
        if run.seen.insert(mix(
            mix(layout.whole() ^ holdings, company.all),
            (cell as u64) << 40 | pose << 32 | clock,
        )) {
            let has_slid = !player.sliding
                && self
                    .current
                    .player()
                    .is_some_and(|last| last.sliding || last.at.distance(player.at) > 1);
            let is_changed = (layout.terrain, layout.blocks) != (before.terrain, before.blocks)
                || self.survey.cells[cell].surface == Surface::Thief
                || step.input.keys().contains(Keys::SWITCH);
            if run.weights.plans && (is_changed || has_slid) {
                notes.plan = *run
                    .plans
                    .entry(mix(layout.terrain ^ layout.blocks ^ holdings, cell as u64))
                    .or_insert_with(|| {
                        let tasks = self.estimator.estimate(
                            &self.child,
                            &self.survey,
                            &status,
                            run.weights.outlook,
                        );
                        // A plan takes about as long as a state does for every twelve cells.
                        self.problem
                            .effort
                            .count((self.estimator.area() / 12).into());
                        run.weights.weigh(&tasks)
                    });
            }
            let id = run.tree.add(parent, step, notes);
            let situation = mix(
                holdings ^ layout.settings,
                company.slow ^ if player.sliding { pose } else { 0 },
            );
            self.enqueue(run, id, &player, &status, situation);
        }
        if is_revised {
            self.survey.revert();
        }
        false
    }

    #[inline]
    fn enqueue(
        &self,
        run: &mut Run,
        id: NodeId,
        player: &ActorView,
        status: &Status,
        situation: u64,
    ) {
        let (layout, weights, notes) = (self.survey.layout, run.weights, *run.tree.notes(id));
        let cell = self.survey.index(player.at);
        let loose_ends = if weights.plans {
            0
        } else {
            16 * (status.chips.max(0) + 10 * status.players) as u32
        };
        let estimate = notes.plan + loose_ends + weights.stock * layout.stock_count as u32;
        if estimate < run.best.0 {
            run.best = (estimate, id);
        }
        let rank = estimate
            + weights.time * (self.child.now() / self.problem.ruleset().ticks_per_move()) / 16;
        // Beside the block last moved, the pair of cells counts too, so the player can walk round it and push it anywhere.
        let row = usize::from(self.survey.size.width) + 2;
        let offset = cell
            .wrapping_sub(notes.block as usize)
            .wrapping_add(row + 1);
        let is_beside_block = notes.block != 0 && offset < 3 * row && offset % row < 3;
        for (place, likeness) in QUEUES.into_iter().enumerate() {
            let class = mix(
                situation,
                place as u64
                    ^ match likeness {
                        Likeness::Coarse => (layout.stock_count as u64) << 8,
                        Likeness::Fine => layout.stock,
                        Likeness::Level => u64::from(estimate) << 8,
                        Likeness::Exact => layout.terrain ^ layout.blocks,
                    },
            );
            let mut rarity = run.rarity(class, cell);
            if is_beside_block && !matches!(likeness, Likeness::Exact) {
                rarity = rarity.min(8 + run.rarity(mix(class, offset as u64), cell));
            }
            run.queues[place].push(Reverse((rank + rarity * weights.novelty[place] / 16, id)));
        }
    }
}
