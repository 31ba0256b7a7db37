//! Doors, buttons, teleports and the other things built into the floor.

use chipwright_level::{Button, Color, Corner, Dir, Sides};

use super::ground::{self, floor, pillar};
use super::heroes::Hero;
use super::pen::*;
use super::{heroes, items, letters};

const PIT: &str = "#2b2845";

pub(super) fn door(pen: &mut Pen, hue: Color) {
    let shades = hue.shades();
    pillar(pen, shades);
    pen.line(&slab(4.0, 5.0, 24.0, 18.5, 2.0), shades.dark, 0.8);
    pen.at(16.0, 14.0, 1.2, |pen| {
        pen.inked(hue.emblem(), WHITE);
    });
    pen.dot(16.0, 13.6, 2.0, INK)
        .fill("M15.2 14H16.8L17.6 18.5H14.4Z", INK);
}

pub(super) fn socket(pen: &mut Pen) {
    pillar(pen, Shades::new("#5d5a80", "#3b3859", "#262340"));
    pen.paired(|pen| {
        pen.line("M3.5 8.5H9M3.5 14H9M3.5 19.5H9", GOLD, 2.2);
    });
    let well = slab(9.0, 5.5, 14.0, 17.0, 2.0);
    pen.fill(&well, "#15132a").line(&well, GOLD, 1.4);
    pen.fill("M16 10 19.5 14 16 18 12.5 14Z", "#2c7d78");
    pen.fill(
        "M2 31 5 27H9L6 31ZM10 31 13 27H17L14 31ZM18 31 21 27H25L22 31Z",
        GOLD,
    );
}

pub(super) fn exit(pen: &mut Pen, phase: f32) {
    pen.ground("#33267a");
    pen.spun(phase * 45.0, |pen| {
        pen.fill(&star(8, 21.0, 9.0), "#6349d1");
    });
    pen.line("M0 0H32V32H0Z", GOLD, 3.0);
    let arch = "M8 28V14a8 8 0 0 1 16 0V28Z";
    pen.inked(arch, GOLD)
        .fill("M10.5 28V14a5.5 5.5 0 0 1 11 0V28Z", "#fffbe0");
    pen.shrunk(16.0, 17.5, 0.9 + 0.15 * swing(phase), |pen| {
        pen.fill(&star(4, 5.5, 1.8), "#ff9a2e");
    });
}

pub(super) fn hint(pen: &mut Pen) {
    floor(pen);
    pen.inked(
        "M9 5H23q4 0 4 4V19q0 4-4 4H16L10 28V23H9q-4 0-4-4V9q0-4 4-4Z",
        "#fff6c9",
    );
    letters::write(pen, "?", (16.0, 14.0), 10.5, "#5a43c4");
}

pub(super) fn button(pen: &mut Pen, button: Button) {
    let round = Color::Blue.emblem();
    let (shades, shape) = match button {
        Button::Red => (RED, Color::Red.emblem()),
        Button::Blue => (BLUE, round),
        Button::Green => (GREEN, Color::Green.emblem()),
        Button::Yellow => (YELLOW, Color::Yellow.emblem()),
        Button::Brown => (
            Shades::new("", "#a5683a", "#5f381d"),
            "M-7 0-3.5-5H3.5L7 0 3.5 5H-3.5Z",
        ),
        Button::Pink => (PINK, "M0 6C-11-1-4-9 0-3.5 4-9 11-1 0 6Z"),
        Button::Black => (Shades::new("", "#4a4763", INK), "M-6-3.5H6V3.5H-6Z"),
        Button::Orange => (
            Shades::new("", "#ff8f2e", "#b0500f"),
            "M0-7.5C8 0 6 5.5 0 5.5S-8 0 0-7.5Z",
        ),
        Button::Gray => (STEEL, "M-2.3-6H2.3V-2.3H6V2.3H2.3V6H-2.3V2.3H-6V-2.3H-2.3Z"),
    };
    pen.dot(16.0, 16.5, 10.5, "#a79f90")
        .dot(16.0, 16.0, 9.5, "#f7f3ea");
    pen.at(16.0, 16.6, 0.85, |pen| {
        pen.inked(shape, shades.dark);
    });
    pen.at(16.0, 15.2, 0.85, |pen| {
        pen.line(shape, INK, 1.6).fill(shape, shades.mid);
    });
}

/// A toggle wall or switch door. Their marks differ as well as their colours.
pub(super) fn shutter(pen: &mut Pen, shades: Shades, mark: &str, closed: bool) {
    if closed {
        pillar(pen, Shades::new("#7b84ad", "#565e88", "#363a5e"));
        pen.line(&slab(4.0, 5.0, 24.0, 18.5, 1.5), shades.mid, 3.0);
        pen.at(16.0, 14.3, 0.7, |pen| {
            pen.fill(mark, shades.light);
        });
    } else {
        floor(pen);
        ground::secret(pen, shades.mid);
        pen.at(16.0, 16.0, 0.6, |pen| {
            pen.line(mark, shades.mid, 1.8);
        });
    }
}

pub(super) fn teleport(pen: &mut Pen, hue: Color, phase: f32) {
    let shades = hue.shades();
    pen.inked(&circle(16.0, 16.0, 13.0), shades.mid)
        .dot(16.0, 16.0, 10.8, PIT);
    pen.spun(phase * 90.0, |pen| {
        pen.around(Sides::ALL, |pen| {
            pen.line("M9.5 6.3Q16 2.3 20 8.5", shades.light, 1.6);
        });
    });
    pen.at(16.0, 16.0, 0.8 + 0.12 * swing(phase), |pen| {
        pen.line(hue.emblem(), shades.mid, 4.0)
            .fill(hue.emblem(), WHITE);
    });
}

pub(super) fn transmogrifier(pen: &mut Pen, phase: f32) {
    pen.inked(&slab(3.5, 3.5, 25.0, 25.0, 7.0), PIT)
        .spun(phase * 180.0, |pen| {
            for (turn, colour) in [(0.0, "#5fe6d0"), (180.0, PINK.mid)] {
                pen.spun(turn, |pen| {
                    pen.line("M8.5 14Q11 6.5 19 9", colour, 2.6)
                        .fill("M20 5 24.5 13 16 12.5Z", colour);
                });
            }
        });
}

/// A pit between two toothed jaws, which draw back when it is open.
pub(super) fn trap(pen: &mut Pen, open: bool) {
    floor(pen);
    pen.inked("M2.5 16 9 4.5H23L29.5 16 23 27.5H9Z", "#a5683a");
    pen.fill(
        "M6 16 10.7 7.5H21.3L26 16 21.3 24.5H10.7Z",
        if open { "#d9ccb2" } else { PIT },
    );
    let tip = if open { 10.0 } else { 15.0 };
    for turn in [0.0, 180.0] {
        pen.spun(turn, |pen| {
            let jaw = format!("M10 7.5H22L20.3 {tip} 18 9 16 {tip} 14 9 11.7 {tip}Z");
            pen.fill(&jaw, if open { "#7b4a26" } else { WHITE });
        });
    }
}

pub(super) fn cloner(pen: &mut Pen, arrows: Sides) {
    pen.ground(INK)
        .fill(&slab(0.7, 0.7, 30.6, 30.6, 2.0), STEEL.dark);
    pen.around(Sides::ALL, |pen| {
        pen.fill("M1 1H10L1 10Z", RED.mid);
    });
    pen.inked(&slab(6.0, 6.0, 20.0, 20.0, 4.0), "#454a6b");
    pen.line("M11 11H18V18H11Z", STEEL.mid, 1.4)
        .inked("M15 15H21.5V21.5H15Z", STEEL.light);
    pen.around(arrows, |pen| {
        pen.fill("M16 .5 20 5H12Z", GOLD);
    });
}

/// The clamps that hold a template, drawn over it so that it is not taken for a free actor.
pub(super) fn clamps(pen: &mut Pen) {
    pen.around(Sides::ALL, |pen| {
        pen.inked("M1 1H9L1 9Z", RED.mid);
    });
}

/// A raccoon's masked face, with a badge for what it steals.
pub(super) fn thief(pen: &mut Pen, keys: bool) {
    floor(pen);
    pen.fill(
        &slab(2.5, 2.5, 28.0, 28.0, 5.0),
        if keys { "#d99a94" } else { "#9fa8d6" },
    );
    pen.paired(|pen| {
        pen.inked("M6 12 6 4.5 13 8Z", "#6d6f86");
    });
    pen.inked(
        "M16 7C24 7 26 12 28.5 18 24 23 20 25 16 25S8 23 3.5 18C6 12 8 7 16 7Z",
        "#9799ad",
    );
    pen.fill("M16 16 23 22Q16 28 9 22Z", WHITE).paired(|pen| {
        pen.fill("M16.2 14Q9 9.5 4.5 17.5 10 21.5 16.2 17Z", INK);
        pen.fill("M8.5 14.5 13.5 16Q10 19 8.5 14.5Z", WHITE);
    });
    pen.dot(16.0, 20.5, 1.6, INK)
        .shrunk(25.0, 25.0, 0.48, |pen| {
            if keys {
                items::key(pen, Color::Yellow);
            } else {
                items::boot(pen, WOOD);
            }
        });
}

pub(super) fn swivel(pen: &mut Pen, corner: Corner) {
    floor(pen);
    pen.line(&circle(16.0, 16.0, 8.0), "#c5bca8", 1.5)
        .dot(16.0, 16.0, 2.0, "#c5bca8");
    pen.facing(Dir::West.turned(corner as u8), |pen| {
        pen.rod("M3 3H29V29", "#3cc9b0", 3.0)
            .inked(&circle(28.0, 4.0, 2.8), GOLD);
    });
}

pub(super) fn flame_jet(pen: &mut Pen, on: bool, phase: f32) {
    floor(pen);
    pen.inked(&oval(16.0, 20.0, 11.5, 8.5), STEEL.dark)
        .fill(&oval(16.0, 19.5, 8.5, 5.8), "#ff8f2e");
    pen.fill(&oval(16.0, 19.5, 6.5, 4.2), PIT);
    if on {
        pen.shrunk(16.0, 12.5, 0.9, |pen| ground::flame(pen, phase));
    }
}

pub(super) fn ban(pen: &mut Pen) {
    let path = format!("{}M7.5 7.5 24.5 24.5", circle(16.0, 16.0, 12.5));
    pen.line(&path, WHITE, 4.2).line(&path, RED.mid, 2.6);
}

/// The sign that keeps one of the two players out.
pub(super) fn barred(pen: &mut Pen, hero: Hero) {
    floor(pen);
    pen.dot(16.0, 16.0, 12.5, WHITE);
    pen.shrunk(16.0, 19.0, 0.8, |pen| heroes::head(pen, hero, Dir::South));
    pen.line(&circle(16.0, 16.0, 13.0), RED.mid, 2.8)
        .line("M7 7 25 25", "#e8413fc0", 2.2);
}
