//! The player's screen: one level of the open set, played or watched.

mod attempt;
mod dialogs;
mod game;
mod hint;

use chipwright_app_core::{OpenSet, Pace, link};
use chipwright_level::{MouseTiming, Replay, Ruleset};
use chipwright_rules::Unplayable;
use chipwright_ui::keys::Command;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, page_address, theme};
use dialogs::{GoTo, Story};
use egui::{Context, Ui};
use game::Game;

use crate::bar::{self, Buttons};
use crate::records::LevelRecords;
use crate::request::{Anywhere, Request, Screen};

chipwright_ui::commands! {
    /// What can be done around a game.
    pub(crate) enum Around in "Around a game" {
        Back = "Go back", "Esc PadB";
        Levels = "Levels", "S";
        Next = "Next level", "N Ctrl+N";
        Previous = "Previous level", "P Ctrl+P";
        TenOn = "Ten levels on", "PageDown";
        TenBack = "Ten levels back", "PageUp";
        GoTo = "Go to a password or number", "G Ctrl+G";
        Ruleset = "Next ruleset", "F3";
        Pedantic = "Pedantic Lynx", "Shift+F3";
        Original = "MS as in 1992", "Shift+F4";
        Watch = "Solution", "Tab";
        Verify = "Verify the solution", "Shift+Tab";
        Hint = "I am stuck", "H";
        Route = "Workbench", "B";
        Edit = "Edit", "X";
        Packs = "Get packs", "Ctrl+D";
        Link = "Copy a link to this level", "Ctrl+L";
    }
}

pub(crate) struct Player {
    game: Result<Game, Unplayable>,
    story: Option<Story>,
    go_to: Option<GoTo>,
}

impl Player {
    /// The current level of `set`, waiting for its first key.
    pub(crate) fn new(host: &mut Host, set: &OpenSet) -> Self {
        set.remember(&mut host.profile);
        Self {
            game: Game::new(host, set),
            story: Story::new(set.unread_prologue(&mut host.profile), false),
            go_to: None,
        }
    }

    /// Whether this is still the level and ruleset that `set` is at.
    pub(crate) fn is_at(&self, set: &OpenSet) -> bool {
        self.game.as_ref().is_ok_and(|game| game.is_at(set))
    }

    /// Pauses, and keeps an unfinished attempt for undo to bring back.
    pub(crate) fn suspend(&mut self, host: &mut Host) {
        if let Ok(game) = &mut self.game {
            game.suspend(host);
        }
    }

    /// Shows the best solution, or with one showing goes back to the game.
    pub(crate) fn watch(&mut self, host: &mut Host) {
        if let Ok(game) = &mut self.game {
            game.toggle_watching(host);
        }
    }

    /// Takes over a route where it stops, as an aided run.
    pub(crate) fn continue_from(&mut self, route: &Replay) {
        if let Ok(game) = &mut self.game {
            game.continue_from(route);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, host: &mut Host, set: &OpenSet) -> Vec<Request> {
        let mut requests = Vec::new();
        let mut buttons = Buttons::new();
        widgets::top_bar(ui, |ui| {
            self.bar(ui, host, set, &mut buttons, &mut requests)
        });
        let is_done = widgets::page(ui, |ui| match &mut self.game {
            Ok(game) => game.show(ui, host, LevelRecords::of(set, set.index())),
            Err(why) => {
                unplayable(ui, set, *why);
                false
            }
        });
        // After the game's own keys, so that movement bound by position comes first.
        let running = self
            .game
            .as_ref()
            .is_ok_and(|game| game.pace() == Some(Pace::Running));
        let guarded = running && !ui.input(|input| input.modifiers.command);
        let keys = host.keys().take::<Around>(ui.ctx()).into_iter();
        buttons.pressed.extend(keys.filter(|command| {
            !(guarded && matches!(command, Around::Next | Around::Previous | Around::GoTo))
        }));

        self.dialogs(ui.ctx(), set, &mut requests);
        if is_done {
            self.story = Story::new(set.unread_epilogue(&mut host.profile), true);
            requests.extend(self.story.is_none().then(|| onward(set)));
        }
        for command in buttons.pressed {
            requests.extend(self.perform(ui.ctx(), host, set, command));
        }
        requests
    }

    fn dialogs(&mut self, ctx: &Context, set: &OpenSet, requests: &mut Vec<Request>) {
        if let Some(story) = self.story.take_if(|story| story.show(ctx, set.name())) {
            requests.extend(story.then_onward.then(|| onward(set)));
        }
        if let Some(answer) = self.go_to.as_mut().and_then(|dialog| dialog.show(ctx, set)) {
            self.go_to = None;
            requests.extend(answer.map(Request::Play));
        }
    }

    fn perform(
        &mut self,
        ctx: &Context,
        host: &mut Host,
        set: &OpenSet,
        command: Around,
    ) -> Option<Request> {
        let by = |levels: isize| Some(Request::Play(set.index().saturating_add_signed(levels)));
        ctx.request_repaint();
        match (command, &mut self.game) {
            (Around::Back, Ok(game)) if game.pace().is_none() => game.toggle_watching(host),
            (Around::Back | Around::Levels, _) => return Some(Request::Show(Screen::Levels)),
            (Around::Packs, _) => return Some(Request::Show(Screen::Packs)),
            (Around::Next, _) => return by(1),
            (Around::Previous, _) => return by(-1),
            (Around::TenOn, _) => return by(10),
            (Around::TenBack, _) => return by(-10),
            (Around::GoTo, _) => self.go_to = Some(GoTo::default()),
            (Around::Ruleset, _) => return Some(bar::next_rules(set)),
            (Around::Pedantic, _) => {
                return Some(Request::Rules((
                    Ruleset::LynxPedantic,
                    MouseTiming::TileWorld,
                )));
            }
            (Around::Original, _) => return Some(Request::Rules((Ruleset::Ms, MouseTiming::Mscc))),
            (Around::Edit, _) => return Some(Request::Edit),
            (Around::Route, game) => {
                return Some(Request::Route(game.as_ref().ok().and_then(Game::route)));
            }
            (Around::Watch, Ok(game)) => game.toggle_watching(host),
            (Around::Verify, Ok(game)) => game.verify(host),
            (Around::Hint, Ok(game)) => game.ask_for_hint(),
            (Around::Link, _) if page_address().is_none() => {
                host.say("Links are made in the browser version.")
            }
            (Around::Link, Ok(game)) => {
                let best = game.own_best(host);
                let page = page_address().unwrap_or_default();
                let news = if best.is_some() {
                    "Copied a link to this level, with your best replay."
                } else {
                    "Copied a link to this level."
                };
                host.copy(
                    link::write(&page, set.level(), set.ruleset(), best.as_ref()),
                    news,
                );
            }
            (Around::Watch | Around::Verify | Around::Hint | Around::Link, Err(_)) => {}
        }
        None
    }

    fn bar(
        &self,
        ui: &mut Ui,
        host: &Host,
        set: &OpenSet,
        buttons: &mut Buttons<Around>,
        requests: &mut Vec<Request>,
    ) {
        let width = ui.ctx().content_rect().width();
        // A newcomer has only the built-in packs, and must see where more come from.
        let is_watching = self.game.as_ref().is_ok_and(|game| game.pace().is_none());
        let offers_packs = set.is_built_in() && !is_watching && width >= 360.0;
        let taken = if offers_packs { 120.0 } else { 0.0 };
        let has_rules = width > 660.0 + taken / 2.0;
        buttons.roomy(ui, host, Around::Levels, Icon::Grid, 800.0 + taken);
        ui.add_enabled_ui(set.index() > 0, |ui| {
            buttons.tool(ui, host, Around::Previous, Icon::Back)
        });
        ui.add_enabled_ui(set.index() + 1 < set.pack().levels.len(), |ui| {
            buttons.tool(ui, host, Around::Next, Icon::Forward)
        });
        if has_rules {
            requests.extend(bar::rulesets(ui, set, set.start().mouse_timing).map(Request::Rules));
        }
        widgets::trailing(ui, |ui| {
            if width > 330.0 {
                requests.extend(bar::settings(ui));
            }
            bar::menu(ui, Action::tool(Icon::More, "More"), |ui| {
                if !has_rules {
                    buttons.items(ui, host, &[Around::Route, Around::Edit, Around::Ruleset]);
                }
                buttons.items(
                    ui,
                    host,
                    &[
                        Around::Packs,
                        Around::GoTo,
                        Around::Verify,
                        Around::Pedantic,
                        Around::Original,
                    ],
                );
                if page_address().is_some() {
                    buttons.items(ui, host, &[Around::Link]);
                }
                requests.extend(bar::item(ui, host, Anywhere::Settings));
            });
            if has_rules {
                buttons.roomy(ui, host, Around::Edit, Icon::Pencil, 1160.0 + taken);
                buttons.roomy(ui, host, Around::Route, Icon::Branch, 1160.0 + taken);
            }
            if is_watching {
                buttons.add(
                    ui,
                    host,
                    Around::Watch,
                    Action::new("Play").icon(Icon::Undo).primary(),
                );
            } else {
                buttons.roomy(ui, host, Around::Watch, Icon::Play, 960.0 + taken);
                buttons.roomy(ui, host, Around::Hint, Icon::Bulb, 960.0 + taken);
            }
            if offers_packs {
                let button = Action::new(Around::Packs.spec().label);
                if ui
                    .add(if width > 800.0 {
                        button.icon(Icon::Save)
                    } else {
                        button
                    })
                    .clicked()
                {
                    buttons.pressed.push(Around::Packs);
                }
            }
        });
    }
}

fn onward(set: &OpenSet) -> Request {
    let after = if set.is_built_in() {
        Screen::Packs
    } else {
        Screen::Levels
    };
    set.next().map_or(Request::Show(after), Request::Play)
}

/// Says why the rules in force cannot play the current level.
pub(crate) fn unplayable(ui: &mut Ui, set: &OpenSet, why: Unplayable) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        widgets::caption(ui, &format!("Level {}", set.index() + 1));
        widgets::title(ui, &set.level().title, 30.0, theme::TEXT);
        ui.label(format!(
            "This level cannot be played under the {} rules: {why}.",
            set.ruleset().title()
        ));
        ui.weak("Choose other rules above, or another level.");
    });
}
