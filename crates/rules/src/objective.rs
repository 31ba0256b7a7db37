//! What makes one win better than another.

use crate::Report;

/// The record that a route is judged by. Only under Steam, where time bonuses and flags count, do they differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Most seconds left, then the highest score, then the fewest ticks.
    #[default]
    Time,
    /// The highest score, then most seconds left, then the fewest ticks.
    Score,
    /// The fewest ticks, then most seconds left, then the highest score.
    Ticks,
}

impl Objective {
    /// Every objective.
    pub const ALL: &[Self] = &[Self::Time, Self::Score, Self::Ticks];

    /// `time`, `score` or `ticks`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Score => "score",
            Self::Ticks => "ticks",
        }
    }

    /// A key that is least for the best run of a level. Any win comes before any other run.
    pub fn cost(self, report: &Report) -> impl Ord + Copy + Send + Sync + use<> {
        (
            !report.won(),
            self.cost_of(report.seconds_left, report.score, report.ticks),
        )
    }

    /// The same among wins whose figures are known.
    pub fn cost_of(
        self,
        seconds_left: Option<u32>,
        score: i64,
        ticks: u32,
    ) -> impl Ord + Copy + Send + Sync + use<> {
        let seconds = -i64::from(seconds_left.unwrap_or(0));
        let (score, ticks) = (-score, i64::from(ticks));
        match self {
            Self::Time => [seconds, score, ticks],
            Self::Score => [score, seconds, ticks],
            Self::Ticks => [ticks, seconds, score],
        }
    }

    /// Whether `this` is strictly better than `other`.
    pub fn prefers(self, this: &Report, other: &Report) -> bool {
        self.cost(this) < self.cost(other)
    }
}
