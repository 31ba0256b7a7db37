//! One reply on its way in, and the limits that it is held to on any platform.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use web_time::Instant;

use super::{Cause, Service, http};

/// The bytes that must come within the service's patience.
const LEAST_GAIN: usize = 1024;

/// How much of a reply has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Bytes so far.
    pub received: usize,
    /// Bytes in all, if the server has said.
    pub total: Option<usize>,
}

struct State {
    body: Vec<u8>,
    total: Option<usize>,
    limit: usize,
    /// When the body last gained enough, and its length then.
    gained: (Instant, usize),
    end: Option<Result<(), Cause>>,
}

/// Where a platform puts what it receives.
#[derive(Clone)]
pub(super) struct Inbox(Arc<Mutex<State>>);

impl Inbox {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn head(&self, status: u16, length: Option<u64>) -> Result<(), Cause> {
        let mut state = self.state();
        state.total = length.map(|length| length.try_into().unwrap_or(usize::MAX));
        match status {
            200 | 203 | 204 if state.total <= Some(state.limit) => Ok(()),
            200 | 203 | 204 => Err(Cause::TooLarge(state.limit)),
            _ => Err(Cause::Status(status)),
        }
    }

    /// Fails also once nobody waits for the reply.
    pub(super) fn chunk(&self, bytes: &[u8]) -> Result<(), Cause> {
        let mut state = self.state();
        state.end.clone().unwrap_or(Ok(()))?;
        if state.body.len() + bytes.len() > state.limit {
            return Err(Cause::TooLarge(state.limit));
        }
        state.body.extend(bytes);
        if state.body.len() >= state.gained.1 + LEAST_GAIN {
            state.gained = (Instant::now(), state.body.len());
        }
        Ok(())
    }

    pub(super) fn end(&self, end: Result<(), Cause>) {
        self.state().end.get_or_insert(end);
    }

    pub(super) fn progress(&self) -> Progress {
        let state = self.state();
        let received = state.body.len();
        // A browser gives the length of a compressed reply, and its bytes unpacked.
        let total = state.total.filter(|&total| total >= received);
        Progress { received, total }
    }
}

/// A request that has been sent. Dropping it cancels it.
pub(super) struct Transfer {
    pub(super) inbox: Inbox,
    patience: Duration,
    _request: http::Request,
}

impl Transfer {
    pub(super) fn begin(service: &Service, address: &str, limit: usize) -> Result<Self, Cause> {
        let uri = service.check(address)?;
        let inbox = Inbox(Arc::new(Mutex::new(State {
            body: Vec::new(),
            total: None,
            limit,
            gained: (Instant::now(), 0),
            end: None,
        })));
        Ok(Self {
            _request: http::Request::send(uri, inbox.clone(), service.patience),
            inbox,
            patience: service.patience,
        })
    }

    /// The whole body, which is neither empty nor a web page.
    pub(super) async fn body(self) -> Result<Vec<u8>, Cause> {
        let body = std::future::poll_fn(|_| {
            let mut state = self.inbox.state();
            match state.end.clone() {
                Some(end) => Poll::Ready(end.map(|()| std::mem::take(&mut state.body))),
                None if state.gained.0.elapsed() > self.patience => Poll::Ready(Err(Cause::Slow)),
                None => Poll::Pending,
            }
        })
        .await?;
        match super::reply::without_mark(&body).trim_ascii_start() {
            [] => Err(Cause::Empty),
            [b'<', ..] => Err(Cause::Page),
            _ => Ok(body),
        }
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        self.inbox.end(Err(Cause::Cut));
    }
}
