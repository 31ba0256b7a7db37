//! Playing a level.

mod panels;

use std::sync::Arc;

use chipwright_app_core::{Pace, Run, Settings};
use chipwright_level::{Dir, Keys, Level, Pos, Replay, Ruleset, Start};
use chipwright_render::Sound;
use chipwright_rules::{Outcome, Unplayable};
use egui::{Context, Event, Ui};

use super::Briefing;
use super::layout::{self, Layout, Sight};
use super::pointer::Pointer;
use crate::keys::{Motion, keyboard_is_busy};
use crate::transport::frame_time;
use crate::{Host, Stage};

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
        let layout = Layout::new(room, self.controls_height(ui.ctx(), host));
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
        let notes = self.side(&mut layout.side_ui(ui), host, layout.compact);
        self.banner(ui, host, layout.board, &view, &notes);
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
}
