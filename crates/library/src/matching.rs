//! Finding the level that a solution is for.

use std::collections::{HashMap, HashSet};

use chipwright_formats::{
    dat::{self, Password},
    text::route::{LevelName, Route, Routes},
    tws::{self, Record, Tws},
};
use chipwright_level::Pack;

use crate::solutions::win;

/// The levels of a set by the passwords under which a TWS file may know them.
pub(crate) struct Passwords<'a> {
    pack: &'a Pack,
    pub(crate) of_level: Vec<Password>,
    levels: HashMap<[u8; 4], Vec<usize>>,
    numbered: HashMap<([u8; 4], u32), usize>,
    /// By number, the levels whose passwords are made up, and so change when they are edited.
    made_up: HashMap<u32, usize>,
}

impl<'a> Passwords<'a> {
    pub(crate) fn of(pack: &'a Pack) -> Self {
        let (mut levels, mut numbered, mut made_up) =
            (HashMap::<_, Vec<_>>::new(), HashMap::new(), HashMap::new());
        let of_level = dat::passwords_in_full(pack);
        for (index, (level, password)) in pack.levels.iter().zip(&of_level).enumerate() {
            let older = password
                .by_position
                .as_ref()
                .filter(|&word| *word != password.saved);
            for word in [&password.saved]
                .into_iter()
                .chain(older)
                .map(|word| tws::password_bytes(word))
            {
                levels.entry(word).or_default().push(index);
                numbered.entry((word, level.number)).or_insert(index);
            }
            numbered.entry(([0; 4], level.number)).or_insert(index);
            if password.by_position.is_some() {
                made_up.entry(level.number).or_insert(index);
            }
        }
        Self {
            pack,
            of_level,
            levels,
            numbered,
            made_up,
        }
    }

    fn wins(&self, record: &Record, index: usize) -> bool {
        record
            .replay
            .as_ref()
            .is_some_and(|replay| win(&self.pack.levels[index], replay).is_some())
    }

    fn by_number(&self, record: &Record) -> Option<usize> {
        self.numbered
            .get(&(record.password, record.number.into()))
            .copied()
    }

    /// Where levels share the password, the solution belongs to the one that it wins, unless that is `taken`.
    fn by_password(&self, record: &Record, taken: &HashSet<usize>) -> Option<usize> {
        const MOST_TRIED: usize = 32;
        let numbered = self.by_number(record);
        match self
            .levels
            .get(&record.password)
            .map_or(&[][..], Vec::as_slice)
        {
            [] => numbered,
            &[only] => numbered.or(Some(only)),
            sharing => {
                let free = sharing
                    .iter()
                    .copied()
                    .take(MOST_TRIED)
                    .filter(|index| !taken.contains(index));
                // Nothing need be played if the record has nowhere else to go.
                let mut likely = free.clone().next().and(numbered).into_iter().chain(free);
                likely.find(|&index| self.wins(record, index)).or(numbered)
            }
        }
    }

    /// The level of each record. One that no password matches may be for an earlier edition of a
    /// level with a made-up password: it is if it wins there, or if the rest of the file is for this set.
    pub(crate) fn levels_of(&self, file: &Tws) -> Vec<Option<usize>> {
        let numbered = file
            .records
            .iter()
            .filter_map(|record| self.by_number(record))
            .collect();
        let found: Vec<_> = file
            .records
            .iter()
            .map(|record| self.by_password(record, &numbered))
            .collect();
        let taken: HashSet<usize> = found.iter().flatten().copied().collect();
        let is_ours = 2 * taken.len() >= found.len();
        let edited = |record: &Record| {
            let index = *self.made_up.get(&record.number.into())?;
            (!taken.contains(&index) && (is_ours || self.wins(record, index))).then_some(index)
        };
        found
            .iter()
            .zip(&file.records)
            .map(|(found, record)| found.or_else(|| edited(record)))
            .collect()
    }

    /// Whether a record shows that its file is for this set. A password that any set could have
    /// at that position shows nothing, unless the solution wins.
    pub(crate) fn vouches(&self, record: &Record) -> bool {
        self.by_password(record, &HashSet::new())
            .is_some_and(|index| {
                let password = &self.of_level[index];
                let is_own = password.by_position.as_ref() != Some(&password.saved)
                    && tws::password_bytes(&password.saved) == record.password;
                is_own || self.wins(record, index)
            })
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

    /// The level of each route that is beyond doubt for this set, or why the file is another set's.
    pub(crate) fn levels_of(
        &self,
        file: &Routes,
        chosen: Option<usize>,
    ) -> Result<Vec<Option<usize>>, String> {
        let level_of = |name: &LevelName| {
            let (index, _) = self.find(name, chosen)?;
            let title = Self::key(&name.title);
            (title.is_empty() || title == Self::key(&self.pack.levels[index].title))
                .then_some(index)
        };
        let levels: Vec<_> = file
            .routes
            .iter()
            .map(|route| level_of(&route.level))
            .collect();
        let wins = |(route, index): (&Route, &Option<usize>)| {
            index.is_some_and(|index| {
                let mut replay = route.replay.clone();
                crate::settle(&self.pack.levels[index], &mut replay);
                !route.level.title.is_empty() && win(&self.pack.levels[index], &replay).is_some()
            })
        };
        // A DAT is named after its file, so a set's name alone decides little.
        let is_ours = match file.set.as_str() {
            _ if levels.is_empty() => true,
            "" => levels.iter().any(Option::is_some),
            name if name.eq_ignore_ascii_case(&self.pack.name) => true,
            _ => {
                2 * levels.iter().flatten().count() > levels.len()
                    && file.routes.iter().zip(&levels).any(wins)
            }
        };
        match (is_ours, file.set.as_str()) {
            (true, _) => Ok(levels),
            (false, "") => Err("its routes are for another set".into()),
            (false, name) => Err(format!("its routes are for another set, {name}")),
        }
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
