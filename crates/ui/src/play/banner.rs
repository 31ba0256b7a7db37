//! Cards over the board, kept clear of the player.

use chipwright_rules::{Cause, Outcome};
use egui::{Align, Align2, Area, Color32, FontId, Frame, Layout, Margin, Order, Rect, Ui, vec2};

use super::hud::{Note, show_note};
use crate::{theme, widgets};

/// A headline for how a game ended, and its colour.
pub(super) fn headline(outcome: Outcome) -> (String, Color32) {
    let text = match outcome {
        Outcome::Won => return ("Level complete!".into(), theme::GOOD),
        Outcome::Lost(loss) if loss.cause == Cause::OutOfTime => "Out of time".into(),
        Outcome::Lost(loss) => {
            let mut cause = loss.cause.to_string();
            cause[..1].make_ascii_uppercase();
            cause
        }
        Outcome::Crash(crash) => format!("The original game crashes here: {crash}"),
    };
    (text, theme::BAD)
}

/// Along the bottom of `board`, or along its top if the `player` is in the way.
fn area(ui: &Ui, board: Rect, player: Option<Rect>, name: &str) -> Area {
    let inside = board.shrink(board.width() / 45.0);
    let is_low = |player: Rect| player.center().y > board.center().y + player.height() * 0.75;
    let pivot = if player.is_some_and(is_low) {
        Align2::CENTER_TOP
    } else {
        Align2::CENTER_BOTTOM
    };
    Area::new(ui.scope_id().with(name))
        .order(Order::Middle)
        .pivot(pivot)
        .fixed_pos(pivot.pos_in_rect(&inside))
        .sense(egui::Sense::hover())
}

fn card(ui: &Ui) -> Frame {
    let (x, y) = if widgets::is_small(ui.ctx()) {
        (10, 7)
    } else {
        (18, 12)
    };
    theme::floating()
        .fill(theme::PANEL.gamma_multiply(0.97))
        .inner_margin(Margin::symmetric(x, y))
}

/// A card over the board, which it overhangs if the board is too small.
pub(super) fn show(
    ui: &Ui,
    board: Rect,
    player: Option<Rect>,
    name: &str,
    contents: impl FnOnce(&mut Ui),
) {
    area(ui, board, player, name).show(ui.ctx(), |ui| {
        ui.set_max_width((board.width() - 20.0).max(240.0));
        card(ui).show(ui, contents);
    });
}

/// Notes and a prompt over the board. A swipe or a click goes through them.
pub(super) fn notes(ui: &Ui, board: Rect, player: Option<Rect>, notes: &[Note], prompt: &[String]) {
    if notes.is_empty() && prompt.is_empty() {
        return;
    }
    area(ui, board, player, "notes")
        .interactable(false)
        .show(ui.ctx(), |ui| {
            // It may overhang a small board, but not the controls beside one.
            let widest = (2.0 * board.center().x - 20.0).clamp(0.0, 220.0);
            ui.set_width((board.width() - 16.0).max(widest));
            ui.vertical_centered(|ui| {
                for note in notes {
                    show_note(ui, note, f32::INFINITY);
                }
                if prompt.is_empty() {
                    return;
                }
                let font = FontId::proportional(15.0);
                let width = |line: &String| {
                    ui.painter()
                        .layout_no_wrap(line.clone(), font.clone(), theme::TEXT)
                        .size()
                        .x
                };
                let wanted = prompt.iter().map(width).fold(0.0, f32::max) + 42.0;
                ui.allocate_ui(vec2(wanted.min(ui.available_width()), 0.0), |ui| {
                    card(ui).show(ui, |ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        prompt.iter().for_each(|line| drop(ui.label(line)));
                    })
                });
            });
        });
}

/// A centred headline over centred lines, in a card about `width` wide.
pub(super) fn text(
    ui: &mut Ui,
    width: f32,
    (headline, color): &(String, Color32),
    lines: &[String],
) {
    ui.set_width(width.min(ui.available_width()));
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let size = if widgets::is_small(ui.ctx()) {
            20.0
        } else {
            27.0
        };
        widgets::title(ui, headline, size, *color);
        for line in lines {
            ui.label(line);
        }
    });
    ui.add_space(4.0);
}
