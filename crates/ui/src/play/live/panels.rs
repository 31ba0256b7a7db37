//! What shows beside and over the board during play.

use chipwright_app_core::{Pace, TouchStyle};
use chipwright_level::{Ruleset, Start};
use chipwright_rules::Outcome;
use egui::{Align2, Rect, ScrollArea, Ui};

use crate::keys::{Command, Motion};
use crate::play::{banner, hud};
use crate::widgets::Action;
use crate::{Host, IS_WEB, Icon, View, theme, widgets};

use super::{Play, PlayView};

impl PlayView {
    pub(super) fn paint_guide(&self, ui: &Ui, view: &View) {
        let painter = ui.painter().with_clip_rect(view.rect);
        for (step, &cell) in self.guide.iter().enumerate().rev() {
            let (centre, radius) = (view.cell(cell).center(), view.tile() * 0.2);
            painter.circle(centre, radius, theme::INFO, (2.0, theme::WELL));
            widgets::paint_bold(
                &painter,
                centre,
                Align2::CENTER_CENTER,
                &(step + 1).to_string(),
                radius * 1.2,
                theme::WELL,
            );
        }
    }

    fn button(&mut self, ui: &mut Ui, host: &Host, command: Play, action: Action<'_>) {
        if ui.add(action.key(host.keys().shortcut(command))).clicked() {
            self.clicked.push((command, Motion::Down));
        }
    }

    pub(super) fn side(&mut self, ui: &mut Ui, host: &mut Host, narrow: bool) {
        let (start, ruleset) = (self.run.timeline().start(), self.run.timeline().ruleset());
        let stepping = match start.stepping {
            4 => "odd step".into(),
            stepping => format!("stepping {stepping}"),
        };
        let slide = format!("first slide {}", start.first_slide.name());
        let badges = [
            (self.run.is_aided(), "aided"),
            (self.run.is_stepping(), "step mode"),
            (start.stepping != 0, &stepping),
            (
                start.first_slide != Start::standard(ruleset).first_slide,
                &slide,
            ),
        ];
        let badges: Vec<&str> = badges
            .iter()
            .filter(|badge| badge.0)
            .map(|badge| badge.1)
            .collect();
        let foot = egui::Panel::bottom("aids")
            .frame(egui::Frame::NONE)
            .show_separator_line(false)
            .resizable(false);
        foot.show(ui, |ui| {
            if host.settings().touch == TouchStyle::Pad {
                self.pointer.pad(ui, &mut self.run);
            }
            self.aids(ui, host, narrow || ui.ctx().content_rect().height() < 660.0);
        });
        ScrollArea::vertical().show(ui, |ui| {
            hud::show(
                ui,
                host,
                self.run.timeline(),
                &self.briefing,
                &badges,
                narrow,
            )
        });
    }

    fn aids(&mut self, ui: &mut Ui, host: &Host, compact: bool) {
        let across = if compact { 6 } else { 2 };
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
        let (room, gap) = (ui.available_width(), 6.0);
        let width = |across: usize| ((room + gap) / across as f32 - gap).floor();
        if self.run.timeline().ruleset() == Ruleset::Steam {
            ui.horizontal(|ui| {
                for command in [Play::Drop, Play::Cycle, Play::Switch] {
                    self.button(
                        ui,
                        host,
                        command,
                        Action::new(command.spec().label).width(width(3)),
                    );
                }
            });
        }
        let aids = [
            (Play::Undo, Icon::Undo, false),
            (
                Play::Rewind,
                Icon::Rewind,
                self.run.pace() == Pace::Rewinding,
            ),
            (Play::StepMode, Icon::Steps, self.run.is_stepping()),
            (Play::Map, Icon::Map, self.whole_map),
            (Play::Pause, Icon::Pause, self.run.pace() == Pace::Paused),
            (Play::Restart, Icon::Restart, false),
        ];
        for row in aids.chunks(across) {
            ui.horizontal(|ui| {
                for &(command, icon, on) in row {
                    let label = command.spec().label;
                    let action = if compact {
                        Action::tool(icon, label)
                    } else {
                        Action::new(label).icon(icon)
                    };
                    let key = host.keys().shortcut(command).replace("Backspace", "Bksp");
                    let response = ui.add(action.key(key).selected(on).width(width(across)));
                    let down = response.is_pointer_button_down_on();
                    if command == Play::Rewind
                        && down != std::mem::replace(&mut self.rewind_button_down, down)
                    {
                        self.clicked
                            .push((command, if down { Motion::Down } else { Motion::Up }));
                    } else if command != Play::Rewind && response.clicked() {
                        self.clicked.push((command, Motion::Down));
                    }
                }
            });
        }
    }

    pub(super) fn banner(&mut self, ui: &Ui, host: &Host, board: Rect, view: &View) {
        const WIDTH: f32 = 380.0;
        let cramped = board.width() < WIDTH + 40.0;
        let player = self.run.game().player().map(|player| view.cell(player.at));
        let onward = if self.briefing.onward.is_empty() {
            "Continue".into()
        } else {
            self.briefing.onward.clone()
        };
        let (headline, lines, buttons) = match (self.run.pace(), self.run.game().outcome()) {
            (Pace::Rewinding | Pace::Running, _) => return,
            (Pace::Paused, _) => (
                ("Paused".into(), theme::TEXT),
                Vec::new(),
                [(Play::Pause, "Resume"), (Play::Restart, "Start again")],
            ),
            (_, Some(Outcome::Won)) => {
                let buttons = [
                    (Play::Stand, onward.as_str()),
                    (Play::Restart, "Play again"),
                ];
                (
                    banner::headline(Outcome::Won),
                    self.briefing.verdict.clone(),
                    buttons,
                )
            }
            (_, Some(outcome)) => (
                banner::headline(outcome),
                Vec::new(),
                [(Play::Undo, "Take it back"), (Play::Stand, "Start again")],
            ),
            (_, None) if self.run.has_begun() && self.run.is_stepping() => return,
            (_, None) => {
                // A page cannot tell that it is on a phone until it is touched.
                let by_touch = ui.input(|input| input.has_touch_screen()) || (IS_WEB && cramped);
                let deed = match host.settings().touch {
                    TouchStyle::Swipe if by_touch => "Swipe",
                    TouchStyle::Tap if by_touch => "Tap beside the player",
                    _ if !by_touch && host.keys().shortcut(Play::Up) == "Up" => {
                        "Press an arrow key"
                    }
                    _ => "Press a direction",
                };
                let verb = if self.run.has_begun() {
                    "go on"
                } else {
                    "start"
                };
                return banner::show(ui, board, player, verb, |ui| {
                    ui.add(egui::Label::new(format!("{deed} to {verb}")).extend());
                });
            }
        };
        banner::show(ui, board, player, &headline.0, |ui| {
            banner::text(ui, WIDTH, &headline, &lines);
            let width = ((ui.available_width() - 8.0) / 2.0).floor();
            ui.horizontal_wrapped(|ui| {
                for (place, (command, label)) in buttons.into_iter().enumerate() {
                    let action = Action::new(label).width(width);
                    let action = if place == 0 { action.primary() } else { action };
                    let key = if cramped {
                        String::new()
                    } else {
                        host.keys().shortcut(command)
                    };
                    if ui.add(action.key(key)).clicked() {
                        self.clicked.push((command, Motion::Down));
                    }
                }
            });
        });
    }
}
