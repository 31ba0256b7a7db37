//! The frame around the screens: which one shows, and the way from each to the others.

mod arrivals;

use std::path::{Path, PathBuf};
use std::time::Duration;

use chipwright_app_core::{KeptSet, OpenSet};
use chipwright_editor::{Editor, EditorEvent, UnsavedPack};
use chipwright_level::{Pack, Ruleset};
use chipwright_ui::{Batch, Host, IS_WEB, Picked, theme, widgets};
use egui::{Align2, Context, Event, LayerId, Ui, ViewportCommand};

use crate::editing::{DRAFT, EditorScreen};
use crate::fetching::Fetching;
use crate::levels::LevelList;
use crate::library::Library;
use crate::opening::{self, BACKUP, OPEN};
use crate::packs::Packs;
use crate::player::Player;
use crate::request::{Anywhere, Handover, Request, Screen};
use crate::settings::{SettingsDialog, TILES};
use crate::workbench::WorkbenchScreen;
use crate::{Launch, Role, unsaved_packs};

enum Showing {
    Library(Box<Library>),
    Packs(Packs),
    Levels(LevelList),
    Player,
    Workbench(Box<WorkbenchScreen>),
    Editor,
}

/// The whole app.
pub struct App {
    host: Host,
    set: OpenSet,
    showing: Showing,
    /// Kept while other screens show, so that a look at the level list costs no run.
    player: Option<Player>,
    /// Kept while its pack is tried in the player or the workbench.
    editor: Option<EditorScreen>,
    settings: Option<SettingsDialog>,
    fetching: Fetching,
    /// The editor's unsaved work, while the user has yet to be told of it.
    unsaved_packs: Vec<UnsavedPack>,
    was_hidden: bool,
}

impl App {
    /// The app, as `launch` says.
    pub fn new(mut host: Host, launch: Launch) -> Self {
        opening::remembered_tileset(&mut host);
        if let (Some(file), Some((pack, _))) = (launch.linked, &launch.set) {
            KeptSet::keep(host.profile.store(), &[file], pack);
        }
        launch
            .warnings
            .into_iter()
            .for_each(|warning| host.warn(warning));
        let named = launch
            .set
            .and_then(|(pack, source)| opening::adopt(&mut host, pack, &source));
        let is_named = named.is_some();
        let mut set = named.unwrap_or_else(|| opening::last(&mut host));
        set.choose(launch.level, launch.ruleset, launch.mouse_timing);
        launch
            .solutions
            .into_iter()
            .for_each(|solutions| set.add_solutions(solutions));

        let mut app = Self {
            // The editor tells of them itself.
            unsaved_packs: if launch.role == Role::Edit {
                Vec::new()
            } else {
                UnsavedPack::all(&mut host)
            },
            fetching: Fetching::new(launch.service),
            host,
            set,
            showing: Showing::Player,
            player: None,
            editor: None,
            settings: None,
            was_hidden: false,
        };
        match launch.role {
            Role::Play => drop(app.play()),
            Role::Watch => {
                let (player, host) = app.play();
                player.watch(host);
            }
            Role::Route => app.route(None),
            Role::Edit if is_named => app.edit(),
            Role::Edit => app.edit_new(launch.new_set),
        }
        app
    }

    /// Shows the current level in the player, going on with the run there if there is one.
    fn play(&mut self) -> (&mut Player, &mut Host) {
        self.show(Showing::Player);
        self.player.take_if(|player| !player.is_at(&self.set));
        (
            self.player
                .get_or_insert_with(|| Player::new(&mut self.host, &self.set)),
            &mut self.host,
        )
    }

    fn route(&mut self, handover: Option<Handover>) {
        self.leave();
        self.showing = Showing::Workbench(Box::new(WorkbenchScreen::new(
            &mut self.host,
            &self.set,
            handover,
        )));
    }

    /// Edits the current set, or goes back to the editor that it came from.
    fn edit(&mut self) {
        if self.editor.is_some() && self.set.file_name() == DRAFT {
            return self.show(Showing::Editor);
        }
        // A set in the store is edited as a copy, and is not the file of its name in some folder.
        let is_kept = KeptSet::of(self.host.profile.store(), self.set.source()).is_some();
        let name = (IS_WEB || !is_kept).then(|| self.set.file_name().into());
        let (set, level) = (
            (self.set.pack().clone(), self.set.path().or(name)),
            self.set.index(),
        );
        self.start_editor(|host| Editor::open(host, Some(set), level));
    }

    fn edit_new(&mut self, path: Option<PathBuf>) {
        let set = path.map(|path| (Pack::new(Ruleset::Ms), Some(path)));
        self.start_editor(|host| Editor::open(host, set, 0));
    }

    fn start_editor(&mut self, open: impl FnOnce(&mut Host) -> Editor) {
        self.show(Showing::Editor);
        if self
            .editor
            .as_ref()
            .is_some_and(|old| old.editor.is_dirty())
        {
            let news = "This pack has unsaved changes. Save it or leave it before editing another.";
            return self.host.say(news);
        }
        self.editor = Some(EditorScreen {
            editor: Box::new(open(&mut self.host)),
            closing: false,
        });
    }

    fn obey_editor(&mut self, ctx: &Context, event: EditorEvent) {
        match event {
            EditorEvent::Leave => {
                let Some(screen) = self.editor.take() else {
                    return;
                };
                self.grant(ctx, Request::Show(Screen::Library));
                if screen.closing {
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                } else if let Some(path) = screen.editor.home().path() {
                    self.open(Batch::new([Picked::Path(path.into())]));
                }
            }
            EditorEvent::Play { pack, level } => {
                self.take_draft(pack, level);
                self.play();
            }
            EditorEvent::Route {
                pack,
                level,
                ruleset,
                replay,
            } => {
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

    /// Saves what can be saved, and holds the window open while the editor has unsaved work.
    fn close(&mut self, ctx: &Context) {
        self.leave();
        if let Some(screen) = self.editor.as_mut().filter(|it| it.editor.is_dirty()) {
            for command in [
                ViewportCommand::CancelClose,
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
            ] {
                ctx.send_viewport_cmd(command);
            }
            screen.closing = true;
            screen.editor.ask_to_leave();
            self.showing = Showing::Editor;
            ctx.request_repaint();
        }
    }

    /// Brings the screen into line after a change of level or rules.
    fn follow(&mut self) {
        match &mut self.showing {
            Showing::Workbench(workbench) => workbench.follow(&mut self.host, &self.set),
            _ => drop(self.play()),
        }
    }

    fn show(&mut self, showing: Showing) {
        self.leave();
        self.showing = showing;
    }

    /// Ends what cannot go on without its screen, and saves the rest.
    fn leave(&mut self) {
        if let Showing::Workbench(workbench) = &mut self.showing {
            workbench.wind_up();
        }
        self.put_away();
    }

    /// Saves whatever is unsaved, and stops the clock.
    fn put_away(&mut self) {
        if let Some(player) = &mut self.player {
            player.suspend(&mut self.host);
        }
        if let Showing::Workbench(workbench) = &mut self.showing {
            workbench.save(&mut self.host);
        }
        if let Some(screen) = &mut self.editor {
            screen.editor.keep_recovery(&mut self.host);
        }
    }

    fn grant(&mut self, ctx: &Context, request: Request) {
        match request {
            Request::Anywhere(command) => self.perform(ctx, command),
            Request::Show(Screen::Library) => self.show_library(),
            Request::Show(Screen::Packs) => {
                self.fetching.reload(&mut self.host);
                self.show(Showing::Packs(Packs::new()));
            }
            Request::OpenKept(kept) => self.open_kept(&kept),
            Request::Recover(pack) => self.start_editor(|host| Editor::recover(host, &pack)),
            Request::Show(Screen::Levels) => {
                self.host.profile.refresh();
                self.show(Showing::Levels(LevelList::new()));
            }
            Request::Open(file) => self.open(Batch::new([file])),
            Request::Play(index) => {
                self.set.go_to(index);
                self.play();
            }
            Request::Rules((ruleset, timing)) => {
                self.set.set_ruleset(ruleset);
                self.set.set_mouse_timing(timing);
                self.follow();
            }
            Request::Level(index) => {
                let before = self.set.index();
                self.set.go_to(index);
                if self.set.index() != before {
                    self.follow();
                }
            }
            Request::PlayOn(route) => {
                self.set.set_mouse_timing(route.start.mouse_timing);
                self.play().0.continue_from(&route)
            }
            Request::Route(handover) => self.route(handover),
            Request::Edit => self.edit(),
            Request::NewSet => self.edit_new(None),
            Request::FromEditor(event) => self.obey_editor(ctx, *event),
        }
        ctx.request_repaint();
    }

    fn perform(&mut self, ctx: &Context, command: Anywhere) {
        match command {
            Anywhere::Open => {
                self.put_away();
                self.host.files.open(OPEN);
            }
            Anywhere::Settings => {
                // A backup that is made there has everything.
                self.put_away();
                self.settings = Some(SettingsDialog::default());
            }
            Anywhere::FullScreen | Anywhere::Quit if IS_WEB => {}
            Anywhere::FullScreen => {
                let full = ctx.input(|input| input.viewport().fullscreen == Some(true));
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!full));
            }
            Anywhere::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    fn show_library(&mut self) {
        self.leave();
        self.showing = Showing::Library(Box::new(Library::new(&mut self.host)));
    }
}

impl eframe::App for App {
    /// A minimised window or a hidden page gets only this, and no `ui`.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        let window = ctx.input(|input| input.viewport().clone());
        let is_hidden = window.visible() == Some(false);
        if window.close_requested() {
            self.close(ctx);
        } else if is_hidden && !self.was_hidden {
            self.put_away();
        }
        if is_hidden && let Showing::Workbench(workbench) = &mut self.showing {
            workbench.work_unseen(ctx, &mut self.host);
        }
        self.was_hidden = is_hidden;
    }

    /// Cmd+Q asks nothing first. Unsaved edits are left in their recovery copy.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.leave();
    }

    /// All the notice that a page gets of being closed. It also comes when the page loses the focus.
    fn save(&mut self, _: &mut dyn eframe::Storage) {
        if chipwright_ui::is_page_closing() {
            self.leave();
        } else {
            self.put_away();
        }
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::MAX
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        self.host.begin_frame(&ctx);

        let is_watched = matches!(self.showing, Showing::Packs(_));
        if let Some(download) = self
            .fetching
            .poll(&ctx, &mut self.host, &mut self.set, is_watched)
        {
            self.take_download(download);
        }

        let host = &mut self.host;
        let mut requests = match (&mut self.showing, &mut self.player) {
            (Showing::Library(library), _) => library.show(ui, host),
            (Showing::Packs(packs), _) => packs.show(ui, host, &mut self.fetching),
            (Showing::Levels(list), _) => list.show(ui, host, &mut self.set, &mut self.fetching),
            (Showing::Player, Some(player)) => player.show(ui, host, &self.set),
            (Showing::Workbench(workbench), _) => workbench.show(ui, host, &self.set),
            (Showing::Editor, _) => {
                let event = self
                    .editor
                    .as_mut()
                    .and_then(|screen| screen.show(ui, host));
                Vec::from_iter(event.map(Box::new).map(Request::FromEditor))
            }
            (Showing::Player, None) => vec![Request::Play(self.set.index())],
        };
        requests.extend(host.keys().take(&ctx).into_iter().map(Request::Anywhere));
        self.settings.take_if(|settings| settings.show(&ctx, host));
        if let Some(sheet) = host.files.take(TILES) {
            opening::tileset(host, &sheet);
        }
        requests.extend(host.files.take(OPEN).map(Request::Open));
        requests.extend(unsaved_packs::offer(&ctx, host, &mut self.unsaved_packs));
        if let Some(backup) = host.files.take(BACKUP) {
            self.restore(&backup);
        }
        if let Some(batch) = self.host.files.take_batch() {
            self.open(batch);
            ctx.request_repaint();
        }
        for request in requests {
            self.grant(&ctx, request);
        }
        if ctx.input(|input| input.events.contains(&Event::WindowFocused(false))) {
            self.put_away();
        }
        invite_drop(&ctx);
        self.host.end_frame(&ctx);
    }

    fn raw_input_hook(&mut self, _: &Context, input: &mut egui::RawInput) {
        self.host.poll(input);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

/// Dims the window while a file is dragged over it.
fn invite_drop(ctx: &Context) {
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter =
            ctx.layer_painter(LayerId::new(egui::Order::Tooltip, egui::Id::unique("drop")));
        painter.rect_filled(ctx.content_rect(), 0, theme::BACKDROP.gamma_multiply(0.85));
        widgets::paint_bold(
            &painter,
            ctx.content_rect().center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            40.0,
            theme::ACCENT,
        );
    }
}
