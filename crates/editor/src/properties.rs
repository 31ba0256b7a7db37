//! The current level's title, time, hint and options.

use chipwright_document::{Document, chips_on_map, draw};
use chipwright_level::cc2::{BlobMode, View};
use chipwright_level::{Board, Level};
use chipwright_ui::{theme, widgets};
use egui::{ComboBox, DragValue, Response, Sense, TextEdit, Ui, vec2};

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

/// Shows a control for a copy of a part of the level, and makes an edit of any change to it.
fn property<T: PartialEq + Clone>(
    doc: &mut Document,
    label: &'static str,
    part: fn(&mut Level) -> &mut T,
    shown: &mut Level,
    control: impl FnOnce(&mut T),
) {
    let value = part(shown);
    let before = value.clone();
    control(value);
    if *value != before {
        doc.edit(label, |level| *part(level) = value.clone());
    }
}

pub(crate) fn show(ui: &mut Ui, doc: &mut Document) {
    let level = &mut doc.level().clone();
    let title = |text: &mut String| drop(line_of_text(ui, "Title", text));
    property(doc, "Change title", |it| &mut it.title, level, title);
    let author = |text: &mut String| drop(line_of_text(ui, "Author", text));
    property(doc, "Change author", |it| &mut it.author, level, author);
    let time = |seconds: &mut _| {
        let field = DragValue::new(seconds)
            .custom_formatter(|seconds, _| match seconds {
                0.0 => "Untimed".into(),
                _ => format!("{seconds} s"),
            })
            .custom_parser(|text| text.trim_end_matches([' ', 's']).parse().ok());
        labelled(ui, "Time", |ui| ui.add(field).accessible_name("Time"));
    };
    property(doc, "Change time", |it| &mut it.time_limit, level, time);
    dat_properties(ui, doc, level);
    let hint = |text: &mut String| lines_of_text(ui, "Hint", text);
    property(doc, "Change hint", |it| &mut it.hint, level, hint);
    steam_properties(ui, doc, level);
}

fn lines_of_text(ui: &mut Ui, label: &str, text: &mut String) {
    widgets::caption(ui, label);
    let field = TextEdit::multiline(text).desired_rows(2);
    ui.add(field.desired_width(f32::INFINITY))
        .accessible_name(label);
}

fn dat_properties(ui: &mut Ui, doc: &mut Document, level: &mut Level) {
    let Board::Cc1(board) = &mut level.board else {
        return;
    };
    let (before, on_map) = (board.chips_needed, chips_on_map(board));
    labelled(ui, "Chips", |ui| {
        let chips = &mut board.chips_needed;
        ui.add(DragValue::new(chips)).accessible_name("Chips");
        let all = ui.add_enabled(*chips != on_map, egui::Button::new(format!("All {on_map}")));
        if all.on_hover_text("Need every chip on the map").clicked() {
            *chips = on_map;
        }
    });
    if board.chips_needed != before {
        doc.edit("Change chips", |it| it.board = level.board.clone());
    }
    let unused = doc.unused_password();
    let password = |text: &mut String| {
        labelled(ui, "Password", |ui| {
            let field = TextEdit::singleline(text).margin(vec2(6.0, 4.0));
            let field = ui.add(field.desired_width(56.0));
            if field.accessible_name("Password").changed() {
                *text = text.to_uppercase();
            }
            let new = ui.button("New");
            if new
                .on_hover_text("A password that no other level has")
                .clicked()
            {
                *text = unused;
            }
        })
    };
    property(
        doc,
        "Change password",
        |it| &mut it.password,
        level,
        password,
    );
}

fn steam_properties(ui: &mut Ui, doc: &mut Document, level: &mut Level) {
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
    lines_of_text(ui, "Notes", &mut board.notes);
    if size != board.size() {
        // From the level as it was, so that dragging smaller and back cuts nothing off.
        doc.redraw("Resize", |level| draw::resize(level, size));
    } else if (options, &notes) != (board.options, &board.notes) {
        doc.edit("Change options", |current| {
            current.board = level.board.clone()
        });
    }
}
