//! The current level's title, time, hint and options.

use chipwright_document::{chips_on_map, draw};
use chipwright_level::cc2::{BlobMode, View};
use chipwright_level::{Board, Level};
use chipwright_ui::theme;
use chipwright_ui::widgets::{self};
use egui::{ComboBox, DragValue, Response, Sense, TextEdit, Ui, vec2};

use crate::Editor;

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

impl Editor {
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

    pub(crate) fn show_properties(&mut self, ui: &mut Ui) {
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
