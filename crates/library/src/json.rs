//! SuperCC and ExaCC routes as replays. A SuperCC click names a cell of the view, so it takes an engine.

use chipwright_formats::{
    json::{JsonRoute, Press},
    text::{moves, route::LevelName},
};
use chipwright_level::{Dir, Input, Level, MouseTiming, Move, Pos, Replay, Ruleset};
use chipwright_rules::{Event, Game, Motive, What};

use crate::{settle, solutions::win, tree::stem};

/// The cell on which SuperCC has Chip as a step begins. It shows a mouse step before the 1992 program makes it.
struct Shown {
    at: Pos,
    /// The direction of that mouse step, if a forced step follows it before any click can be taken.
    sliding_on: Option<Dir>,
}

impl Shown {
    fn in_game(game: Option<&Game>) -> Self {
        let chip = game.and_then(Game::player);
        let mut shown = Self {
            at: chip.map_or(Pos::new(4, 4), |chip| chip.at),
            sliding_on: None,
        };
        let Some(mut ahead) = game
            .filter(|_| chip.is_some_and(|chip| !chip.sliding))
            .cloned()
        else {
            return shown;
        };
        let mut steps = Vec::new();
        ahead.tick_observed(Input::None, &mut |event: Event| {
            if let (Some(who), What::Moved { dir, motive, .. }) = (event.actor, event.what) {
                steps.extend(who.kind.is_player().then_some((dir, motive)));
            }
        });
        if let [(dir, Motive::Mouse), ref rest @ ..] = steps[..] {
            let (dx, dy) = offset(dir);
            shown.at = Pos::new(
                shown.at.x.wrapping_add_signed(dx),
                shown.at.y.wrapping_add_signed(dy),
            );
            shown.sliding_on = (!rest.is_empty()).then_some(dir);
        }
        shown
    }

    /// Chip's place within the view, which stops at the edges of the map.
    fn place_in_view(&self) -> (i8, i8) {
        let within = |along: u8| (along - along.saturating_sub(4).min(23)) as i8;
        (within(self.at.x), within(self.at.y))
    }
}

fn offset(dir: Dir) -> (i8, i8) {
    [(0, -1), (-1, 0), (0, 1), (1, 0)][dir as usize]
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

fn is_click(press: &Press) -> bool {
    matches!(
        press,
        Press::ViewCell(_) | Press::Input(Input::Click { .. })
    )
}

/// A click that comes between a mouse step and the forced step after it.
struct EarlyClick {
    step: usize,
    /// The step and the offset of the click before.
    before: (usize, i8, i8),
    along: Dir,
}

/// The route's inputs, and its first click that the 1992 program could not take.
fn timed(route: &JsonRoute, level: Option<&Level>) -> (Replay, Option<EarlyClick>) {
    let mut replay = Replay::new(route.ruleset);
    (replay.start, replay.machine_made) = (route.start, route.machine_made);
    let has_clicks = route.steps.iter().any(is_click);
    if has_clicks {
        replay.start.mouse_timing = MouseTiming::Mscc;
    }
    let mut game = level
        .filter(|_| has_clicks)
        .and_then(|level| Game::new(level, route.ruleset, replay.start).ok());
    let (mut last_click, mut early) = (None, None);
    for (step, press) in route.steps.iter().enumerate() {
        let mut tick = moves::tick_of_step(step as u32, route.ruleset);
        let mut shown = Shown::in_game(None);
        if let Some(game) = game.as_mut().filter(|_| is_click(press)) {
            game.idle_until(tick.saturating_sub(1));
            // A click during a slide goes ahead of the forced step.
            tick -= u32::from(tick > 0 && game.player().is_some_and(|chip| chip.sliding));
            game.idle_until(tick);
            shown = Shown::in_game(Some(game));
        }
        let input = match (*press, shown.place_in_view()) {
            (Press::Input(Input::None), _) => continue,
            (Press::Input(input), _) => input,
            (Press::ViewCell(cell), (x, y)) => Input::Click {
                dx: (cell % 9) as i8 - x,
                dy: (cell / 9) as i8 - y,
            },
        };
        if let Input::Click { dx, dy } = input
            && let (Some(before), Some(along)) =
                (last_click.replace((step, dx, dy)), shown.sliding_on)
        {
            early.get_or_insert(EarlyClick {
                step,
                before,
                along,
            });
        }
        if let Some(game) = &mut game {
            game.idle_until(tick);
            game.tick(input);
        }
        replay.moves.push(Move { tick, input });
    }
    replay.ticks = route.steps.len() as u32 * moves::ticks_per_step(route.ruleset);
    (replay, early)
}

/// The route's inputs as far as they can be told with no level. Its time is their length.
pub(crate) fn to_replay(route: &JsonRoute) -> Replay {
    timed(route, None).0
}

/// A route that wins, made by putting one click further along the line in place of each early click and the one before.
fn mended(route: &JsonRoute, level: &Level, tries: &mut u32) -> Option<Replay> {
    *tries = tries.checked_sub(1)?;
    let (mut replay, early) = timed(route, Some(level));
    settle(level, &mut replay);
    if win(level, &replay).is_some() {
        return Some(replay);
    }
    let EarlyClick {
        step,
        before: (before, dx, dy),
        along,
    } = early?;
    let further = (0..=9).map(|cells| (dx + cells * offset(along).0, dy + cells * offset(along).1));
    further
        .filter(|(dx, dy)| dx.abs().max(dy.abs()) <= 9)
        .find_map(|(dx, dy)| {
            let mut route = route.clone();
            (route.steps[before], route.steps[step]) = (
                Press::Input(Input::Click { dx, dy }),
                Press::Input(Input::None),
            );
            mended(&route, level, tries)
        })
}

/// The route as a replay with its true time, and what the user should know if it could not be carried over.
/// One with a click is for 1992 play (`docs/reference/format-routes.md`, 2.1).
pub(crate) fn import(route: &JsonRoute, level: &Level) -> (Replay, Option<String>) {
    let (mut replay, early) = timed(route, Some(level));
    if let Some(winning) = early.as_ref().and_then(|_| mended(route, level, &mut 200)) {
        return (winning, None);
    }
    settle(level, &mut replay);
    let caveat = |early: EarlyClick| {
        format!(
            "the route needs an input that the 1992 program cannot take: the click of step {} comes between a mouse step and the slide that it starts",
            early.step
        )
    };
    (replay, early.map(caveat))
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
        let is_ahead =
            matches!(input, Input::Click { .. }) && replay.start.mouse_timing == MouseTiming::Mscc;
        let step = moves::step_of_tick(tick + u32::from(is_ahead), ruleset) as usize;
        steps.resize(step.max(steps.len()), Press::Input(Input::None));
        game.iter_mut().for_each(|game| game.idle_until(tick));
        steps.push(match input {
            Input::Click { dx, dy } if ruleset == Ruleset::Ms => {
                let (x, y) = Shown::in_game(game.as_ref()).place_in_view();
                Press::ViewCell(
                    (9 * y.saturating_add(dy).clamp(0, 8) + x.saturating_add(dx).clamp(0, 8)) as u8,
                )
            }
            _ => Press::Input(input),
        });
        game.iter_mut().for_each(|game| game.tick(input));
    }
    // SuperCC makes a forced step in the step after the one in which the rule book does.
    let slides_in = ruleset == Ruleset::Ms
        && end.is_some_and(|end| end.won())
        && game.is_some_and(|mut game| {
            game.idle_until(last_tick);
            game.outcome().is_none() && game.player().is_some_and(|chip| chip.sliding)
        });
    let length = moves::step_of_tick(last_tick, ruleset) as usize + 1 + usize::from(slides_in);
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
