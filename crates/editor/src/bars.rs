//! The menus, the strip of tools and the status line.

use chipwright_document::{Content, Document, PackFile};
use chipwright_level::{Board, Level, Pos, Ruleset};
use chipwright_ui::keys::Command;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, theme};
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Label, PopupCloseBehavior, RichText, Ui};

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

fn menu_item(ui: &mut Ui, host: &Host, command: Editing, requests: &mut Requests) {
    if ui
        .add(Button::new(command.spec().label).shortcut_text(host.keys().shortcut(command)))
        .clicked()
    {
        requests.0.push(Request::Command(command));
        ui.close();
    }
}

pub(crate) fn top(
    ui: &mut Ui,
    host: &Host,
    doc: &Document,
    file: &PackFile,
    preferences: &mut Preferences,
    requests: &mut Requests,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        requests.tool(ui, host, Icon::Back, Editing::Leave);
        let heading = |name| {
            Button::new(name)
                .frame_when_inactive(false)
                .min_size(egui::vec2(0.0, 30.0))
        };
        for (name, sections) in MENUS {
            MenuButton::from_button(heading(name)).ui(ui, |ui| {
                for (nth, section) in sections.iter().enumerate() {
                    if nth > 0 {
                        ui.separator();
                    }
                    section
                        .iter()
                        .for_each(|&command| menu_item(ui, host, command, requests));
                }
            });
        }
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::from_button(heading("Overlays"))
            .config(stays_open)
            .ui(ui, |ui| {
                for (on, label) in preferences.overlays.switches() {
                    ui.checkbox(on, label);
                }
            });
        for (icon, command, step) in [
            (Icon::Undo, Editing::Undo, doc.undo_label()),
            (Icon::Redo, Editing::Redo, doc.redo_label()),
        ] {
            let label = step.map_or(command.spec().label.into(), |step| {
                format!("{}: {}", command.spec().label, step.to_lowercase())
            });
            ui.add_enabled_ui(step.is_some(), |ui| {
                requests.button(ui, host, Action::tool(icon, &label), command)
            });
        }
        requests.tool(ui, host, Icon::Save, Editing::Save);
        widgets::trailing(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            playtest_buttons(
                ui,
                host,
                preferences.target.rulesets(doc.pack(), doc.level()),
                requests,
            );
            if matches!(doc.level().board, Board::Cc1(_)) {
                let help = "Refuse to place invalid tiles, which only the MS rules can play";
                ui.add_space(8.0);
                ui.checkbox(&mut preferences.check, "Check")
                    .on_hover_text(help);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                if file.is_behind(doc) {
                    widgets::badge(ui, "Unsaved", theme::ACCENT);
                }
                ui.add(Label::new(chipwright_library::printable(file.name())).truncate());
            });
        });
    });
}

fn playtest_buttons(ui: &mut Ui, host: &Host, rulesets: &[Ruleset], requests: &mut Requests) {
    if rulesets.len() > 1 {
        requests.button(ui, host, Action::new("Side by side"), Editing::SideBySide);
    }
    for ruleset in rulesets.iter().rev() {
        let (label, command) = match ruleset {
            Ruleset::Ms => ("Test MS", Editing::TestMs),
            Ruleset::Lynx | Ruleset::LynxPedantic => ("Test Lynx", Editing::TestLynx),
            Ruleset::Steam => ("Test Steam", Editing::TestSteam),
        };
        requests.button(
            ui,
            host,
            Action::new(label).icon(Icon::Play).primary(),
            command,
        );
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
        let advice = RichText::new(Tool::ALL[tool as usize].3)
            .size(13.0)
            .color(theme::MUTED);
        widgets::trailing(ui, |ui| ui.add(Label::new(advice).truncate()));
    });
}
