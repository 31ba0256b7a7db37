//! The library's page of the community's packs: the official ones, and a search of the rest.

use chipwright_app_core::community::{Game, Listing, Progress};
use chipwright_app_core::counted;
use chipwright_level::{Dir, Kind};
use chipwright_render::Sprite;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, theme};
use egui::{
    Color32, FontId, Key, Label, Rect, RichText, Sense, Ui, UiBuilder, text::LayoutJob, vec2,
};

use crate::bar::{self, Buttons};
use crate::cards;
use crate::fetching::Fetching;
use crate::levels::Listing as Command;
use crate::request::{Request, Screen};

const LEAST_WIDTH: f32 = 280.0;
/// How many more sets each "Show more" shows.
const PAGE: usize = 24;

pub(crate) struct Packs {
    search: String,
    shown: usize,
}

/// What the user wants done with a set.
enum Choice {
    Get,
    Play,
    Cancel,
}

impl Packs {
    pub(crate) fn new() -> Self {
        Self {
            search: String::new(),
            shown: PAGE,
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        fetching: &mut Fetching,
    ) -> Vec<Request> {
        let mut requests = Vec::new();
        let mut buttons = Buttons {
            pressed: host.keys().take::<Command>(ui.ctx()),
        };
        widgets::top_bar(ui, |ui| {
            buttons.roomy(ui, host, Command::Back, Icon::Back, 0.0);
            widgets::trailing(ui, |ui| requests.extend(bar::settings(ui)));
        });
        if buttons.pressed.contains(&Command::Back) {
            requests.push(Request::Show(Screen::Library));
        }
        let mut chosen = None;
        cards::column(ui, "packs", |ui| {
            heading(ui, fetching);
            let mut official = fetching.catalog.search("");
            official.retain(|set| set.official().is_some());
            cards::heading(ui, "Official packs, easiest first");
            chosen = grid(ui, host, fetching, &official);

            cards::heading(ui, "All the community's sets");
            self.search_row(
                ui,
                host,
                fetching,
                buttons.pressed.contains(&Command::Search),
            );
            chosen = self.results(ui, host, fetching).or(chosen.take());
        });
        match chosen {
            Some((Choice::Get, set)) => fetching.ask_for_set(host, &set),
            Some((Choice::Cancel, _)) => fetching.cancel_download(),
            Some((Choice::Play, set)) => {
                let kept = fetching.kept.iter().find(|kept| kept.is_download_of(&set));
                requests.extend(kept.cloned().map(Box::new).map(Request::OpenKept));
            }
            None => {}
        }
        requests
    }

    fn search_row(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        fetching: &mut Fetching,
        wants_focus: bool,
    ) {
        ui.horizontal_wrapped(|ui| {
            let width = (ui.available_width() - 120.0).clamp(80.0, 340.0);
            let field = widgets::text_field(ui, &mut self.search, "Name or description", width);
            // With the heading above it.
            let row = field.rect.with_min_y(field.rect.top() - 22.0);
            if wants_focus {
                field.request_focus();
            }
            if wants_focus || field.changed() {
                self.shown = PAGE;
                ui.scroll_to_rect(row, Some(egui::Align::Min));
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if fetching.is_listing() {
                if ui.add(Action::new("Stop")).clicked() {
                    fetching.cancel_lists();
                }
                ui.weak("Asking for the list…");
                return;
            }
            let button = match fetching.catalog.has_lists() {
                true if fetching.is_fresh => Action::new("Refresh").icon(Icon::Restart),
                _ => Action::new("Search").icon(Icon::Search),
            };
            if ui.add(button).clicked() || (is_entered && !fetching.is_fresh) {
                fetching.ask_for_lists(host);
                ui.scroll_to_rect(row, Some(egui::Align::Min));
            }
        });
        for trouble in &fetching.list_troubles {
            ui.colored_label(theme::BAD, trouble);
        }
    }

    fn results(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        fetching: &Fetching,
    ) -> Option<(Choice, Listing)> {
        let top = ui.cursor().top();
        let mut found = fetching.catalog.search(&self.search);
        found.retain(|set| set.official().is_none() || !self.search.trim().is_empty());
        // A newer edition is offered where it will be seen.
        found.sort_by_key(|set| !fetching.kept.iter().any(|kept| kept.is_older_than(set)));
        let count = match found.len() {
            0 => "No set matches.".into(),
            1 => "1 set.".into(),
            count => format!("{count} sets."),
        };
        ui.weak(match (fetching.is_fresh, fetching.catalog.has_lists()) {
            (true, _) => count,
            (false, true) => {
                format!("{count} Search fetches today's list, with any newer editions.")
            }
            (false, false) => "Search fetches the list of sets. What you type stays here.".into(),
        });
        ui.add_space(2.0);
        let chosen = ui.push_id("found", |ui| {
            grid(ui, host, fetching, &found[..found.len().min(self.shown)])
        });
        if found.len() > self.shown && ui.add(Action::new("Show more")).clicked() {
            self.shown += PAGE;
        }
        // So that the field stays where it is as the matches grow fewer.
        if !self.search.is_empty() || fetching.is_listing() || fetching.is_fresh {
            ui.add_space((ui.clip_rect().height() - 72.0 - (ui.cursor().top() - top)).max(0.0));
        }
        chosen.inner
    }
}

fn heading(ui: &mut Ui, fetching: &Fetching) {
    let is_small = widgets::is_small(ui.ctx());
    widgets::title(
        ui,
        "Get packs",
        if is_small { 22.0 } else { 30.0 },
        theme::TEXT,
    );
    let host = fetching
        .service
        .host()
        .unwrap_or("the community's service".into());
    let promise = format!(
        "Made by players, and yours to keep offline. Choosing one, or searching, contacts {host}. Nothing about you is sent."
    );
    ui.label(
        RichText::new(promise)
            .size(if is_small { 13.0 } else { 15.0 })
            .weak(),
    );
}

fn grid(
    ui: &mut Ui,
    host: &mut Host,
    fetching: &Fetching,
    sets: &[&Listing],
) -> Option<(Choice, Listing)> {
    let mut chosen = None;
    cards::grid(ui, sets, LEAST_WIDTH, |ui, set, width| {
        if let Some(choice) = card(ui, host, fetching, set, width) {
            chosen = Some((choice, (*set).clone()));
        }
    });
    chosen
}

/// A click anywhere on it does what its first button does.
fn card(
    ui: &mut Ui,
    host: &mut Host,
    fetching: &Fetching,
    set: &Listing,
    width: f32,
) -> Option<Choice> {
    let kept = fetching.kept.iter().find(|kept| kept.is_download_of(set));
    let progress = fetching.progress(set);
    let usual = match kept {
        _ if progress.is_some() => None,
        Some(_) => Some(Choice::Play),
        None => set.is_downloadable().then_some(Choice::Get),
    };
    let place = Rect::from_min_size(ui.cursor().min, vec2(width, 0.0));
    let builder = UiBuilder::new()
        .id_salt(set.key())
        .max_rect(place)
        .sense(Sense::CLICK);
    let whole = ui.scope_builder(
        builder.layout(egui::Layout::top_down(egui::Align::Min)),
        |ui| {
            let is_pointed = usual.is_some() && ui.response().hovered();
            let fill =
                theme::CARD.lerp_to_gamma(theme::RAISED, if is_pointed { 0.45 } else { 0.0 });
            let frame = theme::card().fill(fill).show(ui, |ui| {
                ui.set_width(width - 28.0);
                ui.spacing_mut().item_spacing.y = 8.0;
                head(ui, host, set, kept.map(|kept| kept.levels).or(set.levels));
                about(
                    ui,
                    set.official().map_or(&set.description, |pack| pack.about),
                );
                if let Some(why) = fetching.failures.get(&set.key()) {
                    ui.label(RichText::new(why).size(13.5).color(theme::BAD));
                }
                let row = ui.horizontal(|ui| {
                    ui.set_min_height(32.0);
                    match progress {
                        Some(progress) => downloading(ui, progress),
                        None => buttons(ui, fetching, set),
                    }
                });
                row.inner
            });
            frame.inner
        },
    );
    whole.inner.or(usual.filter(|_| whole.response.clicked()))
}

fn head(ui: &mut Ui, host: &mut Host, set: &Listing, levels: Option<usize>) {
    ui.horizontal(|ui| {
        let (badge, _) = ui.allocate_exact_size(vec2(46.0, 46.0), Sense::hover());
        let (kind, color) = emblem(set);
        ui.painter().rect_filled(badge, 11, color);
        host.art.sprite(
            ui.painter(),
            badge.shrink(4.0),
            Sprite::actor(kind, Dir::South),
            Color32::WHITE,
        );
        ui.add_space(3.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add_space(2.0);
            match set.official() {
                Some(pack) => drop(widgets::title(ui, pack.name, 21.0, theme::TEXT)),
                None => drop(ui.add(Label::new(RichText::new(set.title()).size(18.0)).truncate())),
            }
            let facts = [
                levels.map(|count| counted(count, "level")),
                Some(set.game.name().into()),
                set.date()
                    .filter(|_| set.official().is_none())
                    .map(Into::into),
            ];
            let facts: Vec<String> = facts.into_iter().flatten().collect();
            ui.add(Label::new(RichText::new(facts.join(" · ")).size(13.0).weak()).truncate());
        });
    });
}

/// A picture to know a set by, which is always the same for it.
fn emblem(set: &Listing) -> (Kind, Color32) {
    let number = set.id.unwrap_or(0) as usize;
    match (set.official().map(|pack| pack.name), set.game) {
        (Some("CCLP1"), _) => (Kind::Chip, theme::GOOD),
        (Some("CCLP4"), _) => (Kind::Bug, theme::INFO),
        (Some("CCLP2"), _) => (Kind::Tank, theme::ACCENT),
        (Some("CCLXP2"), _) => (Kind::Glider, theme::ACCENT),
        (Some("CCLP5"), _) => (Kind::Blob, theme::GHOST),
        (Some("CCLP3"), _) => (Kind::Teeth, theme::BAD.lerp_to_gamma(Color32::WHITE, 0.3)),
        (Some(_), _) => (Kind::Melinda, theme::GHOST),
        (None, Game::Cc1) => (
            Kind::CC1_MONSTERS[number % Kind::CC1_MONSTERS.len()],
            theme::SELECTED,
        ),
        (None, _) => (
            [Kind::Rover, Kind::TimidTeeth, Kind::YellowTank][number % 3],
            theme::SELECTED,
        ),
    }
}

/// Two lines, and the rest when pointed at.
fn about(ui: &mut Ui, text: &str) {
    let mut job = LayoutJob::simple(
        text.into(),
        FontId::proportional(14.0),
        theme::MUTED,
        ui.available_width(),
    );
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    ui.scope(|ui| {
        ui.set_min_height(34.0);
        ui.label(galley);
    });
}

fn downloading(ui: &mut Ui, progress: Progress) -> Option<Choice> {
    widgets::trailing(ui, |ui| {
        let is_cancelled = ui.add(Action::new("Cancel")).clicked();
        let kib = |bytes: usize| bytes.div_ceil(1024);
        let (words, fraction) = match (progress.received, progress.total) {
            (0, _) => ("Connecting…".into(), 0.0),
            (got, Some(all)) => (
                format!("{} of {} KiB", kib(got), kib(all)),
                got as f32 / all as f32,
            ),
            (got, None) => (format!("{} KiB", kib(got)), 0.0),
        };
        ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.add(Label::new(RichText::new(words).size(13.0)).truncate());
            let (rail, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
            widgets::paint_progress(ui.painter(), rail, fraction, theme::ACCENT);
        });
        is_cancelled.then_some(Choice::Cancel)
    })
}

fn buttons(ui: &mut Ui, fetching: &Fetching, set: &Listing) -> Option<Choice> {
    let mut choice = None;
    let mut button = |ui: &mut Ui, verb: &str, icon, is_primary: bool, then| {
        let action = Action::new(verb).icon(icon);
        let button = ui.add(if is_primary { action.primary() } else { action });
        if button
            .accessible_name(format!("{verb} {}", set.title()))
            .clicked()
        {
            choice = Some(then);
        }
    };
    let difficulty = set.official().map(|pack| pack.difficulty);
    match fetching.kept.iter().find(|kept| kept.is_download_of(set)) {
        Some(kept) if kept.is_older_than(set) => {
            button(ui, "Play", Icon::Play, false, Choice::Play);
            let update = ui.scope(|ui| button(ui, "Update", Icon::Save, true, Choice::Get));
            update
                .response
                .on_hover_text("There is a newer edition. Your wins of unchanged levels stay.");
            return choice;
        }
        Some(_) => button(ui, "Play", Icon::Play, true, Choice::Play),
        None if !set.is_downloadable() => {
            drop(ui.add(Label::new(RichText::new("May not be downloaded").weak()).truncate()))
        }
        None if fetching.failures.contains_key(&set.key()) => {
            button(ui, "Retry", Icon::Restart, false, Choice::Get)
        }
        None => button(ui, "Get", Icon::Save, difficulty == Some(1), Choice::Get),
    }
    if let Some(difficulty) = difficulty.filter(|_| ui.available_width() > 120.0) {
        widgets::trailing(ui, |ui| pips(ui, difficulty));
    }
    choice
}

fn pips(ui: &mut Ui, difficulty: u8) {
    let (word, color) = match difficulty {
        1 => ("Gentle", theme::GOOD),
        2 => ("Moderate", theme::GOOD),
        3 => ("Tough", theme::ACCENT),
        4 => ("Hard", theme::ACCENT),
        _ => ("Fierce", theme::BAD),
    };
    let (rect, _) = ui.allocate_exact_size(vec2(50.0, 10.0), Sense::hover());
    for pip in 0..5 {
        let centre = rect.left_center() + vec2(5.0 + 10.0 * f32::from(pip), 0.0);
        ui.painter().circle_filled(
            centre,
            3.5,
            if pip < difficulty { color } else { theme::WELL },
        );
    }
    ui.label(RichText::new(word).size(13.0).weak());
}
