//! Invalid tiles: what a DAT cell can store and the Lynx game cannot (`docs/reference/invalid-tiles.md`, 1 and 2).

use chipwright_level::{
    Dir, Pos, Ruleset, Size,
    cc1::{Board, Reserved, Stack, Tile},
};

use crate::{
    Code, Fix, Problem,
    problem::{ERROR, Findings, NO, NOTE, WARN},
    structure::ICE_BLOCK,
};

/// The rules that a cell with these tiles would break, as an editor asks before placing them.
pub fn invalid_tiles(stack: Stack, at: Pos, rulesets: &[Ruleset]) -> Vec<Problem> {
    let mut findings = Findings::new(rulesets);
    check_cell(stack, at, false, &mut findings);
    findings.problems
}

pub(crate) fn check(board: &Board, ice_blocks: bool, findings: &mut Findings) {
    for pos in Size::CC1.cells() {
        check_cell(
            Stack {
                upper: board.upper[pos],
                lower: board.lower[pos],
            },
            pos,
            ice_blocks,
            findings,
        );
    }
}

/// For a reserved tile: whether pedantic Lynx refuses it, and what Lynx makes of it.
fn reserved(tile: Tile) -> Option<(bool, &'static str)> {
    Some(match tile {
        Tile::Swimmer(_) => (false, "a monster that never moves"),
        Tile::Reserved(Reserved::Unused36 | Reserved::Unused37 | Reserved::IceBlock) => {
            (false, "an invisible wall")
        }
        Tile::Reserved(Reserved::ExitedChip) => (false, "a wall"),
        Tile::Reserved(_) => (true, "a wall, and pedantic Lynx refuses the level"),
        _ => return None,
    })
}

fn with_code(tile: Tile) -> String {
    tile.code().map_or(tile.name().into(), |code| {
        format!("{} ({code:02X})", tile.name())
    })
}

fn check_cell(Stack { upper, lower }: Stack, at: Pos, ice_blocks: bool, findings: &mut Findings) {
    // With the signature, MS has a use for an ice block, on terrain or on a clone block.
    let is_sound_ice = ice_blocks
        && upper == ICE_BLOCK
        && reserved(lower).is_none()
        && (lower.actor().is_none() || matches!(lower, Tile::CloneBlock(_)));
    let under_ms = if is_sound_ice { NO } else { NOTE };
    let mut add = |code, grades, reason: &str, fix: Option<Fix>| {
        findings.add_fixable(
            code,
            grades,
            at,
            format!("{} over {}: {reason}", with_code(upper), with_code(lower)),
            fix,
        );
    };
    if let Some((refused, becomes)) = reserved(upper).max(reserved(lower)) {
        let grades = [under_ms, WARN, if refused { ERROR } else { WARN }, NO];
        add(
            Code::ReservedTile,
            grades,
            &format!("this tile is not meant for levels. Lynx makes it {becomes}"),
            None,
        );
    }
    if [upper, lower]
        .iter()
        .any(|tile| matches!(tile, Tile::Unknown(_)))
    {
        let reason = "codes from 70 up are no tiles. MS and Lynx play a wall; pedantic Lynx and Steam refuse the level";
        add(Code::UnknownTile, [NOTE, WARN, ERROR, ERROR], reason, None);
    }
    if [upper, lower]
        .iter()
        .any(|tile| matches!(tile, Tile::ThinWall(Dir::North | Dir::West)))
    {
        let reason = "the Lynx cartridge has only south and east thin walls, so pedantic Lynx refuses the level";
        add(Code::PedanticThinWall, [NO, NO, ERROR, NO], reason, None);
    }
    let is_terrain = |tile: Tile| tile.actor().is_none() && tile != Tile::Void;
    let (buried, fix) = ([under_ms, ERROR, ERROR, NO], Some(Fix::ClearLower(at)));
    if lower.actor().is_some() {
        add(
            Code::BuriedActor,
            buried,
            "MS keeps an actor under another tile, but Lynx cannot, and refuses the level",
            fix,
        );
    } else if is_terrain(upper) && is_terrain(lower) && lower != Tile::Floor {
        add(
            Code::BuriedTile,
            buried,
            "MS keeps both layers, but Lynx has one terrain to a cell, and refuses the level",
            fix,
        );
    }
}
