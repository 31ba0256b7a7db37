//! The editor, which owns the document and the panels.

mod layout;
mod obey;

use std::path::PathBuf;

use chipwright_document::{Document, PackFile};
use chipwright_level::{Pack, Pos};
use chipwright_ui::{Batch, Host, Picked};
use egui::{Rect, Ui};

use crate::canvas::Canvas;
use crate::commands::{EditorEvent, Requests};
use crate::dialogs::Dialog;
use crate::evidence::Evidence;
use crate::files::{self, Files, Then, UnsavedPack};
use crate::findings::Findings;
use crate::levels::LevelList;

use crate::playtest::Playtest;
use crate::preferences::{Preferences, Rulesets};
use crate::side::SidePanel;
use crate::toolbox::Toolbox;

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
        let is_new = set.is_none();
        let (mut doc, file) = files::first_pack(set, host);
        doc.go_to(level);
        let mut editor = Self::new(doc, Files::new(file), Toolbox::new(), host);
        editor.files.offer_recovery(is_new, host);
        editor
    }

    /// Edits work that was never saved, or a new pack if that cannot be read.
    pub fn recover(host: &mut Host, pack: &UnsavedPack) -> Self {
        let (doc, file) = files::first_pack(None, host);
        let mut editor = Self::new(doc, Files::new(file), Toolbox::new(), host);
        editor.proceed(Then::Recover(pack.session.clone(), pack.copy.clone()), host);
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
    pub fn open_file(&mut self, file: Picked, host: &mut Host) {
        self.open_files(Batch::new([file]), host);
    }

    /// Takes files that came together. A story or solutions go to the set among them, or else to this one.
    pub fn open_files(&mut self, batch: Batch, host: &mut Host) {
        self.playtest.end();
        self.files.open(&mut self.doc, batch, host);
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
            .take_if(|dialog| dialog.show(&ctx, host, &mut self.doc, &mut requests));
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

    /// The rulesets under which the current level is checked.
    fn rulesets(&self) -> Rulesets {
        self.preferences
            .target
            .rulesets(self.doc.pack(), self.doc.level())
    }
}
