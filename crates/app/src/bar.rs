//! The things that several screens put in the bar along their top.

use chipwright_app_core::OpenSet;
use chipwright_level::{Board, MouseTiming, Ruleset};
use chipwright_ui::keys::Command;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon};
use egui::{Popup, Ui};

use crate::request::{Anywhere, Request, Rules};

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
        if ui.add(action.key(host.shortcut(command))).clicked() {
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
        let clicked = |&&command: &&C| widgets::menu_item(ui, host, command);
        self.pressed.extend(commands.iter().filter(clicked));
    }
}

/// A button that opens a menu.
pub(crate) fn menu(ui: &mut Ui, button: Action<'_>, contents: impl FnOnce(&mut Ui)) {
    widgets::menu(Popup::menu(&ui.add(button)), contents);
}

/// The button that opens the settings.
pub(crate) fn settings(ui: &mut Ui) -> Option<Request> {
    let button = ui.add(Action::tool(Icon::Settings, "Settings"));
    button
        .clicked()
        .then_some(Request::Anywhere(Anywhere::Settings))
}

/// A command of every screen, as a line of a menu.
pub(crate) fn item(ui: &mut Ui, host: &Host, command: Anywhere) -> Option<Request> {
    widgets::menu_item(ui, host, command).then_some(Request::Anywhere(command))
}

/// The choice of rules for the current level. Returns a new choice.
pub(crate) fn rulesets(ui: &mut Ui, set: &OpenSet, timing: MouseTiming) -> Option<Rules> {
    use MouseTiming::{Mscc, TileWorld};
    use Ruleset::{Lynx, LynxPedantic, Ms, Steam};
    let mut choices = vec![
        ((Ms, TileWorld), "MS"),
        ((Ms, Mscc), "1992"),
        ((Lynx, TileWorld), "Lynx"),
        ((LynxPedantic, TileWorld), "Pedantic"),
        ((Steam, TileWorld), "Steam"),
    ];
    let is_dat = matches!(set.level().board, Board::Cc1(_));
    choices.retain(|&((ruleset, _), _)| {
        ruleset == set.ruleset() || (is_dat && ruleset != LynxPedantic)
    });
    widgets::segmented(ui, (set.ruleset(), timing), &choices)
}

/// The rules that follow those in force.
pub(crate) fn next_rules(set: &OpenSet) -> Request {
    Request::Rules((set.next_ruleset(), MouseTiming::TileWorld))
}
