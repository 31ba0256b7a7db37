//! The pack being edited, with its history and selection.

use chipwright_level::cc1::Tile;
use chipwright_level::cc2::{Actor, Terrain};
use chipwright_level::{Board, Dir, Kind, Level, Pack, Pos, Replay, Ruleset, Size, cc1, cc2};

use crate::clip::Float;
use crate::draw::Cells;
use crate::history::{Change, History};
use crate::{Clip, Content, Symmetry, chips_on_map, set_cells};

/// Why cells could not be pasted or turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// They would be cut off.
    #[error("The selection would not fit on this map.")]
    TooLarge,
    /// They are tiles of the other game.
    #[error("The copied cells belong to the other game.")]
    OtherGame,
}

/// A pack that is being edited. It always has a level, and one of them is current.
///
/// Edits with the same label join into one undo step until [`finish`](Self::finish) is called.
#[derive(Debug)]
pub struct Document {
    pack: Pack,
    current: usize,
    history: History,
    /// Whether the last step takes further edits.
    open: bool,
    selection: Cells,
    float: Option<Float>,
}

impl Document {
    /// Starts editing a pack. An empty one is given a level.
    pub fn new(mut pack: Pack) -> Self {
        if pack.levels.is_empty() {
            pack.levels.push(blank_level(&pack));
            pack.refresh_settings();
        }
        Self {
            pack,
            current: 0,
            history: History::default(),
            open: false,
            selection: Cells::new(),
            float: None,
        }
    }

    /// The pack as it stands.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The current level.
    pub fn level(&self) -> &Level {
        &self.pack.levels[self.current]
    }

    /// The current level's place in the pack, from 0.
    pub fn current(&self) -> usize {
        self.current
    }

    /// A number that is the same whenever the pack is: edits change it, and undo brings it back.
    pub fn state(&self) -> u64 {
        self.history.state
    }

    /// Makes another level current.
    pub fn go_to(&mut self, index: usize) {
        self.current = index.min(self.pack.levels.len() - 1);
        self.select(Cells::new());
    }

    /// Ends the undo step, so that the next edit starts another.
    pub fn finish(&mut self) {
        self.open = false;
    }

    fn is_open(&self, label: &str) -> bool {
        self.open
            && self
                .history
                .past
                .last()
                .is_some_and(|step| step.label == label)
    }

    /// The current level as it was when the open step of this label began.
    fn level_before(&self, label: &str) -> Option<&Level> {
        match self.history.past.last()?.changes.as_slice() {
            [Change::Replace(_, before)] if self.is_open(label) => Some(before),
            _ => None,
        }
    }

    /// Changes the current level. An edit that changes nothing leaves no trace.
    pub fn edit<T>(&mut self, label: &'static str, change: impl FnOnce(&mut Level) -> T) -> T {
        let mut level = self.level().clone();
        let answer = change(&mut level);
        self.keep_chips_needed(self.level(), &mut level);
        self.float = None;
        self.replace(label, level);
        answer
    }

    /// Like [`edit`](Self::edit), but in place of what the open step has done so far: for a shape
    /// that is still being dragged out.
    pub fn redraw(&mut self, label: &'static str, change: impl FnOnce(&mut Level)) {
        let before = self.level_before(label).unwrap_or(self.level());
        let mut level = before.clone();
        change(&mut level);
        self.keep_chips_needed(before, &mut level);
        self.float = None;
        self.replace(label, level);
    }

    /// The tools take a level whose chips needed equal those on the map to need them all. This
    /// overrules them where the two only came to be equal because chips were erased.
    fn keep_chips_needed(&self, before: &Level, after: &mut Level) {
        if let (Some(old), Some(new)) = (chip_counts(before), chip_counts(after))
            && old.0 != new.0
            && old.1 != new.1
            && !self.needs_every_chip()
            && let Board::Cc1(board) = &mut after.board
        {
            board.chips_needed = old.0;
        }
    }

    fn needs_every_chip(&self) -> bool {
        let Some(now) = chip_counts(self.level()) else {
            return false;
        };
        let mut earlier = self
            .history
            .versions_of(self.current)
            .filter_map(chip_counts);
        now.0 == now.1
            && earlier
                .find(|&then| then != now)
                .is_none_or(|then| then.0 != now.0)
    }

    fn replace(&mut self, label: &'static str, level: Level) {
        if level == *self.level() {
            return;
        }
        self.selection.retain(|&pos| level.size().contains(pos));
        match self.level_before(label).map(|before| *before == level) {
            Some(true) => {
                let step = self
                    .history
                    .past
                    .pop()
                    .expect("an open step is in the past");
                self.history.take(step, &mut self.pack);
                self.open = false;
            }
            Some(false) => {
                self.pack.levels[self.current] = level;
                self.history.rename_state();
            }
            None => self.apply(
                label,
                vec![Change::Replace(self.current, Box::new(level))],
                self.current,
            ),
        }
    }

    fn apply(&mut self, label: &'static str, changes: Vec<Change>, view: usize) {
        let undoing = changes
            .into_iter()
            .map(|change| change.apply(&mut self.pack))
            .collect();
        self.pack.refresh_settings();
        self.history.record(label, undoing, (self.current, view));
        (self.current, self.open) = (view, true);
    }

    /// Changes the pack's name, ruleset and the like. The closure sees none of the levels.
    pub fn edit_pack(&mut self, label: &'static str, change: impl FnOnce(&mut Pack)) {
        let levels = std::mem::take(&mut self.pack.levels);
        let mut header = self.pack.clone();
        change(&mut header);
        header.levels.clear();
        let changed = header != self.pack;
        self.pack.levels = levels;
        if changed && self.is_open(label) {
            Change::Header(Box::new(header)).apply(&mut self.pack);
            self.history.rename_state();
        } else if changed {
            self.apply(label, vec![Change::Header(Box::new(header))], self.current);
        }
    }

    /// Changes any of the levels, as one step.
    pub fn edit_levels(&mut self, label: &'static str, mut change: impl FnMut(usize, &mut Level)) {
        let changed = |(index, old): (usize, &Level)| {
            let mut level = old.clone();
            change(index, &mut level);
            (level != *old).then(|| Change::Replace(index, Box::new(level)))
        };
        let changes: Vec<Change> = self
            .pack
            .levels
            .iter()
            .enumerate()
            .filter_map(changed)
            .collect();
        if !changes.is_empty() {
            self.apply(label, changes, self.current);
        }
        (self.float, self.open) = (None, false);
    }

    /// Keeps a win as the current level's solution for its ruleset.
    pub fn keep_solution(&mut self, replay: Replay) {
        self.finish();
        self.edit("Keep solution", |level| put_solution(level, replay));
        self.finish();
    }

    fn rearrange(
        &mut self,
        label: &'static str,
        mut changes: Vec<Change>,
        count: usize,
        view: usize,
    ) {
        changes.push(Change::Numbers((1..).take(count).collect()));
        self.apply(label, changes, view);
        self.select(Cells::new());
    }

    /// Adds levels after the current one, and goes to the first of them. Passwords that are missing
    /// or already taken are replaced.
    pub fn add_levels(&mut self, mut levels: Vec<Level>) {
        if levels.is_empty() {
            return;
        }
        let mut taken: Vec<String> = self
            .pack
            .levels
            .iter()
            .map(|level| level.password.clone())
            .collect();
        for level in &mut levels {
            level.path.clear();
            if matches!(level.board, Board::Cc1(_))
                && (level.password.is_empty() || taken.contains(&level.password))
            {
                level.password = password_besides(&taken);
            }
            taken.push(level.password.clone());
        }
        let (first, count) = (self.current + 1, self.pack.levels.len() + levels.len());
        let changes = (first..)
            .zip(levels)
            .map(|(index, level)| Change::Insert(index, Box::new(level)))
            .collect();
        self.rearrange("Add level", changes, count, first);
    }

    /// Adds an empty level after the current one.
    pub fn add_blank_level(&mut self) {
        self.add_levels(vec![blank_level(&self.pack)]);
    }

    /// Removes the current level, unless it is the only one.
    pub fn remove_level(&mut self) {
        let count = self.pack.levels.len() - 1;
        if count > 0 {
            self.rearrange(
                "Delete level",
                vec![Change::Remove(self.current)],
                count,
                self.current.min(count - 1),
            );
        }
    }

    /// Moves a level to another place in the pack, and goes to it.
    pub fn move_level(&mut self, from: usize, to: usize) {
        let count = self.pack.levels.len();
        if from != to && from < count && to < count {
            let level = Box::new(self.pack.levels[from].clone());
            self.rearrange(
                "Move level",
                vec![Change::Remove(from), Change::Insert(to, level)],
                count,
                to,
            );
        }
    }

    /// A password that no level of the pack has.
    pub fn unused_password(&self) -> String {
        password_besides(
            &self
                .pack
                .levels
                .iter()
                .map(|level| level.password.clone())
                .collect::<Vec<_>>(),
        )
    }

    /// What undo would take back.
    pub fn undo_label(&self) -> Option<&'static str> {
        self.history.past.last().map(|step| step.label)
    }

    /// What redo would do again.
    pub fn redo_label(&self) -> Option<&'static str> {
        self.history.future.last().map(|step| step.label)
    }

    /// Takes back one step, and goes to the level that it changed.
    pub fn undo(&mut self) {
        if let Some(step) = self.history.past.pop() {
            let back = self.history.take(step, &mut self.pack);
            self.go_to(back.views.1);
            self.history.future.push(back);
        }
    }

    /// Does again what was undone.
    pub fn redo(&mut self) {
        if let Some(step) = self.history.future.pop() {
            let back = self.history.take(step, &mut self.pack);
            self.go_to(back.views.1);
            self.history.past.push(back);
        }
    }

    /// The selected cells.
    pub fn selection(&self) -> &Cells {
        &self.selection
    }

    /// Selects these cells, putting down any that were being moved.
    pub fn select(&mut self, mut cells: Cells) {
        cells.retain(|&pos| self.level().size().contains(pos));
        (self.selection, self.float, self.open) = (cells, None, false);
    }

    /// Turns the selected cells to bare floor.
    pub fn clear_selected(&mut self) {
        let emptied = |&pos| Some((pos, Content::at(self.level(), pos)?.emptied()));
        let cells: Vec<_> = self.selection.iter().filter_map(emptied).collect();
        self.finish();
        self.edit("Clear", |level| set_cells(level, cells));
        self.finish();
    }

    /// Takes the selected cells off the map. Pasting them puts their list entries back in their places.
    pub fn cut_selected(&mut self) -> Clip {
        let mut clip = Clip::new(self.level(), &self.selection);
        clip.is_cut = true;
        self.clear_selected();
        self.select(Cells::new());
        clip
    }

    /// Puts a clip down with its top left corner at `at`, selected and ready to be moved.
    pub fn paste(&mut self, clip: &Clip, at: Pos) -> Result<(), PlaceError> {
        if !clip.suits(self.level()) {
            return Err(PlaceError::OtherGame);
        }
        self.finish();
        self.land("Paste", Float::paste(self.level(), clip, at))
    }

    /// Moves the selection, as far as the map's edges let it.
    pub fn shift_selected(&mut self, dx: i32, dy: i32) {
        if let Some(mut float) = self.lifted() {
            float.shift = (
                float.shift.0.saturating_add(dx).clamp(-999, 999),
                float.shift.1.saturating_add(dy).clamp(-999, 999),
            );
            float.settle_shift();
            self.land("Move", float)
                .expect("what fitted before a shift fits after it");
        }
    }

    /// Turns or mirrors the selection about its middle.
    pub fn turn_selected(&mut self, by: Symmetry) -> Result<(), PlaceError> {
        let Some(mut float) = self.lifted() else {
            return Ok(());
        };
        float.symmetry = float.symmetry.then(by);
        self.finish();
        self.land("Turn", float)
    }

    fn lifted(&self) -> Option<Float> {
        self.float.clone().or_else(|| {
            (!self.selection.is_empty()).then(|| Float::lift(self.level(), &self.selection))
        })
    }

    fn land(&mut self, label: &'static str, float: Float) -> Result<(), PlaceError> {
        let (mut level, covered) = float.land().ok_or(PlaceError::TooLarge)?;
        self.keep_chips_needed(&float.beneath, &mut level);
        self.replace(label, level);
        (self.selection, self.float) = (covered, Some(float));
        Ok(())
    }
}

/// The chips that a DAT level needs, and those on its map.
fn chip_counts(level: &Level) -> Option<(u16, u16)> {
    match &level.board {
        Board::Cc1(board) => Some((board.chips_needed, chips_on_map(board))),
        Board::Cc2(_) => None,
    }
}

/// Stores a solution in place of the level's first for the same rules. 1992 play has its own.
pub fn put_solution(level: &mut Level, replay: Replay) {
    match level.solutions.iter_mut().find(|stored| {
        (stored.ruleset, stored.start.mouse_timing) == (replay.ruleset, replay.start.mouse_timing)
    }) {
        Some(stored) => *stored = replay,
        None => level.solutions.push(replay),
    }
}

/// A player and an exit on bare floor, of the same game and author as the pack's last level.
fn blank_level(pack: &Pack) -> Level {
    let last = pack.levels.last();
    let board = if last.map_or(pack.ruleset == Ruleset::Steam, |level| {
        matches!(level.board, Board::Cc2(_))
    }) {
        let mut board = cc2::Board::new(Size::new(20, 20));
        board[Pos::new(4, 4)].actor = Some(Actor::new(Kind::Chip, Dir::South));
        board[Pos::new(12, 4)].terrain = Terrain::Exit;
        Board::Cc2(board)
    } else {
        let mut board = cc1::Board::default();
        board.upper[Pos::new(4, 4)] = Tile::Chip(Dir::South);
        board.upper[Pos::new(12, 4)] = Tile::Exit;
        Board::Cc1(board)
    };
    let mut level = Level::new(board);
    level.title = "Untitled".into();
    level.author = last
        .filter(|_| pack.author.is_empty())
        .map_or(&pack.author, |level| &level.author)
        .clone();
    if matches!(level.board, Board::Cc1(_)) {
        level.password = password_besides(&[]);
    }
    level
}

fn password_besides(taken: &[String]) -> String {
    const PASSWORDS: u64 = 26 * 26 * 26 * 26;
    // The stride shares no factor with 26, so it reaches every password.
    let spell = |nth: u64| {
        (0..4)
            .map(|place| {
                char::from(
                    b'A' + ((nth * 282_427 + 96_211) % PASSWORDS / 26_u64.pow(place) % 26) as u8,
                )
            })
            .collect()
    };
    (0..PASSWORDS)
        .map(spell)
        .find(|password| !taken.contains(password))
        .unwrap_or_default()
}
