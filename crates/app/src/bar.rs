//! The bar along the top of each screen, and the things that several screens put in it.

use chipwright_app_core::OpenSet;
use chipwright_level::{Board, Ruleset};
use chipwright_ui::keys::Command;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, theme};
use egui::{Panel, Popup, Ui};

/// Shows the bar, with `contents` in a row.
pub(crate) fn show(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Panel::top("bar")
        .frame(theme::bar())
        .resizable(false)
        .show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 32.0;
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.horizontal(contents);
        });
}

/// Collects the commands whose buttons are clicked, so that a button and its key share one path.
pub(crate) struct Buttons<C> {
    pub(crate) pressed: Vec<C>,
}

impl<C: Command> Buttons<C> {
    pub(crate) fn new() -> Self {
        Self {
            pressed: Vec::new(),
        }
    }

    /// Any button, shown with the command's key.
    pub(crate) fn add(&mut self, ui: &mut Ui, host: &Host, command: C, action: Action<'_>) {
        if ui.add(action.key(host.keys().shortcut(command))).clicked() {
            self.pressed.push(command);
        }
    }

    /// An icon alone.
    pub(crate) fn tool(&mut self, ui: &mut Ui, host: &Host, command: C, icon: Icon) {
        self.add(ui, host, command, Action::tool(icon, command.spec().label));
    }

    /// An icon, with its label if the window is at least `needs` wide.
    pub(crate) fn roomy(&mut self, ui: &mut Ui, host: &Host, command: C, icon: Icon, needs: f32) {
        if ui.ctx().content_rect().width() < needs {
            return self.tool(ui, host, command, icon);
        }
        self.add(
            ui,
            host,
            command,
            Action::new(command.spec().label).icon(icon),
        );
    }

    /// Lines of a menu.
    pub(crate) fn items(&mut self, ui: &mut Ui, host: &Host, commands: &[C]) {
        for &command in commands {
            if ui
                .add(
                    egui::Button::new(command.spec().label)
                        .shortcut_text(host.keys().shortcut(command)),
                )
                .clicked()
            {
                self.pressed.push(command);
            }
        }
    }
}

/// A button that opens a menu.
pub(crate) fn menu(ui: &mut Ui, button: Action<'_>, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(&ui.add(button)).show(|ui| {
        ui.set_min_width(230.0);
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui);
    });
}

/// The choice of rules for the current level. Returns a new choice.
pub(crate) fn rulesets(ui: &mut Ui, set: &OpenSet) -> Option<Ruleset> {
    use Ruleset::{Lynx, LynxPedantic, Ms, Steam};
    let choices: &[_] = match (&set.level().board, set.ruleset()) {
        (Board::Cc2(_), _) => &[(Steam, "Steam")],
        (_, LynxPedantic) => &[
            (Ms, "MS"),
            (Lynx, "Lynx"),
            (LynxPedantic, "Pedantic"),
            (Steam, "Steam"),
        ],
        _ => &[(Ms, "MS"), (Lynx, "Lynx"), (Steam, "Steam")],
    };
    widgets::segmented(ui, set.ruleset(), choices)
}

/// `6,005,680`.
pub(crate) fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}
