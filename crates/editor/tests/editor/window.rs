//! An editor in a window of 1280 by 720, with a mouse and a keyboard.

use std::path::Path;
use std::time::{Duration, Instant};

use chipwright_app_core::{MemoryStorage, Storage, Store};
use chipwright_editor::{Editor, EditorEvent};
use chipwright_level::cc1::Stack;
use chipwright_level::{Board, Level, Pack, Pos};
use chipwright_library::{open_set, read_set};
use chipwright_ui::Host;
use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

#[derive(Default)]
pub(crate) struct Screen {
    open: Option<(Host, Editor)>,
    pub(crate) left: bool,
}

pub(crate) struct Window(pub(crate) Harness<'static, Screen>);

impl Window {
    pub(crate) fn new(
        storage: &(impl Storage + Clone + 'static),
        set: Option<(Pack, Option<&Path>)>,
    ) -> Self {
        let (storage, mut set) = (
            storage.clone(),
            set.map(|(pack, path)| (pack, path.map(Path::to_owned))),
        );
        let show = move |ui: &mut egui::Ui, screen: &mut Screen| {
            let Some((host, editor)) = &mut screen.open else {
                // The theme's fonts take effect on the next frame.
                let mut host = Host::headless(ui.ctx(), Store::new(storage.clone()));
                let editor = Editor::open(&mut host, set.take(), 0);
                screen.open = Some((host, editor));
                return;
            };
            host.begin_frame(ui.ctx());
            screen.left |= matches!(editor.show(ui, host), Some(EditorEvent::Leave));
            host.end_frame(ui.ctx());
        };
        let builder = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.05);
        let mut window = Self(builder.build_ui_state(show, Screen::default()));
        window.wait(3);
        window
    }

    pub(crate) fn blank() -> Self {
        Self::new(&MemoryStorage::default(), None)
    }

    /// Editing a text pack, given without its first line.
    pub(crate) fn with_text(entries: &str) -> Self {
        let pack = read_set("test", format!("chipwright pack 1\n{entries}").as_bytes())
            .unwrap()
            .value;
        Self::new(&MemoryStorage::default(), Some((pack, None)))
    }

    pub(crate) fn with_file(storage: &(impl Storage + Clone + 'static), path: &Path) -> Self {
        Self::new(storage, Some((open_set(path).unwrap().value, Some(path))))
    }

    pub(crate) fn editor(&self) -> &Editor {
        &self.0.state().open.as_ref().unwrap().1
    }

    pub(crate) fn level(&self) -> &Level {
        self.editor().document().level()
    }

    pub(crate) fn stack(&self, x: u8, y: u8) -> Stack {
        let Board::Cc1(board) = &self.level().board else {
            panic!("not a DAT level")
        };
        board.stack(Pos::new(x, y)).unwrap()
    }

    pub(crate) fn wait(&mut self, frames: usize) {
        self.0.run_steps(frames);
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) {
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(60) {
            if self.shows(text) {
                return;
            }
            self.0.step();
        }
        panic!("`{text}` never showed");
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).next().unwrap().click();
        self.wait(4);
    }

    #[track_caller]
    pub(crate) fn click_part(&mut self, text: &str) {
        self.0
            .get_all_by_label_contains(text)
            .next()
            .unwrap()
            .click();
        self.wait(4);
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.wait(4);
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// Replaces the text of the field that has the focus.
    pub(crate) fn retype(&mut self, text: &str) {
        self.press(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.wait(2);
    }

    /// Finds a tile in the palette and takes it.
    pub(crate) fn pick(&mut self, name: &str) {
        self.click("Search tiles");
        self.retype(name);
        self.click(name);
    }

    pub(crate) fn stroke_with(&mut self, modifiers: Modifiers, cells: &[(u8, u8)]) {
        let points: Vec<_> = cells
            .iter()
            .map(|&(x, y)| self.editor().cell_rect(Pos::new(x, y)).unwrap().center())
            .collect();
        self.drag(modifiers, &points);
    }

    pub(crate) fn drag(&mut self, modifiers: Modifiers, points: &[egui::Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        };
        self.0.event(Event::PointerMoved(points[0]));
        self.0.event(button(points[0], true));
        points
            .iter()
            .for_each(|&point| self.0.event(Event::PointerMoved(point)));
        self.0.event(button(points[points.len() - 1], false));
        self.wait(2);
    }

    pub(crate) fn stroke(&mut self, cells: &[(u8, u8)]) {
        self.stroke_with(Modifiers::NONE, cells);
    }

    pub(crate) fn place(&mut self, name: &str, x: u8, y: u8) {
        self.pick(name);
        self.stroke(&[(x, y)]);
    }

    /// Answers the file dialog.
    pub(crate) fn choose_file(&mut self, path: &Path) {
        self.click("File name or path");
        self.retype(path.to_str().unwrap());
        self.key(Key::Enter);
    }
}
