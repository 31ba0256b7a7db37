//! What differs between two editions of a set, and where a run gains on another.

use std::{
    collections::{HashMap, VecDeque},
    hash::Hash,
};

use chipwright_formats::{dat, text::describe_cell};
use chipwright_level::{Board, Level, Pack, Pos, Replay, Ruleset, Size, cc1::Link};
use chipwright_rules::{Playback, Unplayable};

use crate::likeness::{Index, Layout};

/// Maps that have this share in common are taken for editions of one level.
const RELATED: f32 = 0.5;

/// A cell or a property, in words, as each edition has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change<T> {
    /// The cell, or the property's name.
    pub of: T,
    /// In the first edition.
    pub before: String,
    /// In the second.
    pub after: String,
}

/// A level in either edition, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelDiff {
    /// Its index in the first edition.
    pub a: Option<usize>,
    /// Its index in the second.
    pub b: Option<usize>,
    /// The cells that differ, in reading order.
    pub cells: Vec<Change<Pos>>,
    /// What else differs. Solutions are not compared.
    pub properties: Vec<Change<&'static str>>,
}

impl LevelDiff {
    /// `same`, `changed`, `added` or `removed`.
    pub fn status(&self) -> &'static str {
        match (self.a, self.b) {
            (None, _) => "added",
            (_, None) => "removed",
            _ if self.cells.is_empty() && self.properties.is_empty() => "same",
            _ => "changed",
        }
    }
}

struct Pairing<'a> {
    sets: [&'a Pack; 2],
    /// For each level of the second set, its partner in the first.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    /// The levels of one set that have no partner yet.
    fn single(&self, side: usize) -> Vec<(usize, &'a Level)> {
        let levels = self.sets[side].levels.iter().enumerate();
        let is_single = |index: usize| match side {
            0 => !self.is_taken[index],
            _ => self.partners[index].is_none(),
        };
        levels.filter(|&(index, _)| is_single(index)).collect()
    }

    fn pair(&mut self, a: usize, b: usize) {
        if !self.is_taken[a] && self.partners[b].is_none() {
            (self.is_taken[a], self.partners[b]) = (true, Some(a));
        }
    }

    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&'a Level) -> Option<K>) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (a, level) in self.single(0) {
            if let Some(key) = key(level) {
                waiting.entry(key).or_default().push_back(a);
            }
        }
        for (b, level) in self.single(1) {
            if let Some(a) = key(level).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.pair(a, b);
            }
        }
    }

    /// A level that was redrawn often stays where it was, with a mark added to its title.
    fn by_place(&mut self) {
        let extends = |long: &str, short: &str| {
            let rest = long.strip_prefix(short).filter(|_| !short.is_empty());
            rest.is_some_and(|rest| rest.starts_with(' '))
        };
        for (index, new) in self.single(1) {
            let old = self.sets[0].levels.get(index);
            if old.is_some_and(|old| {
                extends(&new.title, &old.title) || extends(&old.title, &new.title)
            }) {
                self.pair(index, index);
            }
        }
    }

    fn by_likeness(&mut self) {
        let (mut index, mut offers) = (Index::default(), Vec::new());
        for (a, level) in self.single(0) {
            index.add(a, Layout::of(level));
        }
        for (b, level) in self.single(1) {
            let related = index.like(&Layout::of(level), RELATED).into_iter();
            let is_namesake = |a: usize| self.sets[0].levels[a].title == level.title;
            offers.extend(related.map(|(a, share, _)| (share + f32::from(is_namesake(a)), a, b)));
        }
        offers.sort_by(|one, other| other.0.total_cmp(&one.0));
        offers.into_iter().for_each(|(_, a, b)| self.pair(a, b));
    }
}

/// Pairs the levels of two sets by content, then by likeness, then by title or password, and compares each pair.
/// The result is in the order of the second set, with removed levels at the end.
pub fn diff_sets(first: &Pack, second: &Pack) -> Vec<LevelDiff> {
    let mut pairing = Pairing {
        sets: [first, second],
        partners: vec![None; second.levels.len()],
        is_taken: vec![false; first.levels.len()],
    };
    pairing.by(|level| Some((&level.board, &level.title)));
    pairing.by(|level| Some(&level.board));
    pairing.by_likeness();
    pairing.by(|level| Some(&level.title).filter(|title| !title.is_empty()));
    pairing.by(|level| Some(&level.password).filter(|password| !password.is_empty()));
    pairing.by_place();
    let passwords = pairing.sets.map(dat::passwords);
    let compared = |(b, &a): (usize, &Option<usize>)| {
        let mut diff = LevelDiff {
            a,
            b: Some(b),
            ..LevelDiff::default()
        };
        if let Some(a) = a {
            let (before, after) = (&first.levels[a], &second.levels[b]);
            (diff.cells, diff.properties) = (
                changed_cells(before, after),
                changed_properties(before, after),
            );
            // A DAT gives a password to a level that has none, and that is no edit.
            diff.properties
                .retain(|change| change.of != "password" || passwords[0][a] != passwords[1][b]);
        }
        diff
    };
    let removed = pairing.single(0).into_iter().map(|(a, _)| LevelDiff {
        a: Some(a),
        ..LevelDiff::default()
    });
    pairing
        .partners
        .iter()
        .enumerate()
        .map(compared)
        .chain(removed)
        .collect()
}

fn changed_cells(before: &Level, after: &Level) -> Vec<Change<Pos>> {
    if before.board == after.board {
        return Vec::new();
    }
    let (one, other) = (before.size(), after.size());
    let change = |pos| {
        let [before, after] = [before, after]
            .map(|level| describe_cell(&level.board, pos).unwrap_or_else(|| "off the map".into()));
        (before != after).then_some(Change {
            of: pos,
            before,
            after,
        })
    };
    Size::new(one.width.max(other.width), one.height.max(other.height))
        .cells()
        .filter_map(change)
        .collect()
}

fn changed_properties(before: &Level, after: &Level) -> Vec<Change<&'static str>> {
    let pairs = properties(before).into_iter().zip(properties(after));
    let changes = pairs.map(|((of, before), (_, after))| Change { of, before, after });
    changes
        .filter(|change| change.before != change.after)
        .collect()
}

/// The same names in the same order for every level. What only the other game has is empty.
fn properties(level: &Level) -> Vec<(&'static str, String)> {
    let list = |items: Vec<String>| items.join(", ");
    let links = |links: &[Link]| {
        list(
            links
                .iter()
                .map(|link| format!("{} to {}", link.button, link.target))
                .collect(),
        )
    };
    let (game, [traps, cloners, monsters], [options, hints, notes]) = match &level.board {
        Board::Cc1(board) => {
            let monsters = list(board.monsters.iter().map(Pos::to_string).collect());
            (
                "cc1",
                [links(&board.traps), links(&board.cloners), monsters],
                Default::default(),
            )
        }
        Board::Cc2(board) => {
            let own = board.options;
            let options = format!(
                "view {:?}, blobs {:?}, hide logic {}, cc1 boots {}, jet life {}",
                own.view, own.blobs, own.hide_logic, own.cc1_boots, own.jet_life
            );
            (
                "cc2",
                Default::default(),
                [options, board.hints.join("\n"), board.notes.clone()],
            )
        }
    };
    let (size, story, setting) = (level.size(), &level.story, level.setting);
    let start = (
        setting.keys,
        setting.tools,
        setting.seconds,
        setting.no_bonus,
        setting.player,
    );
    vec![
        ("title", level.title.clone()),
        ("author", level.credit().into()),
        ("password", level.password.clone()),
        ("time_limit", level.time_limit.to_string()),
        ("chips", level.chips_needed().to_string()),
        ("hint", level.hint.clone()),
        ("game", game.into()),
        ("size", format!("{}x{}", size.width, size.height)),
        ("traps", traps),
        ("cloners", cloners),
        ("monsters", monsters),
        ("ice_blocks", setting.ice_blocks.to_string()),
        ("options", options),
        ("hints", hints),
        ("notes", notes),
        (
            "start",
            format!(
                "keys {:?}, tools {:?}, seconds {:?}, no bonus {}, player {:?}",
                start.0, start.1, start.2, start.3, start.4
            ),
        ),
        ("prologue", story.prologue.join("\n")),
        ("epilogue", story.epilogue.join("\n")),
    ]
}

/// Each time that the count of chips needed reaches a new low: that count, and the tick.
pub fn chip_splits(
    level: &Level,
    ruleset: Ruleset,
    replay: &Replay,
) -> Result<Vec<(i32, u32)>, Unplayable> {
    let mut playback = Playback::new(level, ruleset, replay)?;
    let (mut lowest, mut splits) = (playback.game().status().chips, Vec::new());
    loop {
        let tick = playback.game().now();
        let goes_on = playback.step();
        while playback.game().status().chips.max(0) < lowest {
            lowest -= 1;
            splits.push((lowest, tick));
        }
        if !goes_on {
            return Ok(splits);
        }
    }
}
