//! Checking the whole pack, in the background, and the report of it.

use std::ops::ControlFlow;
use std::sync::Arc;

use chipwright_app_core::{Background, Sliced};
use chipwright_check::{Problem, Severity, check_in_pack};
use chipwright_level::{Pack, Ruleset};
use chipwright_ui::{theme, widgets};
use egui::{Label, ScrollArea, Ui};

use crate::Editor;
use crate::dialogs::Dialog;
use crate::inquiry::{Facts, Verdict};
use crate::report::{colour, problem_line, problem_list};

struct Checked {
    problems: Vec<Problem>,
    /// Whether a stored solution wins under each ruleset.
    solved: bool,
}

struct Survey {
    pack: Pack,
    /// For each level.
    rulesets: Vec<&'static [Ruleset]>,
    done: Vec<Arc<Checked>>,
}

impl Sliced for Survey {
    type Progress = Vec<Arc<Checked>>;
    type Output = Vec<Arc<Checked>>;

    fn slice(&mut self) -> ControlFlow<Self::Output, Self::Progress> {
        let index = self.done.len();
        let Some(level) = self.pack.levels.get(index) else {
            return ControlFlow::Break(self.stop());
        };
        let facts = Facts::of(level, self.rulesets[index]);
        let mut problems = check_in_pack(&self.pack, index, self.rulesets[index]);
        problems.extend(facts.problems);
        let solved = facts
            .cases
            .iter()
            .all(|case| matches!(case.verdict, Verdict::Solved(_)));
        self.done.push(Arc::new(Checked { problems, solved }));
        ControlFlow::Continue(self.done.clone())
    }

    fn stop(&mut self) -> Self::Output {
        std::mem::take(&mut self.done)
    }
}

/// The problems of a whole pack, as far as they are known.
pub(crate) struct PackReport {
    survey: Option<Background<Survey>>,
    levels: Vec<Arc<Checked>>,
}

impl Editor {
    pub(crate) fn check_pack(&mut self) {
        let pack = self.doc.pack().clone();
        let rulesets = pack
            .levels
            .iter()
            .map(|level| self.rulesets_for(level))
            .collect();
        let survey = Some(Background::start(Survey {
            pack,
            rulesets,
            done: Vec::new(),
        }));
        self.dialog = Some(Dialog::Report(PackReport {
            survey,
            levels: Vec::new(),
        }));
    }

    /// Returns whether a problem was clicked, and its level opened.
    pub(crate) fn show_pack_report(&mut self, ui: &mut Ui, report: &mut PackReport) -> bool {
        if let Some(survey) = &mut report.survey {
            let last = survey.poll();
            report.levels = last
                .clone()
                .or_else(|| survey.progress())
                .unwrap_or_default();
            report.survey.take_if(|_| last.is_some());
            ui.ctx().request_repaint_after(crate::POLL);
        }
        let levels = || report.levels.iter().enumerate();
        let mut problems: Vec<(usize, &Problem)> = levels()
            .flat_map(|(index, level)| level.problems.iter().map(move |problem| (index, problem)))
            .collect();
        problems.sort_by_key(|(_, problem)| std::cmp::Reverse(problem.severity));
        let total = self.doc.pack().levels.len();
        ui.horizontal(|ui| {
            ui.label(format!(
                "Levels checked: {} of {total}",
                report.levels.len()
            ));
            for (severity, name) in [
                (Severity::Error, "Errors"),
                (Severity::Warning, "Warnings"),
                (Severity::Note, "Notes"),
            ] {
                let count = problems
                    .iter()
                    .filter(|(_, problem)| problem.severity == severity)
                    .count();
                widgets::badge(
                    ui,
                    &format!("{name}: {count}"),
                    if count == 0 {
                        theme::MUTED
                    } else {
                        colour(severity)
                    },
                );
            }
        });
        let unsolved: Vec<String> = levels()
            .filter(|(_, level)| !level.solved)
            .map(|(index, _)| (index + 1).to_string())
            .collect();
        if unsolved.len() == total {
            ui.weak("No level has a winning solution stored for each of its rulesets.");
        } else if !unsolved.is_empty() {
            ui.add(
                Label::new(format!(
                    "Levels that lack a winning solution for some ruleset: {}",
                    unsolved.join(", ")
                ))
                .truncate(),
            );
        } else if report.levels.len() == total {
            ui.colored_label(
                theme::GOOD,
                "Every level has a winning solution under each of its rulesets.",
            );
        }
        let mut chosen = None;
        let area = ScrollArea::vertical()
            .max_height(380.0)
            .min_scrolled_height(380.0)
            .auto_shrink([false, true]);
        problem_list(ui, area, problems.len(), |ui, nth| {
            let (index, problem) = problems[nth];
            if problem_line(ui, &format!("Level {}: ", index + 1), problem, |_| ()).clicked() {
                chosen = Some((index, problem.at));
            }
        });
        let Some((index, place)) = chosen else {
            return false;
        };
        self.doc.go_to(index);
        self.refresh_findings();
        self.canvas.marked = place;
        true
    }
}
