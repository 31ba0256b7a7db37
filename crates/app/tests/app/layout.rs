//! Every screen at every size: no control lies on another, and none is out of reach.

use chipwright_app::Role;
use chipwright_app_core::{FolderStorage, Profile, Store, TouchStyle};
use chipwright_level::Ruleset::{self, Ms, Steam};
use egui::{Key, Modifiers, Rect, Role as Kind, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::{TempDir, tempdir};

use crate::driver::{Driver, is_same, launch};

const HINT: &str = "Green buttons flip toggle walls, and blue ones turn tanks. Blocks hide things, good and bad: find boots before you near fire.";

fn start(size: [f32; 2], zoom: u16, touch: TouchStyle, ruleset: Ruleset) -> (Driver, TempDir) {
    let home = tempdir().unwrap();
    Profile::new(Store::new(FolderStorage::new(home.path())))
        .change_settings(|settings| (settings.zoom, settings.touch) = (zoom, touch));
    let levels = format!(
        "level: A Title of Middling Length\ntime: 100\npassword: HALL\nhint: {HINT}\nmap: @?rcSE\nsolution ms: 5R\nlevel: Two\nmap: @E"
    );
    let mut app = Driver::start(home.path(), launch(Role::Play, Some(&levels), ruleset));
    app.wait(2);
    app.harness
        .set_size(egui::Vec2::from(size) * 100.0 / f32::from(zoom));
    app.wait(3);
    (app, home)
}

struct Placed {
    name: String,
    kind: Kind,
    rect: Rect,
    /// The part that is not clipped away.
    seen: Rect,
    layer: egui::LayerId,
}

fn placed(app: &Driver) -> Vec<Placed> {
    let widgets: Vec<_> = app.harness.ctx.viewport(|viewport| {
        let layers = viewport.prev_pass.widgets.layers();
        layers.flat_map(|(_, widgets)| widgets.to_vec()).collect()
    });
    let place = |node: egui_kittest::Node<'_>| {
        let (kind, label) = (node.accesskit_node().role(), node.accesskit_node().label());
        let is_part = label.is_some() || matches!(kind, Kind::Label | Kind::ScrollBar);
        let rect =
            (is_part && node.accesskit_node().bounding_box().is_some()).then(|| node.rect())?;
        let widget = widgets.iter().rfind(|widget| is_same(widget.rect, rect))?;
        let name = label.or(node.value()).unwrap_or_default();
        Some(Placed {
            name,
            kind,
            rect,
            seen: widget.interact_rect,
            layer: widget.layer_id,
        })
    };
    let parts = app.harness.query_all_by(|_| true).filter_map(place);
    parts
        .filter(|part| {
            part.rect.is_positive()
                && !matches!(part.kind, Kind::Window | Kind::Dialog | Kind::Splitter)
        })
        .collect()
}

/// What is wrong with the frame on the screen.
fn faults(app: &Driver) -> Vec<String> {
    let (screen, parts) = (app.harness.ctx.content_rect().expand(1.0), placed(app));
    let mut faults = Vec::new();
    for (nth, part) in parts.iter().enumerate() {
        let (name, rect, seen) = (&part.name, part.rect, part.seen.intersect(screen));
        let scrolls = |bar: &Placed| {
            let is_usable = screen.contains_rect(bar.rect) && bar.rect.height() >= 24.0;
            bar.kind == Kind::ScrollBar
                && bar.layer == part.layer
                && bar.rect.right() >= rect.right()
                && is_usable
        };
        let is_cut_across = seen.width() < rect.width() - 1.5;
        let is_cut_down = seen.height() < rect.height() - 1.5 && !parts.iter().any(scrolls);
        if is_cut_across || is_cut_down {
            faults.push(format!("{name:?} at {rect:?} is cut off"));
        }
        for other in parts[nth + 1..]
            .iter()
            .filter(|other| other.layer == part.layer)
        {
            // A branch's row has its ghost button inside it.
            let is_nested = other.name.ends_with("as a ghost");
            if seen
                .shrink(1.0)
                .intersect(other.seen.shrink(1.0))
                .is_positive()
                && !is_nested
            {
                faults.push(format!("{name:?} at {rect:?} overlaps {:?}", other.name));
            }
        }
    }
    faults
}

struct Tour {
    app: Driver,
    faults: Vec<String>,
}

impl Tour {
    fn look(&mut self, place: &str) {
        self.app.wait(3);
        let found = faults(&self.app).into_iter();
        self.faults
            .extend(found.map(|fault| format!("{place}: {fault}")));
    }

    fn press(&mut self, modifiers: Modifiers, key: Key, place: &str) {
        self.app.harness.key_press_modifiers(modifiers, key);
        self.look(place);
    }

    fn key(&mut self, key: Key, place: &str) {
        self.press(Modifiers::NONE, key, place);
    }

    /// Clicks each of these that the screen has at this size. A menu is closed again.
    fn visit(&mut self, labels: &[&str]) {
        for label in labels {
            let found = self.app.harness.query_all_by_label(label).next();
            if found.map(|node| node.click_accesskit()).is_some() {
                self.look(label);
                if self.app.harness.ctx.any_popup_open() {
                    self.key(Key::Escape, label);
                }
            }
        }
    }
}

fn tour(size: [f32; 2]) {
    let mut faults = Vec::new();
    for zoom in [100, 150] {
        for (touch, ruleset) in [(TouchStyle::Pad, Steam), (TouchStyle::Swipe, Ms)] {
            let (app, _home) = start(size, zoom, touch, ruleset);
            let mut tour = Tour {
                app,
                faults: Vec::new(),
            };
            tour.look("player");
            tour.key(Key::ArrowRight, "hint");
            tour.app.wait(3);
            assert!(tour.app.has_in_view(HINT), "the hint at {zoom}%");
            tour.app.press(&[Key::ArrowRight]);
            for part in ["red key: 1", "Chips left", "Time left", "Undo", "Restart"] {
                if !tour.app.has_in_view(part) {
                    tour.faults.push(format!("{part} is out of view"));
                }
            }
            if ruleset == Ms {
                other_screens(&mut tour);
            }
            faults.extend(
                tour.faults
                    .iter()
                    .map(|fault| format!("{zoom}%, {ruleset}, {fault}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn other_screens(tour: &mut Tour) {
    tour.key(Key::Backspace, "pause");
    tour.key(Key::Backspace, "player");
    tour.app.press(&[Key::ArrowRight; 3]);
    tour.look("win");
    tour.visit(&["More"]);
    tour.key(Key::Tab, "replay");
    tour.key(Key::B, "workbench");
    tour.visit(&[
        "Search",
        "Route",
        "More",
        "Overlays",
        "Inspector",
        "Branches",
    ]);
    tour.visit(&[
        "Name and note",
        "Starting conditions",
        "Experiment",
        "Search limits",
    ]);
    tour.key(Key::X, "editor");
    tour.visit(&[
        "File", "Test", "Overlays", "Menu", "Tiles", "Cell", "Order", "Level", "Checks",
    ]);
    for (modifiers, key, place) in [
        (Modifiers::NONE, Key::F1, "help"),
        (Modifiers::COMMAND, Key::E, "pack report"),
        (Modifiers::COMMAND, Key::S, "save"),
        (Modifiers::COMMAND, Key::O, "file dialog"),
        (Modifiers::NONE, Key::F6, "playtest"),
        (Modifiers::NONE, Key::F9, "side by side"),
    ] {
        tour.press(modifiers, key, place);
        if place == "file dialog" {
            tour.visit(&["Close"]);
        } else {
            tour.key(Key::Escape, "editor");
        }
    }
    tour.press(Modifiers::SHIFT, Key::Escape, "library");
    tour.app.expect("Make levels");
    tour.visit(&["Get packs"]);
    tour.app.expect("Get CCLP1");
    tour.key(Key::Escape, "library");
    tour.visit(&["Lessons", "Solutions", "Records"]);
    tour.app.expect("solved");
    tour.press(Modifiers::COMMAND, Key::Comma, "settings");
    tour.visit(&["Keys", "Backup", "About"]);
}

#[test]
fn on_a_phone() {
    tour([375.0, 667.0]);
}

#[test]
fn on_a_phone_on_its_side() {
    tour([667.0, 375.0]);
}

#[test]
fn in_a_small_window() {
    tour([900.0, 600.0]);
}

#[test]
fn in_a_large_window() {
    tour([1920.0, 1080.0]);
}

#[test]
fn a_swipe_that_starts_on_the_prompt_is_a_move() {
    let (mut app, _home) = start([375.0, 667.0], 100, TouchStyle::Swipe, Steam);
    let from = app
        .harness
        .get_by_label_contains("to start")
        .rect()
        .center();
    app.harness.hover_at(from);
    app.harness.drag_at(from);
    app.harness.hover_at(from + vec2(40.0, 0.0));
    app.harness.drop_at(from + vec2(40.0, 0.0));
    app.wait(10);
    app.expect("Player at 1,0");
}

#[test]
fn the_editors_one_menu_on_a_phone_has_every_command() {
    let (mut app, _home) = start([375.0, 667.0], 100, TouchStyle::Swipe, Ms);
    app.press(&[Key::X]);
    app.click_exact("Menu");
    app.click_exact("Test");
    app.wait(5);
    app.click("Check the pack");
    assert!(app.shows("Levels checked") && !app.shows("Buried tiles"));
}
