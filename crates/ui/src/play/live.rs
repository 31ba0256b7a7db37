//! Playing a level.

use std::sync::Arc;

use chipwright_app_core::{Pace, Run, Settings, TouchStyle};
use chipwright_level::{Dir, Keys, Level, Pos, Replay, Ruleset, Start};
use chipwright_render::Sound;
use chipwright_rules::{Outcome, Unplayable};
use egui::{Align2, Context, Event, Rect, ScrollArea, Ui};

use super::layout::{self, Layout, Sight};
use super::pointer::Pointer;
use super::{Briefing, banner, hud};
use crate::keys::{Command, Motion, keyboard_is_busy};
use crate::transport::frame_time;
use crate::widgets::Action;
use crate::{Host, IS_WEB, Icon, Stage, View, theme, widgets};

crate::commands! {
    /// What can be done during a game.
    pub enum Play in "Playing" {
        Up = "Move up", "@Up 8 PadUp";
        Left = "Move left", "@Left 4 PadLeft";
        Down = "Move down", "@Down 2 PadDown";
        Right = "Move right", "@Right 6 PadRight";
        Stand = "Wait, or continue", "Space Enter PadA";
        Pause = "Pause", "Backspace PadStart";
        Restart = "Restart", "Ctrl+R R";
        Undo = "Undo", "U PadX";
        Rewind = "Rewind", "Z PadL";
        StepMode = "Step mode", "T";
        Map = "Map", "M";
        Drop = "Drop", "Q PadY";
        Cycle = "Cycle", "E PadR";
        Switch = "Swap", "C PadSelect";
        Stepping = "Even or odd step", "O";
        FineStepping = "Next stepping", "Shift+O";
        FirstSlide = "First random slide", "F";
        Quieter = "Volume down", "V";
        Louder = "Volume up", "Shift+V";
    }
}

impl Play {
    fn dir(self) -> Option<Dir> {
        [Self::Up, Self::Left, Self::Down, Self::Right]
            .into_iter()
            .zip(Dir::ALL)
            .find(|pair| pair.0 == self)
            .map(|pair| pair.1)
    }
}

/// What the screen around a [`PlayView`] must know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PlayEvent {
    /// The level has just been won, with this solution.
    Won(Replay),
    /// After a win, the player wants to go on.
    Onward,
}

/// A level being played, with its keys, counters, sounds and aids.
pub struct PlayView {
    /// What to show beside the board.
    pub briefing: Briefing,
    /// Cells to mark as a way to go, first to last.
    pub guide: Vec<Pos>,
    run: Run,
    stage: Stage,
    pointer: Pointer,
    whole_map: bool,
    /// Buttons that were clicked, to be obeyed on the next frame like keys.
    clicked: Vec<(Play, Motion)>,
    rewind_button_down: bool,
    win_reported: bool,
}

impl PlayView {
    /// A fresh attempt, waiting for its first key.
    pub fn new(level: Arc<Level>, ruleset: Ruleset, start: Start) -> Result<Self, Unplayable> {
        Ok(Self {
            briefing: Briefing::default(),
            guide: Vec::new(),
            run: Run::new(level, ruleset, start)?,
            stage: Stage::default(),
            pointer: Pointer::default(),
            whole_map: false,
            clicked: Vec::new(),
            rewind_button_down: false,
            win_reported: false,
        })
    }

    /// The attempt.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The attempt, to be steered from outside.
    pub fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    /// Pauses if the clock is running, and lets go of every key. Call it before hiding the view.
    pub fn suspend(&mut self) {
        self.run.stop_rewinding();
        if self.run.pace() == Pace::Running && !self.run.is_stepping() {
            self.run.pause();
        }
        self.run.release_all();
    }

    /// Takes this frame's keys, plays on, and fills the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<PlayEvent> {
        let event = self.update(ui.ctx(), host);
        let room = ui.available_rect_before_wrap();
        let layout = Layout::new(room);
        let hidden = self.run.pace() == Pace::Paused
            && self.run.timeline().ruleset() == Ruleset::Ms
            && !self.run.is_aided();
        let sight = match (hidden && self.run.has_begun(), self.whole_map) {
            (true, _) => Sight::Nothing,
            (false, true) => Sight::WholeMap,
            (false, false) => Sight::Viewport,
        };
        let (view, board) = layout::board(
            ui,
            host,
            layout.board,
            &self.stage,
            self.run.timeline(),
            sight,
        );
        self.paint_guide(ui, &view);
        if self.run.pace() != Pace::Paused {
            self.pointer
                .on_board(&board, &view, host.settings().touch, &mut self.run);
        } else if board.clicked() {
            self.run.resume();
        }
        self.side(&mut layout.side_ui(ui), host, layout.narrow);
        self.banner(ui, host, layout.board, &view);
        ui.advance_cursor_after_rect(room);
        if matches!(self.run.pace(), Pace::Running | Pace::Rewinding) || !self.clicked.is_empty() {
            ui.ctx().request_repaint();
        }
        event
    }

    fn update(&mut self, ctx: &Context, host: &mut Host) -> Option<PlayEvent> {
        let was_moving = matches!(self.run.pace(), Pace::Running | Pace::Rewinding);
        // In a pause, arrows and Enter work the buttons.
        let paused = self.run.pace() == Pace::Paused;
        let navigating = paused && ctx.memory(|memory| memory.focused().is_some());
        let wanted = |command: Play| {
            !(paused && command.dir().is_some() || navigating && command == Play::Stand)
        };
        let mut motions = std::mem::take(&mut self.clicked);
        motions.extend(host.keys().take_motions(ctx, wanted));
        let mut event = None;
        for (command, motion) in motions {
            event = self.obey(command, motion, host).or(event);
        }
        if self.run.pace() != Pace::Paused && !keyboard_is_busy(ctx) {
            ctx.memory_mut(|memory| memory.focused().inspect(|&id| memory.surrender_focus(id)));
        }
        if keyboard_is_busy(ctx)
            || ctx.input(|input| input.events.contains(&Event::WindowFocused(false)))
        {
            self.suspend();
        }
        self.run.update(
            if was_moving {
                frame_time(ctx)
            } else {
                Default::default()
            },
            host.settings(),
        );
        if self.whole_map && self.run.pace() != Pace::Over {
            self.run.use_aid();
        }
        let events = self.run.take_events();
        self.stage
            .update(ctx, host, self.run.timeline(), &events, self.run.fraction());

        let won = self.run.game().outcome() == Some(Outcome::Won);
        if won != std::mem::replace(&mut self.win_reported, won) {
            event = self.run.timeline().solution().map(PlayEvent::Won).or(event);
        }
        event
    }

    fn obey(&mut self, command: Play, motion: Motion, host: &mut Host) -> Option<PlayEvent> {
        let run = &mut self.run;
        match (command.dir(), motion) {
            (Some(dir), Motion::Down) => run.press(dir),
            (Some(dir), Motion::Repeat) => run.repeat(dir),
            (Some(dir), Motion::Up) => run.release(dir),
            (None, Motion::Down) => return self.perform(command, host),
            (None, Motion::Repeat) if command == Play::Undo && run.has_begun() => run.undo(),
            (None, Motion::Repeat)
                if command == Play::Stand && run.pace() == Pace::Waiting && run.is_stepping() =>
            {
                run.stand()
            }
            (None, Motion::Up) if command == Play::Rewind => run.stop_rewinding(),
            (None, _) => {}
        }
        None
    }

    fn perform(&mut self, command: Play, host: &mut Host) -> Option<PlayEvent> {
        let run = &mut self.run;
        let mut start = run.timeline().start();
        match command {
            Play::Stand if self.win_reported => return Some(PlayEvent::Onward),
            Play::Stand | Play::Pause if run.pace() == Pace::Paused => run.resume(),
            Play::Stand
                if run
                    .game()
                    .verdict()
                    .is_some_and(|verdict| verdict != Outcome::Won) =>
            {
                return self.perform(Play::Restart, host);
            }
            Play::Stand => run.stand(),
            Play::Pause => run.pause(),
            Play::Restart => {
                run.restart(start);
                self.whole_map = false;
            }
            Play::Undo => run.undo(),
            Play::Rewind => run.start_rewinding(),
            Play::StepMode => run.set_stepping(!run.is_stepping()),
            Play::Map => self.whole_map = !self.whole_map,
            Play::Drop => run.act(Keys::DROP),
            Play::Cycle => run.act(Keys::CYCLE),
            Play::Switch => run.act(Keys::SWITCH),
            Play::Stepping | Play::FineStepping | Play::FirstSlide if !run.has_begun() => {
                let ruleset = run.timeline().ruleset();
                match command {
                    Play::FirstSlide if ruleset != Ruleset::Ms => {
                        start.first_slide = start.first_slide.right()
                    }
                    Play::FineStepping if ruleset.is_lynx() => {
                        start.stepping = (start.stepping + 1) % 8
                    }
                    Play::Stepping | Play::FineStepping if ruleset != Ruleset::Steam => {
                        start.stepping ^= 4
                    }
                    _ => {}
                }
                run.restart(start);
            }
            Play::Quieter | Play::Louder => {
                let step = if command == Play::Louder { 1 } else { -1 };
                let volume = host
                    .settings()
                    .volume
                    .saturating_add_signed(step)
                    .min(Settings::MAX_VOLUME);
                host.profile
                    .change_settings(|settings| settings.volume = volume);
                host.say(format!("Volume {volume} of {}", Settings::MAX_VOLUME));
                host.play(Sound::Chip);
            }
            Play::Up
            | Play::Left
            | Play::Down
            | Play::Right
            | Play::Stepping
            | Play::FineStepping
            | Play::FirstSlide => {}
        }
        None
    }

    fn paint_guide(&self, ui: &Ui, view: &View) {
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

    fn side(&mut self, ui: &mut Ui, host: &mut Host, narrow: bool) {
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

    fn banner(&mut self, ui: &Ui, host: &Host, board: Rect, view: &View) {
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
