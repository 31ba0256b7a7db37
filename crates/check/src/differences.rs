//! Places where a DAT level is likely to play differently under MS and Lynx.

use std::collections::VecDeque;

use chipwright_level::{
    Color, Dir, Kind, Level, Pos, Ruleset, Size, Start,
    cc1::{Board, Tile},
};
use chipwright_rules::{Game, Outcome};

use crate::{
    Code,
    problem::{Findings, Grades, NO, NOTE},
};

/// A difference concerns both sides, whichever is being checked.
const BOTH: Grades = [NOTE, NOTE, NOTE, NO];

pub(crate) fn check(level: &Level, board: &Board, findings: &mut Findings) {
    if findings.cares_for(BOTH) {
        check_starts(board, findings);
        check_reach(board, findings);
        check_first_moves(level, findings);
    }
}

fn check_starts(board: &Board, findings: &mut Findings) {
    for pos in Size::CC1.cells() {
        let Some((kind, _)) = board.upper[pos].actor() else {
            continue;
        };
        let (actor, ground) = (kind.name(), board.lower[pos].name());
        match board.lower[pos] {
            Tile::Ice | Tile::IceCorner(_) | Tile::ForceFloor(_) | Tile::RandomForceFloor => {
                let message = format!(
                    "{actor} on {ground}: in Lynx it slides from the start; in MS it does not until it has moved"
                );
                findings.add(Code::StartsOnSlide, BOTH, pos, message);
            }
            Tile::Teleport | Tile::ToggleWallShut | Tile::ToggleWallOpen if !kind.is_monster() => {
                findings.add(
                    Code::CoveredMachinery,
                    BOTH,
                    pos,
                    format!(
                        "{actor} on {ground}: the {ground} never works in MS, and does in Lynx"
                    ),
                );
            }
            _ => {}
        }
    }
}

/// What a cell is to a monster once any actor has left it.
fn terrain(board: &Board, pos: Pos) -> Tile {
    if board.upper[pos].actor().is_some() {
        board.lower[pos]
    } else {
        board.upper[pos]
    }
}

/// Whether a monster may cross this terrain on the unopened map. This only guesses at a monster's range.
fn is_crossable(tile: Tile, kind: Kind) -> bool {
    match tile {
        Tile::Water => kind == Kind::Glider,
        Tile::Fire => kind == Kind::Fireball,
        Tile::Floor
        | Tile::ThinWall(_)
        | Tile::ThinWallSouthEast
        | Tile::Ice
        | Tile::IceCorner(_)
        | Tile::ForceFloor(_) => true,
        Tile::Button(_)
        | Tile::ToggleWallShut
        | Tile::ToggleWallOpen
        | Tile::Trap
        | Tile::Key(Color::Blue | Color::Red) => true,
        _ => false,
    }
}

/// For each cell, a monster of this kind that may get there or up to it.
fn range_of(kind: Kind, board: &Board) -> Vec<Option<Pos>> {
    let size = Size::CC1;
    let keeps_its_line = matches!(kind, Kind::Ball | Kind::Tank);
    let mut queue: VecDeque<_> = size
        .cells()
        .filter_map(|pos| match board.upper[pos] {
            Tile::Monster(found, facing) if found == kind => Some((pos, facing, pos)),
            _ => None,
        })
        .collect();
    let mut reached = vec![None; if queue.is_empty() { 0 } else { size.area() }];
    let mut seen = vec![[false; 4]; reached.len()];
    while let Some((pos, facing, monster)) = queue.pop_front() {
        let here = terrain(board, pos);
        let may_go = |dir: Dir| match here {
            Tile::CloneMachine => dir == facing,
            Tile::ForceFloor(way) => dir == way,
            Tile::IceCorner(_) => true,
            _ if keeps_its_line || here == Tile::Ice => dir.is_vertical() == facing.is_vertical(),
            _ => true,
        };
        for dir in Dir::ALL
            .into_iter()
            .filter(|&dir| may_go(dir) && !here.walls().has(dir))
        {
            let Some(next) = pos
                .step(dir, size)
                .filter(|&next| !terrain(board, next).walls().has(dir.back()))
            else {
                continue;
            };
            let is_block = board.upper[next]
                .actor()
                .is_some_and(|(kind, _)| kind.is_block());
            if !is_block && !std::mem::replace(&mut seen[size.index(next)][dir as usize], true) {
                reached[size.index(next)].get_or_insert(monster);
                queue.extend(
                    is_crossable(terrain(board, next), kind).then_some((next, dir, monster)),
                );
            }
        }
    }
    reached
}

fn check_reach(board: &Board, findings: &mut Findings) {
    let mut keys = Vec::new();
    for kind in Kind::CC1_MONSTERS {
        let range = range_of(kind, board);
        let reached = |tile: Tile| {
            let cells = Size::CC1
                .cells()
                .zip(&range)
                .filter(move |&(pos, _)| board.upper[pos] == tile);
            cells.filter_map(|(pos, monster)| Some((pos, (*monster)?)))
        };
        for (key, monster) in reached(Tile::Key(Color::Blue)) {
            if !keys.contains(&key) {
                keys.push(key);
                let message = format!(
                    "the {} at {monster} may reach this blue key, which it erases in Lynx and leaves in MS",
                    kind.name()
                );
                findings.add(Code::ErasableKey, BOTH, key, message);
            }
        }
        // Bugs and walkers avoid fire in both, and fireballs cross it in both.
        if let (Some((fire, monster)), false) = (
            reached(Tile::Fire).next(),
            matches!(kind, Kind::Bug | Kind::Walker | Kind::Fireball),
        ) {
            let message = format!(
                "the {} at {monster} may reach this fire, which destroys it in MS and is a wall to it in Lynx",
                kind.name()
            );
            findings.add(Code::ReachableFire, BOTH, fire, message);
        }
    }
}

fn check_first_moves(level: &Level, findings: &mut Findings) {
    let start = |ruleset| Game::new(level, ruleset, Start::standard(ruleset));
    let (Ok(ms), Ok(lynx)) = (start(Ruleset::Ms), start(Ruleset::Lynx)) else {
        return;
    };
    let place = |game: &Game| game.player().map(|player| player.at);
    for dir in Dir::ALL {
        let after_move = |game: &Game| {
            let mut game = game.clone();
            game.tick(dir.into());
            game.idle_until(4);
            game
        };
        let moved = after_move(&ms);
        if place(&moved) != place(&ms)
            && !matches!(moved.verdict(), Some(Outcome::Lost(_)))
            && let Some(Outcome::Lost(loss)) = after_move(&lynx).verdict()
        {
            let message = format!(
                "going {} at once is safe in MS, where Chip moves before any monster does; in Lynx he is {}",
                dir.name(),
                loss.cause
            );
            findings.add(Code::UnsafeFirstMove, BOTH, place(&moved), message);
        }
    }
}
