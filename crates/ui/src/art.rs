//! Sprites as textures, each drawn at exactly the size at which it is shown.

use std::collections::HashMap;
use std::time::Duration;

use chipwright_app_core::LevelKey;
use chipwright_level::Level;
use chipwright_level::cc2::Item;
use chipwright_render::{Image, Scene, Sprite, Tileset};
use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId,
    TextureOptions, Vec2, pos2, vec2,
};
use web_time::Instant;

use crate::{View, theme};

/// Resizing a window asks for a new size on every frame, so only the latest are kept.
const MOST_SIZES: usize = 10;
const MOST_THUMBNAILS: usize = 600;
const THUMBNAIL_TIME_A_FRAME: Duration = Duration::from_millis(8);

/// The sprites of one size, in square pages.
#[derive(Default)]
struct Atlas {
    pages: Vec<TextureHandle>,
    slots: HashMap<Sprite, (TextureId, Rect)>,
    last_used: u64,
}

impl Atlas {
    fn slot(
        &mut self,
        ctx: &Context,
        tileset: &Tileset,
        sprite: Sprite,
        side: u32,
    ) -> (TextureId, Rect) {
        if let Some(&slot) = self.slots.get(&sprite) {
            return slot;
        }
        let across = (1536 / side as usize).clamp(1, 16);
        let (place, length) = (self.slots.len() % (across * across), across * side as usize);
        if place == 0 {
            let blank = ColorImage::filled([length; 2], Color32::TRANSPARENT);
            self.pages
                .push(ctx.load_texture("sprites", blank, TextureOptions::NEAREST));
        }
        let page = self.pages.last_mut().expect("the first sprite adds a page");
        let cell = [place % across, place / across];
        page.set_partial(
            cell.map(|at| at * side as usize),
            color_image(&tileset.draw(sprite, side)),
            TextureOptions::NEAREST,
        );
        let corner = pos2(cell[0] as f32, cell[1] as f32) / across as f32;
        let slot = (
            page.id(),
            Rect::from_min_size(corner, Vec2::splat(1.0 / across as f32)),
        );
        self.slots.insert(sprite, slot);
        slot
    }
}

fn color_image(image: &Image) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(
        [image.width() as usize, image.height() as usize],
        image.rgba(),
    )
}

/// Paints scenes, sprites and thumbnails with the tileset in use.
#[derive(Default)]
pub struct Art {
    tileset: Tileset,
    atlases: HashMap<u32, Atlas>,
    uses: u64,
    thumbnailer: chipwright_render::Painter,
    thumbnails: HashMap<(LevelKey, u32), TextureHandle>,
    thumbnail_time: Duration,
}

impl Art {
    /// Draws with these pictures from now on.
    pub fn set_tileset(&mut self, tileset: Tileset) {
        *self = Self {
            thumbnailer: chipwright_render::Painter::new(tileset.clone()),
            tileset,
            ..Self::default()
        };
    }

    pub(crate) fn end_frame(&mut self) {
        self.thumbnail_time = Duration::ZERO;
        while self.atlases.len() > MOST_SIZES {
            let oldest = self.atlases.values().map(|atlas| atlas.last_used).min();
            self.atlases
                .retain(|_, atlas| Some(atlas.last_used) != oldest);
        }
        if self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.clear();
        }
    }

    /// Paints a scene where `view` puts it.
    pub fn scene(&mut self, painter: &Painter, view: &View, scene: &Scene) {
        let sprites = scene
            .placements
            .iter()
            .map(|placed| (placed.sprite, view.square(placed.x, placed.y)));
        self.paint(
            &painter.with_clip_rect(view.rect),
            view.pixels(),
            sprites,
            Color32::WHITE,
        );
    }

    /// Paints one sprite as large as fits in `rect`. A `tint` of white leaves it as it is.
    pub fn sprite(&mut self, painter: &Painter, rect: Rect, sprite: Sprite, tint: Color32) {
        let one_cell = chipwright_render::Region {
            x: 0.0,
            y: 0.0,
            width: 1.0,
            height: 1.0,
        };
        let view = View::fit(rect, one_cell, painter.pixels_per_point());
        self.paint(
            painter,
            view.pixels(),
            [(sprite, view.rect)].into_iter(),
            tint,
        );
    }

    /// Paints an item on the colour of the floor, which is what its dark outline was drawn for.
    pub fn item(&mut self, painter: &Painter, rect: Rect, item: Item) {
        painter.rect_filled(rect, (rect.width() / 4.0).min(9.0), theme::PAPER);
        self.sprite(
            painter,
            rect.shrink(rect.width() / 12.0),
            Sprite::item(item),
            Color32::WHITE,
        );
    }

    fn paint(
        &mut self,
        painter: &Painter,
        side: u32,
        sprites: impl Iterator<Item = (Sprite, Rect)>,
        tint: Color32,
    ) {
        self.uses += 1;
        let atlas = self.atlases.entry(side).or_default();
        atlas.last_used = self.uses;
        let mut mesh = Mesh::default();
        for (sprite, rect) in sprites {
            let (texture, uv) = atlas.slot(painter.ctx(), &self.tileset, sprite, side);
            if texture != mesh.texture_id {
                painter.add(std::mem::replace(&mut mesh, Mesh::with_texture(texture)));
            }
            mesh.add_rect_with_uv(rect, uv, tint);
        }
        painter.add(mesh);
    }

    /// Paints a small picture of a level in the middle of `rect`. Only a few are made on each frame.
    pub fn thumbnail(&mut self, painter: &Painter, rect: Rect, key: LevelKey, level: &Level) {
        // Drawn at the next size up and scaled down, so that it fills the frame.
        let side = ((rect.width().max(rect.height()) * painter.pixels_per_point()) as u32 + 32)
            .next_multiple_of(32);
        if !self.thumbnails.contains_key(&(key, side))
            && self.thumbnail_time < THUMBNAIL_TIME_A_FRAME
        {
            let began = Instant::now();
            let image = color_image(&self.thumbnailer.thumbnail(level, side));
            self.thumbnails.insert(
                (key, side),
                painter
                    .ctx()
                    .load_texture("thumbnail", image, TextureOptions::LINEAR),
            );
            self.thumbnail_time += began.elapsed();
        }
        let Some(texture) = self.thumbnails.get(&(key, side)) else {
            return painter.ctx().request_repaint();
        };
        let size = texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
        let whole = Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
        let picture = egui::epaint::RectShape::filled(
            Rect::from_center_size(rect.center(), size),
            5,
            Color32::WHITE,
        );
        painter.add(picture.with_texture(texture.id(), whole));
    }
}
