//! SuperCC and ExaCC routes as replays. A SuperCC click names a cell of the view, so it takes an engine.

use chipwright_formats::{
    json::{JsonRoute, Press},
    text::{moves, route::LevelName},
};
use chipwright_level::{Input, Level, Move, Pos, Replay, Ruleset};
use chipwright_rules::Game;

use crate::tree::stem;

/// Chip's place within the view, which stops at the edges of the map.
fn place_in_view(game: Option<&Game>) -> (i8, i8) {
    let chip = game
        .and_then(Game::player)
        .map_or(Pos::new(4, 4), |player| player.at);
    let within = |along: u8| (along - along.saturating_sub(4).min(23)) as i8;
    (within(chip.x), within(chip.y))
}

/// The level that a SuperCC file's name tells: `12_Title-MS.json`, or failing that any closing number.
pub(crate) fn level_in_name(path: &str) -> LevelName {
    let name = stem(path);
    let (number, title) = match name
        .split_once('_')
        .filter(|(number, _)| number.parse::<usize>().is_ok())
    {
        Some((number, rest)) => {
            let is_ruleset = |(_, word): &(&str, &str)| Ruleset::from_name(word).is_some();
            (
                number,
                rest.rsplit_once('-')
                    .filter(is_ruleset)
                    .map_or(rest, |(title, _)| title),
            )
        }
        None => (
            &name[name.trim_end_matches(|c: char| c.is_ascii_digit()).len()..],
            "",
        ),
    };
    LevelName {
        position: number.parse().ok(),
        title: title.to_owned(),
        password: String::new(),
    }
}

/// The route's inputs. Its time is their length, and has yet to be [settled](crate::settle).
pub(crate) fn to_replay(route: &JsonRoute, level: Option<&Level>) -> Replay {
    let mut replay = Replay::new(route.ruleset);
    (replay.start, replay.machine_made) = (route.start, route.machine_made);
    let has_clicks = route
        .steps
        .iter()
        .any(|press| matches!(press, Press::ViewCell(_)));
    let mut game = level
        .filter(|_| has_clicks)
        .and_then(|level| Game::new(level, route.ruleset, route.start).ok());
    for (step, &press) in (0..).zip(&route.steps) {
        let tick = moves::tick_of_step(step, route.ruleset);
        game.iter_mut().for_each(|game| game.idle_until(tick));
        let input = match press {
            Press::Input(Input::None) => continue,
            Press::Input(input) => input,
            Press::ViewCell(cell) => {
                let (x, y) = place_in_view(game.as_ref());
                Input::Click {
                    dx: (cell % 9) as i8 - x,
                    dy: (cell / 9) as i8 - y,
                }
            }
        };
        game.iter_mut().for_each(|game| game.tick(input));
        replay.moves.push(Move { tick, input });
    }
    replay.ticks = route.steps.len() as u32 * moves::ticks_per_step(route.ruleset);
    replay
}

/// The nearest JSON route: an MS input on an odd tick comes a tick early, and a click outside the view
/// lands on its edge.
pub(crate) fn from_replay(replay: &Replay, level: &Level, set: &str, position: usize) -> JsonRoute {
    let ruleset = replay.ruleset;
    let mut game = Game::new(level, ruleset, replay.start).ok();
    let end = chipwright_rules::play(level, ruleset, replay)
        .ok()
        .filter(|report| report.outcome.is_some());
    let last_tick = end.map_or(replay.ticks, |report| report.ticks);
    let mut inputs = replay.moves.clone();
    if !replay.held.is_empty() {
        let frames = (replay.ticks + 1..=last_tick).filter(|frame| frame % 3 == 0);
        inputs.extend(frames.map(|tick| Move {
            tick,
            input: replay.held.into(),
        }));
    }
    let mut steps = Vec::new();
    for Move { tick, input } in inputs {
        let step = moves::step_of_tick(tick, ruleset) as usize;
        steps.resize(step.max(steps.len()), Press::Input(Input::None));
        game.iter_mut().for_each(|game| game.idle_until(tick));
        steps.push(match input {
            Input::Click { dx, dy } if ruleset == Ruleset::Ms => {
                let (x, y) = place_in_view(game.as_ref());
                Press::ViewCell(
                    (9 * y.saturating_add(dy).clamp(0, 8) + x.saturating_add(dx).clamp(0, 8)) as u8,
                )
            }
            _ => Press::Input(input),
        });
        game.iter_mut().for_each(|game| game.tick(input));
    }
    let length = moves::step_of_tick(last_tick, ruleset) as usize + 1;
    steps.resize(length.max(steps.len()), Press::Input(Input::None));
    JsonRoute {
        ruleset,
        start: replay.start,
        steps,
        set: set.to_owned(),
        level: LevelName {
            position: Some(position),
            title: level.title.clone(),
            password: String::new(),
        },
        machine_made: replay.machine_made,
    }
}
