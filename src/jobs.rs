//! Threads: how many there are, and sharing work among them.

use std::num::NonZeroUsize;

use clap::Args;
use rayon::prelude::*;

/// `--jobs`.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct Jobs {
    /// Threads to use [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    /// Sizes rayon's pool, of which this thread is one, and gives the size. Call it before opening a set.
    pub(crate) fn start(self) -> usize {
        let count = self
            .jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, usize::from)
            .min(1024);
        // It fails only if there is a pool already, and then that one will do.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .use_current_thread()
            .build_global();
        count
    }
}

/// Maps on all threads, taking the costliest items first so that no thread is left with a long one
/// at the end. The results are in the order of the items.
pub(crate) fn map_costliest_first<T: Sync, R: Send>(
    items: &[T],
    cost: impl Fn(&T) -> u64,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_cached_key(|&index| std::cmp::Reverse(cost(&items[index])));
    let mut results: Vec<_> = order
        .into_iter()
        .par_bridge()
        .map(|index| (index, work(&items[index])))
        .collect();
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
