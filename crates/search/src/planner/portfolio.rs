//! Many runs of different character, from the root or from part of the way along the best so far.

use super::{Expansion, PORTFOLIO, Planner, PlannerKind, RunPlan};
use crate::Attempt;
use crate::abstraction::player_hash;
use crate::actions::macros::Executor;
use crate::actions::step::Step;
use crate::context::{Context, Which};
use crate::heuristic::relaxed::Assumption;
use crate::problem::Problem;

use crate::heuristic::weights::{Weights, pick};
use chipwright_level::Ruleset;
use chipwright_rules::Game;
use fastrand::Rng;

/// The states in the first run. Later ones get more.
const FIRST_RUN: u64 = 40_000;

/// What an elite's score worsens by with each run that does not better it.
const STALING: u32 = 4;
/// Of every hundred states of a planner, those that go to its persistent run.
const PERSISTENT_SHARE: u64 = 20;

pub(crate) enum Round {
    Reached(Vec<Step>),
    Stopped,
    /// A run of single moves from the root has seen every state that it can tell apart.
    Exhausted,
}

/// A promising route.
struct Elite {
    steps: Vec<Step>,
    end: Game,
    /// Added to its score for each run that fails to better it, so that one that goes nowhere gives way.
    staleness: u32,
}

/// A broad run from the root that is never restarted, for levels that only patience solves.
#[derive(Default)]
struct PersistentRun {
    run: Option<Box<dyn Planner>>,
    states: u64,
}

pub(crate) struct Portfolio<'a> {
    context: Context<'a>,
    executor: Executor<'a>,
    root: Game,
    minds_time: bool,
    /// Whether the first run of each planner has the usual weights.
    is_usual: bool,
    random: Rng,
    runs: u64,
    /// The best by the cautious plan, by the optimistic plan with subgoal weights, and by what has been used up.
    elites: [Option<Elite>; 3],
    /// By planner, as is `spent`.
    persistent_runs: [PersistentRun; PORTFOLIO.len()],
    spent: [u64; PORTFOLIO.len()],
    /// The end of the route that is reported as the best attempt.
    furthest: Option<Game>,
}

impl<'a> Portfolio<'a> {
    /// Its routes begin at `root`. If it `minds_time`, its runs mind the time that they take.
    pub(crate) async fn new(problem: &'a Problem, root: Game, seed: u64, minds_time: bool) -> Self {
        let context = Context::new(problem).await;
        Self {
            executor: Executor::new(&context),
            context,
            root,
            minds_time,
            is_usual: seed == 0,
            random: Rng::with_seed(seed),
            runs: 0,
            elites: Default::default(),
            persistent_runs: Default::default(),
            spent: Default::default(),
            furthest: None,
        }
    }

    /// What it holds between rounds.
    pub(crate) fn bytes(&self) -> usize {
        self.persistent_runs
            .iter()
            .flat_map(|persistent| &persistent.run)
            .map(|run| run.bytes())
            .sum()
    }

    fn play(&self, steps: &[Step]) -> Game {
        let mut game = self.root.clone();
        steps.iter().for_each(|step| step.play(&mut game));
        self.context.problem.effort.count(steps.len() as u64);
        game
    }

    fn score(&mut self, elite: usize, game: &Game) -> u32 {
        self.context.load(game);
        if self.context.own_heuristic.is_some() {
            return self
                .context
                .estimate(Which::Game, &Weights::usual(game.ruleset()));
        }
        let usual = Weights::usual(game.ruleset());
        let counts = self.context.counts(if elite == 0 {
            usual.assumption
        } else {
            Assumption::Optimistic
        });
        let (layout, plan) = (
            self.context.map.layout,
            usual.weigh(&counts, &self.context.relaxed_plan.first),
        );
        let disturbed = layout.disturbed.max(0) as u32;
        self.context.clock_pressure(&game.status())
            + match elite {
                0 => plan,
                1 => {
                    plan + disturbed
                        + layout.subgoal_weight as u32 / 16
                        + 8 * self.context.visit_stage(player_hash(game), 0)
                }
                _ => {
                    16 * layout.stock_count as u32
                        + 40 * counts.shortages
                        + if counts.unreachable > 0 { 400 } else { 0 }
                }
            }
    }

    /// Takes a route as each elite that it looks at least as good as.
    pub(crate) fn consider(&mut self, steps: &[Step]) {
        let end = self.play(steps);
        self.context.load(&end);
        self.context.review_suspected_walls();
        self.context
            .map
            .raise_subgoal_weights(end.status().chips > 0);
        self.report(steps, &end);
        for place in 0..self.elites.len() {
            let score = self.score(place, &end);
            let kept = self.elites[place]
                .take()
                .filter(|elite| self.score(place, &elite.end) + elite.staleness < score);
            self.elites[place] = Some(match kept {
                Some(elite) => Elite {
                    staleness: elite.staleness + STALING,
                    ..elite
                },
                None => Elite {
                    steps: steps.to_vec(),
                    end: end.clone(),
                    staleness: 0,
                },
            });
        }
    }

    /// Makes a route the search's best attempt, if it is. The old one is scored again, as the plan may have learnt.
    fn report(&mut self, steps: &[Step], end: &Game) {
        if self.minds_time {
            return;
        }
        let score = self.score(0, end);
        let (problem, old) = (self.context.problem, self.furthest.take());
        let furthest = old
            .filter(|old| self.score(0, old) <= score)
            .unwrap_or_else(|| {
                problem.shared().attempt = Attempt::new(problem, steps);
                end.clone()
            });
        self.score(0, &furthest);
        if let Some(attempt) = &mut problem.shared().attempt {
            attempt.obstacle = self
                .context
                .obstacle()
                .map(|cell| self.context.map.pos(cell));
        }
        self.furthest = Some(furthest);
    }

    /// The root, or a point of an elite that is more often late than early.
    fn choose_start(&mut self) -> Vec<Step> {
        let elite = self.elites[pick(&mut self.random, [0, 0, 1, 1, 2])].as_ref();
        match elite.filter(|_| self.random.u8(..4) > 0) {
            Some(elite) => {
                let dropped = self.random.f64_inclusive().powi(2) * elite.steps.len() as f64;
                elite.steps[..(elite.steps.len() - dropped as usize).max(1)].to_vec()
            }
            None => vec![Step::SETTLE],
        }
    }

    /// One more run, or one more stretch of a persistent run.
    pub(crate) async fn round(&mut self, memory: usize) -> Round {
        let problem = self.context.problem;
        let (ruleset, spent) = (problem.ruleset(), problem.effort.spent());
        let states = (FIRST_RUN + spent / 50) / pick(&mut self.random, [1, 2, 4]);

        // The planner that is furthest behind its share.
        let place = (0..PORTFOLIO.len())
            .filter(|&place| {
                problem
                    .options
                    .planner
                    .is_none_or(|kind| kind == PORTFOLIO[place].kind)
            })
            .min_by_key(|&place| self.spent[place] * 1_000_000 / PORTFOLIO[place].share)
            .unwrap_or(0);

        let entry = &PORTFOLIO[place];
        let is_persistent = self.runs > 3
            && self.persistent_runs[place].states * 100 < self.spent[place] * PERSISTENT_SHARE;
        let steps = if is_persistent {
            vec![Step::SETTLE]
        } else {
            self.choose_start()
        };
        let start = self.play(&steps);
        if problem.goal.is_met(&start) {
            return Round::Reached(steps);
        }
        let room = if is_persistent {
            memory / 3
        } else {
            memory.saturating_sub(self.bytes()).max(memory / 3)
        };
        let mut weights = if self.spent[place] == 0 && self.is_usual {
            Weights::usual(ruleset)
        } else {
            Weights::random(ruleset, &mut self.random)
        };
        if self.minds_time {
            (weights.time, weights.walk) = (
                pick(&mut self.random, [4, 10, 24]),
                pick(&mut self.random, [4, 12, 24]),
            );
        }

        let mut plan = if is_persistent {
            RunPlan {
                weights: weights.broadened(),
                states: u64::MAX,
                memory: room,
            }
        } else {
            RunPlan {
                weights,
                states,
                memory: room,
            }
        };
        plan.weights.plans &= self.context.own_heuristic.is_none();
        let (context, executor) = (&mut self.context, &mut self.executor);
        let mut run = self.persistent_runs[place]
            .run
            .take_if(|_| is_persistent)
            .unwrap_or_else(|| {
                context.load(&start);
                (entry.begin)(context, executor, plan)
            });
        self.runs += 1;
        let ending = super::resume(run.as_mut(), context, executor, states, room).await;
        problem.shared().stats.note_run(
            entry.kind,
            problem.effort.spent() - spent,
            matches!(ending, Expansion::Reached(_)),
        );
        let (best, is_exhausted) = match ending {
            Expansion::Reached(rest) => return Round::Reached([steps, rest].concat()),
            ending => (run.best_steps(), matches!(ending, Expansion::Exhausted)),
        };
        let is_from_root = steps.len() == 1;
        self.consider(&[steps, best].concat());
        // A run that ends early still counts for something, or it would be repeated without end.
        let cost = (problem.effort.spent() - spent).max(states / 4);
        self.spent[place] += cost;
        if is_persistent {
            let persistent = &mut self.persistent_runs[place];
            persistent.states += cost;
            persistent.run = Some(run).filter(|run| !is_exhausted && run.bytes() < room);
        }
        if is_exhausted
            && is_from_root
            && entry.kind == PlannerKind::Moves
            && (weights.uses_tools || ruleset != Ruleset::Steam)
        {
            Round::Exhausted
        } else {
            Round::Stopped
        }
    }
}
