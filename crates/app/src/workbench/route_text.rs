//! The route as text that can be edited, with its cursor tied to the timeline.

use chipwright_app_core::workbench::{Notation, Workbench};
use chipwright_formats::text::moves::{
    self, BadMove, Mark, step_of_tick, tick_of_step, ticks_per_step,
};
use chipwright_ui::theme;
use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{Rect, ScrollArea, TextEdit, Ui};

const HEIGHT: f32 = 58.0;

#[derive(Default)]
pub(super) struct RouteText {
    text: String,
    marks: Vec<Mark>,
    error: Option<BadMove>,
    /// How the text was read, if that matters.
    notation: Option<Notation>,
    /// The workbench's revision that the text stands for.
    revision: Option<u64>,
    /// The position that was last scrolled to, and the text cursor that was last sought to.
    position: u32,
    cursor: Option<usize>,
}

/// Tells the user which notation their text was taken to be in.
pub(super) fn read_as(notation: Notation) -> &'static str {
    match notation {
        Notation::Guide => "Read as a guide: each move waits until the player can steer.",
        _ => "Read as exact notation: moves do not wait for slides to end.",
    }
}

impl RouteText {
    pub(super) fn show(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        // A text with a mistake is in no branch, so it waits to be mended.
        if self.revision != Some(workbench.revision()) && self.error.is_none() {
            (self.text, self.notation) = (workbench.text(), None);
            self.find_marks(workbench);
        }
        let frame = egui::Frame::new()
            .fill(theme::WELL)
            .corner_radius(8)
            .inner_margin(6);
        frame.show(ui, |ui| {
            ScrollArea::vertical()
                .max_height(HEIGHT)
                .min_scrolled_height(HEIGHT)
                .auto_shrink(false)
                .show(ui, |ui| {
                    let edit = TextEdit::multiline(&mut self.text)
                        .font(egui::FontId::monospace(15.0))
                        .frame(egui::Frame::NONE);
                    let edit = edit
                        .hint_text(
                            "Press an arrow key to move, or type a route here, such as 3R 2U",
                        )
                        .desired_rows(3);
                    let output = edit.desired_width(f32::INFINITY).show(ui);
                    let response = (*output.response).clone().accessible_name("Route text");
                    if response.changed() {
                        let read = workbench.edit_either(&self.text);
                        (self.notation, self.error) = (read.clone().ok().flatten(), read.err());
                        self.find_marks(workbench);
                    }
                    let cursor = output
                        .cursor_range
                        .filter(|_| response.has_focus())
                        .map(|range| range.primary.index.0);
                    if std::mem::replace(&mut self.cursor, cursor) != cursor || response.changed() {
                        cursor
                            .into_iter()
                            .for_each(|cursor| self.seek_to(workbench, cursor));
                    }
                    self.highlight(ui, workbench, &output);
                });
        });
        if let Some(error) = self.error.clone() {
            ui.horizontal_wrapped(|ui| {
                if ui.small_button("Discard my text").clicked() {
                    (self.error, self.revision) = (None, None);
                }
                ui.colored_label(
                    theme::BAD,
                    format!("Not applied: {}", error.in_text(&self.text)),
                );
            });
        } else if let Some(notation) = self.notation {
            ui.weak(read_as(notation));
        }
    }

    /// The text, if it has a mistake and so is in no branch.
    pub(super) fn unapplied(&self) -> Option<&str> {
        self.error.as_ref().map(|_| self.text.as_str())
    }

    /// Only the exact notation says when each symbol is played.
    fn find_marks(&mut self, workbench: &Workbench) {
        self.revision = Some(workbench.revision());
        let read = moves::read(&self.text, workbench.ruleset()).ok();
        let exact = read.filter(|_| self.notation != Some(Notation::Guide));
        self.marks = exact.map_or(Vec::new(), |read| read.marks);
    }

    /// Winds to the end of the last symbol before the character `cursor`.
    fn seek_to(&self, workbench: &mut Workbench, cursor: usize) {
        let byte = self
            .text
            .char_indices()
            .nth(cursor)
            .map_or(self.text.len(), |(byte, _)| byte);
        if self.notation == Some(Notation::Guide) {
            workbench.seek(u32::MAX);
        } else if self.error.is_none() {
            let played = self
                .marks
                .iter()
                .take_while(|mark| mark.bytes.end <= byte)
                .last()
                .map_or(0, |mark| mark.ticks.end);
            workbench.seek(played + tick_of_step(0, workbench.ruleset()));
        }
    }

    /// Marks the symbol that is to be played next, or the character at fault.
    fn highlight(&mut self, ui: &Ui, workbench: &Workbench, output: &TextEditOutput) {
        let (now, ruleset) = (workbench.timeline().now(), workbench.ruleset());
        let played = step_of_tick(now, ruleset) * ticks_per_step(ruleset);
        let next = self.marks.iter().find(|mark| mark.ticks.end > played);
        let (bytes, color) = match (&self.error, next) {
            (Some(error), _) => (
                error.offset..self.text.ceil_char_boundary(error.offset + 1),
                theme::BAD,
            ),
            (None, Some(mark)) => (mark.bytes.clone(), theme::ACCENT),
            (None, None) => (self.text.len()..self.text.len(), theme::ACCENT),
        };
        let place = |byte: usize, prefer_next_row| {
            let mut cursor = CCursor::new(self.text[..byte].chars().count());
            cursor.prefer_next_row = prefer_next_row;
            output
                .galley
                .pos_from_cursor(cursor)
                .translate(output.galley_pos.to_vec2())
        };
        let (first, last) = (place(bytes.start, true), place(bytes.end, false));
        let rect = Rect::from_min_max(
            first.min,
            egui::pos2(last.right().max(first.left()), first.bottom()),
        )
        .expand2(egui::vec2(1.0, 0.0));
        if !self.text.is_empty() {
            ui.painter().rect(
                rect,
                3,
                color.gamma_multiply(0.25),
                (1.0, color),
                egui::StrokeKind::Middle,
            );
        }
        if std::mem::replace(&mut self.position, now) != now && self.cursor.is_none() {
            ui.scroll_to_rect(rect, None);
        }
    }
}
