//! A vector whose clones keep its capacity, so that a tick of a cloned game does not allocate.

use std::ops::{Deref, DerefMut};

#[derive(Debug)]
pub(crate) struct List<T>(Vec<T>);

impl<T> List<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }
}

impl<T> List<T> {
    /// Gives back spare capacity, and returns the bytes left on the heap, with the allocator's share.
    pub(crate) fn shrink(&mut self) -> usize {
        self.0.shrink_to_fit();
        size_of_val(&self.0[..]).next_multiple_of(16) + if self.0.is_empty() { 0 } else { 16 }
    }
}

impl<T: Copy> Clone for List<T> {
    fn clone(&self) -> Self {
        let mut list = Self::with_capacity(self.0.capacity());
        list.0.extend_from_slice(&self.0);
        list
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clear();
        self.0.extend_from_slice(&source.0);
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T>;
    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

/// Implements `Clone` so that `clone_from` reuses each field's memory and leaves a shared `fixed` part alone.
macro_rules! reusing_clone {
    ($name:ident { $($field:ident),* }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { fixed: self.fixed.clone(), $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                if !std::sync::Arc::ptr_eq(&self.fixed, &source.fixed) {
                    self.fixed = source.fixed.clone();
                }
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusing_clone;

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Vec::from_iter(items))
    }
}
