//! The card with the clock and the inventory.

use chipwright_app_core::workbench::{Reading, Workbench};
use chipwright_app_core::{counted, seconds};
use chipwright_level::cc2::Item;
use chipwright_level::{Color, Ruleset};
use chipwright_rules::{Outcome, Status};
use chipwright_ui::{Host, describe_glitches, theme, widgets};
use egui::{RichText, Sense, Ui, vec2};

use crate::records::LevelRecords;

/// The time left, the tick, what is carried, and how the branch ends and stands against the records.
pub(super) fn show(ui: &mut Ui, host: &mut Host, workbench: &mut Workbench, records: LevelRecords) {
    let mut sought = None;
    let (game, ruleset) = (workbench.timeline().game(), workbench.ruleset());
    let unit = if ruleset == Ruleset::Steam {
        "frame"
    } else {
        "tick"
    };
    let style = host.settings().tile_world_times;
    let left = |reading: Reading| {
        if style {
            reading.tile_world()
        } else {
            reading.decimal()
        }
    };
    let small = |text: String, color| RichText::new(text).size(13.0).color(color);
    theme::card().inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        ui.horizontal(|ui| {
            let time = Reading::of(game)
                .map_or_else(|| format!("{} s", seconds(ruleset, game.time())), left);
            let shown = widgets::title(ui, &time, 30.0, theme::TEXT).interact(Sense::CLICK);
            if shown
                .on_hover_text("Click to switch between decimals and Tile World's style")
                .clicked()
            {
                host.profile
                    .change_settings(|settings| settings.tile_world_times = !style);
            }
            widgets::trailing(ui, |ui| {
                ui.label(small(
                    format!("next {unit} {}", workbench.timeline().now()),
                    theme::MUTED,
                ))
            });
        });
        ui.horizontal_wrapped(|ui| carried(ui, host, &game.status()));
        let summary = workbench.summary();
        for (line, color, tick) in describe_glitches(summary.glitches(), ruleset) {
            let label = ui.add(egui::Label::new(small(line, color)).sense(Sense::click()));
            sought = sought.or(label
                .on_hover_text("Click to go there")
                .clicked()
                .then_some(tick + 1));
        }
        let (ending, color) = match summary.report().outcome {
            _ if !summary.is_complete() => return,
            Some(Outcome::Won) => (
                format!("Wins in {} {unit}s", summary.report().ticks),
                theme::GOOD,
            ),
            Some(Outcome::Lost(loss)) => {
                (format!("Lost at {}: {}", loss.at, loss.cause), theme::BAD)
            }
            Some(Outcome::Crash(crash)) => {
                (format!("The original game crashes: {crash}"), theme::BAD)
            }
            None => ("Unfinished".into(), theme::MUTED),
        };
        let reading = summary.reading().filter(|_| color != theme::BAD);
        ui.label(small(
            reading.map_or(ending.clone(), |reading| {
                format!("{ending}, {} left", left(reading))
            }),
            color,
        ));
        if let Some(ticks) = reading.map(Reading::ticks_to_gain) {
            ui.label(small(
                format!("Save {} to gain a second", counted(ticks as usize, unit)),
                theme::MUTED,
            ));
        }
        let report = summary.report();
        for line in records.lines(report.won().then_some((report.seconds_left, report.score))) {
            ui.label(small(line, theme::ACCENT));
        }
        if let Some(position) = workbench.parting() {
            ui.label(small(
                format!(
                    "Since the change, it goes differently from {unit} {}",
                    position.saturating_sub(1)
                ),
                theme::ACCENT,
            ));
        }
    });
    sought.inspect(|&position| workbench.seek(position));
}

fn carried(ui: &mut Ui, host: &mut Host, status: &Status) {
    let keys = Color::ALL
        .map(|color| (Item::Key(color), status.keys[color as usize]))
        .into_iter()
        .filter(|&(_, count)| count != 0);
    let tools = status
        .tools
        .into_iter()
        .flatten()
        .map(|tool| (Item::Tool(tool), 1));
    for (item, count) in [(Item::Chip, status.chips.max(0))]
        .into_iter()
        .chain(keys)
        .chain(tools)
    {
        let (rect, response) = ui.allocate_exact_size(vec2(26.0, 26.0), Sense::hover());
        host.art.item(ui.painter(), rect, item);
        response.on_hover_text(item.name());
        if count != 1 || item == Item::Chip {
            ui.label(format!("{count} "));
        }
    }
}
