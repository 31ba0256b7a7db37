//! A set of places in a list, so that a phase visits only those who can act.

use crate::list::List;

/// A place's bit in its run of 64. The highest place has the lowest bit, which is the quickest to find.
#[inline(always)]
pub(crate) fn bit(place: usize) -> u64 {
    1 << (!place % 64)
}

/// The highest place among the members of a run, of which there must be one.
#[inline(always)]
pub(crate) fn highest(run: usize, members: u64) -> usize {
    run * 64 + 63 - members.trailing_zeros() as usize
}

#[derive(Debug)]
pub(crate) struct BitSet(List<u64>);

impl BitSet {
    pub(crate) fn with_capacity(places: usize) -> Self {
        Self(List::with_capacity(places.div_ceil(64)))
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, place: usize) {
        match self.0.get_mut(place / 64) {
            Some(run) => *run |= bit(place),
            None => self.grow_to(place),
        }
    }

    #[cold]
    fn grow_to(&mut self, place: usize) {
        self.0.resize(place / 64, 0);
        self.0.push(bit(place));
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, place: usize) {
        if let Some(run) = self.0.get_mut(place / 64) {
            *run &= !bit(place);
        }
    }

    /// Visits each member, in no particular order.
    #[inline(always)]
    pub(crate) fn each(&self, mut visit: impl FnMut(usize)) {
        for (index, mut run) in self.0.iter().copied().enumerate() {
            while run != 0 {
                visit(highest(index, run));
                run &= run - 1;
            }
        }
    }

    /// Empties the set, visiting each member.
    #[inline(always)]
    pub(crate) fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (index, run) in self.0.iter_mut().enumerate() {
            while *run != 0 {
                visit(highest(index, *run));
                *run &= *run - 1;
            }
        }
    }

    pub(crate) fn shrink(&mut self) -> usize {
        self.0.shrink()
    }

    /// The highest member below `end`. A phase asks afresh after each turn, so it sees who was added meanwhile.
    #[inline(always)]
    pub(crate) fn last_below(&self, end: usize) -> Option<usize> {
        let top = end.checked_sub(1)?;
        let mut index = top / 64;
        let mut run = self
            .0
            .get(index)
            .map_or(0, |run| run & bit(top).wrapping_neg());
        while run == 0 {
            index = index.checked_sub(1)?;
            run = self.0.get(index).copied().unwrap_or(0);
        }
        Some(highest(index, run))
    }
}

impl Clone for BitSet {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}
