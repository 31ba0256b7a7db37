//! The scoreboard's records, as the level list, the player and the workbench show them.

use chipwright_app_core::OpenSet;
use chipwright_app_core::community::{Record, ScoreReport};
use chipwright_ui::Host;
use egui::Ui;

use crate::fetching::Fetching;

/// The records of one level under the rules in force.
#[derive(Clone, Copy, Default)]
pub(crate) struct LevelRecords {
    pub(crate) time: Option<Record>,
    pub(crate) score: Option<Record>,
}

impl LevelRecords {
    pub(crate) fn of(set: &OpenSet, index: usize) -> Self {
        let (ruleset, is_timed) = (
            set.ruleset_of(index),
            set.pack().levels[index].time_limit != 0,
        );
        set.records().map_or_else(Self::default, |records| Self {
            time: records.time(index, ruleset).filter(|_| is_timed),
            score: records.score(index, ruleset),
        })
    }

    /// A line for each record, with the gap of a win that has these seconds left and this score.
    pub(crate) fn lines(&self, win: Option<(Option<u32>, i64)>) -> Vec<String> {
        let line = |record: Record, value: Option<i64>, unit: &str| match value
            .and_then(|value| record.standing(value))
        {
            Some(standing) => format!("{record}{unit}: {}", standing.to_lowercase()),
            None => format!("{record}{unit}"),
        };
        let time = self
            .time
            .map(|record| line(record, win.and_then(|win| win.0).map(i64::from), ""));
        let score = self
            .score
            .map(|record| line(record, win.map(|win| win.1), " points"));
        time.into_iter().chain(score).collect()
    }
}

/// The level list's menu.
pub(crate) fn menu(ui: &mut Ui, host: &mut Host, set: &OpenSet, fetching: &mut Fetching) {
    let (state, label) = match set.records() {
        Some(records) => (format!("Fetched {}.", records.age()), "Update the records"),
        None => ("Asks the community's scoreboard.".into(), "Get the records"),
    };
    let is_waiting = fetching.awaits_records(set.pack());
    if ui
        .add_enabled(!is_waiting, egui::Button::new(label))
        .clicked()
    {
        fetching.ask_for_records(set.pack(), true);
    }
    ui.indent("state", |ui| {
        ui.label(
            egui::RichText::new(if is_waiting { "Asking…" } else { &state })
                .size(13.0)
                .weak(),
        )
    });
    ui.separator();
    if ui.button("Copy my score report").clicked() {
        copy_report(host, set);
    }
}

pub(crate) fn copy_report(host: &mut Host, set: &OpenSet) {
    let report = ScoreReport::of(set, &mut host.profile);
    if !report.barred.is_empty() {
        let levels: Vec<String> = report.barred.iter().map(usize::to_string).collect();
        host.warn(format!(
            "Left out for using a barred glitch: level {}.",
            levels.join(", ")
        ));
    }
    let levels = match report.lines.len() {
        0 => {
            let rules = set.ruleset().title();
            return host.say(format!(
                "You have no unaided time to report under the {rules} rules."
            ));
        }
        1 => "1 level".into(),
        count => format!("{count} levels"),
    };
    let marks = if set.records().is_some() {
        ""
    } else {
        " It has no marks, as there are no records here."
    };
    host.copy(
        report.lines.join("\n"),
        &format!("Copied a score report of {levels}.{marks}"),
    );
}
