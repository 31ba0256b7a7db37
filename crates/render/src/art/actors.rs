//! Actors. Most monsters are seen from above and drawn facing north.

use chipwright_level::{Color, Dir, Kind, Sides};

use super::heroes::{self, Hero};
use super::pen::*;
use super::{effects, items};
use crate::sprite::Pose;

const AHEAD: (f32, f32) = (0.0, -0.9);

pub(super) fn draw(pen: &mut Pen, kind: Kind, dir: Dir, pose: Pose, phase: f32) {
    let step = swing(phase);
    let player = |pen: &mut Pen, hero| heroes::draw(pen, hero, dir, pose, phase);
    let from_above = |pen: &mut Pen, draw: fn(&mut Pen, f32), time| {
        pen.facing(dir, |pen| draw(pen, time));
    };
    if kind.is_doppelganger() {
        effects::mirror(pen);
    }
    match kind {
        Kind::Chip | Kind::MirrorChip => player(pen, Hero::Chip),
        Kind::Melinda | Kind::MirrorMelinda => player(pen, Hero::Melinda),
        Kind::Swimmer => heroes::draw(pen, Hero::Chip, dir, Pose::Swim, phase),
        Kind::Teeth => teeth(pen, RED, dir, step),
        Kind::TimidTeeth => {
            teeth(pen, BLUE, dir, step);
            pen.inked("M28 2.5C32 8 24 8 28 2.5Z", WHITE);
        }
        Kind::Ghost => ghost(pen, dir, step),
        Kind::Blob => blob(pen, dir, step),
        Kind::Bug => from_above(pen, bug, step),
        Kind::Paramecium => from_above(pen, paramecium, phase),
        Kind::Fireball => from_above(pen, fireball, step),
        Kind::Ball => from_above(pen, ball, step),
        Kind::Glider => from_above(pen, glider, step),
        Kind::Walker => from_above(pen, walker, step),
        Kind::Tank => from_above(pen, |pen, phase| tank(pen, Color::Blue, phase), phase),
        Kind::YellowTank => from_above(pen, |pen, phase| tank(pen, Color::Yellow, phase), phase),
        Kind::Rover => from_above(pen, rover, phase),
        Kind::FloorMimic => from_above(pen, |pen, _| mimic(pen), phase),
        Kind::RollingBall => from_above(pen, rolling_ball, phase),
        Kind::LitTimeBomb => {
            pen.dot(16.0, 17.0, 13.5 + step * 1.5, "#ff7a1f66");
            items::dynamite(pen);
            items::spark(pen, 22.0, 5.0, phase);
        }
        Kind::Block => block(pen),
        Kind::IceBlock => ice_block(pen),
        Kind::FrameBlock => frame_block(pen, Sides::NONE),
        Kind::Splash => effects::splash(pen, phase),
        Kind::Explosion => effects::explosion(pen, phase),
    }
}

fn rolling_ball(pen: &mut Pen, phase: f32) {
    pen.line("M11 27V30M16 28V31M21 27V30", STEEL.dark, 1.4);
    items::bowling_ball(pen, phase);
}

fn look(dir: Dir, reach: f32) -> (f32, f32) {
    match dir {
        Dir::North => (0.0, -reach),
        Dir::South => (0.0, reach),
        Dir::West => (-reach, 0.0),
        Dir::East => (reach, 0.0),
    }
}

fn bug(pen: &mut Pen, step: f32) {
    let legs = |s: f32| {
        format!(
            "M10 14 5.5 {} 4 {}M9 19 3.5 {}M10 23 6 {} 5 29",
            12.0 + s,
            9.0 + s,
            19.0 - s,
            25.0 + s
        )
    };
    pen.line(&legs(step * 1.8), INK, 1.9).flipped(|pen| {
        pen.line(&legs(-step * 1.8), INK, 1.9);
    });
    pen.line("M14 6Q13 2 10 2M18 6Q19 2 22 2", INK, 1.4)
        .inked(&oval(16.0, 9.0, 5.0, 4.2), "#4a3f63");
    pen.inked(&oval(16.0, 20.0, 7.8, 8.8), "#ffc21f")
        .line("M16 11.5V28.5", INK, 1.2)
        .paired(|pen| {
            pen.dot(12.3, 17.5, 1.7, INK)
                .dot(12.8, 23.3, 1.4, INK)
                .eye(13.3, 7.8, 1.8, AHEAD);
        });
}

fn paramecium(pen: &mut Pen, phase: f32) {
    for (index, y) in [26.0, 20.5, 15.0].into_iter().enumerate() {
        let x = 16.0 + swing(phase + index as f32 * 0.3) * 1.4;
        pen.line(&format!("M{} {}l8-2l8 2", x - 8.0, y + 2.0), INK, 1.7);
        pen.inked(
            &oval(x, y, 3.2 + index as f32 * 0.9, 3.6),
            [PURPLE.mid, PURPLE.dark][index % 2],
        );
    }
    pen.line("M13 5 10.5 1.8M19 5 21.5 1.8", INK, 1.4)
        .inked(&oval(16.0, 8.8, 7.6, 5.8), PURPLE.light);
    pen.paired(|pen| {
        pen.eye(12.6, 8.0, 2.5, AHEAD);
    });
}

fn fireball(pen: &mut Pen, step: f32) {
    let (left, middle, right) = (26.0 + step * 2.0, 16.0 + step * 2.0, 26.0 - step * 2.0);
    pen.inked(&format!("M6 13a10 10 0 0 1 20 0Q26 20 24 {right}L20.5 22Q19.5 27 {middle} 30.5Q12.5 27 11.5 22L8 {left}Q6 20 6 13Z"), "#ff5f24");
    pen.fill(
        "M9 12.5a7 7 0 0 1 14 0Q22 19 16 24 10 19 9 12.5Z",
        "#ffc93a",
    )
    .paired(|pen| {
        pen.fill(&oval(13.0, 9.8, 1.4, 2.2), INK);
    });
}

fn ball(pen: &mut Pen, step: f32) {
    pen.inked(
        &oval(16.0, 16.0, 10.5 - step * 0.6, 10.5 + step * 0.6),
        "#d94893",
    );
    pen.dot(16.0, 15.0, 9.0, "#ff7dbd")
        .line("M11 17 16 11 21 17", WHITE, 3.0);
}

fn glider(pen: &mut Pen, step: f32) {
    let tip = 3.0 + step;
    pen.line("M16 22V30", INK, 1.6).paired(|pen| {
        pen.inked(&format!("M16 2.5Q12 12 {tip} 25L12 22 16 25.5Z"), "#6fdcea");
    });
    pen.fill("M16 3 20 22 16 25.5 12 22Z", "#2787a8")
        .paired(|pen| {
            pen.eye(13.6, 13.0, 1.6, AHEAD);
        });
}

fn walker(pen: &mut Pen, step: f32) {
    for (x, s) in [(6.5, step), (25.5, -step)] {
        pen.rod(
            &format!("M{x} {} 16 16 {x} {}", 7.5 + s * 2.0, 25.5 - s * 2.0),
            STEEL.mid,
            1.6,
        );
        pen.inked(&circle(x, 7.5 + s * 2.0, 2.6), "#19b8a0")
            .inked(&circle(x, 25.5 - s * 2.0, 2.6), "#19b8a0");
    }
    pen.inked("M16 5.5 23 12V21L16 25 9 21V12Z", "#454a6b")
        .eye(16.0, 13.5, 3.6, (0.0, -1.5));
}

fn tank(pen: &mut Pen, hue: Color, phase: f32) {
    let shades = hue.shades();
    pen.paired(|pen| {
        pen.inked(&slab(4.0, 8.0, 5.5, 21.0, 2.0), "#4a4763");
        for tread in 0..4 {
            pen.line(
                &format!("M5 {}h3.5", 13.5 + (tread as f32 - phase) * 4.5),
                STEEL.mid,
                1.2,
            );
        }
    });
    pen.inked(&slab(9.0, 10.0, 14.0, 17.5, 2.5), shades.mid)
        .rod("M16 16V3.2", shades.light, 3.0);
    pen.at(16.0, 19.0, 0.8, |pen| {
        pen.inked(hue.emblem(), shades.light);
    });
}

fn rover(pen: &mut Pen, phase: f32) {
    pen.inked(&circle(16.0, 17.0, 11.0), "#e9a23b")
        .spun(phase * 90.0, |pen| {
            pen.around(Sides::ALL, |pen| {
                pen.dot(10.5, 11.0, 1.5, WHITE);
            });
        });
    pen.inked(&circle(16.0, 17.0, 4.8), PURPLE.mid)
        .inked("M16 2 21 9H11Z", WHITE);
}

fn mimic(pen: &mut Pen) {
    pen.inked(&slab(3.0, 3.0, 26.0, 26.0, 3.0), "#e6dfd0")
        .paired(|pen| {
            pen.eye(11.0, 10.0, 2.4, AHEAD);
        });
    pen.line("M9 19 12.5 22 16 19 19.5 22 23 19", INK, 1.4);
}

fn teeth(pen: &mut Pen, shades: Shades, dir: Dir, step: f32) {
    let gape = 6.0 + step * 1.5;
    let side = |pen: &mut Pen| {
        let (top, bottom) = (17.0 - gape, 19.0 + gape);
        pen.rod("M11 26V29H14", shades.dark, 2.0)
            .fill(&format!("M12 18 27.5 {top}V{bottom}Z"), "#4a1530");
        for lip in [top, bottom] {
            let edge = |along: f32, out: f32| {
                format!(
                    "{} {}",
                    13.0 + 14.5 * along,
                    18.0 + (lip - 18.0) * along - out * (lip - 18.0).signum()
                )
            };
            let fangs = [
                (0.35, 0.0),
                (0.58, 3.2),
                (0.68, 0.0),
                (0.88, 4.6),
                (1.0, 0.0),
            ];
            pen.fill(
                &format!("M{}Z", fangs.map(|(along, out)| edge(along, out)).join(" ")),
                WHITE,
            );
        }
        pen.inked(
            &format!("M13 18 28 {top}C24 1 3 3 3.5 17 4 30 22 30 27 {bottom}Z"),
            shades.mid,
        );
        pen.eye(16.0, 8.5, 2.8, (1.2, 0.0));
    };
    if dir == Dir::East {
        return side(pen);
    }
    if dir == Dir::West {
        pen.flipped(side);
        return;
    }
    pen.rod("M11 26V29H8.5M21 26V29H23.5", shades.dark, 2.0);
    pen.inked(&slab(4.0, 6.5, 24.0, 20.5, 9.0), shades.mid);
    if dir == Dir::North {
        pen.line("M12 20 16 16 20 20", shades.dark, 2.2);
        pen.paired(|pen| {
            pen.eye(10.5, 6.5, 2.8, (0.0, -1.3));
        });
        return;
    }
    pen.fill(&slab(7.0, 13.5, 18.0, gape + 5.5, 3.0), "#4a1530");
    pen.fill("M7.5 13.5H24.5L22 18 19 14.5 16 18 13 14.5 10 18Z", WHITE);
    pen.fill(&format!("M10 {}h12l-3-3.5-3 3-3-3Z", 19.0 + gape), WHITE)
        .paired(|pen| {
            pen.eye(10.5, 7.5, 2.8, (0.3, 1.2));
        });
}

fn blob(pen: &mut Pen, dir: Dir, step: f32) {
    let (top, (x, y)) = (5.5 + step * 1.5, look(dir, 3.5));
    pen.inked(&format!("M16 {top}C25 {top} 26 15 28 21 31 29 23 27 21 27.5T11 27.5C9 27 1 29 4 21 6 15 7 {top} 16 {top}Z"), "#5fcf4a");
    pen.fill("M4 23Q16 28 28 23 28 28 21 27.5H11Q4 28 4 23Z", "#36993f");
    for side in [12.5, 19.5] {
        pen.eye(side + x, 15.5 + y + step * 0.7, 2.6, look(dir, 1.1));
    }
}

fn ghost(pen: &mut Pen, dir: Dir, step: f32) {
    // From the side its hem trails behind it, and from the back it has no face.
    let profile = |pen: &mut Pen| {
        pen.inked(
            "M9 13a9.5 9.5 0 0 1 19 0Q28 22 23 27 20 28 19 25 15 29 12 25.5 7 28 2 23 9 21 9 13Z",
            "#f3f0ff",
        );
        pen.fill(&oval(19.0, 12.5, 1.9, 3.0), INK)
            .fill(&oval(24.3, 12.5, 1.6, 3.0), INK);
    };
    pen.faded(0.85, |pen| {
        pen.at(0.0, step, 1.0, |pen| match dir {
            Dir::East => profile(pen),
            Dir::West => {pen.flipped(profile);}
            Dir::North | Dir::South => {
                pen.inked("M6 14a10 10 0 0 1 20 0Q26 22 28.5 27 24 29 22 25.5 19 30 16 26 13 30 10 25.5 8 29 3.5 27 6 22 6 14Z", "#f3f0ff");
                if dir == Dir::North {
                    pen.line("M11.5 16 16 11 20.5 16", "#8f86c4", 2.4);
                } else {
                    pen.paired(|pen| {pen.fill(&oval(12.3, 14.0, 2.0, 3.0), INK);});
                    pen.fill(&oval(16.0, 20.5, 2.0, 2.2), INK);
                }
            }
        });
    });
}

fn cube(pen: &mut Pen, shades: Shades) {
    pen.inked(&slab(2.0, 2.0, 28.0, 28.0, 3.0), shades.dark);
    pen.fill(&slab(2.0, 2.0, 28.0, 24.0, 3.0), shades.light);
}

pub(super) fn block(pen: &mut Pen) {
    cube(pen, WOOD);
    pen.fill("M6 6H26V22H6Z", WOOD.mid)
        .line("M7 7 25 21M25 7 7 21", WOOD.dark, 4.2);
    pen.line("M7 7 25 21M25 7 7 21", WOOD.light, 2.4)
        .line("M6 6H26V22H6Z", WOOD.dark, 1.2);
}

pub(super) fn ice_block(pen: &mut Pen) {
    pen.faded(0.93, |pen| {
        cube(pen, Shades::new("#e3faff", "", "#559fcc"));
        pen.fill(&slab(5.0, 5.0, 22.0, 18.5, 2.0), "#9edcf5").line(
            "M9 15 15 9M14 19 23 10",
            WHITE,
            2.0,
        );
    });
}

pub(super) fn frame_block(pen: &mut Pen, arrows: Sides) {
    let frame = slab(2.0, 2.0, 28.0, 28.0, 3.0) + &slab(11.0, 11.0, 10.0, 10.0, 2.0);
    pen.inked(&frame, "#7a68b5").around(arrows, |pen| {
        pen.fill("M16 2.5 22 9H10Z", YELLOW.light);
    });
}
