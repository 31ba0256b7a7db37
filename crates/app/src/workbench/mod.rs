//! The route workbench: the map, the route, its branches and the move order, all in step.

mod branches;
mod canvas;
mod clock;
mod conditions;
mod export;
mod inspector;
mod keys;
mod map;
mod order;
mod overlays;
mod route_text;
mod searching;
mod strip;
mod view;

use chipwright_app_core::OpenSet;
use chipwright_app_core::search_job::Goal;
use chipwright_app_core::workbench::Workbench;
use chipwright_level::{MouseTiming, Replay, Ruleset};
use chipwright_library::Solutions;
use chipwright_rules::Unplayable;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon};
use egui::{Context, Ui};
pub(crate) use keys::Routing;
use view::{Column, WorkbenchView};

use crate::bar::{self, Buttons};
use crate::player::unplayable;
use crate::records::LevelRecords;
use crate::request::{Anywhere, Handover, Request, Screen};

pub(crate) struct WorkbenchScreen {
    view: Result<WorkbenchView, Unplayable>,
    overlays: overlays::Overlays,
    /// The one column that shows in a narrow window.
    column: Column,
    /// The route to adapt, once the rules have changed.
    adapting: Option<Replay>,
}

impl WorkbenchScreen {
    pub(crate) fn new(host: &mut Host, set: &OpenSet, handover: Option<Handover>) -> Self {
        let mut view = WorkbenchView::open(host, set);
        if let (
            Ok(view),
            Some(Handover {
                name,
                route,
                position,
            }),
        ) = (&mut view, handover)
        {
            let index = view.workbench.add(name, "", &route);
            view.workbench.select(index);
            view.workbench.seek(position);
        }
        Self {
            view,
            overlays: overlays::Overlays::default(),
            column: Column::default(),
            adapting: None,
        }
    }

    /// Turns to the level and rules that `set` is now at. After a change of rules alone, the route comes along.
    pub(crate) fn follow(&mut self, host: &mut Host, set: &OpenSet) {
        self.wind_up();
        self.save(host);
        let timing = set.start().mouse_timing;
        if let Ok(view) = &mut self.view
            && view.workbench.ruleset() == set.ruleset()
            && **view.workbench.timeline().level() == *set.level()
        {
            return view.set_timing(timing);
        }
        let adapting = self.adapting.take();
        let before = std::mem::replace(&mut self.view, WorkbenchView::open(host, set));
        if let (Ok(before), Ok(view)) = (before, &mut self.view)
            && before.workbench.ruleset() != set.ruleset()
            && **before.workbench.timeline().level() == *set.level()
        {
            view.workbench.carry_over(&before.workbench);
            view.set_timing(timing);
            if let Some(route) = adapting {
                let name = format!("Adapted from {}", route.ruleset.title());
                view.search.begin(
                    host,
                    &mut view.workbench,
                    name,
                    &route,
                    Goal::Adapt(set.ruleset()),
                );
            }
        }
    }

    /// Turns to other rules, and there searches for what the open route does here.
    fn adapt(&mut self, host: &mut Host, ruleset: Ruleset) -> Option<Request> {
        let route = self.view.as_mut().ok()?.workbench.route();
        self.adapting = route.filter(|route| !route.moves.is_empty());
        if self.adapting.is_none() {
            host.say("Adapting needs a route that was not changed by hand.");
        }
        self.adapting
            .is_some()
            .then_some(Request::Rules((ruleset, MouseTiming::TileWorld)))
    }

    /// Stops any search and keeps its best so far as a branch. Text with a mistake goes into the open branch's note.
    pub(crate) fn wind_up(&mut self) {
        if let Ok(view) = &mut self.view {
            view.search.end(&mut view.workbench);
            let branch = view.workbench.branch();
            if let Some(text) = view
                .text
                .unapplied()
                .filter(|&text| !branch.note.contains(text))
            {
                let note = format!("{}\nNot applied: {text}", branch.note);
                view.workbench
                    .describe(branch.name.clone(), note.trim_start().into());
            }
        }
    }

    /// Takes in and saves what a search finds while the window is minimised, or the page hidden.
    pub(crate) fn work_unseen(&mut self, ctx: &Context, host: &mut Host) {
        if let Ok(view) = &mut self.view {
            view.search.poll(ctx, host, &mut view.workbench);
            if view.workbench.is_unsaved() {
                view.save(host);
            }
        }
    }

    pub(crate) fn save(&mut self, host: &mut Host) {
        if let Ok(view) = &mut self.view {
            view.save(host);
        }
    }

    /// Opens the routes in a file that are for the current level, as branches.
    pub(crate) fn import(
        &mut self,
        host: &mut Host,
        set: &OpenSet,
        name: &str,
        solutions: &Solutions,
    ) {
        let routes = solutions.for_level(set.index());
        let (Ok(view), false) = (&mut self.view, routes.is_empty()) else {
            return host.say(format!("{name} has no route for this level."));
        };
        for route in routes {
            let index =
                view.workbench
                    .add(name, "", &chipwright_library::retime(route, set.ruleset()));
            view.workbench.select(index);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, host: &mut Host, set: &OpenSet) -> Vec<Request> {
        let ctx = ui.ctx().clone();
        let mut requests = Vec::new();
        let mut buttons = Buttons {
            pressed: keys::take(&ctx, host, self.view.as_mut().ok()),
        };
        for command in std::mem::take(&mut buttons.pressed) {
            requests.extend(self.perform(&ctx, host, set, command));
        }
        if let Ok(view) = &mut self.view {
            view.records = LevelRecords::of(set, set.index());
            view.update(&ctx, host);
        }
        widgets::top_bar(ui, |ui| {
            self.bar(ui, host, set, &mut buttons, &mut requests)
        });
        match &mut self.view {
            Ok(view) => view.show(ui, host, &mut self.overlays, &mut self.column, &mut buttons),
            Err(why) => widgets::page(ui, |ui| unplayable(ui, set, *why)),
        }
        for command in buttons.pressed {
            requests.extend(self.perform(&ctx, host, set, command));
        }
        if let Ok(view) = &mut self.view {
            view.save_soon(&ctx, host);
        }
        requests
    }

    fn perform(
        &mut self,
        ctx: &Context,
        host: &mut Host,
        set: &OpenSet,
        command: Routing,
    ) -> Option<Request> {
        ctx.request_repaint();
        Some(match command {
            Routing::Levels => Request::Show(Screen::Levels),
            Routing::NextLevel => Request::Level(set.index() + 1),
            Routing::PreviousLevel => Request::Level(set.index().saturating_sub(1)),
            Routing::Ruleset => bar::next_rules(set),
            Routing::Original => Request::Rules((Ruleset::Ms, MouseTiming::Mscc)),
            Routing::Adapt => self.adapt(host, set.next_ruleset())?,
            Routing::Edit => Request::Edit,
            Routing::PlayOn => {
                let workbench = self
                    .view
                    .as_ref()
                    .ok()
                    .map(|view| &view.workbench)
                    .filter(|workbench| !workbench.branch().is_experiment());
                let timeline = workbench
                    .map(Workbench::timeline)
                    .filter(|timeline| timeline.now() > timeline.first());
                timeline.map_or(Request::Play(set.index()), |timeline| {
                    Request::PlayOn(timeline.replay_until(timeline.now()))
                })
            }
            _ => {
                self.view.as_mut().ok()?.perform(host, set, command);
                return None;
            }
        })
    }

    fn bar(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        set: &OpenSet,
        buttons: &mut Buttons<Routing>,
        requests: &mut Vec<Request>,
    ) {
        let width = ui.ctx().content_rect().width();
        buttons.roomy(ui, host, Routing::Levels, Icon::Grid, 1100.0);
        let roomy = width > 780.0;
        if roomy {
            buttons.tool(ui, host, Routing::PreviousLevel, Icon::Back);
            buttons.tool(ui, host, Routing::NextLevel, Icon::Forward);
            let start = self
                .view
                .as_ref()
                .map_or(set.start(), |view| view.workbench.timeline().start());
            requests.extend(bar::rulesets(ui, set, start.mouse_timing).map(Request::Rules));
        }
        let mut adapt_to = None;
        widgets::trailing(ui, |ui| {
            if roomy {
                requests.extend(bar::settings(ui));
                buttons.roomy(ui, host, Routing::Edit, Icon::Pencil, 1240.0);
                buttons.roomy(ui, host, Routing::PlayOn, Icon::Play, 1240.0);
            } else {
                bar::menu(ui, Action::tool(Icon::More, "More"), |ui| {
                    use Routing::{Edit, NextLevel, Original, PlayOn, PreviousLevel, Ruleset};
                    buttons.items(
                        ui,
                        host,
                        &[PlayOn, Edit, NextLevel, PreviousLevel, Ruleset, Original],
                    );
                    requests.extend(bar::item(ui, host, Anywhere::Settings));
                });
            }
            if let Ok(view) = &mut self.view {
                let button = |icon, label| {
                    if width > 940.0 {
                        Action::new(label).icon(icon)
                    } else {
                        Action::tool(icon, label)
                    }
                };
                bar::menu(ui, button(Icon::Save, "Route"), |ui| {
                    export::menu(ui, host, set, &mut view.workbench, buttons, requests);
                });
                bar::menu(ui, button(Icon::Search, "Search"), |ui| {
                    adapt_to = searching::menu(ui, host, set, buttons);
                });
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add_space(6.0);
                let title =
                    egui::RichText::new(format!("{}. {}", set.index() + 1, set.level().title))
                        .size(17.0);
                ui.add(egui::Label::new(title).truncate());
            });
        });
        requests.extend(adapt_to.and_then(|ruleset| self.adapt(host, ruleset)));
    }
}
