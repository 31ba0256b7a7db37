//! A whole replay as an animated GIF.

use std::borrow::Cow;
use std::collections::HashMap;

use chipwright_level::{Dir, Kind, Level, Pos, Replay, Ruleset};
use chipwright_rules::{Playback, Unplayable};
use color_quant::NeuQuant;

use crate::sprite::Picture;
use crate::{Flashes, Image, Look, Moment, Painter, Region, Scene};

/// The longest replay that is filmed, in seconds.
const LONGEST: u32 = 3600;
/// The palette's last entry: no change since the frame before.
const UNCHANGED: u8 = 255;

/// What the camera takes in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// What the player sees.
    Viewport,
    /// A fixed part of the map.
    Fixed(Region),
}

/// Why a replay cannot be filmed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FilmError {
    /// The rules refuse the level.
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    /// The replay goes on for too long.
    #[error("the replay lasts more than an hour, which is too long for a GIF")]
    TooLong,
    /// The frames are too large for the format.
    #[error("a GIF cannot be {0} by {1} pixels")]
    TooLarge(u32, u32),
    /// The encoder failed.
    #[error("the GIF could not be made: {0}")]
    Encoding(String),
}

impl From<gif::EncodingError> for FilmError {
    fn from(error: gif::EncodingError) -> Self {
        Self::Encoding(error.to_string())
    }
}

/// Plays a replay and returns a looping GIF of it, with `tile` pixels to a cell.
pub fn film(
    painter: &mut Painter,
    level: &Level,
    ruleset: Ruleset,
    replay: &Replay,
    framing: Framing,
    tile: u32,
) -> Result<Vec<u8>, FilmError> {
    let rate = ruleset.ticks_per_second();
    if Playback::new(level, ruleset, replay)?.finish().ticks > LONGEST * rate {
        return Err(FilmError::TooLong);
    }
    // An MS tick lasts 55 ms, and nothing moves on every other one.
    let (ticks_per_frame, delay) = if ruleset == Ruleset::Ms {
        (2, 11)
    } else {
        (rate / 20, 5)
    };
    let mut playback = Playback::new(level, ruleset, replay)?;
    let (mut flashes, mut events) = (Flashes::default(), Vec::new());
    let palette = choose_palette(painter, level);
    let mut shoot = |playback: &Playback, flashes: &Flashes, seconds| {
        let moment = Moment::new(level, playback.game());
        let region = match framing {
            Framing::Viewport => moment.viewport(),
            Framing::Fixed(region) => region,
        };
        let mut scene = moment.scene(region, Look::player(seconds));
        flashes.add_to(&mut scene, seconds);
        painter.paint(&scene, tile)
    };
    let opening = shoot(&playback, &flashes, 0.0);
    let mut reel = Reel::new(&opening, palette)?;
    reel.add(&opening, 50)?;
    while !playback.is_finished() {
        events.clear();
        for _ in 0..ticks_per_frame {
            playback.step_observed(&mut events);
        }
        let seconds = f64::from(playback.game().now()) / f64::from(rate);
        flashes.notice(ruleset, &events, seconds);
        reel.add(
            &shoot(&playback, &flashes, seconds),
            if playback.is_finished() { 150 } else { delay },
        )?;
    }
    reel.encoder
        .into_inner()
        .map_err(|error| FilmError::Encoding(error.to_string()))
}

/// Learns colours from each different sprite of the level, and from those that play may add.
fn choose_palette(painter: &mut Painter, level: &Level) -> NeuQuant {
    let whole = Scene::of_level(level, Region::whole(level.size()), Look::designer(0.0));
    let extras = [Kind::Splash, Kind::Explosion, Kind::Chip]
        .map(|kind| Picture::actor(kind, Dir::South).at_phase(0.3));
    let grounds = [0x00, 0x01, 0x0b]
        .map(|code| crate::layers::of_tile(chipwright_level::cc1::Tile::from_code(code)).still());
    let (mut seen, mut pixels) = (std::collections::HashSet::new(), Vec::new());
    for sprite in whole
        .placements
        .iter()
        .map(|placed| placed.sprite)
        .chain(extras)
        .chain(grounds)
        .filter(|&sprite| seen.insert(sprite))
    {
        let mut sample = Scene::of_tile(Default::default());
        sample.add(sprite, Pos::new(0, 0));
        pixels.extend_from_slice(painter.paint(&sample, 32).rgba());
    }
    NeuQuant::new(1, usize::from(UNCHANGED), &pixels)
}

/// Writes frames as their differences from what is already showing.
struct Reel {
    encoder: gif::Encoder<Vec<u8>>,
    size: (u16, u16),
    palette: NeuQuant,
    nearest: HashMap<[u8; 4], u8>,
    showing: Vec<[u8; 4]>,
}

impl Reel {
    fn new(first: &Image, palette: NeuQuant) -> Result<Self, FilmError> {
        let (Ok(width), Ok(height)) = (first.width().try_into(), first.height().try_into()) else {
            return Err(FilmError::TooLarge(first.width(), first.height()));
        };
        let mut colours = palette.color_map_rgb();
        colours.extend([0; 3]);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let showing = vec![Image::CLEAR; first.rgba().len() / 4];
        Ok(Self {
            encoder,
            size: (width, height),
            palette,
            nearest: HashMap::new(),
            showing,
        })
    }

    fn add(&mut self, image: &Image, delay: u16) -> Result<(), FilmError> {
        let mut last = (Image::CLEAR, 0);
        let pixels = image
            .rgba()
            .as_chunks::<4>()
            .0
            .iter()
            .zip(&mut self.showing);
        let indices = pixels.map(|(&pixel, showing)| {
            if std::mem::replace(showing, pixel) == pixel {
                return UNCHANGED;
            }
            if last.0 != pixel {
                last = (
                    pixel,
                    *self
                        .nearest
                        .entry(pixel)
                        .or_insert_with(|| self.palette.index_of(&pixel) as u8),
                );
            }
            last.1
        });
        let frame = gif::Frame {
            delay,
            width: self.size.0,
            height: self.size.1,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(indices.collect()),
            ..gif::Frame::default()
        };
        Ok(self.encoder.write_frame(&frame)?)
    }
}
