//! Finding what a file has lost, by reading it back and comparing it with what went in.

use std::collections::{BTreeMap, HashSet};

use chipwright_formats::{
    Fault,
    c2g::{self, steam_part},
    c2m, ccx,
    text::{comments, unused_parts},
};
use chipwright_level::{Board, Level, Pack, Ruleset, Story};

use super::{Encoded, Loss, Losses, SetFormat, boards, routes, zip};
use crate::{
    error::some_of,
    set::read_among,
    tree::{Tree, has_extension},
};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
}

/// A script has only pages between levels, so one level's epilogue is the next one's prologue.
fn pages(pack: &Pack) -> Vec<(usize, &String)> {
    let mut pages = Vec::new();
    for (index, level) in pack.levels.iter().enumerate() {
        pages.extend(level.story.prologue.iter().map(|page| (index, page)));
        pages.extend(level.story.epilogue.iter().map(|page| (index + 1, page)));
    }
    pages.retain(|(_, page)| !page.trim().is_empty());
    pages
}

/// Whether each page that is still in a story has the style that it had, and the level its flags.
fn is_styled_alike(was: &Story, is: &Story) -> bool {
    let (old, new) = (
        was.markup.clone().unwrap_or_default(),
        is.markup.clone().unwrap_or_default(),
    );
    let mut in_use = old
        .pages
        .iter()
        .filter(|page| was.prologue.contains(&page.text) || was.epilogue.contains(&page.text));
    old.attributes == new.attributes && in_use.all(|page| new.pages.contains(page))
}

/// Whether two sets agree in all that a script says.
pub(super) fn same_script(a: &Pack, b: &Pack) -> bool {
    let same = |(a, b): (&Level, &Level)| {
        (&a.path, a.number, steam_part(a.setting), &a.story.music)
            == (&b.path, b.number, b.setting, &b.story.music)
    };
    (&a.name, &a.author, &a.description, &a.copyright)
        == (&b.name, &b.author, &b.description, &b.copyright)
        && a.levels.len() == b.levels.len()
        && a.levels.iter().zip(&b.levels).all(same)
        && pages(a) == pages(b)
}

/// What the scripts, CCX file and zip of `pack` had, that `again` no longer has.
pub(super) fn compare_sources(
    pack: &Pack,
    again: &Pack,
    losses: &mut Vec<Loss>,
    notes: &mut Vec<Loss>,
) -> Result<(), Fault> {
    for (path, bytes) in pack
        .sources
        .scripts
        .iter()
        .filter(|script| !again.sources.scripts.contains(script))
    {
        let script = c2g::read(bytes)?.value;
        let left_out = |what, line| {
            Loss::of_set(format!(
                "{path} is not copied, so {what} left out, the first on line {line}"
            ))
        };
        losses.extend(
            script
                .first_jump
                .map(|line| left_out("its jumps and conditions are", line)),
        );
        notes.extend(
            script
                .first_extra
                .map(|line| left_out("its music for pages and its playback settings are", line)),
        );
    }
    if pack.sources.ccx != again.sources.ccx
        && pack.sources.ccx.as_deref().is_some_and(ccx::has_remarks)
    {
        notes.push(Loss::of_set(format!(
            "the comments and unknown elements in the CCX file of {} are left out",
            pack.name
        )));
    }
    let kept = zip::other_members(again)?;
    let is_read = |path: &str| {
        let is_named_alike = path.to_lowercase().contains(&pack.name.to_lowercase());
        pack.sources.scripts.iter().any(|script| script.0 == path)
            || is_named_alike
                && has_extension(
                    path,
                    &["dat", "ccl", "cwpack", "ccx", "dac", "tws", "cwroute"],
                )
    };
    let mut members = zip::other_members(pack)?;
    members.retain(|path, _| !kept.contains_key(path) && !is_read(path));
    if !members.is_empty() {
        notes.push(Loss::of_set(format!(
            "the zip's other files are left out: {}",
            some_of(members.keys())
        )));
    }
    let is_loose = |music: &&String| {
        music.contains('.') && pack.sources.archive.is_none() && !pack.sources.scripts.is_empty()
    };
    let tracks: Vec<_> = pack
        .levels
        .iter()
        .map(|level| &level.story.music)
        .filter(is_loose)
        .collect();
    if !tracks.is_empty() {
        notes.push(Loss::of_set(format!(
            "the music files are not copied: {}",
            some_of(tracks.iter())
        )));
    }
    Ok(())
}

/// Adds what a level has lost that matters to play, and gives what else it has lost.
fn compare_level(
    given: &Level,
    fitted: &Level,
    again: &Level,
    format: SetFormat,
    losses: &mut Losses,
) -> Vec<&'static str> {
    let is_steam = matches!(format, SetFormat::C2m | SetFormat::Zip);
    let mut text = |name: &str, was: &str, is: &str| {
        if !was.is_empty() && was != is {
            losses.add(None, format!("the {name} becomes {is:?}"));
        }
    };
    text("title", &fitted.title, &again.title);
    text("author", &fitted.author, &again.author);
    text("hint", &fitted.hint, &again.hint);
    // A C2M has its password in its notes, which are part of its board.
    text(
        "password",
        if is_steam { "" } else { &fitted.password },
        &again.password,
    );
    let changed = [
        (
            fitted.time_limit != again.time_limit,
            "the time limit is not kept",
        ),
        (
            fitted.board != again.board,
            "the map or its notes do not read back the same",
        ),
        (
            given.number != again.number && format != SetFormat::C2m,
            "the level's number is not kept",
        ),
        (
            steam_part(given.setting) != steam_part(again.setting)
                && c2m::unknown_tiles(given).is_empty(),
            "the keys, tools or other start that its script gives are not kept",
        ),
    ];
    changed
        .iter()
        .filter(|change| change.0)
        .for_each(|change| losses.add(None, change.1));
    let kept = c2m::unknown_tiles(again);
    for (at, code) in c2m::unknown_tiles(given)
        .into_iter()
        .filter(|tile| !kept.contains(tile))
    {
        losses.add(at, format!("the unknown tile {code:02X} is left out"));
    }
    let plays_alike =
        given.board == again.board && steam_part(given.setting) == steam_part(again.setting);
    for (replay, written) in fitted.solutions.iter().zip(&again.solutions) {
        if !plays_alike || replay != written {
            routes::compare(
                (given, replay),
                (again, written),
                "the level or its route changes in this format",
                losses,
            );
        }
    }
    if again.solutions.len() < fitted.solutions.len() {
        losses.add(None, "a solution does not read back");
    }

    let options = |level: &Level| match boards::as_steam_level(level)?.board {
        Board::Cc2(board) => Some(board.options),
        Board::Cc1(_) => None,
    };
    let (was, is) = (&given.story, &again.story);
    let gone = [
        (
            given.number != again.number && format == SetFormat::C2m,
            "the level's number",
        ),
        (
            matches!(&given.board, Board::Cc2(board) if board.options != Default::default())
                && options(given) != options(again),
            "the Steam options",
        ),
        (
            !given.credit().is_empty() && fitted.credit() != again.credit(),
            "the author's name",
        ),
        (!was.music.is_empty() && was.music != is.music, "the music"),
        (
            was.unfit_for != is.unfit_for,
            "the rulesets marked as not working",
        ),
        (
            !is_styled_alike(was, is),
            "the CCX file's markup, colours and flags",
        ),
        (
            unused_parts(given) != unused_parts(again),
            "the fields and sections that chipwright does not use",
        ),
    ];
    gone.iter()
        .filter(|gone| gone.0)
        .map(|gone| gone.1)
        .collect()
}

/// Reads `encoded` back, and adds to its losses and notes. `fitted` is `pack` with the changes that are listed already.
pub(super) fn compare(
    pack: &Pack,
    fitted: &Pack,
    format: SetFormat,
    encoded: &mut Encoded,
) -> Result<(), Fault> {
    let story = encoded.story.as_deref().map(|bytes| ("set.ccx", bytes));
    let again = read_among("set.out", &encoded.bytes, &Tree::loose(story.as_slice()))
        .map_err(|error| {
            Fault::new(format!(
                "what would be written cannot be read back: {}",
                error.fault
            ))
        })?
        .value;
    if again.levels.len() != pack.levels.len() {
        return Err(Fault::new(format!(
            "what would be written reads back as {} levels, not {}",
            again.levels.len(),
            pack.levels.len()
        )));
    }
    let Encoded { losses, notes, .. } = encoded;
    let mut gone = BTreeMap::<_, Vec<usize>>::new();
    for (index, ((given, fitted), again)) in pack
        .levels
        .iter()
        .zip(&fitted.levels)
        .zip(&again.levels)
        .enumerate()
    {
        for what in compare_level(
            given,
            fitted,
            again,
            format,
            &mut Losses { all: losses, index },
        ) {
            gone.entry(what).or_default().push(index + 1);
        }
    }
    for (what, levels) in gone {
        let which = match levels[..] {
            [_] if pack.levels.len() == 1 => String::new(),
            _ if levels.len() == pack.levels.len() => " of every level".into(),
            [only] => format!(" of level {only}"),
            _ => format!(" of levels {}", some_of(levels.iter())),
        };
        notes.push(Loss::of_set(format!(
            "this format has no place for {what}{which}"
        )));
    }

    // A lone C2M is one level out of its set, and is not expected to hold the rest.
    let is_lone = format == SetFormat::C2m;
    let mut of_set = Vec::new();
    let has_name = matches!(format, SetFormat::Zip | SetFormat::Text);
    let about = |pack: &Pack| [&pack.description, "\n", &pack.copyright].concat();
    let texts = [
        (
            "name",
            if has_name { &pack.name } else { "" },
            again.name.as_str(),
        ),
        ("author", &pack.author, &again.author),
        ("description", &about(pack), &about(&again)),
    ];
    for (name, _, is) in texts
        .iter()
        .filter(|(_, was, is)| !was.trim().is_empty() && !words(was).eq(words(is)))
    {
        of_set.push(Loss::of_set(match is.trim() {
            "" => format!("the set's {name} is left out"),
            is => format!("the set's {name} becomes {is:?}"),
        }));
    }
    let kept: HashSet<(usize, Vec<&str>)> = pages(&again)
        .into_iter()
        .map(|(gap, page)| (gap, words(page).collect()))
        .collect();
    for (gap, page) in pages(pack)
        .into_iter()
        .filter(|(gap, page)| !kept.contains(&(*gap, words(page).collect())))
    {
        let how = match page.contains('"') {
            _ if is_lone => "is left out",
            true => "has its double quotes changed to single ones, since a script cannot hold them",
            false => "does not read back the same",
        };
        of_set.push(Loss::of_level(
            gap.min(pack.levels.len() - 1),
            format!("the story page {:?} {how}", format!("{page:.30}")),
        ));
    }
    if let (Some(last), None, false) = (pack.last_level, again.last_level, is_lone) {
        of_set.push(Loss::of_set(format!(
            "level {last} is no longer marked as the set's last"
        )));
    }
    if pack.ruleset == Ruleset::LynxPedantic && again.ruleset == Ruleset::Lynx {
        notes.push(Loss::of_set(
            "a DAT cannot ask for pedantic Lynx, so it asks for Lynx",
        ));
    }
    if let (Some(Ok(old)), Some(Ok(new))) = (
        pack.origin.as_deref().map(str::from_utf8),
        again.origin.as_deref().map(str::from_utf8),
    ) && let Some(comment) = lost_comment(old, new).filter(|_| format == SetFormat::Text)
    {
        notes.push(Loss::of_set(format!(
            "some comments are left out, the first being `{comment:.60}`"
        )));
    }
    if is_lone {
        notes.extend(of_set);
        return Ok(());
    }
    losses.extend(of_set);
    compare_sources(pack, &again, losses, notes)
}

/// The first comment of one text that another lacks.
pub(crate) fn lost_comment<'a>(old: &'a str, new: &str) -> Option<&'a str> {
    // A line that has become a comment has the comment that it had at its end.
    let kept: HashSet<&str> = comments(new)
        .flat_map(|comment| [comment].into_iter().chain(comments(&comment[2..])))
        .collect();
    comments(old).find(|comment| !kept.contains(comment))
}
