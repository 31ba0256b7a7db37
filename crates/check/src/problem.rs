//! A problem, and how one is graded under several rulesets at once.

use chipwright_level::{Pos, Ruleset, Size};
use serde::{Deserialize, Serialize};

use crate::{Code, Fix};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Severity {
    /// Worth knowing, and often deliberate.
    Note,
    /// The level plays, but perhaps not as meant.
    Warning,
    /// The level cannot be played, won or saved.
    Error,
}

impl Severity {
    /// `note`, `warning` or `error`.
    pub const fn name(self) -> &'static str {
        ["note", "warning", "error"][self as usize]
    }
}

/// Something about a level that its designer should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// What kind it is.
    pub code: Code,
    /// Its gravest severity under any of `rulesets`.
    pub severity: Severity,
    /// Those of the checked rulesets under which it is a problem.
    pub rulesets: Vec<Ruleset>,
    /// The cell, if it has one on the map.
    pub at: Option<Pos>,
    /// The tick, if it was found by playing.
    pub tick: Option<u32>,
    /// The reason, in plain words.
    pub message: String,
    /// A change that cures it, where one is safe.
    pub fix: Option<Fix>,
    /// True unless [`triage`](crate::triage) has found that a designer can let it be.
    pub needs_action: bool,
}

impl Problem {
    pub(crate) fn new(
        code: Code,
        severity: Severity,
        ruleset: Ruleset,
        at: Option<Pos>,
        message: String,
    ) -> Self {
        Self {
            code,
            severity,
            rulesets: vec![ruleset],
            at,
            tick: None,
            message,
            fix: None,
            needs_action: true,
        }
    }
}

/// A severity for each ruleset, in the order of [`Ruleset::ALL`]; `None` where it is no problem.
pub(crate) type Grades = [Option<Severity>; 4];

pub(crate) const NO: Option<Severity> = None;
pub(crate) const NOTE: Option<Severity> = Some(Severity::Note);
pub(crate) const WARN: Option<Severity> = Some(Severity::Warning);
pub(crate) const ERROR: Option<Severity> = Some(Severity::Error);

/// The problems found so far, under the rulesets being checked.
pub(crate) struct Findings<'a> {
    rulesets: &'a [Ruleset],
    pub(crate) problems: Vec<Problem>,
}

impl<'a> Findings<'a> {
    pub(crate) fn new(rulesets: &'a [Ruleset]) -> Self {
        Self {
            rulesets,
            problems: Vec::new(),
        }
    }

    pub(crate) fn cares_for(&self, grades: Grades) -> bool {
        self.rulesets
            .iter()
            .any(|&ruleset| grades[ruleset as usize].is_some())
    }

    /// Adds a problem if any checked ruleset has it.
    pub(crate) fn add(
        &mut self,
        code: Code,
        grades: Grades,
        at: impl Into<Option<Pos>>,
        message: impl Into<String>,
    ) {
        self.add_fixable(code, grades, at, message, None);
    }

    pub(crate) fn add_fixable(
        &mut self,
        code: Code,
        grades: Grades,
        at: impl Into<Option<Pos>>,
        message: impl Into<String>,
        fix: impl Into<Option<Fix>>,
    ) {
        let applies = |ruleset: &Ruleset| {
            self.rulesets.contains(ruleset) && grades[*ruleset as usize].is_some()
        };
        let rulesets: Vec<_> = Ruleset::ALL.into_iter().filter(applies).collect();
        if let Some(severity) = rulesets
            .iter()
            .filter_map(|&ruleset| grades[ruleset as usize])
            .max()
        {
            self.problems.push(Problem {
                code,
                severity,
                rulesets,
                at: at.into(),
                tick: None,
                message: message.into(),
                fix: fix.into(),
                needs_action: true,
            });
        }
    }
}

/// The cell, unless it is off a DAT map.
pub(crate) fn on_map(pos: Pos) -> Option<Pos> {
    Size::CC1.contains(pos).then_some(pos)
}
