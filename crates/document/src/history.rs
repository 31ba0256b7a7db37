//! One undo history for everything in a pack.

use std::mem;

use chipwright_level::{Level, Pack};

/// Older steps are forgotten, since each holds a whole level.
const MOST_STEPS: usize = 2000;

/// A change to a pack. Applying it gives the change that takes it back.
#[derive(Debug)]
pub(crate) enum Change {
    Replace(usize, Box<Level>),
    Insert(usize, Box<Level>),
    Remove(usize),
    Numbers(Vec<u32>),
    /// Everything but the levels.
    Header(Box<Pack>),
}

impl Change {
    pub(crate) fn apply(self, pack: &mut Pack) -> Self {
        match self {
            Self::Replace(index, mut level) => {
                mem::swap(&mut pack.levels[index], &mut level);
                Self::Replace(index, level)
            }
            Self::Insert(index, level) => {
                pack.levels.insert(index, *level);
                Self::Remove(index)
            }
            Self::Remove(index) => Self::Insert(index, Box::new(pack.levels.remove(index))),
            Self::Numbers(numbers) => Self::Numbers(
                pack.levels
                    .iter_mut()
                    .zip(numbers)
                    .map(|(level, number)| mem::replace(&mut level.number, number))
                    .collect(),
            ),
            Self::Header(mut header) => {
                mem::swap(&mut header.levels, &mut pack.levels);
                mem::swap(&mut *header, pack);
                Self::Header(header)
            }
        }
    }
}

/// What one press of undo or redo does.
#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) label: &'static str,
    /// To be applied last first.
    pub(crate) changes: Vec<Change>,
    /// The level that was in view on each side of the step; first the side that it leads to.
    pub(crate) views: (usize, usize),
    /// The state that it leads to.
    pub(crate) state: u64,
}

#[derive(Debug, Default)]
pub(crate) struct History {
    pub(crate) past: Vec<Step>,
    pub(crate) future: Vec<Step>,
    /// Names the pack's present contents. Undo brings an old name back.
    pub(crate) state: u64,
    states_named: u64,
}

impl History {
    pub(crate) fn record(
        &mut self,
        label: &'static str,
        undoing: Vec<Change>,
        views: (usize, usize),
    ) {
        if self.past.len() == MOST_STEPS {
            self.past.remove(0);
        }
        self.past.push(Step {
            label,
            changes: undoing,
            views,
            state: self.state,
        });
        self.future.clear();
        self.rename_state();
    }

    /// What the level at `index` has been, latest first, back to where it was added.
    pub(crate) fn versions_of<'a>(&'a self, mut index: usize) -> impl Iterator<Item = &'a Level> {
        let undoing = self
            .past
            .iter()
            .rev()
            .flat_map(|step| step.changes.iter().rev());
        let version = move |change: &'a Change| match *change {
            Change::Replace(at, ref level) => Some((at == index).then_some(&**level)),
            Change::Remove(at) if at == index => None,
            Change::Remove(at) => {
                index -= usize::from(at < index);
                Some(None)
            }
            Change::Insert(at, _) => {
                index += usize::from(at <= index);
                Some(None)
            }
            _ => Some(None),
        };
        undoing.map_while(version).flatten()
    }

    pub(crate) fn rename_state(&mut self) {
        self.states_named += 1;
        self.state = self.states_named;
    }

    /// Takes a step, and returns the step back.
    pub(crate) fn take(&mut self, step: Step, pack: &mut Pack) -> Step {
        let undoing = step.changes.into_iter().rev();
        let changes = undoing.map(|change| change.apply(pack)).collect();
        pack.refresh_settings();
        Step {
            label: step.label,
            changes,
            views: (step.views.1, step.views.0),
            state: mem::replace(&mut self.state, step.state),
        }
    }
}
