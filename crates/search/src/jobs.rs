//! Each kind of search, as a sequence of the methods. A job gives a verdict only if it has a proof, or is out of memory.

use crate::actions::step::Step;
use crate::adapt::follow_route;
use crate::optimize::Optimizer;
use crate::optimize::route::Route;
use crate::planner::exhaustive::{Proof, Proved};
use crate::planner::portfolio::{Portfolio, Round};
use crate::problem::{Goal, Problem};
use crate::{PlannerKind, Verdict};
use chipwright_level::Replay;
use std::sync::Arc;

/// States for trying to prove a route optimal. It is enough for a small level, and soon spent on a large one.
const PROOF_STATES: u64 = 250_000;
pub(crate) async fn solve(problem: Arc<Problem>) -> Option<Verdict> {
    if problem.is_goal_off_the_map() {
        return Some(Verdict::Unsolvable);
    }
    solve_with_hint(&problem, Vec::new()).await
}

async fn solve_with_hint(problem: &Problem, hint: Vec<Step>) -> Option<Verdict> {
    let (memory, start) = (problem.options.memory, problem.prefix.start);
    // Below this there is no room for even a short run.
    if memory < 200 * problem.root.clone().shrink() {
        return Some(Verdict::OutOfMemory);
    }
    let only = problem.options.planner;
    if only == Some(PlannerKind::Exhaustive) {
        return match Proof::new(problem, start)
            .resume(u64::MAX, memory * 3 / 4, None)
            .await
        {
            Proved::Fastest(moves) => problem.offer(start, moves).then_some(Verdict::Optimal),
            Proved::Nothing => Some(Verdict::Unsolvable),
            Proved::NotYet | Proved::TooBig => Some(Verdict::OutOfMemory),
        };
    }
    let mut portfolio =
        Portfolio::new(problem, problem.root.clone(), problem.options.seed, false).await;
    if !hint.is_empty() {
        portfolio.consider(&hint);
    }
    let mut proof = only.is_none().then(|| Proof::new(problem, start));
    let mut proof_states = 0;
    let steps = loop {
        let share = match portfolio
            .round(
                memory
                    .saturating_sub(proof.as_ref().map_or(0, Proof::bytes))
                    .max(memory / 4),
            )
            .await
        {
            Round::Reached(steps) if problem.offer_steps(start, &steps) => break steps,
            // A level whose every state seems to have been seen is worth a real proof.
            Round::Exhausted => proof_states + 50_000,
            _ => (problem.effort.spent() / 40).saturating_sub(proof_states),
        };
        proof_states += share;
        if let Some(running) = &mut proof {
            let room = (memory * 3 / 4).saturating_sub(portfolio.bytes());
            match running.resume(share, room, None).await {
                Proved::Fastest(moves) => {
                    return problem.offer(start, moves).then_some(Verdict::Optimal);
                }
                Proved::Nothing => return Some(Verdict::Unsolvable),
                Proved::NotYet => {}
                Proved::TooBig => proof = None,
            }
        }
    };
    drop((portfolio, proof));
    if only.is_some() {
        return None;
    }
    tidy(problem, steps).await;
    prove_optimal(problem).await
}

/// Takes the worst detours out of a first win.
async fn tidy(problem: &Problem, steps: Vec<Step>) {
    let route = Route::of_steps(problem, problem.prefix.start, steps);
    Optimizer::new(problem, route, u32::MAX).tidy().await;
}

async fn prove_optimal(problem: &Problem) -> Option<Verdict> {
    let best = problem.best()?;
    match Proof::new(problem, best.start)
        .resume(PROOF_STATES, problem.options.memory / 2, Some(best.ticks))
        .await
    {
        Proved::Fastest(moves) => problem.offer(best.start, moves).then_some(Verdict::Optimal),
        Proved::Nothing => Some(Verdict::Optimal),
        Proved::NotYet | Proved::TooBig => None,
    }
}

pub(crate) async fn improve(
    problem: Arc<Problem>,
    given: Replay,
    last_tick: u32,
) -> Option<Verdict> {
    let ticks = problem.best_ticks()?;
    let mut optimizer = Optimizer::new(&problem, Route::of_replay(&problem, &given), last_tick);
    optimizer.tidy().await;
    // A proof covers one set of starting conditions, and all that follows the root, and is about ticks alone.
    if last_tick >= ticks
        && !problem.seeks_bonuses
        && !optimizer.may_vary_start()
        && let Some(verdict) = prove_optimal(&problem).await
    {
        return Some(verdict);
    }
    optimizer.work_until(u64::MAX).await;
    None
}

pub(crate) async fn adapt(
    problem: Arc<Problem>,
    source: Problem,
    given: Replay,
) -> Option<Verdict> {
    debug_assert_eq!(problem.goal, Goal::Win);
    let route = Route::of_replay(&source, &given);
    let steps = follow_route(&problem, &route).await;
    if problem.offer_steps(problem.prefix.start, &steps) {
        tidy(&problem, steps).await;
        return None;
    }
    solve_with_hint(&problem, steps).await
}
