//! Doing under other rules what a route does.
//!
//! The route's stops are followed a stretch at a time, and where one fails, earlier ones are made
//! again in other ways. That carries most routes at once. For the rest, portfolios share the time:
//! two that are guided by [`Likeness`] to the route, and the plain solver's.

use crate::actions::step::Step;
use crate::heuristic::likeness::{Aspects, Likeness};
use crate::optimize::follow::{Course, Follower};
use crate::optimize::route::Route;
use crate::planner::portfolio::{Portfolio, Round};
use crate::problem::Problem;
use chipwright_rules::Game;
use fastrand::Rng;

/// The states, and the failures at one place, after which the route is given up as a guide.
const MOST_STATES: u64 = 60_000_000;
const MOST_FAILURES: u32 = 200;
/// The states that following has to itself.
const FIRST_TRY: u64 = 150_000;
/// What each portfolio compares with the route, if anything, and its percentage of the states. Following has the rest.
const PORTFOLIOS: [(Option<Aspects>, u64); 3] = [
    (Some(Aspects::Monsters), 38),
    (Some(Aspects::Map), 33),
    (None, 23),
];

/// A point of the route that has been matched.
struct Checkpoint {
    point: usize,
    /// How many steps lead to it.
    steps: usize,
    game: Game,
}

struct Adapter<'a> {
    problem: &'a Problem,
    route: &'a Route,
    follower: Follower<'a>,
    random: Rng,
    checkpoints: Vec<Checkpoint>,
    steps: Vec<Step>,
    /// The furthest point, the steps to it, and the failures since it was reached.
    furthest: usize,
    furthest_steps: Vec<Step>,
    failures: u32,
}

struct Share<'a> {
    portfolio: Portfolio<'a>,
    is_guided: bool,
    percent: u64,
    states: u64,
    /// The furthest point that it has been given the way to.
    known_point: usize,
}

/// The steps of a win, or else those that got furthest.
pub(crate) async fn follow_route(problem: &Problem, route: &Route) -> Vec<Step> {
    let (effort, mut adapter) = (&problem.effort, Adapter::new(problem, route));
    let mut shares = Vec::new();
    for (aspects, percent) in PORTFOLIOS {
        let seed = problem.options.seed ^ aspects.map_or(0, |aspects| 1 + aspects as u64);
        let mut portfolio = Portfolio::new(problem, problem.root.clone(), seed, false).await;
        if let Some(aspects) = aspects {
            portfolio.guide(Box::new(Likeness::new(problem, route, aspects)));
        }
        shares.push(Share {
            portfolio,
            is_guided: aspects.is_some(),
            percent,
            states: 0,
            known_point: 0,
        });
    }
    while effort.spent() < MOST_STATES && adapter.failures < MOST_FAILURES {
        let spent = effort.spent();
        let is_due = |share: &&mut Share<'_>| {
            adapter.failures > 0 && FIRST_TRY + share.states * 100 / share.percent < spent
        };
        if let Some(share) = shares.iter_mut().find(is_due) {
            if std::mem::replace(&mut share.known_point, adapter.furthest) < adapter.furthest {
                share.portfolio.consider(&adapter.furthest_steps);
            }
            if let Round::Reached(steps) = share.portfolio.round(problem.options.memory / 4).await {
                return steps;
            }
            share.states += effort.spent() - spent;
            // Where the route cannot be followed any further, the plain solver may find its own way on.
            if let Some(steps) = share.portfolio.news().filter(|_| share.is_guided) {
                let plain = shares.iter_mut().filter(|share| !share.is_guided);
                plain.for_each(|share| share.portfolio.consider(&steps));
            }
        } else if adapter.go_on().await {
            return adapter.steps;
        }
    }
    adapter.furthest_steps
}

impl<'a> Adapter<'a> {
    fn new(problem: &'a Problem, route: &'a Route) -> Self {
        let mut game = problem.root.clone();
        Step::SETTLE.play(&mut game);
        Self {
            problem,
            route,
            follower: Follower::new(problem),
            random: Rng::with_seed(problem.options.seed),
            checkpoints: vec![Checkpoint {
                point: 0,
                steps: 1,
                game,
            }],
            steps: vec![Step::SETTLE],
            furthest: 0,
            furthest_steps: Vec::new(),
            failures: 0,
        }
    }

    /// Follows one more stretch, or else goes back some way. Returns whether its steps now win.
    async fn go_on(&mut self) -> bool {
        self.problem.effort.count(20);
        self.problem.effort.pause_if_due().await;
        let last = &self.checkpoints[self.checkpoints.len() - 1];
        let (from, mut game) = (last.point, last.game.clone());
        self.steps.truncate(last.steps);
        let length = 16 << self.random.u32(..3);
        let point = (from + self.random.usize(length..2 * length)).min(self.route.len());
        let Some(steps) = self.follow(&game, from, point).await else {
            self.failures += 1;
            let most = 1 << self.random.u32(..=self.failures.ilog2());
            let kept = self
                .checkpoints
                .len()
                .saturating_sub(self.random.usize(..=most));
            self.checkpoints.truncate(kept.max(1));
            return false;
        };
        steps.iter().for_each(|step| step.play(&mut game));
        self.steps.extend(steps);
        if point > self.furthest {
            (self.furthest, self.failures) = (point, 0);
            self.furthest_steps.clone_from(&self.steps);
        }
        let is_won = self.problem.goal.is_met(&game);
        game.shrink();
        self.checkpoints.push(Checkpoint {
            point,
            steps: self.steps.len(),
            game,
        });
        is_won
    }

    async fn follow(&mut self, game: &Game, from: usize, to: usize) -> Option<Vec<Step>> {
        let stops = if self.failures > 0 && self.random.u8(..3) == 0 {
            self.route.trail(from..to)
        } else {
            self.route.stops_to(from..to, true)
        };
        let patience = 2 << self.random.u32(..=self.failures.min(5));
        let course = Course {
            stops: &stops,
            route: self.route,
            patience,
            deadline: u32::MAX,
            finishes: to == self.route.len(),
            is_strict: false,
            states: 10_000 + 1_000 * u64::from(patience),
        };
        let steps = self.follower.follow(game, &course).await.ok()?;
        (!steps.is_empty() || to > from).then_some(steps)
    }
}
