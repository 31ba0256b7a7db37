//! Where each panel goes in the window, and what it is lent.

use chipwright_ui::{Host, theme, widgets};
use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};

use super::Editor;
use crate::canvas::Drawing;
use crate::commands::{Editing, Request, Requests};
use crate::overlays::Annotations;
use crate::side::{Docked, Tab};
use crate::toolbox::Tool;
use crate::{bars, cell, order, report, verdicts};

fn frame(x: i8, y: i8) -> Frame {
    Frame::new()
        .fill(theme::PANEL)
        .inner_margin(Margin::symmetric(x, y))
}

fn fixed(panel: Panel, size: f32, frame: Frame) -> Panel {
    panel.frame(frame).resizable(false).exact_size(size)
}

impl Editor {
    pub(super) fn show_panels(&mut self, ui: &mut Ui, host: &mut Host, requests: &mut Requests) {
        let (roomy, docked) = (
            ui.available_width() >= 1600.0,
            Docked::within(ui.available_size()),
        );
        self.findings.refresh(&self.doc, self.rulesets());
        widgets::top_bar(ui, |ui| {
            bars::top(
                ui,
                host,
                &self.doc,
                &self.files.file,
                &mut self.preferences,
                requests,
            )
        });
        if !widgets::is_small(ui.ctx()) {
            Panel::bottom("editor status")
                .frame(frame(12, 4))
                .show(ui, |ui| {
                    let (level, tool) = (self.doc.level(), self.toolbox.tool);
                    bars::status(ui, host, level, self.canvas.hovered, &self.findings, tool)
                });
        }
        if docked.levels {
            fixed(
                Panel::left("editor levels"),
                if roomy { 290.0 } else { 236.0 },
                frame(10, 6),
            )
            .show(ui, |ui| self.show_tab(ui, host, Tab::Level, requests));
        }
        if docked.side {
            let width = if roomy { 380.0 } else { 310.0 };
            fixed(Panel::right("editor side"), width, frame(10, 8)).show(ui, |ui| {
                let tab = self.side.tabs(ui, docked, &mut self.toolbox.tool);
                self.show_tab(ui, host, tab, requests)
            });
        }
        if docked.checks {
            Panel::bottom(egui::Id::unique(("editor report", roomy)))
                .frame(frame(10, 6))
                .resizable(true)
                .size_range(90.0..=ui.available_height() * 0.6)
                .default_size(if roomy { 190.0 } else { 126.0 })
                .show(ui, |ui| self.show_checks(ui, requests));
        }
        if docked.side {
            return self.show_tab(ui, host, Tab::Map, requests);
        }
        CentralPanel::no_frame().frame(frame(6, 4)).show(ui, |ui| {
            let tab = self.side.tabs(ui, docked, &mut self.toolbox.tool);
            self.show_tab(ui, host, tab, requests)
        });
    }

    fn show_tab(&mut self, ui: &mut Ui, host: &mut Host, tab: Tab, requests: &mut Requests) {
        let area = ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
        match tab {
            Tab::Map => {
                fixed(Panel::left("editor tools"), 52.0, frame(4, 6))
                    .show(ui, |ui| bars::tools(ui, host, self.toolbox.tool, requests));
                CentralPanel::no_frame().show(ui, |ui| self.show_map(ui, host));
            }
            Tab::Tiles => widgets::at_least(ui, 260.0, |ui| {
                let (level, rulesets) = (self.doc.level(), self.rulesets());
                let brushes = self.toolbox.brushes(level);
                if self.side.palette.show(ui, host, level, rulesets, brushes) {
                    self.side.turn_to_map();
                    let pencil = Request::Command(Editing::Pencil);
                    requests
                        .0
                        .extend((!self.toolbox.tool.draws()).then_some(pencil));
                }
            }),
            Tab::Cell => {
                let (marked, check) = (self.canvas.marked, self.preferences.check);
                area.show(ui, |ui| {
                    cell::show(ui, host, &mut self.doc, marked, &self.findings, check)
                });
            }
            Tab::Order => {
                area.show(ui, |ui| order::show(ui, &mut self.doc, requests))
                    .inner
            }
            Tab::Level => widgets::at_least(ui, 300.0, |ui| {
                let (target, facts) = (self.preferences.target, &self.evidence.facts);
                self.levels
                    .show(ui, host, &mut self.doc, target, facts, requests)
            }),
            Tab::Checks => widgets::at_least(ui, 260.0, |ui| self.show_checks(ui, requests)),
        }
    }

    /// The evidence beside the problems, or above them.
    fn show_checks(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let (evidence, margin) = match ui.available_width() > 480.0 {
            true => (
                fixed(
                    Panel::left("evidence beside"),
                    286.0,
                    frame(0, 0).inner_margin(Margin {
                        right: 8,
                        ..Margin::ZERO
                    }),
                ),
                frame(10, 0),
            ),
            false => (
                fixed(Panel::top("evidence above"), 120.0, frame(0, 2)),
                frame(0, 4),
            ),
        };
        evidence.show(ui, |ui| {
            let target = &mut self.preferences.target;
            verdicts::show(ui, &mut self.doc, &self.evidence, target, requests)
        });
        let rulesets = self.rulesets();
        self.findings
            .list(self.doc.level(), rulesets, &self.evidence);
        margin.show(ui, |ui| {
            report::show(ui, &mut self.doc, &mut self.findings, requests)
        });
    }

    fn show_map(&mut self, ui: &mut Ui, host: &mut Host) {
        let marked = self.canvas.marked;
        let mut drawing = Drawing {
            doc: &mut self.doc,
            toolbox: &mut self.toolbox,
            check: self.preferences.check,
            host,
        };
        let (view, response) = self.canvas.show(ui, &mut drawing);
        if self.canvas.marked != marked && self.toolbox.tool == Tool::Inspect {
            self.side.open(Tab::Cell);
        }
        self.findings.refresh(&self.doc, self.rulesets());
        let mut on = self.preferences.overlays;
        (on.order, on.links) = [on.order, on.links]
            .map(|on| on || self.side.tab == Tab::Order)
            .into();
        let annotations = Annotations {
            on,
            tool: self.toolbox.tool,
            brush: self.toolbox.brushes(self.doc.level())[0],
            doc: &self.doc,
            canvas: &self.canvas,
            findings: &self.findings,
            evidence: &self.evidence,
        };
        annotations.paint(&ui.painter_at(view.rect), &view, host, response);
    }
}
