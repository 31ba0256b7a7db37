//! The planners: best-first searches and the [`repair`] of their routes, which share the time in a [`portfolio`],
//! and an [`exhaustive`] one for proofs.
//!
//! A new best-first planner is a file with a [`Planner`], and a [`PlannerKind`] that names it.

pub(crate) mod agenda;
pub(crate) mod coverage;
mod elites;
pub(crate) mod exhaustive;
mod macros;
mod moves;
mod novelty;
mod open_lists;
pub(crate) mod portfolio;
mod records;
mod repair;
pub(crate) mod tree;

use crate::actions::macros::Executor;
use crate::actions::step::Step;
use crate::context::Context;
use crate::heuristic::weights::Weights;

/// A planner that can be run alone, through [`Options::planner`](crate::Options::planner).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlannerKind {
    /// Best-first search over macro actions, such as fetching a chip or pushing a block to water.
    Macros,
    /// Best-first search over single moves.
    Moves,
    /// Breadth-first search over every input on every tick. Only this one proves anything.
    Exhaustive,
    /// Large-neighbourhood search: it changes a part of a route that does not win yet, and makes the rest again.
    Repair,
}

impl PlannerKind {
    /// Every planner.
    pub const ALL: &[Self] = &[Self::Macros, Self::Moves, Self::Exhaustive, Self::Repair];

    /// The name used in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Macros => "macros",
            Self::Moves => "moves",
            Self::Exhaustive => "exhaustive",
            Self::Repair => "repair",
        }
    }
}

/// A planner in the portfolio.
struct Entry {
    kind: PlannerKind,
    /// Its share of the states, against the others'. Macro actions know less of Steam.
    share: u64,
    steam_share: u64,
    /// Begins a run at the context's game.
    begin: fn(&mut Context<'_>, &mut Executor<'_>, RunPlan) -> Box<dyn Planner>,
}

const PORTFOLIO: [Entry; 2] = [
    Entry {
        kind: PlannerKind::Macros,
        share: 55,
        steam_share: 30,
        begin: macros::MacroPlanner::begin,
    },
    Entry {
        kind: PlannerKind::Moves,
        share: 45,
        steam_share: 70,
        begin: moves::MovePlanner::begin,
    },
];

/// What a run is given.
#[derive(Clone, Copy)]
struct RunPlan {
    weights: Weights,
    /// About how many it will look at.
    states: u64,
    memory: usize,
}

/// One run of a best-first search.
trait Planner: Send {
    /// Takes the next choice from its open lists, and queues what follows from it.
    fn expand(&mut self, context: &mut Context<'_>, executor: &mut Executor<'_>) -> Expansion;

    /// The lowest estimate so far.
    fn best_estimate(&self) -> u32;

    /// How far along the agenda that is.
    fn best_position(&self) -> agenda::Position;

    /// The steps to the state that has it.
    fn best_steps(&self) -> Vec<Step>;

    /// The steps to the last state that [`Coverage`](coverage::Coverage) called its rarest.
    fn rarest_steps(&self) -> Vec<Step>;

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

enum Expansion {
    /// These steps meet the goal.
    Reached(Vec<Step>),
    Going,
    /// It has seen every state that it can tell apart.
    Exhausted,
}

/// Runs a planner for about the plan's states, and longer while its estimate keeps falling, or until that is enough for the agenda.
async fn resume(
    planner: &mut dyn Planner,
    context: &mut Context<'_>,
    executor: &mut Executor<'_>,
    RunPlan { states, memory, .. }: RunPlan,
) -> Expansion {
    let effort = &context.problem.effort;
    let mut end = effort.spent() + states;
    while effort.spent() <= end
        && planner.best_estimate() >= context.agenda.enough
        && planner.bytes() <= memory
    {
        let best = planner.best_estimate();
        match planner.expand(context, executor) {
            Expansion::Going => {}
            ending => return ending,
        }
        if planner.best_estimate() < best {
            end = end.max(effort.spent() + states / 2);
        }
        effort.pause_if_due().await;
    }
    Expansion::Going
}
