//! A person's attempt at a level: live play, step mode, undo and rewind.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use chipwright_level::{Dir, Input, Keys, Level, Pos, Replay, Ruleset, Start};
use chipwright_rules::{Event, Game, GlitchUse, Unplayable, What};

use crate::clock::at_decision;
use crate::controls::{Controls, Moment, click_on};
use crate::{Clock, Settings, Timeline};

const REWIND_SPEED: f32 = 2.0;
/// Seconds of game time that one key may take in [`Run::finish_steps`]: some slides never end.
const LONGEST_STEP: u32 = 30;

/// What the clock is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Time stands still until the player acts: at the start, after an undo, and between steps.
    Waiting,
    /// Time runs.
    Running,
    /// The player has paused.
    Paused,
    /// Time runs backwards.
    Rewinding,
    /// The game has ended.
    Over,
}

/// A place that undo can return to.
#[derive(Clone, Copy, Debug)]
struct Decision {
    tick: u32,
    input: Input,
    player: Option<Pos>,
}

/// An attempt in progress, with those before it.
#[derive(Clone, Debug)]
pub struct Run {
    timeline: Timeline,
    decisions: Vec<Decision>,
    /// Attempts that were restarted, oldest first.
    earlier: Vec<Replay>,
    pace: Pace,
    paused: bool,
    aided: bool,
    controls: Controls,
    /// In step mode, the moves not yet played. [`Input::RELEASE`] is a wait.
    steps: Option<VecDeque<Input>>,
    /// In step mode, the position before which no step may begin.
    busy_until: u32,
    clock: Clock,
    events: Vec<Event>,
    glitches: Vec<GlitchUse>,
}

impl Run {
    /// A fresh attempt, waiting for its first key.
    pub fn new(level: Arc<Level>, ruleset: Ruleset, start: Start) -> Result<Self, Unplayable> {
        Ok(Self {
            timeline: Timeline::new(level, ruleset, start)?,
            decisions: Vec::new(),
            earlier: Vec::new(),
            pace: Pace::Waiting,
            paused: false,
            aided: false,
            controls: Controls::default(),
            steps: None,
            busy_until: 0,
            clock: Clock::default(),
            events: Vec::new(),
            glitches: Vec::new(),
        })
    }

    /// The game and its history.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// What the clock is doing.
    pub fn pace(&self) -> Pace {
        if self.paused { Pace::Paused } else { self.pace }
    }

    /// Whether any tick has been played.
    pub fn has_begun(&self) -> bool {
        self.timeline.now() > self.timeline.first()
    }

    /// Whether undo, rewind, step mode or a hint has been used in this attempt.
    pub fn is_aided(&self) -> bool {
        self.aided
    }

    /// Marks the attempt as aided.
    pub fn use_aid(&mut self) {
        self.aided = true;
    }

    /// How much of the next tick has passed, while time runs.
    pub fn fraction(&self) -> Option<f32> {
        (self.pace() == Pace::Running).then(|| self.clock.fraction())
    }

    /// What has happened since the last call. Undo and rewind add nothing.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The glitches used so far, other than the routine ones.
    pub fn glitches(&self) -> &[GlitchUse] {
        &self.glitches
    }

    /// Every input so far.
    pub fn replay(&self) -> Replay {
        self.timeline.replay_until(self.timeline.now())
    }

    /// A direction goes down.
    pub fn press(&mut self, dir: Dir) {
        if self.wake() {
            self.controls.press(dir);
            let keys = if self.timeline.ruleset() == Ruleset::Ms {
                dir.into()
            } else {
                self.controls.held()
            };
            self.queue(keys.into());
        }
    }

    /// In step mode, makes one move with these keys.
    pub fn step(&mut self, keys: Keys) {
        if self.wake() {
            self.queue(keys.into());
        }
    }

    /// The system repeats a held direction, which matters only in step mode.
    pub fn repeat(&mut self, dir: Dir) {
        if self.steps.as_ref().is_some_and(VecDeque::is_empty)
            && self.controls.held().contains(dir.into())
            && self.pace == Pace::Waiting
        {
            self.press(dir);
        }
    }

    /// A direction comes up.
    pub fn release(&mut self, dir: Dir) {
        self.controls.release(dir);
    }

    /// Lets go of every key, and forgets presses not yet played.
    pub fn release_all(&mut self) {
        self.controls = Controls::default();
        if let Some(steps) = &mut self.steps {
            steps.clear();
        }
    }

    /// Steam: drops, cycles or switches, once.
    pub fn act(&mut self, action: Keys) {
        if self.timeline.ruleset() == Ruleset::Steam && self.wake() {
            self.controls.act(action);
            self.queue(action.into());
        }
    }

    /// MS: clicks on a cell.
    pub fn click(&mut self, cell: Pos) {
        let click = self
            .game()
            .player()
            .and_then(|player| click_on(cell, player.at));
        if let Some(click) = click
            && self.timeline.ruleset() == Ruleset::Ms
            && self.wake()
        {
            self.controls.click(cell);
            self.queue(click);
        }
    }

    /// Lets time run without moving: in step mode, for one move.
    pub fn stand(&mut self) {
        if self.wake() {
            self.queue(Input::RELEASE);
        }
    }

    /// Stops the clock and lets go of every key.
    pub fn pause(&mut self) {
        self.release_all();
        self.stop_rewinding();
        self.paused = self.pace != Pace::Over;
    }

    /// Stops the clock until the next key, with the board in view, which is an aid.
    pub fn halt(&mut self) {
        self.stop_rewinding();
        if self.pace != Pace::Over {
            self.release_all();
            (self.pace, self.paused, self.aided) = (Pace::Waiting, false, true);
        }
    }

    /// Goes on after a pause.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether time passes only when the player acts.
    pub fn is_stepping(&self) -> bool {
        self.steps.is_some()
    }

    /// Turns step mode on or off.
    pub fn set_stepping(&mut self, on: bool) {
        self.release_all();
        self.steps = on.then(VecDeque::new);
        self.aided |= on && self.has_begun() && self.pace != Pace::Over;
        self.resume();
    }

    /// Begins again under `start`. Undo can bring the old attempt back.
    pub fn restart(&mut self, start: Start) {
        if !self.decisions.is_empty() {
            self.earlier.push(self.replay());
        }
        self.load(start);
        self.aided = false;
    }

    /// Puts `attempt` where undo will find it, as if it had just been restarted.
    pub fn remember(&mut self, attempt: Replay) {
        self.earlier.push(attempt);
    }

    /// The attempt that was last restarted.
    pub fn previous(&self) -> Option<&Replay> {
        self.earlier.last()
    }

    /// Takes up `attempt` where it stops, as an aided run.
    pub fn continue_from(&mut self, attempt: &Replay) {
        self.load(attempt.start);
        while self.timeline.now() <= attempt.ticks && self.pace != Pace::Over {
            self.tick(attempt.input_at(self.timeline.now()));
            self.events.clear();
        }
        (self.aided, self.timeline.machine_made) = (true, attempt.machine_made);
    }

    /// Goes back to the last decision, or from the start to the attempt before, and waits.
    pub fn undo(&mut self) {
        if self.has_begun() {
            self.wind_back(self.decisions.last().map_or(0, |decision| decision.tick));
            self.pace = Pace::Waiting;
        } else if let Some(attempt) = self.earlier.pop() {
            self.continue_from(&attempt);
            if self.game().verdict().is_some() {
                self.undo();
            }
        }
    }

    /// Makes time run backwards until [`stop_rewinding`](Self::stop_rewinding).
    pub fn start_rewinding(&mut self) {
        if !self.has_begun() {
            self.undo();
        }
        if self.has_begun() {
            self.pace = Pace::Rewinding;
            self.wind_back(self.timeline.now() - 1);
        }
    }

    /// Waits for input wherever the rewind has got to, which is never within a death.
    pub fn stop_rewinding(&mut self) {
        if self.pace == Pace::Rewinding {
            self.pace = Pace::Waiting;
            if self.game().verdict().is_some() {
                self.undo();
            }
        }
    }

    /// Lets `elapsed` real time pass.
    pub fn update(&mut self, elapsed: Duration, settings: &Settings) {
        let ruleset = self.timeline.ruleset();
        match self.pace() {
            Pace::Running => {
                for _ in 0..self.clock.ticks_due(ruleset, elapsed, 1.0) {
                    self.next_tick(settings);
                }
            }
            Pace::Rewinding => {
                let ticks = self.clock.ticks_due(ruleset, elapsed, REWIND_SPEED);
                self.wind_back(self.timeline.now().saturating_sub(ticks));
            }
            Pace::Waiting | Pace::Paused | Pace::Over => {}
        }
    }

    /// In step mode, plays at once whatever has been asked for.
    pub fn finish_steps(&mut self) {
        for _ in 0..LONGEST_STEP * self.timeline.ruleset().ticks_per_second() {
            if self.pace != Pace::Running || !self.is_stepping() {
                return;
            }
            self.next_tick(&Settings::default());
        }
        self.release_all();
    }

    /// Starts the clock if it is waiting for a key. Returns whether keys count now.
    fn wake(&mut self) -> bool {
        if self.pace() == Pace::Waiting {
            self.pace = Pace::Running;
            self.clock = Clock::due();
        }
        self.pace() == Pace::Running
    }

    fn queue(&mut self, step: Input) {
        if let Some(steps) = &mut self.steps {
            steps.push_back(step);
            self.aided = true;
        }
    }

    fn next_tick(&mut self, settings: &Settings) {
        if self.pace != Pace::Running {
            return;
        }
        let (game, now) = (self.timeline.game(), self.timeline.now());
        let player = game.player();
        let Some(steps) = &mut self.steps else {
            let moment = Moment {
                ruleset: game.ruleset(),
                is_1992: game.is_1992(),
                tick: now,
                can_steer: game.can_steer(),
                player: player.map(|player| player.at),
            };
            let input = self.controls.next(moment, settings);
            return self.tick(input);
        };
        let step = if now >= self.busy_until && at_decision(game) {
            steps.pop_front()
        } else {
            None
        };
        if step == Some(Input::RELEASE) {
            self.decisions.push(Decision {
                tick: now,
                input: Input::RELEASE,
                player: None,
            });
            if !player.is_some_and(|player| player.sliding) {
                self.busy_until = now + game.ruleset().ticks_per_move();
            }
        }
        self.tick(step.unwrap_or(Input::RELEASE));
        let idle = self.steps.as_ref().is_some_and(VecDeque::is_empty)
            && self.timeline.now() >= self.busy_until;
        if idle && self.pace == Pace::Running && at_decision(self.game()) {
            self.pace = Pace::Waiting;
        }
    }

    fn tick(&mut self, input: Input) {
        let (tick, seen) = (self.timeline.now(), self.events.len());
        let player = self.game().player().map(|player| player.at);
        self.timeline.play(input, &mut self.events);
        for event in &self.events[seen..] {
            self.glitches.extend(GlitchUse::of(event));
            // Leaning on a wall is one decision, however long it lasts.
            if let What::InputTaken(input) = event.what
                && input != Input::RELEASE
                && self.decisions.last().is_none_or(|last| {
                    last.tick < tick && (last.input, last.player) != (input, player)
                })
            {
                self.decisions.push(Decision {
                    tick,
                    input,
                    player,
                });
            }
        }
        if self.game().outcome().is_some() {
            self.pace = Pace::Over;
        }
    }

    fn wind_back(&mut self, position: u32) {
        self.timeline.seek(position);
        self.timeline.drop_future();
        self.decisions.retain(|decision| decision.tick < position);
        self.glitches.retain(|used| used.tick < position);
        self.busy_until = 0;
        self.paused = false;
        self.aided = true;
        self.release_all();
    }

    fn load(&mut self, start: Start) {
        let (level, ruleset) = (self.timeline.level().clone(), self.timeline.ruleset());
        self.timeline = Timeline::new(level, ruleset, start).expect("the level has started before");
        self.decisions.clear();
        self.glitches.clear();
        self.events.clear();
        self.busy_until = 0;
        self.paused = false;
        self.pace = Pace::Waiting;
        self.release_all();
    }
}
