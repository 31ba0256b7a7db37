//! What shows beside and over the board during play.

use chipwright_app_core::{Pace, TouchStyle};
use chipwright_level::{Ruleset, Start};
use chipwright_rules::Outcome;
use egui::{Align2, Context, Rect, Ui};

use crate::keys::{Command, Motion};
use crate::play::banner;
use crate::play::hud::{self, Note};
use crate::widgets::Action;
use crate::{Host, IS_WEB, Icon, View, theme, widgets};

use super::{Play, PlayView};

/// A row of buttons, with the gap after it.
const ROW: f32 = 36.0;

/// The side of the direction pad, if it is in use.
fn pad_side(ctx: &Context, host: &Host) -> Option<f32> {
    let side = (ctx.content_rect().size().min_elem() * 0.38).clamp(3.0 * ROW - 4.0, 144.0);
    (host.settings().touch == TouchStyle::Pad).then_some(side)
}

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

    /// The least height that the pad and the buttons take.
    pub(super) fn controls_height(&self, ctx: &Context, host: &Host) -> f32 {
        let is_steam = self.run.timeline().ruleset() == Ruleset::Steam;
        pad_side(ctx, host).unwrap_or(if is_steam { 2.0 * ROW } else { ROW })
    }

    /// Returns the notes for which there is no room.
    pub(super) fn side(&mut self, ui: &mut Ui, host: &mut Host, compact: bool) -> Vec<Note> {
        let (start, ruleset) = (self.run.timeline().start(), self.run.timeline().ruleset());
        let stepping = match start.stepping {
            4 => "odd step".into(),
            stepping => format!("stepping {stepping}"),
        };
        let slide = format!("first slide {}", start.first_slide.name());
        let badges = [
            (self.run.is_aided(), "aided"),
            (self.run.timeline().is_machine_made(), "machine-made"),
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
        let pad = pad_side(ui.ctx(), host);
        let is_labelled = pad.is_none() && !compact && ui.available_height() >= 570.0;
        let height =
            self.controls_height(ui.ctx(), host) + if is_labelled { 2.0 * ROW } else { 0.0 };
        let (top, foot) = ui
            .max_rect()
            .split_top_bottom_at_y(ui.max_rect().bottom() - height);
        let part = |ui: &mut Ui, rect| ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let mut buttons = foot;
        if let Some(side) = pad.map(|side| side.min(foot.width() - 120.0).max(60.0)) {
            self.pointer.pad(&mut part(ui, foot), side, &mut self.run);
            buttons = foot.with_min_x(foot.left() + side + 8.0);
        }
        let across = if pad.is_some() {
            3
        } else if is_labelled {
            2
        } else {
            6
        };
        self.buttons(&mut part(ui, buttons), host, across);
        let top = &mut part(ui, top.with_max_y(top.bottom() - 6.0));
        hud::show(
            top,
            host,
            self.run.timeline(),
            &self.briefing,
            &badges,
            self.run.glitches(),
            compact,
        )
    }

    /// Steam's three keys in a row, and the aids in rows of `across`.
    fn buttons(&mut self, ui: &mut Ui, host: &Host, across: usize) {
        let (room, gap) = (ui.available_width(), ROW - 32.0);
        ui.spacing_mut().item_spacing = egui::Vec2::splat(gap);
        let steam = [
            (Play::Drop, Icon::Drop, false),
            (Play::Cycle, Icon::Cycle, false),
            (Play::Switch, Icon::Swap, false),
        ];
        let is_steam = self.run.timeline().ruleset() == Ruleset::Steam;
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
        for row in is_steam
            .then_some(&steam[..])
            .into_iter()
            .chain(aids.chunks(across))
        {
            let width = ((room + gap) / row.len() as f32 - gap).floor();
            ui.horizontal(|ui| {
                for &(command, icon, on) in row {
                    let label = command.spec().label;
                    let key = host.shortcut(command).replace("Backspace", "Bksp");
                    let action = match row == steam {
                        true if width >= 92.0 => Action::new(label).key(key),
                        true if width >= 64.0 => Action::new(label),
                        false if across == 2 => Action::new(label).icon(icon).key(key),
                        _ => Action::tool(icon, label).key(key),
                    };
                    let response = ui.add(action.selected(on).width(width));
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

    /// What is said of a win. A barred glitch is named here too, where it cannot be missed.
    fn verdict(&self) -> Vec<String> {
        let mut barred = self.run.glitches().to_vec();
        barred.retain(|used| used.glitch.is_barred());
        let lines = crate::describe_glitches(&barred, self.run.timeline().ruleset());
        let lines = lines.into_iter().map(|(line, ..)| line);
        self.briefing.verdict.iter().cloned().chain(lines).collect()
    }

    pub(super) fn banner(
        &mut self,
        ui: &Ui,
        host: &Host,
        board: Rect,
        view: &View,
        notes: &[Note],
    ) {
        const WIDTH: f32 = 380.0;
        let cramped = board.width() < WIDTH + 40.0;
        let player = self.run.game().player().map(|player| view.cell(player.at));
        let onward = if self.briefing.onward.is_empty() {
            "Continue".into()
        } else {
            self.briefing.onward.clone()
        };
        let (headline, lines, buttons) = match (self.run.pace(), self.run.game().outcome()) {
            (Pace::Rewinding | Pace::Running, _) => {
                return banner::notes(ui, board, player, notes, &[]);
            }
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
                (banner::headline(Outcome::Won), self.verdict(), buttons)
            }
            (_, Some(outcome)) => (
                banner::headline(outcome),
                Vec::new(),
                [(Play::Undo, "Take it back"), (Play::Stand, "Start again")],
            ),
            (_, None) if self.run.has_begun() && self.run.is_stepping() => {
                return banner::notes(ui, board, player, notes, &[]);
            }
            (_, None) => {
                // A page cannot tell that it is on a phone until it is touched.
                let by_touch = ui.input(|input| input.has_touch_screen()) || (IS_WEB && cramped);
                let action = match host.settings().touch {
                    TouchStyle::Swipe if by_touch => "Swipe",
                    TouchStyle::Tap if by_touch => "Tap beside the player",
                    _ if !by_touch && host.shortcut(Play::Up) == "Up" => "Press an arrow key",
                    _ => "Press a direction",
                };
                let prompt = match self.run.has_begun() {
                    true => vec![format!("{action} to go on")],
                    false => Vec::from_iter(
                        self.briefing
                            .goal
                            .clone()
                            .into_iter()
                            .chain([format!("{action} to start")]),
                    ),
                };
                return banner::notes(ui, board, player, notes, &prompt);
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
                        host.shortcut(command)
                    };
                    if ui.add(action.key(key)).clicked() {
                        self.clicked.push((command, Motion::Down));
                    }
                }
            });
        });
    }
}
