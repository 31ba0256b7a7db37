//! The Steam layout, 16 tiles by 32.

use chipwright_level::cc2::{Gate, Item, Railroad, Terrain, Track};
use chipwright_level::{Color, Corner, Dir, Kind, Sides};

use super::keyed;
use crate::sprite::{Picture, Pose};
use crate::{Image, Sprite};

/// A column and a row.
type Place = (u32, u32);

const FLOOR: Place = (0, 2);

#[derive(Debug)]
pub(crate) struct Steam {
    image: Image,
    side: u32,
}

/// Doors and keys go red, blue, yellow, green.
fn nth_color(color: Color) -> u32 {
    [1, 0, 3, 2][color as usize]
}

impl Steam {
    pub(super) fn new(image: &Image) -> Self {
        let has_alpha = image
            .rgba()
            .iter()
            .skip(3)
            .step_by(4)
            .any(|&alpha| alpha < 255);
        let image = if has_alpha {
            image.clone()
        } else {
            keyed(image, image.get(0, 0))
        };
        Self {
            side: image.width() / 16,
            image,
        }
    }

    fn at(&self, x: u32, y: u32) -> Image {
        self.image.crop(x, y, self.side, self.side)
    }

    fn stack(&self, places: impl IntoIterator<Item = Place>) -> Image {
        let mut picture = Image::filled(self.side, self.side, Image::CLEAR);
        for (column, row) in places {
            picture.overlay(&self.at(column * self.side, row * self.side), 0, 0);
        }
        picture
    }

    /// Draws the strip of a tile that lies along each of `sides`.
    fn edges(&self, onto: &mut Image, sides: Sides, place: impl Fn(Dir) -> Place) {
        let (side, depth) = (self.side, self.side / 4);
        for dir in sides.iter() {
            let (x, y, width, height) = match dir {
                Dir::North => (0, 0, side, depth),
                Dir::South => (0, side - depth, side, depth),
                Dir::West => (0, 0, depth, side),
                Dir::East => (side - depth, 0, depth, side),
            };
            onto.overlay(
                &self.stack([place(dir)]).crop(x, y, width, height),
                x.into(),
                y.into(),
            );
        }
    }

    /// Strips of wire from the middle to each of `sides`. They are 1/16 of a tile wide, in whole
    /// pixels on both sides of the middle.
    fn wires(&self, sides: Sides, live: bool) -> Image {
        let wire = self.stack([(if live { 15 } else { 13 }, 26)]);
        let near = (self.side / 2).saturating_sub(self.side.div_ceil(32));
        let band = near..self.side - near;
        Image::from_fn(self.side, self.side, |x, y| {
            let covers = |dir| match dir {
                Dir::North => band.contains(&x) && y < band.end,
                Dir::South => band.contains(&x) && y >= band.start,
                Dir::West => band.contains(&y) && x < band.end,
                Dir::East => band.contains(&y) && x >= band.start,
            };
            if sides.iter().any(covers) {
                wire.get(x, y)
            } else {
                Image::CLEAR
            }
        })
    }

    /// Any state that the sheet has no picture for is left to our art.
    pub(super) fn cut(&self, sprite: Sprite) -> Option<Image> {
        let frame = |count: u32| (sprite.phase() * count as f32) as u32;
        Some(match sprite.picture {
            Picture::Terrain(terrain) => {
                // Whatever can take wires has slots for them, and other pictures have clear corners.
                let mut tile = self.stack([FLOOR]);
                tile.overlay(&self.terrain(terrain, &frame)?, 0, 0);
                tile
            }
            Picture::Fitting(terrain) => self.terrain(terrain, &frame)?,
            Picture::Wires { sides, live } => self.wires(sides, live),
            Picture::Slots { steel, crossed } => {
                self.stack([(8 + u32::from(steel) + 2 * u32::from(crossed), 26)])
            }
            Picture::Tunnels(sides) => {
                let mut mouths = self.stack([]);
                self.edges(&mut mouths, sides, |_| (14, 11));
                mouths
            }
            Picture::Item(item) => self.stack([item_place(item)]),
            Picture::Actor { kind, facing, pose } => {
                let backing = kind.is_doppelganger().then_some((7, 6));
                self.stack(
                    backing
                        .into_iter()
                        .chain([actor_place(kind, facing, pose, &frame)]),
                )
            }
            Picture::FrameBlock(arrows) => {
                let mut block = self.stack([(15, 5)]);
                self.edges(&mut block, arrows, |_| (3, 10));
                block
            }
            Picture::ThinWalls(sides) => {
                let mut walls = self.stack([]);
                self.edges(&mut walls, sides, |dir| {
                    (if dir.is_vertical() { 1 } else { 2 }, 10)
                });
                walls
            }
            Picture::Canopy { see_through } => self.stack([(14 + u32::from(see_through), 3)]),
            Picture::NoSign => self.stack([(14, 5)]),
            Picture::ActiveMarker => self.stack([(6, 6)]),
            Picture::Knockout => self.stack([(frame(4), 5)]),
            Picture::Drowned => self.stack([(12, 24), (5, 5)]),
            _ => return None,
        })
    }

    fn terrain(&self, terrain: Terrain, frame: &impl Fn(u32) -> u32) -> Option<Image> {
        let water = (12 + frame(4), 24);
        let shutter = |first, open: bool| {
            self.stack(
                [FLOOR, (first + frame(4), 9)]
                    .into_iter()
                    .chain((!open).then_some((8, 9))),
            )
        };
        let place = match terrain {
            Terrain::Floor => FLOOR,
            Terrain::Wall => (1, 2),
            Terrain::SteelWall => (15, 10),
            Terrain::Ice => (10, 1),
            Terrain::IceCorner(corner) => ([14, 13, 11, 12][corner as usize], 1),
            Terrain::Water => water,
            Terrain::Fire => (12 + frame(4), 29),
            Terrain::ForceFloor(dir) => return Some(self.force_floor(dir, frame(self.side))),
            Terrain::RandomForceFloor => (frame(8), 21),
            Terrain::ToggleWall { open } => return Some(shutter(0, open)),
            Terrain::SwitchDoor { open } => return Some(shutter(4, open)),
            Terrain::Teleport(color) => {
                let (column, row) = [(4, 10), (4, 20), (4, 19), (8, 19)][color as usize];
                (column + frame(4), row)
            }
            Terrain::Exit => (6 + frame(4), 2),
            Terrain::Slime => (8 + frame(8), 20),
            Terrain::Gravel => (9, 10),
            Terrain::Dirt => (4, 31),
            Terrain::Button(button) => [
                (9, 6),
                (10, 6),
                (11, 6),
                (8, 6),
                (15, 6),
                (11, 9),
                (14, 6),
                (12, 6),
                (13, 6),
            ][button as usize],
            Terrain::Door(color) => (nth_color(color), 1),
            Terrain::Socket => (4, 2),
            Terrain::RecessedWall => (8, 10),
            Terrain::HiddenWall => (11, 31),
            Terrain::InvisibleWall => (9, 31),
            Terrain::RealBlueWall => (0, 10),
            Terrain::FakeBlueWall => (10, 31),
            Terrain::RealGreenWall => (12, 5),
            Terrain::FakeGreenWall => (13, 5),
            Terrain::ToolThief => (3, 2),
            Terrain::KeyThief => (15, 21),
            Terrain::Trap { open } => (9 + u32::from(open), 9),
            Terrain::CloneMachine(_) => (15, 1),
            Terrain::Hint => (5, 2),
            Terrain::Swivel(corner) => {
                return Some(self.stack([(13, 11), (9 + Corner::turned(corner, 1) as u32, 11)]));
            }
            Terrain::Transmogrifier => (12 + frame(4), 19),
            Terrain::Railroad(rail) => return Some(self.railroad(rail)),
            Terrain::NoMelindaSign => (5, 31),
            Terrain::NoChipSign => (6, 31),
            Terrain::Gate(gate, dir) => {
                let (column, row) = match gate {
                    Gate::Not => (0, 25),
                    Gate::And => (4, 25),
                    Gate::Or => (8, 25),
                    Gate::Xor => (12, 25),
                    Gate::Latch => (0, 26),
                    Gate::Nand => (4, 26),
                    Gate::MirroredLatch => (8, 21),
                };
                (column + u32::from(dir.clockwise()), row)
            }
            Terrain::Counter(digit) => {
                let (mut counter, wide) = (self.stack([(14, 26)]), self.side * 3 / 4);
                counter.overlay(
                    &self
                        .image
                        .crop(u32::from(digit) * wide, 3 * self.side, wide, self.side),
                    (self.side / 8).into(),
                    0,
                );
                return Some(counter);
            }
            Terrain::FlameJet { on } => (if on { 9 + frame(3) } else { 8 }, 5),
            Terrain::Switch { on } => {
                return Some(self.stack([(14, 21), (12 + u32::from(on), 21)]));
            }
            Terrain::CustomFloor(style) => (8 + style as u32, 4),
            Terrain::CustomWall(style) => (12 + style as u32, 4),
            Terrain::Letter(code) => return self.letter(code.into()),
            Terrain::Turtle => return Some(self.stack([water, (13 + frame(3), 12)])),
        };
        Some(self.stack([place]))
    }

    fn force_floor(&self, dir: Dir, shift: u32) -> Image {
        let side = self.side;
        match dir {
            Dir::North => self.at(0, 19 * side + shift),
            Dir::South => self.at(side, 20 * side - shift),
            Dir::East => self.at(3 * side - shift, 19 * side),
            Dir::West => self.at(2 * side + shift, 20 * side),
        }
    }

    fn railroad(&self, rail: Railroad) -> Image {
        let tracks = || Track::ALL.into_iter().filter(|&track| rail.has(track));
        let ties = tracks().map(|track| (track as u32, 30));
        let idle = tracks()
            .filter(|&track| !rail.is_usable(track))
            .map(|track| (7 + track as u32, 30));
        let usable = tracks()
            .filter(|&track| rail.is_usable(track))
            .map(|track| 13 + track as u32)
            .map(|nth| (nth % 16, 30 + nth / 16));
        self.stack(
            [(9, 10)]
                .into_iter()
                .chain(ties)
                .chain(idle)
                .chain(usable)
                .chain(rail.has_switch().then_some((6, 30))),
        )
    }

    fn letter(&self, code: u32) -> Option<Image> {
        let half = self.side / 2;
        let (x, y) = match code {
            0x1c..=0x1f => (28 + code - 0x1c, 62),
            0x20..=0x5f => (code % 32, code / 32 - 1),
            _ => return None,
        };
        let mut tile = self.stack([(2, 2)]);
        tile.overlay(
            &self.image.crop(x * half, y * half, half, half),
            (half / 2).into(),
            (half / 2).into(),
        );
        Some(tile)
    }
}

fn item_place(item: Item) -> Place {
    /// In the order of `Tool::ALL`.
    const TOOLS: [Place; 16] = [
        (0, 6),
        (1, 6),
        (2, 6),
        (3, 6),
        (4, 6),
        (13, 3),
        (0, 14),
        (7, 31),
        (12, 12),
        (3, 31),
        (12, 3),
        (5, 6),
        (11, 18),
        (0, 4),
        (6, 17),
        (8, 19),
    ];
    match item {
        Item::Chip => (11, 3),
        Item::ExtraChip => (10, 3),
        Item::GreenChip => (9, 3),
        Item::GreenBomb => (6, 4),
        Item::Bomb => (5, 4),
        Item::Key(color) => (4 + nth_color(color), 1),
        Item::Tool(tool) => TOOLS[tool as usize],
        Item::Flag10 => (14, 2),
        Item::Flag100 => (13, 2),
        Item::Flag1000 => (12, 2),
        Item::FlagDouble => (15, 2),
        Item::TimeBonus => (15, 14),
        Item::TimePenalty => (15, 11),
        Item::Stopwatch => (14, 14),
    }
}

fn actor_place(kind: Kind, facing: Dir, pose: Pose, frame: &impl Fn(u32) -> u32) -> Place {
    let turn = u32::from(facing.clockwise());
    let each_way = |first: u32, count: u32, row| (first + turn * count + frame(count), row);
    let jaws = |count: u32, row| ([0, 1, 0, 2][turn as usize] * count + frame(count), row);
    let player = |row: u32, pose| match pose {
        Pose::Swim => each_way(0, 2, row + 2),
        Pose::Push => each_way(8, 1, row + 2),
        Pose::Walk | Pose::Slide | Pose::Cheer => (turn % 2 * 8 + frame(8), row + turn / 2),
    };
    match kind {
        Kind::Chip | Kind::MirrorChip => player(22, pose),
        Kind::Melinda | Kind::MirrorMelinda => player(27, pose),
        Kind::Swimmer => player(22, Pose::Swim),
        Kind::Bug => each_way(0, 4, 7),
        Kind::Tank => each_way(0, 2, 8),
        Kind::Glider => each_way(8, 2, 8),
        Kind::YellowTank => each_way(8, 2, 17),
        Kind::Paramecium => each_way(0, 3, 12),
        Kind::Ghost => each_way(12, 1, 18),
        Kind::Teeth => jaws(3, 11),
        Kind::TimidTeeth => jaws(2, 17),
        Kind::Fireball => (12 + frame(4), 9),
        Kind::Ball => (10 + frame(5), 10),
        Kind::Walker => (0, 13),
        Kind::Blob => (0, 15),
        Kind::FloorMimic => (14, 16),
        Kind::Rover => (frame(8), 18),
        Kind::Block => (8, 1),
        Kind::IceBlock => (10, 2),
        Kind::FrameBlock => (15, 5),
        Kind::RollingBall => (6 + frame(2), 17),
        Kind::LitTimeBomb => (1 + frame(4), 4),
        Kind::Explosion => (frame(4), 5),
        Kind::Splash => (4 + frame(4), 5),
    }
}
