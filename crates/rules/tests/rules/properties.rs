//! What every engine promises on any level, with any input.
//!
//! `CHIPWRIGHT_SEEDS=5000..900000` tries other and more levels.

use std::{
    collections::HashMap,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
};

use chipwright_formats::text;
use chipwright_level::{Input, Move, Pack, Replay};
use chipwright_rules::{
    Cause, Event, Game, GlitchUse, Ground, Outcome, Playback, Recorder, What, trace,
};

use crate::random::Case;

const TICKS: usize = 240;

/// Seeds on which a longer run found a fault.
const FAILED_ONCE: [u64; 4] = [14_096, 26_834, 46_456, 46_511];

fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("CHIPWRIGHT_SEEDS") else {
        return 0..count;
    };
    let (from, to) = range.split_once("..").expect("a range such as 0..1000");
    from.parse().unwrap()..to.parse().unwrap()
}

/// Tries a property on this many levels, and prints the one on which it fails.
fn for_each_case(count: u64, property: impl FnMut(&mut Case)) {
    for_each(Case::new, count, property);
}

fn for_each(make: fn(u64) -> Option<Case>, count: u64, mut property: impl FnMut(&mut Case)) {
    let mut played = 0;
    for seed in seeds(count).chain(FAILED_ONCE) {
        let Some(mut case) = make(seed) else {
            continue;
        };
        played += 1;
        if catch_unwind(AssertUnwindSafe(|| property(&mut case))).is_err() {
            let mut pack = Pack::new(case.game.ruleset());
            pack.levels.push(case.level);
            panic!("seed {seed}:\n{}", text::pack::write(&pack));
        }
    }
    assert!(
        played * 2 >= seeds(count).count(),
        "most levels are playable"
    );
}

fn key(game: &Game) -> Vec<u8> {
    let mut key = Vec::new();
    game.write_key(&mut key);
    key
}

fn grounds(game: &Game) -> Vec<Option<Ground>> {
    game.size().cells().map(|pos| game.ground(pos)).collect()
}

/// All that can be seen of a game.
fn looks(game: &Game) -> impl PartialEq + use<> {
    (
        key(game),
        game.time(),
        game.outcome(),
        game.status(),
        game.glitches(),
        game.actors(),
        grounds(game),
    )
}

fn play(game: &mut Game, inputs: &[Input]) {
    inputs.iter().for_each(|&input| game.tick(input));
}

#[test]
fn no_level_makes_a_game_panic_or_hang() {
    for_each_case(7000, |case| {
        let first = case.game.now();
        for (tick, input) in (first..).zip(case.inputs(TICKS)) {
            case.game.tick(input);
            assert!(case.game.outcome().is_some() || case.game.now() == tick + 1);
        }
        let size = case.game.size();
        assert!(
            case.game
                .actors()
                .iter()
                .all(|actor| size.contains(actor.at))
        );
    });
}

#[test]
fn every_run_has_a_trace() {
    for_each_case(200, |case| {
        let mut replay = Replay::new(case.game.ruleset());
        replay.moves = (0..)
            .zip(case.inputs(TICKS))
            .map(|(tick, input)| Move { tick, input })
            .collect();
        case.level.time_limit = 5;
        let mut text = String::new();
        trace(&case.level, replay.ruleset, Some(&replay), &mut text).unwrap();
        assert!(text.lines().last().unwrap().starts_with("end "));
    });
}

#[test]
fn a_clone_plays_on_alike() {
    // It is left over from the level before, as a search's scratch game may be.
    let mut reused = Case::new(0).unwrap().game;
    for_each_case(1400, |case| {
        let (inputs, cut) = (case.inputs(TICKS), case.rng.usize(..TICKS / 4));
        play(&mut case.game, &inputs[..cut]);
        let (mut fresh, mut shrunk) = (case.game.clone(), case.game.clone());
        shrunk.shrink();
        reused.clone_from(&case.game);
        play(&mut case.game, &inputs[cut..]);
        let expected = looks(&case.game);
        for copy in [&mut fresh, &mut shrunk, &mut reused] {
            play(copy, &inputs[cut..]);
            assert!(looks(copy) == expected && *copy == case.game);
        }
    });
}

#[test]
fn watching_changes_nothing() {
    for_each_case(1400, |case| {
        let mut watched = case.game.clone();
        for input in case.inputs(TICKS) {
            let now = watched.now();
            watched.tick_observed(input, &mut |event: Event| assert_eq!(event.tick, now));
            case.game.tick(input);
        }
        assert!(looks(&watched) == looks(&case.game));
    });
}

/// A tick with no listener takes the most shortcuts, and one with a listener must undo them.
#[test]
fn a_crowd_plays_alike_watched_now_and_then() {
    for_each(Case::crowded, 2100, |case| {
        let mut watched = case.game.clone();
        for input in case.inputs(TICKS) {
            let (mut told, mut glimpsed) = (Vec::new(), Vec::new());
            watched.tick_observed(input, &mut |event: Event| told.push(event));
            if case.rng.u8(..20) == 0 {
                case.game
                    .tick_observed(input, &mut |event: Event| glimpsed.push(event));
                assert_eq!(glimpsed, told);
            } else {
                case.game.tick(input);
            }
            assert!(key(&watched) == key(&case.game), "{}", watched.now());
            if watched.outcome().is_some() {
                break;
            }
        }
    });
}

#[test]
fn equal_keys_have_equal_futures() {
    let mut meetings = HashMap::<_, usize>::new();
    for_each_case(700, |case| {
        let mut seen: HashMap<Vec<u8>, Game> = HashMap::new();
        for _ in 0..4 {
            let mut game = case.game.clone();
            for input in case.inputs(60) {
                game.tick(input);
                if game.verdict().is_some() {
                    break;
                }
                if let Some(other) = seen.insert(key(&game), game.clone()) {
                    *meetings.entry(game.ruleset()).or_default() +=
                        usize::from(other.now() != game.now());
                    assert_same_future(game.clone(), other, &case.inputs(30));
                }
            }
        }
    });
    assert!(
        meetings.len() == 4 && meetings.values().all(|&count| count > 100),
        "{meetings:?}"
    );
}

fn assert_same_future(mut one: Game, mut other: Game, inputs: &[Input]) {
    let met = (one.now(), other.now());
    let is_late = |game: &Game| matches!(game.verdict(), Some(Outcome::Lost(loss)) if loss.cause == Cause::OutOfTime);
    let place = |game: &Game| game.player().map(|player| player.at);
    for (count, &input) in inputs.iter().enumerate() {
        one.tick(input);
        other.tick(input);
        if is_late(&one) || is_late(&other) {
            return;
        }
        assert_eq!(
            (one.verdict(), place(&one)),
            (other.verdict(), place(&other)),
            "from ticks {met:?}: {:?}",
            &inputs[..=count]
        );
        if one.verdict().is_some() {
            return;
        }
    }
    assert!(key(&one) == key(&other), "from ticks {met:?}: {inputs:?}");
}

#[test]
fn the_glitches_counted_are_those_that_a_listener_is_told_of() {
    for_each_case(2100, |case| {
        let (mut watched, mut told) = (case.game.clone(), Vec::new());
        for input in case.inputs(TICKS) {
            case.game.tick(input);
            watched.tick_observed(input, &mut |event: Event| {
                if let What::Mechanic(mechanic) = event.what {
                    told.extend(mechanic.glitch());
                }
            });
        }
        assert_eq!(case.game.glitches(), told.into_iter().collect());
    });
}

#[test]
fn a_recording_of_1992_play_replays_alike() {
    for_each_case(2100, |case| {
        if case.game.is_1992() {
            let (mut again, mut recorder) = (case.game.clone(), Recorder::default());
            for input in case.inputs(TICKS) {
                case.game.tick_observed(input, &mut recorder);
            }
            for step in recorder.moves {
                again.idle_until(step.tick);
                again.tick(step.input);
            }
            again.idle_until(case.game.now());
            assert!(looks(&again) == looks(&case.game));
        }
    });
}

#[test]
fn a_tick_allocates_nothing() {
    for_each_case(3500, |case| {
        let inputs = case.inputs(TICKS);
        let mut copy = case.game.clone();
        for game in [&mut case.game, &mut copy] {
            let allocated = allocation_counter::measure(|| play(game, &inputs)).count_total;
            assert!(
                allocated == 0 || game.actors().len() > game.size().area(),
                "{allocated} allocations"
            );
        }
    });
}

#[test]
fn a_search_is_told_of_every_cell_that_changes() {
    for_each_case(350, |case| {
        let before = case.game.clone();
        let inputs = case.inputs(40);
        play(&mut case.game, &inputs);
        let mut told = Vec::new();
        case.game.each_change(&before, |pos| told.push(pos));
        let state = |game: &Game, pos| (game.ground(pos), game.has_resting_block(pos));
        for pos in before.size().cells() {
            assert!(
                state(&before, pos) == state(&case.game, pos) || told.contains(&pos),
                "{pos}"
            );
        }
    });
}

#[test]
fn the_glitches_listed_are_those_of_a_run_watched_throughout() {
    let mut listed = 0;
    for_each_case(1400, |case| {
        let mut replay = Replay::new(case.game.ruleset());
        let moves = (0..)
            .zip(case.inputs(3 * TICKS))
            .filter(|step| step.1 != Input::None);
        replay.moves = moves.map(|(tick, input)| Move { tick, input }).collect();
        (replay.ticks, case.level.time_limit) = (3 * TICKS as u32, 15);
        let mut watched = Playback::new(&case.level, replay.ruleset, &replay).unwrap();
        let (found, mut told) = (watched.clone().finish_with_glitches(), Vec::new());
        while watched.step_observed(&mut |event: Event| told.extend(GlitchUse::of(&event))) {}
        told.dedup();
        listed += told.len();
        assert_eq!(found, (watched.report(), told));
    });
    assert!(listed > 20, "{listed}");
}
