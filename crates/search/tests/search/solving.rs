use crate::{RULESETS, first_win, level, run, solver};
use chipwright_level::{Pos, Ruleset, Start};
use chipwright_library::open_set;
use chipwright_rules::Game;
use chipwright_search::{Options, PlannerKind, Search, Verdict};

#[test]
fn every_lesson_is_solved_in_each_ruleset() {
    for (pack, rulesets) in [
        ("@lessons", &RULESETS[..]),
        ("@lessons2", &[Ruleset::Steam]),
    ] {
        for level in &open_set(pack).unwrap().value.levels {
            for &ruleset in rulesets {
                assert!(first_win(level, solver(level, ruleset), 3_000_000).machine_made);
            }
        }
    }
}

#[test]
fn blocks_are_hauled_round_corners_to_bridge_a_moat() {
    let map = "map:
  ################
  #@.....#.......#
  #.O.O..#.......#
  #..O...#...##..#
  #.O.O..........#
  #......#...##..#
  ##########~#####
  ##########~#####
  ##########~#####
  ##########~#####
  ##########~#####
  ##########E#####";
    for ruleset in RULESETS {
        let level = level(ruleset, map);
        first_win(&level, solver(&level, ruleset), 50_000);
    }
}

#[test]
fn a_key_is_not_wasted_on_the_nearest_door() {
    let level = level(
        Ruleset::Ms,
        "map:\n  .R@R.######\n  ##r########\n  ##...RrRcSE",
    );
    first_win(&level, solver(&level, Ruleset::Ms), 5_000);
}

#[test]
fn repair_alone_wins_a_row_of_rooms_that_can_be_spoilt() {
    let map = "map:
  ###################
  #c.c.##c.c.##c.c.##
  #.#O.##.#O.##.#O.##
  #cO..##cO..##cO..##
  ###!.####!.####!.##
  ###.!####.!####.!##
  @................SE";
    for ruleset in RULESETS {
        let (level, mut options) = (level(ruleset, map), Options::default());
        options.planner = Some(PlannerKind::Repair);
        let search = Search::builder(&level, ruleset).options(options);
        first_win(&level, search.build().unwrap(), 100_000);
    }
}

#[test]
fn nothing_but_the_map_and_the_seed_decides_a_search() {
    let level = open_set("@lessons").unwrap().value.levels.swap_remove(4);
    let mut disguised = level.clone();
    (disguised.title, disguised.number) = ("Another".into(), 77);
    disguised.solutions.clear();
    let whole = run(solver(&level, Ruleset::Ms), u64::MAX);
    let mut sliced = solver(&disguised, Ruleset::Ms);
    while !sliced.advance(137).finished {}
    assert_eq!(
        (whole.best(), whole.progress()),
        (sliced.best(), sliced.progress())
    );
}

#[test]
fn a_slice_is_bounded_and_says_only_that_time_ran_out() {
    let level = open_set("@lessons").unwrap().value.levels.swap_remove(4);
    let search = run(solver(&level, Ruleset::Lynx), 10);
    assert!(search.progress().states < 500 && !search.progress().finished);
    assert_eq!(search.verdict(), Verdict::OutOfTime);
}

#[test]
fn too_little_memory_is_said() {
    let mut options = Options::default();
    options.memory = 1000;
    let search = Search::solve(
        &level(Ruleset::Ms, "map: @.E"),
        Ruleset::Ms,
        Start::standard(Ruleset::Ms),
        options,
    );
    assert_eq!(
        run(search.unwrap(), u64::MAX).verdict(),
        Verdict::OutOfMemory
    );
}

#[test]
fn finishing_keeps_the_moves_already_made() {
    for ruleset in RULESETS {
        let level = level(ruleset, "map: ...@.cSE\nsolution: 3L");
        let (route, tick) = (
            &level.solutions[0],
            ruleset.first_tick() + 3 * ruleset.ticks_per_move(),
        );
        let win = first_win(
            &level,
            Search::finish(&level, route, tick, Options::default()).unwrap(),
            10_000,
        );
        assert!((0..tick).all(|tick| win.input_at(tick) == route.input_at(tick)));
    }
}

#[test]
fn a_cell_is_reached_by_the_shortest_way() {
    let level = level(
        Ruleset::Lynx,
        "map:\n  @...E\n  .##.#\n  ....#\nsolution: R",
    );
    let cell = Pos::new(1, 2);
    let search = run(
        Search::reach(&level, &level.solutions[0], 0, cell, Options::default()).unwrap(),
        u64::MAX,
    );
    let best = search.best().unwrap();
    assert_eq!((search.verdict(), best.ticks), (Verdict::Optimal, 12));
    let mut game = Game::new(&level, Ruleset::Lynx, best.start).unwrap();
    (0..12).for_each(|tick| game.tick(best.input_at(tick)));
    assert_eq!(game.player().unwrap().at, cell);
}
