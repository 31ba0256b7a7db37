//! Whatever is done to a run, it is a game that its inputs replay.

use std::sync::Arc;
use std::time::Duration;

use chipwright_app_core::{Run, Settings, Timeline};
use chipwright_level::{Dir, Keys, Level, Pos, Replay, Ruleset, Start};
use chipwright_library::built_in;
use chipwright_rules::Game;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn replayed(level: &Level, replay: &Replay, until: u32) -> Game {
    let mut game = Game::new(level, replay.ruleset, replay.start).unwrap();
    for tick in replay.ruleset.first_tick()..until {
        game.tick(replay.input_at(tick));
    }
    game
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_run_is_always_what_its_inputs_give(lesson in 0..8usize, rules in 0..4usize, deeds in prop::collection::vec((0..16u8, 0..12u8), 0..150)) {
        let (level, ruleset) = (Arc::new(built_in("@lessons").unwrap().levels.remove(lesson)), Ruleset::ALL[rules]);
        let mut run = Run::new(level.clone(), ruleset, Start::standard(ruleset)).unwrap();
        for (deed, amount) in deeds {
            match deed {
                0..=4 => run.press(Dir::from_index(amount)),
                5..=7 => run.release(Dir::from_index(amount)),
                8 => run.undo(),
                9 => run.start_rewinding(),
                10 | 11 => run.stop_rewinding(),
                12 => run.click(Pos::new(amount, 5)),
                13 => run.act(Keys::DROP),
                14 => run.set_stepping(amount < 3),
                _ if amount < 3 => run.restart(Start::standard(ruleset)),
                _ => run.stand(),
            }
            run.update(Duration::from_millis(20 * u64::from(amount)), &Settings::default());
        }
        let now = run.timeline().now();
        prop_assert!(*run.game() == replayed(&level, &run.replay(), now));
        prop_assert_eq!(replayed(&level, &run.timeline().recording(), now).player(), run.game().player());
    }
}

#[test]
fn a_seek_in_a_replay_long_enough_to_thin_its_snapshots_lands_on_the_same_game() {
    let mut level = built_in("@lessons").unwrap().levels.remove(1);
    level.time_limit = 0;
    let mut replay = Replay::new(Ruleset::Lynx);
    replay.ticks = 25_000;
    let mut timeline =
        Timeline::of_replay(Arc::new(level.clone()), Ruleset::Lynx, &replay).unwrap();
    for position in [24_999, 7, 12_345, 12_340, 0] {
        timeline.seek(position);
        assert!(
            *timeline.game() == replayed(&level, &replay, position),
            "at {position}"
        );
    }
}
