//! Watching a recorded run.

use std::sync::Arc;

use chipwright_app_core::{Timeline, seconds};
use chipwright_level::{Level, Replay, Ruleset};
use chipwright_rules::{GlitchUse, Unplayable};
use egui::{Ui, vec2};

use super::layout::{self, Layout, Sight};
use super::{Briefing, banner, hud};
use crate::keys::Command;
use crate::widgets::{self, Action};
use crate::{Host, Icon, SeekBar, Stage, Transport, theme};

crate::commands! {
    /// What can be done while watching.
    pub enum Replaying in "Watching a replay" {
        PlayPause = "Play or pause", "Space Backspace PadA";
        Back = "Back a second", "Left PadLeft";
        Forward = "On a second", "Right PadRight";
        TickBack = "Back a tick", "Comma";
        TickForward = "On a tick", "Period";
        First = "To the start", "Home";
        Last = "To the end", "End";
        Faster = "Faster", "Up PadUp";
        Slower = "Slower", "Down PadDown";
        Map = "Whole map", "M PadY";
    }
}

/// A replay with a seek bar and speeds.
pub struct ReplayView {
    /// What to show beside the board.
    pub briefing: Briefing,
    timeline: Timeline,
    glitches: Vec<GlitchUse>,
    transport: Transport,
    stage: Stage,
    whole_map: bool,
}

impl ReplayView {
    /// The replay under these rules, playing from its start.
    pub fn new(level: Arc<Level>, ruleset: Ruleset, replay: &Replay) -> Result<Self, Unplayable> {
        let mut transport = Transport::default();
        transport.playing = true;
        let glitches = chipwright_rules::glitches(&level, ruleset, replay)?;
        let timeline = Timeline::of_replay(level, ruleset, replay)?;
        Ok(Self {
            briefing: Briefing::default(),
            timeline,
            glitches,
            transport,
            stage: Stage::default(),
            whole_map: false,
        })
    }

    /// The replay, at the tick on the screen.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Stops at `position`.
    pub fn pause_at(&mut self, position: u32) {
        self.transport.playing = false;
        self.timeline.seek(position);
    }

    /// Takes this frame's keys, plays on, and fills the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        for command in host.keys().take(ui.ctx()) {
            self.perform(command);
        }
        let mut events = Vec::new();
        for _ in 0..self.transport.ticks_due(ui.ctx(), self.timeline.ruleset()) {
            self.transport.playing &= self.timeline.advance(&mut events);
        }
        self.stage.update(
            ui.ctx(),
            host,
            &self.timeline,
            &events,
            self.transport.fraction(),
        );

        let frame = theme::card()
            .inner_margin(egui::Margin::symmetric(8, 5))
            .outer_margin(egui::Margin {
                top: 12,
                ..Default::default()
            });
        egui::Panel::bottom("transport")
            .frame(frame)
            .show_separator_line(false)
            .resizable(false)
            .show(ui, |ui| {
                ui.horizontal(|ui| self.controls(ui, host));
            });
        let room = ui.available_rect_before_wrap();
        let layout = Layout::new(room, 0.0);
        let sight = if self.whole_map {
            Sight::WholeMap
        } else {
            Sight::Viewport
        };
        let (view, _) = layout::board(ui, host, layout.board, &self.stage, &self.timeline, sight);
        let side = &mut layout.side_ui(ui);
        let notes = hud::show(
            side,
            host,
            &self.timeline,
            &self.briefing,
            &["replay"],
            &self.glitches,
            layout.compact,
        );
        let game = self.timeline.game();
        let player = game.player().map(|player| view.cell(player.at));
        if self.timeline.now() == self.timeline.end() {
            let headline = game.outcome().map_or(
                ("The replay stops here".into(), theme::TEXT),
                banner::headline,
            );
            banner::show(ui, layout.board, player, "ending", |ui| {
                banner::text(ui, 320.0, &headline, &self.briefing.verdict)
            });
        } else {
            banner::notes(ui, layout.board, player, &notes, &[]);
        }
        ui.advance_cursor_after_rect(room);
    }

    fn perform(&mut self, command: Replaying) {
        let (now, second) = (
            self.timeline.now(),
            self.timeline.ruleset().ticks_per_second(),
        );
        match command {
            Replaying::PlayPause => {
                self.transport.playing = !self.transport.playing;
                if now == self.timeline.end() {
                    self.timeline.seek(0);
                }
            }
            Replaying::Back => self.timeline.seek(now.saturating_sub(second)),
            Replaying::Forward => self.timeline.seek(now + second),
            Replaying::TickBack => self.pause_at(now.saturating_sub(1)),
            Replaying::TickForward => self.pause_at(now + 1),
            Replaying::First => self.timeline.seek(0),
            Replaying::Last => self.pause_at(u32::MAX),
            Replaying::Faster => self.transport.change_speed(1),
            Replaying::Slower => self.transport.change_speed(-1),
            Replaying::Map => self.whole_map = !self.whole_map,
        }
    }

    fn controls(&mut self, ui: &mut Ui, host: &Host) {
        let tool = |icon, command: Replaying| (command, Action::tool(icon, command.spec().label));
        let buttons = [
            tool(Icon::First, Replaying::First),
            (Replaying::PlayPause, self.transport.button()),
            (
                Replaying::Map,
                Action::tool(Icon::Map, "Whole map").selected(self.whole_map),
            ),
        ];
        let skipped = usize::from(ui.available_width() < 300.0);
        for (command, action) in buttons.into_iter().skip(skipped) {
            if ui.add(action.key(host.shortcut(command))).clicked() {
                self.perform(command);
            }
        }
        widgets::trailing(ui, |ui| {
            self.transport.speed_menu(ui);
            let (first, now, end) = (
                self.timeline.first(),
                self.timeline.now(),
                self.timeline.end(),
            );
            let clock = |position| seconds(self.timeline.ruleset(), position - first);
            if ui.available_width() > 300.0 {
                ui.monospace(format!(
                    "{:>width$} / {}",
                    clock(now),
                    clock(end),
                    width = clock(end).len()
                ));
            }
            if let Some(position) =
                SeekBar::show(ui, vec2(ui.available_width(), 30.0), first, now, end).sought
            {
                self.timeline.seek(position);
            }
        });
    }
}
