//! The editor's questions and reports.

use chipwright_document::{Recovery, Saving};
use chipwright_level::{Board, Ruleset};
use chipwright_library::printable;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Picked, theme};
use egui::{Context, Event, Grid, Key, ScrollArea, Ui};

use crate::properties::{labelled, line_of_text};
use crate::survey::PackReport;
use crate::{Editor, filing};

/// Something that drops the document.
#[derive(Clone)]
pub(crate) enum Then {
    Leave,
    New(Ruleset),
    Open(Picked),
}

pub(crate) enum Dialog {
    Unsaved(Then),
    /// Work that the editor of this name never saved.
    Recover(String, Recovery),
    SaveAs,
    /// A save that would lose something.
    Confirm(Box<Saving>),
    Pack,
    Report(PackReport),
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
fn is_accepted(ui: &Ui) -> bool {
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
fn answers<'a>(ui: &mut Ui, labels: &[&'a str]) -> Option<&'a str> {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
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

impl Editor {
    pub(crate) fn show_dialog(&mut self, ctx: &Context, host: &mut Host) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let (heading, width) = match dialog {
            Dialog::Unsaved(_) => ("Save your changes?", 420.0),
            Dialog::Recover(..) => ("Recover unsaved work?", 440.0),
            Dialog::SaveAs => ("Save in which format?", 520.0),
            Dialog::Confirm(_) => ("Before saving", 560.0),
            Dialog::Pack => ("Pack properties", 460.0),
            Dialog::Report(_) => ("Check the pack", 820.0),
            Dialog::Help => ("Mouse and keys", 560.0),
        };
        let mut answered = false;
        let dismissed = widgets::dialog(ctx, heading, width, |ui| {
            answered = self.dialog_contents(ui, host, &mut dialog)
        });
        if dismissed {
            self.after_save = None;
        } else if !answered {
            self.dialog = Some(dialog);
        }
    }

    /// Returns whether the dialog is done with.
    fn dialog_contents(&mut self, ui: &mut Ui, host: &mut Host, dialog: &mut Dialog) -> bool {
        match dialog {
            Dialog::Unsaved(then) => {
                ui.label(format!(
                    "{} has changes that are not saved.",
                    printable(self.home.name())
                ));
                match answers(ui, &["Save changes", "Discard them", "Keep editing"]) {
                    Some("Save changes") => {
                        self.after_save = Some(then.clone());
                        self.save(host);
                    }
                    Some("Discard them") => self.proceed(then.clone(), host),
                    other => return other.is_some(),
                }
                true
            }
            Dialog::Recover(session, recovery) => {
                ui.label(format!("Changes to {} were never saved: the editor was closed by force, or is still open elsewhere.", printable(&recovery.name)));
                match answers(ui, &["Recover", "Discard them", "Later"]) {
                    Some("Recover") => self.recover(session, recovery, host),
                    Some("Discard them") => {
                        crate::recovery::forget(host, session);
                        self.offer_recovery(host);
                    }
                    other => return other.is_some(),
                }
                true
            }
            Dialog::SaveAs => self.choose_format(ui, host),
            Dialog::Confirm(saving) => self.confirm(ui, host, saving),
            Dialog::Pack => {
                self.pack_properties(ui);
                answers(ui, &["Done"]).is_some()
            }
            Dialog::Report(report) => self.show_pack_report(ui, report),
            Dialog::Help => {
                Grid::new("mouse").spacing([24.0, 6.0]).show(ui, |ui| {
                    for (gesture, effect) in MOUSE {
                        ui.colored_label(theme::ACCENT, gesture);
                        ui.label(effect);
                        ui.end_row();
                    }
                });
                false
            }
        }
    }

    fn choose_format(&mut self, ui: &mut Ui, host: &mut Host) -> bool {
        let mut formats = vec![
            (
                "DAT",
                ".dat",
                "For Tile World. Solutions go in a route file beside it.",
            ),
            (
                "Text pack",
                ".cwpack",
                "Holds everything, as text that you can read.",
            ),
            ("Zip of C2M files", ".zip", "For the Steam game."),
        ];
        if matches!(self.doc.level().board, Board::Cc2(_)) {
            formats.reverse();
        }
        if self.doc.pack().levels.len() == 1 {
            formats.push(("C2M", ".c2m", "One level, for the Steam game."));
        }
        let mut chosen = is_accepted(ui).then_some(formats[0].1);
        for (nth, (name, ending, purpose)) in formats.into_iter().enumerate() {
            ui.horizontal(|ui| {
                let button = Action::new(name).width(140.0);
                chosen = ui
                    .add(if nth == 0 { button.primary() } else { button })
                    .clicked()
                    .then_some(ending)
                    .or(chosen);
                ui.weak(purpose);
            });
        }
        chosen
            .map(|ending| {
                host.files
                    .choose_destination(filing::SAVE_AS, &self.name_ending(ending))
            })
            .is_some()
    }

    fn confirm(&mut self, ui: &mut Ui, host: &mut Host, saving: &Saving) -> bool {
        if saving.changed_on_disk {
            ui.colored_label(theme::ACCENT, format!("Another program has changed {} since it was opened here. Saving replaces those changes.", printable(self.home.name())));
        }
        let losses = saving.losses();
        if !losses.is_empty() {
            ui.label("This format cannot hold everything:");
            ScrollArea::vertical()
                .auto_shrink([false, true])
                .max_height(260.0)
                .min_scrolled_height(260.0)
                .show_rows(ui, 18.0, losses.len(), |ui, rows| {
                    losses[rows].iter().for_each(|loss| {
                        drop(ui.add(egui::Label::new(loss.to_string()).truncate()))
                    });
                });
        }
        match answers(ui, &["Save as another file", "Save anyway", "Cancel"]) {
            Some("Save as another file") => self.dialog = Some(Dialog::SaveAs),
            Some("Save anyway") => self.write(saving, host),
            Some(_) => self.after_save = None,
            None => return false,
        }
        true
    }

    fn pack_properties(&mut self, ui: &mut Ui) {
        self.doc.edit_pack("Change the pack", |pack| {
            line_of_text(ui, "Name", &mut pack.name);
            line_of_text(ui, "By", &mut pack.author)
                .on_hover_text("Also the author of each new level");
            line_of_text(ui, "About", &mut pack.description);
            line_of_text(ui, "Copyright", &mut pack.copyright);
            let rulesets = Ruleset::ALL.map(|ruleset| (ruleset, ruleset.title()));
            pack.ruleset = labelled(ui, "Rules", |ui| {
                widgets::segmented(ui, pack.ruleset, &rulesets)
            })
            .unwrap_or(pack.ruleset);
        });
    }
}
