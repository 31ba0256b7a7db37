//! Putting a new stretch into a route, and mending what follows it.

use super::Optimizer;
use crate::actions::step::Step;
use crate::optimize::follow::Course;
use crate::optimize::route::{Route, Stop, finish_time};
use chipwright_rules::Game;

impl Optimizer<'_> {
    /// Follows these stops from a point, to rejoin the route at the last of them. Returns the tick at which each was made.
    pub(super) async fn try_stops(
        &mut self,
        from: usize,
        stops: &[Stop],
        patience: u8,
        is_strict: bool,
    ) -> Vec<u32> {
        let to = stops.last().map_or(from, |last| last.after);
        let mut game = self.route.game_at(from);
        let finishes = to == self.route.len();
        let deadline = self.route.points[to].tick + u32::from(finishes);
        let course = Course {
            stops,
            route: &self.route,
            patience,
            deadline,
            finishes,
            is_strict,
            states: 500_000,
        };
        let followed = self.follower.follow(&game, &course).await;
        let arrivals = self.follower.arrivals.clone();
        if let Ok(steps) = followed {
            steps.iter().for_each(|step| step.play(&mut game));
            self.rejoin([&self.route.steps[..from], &steps].concat(), game, to)
                .await;
        }
        arrivals
    }

    /// Goes on from `game`, which `steps` lead to, as the route does from the point `at`. Wherever its
    /// own steps no longer work, the next few stops are followed afresh. Returns whether that was a gain.
    pub(super) async fn rejoin(
        &mut self,
        mut steps: Vec<Step>,
        mut game: Game,
        mut at: usize,
    ) -> bool {
        let mut failures = 0;
        let mut trial = game.clone();
        while !self.problem.goal.is_met(&game) {
            if at == self.route.len() || game.now() >= self.route.points[at].tick || failures > 200
            {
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
            failures += 1;
            let from = at + kept;
            at = (at + works + 12).min(self.route.len());
            let stops = self.route.stops_to(from..at, true);
            let finishes = at == self.route.len();
            let course = Course {
                stops: &stops,
                route: &self.route,
                patience: 6,
                deadline: self.route.points[at].tick + u32::from(finishes),
                finishes,
                is_strict: false,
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

    pub(super) fn accept(&mut self, route: Route) -> bool {
        let is_gain = route.merit.beats(&self.route.merit, self.problem)
            && self.problem.offer_steps(route.start, &route.steps);
        if is_gain {
            (self.route, self.tour) = (route, None);
        }
        is_gain
    }
}
