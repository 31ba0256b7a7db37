//! Where a map lies on the screen.

use chipwright_level::{Pos, Size};
use chipwright_render::Region;
use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2, vec2};

/// A mapping between cells and points, in which a cell is a whole number of pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The part of the screen that shows the map.
    pub rect: Rect,
    origin: Pos2,
    pixels: u32,
    pixels_per_point: f32,
}

impl View {
    /// Cells of about `tile` points, with the map's top left corner at `origin`, seen through `rect`.
    pub fn new(rect: Rect, origin: Pos2, tile: f32, pixels_per_point: f32) -> Self {
        let pixels = ((tile * pixels_per_point + 0.01) as u32).clamp(1, 512);
        Self {
            rect,
            origin: origin.round_to_pixels(pixels_per_point),
            pixels,
            pixels_per_point,
        }
    }

    /// `region` as large as fits, in the middle of `room`.
    pub fn fit(room: Rect, region: Region, pixels_per_point: f32) -> Self {
        let cells = vec2(region.width, region.height);
        let tile = Self::new(
            room,
            room.min,
            (room.size() / cells).min_elem(),
            pixels_per_point,
        )
        .tile();
        let corner = (room.center() - cells * tile / 2.0).round_to_pixels(pixels_per_point);
        let origin = corner - vec2(region.x, region.y) * tile;
        Self::new(
            Rect::from_min_size(corner, cells * tile),
            origin,
            tile,
            pixels_per_point,
        )
    }

    /// The side of a cell, in points.
    pub fn tile(&self) -> f32 {
        self.pixels as f32 / self.pixels_per_point
    }

    pub(crate) fn pixels(&self) -> u32 {
        self.pixels
    }

    /// The part of the map that shows.
    pub fn region(&self) -> Region {
        let (corner, size) = (
            (self.rect.min - self.origin) / self.tile(),
            self.rect.size() / self.tile(),
        );
        Region {
            x: corner.x,
            y: corner.y,
            width: size.x,
            height: size.y,
        }
    }

    /// The square of a cell whose top left corner is at `(x, y)` on the map.
    pub fn square(&self, x: f32, y: f32) -> Rect {
        let corner =
            (self.origin + vec2(x, y) * self.tile()).round_to_pixels(self.pixels_per_point);
        Rect::from_min_size(corner, Vec2::splat(self.tile()))
    }

    /// The square of a cell.
    pub fn cell(&self, pos: Pos) -> Rect {
        self.square(pos.x.into(), pos.y.into())
    }

    /// Where a part of the map is.
    pub fn rect_of(&self, region: Region) -> Rect {
        Rect::from_min_size(
            self.square(region.x, region.y).min,
            vec2(region.width, region.height) * self.tile(),
        )
    }

    /// The cell under a point, if it is on a map of this size.
    pub fn cell_at(&self, point: Pos2, map: Size) -> Option<Pos> {
        let cell = ((point - self.origin) / self.tile()).floor();
        Pos::new(0, 0)
            .offset(cell.x as i32, cell.y as i32, map)
            .filter(|_| self.rect.contains(point))
    }
}
