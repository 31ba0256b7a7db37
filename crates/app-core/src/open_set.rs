//! The set that the user has open, and their place in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chipwright_level::{Level, MouseTiming, Pack, Replay, Ruleset, Start};
use chipwright_library::{
    BUILT_IN, Error, Picked, Solutions, built_in, choose_ruleset, open_with_routes,
};
use chipwright_rules::Objective;

use crate::community::Records;
use crate::{Credit, KeptSet, LevelKey, Place, Profile, Win};

/// How far a user has got with a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Levels won.
    pub solved: usize,
    /// The sum of their best scores.
    pub score: i64,
}

/// What came of importing solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// How many win, and have been kept.
    pub won: usize,
    /// The positions, from 1, of the levels whose solutions do not win.
    pub failed: Vec<usize>,
}

/// A set of at least one level, one of which is the current one.
#[derive(Clone, Debug)]
pub struct OpenSet {
    pack: Arc<Pack>,
    /// A built-in pack's name, a path, or the source of a [`KeptSet`].
    source: String,
    keys: Vec<LevelKey>,
    /// The set's own solutions, after any that the user named.
    solutions: Solutions,
    index: usize,
    /// The rules that the user has chosen for its DAT levels.
    ruleset: Option<Ruleset>,
    mouse_timing: MouseTiming,
    records: Option<Records>,
}

impl OpenSet {
    /// The set from `source`, where the user last left it. `None` if it has no levels.
    pub fn new(pack: Pack, source: &Path, profile: &Profile) -> Option<Self> {
        let last = pack.levels.len().checked_sub(1)?;
        let source = std::fs::canonicalize(source)
            .unwrap_or_else(|_| source.into())
            .to_string_lossy()
            .into_owned();
        let place = profile
            .settings()
            .places
            .get(&source)
            .cloned()
            .unwrap_or_default();
        Some(Self {
            source,
            keys: pack.levels.iter().map(LevelKey::of).collect(),
            solutions: Solutions::of_pack(&pack),
            index: place.level.min(last),
            ruleset: place.ruleset.as_deref().and_then(Ruleset::from_name),
            mouse_timing: if place.ms_1992 {
                MouseTiming::Mscc
            } else {
                MouseTiming::TileWorld
            },
            pack: Arc::new(pack),
            records: None,
        })
    }

    /// As [`new`](Self::new), with its records, and noted for the library and the next run.
    pub fn adopt(pack: Pack, source: &Path, profile: &mut Profile) -> Result<Self, Error> {
        let mut set = Self::new(pack, source, profile)
            .ok_or_else(|| Error::new(source.display(), "it has no levels"))?;
        if let Some(path) = set.path().as_deref().and_then(Path::to_str) {
            profile.change_settings(|settings| settings.note_recent(path));
        }
        set.note_open(profile);
        set.load_records(profile);
        Ok(set)
    }

    /// The set that was open last, read afresh, or else the lessons. If the last one cannot be opened, it also says why.
    pub fn last(profile: &mut Profile) -> (Self, Option<String>) {
        let reopen = |source: &str, profile: &mut Profile| {
            let read = match KeptSet::of(profile.store(), source) {
                Some(kept) => kept.open(profile.store()),
                None => open_with_routes(source),
            };
            Self::adopt(read?.value, Path::new(source), profile)
        };
        let source = profile.settings().open.clone();
        let warning = match source.map(|source| reopen(&source, profile)) {
            Some(Ok(set)) => return (set, None),
            Some(Err(error)) => Some(format!(
                "The set that you had open cannot be opened now. {error}"
            )),
            None => None,
        };
        let lessons = built_in(BUILT_IN[0])
            .and_then(|pack| Self::adopt(pack, Path::new(BUILT_IN[0]), profile));
        (lessons.expect("the built-in lessons can be read"), warning)
    }

    /// Makes this the set that the next run begins in, if it can be found again.
    fn note_open(&self, profile: &mut Profile) {
        let is_lasting = self.is_built_in()
            || self
                .path()
                .is_some_and(|path| path.is_file() || path.is_dir())
            || KeptSet::of(profile.store(), &self.source).is_some();
        if is_lasting {
            let open = Some(self.source.clone()).filter(|source| source != BUILT_IN[0]);
            profile.change_settings(|settings| settings.open.clone_from(&open));
        }
    }

    /// What its place is filed under: a built-in pack's name, a path, or the source of a [`KeptSet`].
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether it comes inside the program.
    pub fn is_built_in(&self) -> bool {
        BUILT_IN.contains(&self.source())
    }

    /// Takes up the scoreboard's records for it, if the store has them.
    pub fn load_records(&mut self, profile: &mut Profile) {
        self.records = Records::cached(profile.store(), &self.pack);
    }

    /// Takes up these records, if they are for its levels.
    pub fn offer_records(&mut self, records: Records) {
        if records.are_of(&self.pack) {
            self.records = Some(records);
        }
    }

    /// The scoreboard's records, once [loaded](Self::load_records).
    pub fn records(&self) -> Option<&Records> {
        self.records.as_ref()
    }

    /// The set itself.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The file or folder that it came from, if it is on this disk.
    pub fn path(&self) -> Option<PathBuf> {
        Some(PathBuf::from(&self.source)).filter(|path| path.exists())
    }

    /// The name of its file, or of the built-in pack.
    pub fn file_name(&self) -> &str {
        let name = Path::new(&self.source)
            .file_name()
            .and_then(|name| name.to_str());
        name.unwrap_or("levels").trim_start_matches('@')
    }

    /// What to call it.
    pub fn name(&self) -> &str {
        if self.pack.name.is_empty() {
            self.file_name()
        } else {
            &self.pack.name
        }
    }

    /// The current level's index.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The current level.
    pub fn level(&self) -> &Level {
        &self.pack.levels[self.index]
    }

    /// What a level's progress is filed under.
    pub fn key(&self, index: usize) -> LevelKey {
        self.keys[index]
    }

    /// The rules for the current level.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset_of(self.index)
    }

    /// The rules for a level: Steam for a C2M level, else those chosen, else the set's unless the
    /// level has solutions for others only.
    pub fn ruleset_of(&self, index: usize) -> Ruleset {
        let level = &self.pack.levels[index];
        choose_ruleset(&self.pack, level, &level.solutions, self.ruleset)
    }

    /// The rules after those in force, going round.
    pub fn next_ruleset(&self) -> Ruleset {
        match self.ruleset() {
            Ruleset::Ms => Ruleset::Lynx,
            Ruleset::Lynx | Ruleset::LynxPedantic => Ruleset::Steam,
            Ruleset::Steam => Ruleset::Ms,
        }
    }

    /// The conditions under which a fresh attempt starts.
    pub fn start(&self) -> Start {
        let mut start = Start::standard(self.ruleset());
        if self.ruleset() == Ruleset::Ms {
            start.mouse_timing = self.mouse_timing;
        }
        start
    }

    /// Makes a level the current one, or the last if there is no such level.
    pub fn go_to(&mut self, index: usize) {
        self.index = index.min(self.keys.len() - 1);
    }

    /// Chooses the rules for its DAT levels.
    pub fn set_ruleset(&mut self, ruleset: Ruleset) {
        self.ruleset = Some(ruleset);
    }

    /// Chooses between Tile World's MS rules and those of the 1992 program.
    pub fn set_mouse_timing(&mut self, timing: MouseTiming) {
        self.mouse_timing = timing;
    }

    /// Takes whichever of a level's index, the rules and the timing were asked for, in place of those remembered.
    pub fn choose(
        &mut self,
        level: Option<usize>,
        ruleset: Option<Ruleset>,
        timing: Option<MouseTiming>,
    ) {
        self.go_to(level.unwrap_or(self.index));
        self.ruleset = ruleset.or(self.ruleset);
        self.mouse_timing = timing.unwrap_or(self.mouse_timing);
    }

    /// Saves the current level and rules, to come back to.
    pub fn remember(&self, profile: &mut Profile) {
        self.change_place(profile, |place| {
            place.level = self.index;
            place.ms_1992 = self.mouse_timing == MouseTiming::Mscc;
            place.ruleset = self.ruleset.map(|ruleset| ruleset.name().into());
        });
    }

    /// The pages before the current level, the first time that they are asked for.
    pub fn unread_prologue(&self, profile: &mut Profile) -> Vec<String> {
        self.unread(profile, &self.level().story.prologue, |place| {
            &mut place.prologues_read
        })
    }

    /// The pages after the current level, the first time that they are asked for.
    pub fn unread_epilogue(&self, profile: &mut Profile) -> Vec<String> {
        self.unread(profile, &self.level().story.epilogue, |place| {
            &mut place.epilogues_read
        })
    }

    fn unread(
        &self,
        profile: &mut Profile,
        pages: &[String],
        list: fn(&mut Place) -> &mut Vec<usize>,
    ) -> Vec<String> {
        let mut place = profile
            .settings()
            .places
            .get(&self.source)
            .cloned()
            .unwrap_or_default();
        if pages.is_empty() || list(&mut place).contains(&self.index) {
            return Vec::new();
        }
        self.change_place(profile, |place| list(place).push(self.index));
        pages.to_vec()
    }

    fn change_place(&self, profile: &mut Profile, change: impl Fn(&mut Place)) {
        profile.change_settings(|settings| {
            change(settings.places.entry(self.source.clone()).or_default())
        });
    }

    /// The level after the current one, unless winning this one ends the set.
    pub fn next(&self) -> Option<usize> {
        Some(self.index + 1).filter(|&next| {
            next < self.keys.len() && self.pack.last_level != Some(self.level().number)
        })
    }

    /// The level with this password or position.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let wanted = wanted.trim();
        let by_password =
            self.pack.levels.iter().position(|level| {
                !wanted.is_empty() && level.password.eq_ignore_ascii_case(wanted)
            });
        by_password.or_else(|| {
            wanted
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&index| index < self.keys.len())
        })
    }

    /// Gives the set the story and credits in a CCX file.
    pub fn add_story(&mut self, file: &Picked) -> Result<(), Error> {
        file.add_story_to(Arc::make_mut(&mut self.pack))
    }

    /// Offers more solutions for watching and routing, ahead of the set's own.
    pub fn add_solutions(&mut self, mut solutions: Solutions) {
        for (index, replay) in self.solutions.iter() {
            if !solutions.for_level(index).contains(replay) {
                solutions.add(index, replay.clone());
            }
        }
        self.solutions = solutions;
    }

    /// The solutions on offer for the current level and rules.
    pub fn solutions(&self) -> impl Iterator<Item = &Replay> {
        let fits = |replay: &&Replay| {
            replay.ruleset == self.ruleset()
                || (replay.ruleset.is_lynx() && self.ruleset().is_lynx())
        };
        self.solutions.for_level(self.index).iter().filter(fits)
    }

    /// Of those that win, the one with the most seconds left.
    pub fn reference(&self) -> Option<Win> {
        let wins = self.solutions().filter_map(|replay| {
            let mut replay = replay.clone();
            replay.ruleset = self.ruleset();
            Win::verified(self.level(), &replay, Credit::Imported)
        });
        wins.min_by_key(|win| win.cost(Objective::Time))
    }

    /// Replays solutions, and keeps those that win as the user's.
    pub fn import(&self, solutions: &Solutions, profile: &mut Profile) -> Import {
        let mut import = Import::default();
        for (index, replay) in solutions.iter() {
            let level = &self.pack.levels[index];
            match Win::verified(level, replay, Credit::Imported) {
                Some(win) => {
                    profile.record(level, &win);
                    import.won += 1;
                }
                None => import.failed.push(index + 1),
            }
        }
        import
    }

    /// The user's best time of each level under the rules chosen, of one kind or of any. The best
    /// score follows it where that is another route.
    pub fn bests(&self, profile: &mut Profile, credit: Option<Credit>) -> Solutions {
        let mut bests = Solutions::new();
        for (index, &key) in self.keys.iter().enumerate() {
            let wins = profile.wins(key).with_timing(self.mouse_timing);
            for objective in [Objective::Time, Objective::Score] {
                if let Some(win) = wins.best_by(objective, self.ruleset_of(index), credit)
                    && !bests.for_level(index).contains(&win.replay)
                {
                    bests.add(index, win.replay.clone());
                }
            }
        }
        bests
    }

    /// How far the user has got under the rules chosen.
    pub fn progress(&self, profile: &mut Profile) -> Progress {
        let mut progress = Progress::default();
        for (index, level) in self.pack.levels.iter().enumerate() {
            if let Some(win) = profile
                .wins(self.keys[index])
                .best(self.ruleset_of(index), None)
            {
                progress.solved += 1;
                progress.score += win.score(level.number);
            }
        }
        progress
    }
}
