//! The timeline, with its marks and the buttons that move along it.

use chipwright_app_core::seconds;
use chipwright_app_core::workbench::{Feat, Mark};
use chipwright_ui::{Host, Icon, SeekBar, theme, widgets};
use egui::{Align2, Color32, FontId, Rect, Ui, pos2, vec2};

use super::{Routing, WorkbenchView};
use crate::bar::Buttons;

/// A mark's colour, and whether it goes above the rail, with what is gained, or below, with what is lost.
fn look(feat: Feat) -> (Color32, bool) {
    match feat {
        Feat::Wait => (theme::MUTED, false),
        Feat::Bump | Feat::Death => (theme::BAD, false),
        Feat::Boost => (theme::INFO, true),
        Feat::Mechanic(_) => (theme::GHOST, true),
        _ => (theme::GOOD, true),
    }
}

pub(super) fn show(
    ui: &mut Ui,
    host: &Host,
    view: &mut WorkbenchView,
    buttons: &mut Buttons<Routing>,
) {
    ui.horizontal(|ui| {
        ui.set_min_height(44.0);
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let roomy = ui.available_width() > 600.0;
            let before = [
                (Routing::First, Icon::First),
                (Routing::Back, Icon::Undo),
                (Routing::TickBack, Icon::Back),
            ];
            let after = [
                (Routing::TickForward, Icon::Forward),
                (Routing::Forward, Icon::Redo),
                (Routing::Last, Icon::Last),
            ];
            let shown = |&(command, _): &(Routing, Icon)| {
                roomy || matches!(command, Routing::Back | Routing::Forward)
            };
            before
                .into_iter()
                .filter(shown)
                .for_each(|(command, icon)| buttons.tool(ui, host, command, icon));
            buttons.add(ui, host, Routing::PlayPause, view.transport.button());
            after
                .into_iter()
                .filter(shown)
                .for_each(|(command, icon)| buttons.tool(ui, host, command, icon));
            ui.spacing_mut().item_spacing.x = 8.0;
            widgets::trailing(ui, |ui| {
                if ui.available_width() > 200.0 {
                    view.transport.speed_menu(ui);
                }
                timeline(ui, view);
            });
        });
    });
}

fn timeline(ui: &mut Ui, view: &mut WorkbenchView) {
    let workbench = &view.workbench;
    let bar = SeekBar::show(
        ui,
        vec2(ui.available_width(), 44.0),
        workbench.timeline().first(),
        workbench.timeline().now(),
        workbench.end(),
    );
    let (painter, rect) = (ui.painter(), bar.response.rect);
    let middle = rect.center().y;
    if let Some((from, to)) = view.stretch() {
        let band = Rect::from_x_y_ranges(bar.x_of(from)..=bar.x_of(to), rect.y_range());
        painter.rect(
            band,
            4,
            theme::INFO.gamma_multiply(0.15),
            (1.0, theme::INFO),
            egui::StrokeKind::Inside,
        );
    }
    // A long route has more marks than the bar has pixels.
    let mut last_drawn = [f32::MIN; 2];
    for mark in workbench.summary().marks() {
        let (x, (color, above)) = (bar.x_of(mark.tick + 1), look(mark.feat));
        if x - last_drawn[usize::from(above)] >= 1.0 || mark.feat == Feat::Death {
            last_drawn[usize::from(above)] = x;
            let span = if above {
                middle - 15.0..=middle - 7.0
            } else {
                middle + 7.0..=middle + 15.0
            };
            painter.vline(
                x,
                span,
                (if mark.feat == Feat::Death { 5.0 } else { 2.0 }, color),
            );
        }
    }
    let flag = |position, label: &str, color| {
        let centre = pos2(bar.x_of(position), rect.top() + 7.0);
        painter.vline(centre.x, centre.y..=middle, (1.0, color));
        painter.circle_filled(centre, 7.5, color);
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            label,
            FontId::monospace(11.0),
            theme::WELL,
        );
    };
    for (digit, _, position) in workbench
        .bookmarks()
        .filter(|&(_, branch, _)| branch == workbench.current())
    {
        flag(position, &digit.to_string(), theme::ACCENT);
    }
    workbench
        .parting()
        .into_iter()
        .for_each(|position| flag(position, "!", theme::BAD));

    let hover = bar.response.hover_pos().filter(|_| bar.sought.is_none());
    let distance = |mark: &&Mark| {
        hover.map_or(u32::MAX, |pointer| {
            (bar.x_of(mark.tick + 1) - pointer.x).abs() as u32
        })
    };
    if let Some(mark) = workbench
        .summary()
        .marks()
        .iter()
        .min_by_key(distance)
        .filter(|mark| distance(mark) < 6)
    {
        let text = format!(
            "{} at {}, {} s, tick {}",
            mark.feat.name(),
            mark.at,
            seconds(workbench.ruleset(), mark.tick),
            mark.tick
        );
        bar.response.clone().on_hover_text_at_pointer(text);
    }
    if let Some(position) = bar.sought {
        if ui.input(|input| input.modifiers.shift) {
            let anchor = ui
                .input(|input| input.pointer.press_origin())
                .map(|origin| bar.position_at(origin.x));
            view.stretch = (anchor.or(view.stretch.0), Some(position));
        }
        view.transport.playing = false;
        view.workbench.seek(position);
    }
}
