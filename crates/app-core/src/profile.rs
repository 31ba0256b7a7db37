//! One user's settings, wins and unfinished attempts.

mod unsaved;

use std::collections::HashMap;

use chipwright_level::{Level, MouseTiming, Replay, Ruleset};
use chipwright_library::built_in;
use chipwright_rules::{Objective, play};
use serde::{Deserialize, Serialize};

pub use self::unsaved::UnsavedWins;
use crate::store::route_text;
use crate::{LevelKey, Run, Settings, Store};

/// The keys that built-in levels had before their maps changed, each with its pack and index.
const EARLIER_EDITIONS: [(&str, &str, usize); 3] = [
    ("20d4492e28dc7af328fc4211a39ec688", "@lessons", 3),
    ("b037a334f1ae3a4ccd37f9adf5ce761e", "@lessons", 4),
    ("64051714b7bbd7e198e285a17f529c6e", "@mechanics", 14),
];

/// How a win came about. Each kind has bests of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Credit {
    /// Played in real time with no aid.
    Unaided,
    /// Played with undo, rewind, step mode, the map or a hint, or made in the workbench.
    Aided,
    /// Read from a solution file.
    Imported,
}

impl Credit {
    /// Every kind, the most creditable first.
    pub const ALL: [Self; 3] = [Self::Unaided, Self::Aided, Self::Imported];

    /// A word for it.
    pub fn name(self) -> &'static str {
        ["unaided", "aided", "imported"][self as usize]
    }
}

/// A replay that is known to win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Win {
    /// How it came about.
    pub credit: Credit,
    /// The game time.
    pub ticks: u32,
    /// The seconds on the clock, or `None` if untimed.
    pub seconds_left: Option<u32>,
    /// Steam: bonus points.
    pub bonus: i32,
    /// The moves.
    #[serde(rename = "route", with = "route_text")]
    pub replay: Replay,
}

impl Win {
    /// The win, if `replay` does win `level`.
    pub fn verified(level: &Level, replay: &Replay, credit: Credit) -> Option<Self> {
        let report = play(level, replay.ruleset, replay)
            .ok()
            .filter(|report| report.won())?;
        Some(Self {
            credit,
            ticks: report.ticks,
            seconds_left: report.seconds_left,
            bonus: report.bonus,
            replay: replay.clone(),
        })
    }

    /// The score, on a level with this number.
    pub fn score(&self, number: u32) -> i64 {
        500 * i64::from(number)
            + 10 * i64::from(self.seconds_left.unwrap_or(0))
            + i64::from(self.bonus)
    }

    /// Its time in words: the seconds left, or on an untimed level those taken.
    pub fn summary(&self) -> String {
        let taken = crate::seconds(self.replay.ruleset, self.ticks);
        self.seconds_left.map_or_else(
            || format!("{taken} s"),
            |left| format!("{left} left, {taken} s"),
        )
    }

    /// A key that is least for the best win of a level, as [`Objective::cost`] is for reports.
    pub fn cost(&self, objective: Objective) -> impl Ord + use<> {
        objective.cost_of(self.seconds_left, self.score(0), self.ticks)
    }
}

/// The best wins of one level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wins {
    /// Only for a person who looks in the folder.
    title: String,
    wins: Vec<Win>,
}

impl Wins {
    /// The highest score under `ruleset`, of one kind or of any.
    pub fn best(&self, ruleset: Ruleset, credit: Option<Credit>) -> Option<&Win> {
        self.best_by(Objective::Score, ruleset, credit)
    }

    /// The best win by this record under `ruleset`, of one kind or of any.
    pub fn best_by(
        &self,
        objective: Objective,
        ruleset: Ruleset,
        credit: Option<Credit>,
    ) -> Option<&Win> {
        self.under(ruleset)
            .filter(|win| credit.is_none_or(|credit| win.credit == credit))
            .min_by_key(|win| win.cost(objective))
    }

    /// These without the MS wins of the other program: Tile World's, or that of 1992.
    pub fn with_timing(&self, timing: MouseTiming) -> Self {
        let mut wins = self.clone();
        wins.wins.retain(|win| {
            win.replay.ruleset != Ruleset::Ms || win.replay.start.mouse_timing == timing
        });
        wins
    }

    /// Every win that is kept for `ruleset`.
    pub fn under(&self, ruleset: Ruleset) -> impl Iterator<Item = &Win> {
        self.wins
            .iter()
            .filter(move |win| win.replay.ruleset == ruleset)
    }

    /// Adds these to the level's wins in `store`, and returns them all.
    fn save(&self, key: LevelKey, store: &mut Store) -> Option<Self> {
        store.update(&wins_document(key), |stored: &mut Self| {
            stored.title.clone_from(&self.title);
            self.wins.iter().for_each(|win| stored.add(win));
        })
    }

    /// Keeps the best score and the best time of each kind, which under Steam may be two routes.
    fn add(&mut self, win: &Win) {
        let class = |win: &Win| {
            (
                win.credit,
                win.replay.ruleset,
                win.replay.start.mouse_timing,
            )
        };
        let is_rival = |other: &mut Win| class(other) == class(win);
        let rivals: Vec<Win> = self
            .wins
            .extract_if(.., is_rival)
            .chain([win.clone()])
            .collect();
        let bests = [Objective::Score, Objective::Time]
            .map(|objective| rivals.iter().min_by_key(|win| win.cost(objective)));
        self.wins.extend(bests.into_iter().flatten().cloned());
        self.wins.dedup();
    }
}

impl crate::store::Merge for Wins {
    fn merge(&mut self, theirs: Self) {
        for win in &theirs.wins {
            if !self.wins.contains(win) {
                self.add(win);
            }
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Attempt {
    attempt: Option<StoredReplay>,
}

#[derive(Serialize, Deserialize)]
struct StoredReplay(#[serde(with = "route_text")] Replay);

/// Everything that the app remembers about its user.
pub struct Profile {
    store: Store,
    settings: Settings,
    wins: HashMap<LevelKey, Wins>,
    /// How many wins have been recorded since the start.
    recorded: usize,
}

impl Profile {
    /// The profile kept in `store`.
    pub fn new(mut store: Store) -> Self {
        let mut profile = Self {
            settings: Settings::load(&mut store),
            store,
            wins: HashMap::new(),
            recorded: 0,
        };
        profile.carry_over_wins();
        profile
    }

    /// Gives a built-in level the wins of its earlier editions that still win. They stay where they were too.
    fn carry_over_wins(&mut self) {
        for (key, pack, index) in EARLIER_EDITIONS {
            let earlier: Wins = self.store.load(&wins_document(key));
            let pack = Some(pack)
                .filter(|_| !earlier.wins.is_empty())
                .and_then(|name| built_in(name).ok());
            let Some(level) = pack.as_ref().map(|pack| &pack.levels[index]) else {
                continue;
            };
            for win in earlier
                .wins
                .iter()
                .filter_map(|win| Win::verified(level, &win.replay, win.credit))
            {
                self.record(level, &win);
            }
        }
    }

    /// The store, for other documents.
    pub fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    /// The user's choices.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes a setting, and saves it.
    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        self.settings.change(&mut self.store, change);
    }

    /// The best wins of a level.
    pub fn wins(&mut self, key: LevelKey) -> &Wins {
        self.wins
            .entry(key)
            .or_insert_with(|| self.store.load(&wins_document(key)))
    }

    /// Takes in wins that another running copy has made. One that could not be saved is tried again.
    pub fn refresh(&mut self) {
        for key in self.unsaved_levels() {
            self.save_wins(key);
        }
        for (&key, wins) in &mut self.wins {
            self.store
                .load::<Wins>(&wins_document(key))
                .wins
                .iter()
                .for_each(|win| wins.add(win));
        }
    }

    /// Saves a win at once, if it is a best of its kind.
    pub fn record(&mut self, level: &Level, win: &Win) {
        let key = LevelKey::of(level);
        let mut known = self.wins(key).clone();
        known.add(win);
        known.title.clone_from(&level.title);
        self.wins.insert(key, known);
        self.recorded += 1;
        self.save_wins(key);
    }

    fn save_wins(&mut self, key: LevelKey) {
        if let Some(saved) = self.wins[&key].save(key, &mut self.store) {
            self.wins.insert(key, saved);
        }
    }

    /// Keeps a run in place of the one before, if it has moves and has not been won.
    pub fn keep_attempt(&mut self, key: LevelKey, run: &Run) {
        if !run.timeline().report().won() {
            self.keep_moves(key, &run.replay());
        }
    }

    /// Keeps an unfinished attempt in place of the one before, if it has moves.
    pub fn keep_moves(&mut self, key: LevelKey, attempt: &Replay) {
        if attempt.moves.is_empty() {
            return;
        }
        self.store.update(
            &attempt_document(key, attempt.ruleset),
            |stored: &mut Attempt| {
                stored.attempt = Some(StoredReplay(attempt.clone()));
            },
        );
    }

    /// The last unfinished attempt at a level.
    pub fn attempt(&mut self, key: LevelKey, ruleset: Ruleset) -> Option<Replay> {
        self.store
            .load::<Attempt>(&attempt_document(key, ruleset))
            .attempt
            .map(|stored| stored.0)
    }
}

fn wins_document(key: impl std::fmt::Display) -> String {
    format!("wins/{key}.json")
}

fn attempt_document(key: LevelKey, ruleset: Ruleset) -> String {
    format!("attempts/{key}-{ruleset}.json")
}
