//! Writes SVG for one tile, 32 units square, and names the colours of the house style.

use chipwright_level::{Color, Dir, Sides};
use std::fmt::Write;

/// The outline of everything that stands on the ground.
pub(super) const INK: &str = "#23203a";
pub(super) const WHITE: &str = "#fffdf7";
pub(super) const GOLD: &str = "#ffc83d";
pub(super) const STEEL: Shades = Shades::new("#dde3ee", "#a3adc2", "#667089");
pub(super) const WOOD: Shades = Shades::new("#efbc78", "#cf8f4a", "#8f5a2a");
pub(super) const RED: Shades = Shades::new("#ff8d85", "#e8413f", "#9c2230");
pub(super) const BLUE: Shades = Shades::new("#93ccff", "#3489f0", "#1f4fa8");
pub(super) const YELLOW: Shades = Shades::new("#fff0a0", "#ffcd2e", "#b9820f");
pub(super) const GREEN: Shades = Shades::new("#a2eb96", "#3db556", "#1e7040");
pub(super) const PURPLE: Shades = Shades::new("#dcb5ff", "#a560ec", "#62349f");
pub(super) const PINK: Shades = Shades::new("#ffc4e1", "#f76bb0", "#b03578");

/// One colour in light, in itself and in shadow.
#[derive(Clone, Copy)]
pub(super) struct Shades {
    pub(super) light: &'static str,
    pub(super) mid: &'static str,
    pub(super) dark: &'static str,
}

impl Shades {
    pub(super) const fn new(light: &'static str, mid: &'static str, dark: &'static str) -> Self {
        Self { light, mid, dark }
    }
}

/// How a colour of the game is shown.
pub(super) trait Livery {
    fn shades(self) -> Shades;

    /// The shape that stands for this colour, 12 units wide around the origin.
    fn emblem(self) -> &'static str;
}

impl Livery for Color {
    fn shades(self) -> Shades {
        match self {
            Self::Red => RED,
            Self::Blue => BLUE,
            Self::Yellow => YELLOW,
            Self::Green => GREEN,
        }
    }

    fn emblem(self) -> &'static str {
        match self {
            Self::Red => "M0-6.5 6.8 5H-6.8Z",
            Self::Blue => "M-5.8 0a5.8 5.8 0 1 0 11.6 0a5.8 5.8 0 1 0-11.6 0Z",
            Self::Yellow => "M0-7 7 0 0 7-7 0Z",
            Self::Green => "M-5.2-5.2H5.2V5.2H-5.2Z",
        }
    }
}

#[derive(Default)]
pub(super) struct Pen {
    body: String,
}

impl Pen {
    pub(super) fn finish(self) -> String {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32' \
             stroke-linejoin='round' stroke-linecap='round'>{}</svg>",
            self.body
        )
    }

    fn put(&mut self, text: std::fmt::Arguments) -> &mut Self {
        self.body
            .write_fmt(text)
            .expect("a string accepts any text");
        self
    }

    /// Covers the whole tile.
    pub(super) fn ground(&mut self, colour: &str) -> &mut Self {
        self.fill("M-1-1H33V33H-1Z", colour)
    }

    pub(super) fn fill(&mut self, path: &str, colour: &str) -> &mut Self {
        self.put(format_args!(
            "<path d='{path}' fill='{colour}' fill-rule='evenodd'/>"
        ))
    }

    /// Fills straight edges on whole pixels, so that seams stay sharp at any size.
    pub(super) fn crisp(&mut self, path: &str, colour: &str) -> &mut Self {
        self.put(format_args!(
            "<path d='{path}' fill='{colour}' shape-rendering='crispEdges'/>"
        ))
    }

    pub(super) fn line(&mut self, path: &str, colour: &str, width: f32) -> &mut Self {
        self.put(format_args!(
            "<path d='{path}' fill='none' stroke='{colour}' stroke-width='{width}'/>"
        ))
    }

    /// A shape with the house outline around it.
    pub(super) fn inked(&mut self, path: &str, colour: &str) -> &mut Self {
        self.line(path, INK, 2.4).fill(path, colour)
    }

    /// A line with the house outline around it.
    pub(super) fn rod(&mut self, path: &str, colour: &str, width: f32) -> &mut Self {
        self.line(path, INK, width + 2.4).line(path, colour, width)
    }

    pub(super) fn dot(&mut self, x: f32, y: f32, radius: f32, colour: &str) -> &mut Self {
        self.fill(&circle(x, y, radius), colour)
    }

    /// An eye whose pupil is offset by `look`.
    pub(super) fn eye(&mut self, x: f32, y: f32, radius: f32, look: (f32, f32)) -> &mut Self {
        self.dot(x, y, radius + 0.8, INK).dot(x, y, radius, WHITE);
        self.dot(x + look.0, y + look.1, radius * 0.55, INK)
    }

    /// The soft shadow under a standing thing.
    pub(super) fn shadow(&mut self, half_width: f32) -> &mut Self {
        self.fill(&oval(16.0, 28.0, half_width, 3.0), "#23203a38")
    }

    pub(super) fn moved(&mut self, transform: &str, draw: impl FnOnce(&mut Self)) -> &mut Self {
        self.put(format_args!("<g transform='{transform}'>"));
        draw(self);
        self.put(format_args!("</g>"))
    }

    pub(super) fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) -> &mut Self {
        self.put(format_args!("<g opacity='{opacity}'>"));
        draw(self);
        self.put(format_args!("</g>"))
    }

    /// Draws with the origin moved to a point, and scaled.
    pub(super) fn at(
        &mut self,
        x: f32,
        y: f32,
        scale: f32,
        draw: impl FnOnce(&mut Self),
    ) -> &mut Self {
        self.moved(&format!("translate({x} {y}) scale({scale})"), draw)
    }

    /// Draws a whole tile's picture smaller, centred on a point.
    pub(super) fn shrunk(
        &mut self,
        x: f32,
        y: f32,
        scale: f32,
        draw: impl FnOnce(&mut Self),
    ) -> &mut Self {
        self.at(x - 16.0 * scale, y - 16.0 * scale, scale, draw)
    }

    pub(super) fn spun(&mut self, degrees: f32, draw: impl FnOnce(&mut Self)) -> &mut Self {
        self.moved(&format!("rotate({degrees} 16 16)"), draw)
    }

    /// Turns a drawing that faces north.
    pub(super) fn facing(&mut self, dir: Dir, draw: impl FnOnce(&mut Self)) -> &mut Self {
        let degrees = match dir {
            Dir::North => 0.0,
            Dir::East => 90.0,
            Dir::South => 180.0,
            Dir::West => 270.0,
        };
        self.spun(degrees, draw)
    }

    /// Repeats a drawing of the north side on each of `sides`.
    pub(super) fn around(&mut self, sides: Sides, draw: impl Fn(&mut Self)) -> &mut Self {
        for dir in sides.iter() {
            self.facing(dir, &draw);
        }
        self
    }

    pub(super) fn flipped(&mut self, draw: impl FnOnce(&mut Self)) -> &mut Self {
        self.moved("matrix(-1 0 0 1 32 0)", draw)
    }

    /// Draws the left half, then its mirror image.
    pub(super) fn paired(&mut self, draw: impl Fn(&mut Self)) -> &mut Self {
        draw(self);
        self.flipped(draw)
    }
}

pub(super) fn circle(x: f32, y: f32, radius: f32) -> String {
    oval(x, y, radius, radius)
}

pub(super) fn oval(x: f32, y: f32, rx: f32, ry: f32) -> String {
    let (left, across) = (x - rx, 2.0 * rx);
    format!("M{left} {y}a{rx} {ry} 0 1 0 {across} 0a{rx} {ry} 0 1 0 -{across} 0Z")
}

/// A rectangle with round corners.
pub(super) fn slab(x: f32, y: f32, width: f32, height: f32, r: f32) -> String {
    let (w, h) = (width - 2.0 * r, height - 2.0 * r);
    format!(
        "M{} {y}h{w}a{r} {r} 0 0 1 {r} {r}v{h}a{r} {r} 0 0 1 -{r} {r}h-{w}a{r} {r} 0 0 1 -{r} -{r}v-{h}a{r} {r} 0 0 1 {r} -{r}Z",
        x + r
    )
}

/// A star around the middle of the tile.
pub(super) fn star(points: u8, outer: f32, inner: f32) -> String {
    let corners = (0..points * 2).map(|i| {
        let angle = f32::from(i) * std::f32::consts::PI / f32::from(points);
        let radius = if i % 2 == 0 { outer } else { inner };
        format!(
            "{} {} ",
            16.0 + radius * angle.sin(),
            16.0 - radius * angle.cos()
        )
    });
    format!("M{}Z", corners.collect::<String>())
}

/// A smooth swing between -1 and 1 as `phase` goes from 0 to 1.
pub(super) fn swing(phase: f32) -> f32 {
    (phase * std::f32::consts::TAU).sin()
}
