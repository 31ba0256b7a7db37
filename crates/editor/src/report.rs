//! The panel under the map, with its list of problems.

use std::ops::Range;

use chipwright_check::{Code, Problem, Severity};
use chipwright_document::Document;
use chipwright_ui::{theme, widgets};
use egui::{Button, Color32, Label, Response, RichText, ScrollArea, Sense, TextWrapMode, Ui};

use crate::analysis::stored;
use crate::commands::{Request, Requests};
use crate::findings::{Findings, sentence};

const ROW: f32 = 22.0;

pub(crate) fn colour(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => theme::BAD,
        Severity::Warning => theme::ACCENT,
        Severity::Note => theme::INFO,
    }
}

pub(crate) fn tighten(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 3.0);
}

pub(crate) fn small(ui: &mut Ui, label: &str) -> Response {
    ui.add(
        Button::new(RichText::new(label).size(12.5))
            .small()
            .min_size(egui::vec2(0.0, 20.0))
            .wrap_mode(TextWrapMode::Extend),
    )
}

/// One problem, which names its code and rulesets when pointed at. `buttons` go before its text.
pub(crate) fn problem_line(
    ui: &mut Ui,
    prefix: &str,
    problem: &Problem,
    buttons: impl FnOnce(&mut Ui),
) -> Response {
    ui.horizontal(|ui| {
        widgets::badge(ui, problem.severity.name(), colour(problem.severity));
        buttons(ui);
    });
    let place = problem.at.map_or(String::new(), |pos| format!("{pos} "));
    let text = RichText::new(format!("{prefix}{place}{}", sentence(&problem.message))).size(13.5);
    let label = ui.vertical(|ui| {
        ui.add_space(2.0);
        ui.add(
            Label::new(text)
                .show_tooltip_when_elided(false)
                .sense(Sense::click()),
        )
    });
    label
        .inner
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_ui(|ui| {
            ui.set_max_width(420.0);
            ui.label(sentence(&problem.message));
            let rulesets: Vec<_> = problem
                .rulesets
                .iter()
                .map(|ruleset| ruleset.title())
                .collect();
            ui.weak(format!(
                "{}, under {}",
                problem.code.name(),
                rulesets.join(" and ")
            ));
        })
}

/// A scrolling list of problems. A short one is wrapped, and a long one has a line for each.
pub(crate) fn problem_list(
    ui: &mut Ui,
    area: ScrollArea,
    count: usize,
    mut row: impl FnMut(&mut Ui, usize),
) {
    ui.spacing_mut().interact_size.y = ROW;
    let mut rows = |ui: &mut Ui, rows: Range<usize>, mode| {
        ui.style_mut().wrap_mode = Some(mode);
        rows.for_each(|nth| drop(ui.horizontal_top(|ui| row(ui, nth))));
    };
    if count <= 50 {
        area.show(ui, |ui| rows(ui, 0..count, TextWrapMode::Wrap));
    } else {
        area.show_rows(ui, ROW, count, |ui, shown| {
            rows(ui, shown, TextWrapMode::Truncate)
        });
    }
}

pub(crate) fn show(
    ui: &mut Ui,
    doc: &mut Document,
    findings: &mut Findings,
    requests: &mut Requests,
) {
    tighten(ui);
    let is_shown = |problem: &&Problem| problem.needs_action || findings.shows_all;
    let problems: Vec<&Problem> = findings.listed.iter().filter(is_shown).collect();
    let minor = findings
        .listed
        .iter()
        .filter(|problem| !problem.needs_action)
        .count();
    ui.horizontal(|ui| {
        widgets::caption(ui, &format!("Problems: {}", problems.len()));
        let verb = if findings.shows_all { "Hide" } else { "List" };
        findings.shows_all ^= minor > 0
            && small(ui, &format!("{verb} {minor} minor"))
                .on_hover_text("Notes that need no action")
                .clicked();
    });
    if problems.is_empty() {
        let words = match minor {
            0 => "The checks find nothing wrong with this level.",
            _ => "The checks find nothing that needs action.",
        };
        ui.label(RichText::new(words).size(13.5).color(theme::GOOD));
    }
    let (mut place, mut fix, mut moment) = (None, None, None);
    let area = ScrollArea::vertical()
        .id_salt("problems")
        .auto_shrink(false);
    problem_list(ui, area, problems.len(), |ui, nth| {
        let problem = problems[nth];
        let line = problem_line(ui, "", problem, |ui| {
            fix = problem
                .fix
                .filter(|fix| small(ui, "Fix").on_hover_text(fix.label()).clicked())
                .or(fix);
            if problem.code == Code::SolutionFails
                && problem.tick.is_some()
                && small(ui, "Show").clicked()
            {
                moment = problem
                    .rulesets
                    .first()
                    .map(|&ruleset| (ruleset, problem.tick));
            }
        });
        if line.clicked() {
            place = problem.at;
        }
    });
    requests.0.extend(place.map(Request::PointOut));
    if let Some((ruleset, tick)) = moment
        && let Some(replay) = stored(doc.level(), ruleset).cloned()
    {
        requests.0.push(Request::Watch(ruleset, replay, tick));
    }
    if let Some(fix) = fix {
        doc.finish();
        doc.edit("Fix", |level| fix.apply(level));
    }
}
