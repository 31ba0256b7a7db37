//! Long work, done in short slices: by a thread on a desktop, and in a browser by a worker or else
//! between frames.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use web_time::Instant;

use crate::worker::{Fate, Portable, Remote};

/// What each [`Background::poll`] may spend where there are no threads.
const TIME_A_FRAME: Duration = Duration::from_millis(12);
/// How often to look at work that goes on by itself.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Work that can be done a little at a time.
pub trait Sliced: Send + 'static {
    /// How it is going.
    type Progress: Clone + Send;
    /// What comes of it.
    type Output: Send;

    /// Works for a few milliseconds.
    fn slice(&mut self) -> ControlFlow<Self::Output, Self::Progress>;

    /// Gives up, with whatever has been found.
    fn stop(&mut self) -> Self::Output;
}

type News<W> = (
    Option<<W as Sliced>::Progress>,
    Option<<W as Sliced>::Output>,
);

struct Shared<W: Sliced> {
    stopping: AtomicBool,
    news: Mutex<News<W>>,
}

impl<W: Sliced> Shared<W> {
    fn news(&self) -> MutexGuard<'_, News<W>> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does one slice. Returns whether there are more.
    fn drive(&self, work: &mut W) -> bool {
        let step = if self.stopping.load(Ordering::Relaxed) {
            ControlFlow::Break(work.stop())
        } else {
            work.slice()
        };
        let going = step.is_continue();
        match step {
            ControlFlow::Continue(progress) => self.news().0 = Some(progress),
            ControlFlow::Break(output) => self.news().1 = Some(output),
        }
        going
    }
}

/// Work in progress. Dropping it stops the work.
pub struct Background<W: Sliced> {
    shared: Arc<Shared<W>>,
    /// The work itself, where no thread can take it.
    local: Option<W>,
    thread: Option<JoinHandle<()>>,
    /// The worker that is doing what `local` would.
    remote: Option<Remote<W>>,
}

impl<W: Portable> Background<W> {
    /// Begins the work, in a worker if [there are any](crate::worker::use_workers).
    pub fn start_portable(work: W) -> Self {
        match Remote::start(&work) {
            None => Self::start(work),
            remote => Self::holding(work, remote),
        }
    }
}

impl<W: Sliced> Background<W> {
    /// Begins the work.
    pub fn start(work: W) -> Self {
        let mut background = Self::holding(work, None);
        if let Some(mut work) = background.local.take_if(|_| !cfg!(target_arch = "wasm32")) {
            let shared = background.shared.clone();
            background.thread = Some(std::thread::spawn(move || while shared.drive(&mut work) {}));
        }
        background
    }

    fn holding(work: W, remote: Option<Remote<W>>) -> Self {
        Self {
            shared: Arc::new(Shared {
                stopping: AtomicBool::new(false),
                news: Mutex::new((None, None)),
            }),
            local: Some(work),
            thread: None,
            remote,
        }
    }

    /// The output, once. Call it on every frame until then.
    pub fn poll(&mut self) -> Option<W::Output> {
        if let (Some(remote), Some(work)) = (&mut self.remote, &mut self.local) {
            // While a worker runs, the place of the output holds its best so far.
            let (progress, best) = &mut *self.shared.news();
            let output = match remote.listen(work, progress, best) {
                Fate::Ended(output) => Some(output),
                _ if self.shared.stopping.load(Ordering::Relaxed) => {
                    Some(best.take().unwrap_or_else(|| work.stop()))
                }
                Fate::Going => return None,
                Fate::NeverBegan => None,
            };
            (self.remote, *best) = (None, None);
            self.local.take_if(|_| output.is_some());
            return output;
        }
        let began = Instant::now();
        while self.local.is_some() && began.elapsed() < TIME_A_FRAME {
            self.local.take_if(|work| !self.shared.drive(work));
        }
        self.shared.news().1.take()
    }

    /// How soon to [`poll`](Self::poll) again: at once, if that is what does the work.
    pub fn poll_interval(&self) -> Duration {
        match (&self.local, &self.remote) {
            (Some(_), None) => Duration::ZERO,
            _ => POLL_INTERVAL,
        }
    }

    /// How it was going after the last slice.
    pub fn progress(&self) -> Option<W::Progress> {
        self.shared.news().0.clone()
    }

    /// Asks for whatever has been found, which [`poll`](Self::poll) will soon give.
    pub fn stop(&self) {
        self.shared.stopping.store(true, Ordering::Relaxed);
    }

    /// Stops, and waits for the slice in hand. `None` if the output has been taken.
    pub fn finish(mut self) -> Option<W::Output> {
        self.stop();
        if let Some(thread) = self.thread.take() {
            thread.join().ok()?;
        }
        self.poll()
    }
}

impl<W: Sliced> Drop for Background<W> {
    fn drop(&mut self) {
        self.stop();
    }
}
