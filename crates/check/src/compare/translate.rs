//! A route's moves on another ruleset's clock.

use chipwright_formats::{limits, text::moves::ticks_per_step};
use chipwright_level::{Input, Keys, Level, MouseTiming, Move, Replay, Ruleset};
use chipwright_rules::{Event, Game, Motive, Obstacle, Playback, Unplayable, What};

use crate::explain::is_1992;

/// An input that the player acted on.
struct Taken {
    /// In twentieths of a second.
    moment: u32,
    /// The cells that the player had entered by then.
    progress: usize,
    keys: Keys,
}

fn is_player_step(event: &Event) -> bool {
    matches!(event.what, What::Moved { .. }) && event.actor.is_some_and(|who| who.kind.is_player())
}

/// A splash or explosion lasts as long as its ruleset says, and a player simply waits for it to end.
fn is_wait_for_splash(event: &Event) -> bool {
    matches!(event.what, What::Blocked { by: Obstacle::Actor(kind), motive: Motive::Choice, .. } if kind.is_animation())
        && event.actor.is_some_and(|who| who.kind.is_player())
}

fn moment_of(tick: u32, ruleset: Ruleset) -> u32 {
    if ruleset == Ruleset::Steam {
        (tick / 3).saturating_sub(1)
    } else {
        tick
    }
}

fn tick_of(moment: u32, ruleset: Ruleset) -> u32 {
    if ruleset == Ruleset::Steam {
        3 * (moment + 1)
    } else {
        moment
    }
}

/// What the player did, in keys that `to` has, and the moment at which the run ended.
fn taken_inputs(
    level: &Level,
    from: Ruleset,
    replay: &Replay,
    to: Ruleset,
) -> Result<(Vec<Taken>, u32), Unplayable> {
    let mut playback = Playback::new(level, from, replay)?;
    let (mut taken, mut progress) = (Vec::<Taken>::new(), 0);
    let queues_keys = playback.game().is_1992();
    let mut notice = |event: Event| {
        let moment = moment_of(event.tick, from);
        match event.what {
            // The 1992 program takes keys that come to nothing, or to a step much later.
            What::Moved {
                dir,
                motive: Motive::Choice,
                ..
            }
            | What::Blocked {
                dir,
                motive: Motive::Choice,
                ..
            } if queues_keys && event.actor.is_some_and(|who| who.kind.is_player()) => {
                taken.push(Taken {
                    moment,
                    progress,
                    keys: dir.into(),
                });
                progress += usize::from(is_player_step(&event));
            }
            What::InputTaken(Input::Keys(keys)) if !queues_keys => {
                let keys = if to == Ruleset::Steam {
                    keys
                } else {
                    Keys::from_bits(keys.bits() & 15)
                };
                taken.extend((!keys.is_empty()).then_some(Taken {
                    moment,
                    progress,
                    keys,
                }));
            }
            What::Moved { dir, motive, .. } if is_player_step(&event) => {
                match (motive, taken.last_mut()) {
                    (Motive::Mouse, _) => taken.push(Taken {
                        moment,
                        progress,
                        keys: dir.into(),
                    }),
                    // MS reads one key, so it gets the one that won.
                    (Motive::Choice, Some(last))
                        if to == Ruleset::Ms && last.progress == progress =>
                    {
                        last.keys = dir.into()
                    }
                    _ => {}
                }
                progress += 1;
            }
            _ if is_wait_for_splash(&event) => {
                taken.pop_if(|last| last.moment == moment && last.keys.bits().is_power_of_two());
            }
            _ => {}
        }
    };
    while playback.step_observed(&mut notice) {}
    Ok((taken, moment_of(playback.game().now(), from)))
}

/// The same moves under other rules. Each comes at its own moment, or as soon after as the player can
/// take it and no splash is in the way; one made out of a slide comes at the same cell of the slide.
/// Clicks become keys.
pub fn translate(
    level: &Level,
    from: Ruleset,
    replay: &Replay,
    to: Ruleset,
) -> Result<Replay, Unplayable> {
    translate_with_timing(level, from, replay, to, replay.start.mouse_timing)
}

/// As [`translate`], saying whether `to`, if it is MS, is played as Tile World or as the 1992 program does.
pub fn translate_with_timing(
    level: &Level,
    from: Ruleset,
    replay: &Replay,
    to: Ruleset,
    timing: MouseTiming,
) -> Result<Replay, Unplayable> {
    let mut translated = replay.clone();
    (translated.ruleset, translated.start.mouse_timing) = (to, timing);
    if (from == to && is_1992(from, replay) == is_1992(to, &translated))
        || (from.is_lynx() && to.is_lynx())
    {
        return Ok(translated);
    }
    let (inputs, end) = taken_inputs(level, from, replay, to)?;
    (translated.moves, translated.held) = (Vec::new(), Keys::NONE);
    let mut game = Game::new(level, to, translated.start)?;
    let (mut trial, mut progress) = (game.clone(), 0);
    let limit = limits::replay_ticks(to);
    'inputs: for Taken {
        moment,
        progress: wanted,
        keys,
    } in inputs
    {
        // A player who cannot take an input for a minute never will.
        let deadline =
            (game.now().max(tick_of(moment, to)) + 60 * to.ticks_per_second()).min(limit);
        loop {
            let tick = game.now();
            if game.verdict().is_some() || tick >= deadline {
                break 'inputs;
            }
            let is_sliding = game.player().is_some_and(|player| player.sliding);
            let is_due = tick >= tick_of(moment, to)
                && (to != Ruleset::Steam || tick.is_multiple_of(ticks_per_step(to)));
            if (is_sliding || is_due) && game.can_steer() {
                trial.clone_from(&game);
                let (mut steps, mut taken_at, mut must_wait) = (progress, None, false);
                trial.tick_observed(keys.into(), &mut |event: Event| {
                    steps += usize::from(is_player_step(&event));
                    must_wait |= is_wait_for_splash(&event);
                    taken_at =
                        taken_at.or(matches!(event.what, What::InputTaken(_)).then_some(steps));
                });
                // On a force floor that leads nowhere, the wanted cell may never come.
                let is_overdue =
                    tick >= tick_of(moment, to) + 2 * to.ticks_per_second() && !is_moving_on(&game);
                if (!must_wait || is_sliding)
                    && taken_at.is_some_and(|steps| !is_sliding || steps >= wanted || is_overdue)
                {
                    std::mem::swap(&mut game, &mut trial);
                    progress = steps;
                    translated.moves.push(Move {
                        tick,
                        input: keys.into(),
                    });
                    break;
                }
            }
            game.tick_observed(Input::None, &mut |event: Event| {
                progress += usize::from(is_player_step(&event))
            });
        }
    }
    // The last slide is given as long as it had, and a little more.
    translated.ticks = (game.now().max(tick_of(end, to)) + 5 * to.ticks_per_second()).min(limit);
    if let Some(report) = chipwright_rules::play(level, to, &translated)
        .ok()
        .filter(|report| report.outcome.is_some())
    {
        translated.ticks = report.ticks;
    }
    Ok(translated)
}

/// Whether the player would leave its cell within a move's time, with no input.
fn is_moving_on(game: &Game) -> bool {
    let mut later = game.clone();
    later.idle_until(game.now() + game.ruleset().ticks_per_move());
    later.player().map(|player| player.at) != game.player().map(|player| player.at)
}
