//! Leaving a route to fetch a time bonus or a flag, and coming back to it.

use super::Optimizer;
use super::follow::Course;
use super::route::Route;
use crate::abstraction::{Cell, Content};
use crate::actions::step::{moves_of, steps_of};
use crate::problem::Goal;
use crate::tour::leg;
use chipwright_level::Pos;

impl Optimizer<'_> {
    /// The bonuses that the route leaves on the map.
    fn bonuses_left(&self) -> Vec<Pos> {
        let end = self.route.game_at(self.route.len());
        let cells = end.size().cells();
        cells
            .filter(|&pos| Cell::of(&end, pos).content == Content::Bonus)
            .collect()
    }

    /// Solves the way to one bonus from a point near it, and then makes the route's remaining stops.
    pub(super) async fn detour(&mut self) {
        let (problem, start) = (self.problem, self.route.start);
        let bonuses = self.bonuses_left();
        let Some(bonus) = self.random.choice(bonuses) else {
            return;
        };
        let (open, distances) = (self.open_points(), &mut self.follower.distances);
        let target = distances.map.index(bonus);
        let candidates: Vec<(usize, usize)> = (0..4 << self.random.u32(..6))
            .map(|_| self.random.usize(..open))
            .map(|point| (point, distances.map.index(self.route.points[point].at)))
            .collect();
        let table = distances.to(target);
        let from = candidates
            .iter()
            .min_by_key(|(_, cell)| table[*cell])
            .map_or(0, |near| near.0);

        let mut prefix = problem.prefix.clone();
        (prefix.start, prefix.ticks) = (start, self.route.points[from].tick);
        prefix.moves.extend(moves_of(
            &mut problem.root_under(start),
            &self.route.steps[..from],
        ));
        let mut options = problem.options;
        (options.seed, options.memory) = (self.random.u64(1..), options.memory / 2);
        let states = 10_000 << self.random.u32(..4);
        let Some(way) = leg(problem, &prefix, Goal::Reach(bonus), options, states)
            .await
            .best()
        else {
            return;
        };

        let mut steps = steps_of(
            &mut problem.root_under(start),
            |tick| way.input_at(tick),
            way.ticks,
        );
        let mut game = problem.root_under(start);
        steps.iter().for_each(|step| step.play(&mut game));
        let stops = self.route.stops(from..self.route.len(), self.random.bool());
        let course = Course {
            stops: &stops,
            patience: 2 * self.patience(),
            route: &self.route,
            deadline: u32::MAX,
            finishes: true,
            is_strict: false,
            states: 200_000,
        };
        if let Ok(rest) = self.follower.follow(&game, &course).await {
            steps.extend(rest);
            self.accept(Route::of_steps(problem, start, steps));
        }
    }
}
