//! Checking the whole pack, in the background, and the report of it.

use std::ops::ControlFlow;
use std::sync::Arc;

use chipwright_app_core::worker::{Portable, SentPack};
use chipwright_app_core::{Background, Sliced};
use chipwright_check::{Problem, Severity, check_in_pack, triage};
use chipwright_document::Document;
use chipwright_level::Pack;
use chipwright_ui::{theme, widgets};
use egui::{Label, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use crate::analysis::{Facts, Verdict};
use crate::commands::{Request, Requests};
use crate::preferences::Target;
use crate::report::{colour, problem_line, problem_list};

#[derive(Serialize, Deserialize)]
pub(crate) struct Checked {
    problems: Vec<Problem>,
    /// Whether a stored solution wins under each ruleset.
    solved: bool,
}

pub(crate) struct PackCheck {
    pack: Pack,
    target: Target,
    done: Vec<Arc<Checked>>,
}

impl Sliced for PackCheck {
    type Progress = Vec<Arc<Checked>>;
    type Output = Vec<Arc<Checked>>;

    fn slice(&mut self) -> ControlFlow<Self::Output, Self::Progress> {
        let index = self.done.len();
        let Some(level) = self.pack.levels.get(index) else {
            return ControlFlow::Break(self.stop());
        };
        let rulesets = self.target.rulesets(&self.pack, level);
        let facts = Facts::of(level, rulesets);
        let mut problems = check_in_pack(&self.pack, index, rulesets);
        let wins = facts.wins();
        problems.extend(facts.problems);
        triage(level, rulesets, &wins, &mut problems);
        problems.retain(|problem| problem.needs_action);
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

impl Portable for PackCheck {
    const NAME: &'static str = "pack check";
    type Terms = (SentPack, Target);

    fn terms(&self) -> Self::Terms {
        (SentPack(self.pack.clone()), self.target)
    }

    fn from_terms((SentPack(pack), target): Self::Terms) -> Option<Self> {
        let done = Vec::new();
        Some(Self { pack, target, done })
    }

    fn after_failure(&mut self, done: Self::Progress) -> Self::Output {
        done
    }
}

/// The problems of a whole pack, as far as they are known.
pub(crate) struct PackReport {
    work: Option<Background<PackCheck>>,
    levels: Vec<Arc<Checked>>,
}

impl PackReport {
    pub(crate) fn new(pack: &Pack, target: Target) -> Self {
        let (pack, done) = (pack.clone(), Vec::new());
        Self {
            work: Some(Background::start_portable(PackCheck { pack, target, done })),
            levels: Vec::new(),
        }
    }

    /// Returns whether a problem was clicked, and its level opened.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        doc: &mut Document,
        requests: &mut Requests,
    ) -> bool {
        if let Some(work) = &mut self.work {
            let last = work.poll();
            self.levels = last.clone().or_else(|| work.progress()).unwrap_or_default();
            ui.ctx().request_repaint_after(work.poll_interval());
            self.work.take_if(|_| last.is_some());
        }
        let levels = || self.levels.iter().enumerate();
        let mut problems: Vec<(usize, &Problem)> = levels()
            .flat_map(|(index, level)| level.problems.iter().map(move |problem| (index, problem)))
            .collect();
        problems.sort_by_key(|(_, problem)| std::cmp::Reverse(problem.severity));
        let total = doc.pack().levels.len();
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("Levels checked: {} of {total}", self.levels.len()));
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
        } else if self.levels.len() == total {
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
        doc.go_to(index);
        requests.0.extend(place.map(Request::PointOut));
        true
    }
}
