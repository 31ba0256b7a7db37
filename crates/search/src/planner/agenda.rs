//! A run's agenda: cells to reach, one after another, before it turns to the goal.
//!
//! The plan for one subgoal leaves out the rest of the level. So a run with an agenda meets a hard
//! place early, with little spoilt and nothing else to tempt it.

use crate::abstraction::{AbstractMap, Content, MonsterHash, Surface};
use crate::context::{Context, Which};
use crate::heuristic::weights::{Weights, pick};
use chipwright_rules::Game;
use fastrand::Rng;

/// What reaching a subgoal is worth.
pub(crate) const REWARD: u32 = 100;

#[derive(Clone, Copy)]
pub(crate) struct Subgoal {
    pub(crate) cell: usize,
    /// Whether it is done once the item there has gone.
    is_item: bool,
}

impl Subgoal {
    pub(super) fn at(map: &AbstractMap, cell: usize) -> Self {
        Self {
            cell,
            is_item: map.cells[cell].is_pickup(),
        }
    }

    #[inline]
    pub(crate) fn is_done(self, map: &AbstractMap, player: usize) -> bool {
        player == self.cell || (self.is_item && !map.cells[self.cell].is_pickup())
    }
}

#[derive(Default)]
pub(crate) struct Agenda {
    pub(crate) subgoals: Vec<Subgoal>,
    /// The estimate for the whole goal, where the run began.
    pub(crate) whole: u32,
    /// The run ends when its estimate is below this.
    pub(super) enough: u32,
}

/// How far along its run's agenda a state is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub(crate) done: u32,
    /// Added to its estimate if the last subgoal was reached at the goal's expense.
    pub(crate) debt: u32,
}

impl Agenda {
    /// Up to three subgoals for a run from the context's game.
    pub(super) fn draw(context: &mut Context<'_>, weights: &Weights, random: &mut Rng) -> Self {
        context.map_everything();
        let (mut odds, first) = (odds(context), pick(random, [0, 0, 1, 2]));
        let failures = |&cell: &usize| {
            let way = context.relaxed_plan.way_to(cell);
            way.map(|cell| context.coverage.failures(cell) / 2).max()
        };
        let mut subgoals = Vec::new();
        for _ in 0..pick(random, [1, 1, 2, 3]) {
            // Of several drawn, the one whose way has failed least.
            let drawn = (first..first + odds.len()).find_map(|sort| {
                (0..6)
                    .filter_map(|_| sample(&odds[sort % odds.len()], random))
                    .min_by_key(failures)
            });
            let Some(cell) = drawn else { break };
            odds.iter_mut().for_each(|odds| odds[cell] = 0.0);
            subgoals.push(Subgoal::at(&context.map, cell));
        }
        Self {
            subgoals,
            whole: context.estimate_to(None, Which::Game, weights),
            enough: 0,
        }
    }

    /// For a run from the context's game that ends soon after these subgoals, unless they have cost the goal too much.
    pub(super) fn brief(
        context: &mut Context<'_>,
        weights: &Weights,
        subgoals: Vec<Subgoal>,
    ) -> Self {
        /// How much worse the goal's estimate may be after them.
        const TOLERANCE: u32 = 60;
        let whole = context.estimate_to(None, Which::Game, weights);
        let rest = weights.weigh_stock(&context.map.layout, &context.game.status())
            + context.weigh_population(weights, MonsterHash::of(&context.game).count);
        Self {
            enough: if subgoals.is_empty() {
                0
            } else {
                whole + rest + TOLERANCE
            },
            whole: whole + REWARD,
            subgoals,
        }
    }

    /// After a run from `start`, blames the first cell on the way to its first subgoal that has still not been entered.
    pub(super) fn note_failure(context: &mut Context<'_>, start: &Game) {
        let Some(&Subgoal { cell, .. }) = context.agenda.subgoals.first() else {
            return;
        };
        context.load(start);
        context.map_everything();
        let is_unentered = |&cell: &usize| {
            context.coverage.is_unentered(cell) && !context.map.cells[cell].slides()
        };
        if let Some(cell) = context
            .relaxed_plan
            .way_to(cell)
            .filter(is_unentered)
            .last()
        {
            context.coverage.note_failure(cell);
        }
    }
}

/// By cell, its odds as each sort of subgoal: a place where no run has been, an item that runs tend to leave, and a
/// thing that few runs do. The plan's own cells are likelier.
fn odds(context: &Context<'_>) -> [Vec<f32>; 3] {
    let (map, plan, wants_chips) = (
        &context.map,
        &context.relaxed_plan,
        context.game.status().chips > 0,
    );
    let mut odds = [(); 3].map(|()| vec![0.0; map.cells.len()]);
    for index in map
        .size
        .cells()
        .map(|pos| map.index(pos))
        .filter(|&index| plan.reaches(index))
    {
        let (cell, runs) = (&map.cells[index], context.coverage.runs_at(index));
        let is_item = cell.is_pickup() && (wants_chips || cell.content != Content::Chip);
        let is_landmark = is_item
            || matches!(
                cell.surface,
                Surface::Button(_)
                    | Surface::Door(_)
                    | Surface::Socket
                    | Surface::Gate
                    | Surface::Exit
            );
        if cell.slides() && !is_item {
            continue;
        }
        let is_planned = plan.is_in_plan(index);
        let favour = if is_planned { 4.0 } else { 1.0 };
        if runs == 0 {
            odds[0][index] = favour
                * match cell.surface {
                    _ if is_landmark => 10.0,
                    Surface::Water | Surface::Fire | Surface::Slime => 0.05,
                    _ => 1.0,
                };
        }
        if is_item {
            odds[1][index] = favour * (1.0 + f32::from(map.subgoal_weight(index))).powi(2);
        }
        if is_landmark || (is_planned && cell.is_sink()) {
            odds[2][index] = favour / (1.0 + runs as f32).powi(2);
        }
    }
    odds
}

fn sample(odds: &[f32], random: &mut Rng) -> Option<usize> {
    let mut left = random.f32() * odds.iter().sum::<f32>();
    odds.iter().position(|&odds| {
        left -= odds;
        left < 0.0
    })
}
