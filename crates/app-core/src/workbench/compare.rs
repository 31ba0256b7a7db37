//! The open branch against another: the ghost, and splicing the two.

use super::{BranchSummary, Workbench};

/// A state that the open branch and the ghost both reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Splice {
    /// The position at which the open branch reaches it.
    pub ours: u32,
    /// The position at which the ghost does.
    pub theirs: u32,
}

impl Workbench {
    /// Shows a branch beside the open one, or none.
    pub fn set_ghost(&mut self, index: Option<usize>) {
        self.ghost = index
            .filter(|&index| index != self.current)
            .and_then(|index| {
                let branch = self.branches.get(index)?;
                let mut summary = BranchSummary::new(self.fresh_timeline(branch));
                summary.follow(branch);
                Some((index, summary))
            });
        self.revision += 1;
    }

    /// The ghost's place among the branches, and what happens along it.
    pub fn ghost(&self) -> Option<(usize, &BranchSummary)> {
        self.ghost
            .as_ref()
            .map(|(index, summary)| (*index, summary))
    }

    /// After a change of conditions or rules, the first position at which the player goes another way.
    pub fn parting(&self) -> Option<u32> {
        let before = self
            .before_change
            .as_ref()
            .filter(|before| before.is_complete() && self.summary.is_complete())?;
        self.summary.parting_from(before)
    }

    /// The meeting with the ghost at which a splice gains most, if one gains anything.
    pub fn best_splice(&self) -> Option<Splice> {
        let (index, ghost) = self.ghost()?;
        let (ours, theirs) = (self.branch(), &self.branches[index]);
        if ours.is_experiment() || theirs.is_experiment() {
            return None;
        }
        let shared = ours.shared_with(theirs);
        let meetings = self
            .summary
            .meetings(ghost)
            .into_iter()
            .map(|(ours, theirs)| Splice { ours, theirs });
        // With no time gained, a splice still helps a route that stops where the other goes on.
        let helps = |splice: &Splice| {
            splice.ours.min(splice.theirs) > shared
                && (splice.ours != splice.theirs
                    || (splice.ours == ours.end() && splice.theirs < theirs.end()))
        };
        meetings
            .filter(helps)
            .max_by_key(|splice| splice.ours.abs_diff(splice.theirs))
    }

    /// Opens a new branch: whichever reaches the meeting first, then the rest of the other.
    pub fn splice(&mut self, splice: Splice) {
        let Some((index, _)) = self.ghost() else {
            return;
        };
        let (ours, theirs) = (
            (self.branch(), splice.ours),
            (&self.branches[index], splice.theirs),
        );
        let ((first, until), (second, from)) = if splice.ours <= splice.theirs {
            (ours, theirs)
        } else {
            (theirs, ours)
        };
        let mut branch = first.until(until);
        branch.append(second, from);
        branch.note = format!("{}, then {}.", first.name, second.name);
        self.draft = None;
        self.fork(branch, until);
    }
}
