//! The two tiles in hand, and the searchable palette.

use chipwright_document::palette::{self, Group};
use chipwright_document::{Brush, Depth};
use chipwright_level::cc2::Cell;
use chipwright_level::{Board, Level, Ruleset};
use chipwright_render::Scene;
use chipwright_ui::{Host, theme, widgets};
use egui::{
    Color32, Painter, Rect, Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo,
};

pub(crate) fn paint_brush(
    painter: &Painter,
    host: &mut Host,
    rect: Rect,
    brush: Brush,
    tint: Color32,
) {
    let scene = match brush {
        Brush::Tile(tile) => Scene::of_tile(tile),
        _ => Scene::of_cell(&brush.onto_cell(Cell::default(), Depth::Upper)),
    };
    for placed in scene.placements {
        host.art.sprite(painter, rect, placed.sprite, tint);
    }
}

/// The brush's name, with the way that it points.
pub(crate) fn describe(brush: Brush) -> String {
    match brush.facing() {
        Some(dir) => format!("{} {}", brush.name(), dir.name()),
        None => brush.name().into(),
    }
}

/// A picture of a brush that can be clicked.
pub(crate) fn swatch(
    ui: &mut Ui,
    host: &mut Host,
    brush: Brush,
    side: f32,
    name: &str,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if ui.is_rect_visible(rect) {
        paint_brush(ui.painter(), host, rect, brush, Color32::WHITE);
    }
    widgets::focus_ring(ui, &response, 0);
    response
}

/// The brushes that the pack's target allows.
fn groups(level: &Level, rulesets: &[Ruleset]) -> Vec<Group> {
    if matches!(level.board, Board::Cc2(_)) {
        return palette::cc2();
    }
    let mut groups = palette::cc1();
    if rulesets != [Ruleset::Ms] {
        groups.pop();
    }
    groups
}

#[derive(Default)]
pub(crate) struct Palette {
    search: String,
}

impl Palette {
    /// Returns whether a tile was taken into one of the `hands`.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        level: &Level,
        rulesets: &[Ruleset],
        hands: &mut [Brush; 2],
    ) -> bool {
        for (brush, hand) in hands.iter_mut().zip(["Left button", "Right button"]) {
            ui.horizontal(|ui| {
                if swatch(ui, host, *brush, 36.0, hand)
                    .on_hover_text("Click to rotate")
                    .clicked()
                {
                    *brush = brush.turned(chipwright_document::Symmetry::RIGHT);
                    if *brush == Brush::Tile(chipwright_level::cc1::Tile::ThinWallSouthEast) {
                        host.warn(crate::toolbox::CANNOT_TURN);
                    }
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    widgets::caption(ui, hand);
                    ui.add(egui::Label::new(format!("{} ", describe(*brush))).truncate());
                });
            });
        }
        widgets::text_field(ui, &mut self.search, "Search tiles", f32::INFINITY);
        let mut taken = false;
        let wanted = self.search.trim().to_lowercase();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            let mut found = false;
            for (heading, mut brushes) in groups(level, rulesets) {
                brushes.retain(|&brush| {
                    format!("{heading} {}", describe(brush))
                        .to_lowercase()
                        .contains(&wanted)
                });
                if brushes.is_empty() {
                    continue;
                }
                found = true;
                ui.add_space(2.0);
                widgets::caption(ui, heading);
                ui.horizontal_wrapped(|ui| {
                    for brush in brushes {
                        taken |= offer(ui, host, brush, hands);
                    }
                });
            }
            if !found {
                ui.label(RichText::new("No tile has that name.").color(theme::MUTED));
            }
        });
        taken
    }
}

fn offer(ui: &mut Ui, host: &mut Host, brush: Brush, hands: &mut [Brush; 2]) -> bool {
    let name = describe(brush);
    let response = swatch(ui, host, brush, 32.0, &name).on_hover_text(&name);
    if hands[0] == brush || response.hovered() {
        let colour = if response.hovered() {
            theme::TEXT
        } else {
            theme::ACCENT
        };
        ui.painter().rect_stroke(
            response.rect,
            1,
            Stroke::new(3.0, colour),
            StrokeKind::Middle,
        );
    }
    let taken = response.clicked() || response.secondary_clicked();
    if taken {
        hands[usize::from(response.secondary_clicked())] = brush;
    }
    taken
}
