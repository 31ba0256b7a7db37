//! The menus, the strip of tools and the status line.

use chipwright_document::{Content, Document, PackFile};
use chipwright_level::{Board, Level, Pos, Ruleset};
use chipwright_ui::keys::Command;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, theme};
use egui::{Button, Label, Popup, PopupCloseBehavior, RichText, Ui};

use crate::commands::{Editing, Request, Requests};
use crate::findings::Findings;
use crate::palette::describe;
use crate::preferences::Preferences;
use crate::toolbox::Tool;

/// The menus, each in sections.
const MENUS: [(&str, &[&[Editing]]); 4] = {
    use Editing::*;
    [
        (
            "File",
            &[
                &[NewCc1, NewCc2, Open],
                &[Save, SaveAs],
                &[ImportLevels, ImportSolutions, ExportMs, ExportLynx],
                &[PackProperties, Help],
            ],
        ),
        (
            "Edit",
            &[
                &[Cut, Copy, Paste, Clear, SelectAll],
                &[TurnLeft, TurnRight, Mirror, Flip],
                &[FlipToggles, Order],
            ],
        ),
        (
            "Level",
            &[
                &[AddLevel, DuplicateLevel, CopyLevel, DeleteLevel],
                &[LevelUp, LevelDown],
                &[PreviousLevel, NextLevel],
            ],
        ),
        (
            "Test",
            &[
                &[TestMs, TestLynx, TestSteam],
                &[CursorMs, CursorLynx, CursorSteam],
                &[SideBySide, WayRound, CheckPack],
                &[OpenPlayer, OpenWorkbench],
            ],
        ),
    ]
};

fn items(ui: &mut Ui, host: &Host, sections: &[&[Editing]], requests: &mut Requests) {
    for (nth, section) in sections.iter().enumerate() {
        if nth > 0 {
            ui.separator();
        }
        for &command in *section {
            if widgets::menu_item(ui, host, command) {
                requests.0.push(Request::Command(command));
                Popup::close_all(ui.ctx());
            }
        }
    }
}

/// It stays open while switches in it are worked.
fn menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let button = Button::new(name).frame_when_inactive(false);
    let popup = Popup::menu(&ui.add(button));
    widgets::menu(
        popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside),
        contents,
    );
}

fn check_switch(ui: &mut Ui, on: &mut bool) {
    let help = "Refuse to place invalid tiles, which only the MS rules can play";
    ui.checkbox(on, "Check").on_hover_text(help);
}

pub(crate) fn top(
    ui: &mut Ui,
    host: &Host,
    doc: &Document,
    file: &PackFile,
    preferences: &mut Preferences,
    requests: &mut Requests,
) {
    let (width, is_dat) = (
        ui.available_width(),
        matches!(doc.level().board, Board::Cc1(_)),
    );
    let (roomy, one_menu) = (width >= 1120.0, width < 620.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    requests.tool(ui, host, Icon::Back, Editing::Leave);
    let mut section = |ui: &mut Ui, name, sections, ms_1992: &mut bool| {
        items(ui, host, sections, requests);
        if name == "Test" && is_dat {
            ui.separator();
            ui.checkbox(ms_1992, "Playtest MS as in 1992");
        }
    };
    for (name, sections) in MENUS.into_iter().filter(|_| !one_menu) {
        menu(ui, name, |ui| {
            section(ui, name, sections, &mut preferences.ms_1992)
        });
    }
    menu(ui, if one_menu { "Menu" } else { "Overlays" }, |ui| {
        for (name, sections) in MENUS.into_iter().filter(|_| one_menu) {
            ui.collapsing(name, |ui| {
                section(ui, name, sections, &mut preferences.ms_1992)
            });
        }
        for (on, label) in preferences.overlays.switches() {
            ui.checkbox(on, label);
        }
        if is_dat && !roomy {
            check_switch(ui, &mut preferences.check);
        }
    });
    for (icon, command, step) in [
        (Icon::Undo, Editing::Undo, doc.undo_label()),
        (Icon::Redo, Editing::Redo, doc.redo_label()),
    ] {
        let name = command.spec().label;
        let label = step.map_or(name.into(), |step| {
            format!("{name}: {}", step.to_lowercase())
        });
        ui.add_enabled_ui(step.is_some(), |ui| {
            requests.button(ui, host, Action::tool(icon, &label), command)
        });
    }
    if width >= 300.0 {
        let save = Action::tool(Icon::Save, "Save").selected(file.is_behind(doc) && !roomy);
        requests.button(ui, host, save, Editing::Save);
    }
    widgets::trailing(ui, |ui| {
        let rulesets = preferences.target.rulesets(doc.pack(), doc.level());
        if !roomy {
            let (label, command) = playtest(rulesets[0]);
            requests.button(ui, host, Action::tool(Icon::Play, label).primary(), command);
        } else {
            ui.spacing_mut().item_spacing.x = 6.0;
            if rulesets.len() > 1 {
                requests.button(ui, host, Action::new("Side by side"), Editing::SideBySide);
            }
            for (label, command) in rulesets.iter().rev().copied().map(playtest) {
                requests.button(
                    ui,
                    host,
                    Action::new(label).icon(Icon::Play).primary(),
                    command,
                );
            }
            if is_dat {
                ui.add_space(8.0);
                check_switch(ui, &mut preferences.check);
            }
        }
        if ui.available_width() > 100.0 {
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                if file.is_behind(doc) {
                    widgets::badge(ui, "Unsaved", theme::ACCENT);
                }
                ui.add(Label::new(chipwright_library::printable(file.name())).truncate());
            });
        }
    });
}

fn playtest(ruleset: Ruleset) -> (&'static str, Editing) {
    match ruleset {
        Ruleset::Ms => ("Test MS", Editing::TestMs),
        Ruleset::Lynx | Ruleset::LynxPedantic => ("Test Lynx", Editing::TestLynx),
        Ruleset::Steam => ("Test Steam", Editing::TestSteam),
    }
}

pub(crate) fn tools(ui: &mut Ui, host: &Host, current: Tool, requests: &mut Requests) {
    ui.spacing_mut().item_spacing.y = 2.0;
    egui::ScrollArea::vertical().show(ui, |ui| {
        for (tool, command, icon, _) in Tool::ALL {
            requests.button(
                ui,
                host,
                Action::tool(icon, command.spec().label).selected(current == tool),
                command,
            );
        }
        ui.separator();
        for (icon, command) in [
            (Icon::Restart, Editing::TurnRight),
            (Icon::Mirror, Editing::Mirror),
            (Icon::Map, Editing::Fit),
        ] {
            requests.tool(ui, host, icon, command);
        }
    });
}

pub(crate) fn status(
    ui: &mut Ui,
    host: &Host,
    level: &Level,
    hovered: Option<Pos>,
    findings: &Findings,
    tool: Tool,
) {
    let under = hovered.and_then(|pos| Some((pos, Content::at(level, pos)?)));
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        if let Some((pos, content)) = under {
            let layers: Vec<String> = content.layers().into_iter().map(describe).collect();
            ui.label(RichText::new(format!("{pos}  {}", layers.join(" on "))).size(13.0));
            if findings.invalid.contains_key(&pos) {
                ui.label(RichText::new("INVALID").size(13.0).color(theme::BAD));
            }
        }
        let advice = RichText::new(host.name_keys(Tool::ALL[tool as usize].3))
            .size(13.0)
            .color(theme::MUTED);
        widgets::trailing(ui, |ui| ui.add(Label::new(advice).truncate()));
    });
}
