//! Icons, drawn as strokes because the fonts have few of them.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

/// A small picture for a button. Each is named for what it shows or means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Icon {
    Back,
    Forward,
    Up,
    Down,
    Play,
    Pause,
    Stop,
    First,
    Last,
    Rewind,
    Undo,
    Redo,
    Restart,
    Grid,
    Folder,
    Save,
    Settings,
    Search,
    Check,
    Close,
    Plus,
    Pencil,
    Branch,
    Bulb,
    Map,
    Steps,
    Link,
    Star,
    Trash,
    Ghost,
    More,
    Line,
    Outline,
    Box,
    Bucket,
    Path,
    Marquee,
    Wand,
    Mirror,
    Drop,
    Cycle,
    Swap,
}

/// Draws on a grid of 24 by 24.
struct Pen<'a> {
    painter: &'a Painter,
    rect: Rect,
    stroke: Stroke,
}

impl Pen<'_> {
    fn scale(&self) -> f32 {
        self.rect.width() / 24.0
    }

    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.rect.min + vec2(x, y) * self.scale()
    }

    fn points(&self, path: &[u8]) -> Vec<Pos2> {
        path.chunks_exact(2)
            .map(|xy| self.at(xy[0].into(), xy[1].into()))
            .collect()
    }

    fn lines(&self, paths: &[&[u8]]) {
        for path in paths {
            self.painter.line(self.points(path), self.stroke);
        }
    }

    fn outline(&self, path: &[u8]) {
        self.painter
            .add(Shape::closed_line(self.points(path), self.stroke));
    }

    fn fill(&self, paths: &[&[u8]]) {
        for path in paths {
            let shape = Shape::convex_polygon(self.points(path), self.stroke.color, Stroke::NONE);
            self.painter.add(shape);
        }
    }

    fn ring(&self, x: f32, y: f32, radius: f32) {
        self.painter
            .circle_stroke(self.at(x, y), radius * self.scale(), self.stroke);
    }

    fn dot(&self, x: f32, y: f32, radius: f32) {
        self.painter
            .circle_filled(self.at(x, y), radius * self.scale(), self.stroke.color);
    }

    /// Angles are in turns, clockwise from the right.
    fn around(&self, x: f32, y: f32, radius: f32, turns: f32) -> Pos2 {
        let (sin, cos) = (turns * TAU).sin_cos();
        self.at(x + radius * cos, y + radius * sin)
    }

    fn arc(&self, x: f32, y: f32, radius: f32, from: f32, to: f32) {
        let point =
            |step: u8| self.around(x, y, radius, from + (to - from) * f32::from(step) / 16.0);
        self.painter
            .line((0..=16).map(point).collect(), self.stroke);
    }
}

impl Icon {
    /// Paints the icon in the square `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect, color: Color32) {
        let pen = Pen {
            painter,
            rect,
            stroke: Stroke::new(rect.width() / 11.0, color),
        };
        match self {
            Self::Back => pen.lines(&[&[15, 5, 8, 12, 15, 19]]),
            Self::Forward => pen.lines(&[&[9, 5, 16, 12, 9, 19]]),
            Self::Up => pen.lines(&[&[5, 15, 12, 8, 19, 15]]),
            Self::Down => pen.lines(&[&[5, 9, 12, 16, 19, 9]]),
            Self::Play => pen.fill(&[&[7, 4, 20, 12, 7, 20]]),
            Self::Pause => pen.fill(&[
                &[6, 5, 10, 5, 10, 19, 6, 19],
                &[14, 5, 18, 5, 18, 19, 14, 19],
            ]),
            Self::Stop => pen.fill(&[&[6, 6, 18, 6, 18, 18, 6, 18]]),
            Self::First => pen.fill(&[&[5, 5, 8, 5, 8, 19, 5, 19], &[19, 5, 19, 19, 9, 12]]),
            Self::Last => pen.fill(&[&[16, 5, 19, 5, 19, 19, 16, 19], &[5, 5, 15, 12, 5, 19]]),
            Self::Rewind => pen.fill(&[&[12, 6, 12, 18, 2, 12], &[21, 6, 21, 18, 11, 12]]),
            Self::Undo => {
                pen.lines(&[&[9, 4, 4, 9, 9, 14], &[4, 9, 15, 9], &[15, 20, 10, 20]]);
                pen.arc(14.5, 14.5, 5.5, -0.25, 0.25);
            }
            Self::Redo => {
                pen.lines(&[&[15, 4, 20, 9, 15, 14], &[20, 9, 9, 9], &[9, 20, 14, 20]]);
                pen.arc(9.5, 14.5, 5.5, 0.25, 0.75);
            }
            Self::Restart => {
                pen.arc(12.0, 12.0, 8.0, 0.05, 0.92);
                pen.lines(&[&[20, 3, 20, 9, 14, 9]]);
            }
            Self::Grid => {
                for (x, y) in [(4, 4), (14, 4), (4, 14), (14, 14)] {
                    pen.outline(&[x, y, x + 6, y, x + 6, y + 6, x, y + 6]);
                }
            }
            Self::Folder => pen.outline(&[3, 5, 9, 5, 12, 8, 21, 8, 21, 19, 3, 19]),
            Self::Save => pen.lines(&[
                &[12, 3, 12, 15],
                &[7, 10, 12, 15, 17, 10],
                &[4, 15, 4, 20, 20, 20, 20, 15],
            ]),
            Self::Settings => {
                pen.ring(12.0, 12.0, 5.4);
                let tooth = Stroke::new(pen.stroke.width * 1.7, color);
                for turns in (0..8u8).map(|eighth| f32::from(eighth) / 8.0) {
                    painter.line_segment(
                        [7.0, 10.0].map(|radius| pen.around(12.0, 12.0, radius, turns)),
                        tooth,
                    );
                }
            }
            Self::Search => {
                pen.ring(10.0, 10.0, 5.5);
                pen.lines(&[&[15, 15, 21, 21]]);
            }
            Self::Check => pen.lines(&[&[4, 13, 10, 18, 20, 6]]),
            Self::Close => pen.lines(&[&[6, 6, 18, 18], &[18, 6, 6, 18]]),
            Self::Plus => pen.lines(&[&[12, 5, 12, 19], &[5, 12, 19, 12]]),
            Self::Pencil => {
                pen.outline(&[4, 20, 5, 15, 16, 4, 20, 8, 9, 19]);
                pen.lines(&[&[13, 7, 17, 11]]);
            }
            Self::Branch => {
                pen.lines(&[&[7, 5, 7, 19], &[7, 16, 15, 13, 17, 7]]);
                for (x, y) in [(7.0, 4.5), (7.0, 19.5), (17.0, 7.0)] {
                    pen.dot(x, y, 3.0);
                }
            }
            Self::Bulb => {
                pen.arc(12.0, 9.5, 6.5, 0.33, 1.17);
                pen.lines(&[&[9, 15, 9, 17, 15, 17, 15, 15], &[9, 21, 15, 21]]);
            }
            Self::Map => {
                pen.outline(&[3, 6, 9, 4, 15, 6, 21, 4, 21, 18, 15, 20, 9, 18, 3, 20]);
                pen.lines(&[&[9, 4, 9, 18], &[15, 6, 15, 20]]);
            }
            Self::Steps => pen.lines(&[&[2, 20, 8, 20, 8, 13, 15, 13, 15, 6, 22, 6]]),
            Self::Link => {
                pen.arc(7.5, 12.0, 5.0, 0.17, 0.83);
                pen.arc(16.5, 12.0, 5.0, -0.33, 0.33);
                pen.lines(&[&[7, 12, 17, 12]]);
            }
            Self::Star => pen.fill(&[
                &[12, 2, 18, 21, 8, 14],
                &[2, 9, 22, 9, 12, 17],
                &[12, 2, 16, 14, 6, 21],
            ]),
            Self::Trash => pen.lines(&[
                &[4, 7, 20, 7],
                &[9, 7, 9, 4, 15, 4, 15, 7],
                &[6, 7, 7, 20, 17, 20, 18, 7],
            ]),
            Self::Ghost => {
                pen.arc(12.0, 11.0, 7.0, 0.5, 1.0);
                pen.lines(&[&[5, 11, 5, 20, 9, 18, 12, 20, 15, 18, 19, 20, 19, 11]]);
                pen.dot(9.5, 11.0, 1.4);
                pen.dot(14.5, 11.0, 1.4);
            }
            Self::Line => pen.lines(&[&[4, 20, 20, 4]]),
            Self::Outline => pen.outline(&[4, 5, 20, 5, 20, 19, 4, 19]),
            Self::Box => pen.fill(&[&[3, 4, 21, 4, 21, 20, 3, 20]]),
            Self::Bucket => {
                pen.outline(&[10, 3, 18, 11, 10, 19, 2, 11]);
                pen.fill(&[&[2, 11, 18, 11, 10, 19]]);
                pen.dot(20.5, 18.5, 2.5);
            }
            Self::Path => pen.lines(&[&[3, 20, 11, 20, 11, 8, 21, 8], &[17, 3, 22, 8, 17, 13]]),
            Self::Marquee => pen.lines(&[
                &[4, 9, 4, 4, 9, 4],
                &[15, 4, 20, 4, 20, 9],
                &[20, 15, 20, 20, 15, 20],
                &[9, 20, 4, 20, 4, 15],
            ]),
            Self::Wand => pen.lines(&[&[3, 21, 13, 11], &[17, 2, 17, 12], &[12, 7, 22, 7]]),
            Self::Mirror => {
                pen.outline(&[9, 5, 9, 19, 2, 19]);
                pen.fill(&[&[14, 3, 23, 20, 14, 20]]);
            }
            Self::Drop => {
                pen.lines(&[&[12, 2, 12, 12], &[7, 8, 12, 13, 17, 8]]);
                pen.fill(&[&[6, 16, 18, 16, 18, 22, 6, 22]]);
            }
            Self::Cycle => {
                pen.outline(&[9, 9, 15, 9, 15, 15, 9, 15]);
                pen.lines(&[
                    &[3, 12, 3, 4, 20, 4],
                    &[17, 1, 20, 4, 17, 7],
                    &[21, 12, 21, 20, 4, 20],
                    &[7, 17, 4, 20, 7, 23],
                ]);
            }
            Self::Swap => {
                pen.dot(7.0, 8.0, 3.5);
                pen.ring(17.0, 8.0, 2.5);
                pen.lines(&[
                    &[3, 18, 21, 18],
                    &[7, 14, 3, 18, 7, 22],
                    &[17, 14, 21, 18, 17, 22],
                ]);
            }
            Self::More => {
                for x in [5.0, 12.0, 19.0] {
                    pen.dot(x, 12.0, 2.0);
                }
            }
        }
    }
}
