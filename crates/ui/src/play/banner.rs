//! Cards over the board, kept clear of the player.

use chipwright_rules::{Cause, Outcome};
use egui::{Align, Align2, Area, Color32, Layout, Order, Rect, Ui, vec2};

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

/// A card along the bottom of `board`, or along its top if the `player` is in the way.
pub(super) fn show(
    ui: &Ui,
    board: Rect,
    player: Option<Rect>,
    name: &str,
    contents: impl FnOnce(&mut Ui),
) {
    let (pivot, at) = if player
        .is_some_and(|player| player.center().y > board.center().y + player.height() * 0.75)
    {
        (Align2::CENTER_TOP, board.center_top() + vec2(0.0, 14.0))
    } else {
        (
            Align2::CENTER_BOTTOM,
            board.center_bottom() - vec2(0.0, 14.0),
        )
    };
    let area = Area::new(ui.scope_id().with(name))
        .order(Order::Middle)
        .pivot(pivot)
        .fixed_pos(at)
        .sense(egui::Sense::hover());
    area.show(ui.ctx(), |ui| {
        ui.set_max_width(board.width() - 20.0);
        theme::floating()
            .fill(theme::PANEL.gamma_multiply(0.97))
            .inner_margin(egui::Margin::symmetric(18, 12))
            .show(ui, contents);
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
        widgets::title(ui, headline, 27.0, *color);
        for line in lines {
            ui.label(line);
        }
    });
    ui.add_space(4.0);
}
