//! The solutions of a set, by level.

use std::borrow::Cow;

use chipwright_formats::limits;
use chipwright_level::{Keys, Level, Pack, Replay, Ruleset};
use chipwright_rules::{Report, play};

/// Replays for the levels of one set. Levels are given by their index in [`Pack::levels`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    by_level: Vec<Vec<Replay>>,
    /// The TWS files that these came from, so that saving keeps their bytes.
    pub(crate) origins: Vec<Vec<u8>>,
}

/// Whether a replay made for one ruleset is meant for the other too.
fn serves(made_for: Ruleset, ruleset: Ruleset) -> bool {
    made_for == ruleset || (made_for.is_lynx() && ruleset.is_lynx())
}

/// What came of a replay under its own rules, if it wins.
pub(crate) fn win(level: &Level, replay: &Replay) -> Option<Report> {
    play(level, replay.ruleset, replay).ok().filter(Report::won)
}

impl Solutions {
    /// No solutions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Those that the set itself holds.
    pub fn of_pack(pack: &Pack) -> Self {
        Self {
            by_level: pack
                .levels
                .iter()
                .map(|level| level.solutions.clone())
                .collect(),
            origins: Vec::new(),
        }
    }

    /// Like [`of_pack`](Self::of_pack), but moves them out of the set.
    pub fn take_from(pack: &mut Pack) -> Self {
        let taken = pack
            .levels
            .iter_mut()
            .map(|level| std::mem::take(&mut level.solutions));
        Self {
            by_level: taken.collect(),
            origins: Vec::new(),
        }
    }

    /// Makes these the solutions that the set itself holds.
    pub fn put_into(self, pack: &mut Pack) {
        let mut by_level = self.by_level.into_iter();
        for level in &mut pack.levels {
            level.solutions = by_level.next().unwrap_or_default();
        }
    }

    /// All of a level's replays.
    pub fn for_level(&self, index: usize) -> &[Replay] {
        self.by_level.get(index).map_or(&[], Vec::as_slice)
    }

    /// All of a level's replays, to be changed.
    pub fn for_level_mut(&mut self, index: usize) -> &mut Vec<Replay> {
        if self.by_level.len() <= index {
            self.by_level.resize(index + 1, Vec::new());
        }
        &mut self.by_level[index]
    }

    /// A level's first replay for these rules. One for either Lynx serves the other, if need be.
    pub fn best(&self, index: usize, ruleset: Ruleset) -> Option<&Replay> {
        let replays = self.for_level(index);
        let exact = replays.iter().find(|replay| replay.ruleset == ruleset);
        exact.or_else(|| {
            replays
                .iter()
                .find(|replay| serves(replay.ruleset, ruleset))
        })
    }

    /// Every replay with its level's index, in set order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Replay)> {
        self.by_level
            .iter()
            .enumerate()
            .flat_map(|(index, replays)| replays.iter().map(move |replay| (index, replay)))
    }

    /// Keeps only the replays for which `keep`, given the level's index, says so.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &Replay) -> bool) {
        for (index, replays) in self.by_level.iter_mut().enumerate() {
            replays.retain(|replay| keep(index, replay));
        }
    }

    /// Adds a replay beside any that the level has.
    pub fn add(&mut self, index: usize, replay: Replay) {
        self.for_level_mut(index).push(replay);
    }

    /// Adds a replay if the level has none for its rules. Otherwise it takes that one's place only if
    /// it wins, and sooner. Returns whether it was kept.
    pub fn offer(&mut self, index: usize, level: &Level, replay: Replay) -> bool {
        let replays = self.for_level_mut(index);
        let is_rival = |old: &&mut Replay| {
            old.ruleset == replay.ruleset && old.start.mouse_timing == replay.start.mouse_timing
        };
        let Some(old) = replays.iter_mut().find(is_rival) else {
            replays.push(replay);
            return true;
        };
        let is_better = *old != replay
            && win(level, &replay)
                .is_some_and(|new| win(level, old).is_none_or(|old| new.ticks < old.ticks));
        if is_better {
            *old = replay;
        }
        is_better
    }

    /// [Offers](Self::offer) each of another file's replays.
    pub fn merge(&mut self, pack: &Pack, other: Self) {
        if self.iter().next().is_none() && self.origins.is_empty() {
            *self = other;
            return;
        }
        self.origins.extend(other.origins);
        for ((index, level), replays) in pack.levels.iter().enumerate().zip(other.by_level) {
            for replay in replays {
                self.offer(index, level, replay);
            }
        }
    }
}

/// Finds the time of a route that was written without one. Its text often stops at the last press,
/// so the game is given another minute for the player to arrive or finish a slide.
pub fn settle(level: &Level, replay: &mut Replay) {
    let written = replay.ticks;
    // Steam playback has that minute already, and counts it from the stored time.
    if replay.ruleset != Ruleset::Steam {
        replay.ticks = (written + 60 * replay.ruleset.ticks_per_second())
            .min(limits::replay_ticks(replay.ruleset));
    }
    replay.ticks = win(level, replay).map_or(written, |report| report.ticks);
}

/// The same inputs at the same moments, on the clock of another ruleset. MS and Lynx share a clock,
/// so between them nothing changes.
pub fn retime(replay: &Replay, ruleset: Ruleset) -> Cow<'_, Replay> {
    let tick: fn(u32) -> u32 = match (replay.ruleset == Ruleset::Steam, ruleset == Ruleset::Steam) {
        (false, true) => |tick| 3 * (tick + 1),
        (true, false) => |frame| (frame / 3).saturating_sub(1),
        _ => return Cow::Borrowed(replay),
    };
    let mut retimed = replay.clone();
    (retimed.ruleset, retimed.ticks, retimed.held) = (ruleset, tick(replay.ticks), Keys::NONE);
    retimed
        .moves
        .iter_mut()
        .for_each(|step| step.tick = tick(step.tick));
    Cow::Owned(retimed)
}
