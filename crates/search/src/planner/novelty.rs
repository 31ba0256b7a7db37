//! Novelty of width two: whether a state has a fact, or a pair of facts, that no earlier state of its class had.
//!
//! A fact is that a cell is, or is not, as it was when the run began. So states that only recombine
//! changes in unrelated parts of a level soon stop counting as new.

use crate::abstraction::{AbstractMap, Cell, Surface, mix};

const WORDS: usize = 8;
/// The last word is for facts that are not about cells.
const CELL_BITS: u16 = 64 * (WORDS as u16 - 1);
/// A button may change a hundred cells, and a few speak for all.
const MOST_NEW: usize = 4;

/// A bit for each cell that is not as it was. Where there are too many, cells share bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts([u64; WORDS]);

/// For one fact in one class: the others that have been seen with it, set and clear.
#[derive(Clone, Copy, Default)]
struct Row {
    key: u64,
    set: [u64; WORDS],
    clear: [u64; WORDS],
}

pub(super) struct Novelty {
    first: Vec<Cell>,
    /// By cell, its bit plus one, once it has changed.
    bits: Vec<u16>,
    bits_used: u16,
    /// By key, the place of its row. A new key may take an old one's.
    places: Vec<u32>,
    rows: Vec<Row>,
}

impl Novelty {
    pub(super) fn new(map: &AbstractMap, states: u64, memory: usize) -> Self {
        let places = (states.min(1 << 18) as usize)
            .min(memory / 8 / size_of::<Row>())
            .next_power_of_two();
        Self {
            first: map.cells.clone(),
            bits: vec![0; map.cells.len()],
            bits_used: 0,
            places: vec![0; places],
            rows: vec![Row::default()],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        4 * self.places.len() + self.rows.capacity() * size_of::<Row>() * 3 / 2
    }

    /// The facts of a map, and of some other values, given as hashes.
    pub(super) fn facts(&mut self, map: &AbstractMap, others: [u64; 2]) -> Facts {
        let mut facts = Facts::default();
        for (index, (cell, first)) in map.cells.iter().zip(&self.first).enumerate() {
            if cell == first || (cell.block == first.block && first.surface == Surface::Dirt) {
                continue;
            }
            if self.bits[index] == 0 {
                self.bits_used = self.bits_used % CELL_BITS + 1;
                self.bits[index] = self.bits_used;
            }
            let bit = usize::from(self.bits[index] - 1);
            facts.0[bit / 64] ^= 1 << (bit % 64);
        }
        facts.0[WORDS - 1] = 1 << (others[0] % 48) | 1 << (48 + others[1] % 16);
        facts
    }

    /// 0 for a state with a new fact, 1 for one with a new pair, and otherwise 2. The player's `region` is one more fact.
    pub(super) fn rate(&mut self, class: u64, region: u64, facts: &Facts, parent: &Facts) -> u32 {
        let mut rating = self.note(mix(class, region), facts);
        let mut left = MOST_NEW;
        for (word, (&now, &before)) in facts.0.iter().zip(&parent.0).enumerate() {
            let mut changed = now ^ before;
            while changed != 0 && left > 0 {
                let bit = u64::from(changed.trailing_zeros());
                let fact = (64 * word as u64 + bit) << 1 | now >> bit & 1;
                rating = rating.min(self.note(mix(!class, fact), facts));
                (changed, left) = (changed & (changed - 1), left - 1);
            }
        }
        rating
    }

    fn note(&mut self, key: u64, facts: &Facts) -> u32 {
        let slot = key as usize & (self.places.len() - 1);
        if self.places[slot] == 0 {
            self.places[slot] = self.rows.len() as u32;
            self.rows.push(Row::default());
        }
        let row = &mut self.rows[self.places[slot] as usize];
        if row.key != key {
            *row = Row {
                key,
                set: facts.0,
                clear: facts.0.map(|word| !word),
            };
            return 0;
        }
        let mut news = 0;
        for ((set, clear), word) in row.set.iter_mut().zip(&mut row.clear).zip(facts.0) {
            news |= word & !*set | !word & !*clear;
            (*set, *clear) = (*set | word, *clear | !word);
        }
        if news != 0 { 1 } else { 2 }
    }
}
