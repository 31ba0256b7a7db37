//! Where the runs of a search have been, and routes to the places that few have reached.

use crate::abstraction::mix;
use crate::actions::step::Step;
use chipwright_rules::Status;
use fastrand::Rng;

/// The counts that are kept for cells together with a kit of tools and keys.
const KITS: usize = 1 << 14;
const MOST_DISCOVERIES: usize = 48;

#[derive(Clone, Copy, Default)]
struct Count {
    /// The runs before the last that have been here.
    runs: u32,
    /// The last one, from 1.
    last: u32,
}

/// A cell, and the place of the count for being there with certain tools and keys.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Place([usize; 2]);

pub(crate) struct Coverage {
    /// By cell, and then by a hash of a cell with tools and keys.
    counts: Vec<Count>,
    run: u32,
    /// By cell, the runs that have failed to pass it on the way to a subgoal.
    failures: Vec<u32>,
    /// The present run's rarest place, with how common it is and the state's estimate.
    rarest: ((u32, u32), Place),
    discoveries: Vec<(Place, Vec<Step>)>,
}

impl Coverage {
    pub(crate) fn new(cells: usize) -> Self {
        Self {
            counts: vec![Count::default(); cells + KITS],
            run: 0,
            failures: vec![0; cells],
            rarest: Default::default(),
            discoveries: Vec::new(),
        }
    }

    pub(super) fn begin_run(&mut self) {
        self.run += 1;
        self.rarest.0 = (u32::MAX, 0);
    }

    /// How many runs have been in a cell, not counting the present one.
    #[inline]
    pub(super) fn runs_at(&self, cell: usize) -> u32 {
        let Count { runs, last } = self.counts[cell];
        runs + u32::from(last != 0 && last != self.run)
    }

    #[inline]
    fn commonness(&self, Place([cell, kit]): Place) -> u32 {
        (2 * self.runs_at(cell)).min(1 + 4 * self.runs_at(kit))
    }

    pub(super) fn is_unentered(&self, cell: usize) -> bool {
        self.counts[cell].last == 0
    }

    /// The runs that have failed to pass a cell, if none has entered it since.
    pub(super) fn failures(&self, cell: usize) -> u32 {
        if self.is_unentered(cell) {
            self.failures[cell]
        } else {
            0
        }
    }

    pub(super) fn note_failure(&mut self, cell: usize) {
        self.failures[cell] += 1;
    }

    #[inline]
    fn place(&self, cell: usize, status: &Status) -> Place {
        let keys = status
            .keys
            .iter()
            .fold(0, |keys, &count| keys << 1 | u64::from(count > 0));
        let tools = status
            .tools
            .iter()
            .flatten()
            .fold(0, |tools, &tool| tools | 16 << tool as u8);
        let kit = mix(keys | tools, u64::from(status.chips > 0) << 32) as usize;
        Place([cell, self.counts.len() - 1 - kit.wrapping_add(cell) % KITS])
    }

    /// Counts a state, and says whether it is the present run's rarest so far.
    #[inline]
    pub(super) fn note(&mut self, cell: usize, status: &Status, estimate: u32) -> bool {
        let place = self.place(cell, status);
        for index in place.0 {
            let runs = self.runs_at(index);
            self.counts[index] = Count {
                runs,
                last: self.run,
            };
        }
        let rank = (self.commonness(place), estimate);
        let is_rarest = rank < self.rarest.0;
        if is_rarest {
            self.rarest = (rank, place);
        }
        is_rarest
    }

    /// Keeps the route to the present run's rarest state.
    pub(super) fn end_run(&mut self, steps: Vec<Step>) {
        let mut discoveries = std::mem::take(&mut self.discoveries);
        discoveries.insert(0, (self.rarest.1, steps));
        discoveries.sort_by_key(|discovery| self.commonness(discovery.0));
        discoveries.truncate(MOST_DISCOVERIES);
        self.discoveries = discoveries;
    }

    /// A route to a place that few runs have reached.
    pub(super) fn discovery(&self, random: &mut Rng) -> Option<&[Step]> {
        self.discoveries
            .iter()
            .min_by_key(|discovery| (2 + self.commonness(discovery.0)) * random.u32(8..24))
            .map(|discovery| &discovery.1[..])
    }
}
