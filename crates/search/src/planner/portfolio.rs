//! Many runs of different character, from the root or from part of the way along a promising route.

use super::agenda::Agenda;
use super::elites::Elites;
use super::records::{Records, Standing};
use super::repair::{Mended, Repair};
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
const FIRST_RUN: u64 = 25_000;
/// Of every hundred states of a planner, those that go to its persistent run.
const PERSISTENT_SHARE: u64 = 20;
/// Of every hundred other runs, those that have an agenda, and those that begin at a discovery.
const AGENDA_SHARE: u8 = 40;
const DISCOVERY_SHARE: u8 = 25;
/// And those that begin on the route under repair.
const REPAIRED_SHARE: u8 = 20;
/// The states before repair begins. Most easy levels are won sooner.
const BEFORE_REPAIR: u64 = 100_000;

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
    records: Records,
    /// `None` where it is left out.
    repair: Option<Repair>,
    /// By planner, as are the states that it has `spent`, and its `credit`: states that are charged to the others.
    persistent_runs: [PersistentRun; PORTFOLIO.len()],
    spent: [u64; PORTFOLIO.len()],
    credit: [u64; PORTFOLIO.len()],
}

impl<'a> Portfolio<'a> {
    /// Its routes begin at `root`. If it `minds_time`, its runs mind the time that they take.
    pub(crate) async fn new(problem: &'a Problem, root: Game, seed: u64, minds_time: bool) -> Self {
        let context = Context::new(problem).await;
        let is_wanted = problem
            .options
            .planner
            .is_none_or(|kind| kind == PlannerKind::Repair);
        Self {
            executor: Executor::new(&context),
            records: Records::new(),
            repair: (is_wanted && !minds_time).then(|| Repair::new(&context, &root, seed)),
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
            credit: Default::default(),
        }
    }

    /// Puts a heuristic that learns in the place of the relaxed plan. A persistent run would keep its old estimates.
    pub(crate) fn guide(&mut self, heuristic: Box<dyn Heuristic>) {
        (self.context.own_heuristic, self.persistent_share) = (Some(heuristic), 0);
        self.repair = None;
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
        self.judge(steps);
    }

    fn judge(&mut self, steps: &[Step]) -> Standing {
        let (end, context) = (self.play(steps), &mut self.context);
        context.load(&end);
        context.review_suspected_walls();
        context.map.raise_subgoal_weights(end.status().chips > 0);
        if !self.minds_time {
            self.elites.report(context, steps, &end);
        }
        self.elites.consider(context, steps, &end);
        if context.own_heuristic.is_some() {
            return Standing::default();
        }
        context.load(&end);
        self.records.compare(context, steps)
    }

    /// The last round's best route, if it is the best so far.
    pub(crate) fn news(&self) -> Option<Vec<Step>> {
        self.elites.news().map(<[Step]>::to_vec)
    }

    /// The place of the planner that is furthest behind its share.
    fn choose_planner(&self) -> usize {
        let problem = self.context.problem;
        let (only, is_steam) = (problem.options.planner, problem.ruleset() == Ruleset::Steam);
        let share = |place: usize| {
            if is_steam {
                PORTFOLIO[place].steam_share
            } else {
                PORTFOLIO[place].share
            }
        };
        let credit: u64 = self.credit.iter().sum();
        let charge = |place: usize| self.spent[place] + credit - self.credit[place];
        (0..PORTFOLIO.len())
            .filter(|&place| only.is_none_or(|kind| kind == PORTFOLIO[place].kind))
            .min_by_key(|&place| charge(place) * 100 / share(place))
            .unwrap_or(0)
    }

    /// The root, or a point of a promising route. The greater its lateness, the nearer its end.
    fn choose_start(&mut self) -> Vec<Step> {
        let random = &mut self.random;
        let repaired = self.repair.as_ref().and_then(Repair::steps);
        let (route, lateness) = if let Some(steps) = self.records.follow_up() {
            (Some(steps), 12)
        } else if repaired.is_some() && random.u8(..100) < REPAIRED_SHARE {
            (repaired, 3)
        } else if random.u8(..100) < DISCOVERY_SHARE {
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

    /// One more run, stretch of a persistent run, or change to the route under repair.
    pub(crate) async fn round(&mut self, memory: usize) -> Round {
        let is_alone = self.context.problem.options.planner == Some(PlannerKind::Repair);
        let states = self.spent.iter().sum();
        let is_due = |repair: &Repair| is_alone || repair.is_due(states);
        if self.repair.as_ref().is_some_and(is_due) {
            self.mend(None, memory).await
        } else {
            self.run(memory).await
        }
    }

    /// Has the route under repair crossed with a run's, or else changed.
    async fn mend(&mut self, other: Option<Vec<Step>>, memory: usize) -> Round {
        let Some(repair) = &mut self.repair else {
            return Round::Stopped;
        };
        let (problem, spent) = (self.context.problem, self.context.problem.effort.spent());
        let mut work = repair.work(&mut self.context, &mut self.executor, memory / 3);
        let mended = match other {
            Some(steps) => work.cross(steps).await,
            None => work.improve().await,
        };
        let has_won = matches!(mended, Mended::Reached(_));
        problem.shared().stats.note_run(
            PlannerKind::Repair,
            problem.effort.spent() - spent,
            has_won,
        );
        match mended {
            Mended::Reached(steps) => return Round::Reached(steps),
            Mended::Better(steps) => self.consider(&steps),
            Mended::Not => {}
        }
        Round::Stopped
    }

    async fn run(&mut self, memory: usize) -> Round {
        let (problem, place) = (self.context.problem, self.choose_planner());
        let (entry, spent) = (&PORTFOLIO[place], problem.effort.spent());
        let is_persistent = self.runs > 3
            && !self.records.is_fresh()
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
        let best = [&steps[..], &run.best_steps()].concat();
        let standing = self.judge(&best);
        if self.spent.iter().sum::<u64>() > BEFORE_REPAIR
            && let won @ Round::Reached(_) = self.mend(Some(best), memory).await
        {
            return won;
        }
        // A run that ends early still counts for something, or it would be repeated without end.
        let cost = (problem.effort.spent() - spent).max(plan.states / 4);
        self.spent[place] += cost;
        // A planner that sets records gets the next runs too.
        if standing.is_record {
            self.credit[place] += 2 * cost.max(plan.states);
        }
        if is_persistent {
            let persistent = &mut self.persistent_runs[place];
            // Its share shrinks while it lags behind the other runs.
            persistent.states += if standing.keeps_up {
                cost * 2 / 3
            } else {
                cost * 3
            };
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
