//! Recording the inputs that a game acted on.

use crate::{Event, Observer, Playback, Unplayable, What};
use chipwright_level::{Input, Keys, Level, Move, Replay, Ruleset};

/// Writes down each input at the tick on which it is taken, as Tile World does.
///
/// An MS recording with mouse moves can play back differently (MS rules, 5.2), so replay it before trusting it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recorder {
    /// The moves so far.
    pub moves: Vec<Move>,
}

impl Observer for Recorder {
    fn notice(&mut self, event: Event) {
        let (What::InputTaken(input) | What::GoalDropped { input }) = event.what else {
            return;
        };
        match self.moves.last_mut() {
            // Two Steam players can each take part of one frame's keys.
            Some(last) if last.tick == event.tick => {
                if let (Input::Keys(before), Input::Keys(keys)) = (last.input, input) {
                    last.input = (before | keys).into();
                }
            }
            _ => self.moves.push(Move {
                tick: event.tick,
                input,
            }),
        }
    }
}

/// The same run with only the inputs that were taken, and its true time. This is the form that a TWS file can hold.
pub fn tidy(level: &Level, ruleset: Ruleset, replay: &Replay) -> Result<Replay, Unplayable> {
    let mut playback = Playback::new(level, ruleset, replay)?;
    let mut recorder = Recorder::default();
    while playback.step_observed(&mut recorder) {}
    let mut tidied = replay.clone();
    (tidied.ruleset, tidied.moves, tidied.held) = (ruleset, recorder.moves, Keys::NONE);
    if playback.game().outcome().is_some() {
        tidied.ticks = playback.game().time();
    }
    Ok(tidied)
}
