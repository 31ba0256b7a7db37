//! Work that a browser's worker can do. A worker shares no memory with its page, so the terms go to
//! it as JSON and the news comes back as JSON. Both ends are one build, and none of it is stored.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use chipwright_formats::text;
use chipwright_level::{Board, Level, Pack, Ruleset};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use web_time::Instant;

use crate::Sliced;

/// How often a worker tells its page how it is going.
const NEWS_INTERVAL: Duration = Duration::from_millis(100);

/// Work that can be begun again elsewhere, from its terms.
pub trait Portable:
    Sized + Sliced<Progress: Serialize + DeserializeOwned, Output: Serialize + DeserializeOwned>
{
    /// Tells it from the other kinds of work.
    const NAME: &'static str;
    /// All that is needed to begin it.
    type Terms: Serialize + DeserializeOwned;

    /// What it was begun with.
    fn terms(&self) -> Self::Terms;

    /// The same work, not yet begun.
    fn from_terms(terms: Self::Terms) -> Option<Self>;

    /// What stopping now would give, if that has changed since the last call. A page cannot wait for
    /// its worker, so this is what it keeps when it stops one.
    fn best_so_far(&mut self) -> Option<Self::Output> {
        None
    }

    /// The output, if the worker fails after this progress and with no best so far.
    fn after_failure(&mut self, progress: Self::Progress) -> Self::Output;
}

/// A worker that has been given its terms. Dropping it ends it at once.
pub trait Worker: Send + Sync {
    /// The oldest message that has not been taken.
    fn receive(&mut self) -> Option<String>;

    /// Whether it will post no more: it is done, could not start, or has crashed.
    fn is_over(&self) -> bool;
}

/// Starts a worker, which is to call [`serve`] with this name and these terms.
pub type Spawn = fn(name: &str, terms: &str) -> Box<dyn Worker>;

thread_local! {
    static SPAWN: Cell<Option<Spawn>> = const { Cell::new(None) };
}

/// Sends the [portable](crate::Background::start_portable) work that this thread starts to workers.
pub fn use_workers(spawn: Spawn) {
    SPAWN.set(Some(spawn));
}

#[derive(Serialize, Deserialize)]
enum Message<Progress, Output> {
    Going(Progress),
    Best(Output),
    Done(Output),
}

/// In a worker: does the work to its end, if `name` is its name, and posts the news.
pub fn serve<W: Portable>(name: &str, terms: &str, post: &mut dyn FnMut(&str)) {
    let terms = (name == W::NAME).then(|| serde_json::from_str(terms).ok());
    let Some(mut work) = terms.flatten().and_then(W::from_terms) else {
        return;
    };
    let mut last = String::new();
    let mut tell = |message: Message<W::Progress, W::Output>| {
        if let Some(text) = serde_json::to_string(&message)
            .ok()
            .filter(|text| *text != last)
        {
            post(&text);
            last = text;
        }
    };
    let mut due = Instant::now();
    loop {
        match work.slice() {
            ControlFlow::Break(output) => return tell(Message::Done(output)),
            ControlFlow::Continue(progress) if Instant::now() >= due => {
                if let Some(best) = work.best_so_far() {
                    tell(Message::Best(best));
                }
                tell(Message::Going(progress));
                due = Instant::now() + NEWS_INTERVAL;
            }
            ControlFlow::Continue(_) => {}
        }
    }
}

type Heard<W> = Message<<W as Sliced>::Progress, <W as Sliced>::Output>;

/// The page's end of work in a worker.
pub(crate) struct Remote<W: Sliced> {
    worker: Box<dyn Worker>,
    read: fn(&str) -> Option<Heard<W>>,
    after_failure: fn(&mut W, W::Progress) -> W::Output,
}

/// What has come of work in a worker.
pub(crate) enum Fate<Output> {
    Going,
    Ended(Output),
    NeverBegan,
}

impl<W: Portable> Remote<W> {
    /// `None` where there are no workers.
    pub(crate) fn start(work: &W) -> Option<Self> {
        let spawn = SPAWN.get()?;
        Some(Self {
            worker: spawn(W::NAME, &serde_json::to_string(&work.terms()).ok()?),
            read: |text| serde_json::from_str(text).ok(),
            after_failure: W::after_failure,
        })
    }
}

impl<W: Sliced> Remote<W> {
    /// Takes in the worker's messages. `work` is the page's own copy, which has not been begun.
    pub(crate) fn listen(
        &mut self,
        work: &mut W,
        progress: &mut Option<W::Progress>,
        best: &mut Option<W::Output>,
    ) -> Fate<W::Output> {
        let is_over = self.worker.is_over();
        while let Some(text) = self.worker.receive() {
            match (self.read)(&text) {
                Some(Message::Going(now)) => *progress = Some(now),
                Some(Message::Best(output)) => *best = Some(output),
                Some(Message::Done(output)) => return Fate::Ended(output),
                None => {}
            }
        }
        match progress {
            _ if !is_over => Fate::Going,
            None => Fate::NeverBegan,
            Some(last) => {
                let failed = || (self.after_failure)(work, last.clone());
                Fate::Ended(best.take().unwrap_or_else(failed))
            }
        }
    }
}

/// A level among the terms: a pack of it alone, and the size of its own set, which 1992 play can read.
#[derive(Serialize, Deserialize)]
pub struct SentLevel(SentPack, u16);

impl SentLevel {
    /// The level, ready to be sent.
    pub fn new(level: &Level) -> Self {
        let mut pack = Pack::new(match level.board {
            Board::Cc1(_) => Ruleset::Ms,
            Board::Cc2(_) => Ruleset::Steam,
        });
        pack.ice_blocks = level.setting.ice_blocks;
        pack.levels.push(level.clone());
        Self(SentPack(pack), level.setting.levels_in_set)
    }

    /// The level again.
    pub fn into_level(self) -> Option<Level> {
        let Self(SentPack(mut pack), levels_in_set) = self;
        let mut level = pack.levels.pop()?;
        level.setting.levels_in_set = levels_in_set;
        Some(level)
    }
}

/// A pack among the terms. It travels as a text pack.
pub struct SentPack(pub Pack);

impl Serialize for SentPack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&text::pack::write(&self.0))
    }
}

impl<'de> Deserialize<'de> for SentPack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pack = text::pack::read(&String::deserialize(deserializer)?);
        pack.map(Self).map_err(D::Error::custom)
    }
}
