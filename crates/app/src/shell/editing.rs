//! The way into the editor, and from it to the other screens.

use std::path::{Path, PathBuf};

use chipwright_app_core::OpenSet;
use chipwright_editor::{Editor, EditorEvent};
use chipwright_level::{Pack, Ruleset};
use chipwright_ui::Picked;
use egui::{Context, Ui, ViewportCommand};

use super::{App, Handover, Request, Screen, Showing};
use crate::opening::{self, Purpose};

/// The name under which the player and the workbench know a pack that is being edited.
const DRAFT: &str = "draft";

pub(super) struct Session {
    editor: Box<Editor>,
    /// Whether the window is to close once the editor lets go.
    closing: bool,
}

impl App {
    /// Edits the current set, or goes back to the editor that it came from.
    pub(super) fn edit(&mut self) {
        if self.editor.is_some() && self.set.file_name() == DRAFT {
            return self.show(Showing::Editor);
        }
        let source = self
            .set
            .path()
            .unwrap_or_else(|| self.set.file_name().into());
        self.start_editor(
            Some((self.set.pack().clone(), Some(source))),
            self.set.index(),
        );
    }

    pub(super) fn edit_new(&mut self, path: Option<PathBuf>) {
        self.start_editor(path.map(|path| (Pack::new(Ruleset::Ms), Some(path))), 0);
    }

    fn start_editor(&mut self, set: Option<(Pack, Option<PathBuf>)>, level: usize) {
        self.show(Showing::Editor);
        if self
            .editor
            .as_ref()
            .is_some_and(|session| session.editor.is_dirty())
        {
            return self
                .host
                .say("This pack has unsaved changes. Save it or leave it before editing another.");
        }
        self.editor = Some(Session {
            editor: Box::new(Editor::open(&mut self.host, set, level)),
            closing: false,
        });
    }

    /// Shows the editor if it is the screen, and holds the window open while it has unsaved work.
    pub(super) fn run_editor(&mut self, ui: &mut Ui) {
        let Some(session) = &mut self.editor else {
            return;
        };
        session.closing &= session.editor.is_asking_to_leave();
        if ui.input(|input| input.viewport().close_requested()) && session.editor.is_dirty() {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            session.closing = true;
            session.editor.ask_to_leave();
            self.show(Showing::Editor);
        }
        let (Showing::Editor, Some(session)) = (&self.showing, &mut self.editor) else {
            return;
        };
        if let Some(file) = self.host.files.take_dropped(opening::purpose) {
            match opening::purpose(&file) {
                Purpose::Levels => session.editor.open_file(file, &mut self.host),
                Purpose::Solutions => session.editor.import_solutions(file, &mut self.host),
                Purpose::Tiles => opening::tileset(&mut self.host, &file),
            }
        }
        if let Some(event) = session.editor.show(ui, &mut self.host) {
            // The next screen must not be drawn into what is left of this frame.
            self.after_editor = Some(event);
            ui.ctx().request_repaint();
        }
    }

    /// Does what the editor asked for in this frame.
    pub(super) fn obey_editor(&mut self, ctx: &Context) {
        match self.after_editor.take() {
            Some(EditorEvent::Leave) => self.leave_editor(ctx),
            Some(EditorEvent::Play { pack, level }) => {
                self.take_draft(pack, level);
                self.play();
            }
            Some(EditorEvent::Route {
                pack,
                level,
                ruleset,
                replay,
            }) => {
                self.take_draft(pack, level);
                self.set.set_ruleset(ruleset);
                self.route(replay.map(|route| Handover {
                    name: "From the editor",
                    position: route.ticks,
                    route,
                }));
            }
            _ => {}
        }
    }

    fn take_draft(&mut self, pack: Pack, level: usize) {
        if let Some(set) = OpenSet::new(pack, Path::new(DRAFT), &self.host.profile) {
            (self.set, self.player) = (set, None);
            self.set.go_to(level);
        }
    }

    fn leave_editor(&mut self, ctx: &Context) {
        let Some(Session { editor, closing }) = self.editor.take() else {
            return;
        };
        self.grant(ctx, Request::Show(Screen::Library));
        if closing {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if let Some(path) = editor.home().path() {
            self.open(&Picked::Path(path.into()));
        }
    }
}
