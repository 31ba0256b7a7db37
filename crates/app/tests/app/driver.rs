//! A running app, and the ways that a user has of working it.

use std::path::{Path, PathBuf};

use chipwright_app::{App, Launch, Role};
use chipwright_app_core::community::Service;
use chipwright_app_core::{FolderStorage, Store};
use chipwright_level::{Dir, Pack, Replay, Ruleset};
use chipwright_library::read_set;
use chipwright_stand_in::StandIn;
use chipwright_ui::Host;
use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

/// A corridor with water behind the player and the exit ahead.
pub(crate) const CORRIDOR: &str =
    "level: Corridor\ntime: 100\npassword: HALL\nmap:\n  ########\n  ~@..c.SE\n  #......#";

pub(crate) struct Driver {
    pub(crate) harness: Harness<'static, App>,
}

pub(crate) fn pack(levels: &str) -> Pack {
    read_set(
        "test.cwpack",
        format!("chipwright pack 1\n{levels}").as_bytes(),
    )
    .unwrap()
    .value
}

pub(crate) fn launch(role: Role, levels: Option<&str>, ruleset: Ruleset) -> Launch {
    let mut launch = Launch::default();
    (launch.role, launch.ruleset) = (role, Some(ruleset));
    launch.set = levels.map(|levels| (pack(levels), PathBuf::from("test.cwpack")));
    launch
}

/// A start with nothing asked for, and the stand-in as the service.
pub(crate) fn online(server: &StandIn) -> Launch {
    let mut launch = Launch::default();
    launch.service = Service::new(server.address(), Some(&server.mirror()));
    launch
}

pub(crate) fn is_same(a: egui::Rect, b: egui::Rect) -> bool {
    (a.min - b.min).length() + (a.max - b.max).length() < 1.5
}

pub(crate) fn arrow(dir: Dir) -> Key {
    [
        Key::ArrowUp,
        Key::ArrowLeft,
        Key::ArrowDown,
        Key::ArrowRight,
    ][dir as usize]
}

impl Driver {
    /// Starts the app with its store in `home`. Each frame lasts one tick, or three under Steam.
    pub(crate) fn start(home: &Path, launch: Launch) -> Self {
        let tick = if launch.ruleset == Some(Ruleset::Ms) {
            0.055
        } else {
            0.05
        };
        let builder = Harness::builder()
            .with_size([1280.0, 800.0])
            .with_step_dt(tick * 1.0001)
            .with_max_steps(2);
        let store = Store::new(FolderStorage::new(home));
        let mut driver = Self {
            harness: builder
                .build_eframe(|made| App::new(Host::headless(&made.egui_ctx, store), launch)),
        };
        driver.wait(1);
        driver
    }

    pub(crate) fn wait(&mut self, frames: usize) {
        self.harness.run_steps(frames);
    }

    /// Types over the route text.
    pub(crate) fn type_route(&mut self, text: &str) {
        self.click_exact("Route text");
        self.chord(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
        self.wait(3);
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.into()));
        self.wait(3);
    }

    /// Clicks on a cell of the player's board, while it shows the map's top left corner.
    pub(crate) fn click_cell(&mut self, x: f32, y: f32) {
        let board = self.harness.get_by_label_contains("Player at").rect();
        let pos = board.min + egui::vec2(x + 0.5, y + 0.5) * board.width() / 9.0;
        self.harness.hover_at(pos);
        self.harness.drag_at(pos);
        self.harness.drop_at(pos);
    }

    /// Adds an event to the next frame.
    pub(crate) fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
    }

    pub(crate) fn key(&mut self, key: Key, modifiers: Modifiers, pressed: bool) {
        self.send(Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers,
        });
    }

    /// Presses and releases a key within the next frame.
    pub(crate) fn tap(&mut self, key: Key) {
        self.key(key, Modifiers::NONE, true);
        self.key(key, Modifiers::NONE, false);
    }

    /// Taps each key, and leaves time for a move after each.
    pub(crate) fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.tap(key);
            self.wait(5);
        }
    }

    pub(crate) fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.wait(3);
    }

    /// Plays a replay in real time, by tapping its keys on their ticks.
    pub(crate) fn perform(&mut self, replay: &Replay) {
        let ticks_a_frame = replay.ruleset.ticks_per_second() / 20;
        self.tap(Key::Space);
        for frame in 0..=replay.ticks / ticks_a_frame + 15 {
            let keys = replay.input_at(frame * ticks_a_frame).keys();
            Dir::ALL
                .into_iter()
                .filter(|&dir| keys.contains(dir.into()))
                .for_each(|dir| self.tap(arrow(dir)));
            self.wait(1);
        }
    }

    pub(crate) fn click(&mut self, label: &str) {
        let first = self.harness.query_all_by_label_contains(label).next();
        first
            .unwrap_or_else(|| panic!("no {label:?} in {:#?}", self.words()))
            .click();
        self.wait(3);
    }

    /// Clicks the widget whose whole label this is.
    pub(crate) fn click_exact(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.wait(3);
    }

    /// Replaces the text in the field that has the keyboard, and presses Enter.
    pub(crate) fn answer(&mut self, text: &str) {
        self.wait(2);
        self.chord(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
        self.wait(1);
        self.press(&[Key::Enter]);
    }

    /// Right-clicks on a cell of the workbench's map, which is found by the line that names it.
    pub(crate) fn cell_menu(&mut self, x: u8, y: u8) {
        let map = self.harness.get_by_label_contains("Player at").rect();
        let places = (0..24).flat_map(|column| (-2..=2).map(move |row| (column, row)));
        for (column, row) in places {
            let pos = map.left_center()
                + egui::vec2(
                    map.width() * (column as f32 + 0.5) / 24.0,
                    row as f32 * 30.0 + 3.0,
                );
            self.send(Event::PointerMoved(pos));
            self.wait(1);
            if self.shows(&format!("{}  ", chipwright_level::Pos::new(x, y))) {
                for pressed in [true, false] {
                    self.send(Event::PointerButton {
                        pos,
                        button: egui::PointerButton::Secondary,
                        pressed,
                        modifiers: Modifiers::NONE,
                    });
                }
                return self.wait(3);
            }
        }
        panic!("no cell {x},{y} on the map");
    }

    pub(crate) fn route_text(&self) -> String {
        self.harness
            .get_by_label("Route text")
            .value()
            .unwrap_or_default()
    }

    /// Whether anything says `text`, or any of its parts between bars.
    pub(crate) fn shows(&self, text: &str) -> bool {
        text.split('|').any(|part| {
            self.harness
                .query_all_by_label_contains(part)
                .next()
                .is_some()
        })
    }

    #[track_caller]
    pub(crate) fn expect(&self, text: &str) {
        assert!(
            self.shows(text),
            "nothing says {text:?} in {:#?}",
            self.words()
        );
    }

    /// Whether the first thing that says `text` is wholly in view, with no scrolling.
    pub(crate) fn has_in_view(&self, text: &str) -> bool {
        let node = self.harness.query_all_by_label_contains(text).next();
        let rect = node
            .unwrap_or_else(|| panic!("no {text:?} in {:#?}", self.words()))
            .rect();
        let screen = self.harness.ctx.content_rect().expand(0.5);
        self.harness.ctx.viewport(|viewport| {
            let mut widgets = viewport
                .prev_pass
                .widgets
                .layers()
                .flat_map(|(_, widgets)| widgets);
            widgets.any(|widget| is_same(widget.rect, rect) && is_same(widget.interact_rect, rect))
        }) && screen.contains_rect(rect)
    }

    /// Runs frames until a search has had its say.
    #[track_caller]
    pub(crate) fn await_text(&mut self, text: &str) {
        while !self.shows(text) && self.shows("Searching…|Looking for a way…") {
            std::thread::sleep(std::time::Duration::from_millis(30));
            self.wait(1);
        }
        self.expect(text);
    }

    /// Runs frames until something says `text`, which is to come from the stand-in.
    #[track_caller]
    pub(crate) fn await_reply(&mut self, text: &str) {
        for _ in 0..6000 {
            if self.shows(text) {
                return self.wait(2);
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.wait(1);
        }
        self.expect(text);
    }

    fn words(&self) -> Vec<String> {
        use egui_kittest::kittest::NodeT;
        let nodes = self.harness.query_all_by(|_| true);
        nodes
            .filter_map(|node| node.accesskit_node().label().or_else(|| node.value()))
            .collect()
    }
}
