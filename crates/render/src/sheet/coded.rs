//! The small and masked layouts, in which DAT codes run down the columns.

use super::{code_of, keyed};
use crate::{Image, Sprite};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const FIRST_SEE_THROUGH: u32 = 0x40;

/// A picture for each DAT code.
#[derive(Debug)]
pub(crate) struct Coded(Vec<Image>);

fn tile(image: &Image, columns: u32, code: u32) -> Image {
    let (width, height) = (image.width() / columns, image.height() / 16);
    image.crop(code / 16 * width, code % 16 * height, width, height)
}

impl Coded {
    pub(super) fn small(image: &Image) -> Self {
        let cut = |code| match tile(image, 7, code) {
            picture if code < FIRST_SEE_THROUGH => picture,
            picture => keyed(&picture, MAGENTA),
        };
        Self((0..0x70).map(cut).collect())
    }

    pub(super) fn masked(image: &Image) -> Self {
        let cut = |code| {
            if code < FIRST_SEE_THROUGH {
                return tile(image, 13, code);
            }
            let (picture, mask) = (tile(image, 13, code + 0x30), tile(image, 13, code + 0x60));
            Image::from_fn(picture.width(), picture.height(), |x, y| {
                match mask.get(x, y) {
                    [0, 0, 0, _] => Image::CLEAR,
                    _ => picture.get(x, y),
                }
            })
        };
        Self((0..0x70).map(cut).collect())
    }

    /// Splashes and explosions are left to our art: few sheets have a picture for them.
    pub(super) fn cut(&self, sprite: Sprite) -> Option<Image> {
        self.0.get(usize::from(code_of(sprite.picture)?)).cloned()
    }
}
