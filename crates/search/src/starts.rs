//! Finding starting conditions under which a route wins.

use crate::Verdict;
use crate::problem::Problem;
use chipwright_level::Replay;
use chipwright_rules::Conditions;
use std::sync::Arc;

pub(crate) async fn find_start(problem: Arc<Problem>, route: Replay) -> Option<Verdict> {
    let conditions = Conditions::of(&problem.level, problem.ruleset());
    // Threads with different seeds begin far apart, and each goes all the way round.
    let first = crate::abstraction::mix(problem.options.seed, 0)
        * u64::from(problem.options.seed != 0)
        % conditions.count();
    let end = route
        .ticks
        .max(route.moves.last().map_or(0, |last| last.tick))
        + 20 * route.ruleset.ticks_per_second();
    for number in first..first + conditions.count() {
        let start = conditions.nth(problem.prefix.start, number % conditions.count());
        let mut game = problem.root_under(start);
        while game.verdict().is_none() && game.now() < end {
            game.tick(route.input_at(game.now()));
        }
        problem
            .effort
            .count(u64::from(20 + game.now() / route.ruleset.ticks_per_move()));
        if problem.goal.is_met(&game) {
            let moves = (0..game.now()).map(|tick| chipwright_level::Move {
                tick,
                input: route.input_at(tick),
            });
            if problem.offer(
                start,
                moves
                    .filter(|step| step.input != Default::default())
                    .collect(),
            ) {
                break;
            }
        }
        problem.effort.pause_if_due().await;
    }
    None
}
