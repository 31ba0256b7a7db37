//! Everything that a key, a menu or a button can ask the editor to do.

use chipwright_level::{Pack, Pos, Replay, Ruleset};
use chipwright_ui::keys::Command;
use chipwright_ui::widgets::Action;
use chipwright_ui::{Host, Icon};
use egui::Ui;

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

/// What the editor asks of the app around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum EditorEvent {
    /// The user is done, and nothing is left unsaved that they want.
    Leave,
    /// Open the player on the pack as it stands.
    Play {
        /// The pack.
        pack: Pack,
        /// The level's index.
        level: usize,
    },
    /// Open the workbench on the pack as it stands.
    Route {
        /// The pack.
        pack: Pack,
        /// The level's index.
        level: usize,
        /// The rules.
        ruleset: Ruleset,
        /// A run to start from.
        replay: Option<Replay>,
    },
}

/// What a panel asks of the editor.
pub(crate) enum Request {
    /// The same as pressing the command's key.
    Command(Editing),
    /// Mark a cell, and bring it into view.
    PointOut(Pos),
    /// Play a replay, or stop it at a tick.
    Watch(Ruleset, Replay, Option<u32>),
    /// Open the workbench, perhaps on a run.
    Workbench(Option<Replay>),
}

/// The requests of one frame.
#[derive(Default)]
pub(crate) struct Requests(pub(crate) Vec<Request>);

impl Requests {
    /// A button that does the same as the command's key, and shows that key.
    pub(crate) fn button(
        &mut self,
        ui: &mut Ui,
        host: &Host,
        action: Action<'_>,
        command: Editing,
    ) {
        if ui.add(action.key(host.shortcut(command))).clicked() {
            self.0.push(Request::Command(command));
        }
    }

    /// Such a button with only an icon.
    pub(crate) fn tool(&mut self, ui: &mut Ui, host: &Host, icon: Icon, command: Editing) {
        self.button(ui, host, Action::tool(icon, command.spec().label), command);
    }
}
