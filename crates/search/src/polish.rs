//! Shortening a route by many small changes, each kept only if the whole route then wins sooner.

use crate::conditions::Conditions;
use crate::follow::{Course, Follower};
use crate::portfolio::knob;
use crate::problem::Problem;
use crate::reorder::{Proposal, Reorderer};
use crate::route::{Errand, Route, Stop, finish_time};
use crate::shortcut::shortcuts;
use crate::steps::Step;
use chipwright_rules::Game;
use fastrand::Rng;

/// The kinds of change. Each gets effort in proportion to what it has lately gained.
#[derive(Clone, Copy, Debug)]
enum Method {
    Retrace,
    Reorder,
    Shortcut,
    Restart,
}

const METHODS: [Method; 4] = [
    Method::Retrace,
    Method::Reorder,
    Method::Shortcut,
    Method::Restart,
];

pub(crate) struct Polisher<'a> {
    problem: &'a Problem,
    route: Route,
    /// Changes begin no later than this many ticks before the end.
    untouched: u32,
    follower: Follower<'a>,
    reorderer: Reorderer,
    conditions: Conditions,
    random: Rng,
    /// For each method, the states that it has had, less a credit for its gains.
    charges: [u64; 4],
    /// States since the last gain.
    drought: u64,
}

impl<'a> Polisher<'a> {
    pub(crate) fn new(problem: &'a Problem, route: Route, last_tick: u32) -> Self {
        Self {
            problem,
            untouched: route.time.saturating_sub(last_tick),
            follower: Follower::new(problem),
            reorderer: Reorderer::new(&problem.root, &route),
            conditions: Conditions::of(problem),
            random: Rng::with_seed(problem.options.seed),
            charges: [0; 4],
            drought: 0,
            route,
        }
    }

    pub(crate) fn may_vary_start(&self) -> bool {
        self.problem.options.vary_start
            && self.problem.is_from_the_start()
            && self.untouched == 0
            && self.conditions.count() > 1
    }

    /// Works for about this many states.
    pub(crate) async fn run(&mut self, states: u64) {
        let effort = &self.problem.effort;
        let end = effort.spent().saturating_add(states);
        if self.untouched == 0 {
            self.retrace(0, self.route.len(), 3, false).await;
        }
        while effort.spent() < end && self.route.len() > 0 {
            let usable = if self.may_vary_start() {
                METHODS.len()
            } else {
                METHODS.len() - 1
            };
            let choice = (0..usable)
                .min_by_key(|&choice| self.charges[choice])
                .unwrap_or(0);
            let (spent, time) = (effort.spent(), self.route.time);
            match METHODS[choice] {
                Method::Retrace => self.retrace_somewhere().await,
                Method::Reorder => self.reorder().await,
                Method::Shortcut => self.cut_short().await,
                Method::Restart => self.restart().await,
            }
            effort.count(20);
            let cost = effort.spent() - spent;
            let has_gained = self.route.time < time;
            if has_gained && knob("DEBUG", 0) > 0 {
                eprintln!(
                    "{:?} {} at {}",
                    METHODS[choice],
                    self.route.time,
                    effort.spent()
                );
            }
            self.drought = if has_gained { 0 } else { self.drought + cost };
            self.charges[choice] += if has_gained {
                0
            } else {
                cost * [3, 1, 2, 8][choice]
            };
            effort.breathe().await;
        }
    }

    /// The number of points at which a change may begin.
    fn open_points(&self) -> usize {
        self.route
            .points
            .partition_point(|point| point.tick + self.untouched < self.route.time)
            .clamp(1, self.route.len())
    }

    /// More the longer nothing has been gained.
    fn patience(&mut self) -> u8 {
        if !self.route.has_company {
            return 2;
        }
        let most = (self.drought / 20_000).max(1).ilog2().clamp(1, 5);
        2 << self.random.u32(..most)
    }

    async fn retrace_somewhere(&mut self) {
        let from = self.random.usize(..self.open_points());
        let length = 8 << self.random.usize(..6);
        let (patience, in_full) = (2 * self.patience(), self.random.bool());
        self.retrace(
            from,
            (from + length).min(self.route.len()),
            patience,
            in_full,
        )
        .await;
    }

    /// Makes the same stops between two points by the quickest way.
    async fn retrace(&mut self, from: usize, to: usize, patience: u8, in_full: bool) {
        let mut stops = self.route.stops(from..to, in_full);
        if stops.last().is_none_or(|last| last.after < to) {
            stops.push(Stop {
                at: self.route.points[to].at,
                errand: Errand::Visit,
                after: to,
            });
        }
        self.try_stops(from, &stops, patience).await;
    }

    async fn reorder(&mut self) {
        let (end, in_full) = (self.route.len(), self.random.u8(..4) == 0);
        let point = |after: usize| Stop {
            at: self.route.points[after].at,
            errand: Errand::Visit,
            after,
        };
        let open = self.open_points().min(end - 1);
        let last = if self.untouched == 0 { end } else { open + 1 };
        let mut stops = [vec![point(0)], self.route.stops(0..last, in_full)].concat();
        if stops.last().is_none_or(|stop| stop.after < last) {
            stops.push(point(last));
        }
        let slack = (self.drought / 400_000).min(3) as i32 * 4;
        for _ in 0..8 {
            self.problem.effort.count(stops.len().min(300) as u64 / 8);
            if let Some(Proposal {
                replaced,
                stops: changed,
            }) = self
                .reorderer
                .propose(&stops, &self.route, &mut self.random, slack)
            {
                let patience = self.patience().min(4);
                return self
                    .try_stops(
                        stops[replaced.start - 1]
                            .after
                            .min(stops[replaced.start].after - 1),
                        &changed,
                        patience,
                    )
                    .await;
            }
        }
        if self.random.u8(..100) == 0 {
            self.reorderer.forget();
        }
    }

    /// Follows these stops from a point, to rejoin the route at the last of them.
    async fn try_stops(&mut self, from: usize, stops: &[Stop], patience: u8) {
        let Some(to) = stops.last().map(|last| last.after) else {
            return;
        };
        let mut game = self.route.game_at(from);
        let finishes = to == self.route.len();
        let deadline = self.route.points[to].tick + u32::from(finishes);
        let course = Course {
            stops,
            route: &self.route,
            patience,
            deadline,
            finishes,
            states: 500_000,
        };
        if let Ok(steps) = self.follower.follow(&game, &course).await {
            steps.iter().for_each(|step| step.play(&mut game));
            self.rejoin([&self.route.steps[..from], &steps].concat(), game, to)
                .await;
        }
    }

    async fn cut_short(&mut self) {
        let from = self.random.usize(..self.open_points());
        let states = 2000
            << self
                .random
                .u32(..(self.drought / 20_000).max(1).ilog2().clamp(2, 7));
        let patience = self.patience().min(4) / 2;
        for shortcut in shortcuts(self.problem, &self.route, from, states, patience).await {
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
        let start = self
            .conditions
            .nth(self.random.u64(..self.conditions.count()));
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

    /// Goes on from `game`, which `steps` lead to, as the route does from the point `at`. Wherever its
    /// own steps no longer work, the next few stops are followed afresh. Returns whether that was a gain.
    async fn rejoin(&mut self, mut steps: Vec<Step>, mut game: Game, mut at: usize) -> bool {
        let mut mishaps = 0;
        let mut trial = game.clone();
        while !self.problem.goal.is_met(&game) {
            if at == self.route.len() || game.now() >= self.route.points[at].tick || mishaps > 200 {
                return false;
            }
            trial.clone_from(&game);
            let works = self.route.steps[at..]
                .iter()
                .zip(&self.route.points[at + 1..])
                .take_while(|(step, point)| {
                    step.play(&mut trial);
                    trial.player().is_some_and(|player| player.at == point.at)
                        && (trial.verdict().is_none() || self.problem.goal.is_met(&trial))
                })
                .count();
            self.problem.effort.count(works as u64);
            // Leave room to dodge whatever went wrong.
            let kept = if self.problem.goal.is_met(&trial) {
                (works + 1).min(self.route.len() - at)
            } else {
                works.saturating_sub(10)
            };
            for step in &self.route.steps[at..at + kept] {
                step.play(&mut game);
                steps.push(*step);
            }
            if self.problem.goal.is_met(&game) {
                break;
            }
            mishaps += 1;
            let from = at + kept;
            at = (at + works + 12).min(self.route.len());
            let mut stops = self.route.stops(from..at, true);
            if stops.last().is_none_or(|last| last.after < at) {
                stops.push(Stop {
                    at: self.route.points[at].at,
                    errand: Errand::Visit,
                    after: at,
                });
            }
            let finishes = at == self.route.len();
            let course = Course {
                stops: &stops,
                route: &self.route,
                patience: 6,
                deadline: self.route.points[at].tick + u32::from(finishes),
                finishes,
                states: 20_000,
            };
            let Ok(mended) = self.follower.follow(&game, &course).await else {
                return false;
            };
            mended.iter().for_each(|step| step.play(&mut game));
            steps.extend(mended);
        }
        finish_time(&game) < self.route.time
            && self.accept(Route::of_steps(self.problem, self.route.start, steps))
    }

    fn accept(&mut self, route: Route) -> bool {
        let is_gain =
            route.time < self.route.time && self.problem.offer_steps(route.start, &route.steps);
        if is_gain {
            self.route = route;
        }
        is_gain
    }
}
