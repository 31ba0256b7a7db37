//! Doing under other rules what a route does.
//!
//! The route's stops are followed a stretch at a time. Where a stretch fails, earlier ones are made
//! again in other ways, and now and then the solver is asked for any way to a later point. Some of
//! the time goes to solving the level outright, from the start or from the furthest point.

use crate::actions::step::{Step, moves_of, steps_of};
use crate::optimize::follow::{Course, Follower};
use crate::optimize::route::Route;
use crate::planner::portfolio::{Portfolio, Round};
use crate::problem::{Goal, Problem};
use crate::tour::leg;
use chipwright_rules::Game;
use fastrand::Rng;

/// The states, and the failures at one place, after which the route is given up as a guide.
const MOST_STATES: u64 = 20_000_000;
const MOST_FAILURES: u32 = 200;
/// Solving outright gets one part in this many of the states, once following has had a first try.
const SOLVER_PARTS: u64 = 3;
const FIRST_TRY: u64 = 150_000;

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
    steps: Vec<Step>,
    /// Since the furthest point was reached.
    failures: u32,
}

/// The steps of a win, or else those that got furthest.
pub(crate) async fn follow_route(problem: &Problem, route: &Route) -> Vec<Step> {
    let mut adapter = Adapter {
        problem,
        route,
        follower: Follower::new(problem),
        random: Rng::with_seed(problem.options.seed),
        steps: vec![Step::SETTLE],
        failures: 0,
    };
    let mut game = problem.root.clone();
    Step::SETTLE.play(&mut game);
    let mut checkpoints = vec![Checkpoint {
        point: 0,
        steps: 1,
        game,
    }];
    let mut furthest = (0, Vec::<Step>::new());
    let (seed, memory) = (problem.options.seed, problem.options.memory / 4);
    let mut portfolio = Portfolio::new(problem, problem.root.clone(), seed, false).await;
    let (mut solver_states, mut known_point) = (0, 0);
    while problem.effort.spent() < MOST_STATES && adapter.failures < MOST_FAILURES {
        let spent = problem.effort.spent();
        if adapter.failures > 0 && FIRST_TRY + solver_states * SOLVER_PARTS < spent {
            if std::mem::replace(&mut known_point, furthest.0) < furthest.0 {
                portfolio.consider(&furthest.1);
            }
            if let Round::Reached(steps) = portfolio.round(memory).await {
                return steps;
            }
            solver_states += problem.effort.spent() - spent;
        }
        let last = &checkpoints[checkpoints.len() - 1];
        adapter.steps.truncate(last.steps);
        let Some((point, steps)) = adapter.go_on_from(last).await else {
            adapter.failures += 1;
            let back = 1 << adapter.random.u32(..=adapter.failures.ilog2());
            checkpoints.truncate(
                checkpoints
                    .len()
                    .saturating_sub(adapter.random.usize(..=back))
                    .max(1),
            );
            continue;
        };
        let mut game = last.game.clone();
        steps.iter().for_each(|step| step.play(&mut game));
        adapter.steps.extend(steps);
        if problem.goal.is_met(&game) {
            return adapter.steps;
        } else if point > furthest.0 {
            (furthest, adapter.failures) = ((point, adapter.steps.clone()), 0);
        }
        game.shrink();
        checkpoints.push(Checkpoint {
            point,
            steps: adapter.steps.len(),
            game,
        });
    }
    furthest.1
}

impl Adapter<'_> {
    /// A later point of the route, and the steps to it.
    async fn go_on_from(&mut self, from: &Checkpoint) -> Option<(usize, Vec<Step>)> {
        self.problem.effort.count(20);
        self.problem.effort.pause_if_due().await;
        let solves = self.failures % 6 == 5;
        let length = 16 << self.random.u32(..if solves { 8 } else { 3 });
        let to = (from.point + self.random.usize(length..2 * length)).min(self.route.len());
        let steps = if solves {
            self.solve(from, to).await
        } else {
            self.follow(from, to).await
        };
        Some((to, steps?))
    }

    async fn follow(&mut self, from: &Checkpoint, to: usize) -> Option<Vec<Step>> {
        let points = from.point..to;
        let stops = if self.failures > 0 && self.random.u8(..3) == 0 {
            self.route.trail(points)
        } else {
            self.route.stops_to(points, true)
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
        let steps = self.follower.follow(&from.game, &course).await.ok()?;
        (!steps.is_empty() || to > from.point).then_some(steps)
    }

    async fn solve(&mut self, from: &Checkpoint, to: usize) -> Option<Vec<Step>> {
        let problem = self.problem;
        let goal = if to == self.route.len() {
            Goal::Win
        } else {
            Goal::Match(self.route.points[to].at, self.route.game_at(to).status())
        };
        let mut prefix = problem.prefix.clone();
        prefix
            .moves
            .extend(moves_of(&mut problem.root.clone(), &self.steps));
        prefix.ticks = from.game.now();
        let mut options = problem.options;
        (options.seed, options.memory) = (self.random.u64(..), options.memory / 2);
        let states = 40_000 + 4_000 * u64::from(self.failures);
        let way = leg(problem, &prefix, goal, options, states).await.best()?;
        let end = way.ticks + 2 * u32::from(goal == Goal::Win);
        Some(steps_of(
            &mut from.game.clone(),
            |tick| way.input_at(tick),
            end,
        ))
    }
}
