//! The level editor's screen. The edits themselves are in `chipwright-document`.

mod bars;
mod canvas;
mod cell;
mod commands;
mod dialogs;
mod duet;
mod evidence;
mod filing;
mod findings;
mod habits;
mod inquiry;
mod levels;
mod order;
mod overlays;
mod palette;
mod playtest;
mod properties;
mod recovery;
mod report;
mod seeker;
mod side;
mod survey;
mod verdicts;

use std::path::PathBuf;
use std::time::Duration;

use chipwright_document::{Brush, Clip, Document, PackFile};
use chipwright_level::cc1::Tile;
use chipwright_level::cc2::Terrain;
use chipwright_level::{Board, Level, Pack, Pos, Replay, Ruleset};
use chipwright_ui::{Host, IS_WEB, theme};
pub use commands::Editing;
use egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui};

/// How soon to look again at background work. A browser does that work when it looks.
const POLL: Duration = Duration::from_millis(if IS_WEB { 0 } else { 60 });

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

/// The rulesets that a pack of DAT levels is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Ms,
    Lynx,
    Both,
    Steam,
}

/// The editor: one pack, and everything on the screen around it.
pub struct Editor {
    doc: Document,
    home: PackFile,
    keeper: recovery::Keeper,
    habits: habits::Habits,
    target: Target,
    /// The Check switch.
    guard: bool,
    tool: canvas::Tool,
    /// The left and right buttons' tiles, for each game.
    brushes: [[Brush; 2]; 2],
    clip: Option<Clip>,
    canvas: canvas::Canvas,
    overlays: overlays::Overlays,
    side: side::Side,
    search: String,
    /// The level that the list was last scrolled to, and the list's height then.
    listed: Option<(usize, f32)>,
    findings: findings::Findings,
    evidence: evidence::Evidence,
    standings: evidence::Standings,
    dialog: Option<dialogs::Dialog>,
    /// What was put off until the pack is saved.
    after_save: Option<dialogs::Then>,
    trial: Option<playtest::Trial>,
    /// The last playtest from the real start, and the level that it was of.
    last_attempt: Option<(usize, Replay)>,
    /// Buttons that were clicked, to be obeyed on the next frame like keys.
    clicked: Vec<Editing>,
    /// The click or key that closes a menu must do nothing else.
    menu_was_open: bool,
    event: Option<EditorEvent>,
}

impl Editor {
    /// Edits a set at the level with this index, or a new pack. A set with a path is read afresh from it,
    /// and an empty set is a new one that is to be saved there.
    pub fn open(host: &mut Host, set: Option<(Pack, Option<PathBuf>)>, level: usize) -> Self {
        let (doc, home) = PackFile::create(Ruleset::Ms);
        let mut editor = Self {
            doc,
            home,
            keeper: recovery::Keeper::new(),
            habits: Default::default(),
            target: Target::Both,
            guard: false,
            tool: canvas::Tool::Pencil,
            brushes: [
                [Tile::Wall, Tile::Floor].map(Brush::Tile),
                [Terrain::Wall, Terrain::Floor].map(Brush::Terrain),
            ],
            clip: None,
            canvas: Default::default(),
            overlays: Default::default(),
            side: side::Side::Tiles,
            search: String::new(),
            listed: None,
            findings: Default::default(),
            evidence: Default::default(),
            standings: Default::default(),
            dialog: None,
            after_save: None,
            trial: None,
            last_attempt: None,
            clicked: Vec::new(),
            menu_was_open: false,
            event: None,
        };
        editor.recall_habits(host);
        if let Some((pack, path)) = set {
            editor.open_set(pack, path, host);
            editor.doc.go_to(level);
        }
        editor.offer_recovery(host);
        editor
    }

    /// The pack being edited.
    pub fn document(&self) -> &Document {
        &self.doc
    }

    /// The pack's file.
    pub fn home(&self) -> &PackFile {
        &self.home
    }

    /// Where a cell of the map was on the screen in the last frame.
    pub fn cell_rect(&self, pos: Pos) -> Option<Rect> {
        self.canvas.view.map(|view| view.cell(pos))
    }

    /// Whether there is unsaved work.
    pub fn is_dirty(&self) -> bool {
        self.home.is_behind(&self.doc)
    }

    /// Asks what to do with unsaved work. [`EditorEvent::Leave`] follows unless the user stays.
    pub fn ask_to_leave(&mut self) {
        self.trial = None;
        self.clicked.push(Editing::Leave);
    }

    /// Whether the user has yet to answer that question, or is saving in answer to it.
    pub fn is_asking_to_leave(&self) -> bool {
        self.clicked.contains(&Editing::Leave)
            || self.after_save.is_some()
            || matches!(self.dialog, Some(dialogs::Dialog::Unsaved(_)))
    }

    /// Takes this frame's input and fills `ui`.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<EditorEvent> {
        let ctx = ui.ctx().clone();
        self.take_files(host);
        if self.trial.is_none() {
            self.take_commands(&ctx, host);
        }
        if self.trial.is_some() {
            self.show_trial(ui, host);
        } else {
            self.show_panels(ui, host);
            self.gather_evidence(&ctx);
        }
        self.menu_was_open = ctx.any_popup_open();
        self.show_dialog(&ctx, host);
        self.keep_safe(&ctx, host);
        self.remember_habits(host);
        if !self.clicked.is_empty() {
            ctx.request_repaint();
        }
        self.event.take()
    }

    fn show_panels(&mut self, ui: &mut Ui, host: &mut Host) {
        let panel = |x, y| {
            Frame::new()
                .fill(theme::PANEL)
                .inner_margin(Margin::symmetric(x, y))
        };
        let roomy = ui.available_width() >= 1600.0;
        Panel::top("editor bar")
            .frame(theme::bar())
            .show(ui, |ui| self.show_top_bar(ui, host));
        Panel::bottom("editor status")
            .frame(panel(12, 4))
            .show(ui, |ui| self.show_status(ui));
        Panel::left("editor levels")
            .frame(panel(10, 6))
            .resizable(false)
            .exact_size(if roomy { 290.0 } else { 236.0 })
            .show(ui, |ui| self.show_levels(ui));
        Panel::right("editor side")
            .frame(panel(10, 8))
            .resizable(false)
            .exact_size(if roomy { 380.0 } else { 306.0 })
            .show(ui, |ui| self.show_side(ui, host));
        Panel::bottom(if roomy {
            "roomy editor report"
        } else {
            "editor report"
        })
        .frame(panel(10, 6))
        .resizable(true)
        .size_range(90.0..=ui.available_height() * 0.6)
        .default_size(if roomy { 190.0 } else { 126.0 })
        .show(ui, |ui| self.show_report(ui, host));
        Panel::left("editor tools")
            .frame(panel(5, 6))
            .resizable(false)
            .exact_size(46.0)
            .show(ui, |ui| self.show_tools(ui, host));
        CentralPanel::no_frame().show(ui, |ui| self.show_canvas(ui, host));
    }

    fn rulesets_for(&self, level: &Level) -> &'static [Ruleset] {
        let pedantic = self.doc.pack().ruleset == Ruleset::LynxPedantic;
        match (&level.board, self.target, pedantic) {
            (Board::Cc2(_), ..) | (_, Target::Steam, _) => &[Ruleset::Steam],
            (_, Target::Ms, _) => &[Ruleset::Ms],
            (_, Target::Lynx, false) => &[Ruleset::Lynx],
            (_, Target::Lynx, true) => &[Ruleset::LynxPedantic],
            (_, Target::Both, false) => &[Ruleset::Ms, Ruleset::Lynx],
            (_, Target::Both, true) => &[Ruleset::Ms, Ruleset::LynxPedantic],
        }
    }

    /// The rulesets under which the current level is checked.
    fn rulesets(&self) -> &'static [Ruleset] {
        self.rulesets_for(self.doc.level())
    }

    fn game(&self) -> usize {
        matches!(self.doc.level().board, Board::Cc2(_)).into()
    }

    fn brushes(&self) -> [Brush; 2] {
        self.brushes[self.game()]
    }

    fn brushes_mut(&mut self) -> &mut [Brush; 2] {
        &mut self.brushes[self.game()]
    }
}
