//! Passwords and levels that a set has twice.

use std::collections::HashMap;

use chipwright_level::{Board, Pack};

use crate::{
    Code, Problem, Severity,
    likeness::{Index, Layout},
};

/// Maps that have this share in common are nearly the same.
const NEARLY: f32 = 0.85;

/// For each level, what it repeats of an earlier one. The time is about linear in the size of the set.
pub fn repeats(pack: &Pack) -> Vec<Vec<Problem>> {
    let (mut passwords, mut boards, mut earlier) =
        (HashMap::new(), HashMap::new(), Index::default());
    let mut all = Vec::new();
    for (position, level) in (1..).zip(&pack.levels) {
        let mut found = Vec::new();
        if matches!(level.board, Board::Cc1(_)) && !level.password.is_empty() {
            let first = *passwords.entry(&level.password).or_insert(position);
            if first != position {
                let message = format!("level {first} has the password {} too", level.password);
                found.push((Code::RepeatedPassword, message));
            }
        }
        let first = *boards.entry(&level.board).or_insert(position);
        if first != position {
            found.push((
                Code::RepeatedLevel,
                format!("the map is that of level {first}"),
            ));
        } else {
            let layout = Layout::of(level);
            match earlier.like(&layout, NEARLY).first() {
                Some(&(other, 1.0, way)) => found.push((
                    Code::RepeatedLevel,
                    format!("the tiles lie as in level {other}{}", way.in_words()),
                )),
                Some(&(other, _, way)) => found.push((
                    Code::SimilarLevel,
                    format!("the tiles lie nearly as in level {other}{}", way.in_words()),
                )),
                None => {}
            }
            earlier.add(position, layout);
        }
        let ruleset = pack.ruleset_for(level);
        let problem =
            |(code, message)| Problem::new(code, Severity::Warning, ruleset, None, message);
        all.push(found.into_iter().map(problem).collect());
    }
    all
}
