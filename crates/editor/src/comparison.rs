//! One route under MS and Lynx at once, stopping where they first differ.

use std::sync::Arc;

use chipwright_app_core::{Timeline, seconds};
use chipwright_check::{Comparison, compare};
use chipwright_level::{Level, Replay, Ruleset};
use chipwright_render::Secrets;
use chipwright_rules::Unplayable;
use chipwright_ui::widgets::{self, Action};
use chipwright_ui::{Host, Icon, Replaying, SeekBar, Stage, Transport, View, theme};
use egui::{
    Align, CentralPanel, Label, Layout, Panel, Rect, RichText, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, vec2,
};

use crate::findings::sentence;

const HEADING: f32 = 36.0;

pub(crate) struct ComparisonView {
    name: &'static str,
    comparison: Comparison,
    /// The route's own ruleset first.
    timelines: [Timeline; 2],
    stages: [Stage; 2],
    transport: Transport,
    position: u32,
}

impl ComparisonView {
    pub(crate) fn new(
        level: &Level,
        replay: &Replay,
        name: &'static str,
    ) -> Result<Self, Unplayable> {
        let other = if replay.ruleset == Ruleset::Ms {
            Ruleset::Lynx
        } else {
            Ruleset::Ms
        };
        let comparison = compare(level, replay.ruleset, replay, other)?;
        let level = Arc::new(level.clone());
        let timelines = [
            Timeline::of_replay(level.clone(), replay.ruleset, replay)?,
            Timeline::of_replay(level, other, &comparison.second.replay)?,
        ];
        let mut transport = Transport::default();
        transport.playing = true;
        Ok(Self {
            name,
            comparison,
            timelines,
            stages: Default::default(),
            transport,
            position: 0,
        })
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timelines[0]
    }

    /// The first position at which both boards show the difference.
    fn parting(&self) -> Option<u32> {
        self.comparison
            .difference
            .as_ref()
            .map(|difference| (difference.ticks[0].max(difference.ticks[1]) + 1).min(self.end()))
    }

    fn end(&self) -> u32 {
        self.timelines[0].end().max(self.timelines[1].end())
    }

    fn seek(&mut self, position: u32) {
        self.position = position.min(self.end());
        self.timelines
            .iter_mut()
            .for_each(|timeline| timeline.seek(position));
    }

    fn play_or_pause(&mut self) {
        self.transport.playing ^= true;
        if self.position == self.end() {
            self.seek(0);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, host: &mut Host) {
        for command in host.keys().take(ui.ctx()) {
            match command {
                Replaying::PlayPause => self.play_or_pause(),
                Replaying::Back => self.seek(self.position.saturating_sub(20)),
                Replaying::Forward => self.seek(self.position + 20),
                Replaying::TickBack => self.seek(self.position.saturating_sub(1)),
                Replaying::TickForward => self.seek(self.position + 1),
                Replaying::First => self.seek(0),
                Replaying::Last => self.seek(u32::MAX),
                Replaying::Faster => self.transport.change_speed(1),
                Replaying::Slower => self.transport.change_speed(-1),
                _ => {}
            }
        }
        let mut events = [Vec::new(), Vec::new()];
        for _ in 0..self.transport.ticks_due(ui.ctx(), Ruleset::Lynx) {
            if self.transport.playing {
                for (timeline, events) in self.timelines.iter_mut().zip(&mut events) {
                    timeline.advance(events);
                }
                self.position += 1;
                self.transport.playing =
                    self.position < self.end() && Some(self.position) != self.parting();
            }
        }
        for ((stage, timeline), events) in self.stages.iter_mut().zip(&self.timelines).zip(&events)
        {
            stage.update(
                ui.ctx(),
                host,
                timeline,
                events,
                self.transport
                    .fraction()
                    .filter(|_| timeline.now() < timeline.end()),
            );
        }
        Panel::bottom("view")
            .frame(theme::card())
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| self.controls(ui));
        let ms_first = self.timelines[0].ruleset() == Ruleset::Ms;
        CentralPanel::no_frame().show(ui, |ui| {
            ui.columns(2, |columns| {
                for (nth, ui) in columns.iter_mut().enumerate() {
                    self.board(ui, host, if ms_first { nth } else { 1 - nth });
                }
            })
        });
    }

    fn board(&self, ui: &mut Ui, host: &mut Host, nth: usize) {
        let (timeline, stage) = (&self.timelines[nth], &self.stages[nth]);
        let side = [&self.comparison.first, &self.comparison.second][nth];
        let (room, _) =
            ui.allocate_exact_size(ui.available_size() - vec2(0.0, 10.0), Sense::hover());
        let moment = stage.moment(timeline);
        let view = View::fit(
            room.with_min_y(room.top() + HEADING),
            moment.viewport(),
            ui.pixels_per_point(),
        );
        let heading = Rect::from_min_size(
            view.rect.min - vec2(0.0, HEADING),
            vec2(view.rect.width(), HEADING),
        );
        let mut heading = ui.new_child(
            UiBuilder::new()
                .max_rect(heading)
                .layout(Layout::left_to_right(Align::Center)),
        );
        widgets::title(&mut heading, side.ruleset.title(), 22.0, theme::TEXT);
        let ending = RichText::new(sentence(&side.ending())).color(if side.report.won() {
            theme::GOOD
        } else {
            theme::MUTED
        });
        heading.add(Label::new(ending).truncate());
        stage.paint(ui.painter(), host, &view, &moment, Secrets::Shown);
        if let Some(difference) = self
            .comparison
            .difference
            .as_ref()
            .filter(|_| Some(self.position) == self.parting())
        {
            ui.painter_at(view.rect).rect_stroke(
                view.cell(difference.at),
                3,
                Stroke::new(3.0, theme::BAD),
                StrokeKind::Inside,
            );
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        match &self.comparison.difference {
            Some(difference) => ui.label(format!(
                "{}: it goes differently from {}. {}",
                self.name, difference.at, difference.rule
            )),
            None => ui.colored_label(
                theme::GOOD,
                format!(
                    "{}: the player takes the same path to the same end under both.",
                    self.name
                ),
            ),
        };
        let narrow = ui.available_width() < 480.0;
        ui.horizontal(|ui| {
            if ui.add(self.transport.button()).clicked() {
                self.play_or_pause();
            }
            if !narrow {
                self.transport.speed_menu(ui);
            }
            if let Some(parting) = self.parting().filter(|_| {
                let label = "To the difference";
                ui.add(if narrow {
                    Action::tool(Icon::Last, label)
                } else {
                    Action::new(label).icon(Icon::Last)
                })
                .clicked()
            }) {
                self.transport.playing = false;
                self.seek(parting);
            }
            let bar = SeekBar::show(
                ui,
                vec2((ui.available_width() - 60.0).max(0.0), 32.0),
                0,
                self.position,
                self.end(),
            );
            if let Some(parting) = self.parting() {
                ui.painter().vline(
                    bar.x_of(parting),
                    bar.response.rect.y_range(),
                    Stroke::new(2.0, theme::BAD),
                );
            }
            bar.sought
                .into_iter()
                .for_each(|position| self.seek(position));
            ui.monospace(seconds(Ruleset::Lynx, self.position));
        });
    }
}
