//! The library: the built-in packs, those in the store, recent files, and Tile World's sets.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use chipwright_app_core::{KeptSet, OpenSet, counted, tile_world};
use chipwright_editor::UnsavedPack;
use chipwright_level::{Dir, Kind, Ruleset};
use chipwright_library::{BUILT_IN, built_in};
use chipwright_render::{Look, Region, Scene, Sprite};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, IS_WEB, Icon, Picked, View, theme};
use egui::{
    Align2, Color32, Context, FontId, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2,
};

use crate::bar::Buttons;
use crate::cards::{self, card, section};
use crate::request::{Anywhere, Request, Screen};

/// The size of a pack's cover.
const CELLS: egui::Vec2 = vec2(9.0, 5.0);

/// A level's index, and a part of its map.
type Cover = (usize, Region);

pub(crate) struct Library {
    built_in: Vec<(&'static str, OpenSet, Cover)>,
    kept: Vec<KeptSet>,
    unsaved: Vec<UnsavedPack>,
    tile_world: Vec<PathBuf>,
    /// The set whose removal the user is being asked about.
    removing: Option<KeptSet>,
}

impl Library {
    pub(crate) fn new(host: &mut Host) -> Self {
        let open = |name: &'static str| {
            let set = OpenSet::new(built_in(name).ok()?, Path::new(name), &host.profile)?;
            let cover = cover(&set)?;
            Some((name, set, cover))
        };
        Self {
            built_in: BUILT_IN.into_iter().filter_map(open).collect(),
            kept: KeptSet::all(host.profile.store()),
            unsaved: UnsavedPack::all(host),
            tile_world: tile_world::sets_near(&host.settings().recent),
            removing: None,
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Vec<Request> {
        let mut requests = Vec::new();
        cards::column(ui, "library", |ui| self.page(ui, host, &mut requests));
        self.confirm_removal(ui.ctx(), host);
        requests
    }

    fn confirm_removal(&mut self, ctx: &Context, host: &mut Host) {
        let Some(set) = &self.removing else { return };
        let mut is_answered = false;
        let dismissed = widgets::dialog(ctx, "Remove this pack?", 420.0, |ui| {
            let again = if set.listing.is_some() { "get" } else { "open" };
            ui.label(format!(
                "Your wins and branches in {} stay, and come back if you {again} it again.",
                set.title
            ));
            ui.add_space(8.0);
            ui.horizontal_wrapped(|ui| {
                if ui.add(Action::new("Remove it").primary()).clicked() {
                    set.remove(host.profile.store());
                    host.profile.change_settings(|settings| {
                        settings.open.take_if(|open| *open == set.source);
                    });
                    is_answered = true;
                }
                is_answered |= ui.add(Action::new("Keep it")).clicked();
            });
        });
        if dismissed || is_answered {
            (self.removing, self.kept) = (None, KeptSet::all(host.profile.store()));
        }
    }

    fn page(&mut self, ui: &mut Ui, host: &mut Host, requests: &mut Vec<Request>) {
        masthead(ui, host);
        let mut buttons = Buttons::new();
        ui.horizontal_wrapped(|ui| {
            if ui
                .add(Action::new("Get packs").icon(Icon::Save).primary())
                .clicked()
            {
                requests.push(Request::Show(Screen::Packs));
            }
            buttons.add(
                ui,
                host,
                Anywhere::Open,
                Action::new("Open a file").icon(Icon::Folder),
            );
            if ui
                .add(Action::new("Make levels").icon(Icon::Pencil))
                .clicked()
            {
                requests.push(Request::NewSet);
            }
            if ui
                .add(Action::new("Settings").icon(Icon::Settings))
                .clicked()
            {
                buttons.pressed.push(Anywhere::Settings);
            }
            if !widgets::is_small(ui.ctx()) {
                ui.weak("  Or drop a DAT, C2M or zip here.");
            }
        });
        requests.extend(buttons.pressed.into_iter().map(Request::Anywhere));

        section(
            ui,
            "Unsaved work in the editor",
            &self.unsaved,
            |ui, pack, width| {
                if row_card(ui, Icon::Pencil, pack.name(), "Click to recover it", width).clicked() {
                    requests.push(Request::Recover(Box::new(pack.clone())));
                }
            },
        );
        section(ui, "Your packs", &self.kept, |ui, set, width| {
            let origin = if set.listing.is_some() {
                "downloaded"
            } else {
                "opened here"
            };
            let about = format!("{}, {origin}", counted(set.levels, "level"));
            let row = egui::Frame::new().fill(theme::CARD).corner_radius(12);
            row.show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if row_card(ui, Icon::Grid, &set.title, &about, width - 46.0).clicked() {
                    requests.push(Request::OpenKept(Box::new(set.clone())));
                }
                let remove = ui.vertical(|ui| {
                    ui.set_width(42.0);
                    ui.add_space(13.0);
                    ui.add(Action::tool(Icon::Trash, &format!("Remove {}", set.title)))
                });
                if remove.inner.clicked() {
                    self.removing = Some(set.clone());
                }
            });
        });
        let mut open = |path: &Path| requests.push(Request::Open(Picked::Path(path.into())));
        section(
            ui,
            "Start here",
            &self.built_in,
            |ui, (name, set, cover), width| {
                if pack_card(ui, host, set, *cover, width).clicked() {
                    open(Path::new(name));
                }
            },
        );
        let recent: Vec<PathBuf> = host
            .settings()
            .recent
            .iter()
            .filter(|_| !IS_WEB)
            .map(PathBuf::from)
            .collect();
        for (heading, files) in [("Recent", &recent), ("From Tile World", &self.tile_world)] {
            section(ui, heading, files, |ui, path, width| {
                if file_card(ui, path, width).clicked() {
                    open(path);
                }
            });
        }
    }
}

/// The most varied of the views of the middle of each level.
fn cover(set: &OpenSet) -> Option<Cover> {
    let views = set
        .pack()
        .levels
        .iter()
        .enumerate()
        .flat_map(|(index, level)| {
            let used = Region::used(level);
            let start = move |from: f32, length: f32, cells: f32, along: f32| {
                (from + (length - cells) * along).floor().max(0.0)
            };
            [0.5, 0.2, 0.8].map(|along| {
                let (x, y) = (
                    start(used.x, used.width, CELLS.x, 0.5),
                    start(used.y, used.height, CELLS.y, along),
                );
                (
                    index,
                    Region {
                        x,
                        y,
                        width: CELLS.x,
                        height: CELLS.y,
                    },
                )
            })
        });
    views.max_by_key(|&(index, region)| {
        let scene = Scene::of_level(&set.pack().levels[index], region, Look::default());
        scene
            .placements
            .iter()
            .map(|placed| placed.sprite)
            .collect::<HashSet<_>>()
            .len()
    })
}

fn masthead(ui: &mut Ui, host: &mut Host) {
    const MOTTO: &str = "Collect the chips and reach the exit: Chip's Challenge levels, exact to the tick under the MS, Lynx and Steam rules.";
    let scale = (ui.available_width() / 400.0).clamp(0.6, 1.0);
    ui.add_space(14.0);
    ui.horizontal(|ui| {
        let (badge, _) = ui.allocate_exact_size(vec2(84.0, 84.0) * scale, Sense::hover());
        ui.painter().rect_filled(badge, 22.0 * scale, theme::INFO);
        host.art.sprite(
            ui.painter(),
            badge.shrink(7.0),
            Sprite::actor(Kind::Chip, Dir::South),
            Color32::WHITE,
        );
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::title(ui, "chipwright", 44.0 * scale, theme::TEXT);
            ui.label(RichText::new(MOTTO).size((16.0 * scale).max(13.0)).weak());
        });
    });
    ui.add_space(16.0);
}

fn pack_card(ui: &mut Ui, host: &mut Host, set: &OpenSet, cover: Cover, width: f32) -> Response {
    let about = set.pack().description.clone();
    let about = ui.painter().layout(
        about,
        FontId::proportional(14.0),
        theme::MUTED,
        width - 32.0,
    );
    let height = (width - 24.0) * CELLS.y / CELLS.x + 90.0 + about.size().y.max(48.0);
    let response = card(ui, vec2(width, height), set.name());
    let inside = response.rect.shrink(12.0);
    let (painter, (index, region)) = (ui.painter(), cover);
    let level = &set.pack().levels[index];
    let view = View::fit(
        inside.with_max_y(inside.top() + inside.width() * CELLS.y / CELLS.x),
        region,
        ui.pixels_per_point(),
    );
    host.art.scene(
        painter,
        &view,
        &Scene::of_level(level, region, Look::default()),
    );
    let fill = if response.hovered() {
        theme::RAISED
    } else {
        theme::CARD
    };
    painter.rect_stroke(
        view.rect.shrink(1.0),
        8,
        Stroke::new(5.0, fill),
        StrokeKind::Outside,
    );

    let text = inside
        .with_min_y(view.rect.bottom() + 12.0)
        .shrink2(vec2(4.0, 0.0));
    widgets::paint_bold(
        painter,
        text.min,
        Align2::LEFT_TOP,
        set.name(),
        21.0,
        theme::TEXT,
    );

    painter.galley(text.min + vec2(0.0, 30.0), about, theme::MUTED);

    let total = set.pack().levels.len();
    let is_won = |&index: &usize| {
        Ruleset::ALL.into_iter().any(|ruleset| {
            host.profile
                .wins(set.key(index))
                .best(ruleset, None)
                .is_some()
        })
    };
    let solved = (0..total).filter(is_won).count();
    let count = painter.text(
        text.right_bottom(),
        Align2::RIGHT_BOTTOM,
        format!("{solved} of {total}"),
        FontId::proportional(13.0),
        theme::MUTED,
    );
    let rail = Rect::from_x_y_ranges(
        text.left()..=count.left() - 10.0,
        count.center().y - 3.0..=count.center().y + 3.0,
    );
    widgets::paint_progress(painter, rail, solved as f32 / total as f32, theme::GOOD);
    response
}

fn file_card(ui: &mut Ui, path: &Path, width: f32) -> Response {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = path.parent().unwrap_or(path).to_string_lossy();
    row_card(ui, Icon::Grid, &name, &folder, width).on_hover_text(path.to_string_lossy())
}

/// An icon, a name and a line under it.
fn row_card(ui: &mut Ui, icon: Icon, name: &str, detail: &str, width: f32) -> Response {
    let response = card(ui, vec2(width, 58.0), name);
    let (painter, rect) = (ui.painter(), response.rect);
    icon.paint(
        painter,
        Rect::from_center_size(rect.left_center() + vec2(26.0, 0.0), vec2(22.0, 22.0)),
        theme::ACCENT,
    );
    widgets::paint_clipped(
        painter,
        rect.min + vec2(50.0, 10.0),
        width - 62.0,
        name,
        16.0,
        theme::TEXT,
    );
    widgets::paint_clipped(
        painter,
        rect.min + vec2(50.0, 32.0),
        width - 62.0,
        detail,
        12.5,
        theme::MUTED,
    );
    response
}
