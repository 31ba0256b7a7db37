//! Trap and clone connections (`docs/reference/invalid-tiles.md`, 4).

use std::collections::HashSet;

use chipwright_level::{
    Button, Pos,
    cc1::{Board, Link, Tile},
};

use crate::{
    Code, Fix,
    problem::{Findings, NO, NOTE, WARN, on_map},
    structure::{cells_with, has},
};

pub(crate) fn check(board: &Board, findings: &mut Findings) {
    for (links, button, machine) in [
        (&board.traps, Button::Brown, Tile::Trap),
        (&board.cloners, Button::Red, Tile::CloneMachine),
    ] {
        check_links(board, links, button, machine, findings);
        check_buttons(board, links, button, machine, findings);
    }
}

fn check_links(
    board: &Board,
    links: &[Link],
    button: Button,
    machine: Tile,
    findings: &mut Findings,
) {
    let mut named = HashSet::new();
    for &link in links {
        let Link {
            button: from,
            target,
        } = link;
        let mut add = |code, reason: String| {
            let message = format!("the connection from {from} to {target} {reason}");
            findings.add_fixable(
                code,
                [WARN, WARN, NO, NO],
                on_map(from),
                message,
                Fix::RemoveLink(button, link),
            );
        };
        if on_map(from).and(on_map(target)).is_none() {
            add(
                Code::LinkOffMap,
                "leaves the map. Lynx drops it; some MS levels do this as a trick".into(),
            );
        } else if !has(board, from, Tile::Button(button)) {
            add(
                Code::LinkNoButton,
                format!("starts where there is no {}", button.name()),
            );
        } else if !has(board, target, machine) {
            add(
                Code::LinkWrongTarget,
                format!(
                    "ends where there is no {}. Lynx drops it; MS works whatever is there",
                    machine.name()
                ),
            );
        }
        if !named.insert(from) {
            add(
                Code::LinkRepeated,
                "is not that button's first, and a press uses only one".into(),
            );
        }
    }
}

fn check_buttons(
    board: &Board,
    links: &[Link],
    button: Button,
    machine: Tile,
    findings: &mut Findings,
) {
    let machines: Vec<Pos> = cells_with(board, machine).collect();
    let in_words = |target: Option<Pos>| {
        target.map_or("nothing".into(), |pos| {
            format!("the {} at {pos}", machine.name())
        })
    };
    for pos in cells_with(board, Tile::Button(button)) {
        let mut own = links.iter().filter(|link| link.button == pos);
        let next = machines
            .iter()
            .find(|&&other| other > pos)
            .or(machines.first())
            .copied();
        let fix = next.map(|target| {
            Fix::AddLink(
                button,
                Link {
                    button: pos,
                    target,
                },
            )
        });
        if own.clone().next().is_none() {
            let message = format!(
                "no connection starts on this {}, so it does nothing",
                button.name()
            );
            findings.add_fixable(
                Code::ButtonUnlinked,
                [NOTE, NOTE, NO, NO],
                pos,
                message,
                fix,
            );
        }
        let listed = own
            .find(|link| has(board, link.target, machine))
            .map(|link| link.target);
        if listed != next {
            let message = format!(
                "this {} is connected to {}, but pedantic Lynx goes by reading order and works {}",
                button.name(),
                in_words(listed),
                in_words(next)
            );
            findings.add(Code::LinkOrder, [NO, NO, WARN, NO], pos, message);
        }
    }
}
