//! Writing a text pack, leaving out whatever a reader would assume.

use std::{collections::HashMap, fmt::Write};

use chipwright_level::{
    Board, Level, Pack, Pos, Ruleset, Size,
    cc1::{self, Link, Stack, Tile},
    cc2,
};

use super::{
    amend,
    entries::{write_text, write_wrapped},
    grid, kept,
    names::Named,
    pack::{BLOBS, Document, VIEWS, read, read_document, usual_board},
    setting,
    solution::{self, Conditions},
    story,
};
use crate::c2g::{setting_alone, steam_part};

/// Writes a pack. If it was read from text, each level that has not changed keeps its text as it was
/// typed, comments included.
pub fn write(pack: &Pack) -> String {
    write_over(pack, |_| {})
}

/// Like [`write`], for a caller that changed the pack on reading it: `prepare` does the same to the
/// text that the pack came from, so that those changes do not count as edits.
pub fn write_over(pack: &Pack, prepare: impl FnOnce(&mut Document)) -> String {
    let origin = pack
        .origin
        .as_deref()
        .and_then(|bytes| std::str::from_utf8(bytes).ok());
    let old = origin.and_then(|text| Some((text, read_document(text).ok()?)));
    let Some((text, mut old)) = old else {
        return write_afresh(pack);
    };
    let is_numbered = |was: usize, level: &Level| level.number as usize != was + 1;
    prepare(&mut old);
    let same_header = header(pack) == header(&old.pack);
    let mut out = text[..old.spans[0].start].to_owned();
    if !same_header {
        out = header(pack) + &whole_comments(&out);
    }
    let opening = out.clone();
    let mut titled: HashMap<&str, Vec<usize>> = HashMap::new();
    for (was, level) in old.pack.levels.iter().enumerate() {
        titled.entry(&level.title).or_default().push(was);
    }
    for (index, level) in pack.levels.iter().enumerate() {
        let is_same = |was: &usize| {
            old.pack
                .levels
                .get(*was)
                .is_some_and(|old| same_apart_from_solutions(level, old))
        };
        let namesakes = titled
            .get(level.title.as_str())
            .map_or(&[][..], Vec::as_slice);
        // A level's text depends on the shared legend and on its place, so one that has moved is read back in context.
        let reads_back = |&was: &usize| {
            let alone = read(&[&opening, &text[old.spans[was].clone()]].concat());
            let alone = alone.ok().and_then(|mut pack| pack.levels.pop());
            !is_numbered(was, &old.pack.levels[was])
                && !is_numbered(index, level)
                && alone.is_some_and(|alone| {
                    same_apart_from_solutions(&alone, level) && alone.number == 1
                })
        };
        let kept =
            if same_header && is_same(&index) && old.pack.levels[index].number == level.number {
                Some(index)
            } else {
                namesakes.iter().copied().find(is_same).filter(reads_back)
            };
        if !out.ends_with('\n') {
            out.push('\n');
        }
        if let Some(was) = kept {
            out += &with_solutions(text, &old, was, level);
            continue;
        }
        let same_map = old
            .pack
            .levels
            .get(index)
            .is_some_and(|old| old.board == level.board);
        let was = match namesakes {
            [only] => Some(*only),
            _ => (same_map || namesakes.contains(&index)).then_some(index),
        };
        out.push('\n');
        out.extend(was.map(|was| whole_comments(&text[old.spans[was].clone()])));
        write_level(&mut out, pack, index);
    }
    out.push_str(&text[old.spans.last().map_or(0, |last| last.end)..]);
    drop(old);
    // A shared legend or an indented file can clash with a level written afresh.
    let same_map = |(a, b): (&Level, &Level)| a.board == b.board && a.number == b.number;
    match read(&out) {
        Ok(mixed)
            if mixed.levels.len() == pack.levels.len()
                && mixed.levels.iter().zip(&pack.levels).all(same_map) =>
        {
            out
        }
        _ => write_afresh(pack),
    }
}

/// The comments that have lines of their own.
fn whole_comments(text: &str) -> String {
    let comments = text
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("// "));
    comments.flat_map(|line| [line, "\n"]).collect()
}

/// An old level's text, with the solutions that `level` has.
fn with_solutions(text: &str, old: &Document, was: usize, level: &Level) -> String {
    let span = old.spans[was].clone();
    let had: Vec<_> = old.solution_lines[was]
        .iter()
        .cloned()
        .zip(&old.pack.levels[was].solutions)
        .collect();
    let heading = text[span.clone()]
        .lines()
        .find(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"));
    let place = (span.end, amend::margin_at(heading.unwrap_or_default(), 0));
    amend::apply(
        text,
        span,
        amend::solutions(text, &had, &level.solutions, place, Conditions::Unusual),
    )
}

fn same_apart_from_solutions(a: &Level, b: &Level) -> bool {
    (&a.title, &a.author, &a.password, &a.hint, a.time_limit)
        == (&b.title, &b.author, &b.password, &b.hint, b.time_limit)
        && (&a.story, steam_part(a.setting), &a.board)
            == (&b.story, steam_part(b.setting), &b.board)
}

fn has_start(level: &Level) -> bool {
    steam_part(level.setting) != setting_alone(level)
}

fn write_afresh(pack: &Pack) -> String {
    let mut out = header(pack);
    for index in 0..pack.levels.len() {
        out.push('\n');
        write_level(&mut out, pack, index);
    }
    out
}

fn write_given(out: &mut String, texts: &[(&str, &String)]) {
    for (key, text) in texts.iter().filter(|(_, text)| !text.is_empty()) {
        write_text(out, key, text);
    }
}

fn write_if(out: &mut String, unusual: bool, key: &str, value: impl std::fmt::Display) {
    if unusual {
        let _ = writeln!(out, "{key}: {value}");
    }
}

fn header(pack: &Pack) -> String {
    // The oldest version that will do, so that as many programs as possible can read it.
    let needs_2 = |level: &Level| has_start(level) || story::needs_version_2(&level.story);
    let version = 1 + u8::from(pack.levels.iter().any(needs_2));
    let mut out = format!("chipwright pack {version}\n");
    write_given(
        &mut out,
        &[
            ("name", &pack.name),
            ("author", &pack.author),
            ("description", &pack.description),
            ("copyright", &pack.copyright),
        ],
    );
    write_if(&mut out, true, "ruleset", pack.ruleset);
    write_if(
        &mut out,
        pack.last_level.is_some(),
        "last-level",
        pack.last_level.unwrap_or(0),
    );
    write_if(&mut out, pack.ice_blocks, "ice-blocks", "yes");
    out
}

fn write_level(out: &mut String, pack: &Pack, index: usize) {
    let level = &pack.levels[index];
    write_text(out, "level", &level.title);
    write_if(
        out,
        level.number as usize != index + 1,
        "number",
        level.number,
    );
    write_given(
        out,
        &[
            ("author", &level.author),
            ("credit", &level.story.author),
            ("password", &level.password),
        ],
    );
    write_if(out, level.time_limit != 0, "time", level.time_limit);
    write_given(out, &[("hint", &level.hint)]);
    if has_start(level) {
        write_wrapped(
            out,
            "start",
            setting::words(level.setting).iter().map(String::as_str),
        );
    }
    match &level.board {
        Board::Cc1(board) => {
            write_if(out, pack.ruleset == Ruleset::Steam, "game", "cc1");
            write_cc1(out, board);
        }
        Board::Cc2(board) => {
            write_if(out, pack.ruleset != Ruleset::Steam, "game", "cc2");
            write_cc2(out, board);
        }
    }
    story::write(out, &level.story);
    kept::write(out, level);
    for replay in &level.solutions {
        solution::write(out, replay, Conditions::Unusual, true);
    }
}

fn write_cc1(out: &mut String, board: &cc1::Board) {
    let size = Size::CC1;
    let cells: Vec<Stack> = size.cells().filter_map(|pos| board.stack(pos)).collect();
    let usual = usual_board(&cells);
    write_if(
        out,
        board.chips_needed != usual.chips_needed,
        "chips",
        board.chips_needed,
    );

    // The grid is the box around all that differs from the last cell, and one cell more.
    let fill = cells[size.area() - 1];
    let drawn = || size.cells().filter(|&pos| cells[size.index(pos)] != fill);
    let low = |of: fn(Pos) -> u8| drawn().map(of).min().unwrap_or(0).saturating_sub(1);
    let high = |of: fn(Pos) -> u8| (drawn().map(of).max().unwrap_or(0) + 1).min(31);
    let (from, to) = (
        Pos::new(low(|pos| pos.x), low(|pos| pos.y)),
        Pos::new(high(|pos| pos.x), high(|pos| pos.y)),
    );
    let is_whole = (from, to) == (Pos::new(0, 0), Pos::new(31, 31));
    write_if(
        out,
        !is_whole
            && fill
                != Stack {
                    upper: Tile::Wall,
                    lower: Tile::Floor,
                },
        "fill",
        fill.describe(),
    );
    let head = if from == Pos::new(0, 0) {
        "map".into()
    } else {
        format!("map at {},{}", from.x, from.y)
    };
    grid::write(out, &head, size, &cells, from, to);

    let cell = |pos: &Pos| format!("{},{}", pos.x, pos.y);
    let link = |link: &Link| format!("{}->{}", cell(&link.button), cell(&link.target));
    let lists: [(&str, bool, Vec<String>); 3] = [
        (
            "traps",
            board.traps != usual.traps,
            board.traps.iter().map(link).collect(),
        ),
        (
            "cloners",
            board.cloners != usual.cloners,
            board.cloners.iter().map(link).collect(),
        ),
        (
            "monsters",
            board.monsters != usual.monsters,
            board.monsters.iter().map(cell).collect(),
        ),
    ];
    for (key, _, words) in lists.iter().filter(|list| list.1) {
        write_wrapped(
            out,
            key,
            words
                .iter()
                .map(String::as_str)
                .chain(words.is_empty().then_some("none")),
        );
    }
}

fn write_cc2(out: &mut String, board: &cc2::Board) {
    let (options, usual, size) = (board.options, cc2::Options::default(), board.size());
    board
        .hints
        .iter()
        .for_each(|hint| write_text(out, "extra-hint", hint));
    write_given(out, &[("notes", &board.notes)]);
    write_if(
        out,
        options.view != usual.view,
        "view",
        VIEWS[options.view as usize].0,
    );
    write_if(
        out,
        options.blobs != usual.blobs,
        "blobs",
        BLOBS[options.blobs as usize].0,
    );
    write_if(out, options.hide_logic, "hide-logic", "yes");
    write_if(out, options.cc1_boots, "cc1-boots", "yes");
    write_if(out, options.jet_life != 0, "jet-life", options.jet_life);
    grid::write(
        out,
        "map",
        size,
        board.cells(),
        Pos::new(0, 0),
        Pos::new(size.width - 1, size.height - 1),
    );
}
