//! The route workbench: the map, the route, its branches and the move order, all in step.

mod branches;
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

use std::sync::Arc;
use std::time::Duration;

use chipwright_app_core::bench::Bench;
use chipwright_app_core::quest::Wish;
use chipwright_app_core::{Credit, OpenSet, Win};
use chipwright_level::{Replay, Ruleset};
use chipwright_library::Solutions;
use chipwright_rules::{Unplayable, Who};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, Stage, Transport, theme};
use egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui};
pub(crate) use keys::Routing;

use crate::bar::{self, Anywhere, Buttons};
use crate::player::unplayable;
use crate::shell::{Handover, Request, Screen};

const SURVEY_TIME_A_FRAME: Duration = Duration::from_millis(6);
/// Seconds that a change may wait to be saved, so that a held key does not write on every step.
const SAVE_DELAY: f64 = 0.4;
/// The least width at which all three columns show.
const THREE_COLUMNS: f32 = 960.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Column {
    Routes,
    #[default]
    Map,
    Inspector,
}

/// What belongs to one level and ruleset. Changing either stops playback and searches by dropping it.
struct Desk {
    bench: Bench,
    transport: Transport,
    stage: Stage,
    map: map::Map,
    text: route_text::RouteText,
    inspector: inspector::Inspector,
    comparison: branches::Comparison,
    search: searching::Searching,
    typing: keys::Typing,
    /// The two ends of the chosen stretch.
    stretch: (Option<u32>, Option<u32>),
    /// The actor that was pointed at on the last frame, in a list or on the map.
    pointed: Option<Who>,
    /// When the oldest unsaved change was made, and how many branches were saved.
    unsaved_since: Option<f64>,
    saved_branches: usize,
}

pub(crate) struct Workbench {
    desk: Result<Desk, Unplayable>,
    overlays: overlays::Overlays,
    /// The one column that shows in a narrow window.
    column: Column,
    /// The route to adapt, once the rules have changed.
    adapting: Option<Replay>,
}

fn shows_all_columns(ctx: &Context) -> bool {
    ctx.content_rect().width() >= THREE_COLUMNS
}

impl Workbench {
    pub(crate) fn new(host: &mut Host, set: &OpenSet, handover: Option<Handover>) -> Self {
        let mut desk = Desk::open(host, set);
        if let (
            Ok(desk),
            Some(Handover {
                name,
                route,
                position,
            }),
        ) = (&mut desk, handover)
        {
            let index = desk.bench.add(name, "", &route);
            desk.bench.select(index);
            desk.bench.seek(position);
        }
        Self {
            desk,
            overlays: overlays::Overlays::default(),
            column: Column::default(),
            adapting: None,
        }
    }

    /// Turns to the level and rules that `set` is now at. After a change of rules alone, the route comes along.
    pub(crate) fn follow(&mut self, host: &mut Host, set: &OpenSet) {
        self.end_search();
        self.save(host);
        let adapting = self.adapting.take();
        let before = std::mem::replace(&mut self.desk, Desk::open(host, set));
        if let (Ok(before), Ok(desk)) = (before, &mut self.desk)
            && before.bench.ruleset() != set.ruleset()
            && **before.bench.timeline().level() == *set.level()
        {
            desk.bench.carry_over(&before.bench);
            if let Some(route) = adapting {
                let name = format!("Adapted from {}", route.ruleset.title());
                desk.search.begin(
                    host,
                    &mut desk.bench,
                    name,
                    &route,
                    Wish::Adapt(set.ruleset()),
                );
            }
        }
    }

    /// Turns to other rules, and there searches for what the open route does here.
    fn adapt(&mut self, host: &mut Host, ruleset: Ruleset) -> Option<Request> {
        let route = self.desk.as_mut().ok()?.bench.route();
        self.adapting = route.filter(|route| !route.moves.is_empty());
        if self.adapting.is_none() {
            host.say("Adapting needs a route that was not changed by hand.");
        }
        self.adapting.is_some().then_some(Request::Ruleset(ruleset))
    }

    /// Stops any search, and keeps its best so far as a branch.
    pub(crate) fn end_search(&mut self) {
        if let Ok(desk) = &mut self.desk {
            desk.search.end(&mut desk.bench);
        }
    }

    pub(crate) fn save(&mut self, host: &mut Host) {
        if let Ok(desk) = &mut self.desk {
            desk.save(host);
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
        let (Ok(desk), false) = (&mut self.desk, routes.is_empty()) else {
            return host.say(format!("{name} has no route for this level."));
        };
        for route in routes {
            let index = desk
                .bench
                .add(name, "", &chipwright_library::retime(route, set.ruleset()));
            desk.bench.select(index);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, host: &mut Host, set: &OpenSet) -> Vec<Request> {
        let ctx = ui.ctx().clone();
        let mut requests = Vec::new();
        let mut buttons = Buttons {
            pressed: keys::take(&ctx, host, self.desk.as_mut().ok()),
        };
        for command in std::mem::take(&mut buttons.pressed) {
            requests.extend(self.perform(&ctx, host, set, command));
        }
        if let Ok(desk) = &mut self.desk {
            desk.update(&ctx, host);
        }
        bar::show(ui, |ui| {
            self.bar(ui, host, set, &mut buttons, &mut requests)
        });
        match &mut self.desk {
            Ok(desk) => desk.show(ui, host, &mut self.overlays, &mut self.column, &mut buttons),
            Err(why) => drop(
                CentralPanel::no_frame()
                    .frame(theme::page())
                    .show(ui, |ui| unplayable(ui, set, *why)),
            ),
        }
        for command in buttons.pressed {
            requests.extend(self.perform(&ctx, host, set, command));
        }
        if let Ok(desk) = &mut self.desk {
            desk.save_soon(&ctx, host);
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
            Routing::Ruleset => Request::Ruleset(set.next_ruleset()),
            Routing::Adapt => self.adapt(host, set.next_ruleset())?,
            Routing::Edit => Request::Edit,
            Routing::PlayOn => {
                let bench = self
                    .desk
                    .as_ref()
                    .ok()
                    .map(|desk| &desk.bench)
                    .filter(|bench| !bench.branch().is_experiment());
                let timeline = bench
                    .map(Bench::timeline)
                    .filter(|timeline| timeline.now() > timeline.first());
                timeline.map_or(Request::Play(set.index()), |timeline| {
                    Request::PlayOn(timeline.replay_until(timeline.now()))
                })
            }
            _ => {
                self.desk.as_mut().ok()?.perform(ctx, host, set, command);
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
        buttons.tool(ui, host, Routing::PreviousLevel, Icon::Back);
        buttons.tool(ui, host, Routing::NextLevel, Icon::Forward);
        if width > 640.0 {
            requests.extend(bar::rulesets(ui, set).map(Request::Ruleset));
        }
        let mut adapt_to = None;
        widgets::trailing(ui, |ui| {
            if ui.add(Action::tool(Icon::Settings, "Settings")).clicked() {
                requests.push(Request::Anywhere(Anywhere::Settings));
            }
            buttons.roomy(ui, host, Routing::Edit, Icon::Pencil, 1200.0);
            buttons.roomy(ui, host, Routing::PlayOn, Icon::Play, 1200.0);
            if let Ok(desk) = &mut self.desk {
                let button = |icon, label| {
                    if width > 800.0 {
                        Action::new(label).icon(icon)
                    } else {
                        Action::tool(icon, label)
                    }
                };
                bar::menu(ui, button(Icon::Save, "Route"), |ui| {
                    export::menu(ui, host, set, &mut desk.bench, buttons, requests);
                    if width <= 640.0 {
                        buttons.items(ui, host, &[Routing::Ruleset]);
                    }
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

impl Desk {
    /// The level's saved branches, joined by its solutions and the user's bests.
    fn open(host: &mut Host, set: &OpenSet) -> Result<Self, Unplayable> {
        set.remember(&mut host.profile);
        let mut bench = Bench::open(
            host.profile.store(),
            Arc::new(set.level().clone()),
            set.ruleset(),
        )?;
        for solution in set.solutions() {
            bench.add("Stored solution", "", solution);
        }
        for win in host.profile.wins(set.key(set.index())).under(set.ruleset()) {
            bench.add(&format!("My {} best", win.credit.name()), "", &win.replay);
        }
        if bench.branch().moves().is_empty()
            && bench.timeline().start() != set.start()
            && set.start().mouse_timing != Default::default()
        {
            bench.set_start(set.start());
        }
        Ok(Self {
            saved_branches: bench.branches().len(),
            map: map::Map::new(bench.timeline()),
            bench,
            transport: Transport::default(),
            stage: Stage::default(),
            text: route_text::RouteText::default(),
            inspector: inspector::Inspector::default(),
            comparison: branches::Comparison::default(),
            search: searching::Searching::default(),
            typing: keys::Typing::default(),
            stretch: (None, None),
            pointed: None,
            unsaved_since: None,
        })
    }

    /// The chosen stretch. An end that is not set is the route's own.
    fn stretch(&self) -> Option<(u32, u32)> {
        let (from, to) = (
            self.stretch.0.unwrap_or(self.bench.timeline().first()),
            self.stretch.1.unwrap_or(u32::MAX),
        );
        (self.stretch != (None, None)).then(|| (from.min(to), from.max(to).min(self.bench.end())))
    }

    fn update(&mut self, ctx: &Context, host: &mut Host) {
        let mut events = Vec::new();
        for _ in 0..self.transport.ticks_due(ctx, self.bench.ruleset()) {
            self.transport.playing &= self.bench.advance(&mut events);
        }
        self.stage.update(
            ctx,
            host,
            self.bench.timeline(),
            &events,
            self.transport.fraction(),
        );
        self.search.poll(ctx, host, &mut self.bench);
        if self.bench.work(SURVEY_TIME_A_FRAME) {
            ctx.request_repaint();
        } else {
            self.comparison.refresh(&self.bench);
        }
        self.inspector.refresh(&mut self.bench);
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        overlays: &mut overlays::Overlays,
        column: &mut Column,
        buttons: &mut Buttons<Routing>,
    ) {
        let pointed = self.pointed.take();
        let side = Frame::new().fill(theme::PANEL).inner_margin(12);
        Panel::bottom("route")
            .frame(theme::bar())
            .resizable(false)
            .show(ui, |ui| {
                strip::show(ui, host, self, buttons);
                self.text.show(ui, &mut self.bench);
            });
        let routes =
            |desk: &mut Self, ui: &mut Ui, host: &mut Host, buttons: &mut Buttons<Routing>| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    conditions::clock(ui, host, &desk.bench);
                    desk.search.show(ui, host, &desk.bench, buttons);
                    branches::show(ui, desk);
                    conditions::show(ui, host, &mut desk.bench, buttons);
                    ui.collapsing("Search limits", |ui| searching::limits(ui, host));
                });
            };
        let wide = shows_all_columns(ui.ctx());
        if wide {
            Panel::left("routes")
                .frame(side)
                .exact_size(284.0)
                .resizable(false)
                .show(ui, |ui| routes(self, ui, host, buttons));
            Panel::right("inspector")
                .frame(side)
                .default_size(372.0)
                .size_range(260.0..=640.0)
                .show(ui, |ui| {
                    self.pointed = self.inspector.show(ui, host, &mut self.bench, pointed);
                });
        }
        CentralPanel::no_frame()
            .frame(theme::page().inner_margin(10))
            .show(ui, |ui| {
                if !wide {
                    let columns = [
                        (Column::Routes, "Branches"),
                        (Column::Map, "Map"),
                        (Column::Inspector, "Inspector"),
                    ];
                    *column = widgets::segmented(ui, *column, &columns).unwrap_or(*column);
                }
                match if wide { Column::Map } else { *column } {
                    Column::Routes => routes(self, ui, host, buttons),
                    Column::Inspector => {
                        self.pointed = self.inspector.show(ui, host, &mut self.bench, pointed)
                    }
                    Column::Map => {
                        overlays.switches(ui, self.bench.ruleset());
                        map::show(ui, host, self, overlays, pointed);
                    }
                }
            });
        if self.pointed != pointed {
            ui.ctx().request_repaint();
        }
    }

    /// Keeps a route that the user has just played to a win, among the aided ones.
    fn keep_win(&mut self, host: &mut Host) {
        let (timeline, by_hand) = (
            self.bench.timeline(),
            !self.bench.branch().is_machine_made(),
        );
        if let Some(win) = timeline
            .solution()
            .filter(|_| by_hand)
            .and_then(|route| Win::verified(timeline.level(), &route, Credit::Aided))
        {
            host.profile.record(timeline.level(), &win);
        }
    }

    /// A new branch is saved at once, and anything else very soon.
    fn save_soon(&mut self, ctx: &Context, host: &mut Host) {
        if self.bench.is_unsaved() {
            let now = ctx.input(|input| input.time);
            if now >= *self.unsaved_since.get_or_insert(now) + SAVE_DELAY
                || self.saved_branches != self.bench.branches().len()
            {
                self.save(host);
            }
            ctx.request_repaint_after_secs(SAVE_DELAY as f32 / 2.0);
        }
    }

    fn save(&mut self, host: &mut Host) {
        let is_blank = matches!(self.bench.branches(), [only] if only.moves().is_empty());
        if self.bench.is_unsaved() || !is_blank {
            self.bench.save(host.profile.store());
        }
        (self.unsaved_since, self.saved_branches) = (None, self.bench.branches().len());
    }
}
