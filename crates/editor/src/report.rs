//! The panel under the map: a badge for each ruleset, and the list of problems.

use std::ops::Range;

use chipwright_app_core::seconds;
use chipwright_check::{Code, Problem, Severity};
use chipwright_level::{Board, Replay, Ruleset};
use chipwright_ui::widgets;
use chipwright_ui::{Host, theme};
use egui::{
    Button, Color32, ComboBox, Label, Panel, Response, RichText, ScrollArea, Sense, TextWrapMode,
    Ui,
};

use crate::findings::sentence;
use crate::inquiry::{Case, Sequel, Verdict, stored};
use crate::{Editor, Target};

const ROW: f32 = 22.0;

/// What a click in the panel asks for.
enum Wish {
    Watch(Ruleset, Replay, Option<u32>),
    Keep(Replay),
}

pub(crate) fn colour(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => theme::BAD,
        Severity::Warning => theme::ACCENT,
        Severity::Note => theme::INFO,
    }
}

fn small(ui: &mut Ui, label: &str) -> Response {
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

fn choose_target(ui: &mut Ui, target: &mut Target) {
    let targets = [
        (Target::Both, "MS and Lynx"),
        (Target::Ms, "MS"),
        (Target::Lynx, "Lynx"),
        (Target::Steam, "Steam"),
    ];
    let name = targets
        .iter()
        .find(|(other, _)| other == target)
        .map_or("", |(_, name)| name);
    ui.spacing_mut().button_padding.y = 2.0;
    let menu = ComboBox::from_id_salt("target")
        .selected_text(RichText::new(format!("Target: {name}")).size(13.0))
        .show_ui(ui, |ui| {
            for (choice, name) in targets {
                ui.selectable_value(target, choice, name);
            }
        });
    menu.response.accessible_name("Target").on_hover_text(
        "The rules that the pack is meant for. They choose the checks and the palette.",
    );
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

fn show_case(ui: &mut Ui, case: &Case) -> Option<Wish> {
    let time = |replay: &Replay| format!("{} s", seconds(case.ruleset, replay.ticks));
    let (word, colour, why) = match &case.verdict {
        Verdict::Solved(replay) => (
            format!("solved in {}", time(replay)),
            theme::GOOD,
            "The stored solution wins.".into(),
        ),
        Verdict::Found(replay, source) => (
            format!("solved in {}", time(replay)),
            theme::GHOST,
            format!("By {source}. It is not stored until you keep it."),
        ),
        Verdict::Broken(_, failure) => (
            "solution fails".into(),
            theme::BAD,
            sentence(&failure.message),
        ),
        Verdict::Unsolvable(scope) => (
            "unsolvable".into(),
            theme::BAD,
            format!("No win exists. The proof covers {scope}."),
        ),
        Verdict::Unplayable(why) => ("unplayable".into(), theme::BAD, sentence(why)),
        Verdict::Unknown if case.searching => (
            "searching".into(),
            theme::MUTED,
            "The solver is trying.".into(),
        ),
        Verdict::Unknown => (
            "unknown".into(),
            theme::MUTED,
            "The solver gave up. Win a playtest to store a solution.".into(),
        ),
    };
    let mut wish = None;
    ui.horizontal_wrapped(|ui| {
        widgets::badge(ui, &format!("{}: {word}", case.ruleset.title()), colour).on_hover_text(why);
        match &case.verdict {
            Verdict::Solved(replay) | Verdict::Found(replay, _) if small(ui, "Watch").clicked() => {
                wish = Some(Wish::Watch(case.ruleset, replay.clone(), None))
            }
            Verdict::Found(replay, _)
                if small(ui, "Keep")
                    .on_hover_text("Store it as the level's solution")
                    .clicked() =>
            {
                wish = Some(Wish::Keep(replay.clone()))
            }
            Verdict::Broken(replay, failure) if small(ui, "Show").clicked() => {
                wish = Some(Wish::Watch(case.ruleset, replay.clone(), failure.tick))
            }
            Verdict::Unknown if !case.searching => drop(
                ui.label(
                    RichText::new("Win a playtest to settle it")
                        .size(12.5)
                        .color(theme::MUTED),
                ),
            ),
            _ => {}
        }
    });
    let (replay, label, why) = match &case.sequel {
        Some(Sequel::Bust(replay, why)) => (
            replay,
            format!("Bust: {}, {why}", time(replay)),
            "The solver found a win that you may not have meant.",
        ),
        Some(Sequel::Replacement(replay)) => (
            replay,
            format!("Another wins in {}", time(replay)),
            "The level can still be won, by another route.",
        ),
        Some(Sequel::NoWayRound) => {
            ui.label(
                RichText::new("No way round the selection was found.")
                    .size(12.5)
                    .color(theme::MUTED),
            );
            return wish;
        }
        None => return wish,
    };
    ui.horizontal(|ui| {
        let is_bust = matches!(case.sequel, Some(Sequel::Bust(..)));
        widgets::badge(
            ui,
            &label,
            if is_bust { theme::ACCENT } else { theme::GHOST },
        )
        .on_hover_text(why);
        if small(ui, "Watch").clicked() {
            wish = Some(Wish::Watch(case.ruleset, replay.clone(), None));
        }
        if !is_bust
            && small(ui, "Keep")
                .on_hover_text("Store it in place of the solution that fails")
                .clicked()
        {
            wish = Some(Wish::Keep(replay.clone()));
        }
    });
    wish
}

impl Editor {
    pub(crate) fn show_report(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.spacing_mut().interact_size.y = ROW;
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 3.0);
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            right: 8,
            ..Default::default()
        });
        Panel::left("evidence")
            .frame(frame)
            .resizable(false)
            .exact_size(286.0)
            .show(ui, |ui| self.show_evidence(ui, host));
        egui::Frame::new()
            .inner_margin(egui::Margin {
                left: 10,
                ..Default::default()
            })
            .show(ui, |ui| self.show_problems(ui, host));
    }

    fn show_evidence(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.horizontal(|ui| {
            widgets::caption(ui, "Evidence");
            if matches!(self.doc.level().board, Board::Cc1(_)) {
                widgets::trailing(ui, |ui| choose_target(ui, &mut self.target));
            }
        });
        let cases = ScrollArea::vertical()
            .id_salt("cases")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 20.0;
                ui.spacing_mut().item_spacing.y = 2.0;
                if self.evidence.stale {
                    ui.disable();
                }
                self.evidence
                    .facts
                    .cases
                    .iter()
                    .fold(None, |wish, case| show_case(ui, case).or(wish))
            });
        match cases.inner {
            Some(Wish::Watch(ruleset, replay, tick)) => self.watch(ruleset, &replay, tick, host),
            Some(Wish::Keep(replay)) => self.doc.keep_solution(replay),
            None => {}
        }
    }

    fn show_problems(&mut self, ui: &mut Ui, host: &mut Host) {
        let mut problems: Vec<&Problem> = self
            .findings
            .problems
            .iter()
            .chain(&self.evidence.facts.problems)
            .collect();
        problems.sort_by_key(|problem| std::cmp::Reverse(problem.severity));
        ui.horizontal(|ui| widgets::caption(ui, &format!("Problems: {}", problems.len())));
        if problems.is_empty() {
            ui.label(
                RichText::new("The checks find nothing wrong with this level.")
                    .size(13.5)
                    .color(theme::GOOD),
            );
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
        place.into_iter().for_each(|pos| self.canvas.point_out(pos));
        if let Some((ruleset, tick)) = moment
            && let Some(replay) = stored(self.doc.level(), ruleset).cloned()
        {
            self.watch(ruleset, &replay, tick, host);
        }
        if let Some(fix) = fix {
            self.doc.finish();
            self.doc.edit("Fix", |level| fix.apply(level));
        }
    }
}
