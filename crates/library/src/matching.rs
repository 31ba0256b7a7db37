//! Finding the level that a solution is for.

use std::collections::HashMap;

use chipwright_formats::{
    dat,
    text::route::LevelName,
    tws::{self, Record},
};
use chipwright_level::Pack;

/// The levels of a set by the passwords under which a TWS file may know them.
pub(crate) struct Passwords<'a> {
    pack: &'a Pack,
    levels: HashMap<[u8; 4], Vec<usize>>,
    numbered: HashMap<([u8; 4], u32), usize>,
}

impl<'a> Passwords<'a> {
    pub(crate) fn of(pack: &'a Pack) -> Self {
        let mut passwords = Self {
            pack,
            levels: HashMap::new(),
            numbered: HashMap::new(),
        };
        // A level that had no password gains one when saved as a DAT, and its solutions may have either.
        for (index, (level, saved)) in pack.levels.iter().zip(dat::passwords(pack)).enumerate() {
            let saved = tws::password_bytes(&saved);
            passwords.levels.entry(saved).or_default().push(index);
            for password in [saved, tws::password_bytes(&level.password), [0; 4]] {
                passwords
                    .numbered
                    .entry((password, level.number))
                    .or_insert(index);
            }
        }
        passwords
    }

    pub(crate) fn level_of(&self, record: &Record) -> Option<usize> {
        let by_password = || match self.levels.get(&record.password)?[..] {
            [only] => Some(only),
            _ => None,
        };
        self.numbered
            .get(&(record.password, record.number.into()))
            .copied()
            .or_else(by_password)
    }

    pub(crate) fn has_moved(&self, record: &Record, index: usize) -> bool {
        self.pack.levels[index].number != u32::from(record.number)
    }
}

/// The levels of a set by title and by password.
pub(crate) struct Names<'a> {
    pack: &'a Pack,
    titles: HashMap<String, Vec<usize>>,
    passwords: HashMap<String, Vec<usize>>,
}

impl<'a> Names<'a> {
    pub(crate) fn of(pack: &'a Pack) -> Self {
        let mut names = Self {
            pack,
            titles: HashMap::new(),
            passwords: HashMap::new(),
        };
        for (index, level) in pack.levels.iter().enumerate() {
            names
                .titles
                .entry(Self::key(&level.title))
                .or_default()
                .push(index);
            names
                .passwords
                .entry(Self::key(&level.password))
                .or_default()
                .push(index);
        }
        names.titles.remove("");
        names.passwords.remove("");
        names
    }

    /// A file's name may have lost a title's punctuation.
    fn key(name: &str) -> String {
        name.chars()
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect()
    }

    /// The level that a route names, and whether its title or password says so too.
    pub(crate) fn find(&self, name: &LevelName, chosen: Option<usize>) -> Option<(usize, bool)> {
        let by_position = name
            .position
            .and_then(|position| position.checked_sub(1))
            .filter(|&index| index < self.pack.levels.len());
        let lists = [
            self.titles.get(&Self::key(&name.title)),
            self.passwords.get(&Self::key(&name.password)),
        ];
        let is_listed = |index: &usize| {
            lists
                .iter()
                .flatten()
                .any(|list| list.binary_search(index).is_ok())
        };
        let is_titled =
            |index: &usize| lists[0].is_none_or(|list| list.binary_search(index).is_ok());
        let unique = lists
            .iter()
            .flatten()
            .find(|list| list.len() == 1)
            .map(|list| list[0]);
        let by_name = [by_position, chosen]
            .into_iter()
            .flatten()
            .find(|index| is_listed(index) && is_titled(index))
            .or(unique);
        let only = (self.pack.levels.len() == 1 && name.position.is_none()).then_some(0);
        let is_nameless = Self::key(&name.title).is_empty();
        by_name.map(|index| (index, true)).or(by_position
            .or(chosen)
            .or(only)
            .map(|index| (index, is_nameless)))
    }
}
