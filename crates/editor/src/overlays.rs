//! What is drawn over the map.

use std::collections::{BTreeMap, BTreeSet};

use chipwright_check::Code;
use chipwright_document::{Brush, Content, Document, Paths};
use chipwright_level::cc1::{Link, Tile};
use chipwright_level::cc2::Terrain;
use chipwright_level::{Board, Color, Dir, Level, Pos, Ruleset};
use chipwright_render::{Region, Sprite};
use chipwright_ui::{Host, View, theme};
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Stroke, StrokeKind, Vec2, vec2,
};

use crate::canvas::Canvas;
use crate::evidence::Evidence;
use crate::findings::Findings;
use crate::palette::paint_brush;
use crate::preferences::Overlays;
use crate::toolbox::Tool;

const CLONE_LINK: Color32 = Color32::from_rgb(0xff, 0x5a, 0x55);
const TRAP_LINK: Color32 = Color32::from_rgb(0xe0, 0x9a, 0x50);
const OUTLINE: Color32 = Color32::from_black_alpha(190);

fn path_colour(ruleset: Ruleset) -> Color32 {
    match ruleset {
        Ruleset::Ms => Color32::from_rgb(0x1f, 0xa0, 0xff),
        Ruleset::Lynx | Ruleset::LynxPedantic => Color32::from_rgb(0xff, 0x8a, 0x1f),
        Ruleset::Steam => Color32::from_rgb(0xb0, 0x6a, 0xff),
    }
}

fn unit(dir: Dir) -> Vec2 {
    vec2(dir.delta().0.into(), dir.delta().1.into())
}

/// A few characters on a dark plate.
fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(11.5), colour);
    let plate = anchor.anchor_size(at, galley.size() + vec2(6.0, 0.0));
    painter.rect_filled(plate, 4, Color32::from_black_alpha(215));
    painter.galley(plate.min + vec2(3.0, 0.0), galley, colour);
    plate
}

/// A place in a list, small enough to leave its cell recognisable.
fn numeral(painter: &Painter, view: &View, at: Pos2, anchor: Align2, number: usize, fill: Color32) {
    let font = FontId::proportional((view.tile() * 0.36).round().clamp(9.0, 14.0));
    let galley = painter.layout_no_wrap(number.to_string(), font, Color32::WHITE);
    let plate = anchor.anchor_size(
        at,
        vec2(
            (galley.size().x + 3.0).max(galley.size().y),
            galley.size().y,
        ),
    );
    painter.rect_filled(plate, 4, fill);
    painter.galley(plate.center() - galley.size() / 2.0, galley, Color32::WHITE);
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2, colour: Color32) {
    let back = (from - to).normalized() * 7.0;
    for stroke in [Stroke::new(4.0, OUTLINE), Stroke::new(2.0, colour)] {
        painter.line_segment([from, to], stroke);
        painter.line(
            vec![
                to + back + back.rot90() * 0.6,
                to,
                to + back - back.rot90() * 0.6,
            ],
            stroke,
        );
    }
}

fn ring(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(rect, 2, Stroke::new(3.5, OUTLINE), StrokeKind::Outside);
    painter.rect_stroke(rect, 2, Stroke::new(2.0, colour), StrokeKind::Outside);
}

/// Each teleport with the one that it tries first. Green ones choose at random.
fn teleport_hops(level: &Level) -> Vec<(Pos, Pos)> {
    let mut hops = Vec::new();
    for colour in [Color::Blue, Color::Red, Color::Yellow] {
        let is_one = |pos: &Pos| match Content::at(level, *pos) {
            Some(Content::Cc1(stack)) => {
                colour == Color::Blue && [stack.upper, stack.lower].contains(&Tile::Teleport)
            }
            Some(Content::Cc2(cell)) => {
                cell.terrain == Terrain::Teleport(colour)
                    && (colour != Color::Blue || cell.wires.is_empty())
            }
            None => false,
        };
        let mut teleports: Vec<Pos> = level.size().cells().filter(is_one).collect();
        if colour != Color::Red {
            teleports.reverse();
        }
        hops.extend(
            teleports
                .iter()
                .copied()
                .zip(teleports.iter().copied().cycle().skip(1))
                .filter(|(from, to)| from != to),
        );
    }
    hops
}

fn paint_paths(painter: &Painter, view: &View, all: &[Paths]) {
    let mut corner = view.rect.min + vec2(8.0, 8.0);
    for (nth, paths) in all.iter().enumerate() {
        let (colour, tile) = (path_colour(paths.ruleset), view.tile());
        let offset = Vec2::splat((nth as f32 - (all.len() - 1) as f32 / 2.0) * tile / 5.0);
        for (from, dir) in paths.steps.values().flatten().collect::<BTreeSet<_>>() {
            let start = view.cell(*from).center() + offset;
            painter.line_segment(
                [start, start + unit(*dir) * tile],
                Stroke::new((tile / 10.0).max(1.5), colour),
            );
        }
        corner.y = tag(
            painter,
            corner,
            Align2::LEFT_TOP,
            &format!("{} paths", paths.ruleset.title()),
            colour,
        )
        .bottom()
            + 3.0;
    }
    if let [one, other] = all {
        let partings = one.partings(other);
        partings
            .iter()
            .for_each(|&pos| ring(painter, view.cell(pos), theme::BAD));
        let (legend, colour) = if partings.is_empty() {
            ("The paths agree", theme::GOOD)
        } else {
            ("Red rings: they part here", theme::BAD)
        };
        tag(painter, corner, Align2::LEFT_TOP, legend, colour);
    }
}

/// All that the overlays tell of.
pub(crate) struct Annotations<'a> {
    pub(crate) on: Overlays,
    pub(crate) tool: Tool,
    pub(crate) brush: Brush,
    pub(crate) doc: &'a Document,
    pub(crate) canvas: &'a Canvas,
    pub(crate) findings: &'a Findings,
    pub(crate) evidence: &'a Evidence,
}

impl Annotations<'_> {
    pub(crate) fn paint(&self, painter: &Painter, view: &View, host: &mut Host, map: Response) {
        let (level, on) = (self.doc.level(), self.on);
        self.paint_cell_marks(painter, view, host);
        if let Some(paths) = self.evidence.paths.as_ref().filter(|_| on.paths) {
            paint_paths(painter, view, paths);
        }
        if on.teleports {
            for (from, to) in teleport_hops(level) {
                arrow(
                    painter,
                    view.cell(from).center(),
                    view.cell(to).center(),
                    theme::INFO,
                );
            }
        }

        let links = |links: &[Link], colour| {
            for (number, link) in (1..)
                .zip(links)
                .filter(|_| on.links || self.tool == Tool::Connect)
            {
                let (from, to) = (
                    view.cell(link.button).center(),
                    view.cell(link.target).center(),
                );
                let clearance = (to - from).normalized() * view.tile() * 0.35;
                arrow(painter, from + clearance, to - clearance, colour);
                numeral(
                    painter,
                    view,
                    from.lerp(to, 0.5),
                    Align2::CENTER_CENTER,
                    number,
                    Color32::BLACK.lerp_to_gamma(colour, 0.45),
                );
            }
        };
        match &level.board {
            Board::Cc1(board) => {
                links(&board.traps, TRAP_LINK);
                links(&board.cloners, CLONE_LINK);
                for (number, &pos) in (1..).zip(&board.monsters).filter(|_| on.order) {
                    numeral(
                        painter,
                        view,
                        view.cell(pos).min - Vec2::splat(3.0),
                        Align2::LEFT_TOP,
                        number,
                        OUTLINE,
                    );
                }
            }
            Board::Cc2(board) => {
                let clones = |link: &Link| {
                    board.size().contains(link.target)
                        && matches!(board[link.target].terrain, Terrain::CloneMachine(_))
                };
                let (cloners, others): (Vec<_>, Vec<_>) = self
                    .evidence
                    .facts
                    .steam_links
                    .iter()
                    .copied()
                    .partition(clones);
                links(&others, TRAP_LINK);
                links(&cloners, CLONE_LINK);
            }
        }
        let desyncs = self
            .evidence
            .facts
            .problems
            .iter()
            .filter(|problem| on.desyncs && problem.code == Code::ReleaseDesync);
        for pos in desyncs.filter_map(|problem| problem.at) {
            ring(painter, view.cell(pos), theme::GHOST);
            tag(
                painter,
                view.cell(pos).center_top(),
                Align2::CENTER_BOTTOM,
                "desync",
                theme::GHOST,
            );
        }
        self.paint_attempts(painter, view);
        self.paint_selection(painter, view);
        self.paint_cursor(painter, view, host);
        let hovered = self.canvas.hovered.filter(|_| !self.canvas.is_dragging());
        if let Some(reasons) = hovered.and_then(|pos| self.findings.invalid.get(&pos)) {
            map.on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(320.0);
                ui.colored_label(theme::BAD, "INVALID");
                ui.label(reasons);
            });
        }
    }

    /// Where the solver got to before it gave up, and the cell that it could not pass.
    fn paint_attempts(&self, painter: &Painter, view: &View) {
        let mut places = BTreeMap::<(Pos, bool), Vec<&str>>::new();
        let cases = &self.evidence.facts.cases;
        for case in cases.iter().filter(|_| !self.evidence.stale) {
            if let Some(attempt) = &case.attempt {
                let obstacle = attempt.obstacle.map(|cell| (cell, true));
                for place in obstacle.into_iter().chain([(attempt.at, false)]) {
                    places.entry(place).or_default().push(case.ruleset.title());
                }
            }
        }
        for ((pos, is_obstacle), rulesets) in places {
            let cell = view.cell(pos);
            let (words, colour, at, anchor) = if is_obstacle {
                (
                    "not passed",
                    theme::BAD,
                    cell.center_bottom(),
                    Align2::CENTER_TOP,
                )
            } else {
                (
                    "solver got here",
                    theme::INFO,
                    cell.center_top(),
                    Align2::CENTER_BOTTOM,
                )
            };
            ring(painter, cell, colour);
            let text = format!("{}: {words}", rulesets.join(", "));
            tag(painter, at, anchor, &text, colour);
        }
    }

    fn paint_cell_marks(&self, painter: &Painter, view: &View, host: &mut Host) {
        let level = self.doc.level();
        for pos in view.region().cells(level.size()) {
            let rect = view.cell(pos);
            let (actor, buried) = match Content::at(level, pos) {
                Some(Content::Cc1(stack)) => {
                    let shows = stack.lower == Tile::Floor
                        || stack.upper.actor().is_some() && stack.upper != Tile::Block;
                    (
                        stack.upper.actor().filter(|_| stack.upper != Tile::Block),
                        (!shows).then_some(Brush::Tile(stack.lower)),
                    )
                }
                Some(Content::Cc2(cell)) => {
                    let under = cell
                        .item
                        .map(Brush::Item)
                        .or((cell.terrain != Terrain::Floor)
                            .then_some(Brush::Terrain(cell.terrain)));
                    (
                        cell.actor
                            .filter(|actor| {
                                !actor.kind.is_block() || cell.terrain != Terrain::Floor
                            })
                            .map(|actor| (actor.kind, actor.facing)),
                        under.filter(|_| cell.actor.is_some_and(|actor| actor.kind.is_block())),
                    )
                }
                None => continue,
            };
            if let Some(brush) = buried.filter(|_| self.on.buried) {
                let inset =
                    Align2::LEFT_BOTTOM.align_size_within_rect((rect.size() * 0.6).floor(), rect);
                painter.rect_filled(inset.expand(1.0), 1, OUTLINE);
                paint_brush(painter, host, inset, brush, Color32::WHITE);
            }
            if let Some((_, facing)) = actor.filter(|_| self.on.facings) {
                host.art
                    .sprite(painter, rect, Sprite::arrow(facing), Color32::WHITE);
            }
        }
        for &pos in self.findings.invalid.keys() {
            host.art
                .sprite(painter, view.cell(pos), Sprite::INVALID, Color32::WHITE);
        }
    }

    fn paint_selection(&self, painter: &Painter, view: &View) {
        let (selected, size) = (self.doc.selection(), self.doc.level().size());
        for &pos in selected
            .iter()
            .filter(|&&pos| view.rect.intersects(view.cell(pos)))
        {
            let rect = view.cell(pos);
            painter.rect_filled(rect, 0, theme::INFO.gamma_multiply(0.28));
            for dir in Dir::ALL.into_iter().filter(|&dir| {
                !pos.step(dir, size)
                    .is_some_and(|next| selected.contains(&next))
            }) {
                let half = unit(dir) * view.tile() / 2.0;
                let edge = [
                    rect.center() + half + half.rot90(),
                    rect.center() + half - half.rot90(),
                ];
                painter.line_segment(edge, Stroke::new(3.0, OUTLINE));
                painter.line_segment(edge, Stroke::new(1.5, theme::TEXT));
            }
        }
    }

    fn paint_cursor(&self, painter: &Painter, view: &View, host: &mut Host) {
        if let Some(marked) = self.canvas.marked {
            ring(painter, view.cell(marked), theme::ACCENT);
            if let Some(pos) = self
                .canvas
                .hovered
                .filter(|&pos| pos != marked && self.tool == Tool::Connect)
            {
                arrow(
                    painter,
                    view.cell(marked).center(),
                    view.cell(pos).center(),
                    theme::ACCENT,
                );
            }
        }
        let Some(pos) = self.canvas.hovered else {
            return;
        };
        if self.tool.draws()
            && !self.canvas.is_dragging()
            && !self.findings.invalid.contains_key(&pos)
        {
            paint_brush(
                painter,
                host,
                view.cell(pos),
                self.brush,
                Color32::from_white_alpha(110),
            );
        }
        ring(painter, view.cell(pos), theme::TEXT);
        if self.on.viewport {
            ring(
                painter,
                view.rect_of(Region::viewport(
                    self.doc.level(),
                    (pos.x.into(), pos.y.into()),
                )),
                theme::GOOD,
            );
        }
    }
}
