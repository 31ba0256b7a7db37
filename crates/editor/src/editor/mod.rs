//! The editor: its parts, and where each goes in the window.

mod obey;

use std::path::PathBuf;

use chipwright_document::{Document, PackFile};
use chipwright_level::{Pack, Pos};
use chipwright_ui::{Host, Picked, theme};
use egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui};

use crate::canvas::{Canvas, Drawing};
use crate::commands::{EditorEvent, Requests};
use crate::dialogs::Dialog;
use crate::evidence::Evidence;
use crate::files::{self, Files, Then};
use crate::findings::Findings;
use crate::levels::LevelList;
use crate::overlays::Annotations;
use crate::playtest::Playtest;
use crate::preferences::{Preferences, Rulesets};
use crate::side::{SidePanel, Tab};
use crate::toolbox::Toolbox;
use crate::{bars, cell, order, report, verdicts};

/// The editor: one pack, and everything on the screen around it.
pub struct Editor {
    doc: Document,
    files: Files,
    preferences: Preferences,
    toolbox: Toolbox,
    canvas: Canvas,
    levels: LevelList,
    side: SidePanel,
    findings: Findings,
    evidence: Evidence,
    playtest: Playtest,
    dialog: Option<Dialog>,
    event: Option<EditorEvent>,
}

impl Editor {
    /// Edits a set at the level with this index, or a new pack. A set with a path is read afresh from it,
    /// and an empty set is a new one that is to be saved there.
    pub fn open(host: &mut Host, set: Option<(Pack, Option<PathBuf>)>, level: usize) -> Self {
        let (mut doc, file) = files::first_pack(set, host);
        doc.go_to(level);
        let mut editor = Self::new(doc, Files::new(file), Toolbox::new(), host);
        editor.files.offer_recovery(host);
        editor
    }

    fn new(doc: Document, files: Files, toolbox: Toolbox, host: &mut Host) -> Self {
        Self {
            preferences: Preferences::load(host, files.file.name(), doc.pack()),
            doc,
            files,
            toolbox,
            canvas: Canvas::default(),
            levels: LevelList::default(),
            side: SidePanel::default(),
            findings: Findings::default(),
            evidence: Evidence::default(),
            playtest: Playtest::default(),
            dialog: None,
            event: None,
        }
    }

    /// The pack being edited.
    pub fn document(&self) -> &Document {
        &self.doc
    }

    /// The pack's file.
    pub fn home(&self) -> &PackFile {
        &self.files.file
    }

    /// Where a cell of the map was on the screen in the last frame.
    pub fn cell_rect(&self, pos: Pos) -> Option<Rect> {
        self.canvas.view.map(|view| view.cell(pos))
    }

    /// Whether there is unsaved work.
    pub fn is_dirty(&self) -> bool {
        self.home().is_behind(&self.doc)
    }

    /// Asks what to do with unsaved work. [`EditorEvent::Leave`] follows unless the user stays.
    pub fn ask_to_leave(&mut self) {
        self.playtest.end();
        self.files.after_asking(&self.doc, Then::Leave);
    }

    /// Whether the user has yet to answer that question, or is saving in answer to it.
    pub fn is_asking_to_leave(&self) -> bool {
        self.files.is_leaving()
    }

    /// Edits another set instead, after asking about unsaved work.
    pub fn open_file(&mut self, file: Picked, _: &mut Host) {
        self.playtest.end();
        self.files.after_asking(&self.doc, Then::Open(file));
    }

    /// Stores a file's solutions with their levels, as one edit.
    pub fn import_solutions(&mut self, file: Picked, host: &mut Host) {
        files::import_solutions(&mut self.doc, &file, host);
    }

    /// Takes this frame's input and fills `ui`.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<EditorEvent> {
        let ctx = ui.ctx().clone();
        let (mut requests, preferences) = (Requests::default(), self.preferences);
        // A key in mid-stroke would change the level under the stroke.
        if !self.playtest.is_showing() && !self.canvas.is_dragging() {
            self.take_keys(&ctx, host);
        }
        if self.playtest.is_showing() {
            self.playtest.show(ui, host, &mut self.doc, &mut requests);
        } else {
            self.show_panels(ui, host, &mut requests);
            let (rulesets, dragging) = (self.rulesets(), self.canvas.is_dragging());
            self.evidence.update(
                &ctx,
                &self.doc,
                rulesets,
                dragging,
                preferences.overlays.paths,
            );
        }
        self.dialog
            .take_if(|dialog| dialog.show(&ctx, &mut self.doc, &mut requests));
        if self.preferences != preferences {
            self.preferences.save(host, self.files.file.name());
        }
        for request in requests.0 {
            self.grant(request, &ctx, host);
        }
        if let Some(then) = self.files.update(&ctx, &mut self.doc, host) {
            self.proceed(then, host);
            ctx.request_repaint();
        }
        match self.event {
            Some(EditorEvent::Leave) => self.files.autosave.discard(host),
            // Another screen is about to take over, and this one would get no more frames.
            Some(_) => self.keep_recovery(host),
            None if self.canvas.is_dragging() => {}
            None => self
                .files
                .autosave
                .update(&ctx, &self.doc, &self.files.file, host),
        }
        self.event.take()
    }

    /// Writes the recovery copy of any unsaved work now. Call it when there may be no more frames.
    pub fn keep_recovery(&mut self, host: &mut Host) {
        self.files.autosave.write(&self.doc, &self.files.file, host);
    }

    /// Drops the document. The tool, the tiles in hand and the copied cells go on to the next one.
    fn proceed(&mut self, then: Then, host: &mut Host) {
        if matches!(then, Then::Leave) {
            self.event = Some(EditorEvent::Leave);
        } else if let Some((doc, files)) = self.files.successor(then, host) {
            let toolbox = std::mem::replace(&mut self.toolbox, Toolbox::new());
            *self = Self::new(doc, files, toolbox, host);
        }
    }

    fn show_panels(&mut self, ui: &mut Ui, host: &mut Host, requests: &mut Requests) {
        let frame = |x, y| {
            Frame::new()
                .fill(theme::PANEL)
                .inner_margin(Margin::symmetric(x, y))
        };
        let fixed = |panel: Panel, width| panel.resizable(false).exact_size(width);
        let (roomy, rulesets) = (ui.available_width() >= 1600.0, self.rulesets());
        self.findings.refresh(&self.doc, rulesets);
        Panel::top("editor bar").frame(theme::bar()).show(ui, |ui| {
            bars::top(
                ui,
                host,
                &self.doc,
                &self.files.file,
                &mut self.preferences,
                requests,
            )
        });
        Panel::bottom("editor status")
            .frame(frame(12, 4))
            .show(ui, |ui| {
                let (level, tool) = (self.doc.level(), self.toolbox.tool);
                bars::status(ui, level, self.canvas.hovered, &self.findings, tool)
            });
        let levels = fixed(
            Panel::left("editor levels"),
            if roomy { 290.0 } else { 236.0 },
        );
        levels.frame(frame(10, 6)).show(ui, |ui| {
            let (target, facts) = (self.preferences.target, &self.evidence.facts);
            self.levels
                .show(ui, host, &mut self.doc, target, facts, requests)
        });
        let side = fixed(
            Panel::right("editor side"),
            if roomy { 380.0 } else { 306.0 },
        );
        side.frame(frame(10, 8))
            .show(ui, |ui| self.show_side(ui, host, requests));
        let report = Panel::bottom(egui::Id::unique(("editor report", roomy)))
            .size_range(90.0..=ui.available_height() * 0.6)
            .default_size(if roomy { 190.0 } else { 126.0 });
        report.resizable(true).frame(frame(10, 6)).show(ui, |ui| {
            let evidence = fixed(Panel::left("evidence"), 286.0);
            evidence
                .frame(frame(0, 0).inner_margin(Margin {
                    right: 8,
                    ..Margin::ZERO
                }))
                .show(ui, |ui| {
                    let target = &mut self.preferences.target;
                    verdicts::show(ui, &mut self.doc, &self.evidence, target, requests)
                });
            frame(10, 0).show(ui, |ui| {
                report::show(
                    ui,
                    &mut self.doc,
                    &self.findings,
                    &self.evidence.facts,
                    requests,
                )
            });
        });
        let tools = fixed(Panel::left("editor tools"), 46.0).frame(frame(5, 6));
        tools.show(ui, |ui| bars::tools(ui, host, self.toolbox.tool, requests));
        CentralPanel::no_frame().show(ui, |ui| self.show_map(ui, host));
    }

    fn show_side(&mut self, ui: &mut Ui, host: &mut Host, requests: &mut Requests) {
        self.side.tabs(ui, &mut self.toolbox.tool);
        if self.side.tab == Tab::Tiles {
            let (level, rulesets) = (self.doc.level(), self.rulesets());
            let brushes = self.toolbox.brushes(level);
            if self.side.palette.show(ui, host, level, rulesets, brushes)
                && !self.toolbox.tool.draws()
            {
                requests
                    .0
                    .push(crate::commands::Request::Command(crate::Editing::Pencil));
            }
            return;
        }
        let area = egui::ScrollArea::vertical().id_salt(self.side.tab as u8);
        area.auto_shrink(false).show(ui, |ui| match self.side.tab {
            Tab::Order => order::show(ui, &mut self.doc, requests),
            _ => {
                let (marked, check) = (self.canvas.marked, self.preferences.check);
                cell::show(ui, host, &mut self.doc, marked, &self.findings, check)
            }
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
        if self.canvas.marked != marked && self.toolbox.tool == crate::toolbox::Tool::Inspect {
            self.side.tab = Tab::Cell;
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

    /// The rulesets under which the current level is checked.
    fn rulesets(&self) -> Rulesets {
        self.preferences
            .target
            .rulesets(self.doc.pack(), self.doc.level())
    }
}
