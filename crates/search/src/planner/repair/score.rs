//! How good a route that does not win is: the lower the better.
//!
//! Chips count for far more than in an estimate, and dead ends for less, since repair can undo what has spoilt the level.

use crate::abstraction::MonsterHash;
use crate::actions::itinerary::{Deed, Itinerary};
use crate::context::Context;
use crate::heuristic::relaxed::Assumption;
use crate::heuristic::relaxed_plan::PlanCounts;
use crate::heuristic::weights::Weights;

const CHIP: u32 = 100;
const DEAD_END: u32 = 60;
const RESORT: u32 = 30;

/// For what is left to do in the context's game.
pub(super) fn of_game(context: &mut Context<'_>) -> u32 {
    let (counts, status) = (context.counts(Assumption::Cautious), context.game.status());
    let weights = Weights {
        dead_end: 0,
        free_resorts: 3,
        shortage: 48,
        clone: 1,
        ..Weights::usual(context.game.ruleset())
    };
    let (chips, first) = (status.chips.max(0) as u32, &context.relaxed_plan.first);
    let plan = if counts.unreachable == 0 {
        weights.weigh(&counts, first) + RESORT * counts.resort
    } else {
        // With no plan to go by, all but the chips is taken to be still to do.
        let first_chips = context.problem.root.status().chips.max(0) as u32;
        let left = PlanCounts {
            subgoals: first.subgoals.saturating_sub(first_chips) + chips,
            ..*first
        };
        let most = if chips > 0 { 16 * chips + 200 } else { 1000 };
        weights.weigh(&left, first).min(most) + DEAD_END
    };
    CHIP * chips
        + plan
        + context.weigh_population(&weights, MonsterHash::of(&context.game).count)
        + context.clock_pressure(&status)
        + 2 * context.map.layout.disturbed.max(0) as u32
}

/// For what a route does on its way, so that needless deeds drop out.
pub(super) fn of_deeds(route: &Itinerary) -> u32 {
    let quarters = route.legs.iter().map(|leg| match leg.deed {
        Deed::Spend => 8,
        Deed::Push | Deed::Press => 1,
        Deed::Dig | Deed::Fetch => 0,
    });
    quarters.sum::<u32>() / 4
}
