//! The counters beside the board.

use chipwright_app_core::Timeline;
use chipwright_level::cc2::Item;
use chipwright_level::{Color, Ruleset};
use chipwright_render::Sprite;
use chipwright_rules::{GlitchUse, Status};
use egui::{
    Align2, Color32, FontId, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo,
    vec2,
};

use crate::widgets::{self, paint_bold};
use crate::{Host, theme};

const LOW_TIME: u32 = 15;

/// What the screen around a game has to say beside it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Briefing {
    /// Above the title, such as `Level 3 of 20`.
    pub heading: String,
    /// Labelled figures under the inventory, such as the best times.
    pub facts: Vec<(String, String)>,
    /// Lines for the banner of a win.
    pub verdict: Vec<String>,
    /// The button that goes on after a win. Empty: `Continue`.
    pub onward: String,
    /// A note in the place of the hint.
    pub advice: Option<String>,
    /// What the player is to do, said before the first move.
    pub goal: Option<String>,
}

/// A hint or some advice, and its colour.
pub(super) type Note = (String, Color32);

/// The title, counters, inventory and notes. `badges` follow that of the ruleset. Returns the notes
/// for which there is no room, to be shown over the board.
pub(super) fn show(
    ui: &mut Ui,
    host: &mut Host,
    timeline: &Timeline,
    briefing: &Briefing,
    badges: &[&str],
    glitches: &[GlitchUse],
    compact: bool,
) -> Vec<Note> {
    let (level, status) = (timeline.level(), timeline.game().status());
    ui.spacing_mut().item_spacing.y = if compact { 4.0 } else { 8.0 };
    if !compact {
        heading(ui, timeline, briefing, badges);
    }
    let height = (ui.available_height() / 2.0 - 6.0).clamp(26.0, if compact { 40.0 } else { 68.0 });
    counters(ui, host, timeline, &status, height);
    inventory(ui, host, &status, if compact { 8 } else { 4 });
    let hint = status
        .hint
        .map(|place| level.hint_text(place))
        .filter(|hint| !hint.is_empty());
    let advice = briefing.advice.clone().map(|text| (text, theme::INFO));
    let mut notes = Vec::from_iter(
        advice
            .into_iter()
            .chain(hint.map(|text| (text.into(), theme::ACCENT))),
    );
    notes.retain(|note| !show_note(ui, note, ui.available_height()));
    if hint.is_none() && ui.available_height() >= 44.0 {
        ScrollArea::vertical()
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                if compact {
                    ui.add_space(4.0);
                    heading(ui, timeline, briefing, badges);
                }
                facts(ui, timeline, &status, briefing);
                list_glitches(ui, timeline.ruleset(), glitches);
            });
    }
    notes
}

fn heading(ui: &mut Ui, timeline: &Timeline, briefing: &Briefing, badges: &[&str]) {
    let level = timeline.level();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
        ui.spacing_mut().interact_size.y = 20.0;
        widgets::caption(ui, &briefing.heading);
        let size = if widgets::is_small(ui.ctx()) {
            20.0
        } else {
            27.0
        };
        widgets::title(
            ui,
            if level.title.is_empty() {
                "Untitled"
            } else {
                &level.title
            },
            size,
            theme::TEXT,
        );
        if !level.credit().is_empty() {
            ui.add(
                egui::Label::new(RichText::new(format!("by {}", level.credit())).weak()).truncate(),
            );
        }
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            let rules = if timeline.game().is_1992() {
                "MS 1992"
            } else {
                timeline.ruleset().title()
            };
            widgets::badge(ui, rules, theme::ACCENT).on_hover_text("The rules in force");
            if !level.password.is_empty() {
                widgets::badge(ui, &level.password, theme::MUTED).on_hover_text("The password");
            }
            for badge in badges {
                widgets::badge(ui, badge, theme::INFO);
            }
        });
    });
}

/// Gives a painted figure a name that a screen reader can say.
fn describe(ui: &Ui, rect: Rect, text: String) -> Response {
    let response = ui.interact(
        rect,
        ui.scope_id().with((rect.left() as i32, rect.top() as i32)),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    response.on_hover_text(text)
}

fn counters(ui: &mut Ui, host: &mut Host, timeline: &Timeline, status: &Status, height: f32) {
    let elapsed = timeline.game().time() / timeline.ruleset().ticks_per_second();
    let time = match status.seconds_left {
        Some(left) if status.clock_stopped => (left.to_string(), theme::INFO),
        Some(left) => (
            left.to_string(),
            if left <= LOW_TIME {
                theme::BAD
            } else {
                theme::TEXT
            },
        ),
        None if host.settings().untimed_clock => (
            format!("[{}]", 999_u32.saturating_sub(elapsed)),
            theme::MUTED,
        ),
        None => ("–".into(), theme::MUTED),
    };
    let chips = (
        status.chips.max(0).to_string(),
        if status.chips > 0 {
            theme::TEXT
        } else {
            theme::GOOD
        },
    );
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (left, right) = row.split_left_right_at_fraction(0.5);
    let tiles = [
        (
            left.with_max_x(left.right() - 4.0),
            Item::Chip,
            "Chips left",
            chips,
        ),
        (
            right.with_min_x(right.left() + 4.0),
            Item::Stopwatch,
            "Time left",
            time,
        ),
    ];
    for (rect, item, name, (value, color)) in tiles {
        let painter = ui.painter();
        painter.rect_filled(rect, 12, theme::CARD);
        let picture = Rect::from_center_size(
            rect.left_center() + vec2(29.0, 0.0),
            egui::Vec2::splat((height - 6.0).min(38.0)),
        );
        host.art.item(painter, picture, item);
        let roomy = height > 60.0;
        if roomy {
            painter.text(
                rect.min + vec2(58.0, 9.0),
                Align2::LEFT_TOP,
                name.to_uppercase(),
                FontId::proportional(11.0),
                theme::MUTED,
            );
        }
        let size = (height * 0.65).min(if value.len() > 4 { 26.0 } else { 32.0 });
        paint_bold(
            painter,
            rect.left_center() + vec2(57.0, if roomy { 8.0 } else { 0.0 }),
            Align2::LEFT_CENTER,
            &value,
            size,
            color,
        );
        describe(ui, rect, format!("{name}: {value}"));
    }
}

fn inventory(ui: &mut Ui, host: &mut Host, status: &Status, across: usize) {
    let colors = [Color::Red, Color::Blue, Color::Yellow, Color::Green];
    let keys = colors.map(|color| {
        Some((Item::Key(color), status.keys[color as usize])).filter(|&(_, count)| count != 0)
    });
    let tools = status
        .tools
        .map(|tool| tool.map(|tool| (Item::Tool(tool), 1)));
    let rows = (8 / across) as f32;
    let pitch = ((ui.available_width() - 12.0) / across as f32)
        .min((ui.available_height() - 12.0) / rows)
        .clamp(18.0, 72.0);
    let (card, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), pitch * rows + 12.0),
        Sense::hover(),
    );
    ui.painter().rect_filled(card, 12, theme::CARD);
    for (place, slot) in keys.into_iter().chain(tools).enumerate() {
        let corner = card.center() - vec2(across as f32, rows) * pitch / 2.0
            + vec2((place % across) as f32, (place / across) as f32) * pitch;
        let rect = Rect::from_min_size(corner, vec2(pitch, pitch)).shrink(pitch / 16.0);
        let Some((item, count)) = slot else {
            ui.painter().rect_filled(rect, 9, theme::PANEL);
            if let Some(&color) = colors.get(place) {
                host.art.sprite(
                    ui.painter(),
                    rect.shrink(rect.width() / 12.0),
                    Sprite::item(Item::Key(color)),
                    Color32::from_white_alpha(22),
                );
            }
            continue;
        };
        host.art.item(ui.painter(), rect, item);
        if count != 1 {
            let radius = (pitch / 3.5).min(11.0);
            let centre = rect.right_bottom() - vec2(radius - 2.0, radius - 2.0);
            ui.painter().circle_filled(centre, radius, theme::WELL);
            ui.painter().text(
                centre,
                Align2::CENTER_CENTER,
                count,
                FontId::proportional(radius + 2.0),
                theme::TEXT,
            );
        }
        describe(ui, rect, format!("{}: {count}", item.name()));
    }
}

/// Shows a note, unless it would be taller than `room`. Returns whether it did.
pub(super) fn show_note(ui: &mut Ui, (text, color): &Note, room: f32) -> bool {
    let (size, margin): (_, f32) = match widgets::is_small(ui.ctx()) {
        true if ui.available_width() < 200.0 => (11.5, 4.0),
        true => (14.0, 7.0),
        false => (16.5, 12.0),
    };
    let width = ui.available_width() - 2.0 * margin;
    let galley = ui.painter().layout(
        text.clone(),
        FontId::proportional(size),
        Color32::BLACK,
        width,
    );
    let fits = galley.size().y + 2.0 * margin <= room;
    if fits {
        let card = theme::card().fill(color.lerp_to_gamma(Color32::WHITE, 0.6));
        card.inner_margin(margin).show(ui, |ui| {
            ui.set_width(width);
            ui.label(galley);
        });
    }
    fits
}

fn list_glitches(ui: &mut Ui, ruleset: Ruleset, glitches: &[GlitchUse]) {
    for (line, color, _) in crate::describe_glitches(glitches, ruleset) {
        ui.label(RichText::new(line).size(13.0).color(color));
    }
}

fn facts(ui: &mut Ui, timeline: &Timeline, status: &Status, briefing: &Briefing) {
    let steam = timeline.ruleset() == Ruleset::Steam;
    let bonus =
        (steam && status.bonus != 0).then(|| ("Bonus".to_owned(), status.bonus.to_string()));
    let players = (steam && status.players > 1).then(|| {
        (
            "Players to bring out".to_owned(),
            status.players.to_string(),
        )
    });
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    for (name, value) in bonus.iter().chain(&players).chain(&briefing.facts) {
        ui.horizontal(|ui| {
            let size = if ui.available_width() < 290.0 {
                13.0
            } else {
                15.0
            };
            widgets::trailing(ui, |ui| {
                ui.add_space(4.0);
                ui.label(RichText::new(value).size(size));
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add_space(4.0);
                    ui.add(egui::Label::new(RichText::new(name).size(size).weak()).truncate());
                });
            });
        });
    }
}
