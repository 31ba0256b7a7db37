//! How the engines report events. Each engine is compiled twice, and the silent copy has no trace of them.

use crate::{Event, Observer, Phase, What, Who};
use chipwright_level::Pos;

pub(crate) trait Log {
    /// Whether anybody is listening. Work done only for events hides behind this.
    const ON: bool;

    fn phase(&mut self, phase: Phase);

    fn put(&mut self, actor: Option<Who>, at: Pos, what: What);

    /// Reports what an actor did. The closure runs only if somebody is listening.
    #[inline(always)]
    fn say(&mut self, event: impl FnOnce() -> (Who, Pos, What)) {
        if Self::ON {
            let (actor, at, what) = event();
            self.put(Some(actor), at, what);
        }
    }
}

pub(crate) struct Silent;

impl Log for Silent {
    const ON: bool = false;

    #[inline(always)]
    fn phase(&mut self, _: Phase) {}

    #[inline(always)]
    fn put(&mut self, _: Option<Who>, _: Pos, _: What) {}
}

pub(crate) struct Watched<'a> {
    observer: &'a mut dyn Observer,
    tick: u32,
    phase: Phase,
}

impl<'a> Watched<'a> {
    pub(crate) fn new(observer: &'a mut dyn Observer, tick: u32) -> Self {
        Self {
            observer,
            tick,
            phase: Phase::Clock,
        }
    }
}

impl Log for Watched<'_> {
    const ON: bool = true;

    fn phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.put(None, Pos::default(), What::PhaseBegan);
    }

    fn put(&mut self, actor: Option<Who>, at: Pos, what: What) {
        self.observer.notice(Event {
            tick: self.tick,
            phase: self.phase,
            actor,
            at,
            what,
        });
    }
}
