//! Guide notation with its timing: each letter is pressed as soon as the player can steer.

use chipwright_formats::{
    guide::{self, Action},
    limits,
    text::moves::{self, BadMove},
};
use chipwright_level::{Input, Level, Move, Replay};
use chipwright_rules::{Event, Game, Motive, Unplayable, What, play, tidy};

use crate::settle;

/// Idles up to the first step at which the player can steer. False if that never comes.
pub(crate) fn await_steering(game: &mut Game) -> bool {
    let ruleset = game.ruleset();
    // No slide that ends is this long.
    let deadline =
        (game.now() + 600 * ruleset.ticks_per_second()).min(limits::replay_ticks(ruleset));
    while game.verdict().is_none() && game.now() < deadline {
        if game.now().is_multiple_of(moves::ticks_per_step(ruleset)) && game.can_steer() {
            return true;
        }
        game.tick(Input::None);
    }
    false
}

/// Plays guide notation on `game`, from wherever it stands, and gives the inputs that it took.
/// Moves after the end of the game are dropped. On an error the game is left as it was.
pub fn play_guide(text: &str, game: &mut Game) -> Result<Vec<Move>, BadMove> {
    let ruleset = game.ruleset();
    let mut moves = Vec::new();
    for action in guide::read(text, ruleset)? {
        if !await_steering(game) {
            break;
        }
        match action {
            Action::Move(dir) => {
                moves.push(Move {
                    tick: game.now(),
                    input: dir.into(),
                });
                game.tick(dir.into());
            }
            Action::Wait(steps) => {
                let until = game.now() + steps * moves::ticks_per_step(ruleset);
                game.idle_until(until.min(limits::replay_ticks(ruleset)));
            }
        }
    }
    Ok(moves)
}

/// A whole route from guide notation, starting as `game` does, which must be new.
pub(crate) fn read_guide(text: &str, level: &Level, mut game: Game) -> Result<Replay, BadMove> {
    let mut replay = Replay::new(game.ruleset());
    replay.moves = play_guide(text, &mut game)?;
    replay.ticks = game.time();
    settle(level, &mut replay);
    Ok(replay)
}

/// A route in guide notation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guide {
    /// Counts, letters and waits.
    pub text: String,
    /// Whether reading the text back, under the route's own starting conditions, gives the same outcome and time.
    pub exact: bool,
}

/// Writes a replay as a guide would. A diagonal or a click becomes the step that it led to.
pub fn write_guide(level: &Level, replay: &Replay) -> Result<Guide, Unplayable> {
    let ruleset = replay.ruleset;
    let start = Game::new(level, ruleset, replay.start)?;
    let (mut game, mut actions) = (start.clone(), Vec::new());
    for Move { tick, input } in tidy(level, ruleset, replay)?.moves {
        let mut ready = game.clone();
        game.idle_until(tick);
        let mut went = None;
        game.tick_observed(input, &mut |event: Event| {
            if let (
                Some(who),
                What::Moved {
                    dir,
                    motive: Motive::Choice | Motive::Mouse,
                    ..
                },
            ) = (event.actor, event.what)
            {
                went = went.or(who.kind.is_player().then_some(dir));
            }
        });
        let (vertical, horizontal) = input.keys().directions();
        let Some(dir) = went.or(vertical).or(horizontal) else {
            continue;
        };
        await_steering(&mut ready);
        let steps = tick.saturating_sub(ready.now()) / moves::ticks_per_step(ruleset);
        actions.extend((steps > 0).then_some(Action::Wait(steps)));
        actions.push(Action::Move(dir));
    }
    let text = guide::write(&actions, ruleset);
    let mut again = replay.clone();
    again.moves = play_guide(&text, &mut start.clone()).unwrap_or_default();
    let exact = same_result((level, replay), (level, &again));
    Ok(Guide { text, exact })
}

/// Whether a replay, written in another form and perhaps for a converted level, ends in the same way, place and time.
pub(crate) fn same_result(given: (&Level, &Replay), written: (&Level, &Replay)) -> bool {
    match [given, written].map(|(level, replay)| play(level, replay.ruleset, replay)) {
        [Ok(a), Ok(b)] => {
            a.outcome == b.outcome
                && a.player == b.player
                && (a.outcome.is_none() || a.ticks == b.ticks)
        }
        [given, _] => given.is_err(),
    }
}
