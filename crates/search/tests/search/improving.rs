use crate::{RULESETS, first_win, level, run, time_of};
use chipwright_level::{Level, Replay, Ruleset};
use chipwright_library::open_set;
use chipwright_rules::play;
use chipwright_search::{Options, Search};

fn improved(level: &Level, route: &Replay, states: u64) -> Replay {
    run(
        Search::improve(level, route, Options::default()).unwrap(),
        states,
    )
    .best()
    .unwrap()
}

#[test]
fn detours_and_a_poor_order_are_cut() {
    for ruleset in RULESETS {
        let level = level(
            ruleset,
            "map:\n  c.@...cSE\n  .......##\nsolution: 4R D 6L U 8R\nsolution: 2L 8R",
        );
        let [slow, fast] = &level.solutions[..] else {
            panic!()
        };
        assert_eq!(
            time_of(&level, &improved(&level, slow, 50_000)),
            time_of(&level, fast),
            "{ruleset}"
        );
    }
}

#[test]
fn a_boost_is_found_under_ms() {
    let level = level(
        Ruleset::Ms,
        "map: @__.__.__..E\nsolution: R 2_ R 2_ R 2_ 2R",
    );
    assert!(time_of(&level, &improved(&level, &level.solutions[0], 50_000)) <= 20);
}

#[test]
fn no_stored_solution_is_made_slower() {
    for level in ["@lessons", "@mechanics", "@lessons2"]
        .into_iter()
        .flat_map(|pack| open_set(pack).unwrap().value.levels)
    {
        for route in level
            .solutions
            .iter()
            .filter(|route| play(&level, route.ruleset, route).unwrap().won())
        {
            assert!(
                time_of(&level, &improved(&level, route, 5_000)) <= time_of(&level, route),
                "{}",
                level.title
            );
        }
    }
}

#[test]
fn improving_a_stretch_keeps_what_comes_before() {
    let level = level(
        Ruleset::Lynx,
        "map:\n  @....E\n  .....#\nsolution: D U 2R D U 3R",
    );
    let route = &level.solutions[0];
    let best = run(
        Search::improve_stretch(&level, route, 12..28, Options::default()).unwrap(),
        50_000,
    )
    .best()
    .unwrap();
    assert!((0..12).all(|tick| best.input_at(tick) == route.input_at(tick)));
    assert_eq!(time_of(&level, &best), time_of(&level, route) - 8);
}

#[test]
fn a_first_slide_direction_is_found_under_which_a_route_wins() {
    let level = level(Ruleset::Lynx, "map:\n  #~#\n  @&~\n  #E#\nsolution: R");
    let route = &level.solutions[0];
    assert!(!play(&level, Ruleset::Lynx, route).unwrap().won());
    let win = first_win(
        &level,
        Search::find_start(&level, route, Options::default()).unwrap(),
        10_000,
    );
    assert_eq!(win.start.first_slide, chipwright_level::Dir::South);
}

#[test]
fn a_route_is_adapted_to_the_other_rulesets() {
    for level in &open_set("@lessons").unwrap().value.levels {
        let route = level
            .solutions
            .iter()
            .find(|route| route.ruleset == Ruleset::Ms)
            .unwrap();
        for ruleset in [Ruleset::Lynx, Ruleset::Steam] {
            assert_eq!(
                first_win(
                    level,
                    Search::adapt(level, route, ruleset, Options::default()).unwrap(),
                    3_000_000
                )
                .ruleset,
                ruleset
            );
        }
    }
}
