//! The character of a run: what it counts, and by how much. An errand counts 16.

use crate::estimate::Tasks;

use crate::relaxed::Outlook;
use crate::steps::Step;
use crate::survey::Layout;
use chipwright_level::{Keys, Ruleset};
use chipwright_rules::{Game, Status};
use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    /// Whether to make relaxed plans at all. Without them a run is faster, and cannot be misled.
    pub(crate) plans: bool,
    pub(crate) outlook: Outlook,
    pub(crate) sink: u32,
    pub(crate) push: u32,
    pub(crate) shove: u32,
    /// In sixteenths, for each cell of the plan.
    pub(crate) walk: u32,
    pub(crate) shortage: u32,
    pub(crate) dead_end: u32,
    /// For each item, door, water cell and bomb left.
    pub(crate) stock: u32,
    /// Whether what earlier runs have left undone counts for more.
    pub(crate) hunts: bool,
    /// Whether a state is new if only the nearest monster is somewhere new.
    pub(crate) watches: bool,
    /// Whether the best state is the last of equals, so that later runs begin further across a plateau.
    pub(crate) drifts: bool,
    /// In sixteenths, for each move made.
    pub(crate) time: u32,
    /// For each queue, what a doubling of the visits counts.
    pub(crate) novelty: [u32; 4],
    /// What the best guess about a deed is ahead of a neutral one.
    pub(crate) trust: u32,
    /// The length of a wait, in ticks.
    pub(crate) wait: u8,
    /// Whether to take every chip and key within easy reach before anything else.
    pub(crate) hoards: bool,
    /// Steam: whether to drop and cycle tools.
    pub(crate) juggles: bool,
}

pub(crate) fn pick<T: Copy, const N: usize>(random: &mut Rng, choices: [T; N]) -> T {
    choices[random.usize(..N)]
}

impl Weights {
    /// For first runs, and as the fixed scale on which runs are compared.
    pub(crate) fn usual(ruleset: Ruleset) -> Self {
        Self {
            plans: true,
            outlook: Outlook::Wary,
            sink: 24,
            push: 1,
            shove: 2,
            walk: 0,
            shortage: 100,
            dead_end: 400,
            stock: 0,
            hunts: false,
            watches: false,
            drifts: false,
            time: 0,
            novelty: [120, 50, 30, 12],
            trust: 24,
            wait: ruleset.ticks_per_move() as u8,
            hoards: true,
            juggles: false,
        }
    }

    pub(crate) fn random(ruleset: Ruleset, random: &mut Rng) -> Self {
        let (whole, least) = (ruleset.ticks_per_move() as u8, Step::shortest(ruleset));
        let plans = random.u8(..5) > 0;
        let boldness = pick(random, [2, 4, 8, 16, 40]);
        Self {
            plans,
            outlook: pick(random, [Outlook::Wary, Outlook::Wary, Outlook::Hopeful]),
            sink: pick(random, [12, 24, 48]),
            push: pick(random, [1, 2, 4, 8]),
            shove: pick(random, [0, 2, 8, 16]),
            walk: pick(random, [0, 0, 2, 8]),
            shortage: pick(random, [20, 100, 300]),
            dead_end: pick(random, [60, 400, 2000]),
            stock: if plans {
                pick(random, [0, 0, 1, 4])
            } else {
                pick(random, [2, 8, 16])
            },
            hunts: random.u8(..3) > 0,
            watches: random.u8(..4) == 0,
            drifts: random.u8(..4) == 0,
            time: pick(random, [0, 0, 1, 3]),
            novelty: [
                pick(random, [15, 40, 100]),
                pick(random, [4, 8, 16]),
                pick(random, [3, 6, 12]),
                pick(random, [1, 2, 4]),
            ]
            .map(|weight| weight * boldness / 2),
            trust: pick(random, [24, 48, 96]),
            wait: pick(random, [whole, whole, whole / 2, least]),
            hoards: random.u8(..4) > 0,
            juggles: random.u8(..3) > 0,
        }
    }

    pub(crate) fn weigh(&self, tasks: &Tasks) -> u32 {
        let dead_end = if tasks.unreachable > 0 {
            self.dead_end + 16 * tasks.unreachable
        } else {
            0
        };
        16 * tasks.errands
            + self.sink * tasks.sinks
            + self.push * tasks.pushes
            + self.shove * tasks.shoves
            + self.walk * tasks.cells / 16
            + self.shortage * tasks.shortages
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
            + self.stock * layout.stock_count as u32
            + if self.hunts {
                layout.bounty as u32 / 16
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
        estimate < best || (self.drifts && estimate == best)
    }

    /// Steam: the keys worth trying besides the directions.
    pub(crate) fn actions(&self, status: &Status) -> impl Iterator<Item = Keys> + use<> {
        let actions = [
            (Keys::SWITCH, status.players > 1),
            (Keys::DROP, self.juggles && status.tools[0].is_some()),
            (Keys::CYCLE, self.juggles && status.tools[1].is_some()),
        ];
        actions
            .into_iter()
            .filter(|action| action.1)
            .map(|action| action.0)
    }
}
