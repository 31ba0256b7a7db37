//! The best that any run has done. Unlike an elite, a record never goes stale.

use crate::actions::step::Step;
use crate::context::Context;
use crate::heuristic::relaxed::Assumption;
use crate::heuristic::weights::Weights;

/// How many runs go on from a new record.
const FOLLOW_UPS: u32 = 2;

/// How a route compares with the records.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub(super) is_record: bool,
    /// Whether its plan is within a subgoal of the best.
    pub(super) keeps_up: bool,
}

pub(super) struct Records {
    /// The lowest estimate, in halves of a subgoal, and the least stock.
    least: [u32; 2],
    /// The route of the last record, and how many runs are still to go on from it.
    steps: Vec<Step>,
    follow_ups: u32,
}

impl Records {
    pub(super) fn new() -> Self {
        Self {
            least: [u32::MAX; 2],
            steps: Vec::new(),
            follow_ups: 0,
        }
    }

    /// Compares a route that ends in the context's game.
    pub(super) fn compare(&mut self, context: &mut Context<'_>, steps: &[Step]) -> Standing {
        let (counts, first) = (
            context.counts(Assumption::Cautious),
            context.relaxed_plan.first,
        );
        let estimate = Weights::usual(context.game.ruleset()).weigh(&counts, &first) / 8;
        let mut is_record = false;
        for (least, score) in self
            .least
            .iter_mut()
            .zip([estimate, context.map.layout.stock_count as u32])
        {
            is_record |= score < *least;
            *least = score.min(*least);
        }
        if is_record && counts.unreachable <= first.unreachable {
            (self.steps, self.follow_ups) = (steps.to_vec(), FOLLOW_UPS);
        }
        Standing {
            is_record,
            keeps_up: estimate <= self.least[0] + 2,
        }
    }

    pub(super) fn is_fresh(&self) -> bool {
        self.follow_ups > 0
    }

    /// The route to go on from, while the last record is fresh.
    pub(super) fn follow_up(&mut self) -> Option<&[Step]> {
        self.follow_ups = self.follow_ups.checked_sub(1)?;
        Some(&self.steps)
    }
}
