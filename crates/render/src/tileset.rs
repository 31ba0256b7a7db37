//! Turns sprites and scenes into pixels.

use std::collections::HashMap;
use std::sync::Arc;

use chipwright_level::Level;
use resvg::{tiny_skia, usvg};

use crate::sheet::{Sheet, SheetError};
use crate::{Image, Look, Region, Scene, Sprite, art};

/// The pictures in use: our own art by default, or a user's tile sheet. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    sheet: Option<Arc<Sheet>>,
}

impl Tileset {
    /// Reads a BMP or PNG tile sheet in any of the four layouts. Our art fills in what it lacks.
    pub fn from_sheet(file: &[u8]) -> Result<Self, SheetError> {
        Ok(Self {
            sheet: Some(Arc::new(Sheet::read(file)?)),
        })
    }

    /// The sprite, `side` pixels square (from 1 to 1024).
    pub fn draw(&self, sprite: Sprite, side: u32) -> Image {
        let side = side.clamp(1, 1024);
        match self.sheet.as_ref().and_then(|sheet| sheet.cut(sprite)) {
            Some(picture) => picture.resized(side),
            None => draw_svg(&art::svg(sprite), side),
        }
    }
}

/// The program's own icon, `side` pixels square (from 1 to 1024).
pub fn app_icon(side: u32) -> Image {
    draw_svg(&art::app_icon(), side.clamp(1, 1024))
}

fn draw_svg(svg: &str, side: u32) -> Image {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .expect("our art is valid SVG");
    let mut pixmap = tiny_skia::Pixmap::new(side, side).expect("the side is not zero");
    let scale = side as f32 / tree.size().width();
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    Image::from_fn(side, side, |x, y| {
        let colour = pixmap.pixels()[(y * side + x) as usize].demultiply();
        [colour.red(), colour.green(), colour.blue(), colour.alpha()]
    })
}

/// Paints scenes with no display, and keeps the sprites that it has drawn.
#[derive(Debug, Default)]
pub struct Painter {
    tileset: Tileset,
    drawn: HashMap<(Sprite, u32), Image>,
}

impl Painter {
    /// What shows beyond the edge of the map.
    const BACKDROP: [u8; 4] = [0x1b, 0x19, 0x2e, 0xff];

    /// A painter that draws with these pictures.
    pub fn new(tileset: Tileset) -> Self {
        Self {
            tileset,
            drawn: HashMap::new(),
        }
    }

    /// The scene, with `tile` pixels to a cell.
    pub fn paint(&mut self, scene: &Scene, tile: u32) -> Image {
        let region = scene.region;
        let pixels = |cells: f32| (cells * tile as f32).round() as i64;
        let length = |cells| pixels(cells).max(1) as u32;
        let mut canvas = Image::filled(length(region.width), length(region.height), Self::BACKDROP);
        for placed in &scene.placements {
            let sprite = self
                .drawn
                .entry((placed.sprite, tile))
                .or_insert_with(|| self.tileset.draw(placed.sprite, tile));
            canvas.overlay(
                sprite,
                pixels(placed.x) - pixels(region.x),
                pixels(placed.y) - pixels(region.y),
            );
        }
        canvas
    }

    /// The used part of a level as a player sees it, as near as whole tiles come to `side` pixels.
    pub fn thumbnail(&mut self, level: &Level, side: u32) -> Image {
        let region = Region::used(level);
        let tile = (side as f32 / region.width.max(region.height)) as u32;
        self.paint(
            &Scene::of_level(level, region, Look::default()),
            tile.max(1),
        )
    }
}
