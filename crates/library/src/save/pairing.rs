//! Finding a set's levels in a copy of it.

use std::collections::HashMap;

use chipwright_level::{Board, Level, Pack};

use crate::convert::boards::as_steam_level;

/// Whether two levels have one map, though one may have been converted for Steam.
fn same_map(ours: &Level, theirs: &Level) -> bool {
    match (&ours.board, &theirs.board) {
        (Board::Cc1(a), Board::Cc1(b)) => a == b,
        (Board::Cc2(a), Board::Cc2(b)) => a.size() == b.size() && a.cells() == b.cells(),
        (Board::Cc1(_), Board::Cc2(_)) => {
            as_steam_level(ours).is_some_and(|ours| same_map(&ours, theirs))
        }
        (Board::Cc2(_), Board::Cc1(_)) => same_map(theirs, ours),
    }
}

/// For each of our levels, the one in another set that has its map: at the same position, or else with the same title.
pub(super) fn pair_levels(ours: &Pack, theirs: &Pack) -> Vec<Option<usize>> {
    let mut titled: HashMap<&str, Vec<usize>> = HashMap::new();
    for (place, level) in theirs.levels.iter().enumerate() {
        titled.entry(&level.title).or_default().push(place);
    }
    let pair = |(index, level): (usize, &Level)| {
        let namesakes = titled
            .get(level.title.as_str())
            .into_iter()
            .flatten()
            .copied()
            .take(64);
        let mut likely = [index.min(theirs.levels.len() - 1)]
            .into_iter()
            .chain(namesakes);
        // A level with no title is named after its file.
        let is_titled_alike = |other: &Level| {
            level.title.is_empty() || !level.title.is_ascii() || level.title == other.title
        };
        likely.find(|&place| {
            is_titled_alike(&theirs.levels[place]) && same_map(level, &theirs.levels[place])
        })
    };
    ours.levels.iter().enumerate().map(pair).collect()
}
