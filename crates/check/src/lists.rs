//! The MS monster list, and the size of the Lynx creature list (`docs/reference/invalid-tiles.md`, 4).

use std::collections::HashSet;

use chipwright_formats::dat::MOST_MONSTERS;
use chipwright_level::{
    Size,
    cc1::{Board, Tile},
};

use crate::{
    Code, Fix,
    problem::{Findings, NO, NOTE, WARN, on_map},
};

pub(crate) fn check(board: &Board, findings: &mut Findings) {
    let mut listed = HashSet::new();
    for (nth, &pos) in (1..).zip(&board.monsters) {
        let mut add = |code, reason: &str| {
            let message = format!("entry {nth} of the monster list, {pos}, {reason}");
            findings.add_fixable(
                code,
                [WARN, NO, NO, NO],
                on_map(pos),
                message,
                Fix::Unlist(pos),
            );
        };
        match board.stack(pos).map(|stack| stack.upper) {
            None => add(Code::ListOffMap, "is off the map"),
            Some(Tile::Monster(..)) => {}
            Some(tile) => add(
                Code::ListNotMonster,
                &format!("has no monster on top, but: {}", tile.name()),
            ),
        }
        if !listed.insert(pos) {
            add(
                Code::ListRepeated,
                "repeats an earlier one, which makes a second monster there",
            );
        }
    }

    let is_cloned = |pos: &_| board.lower[*pos] == Tile::CloneMachine;
    let monsters: Vec<_> = Size::CC1
        .cells()
        .filter(|pos| matches!(board.upper[*pos], Tile::Monster(..)) && !is_cloned(pos))
        .collect();
    for &pos in monsters.iter().filter(|pos| !listed.contains(pos)) {
        let message = format!(
            "this {} is not in the monster list, so it stands still in MS and moves in Lynx",
            board.upper[pos].name()
        );
        findings.add_fixable(
            Code::MonsterUnlisted,
            [NOTE, NO, NO, NO],
            pos,
            message,
            (board.monsters.len() < MOST_MONSTERS).then_some(Fix::List(pos)),
        );
    }
    if monsters.len() > MOST_MONSTERS {
        let message = format!(
            "there are {} monsters, and only the {MOST_MONSTERS} that the list holds can move in MS",
            monsters.len()
        );
        findings.add(Code::TooManyMonsters, [NOTE, NO, NO, NO], None, message);
    }
    let actors = || {
        Size::CC1
            .cells()
            .filter(|&pos| board.upper[pos].actor().is_some())
    };
    if let (count @ 128.., Some(machine)) = (actors().count(), actors().find(is_cloned)) {
        let message = format!(
            "there are {count} actors, and the cartridge has room for 128, so this clone machine may run dry"
        );
        findings.add(Code::TooManyActors, [NO, NO, WARN, NO], machine, message);
    }
}
