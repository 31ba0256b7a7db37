//! A game in the player, with the records that it is measured against.

use std::sync::Arc;

use chipwright_app_core::workbench::Workbench;
use chipwright_app_core::{Credit, LevelKey, OpenSet, Pace, Timeline, Win, grouped, seconds};
use chipwright_level::{Replay, Ruleset};
use chipwright_rules::{Objective, Unplayable};
use chipwright_ui::{Host, PlayEvent, PlayView, ReplayView};
use egui::Ui;

use super::attempt::AttemptSaver;
use super::hint::HintSearch;
use crate::records::LevelRecords;
use crate::request::Handover;

pub(super) struct Game {
    key: LevelKey,
    index: usize,
    view: PlayView,
    watching: Option<ReplayView>,
    hint: HintSearch,
    /// The set's own solution.
    reference: Option<Win>,
    saver: AttemptSaver,
}

impl Game {
    pub(super) fn new(host: &mut Host, set: &OpenSet) -> Result<Self, Unplayable> {
        let mut view = PlayView::new(Arc::new(set.level().clone()), set.ruleset(), set.start())?;
        let key = set.key(set.index());
        let attempt = host.profile.attempt(key, set.ruleset());
        if let Some(attempt) =
            attempt.filter(|run| run.start.mouse_timing == set.start().mouse_timing)
        {
            view.run_mut().remember(attempt);
        }
        view.briefing.heading = format!("Level {} of {}", set.index() + 1, set.pack().levels.len());
        view.briefing.goal = (set.index() == 0).then(|| match set.level().chips_needed() {
            0 => "Reach the exit.".into(),
            _ => "Collect the chips, then reach the exit.".into(),
        });
        view.briefing.onward = match set.next() {
            Some(_) => "Next level",
            None if set.is_built_in() => "More levels",
            None => "All levels",
        }
        .into();
        Ok(Self {
            key,
            index: set.index(),
            view,
            watching: None,
            hint: HintSearch::default(),
            reference: set.reference(),
            saver: AttemptSaver::new(key),
        })
    }

    fn timeline(&self) -> &Timeline {
        self.view.run().timeline()
    }

    fn ruleset(&self) -> Ruleset {
        self.timeline().ruleset()
    }

    pub(super) fn is_at(&self, set: &OpenSet) -> bool {
        (self.index, self.key, self.ruleset()) == (set.index(), set.key(set.index()), set.ruleset())
            && self.timeline().start().mouse_timing == set.start().mouse_timing
    }

    /// What the clock is doing, or `None` while a replay is showing.
    pub(super) fn pace(&self) -> Option<Pace> {
        self.watching.is_none().then(|| self.view.run().pace())
    }

    pub(super) fn suspend(&mut self, host: &mut Host) {
        self.view.suspend();
        self.saver.save(host, self.view.run());
    }

    pub(super) fn continue_from(&mut self, route: &Replay) {
        self.watching = None;
        let run = self.view.run_mut();
        run.restart(route.start);
        run.continue_from(route);
    }

    /// The run or replay on the screen, for the workbench to open at the same tick.
    pub(super) fn route(&self) -> Option<Handover> {
        match &self.watching {
            Some(watching) => {
                let timeline = watching.timeline();
                Some(Handover {
                    name: "Solution",
                    route: timeline.replay_until(timeline.end()),
                    position: timeline.now(),
                })
            }
            None => {
                let timeline = self.view.run().has_begun().then(|| self.timeline())?;
                Some(Handover {
                    name: "From the player",
                    route: timeline.recording(),
                    position: timeline.now(),
                })
            }
        }
    }

    fn own(&self, host: &mut Host, objective: Objective, credit: Option<Credit>) -> Option<Win> {
        host.profile
            .wins(self.key)
            .with_timing(self.timeline().start().mouse_timing)
            .best_by(objective, self.ruleset(), credit)
            .cloned()
    }

    pub(super) fn own_best(&self, host: &mut Host) -> Option<Replay> {
        self.own(host, Objective::Time, None).map(|win| win.replay)
    }

    /// The better of the user's best and the set's solution.
    fn best(&self, host: &mut Host) -> Option<Win> {
        let own = self.own(host, Objective::Time, None);
        let best = own
            .into_iter()
            .chain(self.reference.clone())
            .min_by_key(|win| win.cost(Objective::Time));
        if best.is_none() {
            host.say(format!(
                "There is no solution to this level under the {} rules yet.",
                self.ruleset().title()
            ));
        }
        best
    }

    pub(super) fn toggle_watching(&mut self, host: &mut Host) {
        if self.watching.take().is_none()
            && let Some(best) = self.best(host)
            && let Ok(mut watching) = ReplayView::new(
                self.timeline().level().clone(),
                self.ruleset(),
                &best.replay,
            )
        {
            self.suspend(host);
            watching
                .briefing
                .heading
                .clone_from(&self.view.briefing.heading);
            watching.briefing.facts = vec![("This solution".into(), best.summary())];
            watching.briefing.verdict = vec![self.describe(&best)];
            self.watching = Some(watching);
        }
    }

    pub(super) fn verify(&self, host: &mut Host) {
        match self
            .best(host)
            .map(|best| Win::verified(self.timeline().level(), &best.replay, best.credit))
        {
            Some(Some(win)) => host.say(format!("The solution wins: {}", self.describe(&win))),
            Some(None) => host.warn("The stored solution does not win."),
            None => {}
        }
    }

    pub(super) fn ask_for_hint(&mut self) {
        self.watching = None;
        self.hint.ask(&mut self.view);
    }

    /// Returns whether the player has won and wants to go on.
    pub(super) fn show(&mut self, ui: &mut Ui, host: &mut Host, records: LevelRecords) -> bool {
        if let Some(watching) = &mut self.watching {
            watching.show(ui, host);
            return false;
        }
        self.view.briefing.facts = self.facts(host, records);
        let event = self.view.show(ui, host);
        self.hint.update(ui.ctx(), &mut self.view);
        self.saver.update(ui.ctx(), host, self.view.run());
        if let Some(PlayEvent::Won(solution)) = &event {
            self.record(host, solution, records);
            ui.ctx().request_repaint();
        }
        matches!(event, Some(PlayEvent::Onward))
    }

    fn facts(&self, host: &mut Host, records: LevelRecords) -> Vec<(String, String)> {
        let mut facts = Vec::new();
        let names = ["Your best", "Your best with aids", "Imported"];
        for (credit, name) in Credit::ALL.into_iter().zip(names) {
            let [time, score] =
                [Objective::Time, Objective::Score].map(|by| self.own(host, by, Some(credit)));
            facts.extend(time.as_ref().map(|win| (name.into(), win.summary())));
            let points = |win: Win| grouped(win.score(self.timeline().level().number));
            facts.extend(
                score
                    .filter(|win| Some(win) != time.as_ref())
                    .map(|win| ("Best score".into(), points(win))),
            );
        }
        let reference = self.reference.as_ref();
        facts.extend(reference.map(|win| ("The set's solution".into(), win.summary())));
        let number = self.timeline().level().number;
        let best = |host: &mut Host, by| {
            Credit::ALL
                .into_iter()
                .find_map(|credit| self.own(host, by, Some(credit)))
        };
        let time = best(host, Objective::Time)
            .and_then(|win| win.seconds_left)
            .map(i64::from);
        let score = best(host, Objective::Score).map(|win| win.score(number));
        for (name, record, own) in [
            ("Record time", records.time, time),
            ("Record score", records.score, score),
        ] {
            facts.extend(record.map(|record| (name.into(), record.to_string())));
            let standing = record
                .zip(own)
                .and_then(|(record, own)| record.standing(own));
            facts.extend(standing.map(|standing| ("Your gap".into(), standing)));
        }
        facts
    }

    fn describe(&self, win: &Win) -> String {
        format!(
            "{}, {} points",
            win.summary(),
            grouped(win.score(self.timeline().level().number))
        )
    }

    fn record(&mut self, host: &mut Host, solution: &Replay, records: LevelRecords) {
        let credit = if self.view.run().is_aided() {
            Credit::Aided
        } else {
            Credit::Unaided
        };
        let level = self.timeline().level().clone();
        let Some(win) = Win::verified(&level, solution, credit) else {
            return host.warn("This win could not be replayed, so it has not been saved.");
        };
        let mut lines = vec![self.describe(&win)];
        lines.extend(records.lines(Some((win.seconds_left, win.score(level.number)))));
        if solution.machine_made {
            let store = host.profile.store();
            if let Ok(mut workbench) = Workbench::open(store, level, self.ruleset()) {
                workbench.add("Played on", "Machine-made in part.", solution);
                workbench.save(store);
            }
            lines.push("Machine-made in part: kept in the workbench, and not as your best".into());
        } else {
            lines.push(match self.own(host, Objective::Time, Some(credit)) {
                Some(best) => format!("{} your {} best", gap(&win, &best), credit.name()),
                None => format!("Your first {} win here", credit.name()),
            });
            let reference = self.reference.as_ref();
            lines.extend(reference.map(|other| format!("{} the set's solution", gap(&win, other))));
            host.profile.record(&level, &win);
        }
        self.view.briefing.verdict = lines;
    }
}

/// How a win stands against another. Under Steam, bonuses can make the slower of two the better.
fn gap(win: &Win, other: &Win) -> String {
    let time = seconds(win.replay.ruleset, win.ticks.abs_diff(other.ticks));
    let left = |win: &Win| i64::from(win.seconds_left.unwrap_or(0));
    let (left, points) = (left(win) - left(other), win.score(0) - other.score(0));
    if win.replay.ruleset == Ruleset::Steam && (left, points) != (0, 0) {
        return format!("{left:+} seconds left and {points:+} points against");
    }
    match win.ticks.cmp(&other.ticks) {
        std::cmp::Ordering::Less => format!("{time} s faster than"),
        std::cmp::Ordering::Equal => "Tied with".into(),
        std::cmp::Ordering::Greater => format!("{time} s behind"),
    }
}
