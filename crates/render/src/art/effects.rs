//! Splashes, explosions and the marks that are drawn over a board.

use chipwright_level::Dir;

use super::pen::*;

pub(super) fn splash(pen: &mut Pen, age: f32) {
    let rise = (0.25 + age * 0.75) * std::f32::consts::PI;
    pen.faded(1.0 - age * age * 0.8, |pen| {
        pen.line(
            &oval(16.0, 21.0, 7.0 + age * 8.0, 3.5 + age * 4.5),
            WHITE,
            2.0,
        );
        let top = 21.0 - rise.sin() * 14.0;
        pen.fill(
            &format!(
                "M10 22 7 {0}L13 18 16 {top} 19 18 25 {0} 22 22Q16 25 10 22Z",
                top / 2.0 + 9.0
            ),
            "#dcf3ff",
        );
        for (dx, lift) in [(-1.0, 0.8), (-0.45, 1.15), (0.45, 1.1), (1.0, 0.85)] {
            pen.dot(
                16.0 + dx * (7.0 + age * 7.0),
                20.0 - rise.sin() * 14.0 * lift,
                1.7,
                WHITE,
            );
        }
    });
}

pub(super) fn explosion(pen: &mut Pen, age: f32) {
    smoke(pen, age, "#6d6580");
    pen.shrunk(
        16.0,
        16.0,
        ((0.25 + age * 0.8) * std::f32::consts::PI).sin().max(0.05),
        |pen| {
            pen.fill(&star(9, 16.0, 9.0), "#f4502a")
                .fill(&star(7, 11.5, 6.5), GOLD)
                .dot(16.0, 16.0, 4.5, WHITE);
        },
    );
}

/// A puff with stars in it, for any other end.
pub(super) fn knockout(pen: &mut Pen, age: f32) {
    smoke(pen, age, WHITE);
    for index in 0..3 {
        pen.spun(index as f32 * 120.0 + age * 90.0, |pen| {
            pen.shrunk(16.0, 10.0 - age * 4.0, 0.7, |pen| {
                pen.inked(&star(5, 6.0, 2.8), GOLD);
            });
        });
    }
}

fn smoke(pen: &mut Pen, age: f32, colour: &str) {
    pen.faded(0.9 - age * 0.7, |pen| {
        for index in 0..7 {
            pen.spun(index as f32 * 51.4, |pen| {
                pen.dot(16.0, 11.0 - age * 6.0, 5.5 - age * 2.0, colour);
            });
        }
    });
}

pub(super) fn arrow(pen: &mut Pen, dir: Dir) {
    pen.facing(dir, |pen| {
        pen.inked("M16 1.5 22 9H10Z", WHITE);
    });
}

/// Shows which of several players the keys move.
pub(super) fn active_marker(pen: &mut Pen) {
    let ring = oval(16.0, 26.0, 13.0, 4.6);
    pen.fill(&ring, "#ffc83d70").line(&ring, "#e08a00", 1.5);
}

/// The looking glass that a doppelganger stands in.
pub(super) fn mirror(pen: &mut Pen) {
    pen.inked(&slab(2.5, 1.5, 27.0, 29.0, 9.0), "#4b3a8c").line(
        "M6 12 12 5M22 26 26 21",
        "#a995f0",
        1.6,
    );
}

pub(super) fn invalid(pen: &mut Pen) {
    pen.fill("M18.5 0H32V13.5Z", WHITE)
        .fill("M20.5 0H32V11.5Z", "#e5202e");
}
