//! Telling the user that a win is not saved, and offering to export it.

use chipwright_app_core::UnsavedWins;
use egui::Context;

use crate::widgets::{self, Action};
use crate::{Host, IS_WEB};

fn news(unsaved: &UnsavedWins) -> String {
    let cause = &unsaved.cause;
    match &unsaved.titles[..] {
        [title] => format!("Your win of “{title}” could not be saved: {cause}."),
        titles => format!(
            "Your wins of {} levels could not be saved: {cause}.",
            titles.len()
        ),
    }
}

/// Shows the dialog. Returns whether the user is done with it.
pub(crate) fn show(ctx: &Context, host: &mut Host, unsaved: &UnsavedWins) -> bool {
    let (heading, it) = match unsaved.titles.len() {
        1 => ("This win is not saved", "it"),
        _ => ("These wins are not saved", "them"),
    };
    let (place, remedy) = match IS_WEB {
        true => ("page", "Removing a pack in the library makes room. "),
        false => ("window", ""),
    };
    let (mut export, mut go_on) = (false, false);
    let closed = widgets::dialog(ctx, heading, 440.0, |ui| {
        ui.label(news(unsaved));
        ui.label(format!(
            "You will lose {it} when this {place} closes, unless you export {it}. Opening the exported file brings {it} back, here or on another computer."
        ));
        ui.weak(format!(
            "{remedy}Saving is tried again each time that you open the list of levels."
        ));
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            let button = ui.add(Action::new(&format!("Export {it}")).primary());
            if ui.memory(|memory| memory.focused().is_none()) {
                button.request_focus();
            }
            export = button.clicked();
            go_on = ui.add(Action::new("Not now")).clicked();
        });
    });
    if export {
        match host.profile.export_unsaved_wins() {
            Ok(bytes) => host.files.save("Export wins", "chipwright-wins.zip", bytes),
            Err(error) => host.warn(error.to_string()),
        }
    }
    closed || go_on || export
}
