//! The counters beside the board.

use chipwright_app_core::Timeline;
use chipwright_level::cc2::Item;
use chipwright_level::{Color, Ruleset};
use chipwright_render::Sprite;
use chipwright_rules::Status;
use egui::{Align2, Color32, FontId, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};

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
}

/// The title, counters, inventory and hint. `badges` follow that of the ruleset.
pub(super) fn show(
    ui: &mut Ui,
    host: &mut Host,
    timeline: &Timeline,
    briefing: &Briefing,
    badges: &[&str],
    narrow: bool,
) {
    let (level, status) = (timeline.level(), timeline.game().status());
    ui.spacing_mut().item_spacing.y = 8.0;
    if !narrow {
        heading(ui, timeline, briefing, badges);
    }
    counters(
        ui,
        host,
        timeline,
        &status,
        if narrow { 44.0 } else { 68.0 },
    );
    inventory(ui, host, &status, if narrow { 8 } else { 4 });
    if let Some(advice) = &briefing.advice {
        note(ui, advice, theme::INFO);
    }
    match status
        .hint
        .map(|place| level.hint_text(place))
        .filter(|hint| !hint.is_empty())
    {
        Some(hint) => note(ui, hint, theme::ACCENT),
        None if narrow => heading(ui, timeline, briefing, badges),
        None => {}
    }
    if status.hint.is_none() {
        facts(ui, timeline, &status, briefing);
    }
}

fn heading(ui: &mut Ui, timeline: &Timeline, briefing: &Briefing, badges: &[&str]) {
    let level = timeline.level();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
        ui.spacing_mut().interact_size.y = 20.0;
        widgets::caption(ui, &briefing.heading);
        widgets::title(
            ui,
            if level.title.is_empty() {
                "Untitled"
            } else {
                &level.title
            },
            27.0,
            theme::TEXT,
        );
        if !level.credit().is_empty() {
            ui.add(
                egui::Label::new(RichText::new(format!("by {}", level.credit())).weak()).truncate(),
            );
        }
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            widgets::badge(ui, timeline.ruleset().title(), theme::ACCENT)
                .on_hover_text("The rules in force");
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
        let picture =
            Rect::from_center_size(rect.left_center() + vec2(29.0, 0.0), vec2(38.0, 38.0));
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
        let size = if value.len() > 4 { 26.0 } else { 32.0 };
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
    let pitch = ((ui.available_width() - 12.0) / across as f32).min(72.0);
    let (card, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), pitch * (8 / across) as f32 + 12.0),
        Sense::hover(),
    );
    ui.painter().rect_filled(card, 12, theme::CARD);
    for (place, slot) in keys.into_iter().chain(tools).enumerate() {
        let corner = card.min
            + vec2(6.0, 6.0)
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
            let centre = rect.right_bottom() - vec2(9.0, 9.0);
            ui.painter().circle_filled(centre, 11.0, theme::WELL);
            ui.painter().text(
                centre,
                Align2::CENTER_CENTER,
                count,
                FontId::proportional(13.0),
                theme::TEXT,
            );
        }
        describe(ui, rect, format!("{}: {count}", item.name()));
    }
}

fn note(ui: &mut Ui, text: &str, color: Color32) {
    theme::card()
        .fill(color.lerp_to_gamma(Color32::WHITE, 0.6))
        .inner_margin(12)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(text).size(16.5).color(Color32::BLACK));
        });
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
            ui.add_space(4.0);
            ui.weak(name);
            widgets::trailing(ui, |ui| {
                ui.add_space(4.0);
                ui.label(value);
            });
        });
    }
}
