//! What the editor asks before it saves, or drops work.

use chipwright_document::{Document, Recovery, Saving};
use chipwright_level::Board;
use chipwright_library::printable;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, theme};
use egui::{Context, ScrollArea, Ui};

use super::{Files, SAVE_AS, Then, recovery};
use crate::dialogs::{answers, is_accepted};

pub(super) enum Question {
    Unsaved(Then),
    /// Work that the editor of this name never saved.
    Recover(String, Recovery),
    SaveAs,
    /// A save that would lose something.
    Confirm(Box<Saving>),
}

impl Files {
    pub(super) fn ask(&mut self, ctx: &Context, doc: &Document, host: &mut Host) {
        let Some(question) = self.question.take() else {
            return;
        };
        let (heading, width) = match question {
            Question::Unsaved(_) => ("Save your changes?", 420.0),
            Question::Recover(..) => ("Recover unsaved work?", 440.0),
            Question::SaveAs => ("Save in which format?", 520.0),
            Question::Confirm(_) => ("Before saving", 560.0),
        };
        let mut answered = false;
        let dismissed = widgets::dialog(ctx, heading, width, |ui| {
            answered = self.contents(ui, doc, host, &question)
        });
        if dismissed {
            self.after_save = None;
        } else if !answered {
            self.question = Some(question);
        }
    }

    /// Returns whether the question is answered.
    fn contents(
        &mut self,
        ui: &mut Ui,
        doc: &Document,
        host: &mut Host,
        question: &Question,
    ) -> bool {
        match question {
            Question::Unsaved(then) => {
                let name = printable(self.file.name());
                ui.label(format!("{name} has changes that are not saved."));
                match answers(ui, &["Save changes", "Discard them", "Keep editing"]) {
                    Some("Save changes") => self.save(doc, Some(then.clone()), host),
                    Some("Discard them") => self.due = Some(then.clone()),
                    other => return other.is_some(),
                }
                true
            }
            Question::Recover(session, copy) => {
                ui.label(format!("Changes to {} were never saved: the editor was closed by force, or is still open elsewhere.", printable(&copy.name)));
                match answers(ui, &["Recover", "Discard them", "Later"]) {
                    Some("Recover") => {
                        self.due = Some(Then::Recover(session.clone(), copy.clone()))
                    }
                    Some("Discard them") => {
                        recovery::forget(host, session);
                        self.offer_recovery(host);
                    }
                    other => return other.is_some(),
                }
                true
            }
            Question::SaveAs => self.choose_format(ui, doc, host),
            Question::Confirm(saving) => self.confirm(ui, doc, host, saving),
        }
    }

    fn choose_format(&mut self, ui: &mut Ui, doc: &Document, host: &mut Host) -> bool {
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
        if matches!(doc.level().board, Board::Cc2(_)) {
            formats.reverse();
        }
        if doc.pack().levels.len() == 1 {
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
                    .choose_destination(SAVE_AS, &self.name_ending(ending))
            })
            .is_some()
    }

    fn confirm(&mut self, ui: &mut Ui, doc: &Document, host: &mut Host, saving: &Saving) -> bool {
        if saving.changed_on_disk {
            ui.colored_label(theme::ACCENT, format!("Another program has changed {} since it was opened here. Saving replaces those changes.", printable(self.file.name())));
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
            Some("Save as another file") => self.question = Some(Question::SaveAs),
            Some("Save anyway") => self.write(doc, saving, host),
            Some(_) => self.after_save = None,
            None => return false,
        }
        true
    }
}
