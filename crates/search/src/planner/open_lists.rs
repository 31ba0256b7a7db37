//! The queues of a best-first search, which take turns.
//!
//! Each ranks a choice by its estimate, and by how often the run has already met that choice in a
//! like state. The queues differ in what they call alike, so one presses on while another goes back
//! to try what is new.

use crate::abstraction::{mix, player_hash};
use crate::context::Context;
use crate::heuristic::weights::{Weights, Windows};
use chipwright_rules::{ActorView, Status};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const QUEUES: usize = 4;

/// For each queue, a hash that is equal for the states that it calls alike.
#[derive(Clone, Copy, Default)]
pub(crate) struct Classes([u64; QUEUES]);

impl Classes {
    /// Besides the inventory, they usually go by: how much has been used up, exactly what has, the estimate, and the whole map.
    /// The `toggles` are whatever flips back and forth. It can have so many values that some queues heed only a few bits of it.
    #[inline]
    pub(crate) fn new(
        context: &Context<'_>,
        weights: &Weights,
        player: &ActorView,
        status: &Status,
        toggles: u64,
        estimate: u32,
    ) -> Self {
        let (mut layout, mut status) = (context.map.layout, *status);
        // On the way to a subgoal, one more chip makes nothing new.
        if context.subgoal().is_some() {
            (layout.stock_count, status.chips) = (0, 0);
        }
        let pose = if player.sliding {
            1 + player.facing as u64
        } else {
            0
        };
        let inventory =
            player_hash(player, &status) ^ (u64::from(context.position.done) << 8 | pose);
        let toggles = mix(toggles, layout.settings);
        let (stock, estimate) = ((layout.stock_count as u64) << 16, u64::from(estimate) << 16);
        let window = |radius: u8, rest: u64| mix(context.map.window(player.at, radius), rest);
        let classes = match weights.windows {
            Windows::All => [
                window(1, toggles & 15),
                window(2, toggles & 15),
                window(1, stock | toggles & 255),
                window(4, estimate | toggles & 255),
            ],
            windows => [
                stock | toggles & 15,
                layout.stock ^ toggles,
                if windows == Windows::One {
                    window(2, stock | toggles & 255)
                } else {
                    estimate | 256 | toggles & 255
                },
                layout.terrain ^ layout.blocks ^ toggles,
            ],
        };
        Self(classes.map(|class| mix(inventory, class)))
    }
}

pub(crate) struct OpenLists {
    queues: [BinaryHeap<Reverse<(u32, u32)>>; QUEUES],
    /// For each queue, what a doubling of the visits counts.
    novelty: [u32; QUEUES],
    /// Counts by class and place. Classes may overlap, which only blurs the ranking.
    visits: Vec<u16>,
    is_taken: Vec<bool>,
    turn: usize,
}

impl OpenLists {
    /// Its table is sized for about this many states.
    pub(crate) fn new(novelty: [u32; QUEUES], states: u64, memory: usize) -> Self {
        let visits = (8 * states.min(1 << 20) as usize)
            .max(1 << 16)
            .min(memory / 32)
            .next_power_of_two();
        Self {
            queues: Default::default(),
            novelty,
            visits: vec![0; visits],
            is_taken: Vec::new(),
            turn: 0,
        }
    }

    /// With room for the queues to double.
    pub(crate) fn bytes(&self) -> usize {
        2 * self.visits.len()
            + 12 * QUEUES
                * self.queues[0]
                    .capacity()
                    .max(self.queues[QUEUES - 1].capacity())
            + self.is_taken.capacity()
    }

    /// Counts a visit, and gives sixteen times the logarithm of the visits so far.
    #[inline]
    pub(crate) fn rarity(&mut self, class: u64, place: usize) -> u32 {
        let place = (class as usize).wrapping_add(place) & (self.visits.len() - 1);
        let count = &mut self.visits[place];
        *count = count.saturating_add(1);
        let whole = count.ilog2();
        16 * whole + ((u32::from(*count) << 4 >> whole) - 16)
    }

    /// Queues the next choice; they are numbered from 0. It may also count as new by a `detail` of its place.
    #[inline]
    pub(crate) fn push(
        &mut self,
        rank: u32,
        classes: Classes,
        place: usize,
        detail: Option<u64>,
        penalties: [u32; QUEUES],
    ) {
        let id = self.is_taken.len() as u32;
        self.is_taken.push(false);
        for (queue, class) in classes.0.into_iter().enumerate() {
            let mut rarity = self.rarity(class, place);
            if let Some(detail) = detail.filter(|_| queue + 1 < QUEUES) {
                rarity = rarity.min(8 + self.rarity(mix(class, detail), place));
            }
            self.queues[queue].push(Reverse((
                rank + penalties[queue] + rarity * self.novelty[queue] / 16,
                id,
            )));
        }
    }

    /// Every queue has every choice, so one that runs dry speaks for all.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        self.turn = (self.turn + 1) % QUEUES;
        std::iter::from_fn(|| self.queues[self.turn].pop())
            .map(|entry| entry.0.1)
            .find(|&id| !std::mem::replace(&mut self.is_taken[id as usize], true))
    }
}
