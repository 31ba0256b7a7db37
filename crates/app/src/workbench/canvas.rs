//! How each of the workbench's overlays is drawn.

use chipwright_app_core::workbench::{Feat, Workbench};
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Terrain;
use chipwright_level::{Color, Dir, Pos, Ruleset};
use chipwright_render::{Moment, Scene};
use chipwright_rules::{ActorView, Game, Ground, Who};
use chipwright_ui::{Host, View, theme};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

/// Cells of the trail that are drawn on each side of the current position.
const TRAIL_REACH: usize = 40;
const TRAIL_PAST: Color32 = Color32::from_rgb(0xe8, 0x6a, 0x10);
const TRAIL_AHEAD: Color32 = Color32::from_rgb(0x1d, 0x6f, 0xe0);

/// A map on the screen, to be drawn over.
pub(super) struct Canvas<'a> {
    pub(super) painter: Painter,
    pub(super) view: View,
    pub(super) moment: &'a Moment<'a>,
    pub(super) game: &'a Game,
}

impl Canvas<'_> {
    /// The names of what is in a cell, from the top down.
    pub(super) fn contents(&self, cell: Pos) -> String {
        let mut names = Vec::new();
        if self.game.ruleset() != Ruleset::Ms {
            names.extend(
                self.game
                    .actors()
                    .iter()
                    .filter(|actor| actor.at == cell)
                    .map(|actor| actor.who.kind.name()),
            );
        }
        match self.game.ground(cell) {
            Some(Ground::Cc1(stack)) => names.extend(
                [stack.upper.name()]
                    .into_iter()
                    .chain((stack.lower != Tile::Floor).then(|| stack.lower.name())),
            ),
            Some(Ground::Cc2(cell)) => names.extend(
                cell.item
                    .map(|item| item.name())
                    .into_iter()
                    .chain([cell.terrain.name()]),
            ),
            None => {}
        }
        names.join(" on ")
    }

    fn cells(&self) -> impl Iterator<Item = Pos> {
        self.view.region().cells(self.game.size())
    }

    fn centre(&self, cell: Pos) -> Pos2 {
        self.view.cell(cell).center()
    }

    pub(super) fn square(&self, actor: &ActorView) -> Rect {
        let (x, y) = self.moment.place(actor);
        self.view.square(x, y)
    }

    fn weight(&self) -> f32 {
        (self.view.tile() / 14.0).clamp(1.5, 3.5)
    }

    /// Everything has a dark edge, to show on any tile.
    pub(super) fn ring(&self, rect: Rect, color: Color32, width: f32) {
        for stroke in [
            Stroke::new(width + 2.0, Color32::from_black_alpha(170)),
            Stroke::new(width, color),
        ] {
            self.painter
                .rect_stroke(rect.shrink(1.0), 3, stroke, StrokeKind::Middle);
        }
    }

    fn line(&self, from: Pos2, to: Pos2, color: Color32) {
        self.painter.line_segment(
            [from, to],
            (self.weight() + 1.5, Color32::from_black_alpha(120)),
        );
        self.painter
            .line_segment([from, to], (self.weight() - 0.5, color));
        self.painter
            .circle(to, self.weight() * 1.4, color, (1.0, theme::WELL));
    }

    fn tag(&self, square: Rect, corner: Align2, text: String, color: Color32) {
        let font = FontId::monospace((self.view.tile() * 0.3).clamp(8.5, 13.0).round());
        let text = self.painter.layout_no_wrap(text, font, color);
        let plate = corner.anchor_size(
            corner.pos_in_rect(&square.expand(2.0)),
            text.size() + vec2(3.0, 0.0),
        );
        self.painter
            .rect_filled(plate, 3, Color32::from_black_alpha(215));
        self.painter.galley(plate.min + vec2(1.5, 0.0), text, color);
    }

    pub(super) fn order(&self, actors: &[ActorView]) {
        let listed =
            |actor: &&ActorView| !(actor.who.kind.is_player() || actor.who.kind.is_block());
        for actor in actors
            .iter()
            .filter(listed)
            .filter(|actor| self.view.rect.intersects(self.square(actor)))
        {
            let arrow = if self.view.tile() < 24.0 {
                ""
            } else {
                ["↑", "←", "↓", "→"][actor.facing as usize]
            };
            self.tag(
                self.square(actor),
                Align2::LEFT_TOP,
                format!("{}{arrow}", actor.who.id),
                theme::TEXT,
            );
        }
    }

    pub(super) fn slips(&self) {
        for (place, slip) in self.game.sliplist().into_iter().enumerate() {
            self.tag(
                self.view.cell(slip.at),
                Align2::RIGHT_TOP,
                format!("s{place}"),
                theme::INFO,
            );
        }
    }

    pub(super) fn links(&self, actors: &[ActorView]) {
        for link in self.game.links() {
            let covered = matches!(self.game.ground(link.button), Some(Ground::Cc1(stack)) if !matches!(stack.upper, Tile::Button(_)));
            let held = covered
                || actors
                    .iter()
                    .any(|actor| actor.at == link.button && actor.behind == 0);
            self.line(
                self.centre(link.button),
                self.centre(link.target),
                if held {
                    theme::GOOD
                } else {
                    theme::BAD.gamma_multiply(0.8)
                },
            );
        }
    }

    /// Red teleports are tried in reading order and the others against it. Green ones have no order.
    pub(super) fn teleports(&self) {
        let colour = |pos| match self.game.ground(pos)? {
            Ground::Cc1(stack) => (stack.upper == Tile::Teleport || stack.lower == Tile::Teleport)
                .then_some(Color::Blue),
            Ground::Cc2(cell) => {
                if let Terrain::Teleport(color) = cell.terrain {
                    Some(color)
                } else {
                    None
                }
            }
        };
        for color in [Color::Blue, Color::Red, Color::Yellow] {
            let mut cells: Vec<Pos> = self
                .game
                .size()
                .cells()
                .filter(|&pos| colour(pos) == Some(color))
                .collect();
            if color != Color::Red {
                cells.reverse();
            }
            for (place, cell) in cells.into_iter().enumerate() {
                self.tag(
                    self.view.cell(cell),
                    Align2::LEFT_BOTTOM,
                    format!("t{}", place + 1),
                    theme::GHOST,
                );
            }
        }
    }

    pub(super) fn buried(&self, host: &mut Host, actors: &[ActorView]) {
        let under_blocks = actors
            .iter()
            .filter(|actor| actor.who.kind.is_block() && self.game.ruleset() != Ruleset::Ms);
        let under_blocks = under_blocks.filter_map(|block| match self.game.ground(block.at)? {
            Ground::Cc1(stack) => {
                (stack.upper != Tile::Floor).then(|| (block.at, Scene::of_tile(stack.upper)))
            }
            Ground::Cc2(cell) => {
                (cell != Default::default()).then(|| (block.at, Scene::of_cell(&cell)))
            }
        });
        let lower = self.cells().filter_map(|pos| match self.game.ground(pos)? {
            Ground::Cc1(stack)
                if stack.lower != Tile::Floor
                    && stack.upper.actor().is_none_or(|(kind, _)| kind.is_block()) =>
            {
                Some((pos, Scene::of_tile(stack.lower)))
            }
            _ => None,
        });
        for (pos, scene) in under_blocks.chain(lower) {
            let cell = self.view.cell(pos);
            let inset = View::fit(
                Rect::from_min_max(cell.max - cell.size() * 0.55, cell.max),
                scene.region,
                self.painter.pixels_per_point(),
            );
            self.painter
                .rect_filled(inset.rect.expand(1.0), 0, theme::WELL);
            host.art.scene(&self.painter, &inset, &scene);
        }
    }

    pub(super) fn trail(&self, workbench: &Workbench) {
        let (trail, now) = (workbench.summary().trail(), workbench.timeline().now());
        let here = trail
            .partition_point(|&(position, _)| position <= now)
            .saturating_sub(1);
        let (first, last) = (
            here.saturating_sub(TRAIL_REACH),
            (here + TRAIL_REACH).min(trail.len().saturating_sub(1)),
        );
        for index in (first..last).filter(|&index| trail[index].1.distance(trail[index + 1].1) == 1)
        {
            // The two are drawn side by side, so that a way out and back shows both.
            let (color, aside) = if index < here {
                (TRAIL_PAST, -1.0)
            } else {
                (TRAIL_AHEAD, 1.0)
            };
            let fade = 1.0 - index.abs_diff(here) as f32 / TRAIL_REACH as f32 * 0.75;
            let [mut from, mut to] = [index, index + 1]
                .map(|step| self.centre(trail[step].1) + Vec2::splat(aside * self.weight()));
            // It stops short of the player.
            if index == here {
                from = from.lerp(to, 0.55);
            } else if index + 1 == here {
                to = to.lerp(from, 0.55);
            }
            self.painter
                .line_segment([from, to], (self.weight(), color.gamma_multiply(fade)));
        }
        let ticks = trail.get(first).map_or(0, |step| step.0)
            ..trail.get(last + 1).map_or(u32::MAX, |step| step.0);
        let mut waits: Vec<Pos> = workbench
            .summary()
            .marks()
            .iter()
            .filter(|mark| mark.feat == Feat::Wait && ticks.contains(&mark.tick))
            .map(|mark| mark.at)
            .collect();
        waits.dedup();
        for cell in waits {
            self.painter.circle_stroke(
                self.centre(cell),
                self.view.tile() * 0.22,
                (self.weight(), TRAIL_PAST),
            );
        }
    }

    pub(super) fn next(&self, workbench: &Workbench, actors: &[ActorView]) {
        let (mut later, now) = (self.game.clone(), workbench.timeline().now());
        for tick in now..now + later.ruleset().ticks_per_move() {
            later.tick(workbench.timeline().input_at(tick));
        }
        let later: std::collections::HashMap<Who, Pos> = later
            .actors()
            .iter()
            .map(|actor| (actor.who, actor.at))
            .collect();
        for actor in actors.iter().filter(|actor| actor.who.kind.is_monster()) {
            if let Some(&cell) = later.get(&actor.who).filter(|&&cell| cell != actor.at) {
                self.line(
                    self.square(actor).center().lerp(self.centre(cell), 0.35),
                    self.centre(cell),
                    theme::ACCENT,
                );
            }
        }
    }

    pub(super) fn power(&self) {
        for cell in self.cells() {
            for (dx, dy) in self.game.live_wires(cell).iter().map(Dir::delta) {
                let centre = self.centre(cell);
                self.painter.line_segment(
                    [
                        centre,
                        centre + vec2(dx.into(), dy.into()) * self.view.tile() / 2.0,
                    ],
                    (self.weight() * 1.5, theme::ACCENT),
                );
            }
        }
    }
}
