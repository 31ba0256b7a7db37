//! Whether a new file holds all that an old one did. In doubt it does not, and the old one gets a backup.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use chipwright_formats::{
    FileKind,
    c2g::steam_part,
    ccx, decode_text,
    text::{route, unused_parts},
    tws,
};
use chipwright_level::{Board, Level, Pack, Ruleset};

use crate::{
    convert::{read_back::lost_comment, zip::other_members},
    open_set, read_set,
    solution_file::routes_of_set,
};

pub(super) fn holds_all(new: &[u8], old: &[u8]) -> bool {
    let kind = FileKind::of(old);
    let holds =
        || match kind.clone().ok().filter(|_| kind == FileKind::of(new))? {
            FileKind::Tws => {
                let (new, old) = (tws::read(new).ok()?.value, tws::read(old).ok()?);
                let held: HashSet<_> = new
                    .records
                    .iter()
                    .flat_map(|record| {
                        [
                            (record.password, record.replay.as_ref()),
                            (record.password, None),
                        ]
                    })
                    .collect();
                Some(
                    old.warnings.is_empty()
                        && old.value.records.iter().all(|record| {
                            held.contains(&(record.password, record.replay.as_ref()))
                        }),
                )
            }
            FileKind::TextRoute => {
                let (new, old) = (decode_text(new), decode_text(old));
                let (routes, had) = (
                    route::read(&new).ok()?.routes,
                    route::read(&old).ok()?.routes,
                );
                let key = |route: &route::Route| {
                    (
                        route.level.title.clone(),
                        route.replay.ruleset,
                        route.replay.start,
                        route.replay.moves.clone(),
                    )
                };
                let held: HashSet<_> = routes.iter().map(key).collect();
                Some(
                    had.iter().all(|route| held.contains(&key(route)))
                        && lost_comment(&old, &new).is_none(),
                )
            }
            kind @ (FileKind::Dat | FileKind::C2m | FileKind::Zip | FileKind::TextPack) => {
                let has_comments = kind != FileKind::TextPack
                    || lost_comment(&decode_text(old), &decode_text(new)).is_none();
                let (new, old) = (read_set("set", new).ok()?.value, read_set("set", old).ok()?);
                Some(has_comments && old.warnings.is_empty() && set_holds_all(&new, &old.value)?)
            }
            _ => None,
        };
    new == old || holds() == Some(true)
}

fn set_holds_all(new: &Pack, old: &Pack) -> Option<bool> {
    let mut titled: HashMap<&str, Vec<&Level>> = HashMap::new();
    for level in &new.levels {
        titled.entry(&level.title).or_default().push(level);
    }
    let is_held = |old: &Level| {
        let holds = |new: &&Level| {
            (
                &new.author,
                &new.password,
                &new.hint,
                new.time_limit,
                &new.board,
            ) == (
                &old.author,
                &old.password,
                &old.hint,
                old.time_limit,
                &old.board,
            ) && (&new.story, steam_part(new.setting), unused_parts(new))
                == (&old.story, steam_part(old.setting), unused_parts(old))
                && old
                    .solutions
                    .iter()
                    .all(|replay| new.solutions.contains(replay))
        };
        titled
            .get(old.title.as_str())
            .is_some_and(|namesakes| namesakes.iter().any(holds))
    };
    let texts = |pack: &Pack| {
        [&pack.name, &pack.author, &pack.description, &pack.copyright].map(String::clone)
    };
    let members = other_members(new).ok()?;
    Some(
        old.levels.iter().all(is_held)
            && old.ice_blocks == new.ice_blocks
            && texts(old)
                .iter()
                .zip(texts(new))
                .all(|(old, new)| old.is_empty() || *old == new)
            && other_members(old)
                .ok()?
                .iter()
                .all(|(path, bytes)| members.get(path) == Some(bytes)),
    )
}

/// Whether an old CCX file has the words and flags of a new one that has no markup of its own.
pub(super) fn story_holds_all(old: &[u8], new: &[u8]) -> bool {
    let told = |bytes| {
        let count = [old, new]
            .into_iter()
            .flat_map(ccx::read)
            .flat_map(|ccx| ccx.levels)
            .map(|level| level.position)
            .max();
        let mut pack = Pack::new(Ruleset::Ms);
        let blank = Level::new(Board::Cc2(chipwright_level::cc2::Board::new(
            chipwright_level::Size::new(1, 1),
        )));
        pack.levels = vec![blank; count.unwrap_or(0).min(u16::MAX.into()) + 1];
        ccx::apply(bytes, &mut pack).ok()?;
        pack.sources.ccx = None;
        Some(pack)
    };
    told(old).zip(told(new)).is_some_and(|(mut old, new)| {
        old.levels
            .iter_mut()
            .for_each(|level| level.story.markup = None);
        old == new
    })
}

/// Whether a route file has nothing but routes that the DAT at this path, as it is now, is opened with.
pub(super) fn is_only_routes_to(routes: &[u8], dat: &Path) -> bool {
    let read = open_set(dat).and_then(|set| routes_of_set("", routes, &set.value));
    read.is_ok_and(|read| read.warnings.is_empty())
        && lost_comment(&decode_text(routes), "").is_none()
}
