//! The most promising routes that runs have ended with, from which later runs begin.

use crate::Attempt;
use crate::abstraction::player_hash;
use crate::actions::step::Step;
use crate::context::{Context, Which};
use crate::heuristic::relaxed::Assumption;
use crate::heuristic::weights::{Weights, pick};
use chipwright_rules::Game;
use fastrand::Rng;

/// What an elite's score worsens by with each run that does not better it.
const STALING: u32 = 4;

/// What an elite is the best by.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    CautiousPlan,
    /// With the subgoal weights, and against stages at which runs have spent long.
    OptimisticPlan,
    /// How much has been used up.
    Stock,
}

const MEASURES: [Measure; 3] = [
    Measure::CautiousPlan,
    Measure::OptimisticPlan,
    Measure::Stock,
];

struct Elite {
    steps: Vec<Step>,
    end: Game,
    /// Added to its score for each run that fails to better it, so that one that goes nowhere gives way.
    staleness: u32,
}

#[derive(Default)]
pub(super) struct Elites {
    /// By measure.
    elites: [Option<Elite>; MEASURES.len()],
    /// The end of the route that is reported as the best attempt.
    furthest: Option<Game>,
}

impl Elites {
    /// Takes a route as each elite that it looks at least as good as.
    pub(super) fn consider(&mut self, context: &mut Context<'_>, steps: &[Step], end: &Game) {
        for (measure, place) in MEASURES.into_iter().zip(&mut self.elites) {
            let new = score(context, measure, end);
            let kept = place
                .take()
                .filter(|elite| score(context, measure, &elite.end) + elite.staleness < new);
            *place = Some(match kept {
                Some(elite) => Elite {
                    staleness: elite.staleness + STALING,
                    ..elite
                },
                None => Elite {
                    steps: steps.to_vec(),
                    end: end.clone(),
                    staleness: 0,
                },
            });
        }
    }

    /// Makes a route the search's best attempt, if it is. The old one is scored again, as the plan may have learnt.
    pub(super) fn report(&mut self, context: &mut Context<'_>, steps: &[Step], end: &Game) {
        let (problem, new) = (context.problem, score(context, Measure::CautiousPlan, end));
        let furthest = self
            .furthest
            .take()
            .filter(|old| score(context, Measure::CautiousPlan, old) <= new)
            .unwrap_or_else(|| {
                problem.shared().attempt = Attempt::new(problem, steps);
                end.clone()
            });
        score(context, Measure::CautiousPlan, &furthest);
        if let Some(attempt) = &mut problem.shared().attempt {
            attempt.obstacle = context.obstacle().map(|cell| context.map.pos(cell));
        }
        self.furthest = Some(furthest);
    }

    /// The route that was last considered, if it has become the best by the first measure.
    pub(super) fn news(&self) -> Option<&[Step]> {
        let elite = self.elites[0].as_ref().filter(|elite| elite.staleness == 0);
        elite.map(|elite| &elite.steps[..])
    }

    pub(super) fn choose(&self, random: &mut Rng) -> Option<&[Step]> {
        self.elites[pick(random, [0, 0, 1, 1, 2])]
            .as_ref()
            .map(|elite| &elite.steps[..])
    }
}

/// The lower the better. It leaves the context with this game and its plan.
fn score(context: &mut Context<'_>, measure: Measure, game: &Game) -> u32 {
    context.load(game);
    let usual = Weights::usual(game.ruleset());
    if context.own_heuristic.is_some() {
        return context.estimate_to(None, Which::Game, &usual);
    }
    let counts = context.counts(if measure == Measure::CautiousPlan {
        Assumption::Cautious
    } else {
        Assumption::Optimistic
    });
    let (layout, status) = (context.map.layout, game.status());
    let plan = usual.weigh(&counts, &context.relaxed_plan.first);
    context.clock_pressure(&status)
        + match measure {
            Measure::CautiousPlan => plan,
            Measure::OptimisticPlan => {
                let visits = game.player().map_or(0, |player| {
                    context.visit_stage(player_hash(&player, &status), 0)
                });
                plan + layout.disturbed.max(0) as u32
                    + layout.subgoal_weight as u32 / 16
                    + 8 * visits
            }
            Measure::Stock => {
                16 * layout.stock_count as u32
                    + 40 * counts.shortages
                    + if counts.unreachable > 0 { 400 } else { 0 }
            }
        }
}
