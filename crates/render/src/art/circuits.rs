//! Wires, gates, switches and railroads.

use chipwright_level::{
    Dir, Sides,
    cc2::{Gate, Railroad, Track},
};

use super::ground::{floor, gravel};
use super::letters;
use super::pen::*;

const CASE: &str = "#3b3859";

/// Wires from the middle to each side, with sparks running along the live ones.
pub(super) fn wires(pen: &mut Pen, sides: Sides, live: bool, phase: f32) {
    pen.around(sides, |pen| {
        pen.line("M16-2V16", if live { "#d9480f" } else { "#6f6658" }, 4.0);
    });
    pen.around(sides, |pen| {
        pen.line("M16-2V16", if live { "#ffb62e" } else { "#a89b85" }, 2.2);
        if live {
            pen.dot(16.0, 14.0 - phase * 16.0, 1.3, WHITE);
        }
    });
}

pub(super) fn tunnels(pen: &mut Pen, sides: Sides) {
    pen.around(sides, |pen| {
        pen.fill("M10 0H22V8H10Z", "#e6dfd0")
            .inked("M11.5 9V7a4.5 4.5 0 0 1 9 0V9Z", STEEL.dark);
    });
}

pub(super) fn switch(pen: &mut Pen, on: bool) {
    pen.inked(&slab(6.0, 6.0, 20.0, 20.0, 4.0), STEEL.mid);
    pen.fill(
        &slab(12.0, 8.5, 8.0, 15.0, 4.0),
        if on { "#ffb62e" } else { CASE },
    );
    pen.inked(&circle(16.0, if on { 12.0 } else { 20.0 }, 3.4), WHITE);
}

pub(super) fn gate(pen: &mut Pen, gate: Gate, dir: Dir) {
    const AND: &str = "M8 24V15a8 8 0 0 1 16 0V24Z";
    const OR: &str = "M7.5 24Q7 11 16 5.5 25 11 24.5 24 16 19 7.5 24Z";
    pen.facing(dir, |pen| {
        match gate {
            Gate::Not => pen.inked("M16 9 24.5 25H7.5Z", "#ff9c8f"),
            Gate::And | Gate::Nand => pen.inked(AND, "#8fd9c9"),
            Gate::Or => pen.inked(OR, YELLOW.light),
            Gate::Xor => pen
                .inked(OR, PURPLE.light)
                .line("M8 28Q16 23 24 28", INK, 1.8),
            Gate::Latch => pen
                .inked("M16 6 24 13V25H8V13Z", BLUE.light)
                .fill("M24 13 17 17 24 21Z", INK),
            Gate::MirroredLatch => pen
                .inked("M16 6 24 13V25H8V13Z", BLUE.light)
                .fill("M8 13 15 17 8 21Z", INK),
        };
        if matches!(gate, Gate::Not | Gate::Nand) {
            pen.inked(&circle(16.0, 6.5, 2.4), WHITE);
        }
    });
}

pub(super) fn counter(pen: &mut Pen, value: u8) {
    pen.inked(&slab(6.0, 5.0, 20.0, 22.0, 3.0), CASE);
    letters::write(pen, &value.to_string(), (16.0, 16.0), 13.0, "#8ff5c0");
}

/// Under a switch, only the selected track is bright.
pub(super) fn railroad(pen: &mut Pen, rail: Railroad) {
    floor(pen);
    pen.ground("#cdbd9f").faded(0.2, gravel);
    let each = |pen: &mut Pen, wanted: &dyn Fn(Track) -> bool, draw: &dyn Fn(&mut Pen, bool)| {
        for track in Track::ALL
            .into_iter()
            .filter(|&track| rail.has(track) && wanted(track))
        {
            let piece = track as usize;
            let turn = [0.0, 90.0, 180.0, 270.0, 90.0, 0.0][piece];
            pen.spun(turn, |pen| draw(pen, piece < 4));
        }
    };
    let rails = |curved| {
        if curved {
            "M11 0A21 21 0 0 0 32 21M21 0A11 11 0 0 0 32 11"
        } else {
            "M11 0V32M21 0V32"
        }
    };
    each(pen, &|_| true, &|pen, curved| {
        let ties = if curved {
            "M8.5 6.3 23.8 2.2M14.8 17.2 26 6M25.7 23.5 29.8 8.2"
        } else {
            "M8 5.3H24M8 16H24M8 26.7H24"
        };
        pen.line(ties, "#9a7350", 2.6);
    });
    each(pen, &|track| !rail.is_usable(track), &|pen, curved| {
        pen.line(rails(curved), "#d9706c", 1.6);
    });
    each(pen, &|track| rail.is_usable(track), &|pen, curved| {
        pen.line(rails(curved), INK, 3.2)
            .line(rails(curved), STEEL.mid, 1.2);
    });
    if rail.has_switch() {
        pen.inked(&circle(4.5, 4.5, 2.8), GOLD);
    }
}
