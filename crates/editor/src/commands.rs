//! Everything that a key, a menu or a button can ask the editor to do.

use chipwright_document::{Clip, Symmetry, draw};
use chipwright_level::{Pos, Ruleset};
use chipwright_ui::Host;
use egui::{Context, Event};

use crate::canvas::Tool;
use crate::dialogs::{Dialog, Then};
use crate::{Editor, EditorEvent};

/// What the system's clipboard holds while ours has cells. It must hold something for Ctrl+V to be heard.
const CELLS_ON_CLIPBOARD: &str = "chipwright cells";

chipwright_ui::commands! {
    /// What can be done in the editor.
    pub enum Editing in "Editor" {
        Pencil = "Pencil", "B Ctrl+P";
        Line = "Line", "L Ctrl+L";
        Outline = "Outline", "O Ctrl+R";
        Box = "Filled box", "U Ctrl+B";
        Fill = "Flood fill", "G Ctrl+F";
        Path = "Path", "P Ctrl+M";
        Select = "Select a box", "M";
        Similar = "Select similar", "W";
        Connect = "Connect a button", "T Ctrl+T";
        Inspect = "Inspect a cell", "I Ctrl+I";
        TurnLeft = "Rotate left", "Comma";
        TurnRight = "Rotate right", "Period";
        Mirror = "Mirror left to right", "H";
        Flip = "Mirror top to bottom", "Shift+H";
        SwapBrushes = "Swap the two tiles", "X";
        Undo = "Undo", "Ctrl+Z";
        Redo = "Redo", "Ctrl+Shift+Z Ctrl+Y";
        Cut = "Cut", "Ctrl+X";
        Copy = "Copy", "Ctrl+C";
        Paste = "Paste", "Ctrl+V";
        Clear = "Clear the selection", "Delete Backspace";
        SelectAll = "Select all", "Ctrl+A";
        NudgeUp = "Move the selection up", "Up";
        NudgeDown = "Move the selection down", "Down";
        NudgeLeft = "Move the selection left", "Left";
        NudgeRight = "Move the selection right", "Right";
        Order = "Monster and connection order", "K Ctrl+K";
        FlipToggles = "Flip the toggle walls", "Ctrl+G";
        Fit = "Fit to the window", "Ctrl+0 0";
        ZoomIn = "Zoom in", "Equals Plus Shift+Plus";
        ZoomOut = "Zoom out", "Minus";
        NextLevel = "Next level", "PageDown";
        PreviousLevel = "Previous level", "PageUp";
        AddLevel = "Add a level", "";
        DuplicateLevel = "Duplicate the level", "";
        DeleteLevel = "Delete the level", "";
        CopyLevel = "Copy the level, for another pack", "";
        LevelUp = "Move the level up", "Shift+PageUp";
        LevelDown = "Move the level down", "Shift+PageDown";
        PackProperties = "Pack properties", "";
        CheckPack = "Check the pack", "Ctrl+E";
        TestMs = "Playtest in MS", "F6";
        TestLynx = "Playtest in Lynx", "F7";
        TestSteam = "Playtest in Steam", "F8";
        CursorMs = "MS from the cursor", "Shift+F6";
        CursorLynx = "Lynx from the cursor", "Shift+F7";
        CursorSteam = "Steam from the cursor", "Shift+F8";
        SideBySide = "MS beside Lynx", "F9";
        WayRound = "Look for a win that skips the selection", "";
        OpenPlayer = "Open in the player", "";
        OpenWorkbench = "Open in the workbench", "F10";
        NewCc1 = "New pack for MS and Lynx", "Ctrl+N";
        NewCc2 = "New pack for Steam", "";
        Open = "Open", "Ctrl+O";
        Save = "Save", "Ctrl+S";
        SaveAs = "Save as", "Ctrl+Shift+S";
        ImportLevels = "Add the levels of another pack", "";
        ImportSolutions = "Import solutions", "";
        ExportMs = "Export MS solutions as TWS", "";
        ExportLynx = "Export Lynx solutions as TWS", "";
        Help = "Mouse and keys", "F1";
        Escape = "Deselect, or end the playtest", "Escape";
        Leave = "Leave the editor", "Shift+Escape Ctrl+W";
    }
}

impl Editor {
    /// Obeys this frame's keys, and the buttons clicked on the last.
    pub(crate) fn take_commands(&mut self, ctx: &Context, host: &mut Host) {
        let mut commands = std::mem::take(&mut self.clicked);
        // A key in mid-stroke would change the level under the stroke.
        if !self.canvas.is_dragging() && !self.menu_was_open {
            commands.extend(host.keys().take::<Editing>(ctx));
            let pasted = ctx.input(|input| {
                input.events.iter().find_map(|event| {
                    if let Event::Paste(text) = event {
                        Some(text.clone())
                    } else {
                        None
                    }
                })
            });
            match pasted.filter(|_| !chipwright_ui::keys::keyboard_is_busy(ctx)) {
                Some(text) if text.starts_with("chipwright pack") => self.add_levels_from(
                    chipwright_library::read_set("the clipboard", text.as_bytes()),
                    host,
                ),
                Some(_) if !commands.contains(&Editing::Paste) => commands.push(Editing::Paste),
                _ => {}
            }
        }
        for command in commands {
            self.obey(command, ctx, host);
        }
    }

    fn obey(&mut self, command: Editing, ctx: &Context, host: &mut Host) {
        use Editing::*;
        self.doc.finish();
        let current = self.doc.current();
        match command {
            Pencil | Line | Outline | Box | Fill | Path | Select | Similar | Connect | Inspect => {
                self.choose_tool(Tool::of(command))
            }
            TurnLeft => self.turn(Symmetry::LEFT, host),
            TurnRight => self.turn(Symmetry::RIGHT, host),
            Mirror => self.turn(Symmetry::MIRROR, host),
            Flip => self.turn(Symmetry::FLIP, host),
            SwapBrushes => self.brushes_mut().swap(0, 1),
            Undo => self.doc.undo(),
            Redo => self.doc.redo(),
            Cut | Copy | WayRound if self.doc.selection().is_empty() => {
                host.say("Select some cells first.")
            }
            Cut | Copy => {
                self.clip = Some(Clip::new(self.doc.level(), self.doc.selection()));
                ctx.copy_text(CELLS_ON_CLIPBOARD.into());
                if command == Cut {
                    self.doc.clear_selected();
                }
            }
            Paste => self.paste(host),
            Clear => self.doc.clear_selected(),
            SelectAll => {
                self.choose_tool(Tool::Select);
                self.doc.select(self.doc.level().size().cells().collect());
            }
            NudgeUp => self.doc.shift_selected(0, -1),
            NudgeDown => self.doc.shift_selected(0, 1),
            NudgeLeft => self.doc.shift_selected(-1, 0),
            NudgeRight => self.doc.shift_selected(1, 0),
            Order => self.side = crate::side::Side::Order,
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
            CopyLevel => {
                ctx.copy_text(self.doc.level_as_text());
                host.say("Copied. Open another pack and paste to add the level to it.");
            }
            LevelUp => self.doc.move_level(current, current.saturating_sub(1)),
            LevelDown => self.doc.move_level(current, current + 1),
            PackProperties => self.dialog = Some(Dialog::Pack),
            CheckPack => self.check_pack(),
            TestMs => self.playtest(Ruleset::Ms, None, host),
            TestLynx => self.playtest(Ruleset::Lynx, None, host),
            TestSteam => self.playtest(Ruleset::Steam, None, host),
            CursorMs => self.playtest(Ruleset::Ms, self.canvas.last_cell, host),
            CursorLynx => self.playtest(Ruleset::Lynx, self.canvas.last_cell, host),
            CursorSteam => self.playtest(Ruleset::Steam, self.canvas.last_cell, host),
            SideBySide => self.run_side_by_side(host),
            WayRound => self.seek_way_round(),
            OpenPlayer => {
                self.event = Some(EditorEvent::Play {
                    pack: self.doc.pack().clone(),
                    level: current,
                })
            }
            OpenWorkbench => {
                let ruleset = self.rulesets()[0];
                let replay = self
                    .doc
                    .level()
                    .solutions
                    .iter()
                    .find(|replay| replay.ruleset == ruleset)
                    .cloned();
                self.open_workbench(ruleset, replay);
            }
            NewCc1 => self.after_asking(Then::New(Ruleset::Ms), host),
            NewCc2 => self.after_asking(Then::New(Ruleset::Steam), host),
            Open => host.files.open(crate::filing::OPEN),
            Save => {
                self.after_save = None;
                self.save(host);
            }
            SaveAs => (self.after_save, self.dialog) = (None, Some(Dialog::SaveAs)),
            ImportLevels => host.files.open(crate::filing::IMPORT_LEVELS),
            ImportSolutions => host.files.open(crate::filing::IMPORT_SOLUTIONS),
            ExportMs => self.export_tws(Ruleset::Ms, host),
            ExportLynx => self.export_tws(Ruleset::Lynx, host),
            Help => self.dialog = Some(Dialog::Help),
            Escape => {
                self.canvas.marked = None;
                self.doc.select(Default::default());
            }
            Leave => self.after_asking(Then::Leave, host),
        }
        self.doc.finish();
    }

    pub(crate) fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.canvas.marked = None;
        if !matches!(tool, Tool::Select | Tool::Similar) {
            self.doc.select(Default::default());
        }
        if tool == Tool::Inspect {
            self.side = crate::side::Side::Cell;
        }
    }

    /// Turns the selection, or else the first tile.
    fn turn(&mut self, by: Symmetry, host: &mut Host) {
        if self.doc.selection().is_empty() {
            let brush = &mut self.brushes_mut()[0];
            *brush = brush.turned(by);
        } else if let Err(error) = self.doc.turn_selected(by) {
            host.warn(error.to_string());
        } else if matches!(by, Symmetry::MIRROR | Symmetry::FLIP) {
            host.say("Mirrored. Bugs, paramecia, gliders and fireballs still turn their own way, and teleports keep to reading order, so the level may play differently.");
        }
    }

    fn paste(&mut self, host: &mut Host) {
        let Some(clip) = &self.clip else {
            return host.say("Copy some cells first.");
        };
        let before = self.doc.level().clone();
        match self
            .doc
            .paste(clip, self.canvas.last_cell.unwrap_or(Pos::new(0, 0)))
        {
            Err(error) => host.warn(error.to_string()),
            Ok(()) if self.refuses(&before, self.doc.level(), host) => self.doc.undo(),
            Ok(()) => self.tool = Tool::Select,
        }
    }
}
