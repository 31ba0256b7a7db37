//! Carrying out commands and the panels' requests.

use chipwright_document::{Clip, Symmetry, draw};
use chipwright_level::{MouseTiming, Pos, Ruleset, Start};
use chipwright_ui::Host;
use chipwright_ui::keys::keyboard_is_busy;
use egui::{Context, Event};

use super::Editor;
use crate::analysis::stored;
use crate::commands::{Editing, EditorEvent, Request};
use crate::dialogs::Dialog;
use crate::files::{self, Then};
use crate::pack_report::PackReport;
use crate::side::Tab;
use crate::toolbox::Tool;

impl Editor {
    /// Obeys this frame's keys.
    pub(super) fn take_keys(&mut self, ctx: &Context, host: &mut Host) {
        let mut commands = host.keys().take::<Editing>(ctx);
        let pasted = ctx.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Paste(text) => Some(text.clone()),
                _ => None,
            })
        });
        match pasted.filter(|_| !keyboard_is_busy(ctx)) {
            Some(text) if text.starts_with("chipwright pack") => {
                let read = chipwright_library::read_set("the clipboard", text.as_bytes());
                files::add_levels(&mut self.doc, read, host);
                // A browser sends the key as well.
                commands.retain(|&command| command != Editing::Paste);
            }
            Some(_) if !commands.contains(&Editing::Paste) => commands.push(Editing::Paste),
            _ => {}
        }
        for command in commands {
            self.perform(command, ctx, host);
        }
    }

    pub(super) fn grant(&mut self, request: Request, ctx: &Context, host: &mut Host) {
        match request {
            Request::Command(command) => self.perform(command, ctx, host),
            Request::PointOut(pos) => {
                self.canvas.point_out(self.doc.current(), pos);
                self.side.turn_to_map();
            }
            Request::Watch(ruleset, replay, tick) => {
                self.playtest
                    .watch(self.doc.level(), ruleset, &replay, tick, host)
            }
            Request::Workbench(replay) => {
                self.event = Some(EditorEvent::Route {
                    pack: self.doc.pack().clone(),
                    level: self.doc.current(),
                    ruleset: replay
                        .as_ref()
                        .map_or(self.rulesets()[0], |run| run.ruleset),
                    replay,
                })
            }
        }
        ctx.request_repaint();
    }

    fn perform(&mut self, command: Editing, ctx: &Context, host: &mut Host) {
        use Editing::*;
        self.doc.finish();
        let current = self.doc.current();
        match command {
            Pencil | Line | Outline | Box | Fill | Path | Select | Similar | Connect | Inspect => {
                self.choose_tool(Tool::of(command))
            }
            TurnLeft => self.toolbox.turn(&mut self.doc, Symmetry::LEFT, host),
            TurnRight => self.toolbox.turn(&mut self.doc, Symmetry::RIGHT, host),
            Mirror => self.toolbox.turn(&mut self.doc, Symmetry::MIRROR, host),
            Flip => self.toolbox.turn(&mut self.doc, Symmetry::FLIP, host),
            SwapBrushes => self.toolbox.brushes(self.doc.level()).swap(0, 1),
            Undo => self.doc.undo(),
            Redo => self.doc.redo(),
            Cut | Copy | WayRound if self.doc.selection().is_empty() => {
                host.say("Select some cells first.")
            }
            Cut => self.toolbox.hold(ctx, self.doc.cut_selected()),
            Copy => self
                .toolbox
                .hold(ctx, Clip::new(self.doc.level(), self.doc.selection())),
            Paste => {
                let at = self.canvas.last_cell.unwrap_or(Pos::new(0, 0));
                self.toolbox
                    .paste(&mut self.doc, at, self.preferences.check, host);
            }
            Clear => {
                if let lost @ 1.. = Clip::new(self.doc.level(), self.doc.selection()).connections()
                {
                    host.say(format!("Connections removed with the cells: {lost}"));
                }
                self.doc.clear_selected();
            }
            SelectAll => {
                self.choose_tool(Tool::Select);
                self.doc.select(self.doc.level().size().cells().collect());
            }
            NudgeUp => self.doc.shift_selected(0, -1),
            NudgeDown => self.doc.shift_selected(0, 1),
            NudgeLeft => self.doc.shift_selected(-1, 0),
            NudgeRight => self.doc.shift_selected(1, 0),
            Order => self.side.open(Tab::Order),
            FlipToggles => self.doc.edit("Flip toggle walls", draw::flip_toggle_walls),
            Fit => self.canvas.fit(),
            ZoomIn => self.canvas.zoom(1.25, None),
            ZoomOut => self.canvas.zoom(0.8, None),
            NextLevel => self.doc.go_to(current + 1),
            PreviousLevel => self.doc.go_to(current.saturating_sub(1)),
            AddLevel => self.doc.add_blank_level(),
            DuplicateLevel => self.doc.add_levels(vec![self.doc.level().clone()]),
            DeleteLevel if self.doc.pack().levels.len() == 1 => {
                host.say("A pack needs at least one level.")
            }
            DeleteLevel => self.doc.remove_level(),
            CopyLevel => self.toolbox.copy_level(&self.doc, host),
            LevelUp => self.doc.move_level(current, current.saturating_sub(1)),
            LevelDown => self.doc.move_level(current, current + 1),
            PackProperties => self.dialog = Some(Dialog::Pack),
            CheckPack => {
                let report = PackReport::new(self.doc.pack(), self.preferences.target);
                self.dialog = Some(Dialog::Report(report.into()));
            }
            TestMs => self.start_playtest(Ruleset::Ms, None, host),
            TestLynx => self.start_playtest(Ruleset::Lynx, None, host),
            TestSteam => self.start_playtest(Ruleset::Steam, None, host),
            CursorMs => self.start_playtest(Ruleset::Ms, self.canvas.last_cell, host),
            CursorLynx => self.start_playtest(Ruleset::Lynx, self.canvas.last_cell, host),
            CursorSteam => self.start_playtest(Ruleset::Steam, self.canvas.last_cell, host),
            SideBySide => self
                .playtest
                .compare(&self.doc, self.evidence.found_win(), host),
            WayRound => {
                let marked = Some(self.doc.selection().clone());
                self.evidence
                    .analyse(self.doc.level(), self.rulesets(), marked);
            }
            OpenPlayer => {
                self.event = Some(EditorEvent::Play {
                    pack: self.doc.pack().clone(),
                    level: current,
                })
            }
            OpenWorkbench => {
                let replay = stored(self.doc.level(), self.rulesets()[0]).cloned();
                self.grant(Request::Workbench(replay), ctx, host);
            }
            NewCc1 => self.files.after_asking(&self.doc, Then::New(Ruleset::Ms)),
            NewCc2 => self
                .files
                .after_asking(&self.doc, Then::New(Ruleset::Steam)),
            Open => host.files.open(files::OPEN),
            Save => self.files.save(&self.doc, None, host),
            SaveAs => self.files.save_as(),
            ImportLevels => host.files.open(files::IMPORT_LEVELS),
            ImportSolutions => host.files.open(files::IMPORT_SOLUTIONS),
            ExportMs => self.files.export_tws(self.doc.pack(), Ruleset::Ms, host),
            ExportLynx => self.files.export_tws(self.doc.pack(), Ruleset::Lynx, host),
            Help => self.dialog = Some(Dialog::Help),
            Escape => {
                self.canvas.marked = None;
                self.doc.select(Default::default());
            }
            Leave => self.files.after_asking(&self.doc, Then::Leave),
        }
        self.doc.finish();
    }

    fn choose_tool(&mut self, tool: Tool) {
        (self.toolbox.tool, self.canvas.marked) = (tool, None);
        if !matches!(tool, Tool::Select | Tool::Similar) {
            self.doc.select(Default::default());
        }
        if tool == Tool::Inspect {
            self.side.tab = Tab::Cell;
        }
        self.side.turn_to_map();
    }

    /// A pack that is meant for pedantic Lynx is tested under it.
    fn start_playtest(&mut self, ruleset: Ruleset, from: Option<Pos>, host: &mut Host) {
        let mut meant = self.rulesets().iter().copied();
        let lynx = meant.find(|other| other.is_lynx() && ruleset.is_lynx());
        let mut start = Start::standard(ruleset);
        if ruleset == Ruleset::Ms && self.preferences.ms_1992 {
            start.mouse_timing = MouseTiming::Mscc;
        }
        self.playtest
            .play(self.doc.level(), lynx.unwrap_or(ruleset), start, from, host);
    }
}
