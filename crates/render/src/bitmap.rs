//! Pixels in memory.

use image::ImageEncoder;

/// A picture as rows of red, green, blue and alpha bytes. The alpha is not premultiplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    pub(crate) const CLEAR: [u8; 4] = [0; 4];

    pub(crate) fn from_fn(
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self {
            width,
            height,
            pixels: places.map(|(x, y)| pixel(x, y)).collect(),
        }
    }

    pub(crate) fn filled(width: u32, height: u32, colour: [u8; 4]) -> Self {
        Self {
            width,
            height,
            pixels: vec![colour; width as usize * height as usize],
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel, in reading order.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        use image::codecs::png::{CompressionType, FilterType, PngEncoder};
        let mut file = Vec::new();
        PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
            .write_image(
                self.rgba(),
                self.width,
                self.height,
                image::ExtendedColorType::Rgba8,
            )
            .expect("an image is never empty, and memory takes any bytes");
        file
    }

    /// The pixel, which is clear beyond the edges.
    pub(crate) fn get(&self, x: u32, y: u32) -> [u8; 4] {
        if x < self.width && y < self.height {
            self.pixels[y as usize * self.width as usize + x as usize]
        } else {
            Self::CLEAR
        }
    }

    pub(crate) fn crop(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self::from_fn(width, height, |dx, dy| self.get(x + dx, y + dy))
    }

    /// Draws `top` over this picture with its corner at `(left, up)`.
    pub(crate) fn overlay(&mut self, top: &Self, left: i64, up: i64) {
        let span = |start: i64, length: u32, limit: u32| {
            start.max(0)..(start + i64::from(length)).min(limit.into())
        };
        let columns = span(left, top.width, self.width);
        if columns.is_empty() {
            return;
        }
        let count = (columns.end - columns.start) as usize;
        for y in span(up, top.height, self.height) {
            let from = ((y - up) * i64::from(top.width) + columns.start - left) as usize;
            let to = (y * i64::from(self.width) + columns.start) as usize;
            for (under, &over) in self.pixels[to..to + count]
                .iter_mut()
                .zip(&top.pixels[from..])
            {
                match over[3] {
                    0 => {}
                    255 => *under = over,
                    _ => *under = blend(*under, over),
                }
            }
        }
    }

    /// Scales to a square. Each new pixel averages the area that it covers, so pixel art stays sharp.
    pub(crate) fn resized(&self, side: u32) -> Self {
        let cover = |at: u32, length: u32| {
            let (start, end) = (at * length, (at + 1) * length);
            (start / side..end.div_ceil(side))
                .map(move |i| (i, u64::from(end.min((i + 1) * side) - start.max(i * side))))
        };
        let area = (u64::from(self.width) * u64::from(self.height)).max(1);
        Self::from_fn(side, side, |x, y| {
            let mut sum = [0u64; 4];
            for (from_y, tall) in cover(y, self.height) {
                for (from_x, wide) in cover(x, self.width) {
                    let pixel = self.get(from_x, from_y);
                    let weight = tall * wide * u64::from(pixel[3]);
                    (0..3).for_each(|channel| sum[channel] += weight * u64::from(pixel[channel]));
                    sum[3] += weight;
                }
            }
            let colour = |channel: usize| (sum[channel] / sum[3].max(1)) as u8;
            [colour(0), colour(1), colour(2), (sum[3] / area) as u8]
        })
    }
}

fn blend(under: [u8; 4], over: [u8; 4]) -> [u8; 4] {
    let top = u32::from(over[3]) * 255;
    let rest = u32::from(under[3]) * u32::from(255 - over[3]);
    let mix = |channel: usize| {
        ((u32::from(over[channel]) * top + u32::from(under[channel]) * rest) / (top + rest)) as u8
    };
    [mix(0), mix(1), mix(2), ((top + rest) / 255) as u8]
}
