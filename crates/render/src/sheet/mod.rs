//! Users' tile sheets (`docs/reference/format-tilesets.md`).

mod coded;
mod large;
mod steam;

use std::io::Cursor;

use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Terrain;

use crate::sprite::{Picture, Pose};
use crate::{Image, Sprite, layers};

/// Why a file is no use as a tile sheet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// It could not be decoded.
    #[error("it is not a BMP or PNG picture that can be read: {0}")]
    Unreadable(String),
    /// Its width and height fit no layout.
    #[error("no tile sheet layout is {0} by {1} pixels")]
    Size(u32, u32),
    /// A large sheet has no marks that give a tile size.
    #[error(
        "its width is odd, as in a large sheet, but its marks give no tile size that is a multiple of 4"
    )]
    Unmarked,
    /// A large sheet ends early.
    #[error("it has {0} images, and a large sheet needs 75")]
    TooFewImages(usize),
    /// An image of a large sheet has the wrong shape.
    #[error("image {number} ({name}) cannot be {columns} by {rows} tiles")]
    Shape {
        /// Its place in the sheet, from 1.
        number: usize,
        /// What it shows.
        name: &'static str,
        /// Its width in tiles.
        columns: u32,
        /// Its height in tiles.
        rows: u32,
    },
}

#[derive(Debug)]
pub(crate) enum Sheet {
    Coded(coded::Coded),
    Large(large::Large),
    Steam(steam::Steam),
}

impl Sheet {
    pub(crate) fn read(file: &[u8]) -> Result<Self, SheetError> {
        let image = decode(file).map_err(|error| SheetError::Unreadable(error.to_string()))?;
        let (width, height) = (image.width(), image.height());
        let fits = |columns| width > 0 && height > 0 && width % columns == 0 && height % 16 == 0;
        if width % 2 == 1 {
            large::Large::read(&image).map(Self::Large)
        } else if height == 2 * width && fits(16) {
            Ok(Self::Steam(steam::Steam::new(&image)))
        } else if fits(13) && !(fits(7) && width / 7 == height / 16) {
            Ok(Self::Coded(coded::Coded::masked(&image)))
        } else if fits(7) {
            Ok(Self::Coded(coded::Coded::small(&image)))
        } else {
            Err(SheetError::Size(width, height))
        }
    }

    /// The sheet's picture for a sprite, at the sheet's own size, if it has one.
    pub(crate) fn cut(&self, mut sprite: Sprite) -> Option<Image> {
        match sprite.picture {
            // These touches belong to our own style.
            Picture::Shade | Picture::Clamps => return Some(Image::filled(1, 1, Image::CLEAR)),
            Picture::Wall { .. } => sprite.picture = Picture::Terrain(Terrain::Wall),
            _ => {}
        }
        match self {
            Self::Coded(sheet) => sheet.cut(sprite),
            Self::Large(sheet) => sheet.cut(sprite),
            Self::Steam(sheet) => sheet.cut(sprite),
        }
    }
}

fn decode(file: &[u8]) -> image::ImageResult<Image> {
    let mut reader = image::ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(8192);
    limits.max_image_height = Some(8192);
    reader.limits(limits);
    let pixels = reader.decode()?.into_rgba8();
    Ok(Image::from_fn(pixels.width(), pixels.height(), |x, y| {
        pixels.get_pixel(x, y).0
    }))
}

/// The image with one colour made transparent.
fn keyed(image: &Image, key: [u8; 4]) -> Image {
    Image::from_fn(image.width(), image.height(), |x, y| {
        Some(image.get(x, y))
            .filter(|&pixel| pixel != key)
            .unwrap_or(Image::CLEAR)
    })
}

/// The DAT code whose tile shows this picture. Secrets have none: a sheet would disguise them.
fn code_of(picture: Picture) -> Option<u8> {
    let plain = match picture {
        Picture::Terrain(Terrain::InvisibleWall | Terrain::HiddenWall | Terrain::FakeBlueWall)
        | Picture::Unknown => return None,
        Picture::Terrain(Terrain::Trap { .. }) => return Tile::Trap.code(),
        Picture::Terrain(Terrain::CloneMachine(_)) => return Tile::CloneMachine.code(),
        Picture::Actor {
            kind: chipwright_level::Kind::IceBlock,
            ..
        } => return None,
        Picture::Actor {
            kind: chipwright_level::Kind::Chip,
            facing,
            pose: Pose::Swim,
        } => return Tile::Swimmer(facing).code(),
        Picture::Actor { kind, facing, .. } => Picture::actor(kind, facing),
        other => other,
    };
    (0..0x70).find(|&code| layers::of_tile(Tile::from_code(code)) == plain)
}
