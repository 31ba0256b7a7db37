//! The left-hand panel: the pack's levels, and the current one's properties.

use chipwright_document::{chips_on_map, draw};
use chipwright_level::cc2::{BlobMode, View};
use chipwright_level::{Board, Level, Ruleset};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Icon, theme};
use egui::{
    ComboBox, DragValue, Rect, Response, Role, ScrollArea, Sense, Stroke, TextEdit, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::inquiry::{Case, Verdict};
use crate::{Editing, Editor};

const ROW: f32 = 24.0;
/// The width that each ruleset takes in a row.
const MARK: f32 = 18.0;

/// The place in the pack of a level that is being dragged.
struct Dragged(usize);

/// A label, and a control at a fixed distance from it.
pub(crate) fn labelled<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(62.0, 26.0), Sense::hover());
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            label,
            egui::FontId::proportional(13.5),
            theme::MUTED,
        );
        control(ui)
    });
    row.inner
}

pub(crate) fn line_of_text(ui: &mut Ui, label: &'static str, text: &mut String) -> Response {
    labelled(ui, label, |ui| {
        ui.add(
            TextEdit::singleline(text)
                .margin(vec2(6.0, 4.0))
                .desired_width(f32::INFINITY),
        )
        .accessible_name(label)
    })
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, choices: &[(T, &str)]) {
    let current = choices
        .iter()
        .find(|(choice, _)| choice == value)
        .map_or("", |(_, name)| name);
    labelled(ui, label, |ui| {
        let menu = ComboBox::from_id_salt(label)
            .selected_text(current)
            .show_ui(ui, |ui| {
                for &(choice, name) in choices {
                    ui.selectable_value(value, choice, name);
                }
            });
        menu.response.accessible_name(label)
    });
}

/// The initial of each ruleset at the end of a row: a green square for a win, and a red disc for a failure.
fn paint_standing(ui: &Ui, row: Rect, wins: &[(Ruleset, Option<bool>)]) {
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

impl Editor {
    pub(crate) fn show_levels(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            widgets::caption(ui, &format!("Levels: {}", self.doc.pack().levels.len()));
            widgets::trailing(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (icon, label, command) in [
                    (Icon::Trash, "Delete the level", Editing::DeleteLevel),
                    (Icon::Plus, "Add a level", Editing::AddLevel),
                ] {
                    if ui.add(Action::tool(icon, label)).clicked() {
                        self.clicked.push(command);
                    }
                }
            });
        });
        let properties = if self.game() == 0 { 330.0 } else { 474.0 };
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
                    .show(ui, |ui| self.level_rows(ui, height));
            });
        ui.add_space(4.0);
        ScrollArea::vertical()
            .id_salt("properties")
            .auto_shrink(false)
            .show(ui, |ui| self.properties(ui));
    }

    fn level_rows(&mut self, ui: &mut Ui, height: f32) {
        let (mut chosen, mut moved) = (None, None);
        let current = self.doc.current();
        let arrived = self.listed.replace((current, height)) != Some((current, height));
        for (index, level) in self.doc.pack().levels.iter().enumerate() {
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
            let rulesets = self.rulesets_for(level);
            let wins = if index == current {
                let stands = |case: &Case| match case.verdict {
                    Verdict::Solved(_) => Some(true),
                    Verdict::Found(..) | Verdict::Unknown => None,
                    Verdict::Broken(..) | Verdict::Unsolvable(_) | Verdict::Unplayable(_) => {
                        Some(false)
                    }
                };
                self.evidence
                    .facts
                    .cases
                    .iter()
                    .map(|case| (case.ruleset, stands(case)))
                    .collect()
            } else {
                self.standings
                    .of(ui.ctx(), self.doc.state(), index, level, rulesets)
                    .to_vec()
            };
            paint_standing(ui, rect, &wins);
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
                    let standing = match wins {
                        Some(true) => "the stored solution wins",
                        Some(false) => "not won",
                        None => "no solution is stored",
                    };
                    ui.weak(format!("{}: {standing}", ruleset.title()));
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
            self.doc.move_level(from, to);
        } else if let Some(index) = chosen {
            self.doc.go_to(index);
        }
    }

    /// Shows a control for a part of the level, and makes an edit of any change to it.
    fn property<T: PartialEq + Clone>(
        &mut self,
        label: &'static str,
        part: fn(&mut Level) -> Option<&mut T>,
        shown: &mut Level,
        control: impl FnOnce(&mut T),
    ) {
        let Some(value) = part(shown) else { return };
        let before = value.clone();
        control(value);
        if *value != before {
            self.doc
                .edit(label, |level| part(level).map(|old| *old = value.clone()));
        }
    }

    fn properties(&mut self, ui: &mut Ui) {
        let level = &mut self.doc.level().clone();
        self.property(
            "Change title",
            |level| Some(&mut level.title),
            level,
            |text| drop(line_of_text(ui, "Title", text)),
        );
        self.property(
            "Change author",
            |level| Some(&mut level.author),
            level,
            |text| drop(line_of_text(ui, "Author", text)),
        );
        self.property(
            "Change time",
            |level| Some(&mut level.time_limit),
            level,
            |seconds| {
                let shown = |seconds: f64, _| {
                    if seconds == 0.0 {
                        "Untimed".into()
                    } else {
                        format!("{seconds} s")
                    }
                };
                let typed = |text: &str| text.trim_end_matches([' ', 's']).parse().ok();
                labelled(ui, "Time", |ui| {
                    ui.add(
                        DragValue::new(seconds)
                            .custom_formatter(shown)
                            .custom_parser(typed),
                    )
                    .accessible_name("Time")
                });
            },
        );
        if let Board::Cc1(board) = &level.board {
            let (on_map, unused) = (chips_on_map(board), self.doc.unused_password());
            let needed: fn(&mut Level) -> Option<&mut u16> = |level| {
                if let Board::Cc1(board) = &mut level.board {
                    Some(&mut board.chips_needed)
                } else {
                    None
                }
            };
            self.property("Change chips", needed, level, |chips| {
                labelled(ui, "Chips", |ui| {
                    ui.add(DragValue::new(chips)).accessible_name("Chips");
                    if ui
                        .add_enabled(*chips != on_map, egui::Button::new(format!("All {on_map}")))
                        .on_hover_text("Need every chip on the map")
                        .clicked()
                    {
                        *chips = on_map;
                    }
                });
            });
            self.property(
                "Change password",
                |level| Some(&mut level.password),
                level,
                |password| {
                    labelled(ui, "Password", |ui| {
                        if ui
                            .add(
                                TextEdit::singleline(password)
                                    .margin(vec2(6.0, 4.0))
                                    .desired_width(56.0),
                            )
                            .accessible_name("Password")
                            .changed()
                        {
                            *password = password.to_uppercase();
                        }
                        if ui
                            .button("New")
                            .on_hover_text("A password that no other level has")
                            .clicked()
                        {
                            *password = unused;
                        }
                    });
                },
            );
        }
        self.property(
            "Change hint",
            |level| Some(&mut level.hint),
            level,
            |hint| {
                widgets::caption(ui, "Hint");
                ui.add(
                    TextEdit::multiline(hint)
                        .desired_rows(2)
                        .desired_width(f32::INFINITY),
                )
                .accessible_name("Hint");
            },
        );
        self.steam_properties(ui, level);
    }

    fn steam_properties(&mut self, ui: &mut Ui, level: &mut Level) {
        let Board::Cc2(board) = &mut level.board else {
            return;
        };
        let (mut size, options, notes) = (board.size(), board.options, board.notes.clone());
        labelled(ui, "Size", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (length, name) in [(&mut size.width, "Width"), (&mut size.height, "Height")] {
                ui.add(
                    DragValue::new(length)
                        .range(1..=255)
                        .update_while_editing(false),
                )
                .accessible_name(name)
                .on_hover_text(name);
            }
        });
        labelled(ui, "Chips", |ui| ui.label(board.chips_needed().to_string()));
        choice(
            ui,
            "View",
            &mut board.options.view,
            &[
                (View::Ten, "10 by 10"),
                (View::Nine, "9 by 9"),
                (View::Split, "Split screen"),
            ],
        );
        let blobs = [
            (BlobMode::Deterministic, "Deterministic"),
            (BlobMode::FourPatterns, "Four patterns"),
            (BlobMode::ExtraRandom, "Extra random"),
        ];
        choice(ui, "Blobs", &mut board.options.blobs, &blobs);
        ui.checkbox(&mut board.options.hide_logic, "Hide wires and gates");
        ui.checkbox(&mut board.options.cc1_boots, "Boots cannot be dropped");
        widgets::caption(ui, "Notes");
        ui.add(
            TextEdit::multiline(&mut board.notes)
                .desired_rows(2)
                .desired_width(f32::INFINITY),
        )
        .accessible_name("Notes");
        if size != board.size() {
            // From the level as it was, so that dragging smaller and back cuts nothing off.
            self.doc.redraw("Resize", |level| draw::resize(level, size));
        } else if (options, &notes) != (board.options, &board.notes) {
            self.doc.edit("Change options", |current| {
                current.board = level.board.clone()
            });
        }
    }
}
