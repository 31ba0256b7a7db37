//! Shortening a route by many small changes, each kept only if the whole route is then better.

mod detour;
pub(crate) mod follow;
mod reorder;
pub(crate) mod route;
mod shortcut;
mod splice;

use crate::actions::step::Step;
use crate::optimize::follow::{Course, Follower};
use crate::optimize::reorder::{Corrections, Scope, Shared, Tour, correct};
use crate::optimize::route::Route;
use crate::optimize::shortcut::shortcuts;
use crate::planner::portfolio::{Portfolio, Round};
use crate::problem::Problem;
use chipwright_rules::Conditions;
use fastrand::Rng;
use hashbrown::HashMap;
use std::pin::Pin;

/// The kinds of change. Those that gain get more of the effort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    Retrace,
    Reorder,
    Shortcut,
    Restart,
    Replan,
    Detour,
}

const METHODS: [Method; 6] = [
    Method::Retrace,
    Method::Reorder,
    Method::Shortcut,
    Method::Restart,
    Method::Replan,
    Method::Detour,
];

/// What each method is charged for a state that gains nothing.
const RATES: [u64; 6] = [6, 2, 5, 16, 2, 2];
/// The charge at which the first replanning comes: not before the other methods have had a fair try.
const FIRST_REPLAN: u64 = 200_000;

/// States for tidying up a first win, and the most for each of its steps.
const TIDY_STATES: u64 = 300_000;
const TIDY_STATES_A_STEP: u64 = 2_000;

pub(crate) struct Optimizer<'a> {
    problem: &'a Problem,
    route: Route,
    /// Changes end no later than this many ticks before the end.
    untouched: u32,
    follower: Follower<'a>,
    /// Made when it is first needed for the route as it is.
    tour: Option<Tour>,
    corrections: Corrections,
    /// How often each proposal has been tried.
    tried: HashMap<u64, u8>,
    conditions: Conditions,
    random: Rng,
    /// For each method, what it has been charged for the states that gained nothing. The least charged goes next.
    charges: [u64; 6],
    /// States since the last gain.
    since_gain: u64,
}

impl<'a> Optimizer<'a> {
    pub(crate) fn new(problem: &'a Problem, route: Route, last_tick: u32) -> Self {
        Self {
            problem,
            untouched: route.time.saturating_sub(last_tick),
            follower: Follower::new(problem),
            tour: None,
            corrections: Corrections::new(),
            tried: HashMap::new(),
            conditions: Conditions::of(&problem.level, problem.ruleset()),
            random: Rng::with_seed(problem.options.seed),
            charges: [0, 0, 0, 0, FIRST_REPLAN, 0],
            since_gain: 0,
            route,
        }
    }

    pub(crate) fn may_vary_start(&self) -> bool {
        self.problem.options.vary_start
            && self.problem.is_from_the_start()
            && self.untouched == 0
            && self.conditions.count() > 1
    }

    /// Retraces the whole route, and takes out its worst detours.
    pub(crate) async fn tidy(&mut self) {
        let states = TIDY_STATES.min(TIDY_STATES_A_STEP * self.route.len() as u64);
        let end = self.problem.effort.spent().saturating_add(states);
        if self.untouched == 0 {
            self.retrace(0, self.route.len(), 3, false).await;
        }
        self.work_until(end).await;
    }

    /// Works until the search has spent this many states.
    pub(crate) async fn work_until(&mut self, end: u64) {
        while self.problem.effort.spent() < end && self.route.len() > 0 {
            self.apply(self.choose(true)).await;
        }
    }

    fn choose(&self, may_replan: bool) -> Method {
        let is_usable = |method: &Method| match method {
            Method::Restart => self.may_vary_start(),
            Method::Detour => may_replan && self.problem.seeks_bonuses,
            Method::Replan => may_replan && self.untouched == 0,
            _ => true,
        };
        METHODS
            .into_iter()
            .filter(is_usable)
            .min_by_key(|&method| self.charges[method as usize])
            .unwrap_or(Method::Retrace)
    }

    /// Tries one change, and charges its method if it gains nothing.
    async fn apply(&mut self, method: Method) {
        let effort = &self.problem.effort;
        let (spent, merit) = (effort.spent(), self.route.merit);
        match method {
            Method::Retrace => self.retrace_somewhere().await,
            Method::Reorder => self.reorder().await,
            Method::Shortcut => self.cut_short().await,
            Method::Restart => self.restart().await,
            Method::Replan => self.replan().await,
            Method::Detour => self.detour().await,
        }
        effort.count(20);
        if self.route.merit.beats(&merit, self.problem) {
            self.since_gain = 0;
        } else {
            let cost = effort.spent() - spent;
            self.since_gain += cost;
            self.charges[method as usize] += cost * RATES[method as usize];
        }
        effort.pause_if_due().await;
    }

    /// As [`apply`](Self::apply), for a replanned route. A future that may hold itself needs a box.
    fn apply_to_replanned(&mut self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>> {
        Box::pin(self.apply(self.choose(false)))
    }

    /// Solves the level afresh from some point, optimizes that route for as long as it keeps up, and keeps the faster.
    /// No small change can turn a route into one with another idea.
    async fn replan(&mut self) {
        let (problem, effort) = (self.problem, &self.problem.effort);
        let from = if self.random.bool() {
            0
        } else {
            self.random.usize(..self.route.len())
        };
        let mut portfolio = Portfolio::new(
            problem,
            self.route.game_at(from),
            self.random.u64(1..),
            true,
        )
        .await;
        let end = effort.spent() + 100_000 + effort.spent() / 20;
        let rest = loop {
            match portfolio.round(problem.options.memory / 2).await {
                Round::Reached(rest) => break rest,
                Round::Stopped if effort.spent() < end => {}
                _ => return,
            }
        };
        drop(portfolio);
        let candidate = Route::of_steps(
            problem,
            self.route.start,
            [&self.route.steps[..from], &rest].concat(),
        );
        let incumbent = std::mem::replace(&mut self.route, candidate);
        let account = (
            std::mem::take(&mut self.charges),
            std::mem::take(&mut self.since_gain),
        );
        self.tour = None;
        self.tried.clear();
        self.retrace(from.min(self.route.len()), self.route.len(), 3, false)
            .await;
        // The nearer it comes, the longer it is given.
        let patience = |time: u32| {
            100 * u64::from(incumbent.time)
                / u64::from(time.saturating_sub(incumbent.time) + incumbent.time / 20 + 1)
                * 100
        };
        while self.since_gain < patience(self.route.time)
            && self.route.time >= incumbent.time
            && self.route.len() > 0
        {
            self.apply_to_replanned().await;
        }
        (self.charges, self.since_gain) = account;
        // An equal is taken too, for the change of scene.
        if incumbent.merit.beats(&self.route.merit, problem)
            || !problem.offer_steps(self.route.start, &self.route.steps)
        {
            (self.route, self.tour) = (incumbent, None);
        }
    }

    /// The last point at which a change may end, and so the number at which one may begin.
    fn open_points(&self) -> usize {
        if self.untouched == 0 {
            return self.route.len();
        }
        self.route
            .points
            .partition_point(|point| point.tick + self.untouched < self.route.time)
            .clamp(1, self.route.len())
    }

    /// More the longer nothing has been gained.
    fn patience(&mut self) -> u8 {
        if !self.route.has_monsters {
            return 2;
        }
        let most = (self.since_gain / 20_000).max(1).ilog2().clamp(1, 5);
        2 << self.random.u32(..most)
    }

    async fn retrace_somewhere(&mut self) {
        let from = self.random.usize(..self.open_points());
        let length = 8 << self.random.usize(..6);
        let (patience, in_full) = (2 * self.patience(), self.random.bool());
        self.retrace(
            from,
            (from + length).min(self.open_points()),
            patience,
            in_full,
        )
        .await;
    }

    /// Makes the same stops between two points by the quickest way.
    async fn retrace(&mut self, from: usize, to: usize, patience: u8, in_full: bool) {
        let stops = self.route.stops_to(from..to, in_full);
        self.try_stops(from, &stops, patience, false).await;
    }

    async fn reorder(&mut self) {
        let (effort, whole) = (
            &self.problem.effort,
            self.problem.ruleset().ticks_per_move() as i32,
        );
        let (open, patience) = (self.open_points(), self.patience().min(8));
        let mut shared = Shared {
            distances: &mut self.follower.distances,
            corrections: &mut self.corrections,
            random: &mut self.random,
        };
        let tour = self
            .tour
            .get_or_insert_with(|| Tour::new(self.problem, &self.route, &mut shared));
        let count = tour
            .subgoals_by(open)
            .min(tour.subgoals_by(self.route.len()) - 1);
        let length = count.min([6, 12, 24, 60, 400][shared.random.usize(..5)]);
        let first = (shared
            .random
            .usize(..=count + length / 2)
            .saturating_sub(length * 3 / 4))
        .min(count - length);
        let scope = Scope {
            window: first..first + length,
            drops: shared.random.bool(),
            moves_any: shared.random.u8(..4) == 0,
            heat: whole as f32 * [0.3, 1.0, 2.5, 6.0][shared.random.usize(..4)],
            rounds: length as u32
                * (40
                    << shared
                        .random
                        .u32(..(self.since_gain / 5000).max(4).ilog2().min(6))),
        };
        let slack = if self.route.has_monsters {
            whole * shared.random.i32(0..3)
        } else {
            0
        };
        let Some(proposal) = tour.anneal(&scope, slack, effort, &mut shared).await else {
            return;
        };
        if proposal.stops.last().is_some_and(|last| last.after > open) {
            return;
        }
        let tries = self.tried.entry(proposal.name).or_default();
        *tries = tries.saturating_add(1);
        if !tries.is_power_of_two() {
            return;
        }
        let (mut tick, time) = (self.route.points[proposal.from].tick, self.route.time);
        let deadline = proposal
            .stops
            .last()
            .map_or(0, |last| self.route.points[last.after].tick);
        let arrivals = self
            .try_stops(proposal.from, &proposal.stops, patience, true)
            .await;
        if self.route.time < time {
            return;
        }
        for (place, &(ends, guess)) in proposal.walks.iter().enumerate().take(arrivals.len() + 1) {
            // A walk that could not be made took all the time that was left.
            let arrival = arrivals
                .get(place)
                .copied()
                .unwrap_or(deadline.min(tick + (guess + 24 * whole).max(0) as u32))
                .max(tick);
            let excess = (arrival - tick) as i32 - guess;
            if place < arrivals.len() || excess > 0 {
                correct(&mut self.corrections, ends, excess, &self.route);
            }
            tick = arrival;
        }
    }

    async fn cut_short(&mut self) {
        let from = self.random.usize(..self.open_points());
        let states = 2000
            << self
                .random
                .u32(..(self.since_gain / 20_000).max(1).ilog2().clamp(2, 7));
        let patience = self.patience().min(4) / 2;
        for shortcut in shortcuts(
            self.problem,
            &self.route,
            from..self.open_points(),
            states,
            patience,
        )
        .await
        {
            let mut game = self.route.game_at(from);
            shortcut.steps.iter().for_each(|step| step.play(&mut game));
            if self
                .rejoin(
                    [&self.route.steps[..from], &shortcut.steps].concat(),
                    game,
                    shortcut.to,
                )
                .await
            {
                return;
            }
        }
    }

    /// Makes the same stops under other starting conditions.
    async fn restart(&mut self) {
        let start = self.conditions.nth(
            self.problem.prefix.start,
            self.random.u64(..self.conditions.count()),
        );
        let mut game = self.problem.root_under(start);
        Step::SETTLE.play(&mut game);
        let (stops, patience) = (
            self.route.stops(0..self.route.len(), true),
            2 * self.patience(),
        );
        let course = Course {
            stops: &stops,
            route: &self.route,
            patience,
            deadline: self.route.time + 1,
            finishes: true,
            is_strict: false,
            states: 500_000,
        };
        if let Ok(steps) = self.follower.follow(&game, &course).await {
            self.accept(Route::of_steps(
                self.problem,
                start,
                [vec![Step::SETTLE], steps].concat(),
            ));
        }
    }
}
