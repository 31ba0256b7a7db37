//! A set of levels.

use crate::{Level, Ruleset};

/// Levels in playing order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// The set's name, or empty.
    pub name: String,
    /// The ruleset that the set asks for.
    pub ruleset: Ruleset,
    /// The levels.
    pub levels: Vec<Level>,
}

impl Pack {
    /// A set with no name and no levels.
    pub fn new(ruleset: Ruleset) -> Self {
        Self {
            name: String::new(),
            ruleset,
            levels: Vec::new(),
        }
    }
}
