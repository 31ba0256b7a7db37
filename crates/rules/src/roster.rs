//! A set of places in an actor list, so that a phase visits only those who can act.

use crate::list::List;

#[derive(Debug)]
pub(crate) struct Roster(List<u64>);

impl Roster {
    pub(crate) fn with_capacity(places: usize) -> Self {
        Self(List::with_capacity(places.div_ceil(64)))
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, place: usize) {
        match self.0.get_mut(place / 64) {
            Some(word) => *word |= 1 << (place % 64),
            None => self.grow_to(place),
        }
    }

    #[cold]
    fn grow_to(&mut self, place: usize) {
        self.0.resize(place / 64, 0);
        self.0.push(1 << (place % 64));
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, place: usize) {
        if let Some(word) = self.0.get_mut(place / 64) {
            *word &= !(1 << (place % 64));
        }
    }

    /// Adds members, given 64 places to a word.
    #[inline(always)]
    pub(crate) fn absorb(&mut self, other: impl ExactSizeIterator<Item = u64>) {
        if self.0.len() < other.len() {
            self.0.resize(other.len(), 0);
        }
        for (word, arriving) in self.0.iter_mut().zip(other) {
            *word |= arriving;
        }
    }

    #[inline(always)]
    pub(crate) fn each(&self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Empties the set, visiting each member.
    #[inline(always)]
    pub(crate) fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.0.iter_mut().enumerate() {
            while *word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                *word &= *word - 1;
            }
        }
    }

    pub(crate) fn shrink(&mut self) -> usize {
        self.0.shrink()
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// The highest member below `end`. A phase asks afresh after each turn, so it sees who was woken meanwhile.
    #[inline(always)]
    pub(crate) fn last_below(&self, end: usize) -> Option<usize> {
        let top = end.checked_sub(1)?;
        let mut index = top / 64;
        let mut word = self
            .0
            .get(index)
            .map_or(0, |word| word & u64::MAX >> (63 - top % 64));
        while word == 0 {
            index = index.checked_sub(1)?;
            word = self.0.get(index).copied().unwrap_or(0);
        }
        Some(index * 64 + word.ilog2() as usize)
    }
}

impl Clone for Roster {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}
