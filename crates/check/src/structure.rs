//! What a DAT level needs in order to be played, won and saved (`docs/reference/invalid-tiles.md`, 4).

use chipwright_formats::{dat, fits_1252};
use chipwright_level::{
    Level, Pos, Size,
    cc1::{Board, Reserved, Tile},
};

use crate::{
    Code, Fix,
    problem::{ERROR, Findings, NO, NOTE, WARN},
};

pub(crate) const ICE_BLOCK: Tile = Tile::Reserved(Reserved::IceBlock);

/// Whether a cell has the tile in either layer. An ice block on a clone block is a clone machine.
pub(crate) fn has(board: &Board, pos: Pos, tile: Tile) -> bool {
    board
        .stack(pos)
        .is_some_and(|stack| match (stack.upper, stack.lower) {
            (ICE_BLOCK, Tile::CloneBlock(_)) if tile == Tile::CloneMachine => true,
            (upper, lower) => upper == tile || lower == tile,
        })
}

/// The cells that have the tile, in reading order.
pub(crate) fn cells_with(board: &Board, tile: Tile) -> impl Iterator<Item = Pos> {
    Size::CC1.cells().filter(move |&pos| has(board, pos, tile))
}

pub(crate) fn check(level: &Level, board: &Board, findings: &mut Findings) {
    let players: Vec<_> = Size::CC1
        .cells()
        .filter(|&pos| matches!(board.upper[pos], Tile::Chip(_)))
        .collect();
    match players[..] {
        [] => findings.add(
            Code::NoPlayer,
            [WARN, ERROR, ERROR, NO],
            None,
            "there is no Chip on top. MS usually starts him at (0, 0); Lynx refuses the level",
        ),
        [_] => {}
        [_, second, ..] => {
            let message = format!(
                "there are {} Chips. MS plays one and leaves the rest as decoys; Lynx refuses the level",
                players.len()
            );
            findings.add(
                Code::SeveralPlayers,
                [WARN, ERROR, ERROR, NO],
                second,
                message,
            );
        }
    }
    if cells_with(board, Tile::Exit).next().is_none() {
        findings.add(
            Code::NoExit,
            [ERROR; 4],
            None,
            "no cell has an exit, so the level cannot be won",
        );
    }
    let chips = board
        .upper
        .tiles()
        .iter()
        .chain(board.lower.tiles())
        .filter(|&&tile| tile == Tile::ComputerChip)
        .count() as u16;
    if board.chips_needed > chips {
        let message = format!(
            "the socket needs {} and the map holds {chips}, so it never opens. That is fine if the way out avoids it",
            board.chips_needed
        );
        findings.add_fixable(
            Code::TooFewChips,
            [WARN; 4],
            None,
            message,
            Fix::NeedChips(chips),
        );
    }
    if let Some(first) = cells_with(board, Tile::Void).next() {
        let refused = Size::CC1
            .cells()
            .any(|pos| board.lower[pos] == Tile::Void && board.upper[pos].actor().is_none());
        let (lynx, ending) = if refused {
            (ERROR, ", and Lynx refuses the level")
        } else {
            (WARN, "")
        };
        let message =
            format!("a layer stops short here. The rest is void, which nobody can enter{ending}");
        findings.add(Code::ShortLayer, [WARN, lynx, lynx, NO], first, message);
    }
    check_fields(level, board, findings);
}

fn check_fields(level: &Level, board: &Board, findings: &mut Findings) {
    if !dat::has_sound_password(level) {
        findings.add(
            Code::BadPassword,
            [WARN, WARN, WARN, NO],
            None,
            "there is no enciphered password of four characters, so Tile World drops the level",
        );
    }
    for (name, text, customary) in [("title", &level.title, 63), ("hint", &level.hint, 127)] {
        let length = text.chars().count();
        if length > customary {
            let message = format!(
                "the {name} has {length} characters; the 1992 program is safe with {customary}"
            );
            findings.add(Code::LongText, [NOTE, NO, NO, NO], None, message);
        }
    }
    if level.time_limit > 999 {
        findings.add(
            Code::LongTime,
            [NOTE, NO, NO, NO],
            None,
            format!(
                "the limit is {} seconds; the 1992 program shows three digits",
                level.time_limit
            ),
        );
    }
    let texts = [
        ("title", &level.title),
        ("hint", &level.hint),
        ("author", &level.author),
        ("password", &level.password),
    ];
    let lists = [
        ("trap connections", board.traps.len(), dat::MOST_TRAPS),
        ("clone connections", board.cloners.len(), dat::MOST_CLONERS),
        (
            "monster list entries",
            board.monsters.len(),
            dat::MOST_MONSTERS,
        ),
    ];
    for (name, count, most) in lists.into_iter().filter(|list| list.1 > list.2) {
        findings.add(
            Code::FieldOverflow,
            [ERROR; 4],
            None,
            format!("there are {count} {name}, and a DAT holds {most}"),
        );
    }
    // A text that was read with no closing zero has room for one more character.
    let longest = dat::LONGEST_TEXT + usize::from(level.origin.is_some());
    for (name, text) in texts {
        let length = text.chars().count();
        if length > longest {
            findings.add(
                Code::FieldOverflow,
                [ERROR; 4],
                None,
                format!(
                    "the {name} has {length} characters, and a DAT holds {}",
                    dat::LONGEST_TEXT
                ),
            );
        }
        check_characters(name, text, findings);
    }
}

/// A text pack can hold any character, so one that the binary formats lack is only a warning.
pub(crate) fn check_characters(name: &str, text: &str, findings: &mut Findings) {
    if let Some(c) = text.chars().find(|&c| !fits_1252(c)) {
        findings.add(
            Code::FieldOverflow,
            [WARN; 4],
            None,
            format!("the {name} has {c:?}, which a DAT or C2M cannot hold"),
        );
    }
}

pub(crate) fn check_ice_blocks(board: &Board, findings: &mut Findings) {
    if let Some(first) = cells_with(board, ICE_BLOCK).next() {
        let message = "the set is for the ice block patch, which is for MS. Lynx plays an ice block as an invisible wall";
        findings.add(Code::IceBlock, [NO, WARN, WARN, NO], first, message);
    }
}
