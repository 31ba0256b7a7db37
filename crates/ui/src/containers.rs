//! Bars, pages, menus and dialogs, which keep all that is in them within reach on any screen.

use egui::{Button, CentralPanel, Context, Id, Margin, Modal, Panel, Popup, ScrollArea, Ui, vec2};

use crate::keys::Command;
use crate::widgets::{Action, title, trailing};
use crate::{Host, Icon, theme};

/// Whether the screen is a phone's, either way up, or a window as small.
pub fn is_small(ctx: &Context) -> bool {
    ctx.content_rect().size().min_elem() < 480.0
}

/// The bar along the top of a screen, with `contents` in a row.
pub fn top_bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (margin, gap) = match is_small(ui.ctx()) {
        true => (Margin::symmetric(6, 6), 3.0),
        false => (theme::bar().inner_margin, 6.0),
    };
    let bar = Panel::top("bar").frame(theme::bar().inner_margin(margin));
    bar.resizable(false).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 32.0;
        ui.spacing_mut().item_spacing.x = gap;
        ui.horizontal(contents);
    });
}

/// The rest of the screen.
pub fn page<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = theme::page().inner_margin(if is_small(ui.ctx()) { 6 } else { 16 });
    CentralPanel::no_frame()
        .frame(frame)
        .show(ui, contents)
        .inner
}

/// Gives `contents` this much height at least, and scrolls if there is less.
pub fn at_least<R>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    if ui.available_height() >= height {
        return contents(ui);
    }
    let area = ScrollArea::vertical()
        .id_salt("short")
        .min_scrolled_height(0.0);
    let tall = |ui: &mut Ui| {
        ui.allocate_ui(vec2(ui.available_width(), height), contents)
            .inner
    };
    area.auto_shrink(false).show(ui, tall).inner
}

/// Scrolls if `contents` would leave less than `spare` of the screen's height.
fn within_screen(ui: &mut Ui, spare: f32, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - spare).max(0.0);
    let area = ScrollArea::vertical().max_height(height);
    area.min_scrolled_height(height).show(ui, contents);
}

/// Fills a menu, if it is open.
pub fn menu(popup: Popup<'_>, contents: impl FnOnce(&mut Ui)) {
    popup.show(|ui| {
        let room = ui.ctx().content_rect().width() - 20.0;
        ui.set_min_width(room.clamp(0.0, 230.0));
        if room < 400.0 {
            ui.set_width(room.clamp(0.0, 300.0));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        }
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        within_screen(ui, 64.0, contents);
    });
}

/// A command's line in a menu. Returns whether it was clicked.
pub fn menu_item(ui: &mut Ui, host: &Host, command: impl Command) -> bool {
    let mut button = Button::new(command.spec().label);
    if !is_small(ui.ctx()) {
        button = button.shortcut_text(host.shortcut(command));
    }
    ui.add(button).clicked()
}

/// A dialog over the whole window. Returns whether the user has dismissed it.
pub fn dialog(ctx: &Context, heading: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut closed = false;
    let (margin, size): (f32, _) = if is_small(ctx) {
        (10.0, 17.0)
    } else {
        (20.0, 22.0)
    };
    let modal = Modal::new(Id::unique(heading))
        .frame(theme::floating().inner_margin(margin))
        .backdrop_color(egui::Color32::from_black_alpha(150));
    let response = modal.show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 3.0 * margin).clamp(100.0, width.max(100.0)));
        let top = ui.horizontal(|ui| {
            trailing(ui, |ui| {
                closed = ui.add(Action::tool(Icon::Close, "Close")).clicked();
                let layout = egui::Layout::left_to_right(egui::Align::Center);
                ui.with_layout(layout, |ui| title(ui, heading, size, theme::TEXT));
            })
        });
        ui.add_space(6.0);
        within_screen(
            ui,
            top.response.rect.height() + 3.0 * margin + 12.0,
            contents,
        );
    });
    closed || response.should_close()
}
