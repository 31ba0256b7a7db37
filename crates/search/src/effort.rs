//! Counting the states looked at, and pausing when a slice is used up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

/// Only the thread that is advancing the search writes to this; the atomics are for `Send`.
#[derive(Debug, Default)]
pub(crate) struct Effort {
    spent: AtomicU64,
    allowed: AtomicU64,
}

impl Effort {
    pub(crate) fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub(crate) fn allow(&self, states: u64) {
        self.allowed
            .store(self.spent().saturating_add(states), Relaxed);
    }

    #[inline]
    pub(crate) fn count(&self, states: u64) {
        self.spent.store(self.spent() + states, Relaxed);
    }

    /// Does a piece of work without pausing.
    pub(crate) fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        self.allow(u64::MAX);
        match std::pin::pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => output,
            Poll::Pending => unreachable!("only a spent slice pauses"),
        }
    }

    /// Waits for the next slice, if this one is used up.
    #[inline]
    pub(crate) fn pause_if_due(&self) -> impl Future<Output = ()> {
        std::future::poll_fn(|_| {
            if self.spent() < self.allowed.load(Relaxed) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
    }
}
