//! The workbench's commands and their keys, which follow SuperCC.

use chipwright_app_core::OpenSet;
use chipwright_app_core::workbench::Entry;
use chipwright_level::{Dir, Keys, Ruleset};
use chipwright_ui::Host;
use chipwright_ui::keys::{Motion, digit, keyboard_is_busy};
use egui::{Context, Event};

use super::{WorkbenchView, export, inspector::Span, route_text};

/// Seconds for which an arrow waits for a second one to make a diagonal with.
const CHORD_TIME: f64 = 0.05;

chipwright_ui::commands! {
    /// What can be done in the workbench.
    pub(crate) enum Routing in "Workbench" {
        Up = "Move up", "@Up PadUp";
        Left = "Move left", "@Left PadLeft";
        Down = "Move down", "@Down PadDown";
        Right = "Move right", "@Right PadRight";
        UpLeft = "Up and left", "@U";
        UpRight = "Up and right", "@I";
        DownLeft = "Down and left", "@J";
        DownRight = "Down and right", "@K";
        ShortWait = "Wait a step", "Space PadY";
        LongWait = "Wait a move", "Esc";
        Drop = "Drop", "Q";
        Cycle = "Cycle", "E";
        Switch = "Swap", "C";
        DropMoving = "Drop with the next move", "Shift+Q";
        CycleMoving = "Cycle with the next move", "Shift+E";
        SwitchMoving = "Swap with the next move", "Shift+C";
        Back = "Back a move", "Backspace PadL";
        Forward = "On a move", "Enter PadR";
        TickBack = "Back a tick", "Comma";
        TickForward = "On a tick", "Period";
        First = "To the start", "Home";
        Last = "To the end", "End";
        PlayPause = "Play or pause", "Tab PadStart";
        PreviousBranch = "Previous branch", "PageUp";
        NextBranch = "Next branch", "PageDown";
        StretchFrom = "Begin the stretch here", "OpenBracket";
        StretchTo = "End the stretch here", "CloseBracket";
        NoStretch = "Clear the stretch", "Backslash";
        Stepping = "Even or odd step", "F1";
        Seed = "Next random start", "F2";
        Ruleset = "Next ruleset", "F3";
        FirstSlide = "First random slide", "F4";
        Original = "MS as in 1992", "Shift+F4";
        Finish = "Finish from here", "F";
        Improve = "Improve the stretch or route", "O";
        Solve = "Solve from the start", "Shift+F";
        Collect = "Collect the marked cells", "L";
        FinishVia = "Win by way of the marked cells", "Shift+L";
        FindStart = "Find a start that works", "Shift+F2";
        Adapt = "Adapt to the next ruleset", "Shift+F3";
        StopSearch = "Stop the search", "Shift+Esc";
        Copy = "Copy the moves", "Ctrl+C";
        Save = "Save as route text…", "Ctrl+S";
        FitMap = "Fit the map", "M";
        NextLevel = "Next level", "N";
        PreviousLevel = "Previous level", "P";
        Levels = "Levels", "S PadB";
        PlayOn = "Play from here", "B";
        Edit = "Edit", "X";
    }
}

impl Routing {
    fn arrow(self) -> Option<Dir> {
        [Self::Up, Self::Left, Self::Down, Self::Right]
            .into_iter()
            .zip(Dir::ALL)
            .find(|pair| pair.0 == self)
            .map(|pair| pair.1)
    }
}

/// Keys that have been pressed and not yet played.
#[derive(Default)]
pub(super) struct Typing {
    held: Keys,
    /// When an arrow went down that is waiting for a partner.
    waiting_since: Option<f64>,
    /// Steam's keys that go with the next move.
    pub(super) armed: Keys,
    /// The digit and the first position of a macro that is being recorded.
    pub(super) recording: Option<(u8, u32)>,
}

/// Plays this frame's arrows, digits and pasted text, and returns its other commands.
pub(super) fn take(
    ctx: &Context,
    host: &mut Host,
    view: Option<&mut WorkbenchView>,
) -> Vec<Routing> {
    let motions = host.keys().take_motions::<Routing>(ctx, |_| true);
    let is_press =
        |&(command, motion): &(Routing, Motion)| motion != Motion::Up && command.arrow().is_none();
    let commands: Vec<Routing> = motions
        .iter()
        .copied()
        .filter(is_press)
        .map(|(command, _)| command)
        .collect();
    let Some(view) = view else { return commands };
    if keyboard_is_busy(ctx)
        || ctx.input(|input| input.events.contains(&Event::WindowFocused(false)))
    {
        (view.typing.held, view.typing.waiting_since) = (Keys::NONE, None);
        return commands;
    }
    let now = ctx.input(|input| input.time);
    for (dir, motion) in motions
        .into_iter()
        .filter_map(|(command, motion)| Some((command.arrow()?, motion)))
    {
        view.arrow(host, dir, motion, now);
    }
    if let Some(since) = view.typing.waiting_since {
        ctx.request_repaint();
        if now >= since + CHORD_TIME || !commands.is_empty() {
            view.play_arrows(host);
        }
    }
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::Paste(text) => view.paste(host, &text, ctx.input(|input| input.modifiers.shift)),
            Event::Key {
                key,
                physical_key,
                pressed: true,
                repeat: false,
                modifiers,
            } => {
                if let Some(digit) = digit(physical_key.unwrap_or(key)) {
                    view.digit(host, digit, modifiers);
                }
            }
            _ => {}
        }
    }
    commands
}

impl WorkbenchView {
    fn arrow(&mut self, host: &mut Host, dir: Dir, motion: Motion, now: f64) {
        let typing = &mut self.typing;
        if motion == Motion::Up {
            if typing.waiting_since.is_some() && typing.held.contains(dir.into()) {
                self.play_arrows(host);
            }
            self.typing.held = self.typing.held.without(dir.into());
        } else if self.workbench.ruleset() == Ruleset::Ms {
            self.enter(host, Entry::Keys(dir.into()));
        } else {
            typing.held = typing.held.without(dir.back().into()) | dir.into();
            if motion == Motion::Down && typing.held == dir.into() {
                typing.waiting_since = Some(now);
            } else {
                self.play_arrows(host);
            }
        }
    }

    fn play_arrows(&mut self, host: &mut Host) {
        self.typing.waiting_since = None;
        self.press(host, self.typing.held);
    }

    fn press(&mut self, host: &mut Host, keys: Keys) {
        let armed = std::mem::take(&mut self.typing.armed);
        self.enter(host, Entry::Keys(keys | armed));
    }

    pub(super) fn enter(&mut self, host: &mut Host, entry: Entry) {
        let revision = self.workbench.revision();
        self.transport.playing = false;
        self.inspector.span = Span::Move;
        self.workbench.enter(entry);
        if self.workbench.revision() != revision {
            self.keep_win(host);
        }
    }

    fn paste(&mut self, host: &mut Host, text: &str, as_guide: bool) {
        if self.workbench.timeline().game().verdict().is_some() {
            return host.say("The game is over here. Go back, and paste there.");
        }
        let pasted = match as_guide {
            true => self.workbench.enter_guide(text).map(|()| None),
            false => self.workbench.enter_either(text),
        };
        match pasted {
            Ok(notation) => {
                notation.inspect(|&notation| host.say(route_text::read_as(notation)));
                self.keep_win(host);
            }
            Err(bad) => host.warn(format!("Cannot paste the moves: {}", bad.in_text(text))),
        }
    }

    fn digit(&mut self, host: &mut Host, digit: u8, modifiers: egui::Modifiers) {
        let news = match (modifiers.command, modifiers.shift) {
            (false, false) if self.workbench.go_to_bookmark(digit) => return,
            (false, false) => format!("Bookmark {digit} is not set. Shift+{digit} sets it."),
            (false, true) => {
                self.workbench.set_bookmark(digit);
                format!("Bookmark {digit} is set.")
            }
            (true, false) if self.workbench.play_macro(digit) => return self.keep_win(host),
            (true, false) => format!("There is no macro {digit}. Ctrl+Shift+{digit} records one."),
            (true, true) => match self.typing.recording.take() {
                Some((digit, from)) => {
                    self.workbench.record_macro(digit, from);
                    format!("Macro {digit} is recorded. Ctrl+{digit} plays it.")
                }
                None => {
                    self.typing.recording = Some((digit, self.workbench.timeline().now()));
                    format!("Recording macro {digit}. Ctrl+Shift+{digit} ends it.")
                }
            },
        };
        host.say(host.name_keys(&news));
    }

    pub(super) fn perform(&mut self, host: &mut Host, set: &OpenSet, command: Routing) {
        use Dir::{East, North, South, West};
        let (now, mut start) = (
            self.workbench.timeline().now(),
            self.workbench.timeline().start(),
        );
        let (current, count, steam) = (
            self.workbench.current(),
            self.workbench.branches().len(),
            self.workbench.ruleset() == Ruleset::Steam,
        );
        match command {
            Routing::UpLeft => self.press(host, Keys::of(North) | West.into()),
            Routing::UpRight => self.press(host, Keys::of(North) | East.into()),
            Routing::DownLeft => self.press(host, Keys::of(South) | West.into()),
            Routing::DownRight => self.press(host, Keys::of(South) | East.into()),
            Routing::ShortWait => self.enter(host, Entry::ShortWait),
            Routing::LongWait => self.enter(host, Entry::LongWait),
            Routing::Drop => self.press(host, Keys::DROP),
            Routing::Cycle => self.press(host, Keys::CYCLE),
            Routing::Switch => self.press(host, Keys::SWITCH),
            Routing::DropMoving if steam => self.arm(Keys::DROP),
            Routing::CycleMoving if steam => self.arm(Keys::CYCLE),
            Routing::SwitchMoving if steam => self.arm(Keys::SWITCH),
            Routing::Back => self.wind(Span::Move, |workbench| workbench.back()),
            Routing::Forward => self.wind(Span::Move, |workbench| workbench.forward()),
            Routing::TickBack => self.wind(Span::Tick, |workbench| {
                workbench.seek(now.saturating_sub(1))
            }),
            Routing::TickForward => self.wind(Span::Tick, |workbench| workbench.seek(now + 1)),
            Routing::First => self.wind(Span::Move, |workbench| workbench.seek(0)),
            Routing::Last => self.wind(Span::Move, |workbench| workbench.seek(u32::MAX)),
            Routing::PlayPause => {
                self.transport.playing = !self.transport.playing;
                if now >= self.workbench.end() {
                    self.workbench.seek(0);
                }
            }
            Routing::PreviousBranch => self.workbench.select((current + count - 1) % count),
            Routing::NextBranch => self.workbench.select((current + 1) % count),
            Routing::StretchFrom => self.stretch.0 = Some(now),
            Routing::StretchTo => self.stretch.1 = Some(now),
            Routing::NoStretch => self.stretch = (None, None),
            Routing::Stepping if !steam => start.stepping ^= 4,
            Routing::Seed if steam => start.blob_modifier = start.blob_modifier.wrapping_add(1),
            Routing::Seed => start.seed = start.seed.wrapping_add(1) & i32::MAX as u32,
            Routing::FirstSlide if self.workbench.ruleset() != Ruleset::Ms => {
                start.first_slide = start.first_slide.right()
            }
            Routing::Finish
            | Routing::Solve
            | Routing::Improve
            | Routing::Collect
            | Routing::FinishVia
            | Routing::FindStart => self.search_for(host, command),
            Routing::StopSearch => self.search.stop(),
            Routing::Copy => match self.stretch() {
                Some((from, to)) => {
                    host.copy(self.workbench.text_between(from, to), "Copied the stretch.")
                }
                None => host.copy(self.workbench.text(), "Copied the route."),
            },
            Routing::Save => export::as_route_text(host, set, &mut self.workbench),
            Routing::FitMap => self.map.fit(),
            _ => {}
        }
        if matches!(
            command,
            Routing::Stepping | Routing::Seed | Routing::FirstSlide
        ) && start != self.workbench.timeline().start()
        {
            self.workbench.set_start(start);
        }
    }

    fn arm(&mut self, action: Keys) {
        let armed = self.typing.armed;
        self.typing.armed = if armed.contains(action) {
            armed.without(action)
        } else {
            armed | action
        };
    }

    fn wind(
        &mut self,
        span: Span,
        wind: impl FnOnce(&mut chipwright_app_core::workbench::Workbench),
    ) {
        self.transport.playing = false;
        self.inspector.span = span;
        wind(&mut self.workbench);
    }
}
