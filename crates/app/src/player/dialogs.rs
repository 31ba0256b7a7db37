//! The player's dialogs: story text, and going to a level.

use chipwright_app_core::OpenSet;
use chipwright_ui::theme;
use chipwright_ui::widgets::{self, Action};
use egui::{Context, Key, RichText, ScrollArea};

/// Pages of a set's story.
pub(super) struct Story {
    pages: Vec<String>,
    page: usize,
    /// Whether to go on to the next level afterwards.
    pub(super) then_onward: bool,
}

impl Story {
    pub(super) fn new(pages: Vec<String>, then_onward: bool) -> Option<Self> {
        (!pages.is_empty()).then_some(Self {
            pages,
            page: 0,
            then_onward,
        })
    }

    /// Returns whether the user has finished with it.
    pub(super) fn show(&mut self, ctx: &Context, heading: &str) -> bool {
        let (text, count) = (self.pages[self.page].clone(), self.pages.len());
        let dismissed = widgets::dialog(ctx, heading, 560.0, |ui| {
            let height = ctx.content_rect().height() * 0.45;
            ScrollArea::vertical()
                .id_salt(self.page)
                .max_height(height)
                .show(ui, |ui| ui.label(RichText::new(text).size(17.0)));
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                ui.weak(format!("{} of {count}", self.page + 1));
                widgets::trailing(ui, |ui| {
                    let next = ui.add(Action::new("Continue").key("Enter".into()).primary());
                    if ctx.memory(|memory| memory.focused().is_none()) {
                        next.request_focus();
                    }
                    self.page += usize::from(next.clicked());
                    if ui.add(Action::new("Skip").key("Esc".into())).clicked() {
                        self.page = count;
                    }
                });
            });
        });
        dismissed || self.page >= count
    }
}

/// Asks for a password or a number.
#[derive(Default)]
pub(super) struct GoTo {
    text: String,
    refused: bool,
}

impl GoTo {
    /// Returns the answer once there is one: the level's index, or `None` if dismissed.
    pub(super) fn show(&mut self, ctx: &Context, set: &OpenSet) -> Option<Option<usize>> {
        let mut found = None;
        let dismissed = widgets::dialog(ctx, "Go to a level", 320.0, |ui| {
            let field =
                widgets::text_field(ui, &mut self.text, "Password or number", f32::INFINITY);
            self.refused &= !field.changed();
            if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                found = set.find(&self.text);
                self.refused = found.is_none();
            }
            if !field.has_focus() {
                field.request_focus();
            }
            if self.refused {
                ui.colored_label(theme::BAD, "No level has that password or number.");
            }
        });
        (found.is_some() || dismissed).then_some(found)
    }
}
