//! The large layout: 75 animated images, packed in marked bands.

use chipwright_level::cc1::Tile;
use chipwright_level::{Dir, Kind};

use super::{SheetError, code_of, keyed};
use crate::sprite::{Picture, Pose};
use crate::{Image, Sprite};

/// The DAT codes of the images that are not actors or effects.
const CODES: [u8; 60] = [
    0x00, 0x12, 0x14, 0x0d, 0x13, 0x32, 0x0c, 0x1c, 0x1d, 0x1b, 0x1a, 0x2d, 0x0b, 0x03, 0x04, 0x2a,
    0x2b, 0x21, 0x2f, 0x28, 0x23, 0x24, 0x27, 0x29, 0x01, 0x06, 0x07, 0x08, 0x09, 0x30, 0x1f, 0x26,
    0x25, 0x2e, 0x31, 0x17, 0x16, 0x19, 0x18, 0x22, 0x15, 0x02, 0x65, 0x64, 0x67, 0x66, 0x6a, 0x6b,
    0x69, 0x68, 0x3a, 0x3b, 0x34, 0x35, 0x39, 0x33, 0x3c, 0x3d, 0x3e, 0x3f,
];
/// The second is Chip pushing.
const ACTORS: [Kind; 12] = [
    Kind::Chip,
    Kind::Chip,
    Kind::Block,
    Kind::Tank,
    Kind::Ball,
    Kind::Glider,
    Kind::Fireball,
    Kind::Bug,
    Kind::Paramecium,
    Kind::Teeth,
    Kind::Blob,
    Kind::Walker,
];
const EFFECTS: [&str; 3] = ["splash", "explosion", "death"];
const FIRST_ACTOR: usize = CODES.len();
const FIRST_EFFECT: usize = FIRST_ACTOR + ACTORS.len();
const IMAGES: usize = FIRST_EFFECT + EFFECTS.len();

#[derive(Debug)]
pub(crate) struct Large {
    width: u32,
    height: u32,
    images: Vec<Image>,
}

impl Large {
    pub(super) fn read(sheet: &Image) -> Result<Self, SheetError> {
        let key = sheet.get(1, 0);
        let is_mark = |x, y| sheet.get(x, y) != key;
        let width = (1..sheet.width()).find(|&x| is_mark(x, 0));
        let height = (1..sheet.height()).find(|&y| is_mark(0, y)).map(|y| y - 1);
        let usable = |length: Option<u32>| {
            length
                .filter(|&n| n > 0 && n % 4 == 0)
                .ok_or(SheetError::Unmarked)
        };
        let (width, height) = (usable(width)?, usable(height)?);

        let mut images = Vec::new();
        let mut line = 0;
        while images.len() < IMAGES {
            let mut next = line + 1 + height;
            while next < sheet.height() && !is_mark(0, next) {
                next += height;
            }
            if next > sheet.height() {
                return Err(SheetError::TooFewImages(images.len()));
            }
            let mut left = 1;
            for right in (width..sheet.width())
                .step_by(width as usize)
                .filter(|&x| is_mark(x, line))
            {
                images.push(keyed(
                    &sheet.crop(left, line + 1, right + 1 - left, next - line - 1),
                    key,
                ));
                left = right + 1;
            }
            line = next;
        }
        let large = Self {
            width,
            height,
            images,
        };
        (0..IMAGES).try_for_each(|index| large.check_shape(index))?;
        Ok(large)
    }

    fn shape(&self, index: usize) -> (u32, u32) {
        (
            self.images[index].width() / self.width,
            self.images[index].height() / self.height,
        )
    }

    fn check_shape(&self, index: usize) -> Result<(), SheetError> {
        let (columns, rows) = self.shape(index);
        let (name, fits) = match index {
            FIRST_EFFECT.. => (
                EFFECTS[index - FIRST_EFFECT],
                rows == 1 || rows == 3 && columns % 3 == 0,
            ),
            FIRST_ACTOR.. => (
                ACTORS[index - FIRST_ACTOR].name(),
                matches!((columns, rows), (1 | 2 | 4, 1) | (1 | 2 | 8 | 16, 2)),
            ),
            _ => (
                Tile::from_code(CODES[index]).name(),
                rows == 1 && (columns == 1 || (1..50).contains(&index)),
            ),
        };
        fits.then_some(()).ok_or(SheetError::Shape {
            number: index + 1,
            name,
            columns,
            rows,
        })
    }

    /// One tile of an image, at a place counted in quarters of a tile.
    fn window(&self, index: usize, x: u32, y: u32) -> Image {
        self.images[index].crop(
            x * self.width / 4,
            y * self.height / 4,
            self.width,
            self.height,
        )
    }

    pub(super) fn cut(&self, sprite: Sprite) -> Option<Image> {
        let frame_of = |count: u32| (sprite.phase() * count as f32) as u32;
        let effect = |nth: usize| {
            // Of a frame that is three tiles across, the middle one.
            let (columns, rows) = self.shape(FIRST_EFFECT + nth);
            self.window(
                FIRST_EFFECT + nth,
                4 * (frame_of(columns / rows) * rows + rows / 2),
                4 * (rows / 2),
            )
        };
        match sprite.picture {
            Picture::Actor {
                kind: Kind::Splash, ..
            } => return Some(effect(0)),
            Picture::Actor {
                kind: Kind::Explosion,
                ..
            } => return Some(effect(1)),
            Picture::Knockout => return Some(effect(2)),
            Picture::Actor { kind, facing, pose }
                if pose != Pose::Swim && ACTORS.contains(&kind) =>
            {
                let nth = if pose == Pose::Push && kind == Kind::Chip {
                    1
                } else {
                    ACTORS.iter().position(|&other| other == kind)?
                };
                return Some(self.actor(FIRST_ACTOR + nth, facing, (frame_of(4) + 3) % 4));
            }
            _ => {}
        }
        let code = code_of(sprite.picture)?;
        let index = CODES.iter().position(|&other| other == code)?;
        let count = self.shape(index).0;
        let frame = if code >= 0x40 {
            count - 1 - frame_of(count)
        } else {
            frame_of(count)
        };
        let picture = self.window(index, 4 * frame, 0);
        if matches!(sprite.picture, Picture::Item(_) | Picture::ThinWalls(_)) {
            return Some(picture);
        }
        let mut floor = self.window(0, 0, 0);
        floor.overlay(&picture, 0, 0);
        Some(floor)
    }

    fn actor(&self, index: usize, facing: Dir, frame: u32) -> Image {
        let (turn, across) = (facing as u32, u32::from(!facing.is_vertical()));
        let (x, y) = match (self.shape(index), facing) {
            ((2, 1), _) => (4 * across, 0),
            ((1, 2), _) => (0, 4 * across),
            ((4, 1), _) => (4 * turn, 0),
            ((2, 2), _) => (4 * (turn % 2), 4 * (turn / 2)),
            ((8, 2), _) => (16 * (turn % 2) + 4 * frame, 4 * (turn / 2)),
            // The motion is drawn into these frames, so the window follows the actor across them.
            ((16, 2), Dir::North) => (4 * frame, 3 - frame),
            ((16, 2), Dir::South) => (16 + 4 * frame, 1 + frame),
            ((16, 2), Dir::West) => (32 + 8 * frame + 3 - frame, 0),
            ((16, 2), Dir::East) => (32 + 8 * frame + 1 + frame, 4),
            _ => (0, 0),
        };
        self.window(index, x, y)
    }
}
