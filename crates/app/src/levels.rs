//! The level list: thumbnails, search and bests.

use chipwright_app_core::community::Record;
use chipwright_app_core::{Credit, OpenSet, grouped, tile_world};
use chipwright_level::{Level, Ruleset};
use chipwright_library::SolutionFormat;
use chipwright_rules::Objective;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, Picked, theme};
use egui::{Key, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::bar::{self, Buttons};
use crate::fetching::Fetching;
use crate::records::{self, LevelRecords};
use crate::request::{Anywhere, Request, Screen};
use crate::{cards, solutions};

const LEAST_WIDTH: f32 = 185.0;
const GAP: f32 = 12.0;
const TEXT_HEIGHT: f32 = 52.0;
const RECORD_HEIGHT: f32 = 18.0;

chipwright_ui::commands! {
    /// What can be done in the level list.
    pub(crate) enum Listing in "Level list" {
        Back = "Library", "Esc PadB";
        Search = "Search", "Slash Ctrl+F";
        Export = "Export my bests", "Ctrl+S";
        Report = "Copy my score report", "Ctrl+E";
    }
}

pub(crate) struct LevelList {
    search: String,
    unsolved_only: bool,
    /// Whether the current level must still be scrolled to and given the focus.
    arriving: bool,
}

impl LevelList {
    pub(crate) fn new() -> Self {
        Self {
            search: String::new(),
            unsolved_only: false,
            arriving: true,
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        set: &mut OpenSet,
        fetching: &mut Fetching,
    ) -> Vec<Request> {
        let mut requests = Vec::new();
        let narrow = ui.available_width() < 500.0;
        let mut buttons = Buttons {
            pressed: host.keys().take::<Listing>(ui.ctx()),
        };
        widgets::top_bar(ui, |ui| {
            buttons.roomy(ui, host, Listing::Back, Icon::Back, 600.0);
            if !narrow {
                choose_rules(ui, host, set);
            }
            widgets::trailing(ui, |ui| {
                requests.extend(bar::settings(ui));
                let roomy = ui.available_width() > 340.0;
                let button = |icon, label| {
                    if roomy {
                        Action::new(label).icon(icon)
                    } else {
                        Action::tool(icon, label)
                    }
                };
                bar::menu(ui, button(Icon::Save, "Solutions"), |ui| {
                    solutions_menu(ui, host, set, &mut requests)
                });
                bar::menu(ui, button(Icon::Star, "Records"), |ui| {
                    records::menu(ui, host, set, fetching)
                });
                if ui.add(button(Icon::Pencil, "Edit")).clicked() {
                    requests.push(Request::Edit);
                }
            });
        });
        if buttons.pressed.contains(&Listing::Export) {
            let format = if solutions::fits_tws(set) {
                SolutionFormat::Tws
            } else {
                SolutionFormat::Route
            };
            solutions::export_bests(host, set, format, None);
        }
        if buttons.pressed.contains(&Listing::Report) {
            records::copy_report(host, set);
        }
        if buttons.pressed.contains(&Listing::Back) {
            requests.push(Request::Show(Screen::Library));
        }
        widgets::page(ui, |ui| {
            if narrow {
                choose_rules(ui, host, set);
            }
            let field = self.heading(ui, host, set);
            if buttons.pressed.contains(&Listing::Search) {
                field.request_focus();
            }
            let shown: Vec<usize> = (0..set.pack().levels.len())
                .filter(|&index| self.admits(host, set, index))
                .collect();
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let chosen = self
                .grid(ui, host, set, &shown)
                .or(shown.first().copied().filter(|_| entered));
            requests.extend(chosen.map(Request::Play));
        });
        requests
    }

    /// The set's name, the progress and the filters. Returns the search field.
    fn heading(&mut self, ui: &mut Ui, host: &mut Host, set: &OpenSet) -> Response {
        let small = widgets::is_small(ui.ctx());
        widgets::title(ui, set.name(), if small { 20.0 } else { 30.0 }, theme::TEXT);
        if !small && !set.pack().description.is_empty() {
            ui.add(
                egui::Label::new(egui::RichText::new(&set.pack().description).weak()).truncate(),
            );
        }
        let (progress, total) = (set.progress(&mut host.profile), set.pack().levels.len());
        ui.add_space(4.0);
        let row = ui.horizontal_wrapped(|ui| {
            let width = (ui.available_width() - 150.0).clamp(80.0, 220.0);
            let field = widgets::text_field(ui, &mut self.search, "Search", width);
            ui.checkbox(&mut self.unsolved_only, "Unsolved only");
            if !small {
                ui.add_space(16.0);
                let (rail, _) = ui.allocate_exact_size(vec2(140.0, 8.0), Sense::hover());
                let fraction = progress.solved as f32 / total as f32;
                widgets::paint_progress(ui.painter(), rail, fraction, theme::GOOD);
            }
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(format!("{} of {total} solved", progress.solved));
            ui.weak(format!("{} points", grouped(progress.score)));
            field
        });
        ui.add_space(8.0);
        row.inner
    }

    fn admits(&self, host: &mut Host, set: &OpenSet, index: usize) -> bool {
        let (level, wanted) = (&set.pack().levels[index], self.search.trim().to_lowercase());
        let matches = wanted.is_empty()
            || set.find(&wanted) == Some(index)
            || [&level.title, level.credit()]
                .iter()
                .any(|text| text.to_lowercase().contains(&wanted));
        matches
            && !(self.unsolved_only
                && host
                    .profile
                    .wins(set.key(index))
                    .best(set.ruleset_of(index), None)
                    .is_some())
    }

    /// Returns the level that was chosen.
    fn grid(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        set: &OpenSet,
        shown: &[usize],
    ) -> Option<usize> {
        if shown.is_empty() {
            ui.weak("No level matches.");
        }
        let room = ui.available_width() - ui.spacing().scroll.allocated_width() + GAP;
        let text = TEXT_HEIGHT + set.records().map_or(0.0, |_| RECORD_HEIGHT);
        let least = LEAST_WIDTH.min(ui.available_height() - text).max(100.0);
        let across = (room / (least + GAP)).floor().max(2.0);
        let width = (room / across - GAP).floor().max(40.0);
        let (size, across) = (vec2(width, width + text - 8.0), across as usize);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let mut area = ScrollArea::vertical()
            .id_salt(set.name())
            .min_scrolled_height(0.0)
            .auto_shrink(false);
        let arriving = std::mem::take(&mut self.arriving);
        if arriving {
            area = area.vertical_scroll_offset(
                (set.index() / across).saturating_sub(1) as f32 * (size.y + GAP),
            );
        }
        let mut chosen = None;
        area.show(ui, |ui| {
            for row in shown.chunks(across) {
                ui.horizontal(|ui| {
                    for &index in row {
                        let response = level_card(ui, host, set, index, size);
                        if arriving && index == set.index() {
                            response.request_focus();
                        }
                        chosen = chosen.or(response.clicked().then_some(index));
                    }
                });
            }
        });
        chosen.filter(|_| !arriving)
    }
}

fn choose_rules(ui: &mut Ui, host: &mut Host, set: &mut OpenSet) {
    if let Some((ruleset, timing)) = bar::rulesets(ui, set, set.start().mouse_timing) {
        set.set_ruleset(ruleset);
        set.set_mouse_timing(timing);
        set.remember(&mut host.profile);
    }
}

fn level_card(
    ui: &mut Ui,
    host: &mut Host,
    set: &OpenSet,
    index: usize,
    size: egui::Vec2,
) -> Response {
    let level = &set.pack().levels[index];
    let name = format!("{}. {}", index + 1, level.title);
    let (records, ruleset) = (LevelRecords::of(set, index), set.ruleset_of(index));
    let wins = host.profile.wins(set.key(index));
    let best_by = |objective| {
        Credit::ALL
            .into_iter()
            .find_map(|credit| wins.best_by(objective, ruleset, Some(credit)))
    };
    let best = best_by(Objective::Time);
    let standing = best
        .zip(best_by(Objective::Score))
        .map(|(time, score)| (time.seconds_left, score.score(level.number)));
    let lines = records.lines(standing);
    let label = [std::slice::from_ref(&name), &lines].concat().join(". ");
    let response = cards::card(ui, size, &label);
    if !ui.is_rect_visible(response.rect) {
        return response;
    }
    let (painter, inside) = (ui.painter(), response.rect.shrink(8.0));
    let picture = inside.with_max_y(inside.top() + inside.width());
    painter.rect_filled(picture, 6, theme::PANEL);
    host.art.thumbnail(painter, picture, set.key(index), level);
    if index == set.index() {
        painter.rect_stroke(
            response.rect,
            12,
            Stroke::new(2.0, theme::ACCENT),
            StrokeKind::Inside,
        );
    }
    widgets::paint_clipped(
        painter,
        picture.left_bottom() + vec2(2.0, 7.0),
        inside.width() - 4.0,
        &name,
        15.0,
        theme::TEXT,
    );

    let elsewhere = Ruleset::ALL
        .into_iter()
        .filter(|&other| wins.best(other, None).is_some());
    let (line, color) = match (best, elsewhere.map(Ruleset::title).collect::<Vec<_>>()) {
        (Some(win), _) if win.credit == Credit::Unaided => (win.summary(), theme::GOOD),
        (Some(win), _) => (
            format!("{}, {}", win.summary(), win.credit.name()),
            theme::INFO,
        ),
        (None, others) if others.is_empty() => ("Unsolved".into(), theme::MUTED),
        (None, others) => (format!("Solved in {}", others.join(", ")), theme::MUTED),
    };
    widgets::paint_clipped(
        painter,
        picture.left_bottom() + vec2(2.0, 28.0),
        inside.width() - 4.0,
        &line,
        12.5,
        color,
    );
    let row = Rect::from_min_size(
        picture.left_bottom() + vec2(2.0, 28.0 + RECORD_HEIGHT),
        vec2(inside.width() - 4.0, 15.0),
    );
    match (records.time, records.score) {
        (Some(record), _) => paint_record(
            painter,
            row,
            record,
            standing.and_then(|win| win.0).map(i64::from),
        ),
        (None, Some(record)) => paint_record(painter, row, record, standing.map(|win| win.1)),
        (None, None) => {}
    }
    if best.is_some() {
        let centre = picture.right_top() + vec2(-15.0, 15.0);
        painter.circle(centre, 12.0, color, (2.0, theme::PANEL));
        Icon::Check.paint(
            painter,
            Rect::from_center_size(centre, vec2(15.0, 15.0)),
            theme::WELL,
        );
    }
    response.on_hover_ui(|ui| {
        details(ui, level, wins);
        lines.iter().for_each(|line| drop(ui.label(line)));
    })
}

/// The bold and the public record, and at the right the gap of the user's best.
fn paint_record(painter: &egui::Painter, row: Rect, record: Record, own: Option<i64>) {
    let gap = own.and_then(|own| record.gap(own)).map(|gap| {
        let (text, color) = match gap {
            0 => ("bold".into(), theme::ACCENT),
            1.. => (format!("+{gap}"), theme::ACCENT),
            _ => (format!("−{}", -gap), theme::TEXT),
        };
        painter.text(
            row.right_top(),
            egui::Align2::RIGHT_TOP,
            text,
            egui::FontId::proportional(12.5),
            color,
        )
    });
    let width = gap.map_or(row.width(), |gap| gap.left() - row.left() - 4.0);
    widgets::paint_clipped(
        painter,
        row.min,
        width,
        &record.to_string(),
        12.5,
        theme::MUTED,
    );
}

fn details(ui: &mut Ui, level: &Level, wins: &chipwright_app_core::Wins) {
    ui.strong(&level.title);
    if !level.credit().is_empty() {
        ui.weak(format!("by {}", level.credit()));
    }
    let limit = if level.time_limit == 0 {
        "untimed".into()
    } else {
        format!("{} seconds", level.time_limit)
    };
    ui.weak(format!("{} chips, {limit}", level.chips_needed()));
    for win in Ruleset::ALL
        .into_iter()
        .flat_map(|ruleset| wins.under(ruleset))
    {
        let is_1992 = win.replay.start.mouse_timing == chipwright_level::MouseTiming::Mscc;
        let rules = if is_1992 {
            "MS 1992"
        } else {
            win.replay.ruleset.title()
        };
        let score = grouped(win.score(level.number));
        ui.label(format!(
            "{rules}, {}: {}, {score} points",
            win.credit.name(),
            win.summary()
        ));
    }
}

fn solutions_menu(ui: &mut Ui, host: &mut Host, set: &mut OpenSet, requests: &mut Vec<Request>) {
    if ui.button("Import from a file…").clicked() {
        requests.push(Request::Anywhere(Anywhere::Open));
    }
    let saved = tile_world::solution_files_near(
        &set.path().unwrap_or(set.file_name().into()),
        &host.settings().recent,
    );
    if !saved.is_empty() && ui.button("Import from Tile World").clicked() {
        saved
            .into_iter()
            .for_each(|path| solutions::import(host, set, &Picked::Path(path)));
    }
    ui.separator();
    let exports = [
        ("Export my bests as TWS…", SolutionFormat::Tws, None),
        (
            "Export my unaided bests as TWS…",
            SolutionFormat::Tws,
            Some(Credit::Unaided),
        ),
        (
            "Export my bests as route text…",
            SolutionFormat::Route,
            None,
        ),
    ];
    for (label, format, credit) in exports {
        if (format != SolutionFormat::Tws || solutions::fits_tws(set)) && ui.button(label).clicked()
        {
            solutions::export_bests(host, set, format, credit);
        }
    }
}
