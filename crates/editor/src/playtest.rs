//! Playing and watching the level without leaving the editor.

use std::sync::Arc;

use chipwright_app_core::seconds;
use chipwright_document::{Document, draw};
use chipwright_level::{Level, MouseTiming, Pos, Replay, Ruleset, Start};
use chipwright_rules::{Objective, play};
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, PlayEvent, PlayView, ReplayView};
use egui::Ui;

use crate::analysis::stored;
use crate::commands::{Editing, Request, Requests};
use crate::comparison::ComparisonView;

/// What has taken the editor's place in the window.
enum Screen {
    Playing {
        view: Box<PlayView>,
        /// Whether the player starts where the level says, so that a win is a solution.
        from_start: bool,
    },
    Watching(Box<ReplayView>),
    Comparing(Box<ComparisonView>),
}

#[derive(Default)]
pub(crate) struct Playtest {
    screen: Option<Screen>,
    /// The last playtest from the real start, and the level that it was of.
    last_attempt: Option<(usize, Replay)>,
}

fn refuse(host: &mut Host, ruleset: Ruleset, why: chipwright_rules::Unplayable) {
    host.warn(format!(
        "{} cannot play this level: {why}.",
        ruleset.title()
    ));
}

impl Playtest {
    pub(crate) fn is_showing(&self) -> bool {
        self.screen.is_some()
    }

    pub(crate) fn end(&mut self) {
        self.screen = None;
    }

    pub(crate) fn play(
        &mut self,
        level: &Level,
        ruleset: Ruleset,
        start: Start,
        from: Option<Pos>,
        host: &mut Host,
    ) {
        let mut level = level.clone();
        from.into_iter()
            .for_each(|pos| draw::move_player(&mut level, pos));
        match PlayView::new(Arc::new(level), ruleset, start) {
            Ok(view) if view.run().game().player().is_none() => {
                host.warn("This level has no player.")
            }
            Ok(mut view) => {
                view.briefing.heading =
                    from.map_or("Playtest".into(), |pos| format!("Playtest from {pos}"));
                view.briefing.onward = "Back to editing".into();
                self.screen = Some(Screen::Playing {
                    view: Box::new(view),
                    from_start: from.is_none(),
                });
            }
            Err(why) => refuse(host, ruleset, why),
        }
    }

    /// Plays a replay, or stops it at a tick.
    pub(crate) fn watch(
        &mut self,
        level: &Level,
        ruleset: Ruleset,
        replay: &Replay,
        tick: Option<u32>,
        host: &mut Host,
    ) {
        match ReplayView::new(Arc::new(level.clone()), ruleset, replay) {
            Ok(mut view) => {
                tick.into_iter().for_each(|tick| view.pause_at(tick));
                self.screen = Some(Screen::Watching(Box::new(view)));
            }
            Err(why) => refuse(host, ruleset, why),
        }
    }

    /// Compares the last playtest, or else a stored solution, or the solver's, or standing still.
    pub(crate) fn compare(&mut self, doc: &Document, found: Option<&Replay>, host: &mut Host) {
        let level = doc.level();
        let attempt = self
            .last_attempt
            .as_ref()
            .filter(|(index, replay)| *index == doc.current() && replay.ruleset != Ruleset::Steam);

        let mut idle = Replay::new(Ruleset::Ms);
        idle.ticks = 30 * Ruleset::Ms.ticks_per_second();
        let (replay, name) = match (
            attempt,
            stored(level, Ruleset::Ms).or(stored(level, Ruleset::Lynx)),
        ) {
            (Some((_, replay)), _) => (replay, "Your last playtest"),
            (None, Some(replay)) => (replay, "The stored solution"),
            (None, None) => found.map_or((&idle, "Played still"), |replay| {
                (replay, "The solver's win")
            }),
        };
        match ComparisonView::new(level, replay, name) {
            Ok(view) => self.screen = Some(Screen::Comparing(Box::new(view))),
            Err(why) => host.warn(format!("MS and Lynx cannot both play this level: {why}.")),
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        host: &mut Host,
        doc: &mut Document,
        requests: &mut Requests,
    ) {
        let Some(mut screen) = self.screen.take() else {
            return;
        };
        let wanted = |command| matches!(command, Editing::Escape | Editing::OpenWorkbench);
        let keys = host.keys().take_motions(ui.ctx(), wanted);
        let pressed = |command| keys.contains(&(command, chipwright_ui::keys::Motion::Down));
        let (mut done, mut to_workbench) =
            (pressed(Editing::Escape), pressed(Editing::OpenWorkbench));
        widgets::top_bar(ui, |ui| {
            let narrow = ui.available_width() < 330.0;
            done |= ui
                .add(
                    Action::new("Back to the editor")
                        .icon(Icon::Back)
                        .key(host.shortcut(Editing::Escape)),
                )
                .clicked();
            let open = if narrow {
                Action::tool(Icon::Branch, "Workbench")
            } else {
                Action::new("Workbench").icon(Icon::Branch)
            };
            let open = open.key(host.shortcut(Editing::OpenWorkbench));
            to_workbench |= widgets::trailing(ui, |ui| ui.add(open)).clicked();
        });
        widgets::page(ui, |ui| match &mut screen {
            Screen::Playing { view, from_start } => match view.show(ui, host) {
                Some(PlayEvent::Won(replay)) if *from_start => {
                    view.briefing.verdict = vec![keep_win(doc, replay)]
                }
                Some(PlayEvent::Won(_)) => {
                    view.briefing.verdict =
                        vec!["This began at the cursor, so it is not kept.".into()]
                }
                Some(PlayEvent::Onward) => done = true,
                _ => {}
            },
            Screen::Watching(view) => view.show(ui, host),
            Screen::Comparing(view) => widgets::at_least(ui, 300.0, |ui| view.show(ui, host)),
        });
        if !(done || to_workbench) {
            self.screen = Some(screen);
            return;
        }
        let run = match &screen {
            Screen::Playing { view, from_start } => {
                Some(view.run().timeline()).filter(|_| *from_start && view.run().has_begun())
            }
            Screen::Watching(view) => Some(view.timeline()),
            Screen::Comparing(view) => Some(view.timeline()),
        };
        let run = run.map(|timeline| timeline.replay_until(timeline.now()));
        if matches!(screen, Screen::Playing { .. }) {
            self.last_attempt = run
                .clone()
                .map(|replay| (doc.current(), replay))
                .or(self.last_attempt.take());
        }
        if to_workbench {
            requests.0.push(Request::Workbench(run));
        }
        ui.ctx().request_repaint();
    }
}

/// Stores a win unless as good a one is stored and still wins, and says which.
fn keep_win(doc: &mut Document, replay: Replay) -> String {
    let (level, ruleset) = (doc.level(), replay.ruleset);
    let old = level.solutions.iter().find(|old| {
        old.ruleset == ruleset
            && old.start.mouse_timing == replay.start.mouse_timing
            && !old.machine_made
    });
    let report = |replay| play(level, ruleset, replay).ok();
    let is_beaten = |old: &_| report(&replay).is_some_and(|new| Objective::Time.prefers(&new, old));
    match old
        .and_then(report)
        .filter(|old| old.won() && !is_beaten(old))
    {
        Some(old) => format!(
            "The stored solution, in {} s, is no worse, so it stays.",
            seconds(ruleset, old.ticks)
        ),
        None => {
            let is_1992 = replay.start.mouse_timing == MouseTiming::Mscc;
            doc.keep_solution(replay);
            let rules = if is_1992 { "MS 1992" } else { ruleset.title() };
            format!("Kept as the level's {rules} solution.")
        }
    }
}
