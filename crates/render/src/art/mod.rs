//! Our own art: a vector drawing for every sprite.

mod actors;
mod circuits;
mod effects;
mod ground;
mod heroes;
mod items;
mod letters;
mod machines;
mod pen;

use chipwright_level::cc2::Terrain;
use chipwright_level::{Color, Dir, Sides};

use crate::sprite::{Picture, Pose, Sprite};
use heroes::Hero;
use pen::{GREEN, Livery, PURPLE, Pen};

/// The program's icon as an SVG document: the robot's head on a chip.
pub(crate) fn app_icon() -> String {
    let mut pen = Pen::default();
    for degrees in [0.0, 90.0] {
        pen.spun(degrees, |pen| {
            pen.line("M1.5 9H30.5M1.5 16H30.5M1.5 23H30.5", pen::YELLOW.dark, 3.0);
            pen.line("M1.5 9H30.5M1.5 16H30.5M1.5 23H30.5", pen::GOLD, 2.0);
        });
    }
    pen.fill(&pen::slab(2.0, 2.0, 28.0, 28.0, 5.0), pen::INK);
    pen.fill(&pen::slab(3.0, 3.0, 26.0, 26.0, 4.0), "#5a54a8");
    pen.at(0.0, 4.6, 1.0, |pen| {
        heroes::head(pen, Hero::Chip, Dir::South)
    });
    pen.finish()
}

/// The sprite as an SVG document, 32 units square.
pub(crate) fn svg(sprite: Sprite) -> String {
    let mut canvas = Pen::default();
    let (pen, phase) = (&mut canvas, sprite.phase());
    match sprite.picture {
        Picture::Terrain(kind) => terrain(pen, kind, phase),
        Picture::Fitting(kind) => fitting(pen, kind, phase),
        Picture::Wall { open } => ground::wall(pen, open),
        Picture::Shade => ground::shade(pen),
        Picture::Wires { sides, live } => circuits::wires(pen, sides, live, phase),
        Picture::Slots { .. } => {}
        Picture::Tunnels(sides) => circuits::tunnels(pen, sides),
        Picture::ThinWalls(sides) => ground::thin_walls(pen, sides),
        Picture::Canopy { see_through } => {
            pen.faded(if see_through { 0.4 } else { 1.0 }, ground::canopy);
        }
        Picture::NoSign => machines::ban(pen),
        Picture::Clamps => machines::clamps(pen),
        Picture::Item(item) => items::draw(pen, item, phase),
        Picture::Actor { kind, facing, pose } => actors::draw(pen, kind, facing, pose, phase),
        Picture::FrameBlock(arrows) => actors::frame_block(pen, arrows),
        Picture::Knockout => effects::knockout(pen, phase),
        Picture::Drowned => {
            ground::water(pen, 0.0);
            effects::splash(pen, 0.3);
        }
        Picture::Burned { in_fire } => {
            terrain(
                pen,
                if in_fire {
                    Terrain::Fire
                } else {
                    Terrain::Floor
                },
                0.0,
            );
            heroes::charred(pen);
        }
        Picture::Exited => {
            machines::exit(pen, phase);
            heroes::draw(pen, Hero::Chip, Dir::South, Pose::Cheer, phase);
        }
        Picture::Unknown => ground::unknown(pen),
        Picture::Arrow(dir) => effects::arrow(pen, dir),
        Picture::ActiveMarker => effects::active_marker(pen),
        Picture::Invalid => effects::invalid(pen),
    }
    canvas.finish()
}

/// Terrain with its secrets showing. A scene disguises it by asking for another.
fn terrain(pen: &mut Pen, terrain: Terrain, phase: f32) {
    match terrain {
        Terrain::Floor => ground::floor(pen),
        Terrain::Wall => ground::wall(pen, Sides::ALL),
        Terrain::SteelWall => ground::steel(pen),
        Terrain::Ice => ground::ice(pen),
        Terrain::IceCorner(corner) => ground::ice_corner(pen, corner),
        Terrain::Water => ground::water(pen, phase),
        Terrain::Fire => ground::fire(pen, phase),
        Terrain::ForceFloor(dir) => ground::force_floor(pen, dir, phase),
        Terrain::RandomForceFloor => ground::random_force_floor(pen, phase),
        Terrain::ToggleWall { open } => machines::shutter(pen, GREEN, Color::Green.emblem(), !open),
        Terrain::SwitchDoor { open } => {
            machines::shutter(pen, PURPLE, "M2-8-6 1.5H-1L-2 8 6-1.5H1Z", !open)
        }
        Terrain::Exit => machines::exit(pen, phase),
        Terrain::Slime => ground::slime(pen, phase),
        Terrain::Gravel => ground::gravel(pen),
        Terrain::Dirt => ground::dirt(pen),
        Terrain::Door(color) => machines::door(pen, color),
        Terrain::Socket => machines::socket(pen),
        Terrain::RecessedWall => ground::recessed_wall(pen),
        Terrain::HiddenWall => ground::hidden_wall(pen),
        Terrain::InvisibleWall => ground::invisible_wall(pen),
        Terrain::RealBlueWall => ground::blue_wall(pen),
        Terrain::FakeBlueWall => {
            ground::blue_wall(pen);
            ground::doorway(pen);
        }
        Terrain::RealGreenWall => ground::hedge(pen),
        Terrain::FakeGreenWall => {
            ground::hedge(pen);
            ground::doorway(pen);
        }
        Terrain::ToolThief => machines::thief(pen, false),
        Terrain::KeyThief => machines::thief(pen, true),
        Terrain::Trap { open } => machines::trap(pen, open),
        Terrain::CloneMachine(arrows) => machines::cloner(pen, arrows.unwrap_or(Sides::NONE)),
        Terrain::Hint => machines::hint(pen),
        Terrain::Swivel(corner) => machines::swivel(pen, corner),
        Terrain::Railroad(rail) => circuits::railroad(pen, rail),
        Terrain::NoMelindaSign => machines::barred(pen, Hero::Melinda),
        Terrain::NoChipSign => machines::barred(pen, Hero::Chip),
        Terrain::FlameJet { on } => machines::flame_jet(pen, on, phase),
        Terrain::CustomFloor(style) => ground::custom_floor(pen, style),
        Terrain::CustomWall(style) => ground::custom_wall(pen, style),
        Terrain::Letter(code) => ground::letter(pen, code),
        Terrain::Turtle => ground::turtle(pen, phase),
        Terrain::Teleport(_)
        | Terrain::Button(_)
        | Terrain::Transmogrifier
        | Terrain::Gate(..)
        | Terrain::Counter(_)
        | Terrain::Switch { .. } => {
            ground::floor(pen);
            fitting(pen, terrain, phase);
        }
    }
}

/// The part of the terrain that lies over its wires.
fn fitting(pen: &mut Pen, terrain: Terrain, phase: f32) {
    match terrain {
        Terrain::Teleport(color) => machines::teleport(pen, color, phase),
        Terrain::Button(button) => machines::button(pen, button),
        Terrain::Transmogrifier => machines::transmogrifier(pen, phase),
        Terrain::Gate(gate, dir) => circuits::gate(pen, gate, dir),
        Terrain::Counter(digit) => circuits::counter(pen, digit),
        Terrain::Switch { on } => circuits::switch(pen, on),
        _ => {}
    }
}
