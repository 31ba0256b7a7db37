//! Where the 1992 program, or an old Tile World, would not play a DAT level as the rule books do
//! (`docs/reference/rules-ms.md`, 19).

use chipwright_level::{
    Dir, Pos, Size,
    cc1::{Board, Link, Reserved, Tile},
};
use chipwright_rules::Variable;

use crate::{
    Code, Fix,
    fix::first_run,
    problem::{Findings, NO, WARN, on_map},
};

pub(crate) fn check(board: &Board, findings: &mut Findings) {
    check_cells(board, findings);
    check_trap_runs(&board.traps, findings);
    check_row_32(board, findings);
}

fn check_cells(board: &Board, findings: &mut Findings) {
    let is_item = |tile| matches!(tile, Tile::Key(_) | Tile::Boots(_));
    let is_fake_exit = |tile| {
        matches!(
            tile,
            Tile::Reserved(Reserved::FakeExit1 | Reserved::FakeExit2)
        )
    };
    for pos in Size::CC1.cells() {
        let (upper, lower) = (board.upper[pos], board.lower[pos]);
        if is_item(upper) && (is_item(lower) || matches!(lower, Tile::Monster(..) | Tile::Block)) {
            let message = format!(
                "{} over {}: the 1992 program crashes when Chip tries to enter this cell",
                upper.name(),
                lower.name()
            );
            findings.add_fixable(
                Code::CrashingStack,
                [WARN; 4],
                pos,
                message,
                Fix::ClearLower(pos),
            );
        }
        if is_fake_exit(upper) || is_fake_exit(lower) {
            let message = "this fake exit is a wall, but Tile World before 1.3 took it for a real exit in Lynx";
            findings.add(Code::FakeExit, [WARN, WARN, WARN, NO], pos, message);
        }
    }
}

fn check_trap_runs(traps: &[Link], findings: &mut Findings) {
    for (place, &link) in traps.iter().enumerate() {
        if on_map(link.target).is_some()
            && first_run(traps, link.target).is_some_and(|run| !run.contains(&place))
        {
            let message = format!(
                "the connection from {} to {} is listed apart from that trap's first ones, so in the 1992 program holding its button down does not keep the trap open",
                link.button, link.target
            );
            // Moving it must not change which connection is its button's first.
            let is_alone = traps
                .iter()
                .filter(|other| other.button == link.button)
                .count()
                == 1;
            let fix = is_alone.then_some(Fix::JoinRun(link));
            findings.add_fixable(
                Code::LinkOutsideRun,
                [WARN; 4],
                on_map(link.button),
                message,
                fix,
            );
        }
    }
}

fn check_row_32(board: &Board, findings: &mut Findings) {
    for &Link { button, target } in &board.cloners {
        let Some(top) = on_map(Pos::new(target.x, 0)).filter(|_| target.y == 32) else {
            continue;
        };
        let what = match Variable::under(target.x) {
            Some(variable) if target.x % 2 == 0 => variable.name().into(),
            Some(variable) => format!("the high byte of {}", variable.name()),
            None => "a byte of its memory whose use is not known".into(),
        };
        let effect = if board.lower[top] == Tile::CloneBlock(Dir::North) {
            format!("clones a block into row 31 and resets {what} to 0")
        } else {
            format!("would reset {what} to 0 if a north clone block lay under {top}")
        };
        let message = format!(
            "the connection from {button} to {target} ends in row 32. Tile World ignores it; the 1992 program {effect}"
        );
        findings.add(Code::DataReset, [WARN; 4], on_map(button), message);
    }
}
