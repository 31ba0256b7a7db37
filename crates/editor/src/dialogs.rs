//! The editor's dialogs, other than its questions about files.

use chipwright_document::Document;
use chipwright_level::Ruleset;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, theme};
use egui::{Context, Event, Key, Ui};

use crate::commands::Requests;
use crate::pack_report::PackReport;
use crate::properties::{labelled, line_of_text};

pub(crate) enum Dialog {
    Pack,
    Report(Box<PackReport>),
    Help,
}

const MOUSE: [(&str, &str); 9] = [
    ("Left, right button", "Draw the first, second tile"),
    (
        "Alt+click",
        "Pick up the top tile; with Shift, the bottom one",
    ),
    (
        "Shift+draw, Ctrl+draw",
        "Force the lower layer, the upper layer",
    ),
    ("Draw with floor", "Take away what is on top"),
    ("Wheel, middle drag", "Zoom, pan"),
    (
        "Comma, full stop",
        "Rotate the first tile, or the selection",
    ),
    (
        "Drag a selection, or arrows",
        "Move it, with its links and order",
    ),
    ("Drag a level in the list", "Reorder the pack"),
    (
        "Other keys",
        "Shown in the menus, and changed in the settings",
    ),
];

/// Whether Enter was pressed with no control to take it, which gives the usual answer.
pub(crate) fn is_accepted(ui: &Ui) -> bool {
    let is_enter = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: Key::Enter,
                pressed: true,
                repeat: false,
                ..
            }
        )
    };
    ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| input.events.iter().any(is_enter))
}

/// A row of buttons of which the first is the usual answer. Returns the one that was clicked.
pub(crate) fn answers<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    ui.add_space(8.0);
    let row = ui.horizontal_wrapped(|ui| {
        let button = |nth, label| {
            if nth == 0 {
                Action::new(label).primary()
            } else {
                Action::new(label)
            }
        };
        labels
            .iter()
            .enumerate()
            .fold(None, |clicked, (nth, &label)| {
                ui.add(button(nth, label))
                    .clicked()
                    .then_some(label)
                    .or(clicked)
            })
    });
    row.inner.or(is_accepted(ui).then_some(labels[0]))
}

impl Dialog {
    /// Returns whether it is done with.
    pub(crate) fn show(
        &mut self,
        ctx: &Context,
        host: &Host,
        doc: &mut Document,
        requests: &mut Requests,
    ) -> bool {
        let mut done = false;
        let dismissed = match self {
            Self::Pack => widgets::dialog(ctx, "Pack properties", 460.0, |ui| {
                pack_properties(ui, doc);
                done = answers(ui, &["Done"]).is_some();
            }),
            Self::Report(report) => widgets::dialog(ctx, "Check the pack", 820.0, |ui| {
                done = report.show(ui, doc, requests);
            }),
            Self::Help => widgets::dialog(ctx, "Mouse and keys", 560.0, |ui| help(ui, host)),
        };
        done || dismissed
    }
}

fn help(ui: &mut Ui, host: &Host) {
    for (gesture, effect) in MOUSE {
        ui.columns_const(|[left, right]| {
            left.colored_label(theme::ACCENT, host.name_keys(gesture));
            right.label(effect);
        });
    }
}

fn pack_properties(ui: &mut Ui, doc: &mut Document) {
    doc.edit_pack("Change the pack", |pack| {
        line_of_text(ui, "Name", &mut pack.name);
        line_of_text(ui, "By", &mut pack.author).on_hover_text("Also the author of each new level");
        line_of_text(ui, "About", &mut pack.description);
        line_of_text(ui, "Copyright", &mut pack.copyright);
        let rulesets = Ruleset::ALL.map(|ruleset| (ruleset, ruleset.title()));
        pack.ruleset = labelled(ui, "Rules", |ui| {
            widgets::segmented(ui, pack.ruleset, &rulesets)
        })
        .unwrap_or(pack.ruleset);
    });
}
