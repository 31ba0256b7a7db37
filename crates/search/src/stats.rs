//! What each planner has spent and found.

use crate::PlannerKind;

/// One planner's part in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlannerStats {
    /// Which planner.
    pub planner: PlannerKind,
    /// How often it was started or resumed.
    pub runs: u64,
    /// The states that it looked at in those runs that have ended.
    pub states: u64,
    /// The runs that met the goal.
    pub wins: u64,
}

#[derive(Clone)]
pub(crate) struct Stats(pub(crate) Vec<PlannerStats>);

impl Default for Stats {
    fn default() -> Self {
        let unused = |&planner: &PlannerKind| PlannerStats {
            planner,
            runs: 0,
            states: 0,
            wins: 0,
        };
        Self(PlannerKind::ALL.iter().map(unused).collect())
    }
}

impl Stats {
    pub(crate) fn note_run(&mut self, planner: PlannerKind, states: u64, has_won: bool) {
        let stats = &mut self.0[planner as usize];
        stats.runs += 1;
        stats.states += states;
        stats.wins += u64::from(has_won);
    }
}
