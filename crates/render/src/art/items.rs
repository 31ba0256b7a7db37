//! Things that are picked up, and bombs.

use super::letters;
use super::pen::*;
use chipwright_level::{Color, Tool, cc2::Item};

pub(super) fn draw(pen: &mut Pen, item: Item, phase: f32) {
    pen.shadow(8.0);
    match item {
        Item::Chip => chip(pen, "#1fa398", "#7df2dc"),
        Item::ExtraChip => {
            chip(pen, "#1fa398", "#1fa398");
            pen.line("M16 11.5V19.5M12 15.5H20", WHITE, 2.2);
        }
        Item::GreenChip => {
            chip(pen, "#8fe85a", "#8fe85a");
            pen.fill("M12.5 12H19.5V19H12.5Z", GREEN.dark);
        }
        Item::Key(hue) => key(pen, hue),
        Item::Bomb => bomb(pen, RED, phase),
        Item::GreenBomb => {
            bomb(pen, GREEN, phase);
            pen.line("M13 17H18V22H13Z", WHITE, 1.6);
        }
        Item::Tool(Tool::Flippers) => {
            for turn in ["rotate(12 10 6)", "translate(12 0) rotate(-12 10 6)"] {
                pen.moved(turn, |pen| {
                    pen.inked(
                        "M7.5 8a3 3 0 0 1 6 0L16 26q-2.7-2-5.5 0q-2.7-2-5.5 0Z",
                        BLUE.mid,
                    );
                    pen.line("M9 16 8.3 22M12 16 12.7 22", BLUE.light, 1.2)
                        .fill(&oval(10.5, 9.5, 1.7, 2.6), INK);
                });
            }
        }
        Item::Tool(Tool::FireBoots) => {
            boot(pen, RED);
            pen.fill("M13.5 22C8 22 10 16 13.5 11 17 16 19 22 13.5 22Z", GOLD);
        }
        Item::Tool(Tool::Skates) => {
            pen.rod("M11 23V27M21 23V27M6 27.5H25q3 0 3-3", STEEL.light, 1.4);
            pen.shrunk(16.0, 13.5, 0.88, |pen| {
                boot(pen, Shades::new("#7fd6ee", WHITE, "#7fb4d6"))
            });
        }
        Item::Tool(Tool::SuctionBoots) => {
            pen.inked("M5.5 28a5 5 0 0 1 10 0ZM17.5 28a5 5 0 0 1 10 0Z", "#8fe3a0");
            pen.shrunk(16.0, 13.0, 0.88, |pen| {
                boot(pen, Shades::new("#8fe3a0", "#2f9178", "#1f4d4c"))
            });
        }
        Item::Tool(Tool::HikingBoots) => {
            boot(pen, WOOD);
            pen.line("M15 12H19M15 15H19.5M17 18H21", WHITE, 1.3).line(
                "M9 27V28M14 27V28M20 27V28M25 27V28",
                INK,
                2.4,
            );
        }
        Item::Tool(Tool::SpeedBoots) => {
            boot(pen, PURPLE);
            pen.inked("M14 18Q4 19 2.5 8 7 12 11 12T14 18Z", WHITE);
        }
        Item::Tool(Tool::TimeBomb) => dynamite(pen),
        Item::Tool(Tool::Helmet) => {
            pen.inked("M6 21C5 4 27 4 26 21Z", YELLOW.mid)
                .line("M16 8.5V14", YELLOW.dark, 3.0);
            pen.inked(&slab(3.5, 20.5, 25.0, 4.0, 2.0), YELLOW.mid)
                .inked(&circle(16.0, 16.0, 2.2), WHITE);
        }
        Item::Tool(Tool::LightningBolt) => {
            pen.inked("M19.5 3.5 7.5 18H14.5L12 28 24.5 13H17Z", YELLOW.mid);
        }
        Item::Tool(Tool::BowlingBall) => bowling_ball(pen, 0.0),
        Item::Tool(Tool::RailroadSign) => {
            pen.rod("M16 14V28", WOOD.dark, 2.0)
                .rod("M7 6 25 20", WHITE, 4.0)
                .rod("M25 6 7 20", WHITE, 4.0);
            pen.line(
                "M7 6 9 7.5M25 6 23 7.5M7 20 9 18.5M25 20 23 18.5",
                RED.mid,
                4.0,
            );
        }
        Item::Tool(Tool::SteelFoil) => {
            pen.inked(
                "M7 12H25V26L22 24 19 27 16 24 13 27 10 24 7 26Z",
                STEEL.light,
            );
            pen.line("M12 21 16 16M17 21 20 17.5", STEEL.mid, 1.2)
                .inked(&slab(4.0, 6.0, 24.0, 7.0, 3.0), STEEL.mid);
            pen.line("M8 8.5H20", WHITE, 1.3);
        }
        Item::Tool(Tool::SecretEye) => {
            pen.inked("M3.5 16Q16 2 28.5 16 16 30 3.5 16Z", WHITE);
            pen.dot(16.0, 16.0, 6.0, PURPLE.mid)
                .dot(16.0, 16.0, 3.0, INK)
                .dot(14.0, 13.8, 1.4, WHITE);
        }
        Item::Tool(Tool::Bribe) => {
            pen.inked(
                "M13 10 10.5 4.5H21.5L19 10C30 17 28 27 16 27S2 17 13 10Z",
                "#d9b777",
            );
            pen.line("M12.5 10H19.5", RED.dark, 2.0);
            letters::write(pen, "$", (16.0, 19.0), 9.0, GREEN.dark);
        }
        Item::Tool(Tool::Hook) => {
            pen.rod(
                "M17 9V14C26 16 24 26.5 16 26.5Q9 26.5 8.5 18.5",
                STEEL.mid,
                3.0,
            );
            pen.rod(&circle(17.0, 6.5, 2.6), GOLD, 1.4);
        }
        Item::Tool(Tool::YellowTeleport) => super::machines::teleport(pen, Color::Yellow, 0.0),
        Item::TimeBonus => clock(pen, GREEN, "M16 13V22M11.5 17.5H20.5"),
        Item::TimePenalty => clock(pen, RED, "M11.5 17.5H20.5"),
        Item::Stopwatch => clock(pen, BLUE, "M13.5 14V21M18.5 14V21"),
        Item::Flag10 => flag(pen, BLUE.light, "10", 8.0),
        Item::Flag100 => flag(pen, GREEN.light, "100", 7.0),
        Item::Flag1000 => flag(pen, YELLOW.mid, "1K", 8.0),
        Item::FlagDouble => flag(pen, PINK.light, "X2", 8.0),
    }
}

fn chip(pen: &mut Pen, body: &str, core: &str) {
    pen.rod("M6 10.5H26M6 15.5H26M6 20.5H26", GOLD, 2.0);
    pen.inked(&slab(9.5, 6.0, 13.0, 19.0, 2.0), body)
        .line("M11.5 7.8H20.5", "#ffffff55", 1.2);
    pen.fill("M16 11 20 15.5 16 20 12 15.5Z", core);
}

pub(super) fn key(pen: &mut Pen, hue: Color) {
    let shades = hue.shades();
    pen.inked("M14 14H18V20H23V23H18V25H22V28H14Z", shades.mid);
    pen.at(16.0, 10.5, 1.1, |pen| {
        pen.inked(hue.emblem(), shades.mid);
    });
    pen.fill("M14 14H18V19H14Z", shades.mid)
        .dot(16.0, 11.0, 2.9, shades.light)
        .dot(16.0, 11.0, 1.9, INK);
}

pub(super) fn boot(pen: &mut Pen, shades: Shades) {
    pen.inked("M8 5.5H19V15Q27 16.5 27 23V26H7Q6 20 8 15Z", shades.mid);
    pen.fill("M8 5.5H19V9H8Z", shades.light)
        .fill("M6.8 23.3H27V26H7Z", shades.dark);
}

fn bomb(pen: &mut Pen, shades: Shades, phase: f32) {
    pen.line("M19 9Q21 4.5 25 6", INK, 1.8)
        .rod("M18 11.5 19 9", STEEL.dark, 3.5);
    pen.inked(&circle(15.5, 19.0, 9.0), shades.dark)
        .dot(14.7, 18.0, 7.7, shades.mid);
    pen.line("M9.8 17Q10.5 13.5 14 12.8", shades.light, 1.8);
    spark(pen, 26.0, 6.0, phase);
}

pub(super) fn spark(pen: &mut Pen, x: f32, y: f32, phase: f32) {
    pen.shrunk(x, y, 1.0 + 0.25 * swing(phase), |pen| {
        pen.spun(phase * 72.0, |pen| {
            pen.fill(&star(5, 4.4, 2.0), "#ff7a1f")
                .dot(16.0, 16.0, 1.6, "#fff3b8");
        });
    });
}

pub(super) fn dynamite(pen: &mut Pen) {
    pen.line("M16 10Q16 4 22 5", INK, 1.6);
    for x in [7.0, 19.0, 13.0] {
        pen.inked(&slab(x, 10.0, 6.0, 17.0, 2.0), RED.mid);
    }
    pen.inked("M7 17H25V20H7Z", "#f3dfae");
}

pub(super) fn bowling_ball(pen: &mut Pen, phase: f32) {
    pen.inked(&circle(16.0, 16.5, 10.0), "#39356b")
        .dot(15.0, 15.5, 8.3, "#524d9c");
    pen.spun(phase * 360.0, |pen| {
        pen.dot(13.0, 12.0, 1.7, WHITE)
            .dot(18.0, 11.5, 1.7, WHITE)
            .dot(16.0, 16.5, 1.9, WHITE);
    });
}

fn clock(pen: &mut Pen, shades: Shades, sign: &str) {
    pen.rod("M16 7V4.5M13.5 4.5H18.5", STEEL.mid, 2.0)
        .inked(&circle(16.0, 17.5, 10.0), shades.mid);
    pen.dot(16.0, 17.5, 7.5, WHITE).line(sign, shades.dark, 2.6);
}

fn flag(pen: &mut Pen, colour: &str, text: &str, height: f32) {
    pen.rod("M5 5V28", WOOD.mid, 1.6)
        .inked("M6.5 5.5H29V19.5H6.5Z", colour);
    letters::write(pen, text, (17.8, 12.5), height, INK);
}
