//! The panel under the map: a badge for each ruleset, and the list of problems.

use chipwright_app_core::seconds;
use chipwright_check::{Code, Problem, Severity};
use chipwright_level::{Board, Replay, Ruleset};
use chipwright_ui::widgets;
use chipwright_ui::{Host, theme};
use egui::{Button, Color32, Label, Panel, Response, RichText, ScrollArea, Sense, Ui};

use crate::findings::sentence;
use crate::inquiry::{Case, Sequel, Verdict, stored};
use crate::{Editor, Target};

pub(crate) const ROW: f32 = 22.0;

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
    ui.add(Button::new(RichText::new(label).size(12.5)).small())
}

/// One problem on one line, which names its code and rulesets when pointed at.
pub(crate) fn problem_line(ui: &mut Ui, prefix: &str, problem: &Problem) -> Response {
    let row = ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        widgets::badge(ui, problem.severity.name(), colour(problem.severity));
        let place = problem.at.map_or(String::new(), |pos| format!("{pos} "));
        let text =
            RichText::new(format!("{prefix}{place}{}", sentence(&problem.message))).size(13.5);
        ui.add(
            Label::new(text)
                .truncate()
                .show_tooltip_when_elided(false)
                .sense(Sense::click()),
        )
    });
    row.inner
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
    ui.horizontal(|ui| {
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
            .exact_size(256.0)
            .show(ui, |ui| self.show_evidence(ui, host));
        egui::Frame::new()
            .inner_margin(egui::Margin {
                left: 10,
                ..Default::default()
            })
            .show(ui, |ui| self.show_problems(ui, host));
    }

    fn show_evidence(&mut self, ui: &mut Ui, host: &mut Host) {
        if matches!(self.doc.level().board, Board::Cc1(_)) {
            let targets = [
                (Target::Ms, "MS"),
                (Target::Lynx, "Lynx"),
                (Target::Both, "Both"),
                (Target::Steam, "Steam"),
            ];
            self.target = widgets::segmented(ui, self.target, &targets).unwrap_or(self.target);
        } else {
            widgets::caption(ui, "Evidence");
        }
        let cases = ScrollArea::vertical()
            .id_salt("cases")
            .auto_shrink(false)
            .show(ui, |ui| {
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
        widgets::caption(ui, &format!("Problems: {}", problems.len()));
        if problems.is_empty() {
            ui.label(
                RichText::new("The checks find nothing wrong with this level.")
                    .size(13.5)
                    .color(theme::GOOD),
            );
        }
        let (mut place, mut fix, mut moment) = (None, None, None);
        ScrollArea::vertical()
            .id_salt("problems")
            .auto_shrink(false)
            .show_rows(ui, ROW, problems.len(), |ui, rows| {
                for problem in &problems[rows] {
                    ui.horizontal(|ui| {
                        widgets::trailing(ui, |ui| {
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
                            if problem_line(ui, "", problem).clicked() {
                                place = problem.at;
                            }
                        });
                    });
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
