//! Pages of cards, as the library and the level list have.

use chipwright_ui::{theme, widgets};
use egui::{Response, Role, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

const WIDEST: f32 = 1040.0;
const GAP: f32 = 16.0;

/// The rest of the screen, as one column in the middle that scrolls.
pub(crate) fn column(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::page(ui, |ui| {
        let area = ScrollArea::vertical().id_salt(name).auto_shrink(false);
        area.show(ui, |ui| {
            let room = ui.available_rect_before_wrap();
            let column = room.shrink2(vec2((room.width() - WIDEST).max(0.0) / 2.0, 0.0));
            ui.scope_builder(UiBuilder::new().max_rect(column), contents);
        });
    });
}

pub(crate) fn heading(ui: &mut Ui, heading: &str) {
    ui.add_space(if widgets::is_small(ui.ctx()) {
        8.0
    } else {
        20.0
    });
    widgets::caption(ui, heading);
    ui.add_space(2.0);
}

/// Rows of equal cards, each at least `least` wide.
pub(crate) fn grid<T>(
    ui: &mut Ui,
    items: &[T],
    least: f32,
    mut card: impl FnMut(&mut Ui, &T, f32),
) {
    let across = ((ui.available_width() + GAP) / (least + GAP))
        .floor()
        .max(1.0);
    let width = ((ui.available_width() + GAP) / across - GAP)
        .floor()
        .max(40.0);
    for row in items.chunks(across as usize) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            row.iter().for_each(|item| card(ui, item, width));
        });
        ui.add_space(4.0);
    }
}

/// A heading over a [`grid`]. Nothing, if there are no items.
pub(crate) fn section<T>(ui: &mut Ui, name: &str, items: &[T], card: impl FnMut(&mut Ui, &T, f32)) {
    if !items.is_empty() {
        heading(ui, name);
        grid(ui, items, 280.0, card);
    }
}

/// A blank card that can be clicked, named `label`.
pub(crate) fn card(ui: &mut Ui, size: Vec2, label: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    let fill = if response.hovered() {
        theme::RAISED
    } else {
        theme::CARD
    };
    ui.painter().rect_filled(rect, 12, fill);
    widgets::focus_ring(ui, &response, 12);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
