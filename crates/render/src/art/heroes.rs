//! The two players: a fox in a tinker's jacket and goggles, and a snow hare in a scarf.

use chipwright_level::Dir;

use super::pen::*;
use crate::sprite::Pose;

const FOX: &str = "#f5862e";
const HARE: &str = "#f6f1ff";
const CREAM: &str = "#fff3dd";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hero {
    Chip,
    Melinda,
}

impl Hero {
    fn fur(self) -> &'static str {
        match self {
            Self::Chip => FOX,
            Self::Melinda => HARE,
        }
    }

    fn coat(self) -> &'static str {
        match self {
            Self::Chip => "#168f96",
            Self::Melinda => "#c23f86",
        }
    }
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

fn tail(pen: &mut Pen, hero: Hero, dir: Dir, step: f32) {
    let place = match dir {
        Dir::North => format!("translate(3 2) rotate({} 13 25)", step * 10.0),
        _ => format!("rotate({} 13 25)", step * 8.0),
    };
    pen.moved(&place, |pen| {
        if hero == Hero::Chip {
            pen.inked("M13 26.5Q2 28 2.5 16.5 9 18 13 23Z", FOX);
            pen.fill(
                "M2.5 16.5Q5.5 17.2 7.5 18.5L6 20.5 3 22Q2.4 19.5 2.5 16.5Z",
                CREAM,
            );
        } else if dir != Dir::South {
            pen.inked(
                &circle(if dir == Dir::North { 13.0 } else { 9.5 }, 23.5, 2.2),
                WHITE,
            );
        }
    });
}

fn body(pen: &mut Pen, hero: Hero, dir: Dir, pose: Pose, step: f32) {
    if dir != Dir::North {
        tail(pen, hero, dir, step);
    }
    let feet = if dir == Dir::East {
        format!(
            "M15 25 {} 28.5h1.5M17 25 {} 28.5h1.5",
            14.0 - step * 3.0,
            17.0 + step * 3.0
        )
    } else {
        format!(
            "M13.3 25V{}M18.7 25V{}",
            28.3 + step * 1.2,
            28.3 - step * 1.2
        )
    };
    pen.rod(&feet, "#5a4460", 2.2);
    let arms = match (pose, dir) {
        (Pose::Cheer, _) => "M12 21 4.5 16M20 21 27.5 16".to_owned(),
        (Pose::Push, Dir::East) => "M17 22H26".to_owned(),
        (Pose::Push, Dir::North) => "M12 21 6 15M20 21 26 15".to_owned(),
        (Pose::Push, _) => "M11 21 9 27M21 21 23 27".to_owned(),
        (Pose::Slide, _) => "M12 21.5H5.5M20 21.5H26.5".to_owned(),
        (_, Dir::East) => format!("M17 21 {} 24", 19.0 - step * 3.0),
        _ => format!("M12 21 9 {}M20 21 23 {}", 23.5 - step, 23.5 + step),
    };
    pen.rod(&arms, hero.fur(), 2.2)
        .inked(&slab(11.0, 18.0, 10.0, 8.0, 2.5), hero.coat());
    match dir {
        Dir::North => tail(pen, hero, dir, step),
        Dir::South => {
            pen.dot(16.0, 23.8, 1.0, GOLD);
        }
        _ => {}
    }
    if hero == Hero::Melinda {
        pen.rod("M11.5 20.5H20.5", GOLD, 1.8);
    }
}

/// The head alone, facing south, north or east.
pub(super) fn head(pen: &mut Pen, hero: Hero, dir: Dir) {
    match (hero, dir) {
        (Hero::Chip, Dir::South | Dir::North) => fox_square_on(pen, dir),
        (Hero::Chip, _) => fox_in_profile(pen),
        (Hero::Melinda, _) => hare(pen, dir),
    }
}

fn bright_eye(pen: &mut Pen, x: f32, y: f32) {
    pen.fill(&oval(x, y, 1.45, 1.9), INK)
        .dot(x - 0.4, y - 0.7, 0.55, WHITE);
}

fn fox_square_on(pen: &mut Pen, dir: Dir) {
    pen.paired(|pen| {
        pen.inked("M7.5 10Q6 5 7.5 1.5 12 2.5 14 6Z", FOX);
        pen.fill(
            "M8.6 7.5Q8 5.5 8.6 3.5 10.5 4.3 11.5 6Z",
            if dir == Dir::South {
                "#6b3433"
            } else {
                "#d96a1e"
            },
        );
    });
    pen.inked(
        "M16 5C22 5 25 8.5 25.3 12.5L27.3 15.3Q23 20.3 16 20.3T4.7 15.3L6.7 12.5C7 8.5 10 5 16 5Z",
        FOX,
    );
    pen.line("M8 8.8Q16 6 24 8.8", "#5a4460", 2.0);
    if dir == Dir::North {
        pen.fill("M5 15.5Q16 20 27 15.5 23 20.3 16 20.3T5 15.5Z", "#d96a1e");
        return;
    }
    pen.fill(
        "M4.9 15.3Q11 12.5 16 16.5 21 12.5 27.1 15.3 23 20.3 16 20.3T4.9 15.3Z",
        CREAM,
    );
    pen.paired(|pen| {
        pen.dot(13.0, 7.3, 2.9, INK)
            .dot(13.0, 7.3, 2.2, GOLD)
            .dot(13.0, 7.3, 1.4, "#aef0ff");
    });
    bright_eye(pen, 11.8, 13.3);
    bright_eye(pen, 20.2, 13.3);
    pen.fill(&oval(16.0, 16.3, 1.6, 1.15), INK)
        .line("M14.2 18.2Q16 19.2 17.8 18.2", INK, 0.7);
}

fn fox_in_profile(pen: &mut Pen) {
    pen.inked("M15 6Q15.5 3 17.5 1.5 20 3.5 20.5 7Z", "#d96a1e");
    pen.inked("M9 10Q8 5 10 1.5 14 2.5 16 6Z", FOX)
        .fill("M10.6 7Q10.3 5 11 3.7 12.7 4.5 13.5 6Z", "#6b3433");
    pen.inked(
        "M16 5C21 5 23.5 8.5 24 12L29 14Q27 20.3 17 20.3 10 20.3 6.5 16L8 13C8 8.5 11 5 16 5Z",
        FOX,
    );
    pen.fill(
        "M11 19Q16 13.5 21 16L28.8 14.5Q27 20.3 17 20.3 13.5 20.3 11 19Z",
        CREAM,
    );
    pen.line("M9 10Q15 7 21 7.5", "#5a4460", 2.0);
    pen.fill(&oval(21.5, 7.3, 2.4, 2.9), INK)
        .fill(&oval(21.5, 7.3, 1.7, 2.2), GOLD)
        .fill(&oval(21.8, 7.3, 0.9, 1.4), "#aef0ff");
    bright_eye(pen, 20.3, 13.0);
    pen.dot(28.6, 14.0, 1.6, INK);
}

fn hare(pen: &mut Pen, dir: Dir) {
    let ear = |pen: &mut Pen, x: f32, tilt: f32| {
        pen.moved(&format!("rotate({tilt} {x} 10)"), |pen| {
            pen.inked(&oval(x, 5.8, 2.3, 5.2), HARE);
            pen.fill(
                &oval(x, 5.5, 1.0, 3.3),
                if dir == Dir::North {
                    "#d9d0f0"
                } else {
                    "#ff9ec7"
                },
            );
        });
    };
    if matches!(dir, Dir::South | Dir::North) {
        ear(pen, 12.5, -14.0);
        ear(pen, 19.5, 14.0);
        pen.inked("M16 7.5C22 7.5 24.5 12 24.5 15.5 24.5 19 20 19.8 16 19.8S7.5 19 7.5 15.5C7.5 12 10 7.5 16 7.5Z", HARE);
    } else {
        ear(pen, 17.5, -12.0);
        ear(pen, 13.5, -36.0);
        pen.inked(
            "M16 7.5C21 7.5 26 12 26 15.5 26 19 20 19.8 16 19.8S9 18 9 14.5 11 7.5 16 7.5Z",
            HARE,
        );
    }
    match dir {
        Dir::North => {
            pen.fill("M8 17Q16 19 24 17 22 19.8 16 19.8T8 17Z", "#d9d0f0");
        }
        Dir::South => {
            bright_eye(pen, 12.3, 13.6);
            bright_eye(pen, 19.7, 13.6);
            pen.dot(10.2, 16.6, 1.4, "#ffc4dc")
                .dot(21.8, 16.6, 1.4, "#ffc4dc");
            pen.fill("M14.5 15.5H17.5L16 17.3Z", "#e0508f");
        }
        _ => {
            bright_eye(pen, 20.5, 13.3);
            pen.dot(18.5, 16.8, 1.4, "#ffc4dc")
                .dot(25.6, 15.0, 1.2, "#e0508f");
        }
    }
}

/// What is left after a fire: a sooty head, blinking.
pub(super) fn charred(pen: &mut Pen) {
    pen.shadow(11.0).at(0.0, 8.0, 1.0, |pen| {
        pen.inked(
            "M7 12 7.5 2 13 5.5H19L24.5 2 25 12 27 15.5Q23 20 16 20T5 15.5Z",
            "#4a4558",
        );
        pen.eye(12.0, 12.5, 2.2, (0.0, 0.0))
            .eye(20.0, 12.5, 2.2, (0.0, 0.0));
    });
    pen.line("M16 10q-3-2 0-4t0-4", "#8d889e", 1.6);
}
