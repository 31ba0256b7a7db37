//! Floors, walls and the elements.

use chipwright_level::{Corner, Dir, Sides, cc2::Style};

use super::letters;
use super::pen::*;

const STONE: Shades = Shades::new("#7b84ad", "#565e88", "#363a5e");
const SEAM: &str = "M0 0H32V1H1V32H0Z";

pub(super) fn floor(pen: &mut Pen) {
    paving(pen, "#e6dfd0", "#d2c9b6");
}

fn paving(pen: &mut Pen, face: &str, seam: &str) {
    pen.ground(face)
        .fill(&slab(3.0, 3.0, 27.0, 27.0, 3.0), "#ffffff1f")
        .fill(SEAM, seam);
}

/// The shadow of the wall to the north.
pub(super) fn shade(pen: &mut Pen) {
    pen.fill("M0 0H32V4H0Z", "#23203a1c")
        .fill("M0 0H32V2H0Z", "#23203a1c");
}

/// A wall that merges with its neighbours, except on the `open` sides.
pub(super) fn wall(pen: &mut Pen, open: Sides) {
    pen.ground(STONE.mid).fill(SEAM, "#4a5179");
    let depth = if open.has(Dir::South) { 18.0 } else { 24.0 };
    pen.fill(&slab(4.5, 4.5, 24.0, depth, 3.0), "#5d6691");
    if open.has(Dir::North) {
        pen.crisp("M0 0H32V3H0Z", STONE.light);
    }
    if open.has(Dir::South) {
        pen.crisp("M0 26H32V32H0Z", STONE.dark)
            .fill("M0 25H32V26H0Z", "#6d76a0");
        pen.fill("M0 26H1V32H0ZM16 26H17V32H16Z", "#2a2c4b");
    }
    pen.around(open, |pen| {
        pen.fill("M0 0H32V1.2H0Z", "#2a2c4b");
    });
}

/// A free-standing wall with a lit top edge and a front face.
pub(super) fn pillar(pen: &mut Pen, shades: Shades) {
    pen.ground(INK)
        .fill(&slab(0.7, 0.7, 30.6, 30.6, 2.0), shades.dark);
    pen.fill(&slab(0.7, 0.7, 30.6, 25.3, 2.0), shades.light);
    pen.fill(&slab(0.7, 2.6, 30.6, 23.4, 2.0), shades.mid);
}

pub(super) fn steel(pen: &mut Pen) {
    pillar(pen, STEEL);
    pen.line("M11 19 20 9M16 20 21 14.5", STEEL.light, 1.3)
        .paired(|pen| {
            pen.dot(5.5, 7.0, 1.6, STEEL.dark)
                .dot(5.5, 21.5, 1.6, STEEL.dark);
        });
}

pub(super) fn blue_wall(pen: &mut Pen) {
    // Pale bricks with strong joints, so that a small one is not taken for water.
    pillar(pen, Shades::new("#c3d8fb", "#84a9ec", "#31529c"));
    pen.crisp("M0 8H32V10H0ZM0 16H32V18H0ZM8 2H10V8H8ZM22 2H24V8H22ZM14 10H16V16H14ZM8 18H10V26H8ZM22 18H24V26H22Z", "#3c5fb0");
}

pub(super) fn hedge(pen: &mut Pen) {
    pillar(pen, Shades::new("#7fcb72", "#3f9a50", "#225e3c"));
    for (x, y) in [(5, 8), (18, 7), (11, 14), (22, 15), (4, 20), (16, 21)] {
        pen.line(&format!("M{x} {y}q3 4 6 0"), "#2b7744", 1.6);
    }
}

/// The dashed frame that marks what play keeps secret.
pub(super) fn secret(pen: &mut Pen, colour: &str) {
    pen.around(Sides::ALL, |pen| {
        pen.line("M3.5 8V3.5H8M13.5 3.5H18.5", colour, 2.0);
    });
}

/// A wall that is walked through.
pub(super) fn doorway(pen: &mut Pen) {
    pen.inked("M10 31V17a6 6 0 0 1 12 0V31Z", "#e6dfd0");
}

pub(super) fn invisible_wall(pen: &mut Pen) {
    floor(pen);
    secret(pen, STONE.mid);
    pen.line("M12 12 20 20M20 12 12 20", STONE.light, 2.0);
}

pub(super) fn hidden_wall(pen: &mut Pen) {
    floor(pen);
    secret(pen, STONE.mid);
    pen.fill(&slab(9.0, 9.0, 14.0, 14.0, 2.0), STONE.light);
}

pub(super) fn recessed_wall(pen: &mut Pen) {
    floor(pen);
    pen.fill(&slab(3.0, 3.0, 26.0, 26.0, 3.0), STONE.dark);
    pen.fill(&slab(5.0, 7.0, 22.0, 20.0, 2.0), "#a9aec9");
    pen.line("M11 17.5 16 12.5 21 17.5M11 22H21", STONE.mid, 2.2);
}

pub(super) fn unknown(pen: &mut Pen) {
    pillar(pen, Shades::new("#8d7fa3", "#66587e", "#41365a"));
    letters::write(pen, "?", (16.0, 14.0), 12.0, "#d9cdee");
}

impl Livery for Style {
    fn shades(self) -> Shades {
        match self {
            Self::Green => Shades::new("#c4e2b4", "#6fa874", "#426f52"),
            Self::Pink => Shades::new("#f4cfdc", "#d17c9f", "#8f4a6d"),
            Self::Yellow => Shades::new("#f5e6a8", "#d1ab47", "#8c6f2b"),
            Self::Blue => Shades::new("#c3d5ee", "#5c9db3", "#366479"),
        }
    }

    fn emblem(self) -> &'static str {
        match self {
            Self::Green => "M11 9H21V19H11Z",
            Self::Pink => "M16 8 22.5 19H9.5Z",
            Self::Yellow => "M16 7.5 22.5 14 16 20.5 9.5 14Z",
            Self::Blue => "M8 11q4-4 8 0t8 0M8 18q4-4 8 0t8 0",
        }
    }
}

pub(super) fn custom_floor(pen: &mut Pen, style: Style) {
    paving(pen, style.shades().light, "#23203a22");
    pen.at(0.0, 2.0, 1.0, |pen| {
        pen.line(style.emblem(), "#23203a14", 1.6);
    });
}

pub(super) fn custom_wall(pen: &mut Pen, style: Style) {
    pillar(pen, style.shades());
    pen.line(style.emblem(), "#23203a30", 1.8);
}

pub(super) fn letter(pen: &mut Pen, code: u8) {
    floor(pen);
    pen.fill(&slab(3.5, 3.5, 26.0, 26.0, 4.0), "#f8f4ea");
    let arrows = [Dir::North, Dir::East, Dir::South, Dir::West];
    if let Some(&dir) = arrows.get(usize::from(code.wrapping_sub(0x1c))) {
        pen.facing(dir, |pen| {
            pen.line("M16 24V9M10 14.5 16 8.5 22 14.5", STONE.mid, 3.0);
        });
    } else {
        letters::write(
            pen,
            &char::from(code).to_string(),
            (16.5, 16.5),
            14.0,
            STONE.mid,
        );
    }
}

pub(super) fn thin_walls(pen: &mut Pen, sides: Sides) {
    pen.around(sides, |pen| {
        pen.fill("M0 0H32V5H0Z", "#2a2c4b");
    });
    pen.around(sides, |pen| {
        pen.fill("M1 1H31V3.8H1Z", STONE.light);
    });
}

pub(super) fn canopy(pen: &mut Pen) {
    pen.ground("#f7e9d2")
        .fill("M0 0H4V32H0ZM12 0H20V32H12ZM28 0H32V32H28Z", "#d9625a");
    pen.fill("M0 32V26q4 5 8 0q4 5 8 0q4 5 8 0q4 5 8 0V32Z", "#23203a38");
}

pub(super) fn water(pen: &mut Pen, phase: f32) {
    pen.ground("#2f86dc").fill(SEAM, "#2b7dd0");
    let sway = swing(phase) * 2.0;
    pen.line(
        &format!("M{} 10q3 3 6 0q3 3 6 0", 4.0 + sway),
        "#8fd0ff",
        1.6,
    );
    pen.line(
        &format!("M{} 22q3 3 6 0q3 3 6 0", 16.0 - sway),
        "#62b1f5",
        1.6,
    );
}

pub(super) fn turtle(pen: &mut Pen, phase: f32) {
    water(pen, phase);
    let paddle = swing(phase);
    pen.paired(|pen| {
        pen.rod(
            &format!("M10 12 5.5 {}M10 22 7 {}", 10.0 + paddle, 26.0 - paddle),
            GREEN.light,
            3.0,
        );
    });
    pen.inked(&oval(16.0, 6.0, 3.0, 3.6), GREEN.light);
    pen.inked(&oval(16.0, 17.5, 9.0, 9.8), "#5d9b4a");
    pen.line("M16 12 20 15V20L16 23 12 20V15ZM16 12V8.5M20 15 24 13M20 20 24 22M16 23V27M12 20 8 22M12 15 8 13", "#2f6136", 1.2);
}

/// A flame standing on (16, 28).
pub(super) fn flame(pen: &mut Pen, phase: f32) {
    let (lean, lick) = (swing(phase) * 2.0, swing(phase + 0.3) * 1.5);
    let outer = format!(
        "M16 29C6 29 3 21 7 {}Q9 15 11 15Q10 8 {} 2.5Q19 9 21 13Q23 12 24.5 {}C30 20 26 29 16 29Z",
        11.0 + lick,
        16.0 + lean,
        9.0 - lick
    );
    pen.fill(&outer, "#ff6a2b");
    pen.fill(
        &format!("M16 28C8 28 9 20 {} 11C23 20 24 28 16 28Z", 16.0 - lean),
        "#ffb830",
    );
    pen.fill(
        &format!(
            "M16 27.5C12 27.5 12.5 23 {} 19C19.5 23 20 27.5 16 27.5Z",
            16.0 + lick
        ),
        "#fff3b8",
    );
}

pub(super) fn fire(pen: &mut Pen, phase: f32) {
    pen.ground("#7a2226")
        .fill(SEAM, "#671c25")
        .dot(16.0, 19.0, 13.0, "#a3302a");
    flame(pen, phase);
}

pub(super) fn ice(pen: &mut Pen) {
    pen.ground("#aee3f5")
        .fill("M0 24 24 0H32V2L2 32H0Z", "#c3edfa")
        .fill(SEAM, "#97d2ea");
    pen.line("M6 13 13 6M19 26 26 19M24 26 26 24", "#ffffff", 1.5);
}

pub(super) fn ice_corner(pen: &mut Pen, corner: Corner) {
    ice(pen);
    pen.facing(Dir::West.turned(corner as u8), |pen| {
        pen.fill("M0 0H32V32H27C27 15 17 5 0 5Z", "#2a2c4b");
        pen.fill("M1 1H31V31H28.2C27.5 14 18 4.5 1 3.8Z", "#6f9cc4");
    });
}

const BELT: &str = "#2d6b62";
const CHEVRON: &str = "#8fe3a0";

pub(super) fn force_floor(pen: &mut Pen, dir: Dir, phase: f32) {
    pen.ground(BELT).facing(dir, |pen| {
        for row in 0..3 {
            let y = (row as f32 - phase) * 16.0 + 2.0;
            pen.fill(&format!("M16 {y}l10 8v5.5l-10-8l-10 8v-5.5Z"), CHEVRON);
        }
        pen.fill("M0 0H2V32H0ZM30 0H32V32H30Z", "#1f4d4c");
    });
}

pub(super) fn random_force_floor(pen: &mut Pen, phase: f32) {
    pen.ground("#1f4d4c")
        .fill(&slab(1.5, 1.5, 29.0, 29.0, 6.0), BELT);
    pen.spun(phase * 90.0, |pen| {
        pen.around(Sides::ALL, |pen| {
            pen.fill("M16 2.5 22 9.5H18V13H14V9.5H10Z", CHEVRON);
        });
    });
}

pub(super) fn dirt(pen: &mut Pen) {
    pen.ground("#9c6b42").fill(SEAM, "#8c5d39");
    pen.line(
        "M5 9q3-2.5 6 0M19 15q3-2.5 6 0M8 25q3-2.5 6 0",
        "#774b2c",
        1.7,
    );
    pen.dot(22.0, 6.0, 1.3, "#bd8c5c")
        .dot(9.0, 16.0, 1.2, "#bd8c5c")
        .dot(24.0, 25.0, 1.5, "#bd8c5c");
}

pub(super) fn gravel(pen: &mut Pen) {
    pen.ground("#a5a19e");
    let stones = [
        (5, 5, 3),
        (15, 4, 2),
        (25, 6, 3),
        (11, 13, 3),
        (20, 14, 2),
        (28, 17, 2),
        (3, 18, 2),
        (18, 22, 3),
        (8, 26, 3),
        (27, 27, 3),
        (16, 29, 2),
    ];
    for (index, (x, y, size)) in stones.into_iter().enumerate() {
        let (x, y, size) = (x as f32, y as f32, size as f32);
        pen.fill(&oval(x, y + 1.0, size + 0.5, size - 0.2), "#7d797d");
        pen.fill(
            &oval(x, y, size + 0.3, size - 0.5),
            ["#cdc9c2", "#bab6b3", "#dad6cd"][index % 3],
        );
    }
}

pub(super) fn slime(pen: &mut Pen, phase: f32) {
    pen.ground("#86c422").fill(SEAM, "#7ab61f");
    pen.fill(
        "M3 20C3 10 14 17 16 10S29 4 29 13 20 18 20 24 3 30 3 20Z",
        "#6aa71d",
    );
    for (x, y, offset) in [(9.0, 9.0, 0.0), (23.0, 13.0, 0.35), (13.0, 23.0, 0.7)] {
        let radius = 1.5 + 3.0 * (phase + offset).fract();
        pen.dot(x, y, radius + 0.9, "#49801c")
            .dot(x, y, radius, "#d3f56a");
    }
}
