//! Passwords for levels that have none, since Tile World drops such a level.

use std::collections::HashSet;

use chipwright_level::{Board, Level, Pack};
use md5::{Digest, Md5};

use super::record;

const CHOICES: u64 = 26 * 26 * 26 * 26;

/// The passwords by which a solution file may know a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Password {
    /// What [`write`](super::write) stores.
    pub saved: String,
    /// Unless someone chose the password: the one that version 0.1 made up, from the position alone.
    pub by_position: Option<String>,
}

/// Every password, starting from one. The stride shares no factor with 26.
fn words_from(start: u64) -> impl Iterator<Item = String> {
    (1..=CHOICES).map(move |n| {
        let code = (n * 282_421 + start) % CHOICES;
        (0..4)
            .map(|digit| char::from(b'A' + (code / 26u64.pow(digit) % 26) as u8))
            .collect()
    })
}

/// Users' solution files depend on this number, so it must never change.
fn fingerprint(level: &Level) -> u64 {
    let mut digest = Md5::new_with_prefix(&level.title);
    match &level.board {
        Board::Cc1(board) => {
            for layer in [&board.upper, &board.lower] {
                let codes: Vec<u8> = layer
                    .tiles()
                    .iter()
                    .map(|tile| tile.code().unwrap_or(0))
                    .collect();
                digest.update(codes);
            }
        }
        Board::Cc2(board) => board
            .cells()
            .iter()
            .for_each(|cell| digest.update([cell.terrain.code()])),
    }
    let [a, b, c, d, ..]: [u8; 16] = digest.finalize().into();
    u32::from_le_bytes([a, b, c, d]).into()
}

/// Each level's password as [`write`](super::write) stores it. A new level with none gets one that
/// depends on its title and map, and that no other level of the set has.
pub fn passwords(pack: &Pack) -> Vec<String> {
    let mut taken: HashSet<String> = pack
        .levels
        .iter()
        .map(|level| level.password.clone())
        .collect();
    // Copies of one level go on along one sequence, rather than each search it from the start.
    let mut sequences = std::collections::HashMap::new();
    let password = |level: &Level| {
        if !level.password.is_empty() || record::origin_of(level).is_some() {
            return level.password.clone();
        }
        let start = fingerprint(level);
        let words = sequences.entry(start).or_insert_with(|| words_from(start));
        words
            .find(|word| taken.insert(word.clone()))
            .unwrap_or_default()
    };
    pack.levels.iter().map(password).collect()
}

/// Like [`passwords`], for matching solutions to levels.
pub fn passwords_in_full(pack: &Pack) -> Vec<Password> {
    let by_position = || words_from(90_001);
    let is_made_up = |(level, word): (&Level, String)| {
        let from_content = || words_from(fingerprint(level)).next();
        level.password.is_empty()
            || level.password == word
            || Some(&level.password) == from_content().as_ref()
    };
    let made_up: Vec<bool> = pack
        .levels
        .iter()
        .zip(by_position())
        .map(is_made_up)
        .collect();
    let chosen = pack
        .levels
        .iter()
        .zip(&made_up)
        .filter(|(_, made_up)| !**made_up);
    let chosen: HashSet<&String> = chosen.map(|(level, _)| &level.password).collect();
    let free = by_position().filter(|word| !chosen.contains(word));
    let full = |((saved, word), made_up): ((String, String), &bool)| Password {
        saved,
        by_position: made_up.then_some(word),
    };
    passwords(pack)
        .into_iter()
        .zip(free)
        .zip(&made_up)
        .map(full)
        .collect()
}
