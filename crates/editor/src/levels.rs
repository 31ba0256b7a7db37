//! The left-hand panel, with its list of the pack's levels.

use chipwright_document::Document;
use chipwright_level::{Board, Ruleset};
use chipwright_ui::{Host, Icon, theme, widgets};
use egui::{Rect, Role, ScrollArea, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::analysis::{Case, Facts, Verdict};
use crate::commands::{Editing, Requests};
use crate::evidence::StoredWins;
use crate::preferences::Target;
use crate::properties;

const ROW: f32 = 24.0;
/// The width that each ruleset takes in a row.
const MARK: f32 = 18.0;

/// The place in the pack of a level that is being dragged.
struct Dragged(usize);

/// The initial of each ruleset at the end of a row: a green square for a win, and a red disc for a failure.
fn paint_wins(ui: &Ui, row: Rect, wins: &[(Ruleset, Option<bool>)]) {
    for (nth, (ruleset, wins)) in wins.iter().rev().enumerate() {
        let mark = Rect::from_center_size(
            row.right_center() - vec2(12.0 + MARK * nth as f32, 0.0),
            Vec2::splat(15.0),
        );
        let (fill, ink) = match wins {
            Some(true) => (theme::GOOD, theme::WELL),
            Some(false) => (theme::BAD, theme::WELL),
            None => (theme::RAISED.gamma_multiply(0.7), theme::MUTED),
        };
        ui.painter()
            .rect_filled(mark, if *wins == Some(false) { 8 } else { 3 }, fill);
        ui.painter().text(
            mark.center(),
            egui::Align2::CENTER_CENTER,
            if ruleset.is_lynx() {
                "L"
            } else {
                &ruleset.title()[..1]
            },
            egui::FontId::proportional(10.5),
            ink,
        );
    }
}

#[derive(Default)]
pub(crate) struct LevelList {
    /// The level that the list was last scrolled to, and the list's height then.
    listed: Option<(usize, f32)>,
    wins: StoredWins,
}

impl LevelList {
    /// The list, over the current level's properties. The `facts` are of that level.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        host: &Host,
        doc: &mut Document,
        target: Target,
        facts: &Facts,
        requests: &mut Requests,
    ) {
        ui.horizontal(|ui| {
            widgets::caption(ui, &format!("Levels: {}", doc.pack().levels.len()));
            widgets::trailing(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                requests.tool(ui, host, Icon::Trash, Editing::DeleteLevel);
                requests.tool(ui, host, Icon::Plus, Editing::AddLevel);
            });
        });
        let properties = match doc.level().board {
            Board::Cc1(_) => 330.0,
            Board::Cc2(_) => 474.0,
        };
        let height = ((ui.available_height() - properties) / ROW)
            .floor()
            .max(4.0)
            * ROW;
        egui::Frame::new()
            .fill(theme::WELL)
            .corner_radius(8)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ScrollArea::vertical()
                    .id_salt("levels")
                    .max_height(height)
                    .auto_shrink(false)
                    .show(ui, |ui| self.rows(ui, doc, target, facts, height));
            });
        ui.add_space(4.0);
        ScrollArea::vertical()
            .id_salt("properties")
            .auto_shrink(false)
            .show(ui, |ui| properties::show(ui, doc));
    }

    fn rows(
        &mut self,
        ui: &mut Ui,
        doc: &mut Document,
        target: Target,
        facts: &Facts,
        height: f32,
    ) {
        let (mut chosen, mut moved) = (None, None);
        let current = doc.current();
        let arrived = self.listed.replace((current, height)) != Some((current, height));
        for (index, level) in doc.pack().levels.iter().enumerate() {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click_and_drag());
            if index == current && arrived {
                ui.scroll_to_rect_animation(
                    rect.expand2(vec2(0.0, ROW)),
                    None,
                    egui::style::ScrollAnimation::none(),
                );
            }
            if !ui.is_rect_visible(rect) && !response.dragged() {
                continue;
            }
            let text = format!(
                "{}  {}",
                index + 1,
                chipwright_library::printable(&level.title)
            );
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
            if index == current || response.hovered() || response.dragged() {
                ui.painter().rect_filled(
                    rect,
                    5,
                    if index == current {
                        theme::SELECTED
                    } else {
                        theme::CARD
                    },
                );
            }
            let rulesets = target.rulesets(doc.pack(), level);
            let wins = if index == current {
                let stands = |case: &Case| match case.verdict {
                    Verdict::Solved(_) => Some(true),
                    Verdict::Found(..) | Verdict::Unknown => None,
                    Verdict::Broken(..) | Verdict::Unsolvable(_) | Verdict::Unplayable(_) => {
                        Some(false)
                    }
                };
                facts
                    .cases
                    .iter()
                    .map(|case| (case.ruleset, stands(case)))
                    .collect()
            } else {
                self.wins
                    .of(ui.ctx(), doc.state(), index, level, rulesets)
                    .to_vec()
            };
            paint_wins(ui, rect, &wins);
            let room = rect.width() - 14.0 - MARK * rulesets.len() as f32;
            widgets::paint_clipped(
                ui.painter(),
                rect.min + vec2(8.0, 4.0),
                room,
                &text,
                14.0,
                theme::TEXT,
            );
            let response = response.on_hover_ui(|ui| {
                ui.label(&text);
                for (ruleset, wins) in &wins {
                    let words = match wins {
                        Some(true) => "the stored solution wins",
                        Some(false) => "not won",
                        None => "no solution is stored",
                    };
                    ui.weak(format!("{}: {words}", ruleset.title()));
                }
            });
            widgets::focus_ring(ui, &response, 5);
            response.dnd_set_drag_payload(Dragged(index));
            if let Some(dragged) = response
                .dnd_hover_payload::<Dragged>()
                .filter(|dragged| dragged.0 != index)
            {
                ui.painter().hline(
                    rect.x_range(),
                    if dragged.0 < index {
                        rect.bottom() - 1.0
                    } else {
                        rect.top() + 1.0
                    },
                    Stroke::new(2.0, theme::ACCENT),
                );
            }
            moved = response
                .dnd_release_payload::<Dragged>()
                .map(|dragged| (dragged.0, index))
                .or(moved);
            chosen = response.clicked().then_some(index).or(chosen);
        }
        if let Some((from, to)) = moved {
            doc.move_level(from, to);
        } else if let Some(index) = chosen {
            doc.go_to(index);
        }
    }
}
