//! Playing and watching the level without leaving the editor.

use std::sync::Arc;

use chipwright_app_core::seconds;
use chipwright_document::draw;
use chipwright_level::{Pos, Replay, Ruleset, Start};
use chipwright_rules::play;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, PlayEvent, PlayView, ReplayView, theme};
use egui::{CentralPanel, Panel, Ui};

use crate::duet::Duet;
use crate::inquiry::{Verdict, stored};
use crate::{Editing, Editor, EditorEvent};

/// What has taken the editor's place in the window.
pub(crate) enum Trial {
    Playing {
        view: Box<PlayView>,
        /// Whether the player starts where the level says, so that a win is a solution.
        from_start: bool,
    },
    Watching(Box<ReplayView>),
    Comparing(Box<Duet>),
}

impl Editor {
    pub(crate) fn playtest(&mut self, ruleset: Ruleset, from: Option<Pos>, host: &mut Host) {
        let ruleset = self
            .rulesets()
            .iter()
            .copied()
            .find(|other| other.is_lynx() && ruleset.is_lynx())
            .unwrap_or(ruleset);
        let mut level = self.doc.level().clone();
        from.into_iter()
            .for_each(|pos| draw::move_player(&mut level, pos));
        match PlayView::new(Arc::new(level), ruleset, Start::standard(ruleset)) {
            Ok(mut view) => {
                view.briefing.heading =
                    from.map_or("Playtest".into(), |pos| format!("Playtest from {pos}"));
                view.briefing.onward = "Back to editing".into();
                self.trial = Some(Trial::Playing {
                    view: Box::new(view),
                    from_start: from.is_none(),
                });
            }
            Err(why) => host.warn(format!(
                "{} cannot play this level: {why}.",
                ruleset.title()
            )),
        }
    }

    /// Plays a replay, or stops it at a tick.
    pub(crate) fn watch(
        &mut self,
        ruleset: Ruleset,
        replay: &Replay,
        tick: Option<u32>,
        host: &mut Host,
    ) {
        match ReplayView::new(Arc::new(self.doc.level().clone()), ruleset, replay) {
            Ok(mut view) => {
                tick.into_iter().for_each(|tick| view.pause_at(tick));
                self.trial = Some(Trial::Watching(Box::new(view)));
            }
            Err(why) => host.warn(format!(
                "{} cannot play this level: {why}.",
                ruleset.title()
            )),
        }
    }

    /// Compares the last playtest, or else a stored solution, or the solver's, or standing still.
    pub(crate) fn run_side_by_side(&mut self, host: &mut Host) {
        let level = self.doc.level();
        let attempt = self.last_attempt.as_ref().filter(|(index, replay)| {
            *index == self.doc.current() && replay.ruleset != Ruleset::Steam
        });
        let found = self
            .evidence
            .facts
            .cases
            .iter()
            .find_map(|case| match &case.verdict {
                Verdict::Found(replay, _)
                    if !self.evidence.stale && case.ruleset != Ruleset::Steam =>
                {
                    Some(replay)
                }
                _ => None,
            });
        let mut idle = Replay::new(Ruleset::Ms);
        idle.ticks = 30 * Ruleset::Ms.ticks_per_second();
        let (replay, name) = match (
            attempt,
            stored(level, Ruleset::Ms).or(stored(level, Ruleset::Lynx)),
        ) {
            (Some((_, replay)), _) => (replay, "Your last playtest"),
            (None, Some(replay)) => (replay, "The stored solution"),
            (None, None) => found.map_or((&idle, "Standing still"), |replay| {
                (replay, "The solver's win")
            }),
        };
        match Duet::new(level, replay, name) {
            Ok(duet) => self.trial = Some(Trial::Comparing(Box::new(duet))),
            Err(why) => host.warn(format!("MS and Lynx cannot both play this level: {why}.")),
        }
    }

    pub(crate) fn open_workbench(&mut self, ruleset: Ruleset, replay: Option<Replay>) {
        self.event = Some(EditorEvent::Route {
            pack: self.doc.pack().clone(),
            level: self.doc.current(),
            ruleset,
            replay,
        });
    }

    pub(crate) fn show_trial(&mut self, ui: &mut Ui, host: &mut Host) {
        let Some(mut trial) = self.trial.take() else {
            return;
        };
        let wanted = |command| matches!(command, Editing::Escape | Editing::OpenWorkbench);
        let keys = host.keys().take_motions(ui.ctx(), wanted);
        let pressed = |command| keys.contains(&(command, chipwright_ui::keys::Motion::Down));
        let (mut done, mut to_workbench) =
            (pressed(Editing::Escape), pressed(Editing::OpenWorkbench));
        Panel::top("trial bar").frame(theme::bar()).show(ui, |ui| {
            ui.horizontal(|ui| {
                done |= ui
                    .add(
                        Action::new("Back to the editor")
                            .icon(Icon::Back)
                            .key(host.keys().shortcut(Editing::Escape)),
                    )
                    .clicked();
                let open = Action::new("Workbench")
                    .icon(Icon::Branch)
                    .key(host.keys().shortcut(Editing::OpenWorkbench));
                to_workbench |= widgets::trailing(ui, |ui| ui.add(open)).clicked();
            });
        });
        CentralPanel::no_frame()
            .frame(theme::page())
            .show(ui, |ui| match &mut trial {
                Trial::Playing { view, from_start } => match view.show(ui, host) {
                    Some(PlayEvent::Won(replay)) if *from_start => {
                        view.briefing.verdict = vec![self.keep_win(replay)]
                    }
                    Some(PlayEvent::Won(_)) => {
                        view.briefing.verdict =
                            vec!["This began at the cursor, so it is not kept.".into()]
                    }
                    Some(PlayEvent::Onward) => done = true,
                    _ => {}
                },
                Trial::Watching(view) => view.show(ui, host),
                Trial::Comparing(duet) => duet.show(ui, host),
            });
        if !(done || to_workbench) {
            self.trial = Some(trial);
            return;
        }
        let run = match &trial {
            Trial::Playing { view, from_start } => {
                Some(view.run().timeline()).filter(|_| *from_start && view.run().has_begun())
            }
            Trial::Watching(view) => Some(view.timeline()),
            Trial::Comparing(duet) => Some(duet.timeline()),
        };
        let run = run.map(|timeline| timeline.replay_until(timeline.now()));
        if matches!(trial, Trial::Playing { .. }) {
            self.last_attempt = run
                .clone()
                .map(|replay| (self.doc.current(), replay))
                .or(self.last_attempt.take());
        }
        if to_workbench {
            self.open_workbench(
                run.as_ref()
                    .map_or(self.rulesets()[0], |replay| replay.ruleset),
                run,
            );
        }
        ui.ctx().request_repaint();
    }

    /// Stores a win unless a faster one is stored and still wins, and says which.
    fn keep_win(&mut self, replay: Replay) -> String {
        let (level, ruleset) = (self.doc.level(), replay.ruleset);
        let old = level
            .solutions
            .iter()
            .find(|old| old.ruleset == ruleset && !old.machine_made);
        match old
            .and_then(|old| play(level, ruleset, old).ok())
            .filter(|old| old.won() && old.ticks <= replay.ticks)
        {
            Some(old) => format!(
                "The stored solution, in {} s, is no slower, so it stays.",
                seconds(ruleset, old.ticks)
            ),
            None => {
                self.doc.keep_solution(replay);
                format!("Kept as the level's {} solution.", ruleset.title())
            }
        }
    }
}
