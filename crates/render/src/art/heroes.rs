//! The two players: a wind-up tin robot, and a puffin in a bobble hat.

use chipwright_level::Dir;

use super::pen::*;
use crate::sprite::Pose;

const TIN: Shades = Shades::new("#ffb25e", "#f5862e", "#cf5f1c");
const TEAL: &str = "#168f96";
const CREAM: &str = "#fff3dd";
const FEATHERS: &str = "#454268";
const BEAK: &str = "#ff7038";
const WOOL: Shades = Shades::new("#ff9ec7", "#e0508f", "#a8306c");

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hero {
    Chip,
    Melinda,
}

pub(super) fn draw(pen: &mut Pen, hero: Hero, dir: Dir, pose: Pose, phase: f32) {
    if dir == Dir::West {
        pen.flipped(|pen| draw(pen, hero, Dir::East, pose, phase));
        return;
    }
    let step = swing(phase);
    if pose == Pose::Swim {
        pen.fill(&oval(16.0, 23.0, 13.5 + step, 6.0), "#bfe6ffb0");
        pen.at(0.0, 4.0 + step * 0.6, 1.0, |pen| head(pen, hero, dir));
        pen.line("M6 24.5q5 3.5 10 2.5 5 1 10-2.5", WHITE, 1.8);
        return;
    }
    pen.shadow(9.0);
    let lean = match (pose, dir) {
        (Pose::Push, Dir::East) => 9,
        (Pose::Slide, Dir::East) => -9,
        (Pose::Slide, _) => 6,
        _ => 0,
    };
    pen.moved(&format!("rotate({lean} 16 28)"), |pen| {
        body(pen, hero, dir, pose, step);
        pen.at(0.0, 0.6 - step.abs() * 0.9, 1.0, |pen| head(pen, hero, dir));
    });
}

fn body(pen: &mut Pen, hero: Hero, dir: Dir, pose: Pose, step: f32) {
    let feet = if dir == Dir::East {
        format!(
            "M15 25 {} 28.5h2M17 25 {} 28.5h2",
            14.0 - step * 3.0,
            17.0 + step * 3.0
        )
    } else {
        format!(
            "M13.5 25V{}h-1.5M18.5 25V{}h1.5",
            28.5 + step * 1.2,
            28.5 - step * 1.2
        )
    };
    let arms = match (pose, dir) {
        (Pose::Cheer, _) => "M12 21.5 3.5 18M20 21.5 28.5 18".to_owned(),
        (Pose::Push, Dir::East) => "M17 22H26".to_owned(),
        (Pose::Push, Dir::North) => "M12 21 4.5 17M20 21 27.5 17".to_owned(),
        (Pose::Push, _) => "M11 21 9 27M21 21 23 27".to_owned(),
        (Pose::Slide, _) => "M12 22H5.5M20 22H26.5".to_owned(),
        (_, Dir::East) => format!("M16 21.5 {} 24.3", 16.5 - step * 3.5),
        _ => format!("M11.5 21 8 {}M20.5 21 24 {}", 24.0 - step, 24.0 + step),
    };
    match hero {
        Hero::Chip => robot_body(pen, dir, &feet, &arms, step),
        Hero::Melinda => puffin_body(pen, dir, &feet, &arms),
    }
}

/// The key that winds him, from its stem at the origin. It turns as he walks.
fn key(pen: &mut Pen, step: f32) {
    let reach = 2.7 - step.abs() * 1.3;
    let bows = [-reach, reach].map(|x| oval(x, 0.0, reach * 0.85, 2.2));
    pen.inked(&bows.concat(), GOLD);
    pen.dot(-reach, 0.0, 0.8, YELLOW.dark)
        .dot(reach, 0.0, 0.8, YELLOW.dark);
}

fn robot_body(pen: &mut Pen, dir: Dir, feet: &str, arms: &str, step: f32) {
    pen.rod(feet, STEEL.dark, 2.2);
    if dir == Dir::East {
        pen.rod("M11 23H7", GOLD, 1.2);
        pen.moved("translate(5.5 23) rotate(90)", |pen| key(pen, step));
    } else {
        pen.rod(arms, STEEL.light, 2.0);
    }
    pen.inked(&slab(11.0, 18.0, 10.0, 8.3, 2.5), TEAL);
    match dir {
        Dir::North => pen.at(16.0, 23.2, 1.0, |pen| key(pen, step)),
        Dir::South => pen
            .dot(16.0, 23.5, 1.9, CREAM)
            .line("M16 23.5l.9-.9", RED.mid, 0.8),
        _ => pen.rod(arms, STEEL.light, 2.0),
    };
}

fn puffin_body(pen: &mut Pen, dir: Dir, feet: &str, wings: &str) {
    pen.rod(feet, BEAK, 2.0);
    if dir == Dir::East {
        pen.inked("M12 21 5.5 25.5 13 26Z", FEATHERS);
    } else {
        pen.rod(wings, FEATHERS, 2.6);
    }
    pen.inked(&oval(16.0, 22.0, 6.3, 5.0), FEATHERS);
    match dir {
        Dir::North => pen.inked("M13.8 24.5 16 28 18.2 24.5", FEATHERS),
        Dir::South => pen.fill(&oval(16.0, 23.7, 4.4, 3.2), WHITE),
        _ => pen
            .fill("M18 20.5H22Q23 26 16.5 27 19 24 18 20.5Z", WHITE)
            .rod(wings, FEATHERS, 2.2),
    };
}

/// The head alone, facing south, north or east.
pub(super) fn head(pen: &mut Pen, hero: Hero, dir: Dir) {
    match hero {
        Hero::Chip => robot_head(pen, dir),
        Hero::Melinda => puffin_head(pen, dir),
    }
}

fn bright_eye(pen: &mut Pen, x: f32, y: f32) {
    pen.fill(&oval(x, y, 1.45, 1.95), INK)
        .dot(x - 0.4, y - 0.7, 0.55, WHITE);
}

const DOME: &str = "M7 14C7 8 11 5.8 16 5.8S25 8 25 14V16Q25 19.5 21 19.5H11Q7 19.5 7 16Z";

fn robot_head(pen: &mut Pen, dir: Dir) {
    // His aerial has been bent ever since he was dropped.
    let (aerial, tip) = match dir {
        Dir::South => ("M16 6V3.8L19 2.7", 20.3),
        _ => ("M16 6V3.8L13 2.7", 11.7),
    };
    pen.line(aerial, INK, 1.5)
        .inked(&circle(tip, 2.7, 1.4), RED.mid);
    if dir != Dir::East {
        pen.inked(&slab(4.3, 11.3, 23.4, 5.0, 1.6), TEAL);
    }
    pen.inked(DOME, TIN.mid)
        .line("M10.3 9Q12.3 7.3 15 7.2", TIN.light, 1.1);
    match dir {
        Dir::North => {
            pen.fill("M7 16.5H25Q24.7 19.5 21 19.5H11Q7.3 19.5 7 16.5Z", TIN.dark);
            pen.line("M13 11V14M16 11V14M19 11V14", TIN.dark, 1.3);
        }
        Dir::South => {
            pen.fill(&slab(8.8, 9.8, 14.4, 8.5, 3.8), CREAM);
            pen.dot(10.6, 16.0, 1.2, "#ffb9a0")
                .dot(21.4, 16.0, 1.2, "#ffb9a0");
            bright_eye(pen, 12.5, 13.2);
            bright_eye(pen, 19.5, 13.2);
            pen.fill("M14 15.5H18Q17.7 17.5 16 17.5T14 15.5Z", INK);
        }
        _ => {
            pen.fill(
                "M20 9.8H23.9Q25 11.6 25 14V16Q25 17.5 24.2 18.3H20Q16.4 18.3 16.4 14T20 9.8Z",
                CREAM,
            );
            bright_eye(pen, 21.5, 12.9);
            pen.dot(18.6, 16.0, 1.2, "#ffb9a0")
                .fill("M22 15.6H25V17.4Q22.4 17.6 22 15.6Z", INK);
            pen.inked(&circle(11.8, 13.8, 2.0), TEAL);
        }
    }
}

fn puffin_head(pen: &mut Pen, dir: Dir) {
    let bobble = if dir == Dir::East { 12.0 } else { 16.0 };
    pen.inked(&oval(16.0, 13.8, 9.0, 6.6), FEATHERS);
    match dir {
        Dir::North => {
            pen.line(
                "M11 13q.2 2 1.2 3.3M14.3 13.5v4M17.7 13.5v4M21 13q-.2 2-1.2 3.3",
                "#716d9c",
                0.9,
            );
        }
        Dir::South => {
            pen.paired(|pen| {
                pen.fill(&oval(11.9, 14.3, 4.4, 4.5), WHITE);
                pen.dot(9.8, 16.3, 1.1, "#ffc4dc");
            });
            bright_eye(pen, 11.3, 13.4);
            bright_eye(pen, 20.7, 13.4);
            let beak = "M16 12Q19.3 14 18.6 17.3 17.8 20 16 21.3 14.2 20 13.4 17.3 12.7 14 16 12Z";
            pen.line(beak, INK, 1.4).fill(beak, BEAK);
            pen.fill(
                "M16 12Q18.2 13.4 18.6 15.4 16 14.2 13.4 15.4 13.8 13.4 16 12Z",
                GOLD,
            );
        }
        _ => {
            pen.fill(&oval(18.3, 14.5, 6.0, 4.8), WHITE)
                .dot(17.3, 16.8, 1.2, "#ffc4dc");
            bright_eye(pen, 19.3, 13.4);
            pen.inked(
                "M23.3 10.8Q28.7 11 30.3 16.3 27.5 19.3 23 19 24.2 15 23.3 10.8Z",
                BEAK,
            );
            pen.fill(
                "M23.3 10.8 25.3 11.1Q26.2 15 25 18.9L23 19Q24.2 15 23.3 10.8Z",
                GOLD,
            );
            pen.line("M23.8 15.8 29.8 16.2", INK, 0.6);
        }
    }
    pen.moved(&format!("rotate({} 16 14)", (bobble - 16.0) * 3.0), |pen| {
        pen.inked("M8.3 9.5Q9 4 16 4T23.7 9.5Z", WOOL.mid)
            .inked(&circle(16.0, 3.2, 1.9), CREAM);
        pen.line("M12.3 6.3V8M16 6.3V8M19.7 6.3V8", WOOL.dark, 0.9);
        pen.line("M8 9.5Q16 7.6 24 9.5", INK, 3.6)
            .line("M8 9.5Q16 7.6 24 9.5", WOOL.light, 2.0);
    });
}

/// What is left after a fire: a sooty head, blinking.
pub(super) fn charred(pen: &mut Pen) {
    pen.shadow(11.0).at(0.0, 8.5, 1.0, |pen| {
        pen.inked(&slab(4.3, 11.3, 23.4, 5.0, 1.6), "#35314a")
            .inked(DOME, "#4a4558");
        pen.eye(12.3, 13.3, 2.2, (0.0, 0.0))
            .eye(19.7, 13.3, 2.2, (0.0, 0.0));
    });
    pen.line("M16 12q-3-2 0-4.5t0-4.5", "#8d889e", 1.6);
}
