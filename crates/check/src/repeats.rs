//! Passwords and levels that a set has twice.

use std::collections::HashMap;

use chipwright_level::{Board, Pack};

use crate::{
    Code, Problem, Severity,
    likeness::{Census, Index, Layout},
};

/// Maps that have this share in common are nearly the same.
const NEARLY: f32 = 0.85;

/// Up to this many levels, it is quicker to sift the earlier ones by their counts of tiles than to index them all.
const FEW: usize = 16;

/// For each level, what it repeats of an earlier one. The time is about linear in the size of the set.
pub fn repeats(pack: &Pack) -> Vec<Vec<Problem>> {
    repeats_of(pack, &Vec::from_iter(0..pack.levels.len()))
}

/// [`repeats`] for the levels with these indices alone, in the same order. It looks no further into
/// the set than the last of them.
pub fn repeats_of(pack: &Pack, chosen: &[usize]) -> Vec<Vec<Problem>> {
    let mut all: HashMap<usize, Vec<Problem>> =
        chosen.iter().map(|&index| (index, Vec::new())).collect();
    let few = (chosen.len() <= FEW).then(|| {
        let levels = chosen.iter().filter_map(|&index| pack.levels.get(index));
        Vec::from_iter(levels.map(Census::of))
    });
    let (mut passwords, mut boards, mut earlier) =
        (HashMap::new(), HashMap::new(), Index::default());
    let count = chosen.iter().max().map_or(0, |last| last + 1);
    for (position, level) in (1..=count).zip(&pack.levels) {
        let mut found = Vec::new();
        if matches!(level.board, Board::Cc1(_)) && !level.password.is_empty() {
            let first = *passwords.entry(&level.password).or_insert(position);
            if first != position {
                let message = format!("level {first} has the password {} too", level.password);
                found.push((Code::RepeatedPassword, message));
            }
        }
        let (census, problems) = (Census::of(level), all.get_mut(&(position - 1)));
        let may_match = |few: &Vec<Census>| few.iter().any(|other| other.allows(&census, NEARLY));
        if !few.as_ref().is_none_or(may_match) {
            continue;
        }
        let first = *boards.entry(&level.board).or_insert(position);
        if first != position {
            found.push((
                Code::RepeatedLevel,
                format!("the map is that of level {first}"),
            ));
        } else {
            let layout = Layout::new(census);
            let like = problems.as_ref().map(|_| earlier.like(&layout, NEARLY));
            match like.unwrap_or_default().first() {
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
        if let Some(problems) = problems {
            problems.extend(found.into_iter().map(problem));
        }
    }
    chosen.iter().map(|index| all[index].clone()).collect()
}
