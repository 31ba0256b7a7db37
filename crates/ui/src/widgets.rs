//! The few widgets that give every screen the same look.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, RichText, Role, Sense, Stroke,
    StrokeKind, Ui, Vec2, Widget, WidgetInfo, pos2, vec2,
};

pub use crate::containers::{at_least, dialog, is_small, menu, menu_item, page, top_bar};
use crate::{Icon, theme};

/// A button with any of an icon, a label and the key that does the same.
#[must_use]
pub struct Action<'a> {
    label: &'a str,
    icon: Option<Icon>,
    key: String,
    icon_only: bool,
    primary: bool,
    selected: bool,
    width: f32,
}

impl<'a> Action<'a> {
    /// A button that shows `label`.
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            icon: None,
            key: String::new(),
            icon_only: false,
            primary: false,
            selected: false,
            width: 0.0,
        }
    }

    /// A button that shows only `icon`, and names itself and its key when pointed at.
    pub fn tool(icon: Icon, label: &'a str) -> Self {
        Self {
            icon_only: true,
            ..Self::new(label).icon(icon)
        }
    }

    /// Puts an icon before the label.
    pub fn icon(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// Shows the key that does the same.
    pub fn key(self, key: String) -> Self {
        Self { key, ..self }
    }

    /// Makes it the one that stands out.
    pub fn primary(self) -> Self {
        Self {
            primary: true,
            ..self
        }
    }

    /// Shows it as switched on.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Makes it at least this wide, with the key at the far end.
    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }
}

impl Widget for Action<'_> {
    fn ui(mut self, ui: &mut Ui) -> Response {
        const HEIGHT: f32 = 32.0;
        const ICON: f32 = 18.0;
        const PAD: f32 = 11.0;
        // A screen this narrow has no keyboard, and no room to spare.
        if ui.ctx().content_rect().width() < 480.0 {
            self.key.clear();
        }
        let ink = match (self.primary, self.selected) {
            (true, _) => theme::WELL,
            (_, true) => theme::ACCENT,
            _ => theme::TEXT,
        };
        let layout = |text: &str, size| {
            ui.painter()
                .layout_no_wrap(text.into(), FontId::proportional(size), ink)
        };
        let (label, key) = (layout(self.label, 15.0), layout(&self.key, 11.5));
        let icon_room = if self.icon.is_some() { ICON + 7.0 } else { 0.0 };
        let key_room = if self.key.is_empty() {
            0.0
        } else {
            key.size().x + 20.0
        };
        let width = if self.icon_only {
            HEIGHT + 2.0
        } else {
            2.0 * PAD + icon_room + label.size().x + key_room
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(width.max(self.width), HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.label));

        let fill = match (self.primary, response.hovered()) {
            (true, true) => theme::ACCENT.lerp_to_gamma(Color32::WHITE, 0.3),
            (true, false) => theme::ACCENT,
            (false, true) => theme::HOVER,
            (false, false) if self.icon_only && !self.selected => Color32::TRANSPARENT,
            (false, false) => theme::RAISED,
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 8, fill);
        focus_ring(ui, &response, 8);
        if let Some(icon) = self.icon {
            let x = if self.icon_only {
                rect.center().x
            } else {
                rect.left() + PAD + ICON / 2.0
            };
            icon.paint(
                painter,
                Rect::from_center_size(pos2(x, rect.center().y), Vec2::splat(ICON)),
                ink,
            );
        }
        if self.icon_only {
            let key = if self.key.is_empty() {
                String::new()
            } else {
                format!("  ({})", self.key)
            };
            return response.on_hover_text(format!("{}{key}", self.label));
        }
        let at = pos2(
            if self.icon.is_none() && self.key.is_empty() {
                rect.center().x - label.size().x / 2.0
            } else {
                rect.left() + PAD + icon_room
            },
            rect.center().y - label.size().y / 2.0,
        );
        if self.primary {
            painter.galley(at, label.clone(), ink);
        }
        painter.galley(at, label, ink);
        if !self.key.is_empty() {
            let cap = Align2::RIGHT_CENTER.anchor_size(
                rect.right_center() - vec2(7.0, 0.0),
                vec2(key.size().x + 12.0, 18.0),
            );
            painter.rect_filled(
                cap,
                5,
                Color32::from_black_alpha(if self.primary { 35 } else { 70 }),
            );
            let ink = if self.primary { ink } else { theme::MUTED };
            painter.galley_with_override_text_color(cap.center() - key.size() / 2.0, key, ink);
        }
        response
    }
}

/// Rings a widget that has the keyboard's focus, and scrolls to it when it gains it.
pub fn focus_ring(ui: &Ui, response: &Response, radius: u8) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            radius,
            Stroke::new(2.0, theme::TEXT),
            StrokeKind::Inside,
        );
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

/// Paints text in a heavier weight than the font has.
pub fn paint_bold(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    color: Color32,
) -> Rect {
    let galley = painter.layout_no_wrap(text.into(), FontId::proportional(size), color);
    let rect = anchor.anchor_size(at, galley.size());
    for offset in bold_offsets(size, painter.pixels_per_point()) {
        painter.galley(rect.min + offset, galley.clone(), color);
    }
    rect
}

/// Text is drawn on whole pixels, so weight comes from overprinting a pixel or two along.
fn bold_offsets(size: f32, pixels_per_point: f32) -> impl Iterator<Item = Vec2> {
    let pixels = (size * pixels_per_point / 36.0).round() as u8;
    let offset = move |x: u8, y: u8| vec2(x.into(), y.into()) / pixels_per_point;
    (0..=pixels).flat_map(move |x| [offset(x, 0), offset(x, pixels / 2)])
}

/// A heavy title, which wraps.
pub fn title(ui: &mut Ui, text: &str, size: f32, color: Color32) -> Response {
    let galley = ui.painter().layout(
        text.into(),
        FontId::proportional(size),
        color,
        ui.available_width(),
    );
    let (rect, response) = ui.allocate_exact_size(galley.size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    for offset in bold_offsets(size, ui.pixels_per_point()) {
        ui.painter()
            .galley(rect.min + offset, galley.clone(), color);
    }
    response
}

/// A small heading in capitals over a group of things.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(
        RichText::new(text.to_uppercase())
            .size(11.5)
            .extra_letter_spacing(1.2)
            .color(theme::MUTED),
    )
}

/// A word or two in a coloured pill.
pub fn badge(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let galley = ui
        .painter()
        .layout_no_wrap(text.into(), FontId::proportional(12.5), color);
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + 16.0, 20.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    ui.painter()
        .rect_filled(rect, 10, color.gamma_multiply(0.16));
    ui.painter()
        .galley(rect.center() - galley.size() / 2.0, galley, color);
    response
}

/// A row of choices of which one is on. Returns the choice that was clicked, if it is a new one.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, current: T, choices: &[(T, &str)]) -> Option<T> {
    let font = FontId::proportional(14.0);
    let text_width = |label: &str| {
        ui.painter()
            .layout_no_wrap(label.into(), font.clone(), theme::TEXT)
            .size()
            .x
    };
    let widths: Vec<f32> = choices.iter().map(|(_, label)| text_width(label)).collect();
    // Where room is short the choices close up, and then take more rows.
    let room = ui.max_rect().width() - 6.0;
    let padding = ((room - widths.iter().sum::<f32>()) / choices.len() as f32)
        .floor()
        .clamp(10.0, 22.0);
    let (mut parts, mut corner) = (Vec::new(), Pos2::ZERO);
    for width in widths {
        if corner.x > 0.0 && corner.x + width + padding > room {
            corner = pos2(0.0, corner.y + 26.0);
        }
        parts.push(Rect::from_min_size(corner, vec2(width + padding, 26.0)));
        corner.x += width + padding;
    }
    let extent = parts.iter().fold(Pos2::ZERO, |far, part| far.max(part.max));
    let (rect, whole) = ui.allocate_exact_size(extent.to_vec2() + Vec2::splat(6.0), Sense::hover());
    ui.painter().rect_filled(rect, 9, theme::WELL);
    let mut chosen = None;
    for (&(choice, label), part) in choices.iter().zip(parts) {
        let part = part.translate(rect.min.to_vec2() + Vec2::splat(3.0));
        let on = choice == current;
        let response = ui.interact(part, whole.id.with(label), Sense::click());
        response
            .widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), on, label));
        if on || response.hovered() {
            ui.painter()
                .rect_filled(part, 7, if on { theme::HOVER } else { theme::CARD });
        }
        focus_ring(ui, &response, 7);
        let ink = if on { theme::TEXT } else { theme::MUTED };
        ui.painter().text(
            part.center(),
            Align2::CENTER_CENTER,
            label,
            font.clone(),
            ink,
        );
        if response.clicked() && !on {
            chosen = Some(choice);
        }
    }
    chosen
}

/// A thin bar filled to `fraction`.
pub fn paint_progress(painter: &Painter, rect: Rect, fraction: f32, color: Color32) {
    painter.rect_filled(rect, 3, theme::HOVER);
    if fraction > 0.0 {
        let width = (rect.width() * fraction.min(1.0)).max(rect.height());
        painter.rect_filled(rect.with_max_x(rect.left() + width), 3, color);
    }
}

/// Paints one line of text, cut short with an ellipsis at `width`.
pub fn paint_clipped(
    painter: &Painter,
    at: Pos2,
    width: f32,
    text: &str,
    size: f32,
    color: Color32,
) {
    let mut job =
        egui::text::LayoutJob::simple_singleline(text.into(), FontId::proportional(size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    painter.galley(at, painter.layout_job(job), color);
}

/// Lays out `contents` from the right end of a row.
pub fn trailing<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents)
        .inner
}

/// A one-line text field, named and prompted by `hint`.
pub fn text_field(ui: &mut Ui, text: &mut String, hint: &'static str, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text)
        .hint_text(hint)
        .margin(vec2(10.0, 7.0))
        .desired_width(width);
    ui.add(field).accessible_name(hint)
}
