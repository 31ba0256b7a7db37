//! The route workbench without its screen: the branches of one level under one ruleset.

mod branch;
mod compare;
mod entry;
mod reading;
pub(crate) mod saving;
mod summary;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

pub use branch::{Branch, Ending};
use chipwright_formats::text::moves::{tick_of_step, ticks_per_step};
use chipwright_level::{Keys, Level, Replay, Ruleset, Start};
use chipwright_rules::{Event, Observer, Unplayable};
pub use compare::Splice;
use entry::Draft;
pub use entry::Entry;
pub use reading::Reading;
pub use summary::{BranchSummary, Feat, Mark};
pub use text::Notation;
use web_time::Instant;

use crate::{LevelKey, Store, Timeline};

/// Every route that has been tried on a level, one of which is open at some tick.
///
/// Nothing here erases a future: whatever would is done on a new branch instead.
pub struct Workbench {
    key: LevelKey,
    branches: Vec<Branch>,
    current: usize,
    timeline: Timeline,
    summary: BranchSummary,
    /// The branch shown for comparison.
    ghost: Option<(usize, BranchSummary)>,
    /// The run before its conditions or rules were changed.
    before_change: Option<BranchSummary>,
    /// The kind of edit that made the current branch, so that more of that kind may change it in place.
    draft: Option<Draft>,
    bookmarks: BTreeMap<u8, saving::Bookmark>,
    macros: BTreeMap<u8, String>,
    /// The branches as the store last had them.
    stored: Vec<Branch>,
    unsaved: bool,
    revision: u64,
}

impl Workbench {
    /// The workbench of a level, as it was last left.
    pub fn open(
        store: &mut Store,
        level: Arc<Level>,
        ruleset: Ruleset,
    ) -> Result<Self, Unplayable> {
        let key = LevelKey::of(&level);
        let timeline = Timeline::new(level, ruleset, Start::standard(ruleset))?;
        let mut workbench = Self {
            key,
            branches: Vec::new(),
            current: 0,
            summary: BranchSummary::new(timeline.clone()),
            timeline,
            ghost: None,
            before_change: None,
            draft: None,
            bookmarks: BTreeMap::new(),
            macros: BTreeMap::new(),
            stored: Vec::new(),
            unsaved: false,
            revision: 0,
        };
        workbench.load(store);
        Ok(workbench)
    }

    /// The open branch's game and history.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The rules being played.
    pub fn ruleset(&self) -> Ruleset {
        self.timeline.ruleset()
    }

    /// Every branch, oldest first. There is always one.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The place of the open branch among them.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The open branch.
    pub fn branch(&self) -> &Branch {
        &self.branches[self.current]
    }

    /// What happens along the open branch, as far as is known.
    pub fn summary(&self) -> &BranchSummary {
        &self.summary
    }

    /// The earlier name of [`summary`](Self::summary).
    #[deprecated(note = "renamed to `summary`")]
    pub fn survey(&self) -> &BranchSummary {
        self.summary()
    }

    /// A count that goes up whenever the open route changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The last position of the open branch, which is early if the game ends early.
    pub fn end(&self) -> u32 {
        self.summary.timeline().end()
    }

    /// Winds the open branch to `position`.
    pub fn seek(&mut self, position: u32) {
        self.timeline.seek(position);
    }

    /// Plays one more tick of the open branch. Returns false at its end.
    pub fn advance(&mut self, observer: &mut dyn Observer) -> bool {
        self.timeline.advance(observer)
    }

    /// What happened in the `ticks` before the current position.
    pub fn recent_events(&mut self, ticks: u32) -> Vec<Event> {
        let (now, mut events) = (self.timeline.now(), Vec::new());
        self.timeline.seek(now.saturating_sub(ticks));
        while self.timeline.now() < now && self.timeline.advance(&mut events) {}
        events
    }

    /// Goes on with the summaries for about `budget`. Returns whether there is more to do.
    pub fn work(&mut self, budget: Duration) -> bool {
        let began = Instant::now();
        let others = self
            .ghost
            .iter_mut()
            .map(|(_, summary)| summary)
            .chain(&mut self.before_change);
        for summary in [&mut self.summary].into_iter().chain(others) {
            while (0..16).all(|_| summary.advance()) {
                if began.elapsed() > budget {
                    return true;
                }
            }
        }
        let ending = Some(self.summary.report().into());
        self.unsaved |=
            std::mem::replace(&mut self.branches[self.current].ending, ending) != ending;
        false
    }

    /// The whole open branch in a form for export: a solution, if it wins. `None` for an experiment.
    pub fn route(&mut self) -> Option<Replay> {
        self.work(Duration::MAX);
        let mut route = self.summary.timeline().recording();
        route.machine_made = self.branch().is_machine_made();
        (!self.branch().is_experiment()).then_some(route)
    }

    /// Opens another branch, at the same tick if it has one.
    pub fn select(&mut self, index: usize) {
        if index < self.branches.len() {
            let position = self.timeline.now();
            self.current = index;
            self.draft = None;
            self.before_change = None;
            self.ghost.take_if(|(ghost, _)| *ghost == index);
            self.reload(position);
        }
    }

    /// Adds a replay as a branch, unless it is one already, and returns its place. It is not opened.
    /// A name that is taken gets a number.
    pub fn add(&mut self, name: &str, note: &str, replay: &Replay) -> usize {
        let ruleset = self.ruleset();
        let mut played = Timeline::of_replay(self.timeline.level().clone(), ruleset, replay)
            .expect("the level has started before");
        while played.game().verdict().is_none() && played.now() < played.end() {
            played.seek(played.now() + 1);
        }
        let decided = played.now();
        played.seek(u32::MAX);
        let moves = replay.moves.iter().map(|step| step.tick);
        let end = if played.report().won() {
            decided
        } else {
            moves.fold(replay.ticks, u32::max) + 1
        };
        let mut route = replay.clone();
        if ruleset == Ruleset::Steam {
            // A C2M replay repeats a key for as long as it is held, which buries the moves.
            route.moves = played.recording().moves;
            route
                .moves
                .retain(|step| step.tick.is_multiple_of(ticks_per_step(ruleset)));
        }
        route.moves.retain(|step| step.tick < end);
        (route.ruleset, route.ticks, route.held) = (ruleset, end, Keys::NONE);
        let mut branch = Branch::new(name.into(), route);
        branch.note = note.into();
        if decided <= end && played.game().outcome().is_some() {
            branch.ending = Some(played.report().into());
            branch.finish_last_move();
        }
        if let Some(known) = self
            .branches
            .iter()
            .position(|known| known.shared_with(&branch) >= end.min(decided))
        {
            // Branches that were saved under one name are told apart too.
            let is_named = |branch: &Branch| branch.name == name;
            if is_named(&self.branches[known]) && self.branches[..known].iter().any(is_named) {
                self.branches[known].name = self.free_name(name);
                self.unsaved = true;
            }
            return known;
        }
        self.unsaved = true;
        if let [only] = &self.branches[..]
            && only.moves().is_empty()
            && only.note.is_empty()
        {
            self.branches[0] = branch;
            self.reload(0);
        } else {
            branch.name = self.free_name(name);
            self.branches.push(branch);
        }
        self.branches.len() - 1
    }

    fn free_name(&self, name: &str) -> String {
        std::iter::once(name.to_owned())
            .chain((2..).map(|number| format!("{name} ({number})")))
            .find(|name| self.branches.iter().all(|known| known.name != *name))
            .unwrap_or_default()
    }

    /// Gives the open branch a name and a note.
    pub fn describe(&mut self, name: String, note: String) {
        let branch = &mut self.branches[self.current];
        (branch.name, branch.note) = (name, note);
        self.draft = None;
        self.unsaved = true;
    }

    /// Deletes a branch for good, with its bookmarks.
    pub fn delete(&mut self, index: usize) {
        if index >= self.branches.len() {
            return;
        }
        self.branches.remove(index);
        if self.branches.is_empty() {
            self.branches.push(self.empty_branch());
        }
        let shift = |place: &mut usize| *place -= usize::from(*place > index);
        self.bookmarks
            .retain(|_, bookmark| bookmark.branch != index);
        self.bookmarks
            .values_mut()
            .for_each(|bookmark| shift(&mut bookmark.branch));
        self.ghost.take_if(|(ghost, _)| *ghost == index);
        self.ghost.iter_mut().for_each(|(ghost, _)| shift(ghost));
        shift(&mut self.current);
        self.select(self.current.min(self.branches.len() - 1));
    }

    /// Remembers the current branch and position under a digit.
    pub fn set_bookmark(&mut self, digit: u8) {
        self.bookmarks.insert(
            digit,
            saving::Bookmark {
                branch: self.current,
                position: self.timeline.now(),
            },
        );
        self.draft = None;
        self.unsaved = true;
    }

    /// Goes to a bookmark. Returns false if it is not set.
    pub fn go_to_bookmark(&mut self, digit: u8) -> bool {
        let bookmark = self.bookmarks.get(&digit).copied();
        bookmark
            .inspect(|bookmark| {
                self.select(bookmark.branch);
                self.seek(bookmark.position);
            })
            .is_some()
    }

    /// Each bookmark's digit, branch and position.
    pub fn bookmarks(&self) -> impl Iterator<Item = (u8, usize, u32)> {
        self.bookmarks
            .iter()
            .map(|(&digit, bookmark)| (digit, bookmark.branch, bookmark.position))
    }

    fn empty_branch(&self) -> Branch {
        let mut route = Replay::new(self.ruleset());
        route.ticks = tick_of_step(0, self.ruleset());
        Branch::new("Main".into(), route)
    }

    /// Opens `branch` as a new one.
    fn fork(&mut self, mut branch: Branch, position: u32) {
        let is_free = |name: &String| self.branches.iter().all(|known| known.name != *name);
        if branch.name.is_empty() {
            branch.name = (self.branches.len() + 1..)
                .map(|number| format!("Branch {number}"))
                .find(is_free)
                .unwrap_or_default();
        }
        self.branches.push(branch);
        self.current = self.branches.len() - 1;
        self.reload(position);
    }

    /// Brings the timeline and the summary into line with the open branch.
    fn reload(&mut self, position: u32) {
        let branch = &self.branches[self.current];
        if branch.route.start != self.timeline.start() {
            self.timeline = self.fresh_timeline(branch);
            self.summary = BranchSummary::new(self.timeline.clone());
        }
        self.timeline
            .rewrite(branch.moves(), &branch.tamperings(), branch.end());
        self.timeline.machine_made = branch.is_machine_made();
        self.summary.follow(branch);
        self.timeline.seek(position);
        self.revision += 1;
        self.unsaved = true;
    }

    fn fresh_timeline(&self, branch: &Branch) -> Timeline {
        Timeline::new(
            self.timeline.level().clone(),
            self.ruleset(),
            branch.route.start,
        )
        .expect("the level has started before")
    }
}
