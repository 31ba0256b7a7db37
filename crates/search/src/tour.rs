//! Routes through several cells, made of one search for each leg.
//!
//! A leg knows nothing of the next, so nothing here is a proof.

use crate::problem::{Goal, Problem};
use crate::{Options, Search, Verdict};
use chipwright_level::{Pos, Replay};
use hashbrown::HashMap;
use std::cmp::Reverse;
use std::sync::Arc;

/// States that a leg gets at first. Legs that fail get more once no other is left.
const FIRST_STATES: u64 = 30_000;
/// States that a leg goes on for after its first route, to straighten it.
const TIDY_STATES: u64 = 8_000;
const SLICE: u64 = 16;

/// The problem's own first moves, as a route whose `ticks` is where the next leg begins.
fn first_moves(problem: &Problem) -> Replay {
    let mut route = problem.prefix.clone();
    route.ticks = problem.root.now();
    route
}

/// Searches from the end of `route` to a goal, at the problem's expense.
pub(crate) async fn leg(
    problem: &Problem,
    route: &Replay,
    goal: Goal,
    options: Options,
    mut states: u64,
) -> Search {
    let leg = Problem::new(&problem.level, route, route.ticks, goal, options)
        .expect("the level has started before");
    let mut search = Search::of(leg);
    let mut progress = search.progress();
    while !progress.finished && progress.states < states {
        let before = progress.states;
        progress = search.advance(SLICE);
        if progress.best_ticks.is_some() {
            states = states.min(progress.states + TIDY_STATES);
        }
        problem.effort.count(progress.states - before);
        problem.effort.pause_if_due().await;
    }
    problem.effort.count(1);
    search
}

/// Passes the cells in order, and then wins. Where a leg fails, earlier ones are made again in other ways.
pub(crate) async fn win_via(problem: Arc<Problem>, cells: Vec<Pos>) -> Option<Verdict> {
    let (mut routes, mut options) = (vec![first_moves(&problem)], problem.options);
    let mut failures = vec![0_u32; cells.len() + 1];
    loop {
        let (place, route) = (routes.len() - 1, routes.last()?);
        let states = 10 * FIRST_STATES * u64::from(1 + failures[place]);
        let search = leg(
            &problem,
            route,
            cells
                .get(place)
                .map_or(Goal::Win, |&cell| Goal::Reach(cell)),
            options,
            states,
        )
        .await;
        match search.best() {
            Some(win) if place == cells.len() => {
                problem.keep(win);
                return None;
            }
            Some(route) => routes.push(route),
            None if place == 0 && search.progress().finished => return None,
            None => {
                failures[place] += 1;
                options.seed = options.seed.wrapping_add(1);
                // One leg back every second time, two every fourth, and so on.
                let back = failures[place].trailing_zeros() as usize
                    + usize::from(search.progress().finished);
                routes.truncate(routes.len().saturating_sub(back).max(1));
            }
        }
    }
}

struct Leg {
    /// The way so far. Its `ticks` is where this leg begins.
    route: Arc<Replay>,
    /// The cells still to visit.
    left: Vec<Pos>,
    to: Pos,
}

/// A branch and bound over the orders of visiting cells, nearest cell first.
struct Tour<'a> {
    problem: &'a Problem,
    /// The last is tried next.
    open: Vec<Leg>,
    /// The soonest tick at which each cell has been reached with these others left.
    soonest: HashMap<(Pos, Vec<Pos>), u32>,
}

/// Visits the cells in the quickest order.
pub(crate) async fn visit_all(problem: Arc<Problem>, cells: Vec<Pos>) -> Option<Verdict> {
    let mut tour = Tour {
        problem: &problem,
        open: Vec::new(),
        soonest: HashMap::new(),
    };
    tour.go_on_from(first_moves(&problem), problem.root.now(), cells);
    let mut states = FIRST_STATES;
    while problem.best_ticks().is_none() && !tour.open.is_empty() {
        let mut postponed = Vec::new();
        while let Some(next) = tour.open.pop() {
            if !tour.could_be_best(next.route.ticks) {
                continue;
            }
            let search = leg(
                &problem,
                &next.route,
                Goal::Reach(next.to),
                problem.options,
                states,
            )
            .await;
            match search.best() {
                Some(route) => tour.go_on_from(route, next.route.ticks, next.left),
                None if search.progress().finished => {}
                None => postponed.push(next),
            }
        }
        (tour.open, states) = (postponed, states.saturating_mul(4));
    }
    None
}

impl Tour<'_> {
    fn could_be_best(&self, tick: u32) -> bool {
        self.problem.best_ticks().is_none_or(|best| tick < best)
    }

    /// Strikes off the cells that `route` passes from the tick `since`, and plans a leg to each of the rest.
    fn go_on_from(&mut self, route: Replay, since: u32, mut left: Vec<Pos>) {
        let mut game = self.problem.root.clone();
        loop {
            let rests = game
                .player()
                .filter(|player| game.now() >= since && player.behind == 0);
            left.retain(|&cell| rests.is_none_or(|player| player.at != cell));
            if game.now() >= route.ticks || game.outcome().is_some() {
                break;
            }
            game.tick(route.input_at(game.now()));
        }
        let Some(here) = game
            .player()
            .map(|player| player.at)
            .filter(|_| self.could_be_best(route.ticks))
        else {
            return;
        };
        let soonest = self.soonest.entry((here, left.clone())).or_insert(u32::MAX);
        if left.is_empty() {
            self.problem.shared().best = Some((route, None));
        } else if route.ticks < *soonest {
            *soonest = route.ticks;
            let (route, mut nearest_last) = (Arc::new(route), left.clone());
            nearest_last.sort_by_key(|&cell| Reverse(here.distance(cell)));
            self.open.extend(nearest_last.into_iter().map(|to| Leg {
                route: route.clone(),
                left: left.clone(),
                to,
            }));
        }
    }
}
