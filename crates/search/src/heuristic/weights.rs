//! The character of a run: what it counts, and by how much. A subgoal counts 16.

use crate::abstraction::Layout;
use crate::actions::step::Step;
use crate::heuristic::lure::FURTHEST;
use crate::heuristic::relaxed::Assumption;
use crate::heuristic::relaxed_plan::PlanCounts;
use chipwright_level::{Keys, Ruleset};
use chipwright_rules::{Game, Status};
use fastrand::Rng;

/// How many of the open lists call states alike by the cells round the player, so that a puzzle in one room is
/// not tried again for every change in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Windows {
    None,
    One,
    All,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    /// Whether to make relaxed plans at all. Without them a run is faster, and cannot be misled.
    pub(crate) plans: bool,
    /// Whether to make a new plan after every push. That is most of the work where there are blocks.
    pub(crate) plans_pushes: bool,
    pub(crate) assumption: Assumption,
    pub(crate) sink: u32,
    pub(crate) push: u32,
    pub(crate) shove: u32,
    /// In sixteenths, for each cell of the plan.
    pub(crate) walk: u32,
    pub(crate) shortage: u32,
    pub(crate) suspected: u32,
    pub(crate) dead_end: u32,
    /// How many [resorts](PlanCounts::resort) count nothing in themselves.
    pub(crate) free_resorts: u32,
    /// For each item, door, water cell and bomb left.
    pub(crate) stock: u32,
    /// For each block, door and recessed wall that is not as it was. It keeps needless damage out of routes.
    pub(crate) disturbance: u32,
    /// For each step that a monster is from the bomb or button that needs it.
    pub(crate) lure: u32,
    /// For each monster or block more than at first, and each monster fewer.
    pub(crate) clone: u32,
    pub(crate) lost_monster: u32,
    /// For each doubling of the states that earlier runs have spent at the same stage.
    pub(crate) revisit: u32,
    /// Whether what earlier runs have left undone counts for more.
    pub(crate) weighs_subgoals: bool,
    /// Whether a state is new if only the nearest monster is somewhere new.
    pub(crate) tracks_monster: bool,
    /// Whether the best state is the last of equals, so that later runs begin further across a plateau.
    pub(crate) prefers_latest: bool,
    /// In sixteenths, for each move made.
    pub(crate) time: u32,
    /// For each queue, what a doubling of the visits counts.
    pub(crate) novelty: [u32; 4],
    pub(crate) windows: Windows,
    /// What a state counts that has a new fact, a new pair of facts, or neither.
    pub(crate) pairs: [u32; 3],
    /// What the best guess about an action is ahead of a neutral one.
    pub(crate) trust: u32,
    /// The length of a wait, in ticks.
    pub(crate) wait: u8,
    /// Whether to take every chip and key within easy reach before anything else.
    pub(crate) collects_first: bool,
    /// Whether to try blocks in the monsters' way.
    pub(crate) diverts: bool,
    /// Steam: whether to drop and cycle tools.
    pub(crate) uses_tools: bool,
}

pub(crate) fn pick<T: Copy, const N: usize>(random: &mut Rng, choices: [T; N]) -> T {
    choices[random.usize(..N)]
}

impl Weights {
    /// For first runs, and as the fixed scale on which runs are compared.
    pub(crate) fn usual(ruleset: Ruleset) -> Self {
        Self {
            plans: true,
            plans_pushes: true,
            assumption: Assumption::Cautious,
            sink: 24,
            push: 1,
            shove: 2,
            walk: 0,
            shortage: 100,
            suspected: 40,
            dead_end: 400,
            free_resorts: 1,
            stock: 0,
            disturbance: 0,
            revisit: 0,
            weighs_subgoals: false,
            tracks_monster: false,
            prefers_latest: false,
            time: 0,
            novelty: [120, 50, 30, 12],
            windows: Windows::None,
            pairs: [0; 3],
            trust: 24,
            wait: ruleset.ticks_per_move() as u8,
            collects_first: true,
            diverts: false,
            uses_tools: false,
            lure: 0,
            clone: 0,
            lost_monster: 0,
        }
    }

    pub(crate) fn random(ruleset: Ruleset, random: &mut Rng) -> Self {
        let (whole, least) = (ruleset.ticks_per_move() as u8, Step::shortest(ruleset));
        let plans = random.u8(..5) > 0;
        let exploration = pick(random, [2, 4, 8, 16, 40]);
        let windows = match random.u8(..8) {
            0..2 if ruleset == Ruleset::Steam => Windows::All,
            0..4 => Windows::None,
            _ => Windows::One,
        };
        Self {
            plans,
            plans_pushes: random.bool(),
            assumption: pick(
                random,
                [
                    Assumption::Cautious,
                    Assumption::Frugal,
                    Assumption::Optimistic,
                ],
            ),
            sink: pick(random, [12, 24, 48]),
            push: pick(random, [1, 2, 4, 8]),
            shove: pick(random, [0, 2, 8, 16]),
            walk: pick(random, [0, 0, 2, 8]),
            shortage: pick(random, [20, 100, 300]),
            suspected: pick(random, [8, 24, 80]),
            free_resorts: pick(random, [0, 1, 2, 2, 3]),
            dead_end: pick(random, [60, 400, 2000]),
            stock: if plans {
                pick(random, [0, 0, 1, 4])
            } else {
                pick(random, [2, 8, 16])
            },
            disturbance: pick(random, [0, 0, 1, 3]),
            revisit: pick(random, [0, 0, 4, 12]),
            weighs_subgoals: random.u8(..3) > 0,
            tracks_monster: random.u8(..4) == 0,
            prefers_latest: random.u8(..4) == 0,
            time: pick(random, [0, 0, 1, 3]),
            novelty: [
                pick(random, [15, 40, 100]),
                pick(random, [4, 8, 16]),
                pick(random, [3, 6, 12]),
                pick(random, [1, 2, 4]),
            ]
            .map(|weight| {
                if windows == Windows::All {
                    10 * exploration
                } else {
                    weight * exploration / 2
                }
            }),
            windows,
            pairs: pick(random, [[0; 3], [0; 3], [0, 0, 100], [0, 30, 1000]]),
            trust: pick(random, [24, 48, 96]),
            wait: pick(random, [whole, whole, whole / 2, least]),
            collects_first: random.u8(..4) > 0,
            diverts: random.bool(),
            uses_tools: random.u8(..3) > 0,
            clone: pick(random, [0, 0, 2, 8]),
            lost_monster: pick(random, [0, 0, 8, 48]),
            lure: pick(random, [0, 2, 6]),
        }
    }

    /// For a run with an agenda: nothing else is worth collecting.
    pub(crate) fn focused(self, random: &mut Rng) -> Self {
        Self {
            plans: true,
            stock: 0,
            weighs_subgoals: false,
            collects_first: false,
            revisit: 0,
            walk: pick(random, [0, 4, 8, 16]),
            disturbance: pick(random, [0, 1, 2, 4]),
            ..self
        }
    }

    /// For a run that is never restarted: it forgives dead ends, and looks widely.
    pub(crate) fn broadened(self) -> Self {
        Self {
            plans: true,
            weighs_subgoals: false,
            tracks_monster: false,
            prefers_latest: false,
            windows: Windows::None,
            shortage: 20,
            dead_end: 200,
            novelty: [200, 80, 50, 20],
            ..self
        }
    }

    /// A plan that needs a further resort often leaves out most of the level. So that spoiling a level does
    /// not look like progress, each resort may count as much as the `first` plan did.
    pub(crate) fn weigh(&self, counts: &PlanCounts, first: &PlanCounts) -> u32 {
        let resorts = counts.resort.saturating_sub(self.free_resorts);
        self.sum(counts)
            + if resorts > 0 {
                resorts * self.sum(first)
            } else {
                0
            }
    }

    /// The planner adds the distance of the first lure. Each later one counts as the furthest, so that finishing one is a gain.
    fn sum(&self, counts: &PlanCounts) -> u32 {
        let dead_end = if counts.unreachable > 0 {
            self.dead_end + 16 * counts.unreachable
        } else {
            0
        };
        16 * counts.subgoals
            + self.sink * counts.sinks
            + self.push * counts.pushes
            + self.shove * counts.shoves
            + self.walk * counts.cells / 16
            + self.shortage * counts.shortages
            + self.suspected * counts.suspected
            + self.lure * FURTHEST * counts.lures.saturating_sub(1)
            + dead_end
    }

    /// The part of an estimate that needs no plan.
    #[inline]
    pub(crate) fn weigh_stock(&self, layout: &Layout, status: &Status) -> u32 {
        let loose_ends = if self.plans {
            0
        } else {
            16 * (status.chips.max(0) + 10 * status.players) as u32
        };
        loose_ends
            + self.disturbance * layout.disturbed.max(0) as u32
            + self.stock * layout.stock_count as u32
            + if self.weighs_subgoals {
                layout.subgoal_weight as u32 / 16
            } else {
                0
            }
    }

    #[inline]
    pub(crate) fn weigh_time(&self, game: &Game) -> u32 {
        self.time * (game.now() / game.ruleset().ticks_per_move()) / 16
    }

    #[inline]
    pub(crate) fn prefers(&self, estimate: u32, best: u32) -> bool {
        estimate < best || (self.prefers_latest && estimate == best)
    }

    /// Steam: the keys worth trying besides the directions.
    pub(crate) fn actions(&self, status: &Status) -> impl Iterator<Item = Keys> + use<> {
        let actions = [
            (Keys::SWITCH, status.players > 1),
            (Keys::DROP, self.uses_tools && status.tools[0].is_some()),
            (Keys::CYCLE, self.uses_tools && status.tools[1].is_some()),
        ];
        actions
            .into_iter()
            .filter(|action| action.1)
            .map(|action| action.0)
    }
}
