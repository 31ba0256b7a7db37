//! The solutions of a set, by level.

use std::borrow::Cow;

use chipwright_formats::limits;
use chipwright_level::{Keys, Level, Pack, Replay, Ruleset};
use chipwright_rules::{Objective, Report, play};

/// Replays for the levels of one set. Levels are given by their index in [`Pack::levels`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solutions {
    by_level: Vec<Vec<Replay>>,
    /// The TWS files that these came from, so that saving keeps their bytes.
    pub(crate) origins: Vec<Vec<u8>>,
}

/// Whether a replay made for one ruleset is meant for the other too.
pub(crate) fn serves(made_for: Ruleset, ruleset: Ruleset) -> bool {
    made_for == ruleset || (made_for.is_lynx() && ruleset.is_lynx())
}

/// What came of a replay under its own rules, if it wins.
pub(crate) fn win(level: &Level, replay: &Replay) -> Option<Report> {
    play(level, replay.ruleset, replay).ok().filter(Report::won)
}

/// Whether two replays compete for the same record.
pub(crate) fn are_rivals(a: &Replay, b: &Replay) -> bool {
    a.ruleset == b.ruleset && a.start.mouse_timing == b.start.mouse_timing
}

/// Adds a replay to a level's if it has no rival there, or if it sets a record: by `objective`, for
/// time or for score. A rival that it leaves with no record goes. Other rivals were kept on purpose, and stay.
pub(crate) fn contest(
    level: &Level,
    replays: &mut Vec<Replay>,
    newcomer: &Replay,
    objective: Objective,
) -> bool {
    let Some(first) = replays.iter().position(|old| are_rivals(old, newcomer)) else {
        replays.push(newcomer.clone());
        return true;
    };
    let Some(new) = win(level, newcomer).filter(|_| !replays.contains(newcomer)) else {
        return false;
    };
    let rivals = replays
        .iter()
        .enumerate()
        .filter(|(_, old)| are_rivals(old, newcomer));
    let wins: Vec<_> = rivals
        .filter_map(|(place, old)| Some((place, win(level, old)?)))
        .collect();
    // For each record, its holder and whether the newcomer takes it.
    let records = [objective, Objective::Time, Objective::Score].map(|objective| {
        let holder = wins.iter().min_by_key(|(_, old)| objective.cost(old));
        (
            holder.map(|holder| holder.0),
            holder.is_none_or(|(_, old)| objective.prefers(&new, old)),
        )
    });
    if !records.iter().any(|&(_, is_taken)| is_taken) {
        return false;
    }
    let after = records[0]
        .0
        .filter(|_| !records[0].1)
        .map_or(first, |holder| holder + 1);
    for (place, old) in std::mem::take(replays)
        .into_iter()
        .map(Some)
        .chain([None])
        .enumerate()
    {
        replays.extend((place == after).then(|| newcomer.clone()));
        replays.extend(old.filter(|_| {
            !records.contains(&(Some(place), true)) || records.contains(&(Some(place), false))
        }));
    }
    true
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

    /// Adds these after the solutions that the set itself holds.
    pub(crate) fn add_to(self, pack: &mut Pack) {
        for (level, replays) in pack.levels.iter_mut().zip(self.by_level) {
            level.solutions.extend(replays);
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

    /// Like [`best`](Self::best), but where there are several they are played, and the one that holds the record is given.
    pub fn record(
        &self,
        index: usize,
        level: &Level,
        ruleset: Ruleset,
        objective: Objective,
    ) -> Option<&Replay> {
        let first = self.best(index, ruleset)?;
        let alike = || {
            self.for_level(index)
                .iter()
                .filter(|replay| replay.ruleset == first.ruleset)
        };
        if alike().count() == 1 {
            return Some(first);
        }
        alike().min_by_key(|replay| {
            let cost = play(level, ruleset, replay)
                .ok()
                .filter(Report::won)
                .map(|report| objective.cost(&report));
            (cost.is_none(), !are_rivals(replay, first), cost)
        })
    }

    /// Puts the record ahead of its rivals on each level, for a format that holds only the first.
    pub fn put_records_first(&mut self, pack: &Pack, objective: Objective) {
        for (index, level) in pack.levels.iter().enumerate() {
            for ruleset in Ruleset::ALL {
                let record = self
                    .record(index, level, ruleset, objective)
                    .filter(|record| record.ruleset == ruleset);
                let place = |wanted: &Replay| {
                    self.for_level(index)
                        .iter()
                        .position(|replay| replay == wanted)
                };
                if let Some((first, record)) = self
                    .best(index, ruleset)
                    .and_then(place)
                    .zip(record.and_then(place))
                {
                    self.by_level[index][first..=record].rotate_right(1);
                }
            }
        }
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

    /// [Offers](Self::offer_for) a replay for the best time.
    pub fn offer(&mut self, index: usize, level: &Level, replay: Replay) -> bool {
        self.offer_for(index, level, replay, Objective::default())
    }

    /// Adds a replay if the level has none for its rules, or if it sets a record, and says whether it did.
    /// Where the best time and the best score are different routes both stay, the better by `objective` first.
    pub fn offer_for(
        &mut self,
        index: usize,
        level: &Level,
        replay: Replay,
        objective: Objective,
    ) -> bool {
        let replays = self.for_level_mut(index);
        let is_kept = contest(level, replays, &replay, objective);
        if is_kept {
            replays.retain(|old| {
                *old == replay || !are_rivals(old, &replay) || win(level, old).is_some()
            });
        }
        is_kept
    }

    /// [Merges](Self::merge_for) for the best time.
    pub fn merge(&mut self, pack: &Pack, other: Self) {
        self.merge_for(pack, other, Objective::default());
    }

    /// [Offers](Self::offer_for) each of another file's replays. A level that has none yet takes them all.
    pub fn merge_for(&mut self, pack: &Pack, other: Self, objective: Objective) {
        self.origins.extend(other.origins);
        for ((index, level), replays) in pack.levels.iter().enumerate().zip(other.by_level) {
            if self.for_level(index).is_empty() {
                *self.for_level_mut(index) = replays;
                continue;
            }
            for replay in replays {
                self.offer_for(index, level, replay, objective);
            }
        }
    }

    /// The solutions for a new set, given each level's index in the old set and in the new. They
    /// no longer belong to the files that they came from, whose numbers and passwords are the old set's.
    pub fn moved(&self, places: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut moved = Self::new();
        for (old, new) in places {
            moved
                .for_level_mut(new)
                .extend_from_slice(self.for_level(old));
        }
        moved
    }

    /// The same solutions, for a set in which these levels come after `count` others.
    pub fn shifted(mut self, count: usize) -> Self {
        self.by_level.splice(..0, vec![Vec::new(); count]);
        self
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
