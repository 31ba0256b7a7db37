//! Short messages that appear at the foot of the window and leave by themselves.

use std::time::Duration;

use egui::{Align2, Area, Color32, Context, Id, Order, Sense, Stroke, vec2};

use crate::{theme, widgets};

const MOST_SHOWN: usize = 4;
const MOST_TROUBLES: usize = 2;

struct Toast {
    text: String,
    color: Color32,
    seconds: f64,
    shown_at: Option<f64>,
}

impl Toast {
    fn new(text: String, color: Color32) -> Self {
        let reading = 2.0 + text.len() as f64 / 20.0;
        let seconds = reading + if color == theme::BAD { 6.0 } else { 0.0 };
        Self {
            text,
            color,
            seconds,
            shown_at: None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Toasts(Vec<Toast>);

impl Toasts {
    pub(crate) fn add(&mut self, text: String, color: Color32) {
        // News replaces older news; trouble stays until it has been read.
        self.0
            .retain(|toast| toast.text != text && toast.color == theme::BAD);
        self.0.push(Toast::new(text, color));
    }

    /// Tells of the first few troubles, and counts the rest.
    pub(crate) fn add_some(&mut self, troubles: impl IntoIterator<Item = String>) {
        let mut troubles = troubles.into_iter();
        let mut lines: Vec<String> = troubles.by_ref().take(MOST_TROUBLES).collect();
        lines.extend(
            Some(troubles.count())
                .filter(|&more| more > 0)
                .map(|more| format!("And {more} more.")),
        );
        self.0
            .extend(lines.into_iter().map(|text| Toast::new(text, theme::BAD)));
    }

    pub(crate) fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        self.0
            .retain(|toast| toast.shown_at.is_none_or(|at| now < at + toast.seconds));
        if self.0.is_empty() {
            return;
        }
        ctx.request_repaint_after(Duration::from_millis(250));
        // A phone has its controls at the foot.
        let (corner, offset) = match widgets::is_small(ctx) {
            true => (Align2::CENTER_TOP, vec2(0.0, 54.0)),
            false => (Align2::RIGHT_BOTTOM, vec2(-16.0, -16.0)),
        };
        let area = Area::new(Id::unique("toasts"))
            .order(Order::Tooltip)
            .anchor(corner, offset);
        area.show(ctx, |ui| {
            ui.set_max_width((ctx.content_rect().width() - 64.0).clamp(120.0, 420.0));
            for toast in self.0.iter_mut().take(MOST_SHOWN) {
                toast.shown_at.get_or_insert(now);
                let frame = theme::floating().stroke(Stroke::new(1.0, toast.color));
                let card = frame
                    .show(ui, |ui| ui.add(egui::Label::new(&toast.text).wrap()))
                    .response;
                if card.interact(Sense::CLICK).clicked() {
                    toast.seconds = 0.0;
                }
            }
        });
    }
}
