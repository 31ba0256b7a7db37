//! Work with the service that goes on while the caller does other things.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::transfer::{Inbox, Transfer};
use super::{Cause, Error, Progress, Service};
use crate::Store;

/// The most bytes in one of the service's lists.
const LARGEST_LIST: usize = 16 << 20;
/// The most bytes in a set.
const LARGEST_SET: usize = 64 << 20;

/// A job's way to the network.
#[derive(Clone)]
pub(super) struct Client {
    pub(super) service: Service,
    /// The set that is coming in.
    watched: Rc<RefCell<Option<Inbox>>>,
}

impl Client {
    /// Asks at once, so that two lists can come side by side.
    pub(super) fn list(&self, path: &str) -> impl Future<Output = Result<Vec<u8>, Cause>> + use<> {
        let address = self.service.address_of(path);
        let transfer =
            address.and_then(|address| Transfer::begin(&self.service, &address, LARGEST_LIST));
        async { transfer?.body().await }
    }

    pub(super) async fn set(&self, address: &str) -> Result<Vec<u8>, Cause> {
        let transfer = Transfer::begin(&self.service, address, LARGEST_SET)?;
        self.watched.replace(Some(transfer.inbox.clone()));
        transfer.body().await
    }
}

/// What is left to do once the replies are in.
type Finish<T> = Box<dyn FnOnce(&mut Store) -> Result<T, Error>>;

/// Requests under way. Dropping it cancels them, and leaves the store as it was.
#[must_use]
pub struct Job<T> {
    work: Option<Pin<Box<dyn Future<Output = Finish<T>>>>>,
    client: Client,
}

impl<T: 'static> Job<T> {
    pub(super) fn new<F>(service: &Service, work: impl AsyncFnOnce(Client) -> F + 'static) -> Self
    where
        F: FnOnce(&mut Store) -> Result<T, Error> + 'static,
    {
        let client = Client {
            service: service.clone(),
            watched: Rc::default(),
        };
        let own = client.clone();
        Self {
            work: Some(Box::pin(
                async move { Box::new(work(own).await) as Finish<T> },
            )),
            client,
        }
    }

    /// Goes on as far as it can without waiting. At the end it keeps what it has brought in the
    /// store, and returns the outcome, once.
    pub fn poll(&mut self, store: &mut Store) -> Option<Result<T, Error>> {
        let work = self.work.as_mut()?.as_mut();
        let Poll::Ready(finish) = work.poll(&mut Context::from_waker(Waker::noop())) else {
            return None;
        };
        self.work = None;
        Some(finish(store))
    }

    /// How much of a set has come, once it has been asked for.
    pub fn progress(&self) -> Option<Progress> {
        self.client.watched.borrow().as_ref().map(Inbox::progress)
    }

    /// Polls to the end, telling `watch` of any progress.
    ///
    /// # Panics
    ///
    /// If [`poll`](Self::poll) has already returned the outcome.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(mut self, store: &mut Store, mut watch: impl FnMut(Progress)) -> Result<T, Error> {
        assert!(self.work.is_some(), "the job has ended");
        loop {
            if let Some(outcome) = self.poll(store) {
                return outcome;
            }
            self.progress().into_iter().for_each(&mut watch);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}
