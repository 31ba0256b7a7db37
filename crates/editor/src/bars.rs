//! The menus, the strip of tools and the status line.

use chipwright_document::Content;
use chipwright_level::{Board, Ruleset};
use chipwright_ui::keys::Command;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, theme};
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, Label, PopupCloseBehavior, RichText, Ui};

use crate::canvas::Tool;
use crate::palette::describe;
use crate::{Editing, Editor};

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

const TOOL_ICONS: [Icon; 10] = [
    Icon::Pencil,
    Icon::Line,
    Icon::Outline,
    Icon::Box,
    Icon::Bucket,
    Icon::Path,
    Icon::Marquee,
    Icon::Wand,
    Icon::Link,
    Icon::Search,
];

impl Editor {
    fn menu_item(&mut self, ui: &mut Ui, host: &Host, command: Editing) {
        if ui
            .add(Button::new(command.spec().label).shortcut_text(host.keys().shortcut(command)))
            .clicked()
        {
            self.clicked.push(command);
            ui.close();
        }
    }

    fn command_button(&mut self, ui: &mut Ui, host: &Host, action: Action<'_>, command: Editing) {
        if ui.add(action.key(host.keys().shortcut(command))).clicked() {
            self.clicked.push(command);
        }
    }

    pub(crate) fn show_top_bar(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.command_button(
                ui,
                host,
                Action::tool(Icon::Back, "Leave the editor"),
                Editing::Leave,
            );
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
                            .for_each(|&command| self.menu_item(ui, host, command));
                    }
                });
            }
            let stays_open =
                MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::from_button(heading("Overlays"))
                .config(stays_open)
                .ui(ui, |ui| {
                    for (on, label) in self.overlays.switches() {
                        ui.checkbox(on, label);
                    }
                });
            for (icon, command, step) in [
                (Icon::Undo, Editing::Undo, self.doc.undo_label()),
                (Icon::Redo, Editing::Redo, self.doc.redo_label()),
            ] {
                let label = step.map_or(command.spec().label.into(), |step| {
                    format!("{}: {}", command.spec().label, step.to_lowercase())
                });
                ui.add_enabled_ui(step.is_some(), |ui| {
                    self.command_button(ui, host, Action::tool(icon, &label), command)
                });
            }
            self.command_button(ui, host, Action::tool(Icon::Save, "Save"), Editing::Save);
            widgets::trailing(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                self.playtest_buttons(ui, host);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    if self.is_dirty() {
                        widgets::badge(ui, "Unsaved", theme::ACCENT);
                    }
                    ui.add(Label::new(chipwright_library::printable(self.home.name())).truncate());
                });
            });
        });
    }

    fn playtest_buttons(&mut self, ui: &mut Ui, host: &Host) {
        let rulesets = self.rulesets();
        if rulesets.len() > 1 {
            self.command_button(ui, host, Action::new("Side by side"), Editing::SideBySide);
        }
        for ruleset in rulesets.iter().rev() {
            let (label, command) = match ruleset {
                Ruleset::Ms => ("Test MS", Editing::TestMs),
                Ruleset::Lynx | Ruleset::LynxPedantic => ("Test Lynx", Editing::TestLynx),
                Ruleset::Steam => ("Test Steam", Editing::TestSteam),
            };
            self.command_button(
                ui,
                host,
                Action::new(label).icon(Icon::Play).primary(),
                command,
            );
        }
        if matches!(self.doc.level().board, Board::Cc1(_)) {
            let help = "Refuse to place invalid tiles, which only the MS rules can play";
            ui.add_space(8.0);
            ui.checkbox(&mut self.guard, "Check").on_hover_text(help);
        }
    }

    pub(crate) fn show_tools(&mut self, ui: &mut Ui, host: &Host) {
        ui.spacing_mut().item_spacing.y = 2.0;
        egui::ScrollArea::vertical().show(ui, |ui| {
            for ((tool, command, _), icon) in Tool::ALL.into_iter().zip(TOOL_ICONS) {
                self.command_button(
                    ui,
                    host,
                    Action::tool(icon, command.spec().label).selected(self.tool == tool),
                    command,
                );
            }
            ui.separator();
            for (icon, command) in [
                (Icon::Restart, Editing::TurnRight),
                (Icon::Mirror, Editing::Mirror),
                (Icon::Map, Editing::Fit),
            ] {
                self.command_button(ui, host, Action::tool(icon, command.spec().label), command);
            }
        });
    }

    pub(crate) fn show_status(&self, ui: &mut Ui) {
        let under = self
            .canvas
            .hovered
            .and_then(|pos| Some((pos, Content::at(self.doc.level(), pos)?)));
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            if let Some((pos, content)) = under {
                let layers: Vec<String> = content.layers().into_iter().map(describe).collect();
                ui.label(RichText::new(format!("{pos}  {}", layers.join(" on "))).size(13.0));
                if self.findings.invalid.contains_key(&pos) {
                    ui.label(RichText::new("INVALID").size(13.0).color(theme::BAD));
                }
            }
            let advice = RichText::new(Tool::ALL[self.tool as usize].2)
                .size(13.0)
                .color(theme::MUTED);
            widgets::trailing(ui, |ui| ui.add(Label::new(advice).truncate()));
        });
    }
}
