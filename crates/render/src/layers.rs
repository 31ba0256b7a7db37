//! Which pictures show one cell, from the bottom up.

use chipwright_level::cc1::{Reserved, Stack, Tile};
use chipwright_level::cc2::{Actor, Cell, Item, Terrain};
use chipwright_level::{Color, Dir, Kind, Sides};

use crate::scene::Secrets;
use crate::sprite::Picture;

/// The second game's terrain that a DAT tile is drawn as, unless it is an item, an actor or a thin wall.
pub fn terrain_of(tile: Tile) -> Option<Terrain> {
    match of_tile(tile) {
        Picture::Terrain(terrain) => Some(terrain),
        _ => None,
    }
}

/// The picture of one layer of a DAT cell.
pub(crate) fn of_tile(tile: Tile) -> Picture {
    Picture::Terrain(match tile {
        Tile::Floor | Tile::Void => Terrain::Floor,
        Tile::Wall => Terrain::Wall,
        Tile::Water => Terrain::Water,
        Tile::Fire => Terrain::Fire,
        Tile::InvisibleWall => Terrain::InvisibleWall,
        Tile::Dirt => Terrain::Dirt,
        Tile::Ice => Terrain::Ice,
        Tile::IceCorner(corner) => Terrain::IceCorner(corner),
        Tile::ForceFloor(dir) => Terrain::ForceFloor(dir),
        Tile::RandomForceFloor => Terrain::RandomForceFloor,
        Tile::Exit | Tile::Reserved(Reserved::FakeExit1 | Reserved::FakeExit2) => Terrain::Exit,
        Tile::Door(color) => Terrain::Door(color),
        Tile::FakeBlueWall => Terrain::FakeBlueWall,
        Tile::RealBlueWall => Terrain::RealBlueWall,
        Tile::Thief => Terrain::ToolThief,
        Tile::Socket => Terrain::Socket,
        Tile::Button(button) => Terrain::Button(button),
        Tile::ToggleWallShut => Terrain::ToggleWall { open: false },
        Tile::ToggleWallOpen => Terrain::ToggleWall { open: true },
        Tile::Teleport => Terrain::Teleport(Color::Blue),
        Tile::Trap => Terrain::Trap { open: false },
        Tile::HiddenWall => Terrain::HiddenWall,
        Tile::Gravel => Terrain::Gravel,
        Tile::RecessedWall => Terrain::RecessedWall,
        Tile::Hint => Terrain::Hint,
        Tile::CloneMachine => Terrain::CloneMachine(None),
        Tile::ThinWall(_) | Tile::ThinWallSouthEast => return Picture::ThinWalls(tile.walls()),
        Tile::ComputerChip => return Picture::Item(Item::Chip),
        Tile::Bomb => return Picture::Item(Item::Bomb),
        Tile::Key(color) => return Picture::Item(Item::Key(color)),
        Tile::Boots(tool) => return Picture::Item(Item::Tool(tool)),
        Tile::Block | Tile::CloneBlock(_) => return Picture::actor(Kind::Block, Dir::North),
        Tile::Swimmer(dir) => return Picture::actor(Kind::Swimmer, dir),
        Tile::Monster(kind, dir) => return Picture::actor(kind, dir),
        Tile::Chip(dir) => return Picture::actor(Kind::Chip, dir),
        Tile::Reserved(Reserved::DrownedChip) => return Picture::Drowned,
        Tile::Reserved(Reserved::BurnedChip) => return Picture::Burned { in_fire: true },
        Tile::Reserved(Reserved::CharredChip) => return Picture::Burned { in_fire: false },
        Tile::Reserved(Reserved::ExitedChip) => return Picture::Exited,
        Tile::Reserved(Reserved::IceBlock) => return Picture::actor(Kind::IceBlock, Dir::North),
        Tile::Reserved(Reserved::Unused20 | Reserved::Unused36 | Reserved::Unused37)
        | Tile::Unknown(_) => return Picture::Unknown,
    })
}

pub(crate) fn of_actor(actor: Actor) -> Picture {
    match actor.kind {
        Kind::FrameBlock => Picture::FrameBlock(actor.arrows),
        kind if kind.is_block() => Picture::actor(kind, Dir::North),
        kind => Picture::actor(kind, actor.facing),
    }
}

/// What a player sees in place of a picture that has a secret.
pub(crate) fn disguise(picture: Picture, secrets: Secrets) -> Picture {
    if secrets == Secrets::Shown {
        return picture;
    }
    match picture {
        Picture::Terrain(Terrain::InvisibleWall | Terrain::HiddenWall) => {
            Picture::Terrain(Terrain::Floor)
        }
        Picture::Terrain(Terrain::FakeBlueWall) => Picture::Terrain(Terrain::RealBlueWall),
        Picture::Terrain(Terrain::FakeGreenWall) => Picture::Terrain(Terrain::RealGreenWall),
        Picture::Item(Item::ExtraChip) => Picture::Item(Item::Chip),
        other => other,
    }
}

/// Whether the lower layer of a DAT cell shows around this tile.
fn is_see_through(tile: Tile) -> bool {
    tile.actor().is_some() || matches!(tile, Tile::Key(_) | Tile::Boots(_))
}

pub(crate) fn of_stack(stack: Stack, secrets: Secrets, put: &mut impl FnMut(Picture)) {
    let covers = is_see_through(stack.upper);
    let bottom = of_tile(if covers { stack.lower } else { stack.upper });
    match bottom {
        Picture::Actor {
            kind: Kind::Swimmer,
            ..
        } => put(Picture::Terrain(Terrain::Water)),
        Picture::Actor { .. } | Picture::Item(_) | Picture::ThinWalls(_) => {
            put(Picture::Terrain(Terrain::Floor))
        }
        _ => {}
    }
    // The corners of a block must not give away what it hides.
    let hidden = secrets == Secrets::Hidden
        && stack.upper == Tile::Block
        && stack.lower != Tile::CloneMachine;
    put(match stack.upper {
        Tile::Swimmer(_) if stack.lower == Tile::Floor => Picture::Terrain(Terrain::Water),
        _ if hidden => Picture::Terrain(Terrain::Floor),
        _ => disguise(bottom, secrets),
    });
    if !covers {
        return;
    }
    put(of_tile(stack.upper));
    if let Tile::CloneBlock(dir) = stack.upper {
        put(Picture::Arrow(dir));
    }
    if stack.lower == Tile::CloneMachine {
        put(Picture::Clamps);
    }
}

/// What is known of a Steam cell's wires.
#[derive(Clone, Copy)]
pub(crate) enum Logic {
    Hidden,
    Live(Sides),
}

/// The layers of a Steam cell that go under its actor.
pub(crate) fn under_actor(
    cell: &Cell,
    logic: Logic,
    secrets: Secrets,
    put: &mut impl FnMut(Picture),
) {
    let wires = match cell.terrain {
        Terrain::Gate(chipwright_level::cc2::Gate::Not, dir) => Sides::of(dir).with(dir.back()),
        Terrain::Gate(_, dir) => Sides::ALL.without(dir.back()),
        Terrain::Counter(_) => Sides::ALL,
        _ => cell.wires,
    };
    match (logic, cell.terrain) {
        (Logic::Hidden, Terrain::Gate(..) | Terrain::Counter(_)) => {
            put(Picture::Terrain(Terrain::Floor))
        }
        (Logic::Live(live), terrain) if !wires.is_empty() || !cell.tunnels.is_empty() => {
            let steel = terrain == Terrain::SteelWall;
            put(Picture::Terrain(if steel {
                terrain
            } else {
                Terrain::Floor
            }));
            for is_live in [false, true] {
                let sides: Sides = wires
                    .iter()
                    .filter(|&side| live.has(side) == is_live)
                    .collect();
                if !sides.is_empty() {
                    put(Picture::Wires {
                        sides,
                        live: is_live,
                    });
                }
            }
            if steel || terrain == Terrain::Floor {
                let crossed = wires == Sides::ALL;
                put(Picture::Slots { steel, crossed });
            }
            if !cell.tunnels.is_empty() {
                put(Picture::Tunnels(cell.tunnels));
            }
            if !steel && terrain != Terrain::Floor {
                put(Picture::Fitting(terrain));
            }
        }
        (_, terrain) => put(disguise(Picture::Terrain(terrain), secrets)),
    }
    if let Some(item) = cell.item {
        put(disguise(Picture::Item(item), secrets));
    }
    if cell.no_sign {
        put(Picture::NoSign);
    }
}

/// The layers of a Steam cell that go over its actor.
pub(crate) fn over_actor(cell: &Cell, secrets: Secrets, put: &mut impl FnMut(Picture)) {
    if matches!(cell.terrain, Terrain::CloneMachine(_)) {
        put(Picture::Clamps);
    }
    if !cell.thin_walls.is_empty() {
        put(Picture::ThinWalls(cell.thin_walls));
    }
    if cell.canopy {
        put(Picture::Canopy {
            see_through: secrets == Secrets::Shown,
        });
    }
}

/// Every layer of a Steam cell before play.
pub(crate) fn of_cell(cell: &Cell, logic: Logic, secrets: Secrets, put: &mut impl FnMut(Picture)) {
    under_actor(cell, logic, secrets, put);
    if let Some(actor) = cell.actor {
        put(of_actor(actor));
        if actor.kind.is_block() && matches!(cell.terrain, Terrain::CloneMachine(_)) {
            put(Picture::Arrow(actor.facing));
        }
    }
    over_actor(cell, secrets, put);
}
