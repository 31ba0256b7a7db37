//! What the editor asks before it saves, or drops work.

use chipwright_document::{Document, Recovery, Saving};
use chipwright_level::Board;
use chipwright_library::printable;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, IS_WEB, theme};
use egui::{Context, Key, ScrollArea, Ui};

use super::{Files, SAVE_AS, Then, recovery};
use crate::dialogs::{answers, is_accepted};

pub(super) enum Question {
    Unsaved(Then),
    /// Work that the editor of this name never saved.
    Recover(String, Recovery),
    /// With the name to propose, less its ending.
    SaveAs(String),
    /// A save that would lose something.
    Confirm(Box<Saving>),
}

impl Files {
    pub(super) fn ask(&mut self, ctx: &Context, doc: &Document, host: &mut Host) {
        let Some(mut question) = self.question.take() else {
            return;
        };
        let (heading, width) = match question {
            Question::Unsaved(_) => ("Save your changes?", 420.0),
            Question::Recover(ref session, _) if session == recovery::DOWNLOADED => {
                ("Go on with your last pack?", 440.0)
            }
            Question::Recover(..) => ("Recover unsaved work?", 440.0),
            Question::SaveAs(_) => ("Save in which format?", 520.0),
            Question::Confirm(_) => ("Before saving", 560.0),
        };
        let mut answered = false;
        let dismissed = widgets::dialog(ctx, heading, width, |ui| {
            answered = self.contents(ui, doc, host, &mut question)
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
        question: &mut Question,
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
                let name = printable(&copy.name);
                ui.label(match session == recovery::DOWNLOADED {
    true => format!("This browser has a copy of {name}, as it was when you last downloaded it."),
    false => format!("Changes to {name} were never saved: the editor was closed first, or is still open elsewhere."),
});
                match answers(ui, &["Recover", "Discard them", "Later"]) {
                    Some("Recover") => {
                        self.due = Some(Then::Recover(session.clone(), copy.clone()))
                    }
                    Some("Discard them") => {
                        recovery::forget(host, session);
                        self.offer_older(session, host);
                    }
                    Some(_) => self.offer_older(session, host),
                    None => return false,
                }
                true
            }
            Question::SaveAs(name) => self.choose_format(ui, doc, host, name),
            Question::Confirm(saving) => self.confirm(ui, doc, host, saving),
        }
    }

    fn choose_format(
        &self,
        ui: &mut Ui,
        doc: &Document,
        host: &mut Host,
        name: &mut String,
    ) -> bool {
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
            ("Zip of C2Ms", ".zip", "For the Steam game."),
        ];
        if matches!(doc.level().board, Board::Cc2(_)) {
            formats.reverse();
        }
        if doc.pack().levels.len() == 1 {
            formats.push(("C2M", ".c2m", "One level, for the Steam game."));
        }
        let ends = |name: &str, ending| name.to_ascii_lowercase().ends_with(ending);
        formats.sort_by_key(|format| (!ends(name, format.1), !ends(self.file.name(), format.1)));
        let mut is_entered = is_accepted(ui);
        // A browser has no dialog of its own in which to name a download.
        if IS_WEB {
            let field = widgets::text_field(ui, name, "File name", f32::INFINITY);
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
        }
        let mut chosen = is_entered.then_some(formats[0].1);
        for (nth, &(label, ending, purpose)) in formats.iter().enumerate() {
            ui.columns_const(|[left, right]| {
                let button = Action::new(label).width(left.available_width());
                if left
                    .add(if nth == 0 { button.primary() } else { button })
                    .clicked()
                {
                    chosen = Some(ending);
                }
                right.vertical(|ui| ui.weak(purpose));
            });
        }
        let Some(ending) = chosen.filter(|_| !name.trim().is_empty()) else {
            return false;
        };
        let typed = formats.iter().find(|format| ends(name, format.1));
        let stem = &name[..name.len() - typed.map_or(0, |format| format.1.len())];
        host.files
            .choose_destination(SAVE_AS, &format!("{}{ending}", stem.trim()));
        true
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
            Some("Save as another file") => self.ask_for_format(),
            Some("Save anyway") => self.write(doc, saving, host),
            Some(_) => self.after_save = None,
            None => return false,
        }
        true
    }
}
