//! What the app says at its start if the editor has work that was never saved.

use chipwright_editor::UnsavedPack;
use chipwright_ui::Host;
use chipwright_ui::widgets::{self, Action};
use egui::{Context, Label};

use crate::request::Request;

/// Offers each of `packs`, and empties the list once the user is done with it.
pub(crate) fn offer(
    ctx: &Context,
    host: &mut Host,
    packs: &mut Vec<UnsavedPack>,
) -> Option<Request> {
    if packs.is_empty() {
        return None;
    }
    let (mut recovered, mut is_done) = (None, false);
    let dismissed = widgets::dialog(ctx, "The editor has unsaved work", 480.0, |ui| {
        ui.weak("The editor was closed before these were saved, or is still open elsewhere. The library offers them later too.");
        ui.add_space(6.0);
        packs.retain(|pack| {
            let row = ui.horizontal(|ui| {
                widgets::trailing(ui, |ui| {
                    let mut button = |action, verb| {
                        ui.add(action)
                            .accessible_name(format!("{verb} {}", pack.name()))
                            .clicked()
                    };
                    if button(Action::new("Recover").primary(), "Recover") {
                        recovered = Some(pack.clone());
                    }
                    let is_discarded = button(Action::new("Discard"), "Discard");
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(Label::new(pack.name()).truncate())
                    });
                    is_discarded
                })
            });
            if row.inner {
                pack.discard(host);
            }
            !row.inner
        });
        ui.add_space(6.0);
        is_done = ui.add(Action::new("Later").key("Esc".into())).clicked();
    });
    if dismissed || is_done || recovered.is_some() {
        packs.clear();
    }
    recovered.map(Box::new).map(Request::Recover)
}
