//! A part of a map as an ordered list of sprites, which any front end can draw.

use chipwright_level::cc1::{Stack, Tile};
use chipwright_level::cc2::{Cell, Terrain, View};
use chipwright_level::{Board, Dir, Level, Pos, Sides, Size};

use crate::layers::{self, Logic};
use crate::sprite::{Picture, Sprite};

/// A rectangle of the map, in cells. It need not start on a cell's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Region {
    /// All of a map.
    pub fn whole(map: Size) -> Self {
        Self {
            x: 0.0,
            y: 0.0,
            width: map.width.into(),
            height: map.height.into(),
        }
    }

    /// A square of `side` cells around the cell whose top left is at `(x, y)`, stopped at the map's
    /// edge. A map that is too small to fill it is centred.
    pub fn around((x, y): (f32, f32), side: u8, map: Size) -> Self {
        let side = f32::from(side);
        let start = |at: f32, length: u8| {
            let spare = f32::from(length) - side;
            if spare < 0.0 {
                spare / 2.0
            } else {
                (at + 0.5 - side / 2.0).clamp(0.0, spare)
            }
        };
        Self {
            x: start(x, map.width),
            y: start(y, map.height),
            width: side,
            height: side,
        }
    }

    /// What a player at `centre` sees of a level.
    pub fn viewport(level: &Level, centre: (f32, f32)) -> Self {
        let wide = matches!(&level.board, Board::Cc2(board) if board.options.view != View::Nine);
        Self::around(centre, if wide { 10 } else { 9 }, level.size())
    }

    /// The part of a level that has anything in it: a border of plain floor or wall is left out.
    pub fn used(level: &Level) -> Self {
        let size = level.size();
        let terrain_alone = |pos: Pos| match &level.board {
            Board::Cc1(board) => (
                board.upper[pos] == Tile::Floor,
                board.upper[pos] == Tile::Wall,
            ),
            Board::Cc2(board) => (
                board[pos] == Cell::default(),
                board[pos] == Terrain::Wall.into(),
            ),
        };
        let filler = terrain_alone(Pos::new(size.width - 1, size.height - 1));
        let used = size
            .cells()
            .filter(|&pos| filler == (false, false) || terrain_alone(pos) != filler);
        let margin = u8::from(filler.1);
        let span = |coordinate: fn(Pos) -> u8, length: u8| {
            let first = used
                .clone()
                .map(coordinate)
                .min()
                .map_or(0, |at| at.saturating_sub(margin));
            let end = used
                .clone()
                .map(coordinate)
                .max()
                .map_or(length, |at| at.saturating_add(1 + margin).min(length));
            (f32::from(first), f32::from(end - first))
        };
        let ((x, width), (y, height)) = (
            span(|pos| pos.x, size.width),
            span(|pos| pos.y, size.height),
        );
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The cells of a map that it touches, in reading order.
    pub fn cells(self, map: Size) -> impl Iterator<Item = Pos> + Clone {
        let span = |start: f32, length: f32, limit: u8| {
            start as u8..((start + length).ceil() as u8).min(limit)
        };
        let columns = span(self.x, self.width, map.width);
        span(self.y, self.height, map.height)
            .flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }
}

/// Whether invisible walls, fake walls and what lies under canopies can be made out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Secrets {
    /// As a player sees them.
    #[default]
    Hidden,
    /// As a designer sees them.
    Shown,
}

/// How a scene is drawn. The default is what a player sees, with nothing flowing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Whether secrets show.
    pub secrets: Secrets,
    /// Any running clock, in seconds. It drives water, fire and the like.
    pub seconds: f64,
}

impl Look {
    /// What a player sees at this time.
    pub const fn player(seconds: f64) -> Self {
        Self {
            secrets: Secrets::Hidden,
            seconds,
        }
    }

    /// What a designer sees at this time.
    pub const fn designer(seconds: f64) -> Self {
        Self {
            secrets: Secrets::Shown,
            seconds,
        }
    }
}

/// A sprite, one cell in size, and where its top left corner goes on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// What to draw.
    pub sprite: Sprite,
    /// Cells from the map's left edge.
    pub x: f32,
    /// Cells from the map's top edge.
    pub y: f32,
}

/// What to draw, in order, clipped to a region.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The part of the map that is shown.
    pub region: Region,
    /// The sprites, from the bottom up.
    pub placements: Vec<Placement>,
}

impl Scene {
    pub(crate) fn new(region: Region) -> Self {
        Self {
            region,
            placements: Vec::new(),
        }
    }

    /// A level before play.
    pub fn of_level(level: &Level, region: Region, look: Look) -> Self {
        let mut scene = Self::new(region);
        let size = level.size();
        match &level.board {
            Board::Cc1(board) => {
                let is_wall = |pos| board.upper[pos] == Tile::Wall;
                for pos in region.cells(size) {
                    let stack = Stack {
                        upper: board.upper[pos],
                        lower: board.lower[pos],
                    };
                    layers::of_stack(
                        stack,
                        look.secrets,
                        &mut scene.cell(pos, size, look, &is_wall),
                    );
                }
            }
            Board::Cc2(board) => {
                let is_wall = |pos| board[pos].terrain == Terrain::Wall;
                let hidden = board.options.hide_logic && look.secrets == Secrets::Hidden;
                let logic = if hidden {
                    Logic::Hidden
                } else {
                    Logic::Live(Sides::NONE)
                };
                for pos in region.cells(size) {
                    layers::of_cell(
                        &board[pos],
                        logic,
                        look.secrets,
                        &mut scene.cell(pos, size, look, &is_wall),
                    );
                }
            }
        }
        scene
    }

    /// One tile of the first game by itself, as a palette shows it.
    pub fn of_tile(tile: Tile) -> Self {
        let mut scene = Self::new(Region::whole(Size::new(1, 1)));
        let stack = Stack {
            upper: tile,
            lower: Tile::Floor,
        };
        layers::of_stack(stack, Secrets::Shown, &mut |picture| {
            scene.add(picture.still(), Pos::new(0, 0))
        });
        scene
    }

    /// One cell of the second game by itself, as a palette shows it.
    pub fn of_cell(cell: &Cell) -> Self {
        let mut scene = Self::new(Region::whole(Size::new(1, 1)));
        let logic = Logic::Live(Sides::NONE);
        layers::of_cell(cell, logic, Secrets::Shown, &mut |picture| {
            scene.add(picture.still(), Pos::new(0, 0))
        });
        scene
    }

    /// Draws a sprite over everything so far.
    pub fn add(&mut self, sprite: Sprite, pos: Pos) {
        self.placements.push(Placement {
            sprite,
            x: pos.x.into(),
            y: pos.y.into(),
        });
    }

    /// Takes the pictures of one cell, joining walls to their neighbours and laying their shadows.
    pub(crate) fn cell(
        &mut self,
        pos: Pos,
        map: Size,
        look: Look,
        is_wall: &impl Fn(Pos) -> bool,
    ) -> impl FnMut(Picture) {
        move |picture| {
            if picture == Picture::Terrain(Terrain::Wall) {
                let open = Sides::ALL
                    .iter()
                    .filter(|&dir| !pos.step(dir, map).is_some_and(is_wall))
                    .collect();
                return self.add(Picture::Wall { open }.still(), pos);
            }
            self.add(picture.at_time(look.seconds), pos);
            if matches!(picture, Picture::Terrain(_))
                && pos.step(Dir::North, map).is_some_and(is_wall)
            {
                self.add(Picture::Shade.still(), pos);
            }
        }
    }
}
