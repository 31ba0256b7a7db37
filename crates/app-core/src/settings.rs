//! The user's choices, and where they left off.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Store;
use crate::search_job::Limits;
use crate::store::{Merge, fill_in};

pub(crate) const DOCUMENT: &str = "settings.json";
const RECENT_FILES: usize = 12;

/// How long a held key waits before it repeats under the MS rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyRepeat {
    /// Three ticks.
    #[default]
    Relaxed,
    /// Two ticks, which suits boosting.
    Boosting,
}

impl KeyRepeat {
    /// The ticks that pass between a press and its first repeat.
    pub(crate) fn pause(self) -> u32 {
        match self {
            Self::Relaxed => 2,
            Self::Boosting => 1,
        }
    }
}

/// How a finger moves the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TouchStyle {
    /// Drag anywhere on the board.
    #[default]
    Swipe,
    /// A fixed pad of four arrows.
    Pad,
    /// Touch the side of the player to walk towards.
    Tap,
}

/// Where the user was in one set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Place {
    /// The level's position in the set, from zero.
    pub level: usize,
    /// The name of the ruleset last played.
    pub ruleset: Option<String>,
    /// Whether MS was played as in 1992.
    pub ms_1992: bool,
    /// The levels whose opening story has been shown.
    pub prologues_read: Vec<usize>,
    /// The levels whose closing story has been shown.
    pub epilogues_read: Vec<usize>,
}

/// Everything that the user can choose. None of it changes what a replay does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// Key repeat under the MS rules.
    pub key_repeat: KeyRepeat,
    /// Whether a tap made during a step is played after it.
    pub remember_tap: bool,
    /// From 0, silent, to 10.
    pub volume: u8,
    /// The size of text and buttons, in percent.
    pub zoom: u16,
    /// Whether sounds are also shown as words.
    pub captions: bool,
    /// Whether untimed levels show a clock counting down from 999.
    pub untimed_clock: bool,
    /// Whether the workbench writes times as `168 -.2` and not as decimals.
    pub tile_world_times: bool,
    /// What the workbench's searches may spend.
    pub search: Limits,
    /// Whether improving a Steam route seeks the highest score, and not the most seconds left.
    pub seek_score: bool,
    /// How a finger moves the player.
    pub touch: TouchStyle,
    /// The path of the user's own tile sheet, or in a browser its name.
    pub tileset: Option<String>,
    /// Keys that differ from the defaults, by command.
    pub keys: BTreeMap<String, Vec<String>>,
    /// Paths of the sets last opened, newest first.
    pub recent: Vec<String>,
    /// Where the user was in each set.
    pub places: BTreeMap<String, Place>,
    /// The source of the set that was open last, unless that was the lessons.
    pub open: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            key_repeat: KeyRepeat::default(),
            remember_tap: true,
            volume: 7,
            zoom: 100,
            captions: false,
            untimed_clock: false,
            tile_world_times: false,
            search: Limits::default(),
            seek_score: false,
            touch: TouchStyle::default(),
            tileset: None,
            keys: BTreeMap::new(),
            recent: Vec::new(),
            places: BTreeMap::new(),
            open: None,
        }
    }
}

impl Settings {
    /// The loudest volume.
    pub const MAX_VOLUME: u8 = 10;

    /// The stored settings.
    pub fn load(store: &mut Store) -> Self {
        store.load(DOCUMENT)
    }

    /// Makes one change here and in the store, leaving alone what another copy has changed there.
    pub fn change(&mut self, store: &mut Store, change: impl Fn(&mut Self)) {
        let before = self.clone();
        change(self);
        if *self != before {
            store.update(DOCUMENT, &change);
        }
    }

    /// Puts `path` at the head of the recent files.
    pub fn note_recent(&mut self, path: &str) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
    }
}

/// A choice that has been made here stays. The rest are taken from `theirs`.
impl Merge for Settings {
    fn merge(&mut self, mut theirs: Self) {
        for (source, place) in std::mem::take(&mut theirs.places) {
            fill_in(self.places.entry(source).or_default(), &place);
        }
        for path in std::mem::take(&mut theirs.recent) {
            if !self.recent.contains(&path) && self.recent.len() < RECENT_FILES {
                self.recent.push(path);
            }
        }
        fill_in(self, &theirs);
    }
}
