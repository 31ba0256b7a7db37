//! A game together with its past and future: every input, and snapshots to seek by.

use std::sync::Arc;

use chipwright_level::{Input, Level, Move, Replay, Ruleset, Start};
use chipwright_rules::{Game, Observer, Playback, Recorder, Report, Status, Unplayable};
use serde::{Deserialize, Serialize};

/// Cells that all snapshots together may hold, which keeps history to some tens of megabytes.
const SNAPSHOT_CELLS: usize = 1_500_000;

/// An entry in one of the lists that set the order of play, by its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Listed {
    /// Among the actors, or the slots of Lynx.
    Actor(usize),
    /// In the sliplist of MS.
    Slip(usize),
}

impl Listed {
    /// Exchanges it with the entry before it. Returns false if that cannot be.
    pub(crate) fn move_up(self, game: &mut Game) -> bool {
        match self {
            Self::Actor(place) => game.move_actor_up(place),
            Self::Slip(place) => game.move_slip_up(place),
        }
    }
}

/// A change made by hand, just before a tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tampering {
    pub(crate) position: u32,
    pub(crate) status: Status,
    pub(crate) moved_up: Vec<Listed>,
}

/// A run that can be wound to any tick. A position is the number of the tick to be played next.
#[derive(Clone, Debug)]
pub struct Timeline {
    level: Arc<Level>,
    start: Start,
    moves: Vec<Move>,
    tamperings: Vec<Tampering>,
    game: Game,
    /// The game one tick earlier, unless a seek led here.
    previous: Option<Game>,
    now: u32,
    end: u32,
    /// The game at every `interval`th position from the first, before any tampering there.
    snapshots: Vec<Game>,
    interval: u32,
    /// Whether a search made any of the inputs.
    pub(crate) machine_made: bool,
}

impl Timeline {
    /// The level before its first tick, with no future.
    pub fn new(level: Arc<Level>, ruleset: Ruleset, start: Start) -> Result<Self, Unplayable> {
        let game = Game::new(&level, ruleset, start)?;
        Ok(Self {
            level,
            start,
            moves: Vec::new(),
            tamperings: Vec::new(),
            now: ruleset.first_tick(),
            end: ruleset.first_tick(),
            snapshots: vec![game.clone()],
            interval: ruleset.ticks_per_second() / 2,
            previous: None,
            machine_made: false,
            game,
        })
    }

    /// The whole of a replay as `verify` plays it, wound to its beginning.
    pub fn of_replay(
        level: Arc<Level>,
        ruleset: Ruleset,
        replay: &Replay,
    ) -> Result<Self, Unplayable> {
        let mut timeline = Self::new(level.clone(), ruleset, replay.start)?;
        timeline.machine_made = replay.machine_made;
        let mut playback = Playback::new(&level, ruleset, replay)?;
        while playback.step() {
            timeline.record(timeline.end, replay.input_at(timeline.end));
            timeline.end += 1;
            if timeline.wants_snapshot(timeline.end) {
                timeline.keep(playback.game().clone());
            }
        }
        Ok(timeline)
    }

    /// The level being played.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The rules being played.
    pub fn ruleset(&self) -> Ruleset {
        self.game.ruleset()
    }

    /// The starting conditions.
    pub fn start(&self) -> Start {
        self.start
    }

    /// The game at the current position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game one tick earlier, to glide from. A seek leaves none.
    pub fn previous(&self) -> Option<&Game> {
        self.previous.as_ref()
    }

    /// The game's time and score at the current position.
    pub fn report(&self) -> Report {
        Report::new(&self.game, self.level.number)
    }

    /// The first position.
    pub fn first(&self) -> u32 {
        self.ruleset().first_tick()
    }

    /// The current position.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// The last position.
    pub fn end(&self) -> u32 {
        self.end
    }

    /// Whether a search made any of the inputs.
    pub fn is_machine_made(&self) -> bool {
        self.machine_made
    }

    /// Every input, past and future.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What the game is given on `tick`.
    pub fn input_at(&self, tick: u32) -> Input {
        let found = self.moves.binary_search_by_key(&tick, |step| step.tick);
        found.map_or(Input::None, |index| self.moves[index].input)
    }

    /// The inputs before `position`, as a replay that stops there.
    pub fn replay_until(&self, position: u32) -> Replay {
        let mut replay = Replay::new(self.ruleset());
        replay.start = self.start;
        replay.moves = self
            .moves
            .iter()
            .copied()
            .take_while(|step| step.tick < position)
            .collect();
        replay.ticks = position.saturating_sub(1);
        replay.machine_made = self.machine_made && !replay.moves.is_empty();
        replay
    }

    /// The run up to the current position, with only the inputs that were taken, which is all that
    /// TWS can hold. With the mouse such a recording can go astray (MS rules, 5.2), and then the
    /// exact inputs are kept instead.
    pub fn recording(&self) -> Replay {
        let mut replay = self.replay_until(self.now);
        let mut recorder = Recorder::default();
        let exact = self.rerun(&replay, &mut recorder);
        let mut taken = replay.clone();
        taken.moves = recorder.moves;
        if self.rerun(&taken, &mut |_| {}) == exact {
            replay = taken;
        }
        if self.game.outcome().is_some() {
            replay.ticks = self.game.time();
        }
        replay
    }

    /// The run as a solution, if it stands at a win that nothing was changed by hand to reach.
    pub fn solution(&self) -> Option<Replay> {
        (self.report().won() && self.tamperings.is_empty()).then(|| self.recording())
    }

    /// How a replay stands at the current position, whatever input it has left waiting.
    fn rerun(&self, replay: &Replay, observer: &mut dyn Observer) -> (Report, Option<Game>) {
        let mut game = self.snapshots[0].clone();
        for tick in self.first()..self.now {
            game.tick_observed(replay.input_at(tick), observer);
        }
        game.tick(Input::RELEASE);
        (
            Report::new(&game, 0),
            game.outcome().is_none().then_some(game),
        )
    }

    /// Winds to `position`, or as near as there is, in silence.
    pub fn seek(&mut self, position: u32) {
        let position = position.max(self.first());
        let index = self.snapshot_before(position.min(self.end));
        if !(self.position_of(index)..=position).contains(&self.now) {
            self.restore(index);
        }
        while self.now < position.min(self.end) {
            self.tick(None);
        }
    }

    /// Plays the next tick of the future. Returns false at the end.
    pub fn advance(&mut self, observer: &mut dyn Observer) -> bool {
        let going = self.now < self.end;
        if going {
            self.tick(Some(observer));
        }
        going
    }

    /// Drops the future and plays `input` instead. Does nothing more once the game is over.
    pub fn play(&mut self, input: Input, observer: &mut dyn Observer) {
        self.drop_future();
        if self.game.outcome().is_none() {
            self.record(self.now, input);
            self.end += 1;
            self.tick(Some(observer));
        }
    }

    /// Makes the current position the end.
    pub(crate) fn drop_future(&mut self) {
        self.moves
            .truncate(self.moves.partition_point(|step| step.tick < self.now));
        self.machine_made &= !self.moves.is_empty();
        self.tamperings
            .retain(|tampering| tampering.position <= self.now);
        self.forget_after(self.now);
        self.end = self.now;
    }

    /// Replaces every input and the end. The position stays, unless something before it has changed:
    /// then it goes back to there. The end moves up once the game is seen to finish before it.
    pub(crate) fn rewrite(&mut self, moves: &[Move], tamperings: &[Tampering], end: u32) {
        let differs = [
            first_difference(&self.moves, moves, |step| step.tick),
            first_difference(&self.tamperings, tamperings, |tampering| tampering.position),
        ];
        let unchanged = differs.into_iter().flatten().fold(end, u32::min);
        let position = self.now.min(unchanged);
        self.forget_after(unchanged);
        (self.moves, self.tamperings) = (moves.to_vec(), tamperings.to_vec());
        self.end = end.max(self.first());
        self.restore(self.snapshot_before(position));
        self.seek(position);
    }

    fn snapshot_before(&self, position: u32) -> usize {
        ((position.saturating_sub(self.first()) / self.interval) as usize)
            .min(self.snapshots.len() - 1)
    }

    fn tick(&mut self, observer: Option<&mut dyn Observer>) {
        let input = self.input_at(self.now);
        match observer {
            Some(observer) => {
                self.previous
                    .get_or_insert_with(|| self.game.clone())
                    .clone_from(&self.game);
                self.game.tick_observed(input, observer);
            }
            None => {
                self.previous = None;
                self.game.tick(input);
            }
        }
        self.now += 1;
        self.settle_end();
        if self.wants_snapshot(self.now) {
            self.keep(self.game.clone());
        }
        self.tamper();
    }

    fn restore(&mut self, index: usize) {
        self.game.clone_from(&self.snapshots[index]);
        self.now = self.position_of(index);
        self.previous = None;
        self.settle_end();
        self.tamper();
    }

    /// A run ends with its game: not later, and not within the last animation of a Lynx win or death.
    fn settle_end(&mut self) {
        if self.game.outcome().is_some() {
            self.end = self.now;
        } else if self.game.verdict().is_some() {
            self.end = self.end.max(self.now + 1);
        }
    }

    fn tamper(&mut self) {
        for tampering in self
            .tamperings
            .iter()
            .filter(|tampering| tampering.position == self.now)
        {
            self.game.tamper(&tampering.status);
            for entry in &tampering.moved_up {
                entry.move_up(&mut self.game);
            }
        }
    }

    fn record(&mut self, tick: u32, input: Input) {
        // Live play empties the slot on every idle tick, and only the first time can matter.
        let already_empty = self
            .moves
            .last()
            .is_none_or(|last| last.input == Input::RELEASE);
        if input != Input::None && !(input == Input::RELEASE && already_empty) {
            self.moves.push(Move { tick, input });
        }
    }

    fn position_of(&self, snapshot: usize) -> u32 {
        self.first() + snapshot as u32 * self.interval
    }

    fn forget_after(&mut self, position: u32) {
        self.snapshots.truncate(self.snapshot_before(position) + 1);
    }

    fn wants_snapshot(&self, position: u32) -> bool {
        position == self.position_of(self.snapshots.len())
    }

    /// Adds a snapshot, and when there are too many keeps every other one.
    fn keep(&mut self, snapshot: Game) {
        self.snapshots.push(snapshot);
        if self.snapshots.len() > (SNAPSHOT_CELLS / self.game.size().area().max(1)).clamp(64, 1024)
        {
            self.snapshots = std::mem::take(&mut self.snapshots)
                .into_iter()
                .step_by(2)
                .collect();
            self.interval *= 2;
        }
    }
}

/// The earliest tick at which two lists in order of tick differ.
pub(crate) fn first_difference<T: PartialEq>(
    a: &[T],
    b: &[T],
    tick: impl Fn(&T) -> u32,
) -> Option<u32> {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    [a.get(shared), b.get(shared)]
        .into_iter()
        .flatten()
        .map(tick)
        .min()
}
