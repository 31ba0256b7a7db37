//! One level under one ruleset, as the workbench holds it and lays it out.

use std::sync::Arc;
use std::time::Duration;

use chipwright_app_core::workbench::Workbench;
use chipwright_app_core::{Credit, OpenSet, Win};
use chipwright_level::MouseTiming;
use chipwright_rules::{Objective, Unplayable, Who};
use chipwright_ui::{Host, Stage, Transport, theme, widgets};
use egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui};

use super::{
    Routing, branches, clock, conditions, inspector, keys, map, overlays, route_text, searching,
    strip,
};
use crate::bar::Buttons;
use crate::records::LevelRecords;

const SUMMARY_TIME_A_FRAME: Duration = Duration::from_millis(6);
/// Seconds that a change may wait to be saved, so that a held key does not write on every step.
const SAVE_DELAY: f64 = 0.4;
/// The least width at which all three columns show.
const THREE_COLUMNS: f32 = 960.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Column {
    Routes,
    #[default]
    Map,
    Inspector,
}

/// What belongs to one level and ruleset. Changing either stops playback and searches by dropping it.
pub(super) struct WorkbenchView {
    pub(super) workbench: Workbench,
    pub(super) records: LevelRecords,
    pub(super) transport: Transport,
    pub(super) stage: Stage,
    pub(super) map: map::Map,
    pub(super) text: route_text::RouteText,
    pub(super) inspector: inspector::Inspector,
    pub(super) comparison: branches::Comparison,
    pub(super) search: searching::Searching,
    pub(super) typing: keys::Typing,
    /// The two ends of the chosen stretch.
    pub(super) stretch: (Option<u32>, Option<u32>),
    /// The actor that was pointed at on the last frame, in a list or on the map.
    pub(super) pointed: Option<Who>,
    /// When the oldest unsaved change was made, and how many branches were saved.
    unsaved_since: Option<f64>,
    saved_branches: usize,
}

pub(super) fn shows_all_columns(ctx: &Context) -> bool {
    ctx.content_rect().width() >= THREE_COLUMNS
}

impl WorkbenchView {
    /// The level's saved branches, joined by its solutions and the user's bests.
    pub(super) fn open(host: &mut Host, set: &OpenSet) -> Result<Self, Unplayable> {
        set.remember(&mut host.profile);
        let mut workbench = Workbench::open(
            host.profile.store(),
            Arc::new(set.level().clone()),
            set.ruleset(),
        )?;
        for solution in set.solutions() {
            workbench.add("Stored solution", "", solution);
        }
        let wins = host.profile.wins(set.key(set.index()));
        for credit in Credit::ALL {
            for (objective, what) in [(Objective::Time, "best"), (Objective::Score, "best score")] {
                if let Some(win) = wins.best_by(objective, set.ruleset(), Some(credit)) {
                    workbench.add(&format!("My {} {what}", credit.name()), "", &win.replay);
                }
            }
        }
        let mut view = Self {
            saved_branches: workbench.branches().len(),
            map: map::Map::new(workbench.timeline()),
            workbench,
            records: LevelRecords::default(),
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
        };
        if set.start().mouse_timing == MouseTiming::Mscc {
            view.set_timing(MouseTiming::Mscc);
        }
        Ok(view)
    }

    /// Replays the open MS route as in Tile World, or as in 1992.
    pub(super) fn set_timing(&mut self, timing: MouseTiming) {
        let mut start = self.workbench.timeline().start();
        if std::mem::replace(&mut start.mouse_timing, timing) != timing {
            self.workbench.set_start(start);
        }
    }

    /// The chosen stretch. An end that is not set is the route's own.
    pub(super) fn stretch(&self) -> Option<(u32, u32)> {
        let (from, to) = (
            self.stretch.0.unwrap_or(self.workbench.timeline().first()),
            self.stretch.1.unwrap_or(u32::MAX),
        );
        (self.stretch != (None, None))
            .then(|| (from.min(to), from.max(to).min(self.workbench.end())))
    }

    pub(super) fn update(&mut self, ctx: &Context, host: &mut Host) {
        let mut events = Vec::new();
        for _ in 0..self.transport.ticks_due(ctx, self.workbench.ruleset()) {
            self.transport.playing &= self.workbench.advance(&mut events);
        }
        self.stage.update(
            ctx,
            host,
            self.workbench.timeline(),
            &events,
            self.transport.fraction(),
        );
        self.search.poll(ctx, host, &mut self.workbench);
        if self.workbench.work(SUMMARY_TIME_A_FRAME) {
            ctx.request_repaint();
        } else {
            self.comparison.refresh(&self.workbench);
        }
        self.inspector.refresh(&mut self.workbench);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        overlays: &mut overlays::Overlays,
        column: &mut Column,
        buttons: &mut Buttons<Routing>,
    ) {
        let pointed = self.pointed.take();
        let side = Frame::new().fill(theme::PANEL).inner_margin(12);
        // On a low screen the text joins the branches, to leave the map some room.
        let is_low = ui.available_height() < 340.0;
        Panel::bottom("route")
            .frame(
                theme::bar().inner_margin(egui::Margin::symmetric(12, if is_low { 2 } else { 8 })),
            )
            .resizable(false)
            .show(ui, |ui| {
                strip::show(ui, host, self, buttons);
                if !is_low {
                    self.text.show(ui, &mut self.workbench);
                }
            });
        let routes =
            |view: &mut Self, ui: &mut Ui, host: &mut Host, buttons: &mut Buttons<Routing>| {
                ScrollArea::vertical()
                    .min_scrolled_height(0.0)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        if is_low {
                            view.text.show(ui, &mut view.workbench);
                        }
                        clock::show(ui, host, &mut view.workbench, view.records);
                        view.search.show(ui, host, &view.workbench, buttons);
                        branches::show(ui, view);
                        conditions::show(ui, host, &mut view.workbench, buttons);
                        ui.collapsing("Search limits", |ui| {
                            searching::limits(ui, host, view.workbench.ruleset())
                        });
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
                    self.pointed = self.inspector.show(ui, host, &mut self.workbench, pointed);
                });
        }
        CentralPanel::no_frame()
            .frame(theme::page().inner_margin(if wide { 10 } else { 6 }))
            .show(ui, |ui| {
                if !wide {
                    let columns = [
                        (Column::Routes, "Branches"),
                        (Column::Map, "Map"),
                        (Column::Inspector, "Inspector"),
                    ];
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 2.0;
                        let tabs = |ui: &mut Ui| widgets::segmented(ui, *column, &columns);
                        let room = egui::vec2((ui.available_width() - 36.0).max(0.0), 32.0);
                        *column = ui.allocate_ui(room, tabs).inner.unwrap_or(*column);
                        if *column == Column::Map {
                            overlays.menu(ui, self.workbench.ruleset());
                        }
                    });
                }
                match if wide { Column::Map } else { *column } {
                    Column::Routes => routes(self, ui, host, buttons),
                    Column::Inspector => widgets::at_least(ui, 300.0, |ui| {
                        self.pointed = self.inspector.show(ui, host, &mut self.workbench, pointed)
                    }),
                    Column::Map => {
                        if wide {
                            overlays.row(ui, self.workbench.ruleset());
                        }
                        map::show(ui, host, self, overlays, pointed);
                    }
                }
            });
        if self.pointed != pointed {
            ui.ctx().request_repaint();
        }
    }

    /// Keeps a route that the user has just played to a win, among the aided ones.
    pub(super) fn keep_win(&mut self, host: &mut Host) {
        let timeline = self.workbench.timeline();
        if let Some(win) = timeline
            .solution()
            .filter(|route| !route.machine_made)
            .and_then(|route| Win::verified(timeline.level(), &route, Credit::Aided))
        {
            host.profile.record(timeline.level(), &win);
        }
    }

    /// A new branch is saved at once, and anything else very soon.
    pub(super) fn save_soon(&mut self, ctx: &Context, host: &mut Host) {
        if self.workbench.is_unsaved() {
            let now = ctx.input(|input| input.time);
            if now >= *self.unsaved_since.get_or_insert(now) + SAVE_DELAY
                || self.saved_branches != self.workbench.branches().len()
            {
                self.save(host);
            }
            ctx.request_repaint_after_secs(SAVE_DELAY as f32 / 2.0);
        }
    }

    pub(super) fn save(&mut self, host: &mut Host) {
        let is_blank = matches!(self.workbench.branches(), [only] if only.moves().is_empty());
        if self.workbench.is_unsaved() || !is_blank {
            self.workbench.save(host.profile.store());
        }
        (self.unsaved_since, self.saved_branches) = (None, self.workbench.branches().len());
    }
}
