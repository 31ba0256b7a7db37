//! The settings dialog.

mod keys;

use chipwright_app_core::{KeyRepeat, Settings, TouchStyle};
use chipwright_render::{Sound, Tileset};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon};
use egui::{Context, RichText, ScrollArea, Ui};
use keys::KeysPage;

use crate::opening;

/// The title of the dialog that opens a tile sheet.
pub(crate) const TILES: &str = "Open a tile sheet";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Game,
    Keys,
    Backup,
    About,
}

#[derive(Default)]
pub(crate) struct SettingsDialog {
    page: Page,
    keys: KeysPage,
}

impl SettingsDialog {
    /// Returns whether the user has closed it.
    pub(crate) fn show(&mut self, ctx: &Context, host: &mut Host) -> bool {
        self.keys.listen(ctx, host);
        widgets::dialog(ctx, "Settings", 600.0, |ui| {
            let pages = [
                (Page::Game, "Game"),
                (Page::Keys, "Keys"),
                (Page::Backup, "Backup"),
                (Page::About, "About"),
            ];
            self.page = widgets::segmented(ui, self.page, &pages).unwrap_or(self.page);
            ui.add_space(6.0);
            let spare = if widgets::is_small(ctx) { 124.0 } else { 190.0 };
            let height = (ctx.content_rect().height() - spare).clamp(60.0, 480.0);
            let area = ScrollArea::vertical()
                .id_salt(self.page as u8)
                .max_height(height)
                .min_scrolled_height(height);
            area.auto_shrink(false).show(ui, |ui| match self.page {
                Page::Game => game(ui, host),
                Page::Keys => self.keys.show(ui, host),
                Page::Backup => backup(ui, host),
                Page::About => about(ui),
            });
        })
    }
}

/// A setting's name and explanation, with its control at the right, or on a narrow screen below.
fn row(ui: &mut Ui, name: &str, about: &str, control: impl FnOnce(&mut Ui)) {
    let words = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(if about.is_empty() { 7.0 } else { 0.0 });
        ui.label(name);
        if !about.is_empty() {
            ui.label(RichText::new(about).size(13.0).weak());
        }
    };
    if ui.available_width() < 380.0 {
        ui.scope(words);
        ui.horizontal_wrapped(control);
    } else {
        ui.horizontal(|ui| {
            widgets::trailing(ui, |ui| {
                control(ui);
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), words);
            })
        });
    }
    ui.add_space(if about.is_empty() { 0.0 } else { 8.0 });
}

fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    host: &mut Host,
    field: fn(&mut Settings) -> &mut T,
    choices: &[(T, &str)],
) {
    if let Some(chosen) = widgets::segmented(ui, *field(&mut host.settings().clone()), choices) {
        host.profile
            .change_settings(|settings| *field(settings) = chosen);
    }
}

fn game(ui: &mut Ui, host: &mut Host) {
    const SWITCH: &[(bool, &str)] = &[(false, "Off"), (true, "On")];
    row(ui, "Volume", "V and Shift+V change it during play.", |ui| {
        let mut volume = host.settings().volume;
        if ui
            .add(egui::Slider::new(&mut volume, 0..=Settings::MAX_VOLUME).show_value(false))
            .accessible_name("Volume")
            .changed()
        {
            host.profile
                .change_settings(|settings| settings.volume = volume);
            host.play(Sound::Chip);
        }
    });
    row(ui, "Size", "Of text and buttons.", |ui| {
        choice(
            ui,
            host,
            |settings| &mut settings.zoom,
            &[(100, "100%"), (125, "125%"), (150, "150%")],
        );
    });
    row(ui, "Captions", "Show each sound as words.", |ui| {
        choice(ui, host, |settings| &mut settings.captions, SWITCH)
    });
    row(
        ui,
        "Remember a tap",
        "A key tapped during a step is played after it.",
        |ui| {
            choice(ui, host, |settings| &mut settings.remember_tap, SWITCH);
        },
    );
    row(
        ui,
        "Key repeat under MS",
        "A held key repeats after three ticks, or after two.",
        |ui| {
            choice(
                ui,
                host,
                |settings| &mut settings.key_repeat,
                &[
                    (KeyRepeat::Relaxed, "Relaxed"),
                    (KeyRepeat::Boosting, "Boosting"),
                ],
            );
        },
    );
    row(
        ui,
        "Clock on untimed levels",
        "Counts down from 999, in brackets.",
        |ui| {
            choice(ui, host, |settings| &mut settings.untimed_clock, SWITCH);
        },
    );
    row(
        ui,
        "Touch",
        "Drag on the board, use a pad, or tap beside the player.",
        |ui| {
            let styles = [
                (TouchStyle::Swipe, "Swipe"),
                (TouchStyle::Pad, "Pad"),
                (TouchStyle::Tap, "Tap"),
            ];
            choice(ui, host, |settings| &mut settings.touch, &styles);
        },
    );
    let sheet = host
        .settings()
        .tileset
        .clone()
        .unwrap_or_else(|| "Use a Tile World, MS or Steam sheet that you own.".into());
    row(ui, "Tiles", &sheet, |ui| {
        if ui
            .add(Action::tool(Icon::Restart, "Use the built-in art"))
            .clicked()
        {
            host.art.set_tileset(Tileset::default());
            host.profile.store().keep_tile_sheet(None);
            host.profile
                .change_settings(|settings| settings.tileset = None);
        }
        if ui.add(Action::new("Choose…")).clicked() {
            host.files.open(TILES);
        }
    });
}

fn backup(ui: &mut Ui, host: &mut Host) {
    let holds = "One file with your wins, attempts, branches, packs, tile sheet, settings and unsaved edits.";
    row(ui, "Save a backup", holds, |ui| {
        if ui
            .add(Action::new("Save…").icon(Icon::Save).primary())
            .clicked()
        {
            opening::back_up(host);
        }
    });
    let adds =
        "From any browser or desktop. It adds to what is here, and the better of two wins stays.";
    row(ui, "Merge a backup", adds, |ui| {
        if ui.add(Action::new("Merge…").icon(Icon::Folder)).clicked() {
            host.files.open(opening::BACKUP);
        }
    });
}

fn about(ui: &mut Ui) {
    ui.label(concat!(
        "chipwright ",
        env!("CARGO_PKG_VERSION"),
        ", under the MIT licence."
    ));
    ui.weak("Its code, levels, art and sound are its own. It is not connected with the makers of Chip's Challenge.");
    ui.add_space(8.0);
    ui.collapsing("Licences of the fonts", |ui| {
        ui.small(include_str!("../../assets/font-licences.txt"))
    });
}
