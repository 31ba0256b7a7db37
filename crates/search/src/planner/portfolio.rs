//! Many runs of different character, from the root or from part of the way along a promising route.

use super::agenda::Agenda;
use super::elites::Elites;
use super::{Expansion, PORTFOLIO, Planner, PlannerKind, RunPlan};
use crate::Heuristic;
use crate::actions::macros::Executor;
use crate::actions::step::Step;
use crate::context::Context;
use crate::heuristic::weights::{Weights, pick};
use crate::problem::Problem;
use chipwright_level::Ruleset;
use chipwright_rules::Game;
use fastrand::Rng;

/// The states in the first run. Later ones get more.
const FIRST_RUN: u64 = 40_000;
/// Of every hundred states of a planner, those that go to its persistent run.
const PERSISTENT_SHARE: u64 = 20;
/// Of every hundred other runs, those that have an agenda, and those that begin at a discovery.
const AGENDA_SHARE: u8 = 40;
const DISCOVERY_SHARE: u8 = 25;

pub(crate) enum Round {
    Reached(Vec<Step>),
    Stopped,
    /// A run of single moves from the root has seen every state that it can tell apart.
    Exhausted,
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
    persistent_share: u64,
    random: Rng,
    runs: u64,
    elites: Elites,
    /// By planner, as is `spent`.
    persistent_runs: [PersistentRun; PORTFOLIO.len()],
    spent: [u64; PORTFOLIO.len()],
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
            persistent_share: PERSISTENT_SHARE,
            random: Rng::with_seed(seed),
            runs: 0,
            elites: Elites::default(),
            persistent_runs: Default::default(),
            spent: Default::default(),
        }
    }

    /// Puts a heuristic that learns in the place of the relaxed plan. A persistent run would keep its old estimates.
    pub(crate) fn guide(&mut self, heuristic: Box<dyn Heuristic>) {
        (self.context.own_heuristic, self.persistent_share) = (Some(heuristic), 0);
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

    /// Learns from where a route ends, and keeps it if it is promising.
    pub(crate) fn consider(&mut self, steps: &[Step]) {
        let (end, context) = (self.play(steps), &mut self.context);
        context.load(&end);
        context.review_suspected_walls();
        context.map.raise_subgoal_weights(end.status().chips > 0);
        if !self.minds_time {
            self.elites.report(context, steps, &end);
        }
        self.elites.consider(context, steps, &end);
    }

    /// The last round's best route, if it is the best so far.
    pub(crate) fn news(&self) -> Option<Vec<Step>> {
        self.elites.news().map(<[Step]>::to_vec)
    }

    /// The place of the planner that is furthest behind its share.
    fn choose_planner(&self) -> usize {
        let only = self.context.problem.options.planner;
        (0..PORTFOLIO.len())
            .filter(|&place| only.is_none_or(|kind| kind == PORTFOLIO[place].kind))
            .min_by_key(|&place| self.spent[place] * 1_000_000 / PORTFOLIO[place].share)
            .unwrap_or(0)
    }

    /// The root, a point near the end of a discovery, or a point of an elite that is more often late than early.
    fn choose_start(&mut self) -> Vec<Step> {
        let random = &mut self.random;
        let (route, lateness) = if random.u8(..100) < DISCOVERY_SHARE {
            (self.context.coverage.discovery(random), 6)
        } else {
            (self.elites.choose(random).filter(|_| random.u8(..4) > 0), 2)
        };
        let steps = route.unwrap_or(&[Step::SETTLE]);
        let dropped = random.f64_inclusive().powi(lateness) * steps.len() as f64;
        steps[..(steps.len() - dropped as usize).max(1)].to_vec()
    }

    /// Decides on a run from the context's game, and gives the context its agenda.
    fn plan_run(&mut self, place: usize, is_persistent: bool, memory: usize) -> RunPlan {
        let (context, random) = (&mut self.context, &mut self.random);
        let (ruleset, has_plans) = (context.problem.ruleset(), context.own_heuristic.is_none());
        let mut states =
            (FIRST_RUN + context.problem.effort.spent() / 50) / pick(random, [1, 2, 4]);
        let mut weights = if self.spent[place] == 0 && self.is_usual {
            Weights::usual(ruleset)
        } else {
            Weights::random(ruleset, random)
        };
        context.set_agenda(Agenda::default());
        if self.minds_time {
            (weights.time, weights.walk) = (pick(random, [4, 10, 24]), pick(random, [4, 12, 24]));
        }
        if is_persistent {
            weights = weights.broadened();
        } else if has_plans && !self.minds_time && self.runs > 1 && random.u8(..100) < AGENDA_SHARE
        {
            (weights, states) = (weights.focused(random), states / 2);
            let agenda = Agenda::draw(context, &weights, random);
            context.set_agenda(agenda);
        }
        weights.plans &= has_plans;
        let memory = if is_persistent {
            memory / 3
        } else {
            memory.saturating_sub(self.bytes()).max(memory / 3)
        };
        RunPlan {
            weights,
            states,
            memory,
        }
    }

    /// One more run, or one more stretch of a persistent run.
    pub(crate) async fn round(&mut self, memory: usize) -> Round {
        let (problem, place) = (self.context.problem, self.choose_planner());
        let (entry, spent) = (&PORTFOLIO[place], problem.effort.spent());
        let is_persistent = self.runs > 3
            && self.persistent_runs[place].states * 100 < self.spent[place] * self.persistent_share;
        let steps = if is_persistent {
            vec![Step::SETTLE]
        } else {
            self.choose_start()
        };
        let start = self.play(&steps);
        if problem.goal.is_met(&start) {
            return Round::Reached(steps);
        }
        self.context.load(&start);
        self.context.coverage.begin_run();
        let plan = self.plan_run(place, is_persistent, memory);
        let (context, executor) = (&mut self.context, &mut self.executor);
        let mut run = self.persistent_runs[place]
            .run
            .take_if(|_| is_persistent)
            .unwrap_or_else(|| {
                let states = if is_persistent { u64::MAX } else { plan.states };
                (entry.begin)(context, executor, RunPlan { states, ..plan })
            });
        self.runs += 1;
        let ending = super::resume(run.as_mut(), context, executor, plan).await;
        problem.shared().stats.note_run(
            entry.kind,
            problem.effort.spent() - spent,
            matches!(ending, Expansion::Reached(_)),
        );
        let is_exhausted = match ending {
            Expansion::Reached(rest) => return Round::Reached([steps, rest].concat()),
            ending => matches!(ending, Expansion::Exhausted),
        };

        Agenda::note_failure(context, &start);
        context
            .coverage
            .end_run([&steps[..], &run.rarest_steps()].concat());
        self.consider(&[&steps[..], &run.best_steps()].concat());
        // A run that ends early still counts for something, or it would be repeated without end.
        let cost = (problem.effort.spent() - spent).max(plan.states / 4);
        self.spent[place] += cost;
        if is_persistent {
            let persistent = &mut self.persistent_runs[place];
            persistent.states += cost;
            persistent.run = Some(run).filter(|run| !is_exhausted && run.bytes() < plan.memory);
        }
        let tries_all = entry.kind == PlannerKind::Moves
            && (plan.weights.uses_tools || problem.ruleset() != Ruleset::Steam);
        if is_exhausted && tries_all && steps.len() == 1 {
            Round::Exhausted
        } else {
            Round::Stopped
        }
    }
}
