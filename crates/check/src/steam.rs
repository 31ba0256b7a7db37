//! The static checks under the Steam rules.

use std::collections::HashSet;

use chipwright_formats::c2m;
use chipwright_level::{
    Button, Level, Ruleset, Start, cc1,
    cc2::{Board, Item, Terrain, View},
};
use chipwright_rules::{Game, steam_board};

use crate::{
    Code,
    problem::{ERROR, Findings, Grades, NO, NOTE, WARN},
    structure::check_characters,
};

const fn steam(severity: Option<crate::Severity>) -> Grades {
    [NO, NO, NO, severity]
}

/// What does not carry over when a DAT level is played under the Steam rules.
pub(crate) fn check_dat(board: &cc1::Board, findings: &mut Findings) {
    if findings.cares_for(steam(WARN))
        && let Ok(converted) = steam_board(board)
    {
        for lapse in &converted.lapses {
            findings.add(
                Code::SteamLapse,
                steam(WARN),
                lapse.at,
                format!("under the Steam rules, {}", lapse.kind),
            );
        }
        check_starts(&converted.board, findings);
    }
}

pub(crate) fn check(level: &Level, board: &Board, findings: &mut Findings) {
    let size = board.size();
    let players = board
        .cells()
        .iter()
        .filter(|cell| cell.actor.is_some_and(|actor| actor.kind.is_player()))
        .count();
    if players == 0 {
        findings.add(
            Code::NoPlayer,
            steam(ERROR),
            None,
            "there is no Chip or Melinda, so the level is won at once",
        );
    } else if players == 1 && board.options.view == View::Split {
        findings.add(
            Code::NoPlayer,
            steam(WARN),
            None,
            "the view is split for two players, and there is one",
        );
    }
    if !board
        .cells()
        .iter()
        .any(|cell| cell.terrain == Terrain::Exit)
    {
        findings.add(
            Code::NoExit,
            steam(ERROR),
            None,
            "no cell has an exit, so the level cannot be won",
        );
    }
    if ![size.width, size.height]
        .iter()
        .all(|side| (10..=100).contains(side))
    {
        let message = format!(
            "the map is {} by {} cells, and the game's own editor allows 10 to 100 each way",
            size.width, size.height
        );
        findings.add(Code::MapSize, steam(NOTE), None, message);
    }
    for (pos, code) in c2m::unknown_tiles(level) {
        let message = format!(
            "chipwright has no rules for tile {code:02X}, so the real game may play this cell differently"
        );
        findings.add(Code::UnknownTile, steam(WARN), pos, message);
    }
    check_starts(board, findings);
    check_buttons(level, board, findings);
    let hints = size
        .cells()
        .filter(|&pos| board[pos].terrain == Terrain::Hint);
    for (_, pos) in hints.enumerate().filter(|&(nth, _)| {
        board
            .hints
            .get(nth)
            .unwrap_or(&level.hint)
            .trim()
            .is_empty()
    }) {
        findings.add(
            Code::EmptyHint,
            steam(NOTE),
            pos,
            "this hint tile has no text to show",
        );
    }
    let texts = [
        ("title", &level.title),
        ("author", &level.author),
        ("hint", &level.hint),
        ("author's comment", &board.notes),
    ];
    for (name, text) in texts
        .into_iter()
        .chain(board.hints.iter().map(|hint| ("extra hint", hint)))
    {
        check_characters(name, text, findings);
    }
    if board.hints.iter().any(|hint| hint.contains('[')) {
        findings.add(
            Code::FieldOverflow,
            steam(ERROR),
            None,
            "an extra hint has `[`, which ends a hint in a C2M",
        );
    }
}

fn check_starts(board: &Board, findings: &mut Findings) {
    for (pos, cell) in board.size().cells().zip(board.cells()) {
        let Some(actor) = cell.actor else {
            if matches!(cell.terrain, Terrain::CloneMachine(_)) {
                findings.add(
                    Code::EmptyCloner,
                    steam(NOTE),
                    pos,
                    "this clone machine clones nothing until an actor enters it",
                );
            }
            continue;
        };
        let hazard = match (cell.item, cell.terrain) {
            (Some(item @ (Item::Bomb | Item::GreenBomb)), _) => Some(item.name()),
            (_, jet @ Terrain::FlameJet { on: true }) => Some(jet.name()),
            _ => None,
        };
        if let Some(hazard) = hazard {
            let message = format!(
                "{} on {hazard}: unless it is immune, it is destroyed in frame 1",
                actor.kind.name()
            );
            findings.add(
                Code::StartsOnHazard,
                steam(if actor.kind.is_player() { WARN } else { NOTE }),
                pos,
                message,
            );
        }
        if actor.kind.is_player()
            && matches!(
                cell.terrain,
                Terrain::ForceFloor(_) | Terrain::RandomForceFloor
            )
        {
            let message = format!(
                "{} on {}: the slide begins in frame 2, before the player can choose a move",
                actor.kind.name(),
                cell.terrain.name()
            );
            findings.add(Code::StartsOnSlide, steam(NOTE), pos, message);
        }
    }
}

fn check_buttons(level: &Level, board: &Board, findings: &mut Findings) {
    let target_of = |terrain| match terrain {
        Terrain::Button(Button::Red) => Some("clone machine"),
        Terrain::Button(Button::Brown) => Some("trap"),
        Terrain::Button(Button::Orange) => Some("flame jet in reach"),
        _ => None,
    };
    let buttons: Vec<_> = board
        .size()
        .cells()
        .filter_map(|pos| Some((pos, target_of(board[pos].terrain)?)))
        .collect();
    if !buttons.is_empty()
        && let Ok(game) = Game::new(level, Ruleset::Steam, Start::standard(Ruleset::Steam))
    {
        let linked: HashSet<_> = game.links().into_iter().map(|link| link.button).collect();
        for (pos, target) in buttons.into_iter().filter(|(pos, _)| !linked.contains(pos)) {
            findings.add(
                Code::ButtonUnlinked,
                steam(NOTE),
                pos,
                format!(
                    "this {} does nothing, since there is no {target}",
                    board[pos].terrain.name()
                ),
            );
        }
    }
}
